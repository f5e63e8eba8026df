//! Quotients of polynomials in n.

use num_traits::{ToPrimitive, Zero};

use super::Polynomial;
use crate::recurrence::formula::{Expr, Operation, Rational, integer, n};

/// In lowest terms, with 1 as the leading coefficient below.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::recurrence) struct Fraction {
    pub above: Polynomial,
    pub below: Polynomial,
}

const HIGHEST_DEGREE: usize = 16;
const LONGEST_COEFFICIENT_BITS: u64 = 512;

impl Fraction {
    fn new(above: Polynomial, below: Polynomial) -> Option<Self> {
        let is_long = |number: &Rational| {
            number.numer().bits() + number.denom().bits() > LONGEST_COEFFICIENT_BITS
        };
        let is_large = |side: &Polynomial| {
            side.degree() > HIGHEST_DEGREE || side.coefficients().iter().any(is_long)
        };
        if below.is_zero() || is_large(&above) || is_large(&below) {
            return None;
        }
        let common = if below.degree() == 0 { below.clone() } else { above.gcd(&below) };
        let common = common.scaled(&(below.leading() / common.leading()));
        Some(Fraction { above: above.divided(&common).0, below: below.divided(&common).0 })
    }

    fn whole(above: Polynomial) -> Self {
        Fraction { above, below: Polynomial::constant(integer(1)) }
    }

    pub fn of(expr: &Expr) -> Option<Self> {
        let constant = |value: Rational| Fraction::whole(Polynomial::constant(value));
        match expr {
            Expr::Natural(value) => Some(constant(integer(value.clone()))),
            Expr::Decimal(digits) => Some(constant(Expr::decimal_value(digits)?)),
            Expr::Symbol('n') => Some(Fraction::whole(Polynomial::shifted_variable(integer(0)))),
            Expr::Apply(Operation::Brackets, inner) => Fraction::of(inner),
            Expr::Negative(inner) => Fraction::of(inner)?.times(&constant(integer(-1))),
            Expr::Sum(terms) => terms.iter().try_fold(constant(integer(0)), |sum, term| {
                let term = Fraction::of(term)?;
                let above = &(&sum.above * &term.below) + &(&term.above * &sum.below);
                Fraction::new(above, &sum.below * &term.below)
            }),
            Expr::Product(factors) => factors
                .iter()
                .try_fold(constant(integer(1)), |all, factor| all.times(&Fraction::of(factor)?)),
            Expr::Quotient(above, below) => {
                Fraction::of(above)?.times(&Fraction::of(below)?.inverse()?)
            }
            Expr::Power(base, exponent) => {
                let exponent =
                    Fraction::of(exponent)?.to_constant().filter(Rational::is_integer)?;
                let (base, times) = (Fraction::of(base)?, exponent.to_i8()?);
                let base = if times < 0 { base.inverse()? } else { base };
                (0..times.unsigned_abs()).try_fold(constant(integer(1)), |all, _| all.times(&base))
            }
            _ => None,
        }
    }

    /// The formula's value, if it is a plain number.
    pub fn constant_of(expr: &Expr) -> Option<Rational> {
        Fraction::of(expr)?.to_constant()
    }

    /// The formula in lowest terms, or as it is if it is no such quotient.
    pub fn reduce(expr: Expr) -> Expr {
        Fraction::of(&expr).map_or(expr, |fraction| fraction.written())
    }

    pub fn to_constant(&self) -> Option<Rational> {
        (self.above.degree() + self.below.degree() == 0).then(|| self.above.leading())
    }

    fn times(&self, other: &Fraction) -> Option<Self> {
        Fraction::new(&self.above * &other.above, &self.below * &other.below)
    }

    fn inverse(&self) -> Option<Self> {
        Fraction::new(self.below.clone(), self.above.clone())
    }

    pub fn written(&self) -> Expr {
        if self.below.degree() == 0 {
            return self.above.written(&n());
        }
        let ((top, above), (bottom, below)) =
            (self.above.factored(&n()), self.below.factored(&n()));
        if top.is_zero() { Expr::from(0) } else { (above / below).times(&(top / bottom)) }
    }
}

/// Works out the small sums that a substitution leaves, such as (n − 1) + 1, and nothing else.
pub(in crate::recurrence) fn tidy(expr: &Expr) -> Expr {
    expr.replace(&|part| match part {
        Expr::Sum(_) | Expr::Quotient(..) => {
            let is_plain = !part.has(&|part| {
                matches!(part, Expr::Power(..) | Expr::Product(_)) && !part.has_symbol('n')
            });
            Polynomial::of(part)
                .filter(|polynomial| is_plain && polynomial.degree() <= 1)
                .map(|polynomial| polynomial.written(&n()))
        }
        Expr::Product(factors) => Some(Expr::product(factors.iter().map(tidy))),
        _ => None,
    })
}
