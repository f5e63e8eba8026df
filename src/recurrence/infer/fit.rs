//! Finds the general rule behind one function's equations, and any rival that fits them too.

use tiny_sort::stable::{sort, sort_by_key};

use super::observe::{Observation, Observations, Part};
use super::pattern::Pattern;
use super::{Quantity, Terms, cost, returns};
use crate::recurrence::algebra::Polynomial;
use crate::recurrence::formula::{Expr, n};
use crate::recurrence::problem::LinearForm;

/// The smallest sizes may follow no rule, as when a cache is still empty. They become initial values.
const MOST_EXCEPTIONS: usize = 5;
const FEWEST_ROWS_AFTER_EXCEPTIONS: usize = 3;
const FEWEST_ROWS_FOR_A_RARE_PATTERN: usize = 10;

pub(in crate::recurrence) struct Fit {
    /// The smallest size that follows the rule.
    pub first: i64,
    /// As the code does it: F(n−1) + 1 + F(n−1).
    pub spelt_out: Expr,
    pub rival: Option<Rival<Expr>>,
    /// How many more equations there are than it took to fix the rule.
    pub spare_rows: usize,
    /// The first size at which the program's integers overflow.
    pub overflow: Option<i64>,
}

/// Another right side that fits.
#[derive(Clone)]
pub(in crate::recurrence) struct Rival<T> {
    pub right: T,
    /// The smallest size at which the two part.
    pub size: i64,
    /// It differs only in how it rounds, so the growth is the same.
    pub is_alike: bool,
}

/// The calls on a right side.
pub(super) struct Calls {
    pub terms: Vec<Expr>,
    rival: Option<Rival<Vec<Expr>>>,
}

/// What is known apart from the equations.
#[derive(Clone, Copy)]
pub(super) struct Fitter {
    pub terms: Terms,
    pub is_extent: bool,
    /// Whether the source has a division, if it is known.
    pub divides: Option<bool>,
    /// The calls print Hanoi's moves, so their size falls by steps.
    pub is_game: bool,
}

pub(in crate::recurrence) fn collected(right: &Expr) -> Expr {
    let Some(mut form) = LinearForm::of(right) else { return right.clone() };
    form.cost = Polynomial::of(&form.cost).map_or(form.cost, |cost| cost.written(&n()));
    form.written()
}

impl Fitter {
    pub fn fit(self, observations: &Observations, function: usize) -> Option<Fit> {
        self.after_exceptions(&observations.of_function(function), |rows| {
            let calls = self.calls(rows)?;
            let mut fit = match self.terms.quantity {
                Quantity::Returns => returns::fit(observations, rows, &calls)?,
                _ => with_cost(rows, &calls)?,
            };
            if let Some(Rival { right, size, is_alike }) = calls.rival {
                // Equal terms may have different rivals, so they are replaced in turn.
                let mut rivals = calls.terms.iter().zip(right).peekable();
                let swapped = |term: Expr| match rivals
                    .next_if(|(it, _)| term.has(&|part| part == *it))
                {
                    Some((old, new)) => term.replace(&|part| (part == old).then(|| new.clone())),
                    None => term,
                };
                let right = Expr::sum(fit.spelt_out.clone().into_terms().into_iter().map(swapped));
                fit.rival = Some(Rival { right: collected(&right), size, is_alike });
            }
            Some(fit)
        })
    }

    /// Tries `fit` on the rows after the base cases, and then without the first few of them.
    pub fn after_exceptions<T>(
        self,
        all: &[&Observation],
        fit: impl Fn(&[&Observation]) -> Option<T>,
    ) -> Option<T> {
        let after_bases = all.iter().rposition(|row| row.is_base()).map_or(0, |last| last + 1);
        let first_recursive = all.iter().position(|row| !row.is_base())?;
        (after_bases..all.len()).find_map(|start| {
            let (rows, exceptions) = (&all[start..], start - first_recursive);
            let fewest =
                if exceptions > 0 { exceptions.max(FEWEST_ROWS_AFTER_EXCEPTIONS) } else { 1 };
            (exceptions <= MOST_EXCEPTIONS && rows.len() >= fewest).then(|| fit(rows))?
        })
    }

    pub fn calls(self, rows: &[&Observation]) -> Option<Calls> {
        self.fixed_calls(rows)
            .or_else(|| self.repeated_call(rows))
            .or_else(|| self.every_smaller(rows))
    }

    /// The patterns that give `smaller` for each row, the likeliest first. The source proposes:
    /// code without a division halves nothing, unless no other pattern fits.
    fn patterns(
        self,
        rows: &[&Observation],
        smaller: impl Fn(&Observation) -> Option<i64>,
    ) -> Vec<Pattern> {
        let Some((size, last)) = rows.last().and_then(|row| Some((row.size, smaller(row)?))) else {
            return Vec::new();
        };
        let fits =
            |pattern: &Pattern| rows.iter().all(|row| smaller(row) == Some(pattern.at(row.size)));
        let mut fitting: Vec<_> = Pattern::candidates(size, last).filter(fits).collect();
        if fitting.is_empty() && rows.len() >= FEWEST_ROWS_FOR_A_RARE_PATTERN {
            fitting.extend(Pattern::rare_candidates(size, last).find(fits));
        }
        if self.divides == Some(false) && !fitting.iter().all(|it| it.needs_division()) {
            fitting.retain(|pattern| !pattern.needs_division());
        } else if self.is_game {
            sort_by_key(&mut fitting, |pattern| pattern.needs_division());
        }
        fitting
    }

