//! Whole expansions, so that a change to generated code shows in review.
//!
//! To accept one, run the tests with `INSTA_UPDATE=always`.

use syn::Item;

use super::driver::{Macro, Scope, lex};

fn pretty(which: Macro, text: &str) -> String {
    let mut file: syn::File = syn::parse2(Scope::default().expand(which, lex(text))).unwrap();
    // The carrier macro's name is a hash, and its text is not for reading.
    file.items.retain(|item| match item {
        Item::Macro(definition) => definition.ident.is_none(),
        Item::Use(import) => !quote::quote!(#import).to_string().contains("__walkon_"),
        _ => true,
    });
    let text = prettyplease::unparse(&file);
    // Nor is the encoded model, which starts with walkon's version.
    let is_for_reading = |line: &&str| !line.contains(env!("CARGO_PKG_VERSION"));
    Vec::from_iter(text.lines().filter(is_for_reading)).join("\n")
}

/// Only what runs the chart: its reactions, and the sequences that they share.
fn steps(text: &str) -> String {
    let mut file: syn::File = syn::parse2(Scope::default().expand(Macro::Statechart, lex(text))).unwrap();
    file.items.retain(|item| {
        let text = quote::quote!(#item).to_string();
        text.contains("fn __enter_inside") || text.contains(":: Reactions <") || text.contains(":: Steps <")
    });
    prettyplease::unparse(&file)
}

#[test]
fn chart() {
    let text = "pub chart Door {
        context house: House;
        events Event;
        state Shut { on Push if house.is_unlocked() => Open { house.creak(); } }
        state Open { after 5s => Shut; }
    }";
    insta::assert_snapshot!(pretty(Macro::Statechart, text));
}

#[test]
fn regions() {
    // `Go` moves the regions independently, and on `Hit` they contend.
    insta::assert_snapshot!(steps(
        "chart Tank {
            events Event;
            parallel Alive {
                state Gun { state Ready { on Go => Firing; on Hit => Firing; } state Firing {} }
                state Tracks { state Still { on Go if ready() => Moving; on Hit => Dead; } state Moving {} }
            }
            state Dead {}
        }"
    ));
}

#[test]
fn history() {
    insta::assert_snapshot!(steps(
        "chart Guard {
            events Event;
            state OnDuty {
                history Last;
                deep history Exactly;
                on Hit => Stunned;
                state Patrol { state Out { after 1s => Back; } state Back {} }
            }
            state Stunned { after 1s..2s => one_of { 1 => Last, 3 => Exactly }; }
        }"
    ));
}

#[test]
fn statemate() {
    insta::assert_snapshot!(steps(
        "chart Squirrel {
            semantics statemate;
            events Event;
            state Foraging { on Hawk => Hiding; on Nut if is_in!(Foraging) => { raise!(Hawk); } }
            state Hiding { after 5s => Foraging; }
        }"
    ));
}

#[test]
fn npc() {
    let text = "pub npc Guard {
        params { sight: f32 in 20.0..=60.0; }
        components { eyes: Eyes { range: sight }; }
    }";
    insta::assert_snapshot!(pretty(Macro::Variants, text));
}
