//! What the table of patches in `docs/saves.md` says of one load. It works from ids, which a save lacks.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde_json::Value;
use walkon::save::MisfitKind;

use crate::machines::{Loaded, NUMBER, Saved};
use crate::model::{Datum, Input, Kind, Name, ROOT, Timer, Version};

pub struct Load<'a> {
    pub old: &'a Version,
    pub new: &'a Version,
    pub saved: &'a Saved,
    pub loaded: &'a Loaded,
    /// The save of the new version's own spawn.
    pub spawned: &'a Value,
}

/// What a load should report, and whether it leaves more than timers to the next step.
#[derive(Default)]
struct Expected {
    misfits: Vec<MisfitKind>,
    needs_step: bool,
}

/// The id in a name such as `S7v2`. The chart itself has no name.
fn id(name: &Value) -> usize {
    name.as_str().unwrap().get(1..).map_or(ROOT, |rest| rest.split('v').next().unwrap().parse().unwrap())
}

fn ids(names: &Value) -> impl Iterator<Item = usize> {
    names.as_array().into_iter().flatten().map(id)
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

fn is_complete(game: &Version, active: &BTreeSet<usize>, id: usize) -> bool {
    let mut children = game.states[&id].children.iter();
    match game.states[&id].kind {
        Kind::Parallel => children.all(|&region| is_complete(game, active, region)),
        _ => children.any(|child| game.states[child].kind == Kind::Final && active.contains(child)),
    }
}

/// Adds to `active` what is entered by default at and inside `id`.
fn enter(game: &Version, active: &mut BTreeSet<usize>, id: usize) {
    active.insert(id);
    let children = &game.states[&id].children;
    let chosen = children.iter().find(|child| active.contains(child)).or(children.first());
    for child in
        children.iter().filter(|&child| game.states[&id].kind == Kind::Parallel || Some(child) == chosen)
    {
        enter(game, active, *child);
    }
}

/// Each timer of the state `owner` with its time left, or `None` once it is spent.
fn timers<'a>(game: &'a Version, save: &'a Value, owner: usize) -> Vec<(&'a Timer, Option<u64>)> {
    let rows = save["timers"].as_array().into_iter().flatten().filter(|row| id(&row[0]) == owner);
    let timers = &game.states[&owner].timers;
    assert_eq!(rows.clone().count(), timers.len(), "the timers of state {owner}");
    timers.iter().zip(rows.map(|row| row[3].as_u64())).collect()
}

