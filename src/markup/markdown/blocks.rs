//! Follows the parser's events, and sets each block.

use super::prepared::{Caption, Directive, LINE_BREAK, Prepared};
use super::{parser, pattern};
use crate::markup::Note;
use crate::markup::numbering::Float;
use crate::markup::page::{Nest, Page};
use crate::markup::table::{Cell, Row};
use crate::markup::words::{BREAK, HIDDEN, OMITTED, STRUCK, is_blank};
use crate::rule::{Traced, limits};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Tag, TagEnd};
use regex::Regex;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::LazyLock;

const LOOSE_TILDES: &str = "this ~~ strikes nothing out, so the text is read; close it in the same paragraph, with no space inside the marks";
const FALSE_HEADING: &str = "this is no heading, as a no-break space follows its #; type a plain space there";
/// The languages of code blocks that are shown as pictures.
const PICTURES: [&str; 5] = ["mermaid", "plantuml", "dot", "graphviz", "svg"];

/// Text that is copied from a web page may have such a line, and what follows it then stands under the wrong title.
fn is_false_heading(paragraph: &str) -> bool {
    paragraph.starts_with('#') && paragraph.trim_start_matches('#').starts_with('\u{a0}')
}

/// A cross-reference of kramdown-rfc or of Mmark.
static REFERENCE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\{\{[!?<-]*([^{}]+)\}\}|\[@[!?-]?([^\]\s]+)\]|\(#([A-Za-z][\w.-]*)\)"));

struct Setter<'s> {
    prepared: &'s Prepared,
    page: &'s mut Page,
    /// The words of the block or cell so far.
    words: Traced,
    /// How many deletions and images are open.
    hiding: usize,
    /// The levels of the headings that are open.
    headings: Vec<HeadingLevel>,
    anchor: Option<String>,
    /// For each open list, its next number, if it counts.
    lists: Vec<Option<u64>>,
    term: Traced,
    rows: Vec<Row>,
    /// Where the last cell and the last code block end.
    cell_end: usize,
    code_end: usize,
    footnotes: FxHashMap<String, usize>,
    /// The last block, if it can have a caption and has none yet.
    uncaptioned: Option<Float>,
    /// A caption that stands above its block.
    caption: Option<&'s Caption>,
}

/// Whether a paragraph is a table that CommonMark does not know, or a drawing without a fence.
fn is_drawn(paragraph: &str) -> bool {
    let is_ruled = |line: &&str| line.trim_start().starts_with('|') || line.contains("+--");
    paragraph.lines().filter(is_ruled).count() > 1 && !paragraph.contains(['~', HIDDEN, STRUCK])
}

impl<'s> Setter<'s> {
    fn add(&mut self, text: &str, place: Range<usize>) {
        if self.hiding > 0 {
            return self.words.add(&STRUCK.to_string());
        }
        let Some(mut offset) = self.prepared.text[place.clone()].find(text).map(|at| place.start + at) else {
            return self.words.substitute(text, place);
        };
        for (index, stretch) in text.split(LINE_BREAK).enumerate() {
            self.words.add(if index > 0 { BREAK } else { "" });
            self.words.copy(stretch, offset);
            offset += stretch.len() + LINE_BREAK.len_utf8();
        }
    }

    /// The words so far, with their cross-references resolved.
    fn take_words(&mut self) -> Traced {
        let (words, mut resolved, mut from) = (std::mem::take(&mut self.words), Traced::default(), 0);
        for found in REFERENCE.captures_iter(words.text()) {
            let (range, (_, [anchor])) = (found.get_match().range(), found.extract());
            let is_spelled_out = anchor.contains(' ');
            let shown = if is_spelled_out { anchor.into() } else { self.page.reference(anchor) };
            resolved.append_part(&words, from..range.start);
            resolved.substitute(&shown, words.written(range.clone()).next().unwrap_or_default());
            from = range.end;
        }
        resolved.append_part(&words, from..words.text().len());
        resolved
    }

    fn end_paragraph(&mut self) {
        let words = self.take_words();
        self.page.paragraph(&words);
        if !is_blank(&words) {
            (self.uncaptioned, self.caption) = (None, None);
        }
    }

