//! What is said of one submission on one case.

use super::{Doubt, Mistake, quote};
use crate::text::{Lang, Styled, tr};
use crate::tree::CallTree;

/// A submission gets the first of these that holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    CompileError,
    Runaway,
    Timeout,
    Crashed,
    WrongAnswer,
    NoRecursion,
    DifferentRecursion,
    RuleBroken,
    Pass,
}

impl Verdict {
    /// As the reports for machines spell it.
    pub fn code(self) -> &'static str {
        match self {
            Verdict::CompileError => "compile-error",
            Verdict::Runaway => "runaway",
            Verdict::Timeout => "timeout",
            Verdict::Crashed => "crashed",
            Verdict::WrongAnswer => "wrong-answer",
            Verdict::NoRecursion => "no-recursion",
            Verdict::DifferentRecursion => "different-recursion",
            Verdict::RuleBroken => "rule-broken",
            Verdict::Pass => "pass",
        }
    }

    pub fn name(self, lang: Lang) -> &'static str {
        match self {
            Verdict::CompileError => lang.pick("compile error", "컴파일 오류"),
            Verdict::Runaway => lang.pick("runaway", "끝나지 않는 재귀"),
            Verdict::Timeout => lang.pick("timeout", "시간 초과"),
            Verdict::Crashed => lang.pick("crashed", "실행 오류"),
            Verdict::WrongAnswer => lang.pick("wrong answer", "오답"),
            Verdict::NoRecursion => lang.pick("no recursion", "재귀 없음"),
            Verdict::DifferentRecursion => lang.pick("different recursion", "다른 재귀"),
            Verdict::RuleBroken => lang.pick("rule broken", "규칙 위반"),
            Verdict::Pass => lang.pick("pass", "통과"),
        }
    }
}

/// The line of a submission that a finding is about.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub file: String,
    pub line: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub verdict: Verdict,
    /// Every verdict but a pass has one.
    pub mistake: Option<Mistake>,
    /// Only a pass may have one.
    pub doubt: Option<Doubt>,
    pub place: Option<Place>,
    /// Whole sentences, the most telling first.
    pub sentences: Vec<String>,
    /// What shows it: the calls, expected beside actual, a diff, the towers.
    pub exhibits: Vec<Vec<Styled>>,
}

impl Finding {
    pub fn pass(sentence: String) -> Self {
        let (sentences, exhibits) = (vec![sentence], Vec::new());
        Finding {
            verdict: Verdict::Pass,
            mistake: None,
            doubt: None,
            place: None,
            sentences,
            exhibits,
        }
    }

    pub fn doubtful(doubt: Doubt, lang: Lang) -> Self {
        let mut finding = Finding::pass(doubt.reason(lang).to_owned());
        finding.sentences.push(tr!(
            lang,
            "A person should look at it.",
            "사람이 직접 확인해야 합니다."
        ));
        Finding { doubt: Some(doubt), ..finding }
    }

    pub fn failure(verdict: Verdict, mistake: Mistake, sentence: String) -> Self {
        Finding { verdict, mistake: Some(mistake), ..Finding::pass(sentence) }
    }

    pub fn showing(mut self, exhibit: Vec<Styled>) -> Self {
        if !exhibit.is_empty() {
            self.exhibits.push(exhibit);
        }
        self
    }

    /// Names and quotes a line, by its number in the run's detail.
    pub fn at_line(mut self, run: &CallTree, line: Option<u32>) -> Self {
        let Some(at) = line.and_then(|line| run.detail().source.locate(line)) else { return self };
        self.place = Some(Place { file: at.file.to_owned(), line: at.line });
        self.exhibits.insert(0, quote::one_line(at));
        self
    }

    /// The same for a line that is only where a bug shows, and need not be its cause.
    pub fn around_line(self, run: &CallTree, line: Option<u32>, lang: Lang) -> Self {
        let mut finding = self.at_line(run, line);
        if let Some(line) = line.filter(|_| finding.place.is_some()) {
            finding.exhibits[0] = quote::in_context(&run.detail().source, line, lang);
        }
        finding
    }

    pub fn has_passed(&self) -> bool {
        self.verdict == Verdict::Pass
    }

    /// The mistake or the doubt in a few words. A plain pass has none.
    pub fn title(&self, lang: Lang) -> String {
        match (self.mistake, self.doubt) {
            (Some(mistake), _) => mistake.title(lang),
            (None, Some(_)) => tr!(lang, "a person should look", "사람의 확인이 필요함"),
            (None, None) => String::new(),
        }
    }

    pub fn message(&self) -> String {
        self.sentences.join(" ")
    }
}
