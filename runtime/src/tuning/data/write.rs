//! Writes the TOML tables for charts' own data. Fields that the tuning does not set are written as comments, because
//! `retune` would otherwise reset every counter in a live chart.

use alloc::{format, string::String};

use super::DataSettings;
use super::fields::{Field, Fields};
use crate::draw::datum::Datum;
use crate::npc::parts::Part;
use crate::tuning::section::{COMPONENTS, DATA, key};
use crate::tuning::spelling::printable;
use crate::tuning::subject::Subject;
use crate::tuning::write::amount;

const GUIDE: &str = r#"
# Below is each chart's own data. To set a value, take away the `#` before its name.
# A time has a unit, in quotes: "250ms", "1.5s", "20min", "2h".
"#;

#[inline]
pub fn tables(subject: &Subject, data: &DataSettings) -> String {
    let fields: alloc::vec::Vec<_> = subject.parts.iter().map(Fields::of).collect();
    let mut text = String::new();
    for variant in [None].into_iter().chain((0..subject.variants.len()).map(Some)) {
        for (position, part) in subject.parts.iter().enumerate() {
            let mut lines = String::new();
            for (index, field) in
                fields[position].own.iter().enumerate().filter(|(_, field)| field.ty.is_some())
            {
                let line = match data.get(variant, position, index) {
                    Some(setting) => {
                        Some(format!("{} = {}\n", key(field.name(), false), value(setting.value)))
                    }
                    None => suggestion(part, variant, field),
                };
                if let Some(line) = line {
                    lines.extend(field.docs.iter().map(|line| format!("## {}\n", printable(line))));
                    lines += &line;
                }
            }
            if !lines.is_empty() {
                text += &format!("\n[{}]\n{lines}", table(subject, variant, position));
            }
        }
    }
    if text.is_empty() { text } else { format!("{GUIDE}{text}") }
}

/// `data`, `components.brain`, or at the longest `variants.Scout.components.brain.Gunner`.
#[inline]
pub fn table(subject: &Subject, variant: Option<usize>, part: usize) -> String {
    if !subject.is_npc {
        return DATA.into();
    }
    let Part { slot, kind, .. } = subject.parts[part];
    let variant = variant.map(|variant| format!("variants.{}.", key(subject.variants[variant], false)));
    let has_kinds = subject.parts.iter().filter(|other| other.slot == slot).count() > 1;
    let kind = has_kinds.then(|| format!(".{}", key(kind[0], false)));
    format!("{}{COMPONENTS}.{}{}", variant.unwrap_or_default(), key(slot[0], false), kind.unwrap_or_default())
}

/// The commented-out line for a field that the table of `variant` does not set. A field that is drawn gets none, since
/// it is listed with its draw.
#[inline]
fn suggestion(part: &Part, variant: Option<usize>, field: &Field) -> Option<String> {
    let (name, written) = (field.name(), key(field.name(), false));
    let is_fixed = |mention: &crate::npc::parts::Mention| mention.fixed.contains(&name);
    let mut reached = part.mentions.iter().filter(|mention| match variant {
        Some(variant) => mention.is_edit && mention.variants.contains(&variant) && is_fixed(mention),
        None => !(mention.varied.contains(&name) || (mention.is_edit && is_fixed(mention))),
    });
    let is_chart_alone = part.mentions.is_empty() && variant.is_none();
    if !is_chart_alone && reached.clone().next().is_none() {
        return None;
    }
    let is_own = !reached.any(is_fixed);
    Some(match (field.first, field.source) {
        (Some(first), _) if is_own && field.inputs.is_empty() => format!("# {written} = {}\n", value(first)),
        (_, source) if is_own && !source.is_empty() => {
            format!("# {written} is `{}`, unless you give it a value.\n", printable(source))
        }
        _ => format!("# {written} is set by the game, unless you give it a value.\n"),
    })
}

#[inline]
pub fn value(datum: Datum) -> String {
    match datum {
        Datum::Number(number) => amount(number),
        Datum::Flag(flag) => format!("{flag}"),
    }
}
