//! Makes a map from a seed.

use super::{Dice, Map, Station, StationKind, Tile, Walls};

const LAST: Tile = Tile::new(Walls::WIDTH - 1, Walls::HEIGHT - 1);
/// The narrowest passage, in tiles.
const GAP: i32 = 2;
const PAIRS_OF_PIECES: usize = 6;
const ATTEMPTS: usize = 200;

impl Map {
    /// The map of this seed. It looks the same after a half turn, all its floor is connected, no passage is
    /// narrower than two tiles, and it has two stations of each kind.
    pub fn generate(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let mut tile_in =
            |x: [i32; 2], y: [i32; 2]| Tile::new(dice.between(x[0], x[1]), dice.between(y[0], y[1]));
        let starts = [tile_in([2, 5], [2, 5]), tile_in([2, 5], [14, 17])];
        let mut stations = [tile_in([8, 13], [2, 7]), tile_in([8, 13], [12, 17])];
        if dice.flip() {
            stations.reverse();
        }

        let walls = scatter_walls(&mut dice, &[starts, stations].concat());
        let both = |tile| [tile, LAST - tile].map(Walls::centre);
        let [[first, second], [third, fourth]] = starts.map(both);
        let stations = [StationKind::Fuel, StationKind::Repair]
            .into_iter()
            .zip(stations)
            .flat_map(|(kind, tile)| both(tile).map(|position| Station { kind, position }))
            .collect();
        Self { walls, stations, starts: [first, second, third, fourth] }
    }
}

/// A rectangle of tiles, with both corners included.
#[derive(Clone, Copy)]
struct Block {
    first: Tile,
    last: Tile,
}

impl Block {
    fn spanning(one: Tile, other: Tile) -> Self {
        Self { first: one.min(other).max(Tile::ONE), last: one.max(other).min(LAST - 1) }
    }

    fn mirrored(self) -> Self {
        Self { first: LAST - self.last, last: LAST - self.first }
    }

    /// Whether fewer than `gap` tiles lie between the two.
    fn crowds(self, other: Self, gap: i32) -> bool {
        (self.first - other.last).max(other.first - self.last).max_element() <= gap
    }

    /// Whether it leaves a slit along the border, where it should either touch it or leave a passage.
    fn pinches_border(self) -> bool {
        let gaps = [self.first - 1, LAST - 1 - self.last];
        gaps.iter().flat_map(Tile::to_array).any(|gap| (1..GAP).contains(&gap))
    }
}

/// A bar, an L or a box, as two blocks that overlap.
fn piece(dice: &mut Dice) -> [Block; 2] {
    let inset = GAP + 1;
    let corner = Tile::new(dice.between(inset, LAST.x - inset), dice.between(inset, LAST.y - inset));
    let mut arm = |axis: Tile| {
        let length = dice.between(2, 5) * if dice.flip() { 1 } else { -1 };
        Block::spanning(corner, corner + axis * length)
    };
    let (across, down) = (arm(Tile::X), arm(Tile::Y));
    match dice.between(0, 5) {
        0 => [across; 2],
        1 | 2 => [down; 2],
        3 => [Block::spanning(corner, corner + 1); 2],
        _ => [across, down],
    }
}

fn scatter_walls(dice: &mut Dice, keep_free: &[Tile]) -> Walls {
    let mut walls = Walls::border();
    let mut placed: Vec<Block> = Vec::new();
    for _ in 0..ATTEMPTS {
        let piece = piece(dice);
        let twin = piece.map(Block::mirrored);
        let fits = |block: &Block| {
            let covers = |&tile: &Tile| {
                [*block, block.mirrored()].iter().any(|block| block.crowds(Block::spanning(tile, tile), 1))
            };
            !block.pinches_border()
                && !keep_free.iter().any(covers)
                && !placed.iter().chain(&twin).any(|other| block.crowds(*other, GAP))
        };
        if !piece.iter().all(fits) {
            continue;
        }
        let mut built = walls.clone();
        for block in piece.iter().chain(&twin) {
            built.fill(block.first, block.last);
        }
        // An L against a corner of the border would wall a room off.
        if is_connected(&built, keep_free[0]) {
            walls = built;
            placed.extend(piece.iter().chain(&twin));
            if placed.len() == PAIRS_OF_PIECES * 4 {
                break;
            }
        }
    }
    walls
}

/// Floods the floor from `start`, a row at a time.
fn is_connected(walls: &Walls, start: Tile) -> bool {
    let mut reached = [0_u32; Walls::HEIGHT as usize];
    reached[start.y as usize] = 1 << start.x;
    loop {
        let before = reached;
        for y in 1..LAST.y as usize {
            let row = reached[y];
            reached[y] = (row | row << 1 | row >> 1 | reached[y - 1] | reached[y + 1]) & !walls.rows[y];
        }
        if reached == before {
            return reached == walls.rows.map(|row| !row);
        }
    }
}
