//! What a probe does for one group of NPCs, whatever holds them.

mod breakpoints;
pub(crate) mod catalogue;
mod census;
mod orders;
mod search;
mod tap;
pub(crate) mod watch;

use std::cell::OnceCell;
use std::fmt::Debug;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use serde_json::json;
use walkon::__private::reload;
use walkon::{Machine, Step, Tuning};

pub use tap::Tap;

use crate::hub::{Brief, Clock, Hub};
use crate::request::Wish;
use crate::values::{Codec, ReadEvent};
use crate::{lock, report};
use breakpoints::Breakpoints;
use catalogue::Catalogue;
use census::Census;
use tap::Recording;
use watch::Watch;

/// The NPCs of a group, each under a number that never names another.
pub trait Members<T> {
    /// How many there are.
    fn count(&self) -> usize;
    /// Shows each. Its timers may lag.
    fn for_each(&self, visit: impl FnMut(u64, &T));
    /// Whether this one is still there.
    fn contains(&self, id: u64) -> bool;
    /// Lends one, with its timers up to date.
    fn change<R>(&mut self, id: u64, change: impl FnOnce(&mut T) -> R) -> Option<R>;
    /// What the game's author knows it by.
    fn label(id: u64) -> String;
}

/// No crowd or engine gives out these ids, since their generations would be used up.
const NOBODY: u64 = u64::MAX;
const EVERYBODY: u64 = u64::MAX - 1;

pub(crate) struct Group<T: Machine> {
    pub hub: Arc<Hub>,
    pub number: usize,
    pub name: String,
    /// Whose turns go through a tap. It is all that the turn of any other NPC reads.
    followed: AtomicU64,
    recording: Recording<T::Event>,
    session: Mutex<Session<T>>,
}

pub(crate) struct Session<T: Machine> {
    pub codec: Option<Codec<T>>,
    pub read_event: Option<ReadEvent<T::Event>>,
    /// The game's, or the one that was last applied to the whole group.
    pub tuning: Tuning<T>,
    /// That as it was typed, if it came from the page.
    tuning_text: Option<String>,
    /// Read when a page first looks, and again after a reload.
    catalogue: OnceCell<Catalogue<T>>,
    /// Whether the page's catalogue is from before a reload.
    has_new_catalogue: bool,
    pub watch: Option<Watch<T>>,
    wish: Arc<Wish>,
    /// The last of the hub's polls that has been answered.
    answered: u64,
    breakpoints: Breakpoints,
    census: Census,
    /// In an engine, each group may follow another time.
    own_clock: Option<Clock>,
}

impl<T: Machine> Session<T> {
    fn catalogue(&self) -> &Catalogue<T> {
        self.catalogue.get_or_init(Catalogue::read)
    }

    /// Renews all that numbers states and transitions, if anything has been reloaded.
    fn follow_reloads(&mut self) {
        if !reload::IS_ON || self.catalogue().generation == reload::generation() {
            return;
        }
        let catalogue = Catalogue::read();
        if !catalogue.has_same_charts(self.catalogue()) {
            self.breakpoints = Breakpoints::resolve(&self.wish.breakpoints, &catalogue.parts);
            self.watch.iter_mut().for_each(Watch::restart_log);
        }
        (self.catalogue, self.has_new_catalogue) = (catalogue.into(), true);
    }
}

