#[path = "../../../live/tests/link/workbench.rs"]
mod workbench;

use bevy_ecs::prelude::*;
use bevy_walkon::{LivePlugin, Picked, prelude::*};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use walkon::prelude::*;

use crate::support::Game;
use workbench::{Workbench, address_file, last, order, rows};

#[derive(Component)]
struct Fuel(u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Signal {
    Strike,
    Flare,
}

statechart! {
    #[derive(Clone, Serialize, Deserialize)]
    chart Torch {
        context fuel: Fuel;
        events Signal;
        let sparks: u8 = 1;
        state Out { on Strike => Lit { emit!(Flare); } }
        state Lit { after 2s => Out; when fuel.0 == 0 => Out; }
    }
}

fn burn(mut torches: Stage<Torch, &mut Fuel>) {
    torches.step(|mut fuel, turn| turn.play(&mut *fuel));
}

fn burn_in_parallel(mut torches: Stage<Torch, &mut Fuel>) {
    torches.par_step(|mut fuel, turn| turn.play(&mut *fuel));
}

struct Session {
    game: Game,
    page: Workbench,
    torches: [Entity; 3],
}

impl Session {
    /// It begins paused.
    fn new(plugin: WalkonPlugin<Torch>) -> Self {
        let (_folder, file) = address_file();
        let live = LivePlugin::<Torch>::new(burn).with_data().with_events().at(&file);
        let mut game = Game::new((bevy_app::TaskPoolPlugin::default(), plugin, live));
        let torches = [(); 3].map(|()| game.spawn((Actor::new(Torch::new()), Fuel(5))));
        let mut session = Self { game, page: Workbench::open(&file), torches };
        session.ask(json!({ "do": "pause" }));
        session
    }

    fn ask(&mut self, command: Value) -> Vec<Value> {
        self.page.ask(Vec::from_iter(command.is_object().then_some(command)).as_slice(), || {
            _ = self.game.frame(100)
        })
    }

    fn torch(&mut self, index: usize) -> &Torch {
        self.game.0.world().get::<Actor<Torch>>(self.torches[index]).unwrap()
    }
}

#[test]
fn a_paused_app_can_be_looked_at_changed_stepped_and_rewound() {
    for plugin in [WalkonPlugin::new(burn), WalkonPlugin::new(burn).let_sleep()] {
        let mut session = Session::new(plugin);
        let (torch, paused_at) = (session.torches[1], session.game.clock().elapsed());
        session.game.world().entity_mut(torch).insert(Picked);
        session.page.wish["counted"] = json!("Torch");
        assert_eq!(last(&session.ask(Value::Null), "npc")["label"], torch.to_string());

        session.ask(order("Torch", json!({ "do": "send", "event": "Strike" })));
        let reports = session.ask(Value::Null);
        assert_eq!(last(&reports, "census")["counts"], json!([[0, 2, 1]]));
        assert!(rows(&reports).contains(&"when fuel.0 == 0 => Out [false]".into()));
        let emitted =
            session.game.world().resource_mut::<Messages<Emitted<Signal>>>().drain().collect::<Vec<_>>();
        assert_eq!(
            Vec::from_iter(emitted.into_iter().map(|each| (each.sender, each.event))),
            [(torch, Signal::Flare)]
        );

        session.ask(order("Torch", json!({ "do": "set", "pointer": "/data/sparks", "value": "9" })));
        assert_eq!(session.torch(1).data().sparks, 9);
        let reports = session.ask(order("Torch", json!({ "do": "find", "traits": "sparks = 9" })));
        assert_eq!(last(&reports, "found")["count"], 1);
        assert_eq!(session.game.clock().elapsed(), paused_at);

        session.ask(json!({ "do": "step" }));
        assert!(rows(&session.ask(Value::Null)).contains(&"after 2s => Out [1.90s left]".into()));
        session.ask(order("Torch", json!({ "do": "rewind", "moment": 0 })));
        assert!(session.torch(1).is_in(TorchStateId::Out) && session.torch(1).data().sparks == 1);
    }
}

#[test]
fn a_breakpoint_stops_virtual_time_until_the_page_resumes() {
    for plugin in [WalkonPlugin::new(burn).let_sleep(), WalkonPlugin::new(burn_in_parallel)] {
        let mut session = Session::new(plugin);
        let name = "Lit after 2s => Out";
        session.page.wish["breakpoints"] =
            json!([{ "chart": "app::live::Torch", "name": name, "any": true }]);
        session.ask(json!({ "do": "resume" }));
        let (torch, struck_at) = (session.torches[2], session.game.clock().elapsed());
        session.game.world().dispatch(torch, Signal::Strike);
        (0..40).for_each(|_| _ = session.game.frame(100));
        assert_eq!((session.game.clock().elapsed() - struck_at).as_millis(), 2000);
        assert_eq!(last(&session.ask(Value::Null), "npc")["label"], torch.to_string());
        session.ask(json!({ "do": "resume" }));
        assert!(!session.game.frame(100).clock().is_paused());
    }
}

#[test]
fn a_pause_that_the_game_made_outlasts_the_pages() {
    let mut session = Session::new(WalkonPlugin::new(burn));
    session.ask(json!({ "do": "resume" }));
    session.game.frame(100).clock().pause();
    session.ask(json!({ "do": "pause" }));
    session.ask(json!({ "do": "resume" }));
    assert!(session.game.frame(100).clock().is_paused());
}
