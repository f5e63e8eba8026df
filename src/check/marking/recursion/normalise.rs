//! The steps that set aside what does not count as a difference between two recursions.
//!
//! Each step gives another way to read a pair of runs. They are the same recursion if the matcher
//! accepts any of those readings. `docs/same-recursion.md` has an example of each step.

use tiny_sort::stable::sort_by;

use super::matcher::{self, Budget, Top};
use super::search;
use super::weighted::{Unit, WeightedTree};
use crate::analysis::{Recursion, is_reordering};
use crate::check::marking::Doubt;
use crate::tree::CallId;

/// The reference's recursion and the submission's, each with how its output is measured.
pub(super) type Sides<'a> = [(Recursion<'a>, Unit<'a>); 2];
type Trees<'a> = [WeightedTree<'a>; 2];

pub(super) fn is_same(sides: Sides<'_>, budget: &Budget) -> Result<bool, Doubt> {
    let reshapings = [as_recorded, inline_helpers, unfold_cache_hits];
    for trees in reshapings.into_iter().filter_map(|step| step(sides)) {
        let choices = [forget_the_route, pick_an_outermost_call, take_a_loop_for_a_call];
        for tops in choices.into_iter().flat_map(|step| step(&trees)) {
            if matcher::matches(&trees, &tops, budget)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn as_recorded(sides: Sides<'_>) -> Option<Trees<'_>> {
    Some(sides.map(|(recursion, unit)| WeightedTree::new(recursion, unit, false)))
}

/// A helper that calls the function back is written into its caller.
fn inline_helpers(sides: Sides<'_>) -> Option<Trees<'_>> {
    let inlined = sides.map(|(recursion, unit)| WeightedTree::without_helpers(recursion, unit));
    inlined.iter().any(Option::is_some).then_some(())?;
    let ([expected, actual], [plain_expected, plain_actual]) = (inlined, as_recorded(sides)?);
    Some([expected.unwrap_or(plain_expected), actual.unwrap_or(plain_actual)])
}

/// With a cache, the order of two calls decides which of them does the work. So each hit is
/// replaced by the call that did it.
fn unfold_cache_hits(sides: Sides<'_>) -> Option<Trees<'_>> {
    let trees = sides.map(|(recursion, unit)| WeightedTree::new(recursion, unit, true));
    trees.iter().all(WeightedTree::is_memoised).then_some(trees)
}

/// Of a search that marks where it has been, only the cells are kept.
fn forget_the_route([expected, actual]: &Trees<'_>) -> Vec<[Top; 2]> {
    let visits = search::visits(expected).zip(search::visits(actual));
    Vec::from_iter(visits.map(|(expected, actual)| [Top::Cells(expected), Top::Cells(actual)]))
}

/// A program may run its recursion once to count and once to print, so any of its outermost calls
/// may be the one that stands for the reference's.
fn pick_an_outermost_call([expected, actual]: &Trees<'_>) -> Vec<[Top; 2]> {
    let [root] = expected.roots()[..] else { return Vec::new() };
    let mut roots: Vec<CallId> = actual.roots().iter().map(|root| root.id).collect();
    sort_by(&mut roots, |one, other| other.cmp(one));
    roots.dedup();
    // Where the reference's one call prints everything, smaller silent calls may have done its work.
    let is_pieced_together = !expected.recursion.totals().prints.is_zero()
        && actual.total_weight() == 0
        && roots.iter().any(|&root| actual.height(root) != actual.height(roots[0]));
    let top = |tree, root| Top::Call(skip_a_forwarding_call(tree, root));
    let pairs = roots.iter().map(|&other| [top(expected, root.id), top(actual, other)]);
    pairs.filter(|_| !is_pieced_together).collect()
}

/// A first call that only puts its arguments in order is replaced by the call that it makes.
pub(super) fn skip_a_forwarding_call(tree: &WeightedTree<'_>, root: CallId) -> CallId {
    match tree.children(root)[..] {
        [only] if is_reordering(tree.call(root), tree.call(only.id)) => only.id,
        _ => root,
    }
}

/// Several outermost calls are read as the calls of one, which the other side may really make.
fn take_a_loop_for_a_call(trees: &Trees<'_>) -> Vec<[Top; 2]> {
    let top = |tree: &WeightedTree<'_>| {
        let roots = tree.roots();
        Top::Calls(if let [only] = roots[..] { tree.children(only.id) } else { roots })
    };
    let has_loop = trees.iter().any(|tree| tree.recursion.roots().len() != 1);
    Vec::from_iter(has_loop.then(|| trees.each_ref().map(top)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Analysis;
    use crate::testing::built_in;

    #[test]
    fn a_spent_budget_is_a_doubt_and_never_a_difference() {
        let tree = built_in("fib(10)");
        let analysis = Analysis::of(&tree);
        let sides = [(analysis.recursion().unwrap(), Unit::Nothing); 2];
        let within = |comparisons| is_same(sides, &Budget::new(comparisons));
        assert_eq!([within(5), within(500)], [Err(Doubt::TooManyComparisons), Ok(true)]);
        assert!((0..500).all(|comparisons| within(comparisons) != Ok(false)));
    }
}
