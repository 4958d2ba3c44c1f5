//! Joins strokes into lines, and traces each arrowhead back to its tails.

use super::Tail;
use super::grid::{At, DOWN, Grid, Kind, LEFT, RIGHT, UP, step};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// How many rows, and how many columns, of label may interrupt a line.
const GAP_ROWS: i32 = 4;
const GAP_COLUMNS: i32 = 48;

pub struct Path {
    pub tail: Tail,
    pub head: usize,
    /// From tail to head.
    pub cells: Vec<At>,
    pub trunk: usize,
    pub is_two_way: bool,
}

#[derive(Default)]
pub struct Wiring {
    pub paths: Vec<Path>,
    /// Text that interrupts a line, with a cell of that line.
    pub inline: Vec<(At, At)>,
    /// How many arrowheads lie on no path.
    pub stray_heads: usize,
}

struct Links<'a> {
    grid: &'a Grid,
    next: FxHashMap<At, Vec<At>>,
    /// The node at which a cell ends its line.
    anchors: FxHashMap<At, usize>,
    inline: Vec<(At, At)>,
}

fn runs_along(kind: Kind, way: At) -> bool {
    match kind {
        Kind::Horizontal => way.row == 0,
        Kind::Vertical => way.column == 0,
        Kind::Head(points) => points == way || points == -way,
        Kind::Joint => true,
        _ => false,
    }
}

