//! Renames what an item declares, along with its uses in the macros. The compiler reports the uses of states. Other
//! names are found by their position in the syntax, as the macros themselves find them.

use std::rc::Rc;

use super::names::{self, Word, plain};
use super::text::leaves;
use super::{Changes, Declaration, Named, Node, Outcome, states};
use crate::Result;
use crate::format::grammar::{Content, Role, items};
use crate::format::tokens::Token;
use crate::project::{ItemId, Project};
use crate::source::Splice;

const NPCS: Content = Content::Call(walkon_compiler::Macro::Variants);

#[derive(Clone, Copy)]
struct Rename<'a> {
    old: &'a str,
    new: &'a str,
}

pub fn rename(
    project: &mut Project,
    own: &Declaration,
    item: Vec<usize>,
    name: &str,
    keeps_saves: bool,
) -> Result<Outcome> {
    let (path, new) = (own.whole(&item), &names::checked(name)?);
    let (node, parent) = (own.document.node(&path)?, own.document.node(&path[..path.len() - 1])?);
    let (named, range) = node.declares().ok_or("this item declares no name")?;
    let rename = Rename { old: &own.source.text[range.clone()], new };
    let rivals =
        if named == Named::Machine { Vec::from_iter(parent.children()) } else { own.node().subtree() };
    let is_declared = rivals
        .iter()
        .filter_map(|node| node.declares())
        .any(|(kind, range)| kind == named && own.source.text[range] == *new);
    // Refuse a new name that already means something else, since the uses of the two would be confused.
    let is_used = match named {
        Named::State => ["succeed", "fail", "reconsider", "reenter", "one_of"].contains(&new.as_str()),
        Named::Datum => family(project, own.item)
            .into_iter()
            .filter_map(|chart| project.analysis(chart))
            .any(|analysis| {
                analysis
                    .chart()
                    .stores
                    .iter()
                    .any(|store| !store.is_of_sub_chart && store.position(plain(new)).is_some())
            }),
        Named::Parameter => !Rename { old: new, new }.parameter(&own.node().tokens, NPCS).is_empty(),
        _ => false,
    };
    if is_declared || is_used {
        return Err(format!("the name `{new}` is taken"));
    }

    let (old, machine) = (plain(rename.old), project[own.item].name.to_string());
    let inside = |splices| vec![(Rc::clone(&own.source), splices)];
    let in_rust = |project: &Project, is_meant: &dyn Fn(&Word) -> bool| {
        names::places(project, &|word| !word.is_in_macro && is_meant(word))
    };
    let is_member = |word: &Word| word.follows_dot && word.text == old;
    let (mut changes, places) = match named {
        Named::State => states::uses(project, own, rename.old, new)?,
        Named::Datum if item.len() > 1 => {
            (inside(rename.after(&parent.tokens, &["self", "."])), in_rust(project, &is_member))
        }
        Named::Datum => (rename.chart_datum(project, own.item)?, in_rust(project, &is_member)),
        Named::Parameter => {
            (inside(rename.parameter(&own.node().tokens, NPCS)), in_rust(project, &is_member))
        }
        Named::Slot => {
            let uses = ["replace", "remove", "with"]
                .iter()
                .flat_map(|word| rename.after(&own.node().tokens, &[word]));
            let is_method = |word: &Word| {
                ["", "replace_", "remove_"]
                    .iter()
                    .any(|verb| word.text.trim_end_matches("_mut").strip_prefix(verb) == Some(old))
            };
            (inside(uses.collect()), in_rust(project, &|word| word.follows_dot && is_method(word)))
        }
        Named::Variant => (
            Vec::new(),
            names::places(project, &|word| word.text == old && word.path == format!("{machine}Variant")),
        ),
        Named::Machine => {
            let is_generated = |word: &Word| {
                word.text.strip_prefix(old).is_some_and(|rest| {
                    rest.is_empty()
                        || ["State", "StateId", "Data", "Params", "Variant"]
                            .iter()
                            .any(|end| rest.ends_with(end))
                })
            };
            (rename.machine(project, own.item)?, in_rust(project, &is_generated))
        }
    };

    let mut splices = vec![(range, new.clone())];
    splices.extend(rename.was(own, node, keeps_saves && named != Named::Machine));
    for (_, uses) in changes.iter_mut().filter(|(source, _)| source.path == own.source.path) {
        splices.extend(uses.extract_if(.., |(range, _)| own.node().range.contains(&range.start)));
    }
    let former_name =
        (!keeps_saves && !matches!(named, Named::State | Named::Machine)).then(|| old.to_owned());
    Ok(Outcome { places, former_name, ..own.outcome(own.document.with(splices)?, item)?.and(own, changes) })
}

