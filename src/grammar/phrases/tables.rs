//! The words of heads and cells.

/// What a column of a table, or a field of a record, holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Source,
    Event,
    Guard,
    Action,
    Target,
    Remark,
}

/// Each pattern must match the whole name. The first row that does, wins.
pub const COLUMNS: &[(&str, Column)] = &[
    (
        "new|next|end|ending|final|resulting|result|target|destination|dest|to|exit|subsequent|following state|states|status after? response?",
        Column::Target,
    ),
    ("next-state|new-state|nextstate|newstate|next_state|new_state|goto|to|next|transition", Column::Target),
    ("~transition|~go|~move|leads to state?", Column::Target),
    ("target|destination|becomes|enters|after", Column::Target),
    ("nxt|next|new st", Column::Target),
    ("then? enter|goto state?", Column::Target),
    ("state|states after|transition|change|entered|reached", Column::Target),
    (
        "current|present|old|previous|prev|prior|initial|start|starting|source|from|original|in|cur|curr|given|entry? state|states name?",
        Column::Source,
    ),
    ("current|present|old|previous|prior status|phase|mode", Column::Source),
    ("new|next|resulting phase|mode", Column::Target),
    ("from|current-state|current_state|current|start|source|origin|before", Column::Source),
    ("valid|allowed|when in state|states?", Column::Source),
    ("state before", Column::Source),
    ("cur|curr|current|old st", Column::Source),
    ("entered|reached|coming from", Column::Source),
    (
        "input|triggering|trigger|incoming|received|new|transition? event|events|trigger|triggers|input|inputs|stimulus|cause|reason|request name|received|description?",
        Column::Event,
    ),
    ("message|packet|command|pdu|method|msg|frame|primitive received|rcvd|rec'd|recv?", Column::Event),
    ("received|receive|rcvd|incoming message|packet|command|pdu|msg?", Column::Event),
    ("event and|or? condition|conditions", Column::Event),
    ("on|upon|stimuli|evt|ev", Column::Event),
    ("triggered|caused by", Column::Event),
    (
        "exit|transition? condition|conditions|guard|requisite|requisites|prerequisite|prerequisites|predicate|precondition",
        Column::Guard,
    ),
    ("exit? action|actions|output|outputs|response|effect|procedure taken|performed?", Column::Action),
    ("message|packet|msg sent", Column::Action),
    ("when|if", Column::Guard),
    ("performed|taken|done|made by", Column::Guard),
    ("applies|applicable to", Column::Guard),
    ("result|outcome|do|then|act", Column::Action),
    ("~action and? new|next state", Column::Action),
    ("~comment|~note|~remark|~reference|section|~definition|meaning", Column::Remark),
];
/// A column with one of these in its name holds the events, if no other does.
pub const INPUT_NOUNS: &str =
    "~message|~event|~input|~signal|~request|~command|~primitive|~packet|~method|~trigger|pdu";
pub const EVENTS_OR_INPUTS: &str = "~event|~input";
pub const SOURCE_WORDS: &str = "from|current|old|previous|starting|present";
pub const TARGET_WORDS: &str = "to|next|new";
pub const TO_OR_FROM: &str = "to|from";
pub const ROWS: &str = "~row";
pub const COLUMNS_OF_TABLE: &str = "~column";
pub const MARGINS: &str = "left|leftmost|left-hand|first|top|header|heading";
pub const CONTINUED: &str = "continued|cont|cont'd|contd";
/// In a head such as "Next state on failure", these start the condition of its column.
pub const OUTCOME_CONDITIONS: &str = "on|if|when|upon";
/// A column with such a head lists "event -> state" in its cells.
pub const EXIT_HEADS: &[&str] = &["allowed|valid|possible|state? transitions|exits"];
/// What the columns of such a table hold, once its cells are parted at their arrows.
pub const EXIT_COLUMNS: [&str; 3] = ["state", "event", "next state"];
pub const BEFORE_GROUP_STATE: &str = "when|while|in|from|current|the|state|:|-|--";
pub const AFTER_GROUP_STATE: &str = "state|:|-|--";

