//! Explains why a run ended as it did, and which bugs it shows, from its tree alone.

mod hints;
mod lines;
mod pattern;

use crate::analysis::Analysis;
use crate::text::{Lang, Message, Role, Styled, clip, counted, grouped, msg, printable, tr};
use crate::tree::{Call, CallTree, Cause, End, State};
pub(crate) use hints::{Hint, hints};
use pattern::Explanation;

/// A chain this long is worth searching for a pattern, whatever stopped it.
const SUSPICIOUS_DEPTH: usize = 500;
/// Fewer calls than this cannot have taken the time.
const FEW_CALLS: u64 = 10_000;
const PATH_LABEL_COLUMNS: usize = 28;
const CODE_COLUMNS: usize = 56;

/// The lines for stderr. There are none for a run that finished.
pub(crate) fn report(analysis: &Analysis<'_>, lang: Lang) -> Vec<Styled> {
    let tree = analysis.tree;
    let Some(diagnosis) = Diagnosis::of(analysis) else { return Vec::new() };
    let role = if tree.info.end.is_failure() { Role::Bad } else { Role::Warning };
    let detail = |role, text: &str| Styled::of(role, format!("  {}", printable(text)));
    let mut lines = vec![Styled::of(role, diagnosis.headline.get(lang))];
    let places = diagnosis.lines.iter().map(|&line| {
        let place = lines::named(&tree.detail().source, &[line]);
        let place = place.get(lang);
        let label = if diagnosis.is_endless {
            tr!(lang, "called from {place}:", "{place}에서 호출:")
        } else {
            tr!(lang, "at {place}:", "{place}:")
        };
        let code = lines::code(&tree.detail().source, line, CODE_COLUMNS);
        detail(Role::Faint, &label).and(Role::Plain, format!(" {code}"))
    });
    match &diagnosis.explanation.pattern {
        Some(pattern) => {
            lines.push(detail(Role::Heading, pattern.get(lang)));
            lines.extend(places);
            lines.extend(diagnosis.cause.iter().map(|cause| detail(Role::Faint, cause.get(lang))));
        }
        None => {
            lines.extend(diagnosis.cause.iter().map(|cause| detail(Role::Plain, cause.get(lang))));
            lines.extend(places);
            lines.extend(path(&diagnosis.chain, lang).map(|path| detail(Role::Faint, &path)));
        }
    }
    if let Some(advice) = &diagnosis.explanation.advice {
        let label = Styled::of(Role::Conclusion, lang.pick("help:", "도움말:"));
        lines.push(label.and(Role::Plain, format!(" {}", advice.get(lang))));
    }
    lines
}

/// The lines for each hint, in at most `columns`.
pub(crate) fn hint_reports(
    analysis: &Analysis<'_>,
    lang: Lang,
    columns: usize,
) -> Vec<Vec<Styled>> {
    let lines = |hint: &Hint| hint.lines(&analysis.tree.detail().source, lang, columns);
    hints(analysis).iter().map(lines).collect()
}

/// The report in a sentence or two, for a table. There is none for a run that finished.
pub(crate) fn summary(analysis: &Analysis<'_>) -> Option<Message> {
    let Diagnosis { headline, explanation, cause, lines, .. } = Diagnosis::of(analysis)?;
    Some(Message::compose(|lang| {
        let mut text = headline.get(lang).to_owned();
        if let Some(reason) = explanation.pattern.as_ref().or(cause.as_ref()) {
            text += &format!(": {}", printable(reason.get(lang)));
        }
        if !lines.is_empty() {
            text +=
                &format!(" ({})", lines::named(&analysis.tree.detail().source, &lines).get(lang));
        }
        if let Some(advice) = explanation.advice.as_ref().filter(|_| explanation.may_only_be_deep) {
            text += &format!(". {}", advice.get(lang));
        }
        text
    }))
}

/// The line that keeps calling in a runaway, and else the line at which the run failed.
pub(crate) fn blamed_line(analysis: &Analysis<'_>) -> Option<u32> {
    Diagnosis::of(analysis)?.lines.first().copied().or(analysis.tree.detail().failure_line)
}

struct Diagnosis<'t> {
    headline: Message,
    /// The calls that the run ended inside, outermost first.
    chain: Vec<Call<'t>>,
    cause: Option<Message>,
    explanation: Explanation,
    /// Whether the recursion looks endless.
    is_endless: bool,
    /// The lines that keep calling if it does, and otherwise the line that failed.
    lines: Vec<u32>,
}

