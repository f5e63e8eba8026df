//! Solves a typed equation for its highest term, and joins the equations for T(2n) and T(2n+1).

use num_traits::{Signed, ToPrimitive};

use super::read::{refusal, shown};
use super::{LinearForm, rounded_parts};
use crate::error::{Error, Result};
use crate::recurrence::algebra::{Fraction, Polynomial, tidy};
use crate::recurrence::formula::{Condition, Expr, Statement, integer, n};
use crate::text::msg;

const LARGEST_MODULUS: i64 = 16;

/// `name(n) = right`, from an equation whose highest term was `name(argument)`.
pub(super) struct SolvedEquation {
    pub name: String,
    argument: Polynomial,
    right: Expr,
    /// A modulus and a remainder, if the equation is only for the n that leave it.
    pub residue: Option<(i64, i64)>,
}

impl SolvedEquation {
    pub fn of(statement: &Statement) -> Result<SolvedEquation> {
        let (left, right) = (&statement.sides[0], &statement.sides[1]);
        let solved = match left {
            _ if statement.sides.len() > 2 => None,
            Expr::Term(name, argument) => SolvedEquation::new(name, argument, right),
            _ if statement.sign == '=' => SolvedEquation::rearranged(left, right),
            _ => None,
        };
        let restricted = solved.and_then(|solved| {
            statement.conditions.iter().try_fold(solved, SolvedEquation::restricted)
        });
        restricted.ok_or_else(|| {
            let left = shown(left);
            refusal(msg!(
                "cannot solve the equation that starts with {left} for a term such as T(n)",
                "{left}(으)로 시작하는 식은 T(n) 같은 항에 대해 풀 수 없습니다"
            ))
        })
    }

    fn new(name: &str, argument: &Expr, right: &Expr) -> Option<SolvedEquation> {
        let argument = Polynomial::of(argument)
            .filter(|line| line.degree() == 1 && line.leading().is_positive())?;
        let (slope, offset) = (argument.leading(), argument.coefficient(0));
        let right = if argument == Polynomial::shifted_variable(integer(0)) {
            right.clone()
        } else {
            let old = Polynomial::shifted_variable(-&offset).scaled(&slope.recip());
            tidy(&right.with('n', &old.written(&n())))
        };
        let modulus = slope.to_i64().filter(|&slope| slope > 1).filter(|_| slope.is_integer());
        let residue = modulus
            .zip(offset.to_i64())
            .map(|(modulus, offset)| (modulus, offset.rem_euclid(modulus)));
        Some(SolvedEquation { name: name.to_owned(), argument, right, residue })
    }

    fn restricted(self, condition: &Condition) -> Option<SolvedEquation> {
        let &Condition::Residue { modulus, rest } = condition else { return Some(self) };
        let rest = self.size_at(rest)?.checked_rem_euclid(modulus)?;
        self.residue.is_none().then_some(SolvedEquation { residue: Some((modulus, rest)), ..self })
    }

    /// The size that the typed equation gives a value for, where its own n is `at`.
    pub fn size_at(&self, at: i64) -> Option<i64> {
        self.argument.at(&integer(at)).to_i64()
    }

    /// `a(n+2) − 5a(n+1) + 6a(n) = 0`, or `nT(n) = (n+1)T(n−1) + 2n`.
    fn rearranged(left: &Expr, right: &Expr) -> Option<SolvedEquation> {
        let mut form = LinearForm::of(&(right.clone() - left.clone()))?;
        let height = |term: &Expr| {
            let Expr::Term(name, argument) = term else { return None };
            let is_on_left =
                left.has(&|part| matches!(part, Expr::Term(other, _) if other == name));
            Polynomial::of(argument)
                .map(|line| (line.coefficient(1), line.coefficient(0), is_on_left))
        };
        let highest = (0..form.terms.len()).max_by_key(|&index| height(&form.terms[index].0))?;
        let (Expr::Term(name, argument), coefficient) = form.terms.remove(highest) else {
            return None;
        };
        let divisor = -coefficient;
        for part in
            form.terms.iter_mut().map(|(_, coefficient)| coefficient).chain([&mut form.cost])
        {
            *part = Fraction::reduce(part.clone() / divisor.clone());
        }
        SolvedEquation::new(&name, &argument, &form.written())
    }

    /// The right side for T(n), from one equation or from one for each remainder.
    pub fn joined(equations: &[&SolvedEquation]) -> Result<Expr> {
        let name = &equations[0].name;
        if let [only] = equations {
            return Ok(only.right.clone());
        }
        let too_many =
            || refusal(msg!("{name} has more than one rule", "{name}의 점화식이 둘 이상입니다"));
        let mut moduli = equations.iter().filter_map(|equation| Some(equation.residue?.0));
        let modulus = moduli.try_fold(1, |all, modulus| {
            (modulus <= LARGEST_MODULUS && all <= LARGEST_MODULUS)
                .then(|| num_integer::lcm(all, modulus))
        });
        let Some(modulus) = modulus.filter(|&modulus| modulus <= LARGEST_MODULUS) else {
            return Err(refusal(msg!(
                "rules may tell remainders apart up to a modulus of {LARGEST_MODULUS}",
                "나머지로 경우를 나눌 때 나누는 수는 {LARGEST_MODULUS} 이하여야 합니다"
            )));
        };
        let (others, restricted): (Vec<&&SolvedEquation>, Vec<_>) =
            equations.iter().partition(|equation| equation.residue.is_none());
        let covers = |equation: &SolvedEquation, rest: i64| {
            equation.residue.is_some_and(|(modulus, own)| rest % modulus == own)
        };
        let is_all_covered =
            (0..modulus).all(|rest| restricted.iter().any(|equation| covers(equation, rest)));
        if others.len() > usize::from(!is_all_covered) {
            return Err(too_many());
        }
        let case = |rest: i64| {
            let mut fitting = restricted.iter().filter(|equation| covers(equation, rest));
            match (fitting.next().or(others.first()), fitting.next()) {
                (Some(equation), None) => Ok(rounded_parts(&equation.right, modulus, rest)),
                (Some(_), Some(_)) => Err(too_many()),
                (None, _) => {
                    let term = shown(&Expr::term(name, Expr::from(modulus) * n() + rest));
                    Err(Error::new(msg!("{term} has no rule", "{term}의 점화식이 없습니다"))
                        .with_hint(msg!(
                            "give one rule for each remainder",
                            "나머지마다 점화식을 하나씩 쓰세요"
                        )))
                }
            }
        };
        Ok(Expr::Cases(Box::new(n()), (0..modulus).map(case).collect::<Result<_>>()?))
    }
}
