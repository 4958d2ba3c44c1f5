//! The tables of [`super::phrases`] in the form that the matcher runs. Each is compiled when it is first used.

use crate::text::tokens::{Sketch, Token};
use rustc_hash::FxHashSet;
use std::sync::OnceLock;

/// Several times as many slots as the program has tables of one kind.
const SLOT_BITS: u32 = 14;

/// A quick "no": most words have the sketch of no entry.
#[derive(Clone, Copy, Default)]
struct Sieve([u64; Sketch::COUNT / 64]);

impl Sieve {
    const ANYTHING: Self = Self([u64::MAX; _]);

    fn of(word: &str) -> Self {
        let (mut sieve, bit) = (Self::default(), Sketch::of(word).index());
        sieve.0[bit / 64] = 1 << (bit % 64);
        sieve
    }

    fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }

    #[inline]
    fn passes(&self, token: &Token) -> bool {
        let bit = token.sketch.index();
        self.0[bit / 64] & 1 << (bit % 64) != 0
    }
}

/// Every regular form of a word, and some that English does not have.
fn inflections(lemma: &str) -> Vec<String> {
    let (stem, last) = lemma.split_at(lemma.len() - 1);
    let endings = ["", "s", "es", "ed", "ing"].map(|ending| format!("{lemma}{ending}"));
    let doubled = ["ed", "ing"].map(|ending| format!("{lemma}{last}{ending}"));
    let changed = match last {
        "e" => vec![format!("{lemma}d"), format!("{stem}ing")],
        "y" => vec![format!("{stem}ies"), format!("{stem}ied")],
        _ => Vec::new(),
    };
    endings.into_iter().chain(doubled).chain(changed).collect()
}

/// Some words, parted by `|`.
pub struct WordSet {
    sieve: Sieve,
    words: FxHashSet<String>,
}

impl WordSet {
    fn new(source: &str) -> Self {
        let forms = |entry: &str| entry.strip_prefix('~').map_or_else(|| vec![entry.into()], inflections);
        let words: FxHashSet<String> = source.split('|').flat_map(forms).collect();
        Self { sieve: words.iter().map(|word| Sieve::of(word)).fold(Sieve::default(), Sieve::or), words }
    }

    #[inline]
    pub fn of(source: &'static str) -> &'static Self {
        static KNOWN: Memo<WordSet> = Memo::new();
        KNOWN.get(source.as_bytes(), || Self::new(source))
    }

    #[inline]
    pub fn holds(&self, token: &Token) -> bool {
        self.sieve.passes(token) && self.lists(&token.lower)
    }

    #[inline(never)]
    fn lists(&self, word: &str) -> bool {
        self.words.contains(word)
    }
}

struct Element {
    words: WordSet,
    is_optional: bool,
}

/// Sets of words in a row, parted by spaces.
pub struct Pattern {
    start: Sieve,
    elements: Vec<Element>,
}

impl Pattern {
    fn new(source: &str) -> Self {
        let element = |words: &str| Element {
            words: WordSet::new(words.strip_suffix('?').unwrap_or(words)),
            is_optional: words.ends_with('?'),
        };
        let elements: Vec<Element> = source.split_terminator(' ').map(element).collect();
        // A pattern whose every element is optional matches anywhere.
        let start =
            elements.iter().position(|element| !element.is_optional).map_or(Sieve::ANYTHING, |last| {
                elements[..=last].iter().map(|element| element.words.sieve).fold(Sieve::default(), Sieve::or)
            });
        Self { start, elements }
    }

