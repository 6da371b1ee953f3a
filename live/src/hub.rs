//! What a link and its probes share: the game's clock, what the page wants, and who is watched.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use walkon::__private::reload;

use crate::lock;
use crate::reloading::Reloading;
use crate::request::{Command, Order, Wish};
use crate::wire::Wire;

/// A page that is silent for this long has gone, and the game plays on without it.
const LEASE: Duration = Duration::from_secs(5);
/// For a group that the game does not serve.
const MOST_ORDERS: usize = 64;

pub(crate) struct Hub {
    pub wire: Wire,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    page: Option<Page>,
    /// How many times it has heard from a page. Each group reports once for each.
    polls: u64,
    run: Run,
    clock: Clock,
    /// The breakpoint that paused the game.
    hit: Option<Value>,
    watched: Option<(usize, u64)>,
    /// A place is free once its probe has been dropped.
    groups: Vec<Option<Mailbox>>,
    reloading: Reloading,
}

struct Page {
    wish: Arc<Wish>,
    heard: Instant,
}

struct Mailbox {
    name: String,
    /// That of its members' type.
    path: &'static str,
    orders: Vec<Order>,
    /// Whether its members are to get the numbers that have been reloaded.
    must_retune: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Run {
    #[default]
    Playing,
    Paused,
    OneFrame,
    UntilTransition,
}

/// The latest frame that has been played, with the game time at its start and at its end.
#[derive(Clone, Copy, Default)]
pub(crate) struct Clock {
    pub frame: u64,
    pub began: Duration,
    pub now: Duration,
}

/// What one group is to do in this frame.
pub(crate) struct Brief {
    pub wish: Arc<Wish>,
    pub polls: u64,
    pub orders: Vec<Order>,
    pub is_paused: bool,
}

impl Hub {
    pub fn new(wire: Wire) -> Self {
        Self { wire, state: Mutex::default() }
    }

    /// Gives a group its number, and a name that no other has.
    pub fn join(&self, wanted: &str, path: &'static str) -> (usize, String) {
        let groups = &mut lock(&self.state).groups;
        let (mut name, mut count) = (wanted.to_owned(), 1);
        while groups.iter().flatten().any(|group| group.name == name) {
            count += 1;
            name = format!("{wanted} {count}");
        }
        let number = groups.iter().position(Option::is_none).unwrap_or(groups.len());
        groups.resize_with(groups.len().max(number + 1), || None);
        groups[number] = Some(Mailbox { name: name.clone(), path, orders: Vec::new(), must_retune: false });
        (number, name)
    }

    pub fn part(&self, group: usize) {
        let mut state = lock(&self.state);
        state.groups[group] = None;
        state.watched.take_if(|(watched, _)| *watched == group);
    }

    pub fn is_playing(&self) -> bool {
        lock(&self.state).run != Run::Paused
    }

    pub fn clock(&self) -> Clock {
        lock(&self.state).clock
    }

    /// Notes that the frame from `began` to `now` is being played. Each of an engine's groups may say so.
    pub fn advance(&self, began: Duration, now: Duration) {
        let mut state = lock(&self.state);
        state.clock = Clock { frame: state.clock.frame + u64::from(now != state.clock.now), began, now };
        if state.run == Run::OneFrame {
            state.run = Run::Paused;
        }
    }

    /// Takes in what the page has sent, and answers with the state of the game as a whole.
    pub fn listen(&self) {
        let (requests, mut state) = (self.wire.receive(), lock(&self.state));
        if reload::IS_ON {
            self.reload(&mut state);
        }
        let is_asked = !requests.is_empty();
        for request in requests {
            match request {
                Ok(request) => {
                    state.page = request.wish.map(|wish| Page { wish: wish.into(), heard: Instant::now() });
                    request.commands.into_iter().for_each(|command| self.obey(&mut state, command));
                }
                Err(error) => self.tell(Err(format!("The game cannot read the page's request: {error}"))),
            }
        }
        state.page.take_if(|page| page.heard.elapsed() > LEASE);
        if state.page.is_none() {
            (state.run, state.hit) = (Run::Playing, None);
            state.groups.iter_mut().flatten().for_each(|group| group.orders.clear());
        } else if is_asked {
            state.polls += 1;
            self.wire.send(state.report(self.wire.dropped()));
        }
    }

