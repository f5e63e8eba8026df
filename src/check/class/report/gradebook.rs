//! What each student gets: a row of the gradebook, and a file of feedback.

use std::io;

use super::machine::{csv_writer, finish_csv, inert_cell};
use super::{Report, points_text};
use crate::check::class::Marked;
use crate::check::names::file_names;
use crate::text::{Stylesheet, with_slashes};

/// Feedback is read in a browser's narrow frame, or in a mail.
const FEEDBACK_COLUMNS: usize = 80;

impl Report<'_> {
    /// A student who could not be marked has empty cells, which no gradebook takes for a zero.
    pub fn write_gradebook(&self, out: &mut impl io::Write) -> io::Result<()> {
        let mut writer = csv_writer();
        let cases = self.references.iter().map(|reference| reference.case.name.as_str());
        let titles = ["student", "id", "submission"].into_iter().chain(cases);
        writer.write_record(titles.chain(["points", "out_of", "note"]).map(inert_cell))?;
        for marked in self.marked {
            let path = with_slashes(&marked.path);
            let mut row = vec![marked.name.clone(), marked.id.clone().unwrap_or_default(), path];
            let earned = (0..self.references.len()).map(|case| self.points_on(marked, case));
            let points = earned.chain([self.points(marked), Some(self.out_of())]);
            row.extend(points.map(|points| points.map(points_text).unwrap_or_default()));
            row.push(self.note(marked));
            writer.write_record(row.iter().map(|cell| inert_cell(cell)))?;
        }
        finish_csv(writer, out)
    }

    /// What the marker must not overlook: that a student was not marked, or needs a person's look.
    fn note(&self, marked: &Marked) -> String {
        match &marked.findings {
            Err(error) => {
                format!("{}: {}", self.lang.pick("not marked", "채점 못 함"), self.trouble(error))
            }
            Ok(findings) => {
                let doubtful = findings.iter().find(|finding| finding.doubt.is_some());
                doubtful
                    .or(marked.worst().map(|(_, it)| it))
                    .map(|it| it.title(self.lang))
                    .unwrap_or_default()
            }
        }
    }

    /// The name and the text of each student's file.
    pub fn feedback_files(&self) -> impl Iterator<Item = (String, String)> {
        let names: Vec<String> = self.marked.iter().map(|it| self.short_name(&it.path)).collect();
        let text = |marked| Stylesheet::Plain.paint(&self.feedback_lines(marked, FEEDBACK_COLUMNS));
        file_names(names.iter().map(String::as_str), "txt")
            .into_iter()
            .zip(self.marked.iter().map(text))
    }
}
