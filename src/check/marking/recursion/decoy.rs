//! Tells a recursion that works out the answer from a decoy, which only runs beside it.
//!
//! Where the calls print the answer piece by piece, the trace shows it. But they may also leave it
//! in a global array, or return results that nobody uses, and so experiments decide the rest.

use super::experiments::{Experiments, InputEffect, Outcome};
use super::signs;
use crate::analysis::Recursion;
use crate::check::marking::{Doubt, Reference, Rerun};

/// What shows a recursion to be a decoy.
pub(in crate::check::marking) enum Decoy {
    OneCallPrintsAll,
    NotToldThePegs,
    /// The answer still comes out with the function switched off.
    NotNeeded,
    /// It still comes out when only the outermost call runs.
    InnerCallsNotNeeded,
    ConstantResult,
    /// On several inputs, the answer is there before the first call, or the last call makes it alone.
    OnlyCarries,
    /// The answer stays the same with the input's size changed to either of these.
    FixedAnswer([u64; 2]),
}

pub(super) fn expose<'a>(
    reference: &'a Reference<'a>,
    expected: Recursion<'a>,
    actual: Recursion<'a>,
    rerun: Rerun<'a>,
) -> Result<Option<Decoy>, Doubt> {
    let experiments = Experiments::new(reference, expected, actual, rerun);
    let is_any = reference.allows_any_recursion();
    // With the reference's own shape ruled in, a recursion has no room to be a mere carrier.
    let unless_carrier = |evidence: Option<Decoy>| {
        if evidence.is_some() || !is_any || !experiments.only_carries() {
            Ok(evidence)
        } else if experiments.only_carries_elsewhere() {
            Ok(Some(Decoy::OnlyCarries))
        } else {
            Err(Doubt::OnlyCarriesAnswer)
        }
    };

    let (expected_lines, actual_lines) = (&expected.totals().prints, &actual.totals().prints);
    let is_list = signs::prints_list(expected);
    if is_list && actual_lines * 2 >= *expected_lines {
        if signs::most_lines_of_a_call(actual) < *expected_lines.min(actual_lines) {
            return unless_carrier(None);
        } else if !is_any {
            let is_spread = &signs::most_lines_of_a_call(expected) * 2 < *expected_lines;
            let prints_all = signs::most_lines_of_a_call(actual) >= *expected_lines;
            return Ok((is_spread && prints_all).then_some(Decoy::OneCallPrintsAll));
        }
    } else if is_list && signs::only_counts_moves(expected, actual) {
        return Ok(Some(Decoy::NotToldThePegs));
    }
    let evidence = if !is_list && signs::returns_the_answer(expected, actual) {
        expose_returned(&experiments, expected, actual, is_any)?
    } else if experiments.has_answer() {
        expose_left_behind(&experiments, is_list)?
    } else {
        None
    };
    unless_carrier(evidence)
}

/// For a recursion whose outermost call returns the answer.
fn expose_returned(
    experiments: &Experiments<'_>,
    expected: Recursion<'_>,
    actual: Recursion<'_>,
    is_any: bool,
) -> Result<Option<Decoy>, Doubt> {
    if signs::hands_up_one_result(expected, actual) {
        match experiments.vary_input() {
            InputEffect::Changes => {}
            InputEffect::None(inputs) if experiments.answer_takes_work() => {
                return Ok(Some(Decoy::FixedAnswer(inputs)));
            }
            _ => return Err(Doubt::AnswerMayBeFixed),
        }
    }
    let can_be_told = is_any || experiments.answer_takes_work() || signs::drops_its_results(actual);
    if signs::computes_with_its_calls(actual) || !can_be_told {
        return Ok(None);
    }
    match without_inner_calls(experiments) {
        // The calls are the reference's own, and return its answer.
        Err(Doubt::NotAProgram | Doubt::AnswerNeedsNoWork) if !is_any => Ok(None),
        outcome => outcome,
    }
}

/// For a recursion that may have left the answer in a variable, or have had no part in it.
fn expose_left_behind(
    experiments: &Experiments<'_>,
    is_list: bool,
) -> Result<Option<Decoy>, Doubt> {
    let outcome = without_inner_calls(experiments);
    if matches!(outcome, Ok(Some(_)) | Err(Doubt::AnswerNeedsNoWork))
        || !experiments.answer_takes_work()
    {
        return outcome;
    }
    match experiments.vary_input() {
        InputEffect::None(inputs) if is_list => Ok(Some(Decoy::FixedAnswer(inputs))),
        // A short answer can be right for several inputs in a row, as a count of primes can.
        InputEffect::None(_) => Err(Doubt::AnswerMayBeFixed),
        _ => outcome,
    }
}

/// An answer may survive by luck, as the best sum does if it crosses the middle. So that alone is
/// only a doubt, and a verdict needs a second sign.
fn without_inner_calls(experiments: &Experiments<'_>) -> Result<Option<Decoy>, Doubt> {
    match experiments.without_inner_calls()? {
        Outcome::CallsAreNeeded => Ok(None),
        // A table may hold one number throughout by chance.
        Outcome::OnlyConstantIsMissed if !signs::ends_in_literals(experiments.actual) => {
            Err(Doubt::ExperimentFailed)
        }
        Outcome::OnlyConstantIsMissed => {
            Ok(experiments.answer_takes_work().then_some(Decoy::ConstantResult))
        }
        Outcome::AnswerStays => {
            let takes_work =
                experiments.answer_takes_work() && !signs::serves_a_loop(experiments.actual);
            if takes_work && experiments.stays_without_function() {
                return Ok(Some(Decoy::NotNeeded));
            }
            // Calls that change a tree in place leave a low one as it is, and their results unused.
            let drops_results = signs::drops_its_results(experiments.actual);
            let is_decoy = (takes_work || drops_results)
                && experiments.needs_inner_calls_elsewhere().map_or(drops_results, |it| !it);
            is_decoy.then_some(Some(Decoy::InnerCallsNotNeeded)).ok_or(Doubt::AnswerNeedsNoWork)
        }
    }
}
