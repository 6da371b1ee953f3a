//! An explanation tells what the spawn did.

use walkon::{Tuning, prelude::*};

use crate::soldier::*;

#[test]
fn it_has_the_genes_that_were_accepted_and_the_values_that_they_gave() {
    let mut redrawn = 0;
    for index in 0..200 {
        let (soldier, genes) = (Soldier::spawn(7, index).unwrap(), Soldier::genes(7, index).unwrap());
        let why = Soldier::explain(7, index).unwrap();
        for draw in why.draws() {
            assert_eq!(draw.rank(), genes.get(draw.name()).unwrap().quantile(), "{why}");
        }
        let value = |name| why.get(name).map(|draw| draw.value().to_owned());
        assert_eq!(value("grenades"), Some(soldier.params().grenades.to_string()));
        assert_eq!(value("ears.lazy"), soldier.ears().map(|ears| ears.data().lazy.to_string()));
        assert_eq!(Tuning::default().explain_npc(&soldier).unwrap().draws(), &why.draws()[2..]);
        redrawn += why.get("luck").unwrap().rejections().min(1);
    }
    assert!((70..130).contains(&redrawn), "{redrawn}");
}

#[test]
fn it_reads_as_a_table() {
    let why = tuning("params.sight.mean = 30").explain(7, 4711).unwrap();
    let expected = "\
Soldier 4711 of seed 7: Scout
  draw              value   rank  from
  variant.Regular       -  49.5%  weight 8 of 10
  variant.Scout    chosen   7.9%  weight 2 of 10
  luck                0.8  79.9%  0..=1                       attempt 4
  weight            62.89  57.7%  60..=65                     set by Scout
  fitness          0.9156  32.9%  0.6289..=1.5
  sight             34.58  68.2%  20..=60 ~ normal(30, 8)     tuned
  grenades              3  76.9%  0..4
  reload           1.523s  27.2%  1s..=3s ~ triangular(1.5s)
  left_handed       false  47.7%  chance(0.1)
  pilot.Coward          -  37.7%  weight 3 of 10
  pilot.Pilot      chosen  38.7%  weight 7 of 10
  pilot.nerve           8  69.7%  5..=9";
    assert_eq!(why.to_string(), expected, "\n{why}\n");
}
