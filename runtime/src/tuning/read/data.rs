//! Reads `[components.brain]`, and the `[data]` of a chart that is tuned alone.

use alloc::{format, string::String, vec::Vec};
use core::cell::OnceCell;

use super::{Mistake, Node, Value, names, number};
use crate::draw::datum::Datum;
use crate::tuning::data::fields::{Field, FieldType, Fields};
use crate::tuning::data::write::table;
use crate::tuning::data::{DataSetting, DataSettings};
use crate::tuning::section::{COMPONENTS, DATA};
use crate::tuning::subject::Subject;

pub struct DataReader<'a> {
    subject: &'a Subject,
    /// Indexed by part. Built lazily, since most files set no chart data.
    fields: OnceCell<Vec<Fields>>,
    /// Each setting, and whether its table names a component type. Such a table overrides one for the whole slot.
    settings: Vec<(DataSetting, bool)>,
}

/// One table of data.
struct Table {
    /// The table's name in the file.
    name: String,
    variant: Option<usize>,
    parts: Vec<usize>,
    names_kind: bool,
}

impl<'a> DataReader<'a> {
    #[inline]
    pub fn new(subject: &'a Subject) -> Self {
        Self { subject, fields: OnceCell::new(), settings: Vec::new() }
    }

    #[inline]
    pub fn finish(self) -> DataSettings {
        if self.settings.is_empty() {
            return DataSettings::default();
        }
        DataSettings::new(self.settings.iter().map(|each| each.0).collect(), self.subject, self.fields())
    }

    #[inline]
    fn fields(&self) -> &[Fields] {
        self.fields.get_or_init(|| self.subject.parts.iter().map(Fields::of).collect())
    }

    /// The table for `path`, such as `brain.reel`, if it names a component's datum that can be tuned.
    #[inline]
    pub fn home_of(&self, path: &str) -> Option<String> {
        let (slot, name) = path.rsplit_once('.').map_or((None, path), |(slot, name)| (Some(slot), name));
        let part = (0..self.subject.parts.len()).find(|&part| {
            let fields = &self.fields()[part];
            slot.is_none_or(|slot| self.subject.parts[part].slot.contains(&slot))
                && fields.find(name).is_some_and(|field| fields.own[field].ty.is_some())
        })?;
        Some(format!("`{name}` belongs under [{}]", table(self.subject, None, part)))
    }

    #[inline]
    pub fn has_slot(&self, name: &str) -> bool {
        self.subject.parts.iter().any(|part| part.slot.contains(&name))
    }

    /// A hint that names the right table, if `name` is a slot or a data field that the file used as a section.
    #[inline]
    pub fn misplaced(&self, name: &str) -> Option<String> {
        self.has_slot(name)
            .then(|| format!("the data of `{name}` belongs under [{COMPONENTS}.{name}]"))
            .or_else(|| self.home_of(name))
    }

    /// Reads an entry at the top of a chart's file.
    #[inline]
    pub fn chart_section(&mut self, node: &Node, mistakes: &mut Vec<Mistake>) {
        if node.key == DATA {
            let table = Table { name: DATA.into(), variant: None, parts: [0].into(), names_kind: true };
            return self.table(&table, node, mistakes);
        }
        mistakes.push(node.error(self.home_of(&node.key).unwrap_or_else(|| {
            let name = self.subject.name;
            format!("there is no section `{}`: `{name}` is a chart, whose data goes under [{DATA}]", node.key)
        })));
    }

    /// Reads an entry of `[components]`, or of a variant's.
    #[inline]
    pub fn slot(&mut self, variant: Option<usize>, node: &Node, mistakes: &mut Vec<Mistake>) {
        let Subject { parts, variants, .. } = self.subject;
        let owner = variant.map(|variant| format!("variants.{}.", variants[variant])).unwrap_or_default();
        // A whole path may be one quoted key.
        if let Some(nested) = node.nested() {
            return self.slot(variant, &nested, mistakes);
        }
        let slots: Vec<_> = parts.iter().map(|part| part.slot).collect();
        let Some(slot) = spelled(&slots, &node.key) else {
            let mut known: Vec<_> = slots.iter().map(|names| names[0]).collect();
            known.dedup();
            let home = self.home_of(&node.key).filter(|_| !matches!(node.value, Value::Table(_)));
            return mistakes.push(node.error(home.unwrap_or_else(|| {
                let hint = names::hint(&node.key, &known);
                format!("there is no slot `{}` in [{owner}{COMPONENTS}]{hint}", node.key)
            })));
        };
        let can_hold = |&part: &usize| {
            let is_had = |variant| parts[part].mentions.iter().any(|each| each.variants.contains(&variant));
            parts[part].slot == slot && variant.is_none_or(is_had)
        };
        let parts: Vec<_> = (0..parts.len()).filter(can_hold).collect();
        if let (Some(variant), []) = (variant, &parts[..]) {
            let message = format!("`{}` has no `{}`: remove this", variants[variant], node.key);
            return mistakes.push(node.error(message));
        }
        let name = format!("{owner}{COMPONENTS}.{}", node.key);
        self.table(&Table { name, variant, parts, names_kind: false }, node, mistakes);
    }

