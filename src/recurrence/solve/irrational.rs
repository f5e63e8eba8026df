//! Constant coefficients that are no fractions, as in T(n) = √2·T(n−1) + 1.

use super::characteristic::GeneralSolution;
use super::{MethodResult, Solver};
use crate::recurrence::algebra::{Polynomial, Roots, Surd};
use crate::recurrence::document::{Equation, say};
use crate::recurrence::formula::{Expr, ratio};
use crate::recurrence::growth::Real;
use crate::recurrence::problem::Argument;

/// The roots of x − a, or of x² − ax − b where one square root is enough to write them.
fn roots(weights: &[Surd]) -> Option<Vec<(Surd, usize)>> {
    let [first, second] = weights else {
        return (weights.len() == 1).then(|| vec![(weights[0].clone(), 1)]);
    };
    let middle = first * &ratio(1, 2).into();
    let gap = Surd::sqrt(&(&(&middle * &middle) + second).to_rational()?)?;
    Some(if gap.is_zero() {
        vec![(middle, 2)]
    } else {
        vec![(&middle + &gap, 1), (&middle - &gap, 1)]
    })
}

/// The one positive root, where no weight is negative.
fn positive_root(weights: &[Real]) -> f64 {
    let (mut low, mut high) = (0.0, 1.0 + weights.iter().map(|weight| weight.value).sum::<f64>());
    for _ in 0..200 {
        let middle: f64 = (low + high) / 2.0;
        let total: f64 =
            (1..).zip(weights).map(|(back, weight)| weight.value / middle.powi(back)).sum();
        *(if total > 1.0 { &mut low } else { &mut high }) = middle;
    }
    low
}

impl Solver<'_> {
    pub(super) fn irrational(
        &mut self,
        arguments: &[(Argument, Expr)],
        cost: &Expr,
    ) -> Option<MethodResult> {
        let mut weights: Vec<Real> = Vec::new();
        for (argument, coefficient) in arguments {
            let Argument::Back(back @ 1..=24) = *argument else { return None };
            weights.resize(weights.len().max(back as usize), 0.into());
            weights[back as usize - 1] = weights[back as usize - 1].plus(&Real::of(coefficient)?);
        }
        weights.last().filter(|last| last.value != 0.0)?;
        let (lang, x, order) = (self.lang, Expr::Symbol('x'), weights.len() as i64);
        let exact: Option<Vec<Surd>> =
            weights.iter().map(|weight| weight.exact().cloned()).collect();
        let roots = exact.as_deref().and_then(roots);
        self.steps.heading(say!(lang, "The characteristic equation", "특성방정식"));
        let terms = (1..)
            .zip(&weights)
            .map(|(back, weight)| -weight.multiplying(x.clone().pow(order - back)));
        let listed = roots.iter().map(|roots| {
            Equation::new(
                x.clone(),
                Expr::List(roots.iter().map(|root| Expr::from(&root.0)).collect()),
            )
        });
        self.steps.equations(
            [Equation::new(x.clone().pow(order) + Expr::sum(terms), 0)].into_iter().chain(listed),
        );
        if let Some((weights, exact)) = exact.zip(roots.clone()) {
            let roots = Roots { exact, factors: Vec::new(), rest: Polynomial::default() };
            let general = GeneralSolution::with_roots(&weights, Polynomial::default(), roots, cost);
            self.explain_general(&general);
            let first = self.recurrence.last_exact_initial().map(|last| last + 1 - order);
            if let Some(solved) = first.and_then(|first| self.through_first_values(&general, first))
            {
                return Some(solved);
            }
        }
        let is_monotone = weights.iter().all(|weight| weight.value >= 0.0);
        let size = match (&weights[..], roots) {
            _ if !is_monotone => return Some(MethodResult::default()),
            ([only], _) => only.clone(),
            (_, Some(roots)) => roots[0].0.clone().into(),
            _ => self.named_root(positive_root(&weights)),
        };
        Some(MethodResult { claim: None, order: self.order_beside_root(size, 1, true, cost) })
    }
}
