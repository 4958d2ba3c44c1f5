//! What makes a passage less than a rule, or narrows it; and the words around a move that do neither.

/// Modals of what might be, rather than of what is required or allowed.
pub const HYPOTHETICALS: &str = "would|could|might";
pub const HEDGES: &str = "typically|generally|usually|normally|often|possibly|probably|sometimes|eventually|presumably|perhaps|ideally|seldom|rarely|hardly|~assume|~believe|~think|~expect|~appear|~seem|~pretend";
pub const PAST: &str = "was|were|had|did|been|used|formerly|previously|historically|originally|once";
pub const RESPECTIVELY: &str = "respectively";
pub const INSTEAD: &str = "instead|ignore|ignores";
/// After one of these verbs, a second verb joined by "and" is no order of its own.
pub const EMBEDS_VERB: &[&str] = &[
    "~allow|~permit|~enable|able|unable|~want|~wish|~intend|~fail|~refuse|forbidden|prohibited",
    "~try|~attempt|~choose|~decide|used to",
];
/// Before "to cause", these leave open whether the move comes about, or deny it.
pub const UNDERTAKES: &str =
    "~fail|~try|~attempt|~cease|used|unable|insufficient|unlikely|meant|intended|supposed";
pub const TO_CAUSE: &[&str] = &[const_format::concatcp!("to ", super::CAUSES)];
pub const COMPLEMENTISERS: &str = "that|whether";
/// These report what somebody says or thinks.
pub const REPORTS: &[&str] = &[
    "~specify|~say|said|~state|~require|~suggest|~propose|~claim|~argue|~assume|~believe|~think|thought|~recommend|~define|~describe|~mandate|~suppose|~imagine that",
    "specified|said|stated|says|suggested|proposed|read|reads :",
    "true|case|false|misconception|myth that",
];
pub const EXAMPLES: &[&str] = &[
    "for example|instance",
    "e.g",
    "suppose|assume|consider|imagine",
    "as an example",
    "in this|the|our example|scenario",
];
/// Another document, another version, or another design.
pub const FOREIGN: &[&str] = &[
    "earlier|previous|prior|older|old|original|former|future|later|subsequent|other|alternative|proposed|initial|first ~version|~revision|~draft|~specification|~design|~edition|~extension|~document|~proposal|~release|~protocol|~implementation",
    "rfc",
    "in the past|future",
    "in theory|principle",
];
/// These say that something is not, or is no longer, how it is done.
pub const REJECTIONS: &str = "obsolete|obsoleted|deprecated|incorrect|incorrectly|wrong|wrongly|mistake|mistakenly|erroneous|erroneously|bug|non-compliant|noncompliant|non-conforming|nonconforming|non-conformant|forbidden|prohibited|disallowed|withdrawn|superseded|historic|historical|retired|rescinded|revoked|retracted|repealed|struck|stricken|discontinued|void|violates|violation|hypothetical";
/// The same, where the sentence is plainly about a rule.
pub const DISOWNS: &[&str] = &[
    "is|are|was|were|been now? invalid|illegal|rejected|removed|replaced|abandoned|dropped|deleted|impossible|unsupported|false",
    "is|are|was|were an? error|errors",
    "not|never|longer be? allowed|permitted|supported|valid|implemented|adopted|followed|correct|true|normative-text",
    "must|shall|should|does|do|can|will not|never occur|happen|apply|hold",
    "must|shall|should not be used|done|taken|made",
    "never|cannot|longer ~occur|~happen|~apply|~hold",
    "not|longer a? part of",
    "not|longer normative|binding",
    "not|longer in force|effect",
    "rejected it|them",
    "no such state? ~rule|~transition|~behavior|~behaviour",
    "~decide against",
];
/// These take a rule away.
pub const WITHDRAWS: &str = const_format::concatcp!(
    REJECTIONS,
    "|~remove|~delete|~withdraw|~deprecate|~obsolete|~eliminate|~forbid|~prohibit|~abolish|~drop|~replace|~supersede"
);
pub const APPLIES_ONLY: &[&str] = &[
    "~apply|~hold|~occur|~happen|applicable|valid|allowed|permitted|possible|done|taken|made|used|performed|relevant only|solely|exclusively|just",
    "only|solely ~apply|~hold|~occur|~happen|applicable|valid|allowed|permitted|possible|done|taken|made|performed|relevant",
    "not|never be? apply|occur|happen|hold|done|taken|made|allowed|permitted if|when|to|for|unless|while|in",
    "is|are limited|restricted|subject|specific to",
    "is|are conditional|contingent on|upon",
    "~transition|~rule is|are defined for",
];
pub const LIMITS: &str = "only|unless|except|solely";
/// In a sentence about a rule, these limit it.
pub const STRONG_LIMITS: &str = "only|unless|except|solely|requires|presupposes|assumes|provided|depends";
pub const EXCEPTS: &[&str] =
    &["however|but|except|unless|only|nevertheless", "the|an|one only? exception", "as an exception"];
