//! W4: NPCs of twelve parameters and eight components, ticked by 16 ms.
//!
//! Move and Need cycle on timers, and Need emits Alarm as it wraps. Sense watches after an Alarm
//! until a polled guard holds. Five more components, each present in 75%, cycle on Alarm.

mod by_hand;
mod small;
mod with_statig;
mod with_walkon;

use crate::race::{Contestant, Workload};
pub use small::workload as small;
pub use with_walkon::{Deaf, Wary};

/// The length of a tick, in milliseconds.
pub const TICK: u32 = 16;
const TICKS_IN_A_ROUND: u32 = 4;

/// Which NPCs have a guard to poll on every tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Polling {
    /// Sense is left out.
    None,
    /// Those that are watching: about 9%.
    Some,
    /// Calm has a guard too, which never holds.
    All,
}

/// The context of one NPC in one tick.
pub struct Scene {
    /// Of the entry actions so far. It does not depend on the order of the NPCs.
    pub sum: u64,
    /// Whose turn it is.
    pub npc: u32,
    /// The number of the tick.
    pub tick: u32,
}

impl Scene {
    /// The entry action of each state.
    #[inline(always)]
    pub fn enter(&mut self, state: u8) {
        self.sum = self.sum.wrapping_add(u64::from(state) * (u64::from(self.npc ^ self.tick) + 1));
    }

    /// Holds on one tick in 32.
    #[inline(always)]
    #[must_use]
    pub fn is_clear(&self) -> bool {
        (self.npc ^ self.tick.wrapping_mul(0x85eb_ca6b)).wrapping_mul(0x9e37_79b9) >> 27 == 0
    }

    /// Never holds, though the compiler cannot know.
    #[inline(always)]
    fn is_odd(&self) -> bool {
        self.npc == self.tick.wrapping_add(u32::MAX / 2)
    }
}

/// What one NPC was spawned with. Every contestant is built from the same ones.
#[derive(Clone, Copy)]
pub struct Blueprint {
    params: [f32; 12],
    /// How long each state of Move lasts, in milliseconds.
    pub move_period: u16,
    /// The same for Need.
    pub need_period: u16,
    /// Whether Move has two states, and not three.
    pub is_short: bool,
    /// Which of the five more it has.
    pub extras: [bool; 5],
}

/// How long NPC `index` has lived before the first tick, in milliseconds.
#[must_use]
pub fn age(index: usize) -> u32 {
    (index as u32).wrapping_mul(0x9e37_79b9) % 9000
}

/// A way to hold and tick many NPCs.
pub trait Town: 'static {
    /// Ticks them all by [`TICK`].
    fn tick(&mut self, scene: &mut Scene);
}

/// One NPC of a [`Town`] that is a plain loop.
trait Resident: 'static {
    fn tick(&mut self, scene: &mut Scene, milliseconds: u32);
}

impl<R: Resident> Town for Vec<R> {
    #[inline(never)]
    fn tick(&mut self, scene: &mut Scene) {
        for (index, resident) in (0..).zip(self) {
            scene.npc = index;
            resident.tick(scene, TICK);
        }
    }
}

/// `residents`, each after its [`age`].
fn aged<R: Resident>(residents: impl Iterator<Item = R>) -> Vec<R> {
    let each = residents.enumerate().map(|(index, mut resident)| {
        resident.tick(&mut Scene { sum: 0, npc: index as u32, tick: 0 }, age(index));
        resident
    });
    each.collect()
}

/// Plays `town` until the share of those that poll has settled.
pub fn contestant(name: &'static str, mut town: impl Town) -> Contestant {
    let mut scene = Scene { sum: 0, npc: 0, tick: 0 };
    let mut round = move || {
        for _ in 0..TICKS_IN_A_ROUND {
            scene.tick += 1;
            town.tick(&mut scene);
        }
        scene.sum
    };
    // Most NPCs begin by watching, and this lets their share settle.
    for _ in 0..32 {
        round();
    }
    Contestant::new(name, round)
}

/// The workload for `count` NPCs, with all its contestants or with only the crowd.
pub fn workload(polling: Polling, count: usize, with_rivals: bool) -> Workload {
    let (name, contestants) = match polling {
        Polling::None => ("none", contestants::<false, false, with_walkon::Deaf>(count, with_rivals)),
        Polling::Some => ("9%", contestants::<true, false, with_walkon::Wary>(count, with_rivals)),
        Polling::All => ("all", contestants::<true, true, with_walkon::Restless>(count, with_rivals)),
    };
    Workload {
        name: format!("W4 {name} polling"),
        unit: "NPC-tick",
        units: count * TICKS_IN_A_ROUND as usize,
        contestants,
    }
}

fn contestants<const SENSES: bool, const RESTLESS: bool, N: with_walkon::Citizen>(
    count: usize,
    with_rivals: bool,
) -> Vec<Contestant> {
    let npcs = || N::population(1).take(count).map(|npc| npc.expect("its ranges are constant"));
    let blueprints = || npcs().map(|npc| npc.blueprint());
    let crowd = || aged(npcs()).into_iter().collect::<walkon::Crowd<N>>();
    let mut contestants = vec![contestant("crowd", crowd())];
    if with_rivals && RESTLESS {
        // Its guards are asked on other ticks, so they give other answers.
        let paced = contestant("paced crowd", with_walkon::paced(crowd()));
        contestants.push(Contestant { is_checked: false, ..paced });
    }
    if with_rivals {
        let by_hand = || aged(blueprints().map(by_hand::Npc::<SENSES, RESTLESS>::new));
        contestants.extend([
            contestant("hand crowd", by_hand::Schedule::new(by_hand())),
            contestant("loop", aged(npcs())),
            contestant("hand loop", by_hand()),
            contestant("statig", aged(blueprints().map(with_statig::Npc::<SENSES, RESTLESS>::new))),
        ]);
    }
    contestants
}

/// The size of one NPC in walkon, by hand and in statig.
#[must_use]
pub fn bytes() -> [usize; 3] {
    [
        size_of::<with_walkon::Wary>(),
        size_of::<by_hand::Npc<true, false>>(),
        size_of::<with_statig::Npc<true, false>>(),
    ]
}

/// A crowd of `count`, to weigh.
#[must_use]
pub fn crowd(count: u32) -> impl Sized {
    walkon::Crowd::<with_walkon::Wary>::spawn(1, count).expect("its ranges are constant")
}

/// The NPCs that poll 9% of the time and those that never do, each after its age, and what the former were spawned with.
#[must_use]
pub fn npcs(count: usize) -> (Vec<Wary>, Vec<Deaf>, Vec<Blueprint>) {
    fn spawn<N: with_walkon::Citizen>(count: usize) -> Vec<N> {
        aged(N::population(1).take(count).map(|npc| npc.expect("its ranges are constant")))
    }
    let wary: Vec<Wary> = spawn(count);
    let blueprints = wary.iter().map(with_walkon::Citizen::blueprint).collect();
    (wary, spawn(count), blueprints)
}
