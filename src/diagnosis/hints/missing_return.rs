//! `missing-return`: a call returns nothing, where the function's other paths return a value.
//!
//! Returning nothing is a usual way to say "not found", so the run must show that a value was needed.

use super::Hint;
use super::evidence::{DetailedCall, Evidence, as_object, result_use, shown};
use crate::text::{Message, msg};
use crate::tree::detail::{Point, ResultUse, SiteKind, Term};
use crate::tree::{End, State, Value, ValueKind};

pub(super) fn find(evidence: &Evidence<'_>) -> Option<Hint> {
    let used = || evidence.inner_calls().filter(|call| result_use(call.1) == Some(ResultUse::Used));
    let needed = used().find_map(|(caller, point, callee)| needed(evidence, caller, point, callee));
    needed
        .or_else(|| used().find_map(|(caller, _, callee)| not_passed_on(evidence, caller, callee)))
}

/// The caller computed with the result that it did not get.
fn needed(
    evidence: &Evidence<'_>,
    caller: &DetailedCall<'_>,
    point: Point<'_>,
    callee: &DetailedCall<'_>,
) -> Option<Hint> {
    let site = callee.exit_site()?;
    let is_bare = matches!(&site.kind, SiteKind::Return { branches } if branches.is_empty());
    // A generator needs no `return`: its result is the list of what it yielded.
    let is_generator = callee.call.returns().is_some_and(Value::is_container);
    if !is_bare && !callee.runs_off_its_end() || is_generator {
        return None;
    }
    let is_nan = |value: Value<'_>| value.text.parse().is_ok_and(f64::is_nan);
    let (outer, inner) = (caller.label(), callee.label());
    let harm = if caller.result().is_some_and(is_nan) {
        msg!(
            "{outer} used that as a number, and got NaN",
            "{outer} 호출이 이를 수로 계산해 NaN이 나왔습니다"
        )
    } else if crashed_on_null(evidence, caller, point) {
        msg!(
            "{outer} needed a result, and crashed",
            "결과가 필요했던 {outer} 호출에서 오류가 났습니다"
        )
    } else if let Some(value) = callee.leftover().filter(|_| uses_result(evidence, caller, point)) {
        let value = shown(value);
        msg!(
            "the {value} that {outer} got from it is a matter of luck",
            "{outer} 호출이 받은 값({value})은 우연히 남은 것일 뿐입니다"
        )
    } else {
        return None;
    };
    let (english, korean) = (harm.english, harm.korean);
    if is_bare {
        let message = msg!(
            "{inner} returned here with no value; {english}",
            "{inner} 호출이 여기서 값 없이 반환했습니다. {korean}"
        );
        let advice = msg!(
            "write the answer for {inner} after this `return`",
            "이 `return` 뒤에 {inner} 호출의 답을 쓰세요"
        );
        return Some(Hint { code: "missing-return", line: site.line, message, advice });
    }
    let message = msg!(
        "{inner} reached the end of the function without a `return`; {english}",
        "{inner} 호출이 `return` 없이 함수 끝에 닿았습니다. {korean}"
    );
    Some(hint(callee.call.ending_line().unwrap_or(site.line), message, callee))
}

/// `return f(…)` may only be a way to stop, in a function whose result nobody wants.
fn uses_result(evidence: &Evidence<'_>, caller: &DetailedCall<'_>, point: Point<'_>) -> bool {
    let returned: Vec<_> = evidence.returned_expressions(caller.function).collect();
    let only_hands_on = |(_, terms): &(u32, &[Term])| matches!(terms, [Term::Call { site, .. }] if Some(*site) == point.site_id());
    !returned.is_empty() && !returned.iter().any(only_hands_on)
}

/// Whether the run failed in the caller, on the line of the call or in returning a variable that is null.
fn crashed_on_null(evidence: &Evidence<'_>, caller: &DetailedCall<'_>, point: Point<'_>) -> bool {
    let has_failed = |state| matches!(state, State::Open | State::Threw);
    let is_innermost = evidence.tree.info.end == End::Crashed
        && has_failed(caller.call.state())
        && caller.call.children().next_back().is_some_and(|last| !has_failed(last.state()));
    let Some(exit) = caller.frame.exit().filter(|_| is_innermost) else { return false };
    let is_null = |term: &Term| {
        let Term::Place(place) = term else { return false };
        exit.get(&place.variable).is_some_and(|binding| binding.value().is_null())
            && point.get(&place.variable).is_none_or(|before| !before.value().is_null())
    };
    let mut returned = evidence.returned_expressions(caller.function);
    evidence.tree.detail().failure_line.is_none_or(|line| line == exit.line())
        && (exit.line() == point.line()
            || returned.any(|(line, terms)| line == exit.line() && terms.iter().any(is_null)))
}

/// The caller got an answer and returned nothing, and the program printed that nothing.
fn not_passed_on(
    evidence: &Evidence<'_>,
    caller: &DetailedCall<'_>,
    callee: &DetailedCall<'_>,
) -> Option<Hint> {
    // These are what a search returns when it fails, and its caller is right to go on.
    let is_refusal = |value: &Value<'_>| {
        matches!(value.kind(), ValueKind::Boolean(_) | ValueKind::Integer(-1 | 0))
            || value.item_count() == Some(0)
    };
    let result = callee.result().filter(|value| !is_refusal(value))?;
    let is_bug = caller.runs_off_its_end()
        && caller.function == callee.function
        && caller.is_last_call(callee.step)
        && evidence.is_null_printed_after(caller);
    let line = caller.call.ending_line().filter(|_| is_bug)?;
    let (outer, inner) = (caller.label(), callee.label());
    let (value, object) = (shown(result), as_object(result));
    let message = msg!(
        "{outer} got {value} from {inner}, but then reached the end of the function without a `return`",
        "{outer} 호출은 {inner} 호출에서 {object} 받았지만, `return` 없이 함수 끝에 닿았습니다"
    );
    Some(hint(line, message, caller))
}

fn hint(line: u32, message: Message, call: &DetailedCall<'_>) -> Hint {
    let label = call.label();
    let advice = if call.call.steps().last().is_some_and(|step| step.line().is_some()) {
        msg!(
            "printing a value does not give it to the caller; {label} must `return` it",
            "값을 출력해도 호출한 쪽에는 전달되지 않습니다. {label} 호출이 값을 `return`해야 합니다"
        )
    } else {
        msg!(
            "every path through the function must `return` a value; follow the one that {label} takes",
            "함수의 모든 경로가 값을 `return`해야 합니다. {label} 호출이 지나는 경로를 따라가 보세요"
        )
    };
    Hint { code: "missing-return", line, message, advice }
}
