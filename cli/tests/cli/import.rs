use crate::support::{Project, run};

const LIFT: &str = r##"<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:x="urn:lifts" name="cargo-lift">
  <datamodel>
    <data id="floorNo" expr="0"/><data id="stops" expr="[1, /* roof */ 9]"/><data id="type"/><data id="Type" expr="1.5"/>
  </datamodel>
  <state id="idle">
    <invoke src="music.scxml"/>
    <transition event="call" cond="_event.data != floorNo" target="idle">
      <assign location="type" expr="'goods'"/>
      <x:chime times="2"/>
      <script>
        log("#1");
          move();
      </script>
      <send event="door.opened" delay="500"><param name="floor" expr="floorNo"/></send>
      <cancel sendid="nobody"/>
    </transition>
  </state>
</scxml>"##;

#[test]
fn each_thing_that_a_file_needs_gets_a_stub() {
    let project = Project::new(&[("charts/lift.scxml", LIFT)]);
    let output = run(&project.path("src"), "import ../charts/lift.scxml", "");
    let expected = r###"use walkon::prelude::*;

statechart! {
    pub chart CargoLift from scxml "charts/lift.scxml" {
        // A guess at the unit of the file's bare delays.
        delay_unit ms;

        // No transition takes these, so they go to the game.
        outputs "door.opened";

        // Put the type of each payload in place of `()`. It must be Clone, Debug and Default.
        event "door.opened"(());

        // These types are guesses, and `()` is none.
        let floor_no: i32 = 0;
        let stops: Vec<i32> = vec![1, 9];
        let data_type: String;
        let data_type_2: f64 = 1.5;

        // Stubs. To read the event, write `guard .. on Name(data) = ..;`, and the same for an action.
        guard "_event.data != floorNo" = false;

        // Stubs.
        action "type = 'goods'" {}
        action "chime times=2" {}
        action r##"
            log("#1");
              move();
        "## {}

        // Stubs, for payloads and delays.
        value "floor: floorNo" = Default::default();

        // Stubs. For a sub-chart, write `invoke name = Chart;`.
        invoke "music.scxml" { entry {} exit {} }
    }
}
"###;
    assert_eq!((output.code, &*output.out), (0, expected));
    assert!(
        output.err.starts_with("warning: charts/lift.scxml:15: `<cancel>` does nothing"),
        "{}",
        output.err
    );

    project.write("src/lib.rs", expected);
    assert!(project.run("check").err.ends_with("0 errors and 1 warning\n"));
    assert_eq!(project.run("fmt --check").quiet(), "");
}

#[test]
fn what_no_binding_could_mend_is_an_error() {
    let project = Project::new(&[(
        "a.scxml",
        "<scxml>\n<state id='open'><transition event='e' target='opn'/></state></scxml>",
    )]);
    let output = project.run("import a.scxml");
    let expected = "error: a.scxml:2: `<transition>` names `opn`, which is the id of no state; did you mean `open`?\n\
                    error: `a.scxml` cannot be imported, because of 1 error\n";
    assert_eq!((output.code, &*output.out, &*output.err), (101, "", expected));
}

/// The titles of what `check` says of a chart with this file and this body.
fn messages(file: &str, others: &[(&str, &str)], body: &str) -> Vec<String> {
    let chart = format!("statechart! {{ chart A from scxml \"a.scxml\" {{ {body} }} }}");
    let file =
        format!("<scxml xmlns:xi='http://www.w3.org/2001/XInclude'><state id='s'>{file}</state></scxml>");
    let output =
        Project::new(&[&[("a.scxml", &*file), ("src/lib.rs", &chart)], others].concat()).run("check");
    output
        .err
        .lines()
        .filter(|line| line.starts_with("error") || line.starts_with("warning"))
        .map(String::from)
        .collect()
}

#[test]
fn a_suggestion_can_be_pasted_however_long_its_script() {
    let script =
        format!("<onentry><script>{}say(\"`\\\u{202e}\")</script></onentry>", "count += 1;\n".repeat(500));
    let message = messages(&script, &[], "").remove(0);
    let suggestion = message.split_once(": add `").unwrap().1.strip_suffix("` to the chart's body").unwrap();
    assert_eq!(messages(&script, &[], suggestion), [""; 0]);
}

