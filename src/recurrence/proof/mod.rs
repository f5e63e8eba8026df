//! Checks a proof by induction. It shares nothing with the solvers but exact arithmetic.
//!
//! The claim is put into the rule, and what is left must be zero as a formula, not just at some
//! points. Each base case must equal the value that iteration gives.

mod bound;
mod digits;
mod domain;
mod enclosure;
mod form;
mod translate;

use num_bigint::BigInt;

pub(super) use bound::{UpperBound, check_bound};
pub(super) use digits::rounded_logarithm;
pub(super) use domain::Domain;

use super::algebra::Polynomial;
use super::evaluate::value_at;
use super::formula::{Expr, ratio};
use super::problem::{Argument, LinearForm, Recurrence, TermValues};
use digits::for_all_digits;
use form::{Atom, NormalForm};
use translate::Scope;

/// A closed form for each of the recurrence's functions.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    pub formulas: Vec<Expr>,
    pub domain: Domain,
}

/// The most base cases that the checker will go through.
const MOST_BASE_CASES: usize = 200;

/// The first n that the inductive step covers, if the proof is right.
pub(super) fn check(recurrence: &Recurrence, claim: &Claim) -> Option<BigInt> {
    let last_initial = recurrence.last_exact_initial()?;
    let recurrence = &match claim.domain {
        Domain::From(_) => recurrence.with_constants().rounded_down(),
        _ => recurrence.with_constants(),
    };
    let names = recurrence.rules.iter().map(|rule| rule.name.as_str());
    let claims: Vec<_> = names.zip(&claim.formulas).collect();
    let checker = Checker {
        recurrence,
        scope: Scope { symbols: Vec::new(), claims: &claims, history: None, digits: None },
    };
    let first = claim.domain.points().next()?;
    let is_past_initial = |point: &BigInt| *point > last_initial.into();
    let starts = claim.domain.points().take(MOST_BASE_CASES).filter(is_past_initial);
    let start = starts
        .take(70)
        .filter(|start| checker.stays_within(&first, start))
        .take(2)
        .find(|start| checker.step_holds(claim.domain, start) == Some(true))?;
    let mut values = TermValues::new(recurrence);
    // The step for a claim about digits leaves out the smallest quotients.
    let unchecked =
        rounded_logarithm(&claim.formulas[0]).filter(|_| matches!(claim.domain, Domain::From(_)));
    let end = unchecked.map_or(start.clone(), |(base, _)| start.clone().max((3 * base + 1).into()));
    let mut base_cases = claim.domain.points().take_while(|point| *point < end);
    let is_equal = |point: BigInt| {
        claim.formulas.iter().enumerate().all(|(rule, formula)| {
            let (claimed, actual) =
                (value_at(formula, point.clone()), values.get(rule, point.clone()));
            claimed
                .ok()
                .zip(actual.ok())
                .is_some_and(|(claimed, actual)| claimed.exact().is_some() && claimed == actual)
        })
    };
    (claims.len() == recurrence.rules.len() && base_cases.all(is_equal)).then_some(start)
}

/// A modulus, within each of whose classes the formula's floors and cases no longer depend on n.
pub(super) fn period(expr: &Expr) -> Option<i64> {
    let mut period = BigInt::from(1);
    for part in expr.all_parts() {
        if let Expr::Cases(_, cases) = part {
            period = num_integer::lcm(period, cases.len().into());
        }
        let rounded = part.is_rounding().then(|| Polynomial::of(&part.unrounded())).flatten();
        for size in rounded.iter().flat_map(|polynomial| polynomial.coefficients().iter().skip(1)) {
            period = num_integer::lcm(period, size.denom().clone());
        }
    }
    period.try_into().ok()
}

struct Checker<'a> {
    recurrence: &'a Recurrence,
    scope: Scope<'a>,
}

/// Each term's function and argument, outside sums.
fn terms<'a>(expr: &'a Expr, found: &mut Vec<(&'a str, &'a Expr)>) {
    match expr {
        Expr::Term(name, argument) => found.push((name, argument)),
        Expr::Series(_) => {}
        _ => expr.parts().into_iter().for_each(|part| terms(part, found)),
    }
}

