//! `offer`, under each semantics and through an NPC.

use walkon::{Host, StepError, prelude::*};

use crate::log::Log;
use crate::support::{Event, Event::*, under};

under!(Plain: scxml, Stepped: statemate, Clocked: statemate synchronous => {
    context log: Log;
    on Job(9) => Off;
    parallel On {
        state Work {
            state Idle { on Job(job) if *job == 1 => Busy; on F => { log.say("F"); } }
            state Busy { defer Job(..3); on E => Idle; }
        }
        state Lamp { state Dark { when log.flag => Lit { log.say("lit"); } } state Lit {} }
    }
    final Off {}
});

fn answers<M: Step<Log>>(mut machine: M, log: &mut Log, events: &[M::Event]) -> Vec<bool> {
    events.iter().map(|event| machine.offer(log, event).unwrap()).collect()
}

#[test]
fn it_says_whether_the_event_was_taken_or_deferred() {
    let (log, events) = (&mut Log::default(), [E, Job(0), F, Job(1), F, Job(2), Job(5), E, Job(9), Job(9)]);
    let expected = [false, false, true, true, false, true, false, true, true, false];
    assert_eq!(answers(Plain::new(), log, &events), expected);
    assert_eq!(answers(Stepped::new(), log, &events), expected);
    assert_eq!(log.take(), "F F");
}

#[test]
fn a_when_that_fires_does_not_count() {
    fn check(mut chart: impl Step<Log, Event = Event>) {
        let mut log = Log::default();
        log.start(&mut chart);
        log.flag = true;
        assert_eq!((chart.offer(&mut log, &G), log.take()), (Ok(false), "lit".into()));
    }
    check(Plain::new());
    check(Stepped::new());
}

#[test]
fn a_synchronous_chart_says_whether_an_active_state_awaits_the_variant() {
    let (mut chart, log) = (Clocked::new(), &mut Log::default());
    let mut frame = |events: &[Event]| {
        let answers = Vec::from_iter(events.iter().map(|event| chart.offer(log, event).unwrap()));
        (answers, log.tick(&mut chart, 1))
    };
    assert_eq!(frame(&[E, F, G, Job(0)]), (vec![false, true, false, true], "F".into()));
    assert_eq!(frame(&[Job(1)]).0, [true]);
    assert_eq!(frame(&[E, F, Job(9)]).0, [true, false, true]);
    assert_eq!(frame(&[Job(9)]).0, [false]);
}

#[derive(Default)]
struct Counter(u8);

impl Machine for Counter {
    type Event = Event;
    type Data = u8;

    fn data(&self) -> &u8 {
        &self.0
    }

    fn data_mut(&mut self) -> &mut u8 {
        &mut self.0
    }
}

impl Step<Log> for Counter {
    fn dispatch_with(&mut self, _: &mut Log, _: &Event, _: &mut impl Host<Event>) -> Result<(), StepError> {
        self.0 += 1;
        Ok(())
    }
}

statechart! {
    chart Dog { events Cue { Fetch, Bark, Sit } on Fetch => { emit!(Bark); } on Sit if false => {} }
}

variants! {
    npc Shepherd {
        context Log;
        events Event;
        mapping Whistle for Cue { in G => Fetch; in E => Sit; out Bark => F; }
        components { dog: Dog via Whistle; work: Plain; count: Counter; }
    }
}

#[test]
fn an_npc_says_whether_any_component_took_it() {
    let (mut npc, mut log, mut emitted) = (Shepherd::spawn(0, 0).unwrap(), Log::default(), Vec::new());
    let answers = [G, E, F, Job(0)].map(|event| npc.offer_with(&mut log, &event, &mut emitted).unwrap());
    assert_eq!(answers, [true, false, true, false]);
    assert_eq!((emitted, log.take(), npc.count().0), (vec![F], "F F".into(), 5));
}
