//! A page plays only a trace of its own machine.

use std::io::ErrorKind;
use std::time::Duration;

use walkon::prelude::*;
use walkon::trace::{Recorder, Trace};
use walkon_inspector::Inspector;

statechart! {
    chart Shield { state Up { after 1s => Down; } state Down {} }
    chart Brain {
        #[derive(Clone, Debug)]
        events Event { Hit(u8), Wait }
        state Phase {
            history Resume;
            defer Wait;
            on Hit(force) if *force > 5 => Away;
            state One { when true => one_of { 1 => Two, 0 => One }; }
            state Two { every 1s => {} when false => One; }
        }
        state Away { always => Resume; }
    }
    chart Holder { parallel Both { state Left = Shield; state Right = Shield; } }
    chart Mended from Shield { add to Down { after 1s => Up; } }
}

variants! {
    npc Boss { events Event; components { brain: Brain; shield: Shield; } }
    npc Decoy { components { brain: Shield; shield: Shield; } }
}

mod renamed {
    walkon::statechart! { pub chart Shield { state Up { after 1s => Broken; } state Broken {} } }
}

mod retimed {
    walkon::statechart! { pub chart Shield { state Up { after 2s => Down; } state Down {} } }
}

fn record<M: Step<(), Event: std::fmt::Debug>>(mut machine: M, events: &[M::Event]) -> Trace {
    let mut recorder = Recorder::new(1000);
    machine.dispatch_all_with(&mut (), events, &mut recorder).unwrap();
    machine.tick_with(&mut (), Duration::from_secs(3), &mut recorder).unwrap();
    recorder.trace().clone()
}

fn boss() -> Trace {
    record(Boss::spawn(1, 0).unwrap(), &[Event::Wait, Event::Hit(1), Event::Hit(9)])
}

fn refusal(page: Inspector, trace: &Trace) -> String {
    page.trace(trace).to_html().map(drop).unwrap_err().to_string()
}

#[test]
fn a_page_takes_its_own_trace() {
    let shield = record(Shield::new(), &[]);
    Inspector::of_npc::<Boss>().trace(&boss()).to_html().unwrap();
    Inspector::of_chart::<Shield>().trace(&shield).to_html().unwrap();
    Inspector::of_chart::<Brain>().trace(&shield).chart::<Shield>().to_html().unwrap();
    Inspector::of_chart::<Holder>().trace(&record(Holder::new(), &[])).to_html().unwrap();
    Inspector::of_chart::<Mended>().trace(&record(Mended::new(), &[])).to_html().unwrap();
}

#[test]
fn a_trace_of_another_machine_is_refused_and_nothing_is_written() {
    let path = format!("{}/refused-{}.html", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let error = Inspector::of_chart::<Shield>().title("Mine").trace(&boss()).save(&path).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
    assert!(!std::fs::exists(path).unwrap());
    assert_eq!(
        [
            error.to_string(),
            refusal(Inspector::of_npc::<Decoy>(), &boss()),
            refusal(Inspector::of_npc::<Boss>(), &record(Shield::new(), &[])),
        ],
        [
            "the page of `Shield` cannot play a trace of an NPC with `brain: Brain`, `shield: Shield`: \
             the page has no component `brain`",
            "the page of `Decoy` cannot play a trace of an NPC with `brain: Brain`, `shield: Shield`: \
             the page's `brain` cannot hold a `Brain`",
            "the page of `Boss` cannot play a trace of the chart `Shield`: \
             the page has no chart `Shield` that runs on its own",
        ]
    );
}

#[test]
fn a_stale_trace_is_refused() {
    let stale = |trace| refusal(Inspector::of_chart::<Shield>(), &trace);
    assert_eq!(
        [stale(record(renamed::Shield::new(), &[])), stale(record(retimed::Shield::new(), &[]))],
        ["the state `Broken`", "the transition `Up after 2s => Down`"].map(|part| format!(
            "the page of `Shield` cannot play a trace of the chart `Shield`: \
             {part} of `Shield` has moved, changed or gone; record the trace again"
        ))
    );
}

#[test]
fn a_stored_trace_that_spells_always_as_when_still_fits() {
    statechart! { chart Gate { state Shut { always if true => Open; } state Open {} } }
    let file = record(Gate::new(), &[]).json_lines().to_string();
    assert!(file.contains("always if true"));
    let stored = Trace::from_json_lines(&file.replace("always if true", "when true")).unwrap();
    Inspector::of_chart::<Gate>().trace(&stored).to_html().unwrap();
}

#[test]
fn a_trace_of_tasks_fits_only_the_chart_that_it_came_from() {
    macro_rules! chores {
        ($module:ident, $verb:ident) => {
            mod $module {
                walkon::statechart! {
                    pub chart Chores {
                        select Day {
                            every 500ms => reconsider;
                            state Nap { requires false; }
                            sequence Wash {
                                cooldown 1s;
                                state Soak { commit for 600ms; after 1s => succeed; }
                                state Rinse { requires false else Dry; after 1s => succeed; }
                                state Dry { retry 1 after 100ms; after 100ms => $verb; after 1h => fail; after 2h => succeed; }
                            }
                        }
                    }
                }
            }
        };
    }
    chores!(old, fail);
    chores!(new, succeed);
    let trace = record(old::Chores::new(), &[]);
    trace.assert_has(&[
        "clause `commit for 600ms` of Soak held Day reconsider",
        "Rinse requires false else Dry",
        "Dry retry 1 after 100ms => Dry",
        "Wash in select => choose",
    ]);
    Inspector::of_chart::<old::Chores>().trace(&trace).to_html().unwrap();
    assert_eq!(
        refusal(Inspector::of_chart::<new::Chores>(), &trace),
        "the page of `Chores` cannot play a trace of the chart `Chores`: the transition `Dry after 100ms => fail` \
         of `Chores` has moved, changed or gone; record the trace again"
    );
}
