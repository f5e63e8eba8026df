//! What takes a pass over the whole tree, worked out once for all the diagrams that are tried.

use super::labels::is_where_it_failed;
use super::{DerivationLine, Diagram, derivation, legend, worksheet};
use crate::analysis::Ending;
use crate::render::figure::FigureInput;
use crate::render::figure::theme::Mark;
use crate::tree::{Call, CallTree, State, ValueId};

pub(in crate::render::figure) struct FigureContext<'a> {
    pub input: FigureInput<'a>,
    /// A diagram with no nodes yet, but with all that the views share.
    pub(super) start: Diagram,
    pub(super) leaves_are_base_cases: bool,
    pub(super) has_cache: bool,
    pub(super) is_worksheet: bool,
    pub(super) is_animated: bool,
    /// For each function, the arguments that are the same in all its calls.
    pub(super) constants: Vec<Vec<Option<ValueId>>>,
}

impl<'a> FigureContext<'a> {
    pub fn of(input: FigureInput<'a>) -> Self {
        let derivation = input.derivation.map(derivation::statements).unwrap_or_default();
        FigureContext {
            input,
            start: Diagram { derivation, notes: legend::notes(input), ..Diagram::default() },
            leaves_are_base_cases: has_even_branching(input.tree),
            has_cache: input.view.analysis.shows_cache(),
            is_worksheet: false,
            is_animated: false,
            constants: constant_arguments(input.tree),
        }
    }

    pub fn for_worksheet(mut self) -> Self {
        self.start.derivation.splice(0..0, worksheet::code(self.input));
        FigureContext { is_worksheet: true, ..self }
    }

    pub fn for_animation(self) -> Self {
        FigureContext { is_animated: true, ..self }
    }

    /// The start of a view that has nothing to do with counting.
    pub(super) fn without_derivation(&self) -> Diagram {
        let mut diagram = self.start.clone();
        diagram
            .derivation
            .retain(|it| matches!(it, DerivationLine::Code(_) | DerivationLine::Break));
        diagram
    }

    pub(super) fn mark(&self, call: Call<'_>, is_repeat: bool) -> Mark {
        match self.input.view.analysis.state(call) {
            State::Threw => Mark::Failed,
            State::Open if is_where_it_failed(self.input.tree, call) => Mark::Failed,
            State::Open => Mark::Unfinished,
            State::Cached => Mark::Cached,
            State::Returned => match (call.is_leaf(), is_repeat) {
                (true, true) => Mark::RepeatedLeaf,
                (true, false) => match self.input.view.labeller.ending(call) {
                    Some(Ending::Solution) => Mark::Solution,
                    Some(Ending::DeadEnd) => Mark::DeadEnd,
                    None => Mark::Leaf,
                },
                (false, true) => Mark::Repeat,
                (false, false) => Mark::Call,
            },
        }
    }
}

fn constant_arguments(tree: &CallTree) -> Vec<Vec<Option<ValueId>>> {
    let mut constants: Vec<Option<Vec<_>>> = vec![None; tree.functions().len()];
    for call in tree.calls() {
        let (ids, known) = (call.arg_ids(), &mut constants[call.function_id().index()]);
        let known = known.get_or_insert_with(|| ids.iter().copied().map(Some).collect());
        known
            .iter_mut()
            .enumerate()
            .for_each(|(at, id)| *id = id.filter(|id| ids.get(at) == Some(id)));
    }
    constants.into_iter().map(Option::unwrap_or_default).collect()
}

/// Where a function makes all its calls or none, a call that makes none met a base case. Where the
/// number varies, a loop may just have found nothing to try.
fn has_even_branching(tree: &CallTree) -> bool {
    let mut widths = vec![None; tree.functions().len()];
    tree.calls().filter(|call| !call.is_leaf() && call.state() == State::Returned).all(|call| {
        let width = call.children().count();
        *widths[call.function_id().index()].get_or_insert(width) == width
    })
}
