use bevy_ecs::prelude::*;
use bevy_walkon::prelude::*;
use walkon::prelude::*;

use crate::support::{Event, Event::*, Game};

#[derive(Component)]
struct Eggs(u32);
#[derive(Component)]
struct Brown;

statechart! {
    chart Hen {
        context eggs: u32;
        events Event;
        on Say(word) => { emit!(Said(*word)); }
        every 50ms..400ms => { *eggs += 1; emit!(Said(*eggs)); }
        exit { emit!(Bye); }
    }
}

fn play(plugin: WalkonPlugin<Hen>) -> Vec<(Entity, Event)> {
    let mut game = Game::new(plugin);
    let hens: Vec<_> =
        (0..300).map(|seed| game.spawn((Actor::new(Hen::new().seeded(seed)), Eggs(0)))).collect();
    // Other tables, and so another order in the query.
    hens.iter().step_by(3).for_each(|&hen| _ = game.world().entity_mut(hen).insert(Brown));
    hens.iter().step_by(7).for_each(|&hen| _ = game.world().entity_mut(hen).insert(Pace::FULL.scaled(1, 2)));
    game.frame(500).world().dispatch(hens[8], Say(99));
    game.command(hens[9], |hen| hen.stop_and_despawn::<Hen>());
    game.frame(500).emitted()
}

#[test]
fn a_parallel_step_gives_the_messages_of_one_in_the_order_of_the_entities() {
    let parallel = |mut hens: Stage<Hen, &mut Eggs>| hens.par_step(|mut eggs, turn| turn.play(&mut eggs.0));
    let by_key = |mut hens: Stage<Hen, (Entity, &mut Eggs)>| {
        hens.step_by_key(|(hen, _)| hen.index_u32(), |(_, mut eggs), turn| turn.play(&mut eggs.0));
    };
    let expected = play(WalkonPlugin::new(by_key));
    assert!(expected.len() > 900 && expected.iter().any(|&(_, event)| event == Bye));
    assert_eq!(play(WalkonPlugin::new(parallel)), expected);
}
