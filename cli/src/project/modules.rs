//! The modules of a project's crates, with what each imports and the macro calls in it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use syn::{LitStr, UseTree, ext::IdentExt};
use walkon_compiler::Macro;

use crate::cargo::Package;
use crate::report;
use crate::source::{Source, is_macro_input, macro_call};

/// Only a module that includes itself would exceed this depth.
const MAX_DEPTH: usize = 400;

/// A module or a block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ScopeId(usize);

pub struct Scope {
    pub package: Rc<Package>,
    pub target: usize,
    /// `None` for the root of a crate.
    pub parent: Option<ScopeId>,
    pub is_block: bool,
    /// As `module_path!` gives it.
    pub path: String,
    pub modules: Vec<(String, ScopeId)>,
    /// Each name with its path. A glob has the name `*`, and a leading `::` is an empty first segment.
    pub imports: Vec<(String, Vec<String>)>,
}

pub struct Call {
    pub which: Macro,
    pub body: Group,
    pub span: Span,
    pub scope: ScopeId,
    pub source: Rc<Source>,
}

#[derive(Default)]
pub struct Modules {
    scopes: Vec<Scope>,
    roots: HashMap<PathBuf, ScopeId>,
    pub sources: Vec<Rc<Source>>,
    pub calls: Vec<Call>,
    /// The errors for files that could not be read or lexed.
    pub errors: Vec<String>,
    /// The paths that were tried for modules whose files are missing.
    pub absent: Vec<PathBuf>,
}

impl std::ops::Index<ScopeId> for Modules {
    type Output = Scope;

    fn index(&self, id: ScopeId) -> &Scope {
        &self.scopes[id.0]
    }
}

/// The scope, file and folders of the tokens that are being read.
#[derive(Clone)]
struct Place {
    scope: ScopeId,
    source: Rc<Source>,
    /// The folder that holds the file of a `mod name;`. A `#[path]` is relative to `path_base` instead.
    folder: PathBuf,
    path_base: PathBuf,
    /// The files that are being read, outermost first, to detect a file that includes itself.
    open: Rc<Vec<PathBuf>>,
    depth: usize,
}

impl Modules {
    /// The root scope of one of a package's crates. The first call reads the crate's modules.
    pub fn root(&mut self, package: &Rc<Package>, target: usize) -> ScopeId {
        let (file, path) =
            (&package.targets[target].src_path, package.targets[target].name.replace('-', "_"));
        if let Some(&known) = self.roots.get(file) {
            return known;
        }
        let (package, modules, imports) = (Rc::clone(package), Vec::new(), Vec::new());
        let scope =
            self.add(Scope { package, target, parent: None, is_block: false, path, modules, imports });
        self.roots.insert(file.clone(), scope);
        self.read_file(file, scope, None, None);
        scope
    }

    fn add(&mut self, scope: Scope) -> ScopeId {
        self.scopes.push(scope);
        ScopeId(self.scopes.len() - 1)
    }

    /// Adds a scope inside `parent`: a module called `name`, or a block if there is no name.
    fn add_inside(&mut self, parent: ScopeId, name: Option<&str>) -> ScopeId {
        let Scope { package, target, path, .. } = &self[parent];
        let path = name.map_or(path.clone(), |name| format!("{path}::{name}"));
        let (package, target, modules, imports) = (Rc::clone(package), *target, Vec::new(), Vec::new());
        let id = self.add(Scope {
            package,
            target,
            parent: Some(parent),
            is_block: name.is_none(),
            path,
            modules,
            imports,
        });
        self.scopes[parent.0].modules.extend(name.map(|name| (name.to_owned(), id)));
        id
    }

    /// Reads `file` into `scope`. `folder` holds the files of its submodules, and defaults to the file's own folder.
    fn read_file(&mut self, file: &Path, scope: ScopeId, folder: Option<PathBuf>, outer: Option<&Place>) {
        let file = file.canonicalize().unwrap_or_else(|_| file.to_owned());
        let mut open = outer.map_or(Vec::new(), |outer| outer.open.to_vec());
        if open.contains(&file) {
            return;
        }
        let source = match self.sources.iter().find(|known| known.path == file) {
            Some(known) => Rc::clone(known),
            None => match Source::read(&file) {
                Ok(source) => Rc::clone(self.sources.push_mut(Rc::new(source))),
                Err(error) => return self.errors.push(error),
            },
        };
        let path_base = file.parent().unwrap_or(&file).to_owned();
        open.push(file);
        let (folder, depth) = (folder.unwrap_or(path_base.clone()), outer.map_or(0, |outer| outer.depth));
        self.read(
            source.tokens.clone(),
            &Place { scope, source, folder, path_base, open: Rc::new(open), depth },
        );
    }

