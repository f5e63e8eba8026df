//! Further runs of the subject's code, in as few processes as will do.
//!
//! Counts stop a run long before the clock would, so the answer is the same on every machine.

use std::time::Duration;

use super::Family;
use super::inputs::{Data, Second, Setting};
use crate::tree::{Call, CallTree, End, Invocation, Limits, State};

/// The calls that one process may make.
const CALLS: u64 = 3000;
/// A process that fails is started again after the call that failed, but only so often.
const RESTARTS: usize = 2;
/// Where each call needs a process of its own, so many are made at a time.
const SEPARATE_PROCESSES: usize = 4;

/// A way to run the same code again. Each method gives `None` if it cannot.
pub(crate) trait Rerun: Sync {
    /// The call that made the subject's tree. A whole program has none.
    fn call(&self) -> Option<&Invocation>;
    /// Whether a run takes no process.
    fn is_cheap(&self) -> bool;
    /// Makes the calls in turn. It is given one at a time if it is cheap.
    fn make_calls(&self, calls: &[Invocation], limits: Limits) -> Option<CallTree>;
    /// Runs a whole program on other input.
    fn run_on(&self, input: &str, limits: Limits) -> Option<CallTree>;
}

/// What a further call is evidence of, from the most telling to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::recurrence) enum Purpose {
    /// The subject's own call, or one that differs from it in size and in the order of its items.
    Plain,
    /// Another argument is changed too.
    Varied,
    /// An argument is far larger. If that makes more work, no rule in the size bounds the work.
    Extreme,
    /// It shows only which lines can run, as a size below the base case does.
    Coverage,
}

#[derive(Clone)]
pub(in crate::recurrence) struct Probe {
    pub call: Invocation,
    pub purpose: Purpose,
    pub(super) size: i64,
    pub(super) data: Data,
}

pub(super) struct FurtherRun {
    pub tree: CallTree,
    /// One for each outermost call, or one for them all.
    probes: Vec<Probe>,
}

impl FurtherRun {
    pub fn probes(&self) -> &[Probe] {
        &self.probes
    }

    pub fn probe(&self, root: usize) -> Option<&Probe> {
        self.probes.get(if self.probes.len() == 1 { 0 } else { root })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Calls share a process, since none leaves anything behind that changes the next.
    Together,
    Apart,
    /// The whole program is run, with a probe's one argument as its input.
    ByInput,
}

pub(super) struct FurtherRuns<'a> {
    rerun: &'a dyn Rerun,
    pub mode: Mode,
    pub runs: Vec<FurtherRun>,
    made: Vec<Invocation>,
    /// Calls at least this large pass the budget.
    pub too_large: i64,
    /// The sizes at which the code failed, as a transform does on all but the powers of two.
    failed_sizes: Vec<i64>,
    /// Such as a position that is far outside its list.
    failed_settings: Vec<(usize, Setting)>,
    /// Such as lists with no item in common, where the code needs them to have the same items.
    failed_seconds: Vec<Second>,
    has_timed_out: bool,
    /// A call did something else when it was made a second time.
    pub leaves_state: bool,
}

pub(super) fn limits() -> Limits {
    let time = Duration::from_secs(3);
    Limits { time, depth: 400, calls: CALLS, output_bytes: 1 << 20, ..Limits::default() }
}

impl<'a> FurtherRuns<'a> {
    pub fn new(rerun: &'a dyn Rerun, mode: Mode) -> Self {
        let (runs, made, failed_sizes) = (Vec::new(), Vec::new(), Vec::new());
        FurtherRuns {
            rerun,
            mode,
            runs,
            made,
            too_large: i64::MAX,
            failed_sizes,
            failed_settings: Vec::new(),
            failed_seconds: Vec::new(),
            has_timed_out: false,
            leaves_state: false,
        }
    }

    /// Whether each call costs a process.
    pub fn is_costly(&self) -> bool {
        self.mode != Mode::Together && !self.rerun.is_cheap()
    }

    /// `probes` go from the smallest up, since the budget cuts off the last ones.
    pub fn make(&mut self, family: &Family, mut probes: Vec<Probe>) {
        probes.retain(|probe| {
            let is_new = !self.made.contains(&probe.call);
            self.made.extend(is_new.then(|| probe.call.clone()));
            is_new
        });
        if self.rerun.is_cheap() {
            let mut spent = 0;
            for probe in probes {
                if self.is_worth_making(&probe) && spent < 2 * CALLS as usize {
                    let tree = self.one(&probe);
                    spent += tree.as_ref().map_or(0, |tree| tree.calls().len());
                    self.keep(tree, probe);
                }
            }
        } else if self.mode == Mode::Together {
            self.together(family, probes);
        } else {
            self.apart(probes);
        }
    }

