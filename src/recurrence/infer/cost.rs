//! A formula for a call's own cost: exact where one fits, and else its order of growth.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use crate::recurrence::algebra::{Polynomial, Surd, solve_linear};
use crate::recurrence::formula::{Base, Expr, Operation, Rational, n};

/// Something that a cost may hold a multiple of.
#[derive(Clone, Copy)]
enum Piece {
    Power(u32),
    /// ⌊n/2⌋ to this power.
    Half(u32),
    /// nᵖ·bⁿ⁻¹
    Exponential(u32, u32),
    /// (n + k)!
    Factorial(i64),
    Digits,
}

use Piece::{Digits, Exponential, Factorial, Half, Power};

/// The simplest come first.
const RECIPES: [&[Piece]; 14] = [
    &[Power(0)],
    &[Power(1), Power(0)],
    &[Power(2), Power(1), Power(0)],
    &[Power(1), Half(1), Power(0)],
    &[Exponential(0, 2), Power(0)],
    &[Factorial(0), Factorial(-1), Power(0)],
    &[Digits, Power(0)],
    &[Exponential(0, 3), Power(0)],
    &[Exponential(0, 2), Power(1), Power(0)],
    &[Exponential(1, 2), Exponential(0, 2), Power(0)],
    &[Half(2), Half(1), Power(0)],
    &[Power(3), Power(2), Power(1), Power(0)],
    &[Factorial(1), Factorial(0), Factorial(-1), Power(0)],
    &[Factorial(0), Power(1), Power(0)],
];

impl Piece {
    fn at(self, size: i64) -> Option<BigInt> {
        let small = |value: i64| u32::try_from(value).ok().filter(|&it| it < 200);
        Some(match self {
            Power(power) => BigInt::from(size).pow(power),
            Half(power) => BigInt::from(size.div_euclid(2)).pow(power),
            Exponential(power, base) => {
                Power(power).at(size)? * BigInt::from(base).pow(small(size - 1)?)
            }
            Factorial(more) => (1..=small(size + more)?).map(BigInt::from).product(),
            Digits => size.checked_ilog2()?.into(),
        })
    }

    /// 2·2ⁿ⁻¹ is written 2ⁿ.
    fn multiple(self, times: &Rational) -> Expr {
        if let Exponential(power, base) = self
            && let rest = times / BigInt::from(base)
            && rest.is_integer()
        {
            return (Power(power).written() * Expr::from(i64::from(base)).pow(n())).times(&rest);
        }
        self.written().times(times)
    }

    fn written(self) -> Expr {
        match self {
            Power(power) => n().pow(i64::from(power)),
            Half(power) => (n() / 2).apply(Operation::Floor).pow(i64::from(power)),
            Exponential(power, base) => {
                Power(power).written() * Expr::from(i64::from(base)).pow(n() - 1)
            }
            Factorial(more) => (n() + more).apply(Operation::Factorial),
            Digits => n().log(2).apply(Operation::Floor),
        }
    }
}

pub(super) struct ExactCost {
    pub written: Expr,
    /// How many more points there were than it took to fix the formula.
    pub spare_points: usize,
}

