//! W7, which is W4 with 9% polling as a whole Bevy frame: `cargo run --release --manifest-path benches/bevy/Cargo.toml`.
//!
//! Given a number of NPCs, it leaves the two peers out.

mod with_gearbox;
mod with_plugin;
mod with_seldom_state;

use std::{cell::Cell, rc::Rc};

use walkon::Crowd;
use walkon_benches::race::{Contestant, Workload};
use walkon_benches::targets::Verdict;
use walkon_benches::town::{self, Town, contestant};

const COUNT: usize = 100_000;
const TICKS_IN_A_ROUND: usize = 4;

/// A peer's timers round to frames, so its checksum differs. `sum` shows whether it has done as much work.
fn unchecked(name: &'static str, town: impl Town, sum: &Rc<Cell<u64>>) -> Contestant {
    let (mut inner, sum) = (contestant(name, town), Rc::clone(sum));
    let before = (inner.round)();
    let round = move || {
        sum.set((inner.round)() - before);
        0
    };
    Contestant { is_checked: false, ..Contestant::new(name, round) }
}

fn main() -> Result<(), String> {
    let asked = std::env::args()
        .nth(1)
        .map(|count| count.parse().map_err(|_| format!("`{count}` is not a number of NPCs")));
    let count = asked.clone().unwrap_or(Ok(COUNT))?;
    let (npcs, deaf, blueprints) = town::npcs(count);
    let mut contestants = vec![
        contestant("crowd", npcs.iter().cloned().collect::<Crowd<_>>()),
        contestant("asleep", with_plugin::new(&npcs, true)),
        contestant("awake", with_plugin::new(&npcs, false)),
        contestant("loop", npcs.clone()),
        unchecked("empty frame", with_plugin::new(&npcs[..0], true), &Rc::default()),
    ];
    let race = |contestants, rounds| {
        let units = count * TICKS_IN_A_ROUND;
        Workload { name: "W7".into(), unit: "NPC-tick", units, contestants }.race(rounds)
    };
    // A peer would push the others out of the cache, so they race apart.
    let mut times = race(std::mem::take(&mut contestants), 101)?;
    let none_polling = vec![
        contestant("none: crowd", deaf.iter().cloned().collect::<Crowd<_>>()),
        contestant("none: asleep", with_plugin::new(&deaf, true)),
        contestant("none: awake", with_plugin::new(&deaf, false)),
    ];
    times.extend(race(none_polling, 101)?);
    if asked.is_none() {
        let sums: [Rc<Cell<u64>>; 3] = Default::default();
        contestants.extend([
            unchecked("crowd again", npcs.iter().cloned().collect::<Crowd<_>>(), &sums[0]),
            unchecked("bevy_gearbox", with_gearbox::new(&blueprints), &sums[1]),
            unchecked("seldom_state", with_seldom_state::new(&blueprints), &sums[2]),
        ]);
        times.extend(race(contestants, 9)?.into_iter().skip(1));
        let shares = [1, 2].map(|peer| sums[peer].get() as f64 / sums[0].get() as f64);
        if shares.iter().any(|share| !(0.8..1.2).contains(share)) {
            return Err(format!("the peers have run {shares:.2?} times as many entry actions as the crowd"));
        }
    }
    times.iter().for_each(|(name, time)| println!("{name:<14}{time:>9.2} ns per NPC-tick"));

    let time_of = |wanted| times.iter().find(|(name, _)| *name == wanted).map(|&(_, time)| time);
    let net = |name| Some(time_of(name)? - if name == "crowd" { 0.0 } else { time_of("empty frame")? });
    for (rival, target) in [("crowd", 1.5), ("bevy_gearbox", 0.2), ("seldom_state", 0.2)] {
        if let (Some(own), Some(theirs)) = (net("asleep"), net(rival)) {
            println!(
                "{}",
                Verdict { subject: format!("W7: asleep to {rival}"), ratio: own / theirs, target }
            );
        }
    }
    Ok(())
}

/// The length of the frames in which a peer's NPCs come of age.
const LONG_FRAME: u32 = 250;

/// For each long frame, the NPCs to spawn before it, so that each gets about the age that it has in the crowd.
fn births(count: usize) -> Vec<Vec<usize>> {
    let born = |frames_ago| (0..count).filter(|&npc| town::age(npc) / LONG_FRAME == frames_ago).collect();
    (0..9000 / LONG_FRAME).rev().map(born).collect()
}
