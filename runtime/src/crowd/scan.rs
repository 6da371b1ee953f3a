//! Finds the rows that have a turn, from their alarms alone.

use super::alarm::Alarm;

/// How many rows are scanned at once. A batch's due members are prefetched, and must stay in the cache until their
/// turn.
pub const BATCH: usize = 4096;

/// A bit for each of 64 rows.
#[derive(Clone, Copy, Default)]
pub struct Word {
    pub rung: u64,
    pub polling: u64,
}

/// The result of scanning the alarms of one batch.
pub struct Scan {
    words: [Word; BATCH / 64],
    word_count: usize,
    /// The rows whose alarms are due, with spare room because `list` writes four at a time.
    rung: [u16; BATCH + 4],
    rung_count: usize,
}

impl Scan {
    #[inline]
    pub fn new() -> Self {
        Self { words: [Word::default(); BATCH / 64], word_count: 0, rung: [0; BATCH + 4], rung_count: 0 }
    }

    #[inline]
    pub fn words(&self) -> &[Word] {
        &self.words[..self.word_count]
    }

    #[inline]
    pub fn rung(&self) -> &[u16] {
        &self.rung[..self.rung_count]
    }

    #[inline]
    pub fn has_pollers(&self) -> bool {
        self.words().iter().any(|word| word.polling & !word.rung != 0)
    }

    #[inline(always)]
    pub fn read(&mut self, alarms: &[Alarm], limit: Alarm, may_poll: bool) {
        let mut count = 0;
        for ((first, alarms), word) in (0..).step_by(64).zip(alarms.chunks(64)).zip(&mut self.words) {
            *word = if may_poll {
                Word {
                    rung: bits(alarms, |alarm| alarm.has_rung(limit)),
                    polling: bits(alarms, Alarm::is_polling),
                }
            } else {
                Word { rung: bits(alarms, |alarm| alarm <= limit), polling: 0 }
            };
            count += list(word.rung, first, &mut self.rung[count..]);
        }
        (self.word_count, self.rung_count) = (alarms.len().div_ceil(64), count);
    }
}

/// A bit for each of up to 64 `alarms` that `is_chosen`.
#[inline(always)]
fn bits(alarms: &[Alarm], is_chosen: impl Fn(Alarm) -> bool) -> u64 {
    let Ok(alarms) = <&[Alarm; 64]>::try_from(alarms) else {
        return alarms.iter().rev().fold(0, |bits, &alarm| bits << 1 | u64::from(is_chosen(alarm)));
    };
    // Written so that the comparisons vectorise. The multiplication gathers one bit from each byte.
    let flags = alarms.map(|alarm| u8::from(is_chosen(alarm)));
    let bytes = flags
        .as_chunks()
        .0
        .iter()
        .map(|&eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56);
    bytes.enumerate().fold(0, |bits, (index, byte)| bits | byte << (8 * index))
}

/// Writes the row number of each set bit into `places`, and returns how many there are.
#[inline(always)]
fn list(mut bits: u64, first: u16, places: &mut [u16]) -> usize {
    if bits == u64::MAX {
        places.iter_mut().zip(0..64).for_each(|(place, offset)| *place = first + offset);
        return 64;
    }
    let mut count = 0;
    // Write four at a time, past the last bit if need be, because a branch on the count would be mispredicted.
    for four in places.as_chunks_mut::<4>().0 {
        for place in four {
            *place = first + bits.trailing_zeros() as u16;
            (count, bits) = (count + usize::from(bits != 0), bits & bits.wrapping_sub(1));
        }
        if bits == 0 {
            break;
        }
    }
    count
}
