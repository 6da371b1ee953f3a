//! Loads saves of random charts and NPCs into every later version of them, alone and in a sleeping
//! crowd, tuned and not, and checks each load against the table of patches in `docs/saves.md`.
//!
//! `WALKON_PATCH_SEEDS=3..20 cargo test -p consumer-patches` tries other games.
#![cfg(test)]

mod machines;
mod model;
mod patch;
mod table;

use std::time::Duration;

use machines::{Build, Case, Event, Log, Move};
use model::Version;
use patch::Dice;

/// How many machines each version saves.
const SAVES: u64 = 40;

walkon::statechart! {
    #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    chart Idle { let pace: u32; state Resting { every 20s..30s => {} } }
}

include!(concat!(env!("OUT_DIR"), "/games.rs"));

fn case(game: &Version, index: u64) -> Case {
    let is_tuned = index % 4 >= 2;
    let params =
        game.params.iter().map(|param| format!("params.{} = {{ min = 5000, max = 6000 }}\n", param.name));
    let chances = game.extras.iter().map(|slot| format!("chances.{slot} = 0.3\n"));
    Case { index, is_binary: index % 2 == 1, tuning: params.chain(chances).filter(|_| is_tuned).collect() }
}

/// Jumps and waits. The last ticks are short, so that the crowd's member sleeps through them.
fn moves(game: &Version, dice: &mut Dice) -> Vec<Move> {
    let states = Vec::from_iter(game.states.keys().copied());
    let wait = |millis| Move::Wait(Duration::from_millis(millis as u64));
    let mut moves = Vec::new();
    for _ in 0..dice.below(5) {
        moves.push(Move::Go(states[dice.below(states.len())]));
        moves.extend(dice.one_in(2).then(|| wait(dice.below(8000))));
    }
    moves.extend([10, 100, 100].map(wait));
    moves
}

/// `builds` has a type for each version of the game that `seed` stands for.
fn check(seed: u64, builds: &[Build]) {
    let (versions, mut dice) = (patch::versions(seed), Dice(seed));
    for (from, old) in versions.iter().enumerate() {
        for index in 0..SAVES {
            let saved = (builds[from].play)(&case(old, index), &moves(old, &mut dice));
            for (to, new) in versions.iter().enumerate().skip(from) {
                println!("version {from} into version {to}, index {index}: {}", saved.json);
                let case = case(new, index);
                let [loaded, from_crowd] = (builds[to].load)(&case, &saved);
                assert_eq!(from_crowd, loaded, "in a crowd and alone");
                let spawned = &(builds[to].spawn)(&case);
                table::Load { old, new, saved: &saved, loaded: &loaded, spawned }.check();
            }
        }
    }
}
