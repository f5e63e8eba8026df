//! The substitution method: guess T(n) ≤ c·U(n), find c, and have the checker verify the induction.

mod estimate;
mod explain;

use num_traits::FromPrimitive;
use tiny_sort::stable::sort_by;

use super::{Solution, Solver};
use crate::recurrence::algebra::Polynomial;
use crate::recurrence::document::Document;
use crate::recurrence::formula::{Bound, Expr, Rational, integer, ratio};
use crate::recurrence::growth::{Growth, LeadingTerm, Real};
use crate::recurrence::problem::{LinearForm, Recurrence, is_vague};
use crate::recurrence::proof::{UpperBound, check_bound};
use crate::text::Lang;
use estimate::{Call, Estimate, Guess};

/// The inductive step must start by here.
const LATEST_START: i64 = 1000;
/// Floating point holds factorials and exponentials up to about here.
const LATEST_STEEP_START: i64 = 100;

struct Proof {
    guess: Guess,
    estimate: Estimate,
    bound: UpperBound,
    /// The rule, with the order of its cost in place of a cost that is not known exactly.
    form: LinearForm,
    /// The cost as it was given, if it was replaced.
    vague_cost: Option<Expr>,
    /// Whether the constant is known to cover the base cases too.
    covers_base: bool,
}

impl Solution {
    /// The proof of the upper bound, where there is no closed form. Empty where the method fails.
    pub fn substitution(&self, recurrence: &Recurrence, lang: Lang) -> Document {
        let is_wanted = self.claim.is_none() && recurrence.rules.len() == 1;
        let order = self.order.as_ref().filter(|order| is_wanted && order.bound != Bound::Lower);
        let proof =
            order.and_then(|order| Solver::new(recurrence, lang).prove_bound(&order.growth));
        proof.map(|proof| proof.explain(recurrence, lang)).unwrap_or_default()
    }
}

