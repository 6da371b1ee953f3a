//! ECMAScript expressions, for `cond` and its like.

use alloc::{format, string::String, vec::Vec};

#[derive(Clone)]
pub(super) struct Expression {
    pub text: String,
    binding: Binding,
}

/// How tightly an expression holds together, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Or,
    And,
    Operand,
}

impl Expression {
    #[inline]
    pub fn constant(value: bool) -> Self {
        Self { text: format!("{value}"), binding: Binding::Operand }
    }

    #[inline]
    pub fn is_in(id: &str) -> Self {
        Self { text: format!("In('{id}')"), binding: Binding::Operand }
    }

    /// Stands for `text`, which only Rust can run.
    #[inline]
    pub fn rust(text: &str) -> Self {
        // ECMAScript takes the last two for the ends of lines.
        let text = text.replace('\\', r"\\").replace('\'', r"\'").replace(['\u{2028}', '\u{2029}'], " ");
        Self { text: format!("rust('{text}')"), binding: Binding::Operand }
    }

    #[inline]
    pub fn negated(&self) -> Self {
        Self { text: format!("!{}", self.within(Binding::Operand)), binding: Binding::Operand }
    }

    /// Its text is empty if there are no `terms`.
    #[inline]
    pub fn all(terms: &[Self]) -> Self {
        Self::join(terms, " && ", Binding::And)
    }

    #[inline]
    pub fn any(terms: &[Self]) -> Self {
        Self::join(terms, " || ", Binding::Or)
    }

    #[inline]
    fn join(terms: &[Self], operator: &str, binding: Binding) -> Self {
        if let [only] = terms {
            return only.clone();
        }
        let mut texts = Vec::new();
        for term in terms {
            texts.push(term.within(binding));
        }
        Self { text: texts.join(operator), binding }
    }

    /// Its text, with the brackets that it needs beside an operator of this `binding`.
    #[inline]
    fn within(&self, binding: Binding) -> String {
        if self.binding < binding { format!("({})", self.text) } else { self.text.clone() }
    }
}