impl Links<'_> {
    fn of(&self, at: At) -> &[At] {
        self.next.get(&at).map_or(&[], Vec::as_slice)
    }

    fn join(&mut self, a: At, b: At) {
        if !self.of(a).contains(&b) {
            self.next.entry(a).or_default().push(b);
            self.next.entry(b).or_default().push(a);
        }
    }

    /// Whether a cell's line stops there on its way in one direction.
    fn dangles(&self, at: At, way: At) -> bool {
        let onward = |next: &At| (next.row - at.row) * way.row + (next.column - at.column) * way.column > 0;
        let kind = self.grid.kind(at);
        let open = match kind {
            Kind::Joint => self.of(at).len() < 2,
            Kind::Slant(_) => way.column == 0,
            _ => runs_along(kind, way),
        };
        open && !self.of(at).iter().any(onward) && !matches!(self.grid.kind(at + way), Kind::Node(_))
    }

    fn join_straight(&mut self, at: At, way: At) {
        let (kind, next) = (self.grid.kind(at), at + way);
        let other = self.grid.kind(next);
        let is_shut = other.is_wire() && !(self.grid.opens(at, way) && self.grid.opens(next, -way));
        if !runs_along(kind, way) || is_shut {
            return;
        }
        match other {
            Kind::Node(node)
                if kind != Kind::Joint
                    || runs_along(self.grid.kind(at + -way), way)
                    || self.is_corner(at) =>
            {
                self.anchors.insert(at, node);
            }
            // Two corners side by side belong to parallel lines unless each needs the other.
            Kind::Joint if kind == Kind::Joint && self.is_bend(at) && self.is_bend(next) => {}
            _ if runs_along(other, way) => self.join(at, next),
            Kind::Horizontal | Kind::Vertical if kind != Kind::Joint => {
                // A line that goes on beyond another crosses it. One that stops there joins it.
                let beyond = std::iter::successors(Some(next), |&at| Some(at + way))
                    .take(4)
                    .find(|&at| self.grid.kind(at) != other);
                let crossing = beyond
                    .filter(|&at| runs_along(self.grid.kind(at), way) && self.grid.kind(at) != Kind::Joint);
                self.join(at, crossing.unwrap_or(next));
            }
            // An arrowhead that points at nothing is a corner.
            Kind::Head(points)
                if kind != Kind::Joint
                    && self.grid.kind(next + points) == Kind::Space
                    && !self.grid.kind(next + points + points).is_wire()
                    && self.points_at(next).is_none() =>
            {
                self.join(at, next)
            }
            // A line joins an arrowhead from the side if it is the head's only line, or ends there on its way.
            Kind::Head(points)
                if kind != Kind::Joint
                    && (!runs_along(self.grid.kind(next + -points), points)
                        || runs_along(self.grid.kind(next + points), points)
                            && self.grid.kind(next + way) == Kind::Space) =>
            {
                self.join(at, next)
            }
            _ => {}
        }
    }

    fn arms(&self, at: At) -> usize {
        let arm = |way: &&At| {
            runs_along(self.grid.kind(at + **way), **way) && self.grid.kind(at + **way) != Kind::Joint
        };
        [UP, DOWN, LEFT, RIGHT].iter().filter(arm).count()
    }

    fn is_corner(&self, at: At) -> bool {
        self.arms(at) <= 1
    }

    fn is_bend(&self, at: At) -> bool {
        self.arms(at) >= 2
    }

    fn join_slant(&mut self, at: At, lean: i32) {
        for vertical in [-1, 1] {
            for (rank, way) in Grid::slant_reach(lean, vertical).into_iter().enumerate() {
                match self.grid.kind(at + way) {
                    Kind::Node(node) if rank < 3 => {
                        self.anchors.insert(at, node);
                    }
                    Kind::Horizontal | Kind::Joint | Kind::Head(_) if rank == 0 => self.join(at, at + way),
                    Kind::Vertical
                        if rank == 0 && self.grid.kind(at + way + step(vertical, 0)) == Kind::Space =>
                    {
                        self.join(at, at + way)
                    }
                    Kind::Vertical
                        if rank == 0
                            && matches!(self.grid.kind(at + way + step(vertical, 0)), Kind::Node(_)) =>
                    {
                        self.join(at, at + way)
                    }
                    kind if rank > 0 && kind.is_wire() => self.join(at, at + way),
                    _ => continue,
                }
                break;
            }
        }
    }

    /// A corner may be left blank.
    fn turn(&mut self, at: At, way: At) {
        let upright = |across: At| {
            Some(at + way + across)
                .filter(|&next| [Kind::Vertical, Kind::Head(across)].contains(&self.grid.kind(next)))
                .filter(|&next| self.dangles(next, -across))
        };
        if self.dangles(at, way)
            && self.grid.kind(at + way) == Kind::Space
            && let Some(next) = upright(DOWN).or(upright(UP))
        {
            self.join(at, next);
        }
    }

    /// Carries a line on across the label that interrupts it, or across a slip of one column.
    fn bridge(&mut self, at: At, way: At) {
        if !self.dangles(at, way) {
            return;
        }
        if way == DOWN
            && let Some(next) =
                [at + step(1, -1), at + step(1, 1)].into_iter().find(|&next| self.dangles(next, UP))
        {
            return self.join(at, next);
        }
        if let Some(Kind::Node(node)) = self.grid.after_gap(at, way).map(|next| self.grid.kind(next))
            && self.grid.kind(at) == Kind::Horizontal
        {
            self.anchors.entry(at).or_insert(node);
            return;
        }
        let mut crossed = Vec::new();
        let mut next = at + way;
        for length in 0..=if way.row == 0 { GAP_COLUMNS } else { GAP_ROWS } {
            let blank = way.row == 0
                && length > 0
                && crossed.last().is_none_or(|last: &At| (next.column - last.column).abs() > 2)
                && length > 1;
            match self.grid.kind(next) {
                Kind::Text => crossed.push(next),
                Kind::Space if blank => return,
                Kind::Space if way.column == 0 && self.grid.is_between_words(next) => {
                    crossed.push(next + LEFT)
                }
                Kind::Space | Kind::Divider => {}
                Kind::Node(node)
                    if crossed.is_empty() && length == 1 && way.row == 0
                        || !crossed.is_empty() && way.row != 0 && self.grid.kind(at) != Kind::Head(way) =>
                {
                    self.anchors.entry(at).or_insert(node);
                    break;
                }
                _ if self.dangles(next, -way) && (!crossed.is_empty() || length <= 2) => {
                    self.join(at, next);
                    break;
                }
                _ => return,
            }
            next = next + way;
        }
        if !self.dangles(at, way) || self.anchors.contains_key(&at) {
            self.inline.extend(crossed.into_iter().map(|text| (text, at)));
        }
    }

    /// Whether a line runs to a node with no fork and no arrowhead on the way.
    fn only_leaves_node(&self, mut from: At, mut at: At) -> bool {
        while !matches!(self.grid.kind(at), Kind::Head(_)) {
            match *self.of(at) {
                [_] => return self.anchors.contains_key(&at),
                [one, other] => (from, at) = (at, if one == from { other } else { one }),
                _ => break,
            }
        }
        false
    }

    /// The cells that a trace may go on to. It goes straight over a joint with four arms.
    fn onward(&self, from: Option<At>, at: At) -> Vec<At> {
        let straight = |next: &At| from.is_none_or(|from| (from.row == at.row) == (next.row == at.row));
        let across = || self.of(at).iter().filter(|next| !straight(next));
        // Two lines that come from boxes, and have no head between them, cross nothing: they join this one.
        let is_crossing = self.of(at).len() == 4 && !across().all(|&next| self.only_leaves_node(at, next));
        self.of(at)
            .iter()
            .copied()
            .filter(|next| Some(*next) != from && (!is_crossing || straight(next)))
            .collect()
    }

    fn points_at(&self, at: At) -> Option<usize> {
        let Kind::Head(way) = self.grid.kind(at) else { return None };
        let across = step(way.column, way.row);
        let ahead = self.grid.kind(at + way);
        let near = if ahead == Kind::Space && !self.of(at).contains(&(at + way + way)) {
            let mut near = vec![at + way + across, at + way + -across, at + way + way];
            near.extend(self.grid.after_gap(at, way));
            near
        } else {
            vec![at + way]
        };
        near.into_iter()
            .find_map(|at| if let Kind::Node(node) = self.grid.kind(at) { Some(node) } else { None })
    }

    /// Where a line arrives, if its last arrowhead stands on the way there, and nothing forks after it.
    fn arrival(&self, head: At) -> Option<(At, usize)> {
        let Kind::Head(way) = self.grid.kind(head) else { return None };
        let (mut from, mut at) = (head, Some(head + way).filter(|next| self.of(head).contains(next))?);
        while !matches!(self.grid.kind(at), Kind::Head(_)) {
            match (&self.onward(Some(from), at)[..], self.anchors.get(&at)) {
                ([], Some(&node)) => return Some((at, node)),
                (&[next], None) => (from, at) = (at, next),
                _ => break,
            }
        }
        None
    }

    fn words_beyond(&self, from: At, at: At) -> Tail {
        let way = step((at.row - from.row).signum(), (at.column - from.column).signum());
        let near = [at + way, at + way + way].into_iter().take(if way.row == 0 { 2 } else { 1 });
        let hit = near.into_iter().find(|&at| self.grid.kind(at) == Kind::Text);
        hit.map_or(Tail::Loose, |hit| {
            let (first, last) = self.grid.words_at(hit);
            Tail::Words(self.grid.span(first, last))
        })
    }

    /// Walks against the flow from one arrowhead.
    fn trace(&self, tip: At, head: usize, paths: &mut Vec<Path>) {
        let mut toward_head: FxHashMap<At, At> = FxHashMap::default();
        let mut queue = VecDeque::from([(None::<At>, tip)]);
        let first = paths.len();
        while let Some((from, at)) = queue.pop_front() {
            let mut end = |tail: Tail, is_two_way: bool| {
                let cells = std::iter::successors(Some(at), |at| toward_head.get(at).copied()).collect();
                paths.push(Path { tail, head, cells, trunk: 0, is_two_way });
            };
            if let (Some(from), Kind::Head(way)) = (from, self.grid.kind(at)) {
                let ahead = (from.row - at.row) * way.row + (from.column - at.column) * way.column;
                if ahead < 0 || ahead == 0 && self.points_at(at).is_some() {
                    // A line with a head at both ends, and no fork, runs both ways.
                    let plain = std::iter::successors(Some(at), |at| toward_head.get(at).copied())
                        .all(|at| self.of(at).len() <= 2);
                    if let Some(node) = self.points_at(at).filter(|_| plain) {
                        end(Tail::Node(node), true);
                    }
                    continue;
                }
            }
            let onward = self.onward(from, at);
            match (self.anchors.get(&at), from) {
                (Some(&node), Some(_)) => end(Tail::Node(node), false),
                (None, Some(from)) if onward.is_empty() => end(self.words_beyond(from, at), false),
                _ => {}
            }
            for next in onward {
                if next != tip && !toward_head.contains_key(&next) {
                    toward_head.insert(next, at);
                    queue.push_back((Some(at), next));
                }
            }
        }
        // A stub off a line that has a proper tail is decoration.
        if paths[first..].iter().any(|path| matches!(path.tail, Tail::Node(_))) {
            let kept: Vec<Path> = paths.drain(first..).filter(|path| path.tail != Tail::Loose).collect();
            paths.extend(kept);
        }
    }
}

