use crate::world::{Contact, Station, StationKind, Vec2};

/// All that a tank's components say to each other, in the order of the layers that say it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    // Sensors
    /// Fuel has fallen to the reserve.
    FuelLow,
    /// The tank has filled up.
    FuelFull,
    /// A shell has struck.
    Hit,
    /// Damage has reached what the crew will bear.
    DamageHigh,
    /// All damage is mended.
    Repaired,
    /// A sweep of a radar shows this enemy as the nearest.
    Echo(Contact),
    /// A radar that was clear shows an enemy.
    EnemySighted,
    /// A radar that showed an enemy is clear.
    EnemyOutOfSight,
    /// A sweep of a radar shows this station.
    StationSighted(Station),

    // Analysers
    /// The enemy is in range, and the gun is on it.
    ReadyToShoot,

    // Memorisers
    /// The enemy is known to be here.
    EnemyAt(Contact),
    /// The enemy is out of sight, and was last seen here.
    EnemyUnsure(Vec2),
    /// There is no telling where the enemy is.
    EnemyLost,
    /// This is now the nearest known station of its kind.
    NearestStation(Station),

    // Strategy
    /// Look for enemies and stations.
    Explore,
    /// Fight the enemy.
    Attack,
    /// Get away from the enemy.
    Flee,
    /// Go to a station of this kind, and stay on it.
    Visit(StationKind),

    // Tactics
    /// Find a way to this place.
    NewDestination(Vec2),
    /// Drive straight to this place.
    NewWaypoint(Vec2),
    /// The route has ended, or there is none. It stops the hull, and is an answer to the planners.
    RouteEnded,
    /// Give the route up.
    Halt,
    /// Keep the gun on this enemy.
    AimAt(Contact),
    /// Turn the turret round and round.
    Scan,
    /// Fire one shell.
    Shoot,

    // Executors
    /// The hull is at this waypoint. An answer to the pathfinder.
    WaypointReached(Vec2),
    /// Something was in the way. An answer to the pathfinder.
    Blocked,
    /// Drive forward.
    Forward,
    /// Reverse.
    Backward,
    /// Close the throttle.
    Stop,
    /// Turn the hull left.
    TurnLeft,
    /// Turn the hull right.
    TurnRight,
    /// Stop turning the hull.
    StopTurn,
    /// The gun should point this many radians farther right.
    Swing(f32),

    // Coordinators
    /// Turn the turret on the hull, from -1 for full left to 1 for full right.
    TurnTurret(f32),
}
