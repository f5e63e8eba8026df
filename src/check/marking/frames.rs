//! Finds a call's place in its run, and with that its lines and variables.

use super::values::is_yes_or_no;
use crate::analysis::{Change, effects};
use crate::text::width;
use crate::tree::detail::{ResultUse, Site, SiteKind, Term};
use crate::tree::{Call, CallTree, Invocation};

/// The calls from an outermost one down to the first run of `wanted`, each with its frame.
pub(super) fn path_to<'t>(tree: &'t CallTree, wanted: Call<'_>) -> Vec<Call<'t>> {
    // Calls are numbered as they first end, so the first that is not older than it holds it.
    let holds = |call: &Call<'_>| call.id >= wanted.id;
    let next = |call: &Call<'t>| call.children().find(holds).filter(|_| call.id != wanted.id);
    let path: Vec<Call<'t>> = std::iter::successors(tree.roots().find(holds), next).collect();
    if path.last().is_some_and(|last| last.id == wanted.id) {
        path
    } else {
        vec![tree.call(wanted.id)]
    }
}

/// A call with the frame of its first run.
pub(super) fn framed<'t>(tree: &'t CallTree, call: Call<'_>) -> Call<'t> {
    path_to(tree, call).pop().unwrap_or_else(|| tree.call(call.id))
}

pub(super) fn heading_line(call: Call<'_>) -> Option<u32> {
    Some(call.frame()?.entry()?.line())
}

/// The line of a step. One past the last step stands for the return.
pub(super) fn step_line(call: Call<'_>, step: usize) -> Option<u32> {
    Some(call.point_at(step)?.line())
}

/// What a call and those below it leave changed, among the variables that outlive it.
pub(super) fn left_changed(call: Call<'_>) -> impl Iterator<Item = Change<'_>> {
    let ends = call.frame().and_then(|frame| frame.entry().zip(frame.exit()));
    ends.into_iter().flat_map(|(entry, exit)| effects(entry, exit))
}

/// The places in the source that call this call's function, each with what it does with the result.
fn call_sites<'t>(
    tree: &'t CallTree,
    call: Call<'t>,
) -> impl Iterator<Item = (&'t Site, ResultUse)> {
    tree.detail().source.sites.iter().filter_map(move |site| match &site.kind {
        SiteKind::Call { callee, result } if *callee == call.function().name => {
            Some((site, *result))
        }
        _ => None,
    })
}

/// The lines on which a call's function calls itself.
pub(super) fn recursive_lines(tree: &CallTree, call: Call<'_>) -> Vec<u32> {
    let own = call_sites(tree, call).filter(|(it, _)| Some(it.function) == call.source_function());
    own.map(|(site, _)| site.line).collect()
}

/// The lines on which other functions call this call's function, and treat its result in this way.
pub(super) fn calling_lines(tree: &CallTree, call: Call<'_>, treatment: ResultUse) -> Vec<u32> {
    let others = call_sites(tree, call).filter(|&(site, result)| {
        result == treatment && Some(site.function) != call.source_function()
    });
    others.map(|(site, _)| site.line).collect()
}

/// Where to look for a call that is not made at `step`: the `return` that comes too soon, else the
/// one recursive call that is not reached, else the nearest that is.
pub(super) fn skipped_line(tree: &CallTree, call: Call<'_>, step: usize) -> Option<u32> {
    let end = call.frame()?.exit()?;
    let (exit, is_return) = (end.line(), matches!(end.site()?.kind, SiteKind::Return { .. }));
    let made = (0..call.steps().len()).filter(|&step| {
        call.callee(step).is_some_and(|callee| callee.function_id() == call.function_id())
    });
    let made: Vec<(usize, u32)> =
        made.filter_map(|step| Some((step, step_line(call, step)?))).collect();
    let mut unreached = recursive_lines(tree, call);
    unreached.retain(|line| made.iter().all(|(_, other)| other != line));
    let nearest = made.iter().find(|(other, _)| *other >= step).or(made.last());
    Some(match unreached[..] {
        [.., last] if is_return && exit < last => exit,
        [only] => only,
        _ => nearest?.1,
    })
}

/// For a sentence that names one call. Two that are compared must keep what tells them apart.
pub(super) fn short_label(call: Call<'_>) -> String {
    let mut labels = [Call::VALUE_COLUMNS, 24].into_iter().map(|columns| call.label_with(columns));
    labels.find(|label| width(label) <= 64).unwrap_or_else(|| call.label_with(12))
}

/// Whether this is a call of the function that a case's `call` asks for.
pub(super) fn is_asked_for(call: Call<'_>, asked: &Invocation) -> bool {
    asked.name.rsplit(['.', ':']).next() == Some(&call.function().name)
        && asked.args.len() == call.arg_ids().len()
}

/// Whether a case calls some other function, so that the task does not say what this one means.
pub(super) fn is_helper(tree: &CallTree, root: Call<'_>) -> bool {
    let asked = tree.info.call.as_deref().and_then(|it| Invocation::parse(it).ok());
    asked.is_some_and(|it| !is_asked_for(root, &it))
}

/// Whether a helper's result may be the answer only by chance: it is a yes or a no, and no other
/// function returns its call as it is.
pub(super) fn may_agree_by_chance(tree: &CallTree, root: Call<'_>) -> bool {
    let is_its_call = |terms: &Vec<Term>| matches!(&terms[..], [Term::Call { name, .. }] if *name == root.function().name);
    let hands_it_on = |site: &Site| {
        Some(site.function) != root.source_function()
            && matches!(&site.kind, SiteKind::Return { branches } if branches.iter().any(is_its_call))
    };
    is_helper(tree, root)
        && root.returns().is_some_and(|it| is_yes_or_no(it.text))
        && !tree.detail().source.sites.iter().any(hands_it_on)
}
