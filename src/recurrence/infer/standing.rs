//! How far the runs bear a rule out, and why there is none.

use tiny_sort::stable::sort;

use super::Quantity;
use super::coverage;
use super::observe::Observations;
use super::rule::{Doubt, Form, InferredRule, NoRule};
use super::runs::Purpose;
use super::search::RuleSearch;
use crate::analysis::{Recursion, Size};
use crate::text::printable;
use crate::tree::{Call, Function};

impl RuleSearch<'_, '_> {
    pub(super) fn judged(
        &mut self,
        measure: Size,
        rule: InferredRule,
    ) -> (Option<Observations>, Result<InferredRule, NoRule>) {
        let observations = self.observe(measure);
        let rule = self.with_standing(rule, Some(&observations));
        // Only a rival is a doubt that can be named along with the rule.
        let has_rival = rule.fits().iter().any(|fit| fit.rival.is_some());
        let is_guess = rule.is_thin && (self.has_data() || !has_rival && rule.doubt.is_some());
        (Some(observations), if is_guess { Err(NoRule::TooLittleSeen) } else { Ok(rule) })
    }

    /// Whether the calls are given a list, a string or a tree, which may steer them.
    pub(super) fn has_data(&self) -> bool {
        let is_data =
            |arg: crate::tree::Value<'_>| arg.item_count() > Some(1) || arg.node_count() > Some(0);
        self.study.analysis.game().is_none()
            && (self.model.root().args().any(is_data) || self.study.coverage.outer_list.is_some())
    }

    /// Whether the one argument takes every size in turn, and no remainder steers the calls. Otherwise
    /// a pattern may be the luck of one run, as 18, 12, 6, 0 is in Euclid's algorithm.
    pub(super) fn is_plain_count(&self, observations: &Observations) -> bool {
        let is_plain = |it: &Function| it.params.len() == 1 && it.facts.moduli.is_empty();
        self.study.family.functions.iter().all(is_plain) && has_no_gaps(observations)
    }

    pub(super) fn with_standing(
        &mut self,
        mut rule: InferredRule,
        observations: Option<&Observations>,
    ) -> InferredRule {
        // A worst case leaves out the early returns on purpose.
        let is_bound = rule.worst_case.is_some() || matches!(rule.form, Form::Memoised { .. });
        let is_call = |doubt: &Doubt| matches!(doubt, Doubt::Unreached { is_call: true, .. });
        let unreached = self.unreached().filter(|doubt| !is_bound || is_call(doubt));
        let hides_much = unreached.as_ref().is_some_and(|it| is_call(it) || self.has_data());
        let in_source = observations.and_then(|it| self.doubt_in_source(it));
        rule.doubt = rule.doubt.or(in_source).or(unreached).or_else(|| self.fixed_data());

        let (calls, sizes) = self.calls_that_returned();
        if let [least, _, .., most] = sizes[..]
            && rule.is_settled
            && rule.doubt.is_none()
        {
            rule.confirmed_by = Some((calls, least, most));
        }

        let steps = observations
            .map_or(usize::MAX, |it| it.of_function(0).iter().filter(|row| !row.is_base()).count());
        let has_rival =
            rule.fits().iter().any(|fit| fit.rival.as_ref().is_some_and(|it| !it.is_alike));
        let may_be_luck = sizes.len() < 2
            && self.model.changing_params().len() > 1
            && observations.is_some_and(|it| !has_no_gaps(it));
        let fewest_steps = match () {
            _ if may_be_luck => 4,
            _ if self.has_data() || self.study.coverage.has_loops => 3,
            _ => 2,
        };
        rule.is_thin = match self.study.analysis.game() {
            Some(_) => steps == 0,
            None => has_rival || steps < fewest_steps || sizes.len() < 2 && hides_much,
        };
        rule
    }

    /// How many different further calls returned, and their sizes from the smallest up.
    fn calls_that_returned(&self) -> (usize, Vec<i64>) {
        let (mut calls, mut sizes) = (Vec::new(), Vec::new());
        for (probe, _) in self.study.outcomes().filter(|it| it.0.purpose < Purpose::Coverage) {
            if !calls.contains(&&probe.call) {
                calls.push(&probe.call);
                sizes.extend((probe.size > 0).then_some(probe.size));
            }
        }
        sort(&mut sizes);
        sizes.dedup();
        (calls.len(), sizes)
    }