    /// The report comes first, so that it is a frame later than the sources and counts the machines carried over.
    fn reload(&self, state: &mut State) {
        state.reloading.report(&self.wire);
        let Some(delivery) = self.wire.take_delivery() else { return };
        let generation = reload::generation();
        for path in state.reloading.take(delivery) {
            let groups = state.groups.iter_mut().flatten().filter(|group| group.path == path);
            if groups.map(|group| group.must_retune = true).count() == 0 {
                state.reloading.note_retuning(&path, "None was retuned, since no probe shows these NPCs.");
            }
        }
        if reload::generation() != generation {
            // It names a transition by its number in the old chart.
            state.hit = None;
        }
    }

    /// Runs `retune` if the workbench has asked for that, and passes on what it says.
    pub fn retune_if_asked(&self, group: usize, retune: impl FnOnce() -> String) {
        let asked = lock(&self.state).groups[group]
            .as_mut()
            .and_then(|group| std::mem::take(&mut group.must_retune).then_some(group.path));
        if let Some(path) = asked {
            let outcome = retune();
            lock(&self.state).reloading.note_retuning(path, &outcome);
        }
    }

    fn obey(&self, state: &mut State, command: Command) {
        let run = match command {
            Command::Pause => Run::Paused,
            Command::Resume => Run::Playing,
            Command::Step => Run::OneFrame,
            Command::Next if state.watched.is_none() => return self.tell(Err(NOBODY.into())),
            Command::Next => Run::UntilTransition,
            Command::Unwatch => return state.watched = None,
            Command::Order { group, order } => {
                return match state.groups.iter_mut().flatten().find(|each| each.name == group) {
                    Some(group) if group.orders.len() < MOST_ORDERS => group.orders.push(order),
                    Some(_) => self.wire.count_dropped(),
                    None => self.tell(Err(format!("The game has no group called `{group}`."))),
                };
            }
        };
        (state.run, state.hit) = (run, None);
    }

    /// `None` while no page is looking.
    pub fn brief(&self, group: usize) -> Option<Brief> {
        let mut state = lock(&self.state);
        let wish = Arc::clone(&state.page.as_ref()?.wish);
        let orders = std::mem::take(&mut state.groups[group].as_mut()?.orders);
        Some(Brief { wish, polls: state.polls, orders, is_paused: state.run == Run::Paused })
    }

    pub fn watched_in(&self, group: usize) -> Option<u64> {
        lock(&self.state).watched.filter(|&(watched, _)| watched == group).map(|(_, id)| id)
    }

    pub fn watch(&self, npc: Option<(usize, u64)>) {
        lock(&self.state).watched = npc;
    }

    /// Pauses after this frame, and watches `npc`. The first hit of a frame wins.
    pub fn hit(&self, npc: (usize, u64), describe: impl FnOnce() -> Value) {
        let mut state = lock(&self.state);
        if state.hit.is_none() && state.page.is_some() {
            (state.run, state.hit, state.watched) = (Run::Paused, Some(describe()), Some(npc));
        }
    }

    /// The watched NPC has taken a transition.
    pub fn note_transition(&self) {
        let mut state = lock(&self.state);
        if state.run == Run::UntilTransition {
            state.run = Run::Paused;
        }
    }

    /// Tells the page how a command has turned out.
    pub fn tell(&self, outcome: Result<String, String>) {
        let (Ok(text) | Err(text)) = &outcome;
        self.wire.send(json!({ "kind": "notice", "text": text, "isError": outcome.is_err() }));
    }
}

pub(crate) const NOBODY: &str = "No NPC is being watched: pick one first.";

impl State {
    fn report(&self, dropped: u64) -> Value {
        let name = |number: usize| self.groups[number].as_ref().map(|group| &group.name);
        let watched = self.watched.map(|(group, id)| json!({ "group": name(group), "id": id.to_string() }));
        json!({
            "kind": "game", "frame": self.clock.frame, "time": self.clock.now.as_secs_f64(),
            "isPaused": matches!(self.run, Run::Paused | Run::OneFrame), "hit": self.hit, "watched": watched, "dropped": dropped,
            "generation": reload::generation(), "groups": Vec::from_iter((0..self.groups.len()).filter_map(name)),
        })
    }
}
