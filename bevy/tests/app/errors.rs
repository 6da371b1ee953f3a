use bevy_app::Update;
use bevy_walkon::prelude::*;
use walkon::{StepErrorKind, prelude::*};

use crate::support::{Event, Event::*, Game};

statechart! {
    chart Dither {
        events Event;
        let is_torn: bool;
        state Calm { on Say(word) if !self.is_torn => { emit!(Said(*word)); } on Say => Stay; }
        state Stay { when self.is_torn => Go; on Bye => Calm; }
        state Go { when self.is_torn => Stay; }
    }
}

variants! {
    npc Sage {
        events Event;
        params { age: u8 in 20..=90; }
        components { mind: Dither; }
    }
    npc Misfit {
        params { low: u8 = 9; size: u8 in low..=3; }
    }
}

#[test]
fn a_step_error_is_reported_and_stops_nobody_else() {
    let mut game = Game::new(WalkonPlugin::<Dither>::default());
    let [a, torn, b] =
        [false, true, false].map(|is_torn| game.spawn(Actor::new(Dither::with(DitherData { is_torn }))));
    game.world().broadcast(Say(1));
    assert_eq!(game.frame(100).emitted(), [(a, Said(1)), (b, Said(1))]);

    // The event loops, and then so does the tick.
    let failures = game.take::<StepFailed>();
    let kinds: Vec<_> = failures.iter().map(|failure| (failure.entity, failure.error.kind())).collect();
    assert_eq!(kinds, [(torn, StepErrorKind::EndlessLoop); 2]);
    let errors = game.errors();
    assert_eq!(errors.len(), 2);
    assert!(errors[0].starts_with(&format!("Error: on entity {torn}, `Dither` in state")), "{errors:?}");
}

#[test]
fn an_npc_depends_on_its_seed_and_index_alone() {
    let mut game = Game::new(WalkonPlugin::<Sage>::default());
    for index in [3, 1, 2] {
        let entity = game.spawn(());
        game.command(entity, |entity| _ = entity.insert_npc::<Sage>(7, index));
        let age = game.world().get::<Actor<Sage>>(entity).unwrap().params().age;
        assert_eq!(age, Sage::spawn(7, index).unwrap().params().age);
    }
}

#[test]
fn a_spawn_error_is_reported() {
    let mut game = Game::new(WalkonPlugin::<Misfit>::default());
    let entity = game.spawn(());
    game.command(entity, |entity| _ = entity.insert_npc::<Misfit>(7, 4));
    let error = Misfit::spawn(7, 4).err().unwrap();
    let failures = game.frame(100).take::<SpawnFailed>();
    assert_eq!(failures.iter().map(|each| (each.entity, each.error)).collect::<Vec<_>>(), [(entity, error)]);
    assert_eq!(game.errors(), [format!("Error: on entity {entity}, {error}")]);
    assert!(!game.has::<Actor<Misfit>>(entity));
}

#[test]
fn an_event_of_a_type_that_nothing_hears_is_reported() {
    let mut game = Game::new(WalkonPlugin::<Dither>::default());
    game.world().broadcast(5_u8);
    let expected = "Error: no machine hears events of type `u8`: add a `WalkonPlugin` for one that does";
    assert_eq!(game.errors(), [expected]);
}

#[test]
#[expect(clippy::needless_borrows_for_generic_args, reason = "the mistake under test")]
fn a_reference_to_an_event_is_told_to_drop_the_ampersand() {
    let mut game = Game::new(WalkonPlugin::<Dither>::default());
    game.world().broadcast(&Bye);
    let expected = "Error: no machine hears events of type `&app::support::Event`: \
                    drop the `&`, since events are sent by value";
    assert_eq!(game.errors(), [expected]);
}

const NO_TIME: &str = "Error: no machine can start, because the app lacks `Time` or `Time<Real>`: \
                       add Bevy's `TimePlugin`, which `MinimalPlugins` and `DefaultPlugins` include";

#[test]
fn an_app_without_time_is_told_once() {
    for second in [WalkonPlugin::<Sage>::default(), WalkonPlugin::default().in_schedule(Update)] {
        let mut game = Game::bare();
        game.0.add_plugins((WalkonPlugin::<Dither>::default(), second));
        assert_eq!(game.frame(100).frame(100).errors(), [NO_TIME]);
    }
}

#[test]
fn so_is_one_that_runs_its_schedule_by_hand() {
    let mut game = Game::bare();
    game.0.add_plugins(WalkonPlugin::<Dither>::default().in_schedule(Update));
    (0..2).for_each(|_| game.world().run_schedule(Update));
    assert_eq!(game.errors(), [NO_TIME]);
}
