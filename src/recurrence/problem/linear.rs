//! A right side as multiples of terms plus a cost, and what each term's argument does to n.

use num_traits::{One, Signed, ToPrimitive};

use crate::recurrence::algebra::{Fraction, Polynomial};
use crate::recurrence::formula::{Expr, Operation, Rational, ratio};

#[derive(Clone, Debug)]
pub(in crate::recurrence) struct LinearForm {
    /// Each term, or sum over terms, with its coefficient.
    pub terms: Vec<(Expr, Expr)>,
    pub cost: Expr,
}

impl LinearForm {
    /// `None` if terms are multiplied together, or stand inside anything but a sum.
    pub fn of(expr: &Expr) -> Option<Self> {
        let mut form = LinearForm { terms: Vec::new(), cost: Expr::from(0) };
        form.add(expr, Expr::from(1))?;
        for (_, coefficient) in &mut form.terms {
            *coefficient = Fraction::reduce(coefficient.clone());
        }
        form.terms.retain(|(_, coefficient)| !coefficient.is_zero());
        Some(form)
    }

    fn add(&mut self, expr: &Expr, factor: Expr) -> Option<()> {
        match expr {
            _ if !expr.has_term() => self.cost = self.cost.clone() + factor * expr.clone(),
            Expr::Term(_, argument) if argument.has_term() => return None,
            Expr::Term(..) | Expr::Series(_) => {
                match self.terms.iter_mut().find(|(term, _)| term == expr) {
                    Some((_, coefficient)) => *coefficient = coefficient.clone() + factor,
                    None => self.terms.push((expr.clone(), factor)),
                }
            }
            Expr::Sum(terms) => terms.iter().try_for_each(|term| self.add(term, factor.clone()))?,
            Expr::Negative(inner) => self.add(inner, -factor)?,
            Expr::Quotient(above, below) if !below.has_term() => {
                self.add(above, factor / (**below).clone())?;
            }
            Expr::Product(factors) => {
                let (unknown, known): (Vec<_>, Vec<_>) =
                    factors.iter().cloned().partition(Expr::has_term);
                let [unknown] = unknown.as_slice() else { return None };
                self.add(unknown, factor * Expr::product(known))?;
            }
            _ => return None,
        }
        Some(())
    }

    pub fn written(&self) -> Expr {
        let term = |(term, coefficient): &(Expr, Expr)| match Fraction::constant_of(coefficient) {
            Some(number) => term.clone().times(&number),
            None => coefficient.clone() * term.clone(),
        };
        Expr::sum(self.terms.iter().map(term)) + self.cost.clone()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::recurrence) enum Argument {
    /// n − k
    Back(i64),
    /// About this multiple of n, give or take a constant.
    Part(Rational),
    /// n to this power.
    Root(Rational),
    Fixed,
    Other,
}

impl Argument {
    pub fn of(argument: &Expr) -> Argument {
        let unrounded = argument.unrounded();
        if !argument.has_symbol('n') {
            return Argument::Fixed;
        }
        match (Polynomial::of(&unrounded).filter(|line| line.degree() == 1), &unrounded) {
            (Some(line), _) if line.leading().is_one() => {
                let back = Some(-line.coefficient(0))
                    .filter(|steps| steps.is_integer() && unrounded == *argument);
                back.and_then(|steps| steps.to_i32())
                    .map_or(Argument::Other, |steps| Argument::Back(steps.into()))
            }
            (Some(line), _) if line.leading().is_positive() => Argument::Part(line.leading()),
            (_, Expr::Apply(Operation::Root, inner)) if **inner == Expr::Symbol('n') => {
                Argument::Root(ratio(1, 2))
            }
            (_, Expr::Power(base, exponent)) if **base == Expr::Symbol('n') => {
                let exponent = Fraction::constant_of(exponent).filter(Signed::is_positive);
                exponent.map_or(Argument::Other, Argument::Root)
            }
            _ => Argument::Other,
        }
    }
}
