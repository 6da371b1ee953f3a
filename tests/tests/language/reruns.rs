//! `rerun`, on running and finished charts and NPCs.

use walkon::crowd::Outcome;
use walkon::trace::Recorder;
use walkon::{Crowd, Host, StepError, prelude::*};

use crate::log::{Log, ms};
use crate::support::{Event, Event::*, under};

under!(Plain: scxml, Stepped: statemate, Clocked: statemate synchronous => {
    context log: Log;
    let runs: u8;
    entry { self.runs += 1; log.say(format!("+{}", self.runs)); }
    exit { log.say("-"); }
    state Work { defer F; entry { log.say("+Work"); } exit { log.say("-Work"); } after 1s => Over; }
    final Over { exit { log.say("-Over"); } }
});

fn rerun(log: &mut Log, machine: &mut impl Step<Log>) -> String {
    machine.rerun(log).unwrap();
    log.take()
}

#[test]
fn a_chart_starts_anew_whether_unstarted_running_or_finished() {
    fn check(mut chart: impl Step<Log>) {
        let (chart, log) = (&mut chart, &mut Log::default());
        assert_eq!(rerun(log, chart), "+1 +Work");
        log.tick(chart, 600);
        assert_eq!(rerun(log, chart), "-Work - +2 +Work");
        assert_eq!([log.tick(chart, 600), log.tick(chart, 400)], ["", "-Work -Over -"]);
        assert!(chart.is_finished());
        assert_eq!(rerun(log, chart), "+3 +Work");
        assert_eq!((chart.is_finished(), chart.next_deadline()), (false, Some(ms(1000))));
    }
    check(Plain::new());
    check(Stepped::new());
    check(Clocked::new());
}

statechart! {
    chart Herald {
        context log: Log;
        events Event;
        state Calling { entry { log.say("+Call"); emit!(E); } exit { log.say("-Call"); } }
    }

    chart Listener {
        context log: Log;
        events Event;
        state Waiting { on E => Told { log.say("told"); } }
        final Told {}
    }
}

variants! {
    npc Worker { context Log; events Event; components { herald: Herald; work: Plain; } }
    npc Team { context Log; events Event; components { worker: Worker; listener: Listener; } }
}

impl Default for Worker {
    fn default() -> Self {
        Self::spawn(0, 0).unwrap()
    }
}

#[test]
fn an_npc_stops_all_and_then_starts_all_also_in_a_crowd() {
    let (mut crowd, mut log) = (Crowd::new(), Log::default());
    let key = crowd.insert(Team::spawn(0, 0).unwrap());
    let tick = |crowd: &mut Crowd<Team>, log: &mut Log, time| {
        crowd.tick(ms(time), &mut Outcome::new(), |_, turn| turn.play(log));
        log.take()
    };
    assert_eq!(tick(&mut crowd, &mut log, 1500), "+Call +1 +Work told -Work -Over -");
    assert_eq!(rerun(&mut log, crowd.get_mut(key).unwrap()), "-Call +Call +2 +Work told");
    assert_eq!([1, 500].map(|time| tick(&mut crowd, &mut log, time)), ["", ""]);
    assert_eq!(rerun(&mut log, crowd.get_mut(key).unwrap()), "-Work - -Call +Call +3 +Work told");
    assert_eq!([999, 1].map(|time| tick(&mut crowd, &mut log, time)), ["", "-Work -Over -"]);
}

#[derive(Default)]
struct Fuse {
    is_spent: bool,
}

impl Machine for Fuse {
    type Event = Event;
    type Data = bool;

    fn data(&self) -> &bool {
        &self.is_spent
    }

    fn data_mut(&mut self) -> &mut bool {
        &mut self.is_spent
    }

    fn is_finished(&self) -> bool {
        self.is_spent
    }
}

impl Step<Log> for Fuse {
    fn rerun_with(&mut self, log: &mut Log, _: &mut impl Host<Event>) -> Result<(), StepError> {
        self.is_spent = false;
        log.say("relit");
        Ok(())
    }
}

variants! { npc Sapper { context Log; events Event; components { fuse: Fuse; herald: Herald; } } }

#[test]
fn a_finished_hand_written_component_is_rerun_by_its_own_method() {
    let (mut npc, mut log) = (Sapper::spawn(0, 0).unwrap(), Log::default());
    assert_eq!(rerun(&mut log, &mut npc), "+Call");
    npc.fuse_mut().is_spent = true;
    assert_eq!(rerun(&mut log, &mut npc), "-Call relit +Call");
    assert!(!npc.fuse().is_spent);
}

#[test]
fn a_trace_shows_that_a_finished_chart_left_its_final_state() {
    let (mut chart, mut log, mut recorder) = (Listener::new(), Log::default(), Recorder::new(100));
    assert_eq!(chart.offer_with(&mut log, &E, &mut recorder), Ok(true));
    chart.rerun_with(&mut log, &mut recorder).unwrap();
    let trace = recorder.trace().to_string();
    let entries = Vec::from_iter(trace.lines().filter_map(|line| Some(line.split_once("s  ")?.1)));
    assert_eq!(entries[2], "event E");
    let rest =
        ["enter Told  <- 3", "stop Listener", "exit Told  <- 6", "start Listener", "enter Waiting  <- 8"];
    assert_eq!(entries[5..], rest);
}
