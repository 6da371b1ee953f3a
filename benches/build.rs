//! Writes the large chart of `src/large.rs`, and the same as one `match`.

use std::{env, fs, io, path::Path};

const GROUPS: usize = 20;
const LEAVES_IN_GROUP: usize = 15;
const LEAVES: usize = GROUPS * LEAVES_IN_GROUP;

/// Where E0, E1 and E2 lead from `leaf`.
fn targets(leaf: usize) -> [usize; 3] {
    let first = leaf - leaf % LEAVES_IN_GROUP;
    [first + (leaf + 1) % LEAVES_IN_GROUP, (first + LEAVES_IN_GROUP) % LEAVES, (7 * leaf + 1) % LEAVES]
}

/// The `enter` or `exit` action of a group and of a leaf.
fn actions(kind: &str, leaf: usize) -> [String; 2] {
    [
        format!("trace.{kind}(0, {});", 255 - leaf / LEAVES_IN_GROUP),
        format!("trace.{kind}(0, {});", leaf % 233),
    ]
}

fn chart() -> String {
    let mut text = String::new();
    for leaf in 0..LEAVES {
        let ([enter_group, enter], [exit_group, exit]) = (actions("enter", leaf), actions("exit", leaf));
        let [next, onward, far] = targets(leaf);
        if leaf % LEAVES_IN_GROUP == 0 {
            text += &format!(
                "state G{leaf} {{ entry {{ {enter_group} }} exit {{ {exit_group} }} on E1 => G{onward};\n"
            );
        }
        text += &format!(
            "state L{leaf} {{ entry {{ {enter} }} exit {{ {exit} }} on E0 => L{next}; on E2 if trace.flag => L{far}; }}\n"
        );
        if (leaf + 1) % LEAVES_IN_GROUP == 0 {
            text += "}\n";
        }
    }
    format!("walkon::statechart! {{ chart Maze {{ context trace: Trace; events Event;\n{text}}} }}\n")
}

fn by_hand() -> String {
    let mut arms = String::new();
    for leaf in 0..LEAVES {
        for (event, to) in targets(leaf).into_iter().enumerate() {
            let ([exit_group, exit], [enter_group, enter]) = (actions("exit", leaf), actions("enter", to));
            let groups = if to / LEAVES_IN_GROUP == leaf / LEAVES_IN_GROUP {
                String::new()
            } else {
                exit_group + &enter_group
            };
            let guard = if event == 2 { "if trace.flag" } else { "" };
            arms += &format!("{} {guard} => {{ {exit} {groups} {enter} *leaf = {to}; }}\n", 4 * leaf + event);
        }
    }
    format!(
        "fn jump(leaf: &mut u16, trace: &mut Trace, event: Event) {{ match 4 * *leaf + event as u16 {{\n{arms}_ => {{}} }} }}\n"
    )
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("large.rs"), chart() + &by_hand())
}
