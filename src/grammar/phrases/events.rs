//! How events are worded.

pub const EVENT: &str = "event|events";
pub const EVENT_KINDS: &str = "event|events|timeout|expiry|expiration";
pub const MESSAGE_KINDS: &str = "~message|~packet|~segment|~frame|~chunk|msg|msgs|pdu|pkt";
/// After "on", "at", "by" or "following", these start an event.
pub const EVENT_NOUNS: &str = "receipt|reception|receiving|sending|transmitting|transmission|arrival|expiry|expiration|timeout|completion|detection|detecting|failure|success|successful|issuing|getting|error";
pub const HAPPENINGS: &str = "~receive|receipt|reception|rcv|recv|rcvd|~arrive|arrival|~expire|expiry|expiration|~fire|~occur|timeout|times|~elapse|~detect|~fail|~succeed|completes|sends|sent|sending|transmits|transmitted|passes|issues|issued|requests|invokes|invoked|~get|event|events|triggered|signaled|signalled|indicates|~hear|heard|initiates|closes|opens|exits|reads|decides|lost";
pub const RECEIVE: &str =
    "~receive|recd|rcv|recv|rx|rcvd|rcvs|recvd|receipt|reception|~arrive|arrival|~get|got";
pub const RECEIPT: &str = "receipt|reception";
pub const ARRIVE: &str = "~arrive";
pub const SEND: &str = "~send|sent|snd|tx|xmit|~transmit";
pub const IRREGULAR_PARTICIPLES: &str = "sent|rcvd";
pub const DENIALS: &str = "not|no|never|neither|cannot|!=|doesn't|isn't";
/// With one of these, a condition is about what happened before.
pub const ALREADY: &str = "was|were|had|already|previously";
pub const THROUGH: &str = "-|to|through";
pub const COMPLEMENT: &[&str] = &["any|all|every? other ~event|~input"];
pub const THE_REST: &str = "others|other|otherwise|else";

pub const BACK_PRONOUNS: &str = "this|that|it|these|they|so|either|both";
pub const AFTER_BACK_PRONOUN: &str = "~occur|~happen|~fail|~expire|~arrive|~succeed|of";
/// These stand for an event that was named before.
pub const DEMONSTRATIVES: &[&str] = &[
    "such a|an",
    "such ~event|~message|~packet|~timer|~request|~frame|~condition|~command|~response",
    "the? same ~event|~message|~packet|~timer|~request|~frame",
    "this|that|these|those ~event|~message|~packet|~timer|~request|~frame|~condition|~command|~response",
    "these|those ~check|~test|~step|~criterion|criteria",
    "the? above|former|latter|following",
    "~do|done this|so|that",
];

pub const BEFORE_EVENT: &str = ",|if|when|upon|on|after|either|the|a|an";
pub const BEFORE_EVENT_OBJECT: &str = "of|either|the|a|an";
pub const NO_OBJECT: &str = "from|on|in|at|with|for|or|and|,";
pub const NOT_BEFORE_ACTIVE_VERB: &str =
    "is|are|to|of|for|without|before|after|until|since|and|or|than|while|stops";
pub const SPOILS_DISJUNCTION: &str = "other|but|except|than|and";
pub const NOUN_MODIFIERS: &str = "with|of|than|for|from|in|to";

pub const BEFORE_CELL: &str = "-|*|,|:|+";
pub const AFTER_CELL: &str = ",|.|;|/|:";
pub const AFTER_KEYS: &str = ")|]|>|.";
pub const CELL_CONJUNCTIONS: &str = "&&|&|if";
/// With one of these, a cell is a sentence and no list.
pub const SENTENCE_WORDS: &str = "is|are|has|was|with|for|from|to|than|not|no|other|except|that|which";
pub const EXCLUDES: &str = "except|than|excluding";
pub const QUALITIES: &str = "not|acceptable|valid|invalid|ok";
pub const STARTS_QUALIFIER: &str = "not|no|with|without|but|and|when|while|where|!";

