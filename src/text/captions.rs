//! The caption or the title of a table or a figure.

use super::landmarks::{CAPTIONS, LEGENDS};
use super::table::is_rule;
use super::{Sections, View, diagram};
use crate::rule::Span;
use std::ops::Range;

/// How many lines of text below a figure its caption may stand.
const REACH: usize = 8;
/// The same, where a legend stands between them.
const LEGEND_REACH: usize = 24;
/// The indentation of running text, where "Figure 2" starts a sentence.
const PROSE_INDENT: usize = 3;

/// Whether a line starts as "Figure 2" or "Table 3:" does.
pub fn is_caption(view: &View, index: usize) -> bool {
    let line = view.line(index).trim_start();
    let has_colon = || line.split(' ').nth(1).is_some_and(|number| number.ends_with(':'));
    CAPTIONS.iter().any(|word| line.starts_with(word)) && (view.indent(index) != PROSE_INDENT || has_colon())
}

fn is_centred(view: &View, index: usize) -> bool {
    let line = view.line(index);
    view.indent(index) > 6
        && !line.trim_start().contains("   ")
        && !line.ends_with(['.', ','])
        && !line.contains(['|', '+'])
}

/// A table or a figure, within the lines of its section.
pub struct Framed<'v> {
    pub view: &'v View,
    pub lines: Range<usize>,
    pub section: Range<usize>,
}

impl Framed<'_> {
    /// The few lines of text around one.
    fn block(&self, index: usize) -> Span {
        let view = self.view;
        let belongs = |&other: &usize| {
            !view.is_blank(other)
                && (other == index || !self.lines.contains(&other) || is_centred(view, other))
        };
        let first = (self.section.start..=index).rev().take(2).take_while(belongs).last().unwrap_or(index);
        let last = (index..self.section.end).take(3).take_while(belongs).last().unwrap_or(index);
        view.trim(view.span_of(first..last + 1))
    }

    fn numbered_below(&self) -> Option<usize> {
        let below = (self.lines.end.saturating_sub(2).max(self.lines.start)..self.section.end)
            .filter(|&index| !self.view.is_blank(index));
        let starts_legend =
            |index: usize| LEGENDS.iter().any(|word| self.view.line(index).trim_start().starts_with(word));
        let reach = if below.clone().take(REACH).any(starts_legend) { LEGEND_REACH } else { REACH };
        below
            .take(reach)
            .take_while(|&index| index < self.lines.end || !self.view.line(index).contains("--"))
            .find(|&index| is_caption(self.view, index))
    }

    /// Whether the section's first caption stands over its drawing, as the others then do.
    fn do_captions_lead(&self) -> bool {
        let view = self.view;
        let is_art = |index: usize| view.line(index).contains("--");
        let mut lines = self.section.clone().filter(|&index| !view.is_blank(index));
        let first = lines.find(|&index| is_caption(view, index) || is_art(index));
        first.is_some_and(|first| !is_art(first)) && lines.next().is_some_and(is_art)
    }

    fn title_above(&self) -> Option<usize> {
        let view = self.view;
        let above = (self.section.start + 1..self.lines.start)
            .rev()
            .find(|&index| !view.is_blank(index) && !is_rule(view.line(index)))?;
        // A caption just under another figure is that one's.
        let under_art = (self.section.start..above)
            .rev()
            .find(|&index| !view.is_blank(index))
            .is_some_and(|index| view.line(index).contains("--"));
        let is_title = if is_caption(view, above) {
            !under_art || self.do_captions_lead()
        } else {
            is_centred(view, above)
        };
        (is_title && view.is_blank(above - 1)).then_some(above)
    }

    /// The caption below, or else a title above, or else a centred line below that `is_title` accepts.
    pub fn caption(&self, is_title: impl Fn(Span) -> bool) -> Option<Span> {
        let centred_below = (self.lines.end..self.section.end)
            .find(|&index| !self.view.is_blank(index))
            .filter(|&index| is_centred(self.view, index) && is_title(self.view.line_span(index)));
        let leading =
            || self.title_above().filter(|&above| is_caption(self.view, above) && self.do_captions_lead());
        let numbered = self.numbered_below().map(|below| leading().unwrap_or(below));
        Some(self.block(numbered.or_else(|| self.title_above()).or(centred_below)?))
    }

    /// The paragraph just above.
    pub fn lead_in(&self) -> Option<Span> {
        let view = self.view;
        let is_prose =
            |index: usize| !view.is_blank(index) && !is_rule(view.line(index)) && !is_centred(view, index);
        let last =
            (self.section.start + 1..self.lines.start).rev().take(REACH).find(|&index| is_prose(index))?;
        let first =
            (self.section.start + 1..=last).rev().take_while(|&index| !view.is_blank(index)).last()?;
        let span = view.trim(view.span_of(first..last + 1));
        (!span.of(&view.body).contains('|')).then_some(span)
    }

    /// The paragraph just below, or below the caption.
    pub fn sequel(&self) -> Option<Span> {
        let view = self.view;
        let start =
            self.numbered_below().map_or(self.lines.end, |caption| view.lines_of(self.block(caption)).end);
        let first = (start..self.section.end).find(|&index| !view.is_blank(index))?;
        let last = (first..self.section.end).take_while(|&index| !view.is_blank(index)).last()?;
        Some(view.trim(view.span_of(first..last + 1)))
    }
}

/// The one figure with a number, and its caption.
pub fn figure(view: &View, sections: &Sections, number: &str) -> Option<Span> {
    let is_caption = |&i: &usize| {
        view.line(i)
            .trim_start()
            .strip_prefix("Figure ")
            .and_then(|rest| rest.strip_prefix(number))
            .is_some_and(|rest| rest.starts_with([':', '.']) || rest.is_empty())
    };
    let mut found = (0..view.line_count()).filter(is_caption).filter_map(|caption| {
        let section = &sections.0[sections.at(view.line_span(caption).start)];
        let region = diagram::regions(view, section.lines.start..caption)
            .pop()
            .filter(|region| caption - region.end <= 2 * REACH)?;
        Some(view.span_of(region.start..caption + 1))
    });
    found.next().filter(|_| found.next().is_none())
}
