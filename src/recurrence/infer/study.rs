//! The subject's run and the further ones, with what has been counted in them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::coverage::Coverage;
use super::inputs::{self, Data, Filling, Inputs};
use super::observe::{Observation, Observations, Reading, TalliedRun};
use super::plan::Plan;
use super::runs::{FurtherRuns, Mode, Probe, Purpose, Rerun, limits};
use super::tally::{Tally, tally, total_work};
use super::{Family, Quantity};
use crate::analysis::{Analysis, Recursion, Size, heaviest_path};
use crate::tree::{Call, CallTree, Count, Invocation, Literal, State};

/// A call of a whole program is made again only if it is no larger than this.
const LARGEST_REPLAY: u64 = 300;

pub(super) struct Study<'a> {
    pub analysis: &'a Analysis<'a>,
    pub family: Family,
    pub further: Option<FurtherRuns<'a>>,
    pub start: Option<Start<'a>>,
    pub coverage: Coverage,
    /// A size that falls only now and then, while another argument does the work of an inner loop.
    pub folded_size: Option<Size>,
    /// Whether the further runs print what the subject does. Text that `main` prints later is lost.
    prints_agree: bool,
    tallies: FxHashMap<Quantity, Vec<Vec<Tally>>>,
}

/// The call that further ones are made like.
pub(super) struct Start<'a> {
    pub call: Invocation,
    mode: Mode,
    rerun: &'a dyn Rerun,
    /// It was read off a whole program's run, and has yet to show that it needs nothing from `main`.
    pub is_borrowed: bool,
    is_tried: bool,
}

impl<'a> Start<'a> {
    pub fn of(analysis: &Analysis<'_>, rerun: &'a dyn Rerun) -> Option<Start<'a>> {
        let mode = if analysis.is_memoised() { Mode::Apart } else { Mode::Together };
        let start =
            |call, mode, is_borrowed| Start { call, mode, rerun, is_borrowed, is_tried: false };
        if let Some(call) = rerun.call() {
            return Some(start(call.clone(), mode, false));
        }
        // A program that reads one number needs no second build, and sets up its own variables.
        let input =
            analysis.tree.info.input.as_deref().and_then(|text| text.trim().parse::<u32>().ok());
        let recursion = analysis.recursion_or_first_function()?;
        if let Some(number) = input.filter(|&number| sets_size(number, recursion)) {
            return Some(start(
                Invocation::parse(&format!("input({number})")).ok()?,
                Mode::ByInput,
                false,
            ));
        }
        let call = inputs::call_like(recursion.root(), recursion.sizes().first().copied())?;
        Some(start(call, mode, true))
    }

    pub fn is_cheap(&self) -> bool {
        self.rerun.is_cheap()
    }

    /// Whether a larger call can be made like it. A whole program's must do the same without `main`.
    pub fn can_grow(&self, analysis: &Analysis<'_>) -> bool {
        let repeats = || {
            let again = self.rerun.make_calls(std::slice::from_ref(&self.call), limits())?;
            let original = analysis.recursion_or_first_function()?.root();
            Some(does_the_same(original, again.roots().next()?))
        };
        // Its numbers may be positions in a list of the program's own, which cannot be made longer.
        let has_list = self.call.args.iter().any(|it| matches!(it, Literal::List(_)));
        !self.is_borrowed || has_list && repeats() == Some(true)
    }

    /// A run that recurses deeper than the subject's, which is too small to show its size.
    pub fn larger_run(&self, depth: u32) -> Option<(CallTree, Invocation)> {
        let run = |call: Invocation| {
            let tree = match self.mode {
                Mode::ByInput => self.rerun.run_on(&format!("{}\n", call.args[0]), limits()),
                _ => self.rerun.make_calls(std::slice::from_ref(&call), limits()),
            };
            Some((tree.filter(|it| it.is_finished() && it.totals().depth > depth)?, call))
        };
        inputs::larger_calls(&self.call).into_iter().take(5).find_map(run)
    }
}

impl<'a> Study<'a> {
    pub fn new(analysis: &'a Analysis<'a>, family: Family, start: Option<Start<'a>>) -> Self {
        let mut coverage = Coverage::default();
        coverage.add(analysis, &family);
        let further = start.as_ref().map(|start| FurtherRuns::new(start.rerun, start.mode));
        Study {
            analysis,
            family,
            further,
            start,
            coverage,
            folded_size: None,
            prints_agree: true,
            tallies: FxHashMap::default(),
        }
    }

