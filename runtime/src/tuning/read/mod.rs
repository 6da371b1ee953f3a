//! Reads a tuning. Each format is turned into a tree of [`Node`]s, and one reader checks that.

mod data;
#[cfg(feature = "serde")]
mod deserialize;
mod error;
mod names;
mod number;
mod range;
#[cfg(feature = "toml")]
mod toml;
mod trial;

use alloc::{format, string::String, vec, vec::Vec};
use core::fmt;

use super::section::{CHANCES, COMPONENTS, PARAMS, SECTIONS, section_of, variant_weights};
use super::subject::Subject;
use super::{Tuning, VERSION};
use crate::Machine;
use crate::draw::tunable::{Setting, Tunable, TunableKind};
use data::DataReader;
pub use error::{Mistake, TuningError};
use names::Table;
use trial::Trial;

/// A key and its value.
#[derive(Clone)]
struct Node {
    /// The key, trimmed of surrounding spaces.
    key: String,
    /// The untrimmed key, since the name of an alternative may begin or end with a space.
    exact_key: String,
    line: Option<usize>,
    value: Value,
}

#[derive(Clone)]
enum Value {
    Bool(bool),
    Whole(i128),
    Real(f64),
    Text(String),
    Table(Vec<Node>),
    /// Something that no setting takes, such as "a list".
    Other(&'static str),
}

impl Node {
    #[inline]
    fn new(key: &str, line: Option<usize>, value: Value) -> Self {
        Self { key: key.trim().into(), exact_key: key.into(), line, value }
    }

    #[inline]
    fn error(&self, message: String) -> Mistake {
        Mistake { line: self.line, message }
    }

    /// The entries of a table. For any other value, adds to `mistakes` and returns none.
    #[inline]
    fn entries(&self, mistakes: &mut Vec<Mistake>) -> &[Self] {
        if let Value::Table(entries) = &self.value {
            return entries;
        }
        mistakes.push(self.error(format!("`{}` must be a table of settings, not {}", self.key, self.value)));
        &[]
    }

    /// `brain = { reel = .. }`, if this is `"brain.reel" = ..`.
    #[inline]
    fn nested(&self) -> Option<Self> {
        let (outer, inner) = self.key.split_once('.')?;
        Some(Self::new(outer, self.line, Value::Table(vec![Self::new(inner, self.line, self.value.clone())])))
    }
}

impl fmt::Display for Value {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::Whole(value) => write!(f, "{value}"),
            Self::Real(value) => write!(f, "{value:?}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Table(_) => f.write_str("a table"),
            Self::Other(what) => f.write_str(what),
        }
    }
}

/// `mistakes` are those that the format has found already.
fn read<N: Machine + 'static>(file: &[Node], mut mistakes: Vec<Mistake>) -> Result<Tuning<N>, TuningError> {
    for node in file.iter().filter(|node| node.key == "version") {
        match check_version(node) {
            // Report only the newer version, since it may be the cause of every other mistake.
            Err(mistake) if number::whole(&node.value).is_ok_and(|version| version > VERSION) => {
                return Err(mistake.alone());
            }
            checked => mistakes.extend(checked.err()),
        }
    }
    let subject = Subject::of::<N>();
    let (tunables, data) = (subject.tunables, DataReader::new(&subject));
    let (settings, lines) = (vec![None; tunables.len()], vec![None; tunables.len()]);
    let mut reader = Reader { tunables, settings, lines, data, mistakes };
    for node in file {
        match &*node.key {
            "version" => {}
            _ if !subject.is_npc => reader.data.chart_section(node, &mut reader.mistakes),
            "variants" => {
                node.entries(&mut reader.mistakes).iter().for_each(|variant| reader.variant(variant))
            }
            _ => reader.section(None, node),
        }
    }
    reader.check_choices();
    let Reader { settings, lines, data, mut mistakes, .. } = reader;
    let mut tuning = Tuning { settings, data: data.finish(), ..Tuning::default() };
    N::__if_npc(Trial { tuning: &mut tuning, lines: &lines, mistakes: &mut mistakes });
    TuningError::check(mistakes).map(|()| tuning)
}

#[inline]
fn check_version(node: &Node) -> Result<(), Mistake> {
    let problem = match number::whole(&node.value) {
        Ok(1..=VERSION) => return Ok(()),
        Ok(newer) if newer > VERSION => {
            format!("this file is of version {newer}, but the game reads up to version {VERSION}")
        }
        _ => format!("`version` is that of the file's format: write {VERSION}, not {}", node.value),
    };
    Err(node.error(problem))
}

struct Reader<'a> {
    tunables: &'static [Tunable],
    settings: Vec<Option<Setting>>,
    /// Where each setting was read.
    lines: Vec<Option<usize>>,
    data: DataReader<'a>,
    mistakes: Vec<Mistake>,
}

