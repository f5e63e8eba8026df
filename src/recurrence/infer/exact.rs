//! Rules that give the very count of every call.

use num_bigint::BigInt;

use super::fit::{Fit, Fitter, collected, with_cost};
use super::observe::{Observation, Observations};
use super::rule::{Form, InferredRule};
use super::textbook;
use crate::recurrence::algebra::{Surd, solve_linear};
use crate::recurrence::formula::{Expr, n};
use crate::recurrence::growth::{Growth, Order};
use crate::recurrence::problem::{Argument, Recurrence, Rule};

/// The letter for the size of the outermost call.
pub(in crate::recurrence) const OUTER_SIZE: char = 'N';

impl Fitter {
    pub fn exact_rule(self, observations: &Observations, functions: usize) -> Option<InferredRule> {
        if observations.growing.is_some() {
            return None;
        }
        let plain = || {
            let fits = (0..functions).map(|function| self.fit(observations, function));
            InferredRule::exact(self.terms, observations, fits.collect::<Option<_>>()?)
        };
        let is_simple = functions == 1 && self.terms.quantity != super::Quantity::Returns;
        if observations.is_uniform() {
            // The halves of one bushy tree say nothing of how other trees are parted.
            let is_walk = is_simple && observations.measure.is_nodes();
            is_walk.then(|| self.any_split(observations)).flatten().or_else(plain).or_else(|| {
                is_simple.then(|| {
                    self.by_parity(observations).or_else(|| self.any_split(observations))
                })?
            })
        } else {
            is_simple.then(|| {
                self.any_split(observations).or_else(|| self.with_outer_size(observations))
            })?
        }
    }

    fn by_parity(self, observations: &Observations) -> Option<InferredRule> {
        let (first, rights) = self.after_exceptions(&observations.of_function(0), |rows| {
            let right = |parity| {
                let rows: Vec<_> =
                    rows.iter().copied().filter(|row| row.size & 1 == parity).collect();
                let fit =
                    with_cost(&rows, &self.calls(&rows)?).filter(|fit| fit.spare_rows >= 3)?;
                Some(collected(&fit.spelt_out))
            };
            Some((rows[0].size, [right(0)?, right(1)?]))
        })?;
        // A step back by one only hands the work to the rule for the other parity.
        let through = |parity: usize| {
            textbook::right_side(&rights[parity].replace(&|part| {
                let is_step =
                    matches!(part, Expr::Term(_, at) if Argument::of(at) == Argument::Back(1));
                is_step.then(|| rights[1 - parity].clone())
            }))
        };
        let steps_back = |right: &Expr| {
            right.has(&|it| matches!(it, Expr::Term(_, at) if matches!(Argument::of(at), Argument::Back(_))))
        };
        let textbook =
            through(0).filter(|even| Some(even) == through(1).as_ref() && !steps_back(even));
        let order = textbook::order(self.terms, textbook.as_ref(), None);
        let initial = observations.initial_values(0, first).into_iter();
        let initial = initial.map(|(size, value)| (size, Expr::from(value))).collect();
        Some(InferredRule::new(Form::ByParity { rights, initial }, textbook, order))
    }

