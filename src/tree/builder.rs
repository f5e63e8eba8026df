//! Turns the events of a run into a tree, storing equal subtrees once.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::detail::{Detail, DetailBuilder, FrameId};
use super::known_calls::{KnownCalls, NewestPart};
use super::known_shapes::KnownShapes;
use super::{
    CallId, CallTree, Function, FunctionId, Limit, Limits, Node, RunInfo, State, Step, TextId,
    Value, ValueId, echoes, spacing,
};

/// Takes the events of a run in order. It keeps every limit but time, which its caller knows best.
pub(crate) struct Builder {
    tree: CallTree,
    /// Told where each call stands, before the step that it takes there.
    pub detail: DetailBuilder,
    limits: Limits,
    known: KnownCalls,
    shapes: KnownShapes,
    open: Vec<OpenCall>,
    /// The arguments and steps of all open calls, end to end.
    open_args: Vec<ValueId>,
    open_steps: Vec<Step>,
    /// Text that the next write may continue, and the kind of step that it will become.
    unfinished: String,
    unfinished_is_collected: bool,
    calls_entered: u64,
    output_bytes: u64,
    texts_written: usize,
}

struct OpenCall {
    function: FunctionId,
    first_arg: usize,
    first_step: usize,
}

impl Builder {
    pub fn new(limits: Limits) -> Self {
        Builder::with_detail(limits, Detail::default())
    }

    /// `detail` has the source map, and no frames yet.
    pub fn with_detail(limits: Limits, detail: Detail) -> Self {
        Builder {
            tree: CallTree::default(),
            detail: DetailBuilder::new(detail),
            limits,
            known: KnownCalls::default(),
            shapes: KnownShapes::default(),
            open: Vec::new(),
            open_args: Vec::new(),
            open_steps: Vec::new(),
            unfinished: String::new(),
            unfinished_is_collected: false,
            calls_entered: 0,
            output_bytes: 0,
            texts_written: 0,
        }
    }

    /// Declares a function. Two with one name, such as overloads, stay two.
    pub fn function(&mut self, function: Function) -> FunctionId {
        self.tree.functions.push(function);
        FunctionId(self.tree.functions.len() as u32 - 1)
    }

    /// A value exactly as given.
    pub fn value(&mut self, value: Value<'_>) -> ValueId {
        self.tree.values.intern(value)
    }

    /// A whole value, which is cut here if it is long.
    pub fn whole_value(&mut self, text: &str) -> ValueId {
        self.tree.values.intern_cutting(text)
    }

    /// The same as the whole value that its digits are.
    #[inline]
    pub fn integer(&mut self, number: i64) -> ValueId {
        self.tree.values.intern_integer(number)
    }

    /// How many calls are open.
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Opens a call, unless that would pass a limit.
    #[inline]
    pub fn enter(&mut self, function: FunctionId, args: &[ValueId]) -> Result<(), Limit> {
        if self.open.len() as u64 >= self.limits.depth {
            return Err(Limit::Depth);
        } else if self.calls_entered >= self.limits.calls {
            return Err(Limit::Calls);
        } else if self.tree.nodes.len() as u64 >= self.limits.distinct_calls {
            return Err(Limit::DistinctCalls);
        }
        self.check_memory()?;
        self.end_text();
        self.calls_entered += 1;
        let (first_arg, first_step) = (self.open_args.len(), self.open_steps.len());
        self.open.push(OpenCall { function, first_arg, first_step });
        append(&mut self.open_args, args);
        self.detail.enter();
        Ok(())
    }

    /// Closes the innermost open call, if there is one, as a step of its caller.
    pub fn leave(&mut self, state: State, returns: Option<ValueId>) -> Option<CallId> {
        Some(self.leave_with_frame(state, returns)?.0)
    }

    /// The same, for a caller that will [`Builder::repeat`] the call with its detail.
    pub fn leave_with_frame(
        &mut self,
        state: State,
        returns: Option<ValueId>,
    ) -> Option<(CallId, Option<FrameId>)> {
        let id = self.close(state, returns)?;
        let (called_from, frame) = self.detail.leave();
        self.detail.add_call(self.next_step(), called_from, frame, state == State::Open);
        self.open_steps.push(Step::Call(id));
        Some((id, frame))
    }

    /// Closes the innermost open call without making it a step. [`Builder::repeat`] must do so later.
    pub fn define(&mut self, state: State, returns: Option<ValueId>) -> Option<CallId> {
        let id = self.close(state, returns)?;
        self.detail.leave();
        Some(id)
    }

    #[inline(always)]
    fn close(&mut self, state: State, returns: Option<ValueId>) -> Option<CallId> {
        self.end_text();
        let call = self.open.pop()?;
        let id = self.intern(&call, state, returns);
        self.open_args.truncate(call.first_arg);
        self.open_steps.truncate(call.first_step);
        Some(id)
    }

    /// Makes a finished call happen once more, without entering it.
    pub fn repeat(&mut self, id: CallId, frame: Option<FrameId>) {
        self.end_text();
        self.detail.add_call(self.next_step(), self.detail.position(), frame, false);
        self.open_steps.push(Step::Call(id));
    }

