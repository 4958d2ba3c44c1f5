//! The words of titles, heads, fields, cells, labels and notes.

/// A section without any of these holds no machine. Each leaves out a first letter, whose case varies.
pub const MACHINE_CUES: &[&str] =
    &["tate", "TATE", "FSM", "ransition", "RANSITION", "utomat", "ifecycle", "ife cycle", "ife Cycle"];
/// A title with one of these is about a state machine.
pub const MACHINE_TITLES: &[&str] = &[
    "state|states|state-transition -? ~machine|~diagram|~transition|~change|~chart|~graph|automaton|~model|~flow|~table|matrix",
    "fsm|fsms|automaton|automata|statechart|state-machine|state-transition|state-diagram|lifecycle|life-cycle|states",
    "life cycle",
    "transition|phase ~diagram",
    "transition ~table|matrix",
];
pub const MACHINES: &str = "~machine|~diagram|fsm";
pub const NAMES_MACHINE: &str = "~machine|fsm|states|automaton";
/// Words that do not tell one machine's title from another's.
pub const GENERIC_TITLE_WORDS: &str = "the|a|an|of|for|and|in|on|to|from|at|with|~state|~machine|~diagram|~transition|~table|~figure|fig|fsm|finite|formal|~description|~change|~event|processing|state-transition|state-machine|overview|summary|~definition|protocol|~operation|behavior|behaviour|~procedure|~rule|~detail|detailed|specification|functional|continued|cont|part|tabular|form|other|general|introduction|~action|automaton|model|matrix|complete|simplified|pseudocode|appendix";
/// A caption with one of these is about something else than states.
pub const OTHER_FIGURES: &str =
    "architecture|interfaces|~component|~relationship|~interaction|~layer|sequence|topology|format|exchange";
pub const NUMBERED_TITLES: &str = "table|figure|fig|state";
/// A title with one of these tells how a state is reached or left.
pub const TITLES_OF_ARRIVAL: &str = "to|into|entering|entry|exit|exiting|leaving|not|except";
pub const BEFORE_TITLED_STATE: &str = "state|--|-|:";
pub const AFTER_TITLED_STATE: &str =
    "processing|behavior|behaviour|transitions|events|actions|operation|description|details|table|:|.";
pub const BEFORE_STATE_IN_TITLE: &str = "in|from|:|-|--|for";
pub const TITLE_REFERENCE: &str = ", table|figure";

pub const HEADING_ORNAMENTS: &str = "*|=|#|case";
pub const AFTER_HEADING: &str = ":|.|,|-|*|=";
pub const BEFORE_LONE_NAME: &str = "state|\"|'|`|{";
pub const AFTER_LONE_NAME: &str = "state|\"|'|}";
pub const EVENT_LABELS: &[&str] = &["event :"];
pub const CHECKS: &str = ",? check for? the|a|an?";
/// The last word of a heading that names an event.
pub const EVENT_HEADINGS: &str =
    "call|event|timeout|arrives|expires|expiry|expiration|received|fires|primitive|command|reception";
