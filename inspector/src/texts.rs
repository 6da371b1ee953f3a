//! Keeps a page small, where the same few texts come thousands of times.

use std::collections::HashMap;

/// Texts that are written once each, and referred to by index.
#[derive(Default)]
pub(crate) struct Texts {
    indices: HashMap<String, usize>,
    pub all: Vec<String>,
}

impl Texts {
    pub fn index(&mut self, text: &str) -> usize {
        self.indices.get(text).copied().unwrap_or_else(|| {
            self.indices.insert(text.to_owned(), self.all.len());
            self.all.push(text.to_owned());
            self.all.len() - 1
        })
    }
}
