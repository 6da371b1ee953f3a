//! The report on a tournament, or on a population's scores.

use std::collections::{BTreeMap, BTreeSet};

use walkon::Npc;

use super::draws::DrawColumns;
use super::{Cell, Effects, Plot, Report, Table};
use crate::score::{Results, Standing};

/// How many NPCs are shown from the top of the ranking, and from the bottom.
const BEST: usize = 10;
const WORST: usize = 3;
const FAILURES_SHOWN: usize = 5;

impl<N: Npc> Results<N> {
    /// The ranking, the failed trials, the draws that matter and the states that were never reached.
    ///
    /// Its CSV has a row for each NPC, best first, with its score, measures and draws.
    #[must_use]
    pub fn report(&self) -> Report {
        let (setup, ranked) = (&self.setup, self.ranked());
        let (draws, scores): (Vec<_>, Vec<_>) =
            ranked.iter().filter_map(|npc| Some((&npc.draws, npc.score.mean()?))).unzip();

        let kind = if setup.is_tournament { "tournament" } else { "scores" };
        let mut report = Report::new(format!("{} {kind}", setup.npc));
        let trial = if setup.trial.is_empty() { String::new() } else { format!(" Trial: {}.", setup.trial) };
        let tuned = if setup.tuning.is_empty() { "" } else { " The NPCs are tuned." };
        report.text(format!(
            "NPCs: {}. Rounds: {}. Seed: {}. Score: {}.{trial}{tuned} Intervals are 95%.",
            ranked.len(),
            setup.rounds,
            setup.seed,
            setup.heuristic
        ));
        report.add_ranking(&ranked);
        report.add_failures(self);
        report.effects("the score", &Effects::of_draws(&draws, &scores));
        report.add_states(&ranked).data(data(&ranked));
        report
    }
}

impl Report {
    fn add_ranking<N: Npc>(&mut self, ranked: &[&Standing<N>]) {
        let is_shown = |place: &usize| *place < BEST || place + WORST >= ranked.len();
        let shown = || (0..ranked.len()).filter(is_shown);
        self.heading("Ranking").table(ranking(ranked, shown()));
        if shown().count() < ranked.len() {
            self.text(format!(
                "These are the best {BEST} and the worst {WORST}. Luck helped to put them there, so on new seeds \
                 they will score nearer the middle."
            ));
            self.details("The whole ranking", ranking(ranked, 0..ranked.len()));
        }
        let bars =
            shown().filter_map(|place| Some((&*ranked[place].label, ranked[place].score.value?.row())));
        self.plot(Plot::intervals("The best and the worst", "score", bars));
        self.plot(Plot::histogram("All NPCs", "score", ranked.iter().filter_map(|npc| npc.score.mean())));
    }

    fn add_failures<N: Npc>(&mut self, results: &Results<N>) {
        let failures: Vec<_> = results.failures().collect();
        if failures.is_empty() {
            return;
        }
        let mut table = Table::new(["seed", "NPCs", "failure"]);
        for failure in failures.iter().take(FAILURES_SHOWN) {
            let entrants = failure.entrants.iter().filter_map(|&entrant| results.standings.get(entrant));
            let labels: Vec<_> = entrants.map(|standing| &*standing.label).collect();
            table.row([failure.seed.into(), labels.join(", ").into(), failure.message.as_str().into()]);
        }
        let which = if failures.len() > FAILURES_SHOWN { " These are the first." } else { "" };
        self.heading("Failed trials");
        self.text(format!("Trials that failed, and count in no score: {}.{which}", failures.len()))
            .table(table);
    }

    fn add_states<N: Npc>(&mut self, ranked: &[&Standing<N>]) -> &mut Self {
        let mut states: BTreeMap<&str, StateReach> = BTreeMap::new();
        for (name, used) in ranked.iter().flat_map(|standing| &standing.score.states) {
            let state = states.entry(name).or_default();
            state.owners += 1;
            state.visitors += usize::from(used.entries > 0);
            state.time += used.share;
        }
        if states.is_empty() {
            return self;
        }
        let mut unreached = Table::new(["never reached", "NPCs that have it"]);
        let mut all =
            Table::new(["state", "NPCs that have it", "NPCs that reached it", "mean share of time"]);
        for (&name, state) in &states {
            let time = Cell::percent(state.time / state.owners as f64);
            all.row([name.into(), state.owners.into(), state.visitors.into(), time]);
            if state.visitors == 0 {
                unreached.row([name.into(), state.owners.into()]);
            }
        }
        let reached = states.values().filter(|state| state.visitors > 0).count();
        self.heading("States").text(format!("States that some NPC reached: {reached} of {}.", states.len()));
        if reached < states.len() {
            self.table(unreached);
        }
        self.details("The use of every state", all)
    }
}

#[derive(Default)]
struct StateReach {
    owners: usize,
    visitors: usize,
    /// The sum of its owners' shares of time.
    time: f64,
}

fn ranking<N: Npc>(ranked: &[&Standing<N>], places: impl Iterator<Item = usize>) -> Table {
    let is_rated = ranked.iter().any(|standing| standing.rating.is_some());
    let mut table = Table::new(["rank", "NPC", "score"].into_iter().chain(is_rated.then_some("rating")));
    for place in places {
        let Standing { label, score, rating, .. } = ranked[place];
        let score = score.value.map_or("failed".into(), Cell::from);
        let rating = rating.map(|rating| Cell::interval(rating.value, rating.low, rating.high));
        table.row([(place + 1).into(), label.as_str().into(), score].into_iter().chain(rating));
    }
    table
}

fn data<N: Npc>(ranked: &[&Standing<N>]) -> Table {
    const COLUMNS: [&str; 9] = [
        "rank",
        "npc",
        "score",
        "score_low",
        "score_high",
        "rating",
        "rating_low",
        "rating_high",
        "failures",
    ];
    let measures: BTreeSet<_> = ranked.iter().flat_map(|standing| standing.score.measures.keys()).collect();
    let draws = DrawColumns::of(ranked.iter().map(|standing| &standing.draws));
    let columns = (COLUMNS.map(String::from).into_iter())
        .chain(measures.iter().map(|name| format!("measure.{name}")))
        .chain(draws.headings());

    let mut table = Table::new(columns);
    for (place, Standing { label, score, rating, draws: drawn, .. }) in ranked.iter().enumerate() {
        let intervals = [score.value.map(|value| value.row()), rating.map(|it| [it.value, it.low, it.high])];
        let mut row: Vec<Cell> = vec![(place + 1).into(), label.as_str().into()];
        for interval in intervals {
            row.extend(interval.unwrap_or([f64::NAN; 3]).map(|end| end.is_finite().then_some(end).into()));
        }
        row.push(score.failures.len().into());
        row.extend(measures.iter().map(|name| score.measure(name).into()));
        row.extend(draws.cells(drawn));
        table.row(row);
    }
    table
}
