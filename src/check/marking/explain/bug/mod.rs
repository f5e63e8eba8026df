//! Names the bug that makes two calls differ, where their steps show it. Each bug has one function.

mod calls;
mod formula;
mod lines;
mod output;
mod wording;

use super::lockstep::{Lockstep, Pair};
use super::translation::{Side, Translation};
use crate::check::marking::mistake::{PrintPosition, WhichCall};
use crate::tree::Call;

/// Calls are given by their labels and values as they are shown, all in the submission's own names.
pub(super) enum Bug {
    InputNotRead,
    UnusedAnswer {
        call: String,
    },
    /// Both of the call's recursive calls get the same subtree.
    OneSided {
        call: String,
    },
    /// The call finds the variable as `before`, and leaves it as `after`.
    NotUndone {
        call: String,
        name: String,
        before: String,
        after: String,
    },
    /// As `call` begins, or else at a place that was just named. It may be only the effect of a bug.
    VariableDiffers {
        call: Option<String>,
        name: String,
        expected: String,
        actual: String,
    },
    /// The cause may lie in a call below it that the reference never makes.
    FirstWrongResult {
        call: String,
        expected: String,
        actual: String,
    },
    /// `step` is that of the call.
    WrongFunction {
        caller: String,
        callee: String,
        step: usize,
    },
    WrongFirstCall {
        expected: String,
        actual: String,
    },
    /// Each pair is the peg that the tower leaves and the peg that it reaches.
    WrongGoal {
        call: String,
        expected: [String; 2],
        actual: [String; 2],
    },
    CallsOutOfOrder {
        call: String,
        expected: String,
        actual: String,
    },
    /// `names` are what is passed if `are_formulas`, and otherwise the parameters that receive it.
    SwappedArguments {
        which: WhichCall,
        names: [String; 2],
        are_formulas: bool,
        right_call: String,
    },
    WrongFormula {
        which: WhichCall,
        expected: String,
        actual: String,
        right_call: String,
    },
    WrongArguments {
        which: WhichCall,
        call: String,
        actual: String,
        right_call: String,
        /// The first parameter that gets a wrong value.
        param: String,
    },
    MissingCall {
        call: String,
        missing: String,
        expected: usize,
        actual: usize,
    },
    SkippedCall {
        call: String,
        missing: String,
    },
    /// The reference's call `missing` adds to the answer: this item, if the answer is a list.
    SkippedFind {
        call: String,
        missing: String,
        item: Option<String>,
    },
    NotSaved {
        call: String,
        item: String,
    },
    /// The call and the reference's both find the variable as `before`.
    TotalDiffers {
        call: String,
        name: String,
        before: String,
        expected: String,
        actual: String,
    },
    ExtraCall {
        call: String,
        extra: String,
    },
    MisplacedPrint {
        function: String,
        expected: PrintPosition,
        actual: PrintPosition,
    },
    WrongPrint {
        call: String,
        expected: String,
        actual: String,
    },
    MissingPrint {
        call: String,
        expected: String,
    },
    ReturnsBeforePrinting {
        call: String,
    },
    ReturnsBeforeCalling {
        call: String,
    },
    EarlyBaseCase {
        call: String,
    },
    PrintsTooDeep {
        call: String,
    },
    MissingReturn {
        call: String,
        expected: String,
    },
    WrongBaseCase {
        call: String,
        expected: String,
        actual: String,
    },
    WrongCombination {
        call: String,
        callees: usize,
        expected: String,
        actual: String,
    },
    PassesBaseCase {
        call: String,
        callee: String,
        given: String,
        expected: String,
        actual: String,
    },
}

/// Two calls with equal arguments whose own steps differ.
pub(super) struct Divergence<'l, 'a> {
    lockstep: &'l Lockstep<'a>,
    translation: &'l Translation<'a>,
    expected: DivergingCall<'a>,
    actual: DivergingCall<'a>,
    /// Whether every recursive call of each has a partner.
    has_same_calls: bool,
}

struct DivergingCall<'a> {
    side: Side,
    call: Call<'a>,
    /// Its recursive calls, each with its index among the steps.
    callees: Vec<(usize, Call<'a>)>,
    /// The first step that differs. One past the last stands for the return.
    step: usize,
}

impl<'a> DivergingCall<'a> {
    fn callees(&self) -> impl Iterator<Item = Call<'a>> {
        self.callees.iter().map(|&(_, callee)| callee)
    }

    /// The recursive call that is the differing step, and how many come before it.
    fn differing_callee(&self) -> Option<(usize, Call<'a>)> {
        let ordinal = self.callees.iter().position(|&(step, _)| step == self.step)?;
        Some((ordinal, self.callees[ordinal].1))
    }
}

impl<'l, 'a> Divergence<'l, 'a> {
    pub fn new(lockstep: &'l Lockstep<'a>, pair: &Pair<'a>) -> Option<Self> {
        let (expected_step, actual_step) = pair.differs_at?;
        let of = |side, call, step| DivergingCall {
            side,
            call,
            callees: lockstep.calls_of(side, call),
            step,
        };
        Some(Divergence {
            lockstep,
            translation: &lockstep.translation,
            expected: of(Side::Expected, pair.expected, expected_step),
            actual: of(Side::Actual, pair.actual, actual_step),
            has_same_calls: pair.has_same_calls,
        })
    }

    /// The first bug in this list that the steps show.
    pub fn bug(&self) -> Option<Bug> {
        let bugs = [
            Self::wrong_function,
            Self::misplaced_print,
            Self::calls_out_of_order,
            Self::swapped_arguments,
            Self::wrong_arguments,
            Self::returns_early,
            Self::early_base_case,
            Self::prints_too_deep,
            Self::missing_call,
            Self::wrong_print,
            Self::wrong_result,
        ];
        bugs.into_iter().find_map(|bug| bug(self))
    }

    fn label(&self) -> String {
        self.actual.call.label()
    }
}
