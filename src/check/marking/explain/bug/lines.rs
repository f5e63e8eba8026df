//! Which line of the submission a bug is on, and how far the sight of it can be trusted.

use super::{Bug, Divergence};
use crate::check::marking::frames::{heading_line, skipped_line, step_line};
use crate::tree::{Value, ValueKind};

impl Divergence<'_, '_> {
    pub fn line_of(&self, bug: &Bug) -> Option<u32> {
        let (call, callees) = (self.actual.call, &self.actual.callees);
        let own_print = || step_line(call, call.steps().iter().position(|it| it.line().is_some())?);
        match bug {
            Bug::MisplacedPrint { .. } => own_print(),
            Bug::PrintsTooDeep { .. } => own_print().or_else(|| step_line(call, self.actual.step)),
            Bug::WrongFunction { step, .. } => step_line(call, *step),
            Bug::MissingPrint { .. } | Bug::MissingCall { .. } => heading_line(call),
            Bug::SkippedCall { .. } => {
                skipped_line(self.translation.actual.tree, call, self.actual.step)
                    .or(call.ending_line())
            }
            // Where the answer is a truth value or a node of the input, the fault is in going past it.
            Bug::PassesBaseCase { .. } if self.expected.call.returns().is_some_and(is_found) => {
                step_line(call, callees.first()?.0)
            }
            Bug::PassesBaseCase { .. } => {
                callees.first().map(|&(_, callee)| callee).filter(|it| it.is_leaf())?.ending_line()
            }
            Bug::ReturnsBeforePrinting { .. }
            | Bug::ReturnsBeforeCalling { .. }
            | Bug::EarlyBaseCase { .. }
            | Bug::MissingReturn { .. }
            | Bug::WrongBaseCase { .. }
            | Bug::WrongCombination { .. } => call.ending_line(),
            _ => step_line(call, self.actual.step),
        }
    }
}

pub(super) fn is_found(result: Value<'_>) -> bool {
    result.node_count() > Some(0) || matches!(result.kind(), ValueKind::Boolean(_))
}

impl Bug {
    /// Whether it was seen in call after call, and so cannot be the effect of one call's variables.
    pub fn is_in_every_call(&self) -> bool {
        matches!(
            self,
            Bug::SwappedArguments { are_formulas: true, .. }
                | Bug::WrongFormula { .. }
                | Bug::WrongFunction { .. }
                | Bug::MissingCall { .. }
                | Bug::MisplacedPrint { .. }
                | Bug::EarlyBaseCase { .. }
        )
    }

    /// Whether its line is the one to change. Any other may do just what it should, after a wrong
    /// condition or with a wrong value.
    pub fn is_on_its_line(&self) -> bool {
        self.is_in_every_call() && !matches!(self, Bug::EarlyBaseCase { .. })
            || matches!(
                self,
                Bug::UnusedAnswer { .. }
                    | Bug::NotUndone { .. }
                    | Bug::SwappedArguments { .. }
                    | Bug::CallsOutOfOrder { .. }
                    | Bug::MissingPrint { .. }
            )
    }

    /// Whether it explains an answer that is right but for its order.
    pub fn can_only_reorder(&self) -> bool {
        self.is_about_results()
            || matches!(
                self,
                Bug::CallsOutOfOrder { .. }
                    | Bug::MisplacedPrint { .. }
                    | Bug::WrongFunction { .. }
            )
    }

    pub fn is_about_results(&self) -> bool {
        matches!(
            self,
            Bug::MissingReturn { .. }
                | Bug::WrongBaseCase { .. }
                | Bug::WrongCombination { .. }
                | Bug::PassesBaseCase { .. }
        )
    }
}
