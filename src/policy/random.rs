//! The floor that every other policy should beat.

use super::{Policy, Question};
use crate::Error;
use crate::rule::sha256;

/// An order that knows nothing. It is a hash of the question, so the same question gets the same one.
pub struct Random;

impl Policy for Random {
    fn rank(&self, question: &Question) -> Result<Vec<usize>, Error> {
        let digest = sha256(format!("{} {:?}", question.hypothesis, question.residual).as_bytes());
        let seed = digest.bytes().fold(0u64, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
        let mut order: Vec<usize> = (0..question.actions.len()).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut order);
        Ok(order)
    }
}
