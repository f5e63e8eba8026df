//! Decides whether the task says what a submission's function should do.
//!
//! Two helpers may mean different things by equal arguments: one counts down where the other counts
//! up. No run shows which is meant, so a helper of the student's own is not compared at all.

use super::state;
use super::translation::{Side, Translation};
use crate::check::marking::frames::{calling_lines, may_agree_by_chance};
use crate::check::marking::reference::Reference;
use crate::check::marking::values::{has_words, is_scalar, result_of, sorted, words};
use crate::tree::detail::ResultUse;
use crate::tree::{Call, CallTree, Invocation, Literal, Value, canonical};

const SIDES: [Side; 2] = [Side::Expected, Side::Actual];

/// Whether the function should do what the reference's does.
pub(super) fn is_given(reference: &Reference<'_>, translation: &Translation<'_>) -> bool {
    let solves_the_case = |side| {
        is_called(reference, translation, side)
            || takes_the_input(reference, translation, side)
                && gives_the_answer(
                    reference,
                    translation.recursion(side).tree,
                    translation.root(side),
                )
    };
    !reference.allows_any_recursion()
        || reference.analysis.game().is_some()
        || SIDES.into_iter().all(solves_the_case)
        || is_handed_out(translation)
}

/// Whether parameters that are paired in another order are seen to be the reference's. Otherwise
/// the function may be right, and its caller may have swapped its arguments.
pub(super) fn has_known_order(reference: &Reference<'_>, translation: &Translation<'_>) -> bool {
    let [expected, actual] = SIDES.map(|side| &translation.root(side).function().params);
    let mut pairs = translation.counterparts.iter().zip(actual);
    let makes_the_same_calls = || {
        let [wanted, made] = SIDES.map(|side| {
            let calls = translation.recursion(side).children(translation.root(side));
            Vec::from_iter(calls.map(|call| translation.key(side, call)))
        });
        !made.is_empty() && wanted == made
    };
    translation.counterparts.iter().flatten().is_sorted()
        || reference.analysis.game().is_some()
        || pairs.all(|(at, name)| at.is_none_or(|at| expected.get(at) == Some(name)))
        || makes_the_same_calls()
}

/// Whether its results should be the reference's too. One that is not the answer, such as a height,
/// may rightly be counted in another way.
pub(super) fn covers_results(reference: &Reference<'_>, translation: &Translation<'_>) -> bool {
    !reference.allows_any_recursion()
        || SIDES.into_iter().all(|side| {
            is_called(reference, translation, side)
                || returns_the_answer(
                    reference,
                    translation.recursion(side).tree,
                    translation.root(side),
                )
        })
}

/// Whether the case calls this very function.
fn is_called(reference: &Reference<'_>, translation: &Translation<'_>, side: Side) -> bool {
    reference.case.call.is_some() && !translation.is_helper(side)
        || reference.case.is_built_in() && side == Side::Expected
}

/// A function that the course gave out has the reference's heading, and starts with its variables.
fn is_handed_out(translation: &Translation<'_>) -> bool {
    let [expected, actual] = SIDES.map(|side| translation.root(side));
    let [one, other] = [expected, actual].map(Call::function);
    (&one.name, &one.params) == (&other.name, &other.params)
        && state::begins_alike(expected, actual)
}

/// Whether the outermost call gets the case's own values. Each call below it is then a smaller case.
fn takes_the_input(reference: &Reference<'_>, translation: &Translation<'_>, side: Side) -> bool {
    let root = translation.root(side);
    let arg = |position| root.arg(position).filter(|_| !translation.is_memo(side, position));
    match &reference.case.call {
        Some(call) => {
            // A container that never changes may be a table of the helper's own.
            let changing = translation.recursion(side).changing_params();
            let is_task =
                |&at: &usize| changing.contains(&at) || root.arg(at).is_some_and(is_scalar);
            are_among((0..root.args().len()).filter(is_task).filter_map(arg), call)
        }
        None => are_all_of((0..root.args().len()).filter_map(arg), &reference.case.stdin),
    }
}

fn are_among<'t>(mut args: impl Iterator<Item = Value<'t>>, call: &Invocation) -> bool {
    let mut given = Vec::from_iter(call.args.iter().map(|it| canonical(&it.to_string())));
    // A case writes a tree as a list, so a whole tree is told from a part by its number of nodes.
    let is_whole = |nodes: u64| {
        let is_node = |item: &&Literal| !matches!(item, Literal::Null { .. });
        let has_as_many = |items: &[Literal]| items.iter().filter(is_node).count() as u64 == nodes;
        nodes == 0 || call.args.iter().any(|it| matches!(it, Literal::List(it) if has_as_many(it)))
    };
    args.all(|arg| {
        if let Some(nodes) = arg.node_count() {
            return is_whole(nodes);
        }
        let text = canonical(arg.text);
        given.iter().position(|it| *it == text).map(|at| given.remove(at)).is_some()
    })
}

/// The input may begin with a list's length, which a function need not be told.
fn are_all_of<'t>(args: impl Iterator<Item = Value<'t>>, stdin: &[u8]) -> bool {
    let (args, input) = (Vec::from_iter(args), String::from_utf8_lossy(stdin));
    let taken = sorted(args.iter().flat_map(|arg| words(arg.text)));
    // An argument with no words, such as `[]`, is there to gather something.
    args.iter().all(|arg| words(arg.text).next().is_some())
        && (0..2).any(|skipped| sorted(words(&input).skip(skipped).take(taken.len() + 1)) == taken)
}

/// Whether an outermost call prints or returns its run's answer.
pub(super) fn gives_the_answer(reference: &Reference<'_>, tree: &CallTree, root: Call<'_>) -> bool {
    !root.is_silent() && tree.info.result.is_none() || returns_the_answer(reference, tree, root)
}

fn returns_the_answer(reference: &Reference<'_>, tree: &CallTree, root: Call<'_>) -> bool {
    // A height that its caller drops may equal the diameter by chance.
    let is_dropped = calling_lines(tree, root, ResultUse::Used).is_empty()
        && !calling_lines(tree, root, ResultUse::Dropped).is_empty();
    root.returns()
        .filter(|it| !it.is_null() && !is_dropped && !may_agree_by_chance(tree, root))
        .is_some_and(|result| match &tree.info.result {
            Some(answer) => Some(canonical(answer)) == result_of(root),
            None => has_words(&reference.answer_of(tree), result.text),
        })
}
