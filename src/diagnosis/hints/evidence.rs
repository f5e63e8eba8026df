//! The calls that have detail, and the questions that several rules ask about them.

use rustc_hash::FxHashSet;

use crate::text::{clip, with_particle};
use crate::tree::detail::{Access, Frame, Point, ResultUse, Site, SiteKind, SourceMap, Term};
use crate::tree::{Call, CallTree, State, Value, is_null_word};

const LABEL_COLUMNS: usize = 48;
const VALUE_COLUMNS: usize = 32;

pub(super) struct Evidence<'t> {
    pub tree: &'t CallTree,
    pub source: &'t SourceMap,
    /// In the order in which they began.
    pub calls: Vec<DetailedCall<'t>>,
}

#[derive(Clone, Copy)]
pub(super) struct DetailedCall<'t> {
    pub call: Call<'t>,
    pub frame: Frame<'t>,
    pub entry: Point<'t>,
    /// Which of the file's functions it is, as sites and accesses number them.
    pub function: usize,
    /// The index in [`Evidence::calls`] of its caller, if a traced call made it.
    pub caller: Option<usize>,
    /// Which step of its caller, or of the run, it is.
    pub step: usize,
    /// Which step of the run it is part of.
    pub root: usize,
}

impl<'t> Evidence<'t> {
    pub fn of(tree: &'t CallTree) -> Self {
        let (mut calls, mut seen) = (Vec::new(), FxHashSet::default());
        let roots = tree.detail().run().into_iter().flat_map(Frame::detailed_steps).rev();
        let mut waiting: Vec<_> =
            roots.filter_map(|step| Some((tree.root_at(step)?, None, step, step))).collect();
        while let Some((call, caller, step, root)) = waiting.pop() {
            // Equal calls of a built-in share a frame, and may be too many to visit each.
            let Some(frame) = call.frame().filter(|frame| seen.insert(frame.id)) else { continue };
            let Some(entry) = frame.entry() else { continue };
            let Some(&Site { function, .. }) = entry.site() else { continue };
            for step in frame.detailed_steps().rev() {
                let index = Some(calls.len());
                waiting.extend(call.callee(step).map(|callee| (callee, index, step, root)));
            }
            calls.push(DetailedCall { call, frame, entry, function, caller, step, root });
        }
        Evidence { tree, source: &tree.detail().source, calls }
    }

    pub fn calls_of(&self, function: usize) -> impl Iterator<Item = &DetailedCall<'t>> {
        self.calls.iter().filter(move |call| call.function == function)
    }

    /// Each call that a traced call made: the caller, where it stood, and the callee.
    pub fn inner_calls(
        &self,
    ) -> impl Iterator<Item = (&DetailedCall<'t>, Point<'t>, &DetailedCall<'t>)> {
        self.calls.iter().filter_map(|callee| {
            let caller = &self.calls[callee.caller?];
            Some((caller, caller.frame.at_step(callee.step)?, callee))
        })
    }

    pub fn sites(&self, function: usize) -> impl Iterator<Item = &'t Site> + use<'t> {
        self.source.sites.iter().filter(move |site| site.function == function)
    }

    /// A function's accesses, each with its index, which [`Site::accesses_before`] is compared with.
    pub fn accesses(&self, function: usize) -> impl Iterator<Item = (usize, &'t Access)> + use<'t> {
        let all = self.source.accesses.iter().enumerate();
        all.filter(move |(_, access)| access.function == function)
    }

    /// Each expression that a function may return, with its line.
    pub fn returned_expressions(
        &self,
        function: usize,
    ) -> impl Iterator<Item = (u32, &'t [Term])> + use<'t> {
        self.sites(function).flat_map(|site| {
            let branches =
                if let SiteKind::Return { branches } = &site.kind { &branches[..] } else { &[] };
            branches.iter().map(move |terms| (site.line, &terms[..]))
        })
    }

    /// Whether the outermost call above this one gave no result, and the program printed a null next.
    pub fn is_null_printed_after(&self, call: &DetailedCall<'t>) -> bool {
        let next = self.tree.run().get(call.root + 1).and_then(|step| step.line());
        let has_null = |text: &str| text.split(|c: char| !c.is_alphanumeric()).any(is_null_word);
        next.is_some_and(|text| has_null(self.tree.text(text)))
            && self.tree.root_at(call.root).is_some_and(|root| result_of(root).is_none())
    }
}

impl<'t> DetailedCall<'t> {
    pub fn label(&self) -> String {
        clip(&self.call.label(), LABEL_COLUMNS).into_owned()
    }

    /// What it returned, unless that is nothing or a null.
    pub fn result(&self) -> Option<Value<'t>> {
        result_of(self.call).filter(|_| !self.runs_off_its_end())
    }

    pub fn exit_site(&self) -> Option<&'t Site> {
        self.frame.exit().filter(|_| self.call.state() == State::Returned)?.site()
    }

    pub fn runs_off_its_end(&self) -> bool {
        self.exit_site().is_some_and(|site| matches!(site.kind, SiteKind::End))
    }

    /// What its caller got although it met no `return`, as happens in C.
    pub fn leftover(&self) -> Option<Value<'t>> {
        result_of(self.call).filter(|_| self.runs_off_its_end())
    }

    /// Whether it made no call after its step `index`.
    pub fn is_last_call(&self, index: usize) -> bool {
        self.call.steps()[index + 1..].iter().all(|step| step.call().is_none())
    }

    /// Where it made its first call, or ended if it made none.
    pub fn point_before_calls(&self) -> Option<Point<'t>> {
        self.call.point_at(self.call.first_call_step())
    }
}

fn result_of(call: Call<'_>) -> Option<Value<'_>> {
    call.returns().filter(|value| !value.is_null())
}

/// What becomes of the result of the call that is made at this point.
pub(super) fn result_use(point: Point<'_>) -> Option<ResultUse> {
    if let SiteKind::Call { result, .. } = point.site()?.kind { Some(result) } else { None }
}

pub(super) fn shown(value: Value<'_>) -> String {
    value.shown(VALUE_COLUMNS).into_owned()
}

/// A value as the object of a Korean sentence. Only a number's sound is known.
pub(super) fn as_object(value: Value<'_>) -> String {
    let text = shown(value);
    if value.integer().is_some() { with_particle(&text, "을", "를") } else { text + " 값을" }
}
