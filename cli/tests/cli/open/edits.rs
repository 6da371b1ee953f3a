use serde_json::{Value, json};

use super::Workbench;

fn set(item: &[usize], field: &str, text: &str) -> Value {
    json!({ "do": "set", "item": item, "field": field, "text": text })
}

/// The body of a chart or an NPC on one line, after `edit`. The odd spaces keep the formatter away.
fn edited(bench: &Workbench, head: &str, body: &str, edit: Value) -> Result<String, String> {
    let (before, after) = (format!("{head}  A {{ "), " } }");
    bench.project.write("src/lib.rs", format!("{before}{body}{after}"));
    let outcome = bench.edit("A", edit).map(|_| bench.source());
    if outcome.is_err() {
        assert_eq!(bench.source(), format!("{before}{body}{after}"));
    }
    outcome.map(|text| text[before.len()..text.len() - after.len()].to_owned())
}

#[test]
fn a_field_is_set_added_and_taken_away() {
    let bench = Workbench::new(&[]);
    let cases = [
        ("on Hit /* a */ => B;", "guard", "x > 1", "on Hit if x > 1 /* a */ => B;"),
        ("on Hit if x /* a */ => B;", "guard", "", "on Hit /* a */ => B;"),
        ("after if x { 1s } else { 2s } => B;", "guard", "y", "after if x { 1s } else { 2s } if y => B;"),
        ("on Hit => B;", "trigger", "every 1s", "every 1s => B;"),
        ("on Hit => B;", "action", "go();", "on Hit => B { go(); }"),
        ("on Hit => B;", "action", "go(); // Why.", "on Hit => B {\n    go(); // Why.\n}"),
        ("on Hit => B { go(); }", "action", "", "on Hit => B;"),
        ("on Hit => B { go(); }", "target", "", "on Hit => { go(); }"),
        ("on Hit => { go(); }", "target", "B(1)", "on Hit => B(1) { go(); }"),
        (
            "on Hit => one_of { 1 => B, 2 => C };",
            "action",
            "go();",
            "on Hit => one_of { 1 => B, 2 => C } { go(); }",
        ),
        ("when x => B;", "target", "C // Why.", "when x => C // Why.\n;"),
        ("entry { go(); }", "action", "", "entry {}"),
        ("let a: Map<K, V>;", "value", "if x { a } else { b }", "let a: Map<K, V> = if x { a } else { b };"),
        ("let a: Box<dyn I<Item = u8>> = f();", "type", "u8", "let a: u8 = f();"),
        ("state B {}", "arguments", "to: u8", "state B(to: u8) {}"),
        ("state B(to: u8) {}", "arguments", "", "state B {}"),
        ("state B(to: u8) {}", "sub-chart", "Walk(self.to)", "state B(to: u8) = Walk(self.to) {}"),
        ("state B {}", "kind", "select", "select B {}"),
        ("state B {}", "attributes", "#[was(C)]", "#[was(C)] state B {}"),
        ("state B {}", "docs", "One.\n\nTwo */ \"", "/// One.\n///\n/// Two */ \"\nstate B {}"),
        ("/// Old.\nstate B {}", "docs", "", "state B {}"),
        ("cooldown 1s;", "source", "cooldown 2s on failure;", "cooldown 2s on failure;"),
    ];
    for (body, field, text, expected) in cases {
        let (body, expected) = (format!("state S {{ {body} }}"), format!("state S {{ {expected} }}"));
        assert_eq!(edited(&bench, "statechart! { chart", &body, set(&[0, 0], field, text)), Ok(expected));
    }
    let cases = [
        (
            "params { a: f32 in 0.0..=1.0; }",
            "distribution",
            "normal(0.5, 0.1)",
            "params { a: f32 in 0.0..=1.0 ~ normal(0.5, 0.1); }",
        ),
        (
            "params { a: f32 in 0.0..1.0 ~ uniform; }",
            "range",
            "1.0..2.0",
            "params { a: f32 in 1.0..2.0 ~ uniform; }",
        ),
        ("params { a: f32 = f32::from(b); }", "value", "2.0", "params { a: f32 = 2.0; }"),
        (
            "components { a: B { c: 1 }; }",
            "condition",
            "chance(0.5)",
            "components { a: B { c: 1 } if chance(0.5); }",
        ),
        (
            "components { a: B via M if c later none; }",
            "component",
            "C",
            "components { a: C via M if c later none; }",
        ),
        ("variant V { set a in 1..2; }", "range", "3..4", "variant V { set a in 3..4; }"),
    ];
    for (body, field, text, expected) in cases {
        assert_eq!(
            edited(&bench, "variants! { npc", body, set(&[0, 0], field, text)).as_deref(),
            Ok(expected)
        );
    }
}

