//! What happened inside the calls: their lines, their variables and their work.
//!
//! Two equal calls can differ in all of these, so detail stands beside the tree and not in it. It is
//! a second tree, of frames, with a frame for each call that has detail. A call that is reached from
//! [`CallTree::roots`](super::CallTree::roots) carries its frame along.

mod builder;
mod linked;
mod source_map;

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::value::ValueStore;
use super::{CallTree, Value, ValueId};
pub(crate) use builder::DetailBuilder;
pub(crate) use linked::Linked;
pub(crate) use source_map::{
    Access, AccessKind, Accessor, Location, Place, ResultUse, Site, SiteId, SiteKind, SourceFile,
    SourceMap, Term,
};

/// How many calls of a run have their detail kept. Each runtime holds the same number.
pub(crate) const DETAILED_CALLS: u32 = 10_000;

/// A run without detail, such as one read from a snapshot, has the default.
#[derive(Default)]
pub(crate) struct Detail {
    pub source: SourceMap,
    /// The line at which the run failed, even if that is in a helper or outside the calls.
    pub failure_line: Option<u32>,
    pub(super) variables: Vec<Variable>,
    /// These are apart from the tree's values, so that recording detail cannot change a snapshot.
    pub(super) values: ValueStore,
    /// The fields of records and nodes, whose text does not name them.
    pub(super) fields: FxHashMap<ValueId, Vec<(String, ValueId)>>,
    /// The nodes of the first few thousand trees and linked lists.
    pub(super) linked: FxHashMap<ValueId, Linked>,
    pub(super) bindings: Vec<(VariableId, ValueId)>,
    /// Callees come before their callers. The last is the run's own, for the steps outside any call.
    pub(super) frames: Vec<StoredFrame>,
    pub(super) steps: Vec<StoredStep>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct Variable {
    /// As the source spells it, such as `used` or `self.count`. The receiver is always `self`.
    pub name: String,
    pub scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Scope {
    Parameter,
    Local,
    Receiver,
    /// A shared variable that belongs to the receiver, so another call may see another object's.
    Field,
    /// A global, a static or a variable of an enclosing function, which the calls change.
    Shared,
    /// A variable from outside the calls that they only read. It may be recorded on entry alone.
    Unchanged,
}

impl Scope {
    pub fn is_shared(self) -> bool {
        matches!(self, Scope::Field | Scope::Shared)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct VariableId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FrameId(pub(super) u32);

impl FrameId {
    /// Its index in [`Detail::frames`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A [`Point`] as it is stored and handed to the builder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mark {
    pub(super) line: u32,
    pub(super) site: Option<SiteId>,
    /// The start and the end of its part of `Detail::bindings`.
    pub(super) bindings: (u32, u32),
}

pub(super) struct StoredFrame {
    pub entry: Option<Mark>,
    pub exit: Option<Mark>,
    pub work: Option<u64>,
    pub steps: Range<u32>,
}

/// Only the steps that have detail are stored, in order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct StoredStep {
    /// Which of its call's recorded steps it is.
    pub recorded: u32,
    /// Which of the steps that are shown it is, or would come before if it is only spacing.
    pub shown: u32,
    pub is_spacing: bool,
    pub mark: Option<Mark>,
    pub callee: Option<FrameId>,
}

impl StoredStep {
    pub fn new(recorded: u32, mark: Option<Mark>, callee: Option<FrameId>) -> Self {
        StoredStep { recorded, shown: recorded, is_spacing: false, mark, callee }
    }
}

impl Detail {
    pub fn of_source(source: SourceMap) -> Self {
        Detail { source, ..Detail::default() }
    }

    /// Takes all but the frames, to build the tree again. Of what is left, only marks may be read.
    pub fn take_tables(&mut self) -> Detail {
        let (frames, steps) = (std::mem::take(&mut self.frames), std::mem::take(&mut self.steps));
        std::mem::replace(self, Detail { frames, steps, ..Detail::default() })
    }

    /// Finds each step's index among those that are shown, once spacing has been set aside.
    pub(super) fn skip_spacing(&mut self, tree: &CallTree) {
        let mut steps_of = vec![None; self.frames.len()];
        if let Some(run) = steps_of.last_mut() {
            *run = Some((tree.run(), tree.run()));
        }
        for (index, frame) in self.frames.iter().enumerate().rev() {
            let Some((recorded, shown)) = steps_of[index] else { continue };
            let (mut passed, mut shown_index) = (0, 0);
            for step in &mut self.steps[frame.steps.start as usize..frame.steps.end as usize] {
                let Some(own) = recorded.get(step.recorded as usize) else { break };
                for earlier in &recorded[passed..step.recorded as usize] {
                    shown_index += usize::from(shown.get(shown_index) == Some(earlier));
                }
                passed = step.recorded as usize;
                (step.shown, step.is_spacing) =
                    (shown_index as u32, shown.get(shown_index) != Some(own));
                if let Some((callee, id)) = step.callee.zip(own.call()) {
                    steps_of[callee.index()] =
                        Some((tree.call(id).recorded_steps(), tree.call(id).steps()));
                }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    pub fn frame(&self, id: FrameId) -> Frame<'_> {
        Frame { detail: self, id }
    }

    /// Every frame, callees first.
    pub fn frames(&self) -> impl DoubleEndedIterator<Item = Frame<'_>> + ExactSizeIterator {
        (0..self.frames.len() as u32).map(|index| self.frame(FrameId(index)))
    }

    /// The frame whose steps are those of [`CallTree::run`](super::CallTree::run).
    pub fn run(&self) -> Option<Frame<'_>> {
        self.frames().next_back()
    }

    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }
}

/// The detail of one call at one place in the run. A built-in shares it among calls that are alike.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'t> {
    detail: &'t Detail,
    pub id: FrameId,
}

impl<'t> Frame<'t> {
    /// As the call begins. A call that has only its lines, past the budget of detail, has none.
    pub fn entry(self) -> Option<Point<'t>> {
        self.point(self.stored().entry)
    }

