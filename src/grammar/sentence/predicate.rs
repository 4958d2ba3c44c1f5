//! Gives each word around a move its job. This is an allow-list: a word without a job is an objection.

use super::cause::{BeforeMove, Cause, agent, before_move};
use super::{Part, Qualifier, has_verb, tail};
use crate::grammar::effects::is_action;
use crate::grammar::matcher::unbracketed;
use crate::grammar::moves::{Move, Syntax, says_state, waits};
use crate::grammar::parties::{self, Subject};
use crate::grammar::phrases::*;
use crate::grammar::remarks::{denies_next_rule, is_against};
use crate::grammar::{Phrase, Survey, trim};
use crate::rule::{Level, Reason, Span};
use crate::text::{Excerpt, Token};

/// The jobs of the words of a main clause that holds a move.
#[derive(Default)]
pub struct Predicate<'a> {
    /// Who or what moves.
    pub mover: Vec<Token<'a>>,
    pub cause: Option<Cause<'a>>,
    pub level: Option<(Level, Excerpt)>,
    /// Words that narrow the rule, and are kept as guards.
    pub limits: Vec<Excerpt>,
    /// Words that deny the rule, or have no job.
    pub objections: Vec<(Excerpt, Reason)>,
}

/// Whether a remark is a list of symbols without spaces, as in "the (S,G,rpt) machine".
fn is_argument_list(words: &[Token]) -> bool {
    words.has(",") && words.iter().skip(1).all(|word| !word.spaced)
}

struct Account<'p, 'a> {
    survey: &'p Survey,
    found: Predicate<'a>,
}