    #[inline]
    fn table(&mut self, table: &Table, node: &Node, mistakes: &mut Vec<Mistake>) {
        for entry in node.entries(mistakes) {
            let nested = entry.nested().filter(|_| !table.names_kind);
            let entry = nested.as_ref().unwrap_or(entry);
            let kinds: Vec<_> = table.parts.iter().map(|&part| self.subject.parts[part].kind).collect();
            let is_table = !table.names_kind && matches!(entry.value, Value::Table(_));
            if let Some(kind) = spelled(&kinds, &entry.key).filter(|_| is_table) {
                let parts = table.parts.iter().copied().filter(|&part| self.subject.parts[part].kind == kind);
                let name = format!("{}.{}", table.name, entry.key);
                let inner = Table { name, variant: table.variant, parts: parts.collect(), names_kind: true };
                self.table(&inner, entry, mistakes);
            } else if let Err(message) = self.entry(table, entry) {
                mistakes.push(entry.error(message));
            }
        }
    }

    /// Gives the value to each of the table's parts that has such a field.
    #[inline]
    fn entry(&mut self, table: &Table, node: &Node) -> Result<(), String> {
        let (variant, mut settings, mut refusal) = (table.variant, Vec::new(), None);
        let complain = |problem: &str| format!("`{}` in [{}] {problem}", node.key, table.name);
        for &part in &table.parts {
            let Some(index) = self.fields()[part].find(&node.key) else { continue };
            let field = &self.fields()[part].own[index];
            let Some(ty) = field.ty else {
                refusal = Some(complain("is not a number, a time or a `bool`, and cannot be tuned"));
                continue;
            };
            let value = datum(&node.value, ty).map_err(|problem| complain(&problem))?;
            match self.sole_setter(part, field).filter(|_| variant.is_none()) {
                Some(home) => {
                    refusal = Some(complain(&format!("is set by a variant, and belongs under [{home}]")))
                }
                None => settings.push(DataSetting { variant, part, field: index, name: field.name(), value }),
            }
        }
        if settings.is_empty() {
            return Err(refusal.unwrap_or_else(|| self.unknown(table, node)));
        }
        for new in settings {
            let is_rival =
                |old: &DataSetting| (old.variant, old.part, old.field) == (variant, new.part, new.field);
            match self.settings.iter_mut().find(|(old, _)| is_rival(old)) {
                Some((_, names_kind)) if *names_kind == table.names_kind => {
                    return Err(complain(&format!("sets `{}` a second time: keep one", new.name)));
                }
                Some((_, true)) => {}
                Some(old) => *old = (new, true),
                None => self.settings.push((new, table.names_kind)),
            }
        }
        Ok(())
    }

    /// A variant's table to suggest, if every variant that has `part` sets `field` itself.
    #[inline]
    fn sole_setter(&self, part: usize, field: &Field) -> Option<String> {
        let written = &self.subject.parts[part];
        let mut variants = written.mentions.iter().flat_map(|mention| mention.variants).copied();
        let first = variants.clone().next()?;
        variants
            .all(|variant| written.is_set_by(variant, field.name()))
            .then(|| table(self.subject, Some(first), part))
    }

    #[inline]
    fn unknown(&self, table: &Table, node: &Node) -> String {
        let (name, mut known) = (&node.key, Vec::new());
        for &part in &table.parts {
            let Fields { own, of_states } = &self.fields()[part];
            if let Some((_, state)) = of_states.iter().find(|(datum, _)| datum == name) {
                return format!(
                    "`{name}` in [{}] is data of the state `{state}`, and cannot be tuned: \
                     give it its value from the chart's own data",
                    table.name
                );
            }
            let kind = self.subject.parts[part].kind[0];
            let kind = (!table.names_kind && matches!(node.value, Value::Table(_))).then_some(kind);
            for candidate in own.iter().filter(|field| field.ty.is_some()).map(Field::name).chain(kind) {
                if !known.contains(&candidate) {
                    known.push(candidate);
                }
            }
        }
        let hint = match known[..] {
            [] => ": it has no chart data that can be tuned".into(),
            _ => names::hint(name, &known),
        };
        format!("there is no `{name}` in [{}]{hint}", table.name)
    }
}

/// The entry of `spellings` whose present name is `name`, or failing that a former name.
#[inline]
fn spelled(spellings: &[&'static [&'static str]], name: &str) -> Option<&'static [&'static str]> {
    let present = spellings.iter().find(|names| names[0] == name);
    present.or_else(|| spellings.iter().find(|names| names.contains(&name))).copied()
}

#[inline]
fn datum(value: &Value, ty: FieldType) -> Result<Datum, String> {
    const ONE_VALUE: &str = "takes one value: only what the game draws has a range";
    match (ty, value) {
        (FieldType::Flag, _) => number::flag(value).map(Datum::Flag),
        (_, Value::Table(_)) => Err(ONE_VALUE.into()),
        (_, Value::Text(text)) if number::looks_like_range(text) => Err(ONE_VALUE.into()),
        (FieldType::Number(scalar), _) => number::amount(value, scalar).map(Datum::Number),
    }
}
