//! What each kind of edit does to one machine.

mod same_source {
    use crate::*;
    source!("guard.rs");

    #[test]
    fn is_no_reload() {
        let mut guard = Guard::new();
        guard.start(&mut Vec::new()).unwrap();
        let reports = save(&[("state Calm {", "/// At ease.\n state Calm   {")]);
        assert_eq!((reports[0].reloads, refusals(&reports)), (0, vec![]));
        assert!(guard.is_started());
    }
}

mod delays {
    use crate::*;
    source!("guard.rs");

    #[test]
    fn a_running_timer_keeps_its_time_and_the_next_has_the_new_delay() {
        let (mut guard, log) = (Guard::new(), &mut Vec::new());
        guard.dispatch(log, &Event::Noise).unwrap();
        guard.tick(log, seconds(2)).unwrap();
        assert_eq!(refusals(&save(&[("after 5s", "after 20s")])), [""; 0]);

        guard.tick(log, seconds(2)).unwrap();
        assert_eq!(guard.searching_data().unwrap().steps, 4);
        guard.tick(log, seconds(1)).unwrap();
        assert_eq!(active(&guard), "Calm Watching");
        guard.dispatch(log, &Event::Noise).unwrap();
        guard.tick(log, seconds(19)).unwrap();
        assert_eq!(
            (guard.state(), guard.searching_data().unwrap().steps),
            (Some(GuardState::Calm(GuardCalmState::Searching)), 19)
        );
        guard.tick(log, seconds(1)).unwrap();
        assert_eq!((active(&guard).as_str(), &log[..]), ("Calm Watching", &["search", "search"][..]));
    }
}

mod new_states {
    use crate::*;
    source!("guard.rs");

    const STUNNED: (&str, &str) = (
        "state Chasing(",
        "on Hit if log.len() < 9 => Stunned { log.push(\"lost\"); } state Stunned { entry { log.push(\"search\"); } after 3s => Calm; } state Chasing(",
    );

    #[test]
    fn run_old_rust_in_new_places_and_typed_answers_stay_true() {
        let (mut guard, log) = (Guard::new(), &mut Vec::new());
        guard.start(log).unwrap();
        assert_eq!(refusals(&save(&[STUNNED])), [""; 0]);

        let mut recorder = walkon::trace::Recorder::new(100);
        guard.dispatch_with(log, &Event::Hit, &mut recorder).unwrap();
        let lines = [
            "event Hit",
            "Guard on Hit if log.len() < 9 => Stunned",
            "exit Watching",
            "exit Calm",
            "enter Stunned",
        ];
        recorder.trace().assert_has(&lines);
        assert_eq!((active(&guard).as_str(), &log[..]), ("Stunned", &["lost", "search"][..]));
        assert_eq!((guard.state(), guard.active().count()), (None, 0));
        assert!(GuardStateId::ALL.iter().all(|&state| !guard.is_in(state)));
        guard.for_each_active(|state| assert_eq!(state.id::<GuardStateId>(), None));
        assert_eq!(guard.status(log).machines[0].states[1].waits[0].time_left, Some(seconds(3)));

        let mut loaded: Guard = serde_json::from_str(&serde_json::to_string(&guard).unwrap()).unwrap();
        assert_eq!(loaded, guard);
        loaded.tick(log, seconds(3)).unwrap();
        assert_eq!(Vec::from_iter(loaded.active()), [GuardStateId::Calm, GuardStateId::Watching]);

        // Back to the source of the build, which has no such state.
        save(&[]);
        guard.tick(log, seconds(1)).unwrap();
        loaded.tick(log, seconds(1)).unwrap();
        assert_eq!(guard, loaded);
        assert_eq!(save(&[])[0].repairs, [("`Stunned` is gone, so its parent started afresh".to_owned(), 1)]);
    }
}

mod renames {
    use crate::*;
    source!("guard.rs");

