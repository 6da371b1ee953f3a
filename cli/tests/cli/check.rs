use serde_json::{Value, json};

use crate::support::Project;

const MISSPELT: &str = "statechart! {\n    chart Door { state Shüt { after 1s => Opn; } state Open {} }\n}\n";

#[test]
fn an_error_looks_like_rustcs() {
    let output = Project::new(&[("src/lib.rs", &format!("\u{feff}{MISSPELT}"))]).run("check");
    let expected = "\
error: `Door` has no state called `Opn`; did you mean `Open`?
 --> src/lib.rs:2:43
  |
2 |     chart Door { state Shüt { after 1s => Opn; } state Open {} }
  |                                           ^^^

Checked 1 macro call: 1 error and 0 warnings
";
    assert_eq!((output.code, &*output.out, &*output.err), (101, "", expected));
}

#[test]
fn json_is_cargos() {
    let output = Project::new(&[("src/lib.rs", MISSPELT)]).run("check --message-format json");
    let lines: Vec<Value> = output.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (output.code, &lines[1..]),
        (101, &[json!({ "reason": "build-finished", "success": false })][..])
    );
    let (message, span) = (&lines[0]["message"], &lines[0]["message"]["spans"][0]);
    assert_eq!(
        [&lines[0]["reason"], &lines[0]["target"]["name"], &message["level"]],
        ["compiler-message", "game", "error"]
    );
    let place = ["line_start", "column_start", "column_end", "byte_start"]
        .map(|key| span[key].as_u64().unwrap() as usize);
    assert_eq!(place, [2, 43, 46, MISSPELT.find("Opn").unwrap()]);
}

#[test]
fn warnings_do_not_fail_and_all_three_macros_are_checked() {
    let project = Project::new(&[(
        "src/lib.rs",
        "statechart! { chart A { events E { Idle } state B {} state C {} } }",
    )]);
    let output = project.run("check");
    assert!(output.code == 0 && output.err.ends_with("0 errors and 2 warnings\n"), "{output:?}");

    project.write(
        "src/lib.rs",
        "variants! { npc A { variant B { set c = 1; } } } fuzzy! { rules R { if x is y then z; } }",
    );
    assert!(project.run("check").err.ends_with("2 macro calls: 2 errors and 0 warnings\n"));
}

#[test]
fn a_condition_and_its_negation_do_not_both_hold() {
    let chart = r#"statechart! { chart A { #[cfg(feature = "x")] let a: u8; #[cfg(not(any(feature = "x", miri)))] let a: u8; } }"#;
    assert_eq!(
        Project::new(&[("src/lib.rs", chart)]).run("check").err,
        "Checked 1 macro call: 0 errors and 0 warnings\n"
    );
}

fn town() -> Project {
    Project::new(&[
        (
            "Cargo.toml",
            "[package]\nname = 'game'\nedition = '2024'\n[dependencies]\nkit = { package = 'tool-kit', path = 'kit' }\n[workspace]",
        ),
        ("kit/Cargo.toml", "[package]\nname = 'tool-kit'\nedition = '2024'"),
        (
            "kit/src/lib.rs",
            "mod inner { statechart! { pub chart Door { state OfKit {} } } }\npub use inner::*;",
        ),
        (
            "src/lib.rs",
            "pub mod ai;\n#[path = \"../else/where.rs\"] mod far;\nuse kit::Door as Gate;\nstatechart! { chart A from Gate { reset OfKit every 1s; } }",
        ),
        (
            "src/ai.rs",
            "pub mod doors;\nuse self::doors::{self as all};\nstatechart! { chart B { state S = all::Door; } }",
        ),
        (
            "src/ai/doors.rs",
            "statechart! { pub chart Door { state OfAi {} } pub rule Nap { match { leaf ?s; } rewrite { add to ?s { after 1s => Gone; } } } }",
        ),
        (
            "else/where.rs",
            "use super::ai::doors::*;\nfn f() {\n    statechart! { chart C from Door { reset OfAi every 1s; } }\n}\nvariants! { npc N { components { d: Door; } } }",
        ),
        ("src/main.rs", "statechart! { chart D from game::ai::doors::Door { reset OfAi every 1s; } }"),
    ])
}

#[test]
fn bases_are_found_through_modules_imports_and_crates() {
    let project = town();
    assert_eq!(project.run("check").err, "Checked 6 macro calls: 0 errors and 0 warnings\n");
    let expected = "\
chart  game::far::C           else/where.rs:3
npc    game::far::N           else/where.rs:5
chart  game::ai::doors::Door  src/ai/doors.rs:1
chart  game::ai::B            src/ai.rs:3
chart  game::A                src/lib.rs:4
chart  game::D                src/main.rs:1
";
    assert_eq!(project.run("list").quiet(), expected);
    assert_eq!(project.run("list -p tool-kit").quiet(), "chart  tool_kit::inner::Door  kit/src/lib.rs:1\n");
    let ambiguous = project.run("draw --workspace Door");
    assert!(ambiguous.code == 101 && ambiguous.err.contains("tool_kit::inner::Door"), "{ambiguous:?}");
    assert!(project.run("draw --workspace inner::Door").quiet().contains("OfKit"));
}

#[test]
fn an_error_in_a_rule_is_shown_in_its_own_file() {
    let project = town();
    project.write("src/main.rs", "statechart! { chart D { state S {} apply game::ai::doors::Nap; } }");
    let output = project.run("check");
    assert!(output.err.contains("`Gone`") && output.code == 101, "{output:?}");
}

#[test]
fn what_cannot_be_followed_is_said() {
    let text = "mod gone;\nuse a::*;\nmod a { pub use super::*; }\nstatechart! { chart A from Made {} chart B from C {} chart C from B {} }";
    let project = Project::new(&[("src/lib.rs", text)]);
    let output = project.run("check");
    let titles: Vec<_> = output.err.lines().filter(|line| line.starts_with("warning")).collect();
    let expected = [
        "warning: module `gone` has no file, and is left out",
        "warning: `A` is not checked, because no `mod` or `use` leads to a chart or a rule `Made`. Is it misspelt, or made by a macro?",
        "warning: `C` is not checked, because `B` is not, or is built from `C` in turn",
        "warning: `B` is not checked, because `C` is not, or is built from `B` in turn",
    ];
    assert_eq!((output.code, titles), (0, expected.to_vec()));
    assert!(project.run("draw A").err.ends_with("error: `A` cannot be drawn\n"));
}

#[test]
fn exit_codes_help_and_completions_are_as_cargos() {
    let project = Project::new(&[]);
    assert_eq!(
        [project.run("chek").code, project.run("draw").code, project.run("draw Nobody").code],
        [1, 1, 101]
    );
    assert!(project.run("--help").quiet().contains("Usage: cargo walkon <COMMAND>"));
    assert!(project.run("completions bash").quiet().contains("--message-format"));
    std::fs::remove_file(project.path("Cargo.toml")).unwrap();
    assert!(project.run("list").err.starts_with("error: could not find `Cargo.toml`"));
}
