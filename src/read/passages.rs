//! The tables, figures and passages that may state a transition. Only their words and their layout count, so it
//! does not matter whether a parser has noticed them.

use super::landmarks::is_laid_out;
use crate::grammar::phrases::{BECOME, ENTER, GO, LEAVE, PUT, STATE, STAY};
use crate::grammar::{Phrase, Survey, headings};
use crate::rule::Span;
use crate::text::captions::is_caption;
use crate::text::{Token, View, diagram};
use std::ops::Range;

/// Paragraphs are joined into passages of at most this many lines.
const PASSAGE_LINES: usize = 60;
/// A longer table is asked about in parts. No drawing is so long.
const TABLE_LINES: usize = 120;
/// Blocks with more lines than this between them are asked about apart.
const GAP_LINES: usize = 12;
const MOVES: [&str; 6] = [ENTER, GO, STAY, LEAVE, BECOME, PUT];

/// The runs of lines between blank ones. A drawing is one, whatever blank lines it has.
pub(super) fn blocks(view: &View, lines: Range<usize>) -> Vec<Range<usize>> {
    let drawings = diagram::regions(view, lines.clone());
    let is_kept = |index: usize| !view.is_blank(index) || drawings.iter().any(|lines| lines.contains(&index));
    let kept: Vec<usize> = lines.filter(|&index| is_kept(index)).collect();
    let runs = kept.chunk_by(|line, next| line + 1 == *next).flat_map(|run| run.chunks(TABLE_LINES));
    runs.map(|run| run[0]..run[run.len() - 1] + 1).collect()
}

/// The titles over a section, and the captions in it.
pub(super) fn heads(survey: &Survey, section: usize) -> impl Iterator<Item = Vec<Token<'_>>> {
    let view = &survey.view;
    let titles = survey.sections.lineage(section).map(|outer| view.tokens(&[survey.sections.0[outer].title]));
    let captions = survey.sections.0[section].lines.clone().filter(|&line| is_caption(view, line));
    titles.chain(captions.map(|line| view.tokens(&[view.line_span(line)])))
}

/// Whether one of those speaks of a machine or names a state.
fn is_about_machine(survey: &Survey, section: usize) -> bool {
    heads(survey, section).any(|head| headings::is_about_machines(&head) || head.has(STATE))
}

fn names_state(survey: &Survey, tokens: &[Token]) -> bool {
    tokens.has(STATE)
        || (0..tokens.len())
            .any(|at| tokens[at].is_marked() && survey.vocabulary.known_at(tokens, at).is_some())
}

fn may_state_move(survey: &Survey, lines: Range<usize>, is_about_machine: bool) -> bool {
    let (view, tokens) = (&survey.view, survey.view.tokens(&[survey.view.span_of(lines.clone())]));
    let laid_out = lines.clone().filter(|&line| is_laid_out(view, line)).count();
    let is_drawn = 2 * laid_out >= lines.len();
    let has_move = MOVES.iter().any(|verbs| tokens.has(verbs)) || tokens.render().contains("->");
    if is_about_machine {
        is_drawn || has_move || names_state(survey, &tokens)
    } else {
        (is_drawn || has_move) && names_state(survey, &tokens)
    }
}

/// Joins blocks that lie close together, so that each call is asked about a whole thought.
fn joined(blocks: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let mut passages: Vec<Range<usize>> = Vec::new();
    for block in blocks {
        match passages.last_mut() {
            Some(last) if block.start - last.end <= GAP_LINES && block.end - last.start <= PASSAGE_LINES => {
                last.end = block.end;
            }
            _ => passages.push(block),
        }
    }
    passages
}

/// Every such passage, as whole lines, in the order of the text.
pub fn offered(survey: &Survey) -> Vec<Span> {
    let view = &survey.view;
    let mut passages = Vec::new();
    for (index, section) in survey.sections.0.iter().enumerate() {
        let is_about_machine = is_about_machine(survey, index);
        // A heading alone states nothing, and is shown with the passages under it.
        let blocks =
            blocks(view, section.lines.start + usize::from(index > 0)..section.lines.end).into_iter();
        passages
            .extend(joined(blocks.filter(|lines| may_state_move(survey, lines.clone(), is_about_machine))));
    }
    passages.into_iter().map(|lines| view.span_of(lines)).collect()
}
