use crate::support::{Project, run};

#[track_caller]
fn formats(written: &str, expected: &str) {
    let project = Project::new(&[("src/lib.rs", written)]);
    project.run("fmt").quiet();
    assert_eq!(project.read("src/lib.rs"), expected);
    assert_eq!(project.run("fmt --check").quiet(), "");
}

#[test]
fn a_chart_gets_its_spaces_and_lines() {
    formats(
        r#"fn  untouched( ) { }
walkon::statechart!{
#[derive(Clone,Debug)]
pub ( crate ) chart Door < const N : u8 > ( width:f32 , ) {   // wide
context cx : & '_ mut Vec < Option<u8 > > ; events Event{Push(u8),Kick{force:u8},}



/// Creaks.
#[was(Closed)] state Shut{on Push ( n )|Kick{force:n,..}if*n>3&&!is_in!(Open)=>Open ( * n+1 ) {cx.push(None);}}
state Open(by:u8){
let left:u32=1+2;after 1s ..=2s=>one_of no_repeat{
1=>Shut,self.left=>reenter Open(0)};
entry{if self.by>1{emit!(Push(1));}}
claim bed:u8 in cx.beds( ) by cx.me best-1 else Shut; /* last */
}}}
"#,
        r#"fn  untouched( ) { }
walkon::statechart!{
    #[derive(Clone, Debug)]
    pub(crate) chart Door<const N: u8>(width: f32) { // wide
        context cx: &'_ mut Vec<Option<u8>>;
        events Event { Push(u8), Kick { force: u8 } }

        /// Creaks.
        #[was(Closed)] state Shut {
            on Push(n) | Kick { force: n, .. } if *n > 3 && !is_in!(Open) => Open(*n + 1) {
                cx.push(None);
            }
        }
        state Open(by: u8) {
            let left: u32 = 1 + 2;
            after 1s..=2s => one_of no_repeat {
                1 => Shut,
                self.left => reenter Open(0),
            };
            entry {
                if self.by > 1 {
                    emit!(Push(1));
                }
            }
            claim bed: u8 in cx.beds() by cx.me best -1 else Shut; /* last */
        }
    }
}
"#,
    );
}

#[test]
fn rules_npcs_and_fuzzy_rules_get_theirs() {
    formats(
        r#"statechart! {
rule Nap( ? delay=1s){match{leaf ?s;unless{?s:after;}}
rewrite{add to ?s{after ?delay*2=>Idle{?context.log( 1+1 );}}}}
chart Calm from Door{maybe slow:scale timers in Open by 1.0+1.0;apply Nap(delay:2s)once;}
}
variants! { npc Guard {
params{sight:f32 in 1.0 ..=2.0*2.0~normal(2.0,1.0);bold:bool=chance(brave:0.5);}
components{eyes:Eyes(range:sight*2.0){blink in 1..3}if!bold later none;arm:one_of{3=>Bow,Big:1=>Club<2>};}
#[weight(2)]variant Scout{set sight=9.0;remove arm;}
} }
fuzzy! { rules Fear {
input near in 0..=9{yes:falling(1,2+2),}conclusion run;if near is not very yes and(near is yes)then run;
} }
"#,
        r#"statechart! {
    rule Nap(?delay = 1s) {
        match { leaf ?s; unless { ?s: after; } }
        rewrite { add to ?s { after ?delay * 2 => Idle { ?context.log(1 + 1); } } }
    }
    chart Calm from Door {
        maybe slow: scale timers in Open by 1.0 + 1.0;
        apply Nap(delay: 2s) once;
    }
}
variants! {
    npc Guard {
        params {
            sight: f32 in 1.0..=2.0 * 2.0 ~ normal(2.0, 1.0);
            bold: bool = chance(brave: 0.5);
        }
        components {
            eyes: Eyes(range: sight * 2.0) { blink in 1..3 } if !bold later none;
            arm: one_of { 3 => Bow, Big: 1 => Club<2> };
        }
        #[weight(2)] variant Scout { set sight = 9.0; remove arm; }
    }
}
fuzzy! {
    rules Fear {
        input near in 0..=9 { yes: falling(1, 2 + 2) }
        conclusion run;
        if near is not very yes and (near is yes) then run;
    }
}
"#,
    );
}

#[test]
fn an_empty_line_in_code_that_rustfmt_leaves_alone_does_not_stop_the_rest() {
    let chart = |first: &str| {
        let entry = format!(
            "entry {{\n            {first}\n            log.say\n\n            // why\n            (n);\n        }}"
        );
        format!("statechart! {{\n    chart A {{\n        {entry}\n        state B {{}}\n    }}\n}}\n")
    };
    formats(&chart("send !( Job(1+2) ) ;"), &chart("send!(Job(1 + 2));"));
}

#[test]
fn rust_on_which_rustfmt_never_settles_is_only_indented() {
    let value = "Cart /* a\n b */\n                ::new( // c\n                )\n            .with(1+1)";
    let chart = |state: &str| {
        format!(
            "statechart! {{\n    chart A {{\n        let cart: Cart = {value};\n        {state}\n    }}\n}}\n"
        )
    };
    formats(&chart("state  B{ }"), &chart("state B {}"));
}

