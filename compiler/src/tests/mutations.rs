//! Makes mutants of a text by applying typing mistakes at every token.

use std::ops::{Range, RangeInclusive};

use proc_macro2::{TokenStream, TokenTree};

use super::driver::lex;

/// What a token is replaced with, in turn.
const STRANGERS: &str =
    "x ; => {} () [] , . _ 0 2s \"s\" state on if :: < | # = self r#fn .. ? ! Sample -1.5";

pub struct Mutant {
    pub text: String,
    /// The lines of the original that were touched, from 1.
    pub lines: RangeInclusive<usize>,
    /// Whether it only lacks an end, as while it is being typed.
    pub is_cut: bool,
}

pub fn mutants(text: &str) -> Vec<Mutant> {
    let mut mutants = Vec::new();
    mutate(text, lex(text), &mut STRANGERS.split(' ').cycle(), &mut mutants);
    // Half a lifetime or half a comment never reaches a macro.
    mutants.retain(|mutant| mutant.text.parse::<TokenStream>().is_ok());
    let mut seen = std::collections::BTreeSet::new();
    mutants.retain(|mutant| seen.insert(mutant.text.clone()));
    mutants
}

fn mutate<'a>(
    text: &str,
    siblings: TokenStream,
    strangers: &mut impl Iterator<Item = &'a str>,
    mutants: &mut Vec<Mutant>,
) {
    let siblings: Vec<_> = siblings.into_iter().collect();
    let bytes = |token: &TokenTree| token.span().byte_range();
    for (index, token) in siblings.iter().enumerate() {
        let (own, line, rest) = (&text[bytes(token)], token.span().start().line, &siblings[index..]);
        let mut replace = |last: &TokenTree, new: &str, is_cut| {
            let Range { start, end } = bytes(token).start..bytes(last).end;
            let text = format!("{} {new} {}", &text[..start], &text[end..]);
            mutants.push(Mutant { text, lines: line..=last.span().end().line, is_cut });
        };
        let on_its_line = rest.iter().take_while(|next| next.span().start().line == line);
        for last in on_its_line.last().into_iter().chain(rest.last()) {
            replace(last, "", true);
        }
        replace(token, "", false);
        replace(token, &format!("{own} {own}"), false);
        replace(token, strangers.next().unwrap(), false);
        if let Some(next) = rest.get(1) {
            replace(next, &format!("{} {own}", &text[bytes(next)]), false);
        }
        if let TokenTree::Group(group) = token {
            mutate(text, group.stream(), strangers, mutants);
        }
    }
}
