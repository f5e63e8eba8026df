//! One call and its parts.

use super::detail::{Binding, Frame, FrameId, Point, Scope};
use super::{CallTree, Count, Function, Node, Value, ValueId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FunctionId(pub(super) u32);

/// A distinct call. Two calls with one id did exactly the same, all the way down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct CallId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct TextId(pub(super) u32);

impl FunctionId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl CallId {
    /// Its place in [`CallTree::calls`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl TextId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One thing that a call did. Text holds at most one newline, at its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    Call(CallId),
    Print(TextId),
    /// Text added to a buffer that was printed later.
    Collect(TextId),
    /// A print outside any call that repeats collected text. It is stdout, but is not counted again.
    Echo(TextId),
}

impl Step {
    pub fn call(self) -> Option<CallId> {
        if let Step::Call(id) = self { Some(id) } else { None }
    }

    /// The text of a step that counts as a line of output.
    pub fn line(self) -> Option<TextId> {
        if let Step::Print(id) | Step::Collect(id) = self { Some(id) } else { None }
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum State {
    #[default]
    Returned,
    /// Answered from a cache, without running.
    Cached,
    Threw,
    /// The run ended inside it.
    Open,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Totals {
    pub calls: Count,
    /// Printed and collected lines.
    pub prints: Count,
    /// The most calls open at once.
    pub depth: u32,
}

impl Totals {
    /// Whether no call makes two.
    pub fn is_chain(&self) -> bool {
        self.calls.to_u64() == Some(self.depth.into())
    }

    /// Adds what ran before or after, at the same level.
    pub fn add(&mut self, other: &Totals) {
        self.calls += &other.calls;
        self.prints += &other.prints;
        self.depth = self.depth.max(other.depth);
    }
}

/// A view of one distinct call in its tree.
#[derive(Clone, Copy)]
pub(crate) struct Call<'t> {
    tree: &'t CallTree,
    node: &'t Node,
    pub id: CallId,
    /// Which of its runs this is, where that is known and has detail.
    pub frame_id: Option<FrameId>,
}

impl<'t> Call<'t> {
    /// The columns that one value may take in a label.
    pub const VALUE_COLUMNS: usize = 48;

    pub(super) fn new(tree: &'t CallTree, id: CallId) -> Self {
        Call { tree, node: &tree.nodes[id.index()], id, frame_id: None }
    }

    pub fn with_frame(self, frame_id: Option<FrameId>) -> Self {
        Call { frame_id, ..self }
    }

    /// Its lines, variables and work.
    pub fn frame(self) -> Option<Frame<'t>> {
        Some(self.tree.detail.frame(self.frame_id?))
    }

    /// Its function as the source map numbers it, if the call has detail.
    pub fn source_function(self) -> Option<usize> {
        Some(self.frame()?.entry()?.site()?.function)
    }

    /// Where it stood at its step `index`. One past its last step stands for its end.
    pub fn point_at(self, index: usize) -> Option<Point<'t>> {
        let frame = self.frame()?;
        if index < self.steps().len() { frame.at_step(index) } else { frame.exit() }
    }

    /// The line to quote for its end. In place of a `return` that it did not run, that is the line
    /// of its last step, or else its heading.
    pub fn ending_line(self) -> Option<u32> {
        let frame = self.frame()?;
        let last_step = || frame.at_step(self.steps().len().checked_sub(1)?);
        match frame.exit()? {
            exit if exit.is_past_a_return() => Some(last_step().or(frame.entry())?.line()),
            exit => Some(exit.line()),
        }
    }

    /// The index of its first step that is a call, or else one past its last step.
    pub fn first_call_step(self) -> usize {
        self.steps().iter().take_while(|step| step.call().is_none()).count()
    }

    /// A variable at one of its points. One that the calls only read is recorded on entry alone.
    pub fn variable_at(self, point: Point<'t>, name: &str) -> Option<Binding<'t>> {
        let on_entry = || self.frame()?.entry()?.get(name);
        point.get(name).or_else(|| on_entry().filter(|it| it.variable.scope == Scope::Unchanged))
    }

    /// The call that is its step `index`, with that call's frame.
    #[inline]
    pub fn callee(self, index: usize) -> Option<Call<'t>> {
        let callee = self.tree.call(self.steps().get(index)?.call()?);
        Some(callee.with_frame(self.frame().and_then(|frame| Some(frame.callee(index)?.id))))
    }

    pub fn function_id(self) -> FunctionId {
        self.node.function
    }

    #[inline]
    pub fn function(self) -> &'t Function {
        self.tree.function(self.node.function)
    }

    /// Equal ids mean equal whole values, even where the text is cut short.
    #[inline]
    pub fn arg_ids(self) -> &'t [ValueId] {
        CallTree::slice(&self.tree.args, &self.node.args)
    }

    #[inline]
    pub fn args(self) -> impl ExactSizeIterator<Item = Value<'t>> {
        self.arg_ids().iter().map(|&id| self.tree.value(id))
    }

    #[inline]
    pub fn arg(self, position: usize) -> Option<Value<'t>> {
        Some(self.tree.value(*self.arg_ids().get(position)?))
    }

    #[inline]
    pub fn steps(self) -> &'t [Step] {
        CallTree::slice(&self.tree.steps, &self.node.steps)
    }

    /// Its steps with the blank lines that only space out its text.
    pub(super) fn recorded_steps(self) -> &'t [Step] {
        let range = self.tree.spaced_calls.get(&self.id).unwrap_or(&self.node.steps);
        CallTree::slice(&self.tree.steps, range)
    }

    /// The calls that it made, in order.
    pub fn children(self) -> impl DoubleEndedIterator<Item = Call<'t>> {
        (0..self.steps().len()).filter_map(move |index| self.callee(index))
    }

    /// What it prints or collects itself.
    #[inline]
    pub fn lines(self) -> impl DoubleEndedIterator<Item = TextId> {
        self.steps().iter().filter_map(|step| step.line())
    }

    #[inline(always)]
    pub fn returns(self) -> Option<Value<'t>> {
        Some(self.tree.value(self.node.returns?))
    }

    pub fn has_result(self) -> bool {
        self.node.returns.is_some()
    }

    pub fn state(self) -> State {
        self.node.state
    }

    /// The totals of its subtree, itself included.
    #[inline]
    pub fn totals(self) -> &'t Totals {
        &self.tree.shapes[self.node.shape as usize]
    }

    /// Its subtree wrote nothing, not even a blank line.
    pub fn is_silent(self) -> bool {
        self.totals().prints.is_zero() && !self.tree.spaced_calls.contains_key(&self.id)
    }

    /// It made no call.
    #[inline]
    pub fn is_leaf(self) -> bool {
        self.totals().depth == 1
    }

    /// `go(3,1,2,3)`, safe to print, with long values shortened.
    pub fn label(self) -> String {
        self.label_with(Self::VALUE_COLUMNS)
    }

    /// The same with at most these columns for each value.
    pub(crate) fn label_with(self, columns: usize) -> String {
        let args: Vec<_> = self.args().map(|value| value.shown(columns)).collect();
        format!("{}({})", crate::text::printable(&self.function().name), args.join(","))
    }
}
