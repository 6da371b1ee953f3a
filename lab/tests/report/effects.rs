use std::time::Duration;

use walkon::{Tuning, prelude::*};
use walkon_lab::report::{Effect, Effects, Report};
use walkon_lab::score::DrawKind;

use crate::noise;

statechart! { chart Brave {} chart Wary {} chart Coward {} chart Ears {} }
variants! {
    npc Guard {
        params {
            aim: f64 in 0.0..=10.0;
            patience: Duration in 200ms..=1800ms;
            height: f64 in 1.5..=2.0;
            arrows: u8 in 1..=3;
            scale: f64 = one_of { 1 => 0.5, 1 => 1.5 };
            vain: bool = chance(0.3);
            cursed: bool = chance(0.0);
        }
        components {
            brain: one_of { 2 => Brave, 1 => Wary, 1 => Coward };
            ears: Ears if chance(0.5);
        }
    }
}

fn effects(seed: u64, count: u64, score: impl Fn(&Guard, f64) -> f64) -> Effects {
    let scored = (0..count).map(|index| {
        let guard = Guard::spawn(seed, index).unwrap();
        (Guard::genes(seed, index).unwrap(), score(&guard, noise([seed, index, 0])))
    });
    Effects::of(&Tuning::default(), scored).unwrap()
}

fn found(effects: &Effects) -> Vec<&str> {
    effects.draws.iter().filter(|effect| effect.matters).map(|effect| &*effect.name).collect()
}

fn labels(effect: &Effect) -> Vec<&str> {
    effect.groups.iter().map(|group| &*group.label).collect()
}

fn planted(guard: &Guard, noise: f64) -> f64 {
    let coward = f64::from(matches!(guard.brain(), GuardBrain::Coward(_)));
    let off_peak = (guard.params().patience.as_secs_f64() - 1.0).abs();
    0.5 * guard.params().aim - 8.0 * coward - 4.0 * off_peak + f64::from(guard.ears().is_some()) + noise
}

#[test]
fn planted_effects_are_found_at_their_sizes() {
    let effects = effects(1, 400, planted);
    assert_eq!(found(&effects), ["brain", "aim", "patience", "ears.if"]);
    assert_eq!(effects.untested, ["cursed"]);
    // The middles of aim's outer fifths are 8 apart.
    for (name, kind, gap) in [
        ("brain", DrawKind::Choice, 8.0),
        ("aim", DrawKind::Parameter, 4.0),
        ("ears.if", DrawKind::Switch, 1.0),
    ] {
        let effect = effects.get(name).unwrap();
        assert_eq!(effect.kind, kind);
        assert!(effect.gap.low < gap && gap < effect.gap.high && effect.gap.high < gap + 1.0, "{effect:?}");
    }
}

#[test]
fn a_peak_in_the_middle_is_found_and_told_in_the_draws_units() {
    let effects =
        effects(2, 300, |guard, noise| noise - 4.0 * (guard.params().patience.as_secs_f64() - 1.0).abs());
    assert_eq!(found(&effects), ["patience"]);
    let groups = &effects.draws[0].groups;
    assert!(groups[0].score.high < groups[2].score.low && groups[4].score.high < groups[2].score.low);
    let (low, high) = groups[2].label.split_once(" to ").unwrap();
    assert!(low.ends_with("ms") && high.starts_with("1.") && high.ends_with('s'), "{low} to {high}");
}

#[test]
fn groups_are_what_was_drawn() {
    let effects = effects(3, 100, |_, noise| noise);
    assert_eq!(labels(effects.get("brain").unwrap()), ["Brave", "Coward", "Wary"]);
    assert_eq!(labels(effects.get("arrows").unwrap()), ["1", "2", "3"]);
    assert_eq!(labels(effects.get("scale").unwrap()), ["0.5", "1.5"]);
    assert_eq!(labels(effects.get("vain").unwrap()), ["off", "on"]);
    let is_brave = |guard: &Guard| matches!(guard.brain(), GuardBrain::Brave(_));
    let brave = Guard::population(3).take(100).flatten().filter(is_brave).count();
    assert_eq!(effects.get("brain").unwrap().groups[0].score.samples, brave);
}

fn false_alarms(runs: u64, score: impl Fn(&Guard, f64) -> f64, real: &[&str]) -> usize {
    let is_alarm = |&seed: &u64| found(&effects(seed, 60, &score)).iter().any(|name| !real.contains(name));
    (0..runs).filter(is_alarm).count()
}

#[test]
fn noise_is_reported_as_noise() {
    // 3 are expected. Testing the 8 draws one by one at 5% would give 20.
    assert!(false_alarms(60, |_, noise| noise, &[]) <= 7);
}

#[test]
#[ignore = "measures the figures in docs/reports.md"]
fn false_alarm_rates() {
    let alarms = [
        false_alarms(1000, |_, noise| noise, &[]),
        false_alarms(1000, |_, noise| (2.0 * noise).exp(), &[]),
        false_alarms(1000, planted, &["brain", "aim", "patience", "ears.if"]),
    ];
    println!("false alarms in 1,000 runs of noise, skewed noise and planted effects: {alarms:?}");
    assert!(alarms.iter().all(|&count| count < 75));
}

#[test]
fn awkward_scores_give_no_false_effect() {
    let equal = effects(4, 50, |_, _| 0.1);
    assert!(equal.draws.iter().all(|effect| effect.p_value == 1.0 && effect.share == 0.0));
    assert_eq!(found(&effects(4, 50, |guard, _| 1e300 * f64::from(guard.params().vain))), ["vain"]);
    assert_eq!(effects(4, 50, |_, _| f64::NAN).npcs, 0);
    for count in 0..4 {
        let few = effects(4, count, planted);
        assert!(found(&few).is_empty());
        assert!(
            Report::new("Few").effects("wins", &few).to_string().contains(&format!("{count} NPCs: 0 of"))
        );
    }
}

#[test]
fn the_interval_is_students() {
    variants! { npc Coin { params { heads: bool = chance(0.5); } } }
    let toss = |(gene, score)| {
        let mut genes = Coin::genes(0, 0).unwrap();
        genes.as_mut_slice()[0] = walkon::Gene::new(gene);
        (genes, score)
    };
    let tosses = [(0.1, 1.0), (0.1, 2.0), (0.1, 3.0), (0.9, 5.0), (0.9, 7.0), (0.9, 6.0)];
    // The pooled variance over its freedom, and t from a table.
    for (count, error, t) in
        [(5, (4.0 / 3.0 * (5.0 / 6.0_f64)).sqrt(), 3.1824), (6, (2.0 / 3.0_f64).sqrt(), 2.7764)]
    {
        let effects = Effects::of(&Tuning::default(), tosses.into_iter().take(count).map(toss)).unwrap();
        assert!((effects.draws[0].gap.high - (4.0 + t * error)).abs() < 1e-3, "{effects:?}");
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| effects(5, 80, planted))
    };
    assert_eq!(on(1), on(3));
}
