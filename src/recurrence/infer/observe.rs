//! The equations that the calls give once each has a size, such as F(3) = F(2) + 1 + F(2).

use std::collections::BTreeMap;

use num_bigint::BigInt;
use tiny_sort::stable::{sort_by, sort_by_key};

use super::runs::Purpose;
use super::tally::{Tally, TallyPart, folded};
use crate::analysis::Size;
use crate::tree::{Call, CallTree};

/// A size has no more different equations kept than this, beyond those that set a record.
const MOST_VARIANTS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::recurrence) enum Part {
    /// A function of the family, and a size.
    Call(usize, i64),
    Own(u64),
}

#[derive(Clone, Debug)]
pub(in crate::recurrence) struct Observation {
    pub function: usize,
    pub size: i64,
    /// In the order in which they happened.
    pub parts: Vec<Part>,
    pub total: BigInt,
    /// Where it was first seen. The subject's own run is 0.
    pub run: usize,
    pub(super) tally: usize,
    pub(super) purpose: Purpose,
    /// The run and the root of the first outermost call that gave it, if one did.
    pub(super) input: Option<(usize, usize)>,
    /// The size of the outermost call above it.
    pub(super) outer_size: Option<i64>,
}

impl Observation {
    pub fn calls(&self) -> impl Iterator<Item = (usize, i64)> {
        self.parts.iter().filter_map(|part| {
            if let Part::Call(function, size) = *part { Some((function, size)) } else { None }
        })
    }

    /// The sizes of its callees, from the largest down.
    pub(super) fn shape(&self) -> Vec<i64> {
        let mut sizes: Vec<i64> = self.calls().map(|(_, size)| size).collect();
        sort_by(&mut sizes, |first, second| second.cmp(first));
        sizes
    }

    pub fn own(&self) -> u64 {
        let own = |part: &Part| if let Part::Own(cost) = part { *cost } else { 0 };
        self.parts.iter().map(own).fold(0, u64::saturating_add)
    }

    pub fn is_base(&self) -> bool {
        self.calls().next().is_none()
    }

    fn agrees_with(&self, other: &Observation) -> bool {
        self.total == other.total && self.own() == other.own() && self.calls().eq(other.calls())
    }
}

/// A run, with one quantity counted for its calls.
#[derive(Clone, Copy)]
pub(super) struct TalliedRun<'a> {
    pub tree: &'a CallTree,
    pub tallies: &'a [Tally],
}