    /// A list of the program's own that its loops or its calls may follow, and that no further run could change.
    fn fixed_data(&self) -> Option<Doubt> {
        let is_borrowed = self.study.start.as_ref().is_some_and(|start| start.is_borrowed);
        let counts_loops = self.study.coverage.has_loops && self.terms.quantity == Quantity::Work;
        let list = self.study.coverage.outer_list.clone();
        let steers = self.study.further.as_ref().is_some_and(|it| it.leaves_state);
        list.filter(|_| is_borrowed && counts_loops || steers).map(Doubt::Given)
    }

    /// The numbers that the size is compared with, and that no call has passed.
    pub(super) fn untried_thresholds(&self, observations: &Observations) -> Vec<i64> {
        let own = observations.measure.of(self.model.root());
        let largest = observations.rows().map(|row| row.size).chain(own).max().unwrap_or(0);
        let all = self
            .study
            .family
            .functions
            .iter()
            .flat_map(|it| coverage::thresholds(it, observations.measure));
        all.filter(|&threshold| threshold >= largest).collect()
    }

    pub(super) fn unreached(&self) -> Option<Doubt> {
        self.study.coverage.unreached(&self.study.analysis.tree.detail().source, &self.study.family)
    }

    fn doubt_in_source(&self, observations: &Observations) -> Option<Doubt> {
        let functions = || self.study.family.functions.iter();
        let modulus = functions()
            .find_map(coverage::modulus)
            .filter(|_| self.terms.quantity == Quantity::Returns);
        let threshold = self.untried_thresholds(observations).into_iter().min();
        let unknown = functions().find_map(|it| coverage::unknown_bound(it, observations.measure));
        (modulus.map(Doubt::Modulus))
            .or(threshold.map(Doubt::Threshold))
            .or(unknown.map(|text| Doubt::UnknownBound(printable(text).into_owned())))
    }

    pub(super) fn reason(&mut self, observations: Option<&Observations>) -> NoRule {
        let Some(observations) = observations else {
            return NoRule::NoMeasure(unshrinking_calls(self.model));
        };
        let quantity = self.terms.quantity;
        if let Some(pair) = &observations.growing {
            return NoRule::NoMeasure(pair.to_vec());
        }
        let clashes = observations.clashes().into_iter().take(200);
        let clashes: Vec<_> = clashes
            .map(|rows| rows.map(|row| (self.study.label(row, quantity), row.clone())))
            .collect();
        if let Some(clash) = clashes.iter().find(|[first, second]| first.0 != second.0) {
            return NoRule::Differ(Box::new(clash.clone()));
        } else if let Some([(label, _), _]) = clashes.first() {
            return NoRule::HiddenState(label.clone());
        }
        let recursive: Vec<_> = observations.rows().filter(|row| !row.is_base()).take(5).collect();
        match &recursive[recursive.len().saturating_sub(2)..] {
            [] if self.study.analysis.tree.is_finished() => NoRule::TooLittleSeen,
            [] => NoRule::NothingReturned,
            shown => NoRule::NoPattern(
                shown.iter().map(|&row| (self.study.label(row, quantity), row.clone())).collect(),
            ),
        }
    }
}

fn has_no_gaps(observations: &Observations) -> bool {
    observations.of_function(0).windows(2).all(|two| two[1].size - two[0].size == 1)
}

/// A caller and its first callees, where possible such that no integer argument falls in all of them.
fn unshrinking_calls(recursion: Recursion<'_>) -> Vec<String> {
    let groups = recursion.calls().take(50).map(|caller| {
        Vec::from_iter([caller].into_iter().chain(recursion.children(caller).take(2)))
    });
    let integer = |call: &Call<'_>, position| call.arg(position)?.integer();
    let falling = |group: &Vec<Call<'_>>| {
        let falls = |&position: &usize| {
            group[1..].iter().all(|it| integer(it, position) < integer(&group[0], position))
        };
        let looks_alike = group[1..].iter().any(|it| it.label() == group[0].label());
        (looks_alike, (0..group[0].arg_ids().len()).filter(falls).count())
    };
    let best = groups.filter(|group| group.len() > 1).min_by_key(falling);
    let mut labels: Vec<String> = best.into_iter().flatten().map(Call::label).collect();
    labels.dedup();
    labels
}
