//! The summation factor, which turns a first-order recurrence into a sum.

use num_traits::{Signed, ToPrimitive};
use tiny_sort::stable::sort;

use super::Solver;
use crate::recurrence::algebra::{Fraction, Polynomial, solve_linear, tidy, with_surd};
use crate::recurrence::document::{Equation, say};
use crate::recurrence::evaluate::exact_at;
use crate::recurrence::formula::{Expr, Operation, integer, n, ratio};
use crate::recurrence::proof::{self, Claim, Domain};

/// A constant multiple of a(1)·a(2)⋯a(n).
pub(super) struct Factor {
    written: Expr,
    /// The first n from which it is defined and not zero.
    first: i64,
}

impl Factor {
    /// (k + c) multiplies up to (n + c)!, and (k + c − ½) to (2n + 2c)!/(4ⁿ(n + c)!).
    pub fn of(coefficient: &Fraction) -> Option<Factor> {
        let (mut base, mut first) = (coefficient.above.leading(), i64::MIN);
        let mut factorials = [Vec::new(), Vec::new()];
        for (side, polynomial) in [&coefficient.above, &coefficient.below].into_iter().enumerate() {
            let mut rest = polynomial.clone();
            for (offset, times) in rest.take_small_factors() {
                let whole = offset.ceil().to_i64()?;
                first = first.max(-whole);
                for _ in 0..times {
                    if offset.is_integer() {
                        factorials[side].push((1, whole));
                    } else {
                        factorials[side].push((2, 2 * whole));
                        factorials[1 - side].push((1, whole));
                        base *= if side == 0 { ratio(1, 4) } else { integer(4) };
                    }
                }
            }
            if rest.degree() != 0 {
                return None;
            }
        }
        let rational = cancel(&mut factorials)?;
        let [above, below] = factorials.map(|mut all| {
            sort(&mut all);
            Expr::product(all.chunk_by(PartialEq::eq).map(|same| {
                (Expr::from(same[0].0) * n() + same[0].1)
                    .apply(Operation::Factorial)
                    .pow(same.len() as i64)
            }))
        });
        let (top, bottom) = (rational.above.factored(&n()).1, rational.below.factored(&n()).1);
        let written = (top * Expr::from(base.numer()).pow(n()) * above)
            / (bottom * Expr::from(base.denom()).pow(n()) * below);
        Some(Factor { written, first })
    }

    fn divide(&self, expr: Expr) -> Expr {
        let quotient = match (expr, &self.written) {
            (expr, Expr::Quotient(above, below)) => expr * (**below).clone() / (**above).clone(),
            (Expr::Quotient(above, below), factor) => *above / (*below * factor.clone()),
            (expr, factor) => expr / factor.clone(),
        };
        Fraction::reduce(quotient)
    }
}

/// Takes out each pair such as (n + 2)!/n!, and gives what the pairs come to.
fn cancel([above, below]: &mut [Vec<(i64, i64)>; 2]) -> Option<Fraction> {
    let mut rest = Expr::from(1);
    above.retain(|&(slope, high)| {
        let Some(index) = below.iter().position(|factorial| factorial.0 == slope) else {
            return true;
        };
        let low = below.remove(index).1;
        let range = |from: i64, to: i64| {
            Expr::product((from + 1..=to).map(|offset| Expr::from(slope) * n() + offset))
        };
        rest = rest.clone() * range(low, high) / range(high, low);
        false
    });
    Fraction::of(&rest)
}

