//! How a text says that a machine moves, stays, or is in a state.

pub const ENTER: &str = "~enter|~re-enter|~reenter|goto";
pub const ENTERS_INTO: &str = "into|in|to?";
pub const GO: &str = "~go|~move|~transition|~transit|~switch|~return|~revert|~change|~proceed|~advance|~progress|~jump|~fall|~shift|steps|stepped";
/// Of those, these need no word "state" beside them, whatever their object.
pub const GO_ANYWHERE: &str = "~transition|~transit|~move|~go|~revert";
/// These move a machine only where the word "state" stands by.
pub const PUT: &str =
    "~set|~put|~place|~bring|brought|~reset|~take|~force|~drive|driven|taken|~update|~pass|~open";
pub const PUT_IN: &str = "~put|~place|~open";
pub const SET: &str = "~set|~reset|~update";
pub const STAY: &str = "~remain|~stay";
pub const CONTINUE: &str = "~continue";
pub const STAYS_IN: &str = "in|at?";
pub const LEAVE: &str = "~leave|~exit";
pub const LEAVES_FOR: &[&str] = &["for|to", "and? ~enter"];
pub const BECOME: &str = "~become";
pub const TO: &str = "to|into";
pub const IN_OR_TO: &str = "in|into|to";
pub const FROM: &[&str] = &["from", "out of"];
pub const ENDS_OBJECT: &str = "and|or|if|when|that|which|from";
pub const SAME_STATE: &[&str] = &["the|its? same|current state", "this|that state"];
pub const IS_UNCHANGED: &[&str] = &["is|remains unchanged", "is not changed|modified", "does not change"];
pub const OF_OWNER: &str = "of the";
pub const ASSIGNMENTS: &str = ":=|<-|=";
pub const WILL_BE: &[&str] = &["will|must|shall|should be", "is", ":"];
pub const IS_ENTERED: &[&str] =
    &["is only|also? entered|reached", "must|shall|should|will|can|may be entered|reached"];
pub const PASSIVE_MOVES: &str = "entered|reached|ignored";
pub const TAKES_PLACE: &[&str] = &[
    "~occur|~happen",
    "~take place",
    "is|are only? triggered|made|taken|caused|executed|performed|initiated|used|done",
];
/// The subject of such a verb, in the description of an entry such as "A to B".
pub const THIS_MOVE: &str = "this|transition|it";
pub const IGNORED: &[&str] =
    &["is|are|be silently? ignored", "does|do not cause a|any? change in|of the? state"];
pub const DOES_NOTHING: &[&str] = &["do|does nothing", "no action", "~ignore|~discard|~drop"];
/// Where one of these stands, a passage may move the machine in a way that the grammar does not know.
pub const MAY_MOVE: &str = "state|states|~enter|~transition|~go|~move|~return|~become|~revert|~switch|~close|~abort|~terminate|~delete|~destroy|~reset|~restart|~tear|shut|~shutdown|~proceed|described|prescribed|specified|section|see|below|above|following|follows|~release|~disconnect|~remove";

pub const PLACE_PREPOSITIONS: &str = "in|from|during";
/// After one of these, "in" and "from" do not say where the machine is.
pub const NO_PLACE_AFTER: &str =
    "~result|~put|~place|~end|~change|~differ|different|described|defined|as|than";
pub const BEFORE_BARE_PLACE: &str = "is|are|while|when|still|if|currently";
pub const STATE_IS: &str = "is|==|=|equals currently|still|already? in?";
pub const STATE_IS_NOT: &[&str] = &["is not", "!="];
/// Just before a source phrase, these show that the machine is not there now.
pub const NOT_IN_PLACE: &str = "not|been|came|other";
/// Before "is in", these show that the state is somebody else's, or a past one.
pub const OTHERS: &str = "other|another|remote|partner|partner's|peer's|previously|had|been|came|no|all|received|receives|whose|not|!=|some|any|last|previous|new|next|each";
pub const NOBODY: &str = "no|there|none|nothing|neither";

pub const CAUSES: &str = "~cause|~force|~trigger|~result|~lead|~drive";
pub const MAKES: &str = "make|makes";
pub const RELATIVE_CAUSES: &str = "which|causing";
pub const BEFORE_CAUSING_VERB: &str =
    const_format::concatcp!(super::MODALS, "|", super::ADVERBS, "|to|which|,|thereby");