pub const CONFORMING: &[&str] = &[
    "conforming|conformant|compliant to|with this",
    "conforming|conformant|compliant ~implementation|~client|~server|~node",
];
pub const BEFORE_REMARK: &[&str] = &["note :|that", "(", "at least ,?"];
pub const THAT_RULE: &[&str] = &[
    "this|that|these|those|such a? state? ~transition|~behavior|~behaviour|~rule|~requirement|~sentence|~statement|~design|~approach|~move|~change|text|~table|~figure|~diagram|~step|~procedure|~proposal|~idea|~scheme|~provision|~paragraph|~row|~arc|~arrow|~reaction|handling|guidance|advice|wording",
    "the above|preceding|foregoing|aforementioned|aforesaid|above-mentioned",
    "the ~transition|~behavior|~behaviour|~rule|~mechanism|~procedure|~approach|~design|text|~step described|given|stated? above",
    "just described|given|stated|specified|defined|mentioned",
    "none of this",
];
pub const THIS_SECTION: &[&str] =
    &["this section|subsection|appendix|annex|chapter|extension|clause|subclause"];
pub const WHAT_FOLLOWS: &[&str] = &[
    "this section|subsection|appendix|annex|chapter|extension|clause|subclause",
    "following|below|follows",
    "what|that|which ~follow",
    "the next ~paragraph|~sentence|~rule",
    "this paragraph",
    "listed|shown|given|described here|next",
];
pub const INTRODUCES_EXAMPLE: &[&str] = &[
    "is|are|shows|gives|as an? example|examples",
    "following|this ~example",
    "for example|instance ,? consider|suppose|:",
    "suppose|imagine that",
];
pub const MODEL_IMPLEMENTATIONS: &[&str] = &["of? a|an|one? possible|conforming|compliant? implementation"];
pub const DISOWNING_TITLE_WORDS: &str = "~example|~scenario|illustration|walkthrough|changelog|deprecated|obsolete|obsoleted|historic|historical|history|withdrawn|superseded|forbidden|prohibited|non-compliant|non-conforming|nonconforming|faulty|buggy|broken|misbehaving|flawed|incorrect|rescinded";
pub const DISOWNING_TITLES: &[&str] = &[
    "changes from|since|between",
    "changes to this|version",
    "rejected|discarded|abandoned|alternative|future|previous|old|former|earlier ~alternative|~design|~approach|~proposal|work|~version|~behavior|~behaviour|text",
    "~alternative|~design|~approach|~option|~solution considered",
    "common|implementation ~error|~mistake|~bug",
    "~anti-pattern|~pitfall",
    "design alternatives",
    "not to do",
    "not taken|adopted|chosen|pursued|implemented|retained|supported|recommended|allowed|permitted|used|selected",
    "do not",
    "don't|anymore",
    "old way",
    "change log",
    "no longer",
    "removed|eliminated|dropped|deleted from|by|in this",
    "( removed|deleted",
    "invalid|illegal|incorrect|disallowed state? ~transition|~behavior|~behaviour",
];

