//! Gathers detail while the tree is built. The tree's builder tells it of each step.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{
    Detail, FrameId, Linked, Mark, Scope, SiteId, SourceMap, StoredFrame, StoredStep, Variable,
    VariableId,
};
use crate::tree::{Value, ValueId};

/// A loop that prints without end must not fill the memory with the places of its lines.
const MOST_STEPS: usize = 1 << 19;
/// How many different trees and linked lists have their nodes kept.
const MOST_LINKED: usize = 5_000;

pub(crate) struct DetailBuilder {
    detail: Detail,
    variable_ids: FxHashMap<Variable, VariableId>,
    /// The run itself, and then each open call.
    open: Vec<OpenFrame>,
    /// The detailed steps of all open calls, end to end.
    open_steps: Vec<StoredStep>,
    /// Frames that have only lines, by a hash of them. A built-in has very many, and few that differ.
    bare_frames: FxHashMap<u64, FrameId>,
    /// Where the text began that is not yet a step.
    text_mark: Option<Mark>,
}

#[derive(Default)]
struct OpenFrame {
    /// Where its caller stood.
    called_from: Option<Mark>,
    entry: Option<Mark>,
    now: Option<Mark>,
    exit: Option<Mark>,
    work: Option<u64>,
    first_step: usize,
}

impl DetailBuilder {
    /// `detail` has no frames yet. Marks that were made for it stay valid.
    pub fn new(detail: Detail) -> Self {
        let variable_ids = detail.variables.iter().cloned().zip((0..).map(VariableId)).collect();
        let (open, open_steps) = (vec![OpenFrame::default()], Vec::new());
        DetailBuilder {
            detail,
            variable_ids,
            open,
            open_steps,
            bare_frames: FxHashMap::default(),
            text_mark: None,
        }
    }

    pub fn source(&self) -> &SourceMap {
        &self.detail.source
    }

    pub fn set_failure_line(&mut self, line: u32) {
        self.detail.failure_line = Some(line);
    }

    pub fn variable(&mut self, name: &str, scope: Scope) -> VariableId {
        let variables = &mut self.detail.variables;
        let variable = Variable { name: name.to_owned(), scope };
        *self.variable_ids.entry(variable).or_insert_with_key(|variable| {
            variables.push(variable.clone());
            VariableId(variables.len() as u32 - 1)
        })
    }

    /// `fields` are those of a record or a node, by name.
    pub fn value(&mut self, value: Value<'_>, fields: &[(String, String)]) -> ValueId {
        let values = &mut self.detail.values;
        let id = values.intern(value);
        if !fields.is_empty() {
            let intern =
                |(name, text): &(String, String)| (name.clone(), values.intern(Value::new(text)));
            self.detail.fields.entry(id).or_insert_with(|| fields.iter().map(intern).collect());
        }
        id
    }

    /// Keeps a value's nodes. `read` is asked only if they are new, and there is room for them.
    pub fn add_linked(&mut self, id: ValueId, read: impl FnOnce() -> Option<Linked>) {
        let known = &mut self.detail.linked;
        if known.len() < MOST_LINKED && !known.contains_key(&id) {
            known.extend(read().map(|linked| (id, linked)));
        }
    }

    pub fn mark(
        &mut self,
        line: u32,
        site: Option<SiteId>,
        bindings: &[(VariableId, ValueId)],
    ) -> Mark {
        if bindings.is_empty() {
            return Mark { line, site, bindings: (0, 0) };
        }
        let all = &mut self.detail.bindings;
        if !all.ends_with(bindings) {
            all.extend_from_slice(bindings);
        }
        Mark { line, site, bindings: ((all.len() - bindings.len()) as u32, all.len() as u32) }
    }

    /// The site that the innermost open call was made from, where its caller reported no more.
    #[inline]
    pub fn set_calling_site(&mut self, site: SiteId) {
        let line = self.detail.source.site(site).map(|site| site.line);
        let mark = line.map(|line| Mark { line, site: Some(site), bindings: (0, 0) });
        let called_from = &mut self.innermost().called_from;
        *called_from = called_from.or(mark);
    }

    /// Calls no longer report where they stand, so what they last reported will go out of date.
    pub fn forget_positions(&mut self) {
        self.open.iter_mut().for_each(|frame| frame.now = None);
    }

    /// The innermost open call stands here, for all its steps until it is moved again.
    #[inline]
    pub fn move_to(&mut self, mark: Option<Mark>) {
        self.innermost().now = mark;
    }

    pub fn position(&self) -> Option<Mark> {
        self.open.last()?.now
    }

    /// How the innermost open call began.
    pub fn set_entry(&mut self, mark: Mark) {
        self.innermost().entry = Some(mark);
    }

