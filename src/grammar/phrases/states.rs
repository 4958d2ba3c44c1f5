//! How states are named and mentioned.

pub const STATE: &str = "state|states|substate|sub-state";
/// After "state", these make it part of another noun.
pub const STATE_COMPOUNDS: &str = "~machine|~table|~diagram|~variable|information|info|~transition|~change|~attribute|~field|~flag|~bit|~message|~packet|~record|~entry|~database|~advertisement|~request|~update|~object|~block|~parameter|data|~value|~model|refresh|cookie|~vector|~option|~timer|maintenance|synchronization|~report|~name|id|tlv|~list|~description|~definition|~protocol|routing|acknowledgment|summary|retransmission|automaton|~notification|~header|management";
/// Of those, these are as often the verb whose subject is the state.
pub const COMPOUNDS_OR_VERBS: &str = "transitions|changes";
/// Words that describe a state without naming it.
pub const NOT_STATE_NAMES: &str = "the|a|an|its|their|this|that|these|those|any|all|each|every|some|no|not|one|either|both|same|new|next|previous|prior|current|old|other|another|different|following|given|appropriate|corresponding|particular|specific|certain|such|which|what|whose|original|final|last|first|second|initial|internal|local|remote|own|correct|proper|wrong|valid|invalid|consistent|inconsistent|known|unknown|undefined|steady|stable|soft|hard|default|normal|above|below|respective|resulting|desired|requested|indicated|specified|relevant|existing|in|to|from|of|for|and|or|if|is|are|on|at|with|by|as|when|while|per|target|source|two|three|several|various|more|terminal|protocol|session|connection|link|interface|system|operational|administrative|intermediate|transient|good|bad|earlier|later|subsequent|associated|required|possible|section|figure|table|rfc|it|then|see|must|should|may|shall|upon|after|united|state|states|event|events|action|actions|n/a|na|none|start|end|begin";
/// Of those, these are names if they have a capital.
pub const DESCRIBING_NAMES: &str =
    "initial|start|stable|normal|operational|invalid|valid|unknown|final|steady";
/// And these, if they are all capitals.
pub const NAMES_IN_CAPITALS: &str = "end|begin|default|none";
pub const BEFORE_STATE: &str = "in|into|to|from|either|or";
/// From the word "state" to the first name of a list of states.
pub const STATE_LISTS: &[&str] = &["states :", "states are :?", "states ,? namely|viz ,?", "states -|--"];
/// From after the word "state" to the name that it is given.
pub const ASSIGNS_STATE: &[&str] = &[
    "field|variable? is|be? set|changed|moved to",
    "~transition|~change|~move? to|from",
    "~become",
    ":=|==|<-",
];
pub const BETWEEN_STATES: &str = "to|or";
pub const LABEL_ENDS: &str = ":|.|-|--|=";

pub const STATE_PREFIX: &str = "the|a|an|its? new? state|states?";
pub const AFTER_STATE_PREFIX: &str = "of|:";
pub const NAME_SUFFIXES: &str = "'|*";
pub const INSIDE_RUNNING_NAME: &str = "(|)|-|/|+";
pub const INSIDE_NAME: &str = "-|/|(|)|&|+|.|=|<|>";
pub const BEFORE_NAME: &str = "\"|'|`|{|*|->|-->|=>|>";
pub const AFTER_NAME: &str = "\"|'|}|*|.|,|:|#|+";
pub const STATE_LABEL: &str = "state|:";
/// With one of these, a cell describes its states and does not name them.
pub const VAGUE_WORDS: &str =
    "if|or|except|see|depends|any|all|none|n/a|na|same|unchanged|the|is|are|dependent|specific";
pub const NO_NAME: &str = "none|na|any|all|same|unchanged|x|state";
pub const NOT_APPLICABLE: &[&str] = &["n / a"];
/// What may follow a state's name when nothing says that it is one.
pub const AFTER_BARE_NAME: &str = ",|.|;|:|and|or|when|if|upon|to|by";
/// Before one of these, a name is that of something else than a state.
pub const NAMED_THINGS: &str = "~message|~packet|~timer|~event|~bit|~flag|mode|phase|~request";

pub const THIS_STATE: &[&str] = &["this|that|these|those state|states"];
pub const ANY_STATE: &[&str] = &["any|all|every|each of? the? other? state|states"];
/// A cell or a box that stands for every state.
pub const EVERY_STATE: &[&str] =
    &["any|all|* state|states?", "any_state|any-state|anystate", "global ~transition"];