impl Load<'_> {
    pub fn check(&self) {
        let Loaded { misfits, deadline, deadline_once_started, json_once_started: after, .. } = self.loaded;
        let mut expected = Expected::default();
        if after.get("components").is_some() {
            self.check_npc(&mut expected);
        } else {
            self.check_chart(&self.saved.json, after, &mut expected);
        }
        let names = |kinds: &[MisfitKind]| sorted(kinds.iter().map(|kind| format!("{kind:?}")));
        assert_eq!(names(misfits), names(&expected.misfits));
        assert_eq!(
            *deadline,
            if expected.needs_step { Some(Duration::ZERO) } else { *deadline_once_started }
        );
    }

    fn check_npc(&self, expected: &mut Expected) {
        let Self { old, new, spawned, .. } = *self;
        let (before, after) = (&self.saved.json, &self.loaded.json_once_started);
        if new.variants.iter().any(|name| name.id == id(&before["variant"])) {
            assert_eq!(id(&after["variant"]), id(&before["variant"]));
        } else {
            expected.misfits.push(MisfitKind::VariantGone);
            assert_eq!(after["variant"], spawned["variant"]);
        }
        let entry = |save: &Value, map: &str, name: Name| save[map][name.to_string()].clone();
        for name in new.params.iter().map(|param| param.name) {
            let kept = old.param(name.id).map(|param| entry(before, "params", param.name));
            assert_eq!(
                entry(after, "params", name),
                kept.unwrap_or(entry(spawned, "params", name)),
                "{name}"
            );
        }
        let slot = |save, name| entry(save, "components", name);
        for &name in &new.extras {
            let kept = old.extras.iter().find(|old| old.id == name.id).map(|&old| slot(before, old));
            expected.needs_step |= kept.is_none() && slot(spawned, name).get("Idle").is_some();
            assert_eq!(slot(after, name), kept.unwrap_or(slot(spawned, name)), "{name}");
        }

        let (before, after) = (slot(before, old.brain), slot(after, new.brain));
        let chart = |slot: &Value| slot.as_object().unwrap().values().next().unwrap().clone();
        if before.get("Idle").is_none() {
            self.check_chart(&chart(&before), &chart(&after), expected);
        } else if new.rival == Some(0) {
            expected.misfits.push(MisfitKind::ComponentGone);
            expected.needs_step = true;
            // Its data is left out, as that follows the saved parameters.
            for key in ["active", "timers", "streams"] {
                assert_eq!(chart(&after)[key], chart(&slot(spawned, new.brain))[key]);
            }
        } else {
            assert_eq!(after, before);
        }
    }

    fn check_chart(&self, before: &Value, after: &Value, expected: &mut Expected) {
        let Self { old, new, .. } = *self;
        let was_active: BTreeSet<_> = ids(&before["active"]).chain([ROOT]).collect();
        let (kept, gone): (Vec<usize>, Vec<_>) =
            was_active.iter().partition(|id| new.states.contains_key(id));
        expected.misfits.extend(gone.iter().map(|_| MisfitKind::StateGone));
        let at_load: BTreeSet<_> = kept.iter().flat_map(|&id| new.lineage(id)).collect();
        let mut active = at_load.clone();
        enter(new, &mut active, ROOT);
        assert_eq!(sorted(ids(&after["active"]).chain([ROOT])), sorted(active.clone()), "active states");
        let entered = sorted(active.difference(&at_load).copied());
        assert_eq!(sorted(self.loaded.log.entered.clone()), entered, "entry actions");

        let had_done =
            |id| was_active.contains(&id) && old.hears_done(id) && is_complete(old, &was_active, id);
        let done = active.iter().copied().filter(|&id| new.hears_done(id) && is_complete(new, &active, id));
        let done = sorted(done.filter(|&id| !had_done(id) || !is_complete(new, &at_load, id)));
        assert_eq!(sorted(self.loaded.log.done.clone()), done, "`on done` actions");

        let data = || active.iter().flat_map(|id| new.states[id].data.iter().map(move |datum| (id, datum)));
        let values = data()
            .map(|(id, datum)| (datum.name.id, self.value(datum) + 1000 * u32::from(entered.contains(id))));
        assert_eq!(self.loaded.log.data, BTreeMap::from_iter(values), "data");
        let needs_context = data().any(|(_, datum)| datum.input == Input::Context);
        expected.needs_step |= needs_context || !entered.is_empty() || !done.is_empty();

        for &id in &active {
            let saved = if was_active.contains(&id) { timers(old, before, id) } else { Vec::new() };
            timers(new, after, id).into_iter().for_each(|(timer, left)| check_timer(timer, left, &saved));
        }
        self.check_histories(before, after, expected);
    }

    /// What `datum` holds before any entry action.
    fn value(&self, datum: &Datum) -> u32 {
        let own = datum.name.id as u32;
        if let Some(&saved) = self.saved.data.get(&datum.name.id).filter(|_| !datum.is_skipped) {
            return saved;
        }
        match datum.input {
            Input::Nothing => own,
            Input::Context => own + NUMBER,
            Input::ChartData(id) => own + self.new.chart_datum(id).map_or(0, |input| self.value(input)),
            Input::Param(id) => {
                let params = &self.loaded.json_once_started["params"];
                let param = self.new.param(id).and_then(|param| params[param.name.to_string()].as_u64());
                param.map_or(own, |value| value as u32)
            }
        }
    }

    fn check_histories(&self, before: &Value, after: &Value, expected: &mut Expected) {
        let histories = self.new.states.iter().filter_map(|(&id, state)| Some((id, state.history?)));
        for (owner, is_deep) in histories {
            let (name, mut remembered) = (format!("H{owner}"), BTreeSet::new());
            for id in ids(&before["history"][&name]) {
                if self.new.states.contains_key(&id) {
                    let path = self.new.lineage(id).take_while(|&id| id != owner);
                    remembered.extend(path.filter(|&id| is_deep || self.new.parent(id) == Some(owner)));
                } else {
                    expected.misfits.push(MisfitKind::RememberedStateGone);
                }
            }
            assert_eq!(sorted(ids(&after["history"][&name])), sorted(remembered), "{name}");
        }
    }
}

fn check_timer(timer: &Timer, left: Option<u64>, saved: &[(&Timer, Option<u64>)]) {
    let is_same =
        |old: &Timer| old.id == timer.id && (old.millis == timer.millis || old.target == timer.target);
    let kept = saved.iter().find(|(old, _)| is_same(old)).map(|&(_, left)| left);
    // A spent timer that now leads out of its state starts again.
    if let Some(kept) = kept.filter(|kept| kept.is_some() || timer.target.is_none()) {
        assert_eq!(left, kept, "timer {} keeps its time", timer.id);
    } else {
        let whole = timer.millis * 1_000_000..=(timer.millis + 50 * u64::from(timer.is_random)) * 1_000_000;
        assert!(left.is_some_and(|left| whole.contains(&left)), "timer {} starts afresh: {left:?}", timer.id);
    }
}
