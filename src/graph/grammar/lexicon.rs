//! The English that the grammar knows. A new phrasing is a new word or row here, and a test.
//!
//! Words are parted by `|`, `~` lets one inflect, and a trailing `?` makes a set optional.

pub const ABBREVIATIONS: &str = "e.g|i.e|cf|vs|resp|fig|sec|req|incl";
pub const ARTICLES: &str = "the|a|an|its|their";
pub const COPULAS: &str = "is|are|was|were|be|being|been";
pub const MODALS: &str = "must|should|shall|may|will|can|cannot|would|could|might";
pub const AUXILIARIES: &str = "is|are|was|were|be|has|have|had|does|do|did|must|should|shall|may|will|can|cannot|would|could|might|==|=|!=|<|>|<=|>=|=<";
pub const NEGATIONS: &str = "not|never|cannot|no|nor|neither|without|doesn't|don't|isn't|won't|can't|!=|~prevent|~avoid|rather|instead";
/// Modals of what might be, rather than of what is required or allowed.
pub const HYPOTHETICALS: &str = "would|could|might";
pub const ADVERBS: &str = "also|then|immediately|directly|first|always|simply|now|just|automatically|finally|instead|again|therefore|thus|still|silently|subsequently|eventually|only";
/// Words that join clauses and change nothing.
pub const CONNECTIVES: &str = "and|then|but|so|also|,|:|;|furthermore|however|additionally|finally|next|similarly|likewise|thus|therefore|hence|-|--|{|}";
pub const ELSE: &str = "otherwise|else|elseif|elif|elsif";
pub const EXCEPTIONS: &[&str] =
    &["except for|in|from?", "other than", "but", "excluding", "apart from", "besides"];
pub const EXAMPLES: &[&str] = &[
    "for example|instance",
    "e.g",
    "suppose|assume|consider|imagine",
    "as an example",
    "in this|the|our example|scenario",
];
pub const EXAMPLE_TITLES: &str = "~example|~scenario|illustration|walkthrough|changelog";
/// After these, any condition of the sentences before no longer holds.
pub const REGARDLESS: &[&str] = &["in any|either|all|both ~case", "regardless"];
/// These point back to the condition of the sentence before.
pub const ANAPHORS: &[&str] = &[
    "in this|that|which|such case|event|situation",
    "at this|that|which point|time",
    "if so|yes",
    "after which",
    "whereupon",
    "as a result ,",
];
/// A sentence that starts with one of these is no longer about the event before it.
pub const LATER: &str = "eventually|later|subsequently|afterwards|meanwhile|alternatively";
/// Phrases at the head of a sentence that guide the reader and narrow nothing.
pub const DISCOURSE: &[&str] = &[
    "in addition|particular|general|turn|short|summary|practice|contrast|other|fact|essence|effect",
    "on the other hand",
    "for the? ease|simplicity|clarity|completeness|brevity|purposes|purpose|sake|reference|consistency",
    "for this|that reason",
];
pub const ORDINALS: &str = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|next|finally";

// States

pub const STATE: &str = "state|states|substate|sub-state";
/// After "state", these make it part of another noun.
pub const STATE_COMPOUNDS: &str = "~machine|~table|~diagram|~variable|information|info|~transition|~change|~attribute|~field|~flag|~bit|~message|~packet|~record|~entry|~database|~advertisement|~request|~update|~object|~block|~parameter|data|~value|~model|refresh|cookie|~vector|~option|~timer|maintenance|synchronization|~report|~name|id|tlv|~list|~description|~definition|~protocol|routing|acknowledgment|summary|retransmission|automaton|~notification|~header|management";
/// Words that describe a state without naming it.
pub const NOT_STATE_NAMES: &str = "the|a|an|its|their|this|that|these|those|any|all|each|every|some|no|not|one|either|both|same|new|next|previous|prior|current|old|other|another|different|following|given|appropriate|corresponding|particular|specific|certain|such|which|what|whose|original|final|last|first|second|initial|internal|local|remote|own|correct|proper|wrong|valid|invalid|consistent|inconsistent|known|unknown|undefined|steady|stable|soft|hard|default|normal|above|below|respective|resulting|desired|requested|indicated|specified|relevant|existing|in|to|from|of|for|and|or|if|is|are|on|at|with|by|as|when|while|per|target|source|two|three|several|various|more|terminal|protocol|session|connection|link|interface|system|operational|administrative|intermediate|transient|good|bad|earlier|later|subsequent|associated|required|possible|section|figure|table|rfc|it|then|see|must|should|may|shall|upon|after|united|state|states|event|events|action|actions|n/a|na|none|start|end|begin";
/// Before "is in", these show that the state is somebody else's, or a past one.
pub const OTHERS: &str = "other|another|remote|previously|had|been|came|no|all|received|receives|its|whose|not|!=|some|any|last|previous|new|next|each";
pub const THIS_STATE: &[&str] = &["this|that|these|those state|states"];
pub const ANY_STATE: &[&str] = &["any|all|every|each of? the? other? state|states"];
pub const AT_LEAST: &[&str] = &["or|and greater|higher|above|later"];
pub const NO_CHANGE: &[&str] = &[
    "no state? change|transition",
    "unchanged|same|no-change|nochange",
    "~remain|~stay",
    "current|same state",
];

