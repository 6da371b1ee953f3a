use bevy_ecs::prelude::*;
use bevy_walkon::prelude::*;
use walkon::prelude::*;

use crate::support::{Event, Event::*, Game, Parrot};

#[derive(Component, Clone, Default)]
struct Oozing;

statechart! {
    #[derive(Clone)]
    chart Slime {
        events Event;
        state Creeping { after 1s => Still { emit!(Beat); } }
        state Still {}
    }
}

variants! {
    #[derive(Clone)]
    npc Blob { events Event; components { slime: Slime; } }
}

#[test]
fn a_cloned_entity_goes_on_from_where_its_machines_were() {
    let plugins = (
        WalkonPlugin::<Slime>::default().mark::<Oozing>(SlimeStateId::Creeping),
        WalkonPlugin::<Blob>::default(),
    );
    let mut game = Game::new(plugins);
    let slime = game.spawn((Actor::new(Slime::new()), Actor::<Blob>::spawn(1, 0).unwrap()));
    let copy = game.frame(600).world().entity_mut(slime).clone_and_spawn();
    assert_eq!(game.frame(300).emitted(), []);
    assert!(game.has::<Oozing>(copy));
    assert_eq!(game.frame(100).emitted(), [(slime, Beat), (copy, Beat), (slime, Beat), (copy, Beat)]);
    assert!(!game.has::<Oozing>(copy));
}

#[test]
fn a_machine_that_cannot_be_cloned_is_reported() {
    let mut game = Game::new(WalkonPlugin::<Parrot>::default());
    let parrot = game.parrot();
    game.world().entity_mut(parrot).clone_and_spawn();
    let errors = game.frame(0).errors();
    assert!(
        matches!(&errors[..], [error] if error.contains("has no `app::support::Parrot`: derive `Clone`")),
        "{errors:?}"
    );
}
