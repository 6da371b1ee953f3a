//! What can be wrong with a network or its inputs.

use core::fmt;

use super::Shape;

/// An input was NaN or infinite, so the network has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct InputError {
    /// The index of the first such input.
    pub index: usize,
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the network's input at index {} is NaN or infinite", self.index)
    }
}

impl core::error::Error for InputError {}

/// Why a file or some numbers do not make a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NetworkErrorKind {
    /// The bytes do not start as a network file does.
    NotANetwork,
    /// The format is of a later release.
    NewerVersion,
    /// The end of the file is missing.
    Truncated,
    /// The file was changed after it was written.
    Damaged,
    /// The sizes, or the count of some numbers, are not those of the type.
    WrongShape,
    /// An input or an output has another name, or one too long to store.
    WrongName,
    /// A number is NaN or infinite, or a deviation is not above zero.
    BadNumber,
}

/// A file or some numbers do not make a network.
#[derive(Clone, PartialEq, Eq)]
pub struct NetworkError {
    kind: NetworkErrorKind,
    message: Message,
}

impl NetworkError {
    /// The cause, for code to act on.
    #[must_use]
    pub const fn kind(&self) -> NetworkErrorKind {
        self.kind
    }

    /// What `Display` writes, for use in constants.
    #[must_use]
    pub const fn message(&self) -> &str {
        self.message.as_str()
    }

    pub(super) const fn check_version(found: u32, known: u32) -> Result<(), Self> {
        if found > known {
            let message = say("the network is in format ").number(found as usize);
            let message = message.text(", and this walkon reads up to ").number(known as usize);
            Err(message.text(": update walkon").error(NetworkErrorKind::NewerVersion))
        } else if found == 0 {
            Err(Self::damaged("there is no format 0"))
        } else {
            Ok(())
        }
    }

    pub(super) const fn damaged(how: &str) -> Self {
        say("the network is damaged: ").text(how).error(NetworkErrorKind::Damaged)
    }

    pub(super) const fn wrong_shape(found: Shape, expected: Shape) -> Self {
        let message = say("expected a ").shape(expected).text(", but found a ").shape(found);
        message.error(NetworkErrorKind::WrongShape)
    }

    pub(super) const fn wrong_count(shape: Shape, what: &str, found: usize, needed: usize) -> Self {
        let message = say("a ").shape(shape).text(" has ").number(needed).text(" ").text(what);
        message.text(", not ").number(found).error(NetworkErrorKind::WrongShape)
    }

    /// Refuses a number that could make an output NaN.
    pub(super) const fn check_number(role: Role, index: usize, value: f32) -> Result<(), Self> {
        let (what, fault) = match role {
            Role::Deviation if value <= 0.0 => ("deviation", " is not above zero"),
            _ if value.is_finite() => return Ok(()),
            Role::Mean => ("mean", " is NaN or infinite"),
            Role::Deviation => ("deviation", " is NaN or infinite"),
            Role::Weight => ("weight", " is NaN or infinite"),
        };
        let message = say("the network's ").text(what).text(" at index ").number(index);
        Err(message.text(fault).error(NetworkErrorKind::BadNumber))
    }
}

impl fmt::Display for NetworkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl fmt::Debug for NetworkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut error = f.debug_struct("NetworkError");
        error.field("kind", &self.kind).field("message", &self.message()).finish()
    }
}

impl core::error::Error for NetworkError {}

/// What a stored number is for.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Mean,
    Deviation,
    Weight,
}

/// Text put together without `fmt`, which a compile-time error cannot call.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Message {
    bytes: [u8; Self::CAPACITY],
    length: u8,
}

pub(super) const fn say(text: &str) -> Message {
    Message::EMPTY.text(text)
}

impl Message {
    const CAPACITY: usize = 120;
    const LONGEST_NAME: usize = 32;
    pub(super) const EMPTY: Self = Self { bytes: [0; Self::CAPACITY], length: 0 };

    /// Appends as much of `text` as fits.
    pub(super) const fn text(mut self, text: &str) -> Self {
        let (_, free) = self.bytes.split_at_mut(self.length as usize);
        let (fitting, _) = text.as_bytes().split_at(text.floor_char_boundary(free.len()));
        free.split_at_mut(fitting.len()).0.copy_from_slice(fitting);
        self.length += fitting.len() as u8;
        self
    }

    pub(super) const fn number(self, number: usize) -> Self {
        let start = if number < 10 { self } else { self.number(number / 10) };
        start.text("0123456789".split_at(number % 10).1.split_at(1).0)
    }

    pub(super) const fn name(self, name: &str) -> Self {
        let (shown, rest) = name.split_at(name.floor_char_boundary(Self::LONGEST_NAME));
        self.text("`").text(shown).text(if rest.is_empty() { "`" } else { "..`" })
    }

    pub(super) const fn shape(self, shape: Shape) -> Self {
        let start = self.text("Network<").number(shape.inputs).text(", ").number(shape.hidden);
        let start = start.text(", ").number(shape.outputs);
        match shape.extra_layers {
            0 => start.text(">"),
            extra => start.text(", ").number(extra).text(">"),
        }
    }

    pub(super) const fn error(self, kind: NetworkErrorKind) -> NetworkError {
        NetworkError { kind, message: self }
    }

    pub(super) const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.length as usize).0) {
            Ok(text) => text,
            Err(_) => "",
        }
    }
}
