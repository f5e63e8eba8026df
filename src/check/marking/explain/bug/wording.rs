//! Puts a bug into words.

use super::Bug;
use crate::check::marking::mistake::{Mistake, WhichCall};
use crate::check::marking::wording::quoted;
use crate::text::{Lang, counted, tr};

impl Bug {
    /// `None` for what only describes where the runs differ.
    pub fn mistake(&self) -> Option<Mistake> {
        Some(match *self {
            Bug::VariableDiffers { .. }
            | Bug::FirstWrongResult { .. }
            | Bug::NotSaved { .. }
            | Bug::TotalDiffers { .. } => return None,
            Bug::InputNotRead => Mistake::InputNotRead,
            Bug::UnusedAnswer { .. } => Mistake::DroppedResult,
            Bug::OneSided { .. } => Mistake::WrongArguments(WhichCall::Only),
            Bug::NotUndone { .. } => Mistake::ChoiceNotUndone,
            Bug::WrongFunction { .. } => Mistake::WrongFunction,
            Bug::WrongFirstCall { .. } => Mistake::WrongFirstCall,
            Bug::WrongGoal { .. } => Mistake::WrongGoal,
            Bug::CallsOutOfOrder { .. } => Mistake::CallsOutOfOrder,
            Bug::SwappedArguments { which, .. } => Mistake::SwappedArguments(which),
            Bug::WrongFormula { which, .. } | Bug::WrongArguments { which, .. } => {
                Mistake::WrongArguments(which)
            }
            Bug::MissingCall { .. } => Mistake::MissingCall,
            Bug::SkippedCall { .. } | Bug::SkippedFind { .. } => Mistake::SkippedCall,
            Bug::ExtraCall { .. } => Mistake::ExtraCall,
            Bug::MisplacedPrint { actual, .. } => Mistake::MisplacedPrint(actual),
            Bug::WrongPrint { .. } => Mistake::WrongPrint,
            Bug::MissingPrint { .. } => Mistake::MissingPrint,
            Bug::ReturnsBeforePrinting { .. } | Bug::EarlyBaseCase { .. } => {
                Mistake::StopsOneLevelEarly
            }
            Bug::ReturnsBeforeCalling { .. } => Mistake::StopsTooEarly,
            Bug::PrintsTooDeep { .. } => Mistake::PrintsTooDeep,
            Bug::MissingReturn { .. } => Mistake::MissingReturn,
            Bug::WrongBaseCase { .. } => Mistake::WrongBaseCase,
            Bug::WrongCombination { .. } => Mistake::WrongCombination,
            Bug::PassesBaseCase { .. } => Mistake::PassesBaseCase,
        })
    }