    fn end_float(&mut self, float: Float) {
        match self.caption.take() {
            Some(caption) => self.page.caption(float, &caption.title, caption.anchor.as_deref()),
            None => self.uncaptioned = Some(float),
        }
    }

    fn follow(&mut self, offset: usize, directive: &'s Directive) {
        match directive {
            Directive::Appendices => {
                self.headings.clear();
                self.page.start_appendices();
            }
            Directive::Include => {
                self.page.omit(offset, "what another file holds; give the XML that is made of both")
            }
            Directive::Caption(caption) if !caption.is_below => self.caption = Some(caption),
            Directive::Caption(caption) => match self.uncaptioned.take() {
                Some(float) => self.page.caption(float, &caption.title, caption.anchor.as_deref()),
                None => self.page.paragraph(&caption.title),
            },
        }
    }

    fn footnote_number(&mut self, name: &str) -> usize {
        let next = self.footnotes.len() + 1;
        *self.footnotes.entry(name.into()).or_insert(next)
    }

    fn open_item(&mut self) {
        let marker = match self.lists.last_mut() {
            Some(Some(number)) => format!("{}.", std::mem::replace(number, *number + 1)),
            _ => "*".into(),
        };
        self.page.open(Nest::Item(Traced::added(&marker)));
    }

    fn start_block(&mut self, tag: Tag, offset: usize) {
        self.end_paragraph();
        match tag {
            Tag::Heading { level, id, .. } => {
                self.headings.retain(|&outer| outer < level);
                self.headings.push(level);
                self.anchor = id
                    .map(|id| id.to_string())
                    .or(self.caption.take().and_then(|above| above.anchor.clone()));
            }
            Tag::BlockQuote(_) => self.page.open(Nest::Quotation),
            Tag::List(first) => self.lists.push(first),
            Tag::Item => self.open_item(),
            Tag::DefinitionListDefinition => {
                self.page.open_description(&std::mem::take(&mut self.term), true)
            }
            Tag::FootnoteDefinition(name) => {
                let label = format!("Note {}:", self.footnote_number(&name));
                self.page.open_description(&Traced::added(&label), true);
            }
            Tag::TableHead | Tag::TableRow => {
                self.rows.push(Row { cells: Vec::new(), is_head: tag == Tag::TableHead })
            }
            Tag::HtmlBlock => {
                self.page.warn(offset, "a block of HTML is read as plain text; write it in Markdown")
            }
            _ => {}
        }
    }

    /// The parser drops the cells of a row that has more than the head. One may hold a condition, so they are kept.
    fn end_row(&mut self, end: usize) {
        let start = self.cell_end.min(end);
        let rest = self.prepared.text[start..end].trim_end_matches(['|', ' ', '\r', '\n']);
        let surplus = rest.trim_start_matches(['|', ' ']);
        if surplus.contains(char::is_alphanumeric) {
            self.page.warn(
                start,
                "this row has more cells than the table's head, and Markdown does not show them",
            );
            let mut words = Traced::default();
            words.copy(surplus, start + rest.len() - surplus.len());
            if let Some(last) = self.rows.last_mut().and_then(|row| row.cells.last_mut()) {
                last.words.add(" ");
                last.words.append(&words);
            }
        }
    }

    fn end_block(&mut self, tag: TagEnd, end: usize) {
        match tag {
            TagEnd::Heading(_) => {
                let title = self.take_words();
                self.page.heading(self.headings.len(), &title, self.anchor.as_deref());
                self.uncaptioned = None;
            }
            TagEnd::CodeBlock | TagEnd::HtmlBlock => {
                self.page.artwork(&std::mem::take(&mut self.words));
                self.end_float(Float::Figure);
            }
            TagEnd::TableCell => {
                let cell = Cell { words: self.take_words(), extra_columns: 0 };
                self.cell_end = end;
                if let Some(row) = self.rows.last_mut() {
                    row.cells.push(cell);
                }
            }
            TagEnd::TableHead | TagEnd::TableRow => self.end_row(end),
            TagEnd::Table => {
                self.page.table(&std::mem::take(&mut self.rows));
                self.end_float(Float::Table);
            }
            TagEnd::DefinitionListTitle => self.term = self.take_words(),
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::BlockQuote(_)
            | TagEnd::Item
            | TagEnd::DefinitionListDefinition
            | TagEnd::FootnoteDefinition => {
                self.end_paragraph();
                self.page.close();
            }
            _ => self.end_paragraph(),
        }
    }

