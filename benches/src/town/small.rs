//! One small chart: two states that take turns on a timer, and each poll a guard that never holds.

use core::time::Duration;

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;
use walkon::prelude::*;

use super::{Resident, Scene, TICKS_IN_A_ROUND, aged, contestant};
use crate::race::Workload;

statechart! {
    chart Lookout {
        context scene: Scene;
        let period: u16;
        state Left {
            entry { scene.enter(1); }
            after Duration::from_millis(self.period.into()) => Right;
            when scene.is_odd() => Right;
        }
        state Right {
            entry { scene.enter(2); }
            after Duration::from_millis(self.period.into()) => Left;
            when scene.is_odd() => Left;
        }
    }
}

enum Event {
    Timeout,
    Poll,
}

struct Turner;

#[state_machine(initial = "State::left()")]
impl Turner {
    #[state(entry_action = "enter_left")]
    fn left(context: &mut Scene, event: &Event) -> Outcome<State> {
        if matches!(event, Event::Timeout) || context.is_odd() { Transition(State::right()) } else { Handled }
    }

    #[action]
    fn enter_left(context: &mut Scene) {
        context.enter(1);
    }

    #[state(entry_action = "enter_right")]
    fn right(context: &mut Scene, event: &Event) -> Outcome<State> {
        if matches!(event, Event::Timeout) || context.is_odd() { Transition(State::left()) } else { Handled }
    }

    #[action]
    fn enter_right(context: &mut Scene) {
        context.enter(2);
    }
}

struct WithStatig {
    machine: InitializedStateMachine<Turner>,
    period: u16,
    left: i32,
}

impl Resident for WithStatig {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene, milliseconds: u32) {
        self.left -= milliseconds as i32;
        while self.left <= 0 {
            self.left += i32::from(self.period);
            self.machine.handle_with_context(&Event::Timeout, scene);
        }
        self.machine.handle_with_context(&Event::Poll, scene);
    }
}

/// The workload for `count` machines, with all its contestants.
#[must_use]
pub fn workload(count: usize) -> Workload {
    let periods = || (0..count).map(|index| 1000 + (index * 7919 % 2001) as u16);
    let lookout = |period| {
        let mut lookout = Lookout::new();
        lookout.data_mut().period = period;
        lookout
    };
    let with_statig = |period: u16| WithStatig {
        machine: Turner.uninitialized_state_machine().init_with_context(&mut Scene {
            sum: 0,
            npc: 0,
            tick: 0,
        }),
        period,
        left: period.into(),
    };
    let contestants = vec![
        contestant("crowd", aged(periods().map(lookout)).into_iter().collect::<walkon::Crowd<_>>()),
        contestant("loop", aged(periods().map(lookout))),
        contestant("statig", aged(periods().map(with_statig))),
    ];
    Workload {
        name: "Small chart".to_owned(),
        unit: "NPC-tick",
        units: count * TICKS_IN_A_ROUND as usize,
        contestants,
    }
}