/// `chart`, and every chart that is derived from it, directly or not.
fn family(project: &mut Project, chart: ItemId) -> Vec<ItemId> {
    let (mut family, all) = (vec![chart], project.machines());
    while let Some(&heir) = all.iter().find(|each| {
        !family.contains(each)
            && project.sources_of(**each).iter().any(|(base, is_base)| *is_base && family.contains(base))
    }) {
        family.push(heir);
    }
    family
}

/// The names of those of `charts` that `user` has as a base, a sub-chart or a component.
fn names_in(project: &mut Project, user: ItemId, charts: &[ItemId]) -> Vec<String> {
    let used = project.charts_used_by(user).into_iter().filter(|(_, chart)| charts.contains(chart));
    used.map(|(_, chart)| project[chart].name.to_string()).collect()
}

/// The tokens of a field, flattened and without brackets.
fn words_of<'a>(node: &'a Node, field: &str) -> Vec<&'a Token> {
    let range = node.field(field).and_then(|field| field.value.clone()).unwrap_or_default();
    leaves(&node.tokens).into_iter().filter(|token| range.contains(&token.range.start)).collect()
}

impl Rename<'_> {
    fn at(self, token: &Token) -> Option<Splice> {
        token.is(self.old).then(|| (token.range.clone(), self.new.to_owned()))
    }

    /// Renames each occurrence of the old name that directly follows the tokens `words`.
    fn after(self, tokens: &[Token], words: &[&str]) -> Vec<Splice> {
        let all = leaves(tokens);
        let follows = |run: &&[&Token]| run.iter().zip(words).all(|(token, word)| token.is(word));
        all.windows(words.len() + 1).filter(follows).filter_map(|run| self.at(run[words.len()])).collect()
    }

    fn was(self, own: &Declaration, node: &Node, is_wanted: bool) -> Option<Splice> {
        let head = node.field("source")?.whole.start;
        let (place, mut former) = node.former_names().unwrap_or((head..head, Vec::new()));
        (is_wanted || former.contains(&self.new)).then_some(())?;
        former.retain(|each| *each != self.new);
        former.extend(is_wanted.then_some(self.old));
        let space =
            own.source.text[place.clone()].rsplit_once(']').map_or(" ", |(_, space)| space).replace('\r', "");
        Some((
            place,
            if former.is_empty() { String::new() } else { format!("#[was({})]{space}", former.join(", ")) },
        ))
    }

    /// Renames a field of chart data. Derived charts read and set it too, as do the states and slots that hold any of
    /// those charts.
    fn chart_datum(self, project: &mut Project, chart: ItemId) -> Result<Changes> {
        let (family, mut changes) = (family(project, chart), Vec::new());
        for user in project.machines() {
            let (held, declaration) = (names_in(project, user, &family), Declaration::of(project, user)?);
            let (root, mut splices) = (declaration.node(), Vec::new());
            for node in root.subtree() {
                let is_heir = std::ptr::eq(node, root) && family.contains(&user);
                if is_heir || words_of(node, "sub-chart").iter().any(|word| held.contains(&word.text)) {
                    let body = &node.tokens[node.tokens.len() - 1..];
                    splices.extend(self.after(body, &["self", "."]));
                    splices.extend(
                        node.children()
                            .iter()
                            .filter(|line| line.word == "set")
                            .flat_map(|line| self.after(&line.tokens, &["set"])),
                    );
                } else if node.field("component").is_some() {
                    self.given_fields(&node.tokens, &held, &mut splices);
                }
            }
            changes.push((Rc::clone(&declaration.source), splices));
        }
        Ok(changes)
    }

    /// Renames the field in `Chart { old: 1, other }`, for any of `charts`.
    fn given_fields(self, tokens: &[Token], charts: &[String], splices: &mut Vec<Splice>) {
        for (at, token) in tokens.iter().enumerate() {
            let (Some(inside), owner) =
                (&token.inside, tokens[..at].iter().rfind(|each| each.inside.is_none()))
            else {
                continue;
            };
            if !owner.is_some_and(|owner| charts.contains(&owner.text)) {
                self.given_fields(&inside.tokens, charts, splices);
                continue;
            }
            for entry in items(&inside.tokens, Content::NamedValues) {
                let is_short = entry.parts.get(1).is_none_or(|next| next.tokens[0].is(","));
                let renamed = self.at(&entry.parts[0].tokens[0]);
                splices.extend(renamed.map(|(range, new)| {
                    (range, if is_short { format!("{new}: {}", self.old) } else { new })
                }));
            }
        }
    }

    fn parameter(self, tokens: &[Token], content: Content) -> Vec<Splice> {
        let mut splices = Vec::new();
        for entry in items(tokens, content).iter().filter(|entry| !entry.is_attribute) {
            for (at, part) in entry.parts.iter().enumerate() {
                let (token, is_last) =
                    (&part.tokens[0], entry.parts.get(at + 1).is_none_or(|next| next.tokens[0].is(",")));
                match part.role {
                    Role::Brackets(inner) => splices
                        .extend(token.inside.iter().flat_map(|inside| self.parameter(&inside.tokens, inner))),
                    Role::Plain if content == Content::NamedValues && at == 0 && is_last => {
                        splices.extend(
                            self.at(token).map(|(range, new)| (range, format!("{}: {new}", self.old))),
                        );
                    }
                    Role::Plain => splices
                        .extend(self.at(token).filter(|_| at == 1 && entry.parts[0].tokens[0].is("set"))),
                    _ => self.variable(part.tokens, &mut splices),
                }
            }
        }
        splices
    }

    /// Renames the word in Rust code, except where it is a field, a method or part of a path.
    fn variable(self, tokens: &[Token], splices: &mut Vec<Splice>) {
        for (at, token) in tokens.iter().enumerate() {
            token.inside.iter().for_each(|inside| self.variable(&inside.tokens, splices));
            let is_other = tokens[..at].last().is_some_and(|before| before.is_any(&[".", "::"]))
                || tokens.get(at + 1).is_some_and(|next| next.is_any(&[":", "::", "(", "!"]));
            splices.extend(self.at(token).filter(|_| !is_other));
            if let [.., name, bang] = &tokens[..at]
                && bang.is("!")
                && name.is_word
                && !name.is_any(&["vec", "matches", "concat", "stringify"])
            {
                let arguments = token.inside.iter().flat_map(|inside| &inside.tokens);
                arguments.for_each(|argument| self.captures(argument, splices));
            }
        }
    }

    /// Renames the variable where a format string captures it, as in `"{old}"` and `"{:old$}"`.
    fn captures(self, literal: &Token, splices: &mut Vec<Splice>) {
        if !literal.text.trim_end_matches('#').ends_with('"') {
            return;
        }
        // Blanking the escaped braces keeps every offset.
        let (text, old) = (literal.text.replace("{{", "  "), plain(self.old));
        for (start, _) in text.match_indices(old) {
            let Some((_, before)) = text[..start].rsplit_once('{') else { continue };
            let after = &text[start + old.len()..];
            let is_argument = before.is_empty() && after.starts_with(['}', ':']);
            let is_count = after.starts_with('$')
                && !before.contains('}')
                && !before
                    .trim_end_matches('0')
                    .ends_with(|last: char| last.is_alphanumeric() || last == '_');
            if is_argument || is_count {
                let start = literal.range.start + start;
                splices.push((start..start + old.len(), plain(self.new).to_owned()));
            }
        }
    }

    fn machine(self, project: &mut Project, machine: ItemId) -> Result<Changes> {
        let mut changes = Vec::new();
        for user in project.machines().into_iter().filter(|&user| user != machine) {
            if names_in(project, user, &[machine]).is_empty() {
                continue;
            }
            let declaration = Declaration::of(project, user)?;
            let (root, is_derived) =
                (declaration.node(), project.sources_of(user).contains(&(machine, true)));
            let fields = root
                .subtree()
                .into_iter()
                .flat_map(|node| ["sub-chart", "component", "later"].map(|field| words_of(node, field)));
            let mut splices = Vec::from_iter(fields.flatten().filter_map(|word| self.at(word)));
            if is_derived {
                splices.extend(
                    words_of(root, "source")
                        .into_iter()
                        .skip_while(|word| !word.is("from"))
                        .filter_map(|word| self.at(word)),
                );
                splices.extend(["to", "in"].iter().flat_map(|word| self.after(&root.tokens, &[word])));
            }
            changes.push((Rc::clone(&declaration.source), splices));
        }
        Ok(changes)
    }
}
