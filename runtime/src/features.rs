//! Lets generated code test this crate's features. A `#[cfg]` in it would test the user's.

/// Keeps its input if the `serde` feature is on.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __walkon_if_serde {
    ($($item:tt)*) => { $($item)* };
}

/// Keeps its input if the `serde` feature is on.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __walkon_if_serde {
    ($($item:tt)*) => {
        ::core::compile_error! { "saving a chart or an NPC needs walkon's `serde` feature: turn it on in Cargo.toml" }
    };
}

/// Keeps its input if the `alloc` feature is on.
#[cfg(feature = "alloc")]
#[doc(hidden)]
#[macro_export]
macro_rules! __walkon_if_alloc {
    ($($item:tt)*) => { $($item)* };
}

/// Keeps its input if the `alloc` feature is on.
#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __walkon_if_alloc {
    ($($item:tt)*) => {};
}
