//! Events and parameters, which are copied to and from the host, laid out field by field as C would.

use std::alloc::Layout;
use std::time::Duration;

use crate::plain::Plain;
use crate::schema::{Case, Field, PAYLOAD, Shape, Type, Types};

/// An event enum whose variants can be passed to and from the host language. Derive it.
///
/// The variants' fields must be [`Plain`], or `Duration`s, which are passed as seconds in an `f64`.
#[diagnostic::on_unimplemented(
    message = "the events `{Self}` cannot cross to another language",
    note = "add `#[derive(walkon_export::Events)]` to the enum"
)]
pub trait Events: Sized {
    #[doc(hidden)]
    fn describe(types: &mut Types) -> Type;

    #[doc(hidden)]
    fn read(kind: u32, payload: &mut Cursor<&[u8]>) -> Option<Self>;

    /// Writes the event's fields, and returns the number of its variant.
    #[doc(hidden)]
    fn write(&self, payload: &mut Cursor<&mut [u8]>) -> u32;
}

impl Events for walkon::NoEvents {
    fn describe(types: &mut Types) -> Type {
        events(types, "NoEvents", "There are none.", Vec::new())
    }

    fn read(_: u32, _: &mut Cursor<&[u8]>) -> Option<Self> {
        None
    }

    fn write(&self, _: &mut Cursor<&mut [u8]>) -> u32 {
        match *self {}
    }
}

/// A field of an event, or a parameter.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot cross to another language",
    label = "not a plain type or a `Duration`",
    note = "a plain type is a `bool`, a number of a fixed size up to 64 bits, or a struct or enum with `#[derive(Plain)]`"
)]
pub trait Value: Sized {
    /// Methods take this codec in place of a `T: Value` bound, so that an unsupported type is reported only once.
    const CODEC: Codec<Self>;
}

/// How a `T` is described, read and written for the host.
pub struct Codec<T> {
    layout: Layout,
    /// Added to the field's docs.
    unit: &'static str,
    describe: fn(&mut Types) -> Type,
    read: fn(&[u8]) -> Option<T>,
    write: fn(&T, &mut [u8]),
}

#[diagnostic::do_not_recommend]
impl<T: Plain> Value for T {
    const CODEC: Codec<T> =
        Codec { layout: Layout::new::<T>(), unit: "", describe: T::describe, read: T::read, write: T::write };
}

#[diagnostic::do_not_recommend]
impl Value for Duration {
    const CODEC: Codec<Self> = Codec {
        layout: Layout::new::<f64>(),
        unit: "In seconds.",
        describe: f64::describe,
        read: |bytes| Self::try_from_secs_f64(f64::read(bytes)?).ok(),
        write: |time, bytes| time.as_secs_f64().write(bytes),
    };
}

/// Walks the fields of one struct. `B` is the struct's bytes, or its description.
pub struct Cursor<B> {
    inside: B,
    end: usize,
    alignment: usize,
}

impl<B> Cursor<B> {
    pub(crate) fn new(inside: B, start: usize) -> Self {
        Self { inside, end: start, alignment: 1 }
    }

    fn next(&mut self, field: Layout) -> usize {
        let offset = self.end.next_multiple_of(field.align());
        (self.end, self.alignment) = (offset + field.size(), self.alignment.max(field.align()));
        offset
    }
}

impl Cursor<&[u8]> {
    /// `None` if the next field is not valid.
    pub fn read<T>(&mut self, codec: Codec<T>) -> Option<T> {
        let offset = self.next(codec.layout);
        (codec.read)(&self.inside[offset..])
    }
}

impl Cursor<&mut [u8]> {
    /// Writes the next field.
    pub fn write<T>(&mut self, codec: Codec<T>, value: &T) {
        let offset = self.next(codec.layout);
        (codec.write)(value, &mut self.inside[offset..]);
    }
}

pub(crate) type Describer<'a> = Cursor<(&'a mut Types, Vec<Field>)>;

impl Describer<'_> {
    /// Adds a field.
    pub fn describe<T>(&mut self, codec: Codec<T>, name: &str, docs: &str) {
        let (offset, (types, fields)) = (self.next(codec.layout), &mut self.inside);
        fields.push(Field::new(name, &[docs, codec.unit].concat(), offset, (codec.describe)(types)));
    }

    /// Adds a field of a `u32` enum that has no Rust type here.
    pub(crate) fn describe_as(&mut self, name: &str, docs: &str, ty: Type) {
        let offset = self.next(Layout::new::<u32>());
        self.inside.1.push(Field::new(name, docs, offset, ty));
    }

    /// The fields, and the size of a struct of them.
    pub(crate) fn finish(self) -> (Vec<Field>, usize) {
        (self.inside.1, self.end.next_multiple_of(self.alignment))
    }
}

/// One variant of an event enum, and where its fields end.
pub fn variant(
    types: &mut Types,
    name: &str,
    docs: &str,
    kind: u32,
    fields: fn(&mut Describer<'_>),
) -> (Case, usize) {
    let mut payload = Cursor::new((types, Vec::new()), PAYLOAD);
    fields(&mut payload);
    let (fields, end) = payload.finish();
    (Case::new(name, docs, kind.into(), fields), end)
}

/// Describes an event enum. Its payload is whole `u64`s, and at least one, so that C's union is aligned and never empty.
pub fn events(types: &mut Types, name: &str, docs: &str, variants: Vec<(Case, usize)>) -> Type {
    let (cases, ends): (_, Vec<_>) = variants.into_iter().unzip();
    let size = ends.into_iter().fold(PAYLOAD + 1, usize::max).next_multiple_of(size_of::<u64>());
    types.add(name, docs, size, Shape::Events(cases))
}
