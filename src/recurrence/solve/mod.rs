//! Solves a recurrence by the method that a lecturer would choose, and writes down the steps.

mod characteristic;
mod coupled;
mod divide;
mod dominant_root;
mod exponential;
mod first_order;
mod history;
mod induction;
mod irrational;
mod levels;
mod master;
mod power_log;
mod regularity;
mod residues;
mod rounded;
mod square_root;
mod substitution;
mod summation;
mod unrolling;

use std::collections::BTreeMap;

use num_bigint::BigInt;

pub(super) use induction::induction;

use super::algebra::{Fraction, Surd};
use super::document::{Document, say};
use super::evaluate::{Fault, value_at};
use super::formula::{Bound, Expr, Operation};
use super::growth::{LeadingTerm, Order, Real};
use super::problem::{Argument, LinearForm, Recurrence, Rule, TermValues, is_vague};
use super::proof::{self, Claim, Domain};
use crate::text::Lang;

pub(super) struct Solution {
    pub steps: Document,
    pub claim: Option<Claim>,
    /// Where the inductive step starts, if the checker accepts the proof.
    pub proved_from: Option<BigInt>,
    pub order: Option<Order>,
}

#[derive(Default)]
struct MethodResult {
    claim: Option<Claim>,
    order: Option<Order>,
}

struct Solver<'a> {
    recurrence: &'a Recurrence,
    rule: &'a Rule,
    values: TermValues<'a>,
    steps: Document,
    lang: Lang,
}

/// How many values a closed form is compared with before it is shown.
const CROSS_CHECKS: usize = 12;

pub(super) fn solve(recurrence: &Recurrence, lang: Lang) -> Solution {
    let mut solver = Solver::new(recurrence, lang);
    let found =
        solver.by_any_method().filter(|found| found.claim.iter().all(|claim| solver.agrees(claim)));
    let steps = if found.is_some() { solver.steps } else { Document::default() };
    let MethodResult { claim, order } = found.unwrap_or_default();
    let proved_from = claim.as_ref().and_then(|claim| proof::check(recurrence, claim));
    let order = order.and_then(|order| match (recurrence.bound()?, order.bound) {
        (Bound::Theta, _) => Some(order),
        (bound, Bound::Theta) => Some(Order { bound, ..order }),
        (bound, _) => (bound == Bound::Upper).then_some(order),
    });
    Solution { steps, claim, proved_from, order }
}

impl<'a> Solver<'a> {
    fn new(recurrence: &'a Recurrence, lang: Lang) -> Self {
        let (rule, values) = (recurrence.main(), TermValues::new(recurrence));
        Solver { recurrence, rule, values, steps: Document::default(), lang }
    }

    fn by_any_method(&mut self) -> Option<MethodResult> {
        if self.recurrence.rules.len() > 1 {
            return self.coupled();
        } else if let Expr::Cases(_, cases) = &self.rule.right {
            return self.by_residue(cases);
        } else if let Some(found) = self.convolution() {
            return Some(found);
        }
        let form = self.linear_form(self.rule)?;
        self.explain_fixed_terms();
        let mut arguments = Vec::new();
        for (term, coefficient) in &form.terms {
            let Expr::Term(_, argument) = term else { return self.history(&form) };
            arguments.push((Argument::of(argument), coefficient.clone()));
        }
        let is_irrational = |(_, coefficient): &(Argument, Expr)| {
            Fraction::of(coefficient).is_none() && Real::of(coefficient).is_some()
        };
        match arguments.as_slice() {
            [] => self.without_recursion(&form.cost),
            [(Argument::Back(_), _), ..] if arguments.iter().any(is_irrational) => {
                self.irrational(&arguments, &form.cost)
            }
            [(Argument::Back(1), coefficient)] => self.first_order(coefficient, &form.cost),
            [(Argument::Back(_), _), ..] => {
                self.characteristic(&characteristic::weights(&arguments)?, &form.cost)
            }
            [(Argument::Root(power), coefficient)] => {
                self.square_root(power, coefficient, &form.cost)
            }
            _ => self.divide(&form),
        }
    }

    /// A term such as T(1) is only a number, so it joins the cost.
    fn linear_form(&self, rule: &Rule) -> Option<LinearForm> {
        let right = rule.right.replace(&|part| self.recurrence.initial_value(part).cloned());
        let mut form = LinearForm::of(&right)?;
        let (fixed, terms) = form.terms.into_iter().partition(|(term, _)| is_fixed_term(term));
        form = LinearForm { terms, cost: LinearForm { terms: fixed, cost: form.cost }.written() };
        let is_fixed = |(_, coefficient): &(Expr, Expr)| !is_vague(coefficient, &['n', 'e', 'π']);

        let is_bound = self.recurrence.bound() != Some(Bound::Theta);
        Some(form).filter(|form| {
            form.terms.iter().all(|term| is_fixed(term) && (!is_bound || ends_positive(&term.1)))
        })
    }

    fn explain_fixed_terms(&mut self) {
        let Some(term) = self.rule.right.all_parts().into_iter().find(|part| is_fixed_term(part))
        else {
            return;
        };
        let known =
            self.recurrence.initial_value(term).map(|value| term.clone().equals(value.clone()));
        self.steps.heading(say!(self.lang, "A constant call", "상수인 호출"));
        self.steps.prose(say!(
            self.lang,
            "{term} does not depend on $n$, so it counts as part of the cost.",
            "{term} 항은 $n$과 무관하므로 비용의 일부로 봅니다.",
            term = known.unwrap_or(term.clone())
        ));
    }