impl Solver<'_> {
    /// The closed form, and an n from which it holds.
    pub(super) fn telescope(
        &mut self,
        factor: &Factor,
        cost: &Expr,
        first: i64,
        explains: bool,
    ) -> Option<(Expr, i64)> {
        let first = first.max(factor.first);
        let start = self.values.exact(0, first)?.over(&exact_at(&factor.written, first)?)?;
        let index = if cost.has_symbol('k') { 'j' } else { 'k' };
        let step = factor.divide(cost.clone());
        let series = step.with('n', &Expr::Symbol(index)).summed(index, (first + 1).into(), n());
        let as_sum = match cost.is_zero() {
            true => with_surd(&start, factor.written.clone()),
            false => factor.written.clone() * (Expr::from(&start) + series),
        };
        if explains {
            self.explain_factor(factor, cost, step, &as_sum);
        }
        let closed = (!cost.is_zero()).then(|| self.summed_up(factor, cost, first)).flatten();
        Some((closed.unwrap_or(as_sum), first + 1))
    }

    fn explain_factor(&mut self, factor: &Factor, cost: &Expr, step: Expr, as_sum: &Expr) {
        let lang = self.lang;
        self.steps.heading(say!(lang, "The summation factor", "합 인자"));
        self.steps.prose(say!(
            lang,
            "The coefficients multiply up to a constant times {factor}. Divide both sides by that:",
            "계수를 차례로 곱하면 {factor}의 상수배가 됩니다. 양변을 이 값으로 나눕니다.",
            factor = &factor.written
        ));
        let scaled = factor.divide(self.rule.left());
        let earlier = tidy(&scaled.with('n', &(n() - 1)));
        self.steps.equations([Equation::new(scaled, earlier + step)]);
        self.steps.prose(match cost.is_zero() {
            true => say!(
                lang,
                "This quotient never changes, so",
                "이 몫은 변하지 않으므로 다음을 얻습니다."
            ),
            false => {
                say!(lang, "Adding up these steps gives", "이 식을 변끼리 더하면 다음을 얻습니다.")
            }
        });
        self.steps.equations([Equation::new(self.rule.left(), as_sum.clone())]);
    }

    /// Fits polynomials, harmonic numbers and the factor to the values. Only a proof makes a fit an answer.
    fn summed_up(&mut self, factor: &Factor, cost: &Expr, first: i64) -> Option<Expr> {
        let harmonic = n().apply(Operation::Harmonic);
        let degree = Fraction::of(cost).map_or(0, |fraction| {
            (fraction.above.degree() + 1).saturating_sub(fraction.below.degree())
        });
        let shapes = match Polynomial::of(&factor.written) {
            Some(polynomial) => {
                let mut shapes = vec![
                    (harmonic, polynomial.degree()),
                    (1.into(), degree.max(polynomial.degree())),
                ];
                shapes.extend((0..=2).map(|offset| (Expr::from(1) / (n() + offset), 0)));
                shapes
            }
            None => vec![
                (factor.written.clone() * harmonic, 0),
                (factor.written.clone(), 3),
                (1.into(), degree),
            ],
        };
        let unknowns = Some(shapes.iter().map(|(_, degree)| degree + 1).sum::<usize>())
            .filter(|&degree| degree <= 16)?;
        let mut rows = Vec::new();
        for at in (first.max(0) + 1..).take(unknowns + 1) {
            let mut row = Vec::new();
            for (shape, degree) in &shapes {
                let value = exact_at(shape, at)?;
                row.extend(
                    std::iter::successors(Some(value), |previous| Some(previous * &at.into()))
                        .take(degree + 1),
                );
            }
            row.push(self.values.exact(0, at)?);
            rows.push(row);
        }
        let sizes: Vec<_> =
            solve_linear(rows)?.iter().map(|surd| surd.to_rational()).collect::<Option<_>>()?;
        let mut sizes = sizes.into_iter();
        let formula = Expr::sum(shapes.into_iter().map(|(shape, degree)| {
            let polynomial = Polynomial::new(sizes.by_ref().take(degree + 1));
            let (content, factors) = polynomial.factored(&n());
            match shape {
                _ if polynomial.is_zero() => Expr::from(0),
                _ if shape.is_one() && content.is_negative() => polynomial.expanded(&n()),
                _ if shape.is_one() => polynomial.written(&n()),
                Expr::Quotient(above, below) => (factors * *above / *below).times(&content),
                _ => (factors * shape).times(&content),
            }
        }));
        let claim =
            Claim { formulas: vec![formula.led_by_plus()], domain: Domain::From(first + 1) };
        proof::check(self.recurrence, &claim).and(claim.formulas.into_iter().next())
    }
}