impl Checker<'_> {
    fn terms(&self) -> Vec<(&str, &Expr)> {
        let mut found = Vec::new();
        self.recurrence.rules.iter().for_each(|rule| terms(&rule.right, &mut found));
        found
    }

    /// Whether from `start` on the rule asks only for values that the hypothesis covers. Each kind of
    /// argument that passes grows with n, and more slowly, so it is enough to look at `start`.
    fn stays_within(&self, first: &BigInt, start: &BigInt) -> bool {
        let is_covered = |(_, argument): (&str, &Expr)| {
            let kind = Argument::of(argument);
            let at = value_at(argument, start.clone())
                .ok()
                .and_then(|value| value.exact()?.to_integer());
            let is_smaller = |at: &BigInt| at < start || kind == Argument::Back(0);
            kind != Argument::Other && at.is_some_and(|at| at >= *first && is_smaller(&at))
        };
        start > first && self.terms().into_iter().all(is_covered)
    }

    fn step_holds(&self, domain: Domain, start: &BigInt) -> Option<bool> {
        let is_on = |kind: &dyn Fn(Argument) -> bool| {
            self.terms().iter().all(|term| kind(Argument::of(term.1)))
        };
        let power =
            |base: u32| NormalForm::monomial(&start.clone().into(), i64::from(base).into(), []);
        match domain {
            Domain::Powers { base, .. } => {
                let (at, next) = (power(base), NormalForm::constant(i64::from(base)));
                let is_next = |(_, argument): &(&str, &Expr)| {
                    let argument = self.scope.with('n', at.clone()).form(argument);
                    argument
                        .and_then(|form| form.times(&next)?.minus(&at))
                        .is_some_and(|difference| difference.is_zero())
                };
                Some(self.terms().iter().all(is_next) && self.leaves_nothing(at.clone())?)
            }
            Domain::Towers { .. } => {
                let tower = NormalForm::monomial(
                    &1.into(),
                    1.into(),
                    [(Atom::Tower, start.bits() as i64 - 1)],
                );
                let is_next = |root| root == Argument::Root(ratio(1, 2));
                Some(is_on(&is_next) && self.leaves_nothing(tower)?)
            }
            Domain::From(_) if self.recurrence.main().right.has(&is_history) => {
                self.history_holds(start)
            }
            Domain::From(_) => match rounded_logarithm(self.scope.claims[0].1) {
                Some(kind) => for_all_digits(kind, |digits, at| {
                    let scope = Scope { digits: Some(digits), ..self.scope.clone() };
                    Checker { recurrence: self.recurrence, scope }.leaves_nothing(at)
                }),
                None => self.holds_in_each_class(start),
            },
        }
    }

    /// With ⌊n/b⌋ in the rule or the claim, each remainder of n is a case of its own.
    fn holds_in_each_class(&self, start: &BigInt) -> Option<bool> {
        let rules = self.recurrence.rules.iter().map(|rule| &rule.right);
        let formulas = rules.chain(self.scope.claims.iter().map(|claim| claim.1));
        let modulus = period(&Expr::List(formulas.cloned().collect()))?;
        (0..u8::try_from(modulus).ok()?).try_fold(true, |holds, rest| {
            Some(holds && self.leaves_nothing(NormalForm::line(modulus, start + rest))?)
        })
    }

    fn leaves_nothing(&self, at: NormalForm) -> Option<bool> {
        let scope = self.scope.with('n', at);
        self.recurrence.rules.iter().try_fold(true, |holds, rule| {
            Some(holds && scope.form(&rule.left())?.minus(&scope.form(&rule.right)?)?.is_zero())
        })
    }

    /// For T(n) = f(n) + g(n)·Σ, the claim says what the sum must be. That must be so at `start`, and
    /// must then grow by just its next term.
    fn history_holds(&self, start: &BigInt) -> Option<bool> {
        let [rule] = &self.recurrence.rules[..] else { return None };
        let [(Expr::Series(series), _)] = &LinearForm::of(&rule.right)?.terms[..] else {
            return None;
        };
        let is_plain =
            series.body == rule.at(Expr::Symbol(series.index)) && !series.from.has_symbol('n');
        let at = |offset: i64| self.scope.with('n', NormalForm::line(1, start + offset));
        let implied_sum = |scope: Scope<'_>| {
            let right = |sum| {
                Scope { history: Some(NormalForm::constant(sum)), ..scope.clone() }
                    .form(&rule.right)
            };
            let (cost, weight) = (right(0)?, right(1)?.minus(&right(0)?)?);
            scope.form(&rule.left())?.minus(&cost)?.times(&weight.inverse()?)
        };
        let growth = implied_sum(at(1))?.minus(&implied_sum(at(0))?)?;
        let grows_right = growth.minus(&at(0).form(&rule.left())?)?.is_zero();
        let first = TermValues::new(self.recurrence).get(0, start.clone()).ok()?;
        let starts_right =
            first.exact().is_some() && value_at(self.scope.claims[0].1, start.clone()) == Ok(first);
        let is_begun = value_at(&series.from, 0).ok()?.exact()?.to_integer()? <= *start;
        Some(
            is_plain
                && is_begun
                && Argument::of(&series.to) == Argument::Back(1)
                && grows_right
                && starts_right,
        )
    }
}

fn is_history(expr: &Expr) -> bool {
    matches!(expr, Expr::Series(_)) && expr.has_term()
}
