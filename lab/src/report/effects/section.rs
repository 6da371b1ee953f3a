//! Effects, for people.

use super::{DrawKind, Effect, Effects, extremes};
use crate::report::{Cell, Plot, Report, Table};

impl Report {
    /// Adds a section on which draws matter to the score that is called `score`.
    pub fn effects(&mut self, score: &str, effects: &Effects) -> &mut Self {
        let (found, rest): (Vec<_>, Vec<_>) = effects.draws.iter().partition(|effect| effect.matters);
        self.heading(format!("What matters to {score}"));
        self.text(format!(
            "Draws that stand out from noise among {} NPCs: {} of {}.",
            effects.npcs,
            found.len(),
            effects.draws.len()
        ));
        if !found.is_empty() {
            self.table(table(&found)).text(
                "The gap is between the mean scores at best and at worst, with a 95% interval. The share is of \
                 the score's variance. p allows for the number of draws tested.",
            );
        }
        for effect in &found {
            let groups = effect.groups.iter().map(|group| (&*group.label, group.score.row()));
            self.plot(Plot::intervals(&effect.name, score, groups));
        }
        if !rest.is_empty() {
            let names: Vec<_> = rest.iter().map(|effect| &*effect.name).collect();
            self.text(format!(
                "Not told from noise, though more NPCs may show an effect: {}.",
                names.join(", ")
            ));
            self.details("The draws that were not told from noise", table(&rest));
        }
        if !effects.untested.is_empty() {
            self.text(format!("Too rare or too alike to test: {}.", effects.untested.join(", ")));
        }
        self
    }
}

fn table(effects: &[&Effect]) -> Table {
    let mut table = Table::new(["draw", "kind", "best at", "worst at", "gap", "share", "p"]);
    for effect in effects {
        let labels = extremes(&effect.groups).map(|groups| groups.map(|group| &*group.label));
        let [best, worst] = labels.unwrap_or_default();
        let kind = match effect.kind {
            DrawKind::Parameter => "param",
            DrawKind::Choice => "choice",
            DrawKind::Switch => "switch",
        };
        let words = [&effect.name, kind, best, worst].map(Cell::from);
        let figures = [effect.gap.into(), Cell::percent(effect.share), Cell::fixed(effect.p_value, 3)];
        table.row(words.into_iter().chain(figures));
    }
    table
}