    /// A walk over a tree, whose count is the same however the nodes are parted.
    fn any_split(self, observations: &Observations) -> Option<InferredRule> {
        let rows: Vec<&Observation> = observations.rows().filter(|row| row.size > 0).collect();
        let own = rows.first()?.own();
        let empty = observations.get(0, 0).map_or(BigInt::ZERO, |row| row.total.clone());
        let obeys = |row: &&Observation| {
            let shape = row.shape();
            shape.iter().sum::<i64>() == row.size - 1
                && row.total == (&empty + own) * row.size + &empty
        };
        let sizes = observations.of_function(0).len();
        let branches = rows.iter().any(|row| row.shape().get(1) > Some(&0));
        if sizes < 3 || !branches || observations.variants(0).len() > 1 || !rows.iter().all(obeys) {
            return None;
        }
        let (term, own) = (|at: Expr| self.terms.term(0, at), Expr::Natural(own.into()));
        let subtrees = match rows.iter().all(|row| row.calls().count() <= 2) {
            true => vec![term(Expr::Symbol('k')), term(n() - 1 - Expr::Symbol('k'))],
            false => vec![term(Expr::Indexed('n', 1)), term(Expr::Indexed('n', 2)), Expr::Ellipsis],
        };
        let spelt_out = Expr::sum(subtrees.into_iter().chain([own.clone()]));
        let right = term(n() - 1) + term(0.into()) + own;
        let rule = Rule {
            name: self.terms.letter(0).to_owned(),
            right,
            initial: [(0, Expr::from(&empty))].into(),
        };
        let fits =
            vec![Fit { first: 1, spelt_out, rival: None, spare_rows: sizes - 2, overflow: None }];
        let form = Form::Solvable { recurrence: Recurrence::of(rule), fits, any_split: true };
        Some(InferredRule::new(form, None, Some(Order::new(Growth::power(0, 1), true))))
    }

    /// A search whose loops run over all of its input, however little is left to do.
    pub fn with_outer_size(self, observations: &Observations) -> Option<InferredRule> {
        let firsts = observations.of_function(0);
        let (base, steps) =
            firsts.split_first().filter(|(base, steps)| base.is_base() && steps.len() >= 4)?;
        let has_one_shape =
            |row: &Observation| observations.variants(row.size)[0].calls().eq(row.calls());
        if !self.terms.quantity.is_effort() || !observations.rows().all(has_one_shape) {
            return None;
        }
        let calls = Expr::sum(self.calls(steps)?.terms);
        let [base_cost, step_cost] = [true, false].map(|is_base| {
            line_through(&Vec::from_iter(
                observations.rows().filter(|row| row.is_base() == is_base),
            ))
        });
        let (base_cost, step_cost) = (base_cost?, step_cost?);
        let growth = |base_value: i64, cost: Expr| {
            let initial = [(base.size, Expr::from(base_value))].into();
            let rule = Rule {
                name: self.terms.letter(0).to_owned(),
                right: collected(&(calls.clone() + cost)),
                initial,
            };
            Some(textbook::order(self.terms, None, Some(&Recurrence::of(rule)))?.growth)
        };
        let [outer, inner, constant] = step_cost;
        let without_outer = growth(1, n() * inner.max(0) + 1)?;
        let per_outer =
            growth(base_cost[0].min(1), outer.min(1).into())?.times(&Growth::power(0, 1));
        let growth =
            if per_outer.compare(&without_outer).is_gt() { per_outer } else { without_outer };
        let times_outer = |times: i64| Expr::from(times) * Expr::Symbol(OUTER_SIZE);
        let right = collected(&calls) + times_outer(outer) + Expr::from(inner) * n() + constant;
        let base =
            (base.size, times_outer(base_cost[0]) + (base_cost[1] * base.size + base_cost[2]));
        Some(InferredRule::new(
            Form::WithOuterSize { right, base },
            None,
            Some(Order::new(growth, true)),
        ))
    }
}

/// The whole numbers a ≥ 0, b and c for which each own cost is aN + bn + c.
fn line_through(rows: &[&Observation]) -> Option<[i64; 3]> {
    let points: Vec<_> = rows
        .iter()
        .filter_map(|row| Some([row.outer_size?, row.size, row.own().try_into().ok()?]))
        .collect();
    if let [first, rest @ ..] = rows
        && rest.iter().all(|row| row.own() == first.own())
    {
        return Some([0, 0, first.own().try_into().ok()?]);
    }
    // The constant comes before n, which a base case leaves undetermined.
    let equation = |&[outer, size, own]: &[i64; 3]| [outer, 1, size, own].map(Surd::from).to_vec();
    let solution = solve_linear(points.iter().take(60).map(equation).collect())
        .filter(|_| points.len() >= 4)?;
    let [outer, constant, size] = [0, 1, 2].map(|at| solution[at].to_i64());
    Some([outer.filter(|&it| it >= 0)?, size?, constant?])
}
