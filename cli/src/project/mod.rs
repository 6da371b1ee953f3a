//! A project's charts, rules and NPCs, each compiled when it is asked for.

mod hot;
mod modules;
mod names;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;

use clap::ArgMatches;
use proc_macro2::{Ident, Span, TokenTree};
use syn::ext::IdentExt;
use walkon_compiler::npc::NpcOutline;
use walkon_compiler::tool::{self, Analysis, Load};
use walkon_compiler::{Diagnostic, Level, tree};

use crate::cargo::Cargo;
use crate::report::Message;
use crate::{Result, source::Source};
pub use hot::Fault;
pub use modules::{Call, Modules, ScopeId};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ItemId(usize);

pub struct Item {
    pub name: Ident,
    /// The index in `Modules::calls` of the macro call that declares the item.
    pub call: usize,
    pub kind: Kind,
}

pub enum Kind {
    Chart(Box<tree::Chart>),
    Rule(Load),
    Npc(Rc<NpcOutline>),
}

pub struct Project {
    pub cargo: Cargo,
    pub modules: Modules,
    /// How many of the macro calls are in the selected packages. The later ones are in dependencies.
    own_calls: usize,
    items: Vec<Item>,
    declared: HashMap<(ScopeId, String), ItemId>,
    /// The errors and warnings found so far in each macro call.
    diagnostics: Vec<Vec<Diagnostic>>,
    /// For each call, the first error from parsing it, not counting the errors of its charts.
    call_errors: Vec<Option<Diagnostic>>,
    /// The charts' analyses, compiled as for a build with hot reloading.
    hot_analyses: HashMap<ItemId, std::result::Result<Rc<Analysis>, Fault>>,
    /// `None` while a chart's bases are being analysed, or if one of them cannot be found.
    analyses: HashMap<ItemId, Option<Rc<Analysis>>>,
    checked: HashSet<usize>,
}

impl std::ops::Index<ItemId> for Project {
    type Output = Item;

    fn index(&self, id: ItemId) -> &Item {
        &self.items[id.0]
    }
}

/// The modules of every crate of the packages that `options` choose.
pub fn read_modules(cargo: &mut Cargo, options: &ArgMatches) -> Result<Modules> {
    let mut modules = Modules::default();
    for package in cargo.select(options)? {
        (0..package.targets.len()).for_each(|target| _ = modules.root(&package, target));
    }
    if modules.errors.is_empty() { Ok(modules) } else { Err(modules.errors.join("\n")) }
}

impl Project {
    pub fn load(options: &ArgMatches) -> Result<Self> {
        Self::load_with(Cargo::default(), options)
    }

    /// Like `load`, but reuses the metadata that `cargo` has cached.
    pub fn load_with(mut cargo: Cargo, options: &ArgMatches) -> Result<Self> {
        let modules = read_modules(&mut cargo, options)?;
        let (items, declared, diagnostics, call_errors, hot_analyses, analyses, checked) = Default::default();
        let mut project = Self {
            cargo,
            own_calls: modules.calls.len(),
            modules,
            items,
            declared,
            diagnostics,
            call_errors,
            hot_analyses,
            analyses,
            checked,
        };
        project.declare_new_calls();
        Ok(project)
    }

    fn declare_new_calls(&mut self) {
        for call in self.diagnostics.len()..self.modules.calls.len() {
            let Call { which, body, scope, .. } = &self.modules.calls[call];
            let found = tool::declarations(*which, body.stream(), self.modules[*scope].package.folder());
            let charts =
                found.charts.into_iter().map(|tree| (tree.header.name.clone(), Kind::Chart(Box::new(tree))));
            let rules = found.rules.into_iter().map(|(name, load)| (name, Kind::Rule(load)));
            let npcs = found.npcs.into_iter().map(|npc| (npc.name.clone(), Kind::Npc(Rc::new(npc))));
            for (name, kind) in charts.chain(rules).chain(npcs) {
                self.declared.insert((*scope, name.unraw().to_string()), ItemId(self.items.len()));
                self.items.push(Item { name, call, kind });
            }
            self.call_errors.push(found.diagnostics.iter().find(|each| each.level == Level::Error).cloned());
            self.diagnostics.push(found.diagnostics);
        }
    }

    /// The macro calls in the selected packages. A call in a file that several crates share is listed once.
    pub fn own_calls(&self) -> Vec<usize> {
        let mut calls = Vec::from_iter(0..self.own_calls);
        let place =
            |&call: &usize| (&self.modules.calls[call].source.path, self.modules.calls[call].span.start());
        calls.sort_by_key(place);
        calls.dedup_by(|one, other| place(one) == place(other));
        calls
    }

