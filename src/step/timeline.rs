//! The steps of a run as the steppers show them: collected text is not printed a second time.

use std::ops::Deref;

use crate::analysis::Analysis;
use crate::tree::detail::Point;
use crate::tree::{Call, CallTree, Count, FirstRuns, Step, Totals};

/// A call at one place in the run, with its frame.
#[derive(Clone, Copy)]
pub(crate) struct Visit<'t> {
    call: Call<'t>,
    /// No equal call came before it. Its frame cannot tell, since equal calls may share one or have none.
    pub is_first_run: bool,
}

impl Visit<'_> {
    pub fn is_repeat(self, analysis: &Analysis<'_>) -> bool {
        !self.is_first_run && analysis.could_be_memoised(self.call)
    }
}

impl<'t> Deref for Visit<'t> {
    type Target = Call<'t>;

    fn deref(&self) -> &Call<'t> {
        &self.call
    }
}

/// Wherever a method takes a caller, `None` stands for the run itself.
pub(crate) struct Timeline<'t> {
    pub tree: &'t CallTree,
    run: Vec<Step>,
    /// Where each step of `run` stands in [`CallTree::run`].
    run_indexes: Vec<usize>,
    first_runs: FirstRuns,
    /// The last position. Each call takes two, and each line one.
    pub end: Count,
}

impl<'t> Timeline<'t> {
    pub fn new(tree: &'t CallTree) -> Self {
        let steps = tree.run().iter().copied().enumerate();
        let (run_indexes, run): (Vec<_>, Vec<_>) =
            steps.filter(|(_, step)| !matches!(step, Step::Echo(_))).unzip();
        let never_left = Count::from(tree.open_calls().len() as u64);
        let end = &positions_in(tree.totals()) - &never_left;
        Timeline { tree, first_runs: tree.first_runs(&run), run, run_indexes, end }
    }

    pub fn steps_of(&self, caller: Option<Visit<'t>>) -> &[Step] {
        caller.map_or(&self.run, |call| call.steps())
    }

    /// The call that is a caller's step `index`.
    pub fn callee(&self, caller: Option<Visit<'t>>, index: usize) -> Option<Visit<'t>> {
        let call = match caller {
            Some(call) => call.callee(index),
            None => self.tree.root_at(*self.run_indexes.get(index)?),
        }?;
        let is_first_run = caller.is_none_or(|caller| caller.is_first_run)
            && self.first_runs.is_at(call.id, caller.map(|caller| caller.id), index);
        Some(Visit { call, is_first_run })
    }

    /// Where a caller stood when it took its step `index`.
    pub fn point(&self, caller: Option<Visit<'t>>, index: usize) -> Option<Point<'t>> {
        match caller {
            Some(call) => call.frame()?.at_step(index),
            None => self.tree.detail().run()?.at_step(*self.run_indexes.get(index)?),
        }
    }

    /// The lines printed inside calls.
    pub fn line_count(&self) -> Count {
        self.tree.totals_in_calls().prints
    }
}

pub(super) fn positions_in(totals: &Totals) -> Count {
    &(&totals.calls * 2) + &totals.prints
}
