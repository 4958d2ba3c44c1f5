//! Attaches each label of a diagram to the line that it belongs to.

use super::Tail;
use super::blocks::{Block, Run, blocks, runs};
use super::grid::{At, DOWN, Grid, Kind, LEFT, RIGHT, UP, step};
use super::wires::Wiring;
use crate::rule::Span;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// How far a label may stand from its line, in columns. A row counts as two.
const REACH: i32 = 7;
/// A line that is this much further away than the nearest is no candidate.
const SLACK: i32 = 4;
/// A line that is this much nearer than every other has the label.
const MARGIN: i32 = 2;

#[derive(Clone, Debug)]
pub struct Label {
    /// The lines of text above the divider, or all of them if there is none.
    pub above: Vec<Span>,
    /// The lines below the divider.
    pub below: Option<Vec<Span>>,
    /// Whether it can belong to no other line.
    pub certain: bool,
    /// Whether it interrupts its line, and does not stand beside it.
    pub is_in_line: bool,
    /// Whether its line runs between it and the label before it, so that the two may be one.
    pub straddles: bool,
}

/// The stretches of line. Each is the set of paths that run along it.
struct Stretches {
    of_cell: FxHashMap<At, usize>,
    paths: Vec<Vec<usize>>,
}

impl Stretches {
    /// Whether arrows from several tails run along it.
    fn is_merged(&self, stretch: usize, wiring: &Wiring) -> bool {
        let paths = &self.paths[stretch];
        paths.iter().any(|&path| wiring.paths[path].trunk != wiring.paths[paths[0]].trunk)
    }

    fn new(wiring: &Wiring) -> Self {
        let mut through: BTreeMap<At, Vec<usize>> = BTreeMap::new();
        for (index, path) in wiring.paths.iter().enumerate() {
            path.cells.iter().for_each(|&at| through.entry(at).or_default().push(index));
        }
        let (mut paths, mut known) = (Vec::new(), FxHashMap::default());
        let mut number = |set: Vec<usize>| {
            *known.entry(set.clone()).or_insert_with(|| {
                paths.push(set);
                paths.len() - 1
            })
        };
        let of_cell = through.into_iter().map(|(at, set)| (at, number(set))).collect();
        Self { of_cell, paths }
    }
}

/// A line that a label can see.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sight {
    distance: i32,
    /// `None` is a line that leads nowhere.
    stretch: Option<usize>,
}

/// The stretches that a block can see, nearest first.
fn candidates(grid: &Grid, wiring: &Wiring, stretches: &Stretches, block: &Block) -> Vec<Sight> {
    let mut seen: Vec<Sight> = Vec::new();
    let mut see = |at: At, distance: i32| {
        let stretch = stretches.of_cell.get(&at).copied();
        // Where several arrows have merged, a label more likely belongs to one of those that come in.
        let merged = stretch.is_some_and(|stretch| stretches.is_merged(stretch, wiring));
        seen.push(Sight { distance: distance + if merged { 3 } else { 0 }, stretch });
    };
    for run in block {
        for &(_, line) in wiring.inline.iter().filter(|(text, _)| {
            text.row == run.first.row && run.overlap(Run { first: *text, last: *text, divides: false }) > 0
        }) {
            see(line, 0);
        }
        let sideways = [(run.first, LEFT, 1), (run.last, RIGHT, 1)].into_iter();
        for (start, way, cost) in sideways.chain(run.cells().flat_map(|at| [(at, UP, 2), (at, DOWN, 2)])) {
            let ray = std::iter::successors(Some((start + way, cost)), |&(at, distance)| {
                Some((at + way, distance + cost))
            });
            let hit = ray
                .take_while(|&(_, distance)| distance <= if way.row == 0 { REACH } else { 4 })
                .find(|&(at, _)| grid.kind(at) != Kind::Space);
            match hit.map(|(at, distance)| (at, distance, grid.kind(at))) {
                Some((at, distance, Kind::Horizontal)) if way.row != 0 => see(at, distance),
                Some((at, distance, Kind::Vertical | Kind::Slant(_))) if way.row == 0 => see(at, distance),
                Some((at, distance, Kind::Joint | Kind::Head(_) | Kind::Slant(_))) => see(at, distance + 1),
                _ => {}
            }
        }
    }
    seen.sort_unstable();
    let nearest = seen.first().map_or(0, |first| first.distance);
    let mut distinct: Vec<Sight> = Vec::new();
    let nested = |a: usize, b: usize| stretches.paths[a].iter().all(|path| stretches.paths[b].contains(path));
    for sight in seen.into_iter().filter(|sight| sight.distance <= nearest + SLACK) {
        let repeats = |known: &Sight| {
            known.stretch == sight.stretch
                || known.stretch.zip(sight.stretch).is_some_and(|(a, b)| nested(a, b) || nested(b, a))
        };
        if !distinct.iter().any(repeats) {
            distinct.push(sight);
        }
    }
    distinct
}