#[test]
fn text_that_does_not_fit_is_refused_and_nothing_is_written() {
    let bench = Workbench::new(&[]);
    let refusal = |edit| {
        edited(&bench, "statechart! { chart", "state S { when x => B; } state B {}", edit).unwrap_err()
    };
    assert_eq!(
        refusal(set(&[0, 0], "action", "} } } fn main() { { {")),
        "a bracket, quote or comment is not closed"
    );
    assert_eq!(refusal(set(&[0, 0], "action", "\"")), "a bracket, quote or comment is not closed");
    assert_eq!(refusal(set(&[0, 0], "trigger", " ")), "the trigger cannot be empty");
    assert_eq!(refusal(set(&[0, 7], "trigger", "always")), "that item is not there any more");
    assert!(refusal(set(&[0, 0], "trigger", "whenever x")).contains("`whenever`"));
    assert_eq!(
        refusal(json!({ "do": "move", "item": [0], "to": [0, 0] })),
        "an item cannot be moved into itself"
    );
    let rename = |name| json!({ "do": "rename", "item": [0], "name": name, "keeps_saves": false });
    assert_eq!(refusal(rename("B")), "the name `B` is taken");
    assert_eq!(
        refusal(rename("fn")),
        "`fn` is not a name: use letters, digits and `_`, and no keyword of Rust"
    );
    assert!(refusal(set(&[0, 0], "trigger", "after 1s x")).starts_with("the delay `1s x` is not Rust: "));
    assert_eq!(refusal(rename("fail")), "the name `fail` is taken");
    assert!(refusal(set(&[0, 0], "trigger", "when a b")).starts_with("the guard `a b` is not Rust: "));
    assert!(refusal(set(&[0, 0], "action", "let = = 3")).starts_with("the action `let = = 3` is not Rust: "));

    let rename = |name| json!({ "do": "rename", "item": [1, 0], "name": name, "keeps_saves": false });
    let refusal = |head, body, edit| edited(&bench, head, body, edit).unwrap_err();
    assert_eq!(
        refusal("statechart! { chart", "let n: u8; state S { let k: u8; }", rename("n")),
        "the name `n` is taken"
    );
    assert_eq!(
        refusal("statechart! { chart", "entry {} state S(n: u8) { let k: u8; }", rename("n")),
        "the name `n` is taken"
    );
    assert_eq!(
        refusal("variants! { npc", "require n > k; params { k: u8 = 1; }", rename("n")),
        "the name `n` is taken"
    );
}

#[test]
fn a_new_item_gets_the_end_that_it_lacks() {
    let bench = Workbench::new(&[]);
    for (text, item) in [
        ("let a: u8 = 1", "let a: u8 = 1;"),
        ("let a: P = P { x: 1 }", "let a: P = P { x: 1 };"),
        ("entry", "entry {}"),
        ("sequence S", "\n    sequence S {}\n"),
    ] {
        let edit = json!({ "do": "insert", "at": [0, 0], "text": text });
        let space = if item.ends_with('\n') { "" } else { " " };
        assert_eq!(
            edited(&bench, "statechart! { chart", "state B {}", edit),
            Ok(format!("state B {{{space}{item}{space}}}"))
        );
    }
}

#[test]
fn a_rename_follows_a_state_into_derived_charts_and_hosts() {
    let base = "statechart! {
    chart Gun {
        events Event { Fired, Aiming }
        state Aiming { on Aiming if !is_in!(Fired) => Fired { Fired::log(); emit!(Fired); } }
        final Fired {}
    }
    chart Slow from Gun { add to Aiming { after 9s => Fired; } }
}
mod orc;
fn shot(gun: &Gun) -> bool { gun.is_in(GunStateId::Fired) }
";
    let host = "use super::Slow;
