//! Names, and references to source positions and Rust types.

use alloc::borrow::Cow;
use core::fmt;

/// A string in the model. It is a `Cow` so that a chart decoded inside a game can borrow from the binary.
pub type Text = Cow<'static, str>;

/// A place in the source, by its number in a table that the chart's builder keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Site(pub usize);

/// A Rust type, by its number in a table that the chart's builder keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeId(pub usize);

/// The type of the machine itself.
pub const MACHINE: TypeId = TypeId(0);

/// A Rust identifier. Two are equal if they are spelt alike, with or without `r#`.
#[derive(Clone, Debug)]
pub struct Name {
    /// With its `r#`, if it has one.
    pub text: Text,
    pub site: Site,
}

impl Name {
    /// The name without its `r#`.
    pub fn plain(&self) -> &str {
        self.text.strip_prefix("r#").unwrap_or(&self.text)
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.plain() == other.plain()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A line of a source file. Unlike a [`Site`] it keeps its meaning outside the compiler.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Location {
    pub file: Text,
    pub line: usize,
}