/// Why a label goes to a line, from the surest reason to the least sure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grounds {
    OnlyLine,
    MuchNearer,
    OnlyFreeLine,
    /// Every other line in sight is wanted by another label, and this one by none.
    Unwanted,
    /// Every line in sight has a label already.
    SecondLabel,
    Nearest,
}

/// The line that a label would go to. The surest is the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    grounds: Grounds,
    sight: Sight,
    certain: bool,
}

fn choose(seen: &[Sight], taken: &[usize], is_wanted: impl Fn(Option<usize>) -> bool) -> Choice {
    let free: Vec<Sight> = seen
        .iter()
        .copied()
        .filter(|sight| sight.stretch.is_none_or(|stretch| !taken.contains(&stretch)))
        .collect();
    let (grounds, sight) = match free[..] {
        [only] if seen.len() == 1 => (Grounds::OnlyLine, only),
        [only] => (Grounds::OnlyFreeLine, only),
        [first, second, ..] if second.distance - first.distance >= MARGIN => (Grounds::MuchNearer, first),
        [first, ref others @ ..]
            if first.stretch.is_some()
                && !is_wanted(first.stretch)
                && others.iter().all(|other| other.stretch.is_some() && is_wanted(other.stretch)) =>
        {
            (Grounds::Unwanted, first)
        }
        [first, ..] => (Grounds::Nearest, first),
        [] => (Grounds::SecondLabel, seen[0]),
    };
    Choice { grounds, sight, certain: grounds < Grounds::SecondLabel || seen.len() == 1 }
}

/// Settles labels one at a time, surest first. A line that has its label stops competing for others.
fn settle(seen: &[Vec<Sight>]) -> Vec<Option<Choice>> {
    let mut settled: Vec<Option<Choice>> = vec![None; seen.len()];
    let mut taken: Vec<usize> = Vec::new();
    loop {
        let pending = || (0..seen.len()).filter(|&block| settled[block].is_none() && !seen[block].is_empty());
        let choice = |block: usize| {
            choose(&seen[block], &taken, |stretch| {
                pending()
                    .any(|other| other != block && seen[other].iter().any(|sight| sight.stretch == stretch))
            })
        };
        let Some((choice, block)) = pending().map(|block| (choice(block), block)).min() else {
            return settled;
        };
        settled[block] = Some(choice);
        taken.extend(choice.sight.stretch.filter(|_| choice.certain));
    }
}

/// The stretch of level line that lies straight above or below a run of words.
fn touched(grid: &Grid, stretches: &Stretches, run: Run, way: At) -> Option<usize> {
    let level = run.cells().map(|at| at + way).filter(|&at| grid.kind(at) == Kind::Horizontal);
    level.filter_map(|at| stretches.of_cell.get(&at).copied()).next()
}

/// A label may be written half above its line and half below. Returns the lower halves, which are then as certain
/// as the upper ones, unless they touch another line.
fn join_halves(
    grid: &Grid,
    stretches: &Stretches,
    blocks: &[Block],
    places: &mut [Option<Choice>],
) -> Vec<usize> {
    let stretch = |place: Option<Choice>| place.and_then(|place| place.sight.stretch);
    let mut lower_halves = Vec::new();
    for (lower, block) in blocks.iter().enumerate() {
        let line =
            touched(grid, stretches, block[0], UP).filter(|&line| stretch(places[lower]) == Some(line));
        let is_upper = |&upper: &usize| {
            let last = blocks[upper][blocks[upper].len() - 1];
            last.first.row + 2 == block[0].first.row
                && last.overlap(block[0]) > 0
                && stretch(places[upper]) == line
        };
        let is_free = |half: usize, end: Run, way: At| {
            places[half].is_some_and(|place| place.certain) || touched(grid, stretches, end, way).is_none()
        };
        if let Some(upper) = (0..lower).find(is_upper).filter(|_| line.is_some()) {
            let certain = is_free(upper, blocks[upper][0], UP)
                && is_free(lower, block[block.len() - 1], DOWN)
                && [upper, lower].iter().any(|&half| places[half].is_some_and(|place| place.certain));
            for half in [upper, lower] {
                places[half].iter_mut().for_each(|place| place.certain |= certain);
            }
            lower_halves.push(lower);
        }
    }
    lower_halves
}

/// Or half on each side of an upright line, as plain words that read on. Returns the halves on the right.
fn right_halves(grid: &Grid, blocks: &[Block]) -> Vec<usize> {
    let is_plain = |run: &Run| run.cells().all(|at| grid.glyph(at).is_lowercase() || grid.glyph(at) == ' ');
    let reads_on = |pair: &[Block]| match (&pair[0][..], &pair[1][..]) {
        ([left], [right]) => {
            right.first == left.last + step(0, 4)
                && grid.kind(left.last + step(0, 2)) == Kind::Vertical
                && is_plain(left)
                && is_plain(right)
        }
        _ => false,
    };
    blocks.windows(2).zip(1..).filter(|(pair, _)| reads_on(pair)).map(|(_, right)| right).collect()
}

