//! `Draft`, a function for the user's Rust that is being built. It collects what the code uses as that is rewritten.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::quote;
use walkon_model::{Call, CodeId, DataUse, Input, Location, MACHINE, Needs, StateId, StoreId};

use super::bare_data::bare_data;
use super::{reloadable, script};
use crate::chart::names::{field_variable, named_after, store_name};
use crate::chart::resolve::resolver::Resolver;
use crate::chart::rust::{Function, Output, Parameter};
use crate::syntax::emit::int;
use crate::syntax::fingerprint::Fingerprint;
use crate::syntax::numbers::plain_number;
use crate::syntax::quotation::{location, quotation};
use crate::syntax::tokens::{Append, mentions, plain};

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
    /// Whether its literals may be passed in, in a build that can reload.
    pub takes_literals: bool,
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
            takes_literals: role != Role::ChartData,
            written: Vec::new(),
        }
    }

    /// Notes that `code` goes into the function, and says whether its literals are passed in.
    pub fn record(&mut self, resolver: &Resolver, code: &TokenStream) -> bool {
        self.written.push(code.clone());
        if !resolver.is_hot {
            self.fingerprint.add_tokens(code.clone());
            return false;
        }
        let takes_literals = self.takes_literals && reloadable::can_take_literals(code);
        self.fingerprint.add_tokens(reloadable::without_inputs(code, takes_literals));
        self.fingerprint.add(",");
        takes_literals
    }

    /// The `u64` in which a literal is passed in.
    pub fn pass_in(&mut self, literal: u64) -> TokenStream {
        let index = int(self.needs.literals.len());
        self.needs.literals.push(literal);
        quote!(__literals[#index])
    }

    /// If `code` is just a number that is passed in, the `f64` that stands for it.
    pub fn pass_in_number(&mut self, resolver: &Resolver, code: &TokenStream) -> Option<TokenStream> {
        let number = plain_number(code).filter(|_| resolver.is_hot && self.takes_literals)?;
        self.written.push(code.clone());
        self.fingerprint.add("#");
        let bits = self.pass_in(number.to_bits());
        Some(quote!(::core::primitive::f64::from_bits(#bits)))
    }

    /// Leaves the context out unless `code` names it. Such code can run after a load, before any step.
    pub fn drop_unused_context(&mut self, resolver: &Resolver, code: &TokenStream) {
        let context = resolver.header.context.as_ref();
        self.has_context &= context.is_some_and(|context| mentions(code.clone(), &context.name));
    }

    /// Adds the function to the chart's Rust, and gives the model's way to call it.
    pub fn finish(mut self, resolver: &mut Resolver, output: Output, body: TokenStream) -> Call {
        let (data, bare_data) = (self.parameters(resolver), bare_data(resolver, self.state, &body));
        if resolver.is_hot {
            self.add_signature(resolver, output);
        }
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
            has_literals: !call.needs.literals.is_empty(),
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

    /// Hashes the signature too. A reload can substitute one function for another, so equal tokens are not enough.
    fn add_signature(&mut self, resolver: &Resolver, output: Output) {
        let output = match output {
            Output::Nothing => 0,
            Output::Bool => 1,
            Output::Duration => 2,
            Output::Numbers(_) => 3,
            Output::Arguments(_) => 4,
            Output::Value(_) => 5,
            Output::Key(_) => 6,
        };
        let (chart, input) = (plain(&resolver.header.name), self.input.as_ref().map(|(_, name)| plain(name)));
        let mut fields = Vec::new();
        for used in &self.needs.data {
            fields.push(match used {
                DataUse::Earlier(..) => "earlier",
                DataUse::Field(_, name) => name.plain(),
                DataUse::Store(_) => "",
            });
        }
        self.fingerprint.add(&format!("{chart} {output} {input:?} {:?} {fields:?}", self.mentions));
    }

    /// The data parameters of the function. They are hashed too, since where the data lives is part of the code's
    /// meaning.
    fn parameters(&mut self, resolver: &Resolver) -> Vec<Parameter> {
        let (chart, mutates, mut parameters) = (&resolver.chart, self.role == Role::Action, Vec::new());
        for used in &self.needs.data {
            let (DataUse::Earlier(store, _) | DataUse::Field(store, _) | DataUse::Store(store)) = *used;
            if !resolver.is_hot {
                self.fingerprint.add(&store_name(chart, store).to_string());
            }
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

    /// Fills in what tools can know of `call` without compiling it: its location, its text and its script.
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