    /// How the open call at `depth`, counted from 1, ends.
    pub fn set_exit(&mut self, depth: usize, mark: Option<Mark>, work: Option<u64>) {
        if let Some(frame) = self.open.get_mut(depth) {
            (frame.exit, frame.work) = (mark, work);
        }
    }

    pub(in crate::tree) fn begin_text(&mut self) {
        self.text_mark = self.position().filter(|_| self.step_count() < MOST_STEPS);
    }

    /// The text has become step `index` of the innermost open call.
    #[inline]
    pub(in crate::tree) fn end_text(&mut self, index: usize) {
        if let Some(mark) = self.text_mark.take() {
            self.open_steps.push(StoredStep::new(index as u32, Some(mark), None));
        }
    }

    #[inline]
    pub(in crate::tree) fn enter(&mut self) {
        self.open.push(OpenFrame {
            called_from: self.position(),
            first_step: self.open_steps.len(),
            ..OpenFrame::default()
        });
    }

    /// Closes the innermost open call. Gives where it was called from, and its frame if it has one.
    #[inline(always)]
    pub(in crate::tree) fn leave(&mut self) -> (Option<Mark>, Option<FrameId>) {
        let Some(open) = self.open.pop() else { return (None, None) };
        let has_steps = open.first_step < self.open_steps.len();
        let has_frame = open.entry.is_some() || open.exit.is_some() || has_steps;
        (open.called_from, has_frame.then(|| self.store(open)))
    }

    fn store(&mut self, OpenFrame { entry, exit, work, first_step, .. }: OpenFrame) -> FrameId {
        let Detail { steps, frames, .. } = &mut self.detail;
        if entry.is_none() && exit.is_some_and(|exit| exit.bindings == (0, 0)) {
            let own = &self.open_steps[first_step..];
            let next = FrameId(frames.len() as u32);
            let id =
                *self.bare_frames.entry(FxBuildHasher.hash_one((exit, work, own))).or_insert(next);
            if frames.get(id.index()).is_some_and(|known| {
                (known.exit, known.work) == (exit, work)
                    && steps[known.steps.start as usize..known.steps.end as usize] == *own
            }) {
                self.open_steps.truncate(first_step);
                return id;
            }
        }
        let start = steps.len() as u32;
        steps.extend(self.open_steps.drain(first_step..));
        frames.push(StoredFrame { entry, exit, work, steps: start..steps.len() as u32 });
        FrameId(frames.len() as u32 - 1)
    }

    /// A call has become step `index` of the innermost open call.
    #[inline]
    pub(in crate::tree) fn add_call(
        &mut self,
        index: usize,
        from: Option<Mark>,
        callee: Option<FrameId>,
        is_open: bool,
    ) {
        if callee.is_none() && !is_open {
            return;
        }
        let caller = self.innermost();
        // A caller that the run ended inside still stands at the call, and may have reported more since.
        let has_variables = |mark: &Mark| mark.bindings.0 < mark.bindings.1;
        let at_failure = caller.exit.filter(|_| is_open);
        let mark = from.filter(has_variables).or(at_failure).or(from);
        if mark.is_some() || callee.is_some() {
            self.open_steps.push(StoredStep::new(index as u32, mark, callee));
        }
    }

    pub(in crate::tree) fn bytes(&self) -> usize {
        self.detail.values.bytes()
            + self.detail.bindings.len() * size_of::<(VariableId, ValueId)>()
            + self.step_count() * size_of::<StoredStep>()
    }

    /// All calls must have been closed.
    pub(in crate::tree) fn finish(mut self) -> Detail {
        self.leave();
        let mut detail = self.detail;
        for id in changed_by_calls(&detail) {
            let variable = &mut detail.variables[id.0 as usize];
            if variable.scope == Scope::Unchanged {
                variable.scope =
                    if variable.name.contains('.') { Scope::Field } else { Scope::Shared };
            }
        }
        detail
    }

    fn step_count(&self) -> usize {
        self.detail.steps.len() + self.open_steps.len()
    }

    #[inline]
    fn innermost(&mut self) -> &mut OpenFrame {
        let last = self.open.len() - 1;
        &mut self.open[last]
    }
}

/// The source cannot tell whether a variable that is handed to a function changes, but the run can.
fn changed_by_calls(detail: &Detail) -> FxHashSet<VariableId> {
    let mut changed = FxHashSet::default();
    for frame in detail.frames() {
        let Some(entry) = frame.entry() else { continue };
        let later = frame.detailed_steps().filter_map(|index| frame.at_step(index));
        for now in later.chain(frame.exit()).flat_map(|point| point.bindings()) {
            if now.variable.scope == Scope::Unchanged
                && entry.by_id(now.id).is_some_and(|first| first.differs_from(now))
            {
                changed.insert(now.id);
            }
        }
    }
    changed
}
