use std::sync::{Arc, Mutex};

use tracing::{Metadata, field::Field, span};
use walkon::Crowd;
use walkon::crowd::Outcome;
use walkon::prelude::*;
use walkon::trace::{Note, Recorder, Watch};

use crate::cast::{Event::*, *};

#[test]
fn a_watcher_sees_each_emission_once_with_its_sender_and_before_what_it_causes() {
    let (mut guard, world) = (Guard::spawn(1, 0).unwrap(), &mut World::default());
    let (mut log, mut emitted, mut recorder) = (Vec::new(), Vec::new(), Recorder::new(100));
    guard.start(world).unwrap();
    let mut watch = Watch::new(&mut emitted, |note| match note {
        Note::Entered(state) => log.push(state.to_string()),
        Note::Emitted { event, slot, .. } => log.push(format!("{}!{event:?}", slot.unwrap())),
        _ => {}
    });
    guard.dispatch_with(world, &Noise(9), &mut recorder.in_front_of(&mut watch)).unwrap();
    assert_eq!(log.join(" "), "ears!Heard brain.Alert brain.Searching brain!Alarm dog!Echo dog.Up");
    assert_eq!(emitted, [Heard, Alarm, Echo]);
}

#[test]
fn one_member_of_a_crowd_is_recorded_as_if_it_were_alone() {
    let (mut crowd, world) = (Crowd::<Guard>::spawn(1, 2).unwrap(), &mut World::default());
    let (mut alone, mut expected) = (Guard::spawn(1, 1).unwrap(), Recorder::new(100));
    let (mut recorder, mut outcome) = (Recorder::new(100), Outcome::new());
    for second in 0..5 {
        let mut play = |key: walkon::crowd::Key, turn: walkon::crowd::Turn<'_, Guard>| {
            if key.index() == 0 {
                return turn.play(world);
            }
            recorder.set_time(second * SECOND);
            turn.play_with(world, &mut recorder)
        };
        if second == 1 {
            crowd.broadcast(&Noise(9), &mut outcome, &mut play);
            alone.dispatch_with(&mut World::default(), &Noise(9), &mut expected).unwrap();
        }
        crowd.tick(SECOND, &mut outcome, &mut play);
        alone.tick_with(&mut World::default(), SECOND, &mut expected).unwrap();
    }
    assert_eq!(recorder.trace(), expected.trace());
    let emitted = Vec::from_iter(outcome.emitted.into_iter().map(|(key, event)| (key.index(), event)));
    assert_eq!(emitted, [(0, Heard), (0, Alarm), (0, Echo), (1, Heard), (1, Alarm), (1, Echo)]);
}

#[derive(Clone, Default)]
struct Messages(Arc<Mutex<Vec<String>>>);

impl tracing::Subscriber for Messages {
    fn event(&self, event: &tracing::Event<'_>) {
        event.record(&mut |field: &Field, value: &dyn std::fmt::Debug| {
            if field.name() == "message" {
                self.0.lock().unwrap().push(format!("{value:?}"));
            }
        });
    }

    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }
    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }
    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}

#[test]
fn a_listener_feeds_tracing_more_than_the_trace_keeps() {
    let (messages, mut whole) = (Messages::default(), Recorder::new(100));
    let mut recorder = Recorder::new(8).with_listener(|entry| {
        tracing::debug!(id = entry.id, cause = entry.cause, kind = entry.kind.name(), "{entry}");
    });
    tracing::subscriber::with_default(messages.clone(), || night(&mut recorder));
    night(&mut whole);
    assert_eq!(*messages.0.lock().unwrap(), whole.trace().lines());
}
