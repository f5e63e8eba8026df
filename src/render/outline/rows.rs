//! Yields an outline's rows one at a time, in memory that grows only with the depth.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Closed, Item, Outline, Row};
use crate::tree::detail::FrameId;
use crate::tree::{Call, CallId, Count, Step, Totals};

pub(crate) struct Rows<'o> {
    outline: &'o Outline<'o>,
    open: Vec<OpenRow<'o>>,
    /// Calls, and lines inside calls, that have gone by, shown or not.
    calls: Count,
    lines: Count,
    /// The calls whose insides were shown, each with the labeller's number for its inside.
    opened: FxHashSet<(CallId, u32)>,
    /// The index of the last call that was prefetched.
    prefetched: usize,
}

/// A row whose children are being yielded.
struct OpenRow<'o> {
    caller: Option<CallId>,
    frame: Option<FrameId>,
    steps: &'o [Step],
    next: usize,
    /// The calls that are open, `caller` included.
    callers: usize,
    /// This is the first time that `caller` runs.
    is_first_run: bool,
    /// Levels of calls that may still be shown, this row's steps included.
    levels_left: usize,
    /// Its level, if it is on the spine and the tail is yet to come.
    spine_level: Option<usize>,
    /// The counts of calls and lines to go on from, after a row that stands for hidden levels.
    resume_at: Option<Box<(Count, Count)>>,
}

impl OpenRow<'_> {
    #[inline]
    fn callee_frame(&self, outline: &Outline<'_>, index: usize) -> Option<FrameId> {
        match self.caller {
            Some(_) => Some(outline.tree.detail().frame(self.frame?).callee(index)?.id),
            None => outline.root_frames.get(&index).copied(),
        }
    }
}

impl<'o> Rows<'o> {
    pub(super) fn new(outline: &'o Outline<'o>) -> Self {
        let run = OpenRow {
            caller: None,
            frame: None,
            steps: &outline.run,
            next: 0,
            callers: 0,
            is_first_run: true,
            levels_left: outline.rules.depth.unwrap_or(usize::MAX),
            spine_level: Some(0),
            resume_at: None,
        };
        let opened = FxHashSet::default();
        Rows {
            outline,
            open: vec![run],
            calls: Count::ZERO,
            lines: Count::ZERO,
            opened,
            prefetched: 0,
        }
    }

    /// The lines inside calls that have gone by.
    pub fn lines_so_far(&self) -> &Count {
        &self.lines
    }

    /// Passes over what is inside the last row, which must be a call that has steps and is not closed.
    pub fn skip_inside(&mut self) {
        if let Some(row) = self.open.pop() {
            self.pass(row.steps, true);
        }
    }

    fn pass(&mut self, steps: &[Step], is_inside_call: bool) -> Totals {
        let totals = self.outline.tree.totals_of(steps);
        self.calls += &totals.calls;
        self.lines += &totals.prints;
        if !is_inside_call {
            let unnumbered = steps.iter().filter_map(|step| step.line()).count();
            self.lines = &self.lines - &Count::from(unnumbered as u64);
        }
        totals
    }

    /// The steps to leave out from the row's next one on, if it has too many.
    #[inline]
    fn gap(&self, row: &OpenRow<'_>) -> Option<Range<usize>> {
        let breadth = self.outline.rules.breadth?;
        let tail_start = row.steps.len().saturating_sub(breadth / 3);
        let spine_step = row.spine_level.and_then(|level| self.outline.spine.get(level).copied());
        let end = spine_step
            .filter(|&step| step >= row.next)
            .map_or(tail_start, |step| step.min(tail_start));
        (row.next >= breadth - breadth / 3 && end > row.next + 1).then_some(row.next..end)
    }

