//! The roots of a polynomial. Floating point proposes factors, and exact division confirms them.

use num_traits::{FromPrimitive, ToPrimitive};
use tiny_sort::stable::sort_by;

use super::{Polynomial, Surd};
use crate::recurrence::formula::{Rational, integer, ratio};

/// A real and an imaginary part.
type Complex = (f64, f64);

pub(in crate::recurrence) struct Roots {
    /// The largest first, each with its multiplicity.
    pub exact: Vec<(Surd, usize)>,
    /// The linear and quadratic factors that they come from.
    pub factors: Vec<(Polynomial, usize)>,
    /// What is left, whose roots take more than square roots to write.
    pub rest: Polynomial,
}

fn times(left: Complex, right: Complex) -> Complex {
    (left.0 * right.0 - left.1 * right.1, left.0 * right.1 + left.1 * right.0)
}

/// Each distinct root, by the Durand–Kerner iteration.
fn estimates(polynomial: &Polynomial) -> Vec<Complex> {
    let simple = polynomial.divided(&polynomial.gcd(&polynomial.derivative())).0;
    let monic: Vec<f64> = simple
        .coefficients()
        .iter()
        .filter_map(|coefficient| (coefficient / simple.leading()).to_f64())
        .collect();
    let degree = simple.degree();
    let bound = |(power, size): (usize, &f64)| size.abs().powf(1.0 / (degree - power) as f64);
    let radius = monic.iter().take(degree).enumerate().map(bound).fold(1.0, f64::max) * 1.1;
    let on_circle = |index| (0.4 + std::f64::consts::TAU * index as f64 / degree as f64).sin_cos();
    let mut roots: Vec<Complex> =
        (0..degree).map(|index| times((radius, 0.0), on_circle(index))).collect();
    for _ in 0..500 {
        let mut largest_move: f64 = 0.0;
        for index in 0..degree {
            let root = roots[index];
            let value = monic.iter().rev().fold((0.0, 0.0), |sum, coefficient| {
                let (real, imaginary) = times(sum, root);
                (real + coefficient, imaginary)
            });
            let others = roots.iter().enumerate().filter(|(other, _)| *other != index);
            let gaps = others.fold((1.0, 0.0), |all, (_, other)| {
                times(all, (root.0 - other.0, root.1 - other.1))
            });
            let norm = gaps.0 * gaps.0 + gaps.1 * gaps.1;
            let step = times(value, (gaps.0 / norm, -gaps.1 / norm));
            roots[index] = (root.0 - step.0, root.1 - step.1);
            largest_move = largest_move.max(step.0.hypot(step.1));
        }
        if largest_move < 1e-15 * radius {
            break;
        }
    }
    roots
}

impl Roots {
    pub fn of(polynomial: &Polynomial) -> Roots {
        let rest = polynomial.primitive().1;
        let mut roots = Roots { exact: Vec::new(), factors: Vec::new(), rest };
        if polynomial.degree() > 2 {
            let (estimates, leading) = (estimates(polynomial), roots.rest.leading());
            let rounded = |(real, imaginary): Complex| {
                let scaled = real * leading.to_f64()?;
                let is_near = imaginary.abs() < 1e-6 && (scaled - scaled.round()).abs() < 1e-3;
                Some(Rational::from_f64(scaled.round()).filter(|_| is_near)? / &leading)
            };
            for root in estimates.iter().filter_map(|&root| rounded(root)) {
                roots.take(Polynomial::shifted_variable(-root));
            }
            for (index, &first) in estimates.iter().enumerate() {
                for &second in &estimates[..index] {
                    let sum = rounded((first.0 + second.0, first.1 + second.1));
                    if let Some((sum, product)) = sum.zip(rounded(times(first, second))) {
                        roots.take(Polynomial::new([product, -sum, integer(1)]));
                    }
                }
            }
        }
        if (1..=2).contains(&roots.rest.degree()) {
            roots.take(roots.rest.scaled(&roots.rest.leading().recip()));
        }
        sort_by(&mut roots.exact, |(left, _), (right, _)| {
            let by_size = right.magnitude().total_cmp(&left.magnitude());
            by_size.then(right.to_f64().total_cmp(&left.to_f64()))
        });
        roots
    }

    /// Divides by a monic factor of degree 1 or 2, if it is one.
    fn take(&mut self, factor: Polynomial) {
        let found = if factor.degree() == 1 {
            vec![Surd::from(-factor.coefficient(0))]
        } else {
            let middle = factor.coefficient(1) * ratio(-1, 2);
            let Some(gap) = Surd::sqrt(&(&middle * &middle - factor.coefficient(0))) else {
                return;
            };
            let middle = Surd::from(middle);
            if let Some((high, low)) =
                (&middle + &gap).to_rational().zip((&middle - &gap).to_rational())
            {
                return [high, low]
                    .into_iter()
                    .for_each(|root| self.take(Polynomial::shifted_variable(-root)));
            }
            vec![&middle + &gap, &middle - &gap]
        };
        let times = self.rest.remove(&factor);
        if times > 0 {
            self.exact.extend(found.into_iter().map(|root| (root, times)));
            self.factors.push((factor.primitive().1, times));
        }
    }

    /// The size of the largest roots, their highest multiplicity, and whether just one positive root has both.
    pub fn dominant(polynomial: &Polynomial) -> Option<(f64, usize, bool)> {
        let size = |root: &Complex| root.0.hypot(root.1);
        let mut level = estimates(polynomial);
        let largest = level.iter().map(size).reduce(f64::max).filter(|size| size.is_finite())?;
        let is_largest = |root: &Complex| size(root) > largest * (1.0 - 1e-9);
        let (mut repeated, mut multiplicity) = (polynomial.clone(), 1);
        loop {
            repeated = repeated.gcd(&repeated.derivative());
            let next = estimates(&repeated);
            if !next.iter().any(is_largest) {
                level.retain(is_largest);
                return Some((largest, multiplicity, level.len() == 1 && level[0].0 > 0.0));
            }
            (level, multiplicity) = (next, multiplicity + 1);
        }
    }
}
