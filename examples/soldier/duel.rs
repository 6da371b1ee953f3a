//! The rules of a fight, and the simulated duels that the soldier's network learns from.

use std::error::Error;
use std::io::Write;
use std::time::Duration;

use walkon::{SpawnError, StepError, prelude::*};

const DAMAGE: f32 = 10.0;

/// The columns of the CSV, which are the inputs of the network.
pub const COLUMNS: [&str; 6] = ["health", "ammo", "aim", "enemy_health", "enemy_ammo", "enemy_aim"];

statechart! {
    chart Rifle {
        context ammo: u8;
        events Shot { Hit }
        let aim: f32;

        every 800ms..1200ms if *ammo > 0 => {
            *ammo -= 1;
            if chance!(self.aim) {
                emit!(Hit);
            }
        }
    }
}

variants! {
    npc Shooter {
        context u8;
        events Shot;
        params {
            health: f32 in 10.0..=100.0;
            ammo: u8 in 0..=30;
            aim: f32 in 0.3..=0.9;
        }
        components { rifle: Rifle { aim }; }
    }
}

/// Either side of a fight.
pub struct Fighter {
    pub health: f32,
    pub ammo: u8,
    shooter: Shooter,
}

impl Fighter {
    pub fn draw(seed: u64, index: u64) -> Result<Self, SpawnError> {
        let shooter = Shooter::spawn(seed, index)?;
        Ok(Self { health: shooter.params().health, ammo: shooter.params().ammo, shooter })
    }

    pub fn aim(&self) -> f32 {
        self.shooter.params().aim
    }

    pub fn is_down(&self) -> bool {
        self.health <= 0.0
    }

    /// In the order of [`COLUMNS`].
    pub fn against(&self, enemy: &Self) -> [f32; 6] {
        [self.health, self.ammo.into(), self.aim(), enemy.health, enemy.ammo.into(), enemy.aim()]
    }

    pub fn fire_at(&mut self, enemy: &mut Self, dt: Duration) -> Result<(), StepError> {
        if self.is_down() {
            return Ok(());
        }
        self.shooter.tick_with(&mut self.ammo, dt, &mut |Shot::Hit| enemy.health -= DAMAGE)
    }
}

/// Whether `own` brings `enemy` down. Running out of rounds is not a win.
fn wins(mut own: Fighter, mut enemy: Fighter) -> Result<bool, StepError> {
    let dt = Duration::from_millis(50);
    while own.ammo > 0 && !own.is_down() && !enemy.is_down() {
        own.fire_at(&mut enemy, dt)?;
        enemy.fire_at(&mut own, dt)?;
    }
    Ok(enemy.is_down())
}

/// What duel number `index` of `seed` began with, and whether the first fighter won it.
pub fn simulate(seed: u64, index: u64) -> Result<([f32; 6], bool), Box<dyn Error>> {
    let (own, enemy) = (Fighter::draw(seed, 2 * index)?, Fighter::draw(seed, 2 * index + 1)?);
    Ok((own.against(&enemy), wins(own, enemy)?))
}

pub fn write_csv(out: &mut impl Write, seed: u64, count: u64) -> Result<(), Box<dyn Error>> {
    writeln!(out, "{},won", COLUMNS.join(","))?;
    for index in 0..count {
        let (inputs, won) = simulate(seed, index)?;
        writeln!(out, "{},{}", inputs.map(|input| input.to_string()).join(","), u8::from(won))?;
    }
    Ok(())
}