pub const AFFIRMATIONS: &str = "yes|no|y|ok|allowed|valid";
pub const INLINE_ACTIONS: &[&str] = &["action|actions :"];
pub const NO_CONDITION: &[&str] = &["none|any|na|true", "n / a"];
pub const ALTERNATIVE_JOINTS: &str = "or|,|/";
pub const VOID_CELLS: &str = "n|na|x|illegal|impossible|ignore|none|invalid";
/// In a cell, the next state follows one of these.
pub const CELL_MOVES: &[&str] = &[
    super::ARROWS,
    "goto|enter",
    "go|move|transition|return|switch back? to",
    "stay|remain in|at",
    "new|next state :|=|is",
    "next|state :|=|:=|<-",
    ", to",
];
pub const CELL_STAYS: &[&str] = &["no state change|transition", "state unchanged"];
pub const NAME_BRACKETS: &str = "[|<";
pub const CELL_BREAKS: &str = "/|,|;|:";
pub const CELL_NEGATIONS: &str = "not|never|don't|cannot|unless";
pub const REJECTIONS_IN_CELLS: &str = "obsolete|deprecated|forbidden|prohibited|unless|except|only";
pub const ANSWERS: &str = "yes|no";
pub const BEFORE_CELL_CONDITION: &str = "if|else|otherwise|elseif|elif|elsif|,";
pub const AFTER_CELL_CONDITION: &str = ",|then|:|{";
pub const BEFORE_CELL_ACTION: &str = "state|,|then|:|;|.";
/// A cell with one of these repeats the one above it.
pub const DITTO: &[&str] = &["\"|ditto \"?", "' '", "( continued|cont|cont'd|contd .? )"];
pub const RANGE_SIGNS: &[&str] = &["..", " to ", " through ", "-"];
/// With one of these, an action is the condition of its row.
pub const STATES_A_CASE: &str = const_format::concatcp!(super::OUTCOMES, "|is|are|if|ok");

/// The head of a column for the states that have none of their own.
pub const OTHER_STATES: &[&str] = &["any|all? other|others|remaining state|states?"];
/// These join an abbreviation to the name after it.
pub const STANDS_FOR: &[&str] = &["is|=|:|-|--|means|denotes|for|(", "stands for"];
pub const AROUND_GROUP_TITLE: &str = ":|-|--";
/// The title of a group of events that ends in one of these only sorts them.
pub const KINDS_OF_EVENTS: &str =
    "~event|~input|~message|~packet|~command|~request|~primitive|~timer|~timeout|pdu|pdus|other|others";
/// The head of a row that holds next states, and no event.
pub const NEXT_STATE_ROWS: &[&str] = &["next state?", "new state"];
/// In a cell that holds an event, these stand before what is done.
pub const BEFORE_CELL_OUTPUT: &str = const_format::concatcp!(super::ARROWS, "|/|-|--");
/// A sentence with one of these says how cells are written.
pub const ABOUT_CELLS: &[&str] =
    &["each|every table? cell|entry|box", "cells|entries", "the form|format|notation"];
pub const CELL_ACTIONS: &str = "~action|~output|~procedure";
pub const CELL_TRANSITIONS: &str = "~transition";
pub const NEXT_STATES: &[&str] =
    &["next|new|resulting|following state", "next-state|new-state|next_state|new_state"];
/// A key such as "P1" before a colon names a predicate.
pub const PREDICATE_INITIAL: char = 'p';
pub const PREDICATE_SIGNS: &str = "!|^|not|&|&&|and|or";
pub const EVENTS: &str = "~event";
/// A title that ends in a name and one of these is that of an event.
pub const OPERATIONS: &str = "operation|request|method|command|primitive";
pub const BEFORE_OPERATION: &[&str] = &["~transition|~change table? for|on"];
pub const PLAIN_ANSWERS: &str = "yes|no|y|n|true|false|0|1";
/// In a column of next states, these may stand before the name.
pub const GO_TO: &[&str] = &["go|move|transition|return back? to the?", "goto", "stay|remain in the?"];
/// A sentence with one of each of these says that a cell without a next state keeps the state.
pub const WITHOUT_NEXT_STATE: &[&str] = &[
    "no|without a? next|new state",
    "no state is given|shown|listed|specified|indicated",
    "next|new state is not|omitted|blank",
];
pub const STATE_KEPT: &[&str] =
    &["unchanged", "~remain|~stay in? the? same|current", "does not change", "no state change"];
pub const NEIGHBOURS: &str = "neighbor|neighbour|neighbor's|neighbour's";
/// A line that ends in one of these may be the title of a table or of a figure.
pub const DRAWINGS_OF_STATES: &str = "diagram|machine|fsm";
