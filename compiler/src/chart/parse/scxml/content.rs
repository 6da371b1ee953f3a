//! Executable content, as the statements of an action.

use proc_macro2::TokenStream;
use quote::quote;

use super::Importer;
use super::bindings::{Sort, called_name};
use super::condition::rust_call;
use super::document::Element;
use crate::chart::tree::Code;

const CONTENT: &[&str] = &["raise", "send", "cancel", "if", "script", "log"];
/// rustc recurses into each `else`.
const MAX_BRANCHES: usize = 100;

impl Importer<'_> {
    /// The content of `parent`, unless it does nothing.
    pub(super) fn action(&mut self, parent: Element) -> Option<Code> {
        let statements = parent.children().map(|child| self.statement(child, parent)).collect();
        self.block(statements)
    }

    pub(super) fn block(&self, statements: TokenStream) -> Option<Code> {
        (!statements.is_empty()).then(|| Code::new(quote!({ #statements }), self.span))
    }

    fn statement(&mut self, element: Element, parent: Element) -> TokenStream {
        match element.name() {
            "raise" => self.raise(element).unwrap_or_default(),
            "send" => self.send(element).unwrap_or_default(),
            "cancel" => self.cancel(element).unwrap_or_default(),
            "if" => self.branches(element),
            "script" => self.script(element),
            "log" => self.log(element),
            _ => {
                self.report.misplaced(element, parent, CONTENT);
                TokenStream::new()
            }
        }
    }

    /// `<elseif>` and `<else>` are empty markers among the children of `<if>`.
    fn branches(&mut self, element: Element) -> TokenStream {
        let (mut code, mut body) = (self.test(element), TokenStream::new());
        let (mut branches, mut has_else) = (1, false);
        for child in element.children() {
            if !["elseif", "else"].contains(&child.name()) {
                body.extend(self.statement(child, element));
                continue;
            }
            branches += 1;
            if child.children().next().is_some() {
                self.report.error(child, "only marks where a branch starts: put the content after it");
            }
            if has_else {
                self.report.error(child, "follows `<else>`, which must be the last branch");
            } else if branches > MAX_BRANCHES {
                self.report.error(element, format!("can have at most {MAX_BRANCHES} branches"));
                break;
            } else {
                has_else = child.name() == "else";
                let (body, test) = (std::mem::take(&mut body), (!has_else).then(|| self.test(child)));
                code.extend(quote!({ #body } else #test));
            }
        }
        quote!(#code { #body })
    }

    fn test(&mut self, element: Element) -> TokenStream {
        let is_sound = self.report.attributes(element, &["cond"]);
        let Some(text) = element.attribute("cond") else {
            if is_sound {
                self.report.error(element, "needs a `cond`");
            }
            return quote!(if false);
        };
        let condition = self.condition(element, text);
        quote!(if #condition)
    }

    /// A script is bound as a whole, or by the text in its `rust('..')`, or else is a list of bound names.
    pub(super) fn script(&mut self, element: Element) -> TokenStream {
        if element.attribute("src").is_some() {
            self.report.error(element, "has `src`, which needs a script engine: name an action in its text");
        }
        let text = element.text();
        if let Some(action) = self.bindings.get(Sort::Action, &text) {
            return action;
        }
        if let Some((rust, "")) = rust_call(text.trim_end()) {
            return self.bindings.require(Sort::Action, &rust, element, self.report).unwrap_or_default();
        }
        let calls = text.split([';', '\n']).map(str::trim).filter(|call| !call.is_empty());
        let names = calls.map(called_name).collect::<Option<Vec<_>>>().unwrap_or_else(|| vec![&text]);
        names
            .into_iter()
            .filter_map(|name| self.bindings.require(Sort::Action, name, element, self.report))
            .collect()
    }

    /// A log has no effect that a chart may rely on, so its label needs no binding.
    fn log(&mut self, element: Element) -> TokenStream {
        element
            .attribute("label")
            .and_then(|label| self.bindings.get(Sort::Action, label))
            .unwrap_or_default()
    }
}
