//! Orders of growth: (n!)ᵃ·rⁿ·nᵖ·(log n)ᵠ·(log log n)ˢ.

mod leading;
mod real;

use std::cmp::Ordering;

pub(super) use leading::LeadingTerm;
pub(super) use real::Real;

use super::formula::{Base, Bound, Expr, Operation, n, ratio};

#[derive(Clone, Debug)]
pub(super) struct Growth {
    pub factorial: Real,
    pub base: Real,
    /// The exponents of n, log n and log log n.
    pub powers: [Real; 3],
}

impl Growth {
    pub fn constant() -> Self {
        Growth::power(0, 0)
    }

    /// A power of n (`depth` 0), log n (1) or log log n (2).
    pub fn power(depth: usize, exponent: impl Into<Real>) -> Self {
        let mut powers = [0, 0, 0].map(Real::from);
        powers[depth] = exponent.into();
        Growth { factorial: 0.into(), base: 1.into(), powers }
    }

    pub fn exponential(base: impl Into<Real>) -> Self {
        Growth { base: base.into(), ..Growth::constant() }
    }

    pub fn times(&self, other: &Growth) -> Growth {
        Growth {
            factorial: self.factorial.plus(&other.factorial),
            base: self.base.times(&other.base),
            powers: [0, 1, 2].map(|depth| self.powers[depth].plus(&other.powers[depth])),
        }
    }

    pub fn pow(&self, exponent: &Real) -> Growth {
        Growth {
            factorial: self.factorial.times(exponent),
            base: self.base.pow(exponent),
            powers: self.powers.each_ref().map(|power| power.times(exponent)),
        }
    }

    pub fn over(&self, other: &Growth) -> Growth {
        self.times(&other.pow(&Real::from(-1)))
    }

    /// Whether this growth is above every power of n, below them all, or among them.
    pub fn against_powers(&self) -> Ordering {
        self.factorial.compare_with(0).then(self.base.compare_with(1))
    }

    pub fn compare(&self, other: &Growth) -> Ordering {
        let first = self.factorial.compare(&other.factorial).then(self.base.compare(&other.base));
        self.powers
            .iter()
            .zip(&other.powers)
            .fold(first, |order, (left, right)| order.then(left.compare(right)))
    }

    /// Whether terms of this growth have a finite sum over all n.
    pub fn is_summable(&self) -> bool {
        let border = Growth { powers: [-1, -1, -1].map(Real::from), ..Growth::constant() };
        self.compare(&border).is_lt()
    }

    /// The growth of its sum up to n. `None` for log log log n.
    pub fn summed(&self) -> Option<Growth> {
        if self.is_summable() {
            return Some(Growth::constant());
        } else if self.against_powers().is_gt() {
            return Some(self.clone());
        }
        let depth = self.powers.iter().position(|power| power.compare_with(-1).is_ne())?;
        let mut sum = self.clone();
        sum.powers[..=depth].iter_mut().for_each(|power| *power = power.plus(&1.into()));
        Some(sum)
    }

    pub fn written(&self) -> Expr {
        let log = |inner: Expr| inner.apply(Operation::Log(Base::Any));
        let (mut above, mut below) = (Expr::from(1), Expr::from(1));
        let mut multiply = |base: Expr, exponent: &Real| {
            let (side, size) = if exponent.value < 0.0 {
                (&mut below, exponent.times(&Real::from(-1)))
            } else {
                (&mut above, exponent.clone())
            };
            let is_root = size.to_rational() == Some(ratio(1, 2));
            *side = side.clone()
                * if is_root { base.apply(Operation::Root) } else { base.pow(size.written) };
        };
        multiply(n(), &self.powers[0]);
        multiply(self.base.written.clone().pow(n()), &1.into());
        multiply(n().apply(Operation::Factorial), &self.factorial);
        multiply(log(n()), &self.powers[1]);
        multiply(log(log(n())), &self.powers[2]);
        above / below
    }

    /// With decimals in place of a base or an exponent that is no fraction.
    pub fn rounded(&self, decimals: usize) -> Expr {
        let round = |real: &Real| match real.to_rational() {
            Some(_) => real.clone(),
            None => Real::named(real.value, Expr::rounded(real.value, decimals)),
        };
        Growth {
            base: round(&self.base),
            powers: self.powers.each_ref().map(round),
            ..self.clone()
        }
        .written()
    }
}

/// A growth, and how tight a bound it is.
#[derive(Clone, Debug)]
pub(super) struct Order {
    pub growth: Growth,
    pub bound: Bound,
}

impl Order {
    pub fn new(growth: Growth, is_tight: bool) -> Self {
        Order { growth, bound: if is_tight { Bound::Theta } else { Bound::Upper } }
    }

    /// The tight order of a formula.
    pub fn of(formula: &Expr) -> Option<Self> {
        Some(Order::new(LeadingTerm::of(formula)?.growth, true))
    }

    pub fn written(&self) -> Expr {
        self.growth.written().apply(Operation::Order(self.bound))
    }

    /// Whether it holds a root that the steps only call r or p.
    pub fn has_named_root(&self) -> bool {
        self.written().has(&|part| matches!(part, Expr::Symbol('r' | 'p')))
    }

    pub fn to_plain(&self) -> String {
        if self.has_named_root() { self.growth.rounded(12) } else { self.growth.written() }
            .to_plain()
    }
}
