//! The codec's reader and writer, and the encoding of basic values such as numbers and texts.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;
use core::time::Duration;

use crate::name::{Location, Site, Text};

pub trait Codec: Sized {
    fn write(&self, writer: &mut Writer);
    fn read(reader: &mut Reader) -> Option<Self>;
}

#[derive(Default)]
pub struct Writer {
    output: String,
    /// The file names written so far. Each is spelt out once, and referred to by index after that.
    files: Vec<Text>,
}

impl Writer {
    pub fn number(&mut self, number: u64) {
        write!(self.output, "{number} ").ok();
    }

    pub fn text(&mut self, text: &str) {
        write!(self.output, "{} {text} ", text.len()).ok();
    }

    pub fn finish(self) -> String {
        self.output
    }
}

pub struct Reader<'a> {
    rest: &'a str,
    site: Site,
    /// Turns a slice of the input into a `Text`, by borrowing or by copying.
    keep: fn(&'a str) -> Text,
    files: Vec<Text>,
}

impl<'a> Reader<'a> {
    pub fn new(rest: &'a str, site: Site, keep: fn(&'a str) -> Text) -> Self {
        Self { rest, site, keep, files: Vec::new() }
    }

    pub fn number(&mut self) -> Option<u64> {
        let (number, rest) = self.rest.split_once(' ')?;
        self.rest = rest;
        number.parse().ok()
    }

    pub fn text(&mut self) -> Option<&'a str> {
        let length = usize::read(self)?;
        let (text, rest) = self.rest.split_at_checked(length)?;
        self.rest = rest.get(1..)?;
        Some(text)
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }
}

/// Implements [`Codec`] for types that fit in a number.
macro_rules! numbers {
    ($($ty:ty: $to:expr, $from:expr;)*) => {$(
        impl Codec for $ty {
            fn write(&self, writer: &mut Writer) {
                writer.number($to(*self));
            }

            fn read(reader: &mut Reader) -> Option<Self> {
                Some($from(reader.number()?))
            }
        }
    )*};
}

numbers! {
    u64: u64::from, u64::from;
    usize: |number| number as u64, |number| number as usize;
    bool: u64::from, |number| number != 0;
    f64: f64::to_bits, f64::from_bits;
    // A duration literal has at most 64 bits.
    Duration: |time: Duration| time.as_nanos() as u64, Duration::from_nanos;
}

impl Codec for Text {
    fn write(&self, writer: &mut Writer) {
        writer.text(self);
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        let text = reader.text()?;
        Some((reader.keep)(text))
    }
}

impl Codec for Site {
    fn write(&self, _: &mut Writer) {}

    fn read(reader: &mut Reader) -> Option<Self> {
        Some(reader.site)
    }
}

impl Codec for Location {
    fn write(&self, writer: &mut Writer) {
        let known = writer.files.iter().position(|file| *file == self.file);
        known.unwrap_or(writer.files.len()).write(writer);
        if known.is_none() {
            writer.files.push(self.file.clone());
            self.file.write(writer);
        }
        self.line.write(writer);
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        let number = usize::read(reader)?;
        if number == reader.files.len() {
            let file = Text::read(reader)?;
            reader.files.push(file);
        }
        Some(Self { file: reader.files.get(number)?.clone(), line: usize::read(reader)? })
    }
}

impl<T: Codec> Codec for Vec<T> {
    fn write(&self, writer: &mut Writer) {
        self.len().write(writer);
        for item in self {
            item.write(writer);
        }
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        let (mut items, count) = (Self::new(), usize::read(reader)?);
        while items.len() < count {
            items.push(T::read(reader)?);
        }
        Some(items)
    }
}

impl<T: Codec> Codec for Box<T> {
    fn write(&self, writer: &mut Writer) {
        T::write(self, writer);
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        Some(Self::new(T::read(reader)?))
    }
}

impl<T: Codec> Codec for Option<T> {
    fn write(&self, writer: &mut Writer) {
        self.is_some().write(writer);
        if let Some(item) = self {
            item.write(writer);
        }
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        Some(if bool::read(reader)? { Some(T::read(reader)?) } else { None })
    }
}
