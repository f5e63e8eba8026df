//! The call tree: how it is recorded, stored, walked and saved.
//!
//! Equal subtrees are stored once, so a tree of 2⁶⁴ calls can be a few hundred nodes. Sharing is
//! storage, not meaning: two equal sibling calls are two calls in every count and picture.
//!
//! The *recorded* steps are every write, exactly: stdout and the saved formats come from them.
//! Everything else uses the steps that are shown, which differ as `spacing` and `echoes` describe.

mod builder;
mod call;
mod count;
pub(crate) mod detail;
mod echoes;
mod ending;
mod function;
mod interner;
mod invocation;
mod known_calls;
mod known_shapes;
mod limits;
mod occurrences;
pub(crate) mod recorder;
mod saved;
pub(crate) mod snapshot;
mod spacing;
mod value;
mod walk;

use std::ops::Range;

use rustc_hash::FxHashMap;

pub(crate) use builder::Builder;
pub(crate) use call::{Call, CallId, FunctionId, State, Step, TextId, Totals};
pub(crate) use count::Count;
use detail::Detail;
pub(crate) use ending::{Cause, DepthLimit, End, Signal};
pub(crate) use function::{Comparison, Constant, Function, SourceFacts};
use interner::Interner;
pub(crate) use invocation::{Invocation, Literal, Parameter, Signature};
pub(crate) use limits::{Limit, Limits};
pub(crate) use occurrences::FirstRuns;
pub(crate) use value::{
    Cut, Value, ValueId, ValueKind, canonical, digest, is_null_word, length_before,
};
pub(crate) use walk::{Event, Walk};

/// Everything that one run did: its calls, their arguments and results, and what they printed.
///
/// Make one with [`record`](crate::record), or read a saved one with [`CallTree::from_json`].
#[derive(Default)]
pub struct CallTree {
    functions: Vec<Function>,
    values: value::ValueStore,
    texts: Interner,
    /// Callees come before their callers.
    nodes: Vec<Node>,
    /// The totals of the calls' subtrees. A million distinct calls often have a few dozen among them.
    shapes: Vec<Totals>,
    args: Vec<ValueId>,
    steps: Vec<Step>,
    /// The recorded steps of each call with spacing in its subtree, as a range of `steps`.
    spaced_calls: FxHashMap<CallId, Range<u32>>,
    run: Vec<Step>,
    /// The recorded steps outside any call, if they differ from `run`.
    recorded_run: Option<Vec<Step>>,
    totals: Totals,
    detail: Detail,
    pub(crate) info: RunInfo,
}

struct Node {
    function: FunctionId,
    args: Range<u32>,
    steps: Range<u32>,
    returns: Option<ValueId>,
    state: State,
    /// Its place in `shapes`.
    shape: u32,
}

/// How a run was started and how it ended.
#[derive(Clone, Debug, Default)]
pub(crate) struct RunInfo {
    /// The program's stdin.
    pub input: Option<String>,
    /// The expression given to `--call`.
    pub call: Option<String>,
    /// What that expression returned, as shown.
    pub result: Option<String>,
    /// The same with all the nodes of its binary trees, if it has any. It is not saved.
    pub result_with_trees: Option<String>,
    pub end: End,
    /// What ended the run early: the exception, the signal or the limit.
    pub cause: Option<Cause>,
}

impl RunInfo {
    pub fn ended_by(cause: Cause) -> Self {
        RunInfo { end: cause.end(), cause: Some(cause), ..RunInfo::default() }
    }
}

impl CallTree {
    /// How many calls the run made, or `None` if that passes `u64::MAX`, as it does for 65 disks.
    pub fn call_count(&self) -> Option<u64> {
        self.totals.calls.to_u64()
    }

    /// The most calls that were open at once.
    pub fn depth(&self) -> usize {
        self.totals.depth as usize
    }

    /// Whether the run ended by itself, and neither crashed nor was stopped at a limit.
    pub fn is_finished(&self) -> bool {
        !self.info.end.is_failure()
    }

    pub(crate) fn functions(&self) -> &[Function] {
        &self.functions
    }