    pub fn items_of(&self, call: usize) -> Vec<ItemId> {
        let first = self.items.partition_point(|item| item.call < call);
        (first..self.items.len()).map(ItemId).take_while(|&item| self[item].call == call).collect()
    }

    /// The charts and NPCs of the chosen packages, by file and line.
    pub fn machines(&self) -> Vec<ItemId> {
        let items = self.own_calls().into_iter().flat_map(|call| self.items_of(call));
        items.filter(|&item| !matches!(self[item].kind, Kind::Rule(_))).collect()
    }

    /// The charts and NPCs of every crate that has been read. One in a file that several crates share is listed for
    /// each.
    pub fn all_machines(&self) -> Vec<ItemId> {
        (0..self.items.len()).map(ItemId).filter(|&item| !matches!(self[item].kind, Kind::Rule(_))).collect()
    }

    /// The SCXML files that the project's charts name, even if missing, and the files that those include.
    pub fn scxml_files(&self) -> Vec<PathBuf> {
        let text = |token: &TokenTree| Some(syn::parse2::<syn::LitStr>(token.clone().into()).ok()?.value());
        let mut files = Vec::new();
        for item in &self.items {
            let Kind::Chart(tree) = &item.kind else { continue };
            if !tree.header.is_scxml {
                continue;
            }
            let folder = self.modules[self.modules.calls[item.call].scope].package.folder();
            let named = tree.tokens.clone().into_iter().filter_map(|token| text(&token));
            // The importer adds an `include_bytes!` to `companions` for each file that it has read.
            let included = tree.header.companions.clone().into_iter().filter_map(|token| match token {
                TokenTree::Group(group) => text(&group.stream().into_iter().next()?),
                _ => None,
            });
            files.extend(named.chain(included).map(|file| folder.join(file)));
        }
        files
    }

    pub fn call_of(&self, item: ItemId) -> &Call {
        &self.modules.calls[self[item].call]
    }

    /// As in `game::guard::Brain`.
    pub fn path_of(&self, item: ItemId) -> String {
        format!("{}::{}", self.modules[self.call_of(item).scope].path, self[item].name.unraw())
    }

    /// As in `src/guard.rs:12`.
    pub fn place_of(&self, item: ItemId) -> String {
        format!("{}:{}", self.call_of(item).source.shown, self[item].name.span().start().line)
    }

    /// Compiles a chart, with caching. `None` if `item` is not a chart, or a base, sub-chart or rule cannot be found.
    pub fn analysis(&mut self, item: ItemId) -> Option<Rc<Analysis>> {
        if let Some(known) = self.analyses.get(&item) {
            return known.clone();
        }
        let (Kind::Chart(tree), call) = (&self[item].kind, self[item].call) else { return None };
        let tree = tree::Chart::clone(tree);
        self.analyses.insert(item, None);
        let loads = Vec::from_iter(tree.bases.iter().map(|base| self.load_of(base, item)));
        let Some(loads) = loads.into_iter().collect::<Option<Vec<_>>>() else {
            self.diagnostics[call]
                .extend(tree.errors.iter().map(|error| error_at(error.span(), error.to_string())));
            return None;
        };
        let analysis = Rc::new(tool::analyse(tree, &loads, &self.call_of(item).source.shown, false));
        self.diagnostics[call].extend(analysis.diagnostics.iter().cloned());
        self.analyses.insert(item, Some(Rc::clone(&analysis)));
        Some(analysis)
    }

    fn load_of(&mut self, base: &tree::Base, user: ItemId) -> Option<Load> {
        let path = segments(base);
        let (name, own) = (path.join("::"), self[user].name.clone());
        // Only a warning, since rustc may resolve a path that this tool cannot.
        let unchecked = |why: String| {
            let message = format!("`{own}` is not checked, because {why}");
            Diagnostic { level: Level::Warning { lint: "unchecked_chart" }, message, span: base.span }
        };
        let found = self.resolve(self.call_of(user).scope, &path);
        let diagnostic = match found.map(|found| (found, &self[found].kind)) {
            Some((_, Kind::Rule(load))) => return Some(load.clone()),
            Some((_, Kind::Npc(_))) => {
                error_at(base.span, format!("`{name}` is an NPC: only a chart can stand here"))
            }
            Some((chart, Kind::Chart(_))) => match self.analysis(chart) {
                Some(analysis) => return Some(analysis.load.clone()),
                None => unchecked(format!("`{name}` is not, or is built from `{own}` in turn")),
            },
            None => unchecked(format!(
                "no `mod` or `use` leads to a chart or a rule `{name}`. Is it misspelt, or made by a macro?"
            )),
        };
        let call = self[user].call;
        self.diagnostics[call].push(diagnostic);
        None
    }