    #[inline]
    fn call(&mut self, id: CallId, index: usize) -> Item {
        let (outline, row) = (self.outline, &self.open[self.open.len() - 1]);
        let call = outline.tree.call(id).with_frame(row.callee_frame(outline, index));
        let is_first_run = row.is_first_run && outline.first_runs.is_at(id, row.caller, index);
        let spine_level = row.spine_level.filter(|&level| outline.spine.get(level) == Some(&index));
        let mut inside = OpenRow {
            caller: Some(id),
            frame: call.frame_id,
            steps: call.steps(),
            next: 0,
            callers: row.callers + 1,
            is_first_run,
            levels_left: row.levels_left.saturating_sub(1),
            spine_level: spine_level.map(|level| level + 1),
            resume_at: None,
        };
        if let Some(level) =
            spine_level.filter(|_| outline.rules.tail > 0 && inside.levels_left == 0)
        {
            let levels_below = outline.spine.len() - level - 1;
            if levels_below > outline.rules.tail {
                return self.skip_levels(inside, level);
            }
            inside.levels_left = levels_below;
        }

        self.calls += 1;
        let number = self.calls.clone();
        let can_fold = outline.rules.fold && !call.is_leaf();
        let key = can_fold.then(|| (id, outline.view.labeller.inside(call)));
        let closed = if call.is_leaf() {
            None
        } else if key.is_some_and(|key| self.opened.contains(&key)) {
            Some(Closed::Folded)
        } else {
            (inside.levels_left == 0).then_some(Closed::TooDeep)
        };
        if closed.is_some() {
            self.pass(call.steps(), true);
        } else if !inside.steps.is_empty() {
            if let Some(key) = key {
                self.opened.insert(key);
            }
            self.prefetch(call);
            self.open.push(inside);
        }
        Item::Call {
            id,
            frame: call.frame_id,
            number,
            is_repeat: !is_first_run && outline.view.analysis.could_be_memoised(call),
            closed,
        }
    }

    /// Without repeats, a call's subtree is stored just before it.
    #[inline]
    fn prefetch(&mut self, call: Call<'_>) {
        const MOST_CALLS: u64 = 1024;
        let count = call.totals().calls.to_u64().filter(|&count| count <= MOST_CALLS);
        if let Some(count) = count.filter(|_| call.id.index() > self.prefetched) {
            let unread = (call.id.index() - self.prefetched) as u64;
            self.outline.tree.prefetch(call.id, count.min(unread) as u32);
            self.prefetched = call.id.index();
        }
    }

    /// Goes down the spine from the call at `level`, whose row is `row`, to where the tail starts.
    fn skip_levels(&mut self, mut row: OpenRow<'o>, level: usize) -> Item {
        let (outline, tree) = (self.outline, self.outline.tree);
        let mut whole = tree.totals_of(row.steps);
        whole.calls += 1;
        row.resume_at = Some(Box::new((&self.calls + &whole.calls, &self.lines + &whole.prints)));
        let tail_level = outline.spine.len() - outline.rules.tail;
        for (below, &index) in outline.spine.iter().enumerate().take(tail_level + 1).skip(level + 1)
        {
            self.calls += 1;
            self.pass(&row.steps[..index], true);
            if below == tail_level {
                (row.steps, row.next) = (&row.steps[..=index], index);
            } else if let Some(id) = row.steps[index].call() {
                row.is_first_run &= outline.first_runs.is_at(id, row.caller, index);
                row.frame = row.callee_frame(outline, index);
                (row.caller, row.steps) = (Some(id), tree.call(id).steps());
            }
        }
        let shown = tree.totals_of(&row.steps[row.next..]);
        (row.levels_left, row.spine_level) = (outline.rules.tail, Some(tail_level));
        row.callers = tail_level;
        self.open.push(row);
        let hidden = Totals {
            calls: &whole.calls - &shown.calls,
            prints: &whole.prints - &shown.prints,
            depth: 0,
        };
        Item::Levels { levels: tail_level - level, hidden }
    }
}

impl Iterator for Rows<'_> {
    type Item = Row;

    #[inline]
    fn next(&mut self) -> Option<Row> {
        while self.open.last().is_some_and(|row| row.next == row.steps.len()) {
            if let Some(counts) = self.open.pop()?.resume_at {
                (self.calls, self.lines) = *counts;
            }
        }
        let depth = self.open.len().checked_sub(1)?;
        let gap = self.gap(&self.open[depth]);
        let row = &mut self.open[depth];
        let (steps, index, callers) = (row.steps, row.next, row.callers);
        row.next = gap.as_ref().map_or(index + 1, |gap| gap.end);
        let is_last = row.next == steps.len();
        let item = match (gap, steps[index]) {
            (Some(gap), _) => Item::Gap(self.pass(&steps[gap], depth > 0)),
            (None, Step::Call(id)) => self.call(id, index),
            (None, Step::Print(text) | Step::Collect(text)) => {
                self.lines += u64::from(depth > 0);
                Item::Line { text, number: (depth > 0).then(|| self.lines.clone()) }
            }
            (None, Step::Echo(text)) => Item::Echo { lines: self.outline.echo_lines[&index], text },
        };
        Some(Row { depth, callers, is_last, item })
    }
}
