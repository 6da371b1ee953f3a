//! Which program is expanding the macro.

use std::sync::OnceLock;

/// Whether it is rust-analyzer. No `cfg` or variable says so to a procedural macro, but its server
/// is a program of its own. The `cargo check` that an editor starts runs macros in rustc, as ever.
pub fn in_editor() -> bool {
    static ANSWER: OnceLock<bool> = OnceLock::new();
    *ANSWER.get_or_init(|| {
        let program = std::env::current_exe().unwrap_or_default();
        program.file_name().is_some_and(|name| name.to_string_lossy().starts_with("rust-analyzer"))
    })
}
