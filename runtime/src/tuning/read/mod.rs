//! Reads a tuning. Each format is turned into a tree of [`Node`]s, and one reader checks that.

#[cfg(feature = "serde")]
mod deserialize;
mod names;
mod number;
mod range;
#[cfg(feature = "toml")]
mod toml;
mod trial;

use alloc::{format, string::String, vec, vec::Vec};
use core::{error::Error, fmt};

use super::section::{CHANCES, PARAMS, SECTIONS, section_of, variant_weights};
use super::{Tuning, VERSION};
use crate::Npc;
use crate::draw::tunable::{Setting, Tunable, TunableKind};
use names::Table;

/// What is wrong with a tuning file, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TuningError {
    line: Option<usize>,
    message: String,
}

#[cfg(feature = "toml")]
impl TuningError {
    /// The line at fault, counted from 1, if it is any one line.
    #[must_use]
    #[inline]
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cause and the remedy, without the line.
    #[must_use]
    #[inline]
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for TuningError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl Error for TuningError {}

/// A key and its value.
struct Node {
    /// Without the spaces around it.
    key: String,
    /// With them, as the name of an alternative may have some.
    exact_key: String,
    line: Option<usize>,
    value: Value,
}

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
    fn error(&self, message: String) -> TuningError {
        TuningError { line: self.line, message }
    }

    #[inline]
    fn entries(&self) -> Result<&[Self], TuningError> {
        match &self.value {
            Value::Table(entries) => Ok(entries),
            other => Err(self.error(format!("`{}` must be a table of settings, not {other}", self.key))),
        }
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

fn read<N: Npc>(file: &[Node]) -> Result<Tuning<N>, TuningError> {
    let tunables = N::__TUNABLES;
    let mut reader =
        Reader { tunables, settings: vec![None; tunables.len()], lines: vec![None; tunables.len()] };
    // First, because a newer format explains whatever else seems wrong.
    file.iter().filter(|node| node.key == "version").try_for_each(check_version)?;
    for node in file {
        match &*node.key {
            "version" => {}
            "variants" => node.entries()?.iter().try_for_each(|variant| reader.variant(variant))?,
            _ => reader.section(None, node)?,
        }
    }
    reader.check_choices()?;
    let tuning = Tuning { settings: reader.settings, ..Tuning::default() };
    trial::run(&tuning, &reader.lines)?;
    Ok(tuning)
}

#[inline]
fn check_version(node: &Node) -> Result<(), TuningError> {
    let problem = match number::whole(&node.value) {
        Ok(1..=VERSION) => return Ok(()),
        Ok(newer) if newer > VERSION => {
            format!("this file is of version {newer}, but the game reads up to version {VERSION}")
        }
        _ => format!("`version` is that of the file's format: write {VERSION}, not {}", node.value),
    };
    Err(node.error(problem))
}

struct Reader {
    tunables: &'static [Tunable],
    settings: Vec<Option<Setting>>,
    /// Where each setting was read.
    lines: Vec<Option<usize>>,
}

impl Reader {
    #[inline]
    fn variant(&mut self, node: &Node) -> Result<(), TuningError> {
        let spellings = |tunable: usize| {
            self.tunables[tunable].names.iter().filter_map(|name| name.strip_prefix("variant."))
        };
        let known =
            variant_weights(self.tunables).find(|&tunable| spellings(tunable).any(|name| name == node.key));
        let Some(name) = known.and_then(|tunable| spellings(tunable).next()) else {
            let names: Vec<_> =
                variant_weights(self.tunables).filter_map(|tunable| spellings(tunable).next()).collect();
            return Err(node.error(format!(
                "there is no variant `{}`{}",
                node.key,
                names::hint(&node.key, &names)
            )));
        };
        node.entries()?.iter().try_for_each(|section| self.section(Some(name), section))
    }

    #[inline]
    fn section(&mut self, variant: Option<&'static str>, node: &Node) -> Result<(), TuningError> {
        if let (Some(variant), "weight" | "weights") = (variant, &*node.key)
            && !matches!(node.value, Value::Table(_))
        {
            return Err(node.error(names::misplaced_weight(self.tunables, variant, &node.key)));
        }
        let Some(section) = SECTIONS.into_iter().find(|&section| section == node.key) else {
            return Err(node.error(names::unknown_section(self.tunables, variant, &node.key)));
        };
        let table = Table { tunables: self.tunables, variant, section };
        node.entries()?.iter().try_for_each(|entry| self.entry(table, "", entry))
    }

    /// Reads `node`, whose dotted name within `table` begins with `prefix`.
    #[inline]
    fn entry(&mut self, table: Table, prefix: &str, node: &Node) -> Result<(), TuningError> {
        let exact = format!("{prefix}{}", node.exact_key);
        let is_exact = node.key == node.exact_key || table.find(&exact).is_some() || table.has_inside(&exact);
        let path = &if is_exact { exact } else { format!("{prefix}{}", node.key) };
        let found = table.find(path);
        if let Value::Table(entries) = &node.value
            && table.has_inside(path)
            && (found.is_none() || table.section != PARAMS)
        {
            return entries.iter().try_for_each(|entry| self.entry(table, &format!("{path}."), entry));
        }
        // `left_handed = true` reads naturally among the parameters.
        let switch = Table { section: CHANCES, ..table }.find(path);
        let switch = switch.filter(|_| table.section == PARAMS && matches!(node.value, Value::Bool(_)));
        let tunable = switch.or(found).ok_or_else(|| node.error(table.unknown(path)))?;

        let complain = |problem| node.error(format!("`{path}` {problem}"));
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
            (TunableKind::Computed, _) => return Err(node.error(table.computed(path))),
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
    fn check_choices(&self) -> Result<(), TuningError> {
        let choice_of = |tunable: usize| {
            let tunable = &self.tunables[tunable];
            (section_of(tunable), tunable.variant, tunable.choice)
        };
        let is_zero = |tunable: usize| match (self.settings[tunable], &self.tunables[tunable].kind) {
            (Some(setting), TunableKind::Weight(_)) => setting == Setting::Number(0.0),
            (_, kind) => matches!(kind, TunableKind::Weight(Some(0.0))),
        };
        let all = 0..self.tunables.len();
        for tunable in all.clone().filter(|&tunable| self.settings[tunable].is_some() && is_zero(tunable)) {
            if all.clone().filter(|&other| choice_of(other) == choice_of(tunable)).all(is_zero) {
                let message =
                    format!("every weight of `{}` is zero: raise one of them", choice_of(tunable).2);
                return Err(TuningError { line: self.lines[tunable], message });
            }
        }
        Ok(())
    }
}
