//! Looks for a rule of each kind in turn, and makes the further runs that could refute it.

use super::fit::Fitter;
use super::observe::Observations;
use super::plan::Plan;
use super::rule::{Doubt, InferredRule, NoRule};
use super::runs::{Probe, Purpose};
use super::study::Study;
use super::worst::SMALL_SIZES;
use super::{Quantity, Terms, two_sizes};
use crate::analysis::{Descent, Recursion, Size};
use crate::tree::Call;
use num_traits::ToPrimitive;

const MEASURES_TRIED: usize = 3;
/// More than a cost of n² comes to at a small size.
const HEAVY_CALL: u64 = 120;
/// No further run may go deep enough to pass a larger one.
const FARTHEST_THRESHOLD: i64 = 390;

pub(super) struct RuleSearch<'s, 'a> {
    pub study: &'s mut Study<'a>,
    /// The subject's recursion, or that of a larger run if the subject's is too small.
    pub model: Recursion<'s>,
    pub terms: Terms,
    /// Otherwise only the runs that there are already are read.
    pub makes_runs: bool,
}

impl RuleSearch<'_, '_> {
    /// The observations are those in the rule's one size, or else in the likeliest.
    pub fn find(&mut self) -> (Option<Observations>, Result<InferredRule, NoRule>) {
        let measures: Vec<Size> = self.model.sizes().iter().copied().take(MEASURES_TRIED).collect();
        let is_uneven = measures.iter().all(|&it| !self.observe(it).is_uniform());
        if let Some(rule) = is_uneven.then(|| self.in_several_sizes()).flatten() {
            return (None, Ok(rule));
        }
        for (index, &measure) in measures.iter().enumerate() {
            if index > 0 && self.exact(measure).is_none() {
                continue;
            }
            self.explore(measure);
            if let Some(rule) = self.exact(measure) {
                return self.judged(measure, rule);
            }
        }
        if let Some(rule) = self.in_several_sizes() {
            return (None, Ok(rule));
        }
        for &measure in measures.iter().take(2) {
            if let Some(rule) =
                self.inexact(measure).or_else(|| self.with_arguments_as_given(measure))
            {
                return self.judged(measure, rule);
            }
        }
        if let Some(found) = self.with_inner_loop() {
            return found;
        }
        let all: Vec<_> = measures.iter().map(|&measure| self.observe(measure)).collect();
        let observations = all.into_iter().min_by_key(|it| it.growing.is_some());
        let reason = self.reason(observations.as_ref());
        (observations, Err(reason))
    }

    pub(super) fn observe(&mut self, measure: Size) -> Observations {
        self.study.observe(measure, self.terms.quantity)
    }

    pub(super) fn fitter(&self, measure: Size) -> Fitter {
        let (divides, is_game) =
            (self.study.family.divides(), self.study.analysis.game().is_some());
        Fitter { terms: self.terms, is_extent: measure.is_extent(), divides, is_game }
    }

    pub(super) fn plan(&self, sizes: &[Size]) -> Option<Plan> {
        self.study.plan(self.model, sizes).filter(|_| self.makes_runs)
    }

    fn exact(&mut self, measure: Size) -> Option<InferredRule> {
        self.fitter(measure).exact_rule(&self.observe(measure), self.study.family.functions.len())
    }

    /// The further runs that every search starts with.
    pub fn take_first_look(&mut self, measure: Size) {
        if let Some(plan) = self.plan(&[measure]) {
            self.study.make(plan.first_look(self.study.is_costly()));
        }
    }

    /// How many calls one of about the size 8 makes, which says how far the sizes can go.
    pub(super) fn weight(&mut self, measure: Size) -> u64 {
        let calls = self.study.observe(measure, Quantity::Calls);
        let largest =
            calls.rows().filter(|row| row.size <= SMALL_SIZES && row.purpose < Purpose::Extreme);
        // A few calls may still double their loops or their result at each size.
        let is_heavy = |(probe, call): (&Probe, Call<'_>)| {
            let items = call.returns().and_then(|it| it.item_count());
            let work = call.frame().and_then(|it| it.work());
            probe.size <= SMALL_SIZES
                && probe.purpose == Purpose::Plain
                && items.max(work) > Some(HEAVY_CALL)
        };
        let is_cut_short = self.study.outcomes().any(is_heavy)
            || self.study.further.as_ref().is_some_and(|it| it.too_large <= SMALL_SIZES);
        largest
            .map(|row| row.total.to_u64().unwrap_or(u64::MAX))
            .max()
            .filter(|_| !is_cut_short)
            .unwrap_or(u64::MAX)
    }

