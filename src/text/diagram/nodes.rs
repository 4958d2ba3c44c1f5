//! Finds the nodes of a diagram: boxes, and bare names that an arrowhead points to.

use super::grid::{At, DOWN, Grid, Kind, LEFT, RIGHT, UP, step};
use crate::rule::Span;

const MAX_HEIGHT: i32 = 40;
const MAX_WIDTH: i32 = 72;
/// The fewest bars in a lane's line, and the most lines in its name.
const LANE_BARS: usize = 5;
const LANE_NAME_LINES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
struct Frame {
    top: i32,
    bottom: i32,
    left: i32,
    right: i32,
}

impl Frame {
    /// Whether a cell of its border is the head of an arrow that comes from outside.
    fn is_pierced(self, grid: &Grid, at: At) -> bool {
        match grid.glyph(at) {
            'v' | 'V' => at.row == self.top && grid.glyph(at + UP) == '|',
            '^' => at.row == self.bottom && grid.glyph(at + DOWN) == '|',
            '>' => at.column == self.left,
            '<' => at.column == self.right,
            _ => false,
        }
    }
}

/// Whether a sign belongs to a name, and is no side of its box: a plus between two words, or a star after one.
fn is_in_name(grid: &Grid, at: At) -> bool {
    let is_star = grid.glyph(at) == '*'
        && grid.glyph(at + LEFT).is_alphanumeric()
        && [UP, DOWN].iter().all(|&way| grid.glyph(at + way) != '*');
    is_star
        || grid.glyph(at) == '+'
            && [LEFT, RIGHT]
                .iter()
                .all(|&way| grid.glyph(at + way) == ' ' && grid.glyph(at + way + way).is_alphanumeric())
}

fn is_side(glyph: char) -> bool {
    matches!(glyph, '|' | '+' | '*' | '#' | '!')
}

fn is_border(grid: &Grid, row: i32, left: i32, right: i32) -> bool {
    let glyphs = || (left + 1..right).map(|column| grid.glyph(step(row, column)));
    let flat = glyphs().filter(|c| "-=_*#~".contains(*c)).count() as i32;
    let corner = |column| !"<>vV^".contains(grid.glyph(step(row, column)));
    flat * 2 >= right - left - 1
        && glyphs().all(|c| "-=_*#~+|vV^".contains(c))
        && corner(left)
        && corner(right)
}

fn is_inside(grid: &Grid, row: i32, left: i32, right: i32) -> bool {
    let glyph = |column| grid.glyph(step(row, column));
    (is_side(glyph(left)) || glyph(left) == '>' && glyph(left - 1) == '-')
        && (is_side(glyph(right)) || glyph(right) == '<' && glyph(right + 1) == '-')
        && (left + 1..right)
            .all(|column| !(glyph(column) == '|' || glyph(column) == '-' && glyph(column + 1) == '-'))
}

fn frame_around(grid: &Grid, at: At) -> Option<Frame> {
    let side = |way: i32| {
        (1..MAX_WIDTH).map(|n| at.column + n * way).find(|&column| {
            is_side(grid.glyph(step(at.row, column))) && !is_in_name(grid, step(at.row, column))
        })
    };
    let (left, right) = (side(-1)?, side(1)?);
    let end = |way: i32| {
        let row = (0..MAX_HEIGHT)
            .map(|n| at.row + n * way)
            .find(|&row| !is_inside(grid, row, left, right) || is_border(grid, row, left, right))?;
        (row != at.row && is_border(grid, row, left, right)).then_some(row)
    };
    Some(Frame { top: end(-1)?, bottom: end(1)?, left, right })
}

