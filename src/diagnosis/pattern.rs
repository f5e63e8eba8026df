//! What the arguments did on the way down a recursion that did not end.

use crate::analysis::changes;
use crate::text::{Message, grouped, msg, printable};
use crate::tree::{Call, CallTree, Cause, DepthLimit};

#[derive(Default)]
pub(super) struct Explanation {
    pub pattern: Option<Message>,
    pub advice: Option<Message>,
    /// The calls were on their way to 0, so the program may be right.
    pub may_only_be_deep: bool,
}

/// `chain` is the open calls, outermost first.
pub(super) fn find(tree: &CallTree, chain: &[Call]) -> Explanation {
    let unexplained = || Explanation { advice: Some(or_go_deeper(tree)), ..Explanation::default() };
    circle(chain)
        .or_else(|| drift(tree, chain))
        .or_else(|| growth(tree, chain))
        .unwrap_or_else(unexplained)
}

/// The calls come round to one that is already open.
fn circle(chain: &[Call]) -> Option<Explanation> {
    let is_same = |first: &Call, second: &Call| {
        first.function_id() == second.function_id() && first.arg_ids() == second.arg_ids()
    };
    let (last, before) = chain.split_last()?;
    let period = before.iter().rev().position(|call| is_same(call, last))? + 1;
    let repeats = chain
        .iter()
        .rev()
        .zip(chain.iter().rev().skip(period))
        .take_while(|(call, earlier)| is_same(call, earlier));
    let start =
        chain.len() - period - Some(repeats.count()).filter(|count| *count >= 2 * period)?;
    let (first, call) = (chain[start], chain[start].label());
    if period > 1 {
        let between: Vec<_> =
            chain[start + 1..start + period].iter().take(3).map(|call| call.label()).collect();
        let between = between.join(" → ") + if period > 4 { " → …" } else { "" };
        return Some(Explanation {
            pattern: Some(msg!(
                "{call} calls itself again through {between}",
                "{call} 호출이 {between} 호출을 거쳐 자기 자신을 다시 부릅니다"
            )),
            advice: Some(msg!(
                "some call on this circle must shrink the problem, or mark what it has visited",
                "이 순환의 어느 한 곳에서는 문제를 줄이거나, 방문한 곳을 표시해야 합니다"
            )),
            may_only_be_deep: false,
        });
    }
    if let Some(names) = moving_variables(&chain[start..]) {
        return Some(Explanation {
            pattern: Some(msg!(
                "{call} keeps calling {call}, with a change only to {names}",
                "{call} 호출이 자기 자신을 계속 부르고, {names} 값만 바뀝니다"
            )),
            advice: Some(msg!(
                "check that these calls can reach a base case, and that it returns",
                "이 호출들이 기저 사례에 닿을 수 있는지, 거기서 반환하는지 확인하세요"
            )),
            may_only_be_deep: false,
        });
    }
    let has_moved =
        chain[..start].iter().any(|earlier| earlier.function_id() == first.function_id());
    let pattern = match (first.args().len(), has_moved) {
        (0, _) => msg!(
            "{call} keeps calling {call}, and has no argument that could change",
            "{call} 호출이 바뀔 인수도 없이 자기 자신을 계속 부릅니다"
        ),
        (1, false) => msg!(
            "the argument never changes: {call} calls {call} again",
            "인수가 전혀 바뀌지 않습니다. {call} 호출이 똑같은 호출을 다시 합니다"
        ),
        (_, false) => msg!(
            "the arguments never change: {call} calls {call} again",
            "인수가 전혀 바뀌지 않습니다. {call} 호출이 똑같은 호출을 다시 합니다"
        ),
        (count, true) => {
            let (depth, what) = (
                grouped(start + 1),
                if count == 1 { "argument never changes" } else { "arguments never change" },
            );
            msg!(
                "from depth {depth} on, the {what}: {call} calls {call} again",
                "깊이 {depth}부터 인수가 바뀌지 않습니다. {call} 호출이 똑같은 호출을 다시 합니다"
            )
        }
    };
    let advice = if has_moved {
        msg!(
            "{call} must be a base case, or must call a smaller one",
            "{call} 호출이 기저 사례가 되거나, 더 작은 문제를 호출해야 합니다"
        )
    } else {
        msg!(
            "each call must move towards a base case, as f(n) does by calling f(n - 1)",
            "f(n)이 f(n - 1)을 부르듯, 호출할 때마다 기저 사례에 가까워져야 합니다"
        )
    };
    Some(Explanation { pattern: Some(pattern), advice: Some(advice), may_only_be_deep: false })
}

/// What still changes from one of these equal calls to the next. A search may rightly keep its
/// progress there, and not in an argument.
fn moving_variables(calls: &[Call]) -> Option<String> {
    // The first of them may set a mark once, which is no progress.
    let entry = |index: usize| calls.get(index)?.frame()?.entry();
    let names =
        changes(entry(1)?, entry(2)?).map(|change| format!("`{}`", printable(change.name())));
    Some(names.collect::<Vec<_>>().join(", ")).filter(|names| !names.is_empty())
}

/// The calls of the innermost call's function, and its parameters.
fn of_innermost<'t>(chain: &[Call<'t>]) -> Option<(Vec<Call<'t>>, &'t [String])> {
    let last = *chain.last()?;
    let calls = chain.iter().copied().filter(|call| call.function_id() == last.function_id());
    Some((calls.collect(), &last.function().params))
}

