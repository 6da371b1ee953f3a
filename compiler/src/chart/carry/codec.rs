//! The text that a model is carried as: numbers and counted strings, each followed by a space.

use std::collections::BTreeMap;
use std::fmt::Write;

use proc_macro2::{Ident, Span, TokenStream};

use crate::syntax::tokens::{generated_at, identifier};

pub trait Carry: Sized {
    fn write(&self, writer: &mut Writer);
    fn read(reader: &mut Reader) -> Option<Self>;
}

/// Both ends must be this very release, as the layout below is not versioned.
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Writer {
    text: String,
    /// The types that the text refers to by number. The first is the chart's own.
    types: Vec<TokenStream>,
    numbers: BTreeMap<String, usize>,
}

impl Writer {
    pub fn new(machine: &TokenStream) -> Self {
        let numbers = BTreeMap::from([(machine.to_string(), 0)]);
        Self { text: format!("{VERSION} "), types: vec![machine.clone()], numbers }
    }

    pub fn finish(self) -> (String, Vec<TokenStream>) {
        (self.text, self.types)
    }
}

pub struct Reader<'a> {
    rest: &'a str,
    pub span: Span,
    /// Names a type by its number.
    part: &'a dyn Fn(usize) -> TokenStream,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, span: Span, part: &'a dyn Fn(usize) -> TokenStream) -> Self {
        let rest = text.strip_prefix(VERSION).and_then(|rest| rest.strip_prefix(' '));
        Self { rest: rest.unwrap_or(""), span, part }
    }
}

impl Carry for usize {
    fn write(&self, writer: &mut Writer) {
        write!(writer.text, "{self} ").ok();
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        let (number, rest) = reader.rest.split_once(' ')?;
        reader.rest = rest;
        number.parse().ok()
    }
}

impl Carry for String {
    fn write(&self, writer: &mut Writer) {
        write!(writer.text, "{} {self} ", self.len()).ok();
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        let length = usize::read(reader)?;
        let (text, rest) = reader.rest.split_at_checked(length)?;
        reader.rest = rest.strip_prefix(' ')?;
        Some(text.to_owned())
    }
}

impl Carry for bool {
    fn write(&self, writer: &mut Writer) {
        usize::from(*self).write(writer);
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        usize::read(reader).map(|number| number != 0)
    }
}

impl Carry for Ident {
    fn write(&self, writer: &mut Writer) {
        self.to_string().write(writer);
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        Some(identifier(&String::read(reader)?, generated_at(reader.span)))
    }
}

impl Carry for Span {
    fn write(&self, _: &mut Writer) {}

    fn read(reader: &mut Reader) -> Option<Self> {
        Some(reader.span)
    }
}

/// In a model, tokens are always a type.
impl Carry for TokenStream {
    fn write(&self, writer: &mut Writer) {
        let Writer { types, numbers, .. } = writer;
        let number = *numbers.entry(self.to_string()).or_insert_with(|| {
            types.push(self.clone());
            types.len() - 1
        });
        number.write(writer);
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        usize::read(reader).map(reader.part)
    }
}

impl<T: Carry> Carry for Vec<T> {
    fn write(&self, writer: &mut Writer) {
        self.len().write(writer);
        self.iter().for_each(|item| item.write(writer));
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        (0..usize::read(reader)?).map(|_| T::read(reader)).collect()
    }
}

impl<T: Carry> Carry for Box<T> {
    fn write(&self, writer: &mut Writer) {
        T::write(self, writer);
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        T::read(reader).map(Self::new)
    }
}

impl<T: Carry> Carry for Option<T> {
    fn write(&self, writer: &mut Writer) {
        self.is_some().write(writer);
        self.iter().for_each(|item| item.write(writer));
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        if bool::read(reader)? { T::read(reader).map(Some) } else { Some(None) }
    }
}

/// Implements [`Carry`] field by field. Fields after `;` are not carried, and get the given value.
macro_rules! carry {
    (struct $name:ident { $($field:tt),* $(; $($fixed:ident: $value:expr),*)? }) => {
        impl Carry for $name {
            fn write(&self, writer: &mut Writer) {
                $(self.$field.write(writer);)*
            }

            fn read(reader: &mut Reader) -> Option<Self> {
                Some(Self { $($field: Carry::read(reader)?,)* $($($fixed: $value,)*)? })
            }
        }
    };
    (enum $name:ident { $($number:literal $variant:ident $({ $($field:tt: $local:ident),* })?),* }) => {
        impl Carry for $name {
            fn write(&self, writer: &mut Writer) {
                match self {$(
                    Self::$variant { $($($field: $local),*)? } => {
                        usize::write(&$number, writer);
                        $($($local.write(writer);)*)?
                    }
                )*}
            }

            fn read(reader: &mut Reader) -> Option<Self> {
                match usize::read(reader)? {
                    $($number => Some(Self::$variant { $($($field: Carry::read(reader)?),*)? }),)*
                    _ => None,
                }
            }
        }
    };
}
pub(super) use carry;
