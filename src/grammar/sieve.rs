//! A quick "no" for the matcher: most words start with two letters that no entry of a pattern starts with.

use std::cell::Cell;

const SLOT_BITS: u32 = 15;
const SLOTS: usize = 1 << SLOT_BITS;

/// A pattern's address and length, and the signatures of the words that it can start with.
type Slot = Cell<(usize, usize, u128)>;

thread_local! {
    static KNOWN: [Slot; SLOTS] = const { [const { Cell::new((0, 0, 0)) }; SLOTS] };
}

/// Inflection keeps the first two letters.
fn signature(word: &[u8]) -> u128 {
    let letter = |at: usize| u32::from(word.get(at).copied().unwrap_or(0));
    1 << ((letter(0) << 8 | letter(1)).wrapping_mul(0x9e37_79b1) >> 25)
}

#[cold]
fn signatures(pattern: &str) -> u128 {
    let mut all = 0;
    for element in pattern.split(' ') {
        let words = element.strip_suffix('?');
        let entries = element.split('|').chain(words.into_iter().flat_map(|words| words.rsplit('|').next()));
        all = entries.fold(all, |all, entry| all | signature(entry.trim_start_matches('~').as_bytes()));
        if words.is_none() {
            return all;
        }
    }
    // A pattern whose every element is optional matches anywhere.
    u128::MAX
}

/// The signatures of the words that some patterns can start with.
#[derive(Clone, Copy)]
pub struct Sieve(u128);

impl Sieve {
    #[inline]
    pub fn of(pattern: &'static str) -> Self {
        Self::remembered(pattern.as_ptr().addr(), pattern.len(), || signatures(pattern))
    }

    #[inline]
    pub fn of_any(patterns: &'static [&'static str]) -> Self {
        Self::remembered(patterns.as_ptr().addr(), patterns.len(), || {
            patterns.iter().fold(0, |all, pattern| all | signatures(pattern))
        })
    }

    /// False only if no pattern can start with the word.
    #[inline]
    pub fn passes(self, word: &str) -> bool {
        self.0 & signature(word.as_bytes()) != 0
    }

    /// A static pattern, or a list of them, is known by its address and its length.
    #[inline]
    fn remembered(address: usize, length: usize, signatures: impl FnOnce() -> u128) -> Self {
        let index =
            ((address + (length << 20)) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS);
        // Unlike `with`, this is inlined.
        let all = KNOWN.try_with(|known| {
            let slot = &known[index as usize];
            let (known_address, known_length, mut all) = slot.get();
            if (known_address, known_length) != (address, length) {
                all = signatures();
                slot.set((address, length, all));
            }
            all
        });
        Self(all.unwrap_or(u128::MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::Sieve;

    fn may_start(pattern: &'static str, word: &str) -> bool {
        Sieve::of(pattern).passes(word)
    }

    #[test]
    fn it_passes_every_word_that_a_pattern_can_start_with() {
        for word in ["a", "the", "goes", "moving"] {
            assert!(may_start("the|a? ~go|~move to", word), "{word}");
        }
        assert!(!may_start("the|a? ~go|~move to", "door"));
        assert!(may_start("in? at?", "door") && may_start(".|?", "?"));
    }
}
