//! A state and the items in its body.

use proc_macro2::{Delimiter, Span, TokenTree};
use quote::{ToTokens, format_ident};
use syn::{Error, Result, Type};
use walkon_model::check::size::{MAX_DEPTH, MAX_STATES};

use super::edit::EDIT_WORDS;
use super::{HEADER_WORDS, ITEM_WORDS, Parser, block, expression, starts_item};
use crate::chart::tree::{Code, During, Field, FieldValue, History, Item, Kind, Part, State};
use crate::syntax::attributes::{Attributes, was_for_serde};
use crate::syntax::cursor::Cursor;
use crate::syntax::diagnostics::nearest;

impl Parser<'_> {
    pub(super) fn body(&mut self, input: &mut Cursor, state: &mut State) {
        let mut parts = Vec::new();
        let (errors, ranges) = input.ranged_items(&starts_item, &mut |input| {
            let before = self.next_parts(state);
            let outcome = self.item(input, state);
            let after = self.next_parts(state);
            parts.push(
                (0..before.len())
                    .find(|&kind| before[kind] != after[kind])
                    .map_or(Part::Nothing, |kind| before[kind].0),
            );
            outcome
        });
        for (index, &range) in ranges.iter().enumerate() {
            state.items.push(Item { range, part: parts[index] });
        }
        for error in errors {
            self.expansion.diagnostics.push(error);
        }
    }

    /// What the next item would be if it were of each kind, and how many of that kind there are.
    fn next_parts(&self, state: &State) -> [(Part, usize); 11] {
        let next = |part: fn(usize) -> Part, count| (part(count), count);
        [
            next(Part::Child, state.children.len()),
            next(Part::History, state.histories.len()),
            next(Part::Transition, state.transitions.len()),
            next(Part::Field, state.fields.len()),
            next(Part::Setting, state.settings.len()),
            next(Part::Entry, state.entry.len()),
            next(Part::Exit, state.exit.len()),
            next(Part::During, state.during.len()),
            next(Part::Edit, self.edits.len()),
            (Part::Initial, state.initial.len()),
            (Part::Header, self.header_lines.len()),
        ]
    }

    pub(super) fn item(&mut self, input: &mut Cursor, state: &mut State) -> Result<()> {
        let attributes = Attributes::parse_or_report(input, self.expansion);
        if self.refuse_rust_item(&attributes, input).is_some() {
            return Ok(());
        }
        let span = input.span();
        if let Some(word) = input.peek_word().filter(|word| EDIT_WORDS.contains(&word.as_str())) {
            if self.depth > 0 {
                return Err(Error::new(
                    span,
                    format!("`{word}` edits the whole chart: move it to the top level"),
                ));
            }
            let edit = self.edit(attributes, input)?;
            self.edits.extend(edit);
            return Ok(());
        }
        match self.keyword(input)? {
            "state" => self.child(Kind::State, attributes, input, state),
            "parallel" => self.child(Kind::Parallel, attributes, input, state),
            "final" => self.child(Kind::Final, attributes, input, state),
            "history" => self.history(false, attributes, input, state),
            "deep" => {
                input.expect_word("history")?;
                self.history(true, attributes, input, state)
            }
            "initial" => self.initial(span, &attributes, input, state),
            "let" => self.field(attributes, input, state),
            "set" => self.setting(&attributes, input, state),
            word @ ("entry" | "exit" | "during") => self.activity(word, &attributes, input, state),
            word if HEADER_WORDS.contains(&word) => self.header_line(word, span, attributes, input),
            word => {
                let earlier = state.transitions.len();
                let outcome = self.transition(word, span, attributes, input, state);
                if let (Err(_), Some(broken)) = (&outcome, state.transitions.get_mut(earlier)) {
                    broken.action = broken.action.take().or_else(|| stranded_action(input));
                }
                outcome
            }
        }
    }

    /// The word that starts an item. A near miss is reported and then read as what it meant.
    fn keyword(&mut self, input: &mut Cursor) -> Result<&'static str> {
        const WHAT: &str = "a state, a transition such as `on Event => Target;`, \
                            `let`, `entry`, `exit` or `during`";
        let word = input.peek_word().ok_or_else(|| input.expected(WHAT))?;
        let known = || ITEM_WORDS.iter().chain(HEADER_WORDS).copied();
        let exact = known().find(|known| *known == word);
        let meant = exact.or_else(|| nearest(&word, known()));
        let meant = meant.ok_or_else(|| input.expected(WHAT))?;
        if exact.is_none() {
            self.error(input.span(), format!("a chart has no `{word}`; did you mean `{meant}`?"));
        }
        input.bump();
        Ok(meant)
    }

    fn child(
        &mut self,
        kind: Kind,
        mut attributes: Attributes,
        input: &mut Cursor,
        parent: &mut State,
    ) -> Result<()> {
        let name = match input.name("the state's name") {
            // Under a stand-in name, what is in its body still expands.
            Err(error) if input.is_group(Delimiter::Brace) || input.is_group(Delimiter::Parenthesis) => {
                self.expansion.diagnostics.push(error);
                format_ident!("Unnamed{}", self.states, span = input.previous_span())
            }
            name => name?,
        };
        let mut state = State::new(kind, name);
        self.states += 1;
        if self.states > MAX_STATES || self.depth >= MAX_DEPTH {
            return self.refuse_size(state.name.span(), input);
        }
        state.may_be_unreachable = attributes.take_allow("unreachable_state") || parent.may_be_unreachable;
        self.refuse_on_state(&attributes);
        state.attributes = attributes;
        let outcome = self.arguments_and_body(input, &mut state);
        parent.children.push(state);
        outcome
    }

    fn refuse_size(&mut self, span: Span, input: &mut Cursor) -> Result<()> {
        if self.depth >= MAX_DEPTH {
            return Err(Error::new(span, format!("states can nest at most {MAX_DEPTH} deep")));
        }
        input.take_rest();
        if self.states == MAX_STATES + 1 {
            self.error(
                span,
                format!("a chart can have at most {MAX_STATES} states: split it into components"),
            );
        }
        Ok(())
    }

    fn refuse_on_state(&mut self, attributes: &Attributes) {
        if let Some(span) = attributes.cfg {
            let message = "`#[cfg]` cannot remove a state: put it on the transitions into the state";
            self.error(span, message);
        }
        attributes.refuse_others_but_was("a state", &mut self.expansion.diagnostics);
    }

    fn arguments_and_body(&mut self, input: &mut Cursor, state: &mut State) -> Result<()> {
        if let Some(list) = input.eat_group(Delimiter::Parenthesis) {
            let arguments = Cursor::inside(&list).list(|list| {
                let attributes = Attributes::parse(list, &mut self.expansion.conditions)?;
                self.typed_name(attributes, list)
            });
            state.fields = self.expansion.diagnostics.ok(arguments).unwrap_or_default();
        }
        if input.eat_symbol("=") {
            state.sub_chart = Some(self.base(input)?);
            if input.eat_symbol(";") {
                return Ok(());
            }
        }
        let what = format!("the body of `{}`, which may be `{{}}`", state.name);
        let body = input.expect_group(Delimiter::Brace, &what)?;
        self.depth += 1;
        self.body(&mut Cursor::inside(&body), state);
        self.depth -= 1;
        Ok(())
    }

    fn history(
        &mut self,
        deep: bool,
        attributes: Attributes,
        input: &mut Cursor,
        state: &mut State,
    ) -> Result<()> {
        let name = input.name("the history's name")?;
        self.refuse_on_state(&attributes);
        let default = if input.eat_symbol("=>") { self.targets(input) } else { Ok(Vec::new()) };
        let known = default.clone().unwrap_or_default();
        state.histories.push(History {
            default_action: None,
            was: attributes.was,
            name,
            deep,
            default: known,
        });
        default?;
        self.end_of_line(input)
    }

    fn initial(
        &mut self,
        span: Span,
        attributes: &Attributes,
        input: &mut Cursor,
        state: &mut State,
    ) -> Result<()> {
        attributes.refuse_others("`initial`", &mut self.expansion.diagnostics);
        let targets = self.targets(input)?;
        if attributes.disabled {
            self.header.has_disabled_parts = true;
        } else if state.initial.is_empty() {
            state.initial = targets;
        } else {
            self.error(span, format!("`{}` already has an `initial`: remove one", state.name));
        }
        self.end_of_line(input)
    }

    fn field(&mut self, attributes: Attributes, input: &mut Cursor, state: &mut State) -> Result<()> {
        if let Some(span) = input.eat_word("mut") {
            self.error(span, "actions can always change a chart's data: remove this `mut`");
        }
        let mut field = self.typed_name(attributes, input)?;
        field.value = FieldValue::Default;
        if input.eat_symbol("=") {
            let value = expression(input, "a value", |_| false);
            if let Some(value) = self.expansion.diagnostics.ok(value) {
                field.value = FieldValue::Expression(value.tokens);
            }
        }
        if !field.attributes.disabled {
            state.fields.push(field);
        }
        self.end_of_line(input)
    }

    fn setting(&mut self, attributes: &Attributes, input: &mut Cursor, state: &mut State) -> Result<()> {
        attributes.refuse_others("`set`", &mut self.expansion.diagnostics);
        let name = input.name("the name of the data to set")?;
        input.expect_symbol("=")?;
        let value = expression(input, "a value", |_| false)?;
        if !attributes.disabled {
            state.settings.push((name, value.tokens));
        }
        self.end_of_line(input)
    }

    fn activity(
        &mut self,
        word: &str,
        attributes: &Attributes,
        input: &mut Cursor,
        state: &mut State,
    ) -> Result<()> {
        attributes.refuse_others(&format!("`{word}`"), &mut self.expansion.diagnostics);
        let mut dt = None;
        if word == "during"
            && let Some(list) = input.eat_group(Delimiter::Parenthesis)
        {
            let mut list = Cursor::inside(&list);
            if list.eat_word("_").is_none() {
                dt = Some(list.name("a name for the length of the tick, as in `during(dt)`")?);
            }
            list.expect_end("`)`")?;
        }
        let mut code = block(input, &format!("a block, as in `{word} {{ .. }}`"))?;
        code.allows = attributes.allows_and_expects();
        match word {
            _ if attributes.disabled => self.header.has_disabled_parts = true,
            "entry" => state.entry.push(code),
            "exit" => state.exit.push(code),
            _ => state.during.push(During { dt, code }),
        }
        Ok(())
    }

    /// `name: Type`, as an argument until the caller gives it a value.
    fn typed_name(&mut self, mut attributes: Attributes, input: &mut Cursor) -> Result<Field> {
        let name = input.name("a name")?;
        let ty = if input.eat_symbol(":") {
            input.parse::<Type>("a type")?.into_token_stream()
        } else {
            let message = format!("`{name}` is stored in the machine, so it needs a type: `{name}: Type`");
            let error = Error::new(name.span(), message);
            if !(input.is_empty() || ["=", ";", ","].iter().any(|symbol| input.is_symbol(symbol))) {
                return Err(error);
            }
            self.expansion.diagnostics.unknown_type(error)
        };
        let serde = attributes.take("serde").transpose()?;
        if let Some(options) = serde.as_ref().filter(|options| options.stream().to_string() != "skip") {
            let advice = was_for_serde(Cursor::inside(options));
            let advice = advice.as_deref().unwrap_or("for anything else, give it a type of your own");
            self.error(options.span(), format!("data takes only `#[serde(skip)]`: {advice}"));
        }
        attributes.refuse_others_but_was("data", &mut self.expansion.diagnostics);
        Ok(Field { attributes, name, ty, value: FieldValue::Argument, is_saved: serde.is_none() })
    }
}

/// The block of a transition that went wrong before it, as by a missing `=>`.
fn stranded_action(input: &mut Cursor) -> Option<Code> {
    input.take_until(|next| {
        let at_item = next.peek_word().is_some_and(|word| starts_item(&word) || EDIT_WORDS.contains(&&*word));
        at_item || next.is_symbol(";") || next.is_group(Delimiter::Brace)
    });
    let holds_arms = matches!(input.previous(), Some(TokenTree::Ident(word)) if word == "one_of");
    let is_pattern =
        matches!(input.peek_at(1), Some(TokenTree::Punct(next)) if "=|".contains(next.as_char()));
    // The caller still has to skip it, to find the next item.
    block(&mut input.clone(), "an action").ok().filter(|_| !holds_arms && !is_pattern)
}
