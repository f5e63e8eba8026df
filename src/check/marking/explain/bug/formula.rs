//! Finds how a recursive call's argument is made from its caller's: `by`, `n-1`, `n/2`, `a%b`.

use crate::check::marking::explain::translation::{Side, Translation};
use crate::tree::{Call, Value};

const SAMPLED_CALLERS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Formula {
    Same(usize),
    Plus(usize, i64),
    Divided(usize, i64),
    Remainder(usize, usize),
}

impl Formula {
    /// The one formula for argument `position` of recursive call `ordinal` that fits every call of
    /// `model`'s function. Where their number varies, as in a loop, it must fit all that they make.
    pub fn fit<'a>(
        translation: &Translation<'a>,
        side: Side,
        model: Call<'a>,
        ordinal: usize,
        position: usize,
    ) -> Option<Formula> {
        let recursion = translation.recursion(side);
        let callers = recursion.calls().filter(|call| call.function_id() == model.function_id());
        let callers: Vec<_> = callers
            .filter(|&call| recursion.children(call).next().is_some())
            .take(SAMPLED_CALLERS)
            .collect();
        let count = recursion.children(model).count();
        let is_loop = callers.iter().any(|&call| recursion.children(call).count() != count);
        let (skipped, taken) = if is_loop { (0, 16) } else { (ordinal, 1) };
        let samples: Vec<_> = callers
            .into_iter()
            .flat_map(|call| {
                recursion.children(call).skip(skipped).take(taken).map(move |child| (call, child))
            })
            .map(|(caller, callee)| {
                (translation.args(side, caller), translation.args(side, callee))
            })
            .collect();
        let (caller, callee) = samples.first()?;
        let params = || 0..caller.len();
        let step = number(callee, position)
            .zip(number(caller, position))
            .and_then(|(after, before)| after.checked_sub(before));
        let arithmetic = step
            .filter(|step| (1..=2).contains(&step.unsigned_abs()))
            .filter(|step| !caller.iter().any(|&arg| has_only(arg, step.abs())))
            .map(|step| Formula::Plus(position, step));
        let others = [
            Formula::Divided(position, 2),
            Formula::Divided(position, 3),
            Formula::Divided(position, 10),
        ];
        let remainders =
            params().flat_map(|left| params().map(move |right| Formula::Remainder(left, right)));
        let fits = |formula: &Formula| {
            samples.iter().all(|(caller, callee)| formula.gives(caller, callee, position))
        };
        // A few small numbers fit a formula by chance, so a plainer one wins, and a tie gives none.
        let kinds: [Vec<Formula>; 3] = [
            params().map(Formula::Same).filter(fits).collect(),
            arithmetic.into_iter().chain(others).filter(fits).collect(),
            remainders.filter(fits).collect(),
        ];
        let fitting = kinds.into_iter().find(|fitting| !fitting.is_empty())?;
        (fitting.len() == 1 && samples.len() > 1).then(|| fitting[0])
    }

    fn gives(self, caller: &[Value<'_>], callee: &[Value<'_>], position: usize) -> bool {
        let value = match self {
            Formula::Same(param) => {
                return callee.get(position).is_some_and(|arg| caller.get(param) == Some(arg));
            }
            Formula::Plus(param, step) => {
                number(caller, param).and_then(|value| value.checked_add(step))
            }
            Formula::Divided(param, divisor) => number(caller, param).map(|value| value / divisor),
            Formula::Remainder(left, right) => number(caller, left)
                .zip(number(caller, right))
                .and_then(|(left, right)| left.checked_rem(right)),
        };
        value.is_some() && value == number(callee, position)
    }

    /// The formula written with each parameter's name, if all that it uses have one.
    pub fn written(self, name: impl Fn(usize) -> Option<String>) -> Option<String> {
        Some(match self {
            Formula::Same(param) => name(param)?,
            Formula::Plus(param, step) => format!("{}{step:+}", name(param)?),
            Formula::Divided(param, divisor) => format!("{}/{divisor}", name(param)?),
            Formula::Remainder(left, right) => format!("{}%{}", name(left)?, name(right)?),
        })
    }
}

fn number(args: &[Value<'_>], position: usize) -> Option<i64> {
    args.get(position)?.integer()
}

/// In a list of ones, `rest - items[i]` cannot be told from `rest - 1`.
fn has_only(list: Value<'_>, number: i64) -> bool {
    list.items().next().is_some() && list.items().all(|item| item.integer() == Some(number))
}
