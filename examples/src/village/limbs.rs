//! The third layer: moves the body and passes the time of day.

use walkon::prelude::*;

use super::{Activity, Body, Event};

statechart! {
    /// Goes where it is told, and says when it is there.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub chart Legs {
        context body: Body;
        events Event;
        /// Walking speed, in metres a second.
        let pace: f32 = 1.2;

        on WalkTo(goal) => Moving(*goal, self.pace);
        on RunTo(goal) => Moving(*goal, self.pace * 2.5);

        /// Nowhere to go.
        state Still {}
        /// A new order replaces the journey under way.
        state Moving(goal: f32, speed: f32) {
            entry { body.is_moving = true; }
            exit { body.is_moving = false; }
            during(dt) { body.step_towards(self.goal, self.speed * dt.as_secs_f32()); }
            when body.position == self.goal => Still { emit!(Arrived); }
        }
    }

    /// Strikes up conversations, most of all at the tavern.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub chart Tongue {
        context body: Body;
        /// How readily it speaks, from 0 to 1.
        let sociability: f32 = 0.5;

        /// Looking for someone to talk to.
        state Quiet { every 10min if chance!(self.sociability * company(body)) => Chatting; }
        /// Alongside whatever else it is doing.
        state Chatting {
            entry { body.tally.chats += 1; }
            after 5min..20min => Quiet;
        }
    }
}

/// The chance that someone is about to talk to.
fn company(body: &Body) -> f32 {
    match body.activity() {
        Activity::Drinking => 1.0,
        Activity::Walking | Activity::Eating | Activity::Sheltering => 0.3,
        Activity::Working | Activity::Resting => 0.05,
        Activity::Sleeping | Activity::Hiding | Activity::Fighting => 0.0,
    }
}
