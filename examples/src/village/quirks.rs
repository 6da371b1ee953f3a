//! Habits that set one villager's routine apart from the next. Rules make them, as switches.

use walkon::prelude::*;
use walkon::rules::{GiveUp, Hesitate};

use super::mind::Routine;
use super::{Body, Event};

statechart! {
    /// Stays `factor` times as long in a leaf that ends by the clock.
    pub rule Linger(?factor = 2) {
        match { leaf ?State; ?State: after; }
        rewrite { scale timers in ?State by ?factor; }
    }

    /// The [`Routine`], with a switch for each quirk.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub chart Quirky from Routine {
        context body: Body;
        events Event;

        apply Linger(factor: 1.5) in AtLeisure as switches;
        apply Linger(State: OnBreak, factor: 3) as switches;
        apply Linger(State: Eating) as switches;
        apply Hesitate(Event: Hungry, delay: 5min..12min) as switches;
        apply GiveUp(State: FindingSeat, Fallback: Eating, patience: 3min) as switches;
    }
}

impl QuirkyData {
    /// The quirks that are switched on, in words.
    pub fn quirks(&self) -> impl Iterator<Item = &'static str> {
        let all = [
            (self.linger_at_tavern, "lingers at the tavern"),
            (self.linger_on_break, "takes long breaks"),
            (self.linger_eating, "eats slowly"),
            (self.hesitate_on_plan_hungry, "is late for meals"),
            (self.give_up_finding_seat_eating, "eats on the road"),
        ];
        all.into_iter().filter_map(|(is_on, words)| is_on.then_some(words))
    }
}
