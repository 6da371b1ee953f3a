//! Diversity, for people.

use super::Diversity;
use crate::report::{Cell, Report, Table};

impl Report {
    /// Adds a section on how diverse the behaviour is.
    pub fn diversity(&mut self, diversity: &Diversity) -> &mut Self {
        let mut shares = diversity.shares.clone();
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut table = Table::new(["measure", "variance due to the NPC"]);
        for (name, share) in &shares {
            table.row([name.as_str().into(), Cell::percent(*share)]);
        }
        let behaviours = if diversity.behaviours > diversity.npcs as f64 {
            "more behaviours than there are NPCs".into()
        } else {
            format!("about {:.1} behaviours", diversity.behaviours)
        };
        self.heading("Diversity").text(format!(
            "Among {} NPCs on {} seeds, one match tells apart {behaviours}, where clones give 1. Between two \
             NPCs, it points to the right one {:.0}% of the time, where clones give 50%.",
            diversity.npcs,
            diversity.seeds,
            100.0 * diversity.told_apart
        ));
        if diversity.left_out > 0 {
            self.text(format!("NPCs that were left out, as a trial failed: {}.", diversity.left_out));
        }
        self.table(table)
    }
}
