//! Judges one run, or one trace written by hand, against a reference.
//!
//! Each folder decides in terms of an enum of its own, which its `wording.rs` then puts into words.

mod answer;
pub(super) mod by_hand;
mod doubt;
mod exhibit;
mod explain;
mod finding;
mod frames;
mod mistake;
mod quote;
mod recursion;
mod reference;
mod rules;
mod values;
mod wording;

pub(crate) use doubt::Doubt;
pub(crate) use finding::{Finding, Place, Verdict};
pub(crate) use mistake::Mistake;
pub(crate) use reference::{Case, Reference};
pub(crate) use rules::{Order, Reveal, Rules, Strictness};
pub(super) use wording::{as_sentence, capitalised};

use crate::analysis::Analysis;
use crate::diagnosis;
use crate::text::Lang;
use crate::tree::{CallTree, Count, End, Function, Invocation};
use answer::WrongAnswer;

/// No program prints this much within its limits, but a saved tree may, and is then not unfolded.
const MOST_LINES: u64 = 1 << 28;
/// A hint is indented in a report, which should still fit a terminal of 80 columns.
const HINT_COLUMNS: usize = 74;

/// A second run of a submission, with one thing changed.
pub(super) struct Experiment<'a> {
    pub stdin: &'a [u8],
    pub call: Option<&'a Invocation>,
    pub switched_off: Option<SwitchOff<'a>>,
}

/// The function does nothing, and returns at once.
#[derive(Clone, Copy)]
pub(super) struct SwitchOff<'a> {
    pub function: &'a Function,
    /// Only its recursive calls are switched off.
    pub spares_outermost: bool,
    /// It returns 0, even in a language where it would otherwise return null.
    pub returns_number: bool,
}

/// Runs the submission again, or says why it cannot be.
pub(super) type Rerun<'a> = &'a dyn Fn(Experiment<'_>) -> Result<CallTree, Doubt>;

/// A submission's run on one case.
pub(super) struct Attempt<'a> {
    pub tree: CallTree,
    /// It was not seen to read its input, which an experiment must still confirm.
    pub has_left_input_unread: bool,
    pub rerun: Rerun<'a>,
}

pub(super) fn judge(reference: &Reference<'_>, mut attempt: Attempt<'_>, lang: Lang) -> Finding {
    // We chose the input, so how it is written down cannot count against the submission.
    attempt.tree.info.input.clone_from(&reference.case.tree.info.input);
    let actual = Analysis::of(&attempt.tree);
    let mut finding = judge_run(reference, &actual, &attempt, lang);
    if finding.has_passed() {
        match rules::broken(reference, &actual, lang) {
            Some(broken) => finding = broken,
            None => {
                let doubt =
                    answer::doubt(reference, actual.tree).filter(|_| finding.doubt.is_none());
                return doubt.map_or(finding, |doubt| Finding::doubtful(doubt, lang));
            }
        }
    }
    with_hints(finding, &actual, reference.rules.reveal, lang)
}

/// A hint has the line of the cause, where a crash has only that of the effect.
fn with_hints(mut finding: Finding, run: &Analysis<'_>, reveal: Reveal, lang: Lang) -> Finding {
    let mut hints = diagnosis::hints(run);
    hints.retain(|hint| finding.mistake.map(Mistake::code) != Some(hint.code));
    if finding.verdict < Verdict::WrongAnswer {
        let cause = hints.first().filter(|_| finding.verdict == Verdict::Crashed);
        let line = cause.map(|hint| hint.line).or_else(|| diagnosis::blamed_line(run));
        let is_quoted_below = cause.is_some() && reveal == Reveal::Fix;
        let exhibits = is_quoted_below.then(|| finding.exhibits.clone());
        finding = match cause {
            Some(_) => finding.at_line(run.tree, line),
            None => finding.around_line(run.tree, line, lang),
        };
        finding.exhibits = exhibits.unwrap_or(finding.exhibits);
    }
    if reveal == Reveal::Fix {
        let source = &run.tree.detail().source;
        finding.exhibits.extend(hints.iter().map(|hint| hint.lines(source, lang, HINT_COLUMNS)));
    }
    finding
}

