use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use walkon::prelude::*;
use walkon::trace::{Kind, Recorder, Trace};
use walkon::{Host, StepError};

use crate::cast::{Event::*, *};

fn play(
    office: &mut Office,
    world: &mut World,
    cue: u8,
    host: &mut impl Host<Event>,
) -> Result<(), StepError> {
    match cue {
        0..8 => office.dispatch_with(
            world,
            &[Go, Go, Go, Echo, Heard, Job(1), Job(2), Spin][usize::from(cue)],
            host,
        ),
        8 => office.dispatch_all_with(world, &[Job(2), Go, Echo], host),
        9 => office.stop_with(world, host),
        _ => office.tick_with(world, SECOND * u32::from(cue - 9) / 2, host),
    }
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(10), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_recorded_run_equals_an_unrecorded_one(
        seed in 0_u64..100,
        capacity in 1_usize..200,
        cues in prop::collection::vec(0_u8..14, 1..40),
    ) {
        let fresh = || (Office::spawn(seed, 0).unwrap(), World::default(), Vec::new());
        let (mut plain, mut recorded, mut recorder) = (fresh(), fresh(), Recorder::new(capacity));
        for cue in cues {
            let expected = play(&mut plain.0, &mut plain.1, cue, &mut plain.2);
            let outcome = play(&mut recorded.0, &mut recorded.1, cue, &mut recorder.in_front_of(&mut recorded.2));
            prop_assert_eq!(outcome, expected);
            prop_assert_eq!(format!("{recorded:?}"), format!("{plain:?}"));

            let trace = recorder.trace();
            let (mut active, mut traced) = (Vec::new(), Vec::from_iter(trace.active().iter().map(ToString::to_string)));
            plain.0.for_each_active(|state| active.push(state.to_string()));
            active.sort();
            traced.sort();
            prop_assert_eq!(traced, active);
            prop_assert!(trace.entries.len() <= capacity);
        }
        for entry in &recorder.trace().entries {
            let may_be_a_root = match &entry.kind {
                Kind::Transition(transition) => transition.trigger.starts_with("when"),
                kind => matches!(kind, Kind::Event(_) | Kind::Started | Kind::Stopped),
            };
            prop_assert!(may_be_a_root || entry.cause.is_some(), "{entry:#} in\n{}", recorder.trace());
        }
        prop_assert_eq!(&Trace::from_json_lines(&recorder.trace().json_lines().to_string())?, recorder.trace());
    }
}