/// A polynomial needs one point to spare unless it is a constant, and any other formula needs two.
pub(super) fn exact(points: &[(i64, u64)]) -> Option<ExactCost> {
    RECIPES.iter().enumerate().find_map(|(index, recipe)| {
        let spare_points = points.len().checked_sub(recipe.len())?;
        (spare_points >= [0, 1, 1].get(index).copied().unwrap_or(2)).then_some(())?;
        let values = |size| recipe.iter().map(|piece| piece.at(size)).collect::<Option<Vec<_>>>();
        let equation = |&(size, cost): &(i64, u64)| {
            Some(values(size)?.into_iter().chain([cost.into()]).map(Surd::from).collect())
        };
        let equations =
            points.iter().take(recipe.len() + 3).map(equation).collect::<Option<_>>()?;
        let sizes: Vec<Rational> =
            solve_linear(equations)?.iter().map(Surd::to_rational).collect::<Option<_>>()?;
        // Whole numbers keep this quick on a chain of thousands of sizes.
        let scale: BigInt = sizes.iter().map(Rational::denom).product();
        let whole: Vec<BigInt> = sizes.iter().map(|size| (size * &scale).to_integer()).collect();
        let holds = |&(size, cost): &(i64, u64)| {
            let sum =
                |values: Vec<BigInt>| values.iter().zip(&whole).map(|(it, times)| it * times).sum();
            values(size).map(sum) == Some(&scale * cost)
        };
        // A formula that falls would turn negative at some size that was not tried.
        let falls = sizes.iter().find(|size| !size.is_zero()).is_some_and(Signed::is_negative);
        if falls || !points.iter().all(holds) {
            return None;
        }
        let terms = recipe.iter().zip(&sizes).map(|(piece, size)| piece.multiple(size));
        let sum = Expr::sum(terms.filter(|term| !term.is_zero()));
        let written = Polynomial::of(&sum).map_or(sum, |polynomial| polynomial.written(&n()));
        Some(ExactCost { written, spare_points })
    })
}

/// nᵖ·(log n)ᵠ
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CostOrder {
    power: i32,
    logs: i32,
}

impl CostOrder {
    /// From the costs at three sizes that each double the one before. What the second doubling adds,
    /// over what the first adds, is 2ᵖ whatever the constants are.
    pub fn of(sizes: [i64; 3], [small, middle, large]: [u64; 3]) -> Option<CostOrder> {
        // Uneven data can bend a linear cost as far as a logarithm would, but only a logarithm
        // keeps adding to the cost of each item.
        let gain = large as f64 / sizes[2] as f64 - small as f64 / sizes[0] as f64;
        let (first, second) = (middle as f64 - small as f64, large as f64 - middle as f64);
        let (power, logs) = match second / first {
            _ if first.abs() <= 1.0 && second.abs() <= 1.0 && first + second < 2.0 => (0, 0),
            _ if first <= 0.0 => return None,
            0.8..=1.25 => (0, 1),
            1.7..=2.2 => (1, 0),
            2.2..=2.6 if gain < 0.3 => (1, 0),
            2.25..=2.6 if gain > 0.7 => (1, 1),
            3.3..=4.4 => (2, 0),
            6.3..=8.8 => (3, 0),
            _ => return None,
        };
        Some(CostOrder { power, logs })
    }

    pub fn at(self, size: f64) -> f64 {
        size.powi(self.power) * size.max(2.0).log2().powi(self.logs)
    }

    pub fn written(self) -> Expr {
        let log = n().apply(Operation::Log(Base::Any));
        n().pow(i64::from(self.power)) * log.pow(i64::from(self.logs))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(cost: impl Fn(u64) -> u64) -> Option<String> {
        let points: Vec<_> = (1..=8).map(|size| (size as i64, cost(size))).collect();
        exact(&points).map(|cost| cost.written.to_plain())
    }

    #[test]
    fn costs_are_exact_or_absent() {
        assert_eq!(fitted(|size| 2 * size + 1).unwrap(), "2*n+1");
        assert_eq!(fitted(|size| 3 * (size / 2) + 1).unwrap(), "3*floor(n/2)+1");
        assert_eq!(fitted(|size| (1 << (size - 1)) + 1).unwrap(), "2^(n-1)+1");
        assert_eq!(fitted(|size| 9 - size), None);
        assert_eq!(fitted(|size| size * size % 7), None);
    }

    #[test]
    fn an_order_is_read_from_two_doublings() {
        let order =
            |costs| CostOrder::of([16, 32, 64], costs).map(|order| order.written().to_plain());
        assert_eq!(order([23, 47, 96]).unwrap(), "n");
        assert_eq!(order([64, 160, 384]).unwrap(), "n*log2(n)");
        assert_eq!(order([26, 47, 96]).unwrap(), "n");
        assert_eq!(order([4, 4, 4]).unwrap(), "1");
        assert_eq!(order([4, 6, 12]), None);
    }
}
