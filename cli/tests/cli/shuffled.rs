//! Every macro call in the repository, with its white space shuffled and comments strewn in.

use std::ops::Range;
use std::{fs, path::Path};

use proc_macro2::{Spacing, TokenStream, TokenTree};

use crate::support::{Project, repository};

/// The text of each call of the three macros that is in no other macro.
fn calls(tokens: TokenStream, text: &str, found: &mut Vec<String>) {
    let tokens = Vec::from_iter(tokens);
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        match &Vec::from_iter(tokens[at.saturating_sub(3)..at].iter().map(|before| match before {
            TokenTree::Group(_) => String::new(),
            other => other.to_string(),
        }))[..]
        {
            [.., name, bang]
                if bang == "!" && ["statechart", "variants", "fuzzy"].contains(&name.as_str()) =>
            {
                found.push(format!("{name}! {}", &text[group.span().byte_range()]));
            }
            [.., bang] | [_, bang, _] if bang == "!" => {}
            _ => calls(group.stream(), text, found),
        }
    }
}

fn all_calls(folder: &Path, found: &mut Vec<String>) {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        // The cases in `ui` are faulty on purpose.
        let name = path.file_name().unwrap().to_str().unwrap();
        if path.is_dir() && !name.starts_with('.') && !["target", "ui", "wip"].contains(&name) {
            all_calls(&path, found);
        } else if name.ends_with(".rs") {
            let text = fs::read_to_string(&path).unwrap();
            calls(text.parse().unwrap(), &text, found);
        }
    }
}

/// Where each token is, and whether it must touch the next. Doc comments are among the gaps.
fn leaves(tokens: TokenStream, text: &str, found: &mut Vec<(Range<usize>, bool)>) {
    for token in tokens {
        let range = token.span().byte_range();
        match token {
            _ if text[range.start..].starts_with("//") || text[range.start..].starts_with("/*") => {}
            TokenTree::Group(group) => {
                found.push((range.start..range.start + 1, false));
                leaves(group.stream(), text, found);
                found.push((range.end - 1..range.end, false));
            }
            TokenTree::Punct(punct) => found.push((range, punct.spacing() == Spacing::Joint)),
            _ => found.push((range, false)),
        }
    }
}

fn pieces(text: &str) -> Vec<(&str, &str, bool)> {
    let (mut found, mut end) = (Vec::new(), 0);
    leaves(text.parse().unwrap(), text, &mut found);
    let piece = |(range, is_joint): (Range<usize>, bool)| {
        (&text[std::mem::replace(&mut end, range.end)..range.start], &text[range], is_joint)
    };
    found.into_iter().map(piece).collect()
}

fn shuffle(call: &str, roll: &mut impl FnMut(usize) -> usize) -> String {
    let (mut text, mut touches) = (String::new(), false);
    for (index, (gap, token, is_joint)) in pieces(call).into_iter().enumerate() {
        text += &match roll(60) {
            _ if touches || index < 3 || !gap.trim().is_empty() => gap.to_owned(),
            // The formatter takes a `?` before a comment for Rust's operator, and not for the start of a rule's variable.
            0..4 if text.ends_with('?') => gap.to_owned(),
            0 => format!(" /* {index} /* é */ */ "),
            1 => format!(" // {index} }}\n"),
            2 => format!("\n\n\t// {index}\n  "),
            3 => format!(" /* {index}\n * more */\n"),
            4..24 => ["\n", "\n\n\n", "\t", "   ", " ", "\n         "][roll(6)].to_owned(),
            _ => gap.to_owned(),
        };
        (text, touches) = (text + token, is_joint);
    }
    text + "\n"
}

/// The tokens and the words of the comments, in order, without trailing commas.
fn substance(text: &str) -> Vec<&str> {
    let pieces = pieces(text);
    let is_trailing = |at: usize| pieces[at].1 == "," && ")]}".contains(pieces[at + 1].1);
    let words = |at: usize| pieces[at].0.split_whitespace().chain((!is_trailing(at)).then_some(pieces[at].1));
    (0..pieces.len()).flat_map(words).collect()
}

#[test]
fn formatting_keeps_every_token_and_comment_and_then_changes_nothing() {
    let mut originals = Vec::new();
    all_calls(repository(), &mut originals);
    assert!(originals.len() > 300, "{}", originals.len());

    let mut state: u64 = std::env::var("WALKON_SHUFFLE_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut roll = |sides| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % sides
    };
    let project = Project::new(&[]);
    let sample = originals.iter().step_by(crate::size::sized(8, 1));
    let shuffled = Vec::from_iter(sample.map(|call| shuffle(call, &mut roll)));
    shuffled.iter().enumerate().for_each(|(index, text)| project.write(&format!("calls/{index}.rs"), text));

    project.run("fmt calls").quiet();
    for (index, before) in shuffled.iter().enumerate() {
        let after = project.read(&format!("calls/{index}.rs"));
        assert_eq!(substance(&after), substance(before), "{after}");
    }
    let formatted = |index| project.read(&format!("calls/{index}.rs"));
    let once = Vec::from_iter((0..shuffled.len()).map(formatted));
    project.run("fmt calls").quiet();
    for (index, once) in once.iter().enumerate() {
        let twice = formatted(index);
        assert!(twice == *once, "{}\nbecame\n{once}\nand then\n{twice}", shuffled[index]);
    }
}