// Moves

pub const ENTER: &str = "~enter|~re-enter|~reenter|goto";
pub const GO: &str = "~go|~move|~transition|~transit|~switch|~return|~revert|~change|~proceed|~advance|~progress|~jump|~fall|~shift";
/// These move a machine only where the word "state" stands by.
pub const PUT: &str = "~set|~put|~place|~bring|brought|~reset|~take|~force|~drive|~update|~pass";
pub const STAY: &str = "~remain|~stay";
pub const CAUSES: &str = "~cause|~force|~trigger|~result|~lead|~make|~drive";
/// Before "to", these make an infinitive a requirement.
pub const OBLIGES: &str = "has|have|needs|need|required|ought|expected|is";
pub const TAKES_PLACE: &[&str] = &[
    "~occur|~happen",
    "~take place",
    "is|are only? triggered|made|taken|caused|executed|performed|initiated|used|done",
];
pub const IGNORED: &[&str] =
    &["is|are|be silently? ignored", "does|do not cause a|any? change in|of the? state"];

// Conditions

/// What a subordinate clause does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opener {
    If,
    When,
    /// What follows is an event, whatever its verb.
    Upon,
    Unless,
    While,
    /// What follows says when or why, but is no trigger.
    Aside,
}

pub const OPENERS: &[(&str, Opener)] = &[
    ("in response|reaction to", Opener::Upon),
    ("in the? event|case of", Opener::Upon),
    ("in the? event|case that|where|when", Opener::If),
    ("in case", Opener::If),
    ("as a result of", Opener::Upon),
    ("as soon as", Opener::When),
    ("each|every time", Opener::When),
    ("the first|next time", Opener::When),
    ("as|so long as", Opener::While),
    ("even if|when|though", Opener::Aside),
    ("regardless|irrespective of", Opener::Aside),
    ("provided that?", Opener::If),
    ("only? if|iff", Opener::If),
    ("only? when|whenever|once", Opener::When),
    ("only? upon|after", Opener::Upon),
    ("unless", Opener::Unless),
    ("while|whilst", Opener::While),
    ("until|before|because|since|although|though|where|whereas|without|whether", Opener::Aside),
    ("prior to", Opener::Aside),
    ("in order to", Opener::Aside),
    ("so that", Opener::Aside),
];
/// After "on", "at", "by" or "following", these start an event.
pub const EVENT_NOUNS: &str = "receipt|reception|receiving|sending|transmitting|transmission|arrival|expiry|expiration|timeout|completion|detection|detecting|failure|success|successful|issuing|getting|error";
pub const HAPPENINGS: &str = "~receive|receipt|reception|rcv|recv|rcvd|~arrive|arrival|~expire|expiry|expiration|~fire|~occur|timeout|times|~elapse|~detect|~fail|~succeed|completes|sends|sent|sending|transmits|transmitted|passes|issues|issued|requests|invokes|invoked|~get|event|events|triggered|signaled|signalled|indicates|~hear|heard|initiates|closes|opens|decides|lost";
pub const RECEIVE: &str = "~receive|rcv|recv|rx|rcvd|rcvs|recvd|receipt|reception|~arrive|arrival|~get|got";
pub const SEND: &str = "~send|sent|snd|tx|xmit|~transmit";
/// The last word of a heading that names an event.
pub const EVENT_HEADINGS: &str =
    "call|event|timeout|arrives|expires|expiry|expiration|received|fires|primitive|command|reception";
/// These stand for an event that was named before.
pub const DEMONSTRATIVES: &[&str] = &[
    "such",
    "same",
    "this|that|these|those ~event|~message|~packet|~timer|~request|~frame|~condition|~command|~response",
    "the? above|former|latter|following",
    "~do|done this|so|that",
];
/// No whole name of an event ends in one of these.
pub const DANGLING: &str = "the|a|an|of|and|or|with|from|for|than|by|is|are|&|&&|=|==";
pub const COMPLEMENT: &[&str] = &["any|all|every? other ~event|~input"];

// Effects

