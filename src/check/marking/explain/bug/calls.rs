//! Bugs in the recursive calls themselves: their order, their arguments and their number.

use rustc_hash::FxHashSet;

use super::formula::Formula;
use super::{Bug, Divergence, DivergingCall};
use crate::check::marking::Order;
use crate::check::marking::explain::translation::{Key, Side, fixed_call_count};
use crate::check::marking::frames::recursive_lines;
use crate::check::marking::mistake::WhichCall;
use crate::check::marking::values::{differing_positions, swapped_positions};
use crate::text::printable;
use crate::tree::Call;

/// The recursive calls that the two sides make at the same point, and that differ.
struct DifferingCalls<'a> {
    /// How many recursive calls come before them.
    ordinal: usize,
    expected: Call<'a>,
    actual: Call<'a>,
    expected_args: Key,
    actual_args: Key,
}

impl<'a> Divergence<'_, 'a> {
    fn differing_calls(&self) -> Option<DifferingCalls<'a>> {
        let (ordinal, expected) = self.expected.differing_callee()?;
        let (_, actual) = self.actual.differing_callee().filter(|&(other, _)| other == ordinal)?;
        let expected_args = self.translation.key(Side::Expected, expected);
        let actual_args = self.translation.key(Side::Actual, actual);
        Some(DifferingCalls { ordinal, expected, actual, expected_args, actual_args })
    }

    /// Where the reference calls itself, the submission calls another function with those arguments.
    pub(super) fn wrong_function(&self) -> Option<Bug> {
        let (caller, (_, wanted)) = (self.actual.call, self.expected.differing_callee()?);
        let step = self.actual.step.min(caller.steps().len());
        let callee = caller.callee(step).filter(|it| it.function_id() != caller.function_id())?;
        let is_twin = wanted.function_id() == self.expected.call.function_id()
            && callee.args().len() == caller.args().len()
            && !self.translation.actual.has(callee)
            && self.translation.key(Side::Actual, callee)
                == self.translation.key(Side::Expected, wanted);
        let name = |call: Call<'_>| printable(&call.function().name).into_owned();
        is_twin.then(|| Bug::WrongFunction { caller: name(caller), callee: name(callee), step })
    }

    pub(super) fn calls_out_of_order(&self) -> Option<Bug> {
        let counts = self.has_same_calls && self.lockstep.order == Order::Same;
        let calls = self.differing_calls().filter(|_| counts)?;
        let (expected, actual) = (self.translation.label(calls.expected), calls.actual.label());
        Some(Bug::CallsOutOfOrder { call: self.label(), expected, actual })
    }

    pub(super) fn swapped_arguments(&self) -> Option<Bug> {
        let calls = self.differing_calls()?;
        let [first, second] = swapped_positions(&calls.expected_args, &calls.actual_args)?;
        // The values may look swapped by chance, which the formulas that give them would show.
        let formulas = [(second, first), (first, second)].map(|(belongs_at, stands_at)| {
            self.expected_formula(&calls, belongs_at).zip(self.actual_formula(&calls, stands_at))
        });
        if formulas.iter().flatten().any(|(expected, actual)| expected != actual) {
            return None;
        }
        let (names, are_formulas) = match formulas {
            [Some((_, one)), Some((_, other))] => ([one, other], true),
            // A loop that skips a choice gives such values by chance.
            _ if self.actual.call.function().facts.own_loop.is_some() => return None,
            _ => ([self.param_name(first)?, self.param_name(second)?], false),
        };
        let (which, right_call) = (self.which(&calls), self.right_call(&calls));
        Some(Bug::SwappedArguments { which, names, are_formulas, right_call })
    }

    pub(super) fn wrong_arguments(&self) -> Option<Bug> {
        // With a call more or fewer, two that differ need not be meant for each other.
        let are_meant = |calls: &DifferingCalls<'a>| {
            let task = self.translation.task();
            let given = task(Side::Actual, calls.actual);
            !self.expected.callees().any(|callee| task(Side::Expected, callee) == given)
                || self.expected.callees.len() == self.actual.callees.len()
        };
        let calls = self
            .differing_calls()
            .filter(|it| it.expected_args != it.actual_args && are_meant(it))?;
        let (which, right_call) = (self.which(&calls), self.right_call(&calls));
        let mut positions = differing_positions(&calls.expected_args, &calls.actual_args);
        positions.retain(|&position| !self.translation.is_worked_on(position));
        if let [position] = positions[..]
            && let Some(expected) = self.expected_formula(&calls, position)
            && let Some(actual) = self.actual_formula(&calls, position)
        {
            return Some(Bug::WrongFormula { which, expected, actual, right_call });
        }
        Some(Bug::WrongArguments {
            which,
            call: self.label(),
            actual: calls.actual.label(),
            right_call,
            param: self.param_name(*positions.first()?)?,
        })
    }

    /// The call as the submission should write it: in formulas if all are known, and else in values.
    fn right_call(&self, calls: &DifferingCalls<'a>) -> String {
        let formula = |position: usize| {
            let is_right = calls.expected_args[position] == calls.actual_args[position];
            self.expected_formula(calls, position)
                .or_else(|| self.actual_formula(calls, position).filter(|_| is_right))
        };
        match (0..calls.expected_args.len()).map(formula).collect::<Option<Vec<_>>>() {
            Some(formulas) => {
                format!("{}({})", printable(&calls.actual.function().name), formulas.join(","))
            }
            None => self.translation.label(calls.expected),
        }
    }

    /// What the reference passes for the submission's parameter at `position`, in the submission's names.
    fn expected_formula(&self, calls: &DifferingCalls<'a>, position: usize) -> Option<String> {
        let counterparts = &self.translation.counterparts;
        let name =
            |expected| self.param_name(counterparts.iter().position(|&one| one == Some(expected))?);
        self.formula(&self.expected, calls, counterparts[position]?)?.written(name)
    }

    fn actual_formula(&self, calls: &DifferingCalls<'a>, position: usize) -> Option<String> {
        self.formula(&self.actual, calls, position)?.written(|position| self.param_name(position))
    }

    fn formula(
        &self,
        caller: &DivergingCall<'a>,
        calls: &DifferingCalls<'a>,
        position: usize,
    ) -> Option<Formula> {
        let ordinal = self.lockstep.ordinal_in_source(caller.side, calls.ordinal);
        Formula::fit(self.translation, caller.side, caller.call, ordinal, position)
    }

    fn param_name(&self, position: usize) -> Option<String> {
        Some(printable(self.actual.call.function().params.get(position)?).into_owned())
    }

    fn which(&self, calls: &DifferingCalls<'a>) -> WhichCall {
        match self.actual.callees.len() {
            1 => WhichCall::Only,
            _ => WhichCall::Nth(self.lockstep.ordinal_in_source(Side::Actual, calls.ordinal)),
        }
    }

    /// The arguments of each recursive call that `caller` makes.
    fn keys(&self, caller: &DivergingCall<'a>) -> FxHashSet<Key> {
        caller.callees().map(|callee| self.translation.key(caller.side, callee)).collect()
    }

    /// Fewer calls than the reference, not only here but in every call.
    pub(super) fn missing_call(&self) -> Option<Bug> {
        let (expected, actual) = (self.expected.callees.len(), self.actual.callees.len());
        let recursion = self.translation.actual;
        // A call that is written, as after an `&&`, is only skipped.
        if actual == 0
            || recursive_lines(recursion.tree, self.actual.call).len() >= expected
            || fixed_call_count(self.translation.expected).is_none()
            || recursion.calls().any(|call| recursion.children(call).count() >= expected)
        {
            return None;
        }
        let made = self.keys(&self.actual);
        let is_missing =
            |&callee: &Call<'a>| !made.contains(&self.translation.key(Side::Expected, callee));
        let missing: Vec<Call<'a>> = self.expected.callees().filter(is_missing).collect();
        let first = *missing.first().filter(|_| missing.len() + actual == expected)?;
        Some(Bug::MissingCall {
            call: self.label(),
            missing: self.translation.label(first),
            expected,
            actual,
        })
    }

    /// A differing call that only one side makes. It is only the effect of a wrong condition or
    /// loop, so it is named where no other bug is.
    pub fn unpartnered_call(&self, must_print: bool) -> Option<Bug> {
        let unpartnered = |one: &DivergingCall<'a>, other: &DivergingCall<'a>| {
            let (_, callee) = one.differing_callee()?;
            let is_unpartnered = one.callees.len() > other.callees.len()
                && !self.keys(other).contains(&self.translation.key(one.side, callee));
            (is_unpartnered && !(must_print && callee.is_silent())).then_some(callee)
        };
        if let Some(extra) = unpartnered(&self.actual, &self.expected) {
            return Some(Bug::ExtraCall { call: self.label(), extra: extra.label() });
        }
        let missing = self.translation.label(unpartnered(&self.expected, &self.actual)?);
        Some(Bug::SkippedCall { call: self.label(), missing })
    }
}
