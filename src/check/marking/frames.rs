//! Finds a call's place in its run, and with that its lines and variables.

use crate::text::width;
use crate::tree::{Call, CallTree};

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

pub(super) fn exit_line(call: Call<'_>) -> Option<u32> {
    Some(call.frame()?.exit()?.line())
}

/// The line of a step. One past the last step stands for the return.
pub(super) fn step_line(call: Call<'_>, step: usize) -> Option<u32> {
    Some(call.point_at(step)?.line())
}

/// For a sentence that names one call. Two that are compared must keep what tells them apart.
pub(super) fn short_label(call: Call<'_>) -> String {
    let mut labels = [Call::VALUE_COLUMNS, 24].into_iter().map(|columns| call.label_with(columns));
    labels.find(|label| width(label) <= 64).unwrap_or_else(|| call.label_with(12))
}
