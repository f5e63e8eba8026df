//! Puts what is wrong with a recursion into words.

use super::{Decoy, Difference, Fault};
use crate::analysis::Recursion;
use crate::check::marking::exhibit::{Column, path_line, side_by_side};
use crate::check::marking::frames::{framed, heading_line, step_line};
use crate::check::marking::{Finding, Mistake, Reveal, Verdict};
use crate::text::{Lang, counted, grouped, printable, tr};
use crate::tree::{Call, CallId};

impl Fault<'_> {
    pub fn finding(&self, reveal: Reveal, lang: Lang) -> Finding {
        match self {
            Fault::NoRecursion { expected, could_recurse } => {
                let (number, calls) =
                    (grouped(&expected.totals().calls), counted(&expected.totals().calls, "call"));
                let here = if *could_recurse {
                    lang.pick(" on this input", "이 입력에서는 ")
                } else {
                    ""
                };
                let sentence = tr!(
                    lang,
                    "The answer is right, but no function calls itself{here}. The reference makes {calls}.",
                    "답은 맞지만 {here}자신을 호출하는 함수가 없습니다. 기준 풀이는 {number}번 호출합니다."
                );
                Finding::failure(Verdict::NoRecursion, Mistake::NoRecursion, sentence)
            }
            Fault::Decoy { actual, evidence } => {
                let sentence = evidence.describe(&printable(&actual.root().function().name), lang);
                Finding::failure(Verdict::DifferentRecursion, Mistake::Decoy, sentence)
                    .at_line(actual.tree, heading_line(framed(actual.tree, actual.root())))
            }
            Fault::Different { expected, actual, path, difference } => {
                let (expected_id, actual_id) = path[path.len() - 1];
                let call = framed(actual.tree, actual.tree.call(actual_id));
                let label = call.label();
                let (mistake, mut sentence) = difference.describe(&label, lang);
                if reveal == Reveal::Hint {
                    sentence = tr!(
                        lang,
                        "The answer is right, but from {label} on, the recursion is not the one that is asked for.",
                        "답은 맞지만, {label}부터는 과제에서 요구한 재귀와 다릅니다."
                    );
                }
                let mut finding = Finding::failure(Verdict::DifferentRecursion, mistake, sentence)
                    .at_line(actual.tree, step_line(call, call.first_call_step()));
                if reveal == Reveal::Hint {
                    return finding;
                }
                finding.sentences.push(compare_totals(*expected, *actual, lang));
                let calls: Vec<Call<'_>> =
                    path.iter().map(|&(_, id)| actual.tree.call(id)).collect();
                let columns =
                    [column(*expected, expected_id, lang), column(*actual, actual_id, lang)];
                finding.showing([path_line(&calls, lang), side_by_side(columns, lang)].concat())
            }
        }
    }
}

fn column(recursion: Recursion<'_>, id: CallId, lang: Lang) -> Column {
    let call = recursion.tree.call(id);
    Column::of_call(recursion.tree, call, call.label(), None, Call::label, lang)
}

fn compare_totals(expected: Recursion<'_>, actual: Recursion<'_>, lang: Lang) -> String {
    let (expected, actual) = (expected.totals(), actual.totals());
    let (number, calls, depth) =
        (grouped(&actual.calls), counted(&actual.calls, "call"), grouped(actual.depth));
    let (expected_calls, expected_depth) = (grouped(&expected.calls), grouped(expected.depth));
    tr!(
        lang,
        "The answer is right, from {calls} of depth {depth}; \
         the reference makes {expected_calls}, of depth {expected_depth}.",
        "답은 맞습니다. 호출은 {number}번, 깊이는 {depth}이고, 기준 풀이는 {expected_calls}번, 깊이 {expected_depth}입니다."
    )
}

