//! Rules for code whose count depends on its data: the worst case, and the best.

use super::cost::CostOrder;
use super::fit::{Fit, Fitter, collected};
use super::observe::{Observation, Observations, Part};
use super::rule::{Form, InferredRule, holds};
use super::runs::Purpose;
use super::textbook;
use crate::recurrence::formula::{Expr, n, ratio};
use crate::recurrence::growth::{Growth, Order};
use num_traits::ToPrimitive;

/// Every size up to this one is tried, and only some of the larger ones.
pub(super) const SMALL_SIZES: i64 = 8;
/// Larger calls are the subject's own, and are not compared.
const LARGEST_SIZE: i64 = 2048;
const FRACTIONS: [(i64, i64); 5] = [(1, 2), (1, 3), (2, 3), (1, 4), (3, 4)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Case {
    Worst,
    Best,
}

impl Case {
    /// Of equal totals, the most lopsided call is the worst and the most even one the best.
    pub fn at(self, observations: &Observations, size: i64) -> Option<&Observation> {
        let rows = observations.variants(size).iter().filter(|row| row.purpose < Purpose::Extreme);
        match self {
            Case::Worst => rows.max_by_key(|row| (&row.total, row.shape(), row.input.is_some())),
            Case::Best => rows.min_by_key(|row| (&row.total, row.shape(), row.input.is_none())),
        }
    }
}

/// A callee's size, give or take a little.
#[derive(Clone, Copy, PartialEq)]
enum Descent {
    Back(i64),
    Fraction(i64, i64),
}

impl Descent {
    /// `None` for a callee so small that it counts as a constant.
    fn of(size: i64, smaller: i64) -> Option<Descent> {
        let distance =
            |&(above, below): &(i64, i64)| (12 * (smaller * below - size * above) / below).abs();
        match size - smaller {
            back if back <= size / 8 + 1 && back <= 3 => Some(Descent::Back(back)),
            _ if smaller <= 2 && size > 8 || smaller <= 1 => None,
            _ => FRACTIONS
                .into_iter()
                .min_by_key(distance)
                .map(|(above, below)| Descent::Fraction(above, below)),
        }
    }

    fn at(self, size: i64) -> f64 {
        match self {
            Descent::Back(back) => (size - back) as f64,
            Descent::Fraction(above, below) => (size * above) as f64 / below as f64,
        }
    }

    fn written(self) -> Expr {
        match self {
            Descent::Back(back) => n() - back,
            Descent::Fraction(above, below) => n().times(&ratio(above, below)),
        }
    }
}

/// Whether a far larger argument made more work than any other did, so that the size bounds nothing.
pub(super) fn is_unbounded(observations: &Observations) -> bool {
    let passes = |row: &Observation| {
        Case::Worst.at(observations, row.size).is_some_and(|it| row.total > it.total)
    };
    observations.rows().any(|row| row.purpose == Purpose::Extreme && passes(row))
}

impl Fitter {
    /// A rule that no call passed, and that an input met exactly at each size that was tried.
    pub fn exact_worst_case(self, observations: &Observations) -> Option<InferredRule> {
        let tried = observations.tried_sizes();
        let is_searched =
            |size: i64| tried.contains(&size) || size <= SMALL_SIZES && Some(&size) < tried.last();
        let worst = observations.with_one_row_a_size(|size| {
            let mut row = Case::Worst.at(observations, size).filter(|_| is_searched(size))?.clone();
            let calls = row.shape().into_iter().map(|size| Part::Call(0, size));
            row.parts = calls.chain([Part::Own(row.own())]).collect();
            Some(row)
        });
        let fit = self.fit(&worst, 0).filter(|fit| fit.spare_rows >= 2)?;
        let is_met = |&size: &i64| {
            let total = worst.get(0, size).map(|row| &row.total);
            size < fit.first.max(4)
                || observations
                    .variants(size)
                    .iter()
                    .any(|it| it.input.is_some() && Some(&it.total) == total)
        };
        tried.iter().all(is_met).then_some(())?;
        let rule = InferredRule::exact(self.terms, &worst, vec![fit])?;
        let Form::Solvable { recurrence, .. } = &rule.form else { return None };
        holds(recurrence, observations, |value, total| value >= total)
            .then_some(InferredRule { is_settled: true, ..rule })
    }

    /// A rule with an order of growth for its cost, where the counts follow no exact formula.
    pub fn rough_rule(self, observations: &Observations, case: Case) -> Option<InferredRule> {
        let tried = observations.tried_sizes();
        let near = |size: i64| {
            tried
                .iter()
                .copied()
                .filter(|it| (it - size).abs() <= 1)
                .min_by_key(|it| (it - size).abs())
        };
        let doublings = |&large: &i64| Some([near(large / 4)?, near(large / 2)?, large]);
        let sizes =
            tried.iter().rev().filter(|size| (8..=128).contains(*size)).find_map(doublings)?;
        let [small, middle, large] = sizes.map(|size| case.at(observations, size));
        let rows = [small?, middle?, large.filter(|row| row.input.is_some())?];
        let cost = CostOrder::of(sizes, rows.map(Observation::own))?;
        let shape: Vec<_> =
            rows[2].shape().into_iter().filter_map(|it| Descent::of(sizes[2], it)).collect();
        let has_shape = |&size: &i64| {
            let callees = case.at(observations, size).map(Observation::shape).unwrap_or_default();
            let is_near = |(index, descent): (usize, &Descent)| {
                // Data may lengthen a lone step back, which leaves the growth as it is.
                let slack = match descent {
                    Descent::Back(_) if shape.len() == 1 && !observations.is_uniform() => 2.0,
                    Descent::Back(_) => 0.0,
                    Descent::Fraction(..) => 1.5,
                };
                callees.get(index).is_some_and(|&it| (it as f64 - descent.at(size)).abs() <= slack)
            };
            shape.iter().enumerate().all(is_near)
                && callees.iter().skip(shape.len()).all(|&it| it <= 2)
        };
        if shape.is_empty() || !tried.iter().filter(|&&size| size >= sizes[1]).all(has_shape) {
            return None;
        }
        let model = Model::new(&shape, cost);
        let share = |row: &Observation| Some(row.total.to_f64()? / model.at(row.size));
        let keeps_pace = (0.6..=1.6).contains(&(share(rows[2])? / share(rows[1])?));
        // Where a total is a few steps, its share says little, and its rise in each doubling says more.
        let rise = |[small, middle, large]: [f64; 3]| (large - middle) / (middle - small);
        let expected = rise(rows.map(|row| model.at(row.size)));
        let seen = rise(rows.map(|row| row.total.to_f64().unwrap_or(f64::NAN)));
        let rises_alike = expected < 1.5 || (0.7..=1.4).contains(&(seen / expected));
        if !keeps_pace
            || !rises_alike
            || !observations.rows().all(|row| model.bounds(row, rows[2], case))
        {
            return None;
        }
        let calls = Expr::sum(shape.iter().map(|descent| self.terms.term(0, descent.written())));
        let right = collected(&calls) + textbook::theta(cost.written());
        let order = textbook::order(self.terms, Some(&right), None)?;
        let fit = Fit {
            first: i64::MAX,
            spelt_out: right.clone(),
            rival: None,
            spare_rows: tried.len(),
            overflow: None,
        };
        let recurrence = textbook::recurrence(self.terms, right.clone());
        let form = Form::Solvable { recurrence, fits: vec![fit], any_split: false };
        Some(InferredRule::new(form, Some(right), Some(order)))
    }

    pub fn best_case(self, observations: &Observations) -> Option<Order> {
        let best: Vec<_> = observations
            .tried_sizes()
            .into_iter()
            .filter_map(|size| Case::Best.at(observations, size))
            .collect();
        let ends_at_once = |row: &&&Observation| row.size >= 4 && row.is_base();
        let instant: Vec<_> = best.iter().filter(ends_at_once).collect();
        if instant.len() >= 2 && instant.iter().all(|row| row.total == instant[0].total) {
            return Some(Order::new(Growth::constant(), true));
        }
        self.rough_rule(observations, Case::Best)?.order
    }
}

/// The values of a rough rule with every constant set to 1.
struct Model {
    values: Vec<f64>,
    cost: CostOrder,
    /// How far a callee's size may stray from a fraction of its caller's.
    slack: i64,
}

impl Model {
    fn new(shape: &[Descent], cost: CostOrder) -> Model {
        let mut values = vec![1.0, 1.0];
        for size in 2..=LARGEST_SIZE {
            let callee =
                |it: &Descent| values[(it.at(size).round() as i64).clamp(0, size - 1) as usize];
            values.push(shape.iter().map(callee).sum::<f64>() + cost.at(size as f64));
        }
        let slack = if shape.iter().all(|it| matches!(it, Descent::Back(_))) { 0 } else { 2 };
        Model { values, cost, slack }
    }

    fn at(&self, size: i64) -> f64 {
        self.values[size.clamp(0, LARGEST_SIZE) as usize]
    }

    /// The step of an induction: with the model's values for its callees, the call stays on the right
    /// side of the model, and so does its own cost, up to a few times the constant of `sample`.
    fn bounds(&self, row: &Observation, sample: &Observation, case: Case) -> bool {
        if !(SMALL_SIZES..=LARGEST_SIZE).contains(&row.size) {
            return true;
        }
        let cost = |row: &Observation| row.own() as f64 / self.cost.at(row.size as f64);
        let callees = |shift: i64| row.calls().map(|(_, size)| self.at(size + shift)).sum::<f64>();
        match case {
            Case::Worst => {
                callees(-self.slack) <= self.at(row.size) + 2.0 && cost(row) <= 3.0 * cost(sample)
            }
            Case::Best => {
                callees(self.slack) + 2.0 * self.cost.at(row.size as f64) >= self.at(row.size)
                    && cost(row) >= cost(sample) / 2.0
            }
        }
    }
}