    fn is_worth_making(&self, probe: &Probe) -> bool {
        let is_odd_size = |size: &i64| *size > 2 && size.count_ones() > 1;
        let needs_powers = self.failed_sizes.iter().filter(|it| is_odd_size(it)).count() > 1;
        let has_failed = match probe.data.setting {
            _ if self.failed_seconds.contains(&probe.data.second) => true,
            Some(setting) => self.failed_settings.contains(&setting),
            None => self.failed_sizes.contains(&probe.size),
        };
        probe.size < self.too_large
            && !(self.has_timed_out || has_failed || needs_powers && is_odd_size(&probe.size))
    }

    fn one(&self, probe: &Probe) -> Option<CallTree> {
        match self.mode {
            Mode::ByInput => self.rerun.run_on(&format!("{}\n", probe.call.args[0]), limits()),
            _ => self.rerun.make_calls(std::slice::from_ref(&probe.call), limits()),
        }
    }

    fn apart(&mut self, mut probes: Vec<Probe>) {
        probes.retain(|probe| self.is_worth_making(probe));
        probes.truncate(SEPARATE_PROCESSES);
        let trees: Vec<_> = std::thread::scope(|scope| {
            let threads: Vec<_> = probes.iter().map(|it| scope.spawn(|| self.one(it))).collect();
            threads.into_iter().map(|thread| thread.join().ok().flatten()).collect()
        });
        trees.into_iter().zip(probes).for_each(|(tree, probe)| self.keep(tree, probe));
    }

    fn keep(&mut self, tree: Option<CallTree>, mut probe: Probe) {
        if let Some(tree) = tree {
            self.note_ending(tree.info.end, &mut probe);
            self.runs.push(FurtherRun { tree, probes: vec![probe] });
        }
    }

    /// A run that was cut short is evidence by the calls that returned, but one that failed is not.
    fn note_ending(&mut self, end: End, last: &mut Probe) {
        match end {
            End::Finished | End::Exited => {}
            End::Truncated if last.purpose >= Purpose::Extreme => {}
            End::Truncated => self.too_large = self.too_large.min(last.size.max(5)),
            End::Crashed | End::Runaway | End::Timeout => {
                self.has_timed_out |= end == End::Timeout;
                match last.data {
                    Data { setting: Some(setting), .. } => self.failed_settings.push(setting),
                    Data { second, .. } if second != Second::Alike => {
                        self.failed_seconds.push(second)
                    }
                    _ if last.purpose == Purpose::Plain => self.failed_sizes.push(last.size),
                    _ => {}
                }
                last.purpose = Purpose::Coverage;
            }
        }
    }

    fn together(&mut self, family: &Family, mut waiting: Vec<Probe>) {
        for _ in 0..=RESTARTS {
            waiting.retain(|probe| self.is_worth_making(probe));
            let Some(first) = waiting.first().cloned() else { return };
            // The first call is made twice, to see whether it leaves anything behind.
            let is_trial = self.runs.iter().all(|run| run.probes.len() == 1);
            let mut probes = [Vec::from_iter(is_trial.then_some(first)), waiting.clone()].concat();
            let calls: Vec<_> = probes.iter().map(|probe| probe.call.clone()).collect();
            let Some(tree) = self.rerun.make_calls(&calls, limits()) else { return };
            let roots: Vec<Call<'_>> = tree.roots().collect();
            let is_matched = roots.iter().all(|root| family.index(*root).is_some())
                && if tree.is_finished() {
                    roots.len() == calls.len()
                } else {
                    roots.len() <= calls.len()
                };
            self.leaves_state = is_trial && roots.len() > 1 && roots[0].id != roots[1].id;
            let has_cache = tree.calls().any(|call| call.state() == State::Cached);
            if !is_matched || self.leaves_state || has_cache {
                self.mode = Mode::Apart;
                waiting.retain(|probe| probe.size >= 4);
                return self.apart(spread(waiting));
            }
            let has_failed_inside =
                roots.last().is_some_and(|root| root.state() != State::Returned);
            let reached = roots.len() + usize::from(!has_failed_inside);
            waiting = probes.split_off(reached.min(probes.len()));
            if let Some(last) = probes.last_mut() {
                self.note_ending(tree.info.end, last);
            }
            self.runs.push(FurtherRun { tree, probes });
        }
    }
}

/// A few of the probes, from the smallest to the largest.
fn spread(probes: Vec<Probe>) -> Vec<Probe> {
    let last = probes.len().saturating_sub(1);
    let is_kept =
        |at: usize| (0..SEPARATE_PROCESSES).any(|it| it * last / (SEPARATE_PROCESSES - 1) == at);
    probes.into_iter().enumerate().filter(|(at, _)| is_kept(*at)).map(|(_, probe)| probe).collect()
}
