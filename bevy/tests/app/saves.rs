use bevy_walkon::{Inbox, prelude::*};
use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use crate::support::{Event, Event::*, Game};

statechart! {
    #[derive(Serialize, Deserialize)]
    chart Song {
        events Event;
        let verses: u32;
        on Say(verses) => { self.verses += *verses; }
        state Singing {
            entry { self.verses += 1; emit!(Said(self.verses)); }
            after 200ms..900ms => Singing;
        }
    }
}

variants! {
    #[derive(Serialize, Deserialize)]
    npc Lark { events Event; components { song: Song; } }
}

fn rest_of(game: &mut Game) -> Vec<Vec<Event>> {
    (0..50).map(|_| game.frame(100).emitted().into_iter().map(|(_, event)| event).collect()).collect()
}

#[test]
fn a_game_saved_halfway_finishes_the_same() {
    let mut game = Game::new(WalkonPlugin::<Lark>::default());
    let lark = game.spawn(Actor::<Lark>::spawn(7, 3).unwrap());
    game.frame(2500).emitted();
    game.world().broadcast(Say(100));

    let actor = game.world().get::<Actor<Lark>>(lark).unwrap();
    let save = serde_json::to_string(actor).unwrap();
    assert_eq!(save, serde_json::to_string::<Lark>(actor).unwrap());
    let waiting: Vec<_> = game.world().resource::<Inbox<Event>>().iter().map(|(_, event)| *event).collect();

    let mut loaded = Game::new(WalkonPlugin::<Lark>::default());
    loaded.spawn(serde_json::from_str::<Actor<Lark>>(&save).unwrap());
    waiting.into_iter().for_each(|event| loaded.world().broadcast(event));

    let rest = rest_of(&mut game);
    assert!(matches!(rest.concat()[..], [Said(101..), _, _, _, ..]), "{rest:?}");
    assert_eq!(rest_of(&mut loaded), rest);
}
