//! Writes a tuning as a commented file.

use alloc::{format, string::String, vec::Vec};
use core::time::Duration;

use super::section::{SECTIONS, key, section_of, table_of};
use super::spelling::{exact, exact_time, printable};
use super::subject::Subject;
use super::{Tuning, VERSION};
use crate::Machine;
use crate::draw::tunable::{Amount, RangeSetting, Scalar, Setting, Shape, Tunable, TunableKind};

const GUIDE: &str = r#"# Everything is optional: what is left out stays as the game declares it.
#
# [params]   One fixed value, or a range from `min` to `max` (or to just `below` a value).
#            Add `mean` and `sd` for a bell, `mode` for a peak, or `distribution = "uniform"` or
#            "log_uniform". A time has a unit, in quotes: "250ms", "1.5s", "20min", "2h".
# [chances]  From 0 for never to 1 for always.
# [weights]  Each alternative is picked in proportion to its weight.
#
# These tables do not reach what a variant declares for itself. That is tuned under
# [variants.NAME.params] and so on.
"#;

impl<N: Machine + 'static> Tuning<N> {
    /// Writes a TOML file that lists everything tunable, each with its current value and its doc comment.
    /// `Tuning::<N>::default().to_toml()` is the file to hand to a designer.
    #[must_use]
    pub fn to_toml(&self) -> String {
        let subject = Subject::of::<N>();
        let guide = if subject.is_npc { GUIDE } else { "" };
        let mut file = format!("# Tuning for {}.\n{guide}\nversion = {VERSION}\n", subject.name);
        let tunables = subject.tunables;
        let mut order: Vec<_> = (0..tunables.len())
            .filter(|&tunable| !matches!(tunables[tunable].kind, TunableKind::Computed))
            .collect();
        order.sort_by_key(|&position| {
            let tunable = &tunables[position];
            (tunable.variant.first(), SECTIONS.iter().position(|&section| section == section_of(tunable)))
        });
        for table in order.chunk_by(|&a, &b| table_of(&tunables[a]) == table_of(&tunables[b])) {
            file += &format!("\n[{}]\n", table_of(&tunables[table[0]]));
            for &position in table {
                let Tunable { names, docs, variant, .. } = &tunables[position];
                if variant.is_empty() {
                    file.extend(docs.lines().map(|line| format!("# {}\n", printable(line))));
                }
                // TOML does not let `ears` be both a number and the table that holds `ears.lazy`.
                let is_inside = |&other: &usize| {
                    names[0].strip_prefix(tunables[other].names[0]).is_some_and(|rest| rest.starts_with('.'))
                };
                let name = key(names[0], table.iter().any(is_inside));
                file += &entry(&name, &tunables[position].kind, self.setting(position));
            }
        }
        file + &super::data::write::tables(&subject, &self.data)
    }
}

/// The declared range with `tuned` laid over it.
#[inline]
pub fn merged(declared: RangeSetting, tuned: RangeSetting) -> RangeSetting {
    RangeSetting {
        low: tuned.low.or(declared.low),
        high: tuned.high.or(declared.high),
        shape: declared.shape.map(|old| tuned.shape.map_or(old, |new| new.over(old))),
    }
}

#[inline]
fn entry(name: &str, kind: &TunableKind, setting: Option<Setting>) -> String {
    match (kind, setting) {
        (_, Some(Setting::Pinned(value))) | (&TunableKind::Constant(_, value), _) => {
            format!("{name} = {}\n", amount(value))
        }
        (_, Some(Setting::Number(number)))
        | (&(TunableKind::Chance(Some(number)) | TunableKind::Weight(Some(number))), _) => {
            format!("{name} = {}\n", exact(number))
        }
        (&TunableKind::Range(scalar, declared), setting) => {
            let tuned =
                if let Some(Setting::Range(tuned)) = setting { tuned } else { RangeSetting::default() };
            range(name, scalar(), merged(declared, tuned), declared.shape)
        }
        _ => format!("# {name} is worked out by the game, unless you give it a number.\n"),
    }
}

#[inline]
fn range(name: &str, scalar: Scalar, range: RangeSetting, declared: Option<Shape>) -> String {
    let argument = |value: Option<f64>| {
        // A file cannot hold a negative time, so a negative mean is left out and keeps its declared value.
        value.and_then(|real| match scalar {
            Scalar::Time => Duration::try_from_secs_f64(real).ok().map(|time| amount(Amount::Time(time))),
            _ => Some(exact(real)),
        })
    };
    let high = if matches!(range.high, Some((_, false))) { "below" } else { "max" };
    let mut parts =
        Vec::from([("min", range.low.map(amount)), (high, range.high.map(|high| amount(high.0)))]);
    match range.shape {
        Some(Shape::Normal(mean, sd)) => parts.extend([("mean", argument(mean)), ("sd", argument(sd))]),
        Some(Shape::Triangular(mode)) => parts.push(("mode", argument(mode))),
        Some(Shape::LogUniform) => parts.push(("distribution", Some("\"log_uniform\"".into()))),
        Some(Shape::Uniform) if range.shape != declared => {
            parts.push(("distribution", Some("\"uniform\"".into())));
        }
        Some(Shape::Custom) => parts.push(("distribution", None)),
        Some(Shape::Uniform) | None => {}
    }
    let known = parts.iter().filter_map(|(part, value)| Some(format!(" {part} = {}", value.as_ref()?)));
    let known = known.collect::<Vec<_>>().join(",");
    let unknown: Vec<_> = parts.iter().filter(|(_, value)| value.is_none()).map(|&(part, _)| part).collect();
    let note = match unknown[..] {
        [] => String::new(),
        _ => format!("  # the game works out {}, unless given here", unknown.join(" and ")),
    };
    format!("{name} = {{{known}{}}}{note}\n", if known.is_empty() { "" } else { " " })
}

#[inline]
pub fn amount(amount: Amount) -> String {
    match amount {
        Amount::Whole(whole) => format!("{whole}"),
        Amount::Real(real) => exact(real),
        Amount::Time(time) => format!("\"{}\"", exact_time(time)),
    }
}