#[test]
fn a_long_transition_breaks_before_its_guard_and_its_arrow() {
    formats(
        "statechart! { chart A {\nstate B { on Noise(at) if the_world.distance_between(the_world.position, *at) < self.range_of_hearing && !the_world.is_asleep_in_bed() => Investigating(*at) { the_world.turn_towards(*at); the_world.say(\"Who goes there? Show yourself at once!\"); } }\n} }\n",
        r#"statechart! {
    chart A {
        state B {
            on Noise(at)
                if the_world.distance_between(the_world.position, *at) < self.range_of_hearing
                    && !the_world.is_asleep_in_bed()
                => Investigating(*at)
            {
                the_world.turn_towards(*at);
                the_world.say("Who goes there? Show yourself at once!");
            }
        }
    }
}
"#,
    );
}

#[test]
fn strings_and_what_rustfmt_would_add_tokens_to_keep_their_lines() {
    formats(
        "statechart! { chart A {\nentry {\n  say(\"one\n   two\");\n}\nexit {\n  if x {\n      return\n  }\n}\n} }\n",
        "statechart! {\n    chart A {\n        entry {\n            say(\"one\n   two\");\n        }\n        exit {\n            if x {\n                return\n            }\n        }\n    }\n}\n",
    );
}

#[test]
fn line_ends_a_byte_order_mark_and_other_scripts_stay() {
    formats(
        "\u{feff}// é\r\nstatechart! {\r\nchart Tür{\r\n/// 门\r\nstate Früh{}// ü\r\n}}",
        "\u{feff}// é\r\nstatechart! {\r\n    chart Tür {\r\n        /// 门\r\n        state Früh {} // ü\r\n    }\r\n}",
    );
}

#[test]
fn rustfmt_toml_is_followed() {
    let project = Project::new(&[
        ("rustfmt.toml", "hard_tabs = true\nmax_width = 40\nnewline_style = \"Windows\""),
        (
            "src/lib.rs",
            "statechart! { chart A { entry { let both = first_of_them() + second_of_them(); } } }\n",
        ),
    ]);
    project.run("fmt").quiet();
    let expected = "statechart! {\n\tchart A {\n\t\tentry {\n\t\t\tlet both = first_of_them()\n\t\t\t\t+ second_of_them();\n\t\t}\n\t}\n}\n";
    assert_eq!(project.read("src/lib.rs"), expected);

    project.write("rustfmt.toml", "max_width = wide");
    let output = project.run("fmt");
    assert!(output.code == 101 && output.err.contains("rustfmt.toml"), "{output:?}");
}

#[test]
fn what_cannot_be_parsed_or_is_skipped_is_left_alone() {
    let alone = "statechart! { chart A { state  B { on => ; } } }\nstatechart! { chart C { entry  { let = } } }\n\
                 #[rustfmt::skip]\nstatechart! { chart  D {} }\nmacro_rules! m { () => { statechart! { chart  E {} } } }\n";
    let project = Project::new(&[("src/lib.rs", &format!("{alone}statechart! {{ chart  F {{}} }}\n"))]);
    let output = project.run("fmt");
    assert_eq!(project.read("src/lib.rs"), format!("{alone}statechart! {{ chart F {{}} }}\n"));
    let places: Vec<_> = output.err.lines().filter(|line| line.contains("-->")).collect();
    assert_eq!((output.code, places), (0, vec![" --> src/lib.rs:1:39", " --> src/lib.rs:2:1"]));
}

#[test]
fn check_shows_the_difference_and_writes_nothing() {
    let project = Project::new(&[("src/lib.rs", "mod a;"), ("src/a.rs", "statechart! { chart  A {} }\n")]);
    let output = project.run("fmt --check");
    let difference = "--- src/a.rs\n+++ src/a.rs\n@@ -1 +1 @@\n-statechart! { chart  A {} }\n+statechart! { chart A {} }\n";
    assert_eq!((output.code, &*output.out), (1, difference));
    assert_eq!(project.read("src/a.rs"), "statechart! { chart  A {} }\n");
}

#[test]
fn a_file_that_cannot_be_read_stops_all_writing() {
    let project = Project::new(&[("src/a.rs", "statechart! { chart  A {} }"), ("src/b.rs", "fn f() {\n")]);
    let output = project.run("fmt src");
    assert_eq!(
        (output.code, &*output.err),
        (101, "error: a bracket, quote or comment here is not closed\n --> src/b.rs:1:8\n")
    );
    project.write("src/b.rs", b"// caf\xe9");
    assert!(project.run("fmt src").err.starts_with("error: cannot read `src/b.rs`"));
    assert_eq!(project.read("src/a.rs"), "statechart! { chart  A {} }");
}

#[test]
fn an_editor_pipes_a_file_through() {
    let (project, text) = (Project::new(&[]), "fn  f( ){}\nstatechart! { chart  A{} }\n");
    let piped = |arguments| run(&project.path("src"), arguments, text).quiet();
    assert_eq!(piped("fmt --stdin"), "fn  f( ){}\nstatechart! { chart A {} }\n");
    assert_eq!(piped("fmt --stdin --rustfmt"), "fn f() {}\nstatechart! { chart A {} }\n");
}
