//! The compiler as a tool uses it: from text to trees, models and diagnostics.

use std::time::Duration;

use walkon_model::codec::{decode, encode};
use walkon_model::{Chart, Delay, ROOT, Site, StateId};

use super::samples::{BASES, SAMPLES};
use crate::{Compilation, Compiler, Level, Macro};

fn compile(text: &str) -> Compilation {
    Compiler::default().compile_text(Macro::Statechart, text)
}

fn model(text: &str) -> Chart {
    let mut compilation = compile(text);
    assert_eq!(Vec::from_iter(compilation.diagnostics.iter().map(|found| &found.message)), [""; 0]);
    compilation.charts.pop().unwrap()
}

#[test]
fn diagnostics_are_values_with_a_level_and_a_place() {
    let found = |text: &str| {
        let diagnostics = compile(text).diagnostics;
        Vec::from_iter(
            diagnostics
                .into_iter()
                .map(|found| (found.level, text[found.span.byte_range()].to_owned(), found.message)),
        )
    };
    let error = |at: &str, message: &str| [(Level::Error, at.to_owned(), message.to_owned())];
    assert_eq!(
        found("chart A { state Shut { after 1s => Shot; } }"),
        error("Shot", "`A` has no state called `Shot`; did you mean `Shut`?")
    );
    assert_eq!(found("chart A from lost::B {}"), error("lost", "cannot find a chart or a rule called `B`"));
    assert_eq!(found("chart A { state B {}"), error("", "a bracket, quote or comment here is not closed"));
    let warning =
        "nothing leads to `C`: add a transition to it, remove it, or add `#[allow(unreachable_state)]`";
    assert_eq!(
        found("chart A { state B {} state C {} }"),
        [(Level::Warning { lint: "unreachable_state" }, "C".to_owned(), warning.to_owned())]
    );
}

#[test]
fn a_base_may_be_written_after_the_chart_that_needs_it() {
    let charts = compile("chart Outer { state Host = Inner; } chart Inner { state Idle {} }").charts;
    let labels =
        |chart: &Chart| Vec::from_iter(chart.states.iter().map(|state| state.label.to_string())).join(" ");
    assert_eq!(Vec::from_iter(charts.iter().map(labels)), ["Inner Idle", "Outer Host Host.Idle"]);
}

#[test]
fn literal_delays_and_weights_are_data() {
    let chart = model(
        "chart A { state B { after 2s => one_of { 3 => B, 0.5 => C }; } state C { every 1s..=2s => {} } }",
    );
    let [fixed, drawn] = chart.transitions()[..] else { panic!() };
    assert!(matches!(fixed.timer().unwrap().delay, Delay::Fixed(delay) if delay == Duration::from_secs(2)));
    assert!(matches!(drawn.timer().unwrap().delay, Delay::Range { inclusive: true, .. }));
    assert_eq!(
        Vec::from_iter(fixed.arms.iter().map(|arm| arm.weight.as_ref().unwrap().literal)),
        [Some(3.0), Some(0.5)]
    );
    assert!(fixed.calls().is_empty());
}

#[test]
fn code_is_known_by_what_it_says_and_sees() {
    let id = |data: &str, transition: &str| {
        let chart = model(&format!("chart A {{ events E; let x: u8; state B {{ {data} {transition} }} }}"));
        chart[StateId(1)].transitions.last().unwrap().guards[0].id
    };
    let plain = id("", "on Hit(n) if *n > self.x => B;");
    assert_eq!(plain, id("on Go => B;", "on Hit( n ) if\n *n /* more */ >self.x => {}"));
    assert_ne!(plain, id("", "on Hit(n) if *n >= self.x => B;"));
    assert_ne!(plain, id("", "on Heal(n) if *n > self.x => B;"));
    assert_ne!(plain, id("let x: u8;", "on Hit(n) if *n > self.x => B;"));
}

#[test]
fn every_sample_survives_the_codec() {
    let mut compiler = Compiler::default();
    let mut charts = compiler.compile_text(Macro::Statechart, BASES).charts;
    for &(which, text) in SAMPLES {
        let compilation = compiler.compile_text(which, text);
        assert!(compilation.diagnostics.iter().all(|found| found.level != Level::Error), "{text}");
        charts.extend(compilation.charts);
    }
    assert!(charts.len() > 3);
    for chart in charts {
        let (text, triggers) = (encode(&chart), |chart: &Chart| {
            Vec::from_iter(chart.transitions().iter().map(|each| chart.guarded_trigger_text(each)))
        });
        let decoded = decode(&text, Site(0)).unwrap();
        assert_eq!(
            (encode(&decoded), triggers(&decoded), decoded[ROOT].end),
            (text.clone(), triggers(&chart), chart[ROOT].end)
        );
        assert!(decode(&text[..text.len() - 2], Site(0)).is_none());
        assert!(decode(&text.replacen(env!("CARGO_PKG_VERSION"), "9.9.9", 1), Site(0)).is_none());
    }
}
