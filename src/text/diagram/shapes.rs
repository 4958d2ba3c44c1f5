//! Nodes that are no rectangles: circles, ovals, diamonds and leaning boxes. Each is found from within.

use super::grid::{At, DOWN, Grid, Kind, LEFT, RIGHT, UP};
use crate::rule::Span;
use std::collections::BTreeSet;

/// How far the inside of a shape may reach from its first word, in rows and in columns.
const REACH_ROWS: i32 = 4;
const REACH_COLUMNS: i32 = 30;

struct Shape {
    inside: BTreeSet<At>,
    outline: BTreeSet<At>,
}

fn is_outline(grid: &Grid, at: At) -> bool {
    let is_wordy = |at: At| grid.glyph(at).is_alphanumeric();
    let joins_words = is_wordy(at + LEFT) && (is_wordy(at + RIGHT) || grid.glyph(at + RIGHT) == ' ');
    grid.glyph(at) != ' ' && !is_wordy(at) && !(joins_words && "-_".contains(grid.glyph(at)))
}

/// The closed shape around a cell, if there is a small one.
fn around(grid: &Grid, start: At) -> Option<Shape> {
    let mut shape = Shape { inside: BTreeSet::from([start]), outline: BTreeSet::new() };
    let mut pending = vec![start];
    while let Some(at) = pending.pop() {
        for next in [LEFT, RIGHT, UP, DOWN].map(|way| at + way) {
            let is_far = (next.row - start.row).abs() > REACH_ROWS
                || (next.column - start.column).abs() > REACH_COLUMNS;
            if is_far || matches!(grid.kind(next), Kind::Node(_)) {
                return None;
            } else if is_outline(grid, next) {
                shape.outline.insert(next);
            } else if shape.inside.insert(next) {
                pending.push(next);
            }
        }
    }
    Some(shape)
}

impl Shape {
    fn rows(&self) -> Vec<Vec<At>> {
        let cells: Vec<At> = self.inside.iter().copied().collect();
        cells.chunk_by(|left, right| left.row == right.row).map(<[At]>::to_vec).collect()
    }

    /// Lines that merely enclose a label have an arrowhead among them, or do not curve on both sides.
    fn is_node(&self, grid: &Grid) -> bool {
        let rows = self.rows();
        let curves =
            |side: &dyn Fn(&[At]) -> At| rows.iter().any(|row| "/\\()".contains(grid.glyph(side(row))));
        let is_lid = |row: &[At], way: At| row.iter().any(|&at| grid.glyph(at + way) != '|');
        let is_head = |at: &At| {
            "vV".contains(grid.glyph(*at))
                && [LEFT, RIGHT].iter().all(|&way| !grid.glyph(*at + way).is_alphanumeric())
        };
        rows.iter().all(|row| row[row.len() - 1].column - row[0].column + 1 == row.len() as i32)
            && is_lid(&rows[0], UP)
            && is_lid(&rows[rows.len() - 1], DOWN)
            && curves(&|row| row[0] + LEFT)
            && curves(&|row| row[row.len() - 1] + RIGHT)
            && !self.outline.iter().any(|&at| "<>^".contains(grid.glyph(at)))
            && !self.inside.iter().any(is_head)
    }

    fn words(&self, grid: &Grid) -> Vec<Span> {
        let of_row = |row: &Vec<At>| {
            let mut filled = row.iter().filter(|&&at| grid.glyph(at) != ' ');
            let first = *filled.next()?;
            Some(grid.span(first, filled.next_back().copied().unwrap_or(first)))
        };
        self.rows().iter().filter_map(of_row).collect()
    }
}

/// Marks every such shape on the grid, and adds the words in each to some nodes.
pub fn add(grid: &mut Grid, nodes: &mut Vec<Vec<Span>>) {
    let cells = grid.cells();
    if !cells.iter().any(|&at| "/(".contains(grid.glyph(at)) && grid.glyph(at + RIGHT) == ' ') {
        return;
    }
    for at in cells {
        let starts_word = grid.glyph(at).is_alphanumeric() && !grid.glyph(at + LEFT).is_alphanumeric();
        if starts_word
            && grid.kind(at) == Kind::Text
            && let Some(shape) = around(grid, at).filter(|shape| shape.is_node(grid))
        {
            shape.inside.iter().chain(&shape.outline).for_each(|&at| grid.set(at, Kind::Node(nodes.len())));
            nodes.push(shape.words(grid));
        }
    }
}