/// No whole name of an event ends in one of these.
pub const DANGLING: &str = "the|a|an|of|and|or|with|from|for|than|by|is|are|&|&&|=|==";
/// A guard that ends in one of these is a piece of a sentence, and no condition.
pub const ENDS_FRAGMENT: &str = "by|of|and|or";
pub const NO_PHRASE_START: &str = "and|or|of|for|&|&&";
pub const BARE_RECEIPTS: &str = "receive|received|rcv|recv|receipt";
pub const EVENT_JOINTS: &str = "or|and|,|/|&|&&";
/// A truth value, or the name of a column.
pub const FURNITURE: &[&str] =
    &["true|false|yes|no|must|should|may|action|actions|event|events", "new|next|current? state"];
/// These speak of the move itself, or point at events that stand elsewhere.
pub const POINTS_ELSEWHERE: &[&str] =
    &["events specified|listed|described|shown", "leaving|exiting the|this? state"];

/// Words that carry no meaning in an event's name.
pub const FILLERS: &str = "the|a|an|its|our|their|is|are|be|been|being|has|have|having|of|this|when|upon|if|it|then|now|on|in|at|by|to|for|from|with|and|or|but|that|which|containing|contains|via|through|over|each|either|while|does|do|s|as|there|can|may";
pub const FILLER_PHRASES: &[&str] = &["one or more", "~choose|~decide|~elect to"];
/// Nouns and verbs that say what kind of thing an event is.
pub const KINDS: &str = const_format::concatcp!(
    MESSAGE_KINDS,
    "|~event|state|enters|entered|bit|flag|field|call|command|primitive|~occur|set|~happen|made"
);
/// Words that a person may leave out and still mean the same event.
pub const OPTIONAL_TERMS: &str = "valid|validated|status|~code|still|corresponding|matching|incoming|new|local|any|explicitly|successfully|value|type|~detect|underlying";
pub const TIMER: &str = "~timer";
pub const EXPIRES: &str = "~expire|expiry|expiration|fires|fired|~timeout|~elapse";
pub const DOTTED_EXPIRY: &str = "t.o|time-out";
pub const TIMES_OUT: &[&str] = &["times|timed|time out", "runs out"];
pub const NEGATING_TERMS: &str = "not|no|non|without|never|cannot|unless|doesn|isn";
/// These turn an event into another, wherever they stand.
pub const CONTRARY_TERMS: &str =
    "other|but|except|excluding|invalid|bad|false|off|less|fewer|more|greater|earlier|later|lower|higher";
pub const NAME_SIGNS: &str = "+|-";
pub const NAME_JOINTS: &str = "and|&";
pub const ARGUMENT_STARTS: &str = "(|[";
pub const ARGUMENT_ENDS: &str = ")|]";
/// Each of these starts a qualifier of the event.
pub const PIECE_BREAKS: &str = ",|;|:|(|)|[|]|and|&&|&|but|or|if|when|while|unless|with|without|for|from|on|by|to|in|at|via|through|over|that|which|containing|because|before|after|until|describing|indicating|carrying|specifying|having|where|whose|within|during|due|since|using|requiring|informing|stating|reporting|announcing|prompting";
pub const ENDS_NEGATION: &str = ",|;|)|and|&&|but";
/// Each way to compare, with its sign. One that starts another comes after it.
pub const COMPARING_TERMS: &[(&str, &str)] = &[
    ("!=|<>", "!="),
    ("<=|=<", "<="),
    (">=", ">="),
    ("<", "<"),
    (">", ">"),
    ("=|==|equals|->", "="),
    ("equal|set to", "="),
];
pub const PLAIN_VALUES: &str = "true|false|null|zero|any|yes|no";
/// Words that mean the same, with the term for them all.
pub const SYNONYMS: &[(&str, &str)] = &[
    ("err|~error", "error"),
    ("~fail|~failure", "fail"),
    ("~succeed|success|successful", "succeed"),
    ("ack|acks|acked|~acknowledge|acknowledgment|acknowledgement", "ack"),
    ("req|~request", "request"),
    ("resp|rsp|~response", "response"),
    ("~retransmit|~retransmission|retransm", "retransmit"),
    ("lost|loss|loses", "lose"),
    ("~peer|~partner", "peer"),
    ("config|~configuration", "config"),
];
/// The endings of tense, and of nouns made from verbs. A longer one comes first.
pub const ENDINGS: &[&str] = &["ment", "ion", "ing", "ed", "e"];
pub const OTHER_THAN: &[&str] = &["other than", "except"];
/// With one of these verbs, a subject such as "the arrival of A" is the event of what follows.
pub const TELLS: &str = "indicates|means|signals|implies|signifies|shows";
pub const THE_OTHER_PARTY: &[&str] =
    &["other ~server|~side|~end|~party|~endpoint|~node|~host", "~partner|~peer ~server|~node"];
