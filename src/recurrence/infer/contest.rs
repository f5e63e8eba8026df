//! The search for the data that makes the most work, and for that which makes the least.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use num_bigint::BigInt;
use tiny_sort::stable::sort_by_key;

use super::inputs::{Data, Filling};
use super::observe::Observations;
use super::rule::{InferredRule, WorstCase};
use super::runs::Purpose;
use super::search::RuleSearch;
use super::worst::{Case, SMALL_SIZES, is_unbounded};
use super::{Quantity, grows_faster};
use crate::analysis::{Feature, Size};

/// The sizes of an example, from the one that is easiest to read.
const EXAMPLE_SIZES: [i64; 5] = [5, 7, 4, 6, 8];

impl RuleSearch<'_, '_> {
    /// A worst case, or a rule with an order of growth for its cost.
    pub(super) fn inexact(&mut self, measure: Size) -> Option<InferredRule> {
        let (fitter, observations) = (self.fitter(measure), self.observe(measure));
        let is_single =
            self.study.family.functions.len() == 1 && self.terms.quantity != Quantity::Returns;
        if !is_single || observations.growing.is_some() || self.study.further.is_none() {
            return None;
        } else if observations.is_uniform() {
            return fitter.rough_rule(&observations, Case::Worst);
        }
        self.hold_contest(measure)?;
        let observations =
            Some(self.observe(measure)).filter(|it| it.growing.is_none() && !is_unbounded(it))?;
        let mut rule = fitter
            .exact_worst_case(&observations)
            .or_else(|| fitter.rough_rule(&observations, Case::Worst));
        let mut worst = observations.clone();
        if rule.is_none() {
            // A call may pay for what its callers have done, as in an insertion sort that counts up.
            worst = self.study.observe_costliest(measure, self.terms.quantity);
            rule = fitter.with_outer_size(&worst);
            worst = worst.only(|row| row.input.is_some());
        }
        let mut rule = rule?;
        let is_lower = |best: &_| rule.order.as_ref().is_some_and(|it| grows_faster(it, best));
        let best = fitter.best_case(&observations).filter(is_lower);
        rule.worst_case = Some(WorstCase {
            input: self.example(&worst, Case::Worst),
            best: best.map(|best| (best, self.example(&observations, Case::Best))),
        });
        Some(rule)
    }

    /// `None` if the data that steers the calls cannot be chosen.
    fn hold_contest(&mut self, measure: Size) -> Option<()> {
        let mut plan = self.study.plan(self.model, &[measure])?;
        let has_fixed_data =
            self.study.start.as_ref()?.is_borrowed && self.study.coverage.outer_list.is_some();
        let has_data =
            plan.inputs.can_reorder() || matches!(measure.plus, Some(Feature::Digits(_)));
        if self.study.is_costly() || has_fixed_data || !has_data {
            return None;
        }
        if self.makes_runs {
            self.take_first_look(measure);
            plan.allows_repeats |= self.needs_repeats(measure);
            let weight = self.weight(measure);
            self.study.make(plan.contest(weight));
            let (winners, weight) = (self.winners(), self.weight(measure));
            self.study.make(plan.finals(&winners, weight));
        }
        Some(())
    }

    /// Whether distinct items never get past the first call, as in a test for a palindrome.
    fn needs_repeats(&mut self, measure: Size) -> bool {
        let observations = self.observe(measure);
        let mut plain = observations.rows().filter(|row| row.purpose == Purpose::Plain);
        plain.any(|row| row.size >= 4 && row.is_base()) && !self.study.coverage.has_loops
    }

    /// The three kinds of data that made the most work, and the two that made the least.
    fn winners(&self) -> Vec<Data> {
        let mut entrants: Vec<(&Data, BTreeMap<i64, BigInt>)> = Vec::new();
        for (probe, call) in self.study.outcomes() {
            let is_entrant = probe.purpose < Purpose::Extreme && probe.data.ranks.is_none();
            let Some(total) = self.terms.quantity.of(call).filter(|_| is_entrant) else { continue };
            match entrants.iter_mut().find(|(data, _)| **data == probe.data) {
                Some((_, totals)) => drop(totals.insert(probe.size, total)),
                None => entrants.push((&probe.data, [(probe.size, total)].into())),
            }
        }
        // They are compared at the two largest sizes that most of them were tried at.
        let is_contested = |size: &i64| {
            2 * entrants.iter().filter(|it| it.1.contains_key(size)).count() > entrants.len()
        };
        let sizes: Vec<i64> = (1..=2 * SMALL_SIZES).rev().filter(is_contested).take(2).collect();
        let scored = entrants.iter().filter_map(|(data, totals)| {
            Some((sizes.iter().map(|size| totals.get(size)).sum::<Option<BigInt>>()?, *data))
        });
        let (mut worst, mut best): (Vec<_>, Vec<_>) = scored.map(|it| (it.clone(), it)).unzip();
        sort_by_key(&mut worst, |(score, data)| (Reverse(score.clone()), data.rank()));
        sort_by_key(&mut best, |(score, data)| (score.clone(), data.rank()));
        worst.iter().take(3).chain(best.iter().take(2)).map(|it| it.1.clone()).collect()
    }

    /// A short call that meets the case. A sorted or a reversed list is the easiest to understand.
    fn example(&self, observations: &Observations, case: Case) -> Option<String> {
        let ends_at_once = case.at(observations, SMALL_SIZES).is_some_and(|it| it.is_base());
        let probe = EXAMPLE_SIZES.into_iter().find_map(|size| {
            let total = &case.at(observations, size)?.total;
            let rows = observations.variants(size).iter().filter(|row| row.total == *total);
            let rows = rows.filter(|row| case == Case::Worst || row.is_base() == ends_at_once);
            let first = self.study.probe_of(rows.filter_map(|row| row.input).min()?)?;
            let in_order = self.study.outcomes().find(|(probe, call)| {
                let Data { filling, ranks, .. } = &probe.data;
                matches!((filling, ranks), (Filling::Ascending | Filling::Descending, None))
                    && probe.purpose < Purpose::Extreme
                    && observations.measure.of(*call) == Some(size)
                    && self.terms.quantity.of(*call).as_ref() == Some(total)
            });
            Some(in_order.map_or(first, |(probe, _)| probe))
        });
        Some(probe?.call.to_string())
    }
}
