//! The page's commands for one group.

use serde_json::json;
use walkon::{Machine, Tuning};

use super::watch::Watch;
use super::{Group, Members, Session, search};
use crate::hub::NOBODY;
use crate::request::Order;
use crate::values::NO_DATA;

/// For an NPC that an engine does not step.
const MOST_EVENTS: usize = 64;

impl<T: Machine + 'static> Group<T> {
    pub(super) fn obey(&self, order: Order, session: &mut Session<T>, members: &mut impl Members<T>) {
        match self.try_to_obey(order, session, members) {
            Ok(None) => {}
            Ok(Some(done)) => self.hub.tell(Ok(done)),
            Err(error) => self.hub.tell(Err(error)),
        }
    }

    fn try_to_obey<M: Members<T>>(
        &self,
        order: Order,
        session: &mut Session<T>,
        members: &mut M,
    ) -> Result<Option<String>, String> {
        let clock = self.clock(session);
        match order {
            Order::Watch { id } => {
                let id = id.parse().map_err(|_| format!("`{id}` is not the id of an NPC."))?;
                self.hub.watch(Some((self.number, id)));
                self.follow_watched(session, members);
                Ok(None)
            }
            Order::Find(query) => {
                let mut report = search::find(&query, members, session.catalogue(), session.codec.as_ref())?;
                report["group"] = json!(self.name);
                self.hub.wire.send(report);
                Ok(None)
            }
            Order::Send { event } => {
                let read = session.read_event.ok_or("To send events, add `.with_events()` in the game.")?;
                let watch = session.watch.as_mut().ok_or(NOBODY)?;
                if watch.events.len() >= MOST_EVENTS {
                    return Err(format!("{MOST_EVENTS} events are already waiting for this NPC."));
                }
                watch.send(read(&event)?, clock);
                Ok(Some(format!("Sent {}.", event.trim())))
            }
            Order::Set { pointer, value } => {
                let (codec, watch) =
                    (session.codec.as_ref().ok_or(NO_DATA)?, session.watch.as_mut().ok_or(NOBODY)?);
                let name = pointer.rsplit('/').next().unwrap_or_default();
                let set = |machine: &mut T| {
                    let changed = codec.with_field(machine, &pointer, &value);
                    let changed = changed.map_err(|error| format!("`{name}` is unchanged: {error}"))?;
                    watch.keep(machine, clock.now, format!("before `{name}` was set"));
                    *machine = changed;
                    Ok(Some(format!("Set {name} to {}.", value.trim())))
                };
                members.change(self.hub.watched_in(self.number).ok_or(NOBODY)?, set).ok_or(NOBODY)?
            }
            Order::Tune { toml, all } => {
                let tuning = Tuning::from_toml(&toml).map_err(|error| error.to_string())?;
                let mut ids = Vec::new();
                if all {
                    members.for_each(|id, _| ids.push(id));
                    (session.tuning, session.tuning_text) = (tuning.clone(), Some(toml));
                } else {
                    ids.push(session.watch.as_ref().ok_or(NOBODY)?.id);
                }
                self.retune(&tuning, &ids, session, members).map(Some)
            }
            Order::Rewind { moment } => {
                session.watch.as_mut().ok_or(NOBODY)?.rewinds_to = Some(moment);
                Ok(None)
            }
        }
    }

    /// Gives every member the numbers that a spawn would have now.
    pub(super) fn retune_all(&self, session: &mut Session<T>, members: &mut impl Members<T>) -> String {
        let mut ids = Vec::new();
        members.for_each(|id, _| ids.push(id));
        self.retune(&session.tuning.clone(), &ids, session, members).unwrap_or_else(|failure| failure)
    }

    fn retune<M: Members<T>>(
        &self,
        tuning: &Tuning<T>,
        ids: &[u64],
        session: &mut Session<T>,
        members: &mut M,
    ) -> Result<String, String> {
        let now = self.clock(session).now;
        if let Some(watch @ &mut Watch { id, .. }) = session.watch.as_mut() {
            members.change(id, |machine| watch.keep(machine, now, "before the tuning".into()));
        }
        let failure = |&id: &u64| Some((id, members.change(id, |machine| tuning.retune(machine))?.err()?));
        let failures = Vec::from_iter(ids.iter().filter_map(failure));
        let done = format!("Retuned {} of the {}.", ids.len() - failures.len(), self.name);
        match failures.first() {
            None => Ok(done),
            Some((id, error)) => Err(format!(
                "{done} {} keep their numbers, such as {}: {error}",
                failures.len(),
                M::label(*id)
            )),
        }
    }
}
