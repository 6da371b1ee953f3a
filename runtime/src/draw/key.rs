//! The hashes from which genes are derived, in place of a shared random generator.

use super::Gene;
use crate::mix::mix;

/// 2^64 over the golden ratio: successive multiples are as far apart as they can be.
const INDEX_STEP: u64 = 0x9E37_79B9_7F4A_7C15;
// The fractions of √3 and √5, which keep redraws and streams apart from first draws.
const ATTEMPT_STEP: u64 = 0xBB67_AE85_84CA_A73B;
const STREAM_SALT: u64 = 0x3C6E_F372_FE94_F82B;

/// The hash of a draw's or a slot's name, worked out at compile time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NameHash(u64);

impl NameHash {
    /// Mixes after every byte, so that `x1` and `x2` are as unrelated as any two names.
    #[must_use]
    pub const fn of(name: &str) -> Self {
        let mut hash = 0_u64;
        let mut rest = name.as_bytes();
        while let [byte, tail @ ..] = rest {
            hash = mix(hash.wrapping_add(INDEX_STEP) ^ *byte as u64);
            rest = tail;
        }
        Self(hash)
    }

    #[cfg(feature = "serde")]
    pub(crate) const fn bits(self) -> u64 {
        self.0
    }
}

/// All that is needed to repeat any of one NPC's draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u64);

impl Key {
    /// The key of NPC `index` under `seed`. Within one seed, no two indices share a key.
    #[inline]
    #[must_use]
    pub const fn new(seed: u64, index: u64) -> Self {
        let start = mix(seed.wrapping_add(INDEX_STEP));
        Self(mix(start.wrapping_add(index.wrapping_mul(INDEX_STEP))))
    }

    #[cfg(feature = "serde")]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[cfg(feature = "serde")]
    pub(crate) const fn bits(self) -> u64 {
        self.0
    }

    /// The gene called `name`, after `attempt` rejections by a `require`.
    #[inline]
    pub(crate) const fn gene(self, name: NameHash, attempt: u32) -> Gene {
        let key = match attempt {
            0 => self.0,
            _ => mix(self.0 ^ ATTEMPT_STEP.wrapping_mul(attempt as u64)),
        };
        Gene::from_random_bits(scramble(key.wrapping_add(name.0)))
    }

    /// The seed of the random stream of the component in `slot`.
    #[inline]
    #[must_use]
    pub const fn stream(self, slot: NameHash) -> u64 {
        mix(self.0 ^ slot.0 ^ STREAM_SALT)
    }
}

/// The output function of the wyrand generator. Keys and names are well mixed already, so one
/// multiplication is enough to make their genes independent, at half the cost of [`mix`].
#[inline]
const fn scramble(bits: u64) -> u64 {
    let product = bits as u128 * (bits ^ 0xE703_7ED1_A0B4_28DB) as u128;
    (product >> 64) as u64 ^ product as u64
}
