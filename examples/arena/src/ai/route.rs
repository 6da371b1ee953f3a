//! Path search.

use pathfinding::prelude::astar;

use super::geometry::CLEARANCE;
use crate::world::{Tile, Vec2, Walls};

const STRAIGHT: i32 = 10;
const DIAGONAL: i32 = 14;
const STEPS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// The waypoints that take a tank from `start` to `goal`, or none if there is no way.
pub fn plan(walls: &Walls, start: Vec2, goal: Vec2) -> Vec<Vec2> {
    if walls.is_clear_for(start, goal, CLEARANCE) {
        return vec![goal];
    }
    let Some(tiles) = search(walls, Walls::tile_at(start), Walls::tile_at(goal)) else { return Vec::new() };
    let places: Vec<Vec2> = tiles.into_iter().map(Walls::centre).chain([goal]).collect();

    // Only the places beyond which the tank cannot see are kept.
    let mut waypoints = Vec::new();
    for pair in places.windows(2) {
        if !walls.is_clear_for(waypoints.last().copied().unwrap_or(start), pair[1], CLEARANCE) {
            waypoints.push(pair[0]);
        }
    }
    waypoints.push(goal);
    waypoints
}

/// The shortest chain of free tiles that cuts no corner.
fn search(walls: &Walls, start: Tile, goal: Tile) -> Option<Vec<Tile>> {
    let neighbours = |&tile: &Tile| {
        let is_free = move |x, y| !walls.is_wall(tile + Tile::new(x, y));
        let open = STEPS.into_iter().filter(move |&(x, y)| is_free(x, y) && is_free(x, 0) && is_free(0, y));
        open.map(move |(x, y)| (tile + Tile::new(x, y), if x == 0 || y == 0 { STRAIGHT } else { DIAGONAL }))
    };
    let estimate = |&tile: &Tile| {
        let gap = (goal - tile).abs();
        STRAIGHT * gap.max_element() + (DIAGONAL - STRAIGHT) * gap.min_element()
    };
    astar(&start, neighbours, estimate, |&tile| tile == goal).map(|(tiles, _)| tiles)
}
