//! What the macros' expansions for rust-analyzer refer to. None of it is ever run.

use crate::chart::Part;

/// Stands for a value of any type.
pub fn any<T>() -> T {
    unreachable!()
}

/// A field of a component's data, which is known by `KEY`.
pub struct Field<Data, const KEY: usize>(Data);

impl<Data: Part<KEY>, const KEY: usize> Field<Data, KEY> {
    /// The data of the chart that first declares the field.
    pub fn declarer(self) -> Data::Type {
        any()
    }
}

/// The same for a component that is no chart. An inherent method comes first, where there is one.
pub trait OwnField<Data> {
    /// The component's own data.
    fn declarer(self) -> Data;
}

impl<Data, const KEY: usize> OwnField<Data> for Field<Data, KEY> {
    fn declarer(self) -> Data {
        self.0
    }
}

/// Holds `items` back for one round of name resolution for each token in the brackets.
#[doc(hidden)]
#[macro_export]
macro_rules! __walkon_later {
    ([] $($items:tt)*) => { $($items)* };
    ([$round:tt $($rounds:tt)*] $($items:tt)*) => { $crate::__walkon_later! { [$($rounds)*] $($items)* } };
}
