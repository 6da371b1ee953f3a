//! Translates SCXML's executable content into the Rust statements of an action.

use proc_macro2::TokenStream;
use quote::quote;

use super::bindings::{Sort, called_name};
use super::document::Element;
use super::importer::Importer;
use super::report::FOREIGN_ACTION;
use super::{condition, send, text};
use crate::chart::tree::Code;

const CONTENT: &[&str] = &["raise", "send", "cancel", "if", "script", "log", "assign", "foreach"];
/// Limits the branches of an `<if>`, since rustc recurses into each `else`.
const MAX_BRANCHES: usize = 100;

/// Translates the executable content of `parent` into a block. Returns `None` if it has no effect.
pub fn action<'a>(importer: &mut Importer<'_, 'a>, parent: Element<'a>) -> Option<Code> {
    let statements =
        parent.all_children().into_iter().map(|child| statement(importer, child, parent)).collect();
    block(importer, statements)
}

pub fn block(importer: &Importer, statements: TokenStream) -> Option<Code> {
    (!statements.is_empty()).then(|| Code::new(quote!({ #statements }), importer.span))
}

fn statement<'a>(importer: &mut Importer<'_, 'a>, element: Element<'a>, parent: Element) -> TokenStream {
    match element.name() {
        _ if text::is_layout(element) => TokenStream::new(),
        _ if !element.is_scxml() => {
            let problem =
                format!("is an action of `{}`, and does nothing unless it is bound", element.namespace());
            importer.instead(element, problem, Some(FOREIGN_ACTION))
        }
        // Some SCXML engines allow `<invoke>` in executable content, as a function call.
        "assign" | "foreach" | "invoke" => importer.action(&text::of_action(element), element),
        "raise" => send::raise(importer, element).unwrap_or_default(),
        "send" => send::send(importer, element).unwrap_or_default(),
        "cancel" => send::cancel(importer, element),
        "if" => branches(importer, element),
        "script" => script(importer, element),
        "log" => log(importer, element),
        _ => {
            importer.report.misplaced(element, parent, CONTENT);
            TokenStream::new()
        }
    }
}

/// `<elseif>` and `<else>` are empty markers among the children of `<if>`.
fn branches<'a>(importer: &mut Importer<'_, 'a>, element: Element<'a>) -> TokenStream {
    let (mut code, mut body) = (read_test(importer, element), TokenStream::new());
    let (mut branches, mut has_else) = (1, false);
    for child in element.all_children() {
        if !(child.is_scxml() && ["elseif", "else"].contains(&child.name())) {
            body.extend(statement(importer, child, element));
            continue;
        }
        branches += 1;
        if child.children().next().is_some() {
            importer.report.error(child, "only marks where a branch starts: put the content after it");
        }
        if has_else {
            importer.report.error(child, "follows `<else>`, which must be the last branch");
        } else if branches > MAX_BRANCHES {
            importer.report.error(element, format!("can have at most {MAX_BRANCHES} branches"));
            break;
        } else {
            has_else = child.name() == "else";
            let (body, test) = (std::mem::take(&mut body), (!has_else).then(|| read_test(importer, child)));
            code.extend(quote!({ #body } else #test));
        }
    }
    quote!(#code { #body })
}

fn read_test<'a>(importer: &mut Importer<'_, 'a>, element: Element<'a>) -> TokenStream {
    let is_sound = importer.report.attributes(element, &["cond"]);
    let Some(text) = element.attribute("cond") else {
        if is_sound {
            importer.report.error(element, "needs a `cond`");
        }
        return quote!(if false);
    };
    let condition = condition::condition(importer, element, text);
    quote!(if #condition)
}

/// Translates a `<script>`. Looks for a binding of its whole text, then of the text in its `rust('..')`, and otherwise
/// of each name that it calls.
pub fn script<'a>(importer: &mut Importer<'_, 'a>, element: Element<'a>) -> TokenStream {
    let text = text::of_script(element);
    if let Some(action) = importer.bound(Sort::Action, &text, element) {
        return action;
    }
    if let Some((rust, "")) = condition::rust_call(text.trim_end()) {
        return importer.action(&rust, element);
    }
    let calls = text.split([';', '\n']).map(str::trim).filter(|call| !call.is_empty());
    let names = calls.map(called_name).collect::<Option<Vec<_>>>().unwrap_or_else(|| vec![&text]);
    names.into_iter().map(|name| importer.action(name, element)).collect()
}

/// A `<log>` runs the action bound to its label, if any. A chart cannot rely on a log, so the binding is optional.
fn log<'a>(importer: &mut Importer<'_, 'a>, element: Element<'a>) -> TokenStream {
    element
        .attribute("label")
        .and_then(|label| importer.bound(Sort::Action, label, element))
        .unwrap_or_default()
}