    fn explore(&mut self, measure: Size) {
        self.take_first_look(measure);
        let Some(plan) = self.plan(&[measure]) else { return };
        let observations = self.observe(measure);
        if observations.is_uniform() && observations.growing.is_none() {
            // A built-in shares its equal calls, so even a large tree of them is quick.
            let is_shared = self.model.tree.calls().len() < 200
                && self.study.start.as_ref().is_some_and(|it| it.is_cheap());
            let weight = self.weight(measure);
            let larger = plan.larger_sizes(if is_shared && plan.inputs.sequence_count() == 0 {
                weight.min(20)
            } else {
                weight
            });
            let gaps = (1..=plan.lowest + 4).filter(|&size| observations.get(0, size).is_none());
            let needs_more =
                !self.study.is_costly() || self.exact(measure).is_none_or(|rule| !rule.is_settled);
            let larger = larger.into_iter().skip(if self.study.is_costly() { 2 } else { 0 });
            self.study.make(plan.at_sizes(gaps.chain(larger).filter(|_| needs_more)));
        }
        let observations = self.observe(measure);
        let beyond = self
            .untried_thresholds(&observations)
            .into_iter()
            .filter(|&it| it < FARTHEST_THRESHOLD);
        let mut aimed = plan.at_sizes(beyond.take(3).map(|threshold| threshold + 1));
        if self.unreached().is_some() && observations.is_uniform() {
            aimed.extend(plan.for_coverage());
        }
        self.study.make(aimed);
    }

    /// A rule that another value of an argument would change, as the coins do in making change.
    fn with_arguments_as_given(&mut self, measure: Size) -> Option<InferredRule> {
        let (all, plan) = (self.observe(measure), self.study.plan(self.model, &[measure])?);
        let changed = all.rows().filter(|row| row.purpose > Purpose::Plain);
        let mut settings = changed.filter_map(|row| {
            let root = self.study.tallied(self.terms.quantity)[row.run].tallies[row.tally].root;
            self.study.probe_of((row.run, root))?.data.setting
        });
        let (position, _) = settings
            .next()
            .filter(|(at, _)| !plan.inputs.is_like_an_item(*at) && self.study.is_direct())?;
        let plain =
            |search: &mut Self| search.observe(measure).only(|row| row.purpose == Purpose::Plain);
        if self.makes_runs && plain(self).is_uniform() {
            let sizes = plan.larger_sizes(self.weight(measure));
            self.study.make(plan.at_sizes(sizes));
        }
        let rule =
            self.fitter(measure).exact_rule(&plain(self), self.study.family.functions.len())?;
        let name = self.study.family.functions[0].params.get(position)?;
        Some(InferredRule { doubt: Some(Doubt::Given(name.clone())), ..rule })
    }

    /// A chain of calls that stands for two nested loops, as in `bubble(a, row, column)`.
    fn with_inner_loop(&mut self) -> Option<(Option<Observations>, Result<InferredRule, NoRule>)> {
        let is_chain = self.model.totals().is_chain()
            && self.study.family.functions.len() == 1
            && self.terms.quantity != Quantity::Returns;
        let sizes = is_chain.then(|| self.model.all_sizes(Descent::Sometimes))?;
        let measure = sizes.into_iter().next().filter(|it| !self.model.sizes().contains(it))?;
        let inner = self.model.changing_params().into_iter().find(|&at| {
            !measure.uses(at) && self.model.root().arg(at).is_some_and(|it| it.integer().is_some())
        })?;
        let name = self.study.family.functions[0].params.get(inner)?.clone();
        self.study.folded_size = Some(measure);
        let rule = self.study.plan(self.model, &[measure]).and_then(|plan| {
            if self.makes_runs && self.observe(measure).is_uniform() {
                let mut probes = plan.first_look(self.study.is_costly());
                probes.retain(|probe| probe.purpose == Purpose::Plain);
                self.study.make(probes);
            }
            let plain = self.observe(measure).only(|row| row.purpose == Purpose::Plain);
            self.fitter(measure).exact_rule(&plain, 1).filter(|rule| rule.is_settled)
        });
        let doubt = Some(Doubt::Given(name));
        let found = rule.map(|rule| self.judged(measure, InferredRule { doubt, ..rule }));
        self.study.folded_size = None;
        found
    }

    /// A memo table, or a rule in two sizes.
    fn in_several_sizes(&mut self) -> Option<InferredRule> {
        if self.study.family.functions.len() > 1 || self.terms.quantity == Quantity::Returns {
            return None;
        }
        let pairs = two_sizes::pairs(self.model);
        let rule = if self.model.analysis.is_memoised() {
            self.memoised(pairs.first().copied()).filter(|_| self.terms.quantity.is_effort())?
        } else {
            pairs.into_iter().find_map(|pair| self.in_two_sizes(pair))?
        };
        Some(self.with_standing(rule, None))
    }
}
