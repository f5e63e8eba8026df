//! Linear recurrences with constant coefficients, by the characteristic equation.

use num_traits::Zero;

use super::exponential::{Exponentials, Mode};
use super::{MethodResult, Solver};
use crate::recurrence::algebra::{Fraction, Polynomial, Roots, Surd, solve_linear, with_surd};
use crate::recurrence::document::{Equation, say};
use crate::recurrence::formula::{Expr, Rational, integer};
use crate::recurrence::problem::Argument;
use crate::recurrence::proof::Domain;

const HIGHEST_ORDER: usize = 24;

/// The coefficients of T(n−1), T(n−2) and so on, if the terms are all of that kind.
pub(super) fn weights(arguments: &[(Argument, Expr)]) -> Option<Vec<Rational>> {
    let mut weights = vec![Rational::zero(); HIGHEST_ORDER];
    for (argument, coefficient) in arguments {
        let Argument::Back(back) = argument else { return None };
        *weights.get_mut(usize::try_from(back - 1).ok()?)? += Fraction::constant_of(coefficient)?;
    }
    while weights.pop_if(|last| last.is_zero()).is_some() {}
    (!weights.is_empty()).then_some(weights)
}

pub(super) fn characteristic_polynomial(weights: &[Rational]) -> Polynomial {
    Polynomial::new(weights.iter().rev().map(|weight| -weight).chain([integer(1)]))
}

/// The parts of the solution that the rule alone decides.
pub(super) struct GeneralSolution {
    pub polynomial: Polynomial,
    roots: Roots,
    /// What the cost suggests trying, and what comes of it.
    pub trial: Vec<Mode>,
    pub particular: Option<Exponentials>,
}

impl GeneralSolution {
    pub fn of(weights: &[Rational], cost: &Expr) -> GeneralSolution {
        let polynomial = characteristic_polynomial(weights);
        let (roots, weights) = (Roots::of(&polynomial), weights.iter().cloned().map(Surd::from));
        GeneralSolution::with_roots(&Vec::from_iter(weights), polynomial, roots, cost)
    }

    pub fn with_roots(weights: &[Surd], polynomial: Polynomial, roots: Roots, cost: &Expr) -> Self {
        let cost = Exponentials::of(cost);
        let mut trial = Vec::new();
        for (base, coefficients) in cost.iter().flat_map(Exponentials::by_base) {
            let resonance =
                roots.exact.iter().find(|(root, _)| *root == base).map_or(0, |found| found.1);
            let powers = (0..coefficients.len()).rev();
            trial.extend(powers.map(|power| Mode { base: base.clone(), power: power + resonance }));
        }
        let left_over = |mode: &Mode, at: i64| {
            (1..).zip(weights).try_fold(mode.at(at)?, |rest, (back, weight)| {
                Some(&rest - &(&mode.at(at - back)? * weight))
            })
        };
        let particular =
            cost.and_then(|cost| fit(&trial, weights.len() as i64, left_over, |at| cost.at(at)));
        GeneralSolution { polynomial, roots, trial, particular }
    }

    fn free_modes(&self) -> Vec<Mode> {
        let modes = |(root, times): &(Surd, usize)| {
            (0..*times).map(|power| Mode { base: root.clone(), power }).collect::<Vec<_>>()
        };
        self.roots.exact.iter().flat_map(modes).collect()
    }

    /// The solution through the values from `first` on.
    pub fn through(
        &self,
        first: i64,
        mut value: impl FnMut(i64) -> Option<Surd>,
    ) -> Option<Exponentials> {
        let particular = self.particular.as_ref().filter(|_| self.roots.rest.degree() == 0)?;
        let free =
            fit(&self.free_modes(), first, Mode::at, |at| Some(&value(at)? - &particular.at(at)?))?;
        Some(free.0.into_iter().chain(particular.0.clone()).collect())
    }
}

/// The mix of `modes` whose `effect` is `target` at as many points from `first` on.
fn fit(
    modes: &[Mode],
    first: i64,
    effect: impl Fn(&Mode, i64) -> Option<Surd>,
    mut target: impl FnMut(i64) -> Option<Surd>,
) -> Option<Exponentials> {
    if modes.is_empty() {
        return Some(Exponentials::default());
    }
    let row = |at| modes.iter().map(|mode| effect(mode, at)).chain([target(at)]).collect();
    let rows = (first..).take(modes.len()).map(row).collect::<Option<_>>()?;
    Some(modes.iter().cloned().zip(solve_linear(rows)?).collect())
}

fn mix(letter: char, modes: impl Iterator<Item = Expr>) -> Expr {
    Expr::sum(modes.enumerate().map(|(index, mode)| Expr::Indexed(letter, index + 1) * mode))
}