pub const ALL_BUT: &[&str] = &["!", "not", "any|all state|states? but|except"];
pub const BEFORE_EXCEPTION: &str = ",|(";
/// After one of these, "but" means "except".
pub const UNIVERSALS: &str = "anything|everything|any|all";
pub const EXCEPTIONS: &[&str] =
    &["except for|in|from?", "other than", "but", "excluding", "apart from", "besides"];
pub const AMONG: &[&str] = &["that|which is"];
pub const NARROWS_ANY: &str = "where|in|that|which|with|for|after|before";
pub const AT_LEAST: &[&str] = &["or|and greater|higher|above|later"];
pub const BEFORE_STATE_LIST: &[&str] = &["one|any|either of", "either|both?"];
pub const STATE_LIST_JOINT: &str = ",? or|and|/? in?";
pub const NO_CHANGE: &[&str] = &[
    "no state? change|transition",
    "unchanged|same|no-change|nochange",
    "~remain|~stay",
    "current|same state",
];

pub const BEFORE_INITIAL_STATE: &[&str] = &[
    "initial|starting|start state ,|is|:",
    "starts|start|begins|begin|initialized out|off? in|to",
    "initially in",
    "at|from|in the|its? initial state",
    "is|are created|instantiated|initialized|started in|with",
    "state is initially set? to?",
    "state is initialized to",
];
pub const INITIAL_STATE_OF: &[&str] = &["initial|starting|start state of|for"];
pub const IS_SET_TO: &[&str] = &["is set to", "is"];
pub const IS_INITIAL_STATE: &[&str] =
    &["is|represents the initial|starting|start ~state", "( the? initial|start state? )"];
pub const THIS_IS_INITIAL: &[&str] = &[
    "this? is? the? initial|starting|start state",
    "this state is|represents the initial|starting|start state",
    "this is the initial",
];
/// A figure starts at a node, or at a loose end, with one of these.
pub const STARTING_POINTS: &[&str] = &["start|begin|birth|initial|creation state?"];
/// A state with one of these names is the initial one, unless the text says otherwise.
pub const INITIAL_NAMES: &[&str] = &["initial|start"];
pub const DESCRIBES_STATE: &str = "means|indicates|represents|denotes|signifies";
pub const STANDS_FOR_NO: &[&str] = &["represents|means|denotes no"];
pub const EXISTS: &[&str] = &["state? exists"];
pub const NOT_INITIAL: &str = "if|not";
/// These are no names alone, but can end one.
pub const NAME_ENDINGS: &str = "any|all|other|one|two|first|last|local|remote|link|session|connection|start|end|default|required|requested|unknown|valid";
pub const INSIDE_CAPITALS: &str = "-|*|+";
pub const INSIDE_CODED_NAME: &str = ":|/|(|)";
/// These are no names alone, but can start one.
pub const NAME_STARTS: &str =
    "no|not|session|connection|link|interface|first|last|local|remote|new|start|end";
/// A name that ends in one of these has been cut.
pub const NO_NAME_END: &str = "to|of|for|from|with|and|or|the";
/// A lead-in with one of these is followed by a list of states.
pub const INTRODUCES_STATES: &[&str] = &[
    "following|these|possible|defined|two|three|four|five|six|seven|eight|nine|ten possible|distinct? states",
    "states are|is|:",
];
/// After those words, one of these makes it a list of something else.
pub const NOT_LISTS_OF_STATES: &str = "~event|~message|~timer|~variable|~action|~transition|~field";
pub const AFTER_DEFINED_NAME: &str = ":|-|--|(";
pub const AFTER_ARC: &str = ":|(";
/// In code, a name in lower case after one of these is a value.
pub const CODE_ASSIGNMENTS: &str = "=|==|:=|!=";
pub const AFTER_CODE_VALUE: &str = ";|)|&&|then|and";
pub const SETTERS: &[&str] = &["set", "change", "goto", "enter", "next", "new"];
pub const OF_THE_STATES: &str = "of|has|have the states";
pub const CITES_DRAWING: &[&str] = &["( see? table|figure|section"];
/// A variable with one of these in its name holds another state than the machine's present one.
pub const OTHER_VARIABLES: &[&str] = &["prev", "old", "last", "saved", "peer", "remote", "other", "partner"];
pub const AFTER_LISTED_STATE: &str = ",|.|and|or";
