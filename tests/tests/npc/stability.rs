//! Editing a declaration changes no draw but the one that was edited.

use approx::assert_abs_diff_eq;
use walkon::{Gene, prelude::*};

use crate::probe::{Counter, Log, Probe, Word};
use crate::support::{assert_shares, at_quantile, many};

variants! {
    npc First {
        context Log;
        events Word;
        params {
            height: f64 in 1.0..=2.0;
            age: u8 in 18..=60 ~ normal(30, 9);
            side: char = one_of { 1 => 'l', 1 => 'r', 1 => 'm' };
        }
        components {
            ears: Probe { power in 0.0..1.0 } if chance(0.5);
            brain: one_of { 2 => Probe, 1 => Counter };
        }
        #[weight(3)] variant Farmer {}
        variant Smith {}
    }

    npc Reordered {
        context Log;
        events Word;
        variant Smith {}
        #[weight(3)] variant Farmer {}
        layer mind { brain: one_of { 1 => Counter, 2 => Probe }; }
        layer senses { ears: Probe { power in 0.0..1.0 } if chance(0.5); }
        params {
            side: char = one_of { 1 => 'm', 1 => 'r', 1 => 'l' };
            age: u8 in 18..=60 ~ normal(30, 9);
            height: f64 in 1.0..=2.0;
        }
    }

    npc Extended {
        context Log;
        events Word;
        params {
            luck: f32 in 0.0..1.0;
            height: f64 in 1.0..=2.0;
            age: u8 in 18..=60 ~ normal(30, 9);
            side: char = one_of { 1 => 'l', 1 => 'r', 1 => 'm' };
        }
        require luck > 0.5;
        components {
            nose: Probe if chance(0.5);
            ears: Probe { name: one_of { 1 => "big", 1 => "small" }, power in 0.0..1.0 } if chance(0.5);
            brain: one_of { 2 => Probe, 1 => Counter };
        }
        variant Monk { set luck = height as f32 - 1.0; }
        #[weight(3)] variant Farmer {}
        variant Smith {}
    }

    npc Renamed {
        context Log;
        events Word;
        params {
            #[was(height, size)] stature: f64 in 1.0..=2.0;
            age: u8 in 18..=60 ~ normal(30, 9);
            #[was(side)] hand: char = one_of { #[was(l)] left: 1 => 'l', 1 => 'r', 1 => 'm' };
        }
        components {
            #[was(ears)] hearing: Probe { power in 0.0..1.0 } if chance(0.5);
            brain: one_of { #[was(Probe)] Clever: 2 => Probe, 1 => Counter };
        }
        #[weight(3)] #[was(Farmer)] variant Peasant { set stature in 1.0..=2.0; }
        variant Smith {}
    }

    npc Widened { params { height: f64 in 0.0..=10.0; } }
}

/// Everything that was drawn for one of the NPCs above, which are of different types.
macro_rules! draws {
    ($npc:expr, $height:ident, $side:ident, $ears:ident, $counter:path) => {{
        let (npc, params) = (&$npc, $npc.params());
        let ears = npc.$ears().map(|ears| (ears.power, ears.seed));
        let is_smith = npc.variant().name() == "Smith";
        (params.$height, params.age, params.$side, ears, matches!(npc.brain(), $counter(_)), is_smith)
    }};
}

fn pairs<N: Npc>() -> impl Iterator<Item = (First, N)> {
    many(1, 2000).into_iter().zip(many(1, 2000))
}

#[test]
fn reordering_changes_nobody() {
    let tied = [0.0, 0.5, 1.0].map(|quantile| (at_quantile(quantile), at_quantile(quantile)));
    for (first, other) in pairs::<Reordered>().chain(tied) {
        assert_eq!(
            draws!(first, height, side, ears, FirstBrain::Counter),
            draws!(other, height, side, ears, ReorderedBrain::Counter)
        );
    }
}

#[test]
fn adding_or_removing_changes_nothing_else_and_a_new_variant_only_takes() {
    for (first, other) in pairs::<Extended>().filter(|(_, other)| other.variant() != ExtendedVariant::Monk) {
        assert_eq!(
            draws!(first, height, side, ears, FirstBrain::Counter),
            draws!(other, height, side, ears, ExtendedBrain::Counter)
        );
    }
    assert_shares(pairs::<Extended>().map(|(_, other)| other.variant() as usize), &[1.0, 3.0, 1.0]);
}

#[test]
fn a_rename_keeps_its_draws() {
    for (first, other) in pairs::<Renamed>() {
        assert_eq!(
            draws!(first, height, side, ears, FirstBrain::Counter),
            draws!(other, stature, hand, hearing, RenamedBrain::Counter)
        );
    }
    let genes = Renamed::genes(1, 0).unwrap();
    let expected: Gene = First::genes(1, 0).unwrap().get("ears.power").unwrap();
    assert_eq!([genes.get("hearing.power"), genes.get("ears.power")], [Some(expected); 2]);
}

#[test]
fn widening_a_range_keeps_each_rank() {
    for (first, other) in pairs::<Widened>() {
        assert_abs_diff_eq!(first.params().height - 1.0, other.params().height / 10.0, epsilon = 1e-15);
    }
}