impl<'t> Diagnosis<'t> {
    fn of(analysis: &Analysis<'t>) -> Option<Self> {
        let tree = analysis.tree;
        let end = Some(tree.info.end).filter(|end| *end != End::Finished)?;
        let chain = unfinished_calls(tree);
        let is_deep = end == End::Runaway || end.is_failure() && chain.len() >= SUSPICIOUS_DEPTH;
        let explanation = match end {
            _ if is_deep => pattern::find(tree, &chain),
            End::Timeout | End::Truncated => {
                Explanation { advice: slowness(analysis), ..Explanation::default() }
            }
            _ => Explanation::default(),
        };
        let cause = tree.info.cause.as_ref().map(Cause::describe);
        let is_endless =
            end == End::Runaway || explanation.pattern.is_some() && end != End::Crashed;
        let lines = if is_endless {
            lines::calling_lines(&chain)
        } else {
            lines::failure_line(tree, cause.as_ref()).into_iter().collect()
        };
        let headline = headline(end, &chain);
        Some(Diagnosis { headline, chain, cause, explanation, is_endless, lines })
    }
}

/// A stack overflow may pass through a `finally` that prints, which closes the calls that it left.
fn unfinished_calls(tree: &CallTree) -> Vec<Call<'_>> {
    let mut chain = tree.open_calls();
    if tree.info.end == End::Runaway {
        let last =
            chain.last().map_or(tree.roots().next_back(), |call| call.children().next_back());
        let below = std::iter::successors(last, |call| call.children().next_back());
        chain.extend(below.take_while(|call| call.state() == State::Threw));
    }
    chain
}

fn headline(end: End, chain: &[Call]) -> Message {
    let Some(innermost) = chain.last() else {
        return match end {
            End::Runaway => msg!(
                "runaway recursion, in a function that is not traced",
                "추적하지 않는 함수에서 재귀가 끝나지 않았습니다"
            ),
            End::Crashed => {
                msg!("crashed outside any traced call", "추적하는 호출 밖에서 비정상 종료했습니다")
            }
            End::Timeout => msg!(
                "ran out of time outside any traced call",
                "추적하는 호출 밖에서 시간이 다 됐습니다"
            ),
            _ => msg!("stopped outside any traced call", "추적하는 호출 밖에서 멈췄습니다"),
        };
    };
    let (call, depth) = (innermost.label(), grouped(chain.len()));
    match end {
        End::Runaway => msg!(
            "runaway recursion in {call}, at depth {depth}",
            "깊이 {depth}의 {call}까지 재귀가 끝나지 않았습니다"
        ),
        End::Crashed => msg!(
            "crashed in {call}, at depth {depth}",
            "깊이 {depth}의 {call}에서 비정상 종료했습니다"
        ),
        End::Timeout => msg!(
            "ran out of time in {call}, at depth {depth}",
            "깊이 {depth}의 {call}에서 시간이 다 됐습니다"
        ),
        End::Truncated => {
            msg!("stopped in {call}, at depth {depth}", "깊이 {depth}의 {call}에서 멈췄습니다")
        }
        End::Exited | End::Finished => {
            msg!(
                "the program exited inside {call}, at depth {depth}",
                "프로그램이 깊이 {depth}의 {call} 안에서 종료했습니다"
            )
        }
    }
}

/// The way down to the innermost call, without its middle if it is long.
fn path(chain: &[Call], lang: Lang) -> Option<String> {
    let labels = |calls: &[Call]| {
        calls
            .iter()
            .map(|call| clip(&call.label(), PATH_LABEL_COLUMNS).into_owned())
            .collect::<Vec<_>>()
            .join(" → ")
    };
    let calls = match chain.len() {
        0 | 1 => return None,
        ..=5 => labels(chain),
        length => format!("{} → … → {}", labels(&chain[..2]), labels(&chain[length - 2..])),
    };
    Some(tr!(lang, "open calls: {calls}", "끝나지 않은 호출: {calls}"))
}

/// Where the time went, if the tree shows it.
fn slowness(analysis: &Analysis<'_>) -> Option<Message> {
    let tree = analysis.tree;
    let (calls, repeats) = (&tree.totals().calls, analysis.repeated_calls());
    if calls.to_u64().is_some_and(|calls| calls < FEW_CALLS) {
        let (made, number) = (counted(calls, "call"), grouped(calls));
        return (tree.info.end == End::Timeout && !calls.is_zero()).then(|| {
            msg!(
                "it made only {made}, so look for a loop that does not end",
                "호출은 {number}번뿐이었으므로, 끝나지 않는 반복문이 있는지 살펴보세요"
            )
        });
    }
    (&repeats * 2 > *calls).then(|| {
        let (repeats, calls) = (grouped(&repeats), grouped(calls));
        msg!(
            "{repeats} of the {calls} calls repeated an earlier one; memoising would save them",
            "호출 {calls}번 중 {repeats}번은 앞서 한 계산의 반복입니다. 메모이제이션으로 없앨 수 있습니다"
        )
    })
}

#[cfg(test)]
mod tests;
