//! Programs with one chart of a given size. Each state has an entry and an exit action and two
//! transitions.

use std::fmt::Write;

/// How a chart's states are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// All at the top level.
    Flat,
    /// A binary tree, with a deep history in each state that has children.
    Deep,
    /// Regions of four states in one parallel state, under a deep history.
    Wide,
}

const PRELUDE: &str = "use std::hint::black_box; #[derive(Clone, Copy)] pub enum Event { A, B }";

pub fn walkon(shape: Shape, states: usize) -> String {
    let state = |id: usize, a: &str, b: usize, inside: &str| {
        format!(
            "state S{id} {{ entry {{ *sum += {id}; }} exit {{ *sum ^= {id}; }} on A => {a}; on B => S{b}; {inside} }}\n"
        )
    };
    let ring = |ids: std::ops::Range<usize>| -> String {
        let step = |id: usize, by: usize| ids.start + (id - ids.start + by) % ids.len();
        ids.clone().map(|id| state(id, &format!("S{}", step(id, 1)), step(id, 7), "")).collect()
    };
    let body = match shape {
        Shape::Flat => ring(0..states),
        Shape::Wide => {
            let regions: String =
                (0..states / 5).map(|at| format!("state R{at} {{ {} }}", ring(4 * at..4 * at + 4))).collect();
            format!(
                "parallel All {{ deep history Back; after 1s => Rest; {regions} }} state Rest {{ on A => Back; }}"
            )
        }
        Shape::Deep => {
            let mut subtrees = vec![String::new(); 2 * states + 4];
            for id in (2..states + 2).rev() {
                let (children, other) =
                    (subtrees[2 * id].clone() + &subtrees[2 * id + 1], 2 + (7 * id) % states);
                let history =
                    if children.is_empty() { String::new() } else { format!("deep history H{id};") };
                let sibling =
                    if 2 * (id ^ 1) < states + 2 { format!("H{}", id ^ 1) } else { format!("S{}", id ^ 1) };
                subtrees[id] = state(id, &sibling, other, &(history + &children));
            }
            subtrees[2].clone() + &subtrees[3]
        }
    };
    format!(
        "{PRELUDE} use walkon::prelude::*;
        statechart! {{ #[allow(unreachable_state)] chart Sample {{ context sum: u64; events Event; {body} }} }}
        fn main() {{ for event in black_box([Event::A, Event::B]) {{
            black_box(&mut Sample::new()).dispatch(black_box(&mut 0), &event).ok();
            black_box(&mut Sample::new()).tick(black_box(&mut 0), black_box(Default::default())).ok();
        }} }}"
    )
}

/// The flat chart.
pub fn statig(states: usize) -> String {
    let mut body = String::new();
    for id in 0..states {
        let (a, b) = ((id + 1) % states, (id + 7) % states);
        writeln!(
            body,
            "#[state(entry_action = \"enter{id}\", exit_action = \"exit{id}\")]
            fn s{id}(context: &mut u64, event: &Event) -> Outcome<State> {{ let _ = context;
                match event {{ Event::A => Transition(State::s{a}()), Event::B => Transition(State::s{b}()) }} }}
            #[action] fn enter{id}(context: &mut u64) {{ *context += {id}; }}
            #[action] fn exit{id}(context: &mut u64) {{ *context ^= {id}; }}"
        )
        .ok();
    }
    format!(
        "{PRELUDE} use statig::prelude::*; struct Sample;
        #[state_machine(initial = \"State::s0()\")] impl Sample {{ {body} }}
        fn main() {{ for event in black_box([Event::A, Event::B]) {{
            black_box(&mut Sample.state_machine()).handle_with_context(&event, black_box(&mut 0));
        }} }}"
    )
}
