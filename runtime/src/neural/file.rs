//! The network file, whose layout is in `docs/neural.md`. Parsing is `const`, so that a wrong
//! embedded file is a compile error.

use super::checksum::crc32;
use super::error::{Role, say};
use super::{NetworkError, NetworkErrorKind, Shape};

pub(super) const MAGIC: [u8; 8] = *b"WALKONNN";
pub(super) const VERSION: u32 = 1;

/// `?`, which a `const fn` cannot use.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}
pub(super) use attempt;

/// A checked network file of any shape, for tools. A game calls
/// [`Network::from_bytes`](super::Network::from_bytes).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NetworkFile<'a> {
    shape: Shape,
    pub(super) names: Reader<'a>,
    pub(super) numbers: Reader<'a>,
}

impl<'a> NetworkFile<'a> {
    /// Checks a whole file, without allocating.
    ///
    /// # Errors
    /// If it is something else, newer, cut short or damaged, or holds a number that is not finite.
    pub const fn parse(bytes: &'a [u8]) -> Result<Self, NetworkError> {
        let mut reader = attempt!(open(bytes));
        let shape = Shape {
            inputs: attempt!(reader.word()) as usize,
            hidden: attempt!(reader.word()) as usize,
            outputs: attempt!(reader.word()) as usize,
            extra_layers: attempt!(reader.word()) as usize,
        };
        let names = reader;
        let mut left = shape.inputs.saturating_add(shape.outputs);
        while left > 0 {
            attempt!(reader.name());
            left -= 1;
        }
        let numbers = reader;
        attempt!(reader.check_numbers(Role::Mean, shape.inputs));
        attempt!(reader.check_numbers(Role::Deviation, shape.inputs));
        attempt!(reader.check_numbers(Role::Weight, shape.weights()));
        if !reader.0.is_empty() {
            return Err(NetworkError::damaged("it holds more than its shape needs"));
        }
        Ok(Self { shape, names, numbers })
    }

    /// The sizes of the network.
    #[must_use]
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// The names of the inputs, in the order that the network takes them.
    pub fn input_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.all_names().take(self.shape.inputs)
    }

    /// The names of the outputs, in the order that the network gives them.
    pub fn output_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.all_names().skip(self.shape.inputs).take(self.shape.outputs)
    }

    fn all_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let mut reader = self.names;
        core::iter::from_fn(move || reader.name().ok())
    }
}

/// Checks the magic, version, length and checksum, and returns what lies between them.
const fn open(bytes: &[u8]) -> Result<Reader<'_>, NetworkError> {
    let mut at = 0;
    while at < MAGIC.len() && at < bytes.len() {
        if bytes[at] != MAGIC[at] {
            let message = say("this is not a network file, such as `walkon-lab train` writes");
            return Err(message.error(NetworkErrorKind::NotANetwork));
        }
        at += 1;
    }
    let mut reader = Reader(bytes.split_at(at).1);
    let cut_short = say("the network file is cut short: it has ").number(bytes.len());
    let (Ok(version), Ok(length)) = (reader.word(), reader.word()) else {
        return Err(cut_short.text(" bytes").error(NetworkErrorKind::Truncated));
    };
    attempt!(NetworkError::check_version(version, VERSION));
    if bytes.len() < length as usize {
        let message = cut_short.text(" of its ").number(length as usize).text(" bytes");
        return Err(message.error(NetworkErrorKind::Truncated));
    }
    if bytes.len() > length as usize {
        return Err(NetworkError::damaged("the file is longer than it says"));
    }
    match reader.0.split_last_chunk() {
        Some((body, sum)) if u32::from_le_bytes(*sum) == crc32(bytes.split_at(bytes.len() - 4).0) => {
            Ok(Reader(body))
        }
        _ => Err(NetworkError::damaged("the file does not match its checksum")),
    }
}

/// The bytes that are still to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    const EXHAUSTED: NetworkError = NetworkError::damaged("it holds less than its shape needs");

    pub(super) const fn word(&mut self) -> Result<u32, NetworkError> {
        let [a, b, c, d, rest @ ..] = self.0 else { return Err(Self::EXHAUSTED) };
        self.0 = rest;
        Ok(u32::from_le_bytes([*a, *b, *c, *d]))
    }

    pub(super) const fn name(&mut self) -> Result<&'a str, NetworkError> {
        let [length, rest @ ..] = self.0 else { return Err(Self::EXHAUSTED) };
        let Some((name, rest)) = rest.split_at_checked(*length as usize) else {
            return Err(Self::EXHAUSTED);
        };
        self.0 = rest;
        match str::from_utf8(name) {
            Ok(name) => Ok(name),
            Err(_) => Err(NetworkError::damaged("a name is not UTF-8")),
        }
    }

    const fn check_numbers(&mut self, role: Role, count: usize) -> Result<(), NetworkError> {
        let mut index = 0;
        while index < count {
            let number = f32::from_bits(attempt!(self.word()));
            attempt!(NetworkError::check_number(role, index, number));
            index += 1;
        }
        Ok(())
    }
}
