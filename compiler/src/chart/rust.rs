//! The tables of spans, types and the user's Rust. The model holds no tokens, and refers to these by number.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use walkon_model::{Chart, Field, Input, Name, Site, Text, TypeId};

use super::index::Index;
use super::tree::Header;
use crate::syntax::attributes::Attributes;
use crate::syntax::tokens::{generated_at, identifier, named_at};

/// A chart with every name resolved.
pub struct Resolved {
    pub header: Header,
    pub chart: Chart,
    pub rust: Rust,
    /// Whether it can be reloaded.
    pub is_hot: bool,
}

#[derive(Default)]
pub struct Rust {
    places: Vec<Place>,
    types: Vec<TokenStream>,
    /// Only the generator reads these and the lists below.
    pub functions: Vec<Function>,
    pub structs: Vec<Struct>,
    /// The chart's base and its sub-charts, but not theirs.
    pub sources: Vec<Source>,
    /// The types that a chart built from this one can name.
    pub exported_types: Vec<TypeId>,
    pub index: Index,
}

struct Place {
    span: Span,
    /// Whether this is the site of everything imported from another chart. Its span is where that chart is named.
    is_import: bool,
    /// The attributes of the state or the field that is declared here.
    attributes: Option<Box<Attributes>>,
}

/// A hidden function that holds one piece of the user's Rust. A [`Call`](walkon_model::Call) passes
/// what it takes in the order of these fields.
pub struct Function {
    pub name: Ident,
    pub allows: TokenStream,
    pub mutates: bool,
    pub has_context: bool,
    pub input: Option<(Input, Ident)>,
    pub data: Vec<Parameter>,
    /// Each stands for an `is_in!`.
    pub tests: Vec<Ident>,
    pub reads_elapsed: bool,
    pub has_literals: bool,
    pub draws: bool,
    pub has_effects: bool,
    pub posts: bool,
    pub cancels_deferred: bool,
    pub output: Output,
    /// Where rustc points to say which type the code should have.
    pub span: Span,
    pub body: TokenStream,
    /// For an editor, the number of its transition and `PATTERN = SUBJECT`, which are then not in the body.
    pub pattern: Option<(usize, TokenStream)>,
    /// The words in the body that name data without `self.`, and are not plainly variables.
    pub bare_data: Vec<Ident>,
    /// What a guard that binds returns, in place of `true`.
    pub closure: Option<Box<Closure>>,
}

/// The closure of a [`Continuation`](walkon_model::Continuation). Its body is inside its guard's.
pub struct Closure {
    /// The closure takes this function's parameters, and then an [`output_parameter`] for each of `outputs`.
    pub signature: Function,
    pub outputs: Vec<Output>,
}

/// Stands for the parameters of a [`Closure`] until they are generated.
pub fn closure_parameters() -> Ident {
    Ident::new("__closure_parameters", Span::call_site())
}

/// Where a [`Closure`] puts one target's arguments, if they are wanted.
pub fn output_parameter(index: usize) -> Ident {
    Ident::new(&format!("__output_{index}"), Span::call_site())
}

/// A store, or one field of it.
pub struct Parameter {
    pub name: Ident,
    pub ty: Option<TypeId>,
    pub is_store: bool,
    pub is_mutable: bool,
}

/// What a function returns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    Nothing,
    Bool,
    Duration,
    /// `Option<[f64; N]>`.
    Numbers(usize),
    /// An `Option` of a state's arguments.
    Arguments(Option<TypeId>),
    /// A field's first value.
    Value(Option<TypeId>),
    /// An `Option` of the key of a claim.
    Key(Option<TypeId>),
}

/// A hidden struct of a state's data, or of its arguments.
pub struct Struct {
    pub name: Ident,
    pub has_derives: bool,
    pub has_marker: bool,
    pub fields: Vec<Field>,
}

/// A chart whose states were copied into this one.
pub struct Source {
    pub ty: TokenStream,
    /// The label that each of its states has here, unless an edit has removed the state.
    pub labels: Vec<Text>,
}

impl Rust {
    /// A table whose first type, [`MACHINE`](walkon_model::MACHINE), is `machine`.
    pub fn new(machine: TokenStream, index: Index) -> Self {
        Self { types: vec![machine], index, ..Self::default() }
    }

    pub fn site(&mut self, span: Span) -> Site {
        self.places.push(Place { span, is_import: false, attributes: None });
        Site(self.places.len() - 1)
    }

    /// The site of everything in another chart, which this one names at `span`.
    pub fn import_site(&mut self, span: Span) -> Site {
        let site = self.site(span);
        self.places[site.0].is_import = true;
        site
    }

    pub fn name(&mut self, written: &Ident) -> Name {
        Name { text: written.to_string().into(), site: self.site(written.span()) }
    }

    pub fn names(&mut self, written: &[Ident]) -> Vec<Name> {
        let mut names = Vec::new();
        for name in written {
            names.push(self.name(name));
        }
        names
    }

    /// Like `name`, for a name that is declared with `attributes`.
    pub fn declare(&mut self, written: &Ident, attributes: Attributes) -> Name {
        let name = self.name(written);
        self.places[name.site.0].attributes = Some(Box::new(attributes));
        name
    }

    pub fn add_type(&mut self, ty: TokenStream) -> TypeId {
        self.types.push(ty);
        TypeId(self.types.len() - 1)
    }

    pub fn span(&self, site: Site) -> Span {
        self.places[site.0].span
    }

    /// `name` as the user wrote it.
    pub fn ident(&self, name: &Name) -> Ident {
        let place = &self.places[name.site.0];
        identifier(&name.text, if place.is_import { generated_at(place.span) } else { place.span })
    }

    /// `name` as a generated token that still points at where the user wrote it.
    pub fn generated(&self, name: &Name) -> Ident {
        identifier(&name.text, generated_at(self.span(name.site)))
    }

    /// `name` where a public type declares it.
    pub fn declared(&self, name: &Name) -> Ident {
        let (written, place) = (self.ident(name), &self.places[name.site.0]);
        match self.index.follows(&written) {
            true => written,
            false if place.is_import => self.generated(name),
            false => identifier(&name.text, named_at(place.span)),
        }
    }

    pub fn ty(&self, id: TypeId) -> &TokenStream {
        &self.types[id.0]
    }

    /// What silences lints in the state called `name`.
    pub fn allows(&self, name: &Name) -> TokenStream {
        self.places[name.site.0].attributes.as_ref().map(|attributes| attributes.allows()).unwrap_or_default()
    }

    /// The docs of what is called `name`: as written here, as the `lines` that another chart has
    /// carried, or else `fallback`.
    pub fn docs(&self, name: &Name, lines: &[Text], fallback: &str) -> TokenStream {
        match &self.places[name.site.0].attributes {
            Some(attributes) => attributes.docs_or(fallback),
            None if lines.is_empty() => quote!(#[doc = #fallback]),
            None => quote!(#(#[doc = #lines])*),
        }
    }
}