impl Solver<'_> {
    pub(super) fn characteristic(
        &mut self,
        weights: &[Rational],
        cost: &Expr,
    ) -> Option<MethodResult> {
        let first =
            self.recurrence.last_exact_initial().map(|last| last + 1 - weights.len() as i64);
        let general = GeneralSolution::of(weights, cost);
        self.explain_roots(&general);
        let solved = first.and_then(|first| self.through_first_values(&general, first));
        solved.or_else(|| {
            let order = first.and_then(|first| self.order_from_values(&general, first));
            let order = order.or_else(|| self.order_from_rule(weights, cost));
            Some(MethodResult { claim: None, order })
        })
    }

    /// The closed form through the values from `first` on, with the steps that fix its constants.
    pub(super) fn through_first_values(
        &mut self,
        general: &GeneralSolution,
        first: i64,
    ) -> Option<MethodResult> {
        let solution = general.through(first, |at| self.values.exact(0, at))?;
        let claim = self.claim_from(vec![solution.written()], first);
        if let Domain::From(first) = claim.domain {
            self.explain_constants(general, &solution, first);
        }
        Some(MethodResult { claim: Some(claim), order: solution.order() })
    }

    pub(super) fn explain_roots(&mut self, general: &GeneralSolution) {
        let (lang, x, roots) = (self.lang, Expr::Symbol('x'), &general.roots);
        self.steps.heading(say!(lang, "The characteristic equation", "특성방정식"));
        let factor = |(factor, times): &(Polynomial, usize)| factor.expanded(&x).pow(*times as i64);
        let factored =
            Expr::product(roots.factors.iter().map(factor)) * roots.rest.primitive().1.expanded(&x);
        let mut lines = vec![general.polynomial.expanded(&x), factored];
        lines.dedup();
        let mut equations: Vec<_> = lines.into_iter().map(|left| Equation::new(left, 0)).collect();
        if roots.rest.degree() > 0 {
            self.steps.equations(equations);
            return self.steps.prose(say!(
                lang,
                "Its roots take more than square roots to write.",
                "이 방정식의 근은 제곱근만으로는 나타낼 수 없습니다."
            ));
        }
        equations.push(Equation::new(
            x,
            Expr::List(roots.exact.iter().map(|root| Expr::from(&root.0)).collect()),
        ));
        self.steps.equations(equations);
        self.explain_general(general);
    }

    pub(super) fn explain_general(&mut self, general: &GeneralSolution) {
        let (lang, roots) = (self.lang, &general.roots);
        if roots.exact.iter().any(|(_, times)| *times > 1) {
            self.steps.prose(say!(
                lang,
                "Each repeat of a root brings one more factor $n$.",
                "중근은 거듭될 때마다 $n$을 한 번씩 더 곱합니다."
            ));
        }
        // Under ≤ the general solution is only a bound.
        let Some(particular) = general.particular.as_ref().filter(|_| self.recurrence.sign == '=')
        else {
            return;
        };
        if !general.trial.is_empty() {
            self.steps.prose(say!(
                lang,
                "For the added term, try {trial} in the recurrence. Comparing coefficients gives the particular solution {particular}.",
                "비동차항에 맞춰 {trial} 꼴을 점화식에 대입하고 계수를 비교하면 특수해는 {particular}입니다.",
                trial = mix('d', general.trial.iter().map(Mode::written)),
                particular = particular.written(),
            ));
        }
        if general.trial.iter().any(|mode| roots.exact.iter().any(|(root, _)| *root == mode.base)) {
            self.steps.prose(say!(
                lang,
                "The trial has extra factors $n$ because the added term's base is itself a root.",
                "비동차항의 밑이 특성근과 같으므로 $n$을 더 곱한 꼴을 썼습니다."
            ));
        }
        self.steps.prose(say!(
            lang,
            "So the general solution is",
            "따라서 일반해는 다음과 같습니다."
        ));
        let free = mix('c', general.free_modes().iter().map(Mode::written));
        self.steps.equations([Equation::new(self.rule.left(), free + particular.written())]);
    }

    pub(super) fn explain_constants(
        &mut self,
        general: &GeneralSolution,
        solution: &Exponentials,
        first: i64,
    ) {
        let modes = general.free_modes();
        let mut condition = |at: i64| {
            let term = |(index, mode): (usize, &Mode)| {
                Some(with_surd(&mode.at(at)?, Expr::Indexed('c', index + 1)))
            };
            let free = modes.iter().enumerate().map(term).collect::<Option<Vec<_>>>()?;
            let sum = Expr::sum(free) + &general.particular.as_ref()?.at(at)?;
            Some(Equation::new(self.rule.at(at), sum.equals(&self.values.exact(0, at)?)))
        };
        let conditions: Vec<_> = (first..).take(modes.len()).filter_map(&mut condition).collect();
        self.steps.prose(say!(
            self.lang,
            "The first values fix the constants:",
            "처음 값들로 상수를 정합니다."
        ));
        self.steps.equations(conditions);
        self.steps.equations(modes.iter().enumerate().map(|(index, mode)| {
            Equation::new(
                Expr::Indexed('c', index + 1),
                &solution.0.get(mode).cloned().unwrap_or_default(),
            )
        }));
    }
}
