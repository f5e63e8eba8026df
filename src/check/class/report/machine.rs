//! JSON, CSV, JUnit XML and Gradescope's `results.json`.

use std::io;
use std::path::Path;

use serde_json::{Value, json};

use super::text::exhibit_lines;
use super::{Report, Row, points_text};
use crate::check::marking::{Doubt, Finding, Mistake};
use crate::text::{Stylesheet, escape_xml, printable, with_slashes};

/// In a spreadsheet, for a submission that the marker's machine could not run.
const NOT_MARKED: &str = "not-marked";

impl Row<'_> {
    fn has_passed(&self) -> bool {
        self.finding.is_ok_and(Finding::has_passed)
    }

    fn verdict(&self) -> &'static str {
        self.finding.map_or(NOT_MARKED, |finding| finding.verdict.code())
    }

    fn mistake(&self) -> Option<Mistake> {
        self.finding.ok()?.mistake
    }

    fn details(&self) -> String {
        let lines = self.finding.map_or(Vec::new(), exhibit_lines);
        Stylesheet::Plain.paint(lines.get(1..).unwrap_or_default())
    }
}

impl Report<'_> {
    fn message(&self, row: &Row<'_>) -> String {
        row.finding.map_or_else(|error| self.trouble(error), |finding| finding.message())
    }

    /// Everything that is said of a row, as plain text.
    fn feedback(&self, row: &Row<'_>) -> String {
        let sentences = row
            .finding
            .map_or_else(|error| self.trouble(error), |finding| finding.sentences.join("\n"));
        format!("{sentences}\n\n{}", row.details()).trim_end().to_owned()
    }

    pub fn json(&self) -> String {
        let result = |row: Row<'_>| {
            let place = row.finding.ok().and_then(|finding| finding.place.as_ref());
            json!({
                "submission": row.submission,
                "case": row.case.name,
                "verdict": row.verdict(),
                "message": self.message(&row),
                "mistake": row.mistake().map(|mistake| mistake.title(self.lang)),
                "code": row.mistake().map(Mistake::code),
                "doubt": row.finding.ok().and_then(|finding| finding.doubt).map(Doubt::code),
                "file": place.map(|place| &place.file),
                "line": place.map(|place| place.line),
                "details": row.details(),
            })
        };
        let passed_over = |path: &Path, reason: String| {
            let submission = with_slashes(path);
            json!({"submission": submission, "reason": reason})
        };
        let unmarked = self.marked.iter().filter_map(|marked| {
            Some(passed_over(&marked.path, self.trouble(marked.findings.as_ref().err()?)))
        });
        let skipped = self
            .skipped
            .iter()
            .map(|skipped| passed_over(&skipped.path, skipped.reason.get(self.lang).to_owned()));
        let students = self.marked.iter().map(|marked| {
            json!({
                "submission": with_slashes(&marked.path),
                "points": self.points(marked).map(number),
                "out_of": number(self.out_of()),
            })
        });
        let report = json!({
            "students": Value::from_iter(students),
            "results": Value::from_iter(self.rows().filter(|row| row.finding.is_ok()).map(result)),
            "skipped": Value::from_iter(skipped),
            "not_marked": Value::from_iter(unmarked),
        });
        format!("{report:#}\n")
    }

    pub fn write_csv(&self, out: &mut impl io::Write) -> io::Result<()> {
        let mut writer = csv_writer();
        writer.write_record(["submission", "case", "verdict", "mistake", "message"])?;
        for row in self.rows() {
            let mistake = row.mistake().map(|mistake| mistake.title(self.lang)).unwrap_or_default();
            writer.write_record(
                [&row.submission, &row.case.name, row.verdict(), &mistake, &self.message(&row)]
                    .map(inert_cell),
            )?;
        }
        finish_csv(writer, out)
    }

    pub fn junit(&self) -> String {
        let counts = |rows: &[Row<'_>]| {
            let errors = rows.iter().filter(|row| row.finding.is_err()).count();
            let failures = rows.iter().filter(|row| !row.has_passed()).count() - errors;
            format!("tests=\"{}\" failures=\"{failures}\" errors=\"{errors}\"", rows.len())
        };
        let rows: Vec<Row<'_>> = self.rows().collect();
        let mut text = format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"recurtrace\" {}>\n",
            counts(&rows)
        );
        for suite in rows.chunks(self.references.len()) {
            let submission = xml(&suite[0].submission);
            text += &format!("  <testsuite name=\"{submission}\" {}>\n", counts(suite));
            // Jenkins takes what follows the last dot for the class, which would be `py` for everyone.
            let class = submission.replace('.', "_");
            for row in suite {
                text += &format!(
                    "    <testcase classname=\"{class}\" name=\"{}\"",
                    xml(&row.case.name)
                );
                if row.has_passed() {
                    text += "/>\n";
                    continue;
                }
                let (tag, verdict) =
                    (if row.finding.is_ok() { "failure" } else { "error" }, row.verdict());
                let body = self.feedback(row).lines().map(xml).collect::<Vec<_>>().join("\n");
                text += &format!(
                    ">\n      <{tag} type=\"{verdict}\" message=\"{}\">{body}</{tag}>\n    </testcase>\n",
                    xml(&self.message(row))
                );
            }
            text += "  </testsuite>\n";
        }
        text + "</testsuites>\n"
    }

    /// Students read this, so a hidden case gives its verdict alone.
    pub fn gradescope(&self) -> String {
        let test = |row: Row<'_>| {
            let name = match self.marked {
                [_] => row.case.name.clone(),
                _ => format!("{}: {}", row.submission, row.case.name),
            };
            let output = match row.finding {
                Ok(finding) if row.case.is_hidden => finding.verdict.name(self.lang).to_owned(),
                Ok(finding) if self.has_points && !finding.has_passed() => {
                    let given = row.case.given(self.lang).map(|line| line + "\n");
                    given.chain([self.feedback(&row)]).collect()
                }
                _ => self.feedback(&row),
            };
            json!({
                "name": name,
                "score": number(if row.has_passed() { row.case.points } else { 0.0 }),
                "max_score": number(row.case.points),
                "status": if row.has_passed() { "passed" } else { "failed" },
                "output": output,
                "output_format": "text",
            })
        };
        let score = number(self.marked.iter().filter_map(|marked| self.points(marked)).sum());
        format!("{:#}\n", json!({"score": score, "tests": Value::from_iter(self.rows().map(test))}))
    }
}

/// Whole points are written as integers.
fn number(points: f64) -> Value {
    points_text(points).parse().unwrap_or_default()
}

/// Quotes keep a cell whole in a spreadsheet that would split it at a semicolon.
pub(super) fn csv_writer() -> csv::Writer<Vec<u8>> {
    csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(Vec::new())
}

pub(super) fn finish_csv(writer: csv::Writer<Vec<u8>>, out: &mut impl io::Write) -> io::Result<()> {
    out.write_all(&writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// A spreadsheet runs a cell that starts with one of these signs, and shows it as text after a `'`.
pub(super) fn inert_cell(text: &str) -> String {
    let text = printable(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

fn xml(text: &str) -> String {
    escape_xml(&printable(text))
}
