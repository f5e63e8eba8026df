//! T(n) = a(n)·T(n−1) + f(n).

use num_traits::Signed;

use super::characteristic::GeneralSolution;
use super::summation::Factor;
use super::{MethodResult, Solver};
use crate::recurrence::algebra::{Fraction, Polynomial};
use crate::recurrence::document::say;
use crate::recurrence::evaluate::value_at;
use crate::recurrence::formula::{Expr, Rational};
use crate::recurrence::growth::{Growth, LeadingTerm, Order};

impl Solver<'_> {
    pub(super) fn first_order(&mut self, coefficient: &Expr, cost: &Expr) -> Option<MethodResult> {
        let coefficient = Fraction::of(coefficient)?;
        let first = self.recurrence.last_exact_initial();
        let constant = coefficient.to_constant();
        if let Some(factor) = &constant {
            self.unroll(factor, cost);
            let general = GeneralSolution::of(std::slice::from_ref(factor), cost);
            let through =
                |first| Some((first, general.through(first, |at| self.values.exact(0, at))?));
            if let Some((first, solution)) = first.and_then(through) {
                let claim = self.claim_from(vec![solution.written()], first);
                return Some(MethodResult { claim: Some(claim), order: solution.order() });
            }
        }
        let factor = Factor::of(&coefficient);
        let claim = first.zip(factor.as_ref()).and_then(|(first, factor)| {
            let (formula, first) = self.telescope(factor, cost, first, constant.is_none())?;
            Some(self.claim_from(vec![formula], first))
        });
        let closed = claim.as_ref().map(|claim| &claim.formulas[0]);
        let summed = closed.filter(|formula| !formula.has(&|part| matches!(part, Expr::Series(_))));
        let order = match summed {
            Some(formula) if formula.is_zero() => None,
            Some(formula) => Order::of(formula),
            None => self.first_order_growth(&coefficient, cost),
        };
        Some(MethodResult { claim, order })
    }

    /// T(n) is the product of the coefficients, times the sum of the costs divided by that product.
    fn first_order_growth(&mut self, coefficient: &Fraction, cost: &Expr) -> Option<Order> {
        let Fraction { above, below } = coefficient;
        let second = |side: &Polynomial| match side.degree() {
            0 => Rational::default(),
            degree => side.coefficient(degree - 1) / side.leading(),
        };
        let product = Growth {
            factorial: (above.degree() as i64 - below.degree() as i64).into(),
            base: above.leading().abs().into(),
            ..Growth::power(0, second(above) - second(below))
        };
        let first = self.recurrence.last_initial().map_or(2, |last| last + 1);
        let is_zero_at =
            |at: i64| above.at(&Rational::from_integer(at.into())) == Rational::default();
        let is_monotone = self.is_never_negative(&coefficient.written());
        let never_resets = !(first..first + 100).any(is_zero_at);
        if cost.is_zero() {
            return Some(Order::new(product, is_monotone && never_resets && self.only_adds(cost)));
        }
        let leading = LeadingTerm::of(cost)?;
        let relative = leading.growth.over(&product);
        let is_tight = if relative.is_summable() {
            is_monotone && self.only_adds(cost)
                || relative.against_powers().is_lt() && self.outgrows(cost, first)
        } else {
            is_monotone && leading.keeps_sign()
        };
        let growth = if relative.against_powers().is_gt() {
            leading.growth
        } else {
            product.times(&relative.summed()?)
        };
        if !self.recurrence.is_exact() || self.rule.initial.is_empty() {
            self.steps.prose(say!(
                self.lang,
                "The coefficients multiply up to about {product}, and each cost is multiplied by those that come after it.",
                "계수를 모두 곱하면 대략 {product}이고, 각 비용에는 그 뒤의 계수들이 곱해집니다.",
                product = product.written()
            ));
        }
        Some(Order::new(growth, is_tight))
    }

    /// Whether the values have left the cost too far behind for it to cancel them.
    fn outgrows(&mut self, cost: &Expr, first: i64) -> bool {
        [40, 60].into_iter().all(|more| {
            let pair = self.values.get(0, first + more).ok().zip(value_at(cost, first + more).ok());
            pair.is_some_and(|(value, cost)| {
                value.to_f64().abs() > 1e9 * cost.to_f64().abs().max(1e-9)
            })
        })
    }
}
