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
use core::{error::Error, fmt, marker::PhantomData};

use super::section::{CHANCES, PARAMS, SECTIONS, section_of, variant_weights};
use super::{Tuning, VERSION};
use crate::Npc;
use crate::draw::dial::{Dial, DialKind, Setting};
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
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cause and the remedy, without the line.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for TuningError {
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
    fn new(key: &str, line: Option<usize>, value: Value) -> Self {
        Self { key: key.trim().into(), exact_key: key.into(), line, value }
    }

    fn error(&self, message: String) -> TuningError {
        TuningError { line: self.line, message }
    }

    fn entries(&self) -> Result<&[Self], TuningError> {
        match &self.value {
            Value::Table(entries) => Ok(entries),
            other => Err(self.error(format!("`{}` must be a table of settings, not {other}", self.key))),
        }
    }
}

impl fmt::Display for Value {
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
    let dials = N::__DIALS;
    let mut reader = Reader { dials, settings: vec![None; dials.len()], lines: vec![None; dials.len()] };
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
    let tuning = Tuning { settings: reader.settings, npc: PhantomData };
    trial::run(&tuning, &reader.lines)?;
    Ok(tuning)
}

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
    dials: &'static [Dial],
    settings: Vec<Option<Setting>>,
    /// Where each setting was read.
    lines: Vec<Option<usize>>,
}

impl Reader {
    fn variant(&mut self, node: &Node) -> Result<(), TuningError> {
        let spellings =
            |dial: usize| self.dials[dial].names.iter().filter_map(|name| name.strip_prefix("variant."));
        let known = variant_weights(self.dials).find(|&dial| spellings(dial).any(|name| name == node.key));
        let Some(name) = known.and_then(|dial| spellings(dial).next()) else {
            let names: Vec<_> =
                variant_weights(self.dials).filter_map(|dial| spellings(dial).next()).collect();
            return Err(node.error(format!(
                "there is no variant `{}`{}",
                node.key,
                names::hint(&node.key, &names)
            )));
        };
        node.entries()?.iter().try_for_each(|section| self.section(Some(name), section))
    }

    fn section(&mut self, variant: Option<&'static str>, node: &Node) -> Result<(), TuningError> {
        if let (Some(variant), "weight" | "weights") = (variant, &*node.key)
            && !matches!(node.value, Value::Table(_))
        {
            return Err(node.error(names::misplaced_weight(self.dials, variant, &node.key)));
        }
        let Some(section) = SECTIONS.into_iter().find(|&section| section == node.key) else {
            return Err(node.error(names::unknown_section(self.dials, variant, &node.key)));
        };
        let table = Table { dials: self.dials, variant, section };
        node.entries()?.iter().try_for_each(|entry| self.entry(table, "", entry))
    }

    /// Reads `node`, whose dotted name within `table` begins with `prefix`.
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
        let dial = switch.or(found).ok_or_else(|| node.error(table.unknown(path)))?;

        let complain = |problem| node.error(format!("`{path}` {problem}"));
        let setting = match (&self.dials[dial].kind, &node.value) {
            (&DialKind::Range(scalar, declared), Value::Table(parts)) => {
                Setting::Range(range::read(path, node, parts, scalar(), declared)?)
            }
            (DialKind::Range(..), Value::Other(_)) => {
                let value = &node.value;
                return Err(complain(format!("takes one value or `{{ min = .., max = .. }}`, not {value}")));
            }
            (DialKind::Range(..), Value::Text(text)) if number::looks_like_range(text) => {
                return Err(complain(format!("cannot be {text:?}: {}", number::RANGE_FORM)));
            }
            (DialKind::Constant(..), Value::Table(_)) => {
                return Err(complain("is not drawn from a range in the game, so it takes one value".into()));
            }
            (DialKind::Range(scalar, _) | DialKind::Constant(scalar, _), value) => {
                Setting::Pinned(number::amount(value, scalar()).map_err(complain)?)
            }
            (DialKind::Computed, _) => return Err(node.error(table.computed(path))),
            (DialKind::Chance(_), value) => Setting::Number(number::chance(value).map_err(complain)?),
            (DialKind::Weight(_), value) => Setting::Number(number::weight(value).map_err(complain)?),
        };
        if self.settings[dial].replace(setting).is_some() {
            return Err(complain(format!("sets `{}` a second time: keep one", self.dials[dial].names[0])));
        }
        self.lines[dial] = node.line;
        Ok(())
    }

    /// Refuses a choice whose weights are all zero.
    fn check_choices(&self) -> Result<(), TuningError> {
        let choice_of = |dial: usize| {
            let dial = &self.dials[dial];
            (section_of(dial), dial.variant, dial.choice)
        };
        let is_zero = |dial: usize| match (self.settings[dial], &self.dials[dial].kind) {
            (Some(setting), DialKind::Weight(_)) => setting == Setting::Number(0.0),
            (_, kind) => matches!(kind, DialKind::Weight(Some(0.0))),
        };
        let all = 0..self.dials.len();
        for dial in all.clone().filter(|&dial| self.settings[dial].is_some() && is_zero(dial)) {
            if all.clone().filter(|&other| choice_of(other) == choice_of(dial)).all(is_zero) {
                let message = format!("every weight of `{}` is zero: raise one of them", choice_of(dial).2);
                return Err(TuningError { line: self.lines[dial], message });
            }
        }
        Ok(())
    }
}
