//! The model that a machine carries in its `OUTLINE`, for diagrams, traces and outlines.

use alloc::collections::BTreeSet;

use walkon_model::Text;
use walkon_model::codec::Embedded;

/// `outline` is the `OUTLINE` of a chart. That of a hand-written machine is empty, and holds none.
#[inline]
pub(crate) fn decode(outline: &'static str) -> Embedded {
    Embedded::decode(outline).expect("walkon's crates are all of one release")
}

/// A decoded chart borrows every text from the binary.
#[inline]
pub(crate) fn borrowed(text: &Text) -> &'static str {
    match text {
        Text::Borrowed(text) => text,
        Text::Owned(_) => "",
    }
}

/// The binary's own copies of the texts that a chart's methods put together.
pub(crate) struct Captions(BTreeSet<&'static str>);

impl Captions {
    #[inline]
    pub fn of(embedded: &Embedded) -> Self {
        Self(BTreeSet::from_iter(embedded.captions()))
    }

    /// `None` if `text` is empty.
    #[inline]
    pub fn get(&self, text: &str) -> Option<&'static str> {
        self.0.get(text).copied()
    }
}
