//! The chart of a seed, with its sub-chart and its derived chart. A chart or an edit that the compiler
//! refuses is drawn again, so the writer need not know every rule of the language.

use walkon_compiler::{Compiler, Level, Macro};

use crate::chart::Writer;
use crate::dice::Dice;
use crate::tree::Tree;

const SEMANTICS: [&str; 3] = ["", "semantics statemate;", "semantics statemate synchronous;"];
const EDITS: usize = 7;

/// The first text from `draw` that compiles. Charts that it builds on must be known to `compiler`.
fn accepted(compiler: &mut Compiler, mut draw: impl FnMut() -> String) -> String {
    let mut refusal = String::new();
    for _ in 0..400 {
        let text = draw();
        let diagnostics = compiler.compile_text(Macro::Statechart, &text).diagnostics;
        match diagnostics.iter().find(|diagnostic| diagnostic.level == Level::Error) {
            Some(error) => refusal = format!("{}\n{text}", error.message),
            None => return text,
        }
    }
    panic!("no chart compiles: {refusal}");
}

/// The charts of `seed`, with about `size` states, and the name of the one to run.
pub fn charts(seed: u64, size: usize, is_saved: bool, has_tasks: bool) -> (String, &'static str) {
    let (dice, compiler) = (&mut Dice(seed), &mut Compiler::default());
    let semantics = SEMANTICS[if has_tasks { 0 } else { seed as usize % 3 }];
    let header = format!("{semantics} context n: u32; events Event;");
    let saves = if is_saved { ", Debug, PartialEq, serde::Serialize, serde::Deserialize" } else { "" };
    let derive = format!("#[derive(Clone{saves})]");
    let random_tree = |dice: &mut Dice, size, has_sub_charts| {
        let mut tree = Tree::random(dice, size, has_sub_charts);
        if has_tasks {
            tree.add_tasks(dice);
        }
        tree
    };
    let (has_sub_chart, is_derived) = (seed % 4 == 1, seed % 5 >= 3);

    let (mut text, mut tree) = (String::new(), Tree::default());
    if has_sub_chart {
        text += &accepted(compiler, || {
            let tree = &random_tree(dice, 4, false);
            format!("{derive} chart Inner {{ {header}\n{}}}\n", Writer { tree, dice, has_tasks }.body(0))
        });
    }
    text += &accepted(compiler, || {
        tree = random_tree(dice, size, has_sub_chart);
        let mut writer = Writer { tree: &tree, dice, has_tasks };
        let (limits, body) = (writer.limits(), writer.body(0));
        format!("{derive} chart Main {{ {header} {limits}\nlet left: bool; let right: bool;\n{body}}}\n")
    });
    if !is_derived {
        return (text, "Main");
    }
    let mut derived = format!("{derive} chart Derived from Main {{ context n: u32;\n}}");
    for _ in 0..EDITS {
        let earlier = derived.strip_suffix('}').unwrap_or_default();
        derived =
            accepted(compiler, || format!("{earlier}{}\n}}", Writer { tree: &tree, dice, has_tasks }.edit()));
    }
    (text + &derived, "Derived")
}