/// These start words that point elsewhere, or say the same again.
pub const REFERENCES: &[&str] = &[
    "see|cf|i.e|e.g|section|sections|figure|appendix|per|note|refer|which|[",
    "as described|specified|defined|shown|explained|discussed|indicated|depicted|illustrated|follows|well|above|below|per|in|appropriate",
    "described|shown|defined|specified|depicted in figure|section|table",
    "according to",
    "in accordance with",
];
/// After a target, these start words that change nothing.
pub const HARMLESS_TAILS: &[&str] = &[
    "awaiting|waiting|indicating|meaning|pending|thereby|ready",
    "at once",
    "where it|they",
    "right away",
    "in order",
    "with|without no|any? further|delay",
];
/// After a target, these start a guard.
pub const LIMITING_TAILS: &[&str] = &[
    "but? only|solely",
    "with",
    "for the|a|an|that|this|each|all",
    "on the|that|this|each|all",
    "depending|based on|upon",
    "subject to",
    "in this|that case",
];
pub const ASIDE_LIMITS: &[&str] = &["but|and? only|if|unless|provided|when|except|assuming|for"];
pub const RULE_NOUNS: &str = "~transition|~behavior|~behaviour|~rule|~design|~approach|text";
/// With one of these, a sentence speaks of the move.
pub const MOVING: &str = "~transition|~move|~enter|~change|~leave|so|this";
/// Alone in a cell, a note or a label, these take its rule back.
pub const VERDICTS: &str = "retracted|rescinded|revoked|superseded|obsoleted|obsolete|deprecated|forbidden|prohibited|disallowed|withdrawn|removed|historic|never";
pub const SHORT_VERDICTS: &[&str] = &[
    "illegal|invalid|impossible|wrong|incorrect transition?",
    "not allowed|permitted|valid|possible|used|supported",
    "must not occur|happen?",
    "no",
];
pub const THIS_DRAWING: &[&str] = &[
    "this|following|above|next state? transition? ~table|~figure|~diagram|~machine",
    "~table|~figure|~diagram|~transition below|above",
    "these|following ~transition",
    "listed|shown|drawn here|below|above",
    SOME_ENTRIES[0],
    SOME_ENTRIES[1],
];
pub const DENIALS_OF_ACTION: &str = "not|never|cannot";
/// Wherever they stand in a sentence, these point at the rule before it.
pub const POINTS_AT_RULE: &[&str] = &[
    "~do|done|does|~implement|~adopt|~reject|~follow|~allow|~permit|~forbid this|that|so",
    "previous|preceding|last ~sentence|~paragraph|~rule|~statement",
];
/// After "do this" and the like, a noun would be the object. These are none.
pub const AFTER_POINTER: &str =
    ".|,|;|only|if|when|unless|in|for|on|any|anymore|approach|rule|behavior|behaviour";
