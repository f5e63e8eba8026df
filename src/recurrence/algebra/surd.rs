//! Exact numbers of the form a + b√2 + c√−3 + …, which hold every root of a quadratic.

use std::collections::BTreeMap;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};
use tiny_sort::stable::sort_by_key;

use crate::recurrence::formula::{Expr, Operation, Rational, integer, ratio};

/// Each square-free radicand with its coefficient, which is never zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::recurrence) struct Surd(BTreeMap<BigInt, Rational>);

/// Past this, finding the square factors of a radicand would take too long.
const LARGEST_RADICAND: u64 = 10_000_000_000;
/// About 120,000 digits.
const LARGEST_POWER_BITS: f64 = 400_000.0;
const LARGEST_DENOMINATOR_BITS: u64 = 25_000;
/// Each new root can double the parts of a product, so no work is done on more than these.
const MOST_PARTS: usize = 16;

/// `Rational`'s own search for a common factor is quadratic in the longer number, even against 1.
fn reduced(above: BigInt, below: BigInt) -> Rational {
    if below.is_one() {
        return integer(above);
    }
    let (short, long) =
        if above.bits() < below.bits() { (&above, &below) } else { (&below, &above) };
    let common = if short.is_zero() { long.abs() } else { short.gcd(&(long % short)) };
    Rational::new_raw(above / &common, below / common)
}

fn times(left: &Rational, right: &Rational) -> Rational {
    reduced(left.numer() * right.numer(), left.denom() * right.denom())
}

fn plus(left: &Rational, right: &Rational) -> Rational {
    let above = left.numer() * right.denom() + right.numer() * left.denom();
    reduced(above, left.denom() * right.denom())
}

impl Surd {
    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_one(&self) -> bool {
        self.0.len() == 1 && self.0.iter().all(|(root, size)| root.is_one() && size.is_one())
    }

    pub fn is_real(&self) -> bool {
        self.0.keys().all(Signed::is_positive)
    }

    pub fn is_positive(&self) -> bool {
        self.is_real()
            && self.to_rational().map_or(self.to_f64() > 0.0, |value| value.is_positive())
    }

    pub fn is_unwieldy(&self) -> bool {
        self.0.len() > MOST_PARTS
    }

    pub fn parts(&self) -> impl ExactSizeIterator<Item = (&BigInt, &Rational)> {
        self.0.iter()
    }

    pub fn to_rational(&self) -> Option<Rational> {
        let is_rational = self.0.keys().all(One::is_one);
        is_rational.then(|| self.0.values().next().cloned().unwrap_or_default())
    }

    pub fn to_integer(&self) -> Option<BigInt> {
        self.to_rational().filter(Rational::is_integer).map(|value| value.into_raw().0)
    }

    pub fn to_i64(&self) -> Option<i64> {
        self.to_integer()?.to_i64()
    }

    /// The real part of the number.
    pub fn to_f64(&self) -> f64 {
        self.component(Signed::is_positive)
    }

    pub fn magnitude(&self) -> f64 {
        self.to_f64().hypot(self.component(Signed::is_negative))
    }

    fn component(&self, is_wanted: fn(&BigInt) -> bool) -> f64 {
        let part =
            |(root, size): (&BigInt, &Rational)| Some(size.to_f64()? * root.to_f64()?.abs().sqrt());
        self.0.iter().filter(|(root, _)| is_wanted(root)).filter_map(part).sum()
    }

    /// How long its numerators and its denominators are.
    pub fn bits(&self) -> (u64, u64) {
        self.0.iter().fold((0, 0), |(above, below), (root, size)| {
            (above + size.numer().bits() + root.bits() - 1, below + size.denom().bits() - 1)
        })
    }

    pub fn denominator(&self) -> BigInt {
        self.0.values().fold(BigInt::one(), |all, size| all.lcm(size.denom()))
    }

    pub fn sqrt(value: &Rational) -> Option<Surd> {
        let whole = value.numer().abs() * value.denom();
        let (mut outside, mut inside) = (whole.sqrt(), 1);
        if &outside * &outside != whole {
            (outside, inside) =
                (BigInt::one(), whole.to_u64().filter(|&radicand| radicand <= LARGEST_RADICAND)?);
            for factor in 2..=inside.isqrt() {
                while inside.is_multiple_of(factor * factor) {
                    inside /= factor * factor;
                    outside *= factor;
                }
            }
        }
        let mut root = Surd::default();
        let radicand = BigInt::from(inside) * value.numer().signum();
        root.add_part(radicand, Rational::new(outside, value.denom().clone()));
        Some(root)
    }

    /// Multiplies by conjugates until no root is left below the line.
    pub fn inverse(&self) -> Option<Surd> {
        if let Some(value) = self.to_rational() {
            return (!value.is_zero()).then(|| value.recip().into());
        }
        if self.is_unwieldy() {
            return None;
        }
        let mut divisor = self.0.keys().next_back()?.clone();
        for root in self.0.keys() {
            divisor = Some(divisor.gcd(root)).filter(|common| !common.is_one()).unwrap_or(divisor);
        }
        let is_real = self.is_real();
        let flips = |root: &BigInt| {
            if is_real { root.is_multiple_of(&divisor) } else { root.is_negative() }
        };
        let flipped = |(root, size): (&BigInt, &Rational)| {
            (root.clone(), if flips(root) { -size } else { size.clone() })
        };
        let conjugate = Surd(self.0.iter().map(flipped).collect());
        Some(&conjugate * &(self * &conjugate).inverse()?)
    }

    pub fn over(&self, divisor: &Surd) -> Option<Surd> {
        Some(self * &divisor.inverse()?)
    }

