//! Each limit, at its value and just past it.

use super::driver::{Macro, Scope, declares, lex, messages};

const NONE: [&str; 0] = [];

/// The errors for `text`, expanded on a stack of the size that rustc and rust-analyzer give a macro.
fn errors_of(which: Macro, bases: &str, text: &str) -> Vec<String> {
    let expand = || messages(&Scope::with(bases).expand(which, lex(text)));
    let thread = std::thread::Builder::new().stack_size(8 << 20);
    std::thread::scope(|scope| thread.spawn_scoped(scope, expand).unwrap().join().unwrap())
}

fn chart_errors(bases: &str, body: &str) -> Vec<String> {
    errors_of(Macro::Statechart, bases, &format!("#[allow(unreachable_state)] chart Sample {{ {body} }}"))
}

fn numbered(count: usize, item: &str) -> String {
    (0..count).map(|number| item.replace('%', &number.to_string())).collect()
}

fn nested(depth: usize, innermost: &str) -> String {
    numbered(depth, "state S% {") + innermost + &"}".repeat(depth)
}

#[test]
fn states() {
    assert_eq!(chart_errors("", &numbered(10_000, "state S% {}")), NONE);
    assert_eq!(
        chart_errors("", &numbered(10_001, "state S% {}")),
        ["a chart can have at most 10000 states: split it into components"]
    );
}

#[test]
fn depth() {
    assert_eq!(chart_errors("", &nested(100, "")), NONE);
    assert_eq!(chart_errors("", &nested(101, "")), ["states can nest at most 100 deep"]);
}

#[test]
fn states_in_sub_charts() {
    let scope = Scope::with(&format!("chart Inner {{ {} }}", numbered(500, "state S% {}")));
    let text = format!("chart Sample {{ {} }}", numbered(500, "state Host% = Inner;"));
    let output = scope.expand(Macro::Statechart, lex(&text));
    assert_eq!(
        messages(&output),
        [
            "a chart can have at most 10000 states, counting what sub-charts and edits add: split it into components"
        ]
    );
    assert!(declares(&output, "Sample"));
}

#[test]
fn depth_in_sub_charts() {
    let inner = format!("chart Inner {{ {} }}", nested(50, ""));
    assert_eq!(chart_errors(&inner, &nested(49, "state Host = Inner;")), NONE);
    assert_eq!(
        chart_errors(&inner, &nested(50, "state Host = Inner;")),
        ["states can nest at most 100 deep, counting what sub-charts and edits add: `S49` lies deeper"]
    );
}

#[test]
fn generations() {
    let mut scope = Scope::with("chart C0 { state A {} }");
    let mut errors = (1..=128).map(|n| scope.declare(&format!("chart C{n} from C{} {{}}", n - 1)));
    assert!(errors.by_ref().take(126).all(|errors| errors.is_empty()));
    let message =
        "a chain of derived charts and sub-charts can be at most 126 long: build on a chart nearer its start";
    assert_eq!(errors.collect::<Vec<_>>(), [vec![message], vec![]]);
}

#[test]
fn transitions() {
    let inner = format!("chart Inner {{ events Event; state A {{ {} }} }}", numbered(100, "on E% => A;"));
    assert_eq!(
        chart_errors(&inner, &(numbered(500, "state Host% = Inner;") + "after 1s => Host0;")),
        [
            "a chart can have at most 50000 transitions, counting what sub-charts and edits add: split it into components"
        ]
    );
}

#[test]
fn brackets() {
    let around = |depth, inner| format!("{}{inner}{}", "(".repeat(depth), ")".repeat(depth));
    let chart =
        |depth| chart_errors("", &format!("let x: {} = {};", around(depth, "u8"), around(depth, "1")));
    let npc = |depth| {
        errors_of(
            Macro::Variants,
            "",
            &format!("npc Sample {{ params {{ x: u8 = {}; }} }}", around(depth, "1")),
        )
    };
    assert_eq!([chart(159), npc(158)], [NONE; 2]);
    assert_eq!([chart(160), npc(159)], [["brackets can nest at most 160 deep: flatten this part"]; 2]);
}

#[test]
fn chains() {
    // Where the chain goes, how many links each repeat has, and what repeats before and after its core.
    let chains = [
        ("npc N { params { x: i8 = %; } }", 1, "- ", "1", ""),
        ("npc N { params { x: i8 = %; } }", 1, "1 + ", "1", ""),
        ("npc N { params { x: i8 = %; } }", 1, "", "f", "()"),
        ("npc N { params { x: i8 = %; } }", 1, "return ", "1", ""),
        ("chart C { state A { always => B(%); } state B(x: i8) {} }", 2, "|a, b| ", "1", ""),
        ("npc N { params { x: i8 = %; } }", 3, "if a {} else ", "{}", ""),
        ("chart C { let x: %; }", 2, "& ", "u8", ""),
        ("chart C { let x: %; }", 7, "<", "T", " as U>::V"),
        ("chart C { let x: %; }", 4, "Map<u8, ", "u8", ">"),
        ("chart C { events E; on A(%) => {} }", 2, "& ", "_", ""),
        ("chart C { state A { always => B(%); } state B(x: i8) {} }", 1, "a = ", "1", ""),
    ];
    for (frame, links, before, core, after) in chains {
        let which = if frame.starts_with("npc") { Macro::Variants } else { Macro::Statechart };
        let errors = |count: usize| {
            errors_of(which, "", &frame.replace('%', &(before.repeat(count) + core + &after.repeat(count))))
        };
        assert_eq!(errors(246 / links), NONE, "{before}{core}{after}");
        for count in [256 / links + 1, 5_000] {
            assert_eq!(
                errors(count),
                ["at most 256 operators and brackets can be chained: split this part up"]
            );
        }
    }
}

#[test]
fn a_long_list_is_no_chain() {
    let (table, docs) = ("-1 | f::<u8>(), ".repeat(600), "/// A line.\n".repeat(600));
    assert_eq!(chart_errors("", &format!("{docs} let x: Table = [{table}];")), NONE);
}
