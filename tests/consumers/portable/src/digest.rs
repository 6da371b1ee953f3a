use core::fmt::{self, Write};

/// FNV-1a over text. `Hash` would depend on the width of `usize`, whereas `Debug` writes every
/// number exactly and the same everywhere.
pub struct Digest(pub u64);

impl Digest {
    pub const fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn add(&mut self, value: impl fmt::Debug) {
        write!(self, "{value:?};").expect("hashing cannot fail");
    }
}

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
        Ok(())
    }
}