impl Decoy {
    fn describe(&self, name: &str, lang: Lang) -> String {
        match self {
            Decoy::OneCallPrintsAll => tr!(
                lang,
                "In `{name}`, one call prints everything, where each of the reference's calls prints its own part.",
                "기준 풀이는 호출마다 제 몫을 출력하는데, `{name}` 함수는 호출 하나가 모든 것을 출력합니다."
            ),
            Decoy::NotToldThePegs => tr!(
                lang,
                "`{name}` is not told the pegs, so the moves come from somewhere else.",
                "`{name}` 함수는 기둥을 인수로 받지 않으므로, 이동은 다른 곳에서 나온 것입니다."
            ),
            Decoy::NotNeeded => tr!(
                lang,
                "The answer still comes out with the body of `{name}` taken out, so it comes from somewhere else.",
                "`{name}` 함수의 본문을 지워도 답이 그대로 나옵니다. 답은 다른 곳에서 나온 것입니다."
            ),
            Decoy::InnerCallsNotNeeded => tr!(
                lang,
                "The answer still comes out when the recursive calls of `{name}` do nothing, \
                 so the outermost call makes it alone.",
                "`{name}` 함수의 재귀 호출이 아무 일도 하지 않게 해도 답이 그대로 나옵니다. 답은 맨 바깥 호출이 혼자 만든 것입니다."
            ),
            Decoy::ConstantResult => tr!(
                lang,
                "What `{name}` returns does not work out the answer: it comes from somewhere else.",
                "`{name}` 함수의 반환값은 답을 계산하지 않습니다. 답은 다른 곳에서 나온 것입니다."
            ),
            Decoy::OnlyCarries => tr!(
                lang,
                "The calls of `{name}` only carry the answer: on each input that was tried, it is there \
                 before the first call, or the last call makes it alone.",
                "`{name}` 함수의 호출은 답을 전달하기만 합니다. 시험한 입력마다 답이 첫 호출 전에 이미 있거나, 마지막 호출이 혼자 만듭니다."
            ),
            Decoy::FixedAnswer([lower, higher]) => tr!(
                lang,
                "The answer stays the same when the input's size is {lower} or {higher}, \
                 so it is not worked out by `{name}`.",
                "입력의 크기를 바꾸어도({lower}, {higher}) 답이 그대로이므로, 답은 `{name}` 함수가 계산한 것이 아닙니다."
            ),
        }
    }
}

impl Difference {
    fn describe(&self, call: &str, lang: Lang) -> (Mistake, String) {
        match self {
            Difference::Memoised => (
                Mistake::Memoised,
                tr!(
                    lang,
                    "It remembers results that the reference works out again each time.",
                    "기준 풀이가 매번 다시 계산하는 값을 기억해 두고 씁니다(메모이제이션)."
                ),
            ),
            Difference::NotMemoised => (
                Mistake::NotMemoised,
                tr!(
                    lang,
                    "It works out again results that the reference remembers.",
                    "기준 풀이가 기억해 두는 값을 매번 다시 계산합니다."
                ),
            ),
            Difference::Chain => (
                Mistake::Chain,
                tr!(
                    lang,
                    "Its calls form one chain, as a loop would, where the reference's branch.",
                    "기준 풀이의 호출은 여러 갈래로 나뉘는데, 이 풀이의 호출은 반복문처럼 한 줄로 이어집니다."
                ),
            ),
            Difference::Shallower => (
                Mistake::Shallower,
                tr!(
                    lang,
                    "{call} makes no recursive call, where the reference goes on.",
                    "기준 풀이는 더 내려가는데, {call}에서는 재귀 호출을 하지 않습니다."
                ),
            ),
            Difference::Deeper => (
                Mistake::Deeper,
                tr!(
                    lang,
                    "{call} goes on recursing at a depth where the reference has finished.",
                    "기준 풀이라면 이미 끝났을 깊이인데, {call}에서 재귀 호출을 계속합니다."
                ),
            ),
            Difference::CallCount { expected, actual } => {
                let calls = counted(actual, "recursive call");
                (
                    Mistake::DifferentCallCount,
                    tr!(
                        lang,
                        "{call} makes {calls}, where the reference makes {expected}.",
                        "{call}에서 재귀 호출을 {actual}번 하는데, 기준 풀이는 {expected}번 합니다."
                    ),
                )
            }
            Difference::Size { expected, actual } => (
                Mistake::DifferentSizes,
                tr!(
                    lang,
                    "{call} hands on a problem of size {actual}, \
                 where the reference hands on one of size {expected}.",
                    "{call}에서 크기가 {actual}인 문제를 넘기는데, 기준 풀이가 넘기는 문제의 크기는 {expected}입니다."
                ),
            ),
            Difference::Work => (
                Mistake::DifferentWork,
                tr!(
                    lang,
                    "{call} divides the work between itself and its calls otherwise than the reference.",
                    "{call}에서 직접 하는 일과 재귀 호출에 맡기는 일을 기준 풀이와 다르게 나눕니다."
                ),
            ),
        }
    }
}