statechart! {
    chart Orc {
        state Fight = Slow { on done(Fired) => Fired; }
        state Fired { after 1s if !is_in!(FightFired) => Fight; }
    }
}
const OWN: OrcStateId = OrcStateId::Fired;
const INNER: OrcStateId = OrcStateId::FightFired;
";
    let bench = Workbench::new(&[("src/lib.rs", base), ("src/orc.rs", host)]);
    let rename = |name, keeps| {
        bench.edit("Gun", json!({ "do": "rename", "item": [2], "name": name, "keeps_saves": keeps })).unwrap()
    };
    assert_eq!(rename("Spent", true)["places"], json!(["src/lib.rs:10", "src/orc.rs:9"]));
    let renamed = base
        .replace("!(Fired) => Fired", "!(Spent) => Spent")
        .replace("final Fired", "#[was(Fired)] final Spent")
        .replace("9s => Fired", "9s => Spent");
    assert_eq!(bench.source(), renamed);
    assert_eq!(
        bench.project.read("src/orc.rs"),
        host.replace("done(Fired)", "done(Spent)").replace("!(FightFired)", "!(FightSpent)")
    );

    rename("Empty", true);
    assert!(bench.source().contains("#[was(Fired, Spent)] final Empty {}"));
    for _ in 0..2 {
        bench.call("undo", json!({})).unwrap();
    }
    assert_eq!([bench.source(), bench.project.read("src/orc.rs")], [base, host]);

    let left = bench.edit("Gun", json!({ "do": "remove", "item": [2] })).unwrap()["places"].take();
    assert_eq!(
        left,
        json!(["src/lib.rs:7", "src/orc.rs:4", "src/orc.rs:5", "src/lib.rs:10", "src/orc.rs:9"])
    );
}

#[test]
fn data_parameters_slots_variants_and_charts_are_renamed_with_their_uses() {
    // Each `«..|..»` is what stands there before and after the rename with that number.
    let marked = "statechart! {
    chart «1Gun|Bow» { «2|#[was(rate)] »let «2rate|pace»: f32; state A { let «3left|rest»: u8; when self.«3left|rest» > cx.left => B { f(self.«2rate|pace»); } } state B { let left: u8; } }
    chart Slow from «1Gun|Bow» { set «2rate|pace» = 2.0; add to «1Gun|Bow» { entry { g(self.«2rate|pace»); } } }
    chart Orc { let rate: f32; state Gun = Slow { set «2rate|pace» = 1.0; } state C = «1Gun|Bow»; entry { h(self.rate); } }
}
variants! {
    npc Man {
        params { «4rate|zeal»: f32 in 0.0..1.0; b: f32 in «4rate|zeal»..x.rate ~ normal(«4rate|zeal», 1.0); }
        require «4rate|zeal» > 0.1 && format!(\"rate {«4rate|zeal»} {{rate}} {b:.«4rate|zeal»$} {b:irate$}\") != \"{rate}\";
        components { «5arm|hand»: «1Gun|Bow» { «2|pace: »rate«4|: zeal» }; leg: one_of { «4rate|zeal» => Slow { «2rate|pace»: b }, 1 => Orc { rate in 0.0..1.0 } } if «4rate|zeal» > b; }
        ends with «5arm|hand»;
        variant «6Old|Aged» { set «4rate|zeal» = 1.0; replace «5arm|hand»: Orc; }
    }
}
use ManVariant::Old;
fn f(man: Man, gun: GunData) { man.arm_mut(); }
fn g() { gun.rate }
";
    let text = |number: usize| -> String {
        let pieces = marked.split('«').enumerate().map(|(index, piece)| {
            let Some((change, rest)) = piece.split_once('»').filter(|_| index > 0) else {
                return piece.to_owned();
            };
            let (old, new) = change[1..].split_once('|').unwrap();
            format!("{}{rest}", if change[..1] == number.to_string() { new } else { old })
        });
        pieces.collect()
    };
    let bench = Workbench::new(&[]);
    let renames: [(&str, &[usize], &str, &[&str]); 6] = [
        ("Gun", &[], "Bow", &["src/lib.rs:16"]),
        ("Gun", &[0], "pace", &["src/lib.rs:17"]),
        ("Gun", &[1, 0], "rest", &[]),
        ("Man", &[0, 0], "zeal", &["src/lib.rs:17"]),
        ("Man", &[2, 0], "hand", &["src/lib.rs:16"]),
        ("Man", &[4], "Aged", &["src/lib.rs:15"]),
    ];
    for (index, (machine, item, name, places)) in renames.into_iter().enumerate() {
        bench.project.write("src/lib.rs", text(0));
        let answer = bench
            .edit(machine, json!({ "do": "rename", "item": item, "name": name, "keeps_saves": index < 2 }))
            .unwrap();
        assert_eq!((bench.source(), &answer["places"]), (text(index + 1), &json!(places)));
    }
}

const GUARD: &str = "statechart! {
    #[derive(Clone)]
    pub chart Guard {
        context cx: Cx;
        events Event { Noise }
        let patience: u32;

        state Calm { on Noise => Poking; }
        // Looks around.
        state Searching {
            after 9s => Calm;
            /// Stands still.
            state Listening { after 1s => Poking; } // First.
            state Poking { after 2s => Listening; }
        }
    }
}
";

