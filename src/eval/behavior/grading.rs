//! Holds the proposals for one family against its gold edges.

use super::family::{Family, Gold};
use super::naming::Names;
use crate::eval::{f1, matching, ratio};
use crate::grammar::states::state_key;
use crate::pipeline::marked::Judged;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Right,
    Wrong,
    /// It is optional, or a loop where loops are not labelled.
    Unscored,
}

pub struct Graded<'g> {
    pub judged: &'g Judged,
    pub grade: Grade,
    /// The indices of the gold edges that it is.
    matches: Vec<usize>,
}

/// How some of the proposals fare. Two wordings of one edge count once.
pub struct Count {
    /// For each gold edge, whether a proposal of its own is it.
    pub found: Vec<bool>,
    pub wrong: usize,
}

pub fn grade<'g>(names: &Names, family: &Family, judged: &'g Judged) -> Graded<'g> {
    // Where the kernel has found what a proposal's words mean, the text's own words count too.
    let is_it = |gold: &Gold| {
        [&judged.proposed, &judged.edge.transition].iter().any(|said| names.is_gold(family, said, gold))
    };
    let matches: Vec<usize> = (0..family.gold.len()).filter(|&at| is_it(&family.gold[at])).collect();
    let is_loop = state_key(&judged.proposed.from) == state_key(&judged.proposed.to);
    let grade = if !matches.is_empty() {
        Grade::Right
    } else if family.optional.iter().any(is_it)
        || is_loop && family.unscored_loops && judged.edge.is_warranted()
    {
        Grade::Unscored
    } else {
        Grade::Wrong
    };
    Graded { judged, grade, matches }
}

impl Count {
    pub fn of<'g>(family: &Family, graded: impl IntoIterator<Item = &'g Graded<'g>>) -> Self {
        let (mut candidates, mut wrong) = (vec![Vec::new(); family.gold.len()], BTreeSet::new());
        for (at, graded) in graded.into_iter().enumerate() {
            graded.matches.iter().for_each(|&gold| candidates[gold].push(at));
            if graded.grade == Grade::Wrong {
                let said = &graded.judged.edge.transition;
                wrong.insert((state_key(&said.from), &said.event, state_key(&said.to)));
            }
        }
        Self { found: matching::found(&candidates), wrong: wrong.len() }
    }

    pub fn right(&self) -> usize {
        self.found.iter().filter(|&&is_found| is_found).count()
    }

    pub fn all(&self) -> usize {
        self.right() + self.wrong
    }

    pub fn is_exact(&self) -> bool {
        self.wrong == 0 && self.right() == self.found.len()
    }

    pub fn f1(&self) -> f64 {
        if self.is_exact() {
            1.0
        } else {
            f1(ratio(self.right(), self.all()), ratio(self.right(), self.found.len()))
        }
    }
}
