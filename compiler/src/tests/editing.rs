//! Tests that however the input is mangled, the expansion is valid Rust, and keeps the types and the readable code.

use std::panic::{AssertUnwindSafe, catch_unwind};

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use super::driver::{Macro, Scope, declares, errors, inside, is_block, is_word, lex, messages};
use super::mutations::{Mutant, mutants};
use super::samples::BASES;
use super::size::sized;

/// Checks `sample`, and at full size every mutant of it. Only `most_losses` may lose the type or some Rust.
pub fn survives_editing(which: Macro, sample: &str, most_losses: usize) {
    let scope = Scope::with(BASES);
    let (input, marks) = (lex(sample), marks(lex(sample), &[]));
    let output = scope.expand(which, input);
    assert_eq!(messages(&output), [""; 0]);
    syn::parse2::<syn::File>(output.clone()).unwrap();
    assert!(marks.iter().all(|mark| has_word(output.clone(), &mark.name)));

    let (mut faults, mut losses) = (Vec::new(), Vec::new());
    for mutant in mutants(sample).into_iter().step_by(sized(7, 1)) {
        let outcome = catch_unwind(AssertUnwindSafe(|| check(&scope, which, &mutant, &marks)));
        let (list, what) = match outcome.unwrap_or_else(|_| Err("a panic".to_owned())) {
            Ok(None) => continue,
            Ok(Some(lost)) => (&mut losses, format!("no `{lost}`")),
            Err(fault) => (&mut faults, fault),
        };
        let line = mutant.text.lines().nth(mutant.lines.start() - 1).unwrap_or_default();
        list.push(format!("{what}, with line {} as: {}", mutant.lines.start(), line.trim()));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(losses.len() <= most_losses, "{} losses:\n{}", losses.len(), losses.join("\n"));
}

/// A fault, or else the type or mark that the expansion has lost, if any.
fn check(scope: &Scope, which: Macro, mutant: &Mutant, marks: &[Mark]) -> Result<Option<String>, String> {
    let input = lex(&mutant.text);
    let output = scope.expand(which, input.clone());
    let items = syn::parse2::<syn::File>(outline(output.clone()));
    let items = items.map_err(|error| format!("output that is not Rust ({error})"))?.items;

    // Spans join only if they are in the same text.
    let first = input.clone().into_iter().next().map(|token| token.span());
    for (message, ends) in errors(&output) {
        if !ends.iter().all(|end| first.and_then(|first| first.join(*end)).is_some()) {
            return Err(format!("no place for \"{message}\""));
        }
    }

    // rustc reports a base that is not in scope, before the chart can be expanded.
    let lacks_base = matches!(&items[..], [.., syn::Item::Macro(_)]) && errors(&output).len() < items.len();
    if lacks_base && !has_word(output.clone(), "struct") || !has_name_and_braces(input.clone()) {
        return Ok(None);
    }
    if !declares(&output, "Sample") {
        return Ok(Some("Sample".to_owned()));
    }
    let is_due = |mark: &&Mark| {
        let is_untouched = !mark.lines.iter().any(|line| mutant.lines.contains(line));
        (is_untouched || mutant.is_cut) && has_word(input.clone(), &mark.name)
    };
    let lost = marks.iter().filter(is_due).find(|mark| !has_word(output.clone(), &mark.name));
    Ok(lost.map(|mark| mark.name.clone()))
}

/// A word that stands for the user's Rust.
struct Mark {
    name: String,
    /// Its line, and those that open the blocks around it.
    lines: Vec<usize>,
}

fn marks(tokens: TokenStream, around: &[usize]) -> Vec<Mark> {
    let each = tokens.into_iter().flat_map(|token| {
        let lines = [around, &[token.span().start().line]].concat();
        match token {
            TokenTree::Ident(word) if word.to_string().starts_with("mark_") => {
                vec![Mark { name: word.to_string(), lines }]
            }
            other => marks(inside(&other), &lines),
        }
    });
    each.collect()
}

fn has_word(tokens: TokenStream, word: &str) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Group(group) => has_word(group.stream(), word),
        other => is_word(&other, word),
    })
}

fn has_name_and_braces(input: TokenStream) -> bool {
    let tokens: Vec<_> = input.into_iter().collect();
    let is_head = |pair: &[TokenTree]| {
        ["chart", "npc", "rules"].iter().any(|word| is_word(&pair[0], word)) && is_word(&pair[1], "Sample")
    };
    tokens.windows(2).position(is_head).is_some_and(|at| tokens[at..].iter().any(is_block))
}

/// `tokens` without the bodies of functions, where half-typed Rust harms nothing around it.
fn outline(tokens: TokenStream) -> TokenStream {
    let mut in_signature = false;
    let each = tokens.into_iter().map(|token| {
        in_signature |= is_word(&token, "fn");
        if !is_block(&token) {
            return token;
        }
        let content =
            if std::mem::take(&mut in_signature) { TokenStream::new() } else { outline(inside(&token)) };
        Group::new(Delimiter::Brace, content).into()
    });
    each.collect()
}

#[test]
fn a_half_typed_item_is_kept_as_far_as_it_goes() {
    let cases = [
        ("on Go if body.", "body ."),
        ("on Go if body. => B;", "body ."),
        ("on Go if body.ready() B;", "body . ready ()"),
        ("on Go if body.ready() =>", "body . ready ()"),
        ("on Go if body.ready() => B", "body . ready ()"),
        ("on Go if body.ready() => Bee;", "body . ready ()"),
        ("on Go => B { body. }", "body ."),
        ("on Go => Bee { body. }", "body ."),
        ("on Go { body. }", "body ."),
        ("on Go B { body. }", "body ."),
        ("on Hit(n) if n.", "n ."),
        ("when body.", "body ."),
        ("after body.", "body ."),
        ("entry { body.aim(self.) }", "body . aim ("),
        ("when self.range.", "range) ."),
        ("when body.near() && self.", "body . near () &&"),
        ("let x: u8 = body.", "body ."),
        ("state { entry { body. } }", "body ."),
    ];
    let lost = cases.into_iter().filter(|(item, kept)| {
        let text = format!(
            "chart Sample {{ context body: Body; events Event; let range: f32;
                state A {{ {item} \n exit {{ mark_next(); }} }} state B {{}} }}"
        );
        let output = Scope::default().expand(Macro::Statechart, lex(&text));
        !(output.to_string().contains(kept) && has_word(output, "mark_next"))
    });
    assert_eq!(lost.collect::<Vec<_>>(), []);
}
