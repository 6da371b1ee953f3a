//! Components with parameters.

use walkon::{Tuning, prelude::*};

use crate::log::Log;
use crate::parameters::{Pos, Walk};
use crate::support::Event;

statechart! {
    chart Fly<T>(height: f32, cargo: T) { let speed: u8; }
}

variants! {
    npc Courier {
        context Log;
        events Event;
        params { well: u8 = 4; cargo: u8 = 1; }
        components {
            legs: Walk(to: Pos(well)) { steps: 9 };
            wings: one_of { 1 => Fly<u8>(height in 1.0..=2.0, cargo) { speed: 3 }, 0 => Walk(to: Pos(0)) };
        }
        variant Plain {}
        #[weight(0)]
        variant Lost { replace legs: Walk(to: Pos(well + 1)); add spare: Walk(to: Pos(6)); }
    }
}

fn height(courier: &Courier) -> f32 {
    let CourierWings::Fly(fly) = courier.wings() else { panic!("it has no wings") };
    assert_eq!((fly.data().cargo, fly.data().speed), (1, 3));
    fly.data().height
}

#[test]
fn slots_alternatives_and_edits_give_parameters() {
    let (mut plain, mut log) = (Courier::spawn(1, 0).unwrap(), Log::default());
    assert_eq!(log.start(&mut plain), "to4/9");
    assert_eq!(log.start(&mut Courier::spawn_as(CourierVariant::Lost, 1, 0).unwrap()), "to5/10 to6/12");
    plain.replace_legs(&mut log, Walk::new(Pos(7))).unwrap();
    assert_eq!(log.take(), "to7/14");
}

#[test]
fn a_drawn_parameter_is_a_gene_that_is_explained_and_retuned() {
    let mut courier = Courier::spawn(1, 0).unwrap();
    let gene = Courier::genes(1, 0).unwrap().get("wings.height").unwrap();
    approx::assert_abs_diff_eq!(f64::from(height(&courier)), 1.0 + gene.quantile(), epsilon = 1e-6);
    assert_eq!(Courier::explain(1, 0).unwrap().get("wings.height").unwrap().rank(), gene.quantile());

    let tuning = Tuning::<Courier>::from_toml("[params]\nwell = 8\nwings.height = 5.0").unwrap();
    tuning.retune(&mut courier).unwrap();
    assert_eq!((height(&courier), &courier.legs().data().to), (5.0, &Pos(8)));
}
