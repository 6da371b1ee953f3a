//! A map from names to values, sorted by name.
//!
//! Each type of `BTreeMap` adds about a fifth of a second to every game's first build, and a
//! `HashMap` has no order to generate code in.

use walkon_model::Text;

#[derive(Clone)]
pub struct Table<V> {
    keys: Vec<String>,
    values: Vec<V>,
}

impl<V> Default for Table<V> {
    fn default() -> Self {
        Self { keys: Vec::new(), values: Vec::new() }
    }
}

impl<V> Table<V> {
    pub fn get(&self, key: &str) -> Option<&V> {
        Some(&self.values[find(&self.keys, key).ok()?])
    }

    pub fn contains(&self, key: &str) -> bool {
        find(&self.keys, key).is_ok()
    }

    /// Sets the value of `key`, whether or not it has one.
    pub fn set(&mut self, key: &str, value: V) {
        match find(&self.keys, key) {
            Ok(index) => self.values[index] = value,
            Err(_) => drop(self.add(key, value)),
        }
    }

    /// Adds `key` unless it is there, and says whether it was new.
    pub fn add(&mut self, key: &str, value: V) -> bool {
        let Err(index) = find(&self.keys, key) else { return false };
        self.keys.insert(index, key.to_owned());
        self.values.insert(index, value);
        true
    }

    pub fn remove(&mut self, key: &str) -> Option<V> {
        let index = find(&self.keys, key).ok()?;
        self.keys.remove(index);
        Some(self.values.remove(index))
    }

    pub fn keys(&self) -> Vec<&str> {
        borrowed(&self.keys)
    }

    /// In the order of their keys.
    pub fn values(&self) -> &[V] {
        &self.values
    }
}

/// Names that have been given out.
pub type Taken = Table<()>;

impl Taken {
    pub fn add_all(&mut self, names: &[Text]) {
        for name in names {
            self.add(name, ());
        }
    }

    /// Takes `name` or, if that is taken, the first of `name_2`, `name_3` and so on that is not.
    pub fn take_numbered(&mut self, name: &str) -> String {
        let (mut candidate, mut count) = (name.to_owned(), 1);
        while !self.add(&candidate, ()) {
            count += 1;
            candidate = format!("{name}_{count}");
        }
        candidate
    }
}

pub fn borrowed<S: AsRef<str>>(texts: &[S]) -> Vec<&str> {
    let mut borrowed = Vec::new();
    for text in texts {
        borrowed.push(text.as_ref());
    }
    borrowed
}

fn find(keys: &[String], key: &str) -> Result<usize, usize> {
    keys.binary_search_by(|other| other.as_str().cmp(key))
}
