//! `limits { steps: 256, queue: 32 }`.

use proc_macro2::Delimiter;
use syn::{Error, LitInt, Result};
pub use walkon_model::Limits;
use walkon_model::suggest::did_you_mean;

use super::cursor::Cursor;

/// Reads the braces after `limits`, which may set the limits called `names`.
pub fn parse(input: &mut Cursor, names: &[&str]) -> Result<Limits> {
    let braces = input.expect_group(Delimiter::Brace, "`{ steps: 256, queue: 32 }`")?;
    let mut limits = Limits::default();
    let mut given = Vec::new();
    Cursor::inside(&braces).list(|entry| {
        let name = entry.name("the name of a limit")?;
        // A queue lives on the stack, which a far larger one would overflow.
        let (limit, most) = match name.to_string().as_str() {
            "steps" => (&mut limits.steps, 1_000_000),
            "queue" => (&mut limits.queue, 4096),
            "deferred" if names.contains(&"deferred") => (&mut limits.deferred, 4096),
            "sent" if names.contains(&"sent") => (&mut limits.sent, 4096),
            other => {
                let hint = did_you_mean(other, names);
                return Err(Error::new(name.span(), format!("no limit is called `{other}`{hint}")));
            }
        };
        if given.contains(&name) {
            return Err(Error::new(name.span(), format!("`{name}` is given twice")));
        }
        entry.expect_symbol(":")?;
        let value: LitInt = entry.parse("a number")?;
        let parsed = value.base10_parse().ok();
        *limit = parsed
            .filter(|n| (1..=most).contains(n))
            .ok_or_else(|| Error::new(value.span(), format!("`{name}` must be from 1 to {most}")))?;
        given.push(name);
        Ok(())
    })?;
    Ok(limits)
}
