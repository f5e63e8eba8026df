//! Finds the first call with a wrong result, in whatever order or shape the calls are made.
//!
//! The reference's calls serve as a table of right results, by their arguments.

use rustc_hash::FxHashMap;

use super::lockstep::{Lockstep, Pair};
use super::state;
use super::translation::Side;
use crate::check::marking::frames::framed;
use crate::check::marking::reference::{Answer, Reference};
use crate::check::marking::values::has_words;

const MOST_CALLS: usize = 100_000;
const MOST_LOOKALIKES: usize = 50;

/// The first call to end with another result than the reference's call with its arguments.
pub(super) fn first_wrong<'a>(
    reference: &Reference<'_>,
    lockstep: &Lockstep<'a>,
) -> Option<Pair<'a>> {
    let translation = &lockstep.translation;
    // A result that is not the answer, such as a height, may rightly be counted in another way.
    let is_the_answer = matches!(reference.answer(), Answer::Result(_))
        || has_words(
            &reference.answer_of(&reference.case.tree),
            translation.root(Side::Expected).returns()?.text,
        );
    if !lockstep.compares_results || !is_the_answer || !state::names(translation).is_empty() {
        return None;
    }
    let calls = |side| {
        let function = translation.root(side).function_id();
        let calls = translation.recursion(side).calls().rev();
        calls.filter(move |call| call.function_id() == function).take(MOST_CALLS)
    };
    let mut right = FxHashMap::default();
    for call in calls(Side::Expected) {
        right.entry(translation.key(Side::Expected, call)).or_insert(call);
    }
    let [expected_tree, actual_tree] = [translation.expected.tree, translation.actual.tree];
    let differing = calls(Side::Actual).filter_map(|actual| {
        let expected = *right.get(&translation.key(Side::Actual, actual))?;
        lockstep
            .results_differ(expected, actual)
            .then(|| (framed(expected_tree, expected), framed(actual_tree, actual)))
    });
    let mut differing = differing.take(MOST_LOOKALIKES);
    let (expected, actual) =
        differing.find(|&(one, other)| translation.has_same_nodes(one, other))?;
    Some(lockstep.pair(expected, actual))
}
