//! Six guards, one bed, and a link.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use walkon::crowd::{Key, Outcome};
use walkon::{Crowd, Pool, prelude::*};
use walkon_live::{Link, Probe};

use crate::workbench::{Workbench, address_file, order};

pub const BRAIN: &str = "link::game::Brain";
const FRAME: Duration = Duration::from_millis(100);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Noise(u8),
    Heard,
    Yawn,
    Go(i32, i32),
}

pub struct Cx<'a> {
    me: Key,
    is_night: bool,
    beds: &'a mut Pool<u8>,
}

statechart! {
    #[derive(Clone, Serialize, Deserialize)]
    pub chart Ears {
        events Event;
        state Listening { on Noise(level) if *level > 3 => { emit!(Heard); } }
    }

    #[derive(Clone, Serialize, Deserialize)]
    pub chart Brain {
        context cx: Cx<'_>;
        events Event;
        let patience: Duration = 5s;
        state Calm {
            on Heard => Searching;
            on Yawn => Asleep;
            on Go(x, y) => Going(x + y);
            when cx.is_night => Choosing;
        }
        state Searching { after self.patience => Calm; }
        state Going(steps: i32) {}
        state Asleep {
            claim bed: u8 in cx.beds by cx.me;
            on Heard => Calm;
        }
        select Choosing {
            state Dicing { score 0.75; }
            state Reading { score 0.25; }
        }
    }
}

variants! {
    #[derive(Clone, Serialize, Deserialize)]
    pub npc Guard {
        context Cx<'_>;
        events Event;
        params { sight: f32 in 10.0..=20.0; }
        components { ears: Ears; brain: Brain; }
        variant Regular {}
        variant Lookout { set sight in 80.0..=90.0; }
    }
}

pub struct Game {
    pub link: Link,
    pub probe: Probe<Guard>,
    pub guards: Crowd<Guard>,
    pub beds: Pool<u8>,
    pub is_night: bool,
    pub outcome: Outcome<Event>,
    pub frames: u32,
    pub file: PathBuf,
    _folder: tempfile::TempDir,
}

impl Game {
    /// Guard 5 is the only lookout.
    pub fn new() -> Self {
        let (_folder, file) = address_file();
        let link = Link::at(&file);
        let probe = link.probe("guards").with_data().with_events();
        let variant = |index| if index == 5 { GuardVariant::Lookout } else { GuardVariant::Regular };
        let guards = (0..6).map(|index| Guard::spawn_as(variant(index), 1, index).unwrap()).collect();
        let (beds, outcome) = (Pool::from_iter([(7, 1)]), Outcome::new());
        Self { link, probe, guards, beds, is_night: false, outcome, frames: 0, file, _folder }
    }

    pub fn frame(&mut self) {
        let Self { link, probe, guards, beds, outcome, .. } = self;
        let is_night = self.is_night;
        if link.frame(FRAME) {
            self.frames += 1;
            guards.tick(FRAME, outcome, |me, turn| probe.play(me, turn, &mut Cx { me, is_night, beds }));
        }
        probe.serve(guards, outcome, |me, visit| visit.play(&mut Cx { me, is_night, beds }));
    }

    /// Plays up to `count` frames, and says how many were not paused.
    pub fn play(&mut self, count: u32) -> u32 {
        let before = self.frames;
        (0..count).for_each(|_| self.frame());
        self.frames - before
    }

    pub fn tell(&mut self, index: u64, event: Event) {
        let me = Key::from_bits(index);
        let cx = &mut Cx { me, is_night: self.is_night, beds: &mut self.beds };
        assert!(self.probe.dispatch(&mut self.guards, me, cx, &event, &mut self.outcome));
    }

    pub fn guard(&self, index: u64) -> &Guard {
        self.guards.get(Key::from_bits(index)).unwrap()
    }
}

/// A paused game with a page that looks at it.
pub struct Session {
    pub game: Game,
    pub page: Workbench,
}

impl Session {
    pub fn new() -> Self {
        let game = Game::new();
        let mut session = Self { page: Workbench::open(&game.file), game };
        session.run("pause");
        session
    }

    pub fn watching(index: u64) -> Self {
        let mut session = Self::new();
        session.order(json!({ "do": "watch", "id": index.to_string() }));
        session
    }

    pub fn look(&mut self) -> Vec<Value> {
        self.page.ask(&[], || self.game.frame())
    }

    pub fn run(&mut self, command: &str) -> Vec<Value> {
        self.page.ask(&[json!({ "do": command })], || self.game.frame())
    }

    pub fn order(&mut self, what: Value) -> Vec<Value> {
        self.page.ask(&[order("guards", what)], || self.game.frame())
    }

    /// The error with which the game refuses an order.
    #[track_caller]
    pub fn refusal(&mut self, what: Value) -> String {
        let reports = self.order(what);
        let notice = crate::workbench::last(&reports, "notice");
        assert_eq!(notice["isError"], true, "{notice}");
        notice["text"].as_str().unwrap().into()
    }
}
