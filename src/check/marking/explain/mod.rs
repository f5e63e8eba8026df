//! Traces a wrong answer back to a line of the submission.
//!
//! A cause is named only where the runs show it. Otherwise the line that gave the answer is shown.

mod bug;
mod comparison;
mod gathered;
mod hanoi;
mod lockstep;
mod meaning;
mod origin;
mod results;
mod slips;
mod state;
mod translation;
mod undo;
mod wording;

use bug::Bug;
use comparison::Comparison;
use hanoi::Towers;

use super::answer::{self, Unpaired, WrongAnswer};
use super::exhibit::path_lines;
use super::reference::Reference;
use super::values::{is_yes_or_no, sorted, words};
use super::{Finding, Mistake, Reveal, capitalised};
use crate::analysis::Analysis;
use crate::diagnosis;
use crate::text::{Lang, Styled, tr};
use crate::tree::Call;

/// What the runs show of where a wrong answer came from.
#[derive(Default)]
struct Explanation<'a> {
    /// `None` where the sentences only describe.
    mistake: Option<Mistake>,
    sentences: Vec<String>,
    line: Option<u32>,
    /// The line is only where the bug shows.
    is_effect: bool,
    /// The submission's calls down to the place, outermost first.
    path: Vec<Call<'a>>,
    /// The reference's steps beside the submission's, under that path.
    exhibit: Vec<Styled>,
}

impl Explanation<'_> {
    fn of(bug: &Bug, lang: Lang) -> Self {
        let sentences = vec![bug.describe(lang)];
        Explanation {
            mistake: bug.mistake(),
            sentences,
            is_effect: !bug.is_on_its_line(),
            ..Explanation::default()
        }
    }
}

/// Adds the bug, its line, the calls and the towers to a wrong answer, as far as the runs show them.
pub(super) fn explain(
    reference: &Reference<'_>,
    run: &Analysis<'_>,
    wrong: &WrongAnswer,
    ignores_input: bool,
    lang: Lang,
) -> Finding {
    if matches!(wrong, WrongAnswer::MoveCount { .. }) {
        // Every move is right, so the calls cannot be to blame.
        return wrong.finding(false, lang);
    }
    let unpaired = answer::unpaired(reference, run.tree);
    let is_reordered = unpaired.as_ref().is_some_and(|it| is_only_reordered(it, wrong));
    let comparison = Comparison::of(reference, run, is_reordered);
    let explanation = if ignores_input && comparison.is_none() {
        Some(Explanation::of(&Bug::InputNotRead, lang))
    } else {
        from_hint(run, lang)
            .or_else(|| slips::unused_answer(run, wrong, lang))
            .or_else(|| slips::one_sided(&reference.analysis, run, lang))
            .or_else(|| undo::find(&reference.analysis, run, wrong, unpaired.as_ref(), lang))
            .or_else(|| Some(Explanation::of(&hanoi::wrong_goal(&reference.analysis, run)?, lang)))
            .or_else(|| match &comparison {
                Some(comparison) => comparison.explain(wrong, unpaired.as_ref(), lang),
                None => Some(Explanation::of(&comparison::wrong_first_call(reference, run)?, lang)),
            })
    };
    let Explanation { mistake, mut sentences, line, is_effect, path, exhibit } =
        explanation.unwrap_or_default();

    let mut finding = wrong.finding(mistake.is_some(), lang);
    if is_reordered {
        finding.mistake = Some(Mistake::WrongOrder);
        finding.sentences.push(tr!(lang, "Only the order differs.", "순서만 다릅니다."));
    }
    if ignores_input && comparison.is_some() {
        finding.sentences.push(Bug::InputNotRead.describe(lang));
    }
    finding.mistake = mistake.or(finding.mistake);
    let is_withheld =
        reference.rules.reveal == Reveal::Hint && mistake != Some(Mistake::InputNotRead);
    if is_withheld {
        sentences = Vec::from_iter(wording::where_to_look(path.last(), line, is_effect, lang));
    }
    let is_explained = !sentences.is_empty();
    finding.sentences.splice(..0, sentences);
    finding = if is_explained {
        let exhibit =
            if is_withheld || exhibit.is_empty() { path_lines(&path, lang) } else { exhibit };
        match is_effect {
            true => finding.around_line(run.tree, line, lang).showing(exhibit),
            false => finding.at_line(run.tree, line).showing(exhibit),
        }
    } else {
        origin::add_to(finding, run, wrong, unpaired.as_ref(), lang)
    };
    match Towers::of(&reference.analysis, run) {
        Some(towers) => towers.add_to(finding, lang),
        None => finding,
    }
}

/// Whether the answer has the right lines or items, or is one line of the right words.
fn is_only_reordered(unpaired: &Unpaired, wrong: &WrongAnswer) -> bool {
    match wrong {
        // Two wrong truth values often look like two that have changed places.
        WrongAnswer::Line { expected, .. }
        | WrongAnswer::Result { expected, .. }
        | WrongAnswer::Item { expected: Some(expected), .. }
            if is_yes_or_no(expected) =>
        {
            false
        }
        WrongAnswer::Line { near_miss: None, expected, actual, .. } => {
            unpaired.is_empty()
                || [unpaired.missing.count, unpaired.extra.count] == [1, 1]
                    && sorted(words(expected)) == sorted(words(actual))
                    && !words(expected).eq(words(actual))
        }
        WrongAnswer::Result { .. } | WrongAnswer::Item { .. } => {
            !unpaired.are_lines && unpaired.is_empty()
        }
        _ => false,
    }
}

/// A hint rests on the submission's run alone, so it holds whatever the reference's design.
fn from_hint<'a>(run: &Analysis<'_>, lang: Lang) -> Option<Explanation<'a>> {
    let causes = [
        Mistake::DroppedResult,
        Mistake::MissingReturn,
        Mistake::SavedAlias,
        Mistake::WrongMemo,
        Mistake::OverwrittenVariable,
    ];
    diagnosis::hints(run).into_iter().find_map(|hint| {
        Some(Explanation {
            mistake: Some(causes.into_iter().find(|cause| cause.code() == hint.code)?),
            sentences: [hint.message, hint.advice].map(|it| capitalised(it.get(lang))).into(),
            line: Some(hint.line),
            ..Explanation::default()
        })
    })
}
