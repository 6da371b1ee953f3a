//! Lets rust-analyzer complete the names of states, events and data in the chart's own syntax, outside Rust code.
//!
//! At the cursor there may be no token at all, and the line may not parse. So the expansion always has one statement
//! for each kind of name, and the words before the cursor decide which of them gets rust-analyzer's completion marker:
//!
//! ```text
//! let _ = __states::raCompletionMarker;
//! let _: Event = Event::into(..);
//! let _: DoorData = any::<DoorData>().into();
//! ```

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::quote;
use walkon_model::{CHART_DATA, ROOT};

use crate::chart::rust::Resolved;
use crate::chart::tree::Events;
use crate::syntax::editor::{any, field_completion, has_marker};
use crate::syntax::lists::List;
use crate::syntax::table::Taken;
use crate::syntax::tokens::{Append, collect_words, identifier, is_punct, list, plain};

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    State,
    Event,
    Field,
}

struct Request {
    word: Ident,
    wanted: Wanted,
    /// The name of the state in whose body it is.
    state: String,
}

/// The statements, and the items that they need.
pub fn completion(resolved: &Resolved, text: &TokenStream, walkon: &TokenStream) -> [TokenStream; 2] {
    let Resolved { header, chart, rust, .. } = resolved;
    // The user's Rust has its own `=>`, `in` and `|`, which must not be read as the chart's.
    let mut code = Vec::new();
    for function in &rust.functions {
        collect_words(function.body.clone(), &mut code);
    }
    let request = find(text.clone(), None, "", code.iter().any(has_marker));
    let marked = |wanted| request.as_ref().filter(|request| request.wanted == wanted);

    let mut names = Vec::new();
    for id in chart.descendants(ROOT) {
        names.push(rust.generated(&chart[id].name));
    }
    for history in &chart.histories {
        names.push(rust.generated(&history.name));
    }
    for verb in ["succeed", "fail", "reconsider"] {
        if !names.iter().any(|name| name == verb) {
            names.push(Ident::new(verb, Span::call_site()));
        }
    }
    let mut statements = TokenStream::new();
    if let Some(state) = marked(Wanted::State).map(|request| &request.word).or(names.first()) {
        statements.add(quote!(let _ = __states::#state;));
    }
    let mut inherited = Vec::new();
    match &header.events {
        // rust-analyzer does not complete the variants of a type that is named through a base.
        Some(events) if events.is_inherited => {
            let mut known = Taken::default();
            known.add_all(events.inherited.as_ref().map_or(&[], |names| &names.variants));
            for variant in chart.heard_variants() {
                known.add(variant.name.plain(), ());
            }
            inherited = known.keys().mapped(&|name| identifier(name, Span::call_site()));
            if let Some(event) = marked(Wanted::Event).map(|request| &request.word).or(inherited.first()) {
                statements.add(quote!(let _ = __events::#event;));
            }
        }
        Some(Events { ty, path, .. }) => {
            let event = any(ty, walkon);
            let variant =
                marked(Wanted::Event).map_or(quote!(into(#event)), |Request { word, .. }| quote!(#word));
            statements.add(quote!(let _: #ty = #path::#variant;));
        }
        None => {}
    }
    let mut is_answered = false;
    // The chart data is last, as it answers for every state that is no sub-chart.
    for id in (0..chart.stores.len()).rev() {
        let store = &chart.stores[id];
        if store.is_of_sub_chart || id == CHART_DATA.0 {
            let is_here = |request: &&Request| {
                !is_answered && (id == CHART_DATA.0 || chart[store.state].name.plain() == request.state)
            };
            let word = marked(Wanted::Field).filter(is_here).map(|request| &request.word);
            is_answered |= word.is_some();
            statements.add(field_completion(rust.ty(store.ty), word, walkon));
        }
    }
    [statements, quote!(mod __states { #(pub struct #names;)* } mod __events { #(pub struct #inherited;)* })]
}

/// The marker in `tokens`, which are in the body of `state` and start with a `first` kind of name. If it is
/// `in_code`, only the brackets of the chart's own macros count.
fn find(tokens: TokenStream, first: Option<Wanted>, state: &str, in_code: bool) -> Option<Request> {
    let tokens = list(tokens);
    // `last` is what a list goes on with after a `,` or a `|`.
    let (mut next, mut last, mut inner_state) = (first, first, state.to_owned());
    for (index, token) in tokens.iter().enumerate() {
        let (before, wanted) = (&tokens[..index], next.take());
        match token {
            TokenTree::Ident(word) if has_marker(word) => {
                return Some(Request { word: word.clone(), wanted: wanted?, state: state.to_owned() });
            }
            TokenTree::Ident(word) => {
                if ["state", "sequence", "select", "to"].contains(&word_before(before).as_str()) {
                    inner_state = plain(word);
                }
                next = match word.to_string().as_str() {
                    "latest" | "deferred" if wanted == Some(Wanted::Event) => wanted,
                    _ if in_code => None,
                    "on" | "defer" => Some(Wanted::Event),
                    "set" => Some(Wanted::Field),
                    // A new state's name is not completed.
                    "state" => wanted,
                    "initial" | "else" | "reenter" | "to" | "beside" | "in" | "remove" | "replace"
                    | "redirect" | "guard" | "reset" | "move" => Some(Wanted::State),
                    _ => None,
                };
            }
            TokenTree::Punct(punct) => match punct.as_char() {
                '>' if !in_code && is_punct(before.last(), '=') => next = Some(Wanted::State),
                ',' | '|' | '@' => next = last,
                ';' => last = None,
                _ => {}
            },
            TokenTree::Group(group) => {
                let is_macro = is_punct(before.last(), '!');
                let first = match word_before(&before[..index - usize::from(is_macro)]).as_str() {
                    "is_in" if is_macro => Some(Wanted::State),
                    "emit" | "raise" | "send" | "cancel" if is_macro => Some(Wanted::Event),
                    "entered" | "exited" | "done" if !in_code => Some(Wanted::State),
                    _ => wanted.filter(|_| group.delimiter() == Delimiter::Bracket),
                };
                if let Some(request) = find(group.stream(), first, &inner_state, in_code) {
                    return Some(request);
                }
            }
            TokenTree::Literal(_) => {}
        }
        // The delay of a `send!` is no event.
        last = next.or(last.filter(|_| first != Some(Wanted::Event)));
    }
    None
}

fn word_before(tokens: &[TokenTree]) -> String {
    match tokens.last() {
        Some(TokenTree::Ident(word)) => word.to_string(),
        _ => String::new(),
    }
}
