//! The phrase grammar. It knows English and nothing about any protocol. Its words are data, in `lexicon`.

pub mod effects;
pub mod events;
pub mod lexicon;
pub mod moves;
pub mod quantities;
pub mod sentence;
mod sieve;
pub mod states;
pub mod tokens;
pub mod wording;
