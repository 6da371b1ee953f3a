use macroquad::color::Color;

use crate::world::StationKind;
use crate::world::rules::MAX_TANKS;

pub const PAGE: Color = Color::from_hex(0x0e1219);
pub const CARD: Color = Color::from_hex(0x171d28);
pub const FLOOR: Color = Color::from_hex(0x1b2230);
pub const GRID: Color = Color::from_hex(0x212a3a);
pub const WALL: Color = Color::from_hex(0x46536b);
pub const WALL_EDGE: Color = Color::from_hex(0x66769a);
pub const TEXT: Color = Color::from_hex(0xe9eef7);
pub const MUTED: Color = Color::from_hex(0x8f9bb3);
pub const FUEL: Color = Color::from_hex(0xf5cf4f);
pub const ARMOUR: Color = Color::from_hex(0x62d692);
pub const FIRE: Color = Color::from_hex(0xffe9b8);

/// In the order of [`TANK_NAMES`](crate::play::TANK_NAMES).
pub const TANKS: [Color; MAX_TANKS] = [
    Color::from_hex(0x54b4ff),
    Color::from_hex(0xff8a4c),
    Color::from_hex(0xc792ff),
    Color::from_hex(0x4fe0d2),
];

pub fn station(kind: StationKind) -> Color {
    match kind {
        StationKind::Fuel => FUEL,
        StationKind::Repair => ARMOUR,
    }
}

/// `from`, moved `share` of the way to `to`.
pub fn mix(from: Color, to: Color, share: f32) -> Color {
    Color::from_vec(from.to_vec().lerp(to.to_vec(), share))
}