    /// Text that reached stdout. Writes next to each other are joined, then split after each newline.
    pub fn print(&mut self, text: &str) -> Result<(), Limit> {
        self.output_bytes += text.len() as u64;
        if self.output_bytes > self.limits.output_bytes {
            return Err(Limit::Output);
        } else if self.kept_output_bytes() as u64 > self.limits.kept_output_bytes {
            return Err(Limit::KeptOutput);
        }
        self.add_text(text, false)
    }

    /// A step counts twice, since it is copied when its call ends.
    fn kept_output_bytes(&self) -> usize {
        let steps = self.texts_written.min(self.tree.steps.len() + self.open_steps.len());
        self.tree.texts.bytes() + self.unfinished.len() + 2 * steps * size_of::<Step>()
    }

    /// Text that was added to a buffer, and is known to reach stdout later, outside any call.
    pub fn collect(&mut self, text: &str) -> Result<(), Limit> {
        self.add_text(text, true)
    }

    /// Ends the run. Calls that are still open are kept, marked as such.
    pub fn finish(mut self, info: RunInfo) -> CallTree {
        while self.leave(State::Open, None).is_some() {}
        self.end_text();
        let mut tree = self.tree;
        tree.run = self.open_steps;
        echoes::mark(&mut tree);
        spacing::set_aside(&mut tree);
        tree.totals = tree.totals_of(&tree.run);
        tree.set_detail(self.detail.finish());
        tree.info = info;
        tree
    }

    /// An estimate from the sizes of our tables, so that the same run stops at the same place anywhere.
    #[inline]
    pub fn check_memory(&self) -> Result<(), Limit> {
        let tree = &self.tree;
        let bytes = tree.nodes.len() * (size_of::<Node>() + 48)
            + (tree.steps.len() + self.open_steps.len()) * size_of::<Step>()
            + tree.args.len() * size_of::<ValueId>()
            + tree.values.bytes()
            + tree.texts.bytes()
            + self.detail.bytes()
            + self.shapes.bytes;
        if bytes as u64 > self.limits.memory_bytes { Err(Limit::Memory) } else { Ok(()) }
    }

    /// The index that the next step will have in its call.
    #[inline]
    fn next_step(&self) -> usize {
        self.open_steps.len() - self.open.last().map_or(0, |call| call.first_step)
    }

    fn add_text(&mut self, text: &str, is_collected: bool) -> Result<(), Limit> {
        if is_collected != self.unfinished_is_collected {
            self.end_text();
            self.unfinished_is_collected = is_collected;
        }
        for piece in text.split_inclusive('\n') {
            if self.unfinished.is_empty() {
                self.detail.begin_text();
            }
            self.unfinished.push_str(piece);
            if piece.ends_with('\n') {
                self.end_text();
                self.check_memory()?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn end_text(&mut self) {
        if !self.unfinished.is_empty() {
            self.add_text_step();
        }
    }

    fn add_text_step(&mut self) {
        let id = TextId(self.tree.texts.intern(&self.unfinished));
        let step = if self.unfinished_is_collected { Step::Collect } else { Step::Print };
        self.detail.end_text(self.next_step());
        self.open_steps.push(step(id));
        self.unfinished.clear();
        self.texts_written += 1;
    }

    fn intern(&mut self, call: &OpenCall, state: State, returns: Option<ValueId>) -> CallId {
        let (args, steps) =
            (&self.open_args[call.first_arg..], &self.open_steps[call.first_step..]);
        let tree = &mut self.tree;
        // Plain loops are used since this runs for every call, and adapters are not always inlined.
        let (mut callee, mut value) = (None, returns);
        let mut hasher = FxHasher::default();
        (call.function, returns, state).hash(&mut hasher);
        for &arg in args {
            value = value.max(Some(arg));
            arg.hash(&mut hasher);
        }
        for step in steps {
            callee = callee.max(step.call());
            step.hash(&mut hasher);
        }
        let part = callee.map(NewestPart::Callee).or(value.map(NewestPart::Value));
        let is_same = |id: CallId| {
            let (node, other) = (&tree.nodes[id.index()], tree.call(id));
            (node.function, node.returns, node.state) == (call.function, returns, state)
                && are_equal(other.arg_ids(), args)
                && are_equal(other.steps(), steps)
        };
        let next = CallId(tree.nodes.len() as u32);
        if let Some(id) = self.known.find_or_file(part, hasher.finish() as u32, is_same, next) {
            return id;
        }

        let shape = self.shapes.of_call(tree, steps);
        let node = Node {
            function: call.function,
            args: append(&mut tree.args, args),
            steps: append(&mut tree.steps, steps),
            returns,
            state,
            shape,
        };
        tree.nodes.push(node);
        next
    }
}

/// Most slices are so short that a loop is faster than a call of `memcpy`.
#[inline]
pub(super) fn append<T: Copy>(all: &mut Vec<T>, more: &[T]) -> std::ops::Range<u32> {
    let start = all.len() as u32;
    more.iter().for_each(|&item| all.push(item));
    start..all.len() as u32
}

/// The same holds for `memcmp`.
#[inline]
fn are_equal<T: PartialEq>(one: &[T], other: &[T]) -> bool {
    one.len() == other.len() && (0..one.len()).all(|at| one[at] == other[at])
}
