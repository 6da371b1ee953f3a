use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::rules::MAX_TANKS;

/// A square of the map, by column and row. Tile `(x, y)` covers `x..x + 1` and `y..y + 1`.
pub type Tile = IVec2;

/// Which tiles are solid. Everything outside the map is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Walls {
    /// Bit `x` of row `y` is tile `(x, y)`.
    pub(super) rows: [u32; Walls::HEIGHT as usize],
}

impl Walls {
    /// Columns of tiles, with the border.
    pub const WIDTH: i32 = 32;
    /// Rows of tiles, with the border.
    pub const HEIGHT: i32 = 20;

    /// The border and nothing else.
    pub fn border() -> Self {
        let mut rows = [1 | 1 << (Self::WIDTH - 1); Self::HEIGHT as usize];
        rows[0] = u32::MAX;
        rows[Self::HEIGHT as usize - 1] = u32::MAX;
        Self { rows }
    }

    /// Makes the rectangle from `first` to `last` solid, both included.
    pub fn fill(&mut self, first: Tile, last: Tile) {
        for y in first.y.max(0)..=last.y.min(Self::HEIGHT - 1) {
            for x in first.x.max(0)..=last.x.min(Self::WIDTH - 1) {
                self.rows[y as usize] |= 1 << x;
            }
        }
    }

    /// Every tile of the map, row by row.
    pub fn tiles() -> impl Iterator<Item = Tile> {
        (0..Self::HEIGHT).flat_map(|y| (0..Self::WIDTH).map(move |x| Tile::new(x, y)))
    }

    /// The tile that holds `point`.
    pub fn tile_at(point: Vec2) -> Tile {
        // `floor` is a library call on baseline x86-64, and this is the hottest line of the game.
        let floor = |value: f32| (value as i32).saturating_sub(i32::from(value < (value as i32) as f32));
        Tile::new(floor(point.x), floor(point.y))
    }

    /// The middle of `tile`.
    pub fn centre(tile: Tile) -> Vec2 {
        tile.as_vec2() + 0.5
    }

    /// Whether `tile` is solid.
    pub fn is_wall(&self, tile: Tile) -> bool {
        let row = self.rows.get(tile.y as usize);
        !(0..Self::WIDTH).contains(&tile.x) || row.is_none_or(|row| row >> tile.x & 1 == 1)
    }

    /// How far along the line, from 0 to 1, the first wall is. `None` if the line is clear.
    pub fn cast(&self, from: Vec2, to: Vec2) -> Option<f32> {
        let mut tile = Self::tile_at(from);
        let line = to - from;
        if self.is_wall(tile) || !line.is_finite() {
            return Some(0.0);
        }
        let step = Tile::new(if line.x < 0.0 { -1 } else { 1 }, if line.y < 0.0 { -1 } else { 1 });
        let per_tile = line.abs().recip();
        let to_edge = ((tile + step.max(Tile::ZERO)).as_vec2() - from).abs();
        let mut next = Vec2::select(line.cmpeq(Vec2::ZERO), Vec2::INFINITY, to_edge / line.abs());
        loop {
            let axis = usize::from(next.y < next.x);
            let along = next[axis];
            if along > 1.0 {
                return None;
            }
            tile[axis] += step[axis];
            next[axis] += per_tile[axis];
            if self.is_wall(tile) {
                return Some(along);
            }
        }
    }

    /// Whether no wall is between two points.
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.cast(from, to).is_none()
    }

    /// Whether a circle of at most half a tile's radius can slide from one free place to another.
    pub fn is_clear_for(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let side = (to - from).normalize_or_zero().perp() * radius;
        self.is_clear(from + side, to + side) && self.is_clear(from - side, to - side)
    }

    /// Moves a circle out of the walls that it overlaps, so that it slides along them.
    pub(super) fn push_out(&self, mut centre: Vec2, radius: f32) -> Vec2 {
        let home = Self::tile_at(centre);
        if self.is_wall(home) {
            return centre;
        }
        // Sides come before corners, or the seams of a flat wall would catch the circle.
        for offset in [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)] {
            let tile = home + Tile::from(offset);
            if self.is_wall(tile) {
                let nearest = centre.max(tile.as_vec2()).min(tile.as_vec2() + 1.0);
                let away = centre - nearest;
                if away.length_squared() < radius * radius {
                    centre = nearest + away.normalize_or_zero() * radius;
                }
            }
        }
        centre
    }
}

/// What a station does for a tank that stands on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StationKind {
    /// Fills it up.
    Fuel,
    /// Mends its damage.
    Repair,
}

/// A place that serves any tank, and never runs out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Station {
    /// What it does.
    pub kind: StationKind,
    /// Its centre.
    pub position: Vec2,
}

/// All that stands still in a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    /// The solid tiles.
    pub walls: Walls,
    /// The fuel and repair stations.
    pub stations: Vec<Station>,
    /// Where each tank starts, facing the middle.
    pub starts: [Vec2; MAX_TANKS],
}

impl Map {
    /// The width and height.
    pub const SIZE: Vec2 = Vec2::new(Walls::WIDTH as f32, Walls::HEIGHT as f32);

    /// A map with only the border, no stations and a start in each corner, to build a scenario on.
    pub fn empty() -> Self {
        let (top, bottom) = (Vec2::new(3.5, 3.5), Vec2::new(3.5, Self::SIZE.y - 3.5));
        let starts = [top, Self::SIZE - top, bottom, Self::SIZE - bottom];
        Self { walls: Walls::border(), stations: Vec::new(), starts }
    }
}
