//! The game's numbers. Lengths are in tiles, angles in radians, and rates per second.

use std::time::Duration;

/// Ticks in a second of game time.
pub const TICKS_PER_SECOND: u32 = 30;
/// One tick, for charts. It is rounded up, so that a timer of 1 s fires on the 30th tick.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000_u64.div_ceil(TICKS_PER_SECOND as u64));
/// One tick in seconds.
pub const DT: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// A match that lasts this many ticks is a draw.
pub const TIME_LIMIT: u32 = 120 * TICKS_PER_SECOND;

/// The fewest tanks in a match.
pub const MIN_TANKS: usize = 2;
/// The most tanks in a match.
pub const MAX_TANKS: usize = 4;

/// A tank collides as a circle of this radius, which must stay under half a tile.
pub const TANK_RADIUS: f32 = 0.45;
/// Speed at full throttle.
pub const FORWARD_SPEED: f32 = 3.0;
/// Speed in full reverse.
pub const REVERSE_SPEED: f32 = 2.0;
/// The share of its speed that a tank keeps without fuel.
pub const CRAWL: f32 = 0.35;
/// How fast the hull turns.
pub const HULL_TURN_RATE: f32 = 2.4;
/// How fast the turret turns on the hull.
pub const TURRET_TURN_RATE: f32 = 3.6;

/// A full tank of fuel.
pub const MAX_FUEL: f32 = 100.0;
/// Fuel burnt at full throttle, whether or not a wall is in the way.
pub const FUEL_BURN_RATE: f32 = 3.5;
/// The damage that wrecks a tank.
pub const MAX_DAMAGE: f32 = 100.0;

/// Ticks from one shot to the next.
pub const RELOAD_TICKS: u32 = 30;
/// A shell's speed.
pub const SHELL_SPEED: f32 = 14.0;
/// How far from the tank's centre a shell falls.
pub const SHELL_RANGE: f32 = 10.0;
/// The damage of one hit.
pub const SHELL_DAMAGE: f32 = 12.5;

/// The reach of the hull radar, which sees all round.
pub const HULL_RADAR_RANGE: f32 = 5.0;
/// The reach of the turret radar.
pub const TURRET_RADAR_RANGE: f32 = 12.0;
/// How far to either side of the gun the turret radar sees.
pub const TURRET_RADAR_HALF_ANGLE: f32 = 0.45;

/// A station serves a tank whose centre is this near to its own.
pub const STATION_RADIUS: f32 = 0.9;
/// Fuel gained on a fuel station.
pub const REFUEL_RATE: f32 = 35.0;
/// Damage mended on a repair station.
pub const REPAIR_RATE: f32 = 20.0;
