//! The whole derivation for a run.

use num_bigint::BigInt;

use super::evidence::Evidence;
use super::no_rule::{state_calls, without_rule};
use super::rule_lines::growth_facts;
use super::solved::{Solved, initial_equations};
use super::{JsonReport, JsonRunReport, Report, legend};
use crate::analysis::Analysis;
use crate::error::{Error, Result};
use crate::recurrence::document::{Document, Equation, say};
use crate::recurrence::evaluate::Number;
use crate::recurrence::formula::{Expr, Linear, n};
use crate::recurrence::infer::{
    Form, InferredRule, NoRule, Observation, Quantity, Reader, Rerun, infer,
};
use crate::recurrence::problem::{Reading, Recurrence, Rule};
use crate::text::{Lang, msg};

const OBSERVED_LINES: usize = 10;
const OBSERVED_IN_JSON: usize = 100;

pub(crate) struct Question<'a> {
    pub analysis: &'a Analysis<'a>,
    pub rerun: Option<&'a dyn Rerun>,
    pub quantity: Option<Quantity>,
    pub reader: Reader,
    pub at: Option<&'a BigInt>,
    /// Steps a second.
    pub rate: Option<f64>,
    pub lang: Lang,
}

pub(crate) fn derive(question: &Question<'_>) -> Result<Report> {
    let &Question { analysis, lang, reader, .. } = question;
    let inference =
        infer(analysis, question.rerun, question.quantity, reader).ok_or_else(|| {
            Error::new(msg!(
                "no call was traced, so there is no recurrence to find",
                "추적된 호출이 없어서 점화식을 찾을 수 없습니다"
            ))
            .with_hint(msg!(
                "name a function with --function NAME",
                "--function 이름으로 함수를 지정하세요"
            ))
        })?;
    let evidence = Evidence { inference: &inference, lang };
    let mut document = Document::default();
    let is_worst_case = evidence.rule().is_some_and(|rule| rule.worst_case.is_some());
    let has_equations = evidence.has_equations_by_size() && !is_worst_case;
    if has_equations {
        document.heading(say!(lang, "What the run shows", "실행에서 관찰한 식"));
        evidence.definitions().into_iter().for_each(|line| document.prose(line));
        document.equations(evidence.observed(OBSERVED_LINES));
    } else {
        state_calls(&mut document, &evidence);
    }
    evidence.what_is_counted().into_iter().for_each(|line| document.prose(line));
    let mut facts = match &inference.verdict {
        // JSON names the rival along with the rule, and a reader would believe the rule alone.
        Ok(rule) if rule.is_thin && reader != Reader::Program => {
            without_rule(question, &evidence, &NoRule::TooLittleSeen, &mut document)
        }
        Ok(rule) => {
            document.heading(say!(lang, "The recurrence", "점화식"));
            evidence
                .definitions()
                .into_iter()
                .filter(|_| !has_equations)
                .for_each(|line| document.prose(line));
            with_rule(question, &evidence, rule, &mut document)?
        }
        Err(no_rule) => without_rule(question, &evidence, no_rule, &mut document),
    };
    facts.run = Some(run_facts(&evidence));
    document.rename(&evidence.letters());
    Ok(Report { document, facts })
}

fn run_facts(evidence: &Evidence<'_>) -> JsonRunReport {
    let terms = evidence.inference.terms;
    let rival = evidence.rule().and_then(|rule| evidence.rival(rule));
    let equation = |row: &Observation| {
        let sides = evidence.right_side(row).into_iter().chain([Expr::from(&row.total)]);
        sides.fold(terms.term(row.function, row.size), Expr::equals).to_plain()
    };
    let rows = if evidence.has_equations_by_size() { evidence.own_rows() } else { Vec::new() };
    let worst_case = evidence.rule().and_then(|rule| rule.worst_case.as_ref());
    JsonRunReport {
        of: match terms.quantity {
            Quantity::Prints => "prints",
            Quantity::Calls => "calls",
            Quantity::Work => "work",
            Quantity::Returns => "returns",
        },
        size: Some(evidence.size_names(0).join(", ")).filter(|names| !names.is_empty()),
        observed: rows.into_iter().take(OBSERVED_IN_JSON).map(equation).collect(),
        rival_differs_at: rival.as_ref().map(|(_, size)| size.to_string()),
        rival: rival.map(|(rule, _)| rule.to_plain()),
        worst_input: worst_case.and_then(|worst| worst.input.clone()),
        best_growth: worst_case.and_then(|worst| Some(worst.best.as_ref()?.0.to_plain())),
        uncounted: evidence.inference.uncounted(),
    }
}

