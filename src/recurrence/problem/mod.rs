//! A recurrence with its initial values, however it was typed or found.

mod descent;
mod equation;
mod initial;
mod linear;
mod read;
mod residues;
mod values;

use std::collections::BTreeMap;

pub(super) use initial::Span;
pub(super) use linear::{Argument, LinearForm};
pub(super) use read::Reading;
pub(super) use residues::{at_residue, merged_by_parity, rounded_parts};
pub(super) use values::{Stuck, TermValues};

use super::evaluate::constant;
use super::formula::{Bound, Expr, Operation, n};

#[derive(Clone, Debug)]
pub(super) struct Recurrence {
    /// The first is the one that is asked about.
    pub rules: Vec<Rule>,
    /// Whether the recurrence was given with `=`, `≤` or `≥`.
    pub sign: char,
}

/// `name(n) = right`, wherever no initial value is given.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub name: String,
    pub right: Expr,
    pub initial: BTreeMap<i64, Expr>,
}

impl Rule {
    pub fn at(&self, argument: impl Into<Expr>) -> Expr {
        Expr::term(&self.name, argument)
    }

    pub fn left(&self) -> Expr {
        self.at(n())
    }

    /// Its left and right side, or one such pair for each remainder: J(2n) and J(2n+1).
    pub fn equations(&self) -> Vec<(Expr, Expr)> {
        let Expr::Cases(_, cases) = &self.right else {
            return vec![(self.left(), self.right.clone())];
        };
        let sides = |(rest, case)| {
            let at = |side| at_residue(side, cases.len() as i64, rest);
            (at(&self.left()), at(&Expr::clone(case)))
        };
        (0..).zip(cases).map(sides).collect()
    }
}

impl Recurrence {
    pub fn of(rule: Rule) -> Self {
        Recurrence { rules: vec![rule], sign: '=' }
    }

    pub fn main(&self) -> &Rule {
        &self.rules[0]
    }

    /// The largest n with an initial value.
    pub fn last_initial(&self) -> Option<i64> {
        self.rules.iter().filter_map(|rule| rule.initial.keys().next_back().copied()).max()
    }

    /// The same, if the recurrence fixes every number, so that a closed form can start there.
    pub fn last_exact_initial(&self) -> Option<i64> {
        self.last_initial().filter(|_| self.is_exact())
    }

    pub fn first_initial(&self) -> Option<i64> {
        self.rules.iter().filter_map(|rule| rule.initial.keys().next().copied()).min()
    }

    /// The initial value of a term such as T(0).
    pub fn initial_value(&self, term: &Expr) -> Option<&Expr> {
        let Expr::Term(name, argument) = term else { return None };
        let at = constant(argument)?.exact()?.to_i64()?;
        self.rules.iter().find(|rule| rule.name == *name)?.initial.get(&at)
    }

    /// A copy whose rules have each outermost part that `replacement` answers for replaced.
    fn replace(&self, replacement: &impl Fn(&Expr) -> Option<Expr>) -> Recurrence {
        let rule = |rule: &Rule| Rule { right: rule.right.replace(replacement), ..rule.clone() };
        Recurrence { rules: self.rules.iter().map(rule).collect(), sign: self.sign }
    }

    /// A copy with its value in place of each term such as T(0).
    pub fn with_constants(&self) -> Recurrence {
        self.replace(&|part| self.initial_value(part).cloned())
    }

    /// A copy that says T(⌊n/2⌋) where T(n/2) was typed.
    pub fn rounded_down(&self) -> Recurrence {
        self.replace(&|part| match part {
            Expr::Term(name, at) if !is_whole(at) => {
                Some(Expr::term(name, (**at).clone().apply(Operation::Floor)))
            }
            _ => None,
        })
    }

    /// Whether some argument may be a fraction, which is then rounded down.
    pub fn has_fractions(&self) -> bool {
        let is_fraction = |part: &Expr| matches!(part, Expr::Term(_, at) if !is_whole(at));
        self.rules.iter().any(|rule| rule.right.has(&is_fraction))
    }

    fn formulas(&self) -> impl Iterator<Item = &Expr> {
        self.rules.iter().flat_map(|rule| rule.initial.values().chain([&rule.right]))
    }

    /// Whether the recurrence fixes every number: no Θ, no unnamed constant, no inequality.
    pub fn is_exact(&self) -> bool {
        self.sign == '=' && !self.formulas().any(|formula| is_vague(formula, &['n']))
    }

    /// The strongest claim that its solution can make. `None` when it mixes O with Ω.
    pub fn bound(&self) -> Option<Bound> {
        let holds = |bound, sign| {
            let is_it = |part: &Expr| matches!(part, Expr::Apply(Operation::Order(found), _) if *found == bound);
            self.sign == sign || self.rules.iter().any(|rule| rule.right.has(&is_it))
        };
        match (holds(Bound::Upper, '≤'), holds(Bound::Lower, '≥')) {
            (true, true) => None,
            (true, false) => Some(Bound::Upper),
            (false, true) => Some(Bound::Lower),
            (false, false) => Some(Bound::Theta),
        }
    }
}

/// Whether the formula is plainly a whole number wherever its letters are.
fn is_whole(expr: &Expr) -> bool {
    match expr {
        Expr::Natural(_) | Expr::Symbol(_) | Expr::Term(..) => true,
        Expr::Sum(_) | Expr::Product(_) | Expr::Negative(_) => {
            expr.parts().into_iter().all(is_whole)
        }
        _ => expr.is_rounding(),
    }
}

/// Whether the formula holds Θ, O, Ω or a letter other than those that are `bound`.
pub(super) fn is_vague(expr: &Expr, bound: &[char]) -> bool {
    match expr {
        Expr::Apply(Operation::Order(_), _) | Expr::Indexed(..) => true,
        Expr::Symbol(letter) => !bound.contains(letter),
        Expr::Series(series) => {
            let bound = [bound, &[series.index]].concat();
            expr.parts().into_iter().any(|part| is_vague(part, &bound))
        }
        _ => expr.parts().into_iter().any(|part| is_vague(part, bound)),
    }
}
