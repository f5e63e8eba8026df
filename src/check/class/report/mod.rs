//! What came of marking, for people and for other programs.

mod gradebook;
mod machine;
mod student;
mod text;

use std::path::Path;

use super::{Marked, Skipped};
use crate::check::marking::{Case, Finding, Reference};
use crate::error::Error;
use crate::text::{Lang, printable, with_slashes};

pub(crate) struct Report<'a> {
    pub references: &'a [Reference<'a>],
    pub marked: &'a [Marked],
    pub skipped: &'a [Skipped],
    /// It is of an assignment, whose submissions are students and whose cases have points.
    pub has_points: bool,
    pub lang: Lang,
}

/// One submission on one case.
struct Row<'a> {
    submission: String,
    case: &'a Case,
    finding: Result<&'a Finding, &'a Error>,
}

impl Report<'_> {
    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.marked.iter().flat_map(|marked| {
            self.references.iter().enumerate().map(|(index, reference)| Row {
                submission: with_slashes(&marked.path),
                case: reference.case,
                finding: marked.findings.as_ref().map(|findings| &findings[index]),
            })
        })
    }

    /// `None` for a submission that was not marked.
    fn points_on(&self, marked: &Marked, case: usize) -> Option<f64> {
        let has_passed = marked.findings.as_ref().ok()?[case].has_passed();
        Some(if has_passed { self.references[case].case.points } else { 0.0 })
    }

    fn points(&self, marked: &Marked) -> Option<f64> {
        (0..self.references.len()).map(|case| self.points_on(marked, case)).sum()
    }

    fn out_of(&self) -> f64 {
        self.references.iter().map(|reference| reference.case.points).sum()
    }

    /// A path without the folders that all submissions share.
    fn short_name(&self, path: &Path) -> String {
        let is_shared =
            |folder: &&Path| self.marked.iter().all(|marked| marked.path.starts_with(folder));
        let shared = path.ancestors().skip(1).find(is_shared);
        shown_path(shared.and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path))
    }

    /// Why a submission could not be marked, and what to do.
    fn trouble(&self, error: &Error) -> String {
        let cause = error.cause().get(self.lang);
        let text = error
            .hint()
            .map_or_else(|| cause.to_owned(), |hint| format!("{cause} ({})", hint.get(self.lang)));
        printable(&text).into_owned()
    }
}

/// `3` or `2.5`, without the error that adding fractions leaves.
fn points_text(points: f64) -> String {
    ((points * 1e6).round() / 1e6 + 0.0).to_string()
}

fn shown_path(path: &Path) -> String {
    printable(&with_slashes(path)).into_owned()
}
