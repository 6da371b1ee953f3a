//! How a tank fights, as somebody watching it could tell. Nothing here looks inside its mind.

use walkon_lab::score::{Measures, Trial, TrialError};

use crate::ai::{Tank, default_tank};
use crate::game::Match;
use crate::world::{Map, Vehicle, World, angle, rules};

/// A tank that is slower than this, in tiles a second, is standing still.
const STILL: f32 = 0.2;

/// One tick, as it looks on the screen.
struct Frame<'a> {
    before: &'a Vehicle,
    tank: &'a Vehicle,
    enemy: &'a Vehicle,
    /// Whether the enemy is within a shell's range, with no wall between.
    is_engaged: bool,
}

/// A habit's name, whether only engaged ticks count, and the figure whose mean over ticks it is.
type Habit = (&'static str, bool, fn(&Frame) -> f32);

const HABITS: [Habit; 10] = [
    ("speed", false, |frame| frame.tank.velocity.length()),
    ("standing still", false, |frame| f32::from(frame.tank.velocity.length() < STILL)),
    ("reversing", false, |frame| {
        f32::from(frame.tank.velocity.dot(angle::direction(frame.tank.heading)) < -STILL)
    }),
    ("hull turning", false, |frame| angle::wrap(frame.tank.heading - frame.before.heading).abs() / rules::DT),
    ("gun turning", false, |frame| angle::wrap(frame.tank.aim() - frame.before.aim()).abs() / rules::DT),
    ("fighting distance", true, |frame| frame.tank.position.distance(frame.enemy.position)),
    ("closing speed", true, |frame| frame.tank.velocity.dot(angle::direction(frame.bearing()))),
    ("circling speed", true, |frame| frame.tank.velocity.perp_dot(angle::direction(frame.bearing())).abs()),
    ("gun off target", true, |frame| angle::wrap(frame.tank.aim() - frame.bearing()).abs()),
    ("rate of fire", true, |frame| (frame.tank.stats.shots - frame.before.stats.shots) as f32 / rules::DT),
];

impl Frame<'_> {
    fn bearing(&self) -> f32 {
        angle::of(self.enemy.position - self.tank.position)
    }
}

/// A duel against the default tank on the map of the seed, which measures [`habits`](Self::habits) and `win`.
#[derive(Clone, Copy, Debug)]
pub struct Style;

impl Style {
    /// The names of the measures of behaviour.
    pub fn habits() -> [&'static str; HABITS.len()] {
        HABITS.map(|(name, ..)| name)
    }
}

impl Trial<Tank> for Style {
    fn run(&self, tank: Tank, seed: u64) -> Result<Measures, TrialError> {
        let side = usize::from(seed % 2 == 1);
        let mut drivers = vec![tank.into(), default_tank(seed, 0).into()];
        drivers.swap(0, side);
        let mut game = Match::new(Map::generate(seed), drivers)?;

        let mut totals = [(0.0, 0.0); HABITS.len()];
        while !game.is_over() {
            let before = game.world().tanks()[side].clone();
            game.step()?;
            let frame = frame(game.world(), side, &before);
            for ((sum, ticks), (_, needs_enemy, figure)) in totals.iter_mut().zip(HABITS) {
                if frame.is_engaged || !needs_enemy {
                    *sum += f64::from(figure(&frame));
                    *ticks += 1.0;
                }
            }
        }

        let win = game.world().winner().map_or(0.5, |winner| f64::from(winner == side));
        let mut measures = Measures::new().with(Measures::WIN, win);
        for ((sum, ticks), name) in totals.into_iter().zip(Self::habits()) {
            // Tanks that never met showed no fighting.
            measures = measures.with(name, sum / f64::max(ticks, 1.0));
        }
        Ok(measures)
    }
}

fn frame<'a>(world: &'a World, side: usize, before: &'a Vehicle) -> Frame<'a> {
    let (tank, enemy) = (&world.tanks()[side], &world.tanks()[1 - side]);
    let is_engaged = tank.position.distance(enemy.position) <= rules::SHELL_RANGE
        && world.map().walls.is_clear(tank.position, enemy.position);
    Frame { before, tank, enemy, is_engaged }
}
