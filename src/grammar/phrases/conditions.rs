//! How the clauses of a sentence are opened, joined and ended.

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
    /// What follows is no trigger, but narrows the rule.
    Narrows,
    /// What follows goes against the main clause in some way.
    Despite,
}

impl Opener {
    pub fn is_aside(self) -> bool {
        matches!(self, Self::Aside | Self::Narrows | Self::Despite)
    }
}

pub const OPENERS: &[(&str, Opener)] = &[
    ("both? before and|or after", Opener::While),
    ("in response|reaction to", Opener::Upon),
    ("in the? event|case of", Opener::Upon),
    ("in the? event|case that|where|when", Opener::If),
    ("in case", Opener::If),
    ("as a|the result of", Opener::Upon),
    ("due to", Opener::Upon),
    ("contingent on|upon", Opener::Upon),
    ("as soon as", Opener::When),
    ("each|every time", Opener::When),
    ("the first|next time", Opener::When),
    ("as|so long as", Opener::While),
    ("even if|when|though", Opener::Aside),
    ("regardless|irrespective of", Opener::Aside),
    ("provided|assuming|given that", Opener::If),
    ("on condition that", Opener::If),
    ("provided|assuming", Opener::If),
    ("if ,? and only if ,?", Opener::If),
    ("only|either? if|iff", Opener::If),
    ("only|either? when|whenever|once", Opener::When),
    ("only|either? upon|after", Opener::Upon),
    ("unless", Opener::Unless),
    ("except|save if|when|where", Opener::Unless),
    (WHILE, Opener::While),
    ("until|before|where|without", Opener::Narrows),
    ("subject to", Opener::Narrows),
    ("conditional|conditioned|dependent on|upon", Opener::Narrows),
    ("because|since|whether", Opener::Aside),
    ("prior to", Opener::Aside),
    ("in order to", Opener::Aside),
    ("in an attempt|effort to", Opener::Aside),
    ("so that", Opener::Aside),
    ("although|though|whereas", Opener::Despite),
];
pub const WHILE: &str = "while|whilst";
pub const CONDITION_WORDS: &str = "if|when|while|unless|whenever|provided|except";
/// Before an event's noun, these open a condition.
pub const EVENT_PREPOSITIONS: &str = "on|at|by|following";
/// A phrase that opens a sentence with one of these picks out some cases.
pub const NARROWING_PREPOSITIONS: &str = "for|with|during|at";
/// So does one that ends in one of these.
pub const CIRCUMSTANCES: &str = "~case|~mode|~situation|~role|~phase|~condition|~circumstance";

pub const ELSE: &str = "otherwise|else|elseif|elif|elsif";
pub const ELSE_IF: &str = "elseif|elif|elsif";
pub const ASKS: &str = "whether";
pub const ENDS_QUESTION: &str = ".|;|(";
pub const IF_NOT: &[&str] = &["if not|no ,"];
pub const IF_SO: &[&str] = &["if so|yes ,"];
pub const BUT_ONLY_IF: &[&str] = &["but only if|when"];
pub const THEN_OR_ELSE: &str = "then|otherwise|else";
pub const AFTER_IF: &str = "then|,";
/// After these, any condition of the sentences before no longer holds.
pub const REGARDLESS: &[&str] = &["in any|either|all|both ~case", "regardless"];
/// These point back to the condition of the sentence before.
pub const ANAPHORS: &[&str] = &[
    "in this|that|which|such case|event|situation",
    "in such a case|situation",
    "at this|that|which point|time",
    "if so|yes",
    "after which",
    "whereupon",
    "as a result ,",
    "as a result of this|these calculation|action|actions|step|steps? ,",
];
/// A sentence that starts with one of these is no longer about the event before it.
pub const LATER: &str = "eventually|later|subsequently|afterwards|meanwhile|alternatively";
/// After a move, a sentence that starts with one of these tells what happens next.
pub const NARRATES: &str = "once|after|then";
/// Phrases at the head of a sentence that guide the reader and narrow nothing.
pub const DISCOURSE: &[&str] = &[
    "in addition|particular|general|turn|short|summary|contrast|other|fact|essence|effect",
    "on the other hand",
    "at any time|point|moment",
    "for the? ease|simplicity|clarity|completeness|brevity|purposes|purpose|sake|reference|consistency",
    "for this|that reason",
    "as described|specified|shown|defined|illustrated|noted|depicted",
    "that is",
    "stated|put differently|otherwise|simply",
    "to avoid|prevent|ensure",
];
/// These say that what follows is so.
pub const AFFIRMS: &[&str] = &["note that", "this means that"];
pub const ORDINALS: &str = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|next|finally";