    /// Whether further calls go straight to the function that is measured.
    pub fn is_direct(&self) -> bool {
        self.start.as_ref().is_some_and(|start| {
            let name = start.call.name.rsplit(['.', ':']).next();
            name == Some(&self.family.functions[0].name)
                && start.mode != Mode::ByInput
                && start.call.args.len() <= self.family.functions[0].params.len()
                && self.family.top(self.analysis.tree).is_none_or(|top| takes(top, &start.call))
                && (start.is_borrowed || self.analysis.tree.roots().count() <= 1)
        })
    }

    /// `model` is the recursion that the sizes were found in, and its root is the start's call.
    pub fn plan(&self, model: Recursion<'_>, sizes: &[Size]) -> Option<Plan> {
        let (start, top, is_direct) = (self.start.as_ref()?, model.root(), self.is_direct());
        // A function that is reached through a wrapper of the same name has other parameters.
        let measured = Inputs::by_sizes(&start.call, sizes, top).filter(|_| is_direct);
        let has_trees = top
            .args()
            .any(|it| it.kind() == crate::tree::ValueKind::Record && it.node_count() > Some(0));
        let guessed = || {
            Inputs::by_guess(&start.call, sizes.len())
                .map(|it| if has_trees && sizes[0].is_nodes() { it.of_trees() } else { it })
        };
        let inputs = if is_direct { measured? } else { guessed()? };
        let others = inputs.others(|at| is_direct && sizes.iter().any(|size| size.uses(at)));
        let recursive = model
            .calls()
            .take(4000)
            .filter(|call| !call.is_leaf())
            .filter_map(|call| sizes[0].of(call))
            .min();
        let bases = model
            .calls()
            .rev()
            .take(4000)
            .filter(|call| call.is_leaf())
            .filter_map(|call| sizes[0].of(call));
        let lowest = bases.filter(|&size| Some(size) < recursive).max().unwrap_or(1).clamp(0, 36);
        let searches =
            others.iter().any(|&at| inputs.is_like_an_item(at)) && !self.coverage.has_loops;
        let is_chain = model.calls().take(4000).all(|call| model.children(call).count() <= 1);
        let keeps_order = inputs.can_reorder()
            && inputs.is_sorted()
            && !inputs.has_repeats()
            && searches
            && is_chain;
        let allows_repeats = inputs.has_repeats();
        let has_loops = self.coverage.has_loops;
        Some(Plan { inputs, others, lowest, keeps_order, allows_repeats, has_loops })
    }

    pub fn make(&mut self, mut probes: Vec<Probe>) {
        let replayed = self
            .start
            .as_mut()
            .filter(|it| it.is_borrowed && !it.is_tried)
            .map(|start| start.is_tried = true);
        let replay = replayed.and_then(|()| self.replay());
        probes.splice(..0, replay.iter().map(|(probe, _)| probe.clone()));
        let Some(further) = &mut self.further else { return };
        let known = further.runs.len();
        further.make(&self.family, probes);
        if replayed.is_some() {
            let again = replay.as_ref().and_then(|(probe, original)| {
                let run = further
                    .runs
                    .iter()
                    .find(|run| run.probe(0).is_some_and(|it| it.call == probe.call))?;
                run.tree
                    .roots()
                    .next()
                    .filter(|again| does_the_same(*original, *again))
                    .zip(Some(original))
            });
            let Some((again, original)) = again else {
                (self.further, self.start) = (None, None);
                return self.tallies.clear();
            };
            self.prints_agree = again.totals().prints == original.totals().prints;
        }
        further.runs[known..]
            .iter()
            .for_each(|run| self.coverage.add(&Analysis::of(&run.tree), &self.family));
    }

