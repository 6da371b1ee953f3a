//! What a run shows, as a table in the terminal, as CSV, and as one HTML page with plots.
//!
//! [`Results::report`](crate::score::Results::report) analyses a run's results, and each search's result has a
//! `report` too. One can also be put together by hand:
//!
//! ```
//! use walkon_lab::report::{Cell, Plot, Report, Table};
//!
//! let mut table = Table::new(["NPC", "wins"]);
//! table.row(["Scout".into(), Cell::percent(0.625)]);
//!
//! let mut report = Report::new("Duels");
//! report.table(table.clone()).data(table);
//! report.plot(Plot::histogram("Length of a duel", "seconds", [12.0, 14.5, 31.0]));
//!
//! assert_eq!(report.to_string(), "Duels\n\nNPC     wins\nScout  62.5%\n");
//! assert_eq!(report.to_csv(), "NPC,wins\nScout,0.625\n");
//! assert!(report.to_html().contains("<svg"));
//! ```

mod diversity;
mod draws;
mod effects;
mod output;
mod results;
mod search;

pub use diversity::{Diversity, DiversityError};
pub use effects::{Effect, Effects, Group};
pub use output::{Cell, Plot, Report, Table};
