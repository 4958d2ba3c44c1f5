//! Bytes to pages, sections and blocks. This is geometry alone: `graph` gives the pieces their roles.

pub mod diagram;
pub mod outline;
mod pages;
pub mod sections;
pub mod table;
mod text;

pub use sections::Sections;
pub use text::{Edit, Text, View};
