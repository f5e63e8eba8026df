//! T(n) = a·nᵠ·T(√n) + f(n). Dividing by a power of n and writing n = 2ᵐ gives divide and conquer.

use std::cmp::Ordering;

use num_traits::Signed;

use super::divide::Split;
use super::master::{combined, critical_exponent};
use super::power_log::{PowerLog, from_exponent, gathered, raised};
use super::{MethodResult, Solver, closed_form_of};
use crate::recurrence::algebra::Surd;
use crate::recurrence::document::{Equation, say};
use crate::recurrence::formula::{Expr, Rational, integer, n, ratio};
use crate::recurrence::growth::{Growth, LeadingTerm, Order, Real};
use crate::recurrence::proof::{Claim, Domain};

impl Solver<'_> {
    pub(super) fn square_root(
        &mut self,
        part: &Rational,
        coefficient: &Expr,
        cost: &Expr,
    ) -> Option<MethodResult> {
        let [PowerLog { size, powers }] = &PowerLog::terms(coefficient, 2)?[..] else {
            return None;
        };
        let calls = size
            .to_rational()
            .filter(|value| value.is_positive() && powers[1..] == [integer(0), integer(0)])?;
        let scale = &powers[0] / (integer(1) - part);
        let split = Split { calls: calls.clone().into(), part: part.clone().into() };
        self.explain_substitution(&split, &scale, cost);
        let claim = (*part == ratio(1, 2)).then(|| self.at_towers(&calls, &scale, cost)).flatten();
        Some(MethodResult { claim, order: self.root_order(split, &scale, cost) })
    }

    fn explain_substitution(&mut self, split: &Split, scale: &Rational, cost: &Expr) {
        let (lang, m, only_adds) = (self.lang, Expr::Symbol('m'), self.only_adds(cost));
        let name = if self.rule.name == "S" { "U" } else { "S" };
        self.steps.heading(say!(lang, "Changing the variable", "변수 치환"));
        self.steps.prose(say!(
            lang,
            "Write {size} and {function}. A root of $n$ is then a fraction of $m$, and the master theorem applies to",
            "{size}, {function}(으)로 놓으면 $n$의 거듭제곱근은 $m$을 나누는 것이 되어 다음 식에 마스터 정리를 쓸 수 있습니다.",
            size = n().equals(Expr::from(2).pow(m.clone())),
            function = Expr::term(name, m.clone()).equals(self.rule.left() / raised(n(), scale)),
        ));
        if self.rule.right.has(&Expr::is_rounding) {
            self.steps.remark(say!(
                lang,
                "(floors and ceilings, which do not change the growth, are left out)",
                "(증가율을 바꾸지 않는 올림과 내림은 생략합니다.)"
            ));
        }
        let term = |term: &PowerLog| {
            let exponential = Expr::from(2).pow(m.clone().times(&(&term.powers[0] - scale)));
            let logs =
                raised(m.clone(), &term.powers[1]) * raised(m.clone().log(2), &term.powers[2]);
            Expr::from(&term.size) * exponential * logs
        };
        let cost = match PowerLog::terms(cost, 2) {
            Some(terms) => Expr::sum(terms.iter().map(term)),
            None => (cost.clone() / raised(n(), scale)).with('n', &Expr::from(2).pow(m.clone())),
        };
        let leading = LeadingTerm::of(&cost.with('m', &n())).filter(|_| only_adds);
        let order = leading.and_then(|leading| {
            let (growth, _) =
                combined(&critical_exponent(std::slice::from_ref(split))?, &leading.growth)?;
            Some(Order { growth, bound: self.recurrence.bound()? }.written().with('n', &m))
        });
        let right =
            split.calls.multiplying(Expr::term(name, split.part.multiplying(m.clone()))) + cost;
        let rule = Equation::new(Expr::term(name, m), right).signed(self.recurrence.sign);
        self.steps.equations([rule].into_iter().chain(order.map(Equation::then)));
    }

    fn at_towers(&mut self, calls: &Rational, scale: &Rational, cost: &Expr) -> Option<Claim> {
        let last = self.recurrence.last_exact_initial()?;
        let first = last.max(2).ilog2().ilog2();
        let start = 1i64 << (1 << first);
        let value = self.values.exact(0, start)?.over(&Surd::from(start).pow(scale)?)?;
        let in_exponent = |mut term: PowerLog| {
            term.powers[0] -= scale;
            term.in_exponent(2, 1)
        };
        let cost: Vec<Expr> =
            PowerLog::terms(cost, 2)?.into_iter().map(in_exponent).collect::<Option<_>>()?;
        let right = Expr::term("S", n() - 1).times(calls) + Expr::sum(cost);
        let in_k = closed_form_of(right, first.into(), &value, self.lang)?;
        let formula = gathered(vec![raised(n(), scale), from_exponent(&in_k, 2, &n().log(2))]);
        Some(Claim { formulas: vec![formula], domain: Domain::Towers { first } })
    }

    fn root_order(&self, split: Split, scale: &Rational, cost: &Expr) -> Option<Order> {
        let (exponent, outer) = (critical_exponent(&[split])?, Growth::power(0, scale.clone()));
        let leaves =
            Order::new(outer.times(&Growth::power(1, exponent.clone())), self.only_adds(cost));
        if cost.is_zero() {
            return Some(leaves);
        }
        let leading = LeadingTerm::of(cost)?;
        let relative = leading.growth.over(&outer);
        let [power, log, log_log] = relative.powers.clone();
        match relative.against_powers().then(power.compare_with(0)) {
            Ordering::Less => Some(leaves),
            Ordering::Greater => Some(Order::new(leading.growth.clone(), leading.is_positive())),
            Ordering::Equal => {
                let in_m = Growth { powers: [log, log_log, Real::from(0)], ..Growth::constant() };
                let (Growth { powers: [log, log_log, deeper], .. }, cost_counts) =
                    combined(&exponent, &in_m)?;
                let growth =
                    outer.times(&Growth { powers: [0.into(), log, log_log], ..Growth::constant() });
                let is_tight =
                    if cost_counts { leading.is_positive() } else { self.only_adds(cost) };
                deeper.compare_with(0).is_eq().then(|| Order::new(growth, is_tight))
            }
        }
    }
}
