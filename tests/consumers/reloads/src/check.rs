//! Takes machines through the versions of a chart by reloads, and holds them to what the compiled versions did.

use std::collections::BTreeMap;

use serde_json::Value;
use walkon::__private::reload::{Report, offer, reports};

use crate::compiled::{Leg, ROUTE, Version, legs};
use crate::crowded::Member;
use crate::observe::{Call, Observation, difference, observe, part};
use crate::world::{Subject, World};

const LIVES: u64 = 24;

/// How often a machine was reloaded with each entry in its save or its pool's, and with each repair.
pub type Coverage = BTreeMap<String, usize>;

pub const FEATURES: &[&str] = &[
    "states",
    "history",
    "timers",
    "elapsed",
    "done",
    "marks",
    "deferred",
    "sent",
    "sensed",
    "ended",
    "holders",
    "line",
    "StateGone",
    "RememberedStateGone",
    "StateInConflict",
    "DataMissing",
];

/// A machine that is made at its first call, and its world.
struct Life<T> {
    machine: Option<T>,
    world: World,
    has_differed: bool,
}

/// `M` is the first of `versions`, and its chart is found at `path`.
pub fn check<M: Subject>(path: &str, versions: &[Version]) -> Coverage {
    // An offer reaches every machine of the type, so the compiled first version has to play now.
    let legs = Vec::from_iter((0..LIVES).map(|life| legs(life, versions)));
    let (mut alone, mut crowded) = (lives::<M>(), lives::<Member<M>>());
    let mut differences = Differences::new();
    for (stage, version) in ROUTE.into_iter().enumerate() {
        let (legs, place) =
            (Vec::from_iter(legs.iter().map(|legs| &legs[stage])), format!("{path}, stage {stage}"));
        let Version { outline, unfit: (unfit, line), .. } = versions[version];
        let before = report(path).reloads;
        offer(path, outline);
        let Report { refusals, reloads, .. } = report(path);
        assert_eq!(refusals, [], "{place}");
        // A derived chart may remove all that was edited.
        let has_changed = reloads > before;
        assert!(stage > 0 || !has_changed, "{path} differs from its own source");

        offer(path, unfit);
        let refused = report(path);
        let lines = Vec::from_iter(refused.refusals.iter().map(|refusal| refusal.line));
        assert_eq!((lines, refused.reloads), (vec![line], reloads), "{place}: {:?}", refused.refusals);

        play(&mut alone, &legs, M::made, observe, &place, &mut differences);
        let (found, expected) = (reported_repairs(path), repairs(&legs));
        if has_changed && differences.is_empty() && found != expected {
            differences.insert("repairs", format!("{place}\nreloaded: {found:?}\ncompiled: {expected:?}"));
        }
        let place = format!("{place}, in a crowd");
        play(
            &mut crowded,
            &legs,
            |life| Member::new(M::made(life)),
            Member::observe,
            &place,
            &mut differences,
        );
    }
    assert!(differences.is_empty(), "{}", text(&differences));
    for Life { world, .. } in alone {
        assert_eq!((world.pool.holders(&()).count(), world.pool.waiting().count()), (0, 0), "{path} leaks");
    }
    coverage(&legs)
}

/// The first difference in each part of an observation.
type Differences = BTreeMap<&'static str, String>;

fn text(differences: &Differences) -> String {
    differences.iter().map(|(part, difference)| format!("`{part}` differs in {difference}\n")).collect()
}

fn lives<T>() -> Vec<Life<T>> {
    (0..LIVES).map(|life| Life { machine: None, world: World::of(life), has_differed: false }).collect()
}

fn report(path: &str) -> Report {
    reports().into_iter().find(|report| report.path == path).expect("the chart has run")
}

fn play<T>(
    lives: &mut [Life<T>],
    legs: &[&Leg],
    make: fn(u64) -> T,
    observe: fn(&mut T, &mut World, &Call) -> Observation,
    place: &str,
    differences: &mut Differences,
) {
    for (life, (Life { machine, world, has_differed }, leg)) in (0..).zip(lives.iter_mut().zip(legs)) {
        for (number, (call, expected)) in leg.calls.iter().zip(&leg.expected).enumerate() {
            if *has_differed {
                break;
            }
            let found = observe(machine.get_or_insert_with(|| make(life)), world, call);
            if let Some((name, both)) = difference(&found, expected) {
                let before =
                    number.checked_sub(1).map_or(&leg.save, |last| part(&leg.expected[last], "save"));
                let difference =
                    format!("{place}, life {life}, call {number}: {call:?}\nbefore: {before}\n{both}");
                differences.entry(name).or_insert(difference);
                *has_differed = true;
            }
        }
    }
}

/// The number of machines, by the kind of a repair and the state that it is about.
type Repairs = BTreeMap<(String, String), usize>;

fn repairs(legs: &[&Leg]) -> Repairs {
    let mut counts = Repairs::new();
    for repair in legs.iter().flat_map(|leg| &leg.repairs) {
        *counts.entry((format!("{:?}", repair.kind()), repair.name().to_owned())).or_default() += 1;
    }
    counts
}

fn reported_repairs(path: &str) -> Repairs {
    const KINDS: [(&str, &str); 6] = [
        ("is gone, so its parent", "StateGone"),
        ("a history forgot", "RememberedStateGone"),
        ("active with the others", "StateInConflict"),
        ("nothing active inside", "StateIncomplete"),
        ("lacked its arguments", "DataMissing"),
        ("timer was dropped", "StateInactive"),
    ];
    let read = |text: &str| {
        let (_, kind) = KINDS.into_iter().find(|(words, _)| text.contains(words))?;
        Some((kind.to_owned(), text.split('`').nth(1)?.to_owned()))
    };
    report(path).repairs.into_iter().map(|(text, count)| (read(&text).expect(&text), count)).collect()
}

fn coverage(lives: &[Vec<Leg>]) -> Coverage {
    let mut coverage = Coverage::new();
    let mut note = |name: &str, count| *coverage.entry(name.to_owned()).or_default() += count;
    for leg in lives.iter().flatten() {
        note("calls", leg.calls.len());
        leg.repairs.iter().for_each(|repair| note(&format!("{:?}", repair.kind()), 1));
        let brain = leg.save["components"]["brain"].as_object().and_then(|kinds| kinds.values().next());
        for map in
            [Some(&leg.save), brain, Some(&leg.pool)].into_iter().flatten().filter_map(Value::as_object)
        {
            let is_there = |key: &&str| {
                map.get(*key).is_some_and(|entry| entry.as_array().is_none_or(|list| !list.is_empty()))
            };
            FEATURES.iter().copied().filter(is_there).for_each(|key| note(key, 1));
        }
        if !leg.save.is_null() {
            note("machines carried over", 1);
        }
    }
    coverage
}
