//! A derivation as data, already in one language, with a printer for each medium.

#[cfg(test)]
mod assertions;
mod figure;
mod html;
mod latex;
mod letters;
mod markdown;
mod sentence;
mod terminal;

#[cfg(test)]
pub(super) use assertions::Assertion;
pub(crate) use figure::DocumentLine;
pub(super) use sentence::{Code, Sentence, SentencePart, Slot, say};

use super::formula::{Expr, Linear};
use crate::text::width;

#[derive(Clone, Debug, Default)]
pub(crate) struct Document {
    blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
enum Block {
    Heading(Sentence),
    Prose(Sentence),
    /// Prose in small print.
    Remark(Sentence),
    /// Aligned at their signs.
    Equations(Vec<Equation>),
    /// The first row holds the headings.
    Table(Vec<Vec<Sentence>>),
    Blank,
}

/// One line of a chain. Without a left side it continues the line above.
#[derive(Clone, Debug)]
pub(super) struct Equation {
    left: Option<Expr>,
    sign: char,
    right: Option<Expr>,
    note: Option<Sentence>,
    is_conclusion: bool,
}

impl Equation {
    const GAP: char = '⋮';

    pub fn new(left: Expr, right: impl Into<Expr>) -> Self {
        Equation { left: Some(left), ..Equation::then(right) }
    }

    pub fn then(right: impl Into<Expr>) -> Self {
        Equation { sign: '=', right: Some(right.into()), ..Equation::gap() }
    }

    /// Stands for lines that are left out.
    pub fn gap() -> Self {
        Equation { left: None, sign: Self::GAP, right: None, note: None, is_conclusion: false }
    }

    pub fn signed(self, sign: char) -> Self {
        Equation { sign, ..self }
    }

    pub fn noted(self, note: impl Into<Sentence>) -> Self {
        Equation { note: Some(note.into()), ..self }
    }

    pub fn concluding(self) -> Self {
        Equation { is_conclusion: true, ..self }
    }

    /// The chain without any line that only says again what the line above says.
    pub fn without_repeats(mut lines: Vec<Equation>) -> Vec<Equation> {
        lines.dedup_by(|line, above| line.left.is_none() && line.right == above.right);
        lines
    }

    /// The same equation on as many lines as its right side needs.
    fn folded(&self, columns: usize, style: Linear) -> Vec<Equation> {
        let fits = |expr: &Expr| width(&expr.to_linear(style)) <= columns;
        let Some(right) = self.right.as_ref().filter(|right| !fits(right)) else {
            return vec![self.clone()];
        };
        let mut pieces = Vec::new();
        fold(self.sign, right, &fits, &mut pieces);
        let last = pieces.len() - 1;
        let line = |(index, (sign, right))| Equation {
            left: self.left.clone().filter(|_| index == 0),
            sign,
            right: Some(right),
            note: self.note.clone().filter(|_| index == last),
            is_conclusion: self.is_conclusion,
        };
        pieces.into_iter().enumerate().map(line).collect()
    }

    /// Whether this line goes on with a sum that was too long for the line above.
    fn is_run_on(&self) -> bool {
        matches!(self.sign, '+' | '−')
    }
}

/// Breaks a long right side at its relations, and then between its terms.
fn fold(sign: char, expr: &Expr, fits: &impl Fn(&Expr) -> bool, lines: &mut Vec<(char, Expr)>) {
    match expr {
        Expr::Relation(left, middle, right) if !fits(expr) => {
            fold(sign, left, fits, lines);
            fold(*middle, right, fits, lines);
        }
        Expr::Sum(terms) if !fits(expr) => {
            let (mut sign, mut line) = (sign, vec![terms[0].clone()]);
            for term in &terms[1..] {
                line.push(term.clone());
                if !fits(&Expr::Sum(line.clone())) {
                    line.pop();
                    lines.push((sign, Expr::Sum(line)));
                    (sign, line) = match term {
                        Expr::Negative(size) => ('−', vec![size.clone().bracketed_if_sum()]),
                        _ => ('+', vec![term.clone()]),
                    };
                }
            }
            lines.push((sign, Expr::Sum(line)));
        }
        _ => lines.push((sign, expr.clone())),
    }
}

/// The equations, with long ones broken so that each line takes about `columns`.
fn fold_all(equations: &[Equation], columns: usize, style: Linear) -> Vec<Equation> {
    let room = columns.saturating_sub(left_width(equations, style) + 3).max(20);
    equations.iter().flat_map(|equation| equation.folded(room, style)).collect()
}

fn left_width(equations: &[Equation], style: Linear) -> usize {
    let lefts = equations.iter().filter_map(|equation| equation.left.as_ref());
    lefts.map(|left| width(&left.to_linear(style))).max().unwrap_or(0)
}

impl Document {
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Whether it shows a rule, and does not only say that there is none.
    pub fn has_equations(&self) -> bool {
        self.blocks.iter().any(|block| matches!(block, Block::Equations(_)))
    }

    pub(super) fn heading(&mut self, sentence: Sentence) {
        if !matches!(self.blocks.last(), Some(Block::Heading(_))) {
            self.blank();
        }
        self.blocks.push(Block::Heading(sentence));
    }

    pub(super) fn prose(&mut self, sentence: Sentence) {
        self.blocks.push(Block::Prose(sentence));
    }

    pub(super) fn remark(&mut self, sentence: Sentence) {
        self.blocks.push(Block::Remark(sentence));
    }

    pub(super) fn equations(&mut self, equations: impl IntoIterator<Item = Equation>) {
        let equations: Vec<_> = equations.into_iter().collect();
        if !equations.is_empty() {
            self.blocks.push(Block::Equations(equations));
        }
    }

    pub(super) fn table(&mut self, rows: Vec<Vec<Sentence>>) {
        self.blocks.push(Block::Table(rows));
    }

    pub(super) fn blank(&mut self) {
        if !self.is_empty() && !matches!(self.blocks.last(), Some(Block::Blank)) {
            self.blocks.push(Block::Blank);
        }
    }

    pub(super) fn append(&mut self, other: Document) {
        if matches!(other.blocks.first(), Some(Block::Heading(_))) {
            self.blank();
        }
        self.blocks.extend(other.blocks);
    }
}
