//! Matches each part of a changed chart to the compiled data and Rust, or reports what needs a rebuild.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use walkon_model::codec::encode;
use walkon_model::{
    CHART_DATA, Call, Chart, CodeId, DataUse, Layout, Limits, Location, MACHINE, Piece, ROOT,
};
use walkon_model::{Role, Room, Script, State, StoreId, Test, Text, Transition, Trigger};

use super::carry::LARGEST;
use super::edition::Edition;
use crate::reload::Refusal;

/// A chart that the build can run.
pub(super) struct Fit {
    pub chart: Chart,
    pub layout: Layout,
    pub essence: String,
    /// The build's number for each store. One without fields needs none.
    pub stores: Vec<Option<StoreId>>,
    /// Pairs of a call's address and the build's number for that call, sorted by address.
    pub pieces: Vec<(usize, usize)>,
}

impl Fit {
    pub fn of_build(chart: Chart) -> Self {
        let stores: Vec<_> = (0..chart.stores.len()).map(|store| Some(StoreId(store))).collect();
        let (pieces, _) = match_pieces(&chart, &chart, &stores);
        Self { layout: Layout::new(&chart, true), essence: essence(&chart), chart, stores, pieces }
    }

    pub fn new(mut chart: Chart, essence: String, built: &Edition) -> Result<Self, Vec<Refusal>> {
        let (layout, stores) = (Layout::new(&chart, true), match_stores(&chart, built.chart));
        let whole = changes_to_the_whole(&chart, &layout, built);
        let mut refusals: Vec<_> = whole.map(|reason| refusal(&chart[ROOT].location, reason)).collect();
        for store in chart.state_stores().filter(|&id| stores[id.0].is_none() && !chart[id].fields.is_empty())
        {
            let State { label, location, .. } = &chart[chart[store].state];
            refusals.push(refusal(location, format!("the data of `{label}` is new, or has changed")));
        }
        refusals.extend(unknown_events(&chart, built.chart));
        let switches = built.chart.switches();
        for (store, name) in chart.switches() {
            if stores[store.0].is_some_and(|store| !switches.contains(&(store, name))) {
                refusals.push(refusal(
                    &chart[chart[store].state].location,
                    format!("the switch `{name}` is new"),
                ));
            }
        }
        prepare(&mut chart);
        let (pieces, missing) = match_pieces(&chart, built.chart, &stores);
        for refusal in missing {
            if !refusals.contains(&refusal) {
                refusals.push(refusal);
            }
        }
        if refusals.is_empty() { Ok(Self { chart, layout, essence, stores, pieces }) } else { Err(refusals) }
    }
}

pub(super) fn refusal(location: &Location, reason: String) -> Refusal {
    Refusal { file: location.file.as_ref().into(), line: location.line, reason }
}

pub(super) fn address(call: &Call) -> usize {
    core::ptr::from_ref(call).addr()
}

/// A canonical form, equal for two charts that behave the same, wherever and however they are written.
pub(super) fn essence(chart: &Chart) -> String {
    let (mut chart, blank) = (chart.clone(), |text: &mut Text| *text = Text::default());
    chart.for_each_type(&mut |ty| *ty = MACHINE);
    chart.for_each_call(&mut |call| {
        call.location = Location::default();
        call.text.iter_mut().chain([&mut call.function.text]).for_each(blank);
    });
    for state in &mut chart.states {
        (state.location, state.docs) = Default::default();
        state.transitions.iter_mut().for_each(|transition| transition.location = Location::default());
    }
    for store in &mut chart.stores {
        store.derives.clear();
        store.fields.iter_mut().for_each(|field| field.docs.clear());
    }
    encode(&chart)
}

fn changes_to_the_whole(chart: &Chart, layout: &Layout, built: &Edition) -> impl Iterator<Item = String> {
    let limits = |&Limits { steps, queue, deferred, sent }: &Limits| [steps, queue, deferred, sent];
    let mut reasons = Vec::new();
    for (has_changed, reason) in [
        (
            chart[CHART_DATA].id != built.chart[CHART_DATA].id,
            "the chart's data, context or events have changed",
        ),
        (chart.semantics != built.chart.semantics, "the chart's semantics have changed"),
        (limits(&chart.limits) != limits(&built.chart.limits), "the chart's limits have changed"),
        (layout.defers && !built.layout.defers, "this is the chart's first `defer`"),
        (layout.has_audiences && !built.layout.has_audiences, "this is the chart's first private sub-chart"),
    ] {
        reasons.extend(has_changed.then(|| reason.into()));
    }
    for (field, old) in chart[CHART_DATA].fields.iter().zip(&built.chart[CHART_DATA].fields) {
        if field.name == old.name
            && field.value.as_ref().map(|call| call.id) != old.value.as_ref().map(|call| call.id)
        {
            reasons.push(format!("the first value of `{}` has changed", field.name));
        }
    }
    let rooms = [layout.room, built.layout.room.with_spare(), LARGEST].map(amounts);
    let [needed, spare, largest] = rooms;
    for (((what, needed), (_, spare)), (_, largest)) in needed.into_iter().zip(spare).zip(largest) {
        let reason =
            if needed > spare { "the build has no room for more" } else { "a reload cannot carry so many" };
        reasons.extend((needed > spare.min(largest)).then(|| format!("{reason} {what}")));
    }
    reasons.into_iter()
}

