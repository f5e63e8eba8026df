//! Rules by the remainder of n, and closed forms that count the digits of n, as Josephus's does.

use num_traits::{One, Zero};

use super::power_log::gathered;
use super::{MethodResult, Solver, solve};
use crate::recurrence::algebra::{Fraction, Polynomial, Surd, solve_linear, tidy};
use crate::recurrence::document::{Equation, say};
use crate::recurrence::evaluate::exact_at;
use crate::recurrence::formula::{Bound, Expr, Operation, Rational, n};
use crate::recurrence::growth::{LeadingTerm, Order};
use crate::recurrence::problem::{
    Argument, LinearForm, Recurrence, Rule, merged_by_parity, rounded_parts,
};
use crate::recurrence::proof::{self, Claim};

/// The case for `rest`, with each term such as T(n−1) replaced by the case that it falls into.
fn unfolded(cases: &[Expr], rest: i64, depth: usize) -> Expr {
    let modulus = cases.len() as i64;
    let right = cases[rest.rem_euclid(modulus) as usize].replace(&|part| {
        let Expr::Term(_, argument) = part else { return None };
        let Argument::Back(back) = Argument::of(argument) else { return None };
        let is_small = depth > 0 && cases.iter().all(|case| case.all_parts().len() < 40);
        is_small.then(|| unfolded(cases, rest - back, depth - 1).with('n', argument))
    });
    rounded_parts(&tidy(&right), modulus, rest.rem_euclid(modulus))
}

/// How many calls the form makes, if all are of the same part of n, and that part.
fn calls_and_part(form: &LinearForm) -> Option<(Rational, Rational)> {
    let mut found: Option<(Rational, Rational)> = None;
    for (term, coefficient) in &form.terms {
        let Expr::Term(_, argument) = term else { return None };
        let Argument::Part(part) = Argument::of(argument) else { return None };
        let (calls, first) = found.get_or_insert((Rational::zero(), part.clone()));
        *calls += Fraction::constant_of(coefficient)
            .filter(|size| part == *first && *size > Rational::zero())?;
    }
    found
}