fn with_rule(
    question: &Question<'_>,
    evidence: &Evidence<'_>,
    rule: &InferredRule,
    document: &mut Document,
) -> Result<JsonReport> {
    let initial = match &rule.form {
        Form::Solvable { recurrence, .. } => initial_equations(recurrence),
        Form::ByParity { initial, .. } => {
            let line = |(at, value): &(i64, Expr)| {
                Equation::new(evidence.inference.terms.term(0, *at), value.clone())
            };
            initial.iter().map(line).collect()
        }
        _ => Vec::new(),
    };
    document.equations(evidence.rule_lines(rule).into_iter().chain(initial));
    state_standing(document, evidence, rule);
    let mut facts = match &rule.form {
        Form::Solvable { recurrence, .. } => solve(question, evidence, rule, recurrence, document)?,
        _ => state_growth(question, evidence, rule, document),
    };
    let doubt = rule.doubt.as_ref().map(|doubt| evidence.doubt(doubt).to_linear(Linear::Unicode));
    facts.reason = facts.reason.or(doubt);
    facts.status = Some(match (rule.confirmed_by, &rule.worst_case) {
        (None, _) => "fits",
        (Some(_), None) => "confirmed",
        (Some(_), Some(_)) => "bound",
    });
    Ok(facts)
}

fn state_standing(document: &mut Document, evidence: &Evidence<'_>, rule: &InferredRule) {
    let lang = evidence.lang;
    evidence.form_remark(rule).into_iter().for_each(|line| document.prose(line));
    document.prose(evidence.confirmation(rule));
    if let Some((rival, size)) =
        evidence.rival(rule).filter(|_| evidence.inference.analysis.game().is_none())
    {
        document.prose(say!(
            lang,
            "{rival} fits just as well. A run with {size} would tell them apart.",
            "{rival}도 똑같이 들어맞습니다. {size}에서 실행하면 둘을 가릴 수 있습니다.",
            rival = rival,
            size = n().equals(size)
        ));
    }
    let worst = rule.worst_case.iter().flat_map(|worst| evidence.worst_and_best(worst));
    rule.doubt
        .iter()
        .map(|doubt| evidence.doubt(doubt))
        .chain(worst)
        .for_each(|line| document.prose(line));
    if let Some(size) = rule.fits().iter().filter_map(|fit| fit.overflow).min() {
        document.prose(say!(
            lang,
            "From {size} on, the program's numbers overflow, so it returns other values than these.",
            "{size}부터는 프로그램의 수가 오버플로를 일으켜 이 값과 다른 값을 반환합니다.",
            size = n().equals(size)
        ));
    }
    if let Form::Solvable { any_split: true, recurrence, .. } = &rule.form {
        document.prose(say!(
            lang,
            "Every node is visited once, so the count is the same however the tree is shaped. It is enough to solve it for a path, where {rule}.",
            "모든 노드를 한 번씩 방문하므로 트리의 모양과 상관없이 횟수가 같습니다. 그래서 한 줄로 이어진 트리의 경우, 곧 {rule} 식만 풀면 됩니다.",
            rule = recurrence.main().left().equals(recurrence.main().right.clone())
        ));
    }
}

/// A rule that the solver does not take has a growth, and no value but the subject's own.
fn state_growth(
    question: &Question<'_>,
    evidence: &Evidence<'_>,
    rule: &InferredRule,
    document: &mut Document,
) -> JsonReport {
    let (lang, facts) = (question.lang, evidence.stated_facts(rule));
    if let Some(line) = evidence.growth_line(rule) {
        document.heading(say!(lang, "The growth", "증가율"));
        let start = matches!(rule.form, Form::Memoised { .. }).then(|| evidence.rule_lines(rule));
        document.equations(start.into_iter().flatten().chain([line]));
    }
    let value = match (question.at, &rule.form) {
        (None, _) if rule.worst_case.is_none() => {
            evidence.inference.own_total().map(|total| total.to_string())
        }
        (Some(at), Form::ByParity { .. }) => {
            let texts: Vec<String> =
                facts.recurrence.iter().chain(&facts.initial).cloned().collect();
            Reading::of(&texts, None).ok().and_then(|Reading { recurrence, .. }| {
                let solved = Solved::new(&recurrence, lang);
                let value = solved.value(at).ok()?;
                solved.state_value(document, at, &value);
                solved.facts(Some(at), Some(&value)).value
            })
        }
        _ => None,
    };
    if question.at.is_some() && value.is_none() {
        state_no_value(document, lang);
    }
    JsonReport { value, ..facts }
}

