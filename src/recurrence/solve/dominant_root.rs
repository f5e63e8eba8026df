//! The growth of a recurrence with constant coefficients, from its largest root.

use num_traits::{Signed, ToPrimitive, Zero};

use super::Solver;
use super::characteristic::{GeneralSolution, characteristic_polynomial};
use crate::recurrence::algebra::{Polynomial, Roots, Surd};
use crate::recurrence::document::say;
use crate::recurrence::formula::{Expr, Rational, integer};
use crate::recurrence::growth::{Growth, LeadingTerm, Order, Real};

impl Solver<'_> {
    /// Initial values can cancel the largest root, so this looks at the shortest rule that the values obey.
    pub(super) fn order_from_values(
        &mut self,
        general: &GeneralSolution,
        first: i64,
    ) -> Option<Order> {
        general.particular.as_ref()?;
        let longest = general.polynomial.degree() + general.trial.len();
        let terms: Vec<Rational> = (first..)
            .take(2 * longest)
            .map(|at| self.values.exact(0, at)?.to_rational())
            .collect::<Option<_>>()?;
        let shortest = shortest_rule(&terms);
        let (size, multiplicity, is_alone) = Roots::dominant(&shortest)?;
        let growth = Growth::exponential(self.root_of_size(&shortest, size));
        Some(Order::new(growth.times(&Growth::power(0, multiplicity as i64 - 1)), is_alone))
    }

    fn root_of_size(&mut self, polynomial: &Polynomial, size: f64) -> Real {
        let roots = Roots::of(polynomial).exact.into_iter().map(|(root, _)| root);
        let mut sizes =
            roots.filter(Surd::is_real).map(|root| if root.is_positive() { root } else { -&root });
        if let Some(root) = sizes.find(|root| (root.to_f64() - size).abs() < 1e-11 * size) {
            return root.into();
        } else if (size - 1.0).abs() < 1e-11 {
            return 1.into();
        }
        self.named_root(size)
    }

    pub(super) fn named_root(&mut self, size: f64) -> Real {
        let root = Expr::Symbol('r').related('≈', Expr::rounded(size, 4));
        self.steps.prose(say!(
            self.lang,
            "The largest root that counts has size {root}.",
            "해에 나타나는 가장 큰 근의 크기는 {root}입니다.",
            root = root
        ));
        Real::named(size, Expr::Symbol('r'))
    }

    /// The larger of the largest root's powers and the cost, summed where they are alike.
    pub(super) fn order_from_rule(&mut self, weights: &[Rational], cost: &Expr) -> Option<Order> {
        let polynomial = characteristic_polynomial(weights);
        weights
            .iter()
            .try_for_each(|weight| weight.to_f64().filter(|weight| weight.abs() < 1e9).map(drop))?;
        let (size, multiplicity, _) = Roots::dominant(&polynomial)?;
        let size = self.root_of_size(&polynomial, size);
        self.order_beside_root(size, multiplicity, !weights.iter().any(Signed::is_negative), cost)
    }

    pub(super) fn order_beside_root(
        &mut self,
        size: Real,
        multiplicity: usize,
        is_monotone: bool,
        cost: &Expr,
    ) -> Option<Order> {
        let free = Growth::exponential(size);
        let repeated =
            |growth: Growth| free.times(&growth).times(&Growth::power(0, multiplicity as i64 - 1));
        if cost.is_zero() {
            return Some(Order::new(
                repeated(Growth::constant()),
                is_monotone && self.only_adds(cost),
            ));
        }
        let leading = LeadingTerm::of(cost)?;
        let relative = leading.growth.over(&free);
        let is_tight = is_monotone
            && if relative.is_summable() { self.only_adds(cost) } else { leading.is_positive() };
        let growth = if relative.against_powers().is_gt() {
            leading.growth
        } else {
            repeated(relative.summed()?)
        };
        Some(Order::new(growth, is_tight))
    }
}

/// The characteristic polynomial of the shortest linear rule that the terms obey (Berlekamp–Massey).
fn shortest_rule(terms: &[Rational]) -> Polynomial {
    let one = Polynomial::constant(integer(1));
    let (mut rule, mut earlier, mut length) = (one.clone(), one, 0);
    for index in 0..terms.len() {
        earlier = &earlier * &Polynomial::shifted_variable(integer(0));
        let error: Rational =
            (0..=length).map(|back| rule.coefficient(back) * &terms[index - back]).sum();
        if !error.is_zero() {
            let mended = &rule - &earlier.scaled(&error);
            if 2 * length <= index {
                (earlier, length) = (rule.scaled(&error.recip()), index + 1 - length);
            }
            rule = mended;
        }
    }
    Polynomial::new(rule.coefficients().iter().rev().cloned())
}