pub const NOT_IN_EVENT_HEADING: &str = "other|the|of|and|state";
pub const RECEIVING: &str = "receiving|receipt|reception|receive|arrival|expiry|expiration";
pub const NOT_IN_RECEIPT_HEADING: &str = "and|state|in";
pub const BEFORE_ARC: &str = "state? transition? :? from?";
pub const ON_EVENT: &str = "on|upon|+";
/// Labels that head a paragraph without naming an event or a participant.
pub const PLAIN_LABELS: &str = "~note|~action|description|definition|discussion|status|~comment|rationale|purpose|summary|overview|~procedure|then|~example|~step|meaning|~transition|implementation|nota|~rule|~case|general|~parameter|~variable|entry|exit";
/// An item that ends in one of these is no title.
pub const ENDS_PARAGRAPH: &str = ".|:|,|;|then|{";
pub const COMMENT_SIGNS: &str = "*|/";
pub const CODE_SIGNS: &str = ":=|==";
pub const OPENS_BLOCK: &str = "then|{";
pub const CLOSES_BLOCK: &str = "endif|endwhile|end";
pub const BEFORE_ELSE: &str = "}|and";
/// With one of these, the first sentence of an entry such as "A to B:" is more than its event.
pub const DESCRIBES_MOVE: &str = "this|transition|must|should|may";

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
    ("state after|transition", Column::Target),
    (
        "current|present|old|previous|prev|prior|initial|start|starting|source|from|original|in|cur|curr|given|entry? state|states name?",
        Column::Source,
    ),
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
    ("result|outcome|do|then|act", Column::Action),
    ("~action and? new|next state", Column::Action),
    ("~comment|~note|~remark|~reference|section|~definition|meaning", Column::Remark),
];
pub const OWNED_COLUMNS: &str = "state|event|action|actions";
/// Before a colon these are plain words, although they can name a column.
pub const NOT_FIELDS: &str = "when|if|then|act|entered|reached|coming|target|destination|becomes|enters|after|start|source|origin|before|on|upon|result|outcome|do|to|from|next|response|request|reason|cause|~comment|~note|~remark|~reference|section|~definition|meaning";
/// A column with one of these in its name holds the events, if no other does.
pub const INPUT_NOUNS: &str =
    "~message|~event|~input|~signal|~request|~command|~primitive|~packet|~method|~trigger|pdu";
pub const EVENTS_OR_INPUTS: &str = "~event|~input";
pub const SOURCE_WORDS: &str = "from|current|old|previous|starting|present";
pub const TARGET_WORDS: &str = "to|next|new";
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

pub const BEFORE_TAIL: &str = "(|[|<|from";
pub const AFTER_TAIL: &str = ")|]|>|only";
pub const TAIL_REMARKS: &[&str] = &["(? from"];
/// Alone on a line of a label, these verbs name a user's call, and no action.
pub const CALLS: &str = "close|complete|reject|accept|abort|reset|update|start|stop|release|report|reply";
pub const ASSIGNING_SIGNS: &str = ":=|=";
pub const NO_EVENT_SIGNS: &str = "-|/";
pub const LABEL_JOINTS: &str = "/|or|and|&|&&|,|:";
pub const NUMBER_ENDS: &str = ":|.|)";

pub const NOTE_SIGNS: &str = "*|#|\u{2020}|\u{2021}";
pub const NOTE_BRACKETS: &str = "(|[";
pub const BEFORE_NOTE_KEY: &str = "see? note?";
pub const BEFORE_NOTE: &str = "note|remark|footnote? (|[?";
pub const AFTER_NOTE_KEY: &str = ")|]|:|.|-|=|note";
/// Each word that tells what a list defines.
pub const CATALOG_TOPICS: &[(&str, crate::grammar::catalog::Topic)] = {
    use crate::grammar::catalog::Topic;
    &[
        ("event", Topic::Events),
        ("input", Topic::Events),
        ("transition", Topic::Events),
        ("state", Topic::States),
        ("action", Topic::Actions),
    ]
};
/// In the introduction of a list, these hold the word "state" without being about states.
pub const NOT_ABOUT_STATES: &[&str] = &["state machine", "state transition", "state diagram"];
pub const DECLARES_EVENT: &[&str] = &["Event #", "Event ", "EVENT "];
pub const ENDS_ENTRY_NAME: &str = ":|--|;";
pub const BEFORE_DESCRIPTION: &[&str] = &["definition|description|meaning :"];
pub const BIBLIOGRAPHIES: &str = "references|bibliography";
pub const NUMBERED_DRAWINGS: &str = "figure|fig|table";
pub const BEFORE_GLOSS: &str = ":|-|--";
pub const BEFORE_CAPTIONED_EVENT: &[&str] = &["state? ~transition on|upon|for"];
pub const AFTER_CAPTIONED_EVENT: &[&str] = &["operation|request|command|event? state? ~transition"];
/// With one of these, an entry is only the start of a list.
pub const LEADS_TO_LIST: &str = "following|either";
/// Before "to X", these tell of another's move, and hand nothing over.
pub const MOVE_WORDS: &str = "trans|~transition|~move|~change|~go|~set|equal";
/// With one of these and a word that points below, a sentence announces a drawing of states.
pub const DRAWN_MACHINES: &[&str] =
    &["state|state-transition transition? ~diagram|~machine|~chart", "fsm|automaton"];
