//! A hash of tokens that is the same inside rustc and outside it, however they are laid out.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// 64-bit FNV-1a. The standard library's hashers may change from one Rust to the next.
pub struct Fingerprint(u64);

impl Default for Fingerprint {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Fingerprint {
    pub fn add(&mut self, word: &str) {
        for &byte in word.as_bytes() {
            self.add_byte(byte);
        }
        // No text has this byte, so it keeps words apart.
        self.add_byte(0xff);
    }

    pub fn add_tokens(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Punct(punct) => self.add_byte(punct.as_char() as u8),
                TokenTree::Group(group) => {
                    self.add_byte(match group.delimiter() {
                        Delimiter::Parenthesis | Delimiter::None => b'(',
                        Delimiter::Brace => b'{',
                        Delimiter::Bracket => b'[',
                    });
                    self.add_tokens(group.stream());
                    self.add_byte(b')');
                }
                word => self.add(&word.to_string()),
            }
        }
    }

    pub fn finish(&self) -> u64 {
        self.0
    }

    fn add_byte(&mut self, byte: u8) {
        self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
}
