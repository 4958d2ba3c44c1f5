//! Readers propose hypotheses. They are untrusted: a wrong one costs recall, and nothing else.

pub mod model;
pub mod routes;
pub mod symbolic;
