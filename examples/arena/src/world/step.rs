//! One tick of the world.

use glam::Vec2;

use super::rules::{self, MAX_TANKS, TANK_RADIUS};
use super::{Shell, World, angle};

impl World {
    /// Plays one tick: tanks move, guns fire, shells fly, and stations serve.
    ///
    /// Each phase ends for all tanks before the next begins, so two tanks can wreck each other.
    pub fn step(&mut self) {
        self.move_tanks();
        self.fire_guns();
        self.fly_shells();
        self.serve_tanks();
        self.ticks = self.ticks.saturating_add(1);
    }

    fn move_tanks(&mut self) {
        let mut origins = [Vec2::ZERO; MAX_TANKS];
        for (tank, origin) in self.tanks.iter_mut().zip(&mut origins) {
            *origin = tank.position;
            if tank.is_alive() {
                tank.drive();
            }
        }
        let shoves = self.shoves();
        for ((tank, origin), shove) in self.tanks.iter_mut().zip(origins).zip(shoves) {
            tank.position = self.map.walls.push_out(tank.position + shove, TANK_RADIUS);
            tank.velocity = (tank.position - origin) / rules::DT;
            tank.stats.distance += tank.position.distance(origin);
        }
    }

    /// How far each tank gives way to those that it overlaps: half of each overlap.
    fn shoves(&self) -> [Vec2; MAX_TANKS] {
        let mut shoves = [Vec2::ZERO; MAX_TANKS];
        for (index, tank) in self.tanks.iter().enumerate() {
            for (other_index, other) in self.tanks[..index].iter().enumerate() {
                let apart = tank.position - other.position;
                let overlap = 2.0 * TANK_RADIUS - apart.length();
                if overlap > 0.0 && tank.is_alive() && other.is_alive() {
                    let shove = apart.normalize_or(Vec2::X) * (overlap / 2.0);
                    shoves[index] += shove;
                    shoves[other_index] -= shove;
                }
            }
        }
        // More could take a tank's centre into a wall, from where no side is the way out.
        shoves.map(|shove| shove.clamp_length_max(TANK_RADIUS / 2.0))
    }

    fn fire_guns(&mut self) {
        for (owner, tank) in self.tanks.iter_mut().enumerate() {
            tank.reload = tank.reload.saturating_sub(1);
            if tank.controls.fire && tank.reload == 0 && tank.is_alive() {
                tank.reload = rules::RELOAD_TICKS;
                tank.stats.shots = tank.stats.shots.saturating_add(1);
                let direction = angle::direction(tank.aim());
                self.shells.push(Shell {
                    owner,
                    position: tank.position,
                    direction,
                    range: rules::SHELL_RANGE,
                });
            }
        }
    }

    fn fly_shells(&mut self) {
        self.impacts.clear();
        self.shells.retain_mut(|shell| {
            let Some(impact) = shell.fly(&self.map.walls, &self.tanks) else { return true };
            if let Some(victim) = impact.victim {
                let victim = &mut self.tanks[victim];
                let damage = rules::SHELL_DAMAGE.min(rules::MAX_DAMAGE - victim.damage);
                victim.damage = rules::MAX_DAMAGE.min(victim.damage + rules::SHELL_DAMAGE);
                victim.stats.damage_taken += damage;
                if let Some(owner) = self.tanks.get_mut(shell.owner) {
                    owner.stats.hits = owner.stats.hits.saturating_add(1);
                    owner.stats.damage_dealt += damage;
                }
            }
            self.impacts.push(impact);
            false
        });
    }

    fn serve_tanks(&mut self) {
        for tank in self.tanks.iter_mut().filter(|tank| tank.is_alive()) {
            let mut stations = self.map.stations.iter();
            let under =
                stations.find(|station| station.position.distance(tank.position) <= rules::STATION_RADIUS);
            tank.take_service(under.map(|station| station.kind));
        }
    }
}
