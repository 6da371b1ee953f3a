use bevy_ecs::prelude::*;
use bevy_time::Time;
use bevy_walkon::prelude::*;
use walkon::prelude::*;
use walkon::trace::Recorder;

use crate::support::{Event, Event::*, Game};

#[derive(Component)]
struct Hunger(f32);

#[derive(Component)]
struct Diary(Recorder);

statechart! {
    #[derive(Clone)]
    chart Cat {
        context hunger: Hunger;
        events Event;

        select Living {
            every 2s => reconsider;
            resume Back;
            on Say => Hiding;
            state Napping { score 0.5; when hunger.0 > 0.7 => succeed; }
            sequence Feeding {
                score hunger.0;
                cooldown 5s;
                state Stalking { after 1s => succeed; }
                state Eating { after 1s => succeed { hunger.0 = 0.0; } }
            }
        }
        state Hiding { after 500ms => Back; }
    }
}

fn step(mut cats: Stage<Cat, (&mut Hunger, &mut Diary)>, time: Res<Time>) {
    cats.step(|(mut hunger, mut diary), turn| {
        diary.0.set_time(time.elapsed() - time.delta());
        turn.play_with(&mut *hunger, &mut diary.0)
    });
}

#[test]
fn an_actor_has_the_trace_and_the_status_of_a_machine_in_a_loop() {
    for plugin in [WalkonPlugin::<Cat>::new(step), WalkonPlugin::new(step).let_sleep()] {
        let mut game = Game::new(plugin);
        let entity = game.spawn((Actor::new(Cat::new()), Hunger(0.0), Diary(Recorder::new(500))));
        let (mut cat, mut hunger, mut recorder) = (Cat::new(), Hunger(0.0), Recorder::new(500));
        for frame in 0..50 {
            if frame == 5 {
                (hunger.0, game.world().get_mut::<Hunger>(entity).unwrap().0) = (0.9, 0.9);
            }
            if frame == 12 {
                game.world().dispatch(entity, Say(1));
                cat.dispatch_with(&mut hunger, &Say(1), &mut recorder).unwrap();
            }
            cat.tick_with(&mut hunger, std::time::Duration::from_millis(100), &mut recorder).unwrap();
            let actor = game.frame(100).world().get::<Actor<Cat>>(entity).unwrap();
            assert_eq!(actor.status(&hunger), cat.status(&hunger), "frame {frame}");
        }
        let trace = game.world().get::<Diary>(entity).unwrap().0.trace().to_string();
        assert_eq!(trace, recorder.trace().to_string());
        assert!(trace.contains("enter Hiding") && trace.contains("exit Eating"), "{trace}");
    }
}
