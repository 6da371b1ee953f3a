//! Resolves a path to a chart or a rule, through modules, imports and other crates. Visibility is ignored.

use std::collections::HashSet;
use std::rc::Rc;

use super::modules::ScopeId;
use super::{ItemId, Project};

#[derive(Clone, Copy)]
enum Meaning {
    Module(ScopeId),
    Item(ItemId),
}

/// The names that are being resolved, to detect cyclic imports.
type Open = HashSet<(ScopeId, String)>;

impl Project {
    /// Resolves `path` from `scope`. A leading `::` is written as an empty first segment.
    pub fn resolve(&mut self, scope: ScopeId, path: &[String]) -> Option<ItemId> {
        match self.follow(scope, path, &mut Open::new())? {
            Meaning::Item(item) => Some(item),
            Meaning::Module(_) => None,
        }
    }

    fn follow(&mut self, scope: ScopeId, path: &[String], open: &mut Open) -> Option<Meaning> {
        let (mut meaning, rest) = match path {
            [empty, name, rest @ ..] if empty.is_empty() => (self.library(scope, name)?, rest),
            [first, rest @ ..] if first == "crate" => (Meaning::Module(self.around(scope).last()?), rest),
            [first, ..] if first == "self" || first == "super" => {
                (Meaning::Module(self.module_of(scope)?), path)
            }
            [first, rest @ ..] => {
                (self.in_reach(scope, first, open).or_else(|| self.library(scope, first))?, rest)
            }
            [] => return None,
        };
        for name in rest {
            let Meaning::Module(module) = meaning else { return None };
            meaning = match name.as_str() {
                "self" => meaning,
                "super" => Meaning::Module(self.module_of(self.modules[module].parent?)?),
                _ => self.member(module, name, open)?,
            };
        }
        Some(meaning)
    }

    /// `scope`, followed by its enclosing scopes.
    fn around(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.modules[scope].parent)
    }

    fn module_of(&self, scope: ScopeId) -> Option<ScopeId> {
        self.around(scope).find(|&scope| !self.modules[scope].is_block)
    }

    /// Looks up `name` in `scope`, and then in the enclosing blocks, up to and including the nearest module.
    fn in_reach(&mut self, scope: ScopeId, name: &str, open: &mut Open) -> Option<Meaning> {
        let outer = self.modules[scope].parent.filter(|_| self.modules[scope].is_block);
        self.member(scope, name, open).or_else(|| self.in_reach(outer?, name, open))
    }

    fn member(&mut self, scope: ScopeId, name: &str, open: &mut Open) -> Option<Meaning> {
        let module = self.modules[scope].modules.iter().find(|(known, _)| known == name);
        let own = self.declared.get(&(scope, name.to_owned())).map(|&item| Meaning::Item(item));
        if let Some(meaning) = own.or(module.map(|&(_, module)| Meaning::Module(module))) {
            return Some(meaning);
        }
        if !open.insert((scope, name.to_owned())) {
            return None;
        }
        let imports = self.modules[scope].imports.clone();
        let paths = |wanted| imports.iter().filter(move |(alias, _)| alias == wanted).map(|(_, path)| path);
        let found = match paths(name).next() {
            Some(_) => paths(name).find_map(|path| self.follow(scope, path, open)),
            // Skip globs from walkon, Bevy and the standard library: they hold no charts, and are slow to read.
            None => paths("*").filter(|path| !is_foreign(path)).find_map(|path| {
                match self.follow(scope, path, open)? {
                    Meaning::Module(module) => self.member(module, name, open),
                    Meaning::Item(_) => None,
                }
            }),
        };
        if found.is_some() {
            open.remove(&(scope, name.to_owned()));
        }
        found
    }

    fn library(&mut self, scope: ScopeId, name: &str) -> Option<Meaning> {
        let package = self.cargo.library(&Rc::clone(&self.modules[scope].package), name)?;
        let root = self.modules.root(&package, package.library()?);
        self.declare_new_calls();
        Some(Meaning::Module(root))
    }
}

fn is_foreign(path: &[String]) -> bool {
    path.first()
        .is_some_and(|first| ["walkon", "bevy", "bevy_walkon", "std", "core"].contains(&first.as_str()))
}