pub const BEFORE_CAUSE_HELPERS: &str = "to|which|,|thereby";
pub const BEFORE_CAUSED_MOVE: &str = "to|be";
pub const THIS_FACT: &[&str] = &["this|it|that|these ~event|~action|~message?", "doing so"];
pub const MOVE_NOUNS: &str = "transition|change|move|return";
pub const BEFORE_MOVE_NOUN: &[&str] = &["a|an|the|this immediate? state?"];
pub const MAKES_MOVE: &[&str] = &["~make|~perform|~do|~take a|an|the state?", "there is a state?"];
pub const BEFORE_STATE_NOUN: &str = "new|next|resulting";
/// The words that may stand between a subject and its verb, and leave the clause a rule.
pub const HELPERS: &[&str] = &[
    "must|should|shall|may|will|can|is|are|be|gets|:",
    super::ADVERBS,
    "only",
    "has|have|needs|need|ought|is to",
    "required|expected|obliged to",
];
pub const PRESENT_IN_ED: &str = "proceed";
pub const WAYS_OUT: &[&str] = &["ways to exit|leave", "transitions|ways out of", "transitions from"];
pub const FROM_THERE: &[&str] = &["from there|here ,"];
/// Before "in A", these make a whole clause that says where the machine is.
pub const STARTS_IN: &str = "starts|begins|is|initially";
pub const STATE_IS_LEFT: &[&str] = &["state is also? left|exited", "leaves|exits this|the state"];
pub const FROM_ANY_OTHER: &[&str] = &["from any|all|every other state|states"];
/// Beside a state's name, one of these suggests a move, in whatever construction.
pub const MOVE_CUES: &str = const_format::concatcp!(
    ENTER,
    "|",
    GO,
    "|",
    STAY,
    "|",
    LEAVE,
    "|",
    BECOME,
    "|~put|~place|~mark|~set|~reach|next|~cause"
);
/// In a section about a machine, these suggest a move although they name no known state.
pub const NEXT_STEPS: &[&str] =
    &["~go|~move|~transition|~return|~proceed back? to|into", "~enter|goto", "next|new state", super::ARROWS];
/// A verb after "and" with one of these goes on with a condition, and starts no new clause.
pub const OBSERVES: &str = "determines|finds|detects|notices|discovers|sees|learns|receives";
/// These give something a state: "marks it as B", "is considered B".
pub const DEEM: &str = "~mark|~declare|~consider|~deem";
pub const BEFORE_DEEMED_STATE: &[&str] = &["to be in?", "as being? in?"];
/// After a move, a sentence with one of these goes on in the state that was entered.
pub const WAITS: &str = "~wait|~await";
pub const VALID_IN: &[&str] = &["is|are only? valid|allowed|permitted|legal only? in"];
pub const IS_LEFT_FOR: &str = "is left|exited for";
pub const DOES_NOT_MOVE: &[&str] = &["do nothing", "no action|change"];
pub const MAKES_THIS_MOVE: &[&str] = &["~make|~take|~perform this transition"];
pub const BEFORE_MOVING_VERB: &str = const_format::concatcp!(super::MODALS, "|", super::PRESENT_COPULAS);
pub const ENDS_STATEMENT: &str = ".|;";
pub const BEFORE_SUBJECT_PLACE: &str = "that|which|is|,";
pub const MOVING_VERBS: &str = const_format::concatcp!(ENTER, "|", GO, "|", LEAVE, "|left|reached");
pub const STATE_PREFIX_WORDS: &str = "the|a|an|state|either|\"|'|`";
/// Straight before a state's name, these make it the goal or the start of a move.
pub const BEFORE_GOAL: &str =
    const_format::concatcp!("to|into|in|as|from|be|is|", ENTER, "|", LEAVE, "|", BECOME, "|~reach");
pub const TRANSITION: &str = "~transition";
pub const STATE_TRANSITION: &str = "state? transition";
pub const ARC_JOINTS: &str = const_format::concatcp!(super::ARROWS, "|to");
/// After one of these comes the "to" or the "from" of a move.
pub const MOVE_IS_MADE: &[&str] = &[
    "transition|change must|shall|should|will? is|be made|performed",
    "transition|change occurs",
    "~go|~move on",
];
/// Before a state that is called one, these say that the machine comes to be there.
pub const ARRIVES_IN: &[&str] =
    &["end|ends up in", "reaches|assumes", "drop|drops back to|into", "is now|then in", "arrives in|at"];
pub const KEPT_IN: &str = "kept in";
pub const LEAVES: &str = "leaves|exits";
pub const BEFORE_INTERPOSED_PLACE: &str = ", while|when|whilst";
pub const AFTER_GAPPED_MOVE: &str = "if|when|on|upon|after|otherwise";
/// With one of these before "until", a clause says no more than where the machine is.
pub const RESTS: &str = "is|waits|sits|rests";
/// What follows one of these is the move that ends what is done on an event.
pub const BEFORE_LAST_STEP: &[&str] = &["before", "prior to"];
pub const RESPONDS: &str = "~respond|~react";
/// A subject that ends in one of these, after a name, is an event and no party.
pub const ACTING_EVENTS: &str = "command|event|primitive";
pub const BEFORE_CAUSED_PARTY: &str = "in|to";
pub const BRINGS_ABOUT_STATE: &[&str] = &["~result in", "~lead to", "~cause|~trigger|~force entry into|to"];
pub const TO_BE_ENTERED: &str = "to be entered";
pub const OWN_STATUS: &str = "its status";
/// Straight after a move, these start its event, if that is called a message or a request.
pub const BY_MEANS_OF: &str = "on|following|via|through|with";
pub const SAYS_START: &str = "starts|begins|initially";
/// Before "to B", these show that a sentence goes on to another state.
pub const BEFORE_FURTHER_GOAL: &str = "and|or|then|,";
/// With one of these, a later verb may be another's, or only one of two things that are done.
pub const SPOILS_SHARING: &str = "either|or|~tell|~ask|~instruct|~request|~order|~allow|~let";
pub const OR_ELSE: &[&str] = &[", or"];
pub const PASSES_THROUGH: &[&str] = &["~pass|~go|~move through|via"];
