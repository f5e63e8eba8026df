//! Signs that two recursions with equal arguments still mean different things by them.
//!
//! Where any recursion is allowed, the reference says what a helper should do only if none is seen.

use rustc_hash::{FxHashMap, FxHashSet};
use tiny_sort::stable::sort;

use super::lockstep::{Lockstep, Progress};
use super::state::on_entry;
use super::translation::{Side, Translation};
use crate::check::marking::frames::result_uses;
use crate::check::marking::reference::Reference;
use crate::check::marking::values::{has_words, result_of};
use crate::tree::detail::ResultUse;
use crate::tree::{Call, ValueKind, canonical};

const SAMPLED_CALLS: usize = 2000;
const SIDES: [Side; 2] = [Side::Expected, Side::Actual];

/// Whether one side has put a list in another order first, so that an index means another item.
pub(super) fn has_reordered_input(translation: &Translation<'_>) -> bool {
    let [expected, actual] = SIDES.map(|side| {
        let values = on_entry(translation.root(side)).into_iter().map(|(_, value)| value);
        let lists = values.filter(|value| value.kind() == ValueKind::List);
        Vec::from_iter(lists.map(|list| Vec::from_iter(list.items().map(|it| canonical(it.text)))))
    });
    let sorted = |list: &Vec<String>| {
        let mut list = list.clone();
        sort(&mut list);
        list
    };
    let mut own = actual.iter().filter(|list| !expected.contains(list));
    own.any(|list| expected.iter().any(|other| sorted(other) == sorted(list)))
}

/// A search that loops over its choices makes other calls than one that takes an item or leaves it.
pub(super) fn loops_alike(reference: &Reference<'_>, translation: &Translation<'_>) -> bool {
    let [expected, actual] =
        SIDES.map(|it| translation.root(it).function().facts.own_loop.is_some());
    let is_known = !reference.case.is_built_in() && !reference.case.tree.detail().is_empty();
    expected == actual || !is_known || !reference.allows_any_recursion()
}

/// Whether both outermost calls return their program's answer, or the two agree on their first results.
/// Any other result, such as a height, may rightly be counted in another way.
pub(super) fn counts_alike(reference: &Reference<'_>, translation: &Translation<'_>) -> bool {
    if is_prescribed(reference, translation) {
        return true;
    }
    // Where no result is ever used, a stray `return 0` means nothing.
    if is_dropped(translation, Side::Actual, true) {
        return false;
    }
    let returns_answer = |side| {
        let answer = reference.answer_of(translation.recursion(side).tree);
        let result = translation.root(side).returns().filter(|it| !it.is_null());
        result.is_none_or(|it| match translation.is_helper(side) {
            // A height may equal a diameter by chance.
            true if is_dropped(translation, side, false) => false,
            true => {
                translation.recursion(side).tree.info.result.as_deref().map(canonical)
                    == Some(canonical(it.text))
            }
            false => has_words(&answer, it.text),
        })
    };
    let outcomes = |side| {
        let calls = translation.recursion(side).calls().rev().take(SAMPLED_CALLS);
        calls.filter_map(move |call| Some((translation.key(side, call), result_of(call)?)))
    };
    let right: FxHashMap<_, _> = outcomes(Side::Expected).collect();
    let agrees = |call: Call<'_>| {
        Some(right.get(&translation.key(Side::Actual, call))? == &result_of(call)?)
    };
    // A caller that works out the right result from other base cases counts their share itself.
    let makes_up_for_them = |call: Call<'_>| {
        agrees(call) == Some(true)
            && call.children().any(|it| it.is_leaf() && agrees(it) == Some(false))
            && call.children().all(|it| result_of(it) != result_of(call))
    };
    let counts_elsewhere = !is_known_to_match(reference, translation)
        && translation.actual.calls().take(SAMPLED_CALLS).any(makes_up_for_them);
    let first_agreeing = || {
        let known = outcomes(Side::Actual).filter_map(|(key, it)| Some((right.get(&key)?, it)));
        let same = known.take_while(|(expected, actual)| *expected == actual);
        same.map(|(result, _)| result).collect::<FxHashSet<_>>().len()
    };
    !counts_elsewhere && (SIDES.into_iter().all(returns_answer) || first_agreeing() > 1)
}

/// Whether every call of the function in the source drops its result, with or without its own calls.
fn is_dropped(translation: &Translation<'_>, side: Side, with_its_own: bool) -> bool {
    let uses = result_uses(translation.recursion(side).tree, translation.root(side));
    let mut uses = uses.filter(|&(_, is_own)| with_its_own || !is_own).peekable();
    uses.peek().is_some() && uses.all(|(it, _)| it == ResultUse::Dropped)
}

/// Whether this parameter holds a number that has not yet changed alike on both sides. One helper
/// may add a digit before its call, and another after it.
pub(super) fn may_carry_otherwise(progress: &Progress<'_>, param: &str) -> bool {
    let numbers = progress.visited.iter().map(|[_, call]| {
        call.arg(call.function().params.iter().position(|it| it == param)?)?.integer()
    });
    numbers.collect::<Option<FxHashSet<i64>>>().is_some_and(|it| it.len() == 1)
}

/// Whether the task itself says what the function means: it asks for the reference's recursion,
/// or is a built-in's, or calls this very function.
fn is_prescribed(reference: &Reference<'_>, translation: &Translation<'_>) -> bool {
    !reference.allows_any_recursion()
        || reference.case.is_built_in()
        || reference.case.call.is_some() && !SIDES.iter().any(|&side| translation.is_helper(side))
}

/// Whether the function is sure to mean what the reference's does. One with the same name and
/// parameters was given out by the course. Any other may count down where the reference's counts up.
pub(super) fn is_known_to_match(reference: &Reference<'_>, translation: &Translation<'_>) -> bool {
    let [expected, actual] = SIDES.map(|side| translation.root(side).function());
    is_prescribed(reference, translation)
        || reference.analysis.game().is_some()
        || (&expected.name, &expected.params) == (&actual.name, &actual.params)
}

/// Whether the calls below the outermost can be looked up among the reference's. A helper that
/// steps by rows has the same numbers as one that steps by cells, but does not make the same calls.
pub(super) fn steps_alike(reference: &Reference<'_>, lockstep: &Lockstep<'_>) -> bool {
    let roots = SIDES.map(|side| lockstep.translation.root(side));
    let fewest = [0, 1].map(|at| lockstep.calls_of(SIDES[at], roots[at]).len()).into_iter().min();
    !reference.allows_any_recursion()
        || !SIDES.iter().any(|&side| lockstep.translation.is_helper(side))
        || Some(lockstep.pair(roots[0], roots[1]).partners) == fewest
}