/// What one case leaves in doubt, or is too small to show, another case may settle.
pub(super) fn settle_doubts(references: &[&Reference<'_>], findings: &mut [Finding], lang: Lang) {
    let passed = || references.iter().zip(&*findings).filter(|(_, finding)| finding.has_passed());
    let needing = passed().filter(|(reference, finding)| {
        finding.doubt.is_none() && reference.case.tree.totals().depth > 2
    });
    let most_calls = needing.map(|(reference, _)| &reference.case.tree.totals().calls).max();
    let is_needed = most_calls.is_some();
    let mut answers = passed().map(|(reference, _)| reference.answer_of(&reference.case.tree));
    let may_be_fixed = findings.iter().any(|it| it.doubt == Some(Doubt::AnswerMayBeFixed));
    let varies = may_be_fixed && answers.next().is_some_and(|one| answers.any(|it| it != one));
    let passes_any = passed().next().is_some();
    for (reference, finding) in references.iter().zip(findings) {
        // A program may see that a word cannot be in a grid before it starts to search.
        let is_shortcut = finding.verdict == Verdict::NoRecursion
            && reference.allows_any_recursion()
            && !recursion::answer_takes_work(reference);
        let is_decoy = finding.mistake == Some(Mistake::Decoy);
        // A table of the first few answers makes the recursion needless on a small case alone.
        let is_too_small = (is_decoy || finding.verdict == Verdict::NoRecursion)
            && reference.allows_any_recursion()
            && most_calls > Some(&reference.case.tree.totals().calls);
        if is_too_small
            || (is_shortcut || finding.doubt == Some(Doubt::AnswerNeedsNoWork)) && is_needed
            || finding.doubt == Some(Doubt::AnswerMayBeFixed) && varies
        {
            *finding = wording::pass(reference.rules.strictness, lang);
        } else if is_shortcut && passes_any || is_decoy && is_needed {
            // The cases that it passed neither show its recursion to do the work here, nor to be a sham.
            *finding = Finding::doubtful(Doubt::AnswerNeedsNoWork, lang);
        }
    }
}

fn judge_run(
    reference: &Reference<'_>,
    actual: &Analysis<'_>,
    attempt: &Attempt<'_>,
    lang: Lang,
) -> Finding {
    let (strictness, rerun) = (reference.rules.strictness, attempt.rerun);
    let (expected, tree) = (&reference.case.tree, actual.tree);
    if let Some((verdict, mistake)) = failed_ending(tree) {
        return wording::failed_run(verdict, mistake, actual, lang);
    }
    let is_huge = tree.totals().prints > Count::from(MOST_LINES);
    if strictness != Strictness::Exact && !is_huge {
        return match answer::compare(reference, tree) {
            Some(wrong) => {
                let ignores_input = ignores_input(reference, attempt);
                explain::explain(reference, actual, &wrong, ignores_input, lang)
            }
            None if strictness == Strictness::Output => wording::pass(strictness, lang),
            None => judge_recursion(reference, actual, rerun, lang),
        };
    }

    let snapshots = [expected.to_snapshot(), tree.to_snapshot()];
    if snapshots[0] == snapshots[1] {
        return wording::pass(Strictness::Exact, lang);
    }
    let finding = if is_huge {
        let [expected, actual] = [expected, tree].map(|tree| tree.totals().prints.clone());
        if expected != actual {
            WrongAnswer::LineCount { expected, actual }.finding(false, lang)
        } else if strictness == Strictness::Exact {
            wording::not_exact(Verdict::DifferentRecursion, lang)
        } else {
            return Finding::doubtful(Doubt::TooMuchOutput, lang);
        }
    } else {
        judge_inexact(reference, actual, rerun, lang)
    };
    match reference.rules.reveal {
        Reveal::Fix => {
            Finding { exhibits: vec![exhibit::snapshot_diff(&snapshots, lang)], ..finding }
        }
        Reveal::Hint => finding,
    }
}

/// Whether the program was not seen to read its input, and does just the same without any.
fn ignores_input(reference: &Reference<'_>, attempt: &Attempt<'_>) -> bool {
    let without = || (attempt.rerun)(Experiment { stdin: b"", call: None, switched_off: None });
    let is_same = |run: CallTree| {
        run.is_finished()
            && run.totals() == attempt.tree.totals()
            && run.stdout().eq(attempt.tree.stdout())
    };
    // What is read by this name is not seen.
    let files = &attempt.tree.detail().source.files;
    attempt.has_left_input_unread
        && reference.case.call.is_none()
        && !files.iter().any(|file| file.text.contains("/dev/stdin"))
        && without().is_ok_and(is_same)
}

fn judge_recursion(
    reference: &Reference<'_>,
    actual: &Analysis<'_>,
    rerun: Rerun<'_>,
    lang: Lang,
) -> Finding {
    match recursion::compare(reference, actual, rerun) {
        Ok(None) => wording::pass(reference.rules.strictness, lang),
        Ok(Some(fault)) => fault.finding(reference.rules.reveal, lang),
        Err(doubt) => Finding::doubtful(doubt, lang),
    }
}

/// The gravest thing that is wrong with a run whose snapshot is not the expected one.
fn judge_inexact(
    reference: &Reference<'_>,
    actual: &Analysis<'_>,
    rerun: Rerun<'_>,
    lang: Lang,
) -> Finding {
    if let Some(wrong) = answer::compare(reference, actual.tree) {
        return wrong.finding(false, lang);
    }
    let finding = judge_recursion(reference, actual, rerun, lang);
    let bytes = |tree| CallTree::stdout(tree).flat_map(str::bytes);
    if finding.verdict != Verdict::Pass {
        finding
    } else if bytes(&reference.case.tree).eq(bytes(actual.tree)) {
        wording::not_exact(Verdict::DifferentRecursion, lang)
    } else {
        wording::not_exact(Verdict::WrongAnswer, lang)
    }
}

fn failed_ending(tree: &CallTree) -> Option<(Verdict, Mistake)> {
    let is_in_call = || !tree.open_calls().is_empty();
    Some(match tree.info.end {
        End::Finished | End::Exited => return None,
        End::Runaway => (Verdict::Runaway, Mistake::EndlessRecursion),
        End::Truncated => (Verdict::Runaway, Mistake::LimitReached),
        End::Timeout if is_in_call() => (Verdict::Timeout, Mistake::TimeoutInRecursion),
        End::Timeout => (Verdict::Timeout, Mistake::TimeoutOutsideRecursion),
        End::Crashed if is_in_call() => (Verdict::Crashed, Mistake::CrashInRecursion),
        End::Crashed => (Verdict::Crashed, Mistake::CrashOutsideRecursion),
    })
}

#[cfg(test)]
mod tests;
