//! Dynamic ranges, derived values and `require`.

use core::time::Duration;

use approx::assert_abs_diff_eq;
use walkon::{Gene, variants};

use crate::support::{assert_shares, assert_uniform, many};

fn deviation(weight: f32) -> f32 {
    (75.0 - weight) / 30.0
}

variants! {
    npc Athlete {
        params {
            fitness: f32 in 0.5 + deviation(weight)..=1.5 + deviation(weight);
            weight: f32 in 60.0..=90.0;
            armour: f32 = weight * 0.4;
            rest: Duration = 1.5s + 2min;
        }
    }
}

#[test]
fn a_range_follows_a_parameter_declared_after_it() {
    let cases = [
        (Gene::MIN, Gene::MIN, 1.0),
        (Gene::MIN, Gene::MAX, 2.0),
        (Gene::MAX, Gene::MIN, 0.0),
        (Gene::MAX, Gene::MAX, 1.0),
    ];
    for (weight, fitness, expected) in cases {
        let mut genes = Athlete::genes(0, 0).unwrap();
        *genes.get_mut("weight").unwrap() = weight;
        *genes.get_mut("fitness").unwrap() = fitness;
        assert_abs_diff_eq!(Athlete::from_genes(&genes).unwrap().params().fitness, expected);
    }
}

#[test]
fn derived_values_are_computed() {
    let athlete = Athlete::spawn(1, 2).unwrap();
    assert_abs_diff_eq!(athlete.params().armour, athlete.params().weight * 0.4);
    assert_eq!(athlete.params().rest, Duration::from_millis(121_500));
}

#[derive(Clone, Debug, PartialEq)]
enum Weapon {
    Fists,
    Bow { fire: bool },
    Knives(u8),
}

struct Limits {
    reach: u8,
}

const LIMITS: Limits = Limits { reach: 3 };

const fn reach() -> u8 {
    2
}

variants! {
    npc Bandit {
        params {
            // None of these mentions of `reach` is the parameter, so there is no cycle.
            reach: u8 in self::reach()..=LIMITS.reach.min(Limits { reach: 9 }.reach);
            weapon: Weapon = one_of {
                1 => Weapon::Fists,
                reach - 2 => Weapon::Bow { fire: chance(0.25) },
                1 => Weapon::Knives(one_of { 1 => 1, 1 => 2 }),
            };
            spare: Weapon = weapon;
            name: &'static str = one_of { 1 => "Ash", 1 => "Birch" };
            flaws: u8 = u8::from(chance(greedy: 0.5)) + u8::from(chance(vain: 0.5));
            bonus: u8 = one_of { small: 1 => reach + 1, large: 1 => reach * 10 };
        }
    }
}

#[test]
fn draws_nest_and_are_named_by_their_place() {
    let names: Vec<_> = Bandit::genes(0, 0).unwrap().iter().map(|(info, _)| info.name()).collect();
    let expected = "bonus.large bonus.small flaws.greedy flaws.vain name.Ash name.Birch reach \
                    weapon weapon.1 weapon.2 weapon.Bow weapon.Fists weapon.Knives";
    assert_eq!(names.join(" "), expected);

    let all = many::<Bandit>(1, 10_000);
    let params = || all.iter().map(Bandit::params);
    assert!(params().all(|p| p.spare == p.weapon && [p.reach + 1, p.reach * 10].contains(&p.bonus)));
    assert_shares(params().map(|p| p.flaws.into()), &[1.0, 2.0, 1.0]);
    assert_shares(params().map(|p| usize::from(p.name == "Ash")), &[1.0, 1.0]);

    let class = |p: &BanditParams| match p.weapon {
        Weapon::Fists => 0,
        Weapon::Knives(count) => count.into(),
        Weapon::Bow { fire } => 3 + usize::from(fire),
    };
    assert_shares(params().filter(|p| p.reach == 2).map(class), &[2.0, 1.0, 1.0]);
    assert_shares(params().filter(|p| p.reach == 3).map(class), &[4.0, 2.0, 2.0, 3.0, 1.0]);
}

variants! {
    npc Free {
        params { a: f64 in 0.0..1.0; b: f64 in 0.0..1.0; c: f64 in 0.0..1.0; d: f64 in a..a + 1.0; }
    }
    npc Picky {
        params {
            a: f64 in 0.0..1.0;
            b: f64 in 0.0..1.0;
            c: f64 in 0.0..1.0;
            d: f64 in a..a + 1.0;
            twice: f64 = a * 2.0;
        }
        require twice > 1.0;
    }
    npc Pickier {
        params { a: f64 in 0.0..1.0; b: f64 in 0.0..1.0; c: f64 in 0.0..1.0; }
        require b < 0.5;
        require a > 0.5;
    }
    #[derive(Clone, Debug, PartialEq)]
    npc Ordered {
        params { a: f64 in 0.0..1.0; b: f64 in 0.0..1.0; c: f64 in 0.0..1.0; }
        require a < b;
        require b < c || c > 2.0;
    }
}

#[test]
fn a_requirement_redraws_only_what_it_depends_on() {
    for (free, picky) in many::<Free>(1, 500).iter().zip(many::<Picky>(1, 500)) {
        let (free, picky) = (free.params(), picky.params());
        assert!(picky.twice > 1.0);
        assert_eq!(picky.a == free.a, free.a > 0.5);
        assert_eq!((picky.b, picky.c), (free.b, free.c));
        assert_abs_diff_eq!(picky.d - picky.a, free.d - free.a, epsilon = 1e-12);
    }
}

#[test]
fn unrelated_requirements_do_not_disturb_each_other() {
    for (picky, pickier) in many::<Picky>(2, 500).iter().zip(many::<Pickier>(2, 500)) {
        assert!(pickier.params().b < 0.5);
        assert_eq!(pickier.params().a, picky.params().a);
    }
}

#[test]
fn requirements_that_share_a_parameter_hold_together_and_without_bias() {
    let all = many::<Ordered>(3, 5000);
    assert!(all.iter().map(Ordered::params).all(|p| p.a < p.b && p.b < p.c));
    assert_uniform(all.iter().map(|npc| npc.params().c.powi(3)));
}

#[test]
fn the_genes_of_a_redrawn_npc_are_the_accepted_ones() {
    for (index, npc) in (0..).zip(many::<Ordered>(4, 100)) {
        let copy = Ordered::from_genes(&Ordered::genes(4, index).unwrap()).unwrap();
        assert_eq!(copy.params(), npc.params());
    }
}

#[test]
fn given_genes_are_refused_rather_than_redrawn() {
    let mut genes = Picky::genes(5, 6).unwrap();
    *genes.get_mut("a").unwrap() = Gene::new(0.25);
    let error = Picky::from_genes(&genes).err().unwrap();
    assert_eq!(
        error.to_string(),
        "cannot spawn Picky 6 of seed 5: its genes do not meet `require twice > 1.0`"
    );
}
