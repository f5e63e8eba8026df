//! A memoised function solves each subproblem once, so its count is their number times their cost.

use rustc_hash::FxHashSet;

use super::cost::CostOrder;
use super::observe::TalliedRun;
use super::rule::{Form, InferredRule, WorstCase};
use super::runs::Purpose;
use super::search::RuleSearch;
use super::two_sizes::m;
use crate::analysis::{Feature, Size};
use crate::recurrence::formula::{Bound, Expr, Operation, n};
use crate::recurrence::growth::{LeadingTerm, Order};
use crate::tree::Call;

/// The sizes of the further runs, each twice the one before.
const SIZES: [i64; 3] = [4, 8, 16];

impl RuleSearch<'_, '_> {
    pub(super) fn memoised(&mut self, pair: Option<[Size; 2]>) -> Option<InferredRule> {
        let (root, changing) = (self.model.root(), self.model.changing_params());
        let is_key = |at: &usize| {
            root.arg(*at).is_some_and(|it| !it.is_container() && !it.is_null())
                && self.model.analysis.memo_key(root).is_none_or(|key| key.contains(at))
        };
        let keys: Vec<usize> = changing.into_iter().filter(is_key).collect();
        let covers = |sizes: &[Size]| keys.iter().all(|&at| sizes.iter().any(|size| size.uses(at)));
        let is_range = |size: &Size| {
            [size.plus, size.minus].iter().all(|it| matches!(it, Some(Feature::Integer(_))))
        };
        let mut singles = self.model.sizes().iter().copied();
        let single = singles.find(|&size| (keys.len() < 2 || is_range(&size)) && covers(&[size]));
        let sizes = single.map(|it| vec![it]).or(pair.map(Vec::from)).filter(|it| covers(it))?;
        let rule = self.memoised_by_runs(&sizes).or_else(|| {
            let is_plain = !self.study.coverage.has_loops
                && keys.len() == sizes.len()
                && !self.study.analysis.tree.detail().is_empty();
            let rule =
                is_plain.then(|| by_sizes(sizes, &self.study.tallied(self.terms.quantity)))??;
            Some(InferredRule { is_settled: false, ..rule })
        });
        // Without a hit, only the source says that the table is consulted, and a run may refute that.
        let is_refuted = self.model.analysis.cache_hits().is_zero() && {
            let key = |call: Call<'_>| keys.iter().map(|&at| call.arg(at)?.integer()).collect();
            !solves_each_once(&self.study.tallied(self.terms.quantity), &key)
        };
        rule.filter(|_| !is_refuted)
    }

    fn memoised_by_runs(&mut self, sizes: &[Size]) -> Option<InferredRule> {
        let plan = self.study.plan(self.model, sizes)?;
        let probes: Vec<_> = SIZES.iter().map(|&it| plan.for_table(it)).collect::<Option<_>>()?;
        if self.makes_runs {
            self.study.make(probes.clone());
        }
        let runs = &self.study.further.as_ref()?.runs;
        let index = |at: usize| {
            runs.iter()
                .position(|run| matches!(run.probes(), [only] if only.call == probes[at].call))
        };
        let indexes = [index(0)?, index(1)?, index(2)?];
        let runs = self.study.tallied(self.terms.quantity);
        let rule = by_runs(sizes.to_vec(), indexes.map(|index| runs[index + 1]))?;
        let worst_case = WorstCase { input: Some(probes[0].call.to_string()), best: None };
        Some(InferredRule { worst_case: plan.inputs.can_reorder().then_some(worst_case), ..rule })
    }
}

/// The subproblems of a run, and the most that one of them cost with its calls.
fn measured(run: TalliedRun<'_>) -> Option<[u64; 2]> {
    let solved = || {
        run.tallies.iter().filter(|it| {
            it.purpose != Purpose::Coverage && it.own() + it.callees().count() as u64 > 1
        })
    };
    let cost = solved().map(|tally| tally.own() + tally.callees().count() as u64).max()?;
    run.tree.is_finished().then_some([solved().count() as u64, cost])
}

fn rule(sizes: Vec<Size>, [subproblems, cost]: [Expr; 2], bound: Bound) -> Option<InferredRule> {
    let growth = LeadingTerm::of(&(subproblems.clone() * cost.clone()).with('m', &n()))?.growth;
    let total =
        if sizes.len() == 2 { subproblems.clone() * cost.clone() } else { growth.written() };
    let [subproblems, cost, total] =
        [subproblems, cost, total].map(|it| it.apply(Operation::Order(bound)));
    let order = Order::new(growth, bound == Bound::Theta);
    Some(InferredRule::new(Form::Memoised { sizes, subproblems, cost, total }, None, Some(order)))
}

/// From a run at each of [`SIZES`].
fn by_runs(sizes: Vec<Size>, runs: [TalliedRun<'_>; 3]) -> Option<InferredRule> {
    let [small, middle, large] = runs.map(measured);
    let counts = [small?, middle?, large?];
    let [subproblems, cost] =
        [0, 1].map(|at| Some(CostOrder::of(SIZES, counts.map(|it| it[at]))?.written()));
    let (subproblems, cost) = (subproblems?, cost?);
    match &sizes[..] {
        [_] => rule(sizes, [subproblems, cost], Bound::Theta),
        // Runs with both sizes equal cannot tell which of the two a loop follows.
        _ if subproblems == n().pow(2) && cost.is_one() => {
            rule(sizes, [m() * n(), cost], Bound::Theta)
        }
        _ if subproblems == n().pow(2) && cost == n() => {
            rule(sizes, [m() * n(), (m() + n()).bracketed_if_sum()], Bound::Upper)
        }
        _ => None,
    }
}

/// Whether no outermost call did the work of one key twice.
fn solves_each_once(runs: &[TalliedRun<'_>], key: &dyn Fn(Call<'_>) -> Option<Vec<i64>>) -> bool {
    runs.iter().all(|run| {
        let mut solved = FxHashSet::default();
        // Equal calls share one tally, so each is met again through its callers.
        let made = run.tallies.iter().flat_map(|it| it.callees().map(|at| (it.outermost, at)));
        let mut working = made.filter(|&(_, at)| run.tallies[at].callees().next().is_some());
        working.all(|(top, at)| key(run.call(at)).is_some_and(|key| solved.insert((top, key))))
    })
}

/// Without a loop a subproblem costs a constant, and there are no more of them than there are sizes.
fn by_sizes(sizes: Vec<Size>, runs: &[TalliedRun<'_>]) -> Option<InferredRule> {
    solves_each_once(runs, &|call| sizes.iter().map(|size| size.of(call)).collect())
        .then_some(())?;
    let subproblems = if sizes.len() == 2 { m() * n() } else { n() };
    rule(sizes, [subproblems, 1.into()], Bound::Upper)
}