    #[inline]
    pub fn of(source: &'static str) -> &'static Self {
        static KNOWN: Memo<Pattern> = Memo::new();
        KNOWN.get(source.as_bytes(), || Self::new(source))
    }

    /// The index after a match that starts at an index.
    #[inline]
    pub fn end(&self, tokens: &[Token], start: usize) -> Option<usize> {
        may_start(&self.start, tokens, start).then(|| self.walk(tokens, start))?
    }

    fn walk(&self, tokens: &[Token], start: usize) -> Option<usize> {
        self.elements.iter().try_fold(start, |at, element| {
            let is_there = tokens.get(at).is_some_and(|token| element.words.holds(token));
            (is_there || element.is_optional).then_some(at + usize::from(is_there))
        })
    }
}

/// Patterns of which the first that matches counts.
pub struct Patterns {
    start: Sieve,
    all: Vec<Pattern>,
}

impl Patterns {
    #[inline]
    pub fn of(sources: &'static [&'static str]) -> &'static Self {
        static KNOWN: Memo<Patterns> = Memo::new();
        KNOWN.get(sources, || {
            let all: Vec<Pattern> = sources.iter().map(|source| Pattern::new(source)).collect();
            Self { start: all.iter().map(|pattern| pattern.start).fold(Sieve::default(), Sieve::or), all }
        })
    }

    /// The index after a match that starts at an index.
    #[inline]
    pub fn end(&self, tokens: &[Token], start: usize) -> Option<usize> {
        may_start(&self.start, tokens, start).then(|| self.try_each(tokens, start))?
    }

    #[inline(never)]
    fn try_each(&self, tokens: &[Token], start: usize) -> Option<usize> {
        self.all.iter().find_map(|pattern| pattern.end(tokens, start))
    }
}

/// Past the last token, a pattern of optional elements still matches.
#[inline]
fn may_start(sieve: &Sieve, tokens: &[Token], at: usize) -> bool {
    tokens.get(at).is_none_or(|token| sieve.passes(token))
}

/// A static table is known by its address and its length.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Key {
    address: usize,
    length: usize,
}

type Slot<T> = OnceLock<Box<(Key, T)>>;

/// What each table compiles to. Reading it takes no lock, since the matcher asks for every word.
struct Memo<T>([Slot<T>; 1 << SLOT_BITS]);

impl<T> Memo<T> {
    const fn new() -> Self {
        Self([const { OnceLock::new() }; _])
    }

    #[inline]
    fn get<S>(&self, source: &'static [S], compile: impl Fn() -> T) -> &T {
        let key = Key { address: source.as_ptr().addr(), length: source.len() };
        let home = ((key.address as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize;
        match self.0[home].get() {
            Some(known) if known.0 == key => &known.1,
            _ => self.probe(key, home, &compile),
        }
    }

    #[cold]
    fn probe(&self, key: Key, home: usize, compile: &dyn Fn() -> T) -> &T {
        let slots = self.0[home..].iter().chain(&self.0[..home]);
        let mut known = slots.map(|slot| slot.get_or_init(|| Box::new((key, compile()))));
        &known.find(|known| known.0 == key).expect("there are more slots than tables").1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::tokens::of;

    #[test]
    fn a_word_inflects_only_where_it_is_marked() {
        let words = WordSet::of("~move|~stop|~try|door");
        assert!(of("moves moving moved stopped tries door").iter().all(|word| words.holds(word)));
        assert!(!of("movement mov doors ~ |").iter().any(|word| words.holds(word)));
    }

    #[test]
    fn a_pattern_may_start_at_any_of_its_optional_elements() {
        let pattern = Pattern::of("the|a? ~go to");
        assert_eq!(pattern.end(&of("a going to"), 0), Some(3));
        assert_eq!(pattern.end(&of("goes to"), 0), Some(2));
        assert_eq!(pattern.end(&of("door goes to"), 0), None);
        assert_eq!(Pattern::of("in? at?").end(&of("door"), 0), Some(0));
    }

    #[test]
    fn tables_that_start_at_one_address_are_told_apart() {
        const WORDS: &str = "push|pull";
        let pull = &of("pull")[0];
        assert!(WordSet::of(WORDS).holds(pull) && !WordSet::of(&WORDS[..4]).holds(pull));
    }
}
