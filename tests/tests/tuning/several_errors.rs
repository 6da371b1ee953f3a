//! A file with several mistakes reports each of them, once.

use walkon::{Machine, Tuning};

use crate::guard::{Brain, Guard};
use crate::soldier::Soldier;

/// Each wrong line of `file` ends in `#!` and its message.
#[track_caller]
fn check<M: Machine + 'static>(file: &str) {
    let (mut lines, mut expected) = (Vec::new(), Vec::new());
    for (number, line) in (1..).zip(file.lines()) {
        let mut pieces = line.split("#!").map(str::trim);
        lines.extend(pieces.next());
        expected.extend(pieces.map(|message| format!("line {number}: {message}")));
    }
    let error = Tuning::<M>::from_toml(lines.join("\r\n")).unwrap_err();
    assert_eq!(error.to_string(), expected.join("\n"), "\n{error}");
    assert_eq!(error.mistakes().len(), expected.len());
    assert_eq!(format!("line {}: {}", error.line().unwrap(), error.message()), expected[0]);
}

#[test]
fn in_the_data_of_components() {
    check::<Guard>(
        r#"reel = "3s"  #! `reel` belongs under [components.brain.Brain]
        [brain]  #! the data of `brain` belongs under [components.brain]
        [component]  #! there is no section `component`: did you mean `components`?
        [params]
        radio.channel = 2  #! `channel` belongs under [components.radio]
        [components.brian]  #! there is no slot `brian` in [components]: did you mean `brain`?
        [components.brain]
        reeel = "3s"  #! there is no `reeel` in [components.brain]: did you mean `reel`?
        rest = 3  #! `rest` in [components.brain] is a time and needs a unit, as in "3s" or "3ms"
        brave = 1  #! `brave` in [components.brain] must be `true` or `false`, not 1
        hits = -1  #! `hits` in [components.brain] must be from 0 to 4294967295, not -1
        sight = { min = 1 }  #! `sight` in [components.brain] takes one value: only what the game draws has a range
        name = "Bob"  #! `name` in [components.brain] is not a number, a time or a `bool`, and cannot be tuned
        groans = 2  #! `groans` in [components.brain] is data of the state `Reeling`, and cannot be tuned: give it its value from the chart's own data
        reel = "1s"
        stun = "2s"  #! `stun` in [components.brain] sets `reel` a second time: keep one
        [components.legs.Wlak]  #! there is no `Wlak` in [components.legs]: did you mean `Walk`?
        [components.radio]
        range = 1  #! `range` in [components.radio] is set by a variant, and belongs under [variants.Captain.components.radio]
        [variants.Sergeant.components.legs]  #! `Sergeant` has no `legs`: remove this
        [variants.Private.components.brain]
        scars = 1  #! there is no `scars` in [variants.Private.components.brain]: expected `reel`, `rest`, `nap`, `sight`, `brave`, `patience` or `hits`"#,
    );
    check::<Brain>(
        "reel = '1s'  #! `reel` belongs under [data]
        [params]  #! there is no section `params`: `Brain` is a chart, whose data goes under [data]
        [data]
        brav = true  #! there is no `brav` in [data]: did you mean `brave`?",
    );
}

#[test]
fn of_every_kind_in_the_order_of_their_lines() {
    check::<Soldier>(
        r#"[params]
        weight = 200  #! with this `weight`, not every Soldier (Regular) can be spawned: the range of `fitness` is 2.0..=1.5, which is empty
        reload = 1.5s  #! cannot read `reload = 1.5s`: a time or a percentage needs quotes, as in "1.5s" or "50%"
        pay: 55  #! cannot read `pay: 55`: write `=` between a name and its value, not `:`
        grenades = { mn = 1, max = 300 }  #! `grenades` has no `mn`: did you mean `min`?  #! `max` of `grenades` must be from 0 to 255, not 300
        luck = { max = 0.4 }  #! with this `luck`, not every Soldier (Regular) can be spawned: `require luck > 0.5` still fails after 100 attempts
        [chances  #! cannot read `[chances`: unclosed table, expected `]`
        ears = 0.5
        [weights]
        pilot = { Pilot = 0, Coward = 0 }  #! every weight of `pilot` is zero: raise one of them
        variant.Scuot = 1  #! there is no `variant.Scuot` in [weights]: did you mean `variant.Scout`?"#,
    );
}

#[test]
fn a_slip_that_spoils_later_lines_is_one_mistake() {
    let lines = |file: &str| -> Vec<_> {
        Tuning::<Soldier>::from_toml(file)
            .unwrap_err()
            .mistakes()
            .iter()
            .map(|each| each.line().unwrap())
            .collect()
    };
    assert_eq!(
        lines("[params]\npya = 1\nweight = {\n  min = 1,5,\n  max = 70,\n}\npay = 1").last(),
        Some(&4)
    );
    assert_eq!(lines("[params]\nweight = { min = 61\npay = 1\nluck = 1\n").len(), 1);
    assert_eq!(lines("```toml\n[params]\npya = 1\n```\n"), [1, 3]);
    assert_eq!(lines("colour = 1\nversion = 2\nshape = 3"), [2]);
    assert_eq!(lines(&"a: 1\n".repeat(500)).len(), 101);
}
