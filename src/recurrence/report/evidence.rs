//! Words and equations for what a run showed, which the summary and the whole derivation share.

use super::solved::elided;
use num_bigint::BigInt;
use tiny_sort::stable::{sort, sort_by_key};

use crate::analysis::Size;
use crate::recurrence::document::{Code, Equation, Sentence, say};
use crate::recurrence::evaluate::exact_at;
use crate::recurrence::formula::{Expr, n};
use crate::recurrence::infer::{
    Form, Inference, InferredRule, NoRule, Observation, Part, Quantity,
};
use crate::text::{Lang, clip};

pub(super) struct Evidence<'a> {
    pub inference: &'a Inference<'a>,
    pub lang: Lang,
}

/// A number too long for a line is rounded, and says so by its sign.
pub(super) fn abridged(value: &BigInt) -> (char, Expr) {
    let digits = value.magnitude().to_string();
    if digits.len() <= 24 {
        return ('=', value.into());
    }
    let leading = format!("{}.{}", &digits[..1], &digits[1..8]).parse().unwrap_or(1.0);
    let size = Expr::rounded(leading, 3) * Expr::from(10).pow(digits.len() as i64 - 1);
    ('≈', if *value < BigInt::ZERO { -size } else { size })
}

impl Evidence<'_> {
    pub fn rule(&self) -> Option<&InferredRule> {
        self.inference.verdict.as_ref().ok()
    }

    /// The one size or the two that the rule is written in.
    fn sizes(&self) -> Vec<Size> {
        match self.rule().map(|rule| &rule.form) {
            Some(Form::TwoSizes { sizes, .. }) => sizes.to_vec(),
            Some(Form::Memoised { sizes, .. }) => sizes.clone(),
            _ => self.inference.observations.iter().map(|it| it.measure).collect(),
        }
    }

    /// Such as `hi-lo+1`, for the family's function at this place.
    pub fn size_names(&self, function: usize) -> Vec<String> {
        self.sizes()
            .iter()
            .map(|size| size.name(&self.inference.family.functions[function]))
            .collect()
    }

    /// `F(n)` or `F(m,n)`
    pub fn left(&self, function: usize) -> Expr {
        let both = || Expr::List(vec![Expr::Symbol('m'), n()]);
        self.inference.terms.term(function, if self.sizes().len() == 2 { both() } else { n() })
    }

    /// The letters that a person reads in place of m and n. A size of one letter keeps it where there
    /// are two, and no size is written in terms of its own letter, as in 4−n = n.
    pub fn letters(&self) -> Vec<(char, char)> {
        let names = self.size_names(0);
        let is_in_names = |letter: char| {
            let words = names
                .iter()
                .flat_map(|name| name.split(|it: char| !it.is_alphanumeric() && it != '_'));
            words.into_iter().any(|word| word.chars().eq([letter]))
        };
        let single = |name: &String| name.parse::<char>().ok().filter(char::is_ascii_lowercase);
        let mut free = "mnstuv".chars().filter(|&letter| !is_in_names(letter));
        match &names[..] {
            [first, second] => match single(first).zip(single(second)) {
                Some((first, second)) => vec![('m', first), ('n', second)],
                None => ['m', 'n'].into_iter().zip(free).collect(),
            },
            [only] if only != "n" && is_in_names('n') => {
                Vec::from_iter(free.next().map(|it| ('n', it)))
            }
            _ => Vec::new(),
        }
    }

    /// `F(n): moves made by go when cnt = n`, for each function.
    pub fn definitions(&self) -> Vec<Sentence> {
        let (lang, inference) = (self.lang, self.inference);
        let define = |place: usize| {
            let name = Sentence::from(Code(clip(&inference.family.functions[place].name, 40)));
            let mut what = match inference.terms.quantity {
                Quantity::Prints if inference.analysis.game().is_some() => {
                    say!(lang, "moves made by {name}", "{name}의 원판 이동 횟수", name = name)
                }
                Quantity::Prints => {
                    say!(lang, "lines printed by {name}", "{name}의 출력 줄 수", name = name)
                }
                Quantity::Calls if self.rule().is_none_or(|rule| rule.worst_case.is_none()) => {
                    say!(lang, "total calls of {name}", "{name}의 전체 호출 횟수", name = name)
                }
                Quantity::Calls => {
                    say!(lang, "number of calls of {name}", "{name}의 전체 호출 횟수", name = name)
                }
                Quantity::Work => say!(lang, "work done by {name}", "{name}의 작업량", name = name),
                Quantity::Returns => {
                    say!(lang, "the result of {name}", "{name}의 반환값", name = name)
                }
            };
            if self.rule().is_some_and(|rule| rule.worst_case.is_some()) {
                what = say!(lang, "worst-case {what}", "최악의 경우 {what}", what = what);
            }
            let (term, names, letters) = (self.left(place), self.size_names(place), self.letters());
            let symbols = &['m', 'n'][2 - names.len()..];
            let shown =
                |symbol: char| letters.iter().find(|it| it.0 == symbol).map_or(symbol, |it| it.1);
            let needed = names
                .iter()
                .zip(symbols)
                .filter(|(name, symbol)| !name.chars().eq([shown(**symbol)]));
            let equation = |(name, &symbol): (&String, &char)| {
                say!(
                    lang,
                    "{name} = {letter}",
                    "{name} = {letter}",
                    name = Code(name),
                    letter = Expr::Symbol(symbol)
                )
            };
            let needed: Vec<_> = needed.map(equation).collect();
            match (needed.is_empty(), names.len()) {
                (true, 1) => say!(
                    lang,
                    "{term}: {what} at size $n$",
                    "{term}: 크기가 $n$일 때 {what}",
                    term = term,
                    what = what
                ),
                (true, _) => {
                    say!(lang, "{term}: {what}", "{term}: {what}", term = term, what = what)
                }
                (false, _) => say!(
                    lang,
                    "{term}: {what} when {sizes}",
                    "{term}: {sizes}일 때 {what}",
                    term = term,
                    what = what,
                    sizes = Sentence::join(needed, lang.pick(" and ", ", "))
                ),
            }
        };
        let count = if self.sizes().is_empty() { 0 } else { inference.family.functions.len() };
        (0..count).map(define).collect()
    }

    /// What work is, and what a count of the effort leaves out.
    pub fn what_is_counted(&self) -> Vec<Sentence> {
        let (lang, quantity) = (self.lang, self.inference.terms.quantity);
        let work = (quantity == Quantity::Work).then(|| {
            say!(
                lang,
                "Work is 1 for each call, and 1 for each pass through a loop.",
                "작업량은 호출마다 1, 반복문을 한 번 돌 때마다 1입니다."
            )
        });
        let names = self.inference.uncounted().into_iter().take(6).map(|name| Code(&name).into());
        let names: Vec<Sentence> = names.collect();
        let hidden = (!names.is_empty()).then(|| {
            say!(
                lang,
                "Not counted: the work inside {names}.",
                "{names} 안에서 하는 작업은 세지 않았습니다.",
                names = Sentence::join(names, ", ")
            )
        });
        let helpers = self.inference.counted_helpers();
        let helpers = (!helpers.is_empty()).then(|| {
            let names = Sentence::join(helpers.into_iter().map(|name| Code(name).into()), ", ");
            say!(
                lang,
                "The calls of {names} are counted too.",
                "{names}의 호출도 함께 셉니다.",
                names = names
            )
        });
        let loops = self.inference.omits_loops.then(|| {
            say!(
                lang,
                "Loops are not counted, since they follow no rule here. The time may grow faster.",
                "반복문은 규칙을 찾지 못해 세지 않았습니다. 실행 시간은 더 빨리 늘 수 있습니다."
            )
        });
        let is_folded = self.inference.observations.as_ref().is_some_and(|it| it.folds_equal_sizes);
        let folded = is_folded.then(|| {
            say!(
                lang,
                "Calls that keep the size count as part of the cost, like passes through a loop.",
                "크기가 그대로인 호출은 반복문을 도는 것처럼 비용에 넣어 셉니다."
            )
        });
        [work, helpers, folded, loops, hidden].into_iter().flatten().collect()
    }

    /// Whether, within the subject's own run, a size is enough to say what a call does.
    pub fn has_equations_by_size(&self) -> bool {
        let rows = self.own_rows();
        let is_uniform = rows
            .windows(2)
            .all(|two| (two[0].function, two[0].size) != (two[1].function, two[1].size));
        !rows.is_empty()
            && is_uniform
            && !matches!(self.inference.verdict, Err(NoRule::NoMeasure(_)))
    }

    /// The rows of the subject's own run, from the smallest size up.
    pub fn own_rows(&self) -> Vec<&Observation> {
        let rows = self.inference.observations.iter().flat_map(|it| it.rows());
        let mut rows: Vec<_> = rows.filter(|row| row.run == 0).collect();
        sort_by_key(&mut rows, |row| (row.size, row.function));
        rows
    }

    pub fn observed(&self, most: usize) -> Vec<Equation> {
        let rows = self.own_rows();
        let kept = rows.iter().take(most).chain(rows.iter().skip(most).next_back());
        elided(kept.map(|row| self.equation(row)).collect(), most)
    }

    pub fn equation(&self, row: &Observation) -> Equation {
        let (left, (sign, total)) =
            (self.inference.terms.term(row.function, row.size), abridged(&row.total));
        match self.right_side(row) {
            Some(right) => Equation::new(left, right.related(sign, total)),
            None if row.is_base() => Equation::new(left, total).signed(sign),
            None => {
                let calls = Expr::List(self.terms(row));
                Equation::new(left, total).signed(sign).noted(say!(
                    self.lang,
                    "from {calls}",
                    "{calls}에서",
                    calls = calls
                ))
            }
        }
    }

    /// How a result was made from its callees' is known only once there is a rule.
    pub fn right_side(&self, row: &Observation) -> Option<Expr> {
        match &self.inference.verdict {
            _ if row.is_base() => None,
            _ if self.inference.terms.quantity != Quantity::Returns => {
                Some(Expr::sum(self.terms(row)))
            }
            Ok(finding) => {
                let fit = finding.fits().get(row.function)?;
                let holds =
                    row.size >= fit.first && fit.overflow.is_none_or(|size| row.size < size);
                holds.then(|| filled_in(&fit.spelt_out, row.size))
            }
            Err(_) => None,
        }
    }

    /// Many calls are gathered into multiples, and then shortened with dots.
    fn terms(&self, row: &Observation) -> Vec<Expr> {
        let term = |part: &Part| match *part {
            Part::Call(function, size) => self.inference.terms.term(function, size),
            Part::Own(cost) => Expr::Natural(cost.into()),
        };
        if row.calls().count() <= 3 {
            return row.parts.iter().map(term).collect();
        }
        let mut calls: Vec<Part> =
            row.parts.iter().copied().filter(|it| matches!(it, Part::Call(..))).collect();
        sort(&mut calls);
        let mut terms: Vec<_> = calls
            .chunk_by(Part::eq)
            .map(|same| Expr::from(same.len() as i64) * term(&same[0]))
            .collect();
        if terms.len() > 4 {
            terms.splice(2..terms.len() - 1, [Expr::Ellipsis]);
        }
        terms.extend((row.own() > 0).then(|| term(&Part::Own(row.own()))));
        terms
    }
}

/// The right side at one size, with its arguments worked out.
fn filled_in(right: &Expr, size: i64) -> Expr {
    right.replace(&|part| match part {
        Expr::Symbol('n') => Some(size.into()),
        Expr::Term(name, argument) => exact_at(argument, size).map(|at| Expr::term(name, &at)),
        Expr::Series(series) => Some(series.body.clone().summed(
            series.index,
            series.from.clone(),
            (&exact_at(&series.to, size)?).into(),
        )),
        _ => None,
    })
}