fn state_no_value(document: &mut Document, lang: Lang) {
    document.prose(say!(
        lang,
        "A rule of this kind gives no exact value at another size.",
        "이런 규칙으로는 다른 크기에서의 정확한 값을 구할 수 없습니다."
    ));
}

fn solve(
    question: &Question<'_>,
    evidence: &Evidence<'_>,
    rule: &InferredRule,
    recurrence: &Recurrence,
    document: &mut Document,
) -> Result<JsonReport> {
    let (lang, inference) = (question.lang, evidence.inference);
    let solved = Solved::new(recurrence, lang);
    let own = inference.own_size().map(BigInt::from);
    let own_total = inference.own_total().filter(|_| rule.worst_case.is_none());
    let value = match (question.at, own_total) {
        (Some(at), _) if recurrence.is_exact() => Some(solved.value(at)?),
        (Some(_), _) => None,
        (None, Some(total)) => Some(total.into()),
        (None, None) => own.as_ref().and_then(|size| solved.value(size).ok()),
    };
    // Where the exact rule is beyond the solver, the textbook's form of it still gives the growth.
    let loose =
        rule.textbook.clone().filter(|_| solved.solution.order.is_none() && rule.order.is_some());
    match loose.map(|right| {
        Recurrence::of(Rule {
            name: recurrence.main().name.clone(),
            right,
            initial: Default::default(),
        })
    }) {
        Some(loose) => {
            document.prose(say!(
                lang,
                "For its growth, the rule is",
                "증가율만 보면 이 규칙은 다음과 같습니다."
            ));
            document.equations([Equation::new(loose.main().left(), loose.main().right.clone())]);
            Solved::new(&loose, lang).explain(document);
        }
        None => solved.explain(document),
    }
    if solved.solution.proved_from.is_some() {
        document.remark(say!(
            lang,
            "The induction proves the closed form from the recurrence. That the code obeys the recurrence rests on the runs.",
            "수학적 귀납법은 점화식에서 일반항이 나온다는 것을 증명합니다. 코드가 이 점화식을 따른다는 근거는 실행 결과입니다."
        ));
    }
    match question.at.or(own.as_ref()).zip(value.as_ref()) {
        Some((at, value)) => solved.state_value(document, at, value),
        None if question.at.is_some() => state_no_value(document, lang),
        None => {}
    }
    state_time(question, evidence, &solved, value.as_ref(), document);
    let facts = solved.facts(question.at, value.as_ref());
    let JsonReport { growth, bound, .. } = growth_facts(rule);
    Ok(if facts.growth.is_some() { facts } else { JsonReport { growth, bound, ..facts } })
}

fn state_time(
    question: &Question<'_>,
    evidence: &Evidence<'_>,
    solved: &Solved<'_>,
    value: Option<&Number>,
    document: &mut Document,
) {
    let count = value.and_then(|number| number.exact()?.to_integer());
    let are_moves =
        question.analysis.game().is_some() && evidence.inference.terms.quantity == Quantity::Prints;
    let is_legend = |count: &BigInt| are_moves && *count == u64::MAX.into();
    if let Some((count, rate)) =
        count.filter(|steps| *steps > BigInt::ZERO && !is_legend(steps)).zip(question.rate)
    {
        legend::state_time(document, &count, rate, are_moves, question.lang);
    }
    if are_moves
        && solved
            .value(&64.into())
            .is_ok_and(|number| number == Number::from(BigInt::from(u64::MAX)))
    {
        legend::tell_legend(document, question.rate.unwrap_or(1.0), question.lang);
    }
}
