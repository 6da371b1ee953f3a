//! The game loop in Rust, on a plain `Crowd`. Usage: SEED SAVE_TO LOAD_FROM

use std::time::Duration;
use std::{env, fs};

use guards::{BrainStateId, Cx, Event, Guard, GuardVariant, Point, Senses, Watch};
use walkon::crowd::Outcome;
use walkon::{Crowd, Pace, Tuning, prelude::*};

const GUARDS: usize = 6;

fn play(
    crowd: &mut Crowd<Guard>,
    watch: &mut Watch,
    outcome: &mut Outcome<Event>,
    senses: &mut [Senses],
    frames: std::ops::Range<i32>,
) {
    for frame in frames {
        for (row, senses) in (0..).zip(&mut *senses) {
            let distance = (3 * frame - 60 - 8 * row).abs() as f32;
            *senses = Senses { thief: Point { x: frame, y: -row }, distance, is_dark: frame >= 30 };
        }
        crowd.tick(Duration::from_millis(250), outcome, |me, turn| {
            turn.play(&mut Cx { me, senses: &senses[me.index()], watch })
        });
        for (key, event) in outcome.emitted.drain(..) {
            match event {
                Event::Shoot { at, weapon } => {
                    println!("{frame}: {} shoots {} at {},{}", key.index(), weapon as u8, at.x, at.y)
                }
                Event::GaveUp => println!("{frame}: {} gives up", key.index()),
                Event::Noise(_) => {}
            }
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [seed, save_to, load_from] = &Vec::from_iter(env::args().skip(1))[..] else {
        return Err("expected SEED SAVE_TO LOAD_FROM".into());
    };
    let (mut crowd, mut watch, mut outcome) = (Crowd::<Guard>::new(), Watch::default(), Outcome::new());
    let (tuning, mut senses) = (
        Tuning::<Guard>::from_toml("params.sight = { min = 15 }")?,
        [Senses { distance: 99.0, ..Senses::default() }; GUARDS],
    );
    let mut keys = Vec::new();
    for index in 0..GUARDS as u64 {
        let guard = tuning.spawn(seed.parse()?, index)?;
        let (params, rank) =
            (guard.params(), if guard.variant() == GuardVariant::Veteran { "veteran" } else { "recruit" });
        println!(
            "{index} is a {rank} who sees {} m and searches {} ms",
            params.sight,
            params.patience.as_millis()
        );
        keys.push(crowd.insert(guard));
    }
    crowd.set_pace(keys[5], Pace::every(Duration::from_secs(1)));
    crowd.dispatch(
        keys[0],
        &mut Cx { me: keys[0], senses: &senses[0], watch: &mut watch },
        &Event::Noise(9),
        &mut outcome,
    );
    play(&mut crowd, &mut watch, &mut outcome, &mut senses, 0..20);

    fs::write(save_to, walkon_export::save(&crowd, &watch)?)?;
    let (crowd, mut watch) = walkon_export::load::<Guard, Watch>(&fs::read(load_from)?)?;
    let mut crowd = crowd.into_exact()?;
    crowd.stop_and_remove(
        keys[1],
        &mut Cx { me: keys[1], senses: &senses[1], watch: &mut watch },
        &mut outcome,
    );
    crowd.broadcast(&Event::Noise(5), &mut outcome, |me, turn| {
        turn.play(&mut Cx { me, senses: &senses[me.index()], watch: &mut watch })
    });
    play(&mut crowd, &mut watch, &mut outcome, &mut senses, 20..40);
    for (key, guard) in crowd.iter() {
        println!("{} is {}", key.index(), if guard.is_in(BrainStateId::Calm) { "calm" } else { "alert" });
    }
    Ok(())
}