/// In a sentence about a rule, these put it in doubt.
pub const AGAINST: &[&str] = &[
    "~mistake|~misconception|~myth|~bug|~flaw|wrong|wrongly|rejected|~ignore|~disregard|fiction",
    "merely|just|only an? ~example|~illustration",
    "not the case|normative",
    "not to do",
    "broken|buggy|faulty|naive|non-conforming|non-compliant",
    "not|never|longer ~exist|~adopt|~implement|~do|true|so|used|needed|required",
    "was|were the|a|an|what|how",
    "earlier|previous|prior|older|old|original|former|obsolete ~version|~revision|~draft|~design|~edition|~proposal",
];
/// These take some cases out of the rule before them.
pub const EXEMPTS: &[&str] = &[
    "is|are exempt|exempted|excluded",
    "~disable|~suppress|~override|~waive|~skip|~omit this",
    "is|are an? exception|exceptions",
    "for this to ~happen|~occur|~apply",
    "however , it|they do|does not",
    "the|an|one sole|only|single|main? exception|exceptions",
];
/// Alone before a colon, these head a text that no longer holds.
pub const OLD_TEXT: &[&str] = &["old|original|previous|wrong|incorrect|bad text?"];
pub const PRESUPPOSES: &str = "assumes|presupposes";
pub const READERS: &str = "~reader|familiar|familiarity";
pub const PICKS_CASES: &str = "for|on|with|in|if|when|unless";
pub const FOLLOWING_RULES: &[&str] = &[
    "following|next ~rule|~transition|~behavior|~behaviour",
    "~rule|~transition|~behavior|~behaviour below",
];
pub const STARTS_EXCEPTION: &[&str] = &["but not", "exception|exceptions :"];
pub const APPLIES_WHEN: &[&str] = &["section|rules|rule ~apply when|if|while"];
/// In a sentence about what follows, these say that it is no rule.
pub const DISOWNED_THINGS: &[&str] = &[
    "rejected|abandoned|obsolete|hypothetical|broken|buggy|faulty|naive|non-conforming|non-compliant ~design|~implementation|~behavior|~behaviour|~approach|~client|~server",
    "earlier|previous|prior|older ~version|~draft|~revision specified|said|had|contained|required|stated",
    "unrelated|another|different ~protocol",
    "unlike this",
    "~proposal|~suggestion",
    "~approach|~alternative|~option|~design|~solution was|were",
    "original|former|old ~protocol|~design|~specification",
    "under test",
    "predecessor|forerunner|pre-standard",
    "for comparison|contrast",
    "for the record",
    "fictitious|fictional|imaginary|made-up|invented",
    "~fail the|a? conformance|compliance|interoperability? ~test",
];
/// A word that ends in one of these is no verb with an "s".
pub const NOUN_ENDINGS: &[&str] = &["ss", "us", "sis"];
pub const BEFORE_EXPLAINING_VERB: &str = const_format::concatcp!(
    super::ADVERBS,
    "|is|are|be|will|can|may|should|must|shall|could|might|in|turn|effectively|typically|usually|normally|generally|often|further|,|the|a|an"
);
/// After "this" or "this is", these tell why a rule is there, what comes of it, or where to read on.
pub const EXPLAINS: &str = "~allow|~let|~ensure|~prevent|~avoid|~mean|meant|~cause|~enable|~permit|~help|~make|made|~provide|~give|~guarantee|~result|~lead|~trigger|~indicate|~imply|~complete|~conclude|~end|~start|~begin|~force|~keep|~protect|~reduce|~handle|~cover|~correspond|~include|~involve|~signal|~inform|~tell|~occur|~happen|~take|~serve|~represent|~reflect|~mark|~close|~terminate|~initiate|~send|~set|~clear|~create|~release|~free|~restart|~assure|~minimize|~speed|~save|~simplify|~stop|~continue|~repeat|~follow|~use|~support|~show|shown|~describe|~illustrate|~depict|~discuss|~explain|~specify|~define|~detail|~summarize|~call|known|referred|done|achieved|accomplished|performed|detected|accompanied|intended|designed|because|due|to|so|why|necessary|needed|required|important|useful|normal|usual|expected|similar|analogous|equivalent|identical|same|consistent";
/// After a target, these start words that say what kind of state it is.
pub const STATE_GLOSSES: &[&str] =
    &["a|an|the|its terminal|final|initial|transient|default? state|substate|sub-state"];