impl<T: Machine + 'static> Group<T> {
    pub fn new(hub: Arc<Hub>, name: &str) -> Self
    where
        T::Event: Debug,
    {
        let (number, name) = hub.join(name, std::any::type_name::<T>().split('<').next().unwrap_or_default());
        let (wish, breakpoints, census, catalogue, has_new_catalogue, answered) = Default::default();
        let (codec, read_event, tuning, tuning_text, watch, own_clock) = Default::default();
        let session = Session {
            codec,
            read_event,
            tuning,
            tuning_text,
            catalogue,
            has_new_catalogue,
            watch,
            wish,
            answered,
            breakpoints,
            census,
            own_clock,
        };
        let (followed, recording) = (NOBODY.into(), Recording::new());
        Self { hub, number, name, followed, recording, session: Mutex::new(session) }
    }

    pub fn session(&self) -> MutexGuard<'_, Session<T>> {
        lock(&self.session)
    }

    fn clock(&self, session: &Session<T>) -> Clock {
        session.own_clock.unwrap_or_else(|| self.hub.clock())
    }

    pub fn advance(&self, began: Duration, now: Duration) {
        self.hub.advance(began, now);
        let clock = &mut self.session().own_clock;
        *clock = Some(Clock { frame: clock.map_or(0, |clock| clock.frame) + 1, began, now });
    }

    #[inline(always)]
    pub fn follows(&self, id: u64) -> bool {
        let followed = self.followed.load(Relaxed);
        followed == id || followed == EVERYBODY
    }

    pub fn serve<M: Members<T>>(&self, members: &mut M) {
        let session = &mut *self.session();
        if reload::IS_ON {
            self.hub.retune_if_asked(self.number, || self.retune_all(session, members));
        }
        let Some(Brief { wish, polls, orders, is_paused }) = self.hub.brief(self.number) else {
            session.watch = None;
            return self.followed.store(NOBODY, Relaxed);
        };
        session.follow_reloads();
        let is_asked = std::mem::replace(&mut session.answered, polls) != polls;
        if wish.breakpoints != session.wish.breakpoints {
            session.breakpoints = Breakpoints::resolve(&wish.breakpoints, &session.catalogue().parts);
        }
        let is_urgent = is_paused || !orders.is_empty() || wish != session.wish;
        session.wish = wish;
        self.follow_watched(session, members);
        orders.into_iter().for_each(|order| self.obey(order, session, members));
        let watched = session.watch.as_ref().map_or(NOBODY, |watch| watch.id);
        self.followed.store(if session.breakpoints.has_any() { EVERYBODY } else { watched }, Relaxed);
        if is_asked {
            self.answer(session, members, is_urgent);
        }
    }

    /// Starts or stops recording, if the page, the game or a breakpoint has picked another NPC.
    fn follow_watched<M: Members<T>>(&self, session: &mut Session<T>, members: &M) {
        let Some(id) = self.hub.watched_in(self.number) else { return session.watch = None };
        if !members.contains(id) {
            self.hub.watch(None);
            self.hub.tell(Err(format!("{} {} is not in the game any more.", self.name, M::label(id))));
            session.watch = None;
        } else if session.watch.as_ref().is_none_or(|watch| watch.id != id) {
            session.watch = Some(Watch::new(id, M::label(id)));
        }
    }

    fn answer(&self, session: &mut Session<T>, members: &impl Members<T>, is_urgent: bool) {
        let is_new =
            std::mem::take(&mut session.has_new_catalogue) || !session.wish.known.contains(&self.name);
        if is_new {
            let mut report = session.catalogue().report();
            report["group"] = json!(self.name);
            report["tuning"] = json!(session.tuning_text.clone().unwrap_or_else(|| session.tuning.to_toml()));
            report["hasData"] = json!(session.codec.is_some());
            report["hasEvents"] = json!(session.read_event.is_some());
            self.hub.wire.send(report);
        }
        let frame = self.clock(session).frame;
        if session.wish.counted != self.name {
            session.census = Census::default();
        } else if session.census.begin_if_due(frame, members.count(), is_urgent || is_new) {
            let counts = census::count(members, &session.catalogue().parts);
            let report =
                json!({ "kind": "census", "group": self.name, "size": members.count(), "counts": counts });
            self.hub.wire.send(report);
        }
        if let Some(watch) = &mut session.watch {
            watch.has_news |= is_urgent || is_new;
            // A status is dear, so while the NPC stays in its states every other poll goes without.
            watch.is_asked |= watch.has_news || watch.has_moved || session.answered.is_multiple_of(2);
        }
    }

    pub fn visited(&self) -> Option<u64> {
        self.session().watch.as_ref().filter(|watch| watch.wants_visit()).map(|watch| watch.id)
    }

    pub fn look<C: ?Sized>(&self, machine: &mut T, context: &mut C)
    where
        T: Step<C>,
    {
        let session = &mut *self.session();
        let now = self.clock(session).now;
        let Some(watch) = &mut session.watch else { return };
        if let Some(outcome) = watch.rewind(machine, context, now) {
            self.hub.tell(outcome);
        }
        watch.keep_moment(machine, now);
        if std::mem::take(&mut watch.is_asked) {
            let (catalogue, wish) = (session.catalogue.get_or_init(Catalogue::read), &session.wish);
            let mut report = json!({
                "kind": "npc", "group": self.name, "id": watch.id.to_string(), "label": watch.label,
                "variant": catalogue.variant(machine),
            });
            if let Some(codec) = &session.codec {
                if watch.has_news {
                    report["traits"] = json!(codec.shown_traits(machine));
                }
                if wish.fields {
                    report["fields"] = codec.fields(machine).unwrap_or_else(|error| json!(error));
                }
            }
            let (status, question) = (machine.status(context), wish.question.as_ref());
            self.hub.wire.send_later(report::npc(report, watch, status, &catalogue.parts, question));
        }
    }
}

impl<T: Machine> Drop for Group<T> {
    fn drop(&mut self) {
        self.hub.part(self.number);
    }
}
