//! How a text says what is done.

pub const EMITS: &str = "~send|sent|snd|tx|xmit|~transmit|~retransmit|~resend|~issue|~emit|~broadcast|~unicast|~multicast|~reply|~respond|~generate|~form";
pub const RESPONDS_TO: &[&str] = &["respond|responds|reply|replies to"];
pub const STARTS: &str = "~start|strt|~restart|~set|~reset|~arm|~schedule|~reinitialize";
pub const STOPS: &str = "~stop|~cancel|~clear|~disarm";
pub const TO_ZERO: &[&str] = &["to zero|0"];
/// A word that holds one of these names a timer.
pub const TIMERS: &[&str] = &["timer", "timeout"];
pub const UPDATES: &str = "~set|~reset|~clear|~increment|~decrement|~double|~initialize|~delete|~release|~drop|~discard|~create|~record|~store|~save|~remove|~flush|~update|~free|~destroy|~allocate|~recompute|~advance";
pub const UPDATE_SIGNS: &str = ":=|<-";
pub const OTHER_ACTIONS: &str = "~inform|~notify|~signal|~indicate|~report|~pass|~forward|~check|~process|~ignore|~queue|~perform|~initiate|~listen|~continue|~complete|~close|~abort|~select|~choose|~calculate|~compute|~clean|~halt|~collect|~log|~reject|~accept|~terminate|~begin|~wait|~try|~retry|~use|~add|~install|~mark|~tear|~disconnect|~grant|~call|~invoke|~propagate|~obtain|~determine|~verify|~execute|~deliver|~acknowledge|~assign|~enable|~disable|~shut|~run|~return|~take|~resume|~suspend|~attempt|~establish|~invalidate|~withdraw|~announce|~advertise|~raise|~alert|~await|~keep|~retain|~compare|~validate|~destroy|~purge|~decrease|~increase|~activate|~deactivate|~unblock|~commence|~repeat|~follow|~apply|~handle|~prepare|~construct|~build|~cease|~act|~route";
/// With one of these, the action need not happen.
pub const PERMISSIONS: &str = "may|can|optionally";
pub const OPTIONALLY: &str = "optionally|optional";
pub const BEFORE_NOUN: &str = "the|a|an|to|of|for|that|which";
/// Before a verb, these show that it describes something, or lies in the past.
pub const NOT_AN_ACT: &str = "that|which|was|were|been";
pub const BEFORE_OBJECT: &str = "out|back|with|the|a|an|its|another|one";
pub const AFTER_OBJECT: &str =
    "with|to|on|for|of|in|and|or|that|which|containing|from|as|via|using|over|at|by|according|.|:|;";
pub const OBJECT_PRONOUNS: &str = "it|them|this|these";
pub const AFTER_CLAUSE: &str = ",|and|.";
pub const BEFORE_ACTION: &str = "and|-|/|(";
pub const AFTER_ACTION: &str = "and|.|/";
pub const NO_ACTION: &str = "x|none|n|no|nothing|null";

/// These end the handling of an event.
pub const ENDS_HANDLING: &[&str] = &[
    "~stop|~abort|~terminate|~end|~cease|~skip|~exit all|any|the|this|these? further|remaining|following? processing|~step|procedure|algorithm",
    "no further processing",
    "not be? processed any? further",
    "processing is? stops|ends|stopped|aborted|terminates|terminated",
];
/// So do these, as a whole clause.
pub const EXITS: &[&str] = &["return|stop|abort|exit"];
/// These stand for the message that has come.
pub const THE_MESSAGE: &str = const_format::concatcp!(super::MESSAGE_KINDS, "|~datagram|~request");
/// A step with one of these lets the handling go on only if it comes out well.
pub const MUST_BE_PASSED: &[&str] = &[
    "verify|verifies|validate|validates|authenticate|authenticates the|a|an|its|that",
    "check|checks|ensure|ensures|confirm|confirms that",
    "make|makes sure",
];
/// So does one that is first repeated up to a limit.
pub const UP_TO: &[&str] = &["up to", "at most", "a maximum of"];
