//! The free text of a diagram, as runs of words and the blocks that they make.

use super::grid::{At, Grid, Kind, LEFT, RIGHT, step};

#[derive(Clone, Copy)]
pub struct Run {
    pub first: At,
    pub last: At,
    pub divides: bool,
}

impl Run {
    pub fn cells(self) -> impl Iterator<Item = At> {
        (self.first.column..=self.last.column).map(move |column| step(self.first.row, column))
    }

    /// In columns. A row counts as two.
    pub fn distance(self, at: At) -> i32 {
        let columns = (self.first.column - at.column).max(at.column - self.last.column).max(0);
        columns + 2 * (self.first.row - at.row).abs()
    }

    pub fn overlap(self, other: Self) -> i32 {
        self.last.column.min(other.last.column) - self.first.column.max(other.first.column) + 1
    }
}

pub type Block = Vec<Run>;

pub fn runs(grid: &Grid) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for at in grid.cells() {
        let divides = grid.kind(at) == Kind::Divider;
        if !divides && grid.kind(at) != Kind::Text {
            continue;
        }
        let joins = |run: &Run| {
            let gap = at.column - run.last.column;
            run.last.row == at.row
                && run.divides == divides
                && (gap == 1 || gap == 2 && !divides && grid.kind(at + LEFT) == Kind::Space)
        };
        match runs.last_mut().filter(|run| joins(run)) {
            Some(run) => run.last = at,
            None => runs.push(Run { first: at, last: at, divides }),
        }
    }
    runs
}

pub fn blocks(grid: &Grid, runs: Vec<Run>) -> Vec<Block> {
    // In the style "event/action", a second slash starts another label.
    let has_slash = |run: &Run| {
        run.cells().any(|at| {
            grid.glyph(at) == '/'
                && grid.glyph(at + LEFT) != ' '
                && (at == run.last || grid.glyph(at + LEFT) == '-')
        })
    };
    // Words that sit in a level line are that line's alone.
    let is_in_line = |run: &Run| {
        [(run.first, LEFT), (run.last, RIGHT)].into_iter().all(|(end, way)| {
            [end + way, end + way + way].iter().any(|&at| grid.kind(at) == Kind::Horizontal)
        })
    };
    let mut blocks: Vec<Block> = Vec::new();
    for run in runs {
        let fit = |block: &Block| {
            let over = block
                .iter()
                .filter(|other| other.first.row + 1 == run.first.row)
                .map(|other| other.overlap(run))
                .max()?;
            let is_another = has_slash(&run) && block.iter().any(has_slash)
                || is_in_line(&run) && block.last().is_some_and(is_in_line);
            (over > 0 && !is_another).then_some(over)
        };
        let recent = blocks.len().saturating_sub(64);
        match (recent..blocks.len()).filter_map(|at| Some((fit(&blocks[at])?, at))).max() {
            Some((_, at)) => blocks[at].push(run),
            None => blocks.push(vec![run]),
        }
    }
    // Marks such as "(2)" beside a box point to notes, and label no line.
    let is_mark = |block: &Block| {
        let by_box = |run: &Run| {
            [run.first + LEFT + LEFT, run.last + RIGHT + RIGHT, run.first + LEFT + LEFT + LEFT]
                .iter()
                .any(|&at| matches!(grid.kind(at), Kind::Node(_)))
        };
        block.len() == 1
            && grid.glyph(block[0].first) == '('
            && !block[0].cells().any(|at| grid.glyph(at).is_alphabetic())
            && by_box(&block[0])
    };
    blocks.retain(|block| {
        !is_mark(block) && block.iter().any(|run| run.cells().any(|at| grid.glyph(at).is_alphanumeric()))
    });
    blocks
}