impl<'a> Account<'_, 'a> {
    fn object(&mut self, words: &[Token], reason: Reason) {
        self.found.objections.push((Excerpt::of(words), reason));
    }

    /// Objects to some words, for the most telling reason.
    fn refuse(&mut self, words: &[Token]) {
        let reason = if words.has(NEGATIONS) {
            Reason::Negated
        } else if words.has(HYPOTHETICALS)
            || words.has(HEDGES)
            || words.has(PAST)
            || words.has(RELATIVES)
            || words.ends("to")
        {
            Reason::NotARule
        } else {
            Reason::Unaccounted { words: words.render() }
        };
        self.object(words, reason);
    }

    /// A remark in parentheses may point elsewhere, explain, or narrow.
    fn parenthesis(&mut self, remark: &[Token]) {
        let words = unbracketed(remark);
        if words.has(REJECTIONS) {
            self.object(remark, Reason::NotARule);
        } else if words.after_any(0, ASIDE_LIMITS).is_some() {
            self.found.limits.push(Excerpt::of(&words));
        } else if words.after_any(0, REFERENCES).is_none()
            && !words.iter().all(|word| word.is_marked() || !word.is_word() || word.is(OPTIONALLY))
            && !is_argument_list(&words)
        {
            self.refuse(&words);
        }
    }

    /// Accounts for the remarks among some words, and returns the others.
    fn without_remarks(&mut self, words: &[Token<'a>]) -> Vec<Token<'a>> {
        for remark in words.chunk_by(|a, b| a.aside == b.aside).filter(|run| run[0].aside && run[0].spaced) {
            self.parenthesis(remark);
        }
        words.iter().filter(|token| !token.aside).cloned().collect()
    }

    fn subject(&mut self, words: &[Token<'a>]) {
        match parties::subject(words, self.survey) {
            Subject::Plain => {}
            Subject::Narrowed => self.found.limits.push(Excerpt::of(words)),
            Subject::Deviant => self.object(words, Reason::NotARule),
            Subject::Unknown => self.refuse(words),
        }
        if !words.is_empty() {
            self.found.mover = words.to_vec();
        }
    }

    /// Strips the modals and adverbs from the end of the words before a verb.
    fn helpers<'w>(&mut self, mut words: &'w [Token<'a>]) -> &'w [Token<'a>] {
        loop {
            let start =
                (words.len().saturating_sub(3)..words.len()).find(|&at| words[at..].is_wholly(HELPERS));
            let Some(start) = start else { return words };
            if let Some(level) = Level::of(&words[start].text) {
                self.found.level = Some((level, Excerpt::of(&words[start..=start])));
            }
            words = &words[..start];
        }
    }

    /// "... causes the door to move", "... results in a transition", "... moves the door".
    fn caused(&mut self, rest: &[Token<'a>], verb: Option<Span>, moving: &Token) {
        let verb = rest.iter().position(|word| Some(word.span) == verb).unwrap_or(rest.len());
        // "... is enough to move the door" and "... moved the door" state no rule outright.
        let main = rest.get(verb).unwrap_or(moving);
        if main.lower.ends_with("ed") && !main.is(PRESENT_IN_ED) && !rest.has(PRESENT_COPULAS)
            || verb == rest.len() && rest.ends("to")
        {
            self.object(std::slice::from_ref(main), Reason::NotARule);
        }
        let helpers = trim(&rest[..verb], BEFORE_CAUSE_HELPERS, "");
        if !self.helpers(helpers).is_empty() {
            self.refuse(helpers);
        }
        let caused = trim(rest.get(verb + 1..).unwrap_or_default(), BEFORE_CAUSED_PARTY, ADVERBS);
        if !caused.is_wholly(BEFORE_MOVE_NOUN) {
            self.subject(trim(caused, "", BEFORE_CAUSED_MOVE));
        }
    }

    /// The subject and the helpers of a move that nothing is said to cause.
    fn uncaused(&mut self, before: &[Token<'a>], words: &[Token], syntax: Syntax, takes_place: bool) {
        let verb = &words[0];
        if verb.is(MOVE_NOUNS)
            && let Some(noun) = before.find(MAKES_MOVE).filter(|found| found.end == before.len())
        {
            let subject = self.helpers(&before[..noun.start]);
            return self.subject(subject);
        }
        if (verb.is(MOVE_NOUNS) || syntax == Syntax::Named) && before.is_wholly(BEFORE_MOVE_NOUN) {
            if !takes_place && words.after_any(0, MOVE_IS_MADE).is_none() && !before.ends("state") {
                self.object(before, Reason::NotARule);
            }
            return;
        }
        let subject = self.helpers(before);
        let is_passive = before[subject.len()..].has(PRESENT_COPULAS);
        let is_verb = [ENTER, GO, PUT, STAY, LEAVE, BECOME, DEEM].iter().any(|verbs| verb.is(verbs));
        let is_past =
            verb.lower.ends_with("ed") && !verb.is(PRESENT_IN_ED) && !is_passive && !verb.is_marked();
        if is_verb && (is_past || verb.lower.ends_with("ing") && !before.is_empty()) {
            self.object(std::slice::from_ref(verb), Reason::NotARule);
        }
        // In code, "door->state" is the door's.
        let subject = if subject.ends("->") { &[] } else { subject };
        // In "the new state is B", the move starts at the subject's last word.
        self.subject(if says_state(verb) { trim(subject, "", BEFORE_STATE_NOUN) } else { subject });
    }

    /// The words after the target.
    fn tail(&mut self, words: &[Token]) {
        let words = trim(words, ADVERBS_AND_COMMAS, CLAUSE_JOINTS);
        if let Some(end) =
            words.after_any(0, TAKES_PLACE).or_else(|| crate::grammar::notes::mark_at(words, 0))
        {
            return self.tail(&words[end..]);
        }
        let is_harmless = tail::is_harmless(words);
        if words.has(REJECTIONS) || is_harmless && is_against(words) {
            self.object(words, Reason::NotARule);
        } else if tail::is_limit(words) || is_harmless && words.has(LIMITS) {
            self.found.limits.push(Excerpt::of(words));
        } else if !is_harmless {
            self.refuse(words);
        }
    }

    /// The clauses before the move, which is in the last of some parts. They may report it, or lend it their modal.
    fn earlier(&mut self, tokens: &[Token<'a>], parts: &[Part], shares_subject: bool) {
        let earlier = &parts[..parts.len() - 1];
        for (index, part) in earlier.iter().enumerate() {
            let body = &tokens[part.body.clone()];
            let is_clause = has_verb(body)
                || part.movement.is_some()
                || body.iter().any(|token| is_action(token) || token.lower.ends_with('s'));
            let opens_quotation = body.last().is_some_and(|last| last.is_quote() && last.spaced);
            if body.ends(COMPLEMENTISERS)
                || opens_quotation
                || tokens[part.body.start..tokens.len().min(part.body.end + 1)].find(REPORTS).is_some()
                || tokens.at(part.end, ":") && (body.has(REJECTIONS) || denies_next_rule(&tokens[..part.end]))
            {
                self.object(body, Reason::NotARule);
            } else if !is_clause && part.is_subject_of(&parts[index + 1], tokens) {
                let own = std::mem::take(&mut self.found.mover);
                self.subject(body);
                if !own.is_empty() {
                    self.found.mover = own;
                }
            } else if index == 0
                && part.lead.is_empty()
                && !body.is_empty()
                && !is_clause
                && !tokens.at(part.end, ":")
            {
                self.refuse(body);
            }
        }
        if !shares_subject {
            return;
        }
        // In "it waits for a key, and opens", it opens only once the key is there.
        let awaited = earlier.last().map(|part| &tokens[part.body.clone()]).filter(|body| waits(body));
        self.found.limits.extend(awaited.map(Excerpt::of));
        for part in earlier.iter().rev() {
            let body = &tokens[part.body.clone()];
            let verb = body
                .iter()
                .position(|token| !token.aside && !token.is_marked() && is_action(token))
                .unwrap_or(body.len());
            let helpers = &body[..verb];
            // In "it does not answer but moves", the denial ends at the "but".
            let is_contrasted = tokens.at(tokens.skip(part.end, ","), "but");
            if helpers.has(NEGATIONS) && !is_contrasted
                || helpers.has(HYPOTHETICALS)
                || helpers.has(HEDGES)
                || body.find(EMBEDS_VERB).is_some()
            {
                return self
                    .object(body, if helpers.has(NEGATIONS) { Reason::Negated } else { Reason::NotARule });
            }
            let subject = trim(
                &helpers[..helpers.iter().position(|token| token.is(AUXILIARIES)).unwrap_or(verb)],
                "",
                ADVERBS,
            );
            if !subject.is_empty() || part.fresh || !part.lead.is_empty() {
                // The subject of "X is sent" is no subject of the order that follows it.
                if verb < body.len()
                    && !helpers.has(COPULAS)
                    && parties::subject(subject, self.survey) != Subject::Unknown
                {
                    self.subject(subject);
                }
                return;
            }
        }
    }
}

/// A move without a verb of its own is in force only as far as the one before it is.
fn of_gapped<'a>(tokens: &[Token<'a>], parts: &[Part], movement: &Move, survey: &Survey) -> Predicate<'a> {
    let mut account = Account { survey, found: Predicate::default() };
    let [.., before, part] = parts else {
        account.refuse(&tokens[movement.range.clone()]);
        return account.found;
    };
    match &before.movement {
        Some(first) => account.found = of(tokens, &parts[..parts.len() - 1], first, survey),
        None => account.refuse(&tokens[movement.range.clone()]),
    }
    let after = account.without_remarks(&part.unplaced(tokens, movement.range.end..part.body.end));
    account.tail(&after);
    account.found
}

/// Accounts for the main clause of the last of some parts, which holds a move.
pub fn of<'a>(tokens: &[Token<'a>], parts: &[Part], movement: &Move, survey: &Survey) -> Predicate<'a> {
    let mut account = Account { survey, found: Predicate::default() };
    let Some(part) = parts.last() else { return account.found };
    if part.is_gapped() {
        return of_gapped(tokens, parts, movement, survey);
    }
    let BeforeMove { cause, verb, rest } = before_move(tokens, part, movement);
    let before = account.without_remarks(&rest);
    let has_agent = agent(tokens, part, movement).is_some();
    let end = if has_agent { movement.range.end } else { part.body.end };
    let after = account.without_remarks(&part.unplaced(tokens, movement.range.end..end));
    let object = account.without_remarks(&tokens[movement.object.clone()]);
    if cause.is_some() && !has_agent {
        account.caused(&before, verb, &tokens[movement.range.start]);
    } else {
        let verb = if has_agent { &tokens[movement.range.end..] } else { &after };
        let takes_place = verb.after_any(0, TAKES_PLACE).is_some();
        account.uncaused(&before, &tokens[movement.range.clone()], movement.syntax, takes_place);
    }
    let mover = std::mem::take(&mut account.found.mover);
    account.subject(trim(&object, ADVERBS, ADVERBS));
    let moved = parties::sides(&account.found.mover);
    let moves_another = account.found.mover.has(OTHER_PARTIES)
        || parties::sides(&mover).iter().any(|side| moved.iter().any(|other| side.opposes(*other)));
    if !mover.is_empty() && !moves_another {
        account.found.mover = mover;
    } else if mover.has(PARTIES) && movement.from.is_none() {
        account.object(&object, Reason::NotOwner { party: object.render() });
    }
    // A condition after "and is oiled" may be that of the oiling alone.
    if !tail::is_coordinated_passive(&after) || !part.trail.iter().all(Qualifier::is_place) {
        account.tail(&after);
    }
    let has_own_cause = cause.is_some() && part.shared_cause.is_none();
    let is_bare =
        !has_own_cause && trim(&before, ADVERBS, "").is_empty() && part.lead.is_empty() && !part.fresh;
    account.earlier(tokens, parts, is_bare);
    let is_listed = movement.to.as_ref().is_some_and(|to| to.names().len() > 1)
        && tokens[movement.range.clone()].has("and");
    // "Moving to B is ..." speaks of a move, and makes none.
    if movement.range.start == 0 && tokens.at(0, GO) && tokens[0].lower.ends_with("ing") {
        account.object(&tokens[..1], Reason::NotARule);
    }
    if let Some(found) = tokens.find(DEVIATES).or(tokens.find(QUESTION).filter(|_| tokens.at(0, MODALS))) {
        account.object(&tokens[found], Reason::NotARule);
    }
    if is_listed || tokens.has(RESPECTIVELY) {
        account.refuse(&tokens[movement.range.clone()]);
    }
    if let Some(Cause::Words(words)) = &cause
        && (words[words.len().saturating_sub(2)..].has(NEGATIONS)
            || words.ends(HYPOTHETICALS)
            || words.ends(HEDGES)
            || words.ends(UNDERTAKES) && tokens[..movement.range.start].find(TO_CAUSE).is_some()
            || words.find(REPORTS).is_some()
            || words.at(0, NOBODY))
    {
        account.refuse(words);
    }
    Predicate { cause, ..account.found }
}
