//! Who acts, and what has a state.

pub const PARTIES: &str = "~client|~server|~proxy|~relay|~sender|~receiver|~initiator|~responder|~host|~router|~node|~system|~endpoint|~implementation|~device|~peer|~partner|~neighbor|~neighbour|~speaker|~agent|~user|~application|~entity|~side|~party|~gateway|~operator|~subscriber|~notifier|~authenticator|~supplicant|~master|~slave|~caller|~callee|~end";
/// What a machine may be the machine of.
pub const THINGS: &str = "~session|~connection|~stream|~transaction|~link|~interface|~association|~entry|~binding|~channel|~tunnel|~port|~machine|fsm|automaton|~protocol|~process|~instance|~adjacency|~flow|~call|~dialog|~subscription|~lease|~field|~variable|~part|~layer|~resource|~context|~path|~socket|~circuit|~object|~mapping|~record|~status|states|control";
/// In a subject, these say nothing that could narrow a rule.
pub const PLAIN_MODIFIERS: &str = "local|own|current|new|next|same|corresponding|associated|given|sending|receiving|state|transport|conforming|compliant|affected|related|embedded|indicated|specified|selected|identified|matched";
/// Even after "the", these pick out some of those who act.
pub const NARROWING_MODIFIERS: &str =
    "legacy|old|older|active|passive|primary|secondary|stateless|stateful|optional|experimental|non-active";
/// These name those who do not follow the specification.
pub const DEVIANTS: &str = "some|many|most|certain|few|several|broken|buggy|faulty|naive|malicious|misbehaving|incorrect|non-compliant|noncompliant|non-conforming|nonconforming|non-conformant|~attacker|~adversary|hypothetical|pre-standard|outdated";
/// These name whoever is at the other end.
pub const OTHER_PARTIES: &str = "peer|peers|peer's|partner|partner's|remote|other|far|opposite|counterpart";
pub const NARROWS_NOUN: &str =
    "that|which|who|whose|with|running|using|supporting|implementing|sending|receiving|acting|operating";
/// After a subject, these start the event of its rule.
pub const SUBJECT_RECEIVES: &[&str] = &["that|which|who receives|gets|detects|hears", "receiving|detecting"];
/// These are at the other end from whoever sends.
pub const ADDRESSEES: &str = "~recipient|~addressee|~receiver";
pub const OWNER_PREPOSITIONS: &str = "of|for|on|in|at";
/// Each row lists roles that have machines of their own.
pub const ROLES: &[&[&str]] = &[
    &["client", "server", "proxy", "relay"],
    &["sender|sending|send|transmit|transmitter", "receiver|receiving|receive"],
    &["initiator|originator|requester", "responder|target|recipient"],
    &["upstream", "downstream"],
    &["incoming|inbound|ingress", "outgoing|outbound|egress"],
    &["host", "router"],
    &["master", "slave"],
    &["caller", "callee"],
    &["subscriber", "notifier"],
    &["peer|supplicant", "authenticator"],
];
/// These may stand for any party, so they never differ from another.
pub const GENERIC_PARTIES: &str =
    "~node|~system|~endpoint|~implementation|~device|~entity|~side|~party|~end|~speaker|~agent|~host|~router";
pub const ANOTHER: &str = "another|second|different|parent|child";
pub const SENDER_OF: &[&str] = &["sender|originator|source of"];
/// Adjectives that stand alone for a party.
pub const ROLE_NAMES: &str = "primary|secondary";