/// A list or a text keeps growing, while nothing shrinks and no number moves.
fn growth(tree: &CallTree, chain: &[Call]) -> Option<Explanation> {
    let (calls, params) = of_innermost(chain)?;
    let ends = [calls[calls.len() / 2], calls[calls.len() - 1]];
    let (mut growing, mut numbers) = (None, Vec::new());
    for (index, name) in params.iter().enumerate() {
        let (earlier, later) = (ends[0].arg(index)?, ends[1].arg(index)?);
        match earlier.item_count().zip(later.item_count()) {
            Some((fewer, more)) if fewer < more => growing = growing.or(Some(printable(name))),
            _ if calls[calls.len() / 2..].iter().any(|it| it.arg(index) != Some(later)) => {
                return None;
            }
            _ => numbers.extend(later.integer().map(|it| format!("{} = {it}", printable(name)))),
        }
    }
    let (name, numbers) = (growing?, numbers.join(", "));
    let pattern = if numbers.is_empty() {
        msg!(
            "{name} keeps growing, and no argument shrinks",
            "{name} 값은 계속 길어지고, 줄어드는 인수는 없습니다"
        )
    } else {
        msg!(
            "{name} keeps growing, and each call still has {numbers}",
            "{name} 값은 계속 길어지는데, 호출마다 {numbers} 그대로입니다"
        )
    };
    Some(Explanation {
        pattern: Some(pattern),
        advice: Some(or_go_deeper(tree)),
        may_only_be_deep: false,
    })
}

/// One number keeps falling or rising.
fn drift(tree: &CallTree, chain: &[Call]) -> Option<Explanation> {
    let (calls, params) = of_innermost(chain)?;
    let tracks = params.iter().enumerate().filter_map(|(index, name)| {
        let values: Vec<i64> = calls.iter().map_while(|call| call.arg(index)?.integer()).collect();
        let is_falling = values.is_sorted_by(|earlier, later| earlier > later);
        let is_steady = is_falling || values.is_sorted_by(|earlier, later| earlier < later);
        (is_steady && values.len() == calls.len() && values.len() > 2).then_some((
            printable(name),
            values,
            is_falling,
        ))
    });
    let (name, values, is_falling) = tracks.min_by_key(|(_, _, is_falling)| !is_falling)?;

    let story = story(&values);
    let pattern = if tree.totals().calls.to_u64() == Some(chain.len() as u64) {
        msg!(
            "{name} went {story} and no call returned",
            "{name} 값이 {story} 순서로 바뀌는 동안 어떤 호출도 반환하지 않았습니다"
        )
    } else {
        msg!(
            "{name} went {story} and none of these calls returned",
            "{name} 값이 {story} 순서로 바뀌는 동안 이 호출들은 하나도 반환하지 않았습니다"
        )
    };
    let (first, last) = (values[0], values[values.len() - 1]);
    let may_only_be_deep = is_falling && last >= 0;
    let advice = match is_falling {
        true if may_only_be_deep => {
            let way = way_to_go_deeper(tree);
            Message::compose(|lang| {
                let still = msg!(
                    "{name} was still falling, so this may only be deep; ",
                    "{name} 값이 아직 줄어드는 중이었으므로 재귀가 깊을 뿐일 수도 있습니다. "
                );
                format!("{}{}", still.get(lang), way.get(lang))
            })
        }
        true if first < 0 => msg!(
            "{name} was below 0 from the start; a base case such as `{name} <= 0` would stop it",
            "{name} 값이 처음부터 음수였습니다. `{name} <= 0` 같은 기저 사례라면 멈춥니다"
        ),
        true if !values.contains(&0) => msg!(
            "{name} stepped over 0, which `{name} == 0` misses and `{name} <= 0` would catch",
            "{name} 값이 0을 건너뛰었습니다. `{name} == 0` 조건은 이를 놓치고 `{name} <= 0` 조건은 잡아냅니다"
        ),
        true => msg!(
            "a base case must return before the recursive call; is it missing, or is its `return`?",
            "기저 사례는 재귀 호출보다 먼저 반환해야 합니다. 기저 사례나 그 `return`이 빠지지 않았나요?"
        ),
        false => or_go_deeper(tree),
    };
    Some(Explanation { pattern: Some(pattern), advice: Some(advice), may_only_be_deep })
}

/// `3, 2, 1, 0, −1, …`, with the place where it passes 0 kept in.
fn story(values: &[i64]) -> String {
    let list = |values: &[i64]| {
        values
            .iter()
            .map(|value| value.to_string().replace('-', "−"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    match values.iter().position(|value| *value < 0).filter(|&place| place > 0) {
        Some(place @ ..=7) => format!("{}, …", list(&values[..=place.max(2)])),
        Some(place) => {
            format!("{}, …, {}, …", list(&values[..3]), list(&values[place - 2..=place]))
        }
        None => format!("{}, …", list(&values[..values.len().min(4)])),
    }
}

fn or_go_deeper(tree: &CallTree) -> Message {
    let way = way_to_go_deeper(tree);
    let check = msg!(
        "check that every call moves towards a base case; if it does, ",
        "모든 호출이 기저 사례에 가까워지는지 확인하세요. 그렇다면 "
    );
    Message::compose(|lang| format!("{}{}", check.get(lang), way.get(lang)))
}

fn way_to_go_deeper(tree: &CallTree) -> Message {
    match tree.info.cause.as_ref().and_then(Cause::depth_limit) {
        Some(DepthLimit::Python) => msg!(
            "sys.setrecursionlimit(10**6) lets Python go deeper",
            "sys.setrecursionlimit(10**6)으로 파이썬의 제한을 늘리세요"
        ),
        Some(DepthLimit::Ours) => msg!("raise --max-depth", "--max-depth를 늘리세요"),
        None => msg!("try a smaller input", "더 작은 입력으로 해 보세요"),
    }
}
