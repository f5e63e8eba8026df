//! A rule of each form as equations, and as JSON.

use super::JsonReport;
use super::evidence::Evidence;
use crate::recurrence::document::{Equation, Sentence, say};
use crate::recurrence::formula::{Bound, Expr, Operation, n};
use crate::recurrence::infer::{Form, InferredRule, OUTER_SIZE};

/// A left side, a right side, and when they are equal.
type Case = (Expr, Expr, Option<Sentence>);

impl Evidence<'_> {
    /// Each rule as the code spells it out, and then gathered.
    pub fn rule_lines(&self, rule: &InferredRule) -> Vec<Equation> {
        let lang = self.lang;
        let Form::Solvable { recurrence, fits, any_split } = &rule.form else {
            let line = |(left, right, note): Case| {
                note.into_iter().fold(Equation::new(left, right), Equation::noted)
            };
            return self.cases(rule).into_iter().map(line).collect();
        };
        let mut lines = Vec::new();
        for (rule, fit) in recurrence.rules.iter().zip(fits) {
            let spelt_out = Equation::new(rule.left(), fit.spelt_out.clone());
            let is_reordering = fit.spelt_out.to_plain().len() == rule.right.to_plain().len();
            if *any_split {
                lines.push(spelt_out.noted(match fit.spelt_out.has_symbol('k') {
                    true => say!(lang, "with $k$ on the left", "왼쪽이 $k$개일 때"),
                    false => say!(lang, "one term for each child", "자식마다 한 항씩"),
                }));
            } else if is_reordering
                || fit.spelt_out.parts().len() > 7
                || self.inference.terms.quantity.is_effort()
            {
                lines.push(Equation::new(rule.left(), rule.right.clone()));
            } else {
                lines.extend([spelt_out, Equation::then(rule.right.clone())]);
            }
        }
        lines
    }

    /// The equations of a rule that the solver does not take.
    fn cases(&self, rule: &InferredRule) -> Vec<Case> {
        let (lang, terms, left) = (self.lang, self.inference.terms, self.left(0));
        match &rule.form {
            Form::Solvable { .. } => Vec::new(),
            Form::ByParity { rights: [even, odd], .. } => vec![
                (left.clone(), even.clone(), Some(say!(lang, "for even $n$", "$n$이 짝수일 때"))),
                (left, odd.clone(), Some(say!(lang, "for odd $n$", "$n$이 홀수일 때"))),
            ],
            Form::WithOuterSize { right, base: (size, base) } => {
                vec![(left, right.clone(), None), (terms.term(0, *size), base.clone(), None)]
            }
            Form::TwoSizes { right, base, base_cases, .. } => {
                let cases = Sentence::join(
                    base_cases.iter().map(Sentence::from),
                    lang.pick(" or ", " 또는 "),
                );
                let when = say!(lang, "if {cases}", "{cases}일 때", cases = cases);
                vec![(left.clone(), right.clone(), None), (left, base.clone(), Some(when))]
            }
            Form::Memoised { subproblems, cost, .. } => {
                vec![(left, subproblems.clone() * cost.clone(), None)]
            }
        }
    }

    /// The growth of a rule that the solver does not take.
    pub fn growth_line(&self, rule: &InferredRule) -> Option<Equation> {
        let order = || Some(rule.order.as_ref()?.written());
        let line = match &rule.form {
            Form::TwoSizes { bound, .. } => Equation::new(self.left(0), bound.clone()?),
            Form::Memoised { total, .. } => Equation::then(total.clone()),
            Form::WithOuterSize { .. } => {
                let outer = Expr::Symbol(OUTER_SIZE);
                Equation::new(
                    self.inference.terms.term(0, outer.clone()),
                    order()?.with('n', &outer),
                )
            }
            _ => match &rule.textbook {
                Some(right) => Equation::new(self.left(0), right.clone().equals(order()?)),
                None => Equation::new(self.left(0), order()?),
            },
        };
        Some(line.concluding())
    }

    /// What a reader needs in order to follow a rule of this form.
    pub fn form_remark(&self, rule: &InferredRule) -> Option<Sentence> {
        let lang = self.lang;
        Some(match &rule.form {
            Form::WithOuterSize { .. } => say!(
                lang,
                "$N$ is the size of the outermost call.",
                "$N$은 가장 바깥 호출의 크기입니다."
            ),
            Form::Memoised { subproblems, cost, .. } => say!(
                lang,
                "The memo solves each of {subproblems} subproblems once, at a cost of {cost} each.",
                "메모 덕분에 부분 문제 {subproblems}개를 한 번씩만 풀며, 하나의 비용은 {cost}입니다.",
                subproblems = subproblems,
                cost = cost
            ),
            _ => return None,
        })
    }

    /// The JSON of a rule that the solver does not take.
    pub fn stated_facts(&self, rule: &InferredRule) -> JsonReport {
        let term = |at: Expr| self.inference.terms.term(0, at);
        let plain = |left: Expr, right: &Expr| left.equals(right.clone()).to_plain();
        let (recurrence, initial) = match &rule.form {
            Form::ByParity { rights, initial } => {
                let case = |rest: i64| {
                    let at = Expr::from(2) * n() + rest;
                    plain(
                        term(at.clone()),
                        &rights[rest as usize].with('n', &at.apply(Operation::Brackets)),
                    )
                };
                let initial = initial.iter().map(|(at, value)| plain(term((*at).into()), value));
                (format!("{}; {}", case(0), case(1)), initial.collect())
            }
            Form::TwoSizes { right, base, base_cases, .. } => {
                let initial = base_cases
                    .iter()
                    .map(|case| format!("{} for {}", plain(self.left(0), base), case.to_plain()));
                (plain(self.left(0), right), initial.collect())
            }
            Form::WithOuterSize { right, base: (size, base) } => {
                (plain(self.left(0), right), vec![plain(term((*size).into()), base)])
            }
            Form::Memoised { total, .. } => (plain(self.left(0), total), Vec::new()),
            Form::Solvable { .. } => return JsonReport::default(),
        };
        JsonReport { recurrence: Some(recurrence), initial, ..growth_facts(rule) }
    }
}

pub(super) fn growth_facts(rule: &InferredRule) -> JsonReport {
    let order = rule.order.as_ref();
    let bound = order.map(|order| if order.bound == Bound::Theta { "theta" } else { "O" });
    JsonReport { growth: order.map(|order| order.to_plain()), bound, ..JsonReport::default() }
}
