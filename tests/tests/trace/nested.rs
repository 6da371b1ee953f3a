//! A hand-written machine that ticks another inside it.

use std::time::Duration;

use walkon::prelude::*;
use walkon::trace::Recorder;
use walkon::{Crowd, Host, NoEvents, StepError};

use crate::cast::SECOND;

statechart! {
    chart Door { state Open { after 5s => Shut; } state Shut {} }
}

variants! {
    npc House { components { door: Door; } }
}

/// Runs a machine at this many times the game's rate.
struct Paced<M>(M, f32);

impl<M> Machine for Paced<M> {
    type Event = NoEvents;
    type Data = Self;

    fn data(&self) -> &Self {
        self
    }

    fn data_mut(&mut self) -> &mut Self {
        self
    }
}

impl<M: Step<(), Event = NoEvents>> Step<()> for Paced<M> {
    fn update_with(
        &mut self,
        (): &mut (),
        dt: Duration,
        host: &mut impl Host<NoEvents>,
    ) -> Result<(), StepError> {
        self.0.tick_with(&mut (), dt.mul_f32(self.1), host)
    }
}

/// The times of the first entry and the last.
fn span(recorder: &Recorder) -> [u64; 2] {
    let entries = &recorder.trace().entries;
    assert!(entries.iter().is_sorted_by_key(|entry| entry.time));
    assert!(entries.back().unwrap().to_string().ends_with("enter Shut"));
    [entries.front(), entries.back()].map(|entry| entry.unwrap().time.as_secs())
}

fn ticked(mut machine: impl Step<(), Event = NoEvents>, seconds: u32) -> Recorder {
    let mut recorder = Recorder::new(100);
    (0..12 / seconds).for_each(|_| machine.tick_with(&mut (), SECOND * seconds, &mut recorder).unwrap());
    recorder
}

#[test]
fn a_wrapped_machine_has_the_trace_of_a_bare_one() {
    for seconds in [1, 2, 3, 12] {
        let bare = ticked(Door::new(), seconds);
        assert_eq!(span(&bare), [0, 5]);
        assert_eq!(ticked(Paced(Door::new(), 1.0), seconds).trace(), bare.trace());
        assert_eq!(ticked(Paced(Paced(Door::new(), 1.0), 1.0), seconds).trace(), bare.trace());
        let house = || House::spawn(0, 0).unwrap();
        assert_eq!(ticked(Paced(house(), 1.0), seconds).trace(), ticked(house(), seconds).trace());
    }
}

#[test]
fn a_machine_on_its_own_clock_is_recorded_in_game_time() {
    assert_eq!(span(&ticked(Paced(Door::new(), 0.5), 1)), [0, 10]);
    assert_eq!(span(&ticked(Paced(Door::new(), 2.5), 1)), [0, 2]);
}

#[test]
fn a_crowds_turn_is_one_tick_too() {
    let (mut crowd, mut recorder) = (Crowd::new(), Recorder::new(100));
    crowd.insert(Paced(Door::new(), 1.0));
    for _ in 0..6 {
        crowd.tick(SECOND, &mut Default::default(), |_, turn| turn.play_with(&mut (), &mut recorder));
    }
    assert_eq!(span(&recorder), [0, 5]);
}

#[test]
fn a_late_recorder_learns_the_inner_states() {
    let mut door = Paced(Door::new(), 1.0);
    door.tick(&mut (), SECOND).unwrap();
    assert_eq!(ticked(door, 1).trace().active_at_start[0].to_string(), "Open");
}
