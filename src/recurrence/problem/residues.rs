//! Rules that depend on the remainder of n, as Josephus's does.

use num_traits::{One, ToPrimitive};

use super::LinearForm;
use crate::recurrence::algebra::{Fraction, Polynomial, tidy};
use crate::recurrence::formula::{Expr, Operation, integer, n, ratio};

/// The formula at `modulus`·n + `rest`, where floors of n/`modulus` can be worked out.
pub(in crate::recurrence) fn at_residue(expr: &Expr, modulus: i64, rest: i64) -> Expr {
    tidy(&without_floors(&expr.with('n', &(Expr::from(modulus) * n() + rest))))
}

fn without_floors(expr: &Expr) -> Expr {
    let inner = expr.map(&without_floors);
    let Expr::Apply(rounding @ (Operation::Floor | Operation::Ceiling), line) = &inner else {
        return inner;
    };
    match Polynomial::of(line).filter(|line| line.degree() == 1 && line.leading().is_integer()) {
        Some(line) => {
            let offset = line.coefficient(0);
            let offset = if *rounding == Operation::Floor { offset.floor() } else { offset.ceil() };
            Polynomial::new([offset, line.leading()]).written(&n())
        }
        None => inner,
    }
}

/// Where n leaves `rest`, T((n−1)/2) and T(n/2) are both T(⌊n/2⌋), so that cases can be compared.
pub(in crate::recurrence) fn rounded_parts(right: &Expr, modulus: i64, rest: i64) -> Expr {
    right.replace(&|part| {
        let Expr::Term(name, argument) = part else { return None };
        let floored = (**argument).clone().apply(Operation::Floor);
        let line = Polynomial::of(&at_residue(&floored, modulus, rest))
            .filter(|line| line.degree() == 1)?;
        let divisor =
            Some(integer(modulus) / line.leading()).filter(|it| it.is_integer() && !it.is_one())?;
        let divisor = divisor.to_i64().filter(|&divisor| divisor > 1)?;
        let offset = line.coefficient(0) - integer(rest / divisor);
        Some(Expr::term(name, (n() / divisor).apply(Operation::Floor) + &offset))
    })
}

/// One formula, with (−1)ⁿ in it, for an even and an odd case that make the same calls.
pub(in crate::recurrence) fn merged_by_parity(right: &Expr) -> Option<Expr> {
    let Expr::Cases(_, cases) = right else { return None };
    let [even, odd] = &cases[..] else { return None };
    let (even, odd) = (LinearForm::of(even)?, LinearForm::of(odd)?);
    let half = |odd: Expr| Fraction::reduce((even.cost.clone() + odd).times(&ratio(1, 2)));
    let cost = half(odd.cost.clone()) + half(-odd.cost) * Expr::from(-1).pow(n());
    (even.terms == odd.terms).then(|| LinearForm { terms: odd.terms, cost }.written())
}