#[test]
fn a_sub_chart_is_extracted_with_its_comments() {
    let bench = Workbench::new(&[("src/lib.rs", GUARD)]);
    let extract = || bench.edit("Guard", json!({ "do": "extract", "item": [4], "name": "Search" }));
    extract().unwrap();
    let expected = "statechart! {
    #[derive(Clone)]
    pub chart Guard {
        context cx: Cx;
        events Event { Noise }
        let patience: u32;

        state Calm { on Noise => SearchingPoking; }
        // Looks around.
        state Searching = Search {
            after 9s => Calm;
        }
    }

    #[derive(Clone)]
    pub chart Search {
        context cx: Cx;
        events Event;
        /// Stands still.
        state Listening { after 1s => Poking; } // First.
        state Poking { after 2s => Listening; }
    }
}
";
    assert_eq!((bench.source(), bench.view("Guard")["messages"].take()), (expected.to_owned(), json!([])));

    bench.project.write("src/lib.rs", GUARD.replace("2s => Listening", "2s => Calm"));
    assert!(extract().unwrap_err().starts_with("a sub-chart cannot name `Calm`"));
    bench.project.write("src/lib.rs", GUARD.replace("2s =>", "2s if self.patience > 0 =>"));
    assert!(extract().unwrap_err().starts_with("a sub-chart cannot read `self.patience`"));
    bench.project.write(
        "src/lib.rs",
        GUARD.replace("Guard {", "Guard<const N: u8> {").replace("2s =>", "2s if N > 0 =>"),
    );
    assert!(extract().unwrap_err().starts_with("the inner states use the generic parameter `N`"));
}

#[test]
fn a_formatted_call_stays_formatted() {
    let bench = Workbench::new(&[("src/lib.rs", GUARD)]);
    bench.edit("Guard", set(&[3, 0], "action", "if cx.near( 1,2 ){cx.turn();}")).unwrap();
    let calm = "state Calm {
            on Noise => Poking {
                if cx.near(1, 2) {
                    cx.turn();
                }
            }
        }";
    assert_eq!(bench.source(), GUARD.replace("state Calm { on Noise => Poking; }", calm));
}

#[test]
fn a_tuning_file_keeps_its_comments_and_line_ends() {
    let file = "\u{feff}# Sharp.\r\n[params]\r\nsight = 3 # Metres.\r\nold = 1\r\n";
    let bench = Workbench::new(&[
        ("src/lib.rs", "variants! { npc A { params { sight: u8 = 1; } } }"),
        ("assets/a.toml", file),
        ("rustfmt.toml", "max_width = 80"),
    ]);
    let tune = |key: &str, value: &str| {
        let tunings = bench.view("A")["tunings"].take();
        assert_eq!(tunings.as_array().unwrap().len(), 1);
        bench.call("tune", json!({ "path": "game::A", "file": tunings[0]["file"], "version": tunings[0]["version"], "key": key, "value": value }))
    };
    tune("params.sight", "{ min = 1, max = 2 }").unwrap();
    tune("params.old", "").unwrap();
    tune("components.brain.reel", "1.5s").unwrap();
    assert_eq!(
        tune("components.brain", "1").unwrap_err(),
        "`components.brain` is a table: name one of its keys"
    );
    let renamed =
        bench.edit("A", json!({ "do": "rename", "item": [0, 0], "name": "range", "keeps_saves": false }));
    assert_eq!(renamed.unwrap()["note"], "`assets/a.toml` still has `sight`.");
    assert!(tune("sight", "1").unwrap_err().starts_with("a key begins with one of params, "));
    assert!(tune("params.sight", "far").unwrap_err().starts_with("`far` is not a value: "));
    let expected = "\u{feff}# Sharp.\r\n[params]\r\nsight = { min = 1, max = 2 } # Metres.\r\n\r\n[components.brain]\r\nreel = \"1.5s\"\r\n";
    assert_eq!(bench.project.read("assets/a.toml"), expected);
}
