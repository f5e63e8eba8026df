//! The derivation, in a figure's faces and colours.

use super::counts;
use crate::recurrence::{Document, DocumentLine};
use crate::render::figure::line::{Face, Line, Span, WorksheetPart};
use crate::render::figure::theme::ColourRole;
use crate::text::{Fragment, FragmentKind, RichText};

/// Narrow enough to stand beside a small tree.
const COLUMNS: usize = 34;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::render::figure) enum DerivationLine {
    Words(Line),
    /// A line of the program, on a worksheet.
    Code(Line),
    /// Neighbouring equations line up where `left` ends and `right` starts with its sign.
    Equation {
        left: Line,
        right: Line,
    },
    Break,
}

/// A document that has found no rule has nothing for a figure.
pub(super) fn statements(document: &Document) -> Vec<DerivationLine> {
    document
        .to_figure_lines(COLUMNS)
        .iter()
        .filter(|_| document.has_equations())
        .map(statement)
        .collect()
}

fn statement(line: &DocumentLine) -> DerivationLine {
    match line {
        DocumentLine::Heading(text) | DocumentLine::TableRow(text) => {
            DerivationLine::Words(typeset(text, ColourRole::Text))
        }
        // Prose may name calls or a rival rule, which would give a worksheet's answer away.
        DocumentLine::Prose(text) => {
            DerivationLine::Words(typeset(text, ColourRole::Faint).into_answer())
        }
        DocumentLine::Equation { left, sign, right, is_conclusion } => {
            let role = if *is_conclusion { ColourRole::Conclusion } else { ColourRole::Text };
            let right = typeset(sign, role).then(&typeset(right, role).into_answer());
            DerivationLine::Equation { left: typeset(left, role), right }
        }
        DocumentLine::Blank => DerivationLine::Break,
    }
}

pub(super) fn typeset(text: &RichText, role: ColourRole) -> Line {
    text.0.iter().fold(Line::default(), |line, Fragment { text, kind, script }| {
        let face = if *kind == FragmentKind::Variable { Face::Variable } else { Face::Math };
        let span = Span { script: *script, ..Span::new(face, role, text) };
        line.then(&match kind {
            FragmentKind::Number(value) => counts::rounded_if_too_long(span, value),
            _ => Line::from_iter([span]),
        })
    })
}

impl DerivationLine {
    /// `None` for a line that is all answer, such as a remark on the result.
    pub(super) fn blanked(&self) -> Option<DerivationLine> {
        let has_given =
            |line: &Line| line.spans().iter().any(|span| span.part == WorksheetPart::Given);
        match self {
            DerivationLine::Words(line) => {
                has_given(line).then(|| DerivationLine::Words(line.blanked()))
            }
            DerivationLine::Equation { left, right } => has_given(right).then(|| {
                // Blanks of one length leave room to write, and hint at nothing.
                let given =
                    right.spans().iter().take_while(|span| span.part == WorksheetPart::Given);
                let mut blanked: Line = given.cloned().collect();
                if blanked != *right {
                    blanked.push(Span::blank(24));
                }
                DerivationLine::Equation { left: left.blanked(), right: blanked }
            }),
            DerivationLine::Code(_) | DerivationLine::Break => Some(self.clone()),
        }
    }
}