pub(super) fn amounts(room: Room) -> [(&'static str, usize); 8] {
    [
        ("regions", room.regions),
        ("histories", room.history_slots),
        ("timers", room.timers),
        ("timers that run at once", room.timer_slots),
        ("timers inside a `resume`", room.kept_slots),
        ("states that read `self.elapsed()`", room.stopwatches),
        ("tasks", room.mark_bytes),
        ("states with an `on done`", room.awaited_done),
    ]
}

fn unknown_events(chart: &Chart, built: &Chart) -> Vec<Refusal> {
    let (known, mut refusals) = (built.known_events(), Vec::new());
    for transition in chart.transitions() {
        for variant in transition.cases().iter().flatten().filter(|case| !known.contains(&case.name.plain()))
        {
            let reason = format!("the build of this chart does not know the event `{}`", variant.name);
            refusals.push(refusal(&transition.location, reason));
        }
    }
    refusals
}

/// Matches each store to a compiled one by its state's name or former name, or else to any with the same declaration.
fn match_stores(chart: &Chart, built: &Chart) -> Vec<Option<StoreId>> {
    let mut stores = vec![None; chart.stores.len()];
    stores[0] = Some(CHART_DATA);
    let ties: [fn(&State, &State) -> bool; 3] =
        [|new, old| new.label == old.label, |new, old| new.former_labels.contains(&old.label), |_, _| true];
    for is_tied in ties {
        for store in chart.state_stores() {
            let (own, fits) = (&chart[store], |&old: &StoreId| !stores.contains(&Some(old)));
            let is_alike = |&old: &StoreId| {
                built[old].id == own.id && is_tied(&chart[own.state], &built[built[old].state])
            };
            stores[store.0] = stores[store.0].or_else(|| built.state_stores().filter(fits).find(is_alike));
        }
    }
    stores
}

/// Removes each script that the interpreter cannot run without compiled code.
fn prepare(chart: &mut Chart) {
    // Only the build can make an event.
    chart.for_each_call(&mut |call| {
        _ = call.script.take_if(|own| matches!(own, Script::Action(all) if !all.is_empty()))
    });
    for transition in chart.states.iter_mut().flat_map(|state| &mut state.transitions) {
        // The test of a pattern has no text, and so no line of its own.
        for test in transition.guards.iter_mut().filter(|guard| guard.text.is_none()) {
            test.location = transition.location.clone();
        }
        if let Some(stopwatch) = transition.continuation.as_ref().map(|own| own.call.needs.stopwatch) {
            transition.guards.iter_mut().take(1).for_each(|guard| guard.script = None);
            // All the parts run when the interpreter comes to the first.
            transition.for_each_call(&mut |call| {
                if call.is_in_continuation() {
                    (call.needs.stopwatch, call.script) = (stopwatch, None);
                }
            });
        } else if let (Trigger::Event(cases), [test @ Call { text: None, .. }, ..]) =
            (&transition.trigger, &mut transition.guards[..])
            && cases.iter().flatten().all(|case| case.restriction.is_none())
        {
            test.script = Some(Script::Guard(Test::Constant(true)));
        }
    }
}

fn match_pieces(
    chart: &Chart,
    built: &Chart,
    stores: &[Option<StoreId>],
) -> (Vec<(usize, usize)>, Vec<Refusal>) {
    let keys: Vec<_> = built.distinct_pieces().iter().map(|piece| piece.key(built, &Some)).collect();
    let (mut pieces, mut refusals) = (Vec::new(), Vec::new());
    for piece in chart.pieces() {
        let key = piece.key(chart, &|store| stores[store.0]);
        match keys.iter().position(|built| *built == key) {
            Some(number) => pieces.push((address(piece.call), number)),
            None if piece.call.script.is_some() || piece.call.id == CodeId::LITERAL => {}
            // The new store has already been reported.
            None if touches_new_store(piece, stores) => {}
            None => refusals.push(refusal(place_of(chart, piece.call), novelty(piece))),
        }
    }
    pieces.sort_unstable();
    (pieces, refusals)
}

/// Where `call` is in the source. A pattern's test has no text, so it gets the location of its transition.
fn place_of<'a>(chart: &'a Chart, call: &'a Call) -> &'a Location {
    let is_tested = |own: &&Transition| own.guards.iter().any(|guard| core::ptr::eq(guard, call));
    let transition = chart.transitions().into_iter().filter(|_| call.text.is_none()).find(is_tested);
    transition.map_or(&call.location, |transition| &transition.location)
}

fn touches_new_store(Piece { call, role }: Piece<'_>, stores: &[Option<StoreId>]) -> bool {
    let is_new = |store: StoreId| stores[store.0].is_none();
    let mut used = call.needs.data.iter();
    matches!(role, Role::Value(store, _) | Role::Claim(store, _) | Role::Arguments(store) if is_new(store))
        || used.any(|&(DataUse::Earlier(store, _) | DataUse::Field(store, _) | DataUse::Store(store))| {
            is_new(store)
        })
}

fn novelty(Piece { call, role }: Piece<'_>) -> String {
    let what = match role {
        _ if call.text.is_none() => return "this pattern is new".into(),
        Role::Binding(_) => {
            return format!("the guard `{}` is new, or the code that reads its bindings", call.written());
        }
        Role::Guard => "guard",
        Role::Action => "action",
        Role::Delay => "delay",
        Role::Numbers => {
            return format!(
                "the formula `{}` is new Rust: only a score, weight or count that is one literal can change",
                call.written()
            );
        }
        Role::Value(..) => "value",
        Role::Claim(..) => "claim",
        Role::Arguments(_) => "argument",
    };
    format!("the {what} `{}` is new", call.written())
}
