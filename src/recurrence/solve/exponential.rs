//! Sums of c·nʲ·rⁿ, which hold the answer to most of a course's recurrences.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};
use tiny_sort::stable::{sort_by, sort_by_key};

use crate::recurrence::algebra::{Polynomial, Surd, exact_log, with_surd};
use crate::recurrence::evaluate::constant;
use crate::recurrence::formula::{Expr, Linear, Rational, integer, n};
use crate::recurrence::growth::{Growth, Order};

/// nʲ·rⁿ
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mode {
    pub base: Surd,
    pub power: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Exponentials(pub BTreeMap<Mode, Surd>);

const MOST_MODES: usize = 24;

impl Mode {
    pub fn at(&self, at: i64) -> Option<Surd> {
        Some(&self.base.powi(at)? * &Surd::from(BigInt::from(at).pow(self.power as u32)))
    }

    pub fn written(&self) -> Expr {
        n().pow(self.power as i64) * Expr::from(&self.base).pow(n())
    }
}

impl FromIterator<(Mode, Surd)> for Exponentials {
    fn from_iter<T: IntoIterator<Item = (Mode, Surd)>>(terms: T) -> Self {
        let mut sum = BTreeMap::<Mode, Surd>::new();
        for (mode, size) in terms {
            let total = sum.entry(mode).or_default();
            *total = &*total + &size;
        }
        sum.retain(|_, size| !size.is_zero());
        Exponentials(sum)
    }
}

impl Exponentials {
    fn single(size: Surd, base: Surd, power: usize) -> Self {
        [(Mode { base, power }, size)].into_iter().collect()
    }

    pub fn of(expr: &Expr) -> Option<Self> {
        let one = Exponentials::single(1.into(), 1.into(), 0);
        match expr {
            _ if !expr.has_symbol('n') => {
                Some(Exponentials::single(constant(expr)?.exact()?.clone(), 1.into(), 0))
            }
            Expr::Symbol(_) => Some(Exponentials::single(1.into(), 1.into(), 1)),
            Expr::Negative(inner) => {
                Exponentials::of(&Expr::Product(vec![(-1).into(), (**inner).clone()]))
            }
            Expr::Sum(terms) => {
                let terms: Vec<_> = terms.iter().map(Exponentials::of).collect::<Option<_>>()?;
                terms.into_iter().flat_map(|term| term.0).collect::<Self>().times(&one)
            }
            Expr::Product(factors) => {
                factors.iter().try_fold(one, |all, factor| all.times(&Exponentials::of(factor)?))
            }
            Expr::Quotient(above, below) => {
                let [(Mode { base, power: 0 }, size)] =
                    &Vec::from_iter(Exponentials::of(below)?.0)[..]
                else {
                    return None;
                };
                Exponentials::of(above)?.times(&Exponentials::single(
                    size.inverse()?,
                    base.inverse()?,
                    0,
                ))
            }
            Expr::Power(base, exponent) if exponent.has_symbol('n') => {
                let base = constant(base)?.exact().filter(|value| !value.is_zero())?.clone();
                let line = Polynomial::of(exponent).filter(|line| line.degree() <= 1)?;
                let (size, base) =
                    (base.pow(&line.coefficient(0))?, base.pow(&line.coefficient(1))?);
                Exponentials::single(size, base, 0).times(&one)
            }
            Expr::Power(base, exponent) => {
                let times = constant(exponent)?
                    .exact()?
                    .to_i64()
                    .filter(|power| (0..=16).contains(power))?;
                let base = Exponentials::of(base)?;
                (0..times).try_fold(one, |all, _| all.times(&base))
            }
            _ => None,
        }
    }

    fn times(&self, other: &Exponentials) -> Option<Self> {
        let pairs = self.0.iter().flat_map(|left| other.0.iter().map(move |right| (left, right)));
        let product: Exponentials = pairs
            .map(|((left, size), (right, more))| {
                (
                    Mode { base: &left.base * &right.base, power: left.power + right.power },
                    size * more,
                )
            })
            .collect();
        let is_short =
            |surd: &Surd, most| surd.bits().0 + surd.bits().1 <= most && surd.parts().len() <= 4;
        let is_small = |(mode, size): (&Mode, &Surd)| {
            mode.power <= 16 && is_short(&mode.base, 64) && is_short(size, 4096)
        };
        (product.0.len() <= MOST_MODES && product.0.iter().all(is_small)).then_some(product)
    }

    pub fn at(&self, at: i64) -> Option<Surd> {
        self.0
            .iter()
            .try_fold(Surd::default(), |sum, (mode, size)| Some(&sum + &(size * &mode.at(at)?)))
    }

    /// Each base with its polynomial's coefficients, the largest base first.
    pub fn by_base(&self) -> Vec<(Surd, Vec<Surd>)> {
        let mut groups = BTreeMap::<Surd, Vec<Surd>>::new();
        for (mode, size) in &self.0 {
            let coefficients = groups.entry(mode.base.clone()).or_default();
            coefficients.resize(mode.power, Surd::default());
            coefficients.push(size.clone());
        }
        let mut groups = Vec::from_iter(groups);
        groups.reverse();
        sort_by(&mut groups, |(left, _), (right, _)| {
            right.magnitude().total_cmp(&left.magnitude())
        });
        // Conjugates stay together, so a constant goes last once anything outgrows it.
        if groups.first().is_some_and(|(base, _)| base.magnitude() > 1.0) {
            sort_by_key(&mut groups, |(base, _)| base.is_one());
        }
        groups
    }

    /// As a person would leave it: 2ⁿ⁺¹ − 1, (3ⁿ − 1)/2, n(n + 1)/2.
    pub fn written(&self) -> Expr {
        let spread = self.written_times(&BigInt::one());
        let below = self.0.values().fold(BigInt::one(), |all, size| all.lcm(&size.denominator()));
        let is_rational = self.0.values().all(|size| size.to_rational().is_some());
        let together = self.written_times(&below) / &below;
        let length = |expr: &Expr| expr.to_linear(Linear::Unicode).chars().count();
        let is_shorter = length(&together) <= length(&spread);
        if is_rational && is_shorter && self.by_base().len() > 1 { together } else { spread }
    }

    fn written_times(&self, factor: &BigInt) -> Expr {
        let (factor, groups) = (Surd::from(factor.clone()), self.by_base());
        let group = |(base, coefficients): &(Surd, Vec<Surd>)| {
            let scaled: Vec<Surd> = coefficients.iter().map(|size| size * &factor).collect();
            match scaled
                .iter()
                .map(Surd::to_rational)
                .collect::<Option<Vec<_>>>()
                .map(Polynomial::new)
            {
                Some(polynomial) if base.is_one() && groups.len() > 1 => polynomial.expanded(&n()),
                Some(polynomial) if base.is_one() => polynomial.written(&n()),
                Some(polynomial) => {
                    let (content, factors) = polynomial.factored(&n());
                    with_exponential(&content, factors, base)
                }
                None => Expr::sum(scaled.iter().enumerate().rev().map(|(power, size)| {
                    with_surd(size, Mode { base: base.clone(), power }.written())
                })),
            }
        };
        Expr::sum(groups.iter().map(group)).led_by_plus()
    }

    /// The bound is tight only if one term outweighs the others that grow as fast, since the sum
    /// could otherwise keep falling back.
    pub fn order(&self) -> Option<Order> {
        let growth = |mode: &Mode| {
            let square =
                mode.base.parts().map(|(root, size)| size * size * root.abs()).sum::<Rational>();
            let size = match mode.base.is_real() {
                true if mode.base.is_positive() => mode.base.clone(),
                true => -&mode.base,
                false => Surd::sqrt(&square)
                    .filter(|size| (size.to_f64() - mode.base.magnitude()).abs() < 1e-9)?,
            };
            Some(Growth::exponential(size).times(&Growth::power(0, mode.power as i64)))
        };
        let growths: Vec<Growth> = self.0.keys().map(growth).collect::<Option<_>>()?;
        let top = growths.iter().max_by(|left, right| left.compare(right))?;
        let leaders =
            self.0.values().zip(&growths).filter(|(_, growth)| growth.compare(top).is_eq());
        let sizes: Vec<f64> = leaders.map(|(size, _)| size.magnitude()).collect();
        let largest = sizes.iter().copied().fold(0.0, f64::max);
        Some(Order::new(top.clone(), 2.0 * largest > sizes.iter().sum::<f64>() * (1.0 + 1e-9)))
    }
}

/// Powers of the base move from the coefficient into the exponent: 2·2ⁿ is 2ⁿ⁺¹.
fn with_exponential(content: &Rational, factors: Expr, base: &Surd) -> Expr {
    let whole = base.to_integer().filter(|whole| *whole > BigInt::one());
    let shift = whole.and_then(|base| {
        let log = |part: &BigInt| {
            exact_log(&part.abs().into(), &integer(base.clone())).filter(Rational::is_integer)
        };
        let down = log(content.denom())?;
        Surd::from(log(content.numer()).unwrap_or_default() - down).to_i64()
    });
    let shift = shift.unwrap_or(0);
    let rest = base
        .powi(-shift)
        .and_then(|ratio| ratio.to_rational())
        .map_or(content.clone(), |ratio| content * ratio);
    match base
        .inverse()
        .and_then(|inverse| inverse.to_integer())
        .filter(|inverse| *inverse > BigInt::one())
    {
        Some(below) => (factors / Expr::from(&below).pow(n())).times(&rest),
        None => (factors * Expr::from(base).pow(n() + shift)).times(&rest),
    }
}
