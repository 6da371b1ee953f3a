//! Lists a chart's data fields for a tuning. Names come from the chart's outline, and types from `Machine::__survey`.

// Without `serde` or `toml`, the fields are only listed, never read from a file.
#![cfg_attr(not(any(feature = "serde", feature = "toml")), allow(dead_code))]

use alloc::{format, vec::Vec};
use core::any::{Any, TypeId};
use core::time::Duration;

use walkon_model::{CHART_DATA, DataUse, Name};

use crate::draw::datum::{Datum, for_each_number};
use crate::draw::error::End;
use crate::draw::range::Ranged;
use crate::draw::tunable::{Amount, Scalar};
use crate::embedded::{borrowed, decode};
use crate::machine::survey::Survey;
use crate::npc::parts::Part;

/// The data fields of a chart. A hand-written component has none.
#[derive(Default)]
pub struct Fields {
    pub own: Vec<Field>,
    /// The fields that belong to states, as pairs of field name and state name.
    pub of_states: Vec<(&'static str, &'static str)>,
}

pub struct Field {
    /// Its present and former names.
    pub names: Vec<&'static str>,
    /// The first paragraph of its doc comment.
    pub docs: Vec<&'static str>,
    /// `None` if it cannot be tuned.
    pub ty: Option<FieldType>,
    /// The initial value, if it is known and can be written in a tuning file.
    pub first: Option<Datum>,
    /// The Rust source of the initialiser.
    pub source: &'static str,
    /// The fields that the initialiser reads.
    pub inputs: Vec<usize>,
    pub is_parameter: bool,
}

#[derive(Clone, Copy)]
pub enum FieldType {
    Number(Scalar),
    Flag,
}

impl Field {
    #[inline]
    pub fn name(&self) -> &'static str {
        self.names[0]
    }
}

impl Fields {
    #[inline]
    pub fn of(part: &Part) -> Self {
        if part.outline.is_empty() {
            return Self::default();
        }
        let mut surveyed = Vec::new();
        (part.survey)(&mut Survey(&mut |id, value| surveyed.push((type_of(id), value.and_then(datum_of)))));
        let chart = decode(part.outline).chart;
        let store = &chart[CHART_DATA];
        let own = store.fields.iter().zip(surveyed).map(|(field, (ty, first))| {
            let lines = field.docs.iter().flat_map(|text| borrowed(text).split('\n')).map(str::trim);
            let inputs =
                field.value.iter().flat_map(|value| &value.needs.data).filter_map(|used| match used {
                    DataUse::Earlier(_, name) | DataUse::Field(_, name) => store.position(name.plain()),
                    DataUse::Store(_) => None,
                });
            Field {
                names: [&field.name].into_iter().chain(&field.was).map(plain).collect(),
                docs: lines.skip_while(|line| line.is_empty()).take_while(|line| !line.is_empty()).collect(),
                ty,
                first,
                source: field.value.as_ref().and_then(|value| value.text.as_ref()).map_or("", borrowed),
                inputs: inputs.collect(),
                is_parameter: field.is_parameter,
            }
        });
        let of_states = chart.state_stores().flat_map(|store| {
            let state = plain(&chart[chart[store].state].name);
            chart[store].fields.iter().map(move |field| (plain(&field.name), state))
        });
        Self { own: own.collect(), of_states: of_states.collect() }
    }

    /// The field with this name, or else the one that once had it.
    #[inline]
    pub fn find(&self, name: &str) -> Option<usize> {
        let present = self.own.iter().position(|field| field.name() == name);
        present.or_else(|| self.own.iter().position(|field| field.names.contains(&name)))
    }
}

#[inline]
fn plain(name: &Name) -> &'static str {
    borrowed(&name.text).trim_start_matches("r#")
}

#[inline]
fn type_of(id: TypeId) -> Option<FieldType> {
    for_each_number!(Number => {
        if id == TypeId::of::<Number>() {
            return Some(FieldType::Number(Number::SCALAR));
        }
    });
    (id == TypeId::of::<bool>()).then_some(FieldType::Flag)
}

#[inline]
fn datum_of(value: &dyn Any) -> Option<Datum> {
    for_each_number!(Number => {
        if let Some(number) = value.downcast_ref::<Number>() {
            return amount_of(number.end(), Number::SCALAR).map(Datum::Number);
        }
    });
    value.downcast_ref().copied().map(Datum::Flag)
}

#[inline]
fn amount_of(value: End, scalar: Scalar) -> Option<Amount> {
    match value {
        End::Signed(whole) => Some(Amount::Whole(whole.into())),
        End::Unsigned(whole) => Some(Amount::Whole(whole.into())),
        // Convert through a decimal string, so that 0.1 stays 0.1.
        End::Single(real) if real.is_finite() => format!("{real}").parse().ok().map(Amount::Real),
        End::Double(real) if real.is_finite() && matches!(scalar, Scalar::Real(_)) => {
            Some(Amount::Real(real))
        }
        End::Duration(time) if time <= Duration::from_nanos(u64::MAX) => Some(Amount::Time(time)),
        End::Single(_) | End::Double(_) | End::Duration(_) => None,
    }
}