impl Solver<'_> {
    pub(super) fn by_residue(&mut self, cases: &[Expr]) -> Option<MethodResult> {
        let steps_back = |part: &Expr| matches!(part, Expr::Term(_, at) if matches!(Argument::of(at), Argument::Back(_)));
        let merged = merged_by_parity(&self.rule.right)
            .filter(|right| self.recurrence.is_exact() && right.has(&steps_back));
        if let Some(right) = merged {
            self.steps.heading(say!(self.lang, "One rule for both cases", "두 경우를 하나로"));
            self.steps.equations([Equation::new(self.rule.left(), right.clone())]);
            return self.by_way_of(Rule { right, ..self.rule.clone() });
        }
        let form = |rest| LinearForm::of(&unfolded(cases, rest, 2));
        let forms: Vec<_> = (0..cases.len() as i64).map(form).collect::<Option<_>>()?;
        let (calls, part) = calls_and_part(&forms[0])?;
        if forms.iter().any(|form| calls_and_part(form) != Some((calls.clone(), part.clone()))) {
            return None;
        }
        let claim = self.by_digits(&calls, &part);
        let steps = self.steps.clone();
        let by_order = self.order_of_cases(&forms, &calls, &part);
        let Some(claim) = claim else { return Some(MethodResult { claim: None, order: by_order }) };
        self.steps = steps;
        let order = Order::of(&claim.formulas[0]);
        Some(MethodResult { claim: Some(claim), order: order.or(by_order) })
    }

    /// Solves another rule with the same answer, and takes over its steps.
    fn by_way_of(&mut self, rule: Rule) -> Option<MethodResult> {
        let solution =
            solve(&Recurrence { rules: vec![rule], sign: self.recurrence.sign }, self.lang);
        self.steps.append(solution.steps);
        Some(MethodResult { claim: solution.claim, order: solution.order })
    }

    fn order_of_cases(
        &mut self,
        forms: &[LinearForm],
        calls: &Rational,
        part: &Rational,
    ) -> Option<Order> {
        let costs = forms.iter().filter(|form| !form.cost.is_zero());
        let costs: Vec<_> = costs.map(|form| LeadingTerm::of(&form.cost)).collect::<Option<_>>()?;
        let largest =
            costs.iter().map(|cost| &cost.growth).max_by(|left, right| left.compare(right));
        let cost = largest.map_or(Expr::from(0), |largest| {
            let is_tight = costs.len() == forms.len()
                && forms.iter().all(|form| self.is_never_negative(&form.cost))
                && costs.iter().all(|cost| cost.growth.compare(largest).is_eq());
            largest.written().apply(Operation::Order(if is_tight {
                Bound::Theta
            } else {
                Bound::Upper
            }))
        });
        let right = self.rule.at(n().times(part)).times(calls) + cost;
        self.steps.heading(say!(self.lang, "One rule for all cases", "모든 경우를 하나로"));
        self.steps.prose(say!(
            self.lang,
            "Apart from rounding, which does not change the growth, every case comes down to {right}.",
            "증가율을 바꾸지 않는 올림과 내림을 빼면 어느 경우든 {right} 꼴이 됩니다.",
            right = &right
        ));
        self.by_way_of(Rule { right, ..self.rule.clone() })?.order
    }

    /// Fits a formula in n and its number of digits to the values. Only a proof makes a fit an answer.
    pub(super) fn by_digits(&mut self, calls: &Rational, part: &Rational) -> Option<Claim> {
        let last = self.recurrence.last_exact_initial().filter(|&last| last < 100)?;
        let base =
            u32::try_from(part.denom()).ok().filter(|&base| part.numer().is_one() && base <= 16)?;
        let counts =
            [(n(), Operation::Floor), (n(), Operation::Ceiling), (n() + 1, Operation::Floor)];
        let (claim, count) = counts.into_iter().find_map(|(number, rounding)| {
            let count = number.log(base).apply(rounding);
            let formula = self.fitted(&count, calls, base.into(), last)?;
            let claim = self.claim_from(vec![formula], last.max(1) * i64::from(base).min(4) + 1);
            proof::check(self.recurrence, &claim).map(|_| (claim, count))
        })?;
        self.steps.heading(say!(self.lang, "The pattern", "규칙성"));
        self.steps.prose(say!(
            self.lang,
            "From one power of {base} to the next, {count} stays the same and the values lie on a straight line. Fitting those lines suggests a formula, which the induction then proves.",
            "{base}의 거듭제곱과 그다음 거듭제곱 사이에서는 {count} 값이 일정하고 항들이 한 직선 위에 놓입니다. 이 직선들에 맞춰 일반항을 추측한 뒤 귀납법으로 증명합니다.",
            count = count,
        ));
        Some(claim)
    }

    fn fitted(&mut self, count: &Expr, calls: &Rational, base: i64, last: i64) -> Option<Expr> {
        let power = Expr::from(base).pow(count.clone());
        let leaves = Expr::from(calls).pow(count.clone());
        let shapes = [
            n(),
            power.clone(),
            1.into(),
            count.clone(),
            gathered(vec![n(), count.clone()]),
            count.clone() * power.clone(),
            leaves.clone(),
            n() * leaves / power.clone(),
        ];
        let least = last.max(1).ilog(base) + 2;
        let sizes =
            (least..least + 6).flat_map(|digits| [1, 2].map(|more| base.pow(digits) + more));
        let mut row = |at: i64| {
            shapes
                .iter()
                .map(|shape| exact_at(shape, at))
                .chain([self.values.exact(0, at)])
                .collect()
        };
        let sizes = solve_linear(sizes.map(&mut row).collect::<Option<_>>()?)?;
        let sizes: Vec<Rational> = sizes.iter().map(Surd::to_rational).collect::<Option<_>>()?;
        let term = |index: usize| shapes[index].clone().times(&sizes[index]);
        let linear = match !sizes[0].is_zero() && sizes[0] == -&sizes[1] {
            true => (n() - power).times(&sizes[0]),
            false => term(0) + term(1),
        };
        let constant = Polynomial::constant(sizes[2].clone()).expanded(&n());
        let terms = [7, 6, 4, 5].into_iter().filter(|&index| !sizes[index].is_zero()).map(term);
        Some((Expr::sum(terms) + linear + term(3) + constant).led_by_plus())
    }
}
