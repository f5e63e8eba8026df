//! Costs as sums of c·nᵖ·(log n)ʲ·(log log n)ˡ, and the way to and from n = bᵏ.

use num_traits::{ToPrimitive, Zero};
use tiny_sort::stable::sort_by_key;

use crate::recurrence::algebra::{Surd, exact_log, with_surd};
use crate::recurrence::evaluate::constant;
use crate::recurrence::formula::{Expr, Operation, Rational, integer, n, ratio};

#[derive(Clone)]
pub(super) struct PowerLog {
    pub size: Surd,
    /// The exponents of n, log n and log log n.
    pub powers: [Rational; 3],
}

impl PowerLog {
    fn new(size: Surd, depth: usize, power: i64) -> Self {
        let mut powers = [0, 0, 0].map(integer);
        powers[depth] = integer(power);
        PowerLog { size, powers }
    }

    /// The terms of `expr` where n is a power of `base`, with every logarithm to that base.
    pub fn terms(expr: &Expr, base: u32) -> Option<Vec<PowerLog>> {
        let terms = |part: &Expr| PowerLog::terms(part, base);
        let one = vec![PowerLog::new(1.into(), 0, 0)];
        match expr {
            _ if !expr.has_symbol('n') => {
                Some(vec![PowerLog::new(constant(expr)?.exact()?.clone(), 0, 0)])
            }
            Expr::Symbol(_) => Some(vec![PowerLog::new(1.into(), 0, 1)]),
            Expr::Negative(inner) => product(&terms(inner)?, &[PowerLog::new((-1).into(), 0, 0)]),
            Expr::Sum(parts) => {
                product(&parts.iter().map(terms).collect::<Option<Vec<_>>>()?.concat(), &one)
            }
            Expr::Product(parts) => {
                parts.iter().try_fold(one, |all, part| product(&all, &terms(part)?))
            }
            Expr::Quotient(above, below) => {
                product(&terms(above)?, &power(&terms(below)?, &integer(-1))?)
            }
            Expr::Power(inner, exponent) => {
                power(&terms(inner)?, &constant(exponent)?.exact()?.to_rational()?)
            }
            Expr::Apply(Operation::Root, inner) => power(&terms(inner)?, &ratio(1, 2)),
            Expr::Apply(Operation::Floor | Operation::Ceiling, inner)
                if **inner == n() / i64::from(base) =>
            {
                terms(inner)
            }
            Expr::Apply(Operation::Log(other), inner) => {
                let ([inner], other) = (&terms(inner)?[..], other.value()?) else { return None };
                let scale = exact_log(&i64::from(base).into(), &other)
                    .filter(|_| inner.powers[2].is_zero())?;
                let part = |depth: usize| {
                    PowerLog::new((&inner.powers[depth] * &scale).into(), depth + 1, 1)
                };
                product(
                    &[
                        part(0),
                        part(1),
                        PowerLog::new(exact_log(&inner.size, &other)?.into(), 0, 0),
                    ],
                    &one,
                )
            }
            _ => None,
        }
    }

    /// c·(bᵖ)ᵏ·kʲ, with n standing for k. `depth` says which of its factors is bᵏ.
    pub fn in_exponent(&self, base: u32, depth: usize) -> Option<Expr> {
        let ratio = Surd::from(i64::from(base)).pow(&self.powers[depth])?;
        let power = Some(&self.powers[depth + 1]).filter(|power| power.is_integer())?.to_i64()?;
        let is_all = (0..3)
            .all(|other| other == depth || other == depth + 1 || self.powers[other].is_zero());
        let product =
            Expr::from(&ratio).pow(n()) * n().pow(power.max(0)) / n().pow((-power).max(0));
        is_all.then(|| with_surd(&self.size, product))
    }
}

fn product(left: &[PowerLog], right: &[PowerLog]) -> Option<Vec<PowerLog>> {
    let pairs = left.iter().flat_map(|first| right.iter().map(move |second| (first, second)));
    let terms = pairs.map(|(first, second)| PowerLog {
        size: &first.size * &second.size,
        powers: [0, 1, 2].map(|depth| &first.powers[depth] + &second.powers[depth]),
    });
    let is_short = left
        .iter()
        .chain(right)
        .all(|term| !term.size.is_unwieldy() && term.size.bits().0 + term.size.bits().1 < 4096);
    (is_short && left.len() * right.len() <= 32)
        .then(|| terms.filter(|term| !term.size.is_zero()).collect())
}

fn power(terms: &[PowerLog], exponent: &Rational) -> Option<Vec<PowerLog>> {
    let times = exponent.to_i8()?;
    match terms {
        [term] => {
            let powers = term.powers.each_ref().map(|power| power * exponent);
            Some(vec![PowerLog { size: term.size.pow(exponent)?, powers }])
        }
        _ if exponent.is_integer() && times > 0 => {
            (1..times).try_fold(terms.to_vec(), |all, _| product(&all, terms))
        }
        _ => None,
    }
}

pub(super) fn raised(base: Expr, exponent: &Rational) -> Expr {
    match exponent {
        _ if *exponent < Rational::zero() => Expr::from(1) / raised(base, &-exponent),
        _ if *exponent == ratio(1, 2) => base.apply(Operation::Root),
        _ => base.pow(exponent),
    }
}

/// A formula in k, written with n for k, put in terms of `whole` = bᵏ: 3ᵏ becomes n^(log₂ 3).
pub(super) fn from_exponent(formula: &Expr, base: u32, whole: &Expr) -> Expr {
    let convert = |part: &Expr| from_exponent(part, base, whole);
    let as_power = |ratio: &Expr, exponent: &Expr| {
        let value = constant(ratio)?.exact().filter(|value| value.is_positive())?.clone();
        let scale = constant(&exponent.with('n', &0.into()))?
            .exact()?
            .to_i64()
            .and_then(|exponent| value.powi(exponent))?;
        let power = match exact_log(&value, &integer(base)) {
            Some(exponent) => raised(whole.clone(), &exponent),
            None => whole.clone().pow(ratio.clone().log(base)),
        };
        Some(with_surd(&scale, power))
    };
    formula.replace(&|part| match part {
        Expr::Symbol('n') => Some(whole.clone().log(base)),
        Expr::Power(ratio, exponent) if exponent.has_symbol('n') => as_power(ratio, exponent),
        Expr::Product(factors) => Some(gathered(factors.iter().map(convert).collect())),
        _ => None,
    })
}

/// Numbers first and logarithms last: 2n log₂ n.
pub(super) fn gathered(factors: Vec<Expr>) -> Expr {
    let (mut above, mut below) = (Vec::new(), Expr::from(1));
    for factor in factors {
        let (top, bottom) = if let Expr::Quotient(top, bottom) = factor {
            (*top, *bottom)
        } else {
            (factor, 1.into())
        };
        above.extend(if let Expr::Product(parts) = top { parts } else { vec![top] });
        below = below * bottom;
    }
    let (numbers, mut rest): (Vec<_>, Vec<_>) =
        above.into_iter().partition(|factor| !factor.has_symbol('n'));
    let is_log = |factor: &Expr| matches!(factor, Expr::Apply(Operation::Log(_), inner) if inner.has_symbol('n'));
    sort_by_key(&mut rest, |factor| (factor.has(&is_log), is_log(factor)));
    let number = Expr::product(numbers);
    let number =
        constant(&number).and_then(|value| value.exact().map(Expr::from)).unwrap_or(number);
    number * Expr::product(rest) / below
}
