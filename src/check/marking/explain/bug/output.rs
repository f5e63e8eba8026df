//! Bugs in what a call prints or returns, and in where the recursion stops.

use tiny_sort::stable::sort;

use super::lines::is_found;
use super::{Bug, Divergence, DivergingCall};
use crate::check::marking::Order;
use crate::check::marking::explain::state;
use crate::check::marking::explain::translation::{Side, fixed_call_count};
use crate::check::marking::frames::recursive_lines;
use crate::check::marking::mistake::PrintPosition;
use crate::check::marking::values::{result_of, spelt_like};
use crate::text::printable;
use crate::tree::detail::{AccessKind, SiteKind, Term};
use crate::tree::{Call, Step, Value};

fn is_silent(call: Call<'_>) -> bool {
    call.totals().prints.is_zero()
}

impl<'a> Divergence<'_, 'a> {
    /// Where a call prints its first line of its own.
    fn print_position(&self, of: &DivergingCall<'a>) -> Option<PrintPosition> {
        let prints = |(index, step): (usize, &Step)| {
            self.lockstep.is_middle_call(of.side, of.call, index)
                || step
                    .line()
                    .is_some_and(|text| !self.translation.comparable_text(of.side, text).is_empty())
        };
        let first = of.call.steps().iter().enumerate().position(prints)?;
        let after = of.callees.iter().filter(|(step, _)| *step < first).count();
        Some(PrintPosition { after, of: of.callees.len() })
    }

    pub(super) fn misplaced_print(&self) -> Option<Bug> {
        let (expected, actual) =
            (self.print_position(&self.expected)?, self.print_position(&self.actual)?);
        let function = printable(&self.actual.call.function().name).into_owned();
        (expected != actual && expected.of == actual.of && self.lockstep.order == Order::Same)
            .then_some(Bug::MisplacedPrint { function, expected, actual })
    }

    /// The call does nothing, where the reference's prints.
    pub(super) fn returns_early(&self) -> Option<Bug> {
        let does_nothing = self.actual.callees.is_empty() && is_silent(self.actual.call);
        let others_print = !self.translation.actual.totals().prints.is_zero();
        if !does_nothing
            || !others_print
            || is_silent(self.expected.call)
            || !self.is_base_case(&self.actual)
        {
            return None;
        }
        let is_last_level = self.expected.callees().all(is_silent)
            || self.expected.call.totals().depth == 2
                && self.print_position(&self.expected).is_none();
        let call = self.label();
        Some(if is_last_level {
            Bug::ReturnsBeforePrinting { call }
        } else {
            Bug::ReturnsBeforeCalling { call }
        })
    }

    /// The call prints as much as one of the reference's base cases, a level above them.
    pub(super) fn early_base_case(&self) -> Option<Bug> {
        let is_like_it = |callee: Call<'a>| {
            self.lockstep.calls_of(Side::Expected, callee).is_empty()
                && callee.totals().prints == self.actual.call.totals().prints
        };
        let is_early = self.actual.callees.is_empty()
            && !is_silent(self.actual.call)
            && self.expected.callees.len() > 1
            && self.expected.callees().all(is_like_it);
        is_early.then(|| Bug::EarlyBaseCase { call: self.label() })
    }

    pub(super) fn prints_too_deep(&self) -> Option<Bug> {
        let is_last_to_print = |callee| {
            self.lockstep.calls_of(Side::Actual, callee).iter().all(|&(_, below)| is_silent(below))
        };
        if !self.expected.callees.is_empty() || !self.is_base_case(&self.expected) {
            None
        } else if let Some((_, callee)) = self.actual.differing_callee()
            && !is_silent(callee)
            && self.actual.callees().all(is_last_to_print)
        {
            Some(Bug::PrintsTooDeep { call: callee.label() })
        } else {
            let prints_itself =
                !is_silent(self.actual.call) && self.actual.callees().all(is_silent);
            (prints_itself && is_silent(self.expected.call))
                .then(|| Bug::PrintsTooDeep { call: self.label() })
        }
    }

    pub(super) fn wrong_print(&self) -> Option<Bug> {
        let line = |of: &DivergingCall<'a>| {
            let text = of.call.steps().get(of.step)?.line()?;
            let printed = self.translation.recursion(of.side).tree.text(text).trim_end();
            Some(self.translation.move_text(of.side, text).unwrap_or_else(|| printed.to_owned()))
        };
        let (call, expected) = (self.label(), line(&self.expected)?);
        match line(&self.actual) {
            Some(actual) => Some(Bug::WrongPrint { call, expected, actual }),
            None if self.has_same_calls && self.print_position(&self.actual).is_none() => {
                Some(Bug::MissingPrint { call, expected })
            }
            None => None,
        }
    }

    pub(super) fn wrong_result(&self) -> Option<Bug> {
        if [&self.expected, &self.actual].iter().any(|of| of.step != of.call.steps().len()) {
            return None;
        }
        self.result_bug()
    }

    /// Why the call returns another result than the reference's, if its own calls show that.
    pub fn result_bug(&self) -> Option<Bug> {
        let shown = |value: Value<'_>| value.shown(40).into_owned();
        let (call, expected) = (self.label(), shown(self.expected.call.returns()?));
        let expected = spelt_like(&expected, self.actual.call.returns().map_or("", |it| it.text));
        let exit = self.actual.call.frame().and_then(|frame| frame.exit()?.site());
        let has_value = matches!(exit.map(|it| &it.kind), Some(SiteKind::Return { branches }) if !branches.is_empty());
        let Some(actual) =
            self.actual.call.returns().filter(|it| has_value || !it.is_null()).map(shown)
        else {
            return Some(Bug::MissingReturn { call, expected });
        };
        let Some(callee) = self.actual.callees().next() else {
            let is_base_case = self.expected.callees.is_empty() || self.is_base_case(&self.actual);
            return (is_base_case && self.answers_at_once()).then_some(Bug::WrongBaseCase {
                call,
                expected,
                actual,
            });
        };
        if self.gets_right_results() {
            Some(Bug::WrongCombination {
                call,
                callees: self.actual.callees.len(),
                expected,
                actual,
            })
        } else if self.actual.callees.len() > 1
            && (self.has_right_callee() || self.adds_to_its_callees())
        {
            // Its base cases may rightly lie lower than the reference's, and be combined wrongly.
            None
        } else if self.expected.call.is_leaf()
            && self.is_base_case(&self.expected)
            && self.translation.expected.totals().depth > 1
            // Any number of steps may lead rightly to a lower base case, where the fault then lies.
            && (callee.is_leaf() || self.expected.call.returns().is_some_and(is_found))
        {
            let given = shown(callee.returns()?);
            Some(Bug::PassesBaseCase { call, callee: callee.label(), given, expected, actual })
        } else {
            None
        }
    }

    /// Whether the result comes with no helper, loop or table, and by no short circuit such as
    /// `a == b && f(…)`. Otherwise the fault may lie in one of those, and not in a base case.
    fn answers_at_once(&self) -> bool {
        let (call, source) = (self.actual.call, &self.translation.actual.tree.detail().source);
        if !call.is_leaf() || call.frame().and_then(|frame| frame.work()) > Some(1) {
            return false;
        }
        let Some(exit) = call.frame().and_then(|frame| frame.exit()?.site()) else { return true };
        let SiteKind::Return { branches } = &exit.kind else { return true };
        let before = source.sites.iter().take_while(|site| !std::ptr::eq(*site, exit)).last();
        // The calls in an expression are listed just before its `return`.
        let holds_call = before
            .is_some_and(|it| matches!(it.kind, SiteKind::Call { .. }) && it.line >= exit.line);
        let is_stored = |term: &Term| {
            let mut stores = source.accesses.iter().filter(|it| it.kind == AccessKind::Store);
            matches!(term, Term::Place(place) if stores.any(|it| it.variable == place.variable))
        };
        !matches!(&branches[..], [terms] if holds_call || terms.iter().any(is_stored))
    }

    /// Whether a call that makes no calls is a base case. One whose loop only found none to make
    /// leaves by the same `return` as the calls that do make some.
    fn is_base_case(&self, of: &DivergingCall<'a>) -> bool {
        let recursion = self.translation.recursion(of.side);
        let exit = |call: Call<'a>| call.frame()?.exit()?.site_id();
        let is_shared = |own| {
            let mut calls = recursion.analysis.detailed_calls();
            calls.any(|call| exit(call) == Some(own) && recursion.children(call).next().is_some())
        };
        if fixed_call_count(recursion) == Some(0)
            && let Some(line) = of.call.ending_line()
        {
            // No call makes any, so only the source can show that this `return` is not theirs.
            return recursive_lines(recursion.tree, of.call)
                .last()
                .is_none_or(|&last| line <= last);
        }
        fixed_call_count(recursion).is_some() && state::names(self.translation).is_empty()
            || exit(of.call).is_some_and(|own| !is_shared(own))
    }

    /// Whether the reference too makes one of the call's recursive calls, anywhere, with the same result.
    fn has_right_callee(&self) -> bool {
        let outcome = |side, call| (self.translation.key(side, call), result_of(call));
        let given: Vec<_> = self.actual.callees().map(|it| outcome(Side::Actual, it)).collect();
        self.translation.expected.calls().any(|it| given.contains(&outcome(Side::Expected, it)))
    }

    fn adds_to_its_callees(&self) -> bool {
        self.actual.callees().all(|callee| result_of(callee) != result_of(self.actual.call))
    }

    /// Whether each recursive call returns what the reference's does.
    fn gets_right_results(&self) -> bool {
        let results = |of: &DivergingCall<'a>| {
            let mut results: Vec<_> = of.callees().map(result_of).collect();
            sort(&mut results);
            results
        };
        self.has_same_calls && results(&self.expected) == results(&self.actual)
    }
}
