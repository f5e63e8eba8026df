//! Functions that call each other. Cramer's rule on the shift operator leaves one rule for each.

use num_traits::{Signed, Zero};

use super::characteristic::GeneralSolution;
use super::exponential::Exponentials;
use super::{MethodResult, Solver, representative};
use crate::recurrence::algebra::{Fraction, Polynomial};
use crate::recurrence::document::{Equation, say};
use crate::recurrence::formula::{Bound, Expr, Rational, integer, n};
use crate::recurrence::problem::Argument;
use crate::recurrence::proof::Domain;

const MOST_FUNCTIONS: usize = 4;
const LONGEST_SHIFT: usize = 6;

/// Entry (i, j) is what rule i does to function j, as a polynomial in "one step back".
type Matrix = Vec<Vec<Polynomial>>;

fn cofactor(matrix: &Matrix, row: usize, column: usize) -> Polynomial {
    let mut minor = matrix.clone();
    minor.remove(row);
    minor.iter_mut().for_each(|entries| drop(entries.remove(column)));
    determinant(&minor).scaled(&integer(if (row + column).is_multiple_of(2) { 1 } else { -1 }))
}

fn determinant(matrix: &Matrix) -> Polynomial {
    let terms = (0..matrix.len()).map(|row| &matrix[row][0] * &cofactor(matrix, row, 0));
    terms.reduce(|sum, term| &sum + &term).unwrap_or(Polynomial::constant(integer(1)))
}

impl Solver<'_> {
    fn system(&self) -> Option<(Matrix, Vec<Expr>)> {
        let rules = Some(&self.recurrence.rules).filter(|rules| rules.len() <= MOST_FUNCTIONS)?;
        let (mut matrix, mut costs) =
            (vec![vec![Polynomial::default(); rules.len()]; rules.len()], Vec::new());
        for (row, rule) in rules.iter().enumerate() {
            matrix[row][row] = Polynomial::constant(integer(1));
            let form = self.linear_form(rule)?;
            for (term, coefficient) in &form.terms {
                let Expr::Term(name, argument) = term else { return None };
                let Argument::Back(back) = Argument::of(argument) else { return None };
                let mut shift =
                    vec![
                        Rational::zero();
                        usize::try_from(back).ok().filter(|&steps| steps <= LONGEST_SHIFT)?
                    ];
                shift.push(Fraction::constant_of(coefficient)?);
                let entry = &mut matrix[row][rules.iter().position(|rule| rule.name == *name)?];
                *entry = &*entry - &Polynomial::new(shift);
            }
            costs.push(form.cost);
        }
        Some((matrix, costs))
    }

    pub(super) fn coupled(&mut self) -> Option<MethodResult> {
        let (matrix, costs) = self.system()?;
        let whole = determinant(&matrix);
        let scale = Some(whole.coefficient(0))
            .filter(|constant| !constant.is_zero() && whole.degree() > 0)?
            .recip();
        let weights: Vec<Rational> =
            whole.coefficients()[1..].iter().map(|coefficient| -coefficient * &scale).collect();
        let cost_of = |function: usize| {
            let mut sum = Expr::from(0);
            for (row, cost) in costs.iter().enumerate() {
                for (back, weight) in (0..).zip(cofactor(&matrix, row, function).coefficients()) {
                    sum = sum
                        + representative(cost).with('n', &(n() - back)).times(&(weight * &scale));
                }
            }
            Exponentials::of(&sum).map(|terms| terms.written())
        };
        let reduced: Vec<Expr> = (0..costs.len()).map(cost_of).collect::<Option<_>>()?;
        let generals: Vec<GeneralSolution> =
            reduced.iter().map(|cost| GeneralSolution::of(&weights, cost)).collect();
        self.steps.heading(say!(self.lang, "Elimination", "소거"));
        costs.iter().for_each(|cost| self.explain_stand_in(cost, &representative(cost)));
        self.explain_equality();
        self.explain_elimination(&weights, &reduced[0]);
        self.explain_roots(&generals[0]);

        // The shorter rule has to reach back only to values that the given rules made.
        let first = self
            .recurrence
            .last_exact_initial()
            .map(|last| last + 1 + (costs.len() * LONGEST_SHIFT) as i64 / 2);
        let solutions = first.and_then(|first| {
            let solve = |(rule, general): (usize, &GeneralSolution)| {
                general.through(first, |at| self.values.exact(rule, at))
            };
            generals.iter().enumerate().map(solve).collect::<Option<Vec<_>>>()
        });
        let Some((solutions, first)) = solutions.zip(first) else {
            let order = first.and_then(|first| self.order_from_values(&generals[0], first));
            let order = order.or_else(|| {
                let mut order = self.order_from_rule(&weights, &reduced[0])?;
                let adds = |entry: &Polynomial| {
                    !entry.coefficients().iter().skip(1).any(Signed::is_positive)
                };
                let is_mutual =
                    matrix.len() == 2 && !matrix[0][1].is_zero() && !matrix[1][0].is_zero();
                if !is_mutual
                    || !matrix.iter().flatten().all(adds)
                    || !costs.iter().all(|cost| self.is_never_negative(cost))
                {
                    order.bound = Bound::Upper;
                }
                (self.recurrence.is_exact() || order.bound == Bound::Theta).then_some(order)
            });
            return Some(MethodResult { claim: None, order });
        };
        let claim = self.claim_from(solutions.iter().map(Exponentials::written).collect(), first);
        if let Domain::From(first) = claim.domain {
            self.explain_constants(&generals[0], &solutions[0], first);
        }
        Some(MethodResult { claim: Some(claim), order: solutions[0].order() })
    }

    fn explain_elimination(&mut self, weights: &[Rational], cost: &Expr) {
        let (lang, rule) = (self.lang, self.rule);
        self.steps.prose(say!(
            lang,
            "Substituting the rules into each other leaves a rule for {term} alone:",
            "점화식을 서로 대입하면 {term}만의 점화식이 남습니다.",
            term = rule.left()
        ));
        let terms = (1..).zip(weights).map(|(back, weight)| rule.at(n() - back).times(weight));
        self.steps.equations([Equation::new(rule.left(), Expr::sum(terms) + cost.clone())]);
    }
}
