//! LASER-Symbolic: a fixed, typed priority.

use super::{Policy, Question};
use crate::Error;

/// The default policy: a fixed order, which needs no weights and no model.
pub struct Symbolic;

impl Policy for Symbolic {
    fn rank(&self, question: &Question) -> Result<Vec<usize>, Error> {
        let mut order: Vec<usize> = (0..question.actions.len()).collect();
        order.sort_by_cached_key(|&at| {
            let action = question.actions[at];
            let idle = !question.residual.contains(&action.target);
            let mismatch = ((1.0 - action.coverage) * 1000.0) as u32;
            (idle, !action.target.is_defeater(), mismatch, action.kind, action.distance, action.cost)
        });
        Ok(order)
    }
}
