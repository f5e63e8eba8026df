//! The reasons why marking could not tell. Such a submission passes, and a person should look at it.

use crate::text::Lang;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    TooManyComparisons,
    TooMuchOutput,
    NotAProgram,
    ExperimentFailed,
    AnswerNeedsNoWork,
    AnswerMayBeFixed,
    OnlyCarriesAnswer,
    ResultTooLarge,
    ResultOfAnotherType,
}

impl Doubt {
    /// Other people's scripts depend on these, so a code is never changed.
    pub fn code(self) -> &'static str {
        match self {
            Doubt::TooManyComparisons => "too-many-comparisons",
            Doubt::TooMuchOutput => "too-much-output",
            Doubt::NotAProgram => "not-a-program",
            Doubt::ExperimentFailed => "experiment-failed",
            Doubt::AnswerNeedsNoWork => "answer-needs-no-work",
            Doubt::AnswerMayBeFixed => "answer-may-be-fixed",
            Doubt::OnlyCarriesAnswer => "only-carries-answer",
            Doubt::ResultTooLarge => "result-too-large",
            Doubt::ResultOfAnotherType => "result-of-another-type",
        }
    }

    pub fn reason(self, lang: Lang) -> &'static str {
        match self {
            Doubt::TooManyComparisons => lang.pick(
                "The answer is right, but there are too many calls to pair with the reference's.",
                "답은 맞지만, 호출이 너무 많아 기준 풀이의 호출과 짝지어 보지 못했습니다.",
            ),
            Doubt::TooMuchOutput => lang.pick(
                "It prints the right number of lines, but there are too many of them to compare.",
                "출력한 줄의 수는 맞지만, 줄이 너무 많아 내용을 비교하지 못했습니다.",
            ),
            Doubt::NotAProgram => lang.pick(
                "The answer and the calls are right, but a trace cannot be run again to see \
                 whether those calls make the answer.",
                "답과 호출은 맞지만, 추적은 다시 실행할 수 없어 그 호출이 답을 만드는지 확인하지 못했습니다.",
            ),
            Doubt::ExperimentFailed => lang.pick(
                "The answer is right, but the program could not be run without its \
                 recursion, to see whether the answer needs it.",
                "답은 맞지만, 재귀를 뺀 채로 실행해 보지 못해 답에 재귀가 필요한지 확인하지 못했습니다.",
            ),
            Doubt::AnswerNeedsNoWork => lang.pick(
                "The answer is right even without the recursion, but on this input that may be \
                 true of a right program too.",
                "재귀를 빼도 답이 맞습니다. 다만 이 입력에서는 올바른 프로그램도 그럴 수 있습니다.",
            ),
            Doubt::OnlyCarriesAnswer => lang.pick(
                "The answer is right, but the recursion may only carry it: it is there before the \
                 first call, or the last call makes it alone.",
                "답은 맞지만, 재귀는 답을 전달하기만 하는 것일 수 있습니다. 답이 첫 호출 전에 이미 있거나, 마지막 호출이 혼자 만듭니다.",
            ),
            Doubt::ResultTooLarge => lang.pick(
                "The result is right as far as it was recorded, but it is too large to record whole.",
                "기록된 부분까지는 결과가 맞지만, 결과가 너무 커서 전부 기록하지는 못했습니다.",
            ),
            Doubt::ResultOfAnotherType => lang.pick(
                "The result has other fields than the reference's, so only the first was compared.",
                "결과의 필드 구성이 기준 풀이와 달라서 첫 필드만 비교했습니다.",
            ),
            Doubt::AnswerMayBeFixed => lang.pick(
                "The answer and the calls are right, but no run showed that the answer depends on \
                 the input.",
                "답과 호출은 맞지만, 입력에 따라 답이 달라지는 것을 확인하지 못했습니다.",
            ),
        }
    }
}
