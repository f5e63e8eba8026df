//! Whether a recursion made a right answer, and whether it is the reference's.

mod decoy;
mod difference;
mod experiments;
mod matcher;
mod normalise;
mod search;
mod signs;
mod sizes;
mod weighted;
mod wording;

use decoy::Decoy;
use difference::Difference;
use experiments::Experiments;
use matcher::Budget;
use normalise::Sides;
use weighted::{Unit, WeightedTree};

use super::{Doubt, Order, Reference, Rerun, Strictness};
use crate::analysis::{Analysis, Recursion};
use crate::tree::CallId;

/// Pairing thousands of unlike siblings in every order could otherwise take hours.
const MOST_COMPARISONS: u64 = 200_000_000;

/// What is wrong with the way in which a run recurses.
pub(super) enum Fault<'a> {
    NoRecursion {
        expected: Recursion<'a>,
        /// A function that could call itself ran, and did not.
        could_recurse: bool,
    },
    Decoy {
        actual: Recursion<'a>,
        evidence: Decoy,
    },
    Different {
        expected: Recursion<'a>,
        actual: Recursion<'a>,
        /// The pairs of calls from the roots down to the pair that differs.
        path: Vec<(CallId, CallId)>,
        difference: Difference,
    },
}

/// A run is right if any of its recursions is. A fault is given only if all of them have one.
pub(super) fn compare<'a>(
    reference: &'a Reference<'_>,
    run: &'a Analysis<'_>,
    rerun: Rerun<'_>,
) -> Result<Option<Fault<'a>>, Doubt> {
    let Some(expected) = reference.analysis.recursion() else { return Ok(None) };
    let Some(main) = run.recursion() else {
        return without_recursion(reference, expected, run, rerun);
    };
    // Where one recursion makes the output, a silent one beside it proves nothing.
    let lines = &expected.totals().prints;
    let must_print = !lines.is_zero()
        && &main.totals().prints * 2 >= *lines
        && !reference.allows_any_recursion();
    let (mut first_fault, mut first_doubt) = (None, None);
    for actual in run.recursions().filter(|actual| !must_print || !actual.totals().prints.is_zero())
    {
        match compare_one(reference, expected, actual, rerun) {
            Ok(None) => return Ok(None),
            Ok(fault) => first_fault = first_fault.or(fault),
            Err(doubt) => first_doubt = first_doubt.or(Some(doubt)),
        }
    }
    first_doubt.map_or(Ok(first_fault), Err)
}

/// Whether a case's answer is one that no right program could give without recursing.
pub(super) fn answer_takes_work(reference: &Reference<'_>) -> bool {
    let takes_work = |expected| signs::answer_takes_work(reference, expected, &reference.case.tree);
    reference.analysis.recursion().is_some_and(takes_work)
}

fn without_recursion<'a>(
    reference: &'a Reference<'_>,
    expected: Recursion<'a>,
    run: &Analysis<'_>,
    rerun: Rerun<'_>,
) -> Result<Option<Fault<'a>>, Doubt> {
    let could_recurse = run.tree.roots().next().is_some();
    let recurses_elsewhere = || {
        let actual = run.recursion_or_first_function();
        actual.is_some_and(|it| Experiments::new(reference, expected, it, rerun).recurses_on_more())
    };
    if could_recurse && expected.totals().depth <= 2 {
        // With a base case one level earlier, the smallest inputs need no recursive call.
        Ok(None)
    } else if could_recurse
        && reference.allows_any_recursion()
        && (!signs::answer_takes_work(reference, expected, run.tree) || recurses_elsewhere())
    {
        // Another search may find at once what the reference's finds far down.
        Err(Doubt::AnswerNeedsNoWork)
    } else {
        Ok(Some(Fault::NoRecursion { expected, could_recurse }))
    }
}

fn compare_one<'a>(
    reference: &'a Reference<'_>,
    expected: Recursion<'a>,
    actual: Recursion<'a>,
    rerun: Rerun<'_>,
) -> Result<Option<Fault<'a>>, Doubt> {
    if reference.rules.strictness != Strictness::AnyRecursion {
        let sides = measured(reference, expected, actual);
        if !normalise::is_same(sides, &Budget::new(MOST_COMPARISONS))? {
            let [one, other] = sides.map(|(side, unit)| WeightedTree::new(side, unit, false));
            let (path, difference) = difference::find(&one, &other);
            return Ok(Some(Fault::Different { expected, actual, path, difference }));
        }
    }
    let evidence = decoy::expose(reference, expected, actual, rerun)?;
    Ok(evidence.map(|evidence| Fault::Decoy { actual, evidence }))
}

/// Both recursions, with the finest unit in which they make as much output.
fn measured<'a>(
    reference: &'a Reference<'_>,
    expected: Recursion<'a>,
    actual: Recursion<'a>,
) -> Sides<'a> {
    let finest = match reference.games(actual.analysis) {
        Some((expected, actual)) => [Unit::Moves(expected), Unit::Moves(actual)],
        None => [Unit::Characters; 2],
    };
    let agrees = |units: &[Unit<'_>; 2]| {
        WeightedTree::new(expected, units[0], false).total_weight()
            == WeightedTree::new(actual, units[1], false).total_weight()
    };
    // Lines in another order cannot be paired by their place in the output.
    let has_order = reference.order() == Order::Same
        && !expected.totals().prints.is_zero()
        && !actual.totals().prints.is_zero();
    let mut units = [finest, [Unit::Lines; 2]].into_iter().filter(|_| has_order);
    let [expected_unit, actual_unit] = units.find(agrees).unwrap_or([Unit::Nothing; 2]);
    [(expected, expected_unit), (actual, actual_unit)]
}
