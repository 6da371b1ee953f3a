//! A `cond`: `In('id')`, `true`, `false`, bound names and `rust('text')`, joined by `!`, `&&`, `||` and brackets.

use proc_macro2::TokenStream;
use quote::quote;

use super::bindings::{Sort, leading_name};
use super::document::Element;
use super::importer::Importer;
use super::outline::Role;
use super::sent::string_literal;
use super::targets;

/// Limits the size of a condition, since both this parser and rustc recurse into it.
const MAX_TERMS: usize = 200;

/// One term of a condition. The list can stay flat, since Rust's operators have the same precedence as a script's.
enum Term<'a> {
    Operator(TokenStream),
    Constant(bool),
    In(&'a str),
    Name(&'a str),
    Rust(String),
    Brackets(Vec<Term<'a>>),
}

pub fn condition<'a>(importer: &mut Importer<'_, 'a>, element: Element<'a>, text: &str) -> TokenStream {
    if let Some(guard) = importer.bound(Sort::Guard, text, element) {
        return guard;
    }
    let mut reader = Reader { rest: text, terms: 0 };
    let terms = reader.expression().filter(|_| reader.rest.trim().is_empty());
    all_terms(importer, element, terms.unwrap_or_else(|| vec![Term::Name(text)]))
}

fn all_terms<'a>(importer: &mut Importer<'_, 'a>, element: Element<'a>, terms: Vec<Term>) -> TokenStream {
    terms.into_iter().map(|term| one_term(importer, element, term).unwrap_or_else(|| quote!(false))).collect()
}

fn one_term<'a>(importer: &mut Importer<'_, 'a>, element: Element<'a>, term: Term) -> Option<TokenStream> {
    match term {
        Term::Operator(operator) => Some(operator),
        Term::Constant(value) => Some(quote!(#value)),
        Term::Name(name) => importer.require(Sort::Guard, name, " = false;", element),
        Term::Rust(text) => importer.require(Sort::Guard, &text, " = false;", element),
        Term::Brackets(terms) => {
            let inner = all_terms(importer, element, terms);
            Some(quote!((#inner)))
        }
        Term::In(id) => {
            let state = targets::find(importer, element, id)?;
            if importer.outline[state].role == Role::History {
                importer
                    .report
                    .error(element, format!("tests `{id}`, but a history is never active: test its state"));
                return None;
            }
            let name = importer.outline.name(state);
            Some(quote!(is_in!(#name)))
        }
    }
}

/// Parses a condition. Its methods return `None` for syntax that would need a script engine.
struct Reader<'a> {
    rest: &'a str,
    terms: usize,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, symbol: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    /// Consumes a word operator of Lua, Python or JEXL, such as `not`. Without an operand after it, the word is a name.
    fn eat_word(&mut self, word: &str) -> bool {
        let found = leading_name(self.rest.trim_start()).filter(|(name, rest)| {
            *name == word
                && rest.trim_start().starts_with(|next: char| next.is_alphabetic() || "_$!(".contains(next))
                && !rest.replace(' ', "").starts_with("()")
        });
        found.map(|(_, rest)| self.rest = rest).is_some()
    }

    fn expression(&mut self) -> Option<Vec<Term<'a>>> {
        let mut terms = Vec::new();
        loop {
            self.terms += 1;
            if self.terms > MAX_TERMS {
                return None;
            }
            if self.eat("!") || self.eat_word("not") {
                terms.push(Term::Operator(quote!(!)));
                continue;
            }
            terms.push(self.operand()?);
            if self.eat("&&") || self.eat_word("and") {
                terms.push(Term::Operator(quote!(&&)));
            } else if self.eat("||") || self.eat_word("or") {
                terms.push(Term::Operator(quote!(||)));
            } else {
                return Some(terms);
            }
        }
    }

    fn operand(&mut self) -> Option<Term<'a>> {
        if self.eat("(") {
            let inner = self.expression()?;
            return self.eat(")").then_some(Term::Brackets(inner));
        }
        if let Some((text, rest)) = rust_call(self.rest) {
            self.rest = rest;
            return Some(Term::Rust(text));
        }
        let name;
        (name, self.rest) = leading_name(self.rest)?;
        let term = match name {
            "true" | "false" => return Some(Term::Constant(name == "true")),
            _ if !self.eat("(") => return Some(Term::Name(name)),
            "In" => {
                // In SCXML's null data model, the id may be unquoted.
                let argument = self.rest.trim_start();
                let (id, rest) = string_literal(argument).or_else(|| leading_name(argument))?;
                self.rest = rest;
                Term::In(id)
            }
            _ => Term::Name(name),
        };
        self.eat(")").then_some(term)
    }
}

/// Parses a leading `rust('..')`, which walkon's SCXML export writes. Returns the Rust and the rest of `text`.
pub fn rust_call(text: &str) -> Option<(String, &str)> {
    let (mut letters, mut rust) = (text.trim_start().strip_prefix("rust('")?.chars(), String::new());
    loop {
        match letters.next()? {
            '\'' => return Some((rust, letters.as_str().strip_prefix(')')?)),
            '\\' => rust.push(letters.next()?),
            letter => rust.push(letter),
        }
    }
}
