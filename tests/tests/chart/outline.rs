//! A chart's structure as data.

use walkon::outline::{Outline, StateKind, Target, Trigger};
use walkon::prelude::*;

// Its layout is part of the test.
const FIRST_LINE: usize = line!() as usize + 1;
#[rustfmt::skip]
statechart! {
    /// Hunts.
    chart Cat {
        context food: u32;
        events Event { Seen { id: u32 }, Hit(u32), Meow }

        state Awake {
            deep history Back => Prowling;
            /// Says "prr" < loudly.
            ///
            /// Twice.
            state Prowling {
                entry {
                    // Not quoted.
                    emit!(Meow);
                    *food += [1, 2].iter()
                        .sum::<u32>();
                }
                on Seen { id } if *id>3 && !is_in!(Eating) => one_of { 3 => Eating, *food => Asleep };
                on Hit(0) | Meow => { send!(Meow, 2s); }
            }
            state Eating = Meal { on done => Prowling; }
        }
        parallel Asleep { after 1s..=2.5s => Back; defer Hit; state Dreams {} }
    }
    chart Meal { state Chewing { always => Full; } final Full {} }
}

statechart! {
    chart OldCat from Cat {
        context food: u32;
        maybe sleepy: add to Prowling { when *food == 0 => Asleep; }
    }
}

variants! {
    npc Pet {
        context u32;
        events Event;
        components { cat: one_of { 1 => Cat, 1 => OldCat }; }
    }
}

fn transitions(outline: &Outline) -> Vec<String> {
    let each = outline.transitions.iter().map(|transition| {
        let arms = transition.arms.iter().flat_map(|arm| {
            arm.targets.iter().map(|target| match *target {
                Target::History(history) => format!(" => {}", outline.histories[history].name),
                Target::State(state) => {
                    format!(" {}=> {}", arm.weight.unwrap_or(""), outline.states[state].name)
                }
                _ => unreachable!(),
            })
        });
        let guards = transition.guards.iter().map(|guard| format!(" [{}]", guard.text));
        let action = transition.action.iter().map(|action| format!(" / {}", action.text));
        let rest: String = guards.chain(arms).chain(action).collect();
        format!("{}: {}{rest}", outline.states[transition.source].name, transition.trigger_text)
    });
    each.collect()
}

#[test]
fn transitions_read_as_they_were_written() {
    let outline = Outline::of_chart::<Cat>();
    let expected = [
        "Prowling: on Seen { id } [*id>3 && !is_in!(Eating)] 3=> Eating *food=> Asleep",
        "Prowling: on Hit(0) | Meow / send!(Meow, 2s);",
        "Eating: on done => Prowling",
        "Eating.Chewing: always => Eating.Full",
        "Asleep: after 1s..=2.5s => Back",
        "Asleep: defer Hit",
    ];
    assert_eq!(transitions(&outline), expected);
    assert_eq!(outline.transitions[1].trigger, Trigger::Event(vec!["Hit", "Meow"]));
    assert_eq!(outline.transitions[0].location.to_string(), format!("{}:{}", file!(), FIRST_LINE + 19));
}

#[test]
fn states_have_their_structure_docs_and_blocks() {
    let Outline { name, module, states, histories, .. } = Outline::of_chart::<Cat>();
    assert_eq!((name, module, states[0].docs), ("Cat", module_path!(), "Hunts."));
    assert!(states[1..].iter().map(|state| state.name).eq(CatStateId::ALL.iter().map(|id| id.name())));
    assert_eq!((&states[0].children[..], states[6].kind), (&[1, 6][..], StateKind::Parallel));
    assert_eq!((states[2].docs, states[3].sub_chart), ("Says \"prr\" < loudly.\n\nTwice.", Some("Meal")));
    let entry = &states[2].entry[0];
    assert_eq!(
        (entry.text, &entry.emits[..]),
        ("emit!(Meow); *food += [1, 2].iter().sum::<u32>();", &["Meow"][..])
    );
    assert_eq!((histories[0].is_deep, &histories[0].default[..]), (true, &[Target::State(2)][..]));
}

#[test]
fn a_derived_chart_keeps_its_bases_text_and_marks_its_edits() {
    let [(slot, base), (_, derived)] = &Outline::of_npc::<Pet>()[..] else { panic!() };
    assert_eq!((*slot, base.base, derived.base), ("cat", None, Some("Cat")));
    let added = &derived.transitions[0];
    assert_eq!((added.only_if, added.made_by), (Some("sleepy"), Some("edit 1 of OldCat")));
    assert_eq!(derived.transitions[1..], base.transitions);
}

#[test]
fn tasks_and_decisions_are_in_the_outline() {
    use walkon::outline::Verb;

    statechart! {
        chart Chores {
            select Day {
                every 1s => reconsider;
                margin 0.5;
                resume Back;
                after 1h => Night;
                sequence Wash {
                    score 2;
                    cooldown 5s;
                    state Soak {
                        restart;
                        retry 2 after 1s;
                        after 1s => one_of no_repeat { 1 => succeed, 1 => Torn };
                    }
                    state Dry { requires true else Soak; commit; after 1s => fail; }
                    failure Torn {}
                }
            }
            state Night { after 1h => Back; }
        }
    }
    let Outline { states, histories, transitions, .. } = Outline::of_chart::<Chores>();
    assert_eq!(
        [1, 2, 5].map(|at| states[at].kind),
        [StateKind::Select, StateKind::Sequence, StateKind::Failure]
    );
    assert_eq!((states[1].margins[0].text, states[2].scores[0].text), ("0.5", "2"));
    assert!(states[3].restarts && !states[4].restarts && histories[0].resumes);
    let find = |source: usize, text: &str| {
        transitions.iter().find(|each| each.source == source && each.trigger_text == text).expect(text)
    };
    for (source, text, trigger, verb, targets) in [
        (1, "every 1s", Trigger::Every, Some(Verb::Reconsider(1)), &[][..]),
        (2, "cooldown 5s", Trigger::Cooldown, None, &[]),
        (3, "retry 2 after 1s", Trigger::Retry, None, &[Target::State(3)]),
        (3, "after 1s", Trigger::After, Some(Verb::Succeed(3)), &[]),
        (3, "in sequence", Trigger::Implied, None, &[Target::State(4)]),
        (4, "requires", Trigger::Requires, None, &[Target::State(3)]),
        (4, "commit", Trigger::Commit, None, &[]),
        (4, "after 1s", Trigger::After, Some(Verb::Fail(4)), &[]),
    ] {
        let found = find(source, text);
        assert_eq!(
            (&found.trigger, found.arms[0].verb, &found.arms[0].targets[..]),
            (&trigger, verb, targets)
        );
        assert_eq!(found.avoids_repeats, verb == Some(Verb::Succeed(3)));
    }
}

#[test]
fn what_tasks_emit_and_hear_is_in_the_vocabulary() {
    statechart! {
        chart Herald {
            events Call { Go, Tried, Gave }
            select Ways {
                on done(failure) => Resting { emit!(Gave); }
                state First { entry { emit!(Tried); } on Go => fail; }
            }
            state Resting {}
        }
    }
    let expected = walkon::Vocabulary::NONE.hearing(&["Go"]).emitting(&["Gave", "Tried"]);
    assert_eq!(Herald::VOCABULARY, expected);
}
