//! Finds the tunable that a name means, or says what was probably meant.

use alloc::{format, string::String, vec::Vec};

use walkon_model::suggest::nearest;

use super::data::DataReader;
use crate::draw::tunable::{Tunable, TunableKind};
use crate::tuning::section::{COMPONENTS, SECTIONS, section_of, table_of};

/// One table of a file, such as `[variants.Scout.params]`.
#[derive(Clone, Copy)]
pub struct Table {
    pub tunables: &'static [Tunable],
    pub variant: Option<&'static str>,
    pub section: &'static str,
}

impl Table {
    #[inline]
    fn members(self) -> impl Iterator<Item = (usize, &'static Tunable)> {
        let all = self.tunables.iter().enumerate();
        all.filter(move |(_, tunable)| {
            tunable.variant.first().copied() == self.variant && section_of(tunable) == self.section
        })
    }

    #[inline]
    fn answering_to(self, path: &str) -> Vec<usize> {
        self.members()
            .filter(|(_, tunable)| tunable.names.contains(&path))
            .map(|(position, _)| position)
            .collect()
    }

    /// The tunable whose present name is `path`, or else the only one that has `path` as another name.
    #[inline]
    pub fn find(self, path: &str) -> Option<usize> {
        match self.answering_to(path)[..] {
            [only] => Some(only),
            ref several => several.iter().copied().find(|&tunable| self.tunables[tunable].names[0] == path),
        }
    }

    #[inline]
    pub fn has_inside(self, path: &str) -> bool {
        self.members().any(|(_, tunable)| is_inside(tunable, path))
    }

    #[inline]
    pub fn unknown(self, path: &str, data: &DataReader<'_>) -> String {
        let names = |tunables: Vec<usize>| {
            tunables.iter().map(|&tunable| self.tunables[tunable].names[0]).collect::<Vec<_>>()
        };
        let rivals = names(self.answering_to(path));
        if !rivals.is_empty() {
            return format!("`{path}` could mean several things: write {}", list(&rivals));
        }
        if self.has_inside(path) {
            let inside =
                self.members().filter(|(_, tunable)| is_inside(tunable, path)).map(|(position, _)| position);
            return format!("`{path}` is not one value: set {}", list(&names(inside.collect())));
        }
        if let Some(home) = home_of(self.tunables, self.variant, path) {
            return format!("`{path}` belongs under [{home}]");
        }
        let adjustable = self.members().filter(|(_, tunable)| !matches!(tunable.kind, TunableKind::Computed));
        let mut known = names(adjustable.map(|(position, _)| position).collect());
        // Within `pilot`, only its own alternatives are of interest.
        if let Some((owner, _)) = path.rsplit_once('.').filter(|(owner, _)| self.has_inside(owner)) {
            known.retain(|name| name.starts_with(owner));
        }
        // A mistyped `pilot = { .. }` is nearest to `pilot`, which is no tunable itself.
        let owners = known.iter().filter_map(|name| Some(name.rsplit_once('.')?.0));
        let best = nearest(path, &Vec::from_iter(owners.chain(known.iter().copied())));
        // A name without a slot is more likely a misspelt parameter than a component's field.
        if let Some(home) = data.home_of(path).filter(|_| best.is_none() || path.contains('.')) {
            return home;
        }
        let hint = best.map_or_else(|| hint(path, &known), |best| hint(path, &[best]));
        let variant = self.variant.map(|name| format!("variants.{name}.")).unwrap_or_default();
        format!("there is no `{path}` in [{variant}{}]{hint}", self.section)
    }

    #[inline]
    pub fn computed(self, path: &str) -> String {
        match home_of(self.tunables, self.variant, path) {
            Some(home) => format!("`{path}` belongs under [{home}]"),
            None => format!("`{path}` is worked out by the game's code, and cannot be tuned"),
        }
    }
}

#[inline]
fn is_inside(tunable: &Tunable, path: &str) -> bool {
    tunable.names.iter().any(|name| name.strip_prefix(path).is_some_and(|rest| rest.starts_with('.')))
}

/// The table in which `path` can be tuned, preferring one of `variant`.
#[inline]
fn home_of(tunables: &[Tunable], variant: Option<&str>, path: &str) -> Option<String> {
    let adjustable = tunables.iter().filter(|tunable| !matches!(tunable.kind, TunableKind::Computed));
    let named = adjustable.filter(|tunable| tunable.names.contains(&path) || is_inside(tunable, path));
    let best = named.min_by_key(|tunable| {
        (
            tunable.variant.first().copied() != variant,
            !tunable.variant.is_empty(),
            !tunable.names.contains(&path),
        )
    })?;
    let is_shared = variant.is_some() && best.variant.is_empty();
    (!is_shared
        || !tunables
            .iter()
            .any(|tunable| tunable.variant.first().copied() == variant && tunable.names[0] == path))
    .then(|| table_of(best))
}

#[inline]
pub fn unknown_section(
    tunables: &[Tunable],
    variant: Option<&str>,
    name: &str,
    data: &DataReader<'_>,
) -> String {
    let mut known = Vec::from(SECTIONS);
    known.push(COMPONENTS);
    if variant.is_none() {
        known.extend(["variants", "version"]);
    }
    match home_of(tunables, variant, name) {
        Some(home) if name != "variant" => format!("`{name}` belongs under [{home}]"),
        Some(_) => "the variants' weights belong under [weights], and their own numbers under \
                    [variants.NAME.params]"
            .into(),
        None => data
            .misplaced(name)
            .unwrap_or_else(|| format!("there is no section `{name}`{}", hint(name, &known))),
    }
}

/// The message for a `weight` or `weights` key, `name`, that has a single value in the table of `variant`.
#[inline]
pub fn misplaced_weight(tunables: &[Tunable], variant: &str, name: &str) -> String {
    let own = format!("the weight of `{variant}` is `variant.{variant}` under [weights]");
    match home_of(tunables, Some(variant), name) {
        Some(home) => format!("`{name}` belongs under [{home}], and {own}"),
        None => own,
    }
}

/// The end of the message for an unknown `name`: a suggestion, or a list of the known names.
#[inline]
pub fn hint(name: &str, known: &[&str]) -> String {
    match nearest(name, known) {
        Some(nearest) => format!(": did you mean `{nearest}`?"),
        None if known.is_empty() => String::new(),
        None => format!(": expected {}", list(known)),
    }
}

#[inline]
fn list(names: &[&str]) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
    match quoted.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => quoted.concat(),
    }
}