/// A section with such a title compares. It may still hold a protocol's rules in its subsections, unless the
/// comparison is with another version.
pub const COMPARING_TITLES: &[&str] = &["differences from|since|between"];
/// These deny nothing about the rule that they speak of.
pub const HARMLESS_DENIALS: &[&str] = &[
    "is|are not considered? an? error|errors|failure|fatal",
    "~need not",
    "is|are not shown|drawn|depicted in|on the|this? state? diagram|figure",
    "does|do|will not affect|alter|imply|mean|require|preclude|prevent|depend|matter",
    "is|are|remains unchanged",
    "is|are the same",
];
/// A sentence that speaks of a rule with one of these, sets it a condition.
pub const SETS_CONDITION: &[&str] = &[
    "before|until|unless|provided|only|except|solely",
    "~precondition|~prerequisite|conditional|contingent|restricted|reserved|confined",
    "required|needed|necessary for|before",
    "is|are assumed",
    "so|as long as",
];
/// A title with one of these says where its rules hold.
pub const LIMITING_TITLES: &[&str] = &[
    "additional|special|extra|optional ~rule|~procedure|~behavior|~behaviour|~requirement|processing|handling for|in|on|when|with",
];
pub const MODES: &str = "~mode";
pub const TITLE_PREPOSITIONS: &str = "in|for|during|under";
/// Where a sentence points at a rule, these may deny it.
pub const DENYING: &str = "not|no|never|none|nothing|neither|cannot|~disregard|~mistake|~warn|~avoid";
/// These deny only that a text is complete.
pub const DENIES_COMPLETENESS: &[&str] = &[
    "not be? explicitly|otherwise|specifically? listed|shown|described|specified|covered|mentioned|included|depicted|drawn|defined|indicated|represented|illustrated|exhaustive|complete|all|limited|necessarily|intended|meant",
    "not ~show|~include|~cover|~list|~depict|~describe|~illustrate|~specify|~define|~address|~discuss|~consider|~contain|~represent|~indicate|~appear",
    "no state? ~transition|~change|~action",
];
/// With one of these, a pointer ahead is one at rules, and at no other things.
pub const POINTS_AT_NEXT_RULE: &[&str] = &[
    "following|next ~rule|~transition|~behavior|~behaviour|~procedure|~sentence|~paragraph|text|is",
    "~rule|~transition|~behavior|~behaviour|~procedure|~mechanism|~sequence|~requirement|~approach|~design|~scenario|~exchange|text|sample|~change|illustrated below",
    "~transition|~change|~behavior|~behaviour listed|shown|given here|below",
    "of this paragraph",
    "what|that|which ~follow",
];
pub const SKIPS: &str = "~skip|~omit";
/// Wherever they stand in a sentence, these set it against the one before.
pub const CONTRASTS_WITH_PREVIOUS: &str = "however|though|nevertheless|nonetheless";
pub const CONTRASTS: &str = const_format::concatcp!(CONTRASTS_WITH_PREVIOUS, "|but");
/// A lead-in that ends in one of these introduces what is not to be done.
pub const SHUNS: &[&str] =
    &["~avoid|~prevent|~shun each|all|any|either|both? of? the following", "~avoid|~prevent|~shun"];