pub const POINTS_BELOW: &str = "following|below|follows";
/// Every drawing in a section with such a title shows states, unless its caption says otherwise.
pub const STATE_DRAWINGS: &[&str] = &["state|state-transition transition? ~diagram|~chart"];
/// A figure that a sentence says to show one of these, is about states.
pub const SHOWN_MACHINES: &[&str] =
    &["state|state-transition transition? ~diagram|~machine|~chart", "state ~transition", "fsm|automaton"];
pub const UNFINISHED_LINES: &str = "/|,|-|=|&|&&|:";
/// A table with one of these among its heads may define keys.
pub const DEFINING_HEADS: &str =
    "description|meaning|definition|name|abbreviation|abbr|abbrev|code|symbol|key|number|no|#|id";
pub const ROWS: &str = "~row";
pub const COLUMNS_OF_TABLE: &str = "~column";
/// A cell with one of these repeats the one above it.
pub const DITTO: &[&str] = &["\"|ditto \"?", "' '", "( continued|cont|cont'd|contd .? )"];
/// These may stand before the first entry of a legend, on its line.
pub const LEGEND_LEADS: &[&str] = &["Key:", "Legend:", "where ", "Where ", "Events:", "States:", "Actions:"];
pub const MARGINS: &str = "left|leftmost|left-hand|first|top|header|heading";
pub const HANDLING_OF: &[&str] = &["processing|handling of"];
pub const TO_OR_FROM: &str = "to|from";
pub const NAMES_ARC: &str = "state transition|change";
pub const LIFE_CYCLES: &[&str] = &["lifecycle|life-cycle", "life cycle"];
pub const BARE_NOTE: &str = ",|;? see? note";
/// Words in a figure with one of these explain the figure, and label no line.
pub const EXPLAINS_FIGURE: &str = "transitions|arrows|arcs|~denote|labeled|labelled|legend";
/// After a slash in a label, one of these says how the event turned out, and is no action.
pub const OUTCOMES: &str = "success|failure|succeeded|failed|succeeds|fails";
/// A figure whose boxes are mostly named for these shows the parts of a system.
pub const COMPONENTS: &str = const_format::concatcp!(
    super::PARTIES,
    "|~recipient|~generator|~maker|~manager|~controller|~database|~module|~engine|~provider|~consumer"
);
pub const BEFORE_LABELLED_ACTION: &str = const_format::concatcp!(super::ARROWS, "|:");
pub const RANGE_SIGNS: &[&str] = &["..", " to ", " through ", "-"];
/// In a head such as "Next state on failure", these start the condition of its column.
pub const OUTCOME_CONDITIONS: &str = "on|if|when|upon";
/// A column with such a head lists "event -> state" in its cells.
pub const EXIT_HEADS: &[&str] = &["allowed|valid|possible|state? transitions|exits"];
pub const BEFORE_GROUP_STATE: &str = "when|while|in|from|current|the|state|:|-|--";
pub const AFTER_GROUP_STATE: &str = "state|:|-|--";
/// What the columns of such a table hold, once its cells are parted at their arrows.
pub const EXIT_COLUMNS: [&str; 3] = ["state", "event", "next state"];
pub const STARTS_ARC_CONDITION: &str = "when|if|on|upon|after";
pub const BRACKETED_IF: &str = "}? else? if (";
/// At the head of an entry's description, these are followed by its event.
pub const NAMES_TRIGGER: &[&str] = &["triggered|caused by", "trigger|cause :"];
pub const AFTER_MACHINE_NAME: &str = "for|of|in|the|and|at|on|.|:|,";
pub const CONTINUED: &str = "continued|cont|cont'd|contd";
/// With one of these, an action is the condition of its row.
pub const STATES_A_CASE: &str = const_format::concatcp!(OUTCOMES, "|is|are|if|ok");
pub const STATE_TABLES: &[&str] = &["state|transition|state-transition ~table|matrix"];
/// A statement of one of these words skips the code after it.
pub const EXITS_BLOCK: &str = "return|break|continue|exit";