#[test]
fn a_guards_negation_is_never_suggested_for_it() {
    for (used, bound) in [
        ("a !== b", "a === b"),
        ("x ne 1", "x eq 1"),
        ("isInvalid", "isValid"),
        ("door_unlocked", "door_locked"),
    ] {
        let found = messages(
            &format!("<transition event='e' cond='{used}'/>"),
            &[],
            &format!("guard {bound:?} = true;"),
        );
        assert!(found.len() == 2 && !found.concat().contains("did you mean"), "{found:?}");
    }
    let found = messages("<transition event='e' cond='has_key'/>", &[], "guard has_kye = true;");
    assert!(found.len() == 1 && found[0].contains("did you mean `has_kye`?"), "{found:?}");
}

#[test]
fn a_fault_in_an_included_file_names_that_file() {
    let include = "<xi:include href='parts/b.scxml'/>";
    let faults = [
        (
            "<scxml>\n<state id='t' initial='u'/></scxml>",
            "parts/b.scxml:2: `<state>` names `u`, which is the id of no state",
        ),
        (
            "<scxml>\n\n<state src='b.scxml'/></scxml>",
            "parts/b.scxml:3: `<state>` cannot include `b.scxml`: files can include each other at most 8 deep",
        ),
        (
            "<scxml><state src='c.scxml'/></scxml>",
            "parts/b.scxml:1: `<state>` cannot include `c.scxml`: there is no such file",
        ),
        (
            "<scxml><state src='http://example.com/c'/></scxml>",
            "parts/b.scxml:1: `<state>` cannot include `http://example.com/c`: give the path",
        ),
        (
            "<scxml><state src='../a.scxml#t'/></scxml>",
            "parts/b.scxml:1: `<state>` cannot include `../a.scxml`: it has no element with the id `t`",
        ),
        ("<scxml>\n<state></scxml>", "parts/b.scxml:2: this is not well-formed XML"),
    ];
    for (text, start) in faults {
        let found = messages(include, &[("parts/b.scxml", text)], "");
        assert!(found.len() == 1 && found[0].starts_with(&format!("error: {start}")), "{found:?}");
    }
}

#[test]
fn what_would_do_nothing_is_a_warning() {
    let file =
        "<history id='h'/><transition/><onentry><send event='out'/><x:beep xmlns:x='urn:x'/></onentry>";
    let found = messages(file, &[], "");
    let lints: Vec<_> =
        found.iter().map(|title| (&title[..7], title.rsplit(['(', ')']).nth(1).unwrap())).collect();
    assert_eq!(
        lints,
        ["idle_element", "idle_element", "unheard_send", "foreign_action"].map(|lint| ("warning", lint))
    );
    assert_eq!(messages(file, &[], "outputs out; action beep {}").len(), 2);
}

#[test]
fn lines_of_the_body_that_fit_nothing_are_errors() {
    let file = "<transition event='door.open' cond='c'><send event='bell'/></transition><onexit><script>s</script></onexit>";
    let sound = "outputs bell; guard c = true; action s {}";
    for (from, to, message) in [
        ("bell;", "bell, bel;", "the file has no `<send>` of `bel` without a `target`; did you mean `bell`?"),
        ("bell;", "bell; event DoorOpen(u8);", "write this as the file does: `\"door.open\"`"),
        (
            "c =",
            "c on DoorOpen(x) =",
            "`DoorOpen` has no payload: give it a type with a line such as `event name(Type);`",
        ),
        (
            "s {}",
            "s on _ {}",
            "a.scxml:1: `<script>` is in `<onexit>`, where no binding can read the event: remove its `on`",
        ),
        ("bell;", "bell; delay_unit weeks;", "the unit of a delay is `ms`, `s`, `m`, `h` or `d`"),
    ] {
        assert_eq!(messages(file, &[], &sound.replace(from, to)), [format!("error: {message}")]);
    }
}