    /// At the `return` that was taken, or else where the call threw or the run ended.
    pub fn exit(self) -> Option<Point<'t>> {
        self.point(self.stored().exit)
    }

    /// 1, and 1 for each pass through a loop, in the call or in its untraced helpers.
    pub fn work(self) -> Option<u64> {
        self.stored().work
    }

    /// Where the call stood when it took its step `index`.
    pub fn at_step(self, index: usize) -> Option<Point<'t>> {
        self.point(self.step(index)?.mark)
    }

    /// The frame of the call that is its step `index`.
    pub fn callee(self, index: usize) -> Option<Frame<'t>> {
        Some(self.detail.frame(self.step(index)?.callee?))
    }

    /// The indexes of the steps that have detail, in order.
    pub fn detailed_steps(self) -> impl DoubleEndedIterator<Item = usize> {
        self.steps().iter().filter(|step| !step.is_spacing).map(|step| step.shown as usize)
    }

    fn stored(self) -> &'t StoredFrame {
        &self.detail.frames[self.id.index()]
    }

    fn steps(self) -> &'t [StoredStep] {
        let Range { start, end } = self.stored().steps;
        &self.detail.steps[start as usize..end as usize]
    }

    fn step(self, index: usize) -> Option<&'t StoredStep> {
        let steps = self.steps();
        let last = steps[..steps.partition_point(|step| step.shown as usize <= index)].last()?;
        (last.shown as usize == index && !last.is_spacing).then_some(last)
    }

    /// The mark and the callee's frame of a step, by its index among the recorded steps.
    pub fn recorded_step(self, index: usize) -> (Option<Mark>, Option<Frame<'t>>) {
        let steps = self.steps();
        match steps.binary_search_by_key(&index, |step| step.recorded as usize) {
            Ok(at) => (steps[at].mark, steps[at].callee.map(|id| self.detail.frame(id))),
            Err(_) => (None, None),
        }
    }

    fn point(self, mark: Option<Mark>) -> Option<Point<'t>> {
        Some(Point { detail: self.detail, mark: mark? })
    }
}