    fn read(&mut self, tokens: TokenStream, place: &Place) {
        let (tokens, mut at, mut path) = (Vec::from_iter(tokens), 0, None);
        if place.depth > MAX_DEPTH {
            return;
        }
        let place = &Place { depth: place.depth + 1, ..place.clone() };
        while let Some(token) = tokens.get(at) {
            let (before, rest) = tokens.split_at(at);
            at += 1;
            if let Some((which, body)) = macro_call(rest) {
                let (scope, source) = (place.scope, Rc::clone(&place.source));
                self.calls.push(Call { which, body: body.clone(), span: token.span(), scope, source });
                continue;
            }
            match rest {
                [TokenTree::Punct(hash), TokenTree::Group(attribute), ..] if hash.as_char() == '#' => {
                    path = path_attribute(attribute).or(path);
                    at += 1;
                }
                [TokenTree::Ident(word), TokenTree::Ident(name), end, ..] if word == "mod" => {
                    self.module(&name.unraw().to_string(), name.span(), path.take(), end, place);
                    at += 2;
                }
                [TokenTree::Ident(word), ..] if word == "use" => {
                    let is_end = |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ';');
                    let item = rest.split_inclusive(is_end).next().unwrap_or_default();
                    if let Ok(import) = syn::parse2::<syn::ItemUse>(item.iter().cloned().collect()) {
                        let start = Vec::from_iter(import.leading_colon.map(|_| String::new()));
                        flatten(&import.tree, start, &mut self.scopes[place.scope.0].imports);
                        at += item.len() - 1;
                    }
                }
                [TokenTree::Ident(word), TokenTree::Punct(_), TokenTree::Group(file), ..]
                    if word == "include" =>
                {
                    if let Ok(file) = syn::parse2::<LitStr>(file.stream()) {
                        self.read_file(
                            &place.source.path.with_file_name(file.value()),
                            place.scope,
                            None,
                            Some(place),
                        );
                    }
                }
                [TokenTree::Group(group), ..] if !is_macro_input(before) => {
                    let is_block = group.delimiter() == Delimiter::Brace;
                    let scope = if is_block { self.add_inside(place.scope, None) } else { place.scope };
                    self.read(group.stream(), &Place { scope, ..place.clone() });
                }
                _ => {}
            }
        }
    }

    /// Reads a `mod` item. `end` is the token after its name: its braces or its `;`.
    fn module(&mut self, name: &str, span: Span, path: Option<String>, end: &TokenTree, place: &Place) {
        let (scope, folder) = (self.add_inside(place.scope, Some(name)), place.folder.join(name));
        if let TokenTree::Group(body) = end {
            let folder = path.map_or(folder, |path| place.path_base.join(path));
            return self
                .read(body.stream(), &Place { scope, path_base: folder.clone(), folder, ..place.clone() });
        }
        let candidates = match path {
            Some(path) => vec![(place.path_base.join(path), None)],
            None => vec![
                (place.folder.join(format!("{name}.rs")), Some(folder.clone())),
                (folder.join("mod.rs"), None),
            ],
        };
        if let Some((file, folder)) = candidates.iter().find(|(file, _)| file.is_file()) {
            return self.read_file(file, scope, folder.clone(), Some(place));
        }
        // Only a warning, since a `#[cfg]` or a build script may explain it.
        let message = format!("module `{name}` has no file, and is left out");
        report::warning(&report::place(&message, &place.source.shown, span));
        self.absent.extend(candidates.into_iter().map(|(file, _)| file));
    }
}

/// The file in `#[path = ".."]`.
fn path_attribute(attribute: &Group) -> Option<String> {
    match &Vec::from_iter(attribute.stream())[..] {
        [TokenTree::Ident(word), _, file] if word == "path" => {
            Some(syn::parse2::<LitStr>(file.clone().into()).ok()?.value())
        }
        _ => None,
    }
}

fn flatten(tree: &UseTree, mut path: Vec<String>, imports: &mut Vec<(String, Vec<String>)>) {
    let (ident, alias) = match tree {
        UseTree::Path(inner) => {
            path.push(inner.ident.unraw().to_string());
            return flatten(&inner.tree, path, imports);
        }
        UseTree::Group(group) => {
            return group.items.iter().for_each(|inner| flatten(inner, path.clone(), imports));
        }
        UseTree::Glob(_) => return imports.push(("*".to_owned(), path)),
        UseTree::Name(name) => (&name.ident, None),
        UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.unraw().to_string())),
    };
    path.extend((ident != "self").then(|| ident.unraw().to_string()));
    imports.extend(alias.or(path.last().cloned()).map(|name| (name, path)));
}