impl Solver<'_> {
    fn prove_bound(&mut self, growth: &Growth) -> Option<Proof> {
        let mut form =
            self.linear_form(self.rule).filter(|form| (1..=6).contains(&form.terms.len()))?;
        let cost_growth = LeadingTerm::of(&form.cost).map(|leading| leading.growth);
        let vague_cost =
            (is_vague(&form.cost, &['n']) || form.cost.has_term()).then(|| form.cost.clone());
        if vague_cost.is_some() {
            form.cost = estimate::in_base_two(cost_growth.as_ref()?);
        }
        // Where the plain guess leaves no room for the cost, a smaller term is taken off it.
        let whole_power = (growth.powers[0].value - 1e-9).floor().max(0.0);
        let between = (growth.powers[0].value * 4.0 - 1e-9).floor().max(0.0);
        let smaller = [
            Growth::power(0, whole_power as i64),
            Growth::power(0, ratio(between as i64, 4)),
            Growth::constant(),
        ];
        let smaller =
            cost_growth.into_iter().chain(smaller).filter(|lower| lower.compare(growth).is_lt());
        let guesses = [None]
            .into_iter()
            .chain(smaller.map(Some))
            .map(|lower| Guess { growth: growth.clone(), lower });
        for guess in guesses {
            for room in [ratio(1, 3), ratio(1, 10)] {
                let calls = Call::all(&form, &room, &guess)?;
                let Some(mut estimate) = Estimate::of(&guess, &calls) else { break };
                estimate.allow_for(&form, &calls);
                if let Some((bound, covers_base)) =
                    self.fit_constant(&form, &guess, &estimate, vague_cost.is_some())
                {
                    return Some(Proof { guess, estimate, bound, form, vague_cost, covers_base });
                }
            }
        }
        None
    }

    /// Looks for the earliest start that needs a constant at most twice as large as late sizes do.
    fn fit_constant(
        &mut self,
        form: &LinearForm,
        guess: &Guess,
        estimate: &Estimate,
        is_vague: bool,
    ) -> Option<(UpperBound, bool)> {
        let (shape, slack) = (guess.written(), estimate.slack(&Expr::from(1)));
        let is_steep = guess.growth.against_powers().is_gt();
        let (last, far) = if is_steep { (LATEST_STEEP_START, 120.0) } else { (LATEST_START, 1e12) };
        let needed = |at: f64| match (form.cost.approximate(at), slack.approximate(at)) {
            (cost, slack) if cost == 0.0 && slack >= 0.0 && !is_vague => 0.0,
            (cost, slack) if slack > 1e-9 && (cost > 0.0 || cost < 0.0 && !is_vague) => {
                cost / slack
            }
            _ => f64::INFINITY,
        };
        let allowed =
            Some((2.0 * needed(far)).max(2.0) * (1.0 + 1e-9)).filter(|size| size.is_finite())?;
        if needed(far) > 1.5 * needed(far / 2.0).max(needed(far.sqrt())).max(1.0) {
            return None;
        }
        let height = |at: i64| shape.approximate(at as f64);
        let is_rising = |at: &i64| height(*at) > 1e-9 && height(at + 1) >= height(*at);
        let positive = (1..=last)
            .rev()
            .take_while(is_rising)
            .last()?
            .max(self.recurrence.first_initial().unwrap_or(1));
        let sizes = |at: i64| {
            form.terms.iter().map(move |(term, _)| {
                (term.parts()[0].approximate(at as f64) + 1e-9).floor() as i64
            })
        };
        let is_covered = |&at: &i64| {
            needed(at as f64) <= allowed && sizes(at).all(|size| (positive..at).contains(&size))
        };
        let earliest = estimate.valid_from.max(self.recurrence.last_initial().unwrap_or(1) + 1);
        let start = (earliest..=last).rev().take_while(is_covered).last()?;
        let first = (start..=last).flat_map(sizes).min()?;
        let for_step = (start..=last).map(|at| needed(at as f64)).fold(needed(far), f64::max);
        let share = |at: i64| Some(self.values.get(0, at).ok()?.to_f64() / height(at));
        let shares: Option<Vec<f64>> = (first..start).map(share).collect();
        let shares = shares.filter(|_| !is_vague && self.recurrence.sign != '≥');
        let least = shares.iter().flatten().copied().fold(for_step.max(1.0), f64::max);
        let least = Rational::from_f64((least - 1e-6).ceil())?;
        let bound = [least.clone(), least + integer(1)].into_iter().find_map(|constant| {
            let bound = UpperBound { shape: shape.clone(), constant, first, start };
            check_bound(form, &bound, shares.is_some().then_some(&mut self.values)).then_some(bound)
        })?;
        Some((bound, shares.is_some()))
    }
}

/// Terms c·g(n), with like ones gathered.
#[derive(Clone, Default)]
struct Terms(Vec<(Real, Growth)>);

impl Terms {
    fn single(size: impl Into<Real>, growth: Growth) -> Terms {
        Terms(vec![(size.into(), growth)])
    }

    fn of(polynomial: &Polynomial) -> Terms {
        let terms = (0i64..).zip(polynomial.coefficients());
        Terms::default().plus(Terms(
            terms.map(|(power, size)| (size.clone().into(), Growth::power(0, power))).collect(),
        ))
    }

    fn plus(mut self, other: Terms) -> Terms {
        for (size, growth) in other.0 {
            match self.0.iter_mut().find(|(_, known)| known.compare(&growth).is_eq()) {
                Some((total, _)) => *total = total.plus(&size),
                None => self.0.push((size, growth)),
            }
        }
        self.0.retain(|(size, _)| size.value.abs() > 1e-12);
        sort_by(&mut self.0, |(_, left), (_, right)| right.compare(left));
        self
    }

    fn times(&self, other: &Terms) -> Terms {
        let pairs = self.0.iter().flat_map(|left| {
            other.0.iter().map(move |right| (left.0.times(&right.0), left.1.times(&right.1)))
        });
        Terms::default().plus(Terms(pairs.collect()))
    }
}
