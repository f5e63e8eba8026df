//! Causes that the submission's own run shows, once its answer is known to be wrong.
//!
//! They hold whatever the reference's design. A right program may do the same, so they are no hints.

use super::Explanation;
use super::bug::Bug;
use crate::analysis::Analysis;
use crate::check::marking::answer::WrongAnswer;
use crate::check::marking::frames::{calling_lines, left_changed, path_to, short_label};
use crate::check::marking::values::result_of;
use crate::text::Lang;
use crate::tree::detail::{Point, ResultUse, Scope};
use crate::tree::{Call, Value, canonical};

/// The outermost call returns the right result, and the function around it returns none.
pub(super) fn unused_answer<'a>(
    run: &Analysis<'a>,
    wrong: &WrongAnswer,
    lang: Lang,
) -> Option<Explanation<'a>> {
    let WrongAnswer::Result { expected, actual } = wrong else { return None };
    // Of several calls, or of one that works on a total, the result may be the answer by chance.
    let mut roots = run.tree.roots();
    let call =
        roots.next().filter(|it| roots.next().is_none() && it.source_function().is_some())?;
    let lines = calling_lines(run.tree, call, ResultUse::Dropped);
    let line = Some(*lines.first()?).filter(|_| lines.len() == 1);
    let is_unused = left_changed(call).all(|it| it.after.value().is_container())
        && actual.as_deref().is_none_or(|text| Value::new(text).is_null())
        && result_of(call) == Some(canonical(expected));
    let bug = Bug::UnusedAnswer { call: short_label(call) };
    is_unused.then(|| Explanation { line, ..Explanation::of(&bug, lang) })
}

/// Two calls in the source go down the same side of a binary tree, and no call goes down the other.
pub(super) fn one_sided<'a>(
    reference: &Analysis<'_>,
    run: &Analysis<'a>,
    lang: Lang,
) -> Option<Explanation<'a>> {
    let function = run.recursion()?.root().function_id();
    let calls = run.detailed_calls().rev().filter(|call| call.function_id() == function);
    let all: Vec<_> = calls.map(|call| (call, descents(call))).collect();
    let (call, [first, second]) = all.iter().find_map(|(call, descents)| {
        let pair: [Descent<'_>; 2] = descents[..].try_into().ok()?;
        (pair[0].from.site_id() != pair[1].from.site_id()).then_some((*call, pair))
    })?;
    let is_left = first.is_left;
    // The second call is where it shows, unless it goes right, as the reference's second does.
    let mut pairs = reference.detailed_calls().map(descents).filter(|it| it.len() == 2);
    let is_second = is_left || pairs.next().is_some_and(|pair| !pair[0].is_left);
    let line = Some(if is_second { second } else { first }.from.line());
    let (bug, path) = (Bug::OneSided { call: short_label(call) }, path_to(run.tree, call));
    let is_slip = all.iter().flat_map(|(_, descents)| descents).all(|it| it.is_left == is_left);
    is_slip.then(|| Explanation { line, path, ..Explanation::of(&bug, lang) })
}

#[derive(Clone, Copy)]
struct Descent<'t> {
    from: Point<'t>,
    is_left: bool,
}

/// The recursive calls that are given a subtree of this call's only tree, where its subtrees differ.
fn descents(call: Call<'_>) -> Vec<Descent<'_>> {
    let descent = |step: usize| {
        let (frame, callee) = (call.frame()?, call.callee(step)?);
        let params = frame.entry()?.bindings().filter(|it| it.variable.scope == Scope::Parameter);
        let mut trees =
            params.filter_map(|it| Some((it, it.linked().filter(|tree| tree.links == 2)?)));
        let (param, tree) = trees.next().filter(|_| trees.next().is_none())?;
        let given = callee.frame()?.entry()?.get(&param.variable.name)?;
        let nodes = if given.value().is_null() { &[None] } else { &given.linked()?.nodes[..] };
        let [is_left, is_right] =
            [0, 1].map(|link| tree.branch(link).is_some_and(|it| tree.nodes[it] == *nodes));
        let is_recursive = callee.function_id() == call.function_id();
        (is_recursive && is_left != is_right)
            .then_some(Descent { from: frame.at_step(step)?, is_left })
    };
    (0..call.steps().len()).filter_map(descent).collect()
}
