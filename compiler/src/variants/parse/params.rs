//! `params { .. }`, ranges and `require`.

use proc_macro2::{Delimiter, TokenTree};
use syn::{Error, Result};

use super::Parser;
use super::formula::at_next_item;
use crate::syntax::cursor::Cursor;
use crate::variants::declaration::{Param, Requirement};
use crate::variants::formula::{Distribution, Formula, Range, Value};

impl Parser<'_> {
    pub(super) fn params(&mut self, input: &mut Cursor) -> Result<Vec<Param>> {
        let body = input.expect_group(Delimiter::Brace, "`{ .. }` after `params`")?;
        let mut params = Vec::new();
        self.items(&mut Cursor::inside(&body), &[], |parser, input, attributes| {
            let heading = parser.heading(input, &attributes, "a parameter")?;
            input.expect_symbol(":")?;
            let ty = input.parse("the parameter's type")?;
            let value = parser.assignment(input);
            params.push(Param { heading, ty, value });
            Ok(())
        });
        Ok(params)
    }

    /// `in RANGE;` or `= FORMULA;`. A faulty one is reported and left empty, so that the
    /// parameter still exists for whatever uses it.
    pub(super) fn assignment(&mut self, input: &mut Cursor) -> Value {
        let value = if input.eat_word("in").is_some() {
            self.range(input).map(Value::Range)
        } else if input.eat_symbol("=") {
            self.formula(input, "a value", at_next_item).map(Value::Formula)
        } else {
            Err(input.expected("`in LOW..=HIGH` or `= VALUE`"))
        };
        match value {
            Ok(value) => {
                self.end_item(input);
                value
            }
            Err(error) => {
                self.report(error);
                let span = input.span();
                input.take_until(|next| next.is_symbol(";"));
                Value::Formula(Formula { pieces: Vec::new(), span })
            }
        }
    }

    /// What follows `in`.
    pub(super) fn range(&mut self, input: &mut Cursor) -> Result<Range> {
        // A whole range can be one fragment of a user's macro.
        let ends_here = input
            .peek_at(1)
            .is_none_or(|next| matches!(next, TokenTree::Punct(punct) if "~;,".contains(punct.as_char())));
        let wrapped = ends_here.then(|| input.eat_group(Delimiter::None)).flatten();
        let (low, inclusive, high) = match wrapped {
            Some(fragment) => self.bounds(&mut Cursor::inside(&fragment))?,
            None => self.bounds(input)?,
        };
        let distribution =
            if input.eat_symbol("~") { self.distribution(input)? } else { Distribution::Uniform };
        Ok(Range { site: self.site(), low, high, inclusive, distribution })
    }

    fn bounds(&mut self, input: &mut Cursor) -> Result<(Formula, bool, Formula)> {
        let ends = |next: &Cursor| next.is_symbol("..") || next.is_symbol("~") || at_next_item(next);
        let low = self.formula(input, "the low end of the range", ends)?;
        let inclusive = input.eat_symbol("..=");
        if !inclusive && !input.eat_symbol("..") {
            return Err(Error::new(
                low.span,
                "`in` takes a range, such as `1..=6`; for one value, write `=`",
            ));
        }
        Ok((low, inclusive, self.formula(input, "the high end of the range", ends)?))
    }

    fn distribution(&mut self, input: &mut Cursor) -> Result<Distribution> {
        let span = input.span();
        let name = input.peek_word().unwrap_or_default();
        let usage = match name.as_str() {
            "uniform" | "log_uniform" => name.as_str(),
            "normal" => "normal(mean, sd)",
            "triangular" => "triangular(mode)",
            _ => {
                return self.formula(input, "a distribution", at_next_item).map(Distribution::Custom);
            }
        };
        input.bump();
        let arguments = match input.eat_group(Delimiter::Parenthesis) {
            Some(list) => Cursor::inside(&list).list(|list| self.formula(list, "a number", |_| false))?,
            None => Vec::new(),
        };
        let mut arguments = arguments.into_iter();
        match (name.as_str(), arguments.next(), arguments.next(), arguments.next()) {
            ("uniform", None, ..) => Ok(Distribution::Uniform),
            ("log_uniform", None, ..) => Ok(Distribution::LogUniform),
            ("normal", Some(mean), Some(sd), None) => Ok(Distribution::Normal { mean, sd }),
            ("triangular", Some(mode), None, _) => Ok(Distribution::Triangular { mode }),
            _ => Err(Error::new(span, format!("wrong number of arguments: write `{usage}`"))),
        }
    }

    /// What follows `require`.
    pub(super) fn requirement(&mut self, input: &mut Cursor) -> Result<Requirement> {
        let text = input.clone().take_until(|next| next.is_symbol(";")).to_string();
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let condition = self.formula(input, "a condition", |_| false)?;
        self.end_item(input);
        Ok(Requirement { condition, text })
    }
}
