//! Charts with demanding types, and several in one module.
#![cfg(test)]

mod generics;
mod lifetimes;
mod neighbours;
