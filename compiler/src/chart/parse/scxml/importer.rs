//! The state that is shared while one SCXML file is imported: its states, events, bindings and errors.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::bindings::{Binding, Bindings, Need, Needs, Sort};
use super::document::Element;
use super::events::Events;
use super::outline::Outline;
use super::report::Report;

/// Turns the elements of one file into states.
pub struct Importer<'r, 'a> {
    pub outline: &'r Outline<'a>,
    pub events: &'r Events<'a>,
    pub bindings: &'r mut Bindings,
    pub needs: Needs<'a>,
    pub report: &'r mut Report,
    /// The span of every token generated from the file, which has no spans of its own.
    pub span: Span,
    pub moment: Moment,
    /// Whether a binding reads the event outside the transition on that event, so that the chart must store it.
    pub keeps_event: bool,
}

/// When the code being translated runs, which decides how a binding can read the event.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// In a transition on an event.
    OnEvent,
    Exit,
    Later,
}

impl<'a> Importer<'_, 'a> {
    /// The variable to which a transition's pattern binds its event.
    pub fn event_alias(&self) -> Ident {
        Ident::new("__event", self.span)
    }

    /// The field of chart data that stores the last event on which a transition was taken.
    pub fn kept_event(&self) -> Ident {
        Ident::new("scxml_event", self.span)
    }

    /// The code that is bound to `text`.
    pub fn bound(&mut self, sort: Sort, text: &str, element: Element<'a>) -> Option<TokenStream> {
        let Binding { code, pattern, .. } = self.bindings.get(sort, text)?;
        let Some(pattern) = pattern else { return Some(code) };
        let event = match self.moment {
            Moment::OnEvent => {
                let alias = self.event_alias();
                quote!(::core::option::Option::Some(#alias))
            }
            Moment::Later => {
                self.keeps_event = true;
                let kept = self.kept_event();
                quote!(::core::clone::Clone::clone(&self.#kept).as_ref())
            }
            Moment::Exit => {
                self.report
                    .error(element, "is in `<onexit>`, where no binding can read the event: remove its `on`");
                return Some(TokenStream::new()).filter(|_| sort == Sort::Action).or(Some(quote!(false)));
            }
        };
        let (pattern, otherwise) = (
            self.events.rust_pattern(&pattern),
            match sort {
                Sort::Guard => quote!(false),
                _ => quote!(::core::default::Default::default()),
            },
        );
        Some(match sort {
            Sort::Action => quote!(if let ::core::option::Option::Some(#pattern) = #event { #code }),
            _ => {
                quote!((if let ::core::option::Option::Some(#pattern) = #event { #code } else { #otherwise }))
            }
        })
    }

    /// Like [`Self::bound`], but records a missing binding. `rest` is the part of the suggested stub after the name.
    pub fn require(
        &mut self,
        sort: Sort,
        text: &str,
        rest: &str,
        element: Element<'a>,
    ) -> Option<TokenStream> {
        let code = self.bound(sort, text, element);
        if code.is_none() {
            self.needs.add(Need::of_binding(element, sort, text, rest));
        }
        code
    }

    pub fn action(&mut self, text: &str, element: Element<'a>) -> TokenStream {
        self.require(Sort::Action, text, " {}", element).unwrap_or_default()
    }

    /// The action bound in place of an `element` that cannot be translated. If there is none, records `problem`.
    pub fn instead(
        &mut self,
        element: Element<'a>,
        problem: String,
        lint: Option<&'static str>,
    ) -> TokenStream {
        let text = super::text::of_action(element);
        self.bound(Sort::Action, &text, element).unwrap_or_else(|| {
            self.needs.add(Need { problem, lint, ..Need::of_binding(element, Sort::Action, &text, " {}") });
            TokenStream::new()
        })
    }
}
