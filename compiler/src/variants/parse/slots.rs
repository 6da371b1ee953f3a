//! Layers, slots and components.

use proc_macro2::{Delimiter, Ident, Span};
use syn::{Error, Path, Result};

use super::Parser;
use super::formula::{at_next_item, label};
use crate::syntax::{attributes::Attributes, cursor::Cursor, tokens::plain};
use crate::variants::declaration::{Candidates, Component, Field, Filling, Later, Layer, Slot};
use crate::variants::formula::{Formula, Name, Piece, Value};

impl Parser<'_> {
    pub(super) fn layer(&mut self, name: Option<Ident>, input: &mut Cursor) -> Result<Layer> {
        let body = input.expect_group(Delimiter::Brace, "`{ .. }` with the components")?;
        let mut slots = Vec::new();
        self.items(&mut Cursor::inside(&body), &[], |parser, input, attributes| {
            slots.push(parser.slot(input, &attributes)?);
            parser.end_item(input);
            Ok(())
        });
        Ok(Layer { name, slots })
    }

    /// `NAME: FILLING later KINDS`
    pub(super) fn slot(&mut self, input: &mut Cursor, attributes: &Attributes) -> Result<Slot> {
        let heading = self.heading(input, attributes, "a slot")?;
        input.expect_symbol(":")?;
        let none = input.eat_word("none");
        let filling = if none.is_some() { None } else { Some(self.filling(input)?) };
        let later = if input.eat_word("later").is_some() { self.later(input)? } else { Later::default() };
        if let Some(span) = none.filter(|_| later.components.is_empty()) {
            return Err(Error::new(span, "this slot could never be filled: write `none later COMPONENT`"));
        }
        Ok(Slot { heading, filling, later })
    }

    fn later(&mut self, input: &mut Cursor) -> Result<Later> {
        let mut later = Later::default();
        loop {
            if input.eat_word("none").is_some() {
                later.may_be_empty = true;
            } else {
                let label = label(input)?;
                let component = self.component(input, label)?;
                if let Some(field) = component.fields.first() {
                    let message = "a component that comes later is made by the game: set its data there";
                    self.report(Error::new(field.ident.span(), message));
                }
                later.components.push(component);
            }
            if !input.eat_symbol("|") {
                return Ok(later);
            }
        }
    }

    pub(super) fn filling(&mut self, input: &mut Cursor) -> Result<Filling> {
        if let Some(span) = input.eat_word("none") {
            return Err(Error::new(span, "to leave a slot empty in a variant, write `remove SLOT;`"));
        }
        let candidates = match input.eat_word("one_of") {
            Some(span) => {
                let body = input.expect_group(Delimiter::Brace, "`{ WEIGHT => COMPONENT, .. }`")?;
                Candidates::OneOf(self.choice(span, &body, Self::candidate)?)
            }
            None => Candidates::One(self.component(input, None)?),
        };
        let ends = |next: &Cursor| {
            at_next_item(next) || ["to", "later", "via"].iter().any(|word| at_clause(next, word))
        };
        let condition = input.eat_word("if").map(|_| {
            let span = input.span();
            self.formula(input, "a condition", ends).unwrap_or_else(|error| {
                self.report(error);
                Formula { pieces: Vec::new(), span }
            })
        });
        if input.is_word("via") {
            return Err(Error::new(
                input.span(),
                "a mapping belongs to one component: write `via` right after it",
            ));
        }
        Ok(Filling { candidates, condition })
    }

    fn candidate(&mut self, input: &mut Cursor, label: Option<Ident>) -> Result<(String, Span, Component)> {
        let component = self.component(input, label)?;
        Ok((plain(&component.name), component.name.span(), component))
    }

    fn component(&mut self, input: &mut Cursor, label: Option<Ident>) -> Result<Component> {
        let span = input.span();
        let ty: Path = input.parse("the component's type")?;
        let name = label.or_else(|| Some(ty.segments.last()?.ident.clone()));
        let name = name.ok_or_else(|| Error::new(span, "expected the component's type"))?;
        let fields = input.eat_group(Delimiter::Brace).and_then(|body| {
            let fields = Cursor::inside(&body).list(|input| self.field(input));
            self.expansion.diagnostics.ok(fields)
        });
        let via = input.eat_word("via").map(|_| input.name("the name of a mapping")).transpose()?;
        Ok(Component { name, ty, via, fields: fields.into_iter().flatten().flatten().collect() })
    }

    /// `NAME`, `NAME: FORMULA` or `NAME in RANGE`, unless `#[cfg]` leaves it out.
    fn field(&mut self, input: &mut Cursor) -> Result<Option<Field>> {
        let attributes = self.attributes(input)?;
        attributes.refuse_others_but_was("a field", &mut self.expansion.diagnostics);
        let ident = input.name("the name of a field")?;
        let value = if input.eat_word("in").is_some() {
            Value::Range(self.range(input)?)
        } else if input.eat_symbol(":") {
            Value::Formula(self.formula(input, "a value", at_next_item)?)
        } else {
            Value::Formula(Formula { pieces: vec![Piece::Variable(ident.clone())], span: ident.span() })
        };
        let name = Name::of(&ident, &attributes.was);
        Ok((!attributes.disabled).then_some(Field { ident, name, value }))
    }
}

/// Whether `keyword NAME` comes next. In an expression, `keyword` would be followed by no other word but `as`.
fn at_clause(input: &Cursor, keyword: &str) -> bool {
    input.is_word(keyword)
        && matches!(input.peek_at(1), Some(proc_macro2::TokenTree::Ident(name)) if name != "as")
}
