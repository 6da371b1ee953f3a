//! The case library: charts and NPCs, found again by descriptors, text, enclosed behaviours and structure.
//!
//! `docs/cases.md` says how each part is scored.
//!
//! ```
//! use walkon_lab::cases::{Case, Library, Query};
//!
//! let mut library = Library::new();
//! library.add(Case::new("keeper").with_description("Stays near the goal").with_descriptor("pace", 2))?;
//! library.add(Case::new("winger").with_description("Runs down the line").with_descriptor("pace", 5))?;
//!
//! let hits = library.find(&Query::new().text("guards the goal").descriptor("pace", 3))?;
//! assert_eq!(hits[0].case.name(), "keeper");
//! # Ok::<(), walkon_lab::cases::CaseError>(())
//! ```

mod case;
mod descriptor;
mod error;
mod find;
mod hint;
mod hit;
mod library;
mod query;
mod store;
mod structure;
mod text;

pub use case::Case;
pub use descriptor::{Scale, Value};
pub use error::{CaseError, CaseErrorKind};
pub use hit::{
    BehavioursMatch, DescriptorMatch, DescriptorsMatch, Hit, Pairing, StructureMatch, TextMatch, WordMatch,
};
pub use library::Library;
pub use query::{Combine, Part, Query};
pub use structure::Structure;