pub fn trace(grid: &Grid) -> Wiring {
    let mut links =
        Links { grid, next: FxHashMap::default(), anchors: FxHashMap::default(), inline: Vec::new() };
    let cells: Vec<At> = grid.cells().into_iter().filter(|&at| grid.kind(at).is_wire()).collect();
    for &at in &cells {
        match grid.kind(at) {
            Kind::Slant(lean) => links.join_slant(at, lean),
            _ => [UP, DOWN, LEFT, RIGHT].into_iter().for_each(|way| links.join_straight(at, way)),
        }
    }
    for way in [RIGHT, LEFT] {
        cells.iter().for_each(|&at| links.turn(at, way));
    }
    for way in [DOWN, RIGHT, UP, LEFT] {
        cells.iter().for_each(|&at| links.bridge(at, way));
    }
    let mut paths = Vec::new();
    for &at in &cells {
        if let Some(head) = links.points_at(at) {
            links.trace(at, head, &mut paths);
        } else if let Some((tip, head)) = links.arrival(at) {
            links.trace(tip, head, &mut paths);
        }
    }
    let meets_line = |at: &&At| matches!(grid.kind(**at), Kind::Head(way) if way.row == 0 && grid.kind(**at + way) == Kind::Vertical);
    // In a sequence diagram most arrows end at a lifeline.
    if cells.iter().filter(meets_line).count()
        > 2 + cells.iter().filter(|&&at| links.points_at(at).is_some()).count()
    {
        paths.clear();
    }
    let mut trunks: FxHashMap<At, usize> = FxHashMap::default();
    for (index, path) in paths.iter_mut().enumerate() {
        path.trunk = *trunks.entry(path.cells[0]).or_insert(index);
    }
    let heads = cells.iter().filter(|&&at| matches!(grid.kind(at), Kind::Head(_)));
    let stray_heads = heads.filter(|at| !paths.iter().any(|path| path.cells.contains(at))).count();
    Wiring { paths, inline: links.inline, stray_heads }
}
