//! How large a long simulation is. The tests of several crates include this file.

/// `quick`, unless `WALKON_FULL_SIZE` is set, as it is by `.ci/full-size`.
pub fn sized<T>(quick: T, full: T) -> T {
    if std::env::var_os("WALKON_FULL_SIZE").is_some() { full } else { quick }
}