impl<'a> TalliedRun<'a> {
    pub fn call(self, tally: usize) -> Call<'a> {
        self.tallies[tally].call(self.tree)
    }

    /// The size of each tallied call. A count up to a constant ends wherever its own outermost call
    /// took it, if `ends_vary`.
    pub fn sizes(self, measure: Size, ends_vary: bool) -> Vec<Option<i64>> {
        let mut sizes: Vec<_> =
            (0..self.tallies.len()).map(|at| measure.of(self.call(at))).collect();
        if ends_vary && measure.plus.is_none() {
            let mut least = vec![i64::MAX; sizes.len()];
            for (tally, size) in self.tallies.iter().zip(&sizes) {
                least[tally.outermost] = least[tally.outermost].min(size.unwrap_or(i64::MAX));
            }
            for (tally, size) in self.tallies.iter().zip(&mut sizes) {
                *size = size.map(|size| size - least[tally.outermost]);
            }
        }
        sizes
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reading {
    /// See [`TalliedRun::sizes`].
    pub ends_vary: bool,
    pub folds_equal_sizes: bool,
}

#[derive(Clone)]
pub(in crate::recurrence) struct Observations {
    pub measure: Size,
    /// For each function and size, the different equations that its calls gave.
    variants: BTreeMap<(usize, i64), Vec<Observation>>,
    /// The labels of a caller and of a callee that is no smaller.
    pub(super) growing: Option<[String; 2]>,
    /// A callee of its caller's size is no term of an equation, but a part of the caller's cost.
    pub folds_equal_sizes: bool,
}

impl Observations {
    /// From the tallies that `keep` accepts by their run and their place in it.
    pub(super) fn read(
        measure: Size,
        runs: &[TalliedRun<'_>],
        Reading { ends_vary, folds_equal_sizes }: Reading,
        keep: &dyn Fn(usize, usize) -> bool,
    ) -> Self {
        let variants = BTreeMap::new();
        let mut all = Observations { measure, variants, growing: None, folds_equal_sizes };
        for (index, &run) in runs.iter().enumerate() {
            let sizes = run.sizes(measure, ends_vary && index > 0);
            let folded = folds_equal_sizes.then(|| folded(run.tallies, &sizes));
            let tallies = folded.as_deref().unwrap_or(run.tallies);
            for (at, tally) in tallies.iter().enumerate() {
                let part = |part: &TallyPart| match *part {
                    TallyPart::Callee(at) => Some(Part::Call(run.tallies[at].function, sizes[at]?)),
                    TallyPart::Own(cost) => Some(Part::Own(cost)),
                };
                let parts = tally.parts.iter().map(part).collect::<Option<Vec<_>>>();
                let Some((size, parts)) = sizes[at].zip(parts) else { continue };
                let Tally { function, purpose, outermost, root, is_cached, is_outermost, .. } =
                    *tally;
                if is_cached || purpose == Purpose::Coverage || !keep(index, at) {
                    continue;
                }
                let grows = |&callee: &usize| {
                    sizes[callee] > Some(size)
                        || sizes[callee] == Some(size) && run.tallies[callee].function == function
                };
                if let Some(callee) = tally
                    .callees()
                    .find(grows)
                    .filter(|_| all.growing.is_none() && size > measure.stalls_up_to())
                {
                    all.growing = Some([at, callee].map(|it| run.call(it).label()));
                }
                all.add(Observation {
                    function,
                    size,
                    parts,
                    total: tally.total.clone(),
                    run: index,
                    tally: at,
                    purpose,
                    input: (is_outermost && index > 0 && purpose < Purpose::Extreme)
                        .then_some((index, root)),
                    outer_size: sizes[outermost].filter(|_| run.tallies[outermost].is_outermost),
                });
            }
        }
        all
    }

    fn add(&mut self, row: Observation) {
        let known = self.variants.entry((row.function, row.size)).or_default();
        if let Some(same) = known.iter_mut().find(|it| it.agrees_with(&row)) {
            same.input = same.input.or(row.input);
            same.purpose = same.purpose.min(row.purpose);
            same.outer_size = same.outer_size.or(row.outer_size);
        } else if known.len() < MOST_VARIANTS
            || known.iter().all(|it| it.total <= row.total) && known.len() < 2 * MOST_VARIANTS
            || known.iter().all(|it| it.total < row.total)
            || known.iter().all(|it| it.total > row.total)
        {
            known.push(row);
        }
    }

    /// Only the equations that `keep` accepts.
    pub(super) fn only(&self, keep: impl Fn(&Observation) -> bool) -> Observations {
        let mut kept = self.clone();
        kept.variants.values_mut().for_each(|rows| rows.retain(&keep));
        kept.variants.retain(|_, rows| !rows.is_empty());
        kept
    }

    /// The main function's equations, with `pick` to choose the one for each size.
    pub(super) fn with_one_row_a_size(
        &self,
        pick: impl Fn(i64) -> Option<Observation>,
    ) -> Observations {
        let variants = self.variants.keys().filter_map(|&key| Some((key, vec![pick(key.1)?])));
        Observations { variants: variants.collect(), growing: None, ..*self }
    }

    pub fn rows(&self) -> impl Iterator<Item = &Observation> {
        self.variants.values().flatten()
    }

    pub(super) fn variants(&self, size: i64) -> &[Observation] {
        self.variants.get(&(0, size)).map_or(&[], Vec::as_slice)
    }

    /// The first equation that was seen at this size.
    pub fn get(&self, function: usize, size: i64) -> Option<&Observation> {
        self.variants.get(&(function, size))?.first()
    }

    /// One function's first equations, from the smallest size up.
    pub fn of_function(&self, function: usize) -> Vec<&Observation> {
        let sizes = self.variants.range((function, i64::MIN)..=(function, i64::MAX));
        sizes.map(|(_, rows)| &rows[0]).collect()
    }

    /// Each two equations that one size has, those of the subject's own run first.
    pub(super) fn clashes(&self) -> Vec<[&Observation; 2]> {
        let groups = self.variants.values();
        let mut pairs: Vec<_> = groups
            .flat_map(|rows| rows[1..].iter().take(8).map(|other| [&rows[0], other]))
            .collect();
        sort_by_key(&mut pairs, |[first, other]| {
            (other.run > 0, first.is_base() && other.is_base())
        });
        pairs
    }

    pub(super) fn is_uniform(&self) -> bool {
        self.variants.values().all(|rows| rows.len() == 1)
    }

    /// The sizes of the further runs' own calls, from the smallest up.
    pub(super) fn tried_sizes(&self) -> Vec<i64> {
        let tried = self.rows().filter(|row| row.function == 0 && row.input.is_some());
        let mut sizes: Vec<i64> = tried.map(|row| row.size).collect();
        sizes.dedup();
        sizes
    }

    pub(super) fn initial_values(&self, function: usize, below: i64) -> BTreeMap<i64, &BigInt> {
        let rows = self.of_function(function).into_iter().filter(|row| row.size < below);
        rows.map(|row| (row.size, &row.total)).collect()
    }
}
