//! A chart of 1,000 states, which `build.rs` writes.
#![cfg(test)]

use core::time::Duration;

use walkon::prelude::*;

include!(concat!(env!("OUT_DIR"), "/tower.rs"));

#[test]
fn events_reach_every_room() {
    assert_eq!(TowerStateId::ALL.len(), 1000);
    let (mut tower, mut visited) = (Tower::new(), 0);
    for room in 1..960 {
        tower.dispatch(&mut visited, &Event::Next).unwrap();
        let expected = [format!("Floor{}", room / 24), format!("Room{room}")];
        assert!(tower.active().map(TowerStateId::name).eq(expected));
    }
    assert_eq!(visited, (0..960).sum());
}

#[test]
fn timers_reach_the_top_floor_in_a_small_machine() {
    let mut tower = Tower::new();
    tower.tick(&mut 0, Duration::from_secs(39)).unwrap();
    assert!(tower.is_in(TowerStateId::Room936));
    assert!(size_of::<Tower>() <= 16);
}