/// A line of the user's file, and the variables as a call saw them there.
#[derive(Clone, Copy)]
pub(crate) struct Point<'t> {
    detail: &'t Detail,
    pub mark: Mark,
}

impl<'t> Point<'t> {
    /// Counted from 1 through all the files. See [`SourceMap::locate`].
    pub fn line(self) -> u32 {
        self.mark.line
    }

    pub fn site_id(self) -> Option<SiteId> {
        self.mark.site
    }

    pub fn site(self) -> Option<&'t Site> {
        self.detail.source.site(self.mark.site?)
    }

    /// Whether it is the end of a function, on the line of a `return` that the call did not run.
    pub fn is_past_a_return(self) -> bool {
        let mut sites = self.detail.source.sites.iter();
        self.site().is_some_and(|site| matches!(site.kind, SiteKind::End))
            && sites.any(|it| it.line == self.line() && matches!(it.kind, SiteKind::Return { .. }))
    }

    /// The receiver, the parameters, the locals and then the rest. Past the budget there are none.
    pub fn bindings(self) -> impl ExactSizeIterator<Item = Binding<'t>> {
        self.pairs().iter().map(move |&pair| self.binding(pair))
    }

    pub fn get(self, name: &str) -> Option<Binding<'t>> {
        let is_named = |id: VariableId| self.detail.variables[id.0 as usize].name == name;
        Some(self.binding(*self.pairs().iter().find(|pair| is_named(pair.0))?))
    }

    #[inline]
    pub fn by_id(self, id: VariableId) -> Option<Binding<'t>> {
        Some(self.binding(*self.pairs().iter().find(|pair| pair.0 == id)?))
    }

    #[inline]
    fn pairs(self) -> &'t [(VariableId, ValueId)] {
        let (start, end) = self.mark.bindings;
        &self.detail.bindings[start as usize..end as usize]
    }

    #[inline]
    fn binding(self, (id, value_id): (VariableId, ValueId)) -> Binding<'t> {
        Binding {
            detail: self.detail,
            id,
            variable: &self.detail.variables[id.0 as usize],
            value_id,
        }
    }
}

/// A variable with its value.
#[derive(Clone, Copy)]
pub(crate) struct Binding<'t> {
    detail: &'t Detail,
    pub id: VariableId,
    pub variable: &'t Variable,
    value_id: ValueId,
}

impl<'t> Binding<'t> {
    /// The digest of a value that the runtime looked at only in part.
    pub const UNSEEN_REST: u64 = 0;

    #[inline]
    pub fn value(self) -> Value<'t> {
        self.detail.values.get(self.value_id)
    }

    /// Whether the value is known to differ from another's.
    pub fn differs_from(self, other: Binding<'_>) -> bool {
        if self.value_id == other.value_id {
            return false;
        } else if self.is_whole() && other.is_whole() {
            return true;
        }
        let [one, another] = [self.value(), other.value()];
        // A runtime looks at less of a large value as the run goes on, so only the common start counts.
        let [start, other_start] =
            [one, another].map(|value| value.text.split('…').next().unwrap_or_default());
        one.item_count() != another.item_count()
            || !start.starts_with(other_start) && !other_start.starts_with(start)
    }

    /// Whether all of the value was looked at. If not, it may have changed where we cannot see.
    pub fn is_whole(self) -> bool {
        self.value().cut.is_none_or(|cut| cut.digest != Self::UNSEEN_REST)
    }

    /// All the nodes, if the value is a binary tree or a linked list and they were recorded.
    pub fn linked(self) -> Option<&'t Linked> {
        self.detail.linked.get(&self.value_id)
    }

    /// A field of a record or a node that holds data, and not a link to another node.
    pub fn field(self, name: &str) -> Option<Value<'t>> {
        let fields = self.detail.fields.get(&self.value_id)?;
        let (_, id) = fields.iter().find(|(field, _)| field == name)?;
        Some(self.detail.values.get(*id))
    }
}