    pub fn describe(&self, lang: Lang) -> String {
        match self {
            Bug::InputNotRead => tr!(
                lang,
                "The program never reads its input, which comes on stdin: it does just the same without any.",
                "프로그램이 표준 입력으로 주어진 입력을 읽지 않습니다. 입력이 없어도 똑같이 동작합니다."
            ),
            Bug::UnusedAnswer { call } => tr!(
                lang,
                "{call} returns the right result, but nothing passes it on with `return`.",
                "{call} 호출은 맞는 결과를 반환하지만, 그 결과를 `return`으로 전달하지 않습니다."
            ),
            // After a swap, the side that the source names is not the one that the call came with.
            Bug::OneSided { call } => tr!(
                lang,
                "Both recursive calls of {call} get the same subtree, so the other is never visited.",
                "{call}의 재귀 호출이 둘 다 같은 서브트리를 받아서, 다른 쪽은 방문하지 않습니다."
            ),
            Bug::NotUndone { call, name, before, after } => tr!(
                lang,
                "A choice is never undone: {call} finds `{name}` as {before}, and leaves it as {after}. \
                 Take each choice back after the call that tries it.",
                "선택을 되돌리지 않습니다. {call}에서 `{name}` 값이 시작할 때는 {before}인데 끝날 때는 {after}입니다. \
                 재귀 호출이 끝나면 그 선택을 되돌리세요."
            ),
            Bug::VariableDiffers { call: Some(call), name, expected, actual } => tr!(
                lang,
                "The first variable to differ is `{name}`: as {call} begins it is {actual}, \
                 and the reference's is {expected}.",
                "처음으로 달라지는 변수는 `{name}`입니다. {call} 호출이 시작할 때의 값이 {actual}인데, 기준 풀이에서는 {expected}입니다."
            ),
            Bug::VariableDiffers { call: None, name, expected, actual } => tr!(
                lang,
                "There `{name}` is {actual}, and the reference's is {expected}.",
                "그때 `{name}` 값은 {actual}인데, 기준 풀이에서는 {expected}입니다."
            ),
            Bug::FirstWrongResult { call, expected, actual } => tr!(
                lang,
                "The first result that is known to be wrong is that of {call}: it returns {actual}, \
                 and should return {expected}.",
                "틀린 것이 확인된 첫 반환값은 {call}의 것입니다. 반환값이 {actual}인데, 맞는 값은 {expected}입니다."
            ),
            Bug::WrongFunction { caller, callee, .. } => tr!(
                lang,
                "`{caller}` calls `{callee}` where it should call itself.",
                "`{caller}` 함수가 자신을 호출해야 할 곳에서 `{callee}` 함수를 호출합니다."
            ),
            Bug::WrongFirstCall { expected, actual } => tr!(
                lang,
                "The recursion starts with {actual}, and should start with {expected}.",
                "재귀를 {actual} 호출로 시작하는데, {expected} 호출로 시작해야 합니다."
            ),
            Bug::WrongGoal { call, expected: [start, goal], actual: [from, to] } => tr!(
                lang,
                "Every move is legal, but {call} takes the tower from peg {from} to peg {to}, \
                 and not from {start} to {goal}.",
                "규칙에 어긋난 이동은 없지만, {call} 호출은 탑을 {start} → {goal} 대신 {from} → {to} 방향으로 옮깁니다."
            ),
            Bug::CallsOutOfOrder { call, expected, actual } => tr!(
                lang,
                "{call} makes the right calls in the wrong order: {expected} should come before {actual}.",
                "{call}의 재귀 호출은 순서가 바뀌었습니다. {expected} 호출이 {actual} 호출보다 먼저여야 합니다."
            ),
            Bug::SwappedArguments { which, names: [one, other], are_formulas, right_call } => {
                let (which, values) =
                    (which.describe(lang), if *are_formulas { "" } else { "the values for " });
                tr!(
                    lang,
                    "In the {which}, {values}`{one}` and `{other}` are swapped: it should be {right_call}.",
                    "{which}에서 `{one}`, `{other}` 두 인수의 자리가 바뀌었습니다. 맞는 호출은 {right_call}입니다."
                )
            }
            Bug::WrongFormula { which, expected, actual, right_call } => {
                let which = which.describe(lang);
                tr!(
                    lang,
                    "The {which} passes `{actual}` in place of `{expected}`: it should be {right_call}.",
                    "{which}에서 `{expected}` 자리에 `{actual}` 값을 넘깁니다. 맞는 호출은 {right_call}입니다."
                )
            }
            Bug::WrongArguments { which, call, actual, right_call, param } => {
                let which = which.describe(lang);
                tr!(
                    lang,
                    "The {which} of {call} is {actual}, and should be {right_call}: `{param}` differs.",
                    "{call}의 {which}은 {actual}인데, 맞는 호출은 {right_call}입니다. `{param}` 값이 다릅니다."
                )
            }
            Bug::MissingCall { call, missing, expected, actual } => {
                let calls = counted(actual, "recursive call");
                tr!(
                    lang,
                    "{call} makes {calls} of {expected}: {missing} is missing.",
                    "{call}에서 재귀 호출 {expected}번 가운데 {actual}번만 합니다. {missing} 호출이 빠졌습니다."
                )
            }
            Bug::SkippedCall { call, missing } => tr!(
                lang,
                "{call} leaves out the call {missing}, which the reference makes.",
                "{call}에서 기준 풀이에는 있는 {missing} 호출을 하지 않습니다."
            ),
            Bug::SkippedFind { call, missing, item: Some(item) } => {
                let item = quoted(item);
                tr!(
                    lang,
                    "{call} leaves out the call {missing}, through which the reference finds {item}.",
                    "{call}에서 {missing} 호출을 하지 않습니다. 기준 풀이는 그 호출을 거쳐 {item} 항목을 찾습니다."
                )
            }
            Bug::SkippedFind { call, missing, item: None } => tr!(
                lang,
                "{call} leaves out the call {missing}, which changes the reference's answer.",
                "{call}에서 {missing} 호출을 하지 않습니다. 기준 풀이에서는 그 호출이 답을 바꿉니다."
            ),
            Bug::NotSaved { call, item } => {
                let item = quoted(item);
                tr!(
                    lang,
                    "{call} ends without saving {item}, which the reference finds there.",
                    "{call} 호출이 {item} 항목을 저장하지 않고 끝납니다. 기준 풀이는 거기서 그 항목을 찾습니다."
                )
            }
            Bug::TotalDiffers { call, name, before, expected, actual } => tr!(
                lang,
                "{call} finds `{name}` as {before} and leaves it as {actual}. The reference leaves it as {expected}.",
                "{call}에서 `{name}` 값이 시작할 때는 {before}, 끝날 때는 {actual}입니다. 기준 풀이에서는 끝날 때 {expected}입니다."
            ),
            Bug::ExtraCall { call, extra } => tr!(
                lang,
                "{call} goes on to {extra}, and the reference does not.",
                "{call}에서 기준 풀이에는 없는 {extra} 호출을 합니다."
            ),
            Bug::MisplacedPrint { function, expected, actual } => {
                let (expected, actual) = (expected.describe(lang), actual.describe(lang));
                tr!(
                    lang,
                    "`{function}` prints {actual}, and should print {expected}.",
                    "`{function}` 함수가 {actual} 출력하는데, {expected} 출력해야 합니다."
                )
            }
            Bug::WrongPrint { call, expected, actual } => {
                let (expected, actual) = (quoted(expected), quoted(actual));
                tr!(
                    lang,
                    "{call} has the right arguments, but prints {actual} in place of {expected}.",
                    "{call}의 인수는 맞지만, {expected} 대신 {actual} 줄을 출력합니다."
                )
            }
            Bug::MissingPrint { call, expected } => {
                let expected = quoted(expected);
                tr!(
                    lang,
                    "{call} does not print {expected}.",
                    "{call}에서 {expected} 줄을 출력하지 않습니다."
                )
            }
            Bug::ReturnsBeforePrinting { call } => tr!(
                lang,
                "The recursion stops one level early: {call} returns without printing.",
                "재귀가 한 단계 일찍 멈춥니다. {call}에서 아무것도 출력하지 않고 반환합니다."
            ),
            Bug::ReturnsBeforeCalling { call } => tr!(
                lang,
                "The recursion stops too early: {call} returns without making its calls.",
                "재귀가 너무 일찍 멈춥니다. {call}에서 재귀 호출을 하지 않고 반환합니다."
            ),
            Bug::EarlyBaseCase { call } => tr!(
                lang,
                "The recursion stops one level early: \
                 {call} is taken for a base case, and should make its calls.",
                "재귀가 한 단계 일찍 멈춥니다. {call}에서 재귀 호출을 더 해야 하는데, 기저 사례로 처리합니다."
            ),
            Bug::PrintsTooDeep { call } => tr!(
                lang,
                "It prints one level too deep: {call} should print nothing.",
                "한 단계 더 내려가서 출력합니다. {call}에서는 아무것도 출력하지 않아야 합니다."
            ),
            Bug::MissingReturn { call, expected } => tr!(
                lang,
                "{call} returns nothing, and should return {expected}.",
                "{call}에서 아무것도 반환하지 않습니다. 반환해야 할 값은 {expected}입니다."
            ),
            Bug::WrongBaseCase { call, expected, actual } => tr!(
                lang,
                "The base case is wrong: {call} returns {actual}, and should return {expected}.",
                "기저 사례가 틀렸습니다. {call}의 반환값은 {actual}인데, 맞는 값은 {expected}입니다."
            ),
            Bug::WrongCombination { call, callees, expected, actual } => {
                let s = if *callees == 1 { "" } else { "s" };
                tr!(
                    lang,
                    "{call} gets the right value{s} from its recursive call{s}, \
                     but returns {actual}, and should return {expected}.",
                    "{call}의 재귀 호출은 맞는 값을 돌려주지만, 그것으로 만든 반환값이 {actual}입니다. 맞는 값은 {expected}입니다."
                )
            }
            Bug::PassesBaseCase { call, callee, given, expected, actual } => tr!(
                lang,
                "{call} goes on to {callee}, gets {given}, and returns {actual}. \
                 It should return {expected}.",
                "{call}에서 {callee}까지 내려갑니다. \
                 거기서 받은 값이 {given}, 반환값이 {actual}인데, 맞는 반환값은 {expected}입니다."
            ),
        }
    }
}
