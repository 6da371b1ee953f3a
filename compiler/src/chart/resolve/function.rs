//! Builds the function that holds one piece of the user's Rust.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::format_ident;

use super::Resolver;
use super::signature::Output;
use crate::chart::model::{Call, Input, Needs, StateId, StoreId};
use crate::syntax::quotation::{Location, quotation};
use crate::syntax::tokens::{mentions, plain};

/// A function whose body is being rewritten.
pub struct Draft {
    /// What the code is, for the function's name.
    pub purpose: &'static str,
    /// The state that the code is written in.
    pub state: StateId,
    pub role: Role,
    pub input: Option<(Input, Ident)>,
    pub allows: TokenStream,
    /// Where rustc points to say which type the code should have.
    pub span: Span,
    /// The store and the field whose value this is.
    pub making: Option<(StoreId, usize)>,
    pub has_context: bool,
    pub needs: Needs,
    pub quotations: Vec<String>,
    /// Where the first of them is.
    pub location: Option<Location>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Action,
    /// It can read but not change anything.
    Query,
    /// It runs when the machine is made, with nothing to read.
    ChartData,
}

impl Draft {
    pub fn new(role: Role, purpose: &'static str, state: StateId) -> Self {
        Self {
            purpose,
            state,
            role,
            input: None,
            allows: TokenStream::new(),
            span: Span::call_site(),
            making: None,
            has_context: role != Role::ChartData,
            needs: Needs::default(),
            quotations: Vec::new(),
            location: None,
        }
    }

    pub fn action(purpose: &'static str, state: StateId) -> Self {
        Self::new(Role::Action, purpose, state)
    }

    /// Keeps the text of `code`, which is to go into the function.
    pub fn quote(&mut self, code: TokenStream) {
        if self.location.is_none() {
            self.location = code.clone().into_iter().next().map(|first| Location::of(first.span()));
        }
        let is_block = self.role == Role::Action && self.purpose != "arguments";
        self.quotations.push(quotation(if is_block { statements(code) } else { code }));
    }
}

impl Resolver<'_> {
    /// Leaves the context out of `draft` unless `code` names it. Such code can run after a load, before any step.
    pub(super) fn drop_unused_context(&self, draft: &mut Draft, code: &TokenStream) {
        let context = self.chart.header.context.as_ref();
        draft.has_context &= context.is_some_and(|context| mentions(code.clone(), &context.name));
    }

    pub(super) fn finish(&mut self, draft: Draft, output: Output, body: TokenStream) -> Call {
        let chart = &self.chart;
        let (purpose, state, number) = (draft.purpose, plain(&chart[draft.state].name), self.functions.len());
        let (input, input_name) = draft.input.unwrap_or_else(|| (Input::None, format_ident!("unused")));
        let call = Call {
            owner: chart.machine_type(),
            only_if: Vec::new(),
            function: format_ident!("__{purpose}_{state}_{number}", span = Span::call_site()),
            mutates: draft.role == Role::Action,
            context: chart.header.context.is_some() && draft.has_context,
            input,
            needs: draft.needs,
            quotations: draft.quotations,
            location: draft.location.unwrap_or_default(),
        };
        let mut allows = chart.header.attributes.allows();
        allows.extend(chart.lineage(draft.state).map(|state| chart[state].attributes.allows()));
        allows.extend(draft.allows);
        allows.extend(self.function(&call, draft.state, &input_name, output, draft.span, body));
        self.functions.push(allows);
        call
    }
}

/// What is inside the braces of `block`, which rustc would call unnecessary.
pub fn statements(block: TokenStream) -> TokenStream {
    let inside = block.into_iter().map(|token| match token {
        TokenTree::Group(braces) if braces.delimiter() == Delimiter::Brace => braces.stream(),
        other => other.into(),
    });
    inside.collect()
}
