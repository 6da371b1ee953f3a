//! A whole chart, and its header.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Generics, Visibility};
use walkon_model::{EventNames, Limits, Semantics};

use super::edit::Edit;
use super::events::Events;
use super::state::{Base, State};
use crate::syntax::attributes::Attributes;
use crate::syntax::context::ContextType;
use crate::syntax::host::in_editor;
use crate::syntax::tokens::plain;

#[derive(Clone)]
pub struct Chart {
    pub header: Header,
    /// The chart itself, as the state around all others. Its fields are the chart data.
    pub root: State,
    /// The chart that it is derived from.
    pub base: Option<Base>,
    pub stated: Stated,
    pub edits: Vec<Edit>,
    /// The charts and rules that it is built from, each once.
    pub bases: Vec<Base>,
    /// The encoded models of the bases, as far as their carriers have supplied them.
    pub carried: Vec<TokenStream>,
    /// The chart's whole text, to compile again once the next base's model has arrived.
    pub tokens: TokenStream,
    /// The syntax errors, which are reported only once every base's model has arrived.
    pub errors: Vec<syn::Error>,
}

/// Which header lines a chart has. A derived chart inherits the others.
#[derive(Clone, Copy)]
pub struct Stated {
    pub semantics: bool,
    pub limits: bool,
}

/// What belongs to the chart as a whole.
#[derive(Clone)]
pub struct Header {
    pub attributes: Attributes,
    pub visibility: Visibility,
    pub name: Ident,
    pub generics: Generics,
    pub context: Option<Context>,
    pub events: Option<Events>,
    pub limits: Limits,
    pub semantics: Semantics,
    /// Whether a `#[cfg]` left out a transition, which may have been the way into some state.
    pub has_disabled_parts: bool,
    /// Whether `#[allow(is_in_after_exit)]` is on the chart.
    pub may_test_exited: bool,
    /// Whether it comes from an SCXML file. Such a chart keeps SCXML's rule that an eventless
    /// transition never rests, and may have transitions that are never taken.
    pub is_scxml: bool,
    /// The warnings about that file, each with its lint. They wait for the chart's bases, as its errors do.
    pub file_warnings: Vec<(Span, &'static str, String)>,
    /// Items to emit beside the chart.
    pub companions: TokenStream,
    /// The methods that were written in the chart, each with the error that also stands for its calls.
    pub refused_methods: Vec<(Ident, syn::Error)>,
}

impl Header {
    pub fn new(name: Ident) -> Self {
        Self {
            attributes: Attributes::default(),
            visibility: Visibility::Inherited,
            name,
            generics: Generics::default(),
            context: None,
            events: None,
            limits: Limits::default(),
            semantics: Semantics::Scxml,
            has_disabled_parts: false,
            may_test_exited: false,
            is_scxml: false,
            file_warnings: Vec::new(),
            companions: TokenStream::new(),
            refused_methods: Vec::new(),
        }
    }

    /// Takes the events of a chart that this one is built from.
    pub(crate) fn inherit_events(
        &mut self,
        ty: &TokenStream,
        inherited: Option<EventNames>,
        span: Span,
        walkon: &TokenStream,
    ) {
        let alias = self.event_alias(span);
        let path =
            alias.as_ref().map_or_else(|| quote!(#walkon::__private::Same::<#ty>), ToTokens::to_token_stream);
        self.events =
            Some(Events { ty: ty.clone(), path, alias, declaration: None, is_inherited: true, inherited });
    }

    /// `None` for a generic chart, whose alias would have to repeat just the parameters it uses.
    pub fn event_alias(&self, span: Span) -> Option<Ident> {
        // In an editor the enum's name must not lead to the alias.
        let span = if in_editor() { Span::call_site() } else { span };
        self.generics.params.is_empty().then(|| format_ident!("__{}Event", plain(&self.name), span = span))
    }
}

#[derive(Clone)]
pub struct Context {
    pub name: Ident,
    pub ty: ContextType,
}
