//! 10,000 sheep, run by the plugin and by a plain loop: the same results, and what each costs.
//!
//! `cargo run --release -p bevy_walkon --example herd`

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

use bevy_app::{App, FixedUpdate};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use bevy_walkon::prelude::*;
use walkon::prelude::*;

const SEED: u64 = 7;
const SHEEP: u64 = 10_000;
const TICKS: u32 = 1_920;
const TICKS_BETWEEN_HOWLS: u32 = 640;
const DT: Duration = Duration::from_micros(15_625);
const RUNS: usize = 15;

enum Event {
    Howl,
    Bleat,
}

#[derive(Component, Default)]
struct Position(f32);

statechart! {
    chart Legs {
        context position: Position;
        events Event;
        let speed: f32;

        on Howl if chance!(0.3) => Bolting;
        state Grazing { after 2s..8s => Walking; }
        state Walking {
            during(dt) { position.0 += self.speed * dt.as_secs_f32(); }
            after 1s..3s => Grazing;
        }
        state Bolting {
            entry { emit!(Bleat); }
            during(dt) { position.0 -= 4.0 * self.speed * dt.as_secs_f32(); }
            when position.0 < 0.0 => Grazing;
        }
    }

    chart Voice {
        events Event;
        let pause: Duration;
        every self.pause => { emit!(Bleat); }
    }
}

variants! {
    npc Sheep {
        context Position;
        events Event;
        params { speed: f32 in 0.5..=1.5; pause: Duration in 5s..=20s; }
        components { legs: Legs { speed }; voice: Voice { pause }; }
    }
}

#[derive(Resource, Default)]
struct Bleats(usize);

/// How long the ticks took, and a checksum of where the sheep ended and how often they bleated.
type Run = (Duration, u64);

fn checksum<'a>(positions: impl Iterator<Item = &'a Position>, bleats: usize) -> u64 {
    let mut hasher = DefaultHasher::new();
    positions.for_each(|position| position.0.to_bits().hash(&mut hasher));
    bleats.hash(&mut hasher);
    hasher.finish()
}

fn in_a_loop() -> Result<Run> {
    let sheep = (0..SHEEP).map(|index| Sheep::spawn(SEED, index).map(|sheep| (sheep, Position::default())));
    let mut herd: Vec<_> = sheep.collect::<Result<_, _>>()?;
    let (mut emitted, mut bleats) = (Vec::new(), 0);

    let start = Instant::now();
    for tick in 1..=TICKS {
        if tick % TICKS_BETWEEN_HOWLS == 0 {
            for (sheep, position) in &mut herd {
                sheep.dispatch_with(position, &Event::Howl, &mut emitted)?;
            }
        }
        for (sheep, position) in &mut herd {
            sheep.tick_with(position, DT, &mut emitted)?;
        }
        bleats += emitted.drain(..).count();
    }
    Ok((start.elapsed(), checksum(herd.iter().map(|(_, position)| position), bleats)))
}

fn step_sheep(mut herd: Stage<Sheep, &mut Position>) {
    herd.step(|mut position, turn| turn.play(&mut *position));
}

fn count_bleats(mut emitted: MessageReader<Emitted<Event>>, mut bleats: ResMut<Bleats>) {
    bleats.0 += emitted.read().count();
}

fn in_bevy(count: u64) -> Result<Run> {
    let mut app = App::new();
    app.add_plugins((TimePlugin, WalkonPlugin::<Sheep>::new(step_sheep)))
        .add_systems(FixedUpdate, count_bleats.after(WalkonSystems::ALL))
        .init_resource::<Bleats>()
        .insert_resource(Time::<Fixed>::from_duration(DT))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let mut herd = Vec::new();
    for index in 0..count {
        herd.push(app.world_mut().spawn((Actor::<Sheep>::spawn(SEED, index)?, Position::default())).id());
    }
    app.update(); // No time passes in Bevy's first frame.

    let start = Instant::now();
    for tick in 1..=TICKS {
        if tick % TICKS_BETWEEN_HOWLS == 0 {
            app.world_mut().broadcast(Event::Howl);
        }
        app.update();
    }
    let (elapsed, world) = (start.elapsed(), app.world());
    Ok((elapsed, checksum(herd.iter().filter_map(|&sheep| world.get(sheep)), world.resource::<Bleats>().0)))
}

fn main() -> Result {
    let mut best = [Duration::MAX; 3];
    for _ in 0..RUNS {
        let runs = [in_a_loop()?, in_bevy(SHEEP)?, in_bevy(0)?];
        if runs[0].1 != runs[1].1 {
            return Err(format!("the checksums differ: {:016x} and {:016x}", runs[0].1, runs[1].1).into());
        }
        best = std::array::from_fn(|way| best[way].min(runs[way].0));
    }

    let [plain, bevy, empty] = best.map(|time| time.as_secs_f64() * 1e6 / f64::from(TICKS));
    println!("{SHEEP} sheep, {TICKS} ticks, best of {RUNS} runs; the checksums agree");
    println!("plain loop    {plain:6.1} µs a tick");
    println!("Bevy frame    {bevy:6.1} µs a tick, {:.2} times the loop", bevy / plain);
    println!("with no sheep {empty:6.1} µs a tick");
    Ok(())
}