/// What follows one of these is the event, and who learns of it does not matter.
pub const LEARNS_THAT: &[&str] = &["~determine|~detect|~notice|~learn|~discover|~find that"];
/// Whose one of these it is, goes without saying.
pub const OWN_THINGS: &str = "~timer|~counter";
/// A statement with one of these, at the head of a list item, is the item's event.
pub const ANNOUNCING: &[&str] = &[
    "receives|arrives|expires|fires|elapses|occurs|fails",
    "is|are received|detected",
    "request|call|command is made|issued",
    "times out",
];
pub const LISTED_NEXT: &[&str] = &["one|any|either of the following"];
pub const OR_ON_CONDITION: &[&str] = &[",? or if|when|upon", ",? or as soon as"];
/// After "a" or "an", these name something that happens.
pub const EXCHANGES: &str = "~transaction|~notification|~request|~response|~command|~indication|~call";
pub const POINTS_AT_NAMED_EVENT: &[&str] = &["this|that|the timer", "this|that message|packet"];
pub const AWAITS: &[&str] = &["~wait for a|an|the", "~await|~expect a|an|the"];
pub const BEFORE_KEY: &str = "(|[|event|transition";
pub const AFTER_KEY: &str = ":|.|-|--|=|)|]|(|,";
/// With one of these, "A or B" is no choice between two events.
pub const UNDOES_ALTERNATIVES: &str =
    "not|no|never|neither|nor|cannot|without|other|but|except|excluding|than|unless|!=|!|all|both|between";
/// Just before a list, these pick one thing among all its kinds: the last A or B need not be the last A.
pub const PICKS_AMONG: &str = "first|second|third|last|final|earliest|latest|oldest|newest|recent";
pub const CLAUSE_SUBJECTS: &str = "the|a|an|it|its|there";
/// In a list of events, these may tie one item to the next.
pub const FUNCTION_WORDS_BUT_OR: &str = "of|to|in|on|for|from|with|and|but|if|when|that|which|is|are";
pub const ONE_OF_A_LIST: &[&str] = &[
    "one|any|either of the following",
    "the? following events|cases|situations|circumstances",
    "the? events below",
];
pub const BEFORE_ONE_OF_A_LIST: &str = "at|least|any|the|occurrence|of";
pub const AFTER_ONE_OF_A_LIST: &str =
    "events|conditions|cases|situations|~occur|~happen|~hold|~apply|is|are|true|met|satisfied|takes|place";
pub const AFTER_LISTED_EVENT: &str = ";|,|or|.";
/// A paragraph without any of these names no event, and calls no state the initial one.
pub const MAY_NAME_EVENT: &str = const_format::concatcp!(
    HAPPENINGS,
    "|",
    EVENT_NOUNS,
    "|upon|on|after|response|reaction|result|due|case|~respond|~reply|initial|initially|starting|start"
);
/// What follows one of these is governed by it as a whole, "or" and all.
pub const REACHES_OVER_OR: &[&str] = &["~fail|failure|unable|~stop|absence|lack|loss to|of", "before|until"];
/// After an "or", these start an alternative to all that came before.
pub const NEW_ALTERNATIVE: &str = "if|when|upon|on|after|by";
/// As the object of "receive", these stand for a message that was named before.
pub const BARE_OBJECTS: &str = "one|it|them";
pub const ARRIVALS: &str = "receipt|reception|arrival|expiry|expiration";
pub const AFTER_AWAITED: &[&str] = &[".|,", "from its|the peer|partner .|,"];
pub const REPLIES: &str = "~response|~reply|~answer";
pub const ORDINAL_ENDINGS: &[&str] = &["st", "nd", "rd", "th"];