    #[test]
    fn keep_data_and_deferred_events_if_the_state_says_what_it_was() {
        let (mut guard, log) = (Guard::new(), &mut Vec::new());
        guard.dispatch_all(log, &[Event::Seen(7), Event::Noise]).unwrap();
        save(&[
            ("Chasing", "Hunting"),
            ("state Hunting", "state Dozing { on Hit => Calm; } #[was(Chasing)] state Hunting"),
        ]);
        guard.tick(log, seconds(1)).unwrap();
        assert_eq!((active(&guard).as_str(), guard.chasing_data().unwrap().who), ("Hunting", 7));
        assert!(guard.is_in(GuardStateId::Chasing));
        guard.dispatch(log, &Event::Lost).unwrap();
        assert_eq!((active(&guard).as_str(), &log[..]), ("Calm Searching", &["lost", "search"][..]));

        guard.dispatch(log, &Event::Seen(8)).unwrap();
        save(&[("Chasing", "Pursuing")]);
        guard.start(log).unwrap();
        assert_eq!(
            (active(&guard).as_str(), guard.chasing_data(), guard.data().alarms),
            ("Calm Watching", None, 2)
        );
    }
}

mod moves {
    use crate::*;
    source!("guard.rs");

    #[test]
    fn leave_no_nested_view_of_a_state_that_has_another_parent() {
        let (mut guard, log) = (Guard::new(), &mut Vec::new());
        guard.start(log).unwrap();
        let watching = "state Watching { on Noise => Searching; }";
        save(&[(watching, ""), ("state Chasing(", &format!("{watching} state Chasing("))]);
        guard.start(log).unwrap();
        assert_eq!(active(&guard), "Calm Searching");
        guard.tick(log, seconds(5)).unwrap();
        assert_eq!((active(&guard).as_str(), guard.state()), ("Watching", None));
        assert_eq!(
            [GuardStateId::Watching, GuardStateId::Calm].map(|state| guard.is_in(state)),
            [true, false]
        );
    }
}

mod new_rust {
    use crate::*;
    source!("guard.rs");

    #[test]
    fn needs_a_rebuild_and_the_last_good_chart_goes_on() {
        let (mut guard, log) = (Guard::new(), &mut Vec::new());
        guard.start(log).unwrap();
        save(&[("after 5s", "after 2s")]);
        for (edit, refusal) in [
            (("log.len() < 9", "log.is_empty()"), "ai.rs:20: the guard `log.is_empty()` is new"),
            (
                ("let steps: u32", "let steps: u64"),
                "ai.rs:10: the data of `Searching` is new, or has changed",
            ),
            (("alarms: u32 = 0", "alarms: u32 = 1"), "ai.rs:3: the first value of `alarms` has changed"),
            (("Lost, Hit", "Lost, Hit(u8)"), "ai.rs:3: the chart's data, context or events have changed"),
            (("on Noise => Searching;", "on Seen(3) => Searching;"), "ai.rs:9: this pattern is new"),
        ] {
            assert_eq!(refusals(&save(&[edit])), [refusal]);
        }
        let timers = String::from_iter((1..=20).map(|delay| format!("every {delay}s => Watching; ")));
        assert_eq!(
            refusals(&save(&[("after 5s => Watching;", &timers)])),
            ["ai.rs:3: the build has no room for more timers that run at once"]
        );
        guard.dispatch(log, &Event::Noise).unwrap();
        guard.tick(log, seconds(2)).unwrap();
        assert_eq!(active(&guard), "Calm Watching");
    }
}

mod scores {
    use crate::*;
    source!("idler.rs");

    #[test]
    fn change_the_next_choice() {
        let first_choice = || {
            let mut idler = Idler::new();
            idler.start(&mut ()).unwrap();
            active(&idler)
        };
        assert_eq!(first_choice(), "Day Eating");
        save(&[("score 1", "score 2.5")]);
        assert_eq!(first_choice(), "Day Sleeping");
    }
}