    /// `None` if it is undefined or too long to hold.
    pub fn powi(&self, exponent: i64) -> Option<Surd> {
        let base = if exponent < 0 { self.inverse()? } else { self.clone() };
        let exponent = exponent.unsigned_abs();
        let length = base.magnitude().log2().clamp(0.0, base.bits().0 as f64);
        if length * exponent as f64 > LARGEST_POWER_BITS {
            return None;
        }
        let mut result = Surd::from(1);
        for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
            result = &result * &result;
            if exponent >> bit & 1 == 1 {
                result = &result * &base;
            }
            let (above, below) = result.bits();
            if above as f64 > 4.0 * LARGEST_POWER_BITS
                || below > LARGEST_DENOMINATOR_BITS
                || result.is_unwieldy()
            {
                return None;
            }
        }
        Some(result)
    }

    /// `None` also where the root that it needs is no surd.
    pub fn pow(&self, exponent: &Rational) -> Option<Surd> {
        let (power, degree) = (exponent.numer().to_i64()?, exponent.denom().to_u32()?);
        if degree == 1 {
            return self.powi(power);
        }
        let value = self.to_rational().filter(|value| !value.is_negative() || degree == 2)?;
        let odd = if degree.is_multiple_of(2) { degree / 2 } else { degree };
        let root =
            |number: &BigInt| Some(number.nth_root(odd)).filter(|root| root.pow(odd) == *number);
        let root = Rational::new(root(value.numer())?, root(value.denom())?);
        if odd == degree { Some(root.into()) } else { Surd::sqrt(&root) }?.powi(power)
    }

    fn add_part(&mut self, root: BigInt, size: Rational) {
        let sum = match self.0.remove(&root) {
            Some(old) => plus(&old, &size),
            None => size,
        };
        if !sum.is_zero() {
            self.0.insert(root, sum);
        }
    }
}

/// The logarithm, where it is an integer or a simple fraction.
pub(in crate::recurrence) fn exact_log(value: &Surd, base: &Rational) -> Option<Rational> {
    let log2 = |number: &BigInt| {
        let dropped = number.bits().saturating_sub(64);
        Some((number >> dropped).to_f64()?.log2() + dropped as f64)
    };
    let log = |number: &Rational| Some(log2(number.numer())? - log2(number.denom())?);
    let square = (value * value).to_rational().filter(|_| value.is_positive())?;
    let estimate = log(&square)? / 2.0 / log(base)?;
    let degree = (1..=24).find(|&degree| {
        let scaled = estimate * f64::from(degree);
        (scaled - scaled.round()).abs() < 1e-6
    })?;
    let power = (estimate * f64::from(degree)).round() as i64;
    let is_exact = Surd::from(base.clone()).powi(power)? == value.powi(degree.into())?;
    is_exact.then(|| ratio(power, degree.into()))
}

impl From<Rational> for Surd {
    fn from(value: Rational) -> Self {
        let mut surd = Surd::default();
        surd.add_part(BigInt::one(), value);
        surd
    }
}

impl From<BigInt> for Surd {
    fn from(value: BigInt) -> Self {
        integer(value).into()
    }
}

impl From<i64> for Surd {
    fn from(value: i64) -> Self {
        integer(value).into()
    }
}

/// Over one denominator: (1 + √5)/2.
impl From<&Surd> for Expr {
    fn from(value: &Surd) -> Self {
        if let Some(value) = value.to_rational() {
            return Expr::from(&value);
        }
        let below = value.denominator();
        let mut parts: Vec<_> = value.0.iter().collect();
        sort_by_key(&mut parts, |(root, _)| (root.is_negative(), root.abs()));
        let part = |(root, size): (&BigInt, &Rational)| {
            let mut factors = Expr::from(&(size * &below));
            if !root.abs().is_one() {
                factors = factors * Expr::from(&root.abs()).apply(Operation::Root);
            }
            if root.is_negative() { factors * Expr::Imaginary } else { factors }
        };
        Expr::sum(parts.into_iter().map(part)) / &below
    }
}

impl Add for &Surd {
    type Output = Surd;

    fn add(self, other: &Surd) -> Surd {
        let mut sum = self.clone();
        other.0.iter().for_each(|(root, size)| sum.add_part(root.clone(), size.clone()));
        sum
    }
}

impl Neg for &Surd {
    type Output = Surd;

    fn neg(self) -> Surd {
        Surd(self.0.iter().map(|(root, size)| (root.clone(), -size)).collect())
    }
}

impl Sub for &Surd {
    type Output = Surd;

    fn sub(self, other: &Surd) -> Surd {
        self.add(&other.neg())
    }
}

impl Mul for &Surd {
    type Output = Surd;

    fn mul(self, other: &Surd) -> Surd {
        let mut product = Surd::default();
        for (left, left_size) in &self.0 {
            for (right, right_size) in &other.0 {
                let size = times(left_size, right_size);
                if left.is_one() || right.is_one() {
                    product.add_part(left * right, size);
                    continue;
                }
                let common = left.gcd(right);
                let root = left * right / (&common * &common);
                let outside =
                    if left.is_negative() && right.is_negative() { -common } else { common };
                product.add_part(root, times(&size, &integer(outside)));
            }
        }
        product
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mixed_roots_have_inverses() {
        let root = |value| Surd::sqrt(&integer(value)).unwrap();
        let mixed = &(&root(6) + &root(10)) + &(&root(-15) + &Surd::from(1));
        assert!((&mixed * &mixed.inverse().unwrap()).is_one());
        assert_eq!(&root(-2) * &root(-8), Surd::from(-4));
    }

    #[test]
    fn logarithms_are_exact_or_absent() {
        assert_eq!(exact_log(&Surd::from(8), &integer(4)), Some(ratio(3, 2)));
        assert_eq!(exact_log(&Surd::from((1 << 40) + 1), &integer(2)), None);
    }
}