    /// Says so where the steps go on with an exact equation in place of a vague one.
    fn explain_stand_in(&mut self, given: &Expr, taken: &Expr) {
        if given != taken {
            self.steps.prose(say!(
                self.lang,
                "Constant factors do not change the growth, so the cost {given} is taken to be {taken}.",
                "상수배는 증가율을 바꾸지 않으므로 비용 {given} 대신 {taken} 값을 씁니다.",
                given = given,
                taken = taken,
            ));
        }
    }

    /// The largest function that obeys ≤ is the one that obeys =, and likewise the smallest for ≥.
    fn explain_equality(&mut self) {
        if self.recurrence.sign != '=' {
            self.steps.prose(say!(
                self.lang,
                "The bound is reached when both sides of the rule are equal, so these steps take them to be.",
                "점화식의 양변이 같을 때 한계에 이르므로 여기서는 등식으로 봅니다."
            ));
        }
    }

    fn without_recursion(&mut self, cost: &Expr) -> Option<MethodResult> {
        let first = self.recurrence.last_exact_initial();
        let claim = first.map(|last| self.claim_from(vec![cost.clone()], last + 1));
        Some(MethodResult { claim, order: Order::of(cost) })
    }

    /// A claim that is known from `first` on, and reaches back as far as it stays true.
    fn claim_from(&mut self, formulas: Vec<Expr>, mut first: i64) -> Claim {
        let mut holds_at = |at: i64| {
            formulas.iter().enumerate().all(|(rule, formula)| {
                let pair = value_at(formula, at).ok().zip(self.values.get(rule, at).ok());
                pair.is_some_and(|(claimed, actual)| claimed.agrees_with(&actual))
            })
        };
        first -= (1..=100).take_while(|back| holds_at(first - back)).count() as i64;
        Claim { formulas, domain: Domain::From(first) }
    }

    fn agrees(&mut self, claim: &Claim) -> bool {
        let mut compared = 0;
        for point in claim.domain.points().take(CROSS_CHECKS) {
            for (rule, formula) in claim.formulas.iter().enumerate() {
                let actual = self.values.get(rule, point.clone()).map_err(|stuck| stuck.fault);
                match (value_at(formula, point.clone()), actual) {
                    (Ok(claimed), Ok(actual)) if claimed.agrees_with(&actual) => compared += 1,
                    (Err(Fault::TooLarge), _) | (_, Err(Fault::TooLarge)) => return compared >= 3,
                    _ => return false,
                }
            }
        }
        true
    }

    /// Whether the formula is never negative past the initial values, as far as sampling and its
    /// leading term can tell.
    fn is_never_negative(&self, expr: &Expr) -> bool {
        let (expr, first) =
            (representative(expr), self.recurrence.last_initial().map_or(2, |last| last + 1));
        let samples = (0..if expr.has_symbol('n') { 24 } else { 1 }).chain([50, 100, 1000]);
        let is_fine = |more| !value_at(&expr, first + more).is_ok_and(|value| value.to_f64() < 0.0);
        expr.is_zero() || ends_positive(&expr) && samples.into_iter().all(is_fine)
    }

    /// Whether nothing can cancel: no negative cost or initial value, and not all of them zero.
    /// Initial values that are left out are taken to be positive.
    fn only_adds(&self, cost: &Expr) -> bool {
        let mut initial = self.recurrence.rules.iter().flat_map(|rule| rule.initial.values());
        self.is_never_negative(cost)
            && initial.all(|value| ends_positive(value) || value.is_zero() && !cost.is_zero())
    }
}

/// Whether the formula is positive for all large n.
fn ends_positive(expr: &Expr) -> bool {
    LeadingTerm::of(expr).is_some_and(|leading| leading.is_positive())
}

fn is_fixed_term(expr: &Expr) -> bool {
    matches!(expr, Expr::Term(_, at) if !is_vague(at, &[]))
}

/// The formula with Θ(f) read as f, and each unnamed constant or unknown T(0) as 1.
fn representative(expr: &Expr) -> Expr {
    match expr {
        Expr::Apply(Operation::Order(_), inner) => representative(inner),
        Expr::Series(_) | Expr::Symbol('n') => expr.clone(),
        Expr::Symbol('e' | 'π') => expr.clone(),
        Expr::Symbol(_) | Expr::Indexed(..) => Expr::from(1),
        Expr::Term(..) if !expr.has_symbol('n') => Expr::from(1),
        Expr::Product(factors) => Expr::product(factors.iter().map(representative)),
        _ => expr.map(&representative),
    }
}

/// The closed form of S(n) = `right` from S(`first`) = `value`, for the methods that substitute.
fn closed_form_of(right: Expr, first: i64, value: &Surd, lang: Lang) -> Option<Expr> {
    let initial = BTreeMap::from([(first, Expr::from(value))]);
    let recurrence = Recurrence::of(Rule { name: "S".to_owned(), right, initial });
    let claim = Solver::new(&recurrence, lang).by_any_method()?.claim?;
    claim.formulas.into_iter().next().filter(|_| claim.domain == Domain::From(first))
}
