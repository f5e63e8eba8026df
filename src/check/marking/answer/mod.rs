//! Whether a run gives the right answer, however it got there.

mod items;
mod listing;
mod moves;
mod result;
mod text;
mod wording;

pub(super) use items::Unpaired;
pub(super) use result::is_allowed_order;

use super::reference::{Answer, Reference};
use super::values::{numbers, words};
use super::{Doubt, Order};
use crate::text::Message;
use crate::tree::{CallTree, Count, Value};

/// How an answer is wrong. A `line` is a line of stdout, counted from 1, and so is a move's `number`.
pub(super) enum WrongAnswer {
    Result {
        expected: String,
        actual: Option<String>,
    },
    /// The first item of a long result that differs, counted from 1. `None` is past the end.
    Item {
        place: usize,
        expected: Option<String>,
        actual: Option<String>,
    },
    /// Where any order is right.
    Unpaired(Unpaired),
    LastLine {
        expected: String,
        actual: String,
    },
    Line {
        line: u64,
        expected: String,
        actual: String,
        near_miss: Option<NearMiss>,
    },
    MissingLine {
        line: u64,
        expected: String,
    },
    ExtraLine {
        line: u64,
        actual: String,
    },
    LineCount {
        expected: Count,
        actual: Count,
    },
    UnreadableMoves(Message),
    TooFewMoves {
        expected: Count,
        actual: u64,
    },
    /// No move is expected after the last, and there is no actual one if it names a fourth peg.
    Move {
        line: u64,
        number: u64,
        expected: Option<String>,
        actual: Option<String>,
    },
    Disk {
        line: u64,
        number: u64,
        named: i64,
        moved: usize,
    },
    MoveCount {
        line: u64,
        expected: u64,
        actual: String,
        why: Option<Message>,
    },
}

/// A wrong line that is a well-known slip.
pub(super) enum NearMiss {
    Spacing,
    Prompt(String),
    MoveCount { why: Option<Message> },
}

impl WrongAnswer {
    pub fn line(&self) -> Option<u64> {
        use WrongAnswer::{Disk, ExtraLine, Line, MissingLine, Move};
        match self {
            Line { line, .. } | MissingLine { line, .. } | ExtraLine { line, .. } => Some(*line),
            Move { line, .. } | Disk { line, .. } => Some(*line),
            WrongAnswer::Unpaired(Unpaired { are_lines: true, extra, .. }) => {
                Some(extra.examples.first()?.0)
            }
            _ => None,
        }
    }
}

pub(super) fn compare(reference: &Reference<'_>, actual: &CallTree) -> Option<WrongAnswer> {
    let prints = || actual.stdout().any(|text| !text.trim().is_empty());
    let returned = || {
        results(reference, actual)
            .and_then(|(expected, actual)| result::compare(expected, actual, reference.order()))
    };
    match reference.answer() {
        Answer::Moves(game) => moves::compare(&reference.case.tree, game, actual),
        Answer::Result(result) if actual.info.call.is_none() && prints() => {
            printed_result(result.text, actual)
        }
        Answer::Result(_) => returned(),
        Answer::Output if reference.ignores_prints() => returned(),
        Answer::Output if reference.order() != Order::Same => {
            let unpaired = Some(text::unpaired(&reference.case.tree, actual, reference.order()));
            unpaired.filter(|it| !it.is_empty()).map(WrongAnswer::Unpaired).or_else(returned)
        }
        Answer::Output => text::compare(&reference.analysis, actual).or_else(returned),
    }
}

/// Why the two results could not be compared whole.
pub(super) fn doubt(reference: &Reference<'_>, actual: &CallTree) -> Option<Doubt> {
    let (expected, result) = results(reference, actual).filter(|_| actual.info.result.is_some())?;
    let result = result.unwrap_or_default();
    if result::are_of_other_types(expected, result) {
        Some(Doubt::ResultOfAnotherType)
    } else {
        (expected.contains('…') || result.contains('…')).then_some(Doubt::ResultTooLarge)
    }
}

/// What a wrong answer lacks and has too much of, if it is a list of lines or of items.
pub(super) fn unpaired(reference: &Reference<'_>, actual: &CallTree) -> Option<Unpaired> {
    let expected = &reference.case.tree;
    if !matches!(reference.answer(), Answer::Output) {
        None
    } else if expected.totals().prints.is_zero() {
        results(reference, actual)
            .and_then(|(expected, actual)| result::unpaired(expected, actual?, reference.order()))
    } else {
        Some(text::unpaired(expected, actual, reference.order()))
    }
}

/// The reference's result and the submission's. Trees are given whole if both sides have them so.
fn results<'r>(
    reference: &'r Reference<'_>,
    actual: &'r CallTree,
) -> Option<(&'r str, Option<&'r str>)> {
    match (&reference.case.tree.info.result_with_trees, &actual.info.result_with_trees) {
        (Some(expected), Some(actual)) => Some((expected, Some(actual))),
        _ => Some((expected_result(reference)?, result(actual))),
    }
}

fn expected_result<'r>(reference: &'r Reference<'_>) -> Option<&'r str> {
    match reference.answer() {
        Answer::Result(result) => Some(result.text),
        _ => reference.case.tree.info.result.as_deref().filter(|text| !Value::new(text).is_null()),
    }
}

fn result(run: &CallTree) -> Option<&str> {
    let last_root = run.roots().next_back().and_then(|root| root.returns()).map(|value| value.text);
    run.info.result.as_deref().or(last_root.filter(|_| run.info.call.is_none()))
}

/// A built-in does not say how to print its result, so the output need only end with it.
fn printed_result(expected: &str, run: &CallTree) -> Option<WrongAnswer> {
    let output: String = run.stdout().collect();
    let is_numeric = !expected.contains(char::is_alphabetic);
    let items = |text| -> Vec<&str> {
        if is_numeric { numbers(text).collect() } else { words(text).collect() }
    };
    let last_line = output.trim_end().lines().next_back().unwrap_or_default();
    let expected_items = items(expected);
    // A list with one more item in front is another list.
    let is_whole = expected_items.len() == 1 || items(last_line).len() <= expected_items.len();
    if items(&output).ends_with(&expected_items) && is_whole {
        return None;
    }
    Some(WrongAnswer::LastLine { expected: expected.to_owned(), actual: last_line.to_owned() })
}
