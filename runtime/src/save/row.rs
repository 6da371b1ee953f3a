//! The rows of a save's lists. Each is a tuple, except that TOML cannot put `None` in one: there a
//! row that has a `None` is a table without that column.

use core::{fmt, marker::PhantomData};

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::dialect::{Dialect, is_buffer};
use super::inspect::{Inspector, Loss, Outside};
use super::wire::Name;
use super::word::Word;

struct Columns<R>(PhantomData<R>);

fn is_none<E: serde::ser::Error>(
    inspector: Inspector,
    column: &str,
    value: &impl Serialize,
) -> Result<bool, E> {
    match inspector.inspect(column, value)? {
        Outside::NotFinite(_) if inspector.dialect == Dialect::Json => {
            Err(inspector.refuse(column, &Loss::NotFinite))
        }
        outside => Ok(outside == Outside::None),
    }
}

/// A column that a table leaves out is `None`, if it can be.
fn or_none<'de, T: Deserialize<'de>, E: Error>(value: Option<T>, column: &'static str) -> Result<T, E> {
    value.map_or_else(|| T::deserialize(Word::<E>::NONE).map_err(|_| E::missing_field(column)), Ok)
}

macro_rules! row {
    ($(#[$doc:meta])* $row:ident { $($column:ident: $ty:ident),* }) => {
        $(#[$doc])*
        pub struct $row<$($ty),*>($(pub $ty),*);

        impl<$($ty),*> $row<$($ty),*> {
            const COLUMNS: &'static [&'static str] = &[$(stringify!($column)),*];
        }

        impl<$($ty: Serialize),*> Serialize for $row<$($ty),*> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let (Self($($column),*), inspector) = (self, Inspector::of(&serializer));
                let has_none = $(is_none(inspector, stringify!($column), $column)?)|*;
                match inspector.dialect {
                    Dialect::Inspection => serializer.serialize_bool(true),
                    Dialect::Toml if has_none => {
                        let mut table = serializer.serialize_struct(stringify!($row), Self::COLUMNS.len())?;
                        $(table.serialize_field(stringify!($column), $column)?;)*
                        table.end()
                    }
                    _ => ($($column),*).serialize(serializer),
                }
            }
        }

        impl<'de, $($ty: Deserialize<'de>),*> Deserialize<'de> for $row<$($ty),*> {
            fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
                let columns = Columns::<Self>(PhantomData);
                // TOML's own deserialiser yields a table even when asked for a tuple, but serde's buffer does not.
                if is_buffer::<De>() {
                    deserializer.deserialize_any(columns)
                } else {
                    deserializer.deserialize_tuple(Self::COLUMNS.len(), columns)
                }
            }
        }

        impl<'de, $($ty: Deserialize<'de>),*> Visitor<'de> for Columns<$row<$($ty),*>> {
            type Value = $row<$($ty),*>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "a row of {:?}", Self::Value::COLUMNS)
            }

            fn visit_seq<S: SeqAccess<'de>>(self, mut tuple: S) -> Result<Self::Value, S::Error> {
                Ok($row($(tuple.next_element()?.ok_or_else(|| Error::missing_field(stringify!($column)))?),*))
            }

            fn visit_map<M: MapAccess<'de>>(self, mut table: M) -> Result<Self::Value, M::Error> {
                $(let mut $column = None;)*
                while let Some(key) = table.next_key::<Name>()? {
                    match key.as_str() {
                        $(stringify!($column) => $column = Some(table.next_value()?),)*
                        other => return Err(Error::unknown_field(other, Self::Value::COLUMNS)),
                    }
                }
                Ok($row($(or_none($column, stringify!($column))?),*))
            }
        }
    };
}

row! {
    /// One of a chart's `timers`.
    TimerRow { state: A, trigger: B, targets: C, left: D }
}

row! {
    /// One of a chart's `deferred`, `sent` or `sensed` events.
    EventRow { note: A, event: B }
}

#[cfg(feature = "alloc")]
row! {
    /// One of a crowd's `rows`.
    CrowdRow { generation: A, slept: B, member: C }
}

#[cfg(feature = "alloc")]
row! {
    /// One of a pool's `keys`.
    KeyRow { key: A, places: B }
}