pub const AFTER_CONDITION: &str = ",|and|then|:|still|while";
pub const AFTER_LEADING_CONDITION: &str = "then|;|:|{";
pub const BEFORE_TRAILING_CONDITION: &str = ",? but?";
pub const ENDS_CLAUSE: &str = ";|:|otherwise|else";
pub const LEADS_IN: &str = ":|,|then|{";
/// A condition that ends in one of these is whole, so a subject after it starts the main clause.
pub const ENDS_CONDITION: &str = ")|state|event|message|expires|fires|occurs|arrives|received|detected";
/// No condition ends in one of these.
pub const LEADS_TO_VERB: &str = "to|longer";
pub const SUBJECT_STARTS: &str = "the|it|its";
pub const NOUN_PHRASE_STARTS: &str = "the|it|a|an|its";
pub const NOT_IN_SUBJECT: &str = "of|to|that|which|and|or|is";
/// Before a source phrase that opens its clause.
pub const BEFORE_FRONTED_PLACE: &str = "still|while|when|once|whilst";
/// Two conditions that differ only in these are opposites.
pub const POLES: &str = "not|no|true|false|on|off|zero|non-zero|nonzero|does|0|1";
pub const PARTICIPLE_OPENERS: &str = "provided|assuming";
pub const AFTER_PARTICIPLE_OPENER: &str = "that|the|it|a|an|no|there|,";
/// At the head of a sentence, these say "if".
pub const INVERTED_IF: &str = "should the|a|an|it";
/// A sentence that opens with one of these is about the machine as a whole.
pub const IN_THE_MACHINE: &[&str] = &["in the|this state? machine|fsm|diagram|figure"];
pub const POINTS_AT_DRAWING: &str = "shown|given|depicted|in|of|figure|above|below";
/// After one of these, a verb is not that of the main clause.
pub const SUBORDINATORS: &str = const_format::concatcp!(
    CONDITION_WORDS,
    "|",
    super::RELATIVES,
    "|once|until|before|after|because|since|as|time|upon|where"
);
/// Before a colon, these leave the condition to the list under them.
pub const BARE_OPENERS: &[&str] = &["if|when|whenever either?"];
pub const IN_LISTED_CASES: &str = "in|under the following cases|situations|circumstances";
pub const EXCEPTS_CASE: &str = ", in which|that case|event";
pub const AFTER_LISTED_NAMES: &str = "flags|bits|options|fields";
pub const INQUIRES: &str = "see|checks|determine|determines|tests";
/// Before "in state A", these say no more than that A is the source.
pub const WAS_BEFORE: &[&str] = &["it was previously"];
/// A sentence that starts with one of these stands under no earlier condition.
pub const STANDS_ALONE: &[&str] = &["note", "by? default"];

/// What parts the clauses of a series such as "if A, B, and C".
pub const SERIES_PAUSES: &str = ",|;";
pub const LEADS_TO_MAIN: &str = ",|:";
/// A clause with one of these gives an order or a leave, and is no condition.
pub const OBLIGING: &str = "must|should|shall|may|will";
/// A lead-in that starts with one of these says for which cases its list holds.
pub const CASE_PREPOSITIONS: &str = "for|with|during";
pub const POINTS_AT_NO_CASE: &str =
    "example|instance|each|every|all|any|reference|completeness|clarity|comparison|contrast";
/// After a clause with one of these, a condition tells what was found.
pub const EXAMINES: &str = "~check|~verify|~test|~examine|~inspect|~compare|~validate";
/// A condition with one of these adds to the condition before.
pub const ADDS_CONDITION: &str = "also|additionally|furthermore|moreover";
/// A sentence with one of these is no longer about the last event.
pub const ANOTHER_MATTER: &[&str] = &["at any time", "handled|treated|processed differently"];
pub const OUTSIDER_MAY: &[&str] = &["the|a|an user|administrator|operator|application may|can"];
