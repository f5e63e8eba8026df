//! Sums over a range, written with a sign or with dots.

use num_traits::One;
use tiny_sort::stable::sort;

use super::Parser;
use super::atoms::small;
use crate::error::Result;
use crate::recurrence::formula::tokens::TokenKind;
use crate::recurrence::formula::{Expr, n};
use crate::text::msg;

impl Parser<'_> {
    /// `T(0) + T(1) + … + T(n−1)` is a sum over all of them.
    pub(super) fn fill_in_dots(&mut self, terms: Vec<(usize, Expr)>) -> Result<Expr> {
        let (starts, mut terms): (Vec<_>, Vec<_>) = terms.into_iter().unzip();
        while let Some(dots) =
            terms.iter().position(|term| term.has(&|part| *part == Expr::Ellipsis))
        {
            let is_term = |expr: &&Expr| matches!(expr, Expr::Term(..));
            let first = dots - terms[..dots].iter().rev().take_while(is_term).count();
            let last = dots + terms[dots + 1..].iter().take_while(is_term).count();
            let Some(series) = series_through(&terms[first..=last]) else {
                self.next = starts[dots];
                return Err(self.error(msg!(
                    "these dots could mean several things; write sum(T(k),k=0..n-1)",
                    "이 줄임표는 뜻이 분명하지 않습니다. sum(T(k),k=0..n-1)처럼 쓰세요"
                )));
            };
            terms.splice(first..=last, [series]);
        }
        Ok(if terms.len() == 1 { terms.remove(0) } else { Expr::Sum(terms) })
    }

    /// `sum(T(k),k=0..n-1)` or `\sum_{k=0}^{n-1} T(k)`.
    pub(super) fn series(&mut self) -> Result<Expr> {
        let is_range =
            |ahead: &usize| self.is_sign(ahead + 1, "=") && !self.is_word(*ahead, &["n"]);
        let index = match (0..self.tokens.len() - self.next)
            .find(is_range)
            .and_then(|ahead| self.peek(ahead))
        {
            Some(TokenKind::Word(word)) if word.len() == 1 => word.chars().next().unwrap_or('k'),
            _ => {
                return Err(self.error(msg!(
                    "a sum needs its range, as in sum(T(k),k=0..n-1)",
                    "합에는 sum(T(k),k=0..n-1)처럼 범위가 있어야 합니다"
                )));
            }
        };
        self.indexes.push(index);
        let (body, from, to);
        if self.take("_").is_some() {
            self.take("({");
            from = self.lower_limit(index)?;
            self.take(")}");
            self.expect('^')?;
            to = self.atom()?;
            body = self.product()?;
        } else {
            self.expect('(')?;
            body = self.sum()?;
            self.expect(',')?;
            from = self.lower_limit(index)?;
            self.take("…").map_or_else(|| self.expect('‥'), |_| Ok(()))?;
            to = self.sum()?;
            self.expect(')')?;
        }
        self.indexes.pop();
        Ok(body.summed(index, from, to))
    }

    fn lower_limit(&mut self, index: char) -> Result<Expr> {
        if !self.is_word(0, &[&index.to_string()]) {
            return Err(self.unexpected());
        }
        self.next += 1;
        self.expect('=')?;
        self.sum()
    }
}

/// The sum that terms with dots among them stand for, if they go in steps of one from a number to near n.
fn series_through(terms: &[Expr]) -> Option<Expr> {
    let Expr::Term(name, _) = terms.first()? else { return None };
    let place = |term: &Expr| match term {
        Expr::Term(other, argument) if other == name => match &**argument {
            Expr::Sum(parts) => match parts.as_slice() {
                [Expr::Symbol('n'), Expr::Negative(back)] => Some((true, -i64::from(small(back)?))),
                _ => None,
            },
            number => Some((false, i64::from(small(number)?))),
        },
        _ => None,
    };
    let mut runs = Vec::new();
    for run in terms.split(|term| *term == Expr::Ellipsis) {
        let mut run: Vec<_> = run.iter().map(place).collect::<Option<_>>()?;
        sort(&mut run);
        let is_steady =
            run.windows(2).all(|pair| pair[0].0 == pair[1].0 && (pair[1].1 - pair[0].1).is_one());
        runs.push((*run.first().filter(|_| is_steady)?, *run.last()?));
    }
    sort(&mut runs);
    let [((false, from), _), (_, (true, to))] = runs[..] else { return None };
    Some(Expr::term(name, Expr::Symbol('k')).summed('k', from.into(), n() + to))
}