/// Words that see no line straight on go to the nearest one at a slant, if that has no label, no box is nearer, and
/// no other line is nearly as near.
fn adopt_strays(grid: &Grid, stretches: &Stretches, blocks: &[Block], places: &mut [Option<Choice>]) {
    let cells = if places.contains(&None) { grid.cells() } else { Vec::new() };
    for (index, block) in blocks.iter().enumerate() {
        if places[index].is_some() {
            continue;
        }
        let distance = |at: At| block.iter().map(|run| run.distance(at)).min().unwrap_or(i32::MAX);
        let drawn =
            cells.iter().filter(|&&at| grid.kind(at).is_wire() || matches!(grid.kind(at), Kind::Node(_)));
        let mut seen: Vec<Sight> = drawn
            .map(|at| Sight { distance: distance(*at), stretch: stretches.of_cell.get(at).copied() })
            .collect();
        seen.sort_unstable();
        let Some(&sight @ Sight { stretch: Some(line), distance: ..=REACH }) = seen.first() else { continue };
        let shares_path =
            |other: usize| stretches.paths[other].iter().any(|path| stretches.paths[line].contains(path));
        let is_labelled = places.iter().flatten().filter_map(|place| place.sight.stretch).any(shares_path);
        let mut near = seen.iter().take_while(|other| other.distance < sight.distance + MARGIN);
        if !is_labelled && near.all(|other| other.stretch.is_none_or(shares_path)) {
            places[index] = Some(Choice { grounds: Grounds::OnlyFreeLine, sight, certain: true });
        }
    }
}

/// The most labels that are weighed against each other; the weighing is cubic.
const MAX_LABELS: usize = 200;

/// The labels of one path, from tail to head, grouped by stretch.
type Along = Vec<Vec<Label>>;

/// The labels of each path, and how many labels stand by a line that is no path.
pub fn attach(grid: &Grid, wiring: &Wiring) -> (Vec<Along>, usize) {
    let stretches = Stretches::new(wiring);

    let names_tail =
        |run: &Run| wiring.paths.iter().any(|path| path.tail == Tail::Words(grid.span(run.first, run.last)));
    let mut blocks = blocks(grid, runs(grid).into_iter().filter(|run| !names_tail(run)).collect());
    if blocks.len() > MAX_LABELS {
        blocks.clear();
    }
    let seen: Vec<_> = blocks.iter().map(|block| candidates(grid, wiring, &stretches, block)).collect();
    let mut on_stretch: Vec<Vec<Label>> = vec![Vec::new(); stretches.paths.len()];
    let mut places = settle(&seen);
    let mut second_halves = join_halves(grid, &stretches, &blocks, &mut places);
    second_halves.extend(right_halves(grid, &blocks));
    adopt_strays(grid, &stretches, &blocks, &mut places);
    let strays = places.iter().flatten().filter(|place| place.sight.stretch.is_none()).count();
    for (index, (block, place)) in blocks.iter().zip(places).enumerate() {
        let Some(Choice { sight: Sight { stretch: Some(stretch), .. }, certain, .. }) = place else {
            continue;
        };
        let spans = |runs: &[Run]| {
            runs.iter().filter(|run| !run.divides).map(|run| grid.span(run.first, run.last)).collect()
        };
        let is_in_line = wiring.inline.iter().any(|(text, _)| *text == block[0].first);
        let divider = block.iter().position(|run| run.divides);
        let above = spans(&block[..divider.unwrap_or(block.len())]);
        on_stretch[stretch].push(Label {
            above,
            below: divider.map(|at| spans(&block[at..])),
            certain,
            is_in_line,
            straddles: second_halves.contains(&index),
        });
    }
    let labels_of = |cells: &[At]| {
        let mut order: Vec<usize> = Vec::new();
        for stretch in cells.iter().map(|at| stretches.of_cell[at]) {
            if !order.contains(&stretch) && !on_stretch[stretch].is_empty() {
                order.push(stretch);
            }
        }
        // After a merge, a second label may be meant for the other arrow alone.
        let labels = |(nth, stretch): (usize, usize)| {
            let is_shared = nth > 0 && stretches.is_merged(stretch, wiring);
            on_stretch[stretch]
                .iter()
                .map(|label| Label { certain: label.certain && !is_shared, ..label.clone() })
                .collect()
        };
        order.into_iter().enumerate().map(labels).collect()
    };
    (wiring.paths.iter().map(|path| labels_of(&path.cells)).collect(), strays)
}
