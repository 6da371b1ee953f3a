//! The names of the events that a machine deals in.

/// The name that stands for every event.
pub(crate) const ANY: &str = "_";

/// The events that a machine hears and emits, by the names of their variants. `"_"` stands for
/// any event.
///
/// A chart works out its own. A hand-written component may give one as its
/// [`Machine::VOCABULARY`](crate::Machine::VOCABULARY), for the wiring report.
///
/// ```
/// use walkon::Vocabulary;
///
/// const STOMACH: Vocabulary = Vocabulary::NONE.hearing(&["Ate"]).emitting(&["Starving"]);
/// assert_eq!(STOMACH.emits, ["Starving"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Vocabulary {
    /// What it reacts to.
    pub hears: &'static [&'static str],
    /// What it gives to its host.
    pub emits: &'static [&'static str],
    /// What it raises or sends to itself, and so needs nobody else to emit.
    pub raises: &'static [&'static str],
}

impl Vocabulary {
    /// Hears and emits nothing.
    pub const NONE: Self = Self { hears: &[], emits: &[], raises: &[] };

    /// May hear and emit anything.
    pub const UNKNOWN: Self = Self::NONE.hearing(&[ANY]).emitting(&[ANY]);

    /// The same, with these as what it hears.
    #[must_use]
    pub const fn hearing(self, hears: &'static [&'static str]) -> Self {
        Self { hears, ..self }
    }

    /// The same, with these as what it emits.
    #[must_use]
    pub const fn emitting(self, emits: &'static [&'static str]) -> Self {
        Self { emits, ..self }
    }

    /// The same, with these as what it raises or sends to itself.
    #[must_use]
    pub const fn raising(self, raises: &'static [&'static str]) -> Self {
        Self { raises, ..self }
    }
}
