//! The words that announce a drawing of states, and those of its labels.

/// A caption with one of these is about something else than states.
pub const OTHER_FIGURES: &str =
    "architecture|interfaces|~component|~relationship|~interaction|~layer|sequence|topology|format|exchange";
/// Every drawing in a section with such a title shows states, unless its caption says otherwise.
pub const STATE_DRAWINGS: &[&str] = &["state|state-transition transition? ~diagram|~chart"];
/// With one of these and a word that points below, a sentence announces a drawing of states.
pub const DRAWN_MACHINES: &[&str] =
    &["state|state-transition transition? ~diagram|~machine|~chart", "fsm|automaton"];
pub const POINTS_BELOW: &str = "following|below|follows";
/// A figure that a sentence says to show one of these, is about states.
pub const SHOWN_MACHINES: &[&str] =
    &["state|state-transition transition? ~diagram|~machine|~chart", "state ~transition", "fsm|automaton"];
/// These say what a figure is, whatever its caption says that it is about.
pub const DIAGRAM_IN_FIGURE: &[&str] = &["state transition? diagram in|of figure"];
pub const NUMBERED_DRAWINGS: &str = "figure|fig|table";
pub const LIFE_CYCLES: &[&str] = &["lifecycle|life-cycle", "life cycle"];
/// A figure whose boxes are mostly named for these shows the parts of a system.
pub const COMPONENTS: &str = const_format::concatcp!(
    super::PARTIES,
    "|~recipient|~generator|~maker|~manager|~controller|~database|~module|~engine|~provider|~consumer|~buffer|~register|~interface|~handler|~dispatcher|~store|~keyboard|~display"
);
/// Words in a figure with one of these explain the figure, and label no line.
pub const EXPLAINS_FIGURE: &str = "transitions|arrows|arcs|~denote|labeled|labelled|legend";
pub const NOTE_HEADS: &[&str] = &["note|notes :"];

pub const BEFORE_TAIL: &str = "(|[|<|from";
pub const AFTER_TAIL: &str = ")|]|>|only";
pub const TAIL_REMARKS: &[&str] = &["(? from"];
/// Alone on a line of a label, these verbs name a user's call, and no action.
pub const CALLS: &str = "close|complete|reject|accept|abort|reset|update|start|stop|release|report|reply";
pub const BEFORE_ADDRESSEE: &[&str] = &["to|toward|towards the?"];
pub const ASSIGNING_SIGNS: &str = ":=|=";
pub const NO_EVENT_SIGNS: &str = "-|/";
pub const LABEL_JOINTS: &str = "/|or|and|&|&&|,|:";
pub const NUMBER_ENDS: &str = ":|.|)";
/// Before "to X", these tell of another's move, and hand nothing over.
pub const MOVE_WORDS: &str = "trans|~transition|~move|~change|~go|~set|equal";
pub const UNFINISHED_LINES: &str = "/|,|-|=|&|&&|:";
/// After a slash in a label, one of these says how the event turned out, and is no action.
pub const OUTCOMES: &str = "success|failure|succeeded|failed|succeeds|fails";
pub const BEFORE_LABELLED_ACTION: &str = const_format::concatcp!(super::ARROWS, "|:|;|then");
/// Verbs of action that only labels use.
pub const LABELLED_ACTIONS: &str = "rxmt|rexmt|rexmit|retx|move|goto";
/// After a slash, these say that nothing is done.
pub const NOTHING_DONE: &str = "-|--|null|nil|nothing";
/// Short words that end the name of an event, and are no code of an action.
pub const PARTICLES: &str = "up|off|on|out|in|ok|end|key|hit|set|low|due|err|msg|pkt|req|rsp|ind|cmd|exp|tmr";
/// The words at the start of the arrow by which a figure is entered.
pub const ENTRY_POINTS: &[&str] =
    &["(|[? o|*|start|begin|entry|enter|initial|initialization|initialisation|boot|startup )|]?"];
/// In a box, these say that its state is the first.
pub const INITIAL_REMARKS: &[&str] = &["( initial|start|starting state? )"];
/// A name with one of these is that of a state, in whatever protocol.
pub const STATE_WORDS: &str = "idle|init|initial|start|open|up|down|active|inactive|ready|wait|standby|sent|done|new|end|off|on|null|valid|invalid|stale|dead|alive|busy|listen|normal|complete|offline|online|bound|free|full|empty";
pub const LABEL_BULLETS: &str = "-|*|o";
pub const EVENT_FIELDS: &[&str] = &["event|ev|evt|e|in|input|trigger :"];
pub const ACTION_FIELDS: &[&str] = &["action|actions|act|a|out|output :"];
pub const CONDITION_FIELDS: &[&str] = &["cond|condition|conditions|guard :"];
/// In a box, these may stand before a name.
pub const NAME_KEYS: &str = ":|.|)|-|=";
/// A long name in a box starts with one of these, or with a participle.
pub const LONG_NAME_STARTS: &str = "~wait|no|not|ready|idle";
pub const ABSENCES: &str = "no|not|without";
/// Where a text speaks of these, the numbers on the arrows of its figures may be values, and no keys to a legend.
pub const NUMERIC_CODES: &[&str] = &["reply|response|status|result|return|error ~code"];
pub const WAITING_NAMES: &str = "~wait|~await";