    /// Deals with a block as a whole, if its events are of no use. Says whether it did.
    fn takes_whole(&mut self, event: &Event, place: &Range<usize>) -> bool {
        let text = &self.prepared.text;
        match event {
            Event::Start(Tag::FootnoteDefinition(_)) => return self.prepared.is_kramdown,
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language)))
                if PICTURES.contains(&&**language) =>
            {
                self.page.omit(place.start, &format!("a drawing in {language}; give it as ASCII art too"));
            }
            Event::Start(Tag::Paragraph) if is_drawn(&text[place.clone()]) => {
                let (start, mut art) = (text[..place.start].trim_end_matches(' ').len(), Traced::default());
                art.copy(&text[start..place.end], start);
                self.end_paragraph();
                self.page.artwork(&art);
                self.end_float(Float::Table);
            }
            _ => return false,
        }
        true
    }

    fn take(&mut self, event: Event, place: Range<usize>) {
        if matches!(&event, Event::Text(text) if text.contains("~~")) && place.start >= self.code_end {
            self.page.warn(place.start, LOOSE_TILDES);
        } else if event == Event::Start(Tag::Paragraph)
            && is_false_heading(&self.prepared.text[place.clone()])
        {
            self.page.warn(place.start, FALSE_HEADING);
        } else if let Event::Start(Tag::CodeBlock(_)) = event {
            self.code_end = place.end;
        }
        match event {
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.add(&text, place)
            }
            Event::SoftBreak => self.words.add(" "),
            Event::HardBreak => self.words.add(BREAK),
            Event::FootnoteReference(name) if !self.prepared.is_kramdown => {
                let mark = format!(" (note {})", self.footnote_number(&name));
                self.add(&mark, place);
            }
            Event::Start(Tag::Image { .. }) => {
                self.page.omit(place.start, "an image; give it as ASCII art too");
                self.words.add(if self.hiding == 0 { OMITTED } else { "" });
                self.hiding += 1;
            }
            Event::Start(Tag::Strikethrough) => self.hiding += 1,
            Event::End(TagEnd::Strikethrough | TagEnd::Image) => self.hiding -= 1,
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. })
            | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link) => {}
            Event::Start(tag) => self.start_block(tag, place.start),
            Event::End(tag) => self.end_block(tag, place.end),
            _ => {}
        }
    }
}

pub fn set(prepared: &Prepared, page: &mut Page) -> Result<(), Note> {
    if prepared.is_draft {
        page.flush_left(&Traced::added("Internet-Draft"));
    }
    prepared.title.iter().for_each(|title| page.centred(title));
    let mut setter = Setter {
        prepared,
        page,
        words: Traced::default(),
        hiding: 0,
        headings: Vec::new(),
        anchor: None,
        lists: Vec::new(),
        term: Traced::default(),
        rows: Vec::new(),
        cell_end: 0,
        code_end: 0,
        footnotes: FxHashMap::default(),
        uncaptioned: None,
        caption: None,
    };
    let mut directives = prepared.directives.iter().peekable();
    let mut events = parser(&prepared.text).into_offset_iter();
    while let Some((event, place)) = events.next() {
        // A directive takes a line of its own, so it lies between two blocks.
        let reached = if matches!(event, Event::End(_)) { place.end } else { place.start };
        let is_between_blocks = setter.words.text().is_empty() && setter.rows.is_empty();
        while let Some((offset, directive)) =
            directives.next_if(|(offset, _)| is_between_blocks && *offset < reached)
        {
            setter.follow(*offset, directive);
        }
        if setter.page.depth() > limits::NESTING {
            return Err(Note::too_deep(place.start));
        }
        match event {
            Event::Start(ref tag) if setter.takes_whole(&event, &place) => {
                events.find(|(event, end)| *event == Event::End(tag.to_end()) && *end == place);
            }
            _ => setter.take(event, place),
        }
    }
    directives.for_each(|(offset, directive)| setter.follow(*offset, directive));
    Ok(())
}