/// The box with a corner at a cell, if nothing is written in it, and an arrow points at its side.
fn empty_frame(grid: &Grid, corner: At) -> Option<Frame> {
    if grid.glyph(corner + RIGHT) != '-' || grid.glyph(corner + DOWN) != '|' {
        return None;
    }
    let frame = frame_around(grid, corner + DOWN + RIGHT).filter(|frame| frame.top == corner.row)?;
    let mut rows = frame.top + 1..frame.bottom;
    let is_empty = rows
        .clone()
        .all(|row| (frame.left + 1..frame.right).all(|column| grid.glyph(step(row, column)) == ' '));
    let is_entered = rows.any(|row| {
        grid.glyph(step(row, frame.left - 1)) == '>' && grid.glyph(step(row, frame.right + 1)) == '-'
    });
    (is_empty && is_entered).then_some(frame)
}

/// A box may be drawn twice, one frame tight around the other.
fn with_second_border(grid: &Grid, inner: Frame) -> Frame {
    let outer =
        Frame { top: inner.top - 1, bottom: inner.bottom + 1, left: inner.left - 1, right: inner.right + 1 };
    let has_sides = (inner.top..=inner.bottom).all(|row| {
        [outer.left, outer.right].iter().all(|&column| "|+<>".contains(grid.glyph(step(row, column))))
    });
    let is_drawn = has_sides
        && [outer.top, outer.bottom].iter().all(|&row| is_border(grid, row, outer.left, outer.right));
    if is_drawn { outer } else { inner }
}

/// Marks every box on the grid, and returns the words in each.
pub fn boxes(grid: &mut Grid) -> Vec<Vec<Span>> {
    let mut found: Vec<(Frame, usize)> = Vec::new();
    let mut nodes: Vec<Vec<Span>> = Vec::new();
    for at in grid.cells() {
        let starts_word = !grid.glyph(at + LEFT).is_alphanumeric()
            && (grid.glyph(at).is_alphanumeric() || grid.glyph(at) == '?');
        let frame = match grid.kind(at) {
            Kind::Text if starts_word => frame_around(grid, at),
            Kind::Text if grid.glyph(at) == '+' => empty_frame(grid, at),
            _ => None,
        };
        let Some(frame) = frame else { continue };
        // A second compartment lists actions; it belongs to the box above it.
        let above = found.iter().find(|(other, _)| {
            (other.bottom, other.left, other.right) == (frame.top, frame.left, frame.right)
        });
        // Two lines that leave a box, with a label between them, are no further box.
        let hangs_under_box = matches!(grid.kind(step(frame.top, at.column)), Kind::Node(_));
        // Nor are lines that happen to enclose a number in brackets.
        let (first, last) = grid.words_at(at);
        let is_number =
            grid.glyph(at + LEFT) == '(' && grid.glyph(at).is_ascii_digit() && grid.glyph(at + RIGHT) == ')';
        let holds_only_number = is_number
            && first.column <= frame.left
            && last.column >= frame.right
            && frame.right - frame.left <= 5;
        if above.is_none() && hangs_under_box || holds_only_number {
            continue;
        }
        let node = above.map_or(nodes.len(), |(_, node)| *node);
        if node == nodes.len() {
            let words = (frame.top + 1..frame.bottom).filter_map(|row| {
                let mut filled = (frame.left + 1..frame.right)
                    .map(|column| step(row, column))
                    .filter(|&at| grid.glyph(at) != ' ');
                let first = filled.next()?;
                Some(grid.span(first, filled.next_back().unwrap_or(first)))
            });
            nodes.push(words.collect());
        }
        let frame = with_second_border(grid, frame);
        for row in frame.top..=frame.bottom {
            for at in (frame.left..=frame.right).map(|column| step(row, column)) {
                let is_corner = (row == frame.top || row == frame.bottom)
                    && (at.column == frame.left || at.column == frame.right);
                if !(is_corner && (grid.glyph(at) == ' ' || grid.glyph(at).is_alphanumeric()))
                    && !frame.is_pierced(grid, at)
                {
                    grid.set(at, Kind::Node(node));
                }
            }
        }
        found.push((frame, node));
    }
    nodes
}

