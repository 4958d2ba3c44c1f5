//! How messages and calls are named.

pub const INSIDE_MESSAGE_NAME: &str = ",|/|+";
pub const MESSAGE_PARTS: &str = "bit|flag|field";
pub const CALL_KINDS: &str = "call|command|primitive";
/// Whoever gives a machine its orders.
pub const CALLERS: &str = "~user|~application|~administrator|administrative|administratively|~operator";
/// A document that has one of these after a name calls it a message.
pub const AFTER_MESSAGE_NAME: &[&str] = &["message", "packet", "segment", "frame", "chunk", "PDU", "bit"];
/// A short name for an event does without these.
pub const IDLE_IN_NAME: &str = "the|a|an|its|our|their|is|are|be|been|being|has|have|having|this|when|upon|if|it|then|now|that|which|there|does|do";
/// With a capital, these still only describe a message.
pub const DESCRIBES_MESSAGE: &str =
    "successful|unsuccessful|failed|acceptable|unacceptable|invalid|other|all|same";
pub const MESSAGE_ROLES: &str = "~request|req|~answer|~response|~reply";
pub const NUMBERED_PLACES: &str = "~section|~note|~figure|~table|~rule|~step|~event|rfc";
/// In capitals, these verbs are names.
pub const ALSO_NAMES: &str = "get|put|set|post|push|pull|fetch|read|write";
