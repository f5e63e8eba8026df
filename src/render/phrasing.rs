//! The phrases that every view shares: totals, and counts of what is hidden.

use super::NearPower;
use crate::analysis::{Analysis, Ending};
use crate::text::{FragmentKind, Lang, RichText, grouped, printable, tr};
use crate::tree::detail::DETAILED_CALLS;
use crate::tree::{CallTree, Count, State, Totals};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Phrasing {
    pub lang: Lang,
    /// The lines printed inside calls are moves, and are called so.
    pub lines_are_moves: bool,
}

impl Phrasing {
    /// `7 calls`
    pub fn calls(self, count: &Count) -> RichText {
        self.counted(count, "call", ["호출 ", "번"])
    }

    /// `7 moves` or `7 lines`
    pub fn lines(self, count: &Count) -> RichText {
        if self.lines_are_moves {
            self.counted(count, "move", ["이동 ", "번"])
        } else {
            self.counted(count, "line", ["출력 ", "줄"])
        }
    }

    /// `6 calls, 7 moves`, leaving out a part that is zero.
    pub fn amount(self, totals: &Totals) -> RichText {
        match (totals.calls.is_zero(), totals.prints.is_zero()) {
            (_, true) => self.calls(&totals.calls),
            (true, false) => self.lines(&totals.prints),
            (false, false) => self.calls(&totals.calls) + ", " + self.lines(&totals.prints),
        }
    }

    /// `6 calls, 7 moves hidden`
    pub fn hidden(self, totals: &Totals) -> RichText {
        self.amount(totals) + self.lang.pick(" hidden", " 생략")
    }

    /// `56 levels`
    pub fn levels(self, levels: usize) -> RichText {
        self.counted(&Count::from(levels as u64), "level", ["", "단계"])
    }

    /// `7 calls, 7 moves, depth 3`. Lines printed outside the calls are no part of it.
    pub fn totals(self, tree: &CallTree) -> RichText {
        let totals = tree.totals_in_calls();
        let depth = Count::from(u64::from(totals.depth));
        self.amount(&totals) + self.lang.pick(", depth ", ", 깊이 ") + &depth
    }

    /// How many calls repeat earlier work, if any do.
    pub fn repeats(self, analysis: &Analysis<'_>) -> Option<RichText> {
        let count = Some(analysis.repeated_calls()).filter(|count| !count.is_zero())?;
        let english =
            if count == Count::from(1) { " repeats earlier work" } else { " repeat earlier work" };
        Some(self.calls(&count) + self.lang.pick(english, "은 이미 한 계산의 반복"))
    }

    /// How many calls a cache answered, if it answered any.
    pub fn cache_hits(self, analysis: &Analysis<'_>) -> Option<RichText> {
        let calls = self.calls(&Some(analysis.cache_hits()).filter(|count| !count.is_zero())?);
        Some(calls + self.lang.pick(" answered from the cache", "은 캐시에서 바로 답함"))
    }

    /// What `--call` gave, if it gave anything.
    pub fn result(self, tree: &CallTree) -> Option<String> {
        let (call, result) =
            (printable(tree.info.call.as_ref()?), printable(tree.info.result.as_ref()?));
        Some(format!("{call} = {result}"))
    }

    /// The mark for a call that did not simply return.
    pub fn state(self, state: State) -> Option<&'static str> {
        match state {
            State::Returned => None,
            State::Cached => Some(self.lang.pick("cached", "캐시")),
            State::Threw => Some(self.lang.pick("threw", "예외 발생")),
            State::Open => Some(self.lang.pick("never returned", "반환 안 됨")),
        }
    }

    pub fn ending(self, ending: Ending) -> &'static str {
        match ending {
            Ending::Solution => self.lang.pick("solution", "해"),
            Ending::DeadEnd => self.lang.pick("dead end", "막다른 길"),
        }
    }

    /// What is said of a run whose later calls have no detail.
    pub fn end_of_detail(self) -> String {
        let count = grouped(DETAILED_CALLS);
        tr!(
            self.lang,
            "After the first {count} calls, labels hold only arguments and results.",
            "처음 {count}번의 호출 뒤로는 인수와 결과만 표시합니다."
        )
    }

    /// A count before its English noun, or between the Korean words that go around it.
    pub fn counted(self, count: &Count, noun: &str, [before, after]: [&str; 2]) -> RichText {
        let ending = if *count == Count::from(1) { "" } else { "s" };
        match self.lang {
            Lang::English => RichText::from(count) + format!(" {noun}{ending}"),
            Lang::Korean => RichText::from(before) + count + after,
        }
    }
}

impl From<&Count> for RichText {
    fn from(count: &Count) -> Self {
        let text = NearPower::text_for_huge(count).unwrap_or_else(|| grouped(count));
        RichText::of(FragmentKind::Number(count.to_big()), text)
    }
}
