//! A save that no longer fits is an error, or is repaired by a lenient load.

use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use walkon::prelude::*;
use walkon::save::{Lenient, MisfitKind};

use crate::formats::{FORMATS, Format, assert_round_trip, charts, load, npcs};
use crate::log::{active, ms};

charts! {
    chart Shipped {
        parallel P { state L { state A { after 1s => B; } state B {} } state R { after 9s => {} } }
    }
    chart Cut { parallel P { state L { state A {} } state R { after 9s => {} } } }
    chart Merged { state P { state L { state A {} state B {} } state R {} } }
    chart Demanding { parallel P { state L { state A {} state B(why: u8) {} } state R { after 9s => {} } } }
    chart Other {}
    chart Resuming {
        state Phase { history Back; state One { always => Two; } state Two { after 1s => Away; } }
        state Away { after 2s => Back; }
    }
    chart Forgetting {
        state Phase { history Back; state One {} state Second {} }
        state Away { after 2s => Back; }
    }
    chart Reminded {
        state Phase { history Back; state One {} #[was(Two)] state Second {} }
        state Away { after 2s => Back; }
    }
}

npcs! {
    npc Before { components { brain: Shipped; } variant Bard {} }
    npc NoBard { components { brain: Shipped; } variant Monk {} }
    npc NoShipped { components { brain: one_of { 1 => Other, 0 => Cut }; } variant Bard {} }
    npc Hinted { components { brain: one_of { 1 => Other, #[was(Shipped)] 1 => Demanding }; } variant Bard {} }
    npc NoB { components { brain: Cut; } variant Bard {} }
}

fn after_two_seconds<M: Step<()>>(mut machine: M) -> M {
    machine.tick(&mut (), ms(2000)).unwrap();
    machine
}

/// Checks the error and the report in every format, and returns the repaired machine, started.
#[track_caller]
fn repair<T>(old: &impl Serialize, kind: MisfitKind, message: &str) -> T
where
    T: Serialize + DeserializeOwned + Step<()> + Clone + PartialEq + Debug,
    Lenient<T>: DeserializeOwned,
{
    for format in FORMATS {
        let error = format.convert::<T>(old).unwrap_err();
        assert!(format == Format::Postcard || error.contains(message), "{error}");
    }
    started(load(old), kind, message)
}

#[track_caller]
fn started<T>(lenient: Lenient<T>, kind: MisfitKind, message: &str) -> T
where
    T: Serialize + DeserializeOwned + Step<()> + Clone + PartialEq + Debug,
{
    assert_eq!(lenient.repair_count(), 1, "{:?}", lenient.repairs());
    let misfit = lenient.clone().into_exact().unwrap_err();
    assert_eq!((misfit.kind(), misfit.to_string().as_str()), (kind, message));
    let mut repaired = lenient.into_inner();
    assert_round_trip(&repaired);
    repaired.start(&mut ()).unwrap();
    repaired
}

fn edited(key: &str, value: Value) -> Value {
    let mut save = serde_json::to_value(after_two_seconds(Shipped::new())).unwrap();
    save[key] = value;
    save
}

#[track_caller]
fn repair_edited(save: Value, kind: MisfitKind, message: &str) -> Shipped {
    assert_eq!(serde_json::from_value::<Shipped>(save.clone()).unwrap_err().to_string(), message);
    started(serde_json::from_value(save).unwrap(), kind, message)
}

#[test]
fn a_state_that_is_gone_restarts_only_its_parent() {
    let message = "the save does not fit `Cut`: its active state `B` no longer exists; \
                   if it was renamed, add `#[was(B)]`";
    let cut: Cut = repair(&after_two_seconds(Shipped::new()), MisfitKind::StateGone, message);
    assert_eq!((active!(cut).as_str(), cut.next_deadline()), ("P L A R", Some(ms(7000))));
}

#[test]
fn a_history_forgets_a_state_that_is_gone() {
    let old = after_two_seconds(Resuming::new());
    let message = "the save does not fit `Forgetting`: a history remembers `Two`, which no longer exists; \
                   if it was renamed, add `#[was(Two)]`";
    let chart: Forgetting = repair(&old, MisfitKind::RememberedStateGone, message);
    assert_eq!(active!(chart), "Away");
    assert_eq!(active!(after_two_seconds(chart)), "Phase One");
    assert_eq!(active!(after_two_seconds(load::<Reminded>(&old))), "Phase Second");
}

#[test]
fn a_forgotten_state_does_not_hide_damage() {
    let mut save = serde_json::to_value(after_two_seconds(Resuming::new())).unwrap();
    (save["history"], save["active"]) = (json!({ "Back": ["Gone"] }), json!(["Phase"]));
    let loaded: Lenient<Resuming> = serde_json::from_value(save).unwrap();
    let kinds = Vec::from_iter(loaded.repairs().iter().map(|misfit| misfit.kind()));
    assert_eq!(kinds, [MisfitKind::RememberedStateGone, MisfitKind::StateIncomplete]);
}

#[test]
fn of_regions_that_became_siblings_the_first_stays() {
    let message = "the save does not fit `Merged`: `R` cannot be active together with its other states";
    let merged: Merged = repair(&after_two_seconds(Shipped::new()), MisfitKind::StateInConflict, message);
    assert_eq!(active!(merged), "P L B");
}

#[test]
fn a_state_that_gained_an_argument_is_left() {
    let message =
        "the save does not fit `Demanding`: it lacks arguments or data of `B` that only entering can give";
    let chart: Demanding = repair(&after_two_seconds(Shipped::new()), MisfitKind::DataMissing, message);
    assert_eq!(active!(chart), "P L A R");
}

#[test]
fn a_missing_region_of_an_unchanged_chart_is_damage() {
    let message = "the save does not fit `Shipped`: it does not say what is active inside `P`";
    let chart = repair_edited(edited("active", json!(["P", "R"])), MisfitKind::StateIncomplete, message);
    assert_eq!(active!(chart), "P L A R");
}

#[test]
fn a_timer_of_an_inactive_state_is_dropped() {
    let save = edited("timers", json!([["A", "after 1s", "B", 5], ["R", "after 9s", "", 1_000_000]]));
    let message = "the save does not fit `Shipped`: it has a timer of `A`, which is not active";
    assert_eq!(repair_edited(save, MisfitKind::StateInactive, message).next_deadline(), Some(ms(1)));
}

#[test]
fn a_variant_that_is_gone_is_drawn_again() {
    let old = after_two_seconds(Before::spawn(1, 0).unwrap());
    let message = "the save does not fit `NoBard`: its variant `Bard` no longer exists; \
                   if it was renamed, add `#[was(Bard)]`";
    let new: NoBard = repair(&old, MisfitKind::VariantGone, message);
    assert_eq!((new.variant(), new.brain()), (NoBardVariant::Monk, old.brain()));
}

#[test]
fn a_component_that_is_gone_is_spawned_again() {
    let old = after_two_seconds(Before::spawn(1, 0).unwrap());
    let message = "the save does not fit `NoShipped` (slot `brain`): the slot can no longer hold a `Shipped`; \
                   if it was renamed, add `#[was(Shipped)]` to its alternative";
    let new: NoShipped = repair(&old, MisfitKind::ComponentGone, message);
    assert!(matches!(new.brain(), NoShippedBrain::Other(other) if other.is_started()));
}

#[test]
fn was_on_an_alternative_finds_a_renamed_chart() {
    let new: Hinted = load(&Before::spawn(1, 0).unwrap());
    assert!(matches!(new.brain(), HintedBrain::Demanding(_)));
}

#[test]
fn a_misfit_in_a_component_names_its_slot() {
    let old = after_two_seconds(Before::spawn(1, 0).unwrap());
    let message = "the save does not fit `Cut` (slot `brain`): its active state `B` no longer exists; \
                   if it was renamed, add `#[was(B)]`";
    assert_eq!(active!(repair::<NoB>(&old, MisfitKind::StateGone, message).brain()), "P L A R");
}

#[test]
fn one_misfit_does_not_sink_the_rest_of_a_file() {
    let file = vec![Shipped::new(), after_two_seconds(Shipped::new()), Shipped::new()];
    let counts: Vec<_> = load::<Vec<Lenient<Cut>>>(&file).iter().map(Lenient::repair_count).collect();
    assert_eq!(counts, [0, 1, 0]);
}

#[test]
fn repairs_beyond_eight_are_counted() {
    let loaded: Lenient<Shipped> = serde_json::from_value(edited("active", json!(vec!["X"; 20]))).unwrap();
    assert_eq!((loaded.repairs().len(), loaded.repair_count()), (8, 20));
}

#[test]
fn a_long_name_is_cut_between_letters() {
    let save = edited("active", json!([format!("a{}", "é".repeat(40))]));
    let loaded: Lenient<Shipped> = serde_json::from_value(save).unwrap();
    assert_eq!(loaded.repairs()[0].name(), format!("a{}", "é".repeat(27)));
}

#[test]
fn another_format_version_is_refused_even_leniently() {
    let error = serde_json::from_value::<Lenient<Shipped>>(edited("format", json!(3))).unwrap_err();
    assert_eq!(error.to_string(), "this save has format 3, and this version of walkon reads up to format 2");
}