/// The rows of words straight above a cell, from the top.
fn name_above(grid: &Grid, at: At) -> Vec<(At, At)> {
    let above = std::iter::successors(Some(at + UP), |&at| Some(at + UP));
    let word_at = |at: At| {
        let near = [0, 1, -1, 2, -2, -3, -4, -5].map(|columns| at + step(0, columns));
        let hit = near.into_iter().find(|&at| grid.glyph(at).is_alphabetic())?;
        Some(grid.words_at(hit))
    };
    let mut rows: Vec<(At, At)> = above.map_while(word_at).take(LANE_NAME_LINES).collect();
    rows.reverse();
    rows
}

/// Marks the upright lines that start side by side, each under a name that `is_head` accepts.
pub fn lanes(grid: &mut Grid, is_head: &dyn Fn(&[Span]) -> bool) -> Vec<Vec<Span>> {
    let bars = |top: At| -> Vec<At> {
        (top.row..grid.height())
            .map(|row| step(row, top.column))
            .filter(|&at| grid.glyph(at) == '|')
            .collect()
    };
    let mut found = Vec::new();
    for top in grid.cells().into_iter().filter(|&at| grid.glyph(at) == '|' && grid.glyph(at + UP) != '|') {
        if found.first().is_some_and(|(first, _, _): &(Vec<At>, _, _)| first[0].row != top.row) {
            break;
        }
        let name = name_above(grid, top);
        let words: Vec<Span> = name.iter().map(|&(first, last)| grid.span(first, last)).collect();
        if name.is_empty() || bars(top).len() < LANE_BARS || !is_head(&words) {
            return Vec::new();
        }
        found.push((bars(top), name, words));
    }
    if found.len() < 2 {
        return Vec::new();
    }
    for (node, (line, name, _)) in found.iter().enumerate() {
        let letters = name
            .iter()
            .flat_map(|(first, last)| (first.column..=last.column).map(|column| step(first.row, column)));
        line.iter().copied().chain(letters).for_each(|at| grid.set(at, Kind::Node(node)));
    }
    found.into_iter().map(|(_, _, words)| words).collect()
}

/// Whether the words at an arrowhead end its line: one name with a capital, after which no stroke goes on.
fn is_terminus(grid: &Grid, cells: &[At], head: At, way: At) -> bool {
    let beyond = |at: At| [at + way, at + way + way].into_iter().any(|next| grid.kind(next).is_wire());
    // In "A->B", the arrow is part of a label.
    grid.kind(head + -way + -way) != Kind::Text
        && grid.glyph(cells[0]).is_uppercase()
        && cells.iter().all(|&at| grid.glyph(at).is_alphanumeric() || "-_".contains(grid.glyph(at)))
        && !cells.iter().any(|&at| beyond(at))
}

/// The words that an arrowhead points to are a node. Among boxes, only a name at the end of its line is.
pub fn add_bare_names(grid: &mut Grid, nodes: &mut Vec<Vec<Span>>) {
    let has_boxes = nodes.len() >= 2;
    for at in grid.cells() {
        let Kind::Head(way) = grid.kind(at) else { continue };
        let near = if way.row == 0 {
            [at + way, at + way + way, at + way + way + way]
        } else {
            [at + way, at + way + LEFT, at + way + RIGHT]
        };
        let Some(hit) = near
            .into_iter()
            .find(|&at| grid.kind(at) != Kind::Space)
            .filter(|&at| grid.kind(at) == Kind::Text)
        else {
            continue;
        };
        let (first, last) = grid.words_at(hit);
        let cells: Vec<At> = (first.column..=last.column).map(|column| step(hit.row, column)).collect();
        // A name that runs on to another line cannot be told from a label beside it.
        let crowded = [UP, DOWN].iter().any(|&way| {
            cells.iter().filter(|&&at| grid.kind(at + way) == Kind::Text).count() * 2 > cells.len()
        });
        if cells.len() <= 32 && !crowded && (!has_boxes || is_terminus(grid, &cells, at, way)) {
            cells.into_iter().for_each(|at| grid.set(at, Kind::Node(nodes.len())));
            nodes.push(vec![grid.span(first, last)]);
        }
    }
}