pub const EMITS: &str = "~send|sent|snd|tx|xmit|~transmit|~retransmit|~resend|~issue|~emit|~broadcast|~multicast|~reply|~respond|~generate|~form";
pub const STARTS: &str = "~start|strt|~restart|~set|~reset|~arm|~schedule|~reinitialize";
pub const STOPS: &str = "~stop|~cancel|~clear|~disarm";
pub const TIMERS: &[&str] = &["timer", "timeout"];
pub const UPDATES: &str = "~set|~reset|~clear|~increment|~decrement|~double|~initialize|~delete|~release|~drop|~discard|~create|~record|~store|~save|~remove|~flush|~update|~free|~destroy|~allocate|~recompute|~advance";
pub const OTHER_ACTIONS: &str = "~inform|~notify|~signal|~indicate|~report|~pass|~forward|~check|~process|~ignore|~queue|~perform|~initiate|~listen|~continue|~complete|~close|~abort|~select|~choose|~calculate|~compute|~clean|~halt|~collect|~log|~reject|~accept|~terminate|~begin|~wait|~try|~retry|~use|~add|~install|~mark|~tear|~disconnect|~grant|~call|~invoke";

// Tables, records and titles

/// What a column of a table, or a field of a record, holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Source,
    Event,
    Guard,
    Action,
    Target,
}

/// Each pattern must match the whole name. The first row that does, wins.
pub const COLUMNS: &[(&str, Column)] = &[
    (
        "new|next|end|ending|final|resulting|result|target|destination|to|exit|subsequent|following state|states|status after? response?",
        Column::Target,
    ),
    ("next-state|new-state|nextstate|newstate|next_state|new_state|goto|to|next|transition", Column::Target),
    ("transition|go|move|transitions to state?", Column::Target),
    ("state after|transition", Column::Target),
    (
        "current|present|old|previous|prev|prior|initial|start|starting|source|from|original|in|cur|curr? state|states name?",
        Column::Source,
    ),
    ("from|current-state|current_state|current", Column::Source),
    ("state before", Column::Source),
    (
        "input|triggering|trigger|incoming|received|new|transition? event|events|trigger|triggers|input|inputs|stimulus|cause|reason|request name|received|description?",
        Column::Event,
    ),
    ("message|packet|command|pdu|method|msg|frame|primitive received|rcvd?", Column::Event),
    ("received|receive|rcvd|incoming message|packet|command|pdu|msg?", Column::Event),
    ("event and|or? condition|conditions", Column::Event),
    (
        "exit|transition? condition|conditions|guard|prerequisite|prerequisites|predicate|precondition",
        Column::Guard,
    ),
    ("action|actions|output|outputs|response|effect|procedure taken|performed?", Column::Action),
    ("message|packet|msg sent", Column::Action),
];
/// A column with one of these in its name holds the events, if no other does.
pub const INPUT_NOUNS: &str =
    "~message|~event|~input|~signal|~request|~command|~primitive|~packet|~method|~trigger|pdu";
/// Labels that head a paragraph without naming an event or a participant.
pub const PLAIN_LABELS: &str = "~note|~action|description|definition|discussion|status|~comment|rationale|purpose|summary|overview|~procedure|then|~example|~step|meaning|~transition|implementation|nota|~rule|~case|general|~parameter|~variable|entry|exit";
/// A title with one of these is about a state machine.
pub const MACHINE_TITLES: &[&str] = &[
    "state|states|state-transition -? ~machine|~diagram|~transition|~change|~chart|~graph|automaton|~model|~flow",
    "fsm|fsms|automaton|automata|statechart|state-machine|state-transition|state-diagram|lifecycle|life-cycle|states",
    "life cycle",
    "transition|phase ~diagram",
];
/// Words that do not tell one machine's title from another's.
pub const GENERIC_TITLE_WORDS: &str = "the|a|an|of|for|and|in|on|to|from|at|with|~state|~machine|~diagram|~transition|~table|~figure|fig|fsm|finite|formal|~description|~change|~event|processing|state-transition|state-machine|overview|summary|~definition|protocol|~operation|behavior|behaviour|~procedure|~rule|~detail|detailed|specification|functional|continued|cont|part|tabular|form|other|general|introduction|~action|automaton|model|matrix|complete|simplified|pseudocode|appendix";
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

// Quantities

/// Each pattern with its sign. One that starts another comes after it.
pub const COMPARISONS: &[(&str, &str)] = &[
    ("is less|smaller|lower than or equal to", "<="),
    ("is greater|larger|higher than or equal to", ">="),
    ("is less|smaller|lower than", "<"),
    ("is greater|larger|higher|more than", ">"),
    ("is below", "<"),
    ("exceeds", ">"),
    ("is at most", "<="),
    ("is at least", ">="),
    ("has? reaches|reached", ">="),
    ("is equal to", "=="),
    ("is not", "!="),
    ("is|equals|==|=", "=="),
    ("!=", "!="),
    ("<=|=<", "<="),
    (">=", ">="),
    ("<", "<"),
    (">", ">"),
];