    /// The base and the sub-charts of `item`. The flag is true for the base.
    pub fn sources_of(&mut self, item: ItemId) -> Vec<(ItemId, bool)> {
        let Kind::Chart(tree) = &self[item].kind else { return Vec::new() };
        let is_base = |each| tree.base.as_ref().is_some_and(|base| base.is(each));
        let paths = Vec::from_iter(tree.bases.iter().map(|each| (segments(each), is_base(each))));
        let charts =
            paths.into_iter().filter_map(|(path, is_base)| Some((self.chart_at(item, &path)?, is_base)));
        charts.collect()
    }

    /// A chart's base and sub-charts, or an NPC's components. The string is the slot's name for a component, and
    /// otherwise empty.
    pub fn charts_used_by(&mut self, item: ItemId) -> Vec<(String, ItemId)> {
        let Kind::Npc(npc) = &self[item].kind else {
            return self.sources_of(item).into_iter().map(|(chart, _)| (String::new(), chart)).collect();
        };
        let npc = Rc::clone(npc);
        let kinds = npc.slots.iter().flat_map(|slot| slot.kinds.iter().map(move |ty| (&slot.name, ty)));
        kinds.filter_map(|(slot, ty)| Some((slot.clone(), self.component(item, ty)?))).collect()
    }

    /// Resolves `ty`, the type of a component of the NPC `user`, to a chart.
    pub fn component(&mut self, user: ItemId, ty: &syn::Path) -> Option<ItemId> {
        let names = ty.segments.iter().map(|each| each.ident.unraw().to_string());
        self.chart_at(user, &Vec::from_iter(ty.leading_colon.map(|_| String::new()).into_iter().chain(names)))
    }

    fn chart_at(&mut self, user: ItemId, path: &[String]) -> Option<ItemId> {
        self.resolve(self.call_of(user).scope, path)
            .filter(|&found| matches!(self[found].kind, Kind::Chart(_)))
    }

    /// Compiles all that `call` declares.
    pub fn check(&mut self, call: usize) {
        if !self.checked.insert(call) {
            return;
        }
        let (mut plain, mut groups) = (Vec::new(), Vec::new());
        for item in self.items_of(call) {
            let Some(analysis) = self.analysis(item) else { continue };
            match &self[item].kind {
                Kind::Chart(tree) if tree.bases.is_empty() => plain.push(analysis),
                _ => groups.push(vec![analysis]),
            }
        }
        groups.extend(groups.is_empty().then_some(plain));
        for charts in groups {
            self.diagnostics[call]
                .extend(tool::unused_events(&Vec::from_iter(charts.iter().map(|chart| &**chart))));
        }
    }

    /// The errors of `call` or, if it has none, its warnings, since an error often causes false warnings.
    pub fn messages(&self, call: usize) -> Vec<Message<'_>> {
        let (all, call) = (&self.diagnostics[call], &self.modules.calls[call]);
        let has_errors = all.iter().any(|diagnostic| diagnostic.level == Level::Error);
        let shown = all.iter().filter(|diagnostic| !has_errors || diagnostic.level == Level::Error);
        shown.map(|diagnostic| self.message(diagnostic, call)).collect()
    }

    fn message<'a>(&'a self, diagnostic: &'a Diagnostic, call: &'a Call) -> Message<'a> {
        let holds = |source: &&Rc<Source>| source.holds(diagnostic.span);
        match self.modules.sources.iter().find(holds) {
            Some(source) => Message { diagnostic, source, span: diagnostic.span },
            None => Message { diagnostic, source: &call.source, span: call.span },
        }
    }
}

/// The segments of the path to `base`. A leading `::` becomes an empty first segment.
fn segments(base: &tree::Base) -> Vec<String> {
    let tokens = Vec::from_iter(base.macro_path.clone());
    let mut path = Vec::from_iter(matches!(tokens.first(), Some(TokenTree::Punct(_))).then(String::new));
    path.extend(tokens.iter().filter_map(|token| {
        if let TokenTree::Ident(name) = token { Some(name.unraw().to_string()) } else { None }
    }));
    path
}

fn error_at(span: Span, message: String) -> Diagnostic {
    Diagnostic { level: Level::Error, message, span }
}
