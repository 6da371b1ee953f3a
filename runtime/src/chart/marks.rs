//! *Marks*: the flags and counts that a chart keeps for its tasks and decisions.

/// `N` bytes of flags and counts. Generated code knows what each bit means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Marks<const N: usize>(pub(crate) [u8; N]);

impl<const N: usize> Marks<N> {
    /// Nothing is set.
    pub const NONE: Self = Self([0; N]);

    /// Whether `bit` is set.
    #[inline(always)]
    #[must_use]
    pub fn get(&self, bit: usize) -> bool {
        is_set(&self.0, bit)
    }

    /// Sets or clears `bit`.
    #[inline(always)]
    pub fn set(&mut self, bit: usize, value: bool) {
        self.0[bit / 8] = self.0[bit / 8] & !(1 << (bit % 8)) | u8::from(value) << (bit % 8);
    }

    /// The number in the 32 bits from `bit`, which starts a byte.
    #[inline]
    #[must_use]
    pub fn count(&self, bit: usize) -> u32 {
        count(&self.0, bit)
    }

    /// Sets the number in the 32 bits from `bit`.
    #[inline]
    pub fn set_count(&mut self, bit: usize, count: u32) {
        self.0[bit / 8..][..4].copy_from_slice(&count.to_le_bytes());
    }

    /// Whether any bit of `mask` is set.
    #[inline(always)]
    #[must_use]
    pub fn any(&self, mask: [u8; N]) -> bool {
        (0..N).fold(0, |found, index| found | self.0[index] & mask[index]) != 0
    }

    /// The raw bytes.
    #[must_use]
    pub const fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The raw bytes, for a reloaded chart to change.
    #[cfg(feature = "hot")]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

#[inline(always)]
pub(crate) fn is_set(bytes: &[u8], bit: usize) -> bool {
    bytes[bit / 8] & 1 << (bit % 8) != 0
}

#[inline]
pub(crate) fn count(bytes: &[u8], bit: usize) -> u32 {
    u32::from_le_bytes(core::array::from_fn(|index| bytes[bit / 8 + index]))
}