    pub(crate) fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id.index()]
    }

    #[inline]
    pub(crate) fn call(&self, id: CallId) -> Call<'_> {
        Call::new(self, id)
    }

    /// Each distinct call once, callees before their callers, and so without a frame.
    pub(crate) fn calls(&self) -> impl DoubleEndedIterator<Item = Call<'_>> + ExactSizeIterator {
        (0..self.nodes.len() as u32).map(|index| self.call(CallId(index)))
    }

    /// Whether no two calls of the run were equal.
    pub(crate) fn has_only_distinct_calls(&self) -> bool {
        self.totals.calls == Count::from(self.nodes.len() as u64)
    }

    /// Reads the `count` calls that were stored up to this one, which brings them into the processor's
    /// cache. A walk meets callers first, in an order that the processor cannot foresee.
    pub(crate) fn prefetch(&self, last: CallId, count: u32) {
        for call in (last.0.saturating_sub(count)..=last.0).map(|index| self.call(CallId(index))) {
            let result = call.returns().map(|value| (value.kind(), value.text.bytes().next()));
            std::hint::black_box((
                call.steps().first().copied(),
                call.arg_ids().first().copied(),
                result,
            ));
        }
    }

    /// The steps outside any traced call.
    pub(crate) fn run(&self) -> &[Step] {
        &self.run
    }

    fn recorded_run(&self) -> &[Step] {
        self.recorded_run.as_ref().unwrap_or(&self.run)
    }

    /// How many recorded steps are text but no echo: in each distinct call's subtree, and in the
    /// whole run. Version 1 of the file formats counts lines in this way.
    fn recorded_lines(&self) -> (Vec<Count>, Count) {
        let count = |steps: &[Step], in_calls: &[Count]| {
            let mut lines = Count::ZERO;
            for step in steps {
                match step.call() {
                    Some(id) => lines += &in_calls[id.index()],
                    None => lines += u64::from(step.line().is_some()),
                }
            }
            lines
        };
        let mut in_calls = Vec::new();
        for call in self.calls() {
            in_calls.push(count(call.recorded_steps(), &in_calls));
        }
        let in_run = count(self.recorded_run(), &in_calls);
        (in_calls, in_run)
    }

    /// The calls made from outside any traced call.
    pub(crate) fn roots(&self) -> impl DoubleEndedIterator<Item = Call<'_>> {
        (0..self.run.len()).filter_map(|index| self.root_at(index))
    }

    /// The call that is step `index` of [`CallTree::run`], with its frame.
    pub(crate) fn root_at(&self, index: usize) -> Option<Call<'_>> {
        let call = self.call(self.run.get(index)?.call()?);
        Some(call.with_frame(self.detail.run().and_then(|run| Some(run.callee(index)?.id))))
    }

    pub(crate) fn detail(&self) -> &Detail {
        &self.detail
    }

    /// See [`Detail::take_tables`].
    pub(crate) fn take_detail_tables(&mut self) -> Detail {
        self.detail.take_tables()
    }

    fn set_detail(&mut self, mut detail: Detail) {
        if !self.spaced_calls.is_empty() {
            detail.skip_spacing(self);
        }
        self.detail = detail;
    }

    /// The steps of the run and of each distinct call.
    pub(crate) fn step_count(&self) -> usize {
        self.run.len() + self.steps.len()
    }

    pub(crate) fn totals(&self) -> &Totals {
        &self.totals
    }

    #[inline]
    /// The totals without the lines that are printed outside the calls.
    pub(crate) fn totals_in_calls(&self) -> Totals {
        let mut totals = Totals::default();
        self.roots().for_each(|root| totals.add(root.totals()));
        totals
    }

    #[inline(always)]
    pub(crate) fn value(&self, id: ValueId) -> Value<'_> {
        self.values.get(id)
    }

    /// Printed or collected text, with its newline if it had one.
    pub(crate) fn text(&self, id: TextId) -> &str {
        self.texts.get(id.0)
    }

    /// What a sequence of steps adds up to.
    #[inline]
    pub(crate) fn totals_of(&self, steps: &[Step]) -> Totals {
        let mut totals = Totals::default();
        for &step in steps {
            match step {
                Step::Call(id) => totals.add(self.call(id).totals()),
                Step::Print(_) | Step::Collect(_) => totals.prints += 1,
                Step::Echo(_) => {}
            }
        }
        totals
    }

    /// The calls that the run ended inside, outermost first.
    pub(crate) fn open_calls(&self) -> Vec<Call<'_>> {
        let is_open = |call: &Call<'_>| call.state() == State::Open;
        let outermost = self.roots().next_back().filter(is_open);
        std::iter::successors(outermost, |call| call.children().next_back().filter(is_open))
            .collect()
    }

    #[inline]
    fn slice<'a, T>(items: &'a [T], range: &Range<u32>) -> &'a [T] {
        &items[range.start as usize..range.end as usize]
    }
}

impl std::fmt::Debug for CallTree {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut summary = formatter.debug_struct("CallTree");
        summary.field("totals", &self.totals).field("end", &self.info.end).finish_non_exhaustive()
    }
}
