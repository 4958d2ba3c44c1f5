//! Function words and punctuation.

pub const ARTICLES: &str = "the|a|an|its|their";
pub const POSSESSIVES: &str = "its|their";
pub const INDEFINITES: &str = "a|an|any|some";
pub const DETERMINERS: &str = "the|a|an|its|their|this|that|each|every|either|both|all|any|our";
pub const PRONOUNS: &str = "it|they|we|itself|you|one|this";
pub const SUBJECT_PRONOUNS: &str = "we|they|he|she";
pub const COPULAS: &str = "is|are|was|were|be|being|been";
pub const PRESENT_COPULAS: &str = "is|are|be|gets";
pub const MODALS: &str = "must|should|shall|may|will|can|cannot|would|could|might";
pub const AUXILIARIES: &str = "is|are|was|were|be|has|have|had|does|do|did|must|should|shall|may|will|can|cannot|would|could|might|==|=|!=|<|>|<=|>=|=<";
pub const HAS: &str = "has|have|having";
pub const DO: &str = "do|does";
pub const VERB_DENIALS: &str = "not|never|doesn't|don't|won't|can't";
pub const NEGATIONS: &str =
    "not|never|cannot|no|nor|neither|without|doesn't|don't|isn't|won't|can't|!=|~prevent|~avoid|rather";
pub const PREPOSITIONS: &str =
    "in|for|on|with|from|during|at|by|under|over|per|within|according|among|through|via|outside";
pub const FUNCTION_WORDS: &str = "of|to|in|on|at|by|for|from|with|and|or|but|if|when|that|which|who|as|than|so|how|why|what|whether|following";
pub const VERB_PARTICLES: &str = "of|off|up|down|out|away";
pub const RELATIVES: &str = "that|which|who|whose|how|why|what|whether";
pub const CONJUNCTIONS: &str = "or|and|but";
pub const COORDINATORS: &str = "and|but";
pub const AND: &str = "and|&&|but";
/// Adverbs that say when or how a thing is done, and never whether.
pub const ADVERBS: &str = "also|then|immediately|directly|first|always|simply|now|just|automatically|finally|instead|again|therefore|thus|still|silently|subsequently|back|straight|implicitly|explicitly|unconditionally|atomically|internally|promptly|successfully|hence|consequently|quickly|gracefully|locally|temporarily|permanently|likewise|similarly|next";
pub const ADVERBS_AND_COMMAS: &str = const_format::concatcp!(ADVERBS, "|,");
/// Words that join clauses and change nothing.
pub const CONNECTIVES: &str = "and|then|but|so|also|,|:|;|furthermore|moreover|however|additionally|finally|next|similarly|likewise|thus|therefore|hence|consequently|specifically|conversely|alternatively|subsequently|afterwards|initially|lastly|-|--|{|}";
pub const NEW: &str = "new|next|resulting";
pub const ANY: &str = "any|all|*";
pub const STILL: &str = "still|currently|already|either|now";

pub const PAUSES: &str = ",|;|:";
pub const PAUSES_AND_STOPS: &str = ",|;|:|.";
pub const STOPS_AND_COMMAS: &str = ".|,";
pub const DASHES: &str = "-|--";
pub const ARROWS: &str = "->|-->|--->|=>|==>|\u{2192}";
pub const OPENING_BRACKETS: &str = "(|[|<";
pub const CLOSING_BRACKETS: &str = ")|]|>";
pub const LIST_JOINTS: &str = ",|and|or";
pub const LAST_LIST_JOINTS: &str = "or|and|/";
pub const LIST_SEPARATORS: &str = ",|;";
pub const OR_OR_COMMA: &str = "or|,";
pub const CLAUSE_JOINTS: &str = ",|and|then";
pub const COMPARISON_SIGNS: &str = "=|==|!=|<|>|<=|>=";
pub const QUOTES: &str = "'|\"";
pub const DEFINITES: &str = "the|this|that";
pub const AND_OR: &str = "and|or";
