//! What a course asks of a submission, besides the right answer.

use serde::Deserialize;

use super::{Finding, Mistake, Reference, Verdict};
use crate::analysis::Analysis;
use crate::text::{Lang, counted, grouped, printable, tr};
use crate::tree::{Call, Count};

/// How closely a submission must follow the reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Strictness {
    Output,
    AnyRecursion,
    Recursion,
    Exact,
}

/// The order of the answer's lines, or of its result's items.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Order {
    #[default]
    Same,
    Any,
    /// The order inside a line or an item does not count either, as in a list of subsets.
    Sets,
}

impl Order {
    /// As an assignment file writes it.
    pub fn name(self) -> &'static str {
        match self {
            Order::Same => "same",
            Order::Any => "any",
            Order::Sets => "sets",
        }
    }
}

/// How much is said of a mistake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Reveal {
    #[default]
    Fix,
    /// Where it is, and nothing of what the reference does there.
    Hint,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub strictness: Strictness,
    pub order: Order,
    pub reveal: Reveal,
    pub allows_loops: bool,
    /// Where a function is called whose reference prints nothing, a submission may print what it likes.
    pub allows_stray_prints: bool,
}

impl Rules {
    /// The rules where there is no assignment file.
    pub fn plain(strictness: Strictness) -> Rules {
        Rules {
            strictness,
            order: Order::Same,
            reveal: Reveal::Fix,
            allows_loops: true,
            allows_stray_prints: false,
        }
    }
}

/// What is said of a run that would pass but for a rule.
pub(super) fn broken(reference: &Reference<'_>, run: &Analysis<'_>, lang: Lang) -> Option<Finding> {
    let with_loop = (!reference.rules.allows_loops).then(|| first_loop(run)).flatten();
    if let Some((call, line)) = with_loop {
        let name = printable(&call.function().name);
        let sentence = match call.function().facts.own_loop {
            Some(_) => tr!(
                lang,
                "The answer is right, but `{name}` has a loop, and this assignment allows none.",
                "답은 맞지만 `{name}` 함수에 반복문이 있습니다. 이 과제에서는 반복문을 쓸 수 없습니다."
            ),
            None => tr!(
                lang,
                "The answer is right, but a loop runs during `{name}`, and this assignment allows none.",
                "답은 맞지만 `{name}` 함수를 실행하는 동안 반복문이 돕니다. 이 과제에서는 반복문을 쓸 수 없습니다."
            ),
        };
        let finding = Finding::failure(Verdict::RuleBroken, Mistake::UsesLoop, sentence);
        return Some(finding.at_line(run.tree, line));
    }
    let (most, made) = (reference.case.max_calls?, &run.tree.totals().calls);
    (*made > Count::from(most)).then(|| {
        let (calls, made, most) = (counted(made, "call"), grouped(made), grouped(most));
        let sentence = tr!(
            lang,
            "The answer is right, but it takes {calls}, and this case allows {most}.",
            "답은 맞지만 호출을 {made}번 합니다. 이 케이스에서는 {most}번까지만 할 수 있습니다."
        );
        Finding::failure(Verdict::RuleBroken, Mistake::TooManyCalls, sentence)
    })
}

/// A call of a function that has a loop, and the loop's line. Helpers are found by their names
/// alone, so a helper's loop counts only where the run shows it to have run.
fn first_loop<'t>(run: &Analysis<'t>) -> Option<(Call<'t>, Option<u32>)> {
    let own = run.tree.calls().find_map(|call| Some((call, Some(call.function().facts.own_loop?))));
    own.or_else(|| {
        let has_looped = |call: &Call<'_>| call.frame().and_then(|it| it.work()) > Some(1);
        let call = run.detailed_calls().find(has_looped)?;
        let heading = call.frame().and_then(|frame| frame.entry()).map(|entry| entry.line());
        Some((call, call.function().facts.helper_loop.or(heading)))
    })
}
