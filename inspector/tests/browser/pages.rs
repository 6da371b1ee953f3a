//! Writes the pages that `page.test.mjs` opens into the folder that it is given.

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

use walkon::trace::Recorder;
use walkon::{Tuning, prelude::*};
use walkon_inspector::{Inspector, Population, Replay, Shape};

const AWKWARD: &str = "</script><!-- <script> <b>\"it's\"</b> &amp; \\ {code} 見張り حارس";

statechart! {
    chart Eyes {
        #[derive(Debug)]
        events Event { Noise, Alarm, Calm, Say(&'static str), Leave }
        state Open { on Noise => { emit!(Alarm); } }
    }

    chart Sentry {
        context courage: u8;
        events Event;
        parallel OnDuty {
            on Leave => Gone;
            state Legs {
                state Patrolling {
                    deep history Resume;
                    on Alarm if *courage > 5 => Fighting;
                    on Alarm => Hiding;
                    state North { after 1s => South; }
                    state South { after 1s => North; }
                }
                state Fighting { on Calm => one_of { 3 => Resume, 1 => Hiding }; }
                state Hiding { on Calm => Resume; after 1h => Dozing; }
                state Dozing { on Noise => Hiding; }
            }
            state Mouth {
                /// </script><b>"見張り"</b>
                state Тихо { on Say(words) if *words != "</script><b>" => Тихо; }
            }
        }
        final Gone {}
    }

    chart Jumpy from Sentry {
        context courage: u8;
        remove state Dozing;
        guard Hiding: on Calm if *courage > 0;
        add to Legs { state Shaking { after 2s => Hiding; } }
        add to Fighting { on Noise => Shaking; }
    }

    chart Life {
        context tired: u8;
        events Event;
        select Living {
            every 1s => reconsider;
            resume Back;
            on Alarm => Cowering;
            state Idle { score 0.5; }
            sequence Sleep {
                score f32::from(*tired);
                cooldown 20s on failure;
                state Going { retry 1 after 1s; on Noise => fail; after 1s => succeed; }
                state Lying { requires *tired < 9 else Going; commit for 5s; after 9s => succeed; }
            }
        }
        state Cowering { after 3s => Back; }
    }
}

variants! {
    npc Guard {
        context u8;
        events Event;
        params { rank: u8 in 1..=3; shift: Duration in 30min..=4h; }
        layer senses { eyes: Eyes; }
        layer mind { brain: one_of { 3 => Sentry, 1 => Jumpy }; }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder for the pages")?);
    let second = Duration::from_secs(1);

    let mut guard =
        Guard::population(1).flatten().find(|guard| guard.brain().name() == "Sentry").ok_or("none")?;
    let mut recorder = Recorder::new(1000);
    guard.tick_with(&mut 1, second, &mut recorder)?;
    for event in [Event::Noise, Event::Say(AWKWARD), Event::Calm, Event::Leave] {
        guard.dispatch_with(&mut 1, &event, &mut recorder)?;
    }
    let mut replay = Replay::new([2.0, 1.0], [Shape::circle([f32::NAN, 0.0], 1.0)]);
    replay.frame(second, [Shape::circle([1.0, 0.5], 0.4).color("#00f"), Shape::text([0.0; 2], 0.1, AWKWARD)]);
    replay.frame(Duration::ZERO, [Shape::polygon([[0.0, 0.0], [2.0, 0.0], [1.0, 1.0]]).color("#f00")]);
    let tuning = Tuning::<Guard>::default();
    Inspector::of_npc::<Guard>()
        .title(AWKWARD)
        .trace(recorder.trace())
        .replay(replay)
        .population(Population::of(&tuning, 1, (0..299).chain([u64::MAX, 0]))?)
        .save(folder.join("guard.html"))?;
    std::fs::write(folder.join("last-guard.txt"), tuning.explain(1, u64::MAX)?.to_string())?;

    Inspector::of_chart::<Jumpy>().save(folder.join("jumpy.html"))?;

    let (mut life, mut recorder) = (Life::new(), Recorder::new(1000));
    for mut tired in [0, 1, 1, 0] {
        life.tick_with(&mut tired, second, &mut recorder)?;
    }
    Inspector::of_chart::<Life>().trace(recorder.trace()).save(folder.join("life.html"))?;

    let (mut sentry, mut recorder) = (Sentry::new(), Recorder::new(100_000));
    for _ in 0..30_000 {
        sentry.tick_with(&mut 1, second, &mut recorder)?;
    }
    Ok(Inspector::of_chart::<Sentry>().trace(recorder.trace()).save(folder.join("long.html"))?)
}