    /// One of a whole program's own calls, to be made again without `main`.
    fn replay(&self) -> Option<(Probe, Call<'a>)> {
        let recursion = self.analysis.recursion_or_first_function()?;
        let is_small = |call: &Call<'_>| {
            self.family.index(*call) == Some(0)
                && call.totals().calls <= Count::from(LARGEST_REPLAY)
        };
        let top = self.family.top(self.analysis.tree).filter(is_small);
        let original = top.or_else(|| heaviest_path(self.analysis.tree).find(is_small))?;
        let call = inputs::call_like(original, recursion.sizes().first().copied())?;
        Some((
            Probe { call, purpose: Purpose::Plain, size: 4, data: Data::of(Filling::Ascending) },
            original,
        ))
    }

    pub fn is_costly(&self) -> bool {
        self.further.as_ref().is_some_and(FurtherRuns::is_costly)
    }

    /// The subject's run comes first.
    pub fn tallied(&mut self, quantity: Quantity) -> Vec<TalliedRun<'_>> {
        let is_usable = self.prints_agree || quantity != Quantity::Prints;
        let further = self.further.iter().filter(|_| is_usable).flat_map(|further| &further.runs);
        let known = self.tallies.entry(quantity).or_default();
        if known.is_empty() {
            known.push(tally(self.analysis, &self.family, quantity, |_| Purpose::Plain));
        }
        for run in further.clone().skip(known.len() - 1) {
            let purpose = |root| run.probe(root).map_or(Purpose::Coverage, |probe| probe.purpose);
            known.push(tally(&Analysis::of(&run.tree), &self.family, quantity, purpose));
        }
        let trees = std::iter::once(self.analysis.tree).chain(further.map(|run| &run.tree));
        trees.zip(&*known).map(|(tree, tallies)| TalliedRun { tree, tallies }).collect()
    }

    pub fn observe(&mut self, measure: Size, quantity: Quantity) -> Observations {
        let reading = self.reading(measure);
        Observations::read(measure, &self.tallied(quantity), reading, &|_, _| true)
    }

    fn reading(&self, measure: Size) -> Reading {
        Reading {
            ends_vary: !self.is_direct(),
            folds_equal_sizes: self.folded_size == Some(measure),
        }
    }

    /// The equations of the costliest outermost call of each size, and of the calls under it.
    pub fn observe_costliest(&mut self, measure: Size, quantity: Quantity) -> Observations {
        let (reading, runs) = (self.reading(measure), self.tallied(quantity));
        let mut costliest = FxHashMap::default();
        for (index, run) in runs.iter().enumerate().rev() {
            let sizes = run.sizes(measure, reading.ends_vary && index > 0);
            for (at, tally) in run.tallies.iter().enumerate() {
                if tally.is_outermost && tally.purpose < Purpose::Extreme {
                    let known = costliest.entry(sizes[at]).or_insert((index, at));
                    if tally.total > runs[known.0].tallies[known.1].total {
                        *known = (index, at);
                    }
                }
            }
        }
        let (mut waiting, mut kept) =
            (Vec::from_iter(costliest.into_values()), FxHashSet::default());
        while let Some((run, at)) = waiting.pop() {
            if kept.insert((run, at)) {
                waiting.extend(runs[run].tallies[at].callees().map(|callee| (run, callee)));
            }
        }
        Observations::read(measure, &runs, reading, &|run, at| kept.contains(&(run, at)))
    }

    pub fn label(&mut self, row: &Observation, quantity: Quantity) -> String {
        self.tallied(quantity)[row.run].call(row.tally).label()
    }

    /// Each further call that returned, with what it was made for.
    pub fn outcomes(&self) -> impl Iterator<Item = (&Probe, Call<'_>)> {
        let runs = self.further.iter().flat_map(|further| &further.runs);
        let outcomes = runs.flat_map(|run| {
            run.tree.roots().enumerate().filter_map(|(root, call)| Some((run.probe(root)?, call)))
        });
        outcomes.filter(|(_, call)| call.state() == State::Returned)
    }

    /// The further call that gave an equation, if it was the outermost.
    pub fn probe_of(&self, (run, root): (usize, usize)) -> Option<&Probe> {
        self.further.as_ref()?.runs.get(run.checked_sub(1)?)?.probe(root)
    }
}

/// Whether a number that the program read may be its size, and is not a key to look for in a list.
fn sets_size(number: u32, recursion: Recursion<'_>) -> bool {
    let root = recursion.root();
    let mut lengths = root.args().filter_map(|it| it.item_count().or(it.node_count())).peekable();
    let is_near = |length: u64| length.abs_diff(number.into()) <= 1;
    let is_in_list = recursion.sizes().first().is_none_or(|it| it.is_extent() || it.is_nodes());
    !is_in_list || lengths.peek().is_none() || lengths.any(|it| it < 2 || is_near(it))
}

/// Whether the call has numbers and lists where `typed` has them. An overload of its name may not.
fn takes(call: Call<'_>, typed: &Invocation) -> bool {
    typed.args.iter().zip(call.args()).all(|(typed, arg)| match typed {
        Literal::List(_) => arg.integer().is_none(),
        Literal::Integer { .. } => !arg.is_container(),
        _ => true,
    })
}

fn does_the_same(original: Call<'_>, again: Call<'_>) -> bool {
    let result = |call: Call<'_>| call.returns().map(|value| value.text.to_owned());
    again.state() == State::Returned
        && original.totals().calls == again.totals().calls
        && result(original) == result(again)
        && total_work(original).is_none_or(|work| Some(work) == total_work(again))
}
