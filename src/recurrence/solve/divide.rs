//! Divide and conquer: the growth, and the exact answer at powers of b.

use num_traits::ToPrimitive;

use super::levels::Levels;
use super::master::{combined, critical_exponent};
use super::power_log::{PowerLog, from_exponent};
use super::{MethodResult, Solver, closed_form_of, representative};
use crate::recurrence::algebra::tidy;
use crate::recurrence::document::{Equation, say};
use crate::recurrence::evaluate::exact_at;
use crate::recurrence::formula::{Expr, Rational, n};
use crate::recurrence::growth::{Growth, LeadingTerm, Order, Real};
use crate::recurrence::problem::{Argument, LinearForm};
use crate::recurrence::proof::{Claim, Domain};

/// `calls` subproblems, each `part` of the whole.
pub(super) struct Split {
    pub calls: Real,
    pub part: Real,
}

impl Split {
    pub fn base(&self) -> Real {
        self.part.pow(&Real::from(-1))
    }

    pub fn whole_base(&self) -> Option<u32> {
        self.base().to_rational().filter(Rational::is_integer)?.to_u16().map(u32::from)
    }
}

/// The b in an argument bn + h(n), where h is small enough for the Akra–Bazzi theorem: n/√3, n/2 + √n.
fn part_of(argument: &Expr) -> Option<Real> {
    if let Argument::Part(part) = Argument::of(argument) {
        return Some(part.into());
    }
    let negligible = Growth::power(0, 1).times(&Growth::power(1, -2));
    let is_small = |part: &Expr| {
        LeadingTerm::of(part).is_some_and(|leading| leading.growth.compare(&negligible).is_le())
    };
    fn slope(expr: &Expr, is_small: &impl Fn(&Expr) -> bool) -> Option<Expr> {
        match expr {
            Expr::Symbol('n') => Some(1.into()),
            _ if is_small(expr) => Some(0.into()),
            Expr::Sum(terms) => Some(Expr::sum(
                terms.iter().map(|term| slope(term, is_small)).collect::<Option<Vec<_>>>()?,
            )),
            Expr::Negative(inner) => Some(-slope(inner, is_small)?),
            Expr::Quotient(above, below) if !below.has_symbol('n') => {
                Some(slope(above, is_small)? / (**below).clone())
            }
            Expr::Product(factors) => {
                let (varying, fixed): (Vec<_>, Vec<_>) =
                    factors.iter().cloned().partition(|factor| factor.has_symbol('n'));
                let [varying] = &varying[..] else { return None };
                Some(Expr::product(fixed) * slope(varying, is_small)?)
            }
            _ => None,
        }
    }
    Real::of(&slope(&argument.unrounded(), &is_small)?)
        .filter(|part| part.value > 0.0 && part.value < 1.0)
}

