//! Writes indented XML.

use alloc::{format, string::String, vec::Vec};

use super::expression::Expression;
use crate::diagram::picture::{Xml, printable};

/// Those with empty values are left out.
type Attributes<'a> = &'a [(&'a str, &'a str)];

#[derive(Default)]
pub(super) struct Writer {
    pub text: String,
    /// Each open element, with the length of the text just after its tag.
    open: Vec<(&'static str, usize)>,
}

impl Writer {
    #[inline]
    pub fn open(&mut self, name: &'static str, attributes: Attributes) {
        let given = attributes.iter().filter(|(_, value)| !value.is_empty());
        let attributes = String::from_iter(given.map(|(key, value)| format!(" {key}=\"{}\"", Xml(value))));
        self.line(&format!("<{name}{attributes}>"));
        self.open.push((name, self.text.len()));
    }

    #[inline]
    pub fn close(&mut self) {
        match self.open.pop() {
            Some((_, start)) if start == self.text.len() => self.text.insert(start - ">\n".len(), '/'),
            Some((name, _)) => self.line(&format!("</{name}>")),
            None => {}
        }
    }

    #[inline]
    pub fn empty(&mut self, name: &'static str, attributes: Attributes) {
        self.open(name, attributes);
        self.close();
    }

    #[inline]
    pub fn comment(&mut self, text: &str) {
        // A comment has no escapes, and may not hold two hyphens in a row.
        let text = String::from_iter(printable(text)).replace("--", "- -").replace("--", "- -");
        self.line(&format!("<!-- {text} -->"));
    }

    /// Says that what follows does not mean what the chart does.
    #[inline]
    pub fn mark(&mut self, what: &str) {
        self.comment(&format!("NOT SCXML: {what}"));
    }

    /// A marked script, which keeps the file from being imported until it is bound or removed.
    #[inline]
    pub fn script(&mut self, what: &str, text: &str) {
        self.mark(what);
        self.line(&format!("<script>{}</script>", Xml(&Expression::rust(text).text)));
    }

    #[inline]
    pub fn line(&mut self, text: &str) {
        self.text.extend(self.open.iter().map(|_| "  ").chain([text, "\n"]));
    }
}
