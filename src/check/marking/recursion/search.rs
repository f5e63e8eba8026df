//! Compares searches that mark where they have been, such as a flood fill.
//!
//! There the order of the calls decides which of them reaches a cell first, so two right
//! solutions can have unlike trees. What they share is that they work on each cell once.

use rustc_hash::FxHashMap;
use tiny_sort::stable::sort;

use super::sizes::given_sizes;
use super::weighted::WeightedTree;
use crate::analysis::Descent;
use crate::check::marking::values::is_scalar;
use crate::tree::{Count, canonical};

/// For each cell that is visited, by its coordinates, how many calls went on from it.
pub(super) type Visits = FxHashMap<Vec<String>, Count>;

/// Whether each cell that one search goes on from is at least looked at by the other.
pub(super) fn is_within(one: &Visits, other: &Visits) -> bool {
    one.iter().all(|(cell, worked)| worked.is_zero() || other.contains_key(cell))
}

/// `None` for a recursion that is no such search.
pub(super) fn visits(tree: &WeightedTree<'_>) -> Option<Visits> {
    let recursion = tree.recursion;
    if tree.total_weight() > 0
        || tree.is_memoised()
        || !given_sizes(recursion, Descent::Always).is_empty()
    {
        return None;
    }
    let (changing, mut visits) = (recursion.changing_params(), Visits::default());
    for call in recursion.calls() {
        let args = changing.iter().filter_map(|&position| call.arg(position));
        let mut cell: Vec<String> =
            args.filter(|&arg| is_scalar(arg)).map(|arg| canonical(arg.text)).collect();
        // The order of the parameters is free, at the price of taking (1,2) and (2,1) for one cell.
        sort(&mut cell);
        let most_visits = Count::from(cell.len() as u64);
        let worked = visits.entry(cell).or_default();
        if tree.height(call.id) > 1 {
            *worked += recursion.analysis.occurrences(call);
        }
        if *worked > most_visits {
            return None;
        }
    }
    Some(visits)
}
