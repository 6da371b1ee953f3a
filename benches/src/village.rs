//! The one workload that is not synthetic: a day of the villagers from the `extras` example.

use walkon_examples::village::{Almanac, Day};

use crate::race::{Contestant, Workload};

const VILLAGERS: u64 = 100;

/// Each round spawns the villagers and lives their day.
#[must_use]
pub fn workload() -> Workload {
    let almanac = Almanac::new(1).expect("the weather reaches no limit");
    let units = VILLAGERS as usize * almanac.minutes().len();
    let round = move || {
        for index in 0..VILLAGERS {
            let mut day = Day::spawn(1, index).expect("every villager can be spawned");
            day.live(&almanac, |_| {}).expect("no villager reaches a limit");
            std::hint::black_box(day);
        }
        0
    };
    let contestants = vec![Contestant { is_checked: false, ..Contestant::new("walkon", round) }];
    Workload { name: "Village".to_owned(), unit: "NPC-tick", units, contestants }
}
