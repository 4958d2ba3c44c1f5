//! English as data: one matcher, tables of phrases, and the small readers of phrases that use them.
//! It knows no protocol.

pub mod behaviour;
pub mod catalog;
pub mod citations;
mod compiled;
pub mod effects;
pub mod event;
pub mod exits;
pub mod figure;
pub mod headings;
pub mod matcher;
pub mod messages;
pub mod moves;
pub mod notes;
pub mod parties;
pub mod phrases;
pub mod quantities;
pub mod remarks;
pub mod sentence;
pub mod states;
pub mod survey;
pub mod table;
pub mod yields;

pub use matcher::{Phrase, trim};
pub use survey::Survey;
