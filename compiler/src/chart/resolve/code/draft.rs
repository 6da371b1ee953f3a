//! A function whose body is being rewritten.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use walkon_model::{Call, CodeId, DataUse, Input, Location, MACHINE, Needs, StateId, StoreId};

use super::bare_data::bare_data;
use super::script;
use crate::chart::names::{field_variable, named_after, store_name};
use crate::chart::resolve::resolver::Resolver;
use crate::chart::rust::{Function, Output, Parameter};
use crate::syntax::fingerprint::Fingerprint;
use crate::syntax::quotation::{location, quotation};
use crate::syntax::tokens::{Append, mentions};

pub struct Draft {
    /// What the code is, for the function's name.
    pub purpose: &'static str,
    /// The state that the code is written in.
    pub state: StateId,
    pub role: Role,
    pub input: Option<(Input, Ident)>,
    /// As in [`Function`].
    pub pattern: Option<(usize, TokenStream)>,
    pub allows: TokenStream,
    /// Where rustc points to say which type the code should have.
    pub span: Span,
    /// The store and the field whose value this is.
    pub making: Option<(StoreId, usize)>,
    /// Whether it runs before its state is entered, and so cannot read that state's data.
    pub precedes_entry: bool,
    has_context: bool,
    pub needs: Needs,
    /// For each `is_in!` in turn, its place among the tested states.
    pub mentions: Vec<usize>,
    /// Whether the code does something other than it says, because a part is faulty or left out.
    pub has_placeholders: bool,
    pub fingerprint: Fingerprint,
    /// The pieces of Rust as they were written.
    written: Vec<TokenStream>,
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
            pattern: None,
            allows: TokenStream::new(),
            span: Span::call_site(),
            making: None,
            precedes_entry: false,
            has_context: role != Role::ChartData,
            needs: Needs::default(),
            mentions: Vec::new(),
            has_placeholders: false,
            fingerprint: Fingerprint::default(),
            written: Vec::new(),
        }
    }

    /// Notes that `code` goes into the function.
    pub fn record(&mut self, code: &TokenStream) {
        self.fingerprint.add_tokens(code.clone());
        self.written.push(code.clone());
    }

    /// Leaves the context out unless `code` names it. Such code can run after a load, before any step.
    pub fn drop_unused_context(&mut self, resolver: &Resolver, code: &TokenStream) {
        let context = resolver.header.context.as_ref();
        self.has_context &= context.is_some_and(|context| mentions(code.clone(), &context.name));
    }

    /// Adds the function to the chart's Rust, and gives the model's way to call it.
    pub fn finish(mut self, resolver: &mut Resolver, output: Output, body: TokenStream) -> Call {
        let (data, bare_data) = (self.parameters(resolver), bare_data(resolver, self.state, &body));
        let Resolver { header, chart, rust, hidden_names, .. } = resolver;
        let (mut allows, mut tests) = (header.attributes.allows(), Vec::new());
        for state in chart.lineage(self.state) {
            allows.add(rust.allows(&chart[state].name));
        }
        allows.add(self.allows.clone());
        for &state in &self.needs.tested_states {
            tests.extend(state.map(|state| named_after(chart, "is_in", state)));
        }

        let hash = self.fingerprint.finish();
        let name = format!("__{}_{}_{:08x}", self.purpose, chart[self.state].name.plain(), hash >> 32);
        let name = Ident::new(&hidden_names.take_numbered(&name), Span::call_site());
        let mut call = Call {
            id: CodeId(hash),
            owner: MACHINE,
            function: rust.name(&name),
            mutates: self.role == Role::Action,
            context: header.context.is_some() && self.has_context,
            input: self.input.as_ref().map_or(Input::None, |(input, _)| *input),
            needs: self.needs.clone(),
            only_if: Vec::new(),
            private_to: None,
            text: None,
            script: None,
            location: Location::default(),
        };
        self.describe(&mut call, output);
        rust.functions.push(Function {
            name,
            allows,
            mutates: call.mutates,
            has_context: call.context,
            input: self.input,
            data,
            tests,
            reads_elapsed: call.needs.stopwatch.is_some(),
            draws: call.needs.draws,
            has_effects: call.needs.effects(),
            posts: call.needs.posts,
            cancels_deferred: call.needs.cancels_deferred,
            output,
            span: self.span,
            body,
            pattern: self.pattern,
            bare_data,
            closure: None,
        });
        call
    }

    /// The data that the function takes. Where that lives is part of what the code means.
    fn parameters(&mut self, resolver: &Resolver) -> Vec<Parameter> {
        let (chart, mutates, mut parameters) = (&resolver.chart, self.role == Role::Action, Vec::new());
        for used in &self.needs.data {
            let (DataUse::Earlier(store, _) | DataUse::Field(store, _) | DataUse::Store(store)) = *used;
            self.fingerprint.add(&store_name(chart, store).to_string());
            parameters.push(match used {
                DataUse::Earlier(_, name) | DataUse::Field(_, name) => Parameter {
                    name: field_variable(&resolver.rust.ident(name)),
                    ty: chart[store].position(name.plain()).and_then(|index| chart[store].fields[index].ty),
                    is_store: false,
                    is_mutable: mutates && matches!(used, DataUse::Field(..)),
                },
                DataUse::Store(_) => Parameter {
                    name: store_name(chart, store),
                    ty: Some(chart[store].ty),
                    is_store: true,
                    is_mutable: mutates,
                },
            });
        }
        parameters
    }

    /// Gives `call` what people and tools can know of its code without compiling it.
    fn describe(&self, call: &mut Call, output: Output) {
        let Some(first) = self.written.first() else { return };
        if let Some(token) = first.clone().into_iter().next() {
            call.location = location(token.span());
        }
        let mut texts = Vec::new();
        for code in &self.written {
            texts.push(quotation(if output == Output::Nothing {
                statements(code.clone())
            } else {
                code.clone()
            }));
        }
        call.text = Some(texts.join(", ").into());
        call.script = match output {
            _ if self.has_placeholders => None,
            Output::Bool => script::guard(first.clone(), &self.mentions),
            Output::Nothing => script::action(statements(first.clone()), &self.mentions),
            _ => None,
        };
    }
}

/// What is inside the braces of `block`, which rustc would call unnecessary.
pub fn statements(block: TokenStream) -> TokenStream {
    let mut inside = TokenStream::new();
    for token in block {
        inside.add(match token {
            TokenTree::Group(braces) if braces.delimiter() == Delimiter::Brace => braces.stream(),
            other => other.into(),
        });
    }
    inside
}