impl Reader<'_> {
    #[inline]
    fn variant(&mut self, node: &Node) {
        let spellings = |tunable: usize| {
            self.tunables[tunable].names.iter().filter_map(|name| name.strip_prefix("variant."))
        };
        let known =
            variant_weights(self.tunables).find(|&tunable| spellings(tunable).any(|name| name == node.key));
        let Some(name) = known.and_then(|tunable| spellings(tunable).next()) else {
            let names: Vec<_> =
                variant_weights(self.tunables).filter_map(|tunable| spellings(tunable).next()).collect();
            let hint = names::hint(&node.key, &names);
            return self.mistakes.push(node.error(format!("there is no variant `{}`{hint}", node.key)));
        };
        let position = variant_weights(self.tunables).position(|tunable| Some(tunable) == known);
        for section in node.entries(&mut self.mistakes) {
            self.section(position.zip(Some(name)), section);
        }
    }

    /// `variant` is the index and name of the variant whose table contains `node`, if any.
    #[inline]
    fn section(&mut self, variant: Option<(usize, &'static str)>, node: &Node) {
        let ((position, variant), mistakes) = (variant.unzip(), &mut self.mistakes);
        if let (Some(variant), "weight" | "weights") = (variant, &*node.key)
            && !matches!(node.value, Value::Table(_))
        {
            return mistakes.push(node.error(names::misplaced_weight(self.tunables, variant, &node.key)));
        }
        if node.key == COMPONENTS {
            return node.entries(mistakes).iter().for_each(|slot| self.data.slot(position, slot, mistakes));
        }
        let Some(section) = SECTIONS.into_iter().find(|&section| section == node.key) else {
            return mistakes.push(node.error(names::unknown_section(
                self.tunables,
                variant,
                &node.key,
                &self.data,
            )));
        };
        let table = Table { tunables: self.tunables, variant, section };
        node.entries(mistakes).iter().for_each(|entry| self.entry(table, "", entry));
    }

    /// Reads `node`, whose dotted name within `table` begins with `prefix`.
    #[inline]
    fn entry(&mut self, table: Table, prefix: &str, node: &Node) {
        let exact = format!("{prefix}{}", node.exact_key);
        let is_exact = node.key == node.exact_key || table.find(&exact).is_some() || table.has_inside(&exact);
        let path = &if is_exact { exact } else { format!("{prefix}{}", node.key) };
        let found = table.find(path);
        if let Value::Table(entries) = &node.value
            && (table.has_inside(path) || (found.is_none() && self.data.has_slot(path)))
            && (found.is_none() || table.section != PARAMS)
        {
            return entries.iter().for_each(|entry| self.entry(table, &format!("{path}."), entry));
        }
        if let Err(mistakes) = self.setting(table, path, node) {
            self.mistakes.extend(mistakes);
        }
    }

    #[inline]
    fn setting(&mut self, table: Table, path: &str, node: &Node) -> Result<(), Vec<Mistake>> {
        // `left_handed = true` reads naturally among the parameters.
        let switch = Table { section: CHANCES, ..table }.find(path);
        let switch = switch.filter(|_| table.section == PARAMS && matches!(node.value, Value::Bool(_)));
        let tunable =
            switch.or(table.find(path)).ok_or_else(|| vec![node.error(table.unknown(path, &self.data))])?;

        let complain = |problem| vec![node.error(format!("`{path}` {problem}"))];
        let setting = match (&self.tunables[tunable].kind, &node.value) {
            (&TunableKind::Range(scalar, declared), Value::Table(parts)) => {
                Setting::Range(range::read(path, node, parts, scalar(), declared)?)
            }
            (TunableKind::Range(..), Value::Other(_)) => {
                let value = &node.value;
                return Err(complain(format!("takes one value or `{{ min = .., max = .. }}`, not {value}")));
            }
            (TunableKind::Range(..), Value::Text(text)) if number::looks_like_range(text) => {
                return Err(complain(format!("cannot be {text:?}: {}", number::RANGE_FORM)));
            }
            (TunableKind::Constant(..), Value::Table(_)) => {
                return Err(complain("is not drawn from a range in the game, so it takes one value".into()));
            }
            (TunableKind::Range(scalar, _) | TunableKind::Constant(scalar, _), value) => {
                Setting::Pinned(number::amount(value, scalar()).map_err(complain)?)
            }
            (TunableKind::Computed, _) => return Err(vec![node.error(table.computed(path))]),
            (TunableKind::Chance(_), value) => Setting::Number(number::chance(value).map_err(complain)?),
            (TunableKind::Weight(_), value) => Setting::Number(number::weight(value).map_err(complain)?),
        };
        if self.settings[tunable].replace(setting).is_some() {
            return Err(complain(format!(
                "sets `{}` a second time: keep one",
                self.tunables[tunable].names[0]
            )));
        }
        self.lines[tunable] = node.line;
        Ok(())
    }

    /// Refuses a choice whose weights are all zero.
    #[inline]
    fn check_choices(&mut self) {
        let Self { tunables, settings, lines, mistakes, .. } = self;
        let choice_of = |tunable: usize| {
            let tunable = &tunables[tunable];
            (section_of(tunable), tunable.variant, tunable.choice)
        };
        for tunable in 0..tunables.len() {
            let is_zero = |tunable: usize| match (settings[tunable], &tunables[tunable].kind) {
                (Some(setting), TunableKind::Weight(_)) => setting == Setting::Number(0.0),
                (_, kind) => matches!(kind, TunableKind::Weight(Some(0.0))),
            };
            let rivals = (0..tunables.len()).filter(|&other| choice_of(other) == choice_of(tunable));
            if settings[tunable].is_some() && is_zero(tunable) && rivals.clone().all(is_zero) {
                let message =
                    format!("every weight of `{}` is zero: raise one of them", choice_of(tunable).2);
                mistakes.push(Mistake { line: lines[tunable], message });
                // Clear the settings, so that the choice is reported only once.
                rivals.for_each(|rival| settings[rival] = None);
            }
        }
    }
}
