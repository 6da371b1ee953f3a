//! Whatever happens to NPCs that share a pool, no place is overfilled, leaked or waited for in vain.

use std::time::Duration;

use rand::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use walkon::prelude::*;
use walkon::save::Lenient;

use super::play::Event::{self, *};
use super::play::{World, charts};

charts! { cx:
    Day {
        on Said(0) => Gone;
        select Living {
            resume Back;
            every 300ms => reconsider;
            on Scare => Cowering;
            state Idle { score 0.3; when cx.open => Rest; }
            sequence Sleep {
                score cx.scores[0];
                claim bed: u32 in cx.beds by cx.me best *bed;
                state Going { retry 2 after 100ms; on Lose => fail; after 200ms => succeed; }
                state Lying { claim spare: u32 in cx.beds by cx.me if *spare != self.bed; on Win => succeed; }
            }
            state Rest { score cx.scores[1]; claim bed: u32 in cx.beds by cx.me; commit for 200ms; on Go => reenter Rest; }
        }
        state Cowering { on Calm => Back; after 500ms => Living; }
        final Gone {}
    }

    Hand {
        state Empty { after 100ms..400ms => Full; on Go => Full; }
        state Full { claim bed: u32 in cx.beds by cx.me if *bed != 1; after 300ms => Empty; }
    }

    Restless from Day { remove state Rest; }
}

variants! {
    #[derive(Serialize, Deserialize)]
    npc Before {
        context World;
        events Event;
        components { day: Day; hand: Hand; }
    }

    #[derive(Serialize, Deserialize)]
    npc After {
        context World;
        events Event;
        components { day: Restless; hand: Hand; }
    }
}

const BEDS: [(u32, usize); 3] = [(0, 1), (1, 2), (2, 1)];

trait Sleeper: Npc + Step<World, Event = Event> + Serialize + DeserializeOwned {
    /// The keys that its active states have.
    fn keys(&self) -> Vec<Option<u32>>;
    fn replace(&mut self, cx: &mut World);
}

macro_rules! sleeper {
    ($npc:ident: $($data:ident.$key:ident),*) => {
        impl Sleeper for $npc {
            fn keys(&self) -> Vec<Option<u32>> {
                vec![self.hand().full_data().map(|data| data.bed), $(self.day().$data().map(|data| data.$key)),*]
            }

            fn replace(&mut self, cx: &mut World) {
                self.replace_hand(cx, Hand::new()).unwrap();
            }
        }
    };
}
sleeper!(Before: sleep_data.bed, lying_data.spare, rest_data.bed);
sleeper!(After: sleep_data.bed, lying_data.spare);

fn reload<T: DeserializeOwned>(value: &impl Serialize) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

/// Returns how many places were held, summed over its steps.
fn churn<N: Sleeper>(npcs: &mut [N], cx: &mut World, rng: &mut StdRng) -> usize {
    let mut held = 0;
    for _ in 0..400 {
        cx.me = rng.random_range(0..npcs.len() as u32);
        (cx.open, cx.scores) = (rng.random_bool(0.7), rng.random());
        let npc = &mut npcs[cx.me as usize];
        match rng.random_range(0..40) {
            0 => npc.stop(cx).unwrap(),
            1 => npc.rerun(cx).unwrap(),
            2 => npc.replace(cx),
            3 => npc.dispatch(cx, &Said(0)).unwrap(),
            4 => {
                *npc = N::spawn(rng.random(), 0).unwrap();
                cx.beds.release_all(cx.me);
            }
            5..8 => (*npc, cx.beds) = (reload(npc), reload(&cx.beds)),
            8..20 => npc.dispatch(cx, [Go, Win, Lose, Scare, Calm].choose(rng).unwrap()).unwrap(),
            _ => npc.tick(cx, Duration::from_millis(rng.random_range(0..400))).unwrap(),
        }
        for (bed, places) in BEDS {
            let owners =
                (0..).zip(&*npcs).flat_map(|(me, npc)| npc.keys().into_iter().map(move |key| (me, key)));
            let expected: Vec<u64> = owners.filter(|&(_, key)| key == Some(bed)).map(|(me, _)| me).collect();
            let mut holders: Vec<u64> = cx.beds.holders(&bed).collect();
            holders.sort_unstable();
            assert!(
                holders == expected && holders.len() <= places,
                "{expected:?} have bed {bed}: {:?}",
                cx.beds
            );
            held += holders.len();
        }
        assert!(cx.beds.waiting().all(|me| npcs[me as usize].is_polling()), "{:?}", cx.beds);
    }
    held
}

#[test]
fn no_place_is_overfilled_or_leaked_through_interruptions_removals_saves_and_patches() {
    for seed in 0..20 {
        let (rng, cx) = (
            &mut StdRng::seed_from_u64(seed),
            &mut World { beds: BEDS.into_iter().collect(), ..World::default() },
        );
        let mut before: Vec<Before> = (0..5).map(|index| Before::spawn(seed, index).unwrap()).collect();
        assert!(churn(&mut before, cx, rng) > 400);

        let mut after: Vec<After> =
            before.iter().map(|npc| reload::<Lenient<After>>(npc).into_inner()).collect();
        cx.beds.release_everyone();
        for (me, npc) in (0..).zip(&mut after) {
            cx.me = me;
            assert!(npc.reclaim(cx));
        }
        assert!(churn(&mut after, cx, rng) > 400);

        for (me, npc) in (0..).zip(&mut after) {
            cx.me = me;
            npc.stop(cx).unwrap();
        }
        assert_eq!(cx.beds, BEDS.into_iter().collect());
    }
}
