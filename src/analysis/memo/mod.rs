//! Which calls a memo table answered: those that only return what an earlier call stored there.
//!
//! Detail shows the table itself. Where there is none, or the table is too large to see, equal
//! arguments and results are the evidence, unless the detail shows another reason for them.

mod results;
mod table;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Analysis, effects};
use crate::tree::detail::FrameId;
use crate::tree::{Call, CallId, State};
use table::Table;

pub(super) struct MemoHits {
    by_results: FxHashMap<CallId, CallId>,
    by_table: FxHashMap<FrameId, (CallId, Option<FrameId>)>,
    /// What the detail shows of each function.
    functions: Vec<Finding>,
    /// Whether the run itself marked a call as answered by a cache.
    pub has_declared: bool,
}

enum Finding {
    Nothing,
    Table {
        /// The variable in which it keeps its results.
        name: String,
        /// The positions of the parameters that the table is keyed by.
        key: Vec<usize>,
        /// The function can return from the table before it makes any call.
        is_looked_up: bool,
    },
    /// Its callers keep its results, and make no call for one that they have.
    KeptByCallers,
    /// Its equal calls differ for another reason, such as a set of visited cells.
    NoTable,
}

impl MemoHits {
    pub fn find(analysis: &Analysis<'_>) -> Self {
        let (mut by_table, mut functions) = (FxHashMap::default(), Vec::new());
        for mut calls in analysis.detailed_calls_by_function() {
            calls.retain(|call| call.returns().is_some());
            functions.push(if let Some(table) = Table::find(&calls) {
                for (hit, original) in table.hits(&calls) {
                    by_table.extend(hit.frame_id.zip(Some((original.id, original.frame_id))));
                }
                let (name, key) = (table.name.to_owned(), table.key.clone());
                let is_looked_up = table.is_looked_up(calls[0], &analysis.tree.detail().source);
                Finding::Table { name, key, is_looked_up }
            } else if is_kept_by_callers(&calls) {
                Finding::KeptByCallers
            } else if calls.iter().any(|&call| prepares_first_callee(call)) {
                Finding::NoTable
            } else {
                Finding::Nothing
            });
        }
        let has_declared = analysis.tree.calls().any(|call| call.state() == State::Cached);
        MemoHits {
            by_results: results::find_hits(analysis.tree),
            by_table,
            functions,
            has_declared,
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.by_table.is_empty() && self.by_results.is_empty()
    }

    pub fn original(&self, call: Call<'_>) -> Option<(CallId, Option<FrameId>)> {
        if let Some(&original) = call.frame_id.and_then(|frame| self.by_table.get(&frame)) {
            return Some(original);
        }
        let original = self.original_by_results(call.id)?;
        let is_refuted = matches!(self.functions[call.function_id().index()], Finding::NoTable);
        (!is_refuted || call.state() == State::Cached).then_some((original, None))
    }

    pub fn original_by_results(&self, id: CallId) -> Option<CallId> {
        self.by_results.get(&id).copied()
    }

    pub fn has_table(&self) -> bool {
        !self.by_table.is_empty()
    }

    pub fn table_of(&self, call: Call<'_>) -> Option<&str> {
        match &self.functions[call.function_id().index()] {
            Finding::Table { name, .. } => Some(name),
            _ => None,
        }
    }

    pub fn key_of(&self, call: Call<'_>) -> Option<&[usize]> {
        match &self.functions[call.function_id().index()] {
            Finding::Table { key, .. } => Some(key),
            _ => None,
        }
    }

    pub fn has_look_up(&self) -> bool {
        self.functions.iter().any(|it| {
            matches!(it, Finding::Table { is_looked_up: true, .. } | Finding::KeptByCallers)
        })
    }
}

/// A table that is filled but never consulted lets a subproblem come twice.
fn is_kept_by_callers(calls: &[Call<'_>]) -> bool {
    let mut solved = FxHashSet::default();
    let numbers = |call: &Call<'_>| Vec::from_iter(call.args().map(|it| it.integer()));
    let working = calls.iter().filter(|call| !call.is_leaf());
    working.clone().all(|call| solved.insert(numbers(call)))
        && working.take(50).any(|&call| table::stores_for_callee(call))
}

/// Whether the call's first callee meets more than its arguments: a new mark, or another receiver.
fn prepares_first_callee(call: Call<'_>) -> bool {
    let points = || {
        let (frame, index) = (call.frame()?, call.first_call_step());
        Some((frame.entry()?, frame.at_step(index)?, frame.callee(index)?.entry()?))
    };
    let Some((entry, at_call, callee)) = points() else { return false };
    let receivers = at_call.get("self").zip(callee.get("self"));
    // A table that is made by the outermost call starts out as null, and is no mark.
    let is_mark =
        |change: super::Change<'_>| change.before.is_some_and(|it| it.value().is_container());
    receivers.is_some_and(|(own, other)| own.differs_from(other))
        || effects(entry, at_call).any(is_mark)
}