/// A condition that ends in one of these leaves its terms to a list.
pub const LISTED_CONDITIONS: &[&str] = &["the following ~condition|criteria? ~hold|~apply|is|are|have|has|:"];
pub const WE_ASSUME: &[&str] = &["we assume"];
pub const IS_ASSUMED: &[&str] = &["is assumed", WE_ASSUME[0]];
/// In a sentence about its own section, these say that the section no longer holds.
pub const OUT_OF_FORCE: &str = "historical|historic|obsolete|deprecated|withdrawn|rescinded";
/// Besides the nouns for a rule, these name a body of rules.
pub const PROCEDURES: &str = "~procedure|~algorithm|~mechanism";
pub const NONE_OF: &[&str] = &["nothing|none in|of|below|that", "no part of"];
pub const IN_FORCE: &[&str] = &["in force|effect", "normative|binding|valid|~apply|~hold"];
/// After its subject, these set some parties apart from the others.
pub const ACTS_OTHERWISE: &[&str] = &[
    "~behave|~act|~operate|~work differently",
    "~follow|~use|~have a? different|separate ~procedure|~rule|~behavior|~behaviour",
];
/// With a number or a label, these point at a part of a table or a figure.
pub const ENTRY_NOUNS: &str = "~row|~entry|~arrow|~arc|~transition";
/// Between one of them and its label.
pub const LABELLED: &[&str] = &["labeled|labelled|marked|named|for|on"];
pub const PLACES_IN_ORDER: &str = "first|second|third|fourth|fifth|last|final";
pub const SOME_ENTRIES: &[&str] = &[
    const_format::concatcp!(PLACES_IN_ORDER, "|top|bottom two|three? ~row|~entry|~arrow|~arc"),
    "marked|flagged with",
];
pub const NARROWS_PARTY: &str = "that|which|with|without|supporting|using|implementing";
/// Anywhere in the sentence of a move, these say that it is not this protocol's, or not its subject's.
pub const DEVIATES: &[&str] = &[
    "in violation|breach|contravention|defiance of",
    "contrary to",
    ", but not in|under",
    ", and? not the",
    ", rather than the",
];
/// Whatever a sentence next to a rule calls so, it may be that rule.
pub const NO_LONGER_HOLDS: &[&str] = &[
    "is|are|was|were|been now? obsolete|obsoleted|deprecated|rescinded|retracted|superseded|abandoned|historic|historical|hypothetical",
    "no longer ~apply|~hold|~stand|applicable|normative|correct|true|specified|permitted|allowed",
    "for historical|illustration|illustrative",
    "not|never been? adopted|standardized|deployed",
    "was|were considered|evaluated|proposed|tried|discussed",
];
pub const DEMONSTRATIVE_PRONOUNS: &str = "this|that";
/// Next to a rule, in a sentence that names nothing else, these limit that rule.
pub const PROVISOS: &[&str] = &[
    "unless|provided|except|~precondition|~prerequisite|conditional|contingent|proviso|~caveat",
    "so|as long as",
    "only|solely if|when|while|with|for|in|after|once|where",
    "on condition",
    "required|needed|necessary for this",
];
pub const TRANSITION_NOUNS: &str = "transitions|moves|changes|arcs|arrows|rows|entries";
pub const FORBIDS: &[&str] = &[
    "must|shall|should|may not|never",
    "not allowed|permitted|valid|legal",
    "never|illegal|invalid|forbidden|prohibited|disallowed",
];
/// With one of these, a sentence is about what a drawing leaves out, or about one of its signs.
pub const OUTSIDE_DRAWING: &[&str] = &[
    "other|others|blank|empty|marked|unlisted|remaining|some|certain|if|when|where|\"|'",
    "~indicate|~mean|~denote|~represent|~signify|~mark",
    "not be? explicitly? listed|shown|described|specified|covered|mentioned|included|depicted|drawn|defined|in|appear|appearing",
];
pub const DISREGARDS: &str = "~discard|~ignore|~drop";
pub const PARTS_OF_MESSAGES: &str = "field|header|checksum|destination";
/// The wide sign comes last, since a set that ends in the plain one is optional.
pub const QUESTION: &[&str] = &["?|\u{ff1f}"];
/// The reason that follows one of these may be that there is no such rule.
pub const GIVES_REASON: &str = "because|since";
pub const TRANSLATES: &[&str] = &["mapping|correspondence of|between|from"];
pub const DURATIONS: &str = "lifetime|duration|period|interval|seconds|minutes";
pub const TIMER_IS_SET: &[&str] = &["timer set to"];
/// In a lead-in, these say that each item holds only where none before it does.
pub const FIRST_THAT_FITS: &[&str] =
    &["first matching|applicable", "first ~rule|~case|~condition|one that|which matches|applies|holds"];
pub const IS_DISREGARDED: &[&str] = &["is|are|be silently? ignored|discarded|dropped"];
pub const ONLY_IF: &[&str] = &["only if|when|while"];
/// A title such as "With the alarm disabled" ends in one of these.
pub const SWITCHED: &str = "enabled|disabled|on|off";
pub const RESTRICTING: &str = "that|which|who|whose";
/// Before "that" at the start of a lead-in, these are no party.
pub const NOT_A_PARTY: &str = "note|assume|suppose|recall|observe|ensure|verify|check|given|provided|~event|~action|~condition|~transition|~step|~rule|all|those";
pub const FAILS: &[&str] = &["~fail", "is|was unsuccessful", "is|was not successful", "does|did not succeed"];
pub const PICKS_MESSAGES: &str = "with|without|from|that|which|whose|containing|carrying|lacking|for";
/// Before a verb of moving, these forbid the move.
pub const MUST_NOT: &[&str] = &["must|shall|should|may|does|will not", "cannot|never"];
pub const ENTERS_STATE: &[&str] = &["~enter the?", "~move|~transition|~go|~return|~change to|into the?"];
pub const LEAVES_STATE: &[&str] = &["~leave|~exit the?", "~move|~transition out? of|from the?"];
pub const ENDS_PROHIBITION: &str = "while|until|unless|if|when|before|without";
