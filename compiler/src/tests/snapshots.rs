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
fn npc() {
    let text = "pub npc Guard {
        params { sight: f32 in 20.0..=60.0; }
        components { eyes: Eyes { range: sight }; }
    }";
    insta::assert_snapshot!(pretty(Macro::Variants, text));
}