    /// Every size makes the same number of calls, and each place in the order has its pattern.
    fn fixed_calls(self, rows: &[&Observation]) -> Option<Calls> {
        const MOST_CALLS: usize = 64;
        let last = rows.last()?;
        let is_alike =
            |row: &&Observation| row.calls().map(|call| call.0).eq(last.calls().map(|call| call.0));
        if last.calls().count() > MOST_CALLS || !rows.iter().all(is_alike) {
            return None;
        }
        let (mut terms, mut rivals, mut parting, mut is_alike) =
            (Vec::new(), Vec::new(), None::<i64>, true);
        for (index, (function, smaller)) in last.calls().enumerate() {
            let mut fitting = self.patterns(rows, |row| Some(row.calls().nth(index)?.1));
            if last.calls().all(|call| call.1 == smaller) && !self.is_game {
                let is_second_half = self.is_extent && index == 1 && last.calls().count() == 2;
                sort_by_key(&mut fitting, |pattern| {
                    !pattern.is_likeliest(last.size, is_second_half)
                });
            }
            let (&best, others) = fitting.split_first()?;
            // Every small size has ⌊n/100⌋ = 0, which is no reason to doubt a call of size 0.
            let others = if best == Pattern::Fixed(0) && rows.len() >= 5 { &[] } else { others };
            let rivals_here = others.iter().filter_map(|&other| {
                let mut sizes = (0..400).map(|more| rows[0].size.saturating_add(more));
                Some((other, sizes.find(|&size| other.at(size) != best.at(size))?))
            });
            let rival = rivals_here.min_by_key(|(other, _)| other.is_like(best));
            parting = parting.into_iter().chain(rival.map(|found| found.1)).min();
            is_alike &= rival.is_none_or(|(other, _)| other.is_like(best));
            terms.push(self.terms.term(function, best.written()));
            rivals.push(self.terms.term(function, rival.map_or(best, |found| found.0).written()));
        }
        Some(Calls { terms, rival: parting.map(|size| Rival { right: rivals, size, is_alike }) })
    }

    /// A loop makes the same call a number of times that depends on the size.
    fn repeated_call(self, rows: &[&Observation]) -> Option<Calls> {
        let (function, _) = rows.last()?.calls().next()?;
        let only = |row: &Observation| {
            let first = row.calls().next().filter(|first| first.0 == function)?;
            row.calls().all(|call| call == first).then_some(first.1)
        };
        let pattern = *self.patterns(rows, only).first()?;
        let counts: Vec<_> =
            rows.iter().map(|row| (row.size, row.calls().count() as u64)).collect();
        let times = cost::exact(&counts)?.written;
        Some(Calls {
            terms: vec![times * self.terms.term(function, pattern.written())],
            rival: None,
        })
    }

    /// A loop calls every size up to n − 1 or a little less, each equally often.
    fn every_smaller(self, rows: &[&Observation]) -> Option<Calls> {
        let last = rows.last()?;
        let (function, lowest) = last.calls().min()?;
        let back = Some(last.size - last.calls().max()?.1).filter(|back| (1..=3).contains(back))?;
        let times = last.calls().filter(|call| *call == (function, lowest)).count();
        let fits = |row: &&Observation| {
            let mut calls: Vec<_> = row.calls().collect();
            sort(&mut calls);
            let each = |size| std::iter::repeat_n((function, size), times);
            calls.into_iter().eq((lowest..=row.size - back).flat_map(each))
        };
        let sum =
            self.terms.term(function, Expr::Symbol('k')).summed('k', lowest.into(), n() - back);
        (rows.len() > 1 && rows.iter().all(fits))
            .then(|| Calls { terms: vec![Expr::from(times as i64) * sum], rival: None })
    }
}

pub(super) fn with_cost(rows: &[&Observation], calls: &Calls) -> Option<Fit> {
    let cost = cost::exact(&Vec::from_iter(rows.iter().map(|row| (row.size, row.own()))))?;
    let last = rows.last()?;
    let spelt_out = if !cost.written.has_symbol('n') && last.calls().count() == calls.terms.len() {
        let mut terms = calls.terms.iter().cloned();
        Expr::sum(last.parts.iter().filter_map(|part| match part {
            Part::Call(..) => terms.next(),
            Part::Own(cost) => Some(Expr::Natural((*cost).into())),
        }))
    } else {
        Expr::sum(calls.terms.iter().cloned()) + cost.written
    };
    Some(Fit {
        first: rows[0].size,
        spelt_out,
        rival: None,
        spare_rows: cost.spare_points,
        overflow: None,
    })
}
