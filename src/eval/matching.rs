//! Pairs references with edges, one to one, so that no edge counts for two.

use std::collections::{BTreeMap, BTreeSet};

/// Gives a reference an edge of its own, moving others to their alternatives if need be.
fn place(
    reference: usize,
    candidates: &[Vec<usize>],
    owners: &mut BTreeMap<usize, usize>,
    tried: &mut BTreeSet<usize>,
) -> bool {
    candidates[reference].iter().any(|&edge| {
        let is_free = tried.insert(edge)
            && owners.get(&edge).copied().is_none_or(|owner| place(owner, candidates, owners, tried));
        if is_free {
            owners.insert(edge, reference);
        }
        is_free
    })
}

/// Which references get an edge in a largest pairing. `candidates` has, for each, the edges that match it.
pub fn found(candidates: &[Vec<usize>]) -> Vec<bool> {
    let mut owners = BTreeMap::new();
    (0..candidates.len())
        .map(|reference| place(reference, candidates, &mut owners, &mut BTreeSet::new()))
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_edge_counts_once_and_makes_room_where_it_can() {
        assert_eq!(super::found(&[vec![0, 1], vec![0], vec![0], vec![]]), [true, true, false, false]);
    }
}
