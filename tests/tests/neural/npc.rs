use core::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::neural::Network;
use walkon::prelude::*;

type Judge = Network<2, 8, 1>;
type Healths = [f32; 2];

const DUEL: Judge =
    walkon::include_network!("../../fixtures/network-1/duel.network", ["health", "enemy_health"], ["won"]);

statechart! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    chart Fighter {
        context healths: Healths;
        let judge: Judge = DUEL;
        state Wary { when self.judge.decide(*healths) == Ok(true) => Attacking; }
        state Attacking { when self.judge.decide(*healths) == Ok(false) => Wary; }
    }
}

variants! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    npc Duellist {
        context Healths;
        params { quirk: u64 in 0..=u64::MAX; }
        components {
            brain: Fighter {
                judge: one_of { Trained: 3 => DUEL.nudged(quirk, 0.2), Rash: 1 => Judge::default() },
            };
        }
    }
}

#[test]
fn a_guard_follows_the_network() {
    let mut fighter = Fighter::new();
    let trace =
        [[20.0, 80.0], [f32::NAN, 0.0], [80.0, 20.0], [f32::NAN, 0.0], [10.0, 40.0]].map(|mut healths| {
            fighter.tick(&mut healths, Duration::from_millis(16)).unwrap();
            fighter.is_in(FighterStateId::Attacking)
        });
    assert_eq!(trace, [false, false, true, true, false]);
}

#[test]
fn variants_choose_and_nudge_networks_and_saves_keep_them() {
    let (mut rash, mut bold, mut timid) = (0, 0, 0);
    for duellist in Duellist::population(7).take(200) {
        let duellist = duellist.unwrap();
        let judge = duellist.brain().data().judge;
        if judge == Judge::default() {
            rash += 1;
        } else {
            assert_eq!(judge, DUEL.nudged(duellist.params().quirk, 0.2));
            assert_eq!(judge.decide([20.0, 80.0]), Ok(false));
            *(if judge.decide([50.0, 50.0]).unwrap() { &mut bold } else { &mut timid }) += 1;
        }
        let saved = postcard::to_allocvec(&duellist).unwrap();
        assert_eq!(postcard::from_bytes(&saved), Ok(duellist));
    }
    assert!((30..70).contains(&rash) && bold > 0 && timid > 0, "{rash}, {bold}, {timid}");
}
