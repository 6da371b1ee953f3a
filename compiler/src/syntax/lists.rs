//! Replacements for iterator chains, which compile in a fraction of the time.
//!
//! Every game's first build compiles this crate, and each `iter().map(..).collect()` instantiates
//! about twenty functions for its closure. These are instantiated once for each type of element.

pub trait List<T> {
    /// What `change` makes of each element.
    fn mapped<'a, U>(&'a self, change: &dyn Fn(&'a T) -> U) -> Vec<U>;

    fn mapped_with_index<U>(&self, change: &dyn Fn(usize, &T) -> U) -> Vec<U>;
}

impl<T> List<T> for [T] {
    fn mapped<'a, U>(&'a self, change: &dyn Fn(&'a T) -> U) -> Vec<U> {
        let mut changed = Vec::new();
        for element in self {
            changed.push(change(element));
        }
        changed
    }

    fn mapped_with_index<U>(&self, change: &dyn Fn(usize, &T) -> U) -> Vec<U> {
        let mut changed = Vec::new();
        for element in self {
            changed.push(change(changed.len(), element));
        }
        changed
    }
}