impl Solver<'_> {
    pub(super) fn divide(&mut self, form: &LinearForm) -> Option<MethodResult> {
        let (mut splits, mut parts) = (Vec::<Split>::new(), Vec::new());
        for (term, coefficient) in &form.terms {
            let part = part_of(term.parts()[0])?;
            let calls = Real::of(coefficient).filter(|calls| calls.value > 0.0)?;
            match splits.iter_mut().find(|split| split.part.compare(&part).is_eq()) {
                Some(split) => split.calls = split.calls.plus(&calls),
                None => splits.push(Split { calls, part: part.clone() }),
            }
            parts.push((term, part));
        }
        let at_powers = match &splits[..] {
            [split] => self.recursion_tree(split, form, &parts),
            _ => {
                self.steps.heading(say!(self.lang, "The Akra–Bazzi method", "아크라–바지 방법"));
                self.explain_left_out(&parts, false);
                None
            }
        };
        let mut order = self.master(&splits, &form.cost);
        let is_rounded = form.terms.iter().any(|(term, _)| term.has(&Expr::is_rounding));
        let claim = match at_powers {
            _ if is_rounded && self.recurrence.is_exact() => {
                let claim = self.for_every_n(form, at_powers.clone());
                claim.or(at_powers.map(|(claim, _)| claim)).or_else(|| {
                    let [Split { calls, part }] = &splits[..] else { return None };
                    self.by_digits(&calls.to_rational()?, &part.to_rational()?)
                })
            }
            claim => claim.map(|(claim, _)| claim),
        };
        // With a constant cost and one initial value, T(n) is T at the power of b below n.
        let is_stepwise = !form.cost.has_symbol('n') && !is_rounded && self.rule.initial.len() == 1;
        let decides = |claim: &&Claim| is_stepwise || matches!(claim.domain, Domain::From(_));
        if let Some(Claim { formulas, .. }) = claim.as_ref().filter(decides) {
            order = Order::of(&formulas[0]).or(order);
        }
        Some(MethodResult { claim, order })
    }

    /// The claim for n = bᵏ, and the same formula in terms of k.
    fn recursion_tree(
        &mut self,
        split: &Split,
        form: &LinearForm,
        parts: &[(&Expr, Real)],
    ) -> Option<(Claim, Expr)> {
        let (levels, at_powers) =
            (Levels::new(split, representative(&form.cost)), self.at_powers(split, form));
        self.steps.heading(say!(self.lang, "The recursion tree", "재귀 트리"));
        self.explain_left_out(parts, at_powers.is_some());
        self.explain_levels(&levels, &form.cost);
        match &at_powers {
            Some((claim, in_k)) => self.explain_level_sum(split, &levels, claim, in_k),
            None => {
                let both =
                    critical_exponent(std::slice::from_ref(split)).zip(LeadingTerm::of(&form.cost));
                let growth = both.and_then(|(exponent, cost)| combined(&exponent, &cost.growth));
                self.explain_level_growth(&levels, growth.as_ref().map(|(growth, _)| growth));
            }
        }
        at_powers
    }

    fn at_powers(&mut self, split: &Split, form: &LinearForm) -> Option<(Claim, Expr)> {
        let base = split.whole_base()?;
        let wide = i64::from(base);
        let divides = |(term, _): &(Expr, Expr)| {
            [wide, wide * wide]
                .into_iter()
                .all(|size| exact_at(term.parts()[0], wide * size) == Some(size.into()))
        };
        let last =
            self.recurrence.last_exact_initial().filter(|_| form.terms.iter().all(divides))?;
        let steps = last.max(1).ilog(wide);
        let (first, steps, whole) = match self.values.exact(0, wide.pow(steps)) {
            Some(_) => (wide.pow(steps), i64::from(steps), n()),
            None if last > 0 => (last, 0, n() / last),
            None => return None,
        };
        let terms = PowerLog::terms(
            &form.cost.with('n', &(n() * if whole == n() { 1 } else { first })),
            base,
        )?;
        let cost: Vec<Expr> =
            terms.iter().map(|term| term.in_exponent(base, 0)).collect::<Option<_>>()?;
        let right = split.calls.multiplying(Expr::term("S", n() - 1)) + Expr::sum(cost);
        let in_k = closed_form_of(right, steps, &self.values.exact(0, first)?, self.lang)?;
        let formula = from_exponent(&in_k, base, &whole);
        Some((Claim { formulas: vec![formula], domain: Domain::Powers { base, first } }, in_k))
    }

    fn explain_level_sum(
        &mut self,
        split: &Split,
        levels: &Levels<'_>,
        claim: &Claim,
        in_k: &Expr,
    ) {
        let Domain::Powers { base, first } = claim.domain else { return };
        let (lang, k, wide) = (self.lang, Expr::Symbol('k'), i64::from(base));
        let steps = Some(first.ilog(wide)).filter(|&steps| wide.pow(steps) == first).map(i64::from);
        let size = n().equals(Expr::from(first) * Expr::from(wide).pow(k.clone()));
        self.steps.prose(say!(
            lang,
            "When {size}, the calls reach {leaf} at level $k$. Add up the levels:",
            "{size}일 때 $k$번째 단계에서 {leaf}에 이릅니다. 모든 단계의 비용을 더합니다.",
            size = &size,
            leaf = self.rule.at(first),
        ));
        let leaves = split.calls.written.clone().pow(k.clone());
        let mut lines = vec![Equation::new(
            self.rule.left(),
            leaves.clone() * self.rule.at(first) + levels.series(),
        )];
        if let Some(((sum, note), value)) =
            levels.added_up(steps, lang).zip(self.values.exact(0, first))
        {
            lines.push(Equation::then(Real::from(value).multiplying(leaves) + sum).noted(note));
        }
        let in_levels = tidy(&in_k.with('n', &(n() + steps.unwrap_or(0))));
        if !in_levels.has(&|part| matches!(part, Expr::Series(_))) && in_levels.has_symbol('n') {
            lines.push(Equation::then(in_levels.with('n', &k)).noted(size));
        }
        lines.push(
            Equation::then(claim.formulas[0].clone()).noted(k.equals((n() / first).log(base))),
        );
        self.steps.equations(Equation::without_repeats(lines));
    }
}
