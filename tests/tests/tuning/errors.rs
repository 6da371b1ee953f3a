//! Each mistake is refused with its line, its cause and its remedy.

use walkon::Tuning;

use crate::soldier::Soldier;

/// Each case is a line of a file, and on the next line its message.
fn check(section: &str, cases: &str) {
    let lines: Vec<_> = cases.trim().lines().map(str::trim).collect();
    let message = |line| match Tuning::<Soldier>::from_toml(format!("# Tuning\r\n{section}\r\n{line}\r\n")) {
        Ok(tuning) => format!("accepted as {tuning:?}"),
        Err(error) => error.to_string(),
    };
    let wrong = lines.chunks(2).filter(|case| message(case[0]) != format!("line 3: {}", case[1]));
    let wrong: Vec<_> = wrong.map(|case| format!("{} gave {}", case[0], message(case[0]))).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn wrong_names() {
    check(
        "",
        "[parms]
        there is no section `parms`: did you mean `params`?
        weight = 5
        `weight` belongs under [params]
        params.wieght = 5
        there is no `wieght` in [params]: did you mean `weight`?
        params.weight = { mn = 5 }
        `weight` has no `mn`: did you mean `min`?
        params.left_handed = 0.5
        `left_handed` belongs under [chances]
        params.armour = 5
        `armour` is worked out by the game's code, and cannot be tuned
        params.pilot.nerve = 5
        `pilot.nerve` could mean several things: write `pilot.Pilot.nerve` or `pilot.Coward.nerve`
        params = { weight = 70, mass = 80 }
        `mass` sets `weight` a second time: keep one
        weights.pilot = { coward = 1 }
        there is no `pilot.coward` in [weights]: did you mean `pilot.Coward`?
        weights.variants = { Scout = 1 }
        there is no `variants` in [weights]: did you mean `variant`?
        weights.pilot = 1
        `pilot` is not one value: set `pilot.Pilot` or `pilot.Coward`
        [variants.Scuot.params]
        there is no variant `Scuot`: did you mean `Scout`?
        variants.Scout.params.sight = 30
        `sight` belongs under [params]
        version = 2
        this file is of version 2, but the game reads up to version 1",
    );
}

#[test]
fn wrong_values() {
    check(
        "[params]",
        r#"grenades = 1.5
        `grenades` must be a whole number, not 1.5
        grenades = { max = 300 }
        `max` of `grenades` must be from 0 to 255, not 300
        weight = nan
        `weight` must be a number, not NaN
        weight = 1e39
        `weight` must be within ±3.4e38, not 1e39
        weight = [55, 70]
        `weight` takes one value or `{ min = .., max = .. }`, not a list
        weight = "1,500"
        `weight` has a comma in "1,500": write decimals with a point, and thousands with nothing
        reload = 1.5
        `reload` is a time and needs a unit, as in "1.5s" or "1.5ms"
        reload = "5m"
        `reload` is a time, such as "250ms", "1.5s", "20min" or "2h", not "5m"
        weight = { min = 95 }
        `weight` has an empty range, with min = 95 and max = 90: lower `min` or raise `max`
        weight = { mean = 70 }
        `weight` needs both `mean` and `sd` to become a bell
        sight = { sd = -1 }
        `sight` has an `sd` of -1, which cannot be negative
        reload = { min = "2s" }
        `reload` peaks at 1.5s, outside its range: give a `mode` between `min` and `max`
        luck = { distribution = "log-uniform" }
        `luck` is log-uniform, so its `min` must be above zero
        weight = 200
        with this `weight`, not every Soldier (Regular) can be spawned: the range of `fitness` is 2.0..=1.5, which is empty
        luck = { max = 0.4 }
        with this `luck`, not every Soldier (Regular) can be spawned: `require luck > 0.5` still fails after 100 attempts"#,
    );
    check(
        "",
        r#"chances.ears = 50
        `ears` is a chance, from 0 to 1: for 50 percent, write "50%"
        weights.variant.Scout = -1
        `variant.Scout` is a weight, which cannot be negative, as -1 is
        weights.pilot = { Pilot = 0, Coward = 0 }
        every weight of `pilot` is zero: raise one of them"#,
    );
}

#[test]
fn wrong_syntax() {
    check(
        "[params]",
        r#"reload = 1.5s
        cannot read `reload = 1.5s`: a time or a percentage needs quotes, as in "1.5s" or "50%"
        reload = “1.5s”
        cannot read `reload = “1.5s”`: these quotes are curly: write straight ones, as in "1.5s"
        weight = 55,5
        cannot read `weight = 55,5`: write decimals with a point, and thousands with nothing
        weight = 55..70
        cannot read `weight = 55..70`: write a range as `{ min = 1, max = 5 }`
        weight: 55
        cannot read `weight: 55`: write `=` between a name and its value, not `:`
        [params]
        cannot read `[params]`: this is given a second time: keep one"#,
    );
}

#[test]
fn huge_and_deep_files_are_refused() {
    let message = |file: String| Tuning::<Soldier>::from_toml(file).unwrap_err().to_string();
    assert_eq!(message("#".repeat(2 << 20)), "a tuning file is at most 1 MiB");
    assert!(message(format!("a = {}", "{ a = ".repeat(50_000))).starts_with("line 1: "));
    assert!(message(format!("{}a = 1", "a.".repeat(50_000))).contains("recursion"));
}

walkon::statechart! {
    chart Routine { let speed: f32 = 1.0; state Walking {} }
}

walkon::variants! {
    npc Trader {
        params { greed: f32 in 0.0..=1.0; }
        components { routine: Routine { speed in 1.0..=2.0 }; }
        variant Fair {}
        variant Miser { set greed in 0.9..=1.0; }
    }
}

fn trader_error(file: &str) -> String {
    Tuning::<Trader>::from_toml(file).unwrap_err().to_string()
}

#[test]
fn a_name_is_suggested_by_its_last_part() {
    for (name, meant) in [("speed", "routine.speed"), ("sped", "routine.speed"), ("gred", "greed")] {
        let expected = format!("line 2: there is no `{name}` in [params]: did you mean `{meant}`?");
        assert_eq!(trader_error(&format!("[params]\n{name} = \"2min\"")), expected);
    }
}

#[test]
fn a_weight_inside_a_variant_is_sent_to_the_weights() {
    for name in ["weight", "weights"] {
        let expected = "line 2: the weight of `Miser` is `variant.Miser` under [weights]";
        assert_eq!(trader_error(&format!("[variants.Miser]\n{name} = 3")), expected);
    }
    check(
        "[variants.Scout]",
        "weight = 3
        `weight` belongs under [variants.Scout.params], and the weight of `Scout` is `variant.Scout` under [weights]",
    );
}

#[test]
fn the_written_guide_says_that_variants_keep_their_own() {
    let expected = "# These tables do not reach what a variant declares for itself. That is tuned under\n\
                    # [variants.NAME.params] and so on.\n";
    assert!(Tuning::<Trader>::default().to_toml().contains(expected));
}

#[test]
fn ranges_as_people_write_them_and_doubtful_thousands() {
    let form = "write a range as `{ min = 1, max = 5 }`";
    for range in
        ["60-70", "60 - 70", "60–70", "60 to 70", "60~70", "60.5-70.5", "1000-2000", "1s-3s", "-5--1"]
    {
        check("[params]", &format!("weight = {range}\ncannot read `weight = {range}`: {form}"));
        check("[params]", &format!("weight = '{range}'\n`weight` cannot be \"{range}\": {form}"));
    }
    check(
        "[params]",
        "pay = 1.000
        `pay` is a whole number, and 1.000 is ambiguous: write 1 or 1000
        pay = '25.000'
        `pay` is a whole number, and 25.000 is ambiguous: write 25 or 25000
        grenades = { max = 2.000 }
        `max` of `grenades` is a whole number, and 2.000 is ambiguous: write 2 or 2000",
    );
    let plain = crate::soldier::tuning(
        "params = { weight = 70.000, pay = 1000.000, grenades = 2.0, sight = '300e-1' }",
    );
    let soldier = plain.spawn_as(crate::soldier::SoldierVariant::Regular, 1, 0).unwrap();
    let params = soldier.params();
    assert_eq!((params.weight, params.pay, params.grenades, params.sight), (70.0, 1000, 2, 30.0));
}
