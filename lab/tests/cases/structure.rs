//! Partial charts as queries.

use walkon::prelude::*;
use walkon_lab::cases::{Case, CaseErrorKind, Query, Structure, StructureMatch};

use super::{Event, Lamp, Sentry, library, ranking, rounded};

fn asking(text: &str) -> Query {
    Query::new().structure(text.parse().unwrap())
}

fn found_in(case: Case, query: &Query) -> StructureMatch {
    library([case]).find(query).unwrap().remove(0).structure.unwrap()
}

fn in_sentry(text: &str) -> (f64, String) {
    let found = found_in(Case::of_chart::<Sentry>(), &asking(text));
    let states: Vec<_> = found.states.iter().map(|pair| pair.found.as_deref().unwrap_or("-")).collect();
    (rounded(found.score), states.join(" "))
}

#[test]
fn a_real_chart_is_a_query() {
    statechart! {
        chart Sketch { events Event; state Quiet { on Noise => Search; } state Search { after 1s => Quiet; } }
    }
    let library = library([Case::of_chart::<Lamp>(), Case::of_chart::<Sentry>()]);
    let hits = library.find(&Query::new().structure(Structure::of::<Sketch>())).unwrap();
    let expected = "\
0.772  Sentry
       sentry: Walks a Beat.
       structure   0.772  in Sentry: Calm for Quiet, Searching for Search
                          Calm on Noise | Hit => Searching (1.00)
                          Searching after => Back (0.75)
       paste       state Sentry = cases::Sentry;";
    assert_eq!((hits[0].to_string().as_str(), hits[1].case.name()), (expected, "Lamp"));
    assert_eq!(ranking(&library, &Query::new().structure(Structure::of::<Sentry>()))[0], ("Sentry", 1.0));
}

#[test]
fn each_part_of_a_sketch_earns_what_the_manual_says() {
    for (sketch, earned, parts, states) in [
        ("Calm { Resting after 2s -> Patrolling }", 5.0, 5.0, "Calm Resting Patrolling"),
        ("?a when health => ?b\n final ?b", 3.0, 3.0, "Searching Fleeing"),
        ("?a { history ?h; on Hit => ?b }; ?b => ?h", 6.0, 6.0, "Calm Back Searching"),
        ("Flee", 0.94, 1.0, "Fleeing"),
        ("parallel Calm", 0.5, 1.0, "Calm"),
        ("Lazy on Noise => Alarmed", 1.8, 3.0, "Calm Searching"),
        ("Resting on Noise => Searching", 2.75, 3.0, "Resting Searching"),
        ("Calm after => Searching", 2.4, 3.0, "Calm Searching"),
        ("Calm on Shout => Searching", 2.64, 3.0, "Calm Searching"),
        ("Searching when ammo => Fleeing", 2.7, 3.0, "Searching Fleeing"),
        (
            "Calm; Back; Resting; Patrolling; Searching; Fleeing; Extra",
            5.25,
            7.0,
            "Calm Back Resting Patrolling Searching Fleeing -",
        ),
    ] {
        assert_eq!(in_sentry(sketch), (rounded(earned / parts), states.to_owned()), "{sketch}");
    }
}

#[test]
fn depth_counts_and_the_smaller_chart_wins_a_tie() {
    let case = |name, text: &str| Case::new(name).with_structure(text.parse().unwrap());
    let library = library([
        case("deep", "A { M { B } }"),
        case("large", "A { B; C }"),
        case("small", "A { B }"),
        Case::new("none"),
    ]);
    assert_eq!(
        ranking(&library, &asking("A { B }")),
        [("small", 1.0), ("large", 1.0), ("deep", rounded(2.75 / 3.0))]
    );
}

/// A random chart, and a connected piece of it with every state's name hidden.
fn planted(mut seed: u64, states: usize, piece: usize) -> (String, String) {
    let mut below = |count: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % count
    };
    let (mut chart, mut sketch) = (Vec::new(), Vec::new());
    for state in 1..states {
        let parent = (below(3) == 0).then(|| below(state));
        let mut lines = Vec::from_iter(parent.map(|parent| (parent, format!("@{parent} {{ @{state} }}"))));
        for (source, target) in [(below(state), state), (state, below(states))] {
            let trigger = ["on Hit", "on Noise", "after", "when"][below(4)];
            lines.push((source.max(target), format!("@{source} {trigger} => @{target}")));
        }
        for (last, line) in lines {
            sketch.extend((state.max(last) < piece).then(|| line.replace('@', "?")));
            chart.push(line.replace('@', "S"));
        }
    }
    // The piece must not be the first thing that a search meets.
    chart.insert(
        0,
        (0..5).map(|decoy| format!("D{decoy} on Hit => D{}", (decoy + 1) % 5)).collect::<Vec<_>>().join(";"),
    );
    (chart.join(";"), sketch.join(";"))
}

fn pieces_found(seeds: std::ops::Range<u64>, states: usize, piece: usize) -> usize {
    let is_found = |&seed: &u64| {
        let (chart, sketch) = planted(seed, states, piece);
        found_in(Case::new("chart").with_structure(chart.parse().unwrap()), &asking(&sketch)).score == 1.0
    };
    seeds.filter(is_found).count()
}

#[test]
fn a_piece_is_found_by_its_shape_alone() {
    assert_eq!(pieces_found(0..20, 25, 6), 20);
    assert_eq!(pieces_found(0..1, 120, 120), 1);
}

#[test]
#[ignore = "a measurement for docs/cases.md"]
fn how_often_a_piece_is_found() {
    for (states, piece) in [(25, 6), (120, 12), (120, 60)] {
        let found = pieces_found(1000..1100, states, piece);
        println!("{piece} of {states} states: {found} of 100");
        assert!(found >= 90);
    }
}

#[test]
fn mistakes_in_the_short_form_have_a_place() {
    for (text, message) in [
        ("A =>", "5: expected a target state, found the end"),
        ("A { B", "6: expected `}`, found the end"),
        ("A }", "3: this `}` closes nothing"),
        ("É on X | => B", "10: expected an event, found `=>`"),
        ("A => B => C", "8: expected `;`, found `=>`"),
        ("{ A }", "1: expected a state, found `{`"),
        ("A { A }", "7: `A` is already elsewhere; put it in its parent first"),
        (
            "A whne => B",
            "3: expected `{`, `;`, `=>` or a trigger (`on`, `when`, `always`, `after`, `every`, `defer`), found `whne`",
        ),
    ] {
        assert_eq!(
            text.parse::<Structure>().unwrap_err().to_string(),
            format!("structure, character {message}")
        );
    }
    let deep: String = (0..100_000).map(|level| format!("S{level} {{")).collect();
    for text in [deep, "A => B;".repeat(513)] {
        assert_eq!(text.parse::<Structure>().unwrap_err().kind(), CaseErrorKind::TooLarge);
    }
}

#[test]
fn steps_and_choices_connect_states_and_clauses_do_not() {
    statechart! {
        chart Chores {
            events Event;
            select Day {
                on Noise => reconsider;
                state Nap { requires true; cooldown 5s; }
                sequence Wash { state Soak { on Noise => succeed; } state Dry { commit for 1s; } }
            }
        }
    }
    let score = |text| rounded(found_in(Case::of_chart::<Chores>(), &asking(text)).score);
    assert_eq!(["Soak on done => Dry", "Day => Nap; Day => Wash"].map(score), [1.0; 2]);
    // All that these find is the `on Noise` that their states inherit.
    assert_eq!(["Nap when true", "Nap after", "Dry after"].map(score), [0.65; 3]);
}
