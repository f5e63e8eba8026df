//! The report for people: a class as a table and groups.

use std::cmp::Reverse;
use std::collections::HashSet;

use tiny_sort::stable::sort_by_key;

use super::{Report, points_text, shown_path};
use crate::check::class::Marked;
use crate::check::marking::{Finding, Verdict};
use crate::text::{Role, Styled, counted, pad, printable, tr, width, wrap};

/// A group lists this many different messages, and then this many names. The tally names everyone.
const MESSAGES_IN_GROUP: usize = 5;
const NAMES_IN_GROUP: usize = 5;
const SKIPPED_LISTED: usize = 20;

/// A finding's exhibits, each after a blank line.
pub(super) fn exhibit_lines(finding: &Finding) -> Vec<Styled> {
    finding
        .exhibits
        .iter()
        .flat_map(|exhibit| [Styled::default()].into_iter().chain(exhibit.iter().cloned()))
        .collect()
}

pub(super) fn indented(
    columns: usize,
    lines: impl IntoIterator<Item = Styled>,
) -> impl Iterator<Item = Styled> {
    lines.into_iter().map(move |line| {
        let mut result =
            Styled::of(Role::Plain, " ".repeat(if line.text().is_empty() { 0 } else { columns }));
        result.append(&line);
        result
    })
}

pub(super) fn paragraph(
    role: Role,
    text: &str,
    columns: usize,
) -> impl Iterator<Item = Styled> + use<> {
    wrap(text, columns.max(20)).into_iter().map(move |line| Styled::of(role, line))
}

pub(super) fn role_of(finding: &Finding) -> Role {
    match finding.verdict {
        Verdict::Pass if finding.doubt.is_none() => Role::Good,
        Verdict::Pass
        | Verdict::NoRecursion
        | Verdict::DifferentRecursion
        | Verdict::RuleBroken => Role::Warning,
        _ => Role::Bad,
    }
}

pub(super) fn mark(finding: &Finding) -> Styled {
    Styled::of(role_of(finding), if finding.verdict == Verdict::Pass { "✓ " } else { "✗ " })
}

/// The submissions with one mistake or doubt: each one's name, case and finding.
type Group<'a> = Vec<(String, usize, &'a Finding)>;

impl Report<'_> {
    pub fn lines(&self, columns: usize) -> Vec<Styled> {
        let mut lines = match self.marked {
            [only] => self.one_submission(only, columns),
            _ => [self.groups(columns), self.table(), vec![Styled::default()], self.tally(columns)]
                .concat(),
        };
        lines.extend(self.passed_over(columns));
        lines
    }

    /// The commonest mistake comes first, and the doubts come last.
    fn grouped(&self) -> Vec<Group<'_>> {
        let mut groups: Vec<Group<'_>> = Vec::new();
        let kind = |finding: &Finding| (finding.verdict, finding.mistake, finding.doubt);
        for marked in self.marked {
            let worst =
                marked.worst().filter(|(_, worst)| kind(worst) != (Verdict::Pass, None, None));
            let Some((case, finding)) = worst else { continue };
            let member = (self.short_name(&marked.path), case, finding);
            match groups.iter_mut().find(|group| kind(group[0].2) == kind(finding)) {
                Some(group) => group.push(member),
                None => groups.push(vec![member]),
            }
        }
        sort_by_key(&mut groups, |group| {
            (group[0].2.doubt.is_some(), Reverse(group.len()), group[0].2.verdict)
        });
        groups
    }

    /// Each mistake once in full, by its first example, and then what else the others with it were told.
    fn groups(&self, columns: usize) -> Vec<Styled> {
        let mut lines = Vec::new();
        for group in self.grouped() {
            let first = group[0].2;
            let heading = mark(first).and(Role::Heading, first.title(self.lang));
            lines.push(heading.and(
                Role::Faint,
                format!("  {} × {}", first.verdict.name(self.lang), group.len()),
            ));
            let mut told = HashSet::new();
            let examples =
                group.iter().filter(|(_, _, finding)| told.insert(&finding.sentences[0]));
            let examples: Vec<_> = examples.take(MESSAGES_IN_GROUP).collect();
            for (index, (name, case, finding)) in examples.iter().enumerate() {
                let case = if self.references.len() > 1 {
                    printable(&self.references[*case].case.name)
                } else {
                    "".into()
                };
                lines.extend((index == 1 && !first.exhibits.is_empty()).then(Styled::default));
                lines.push(
                    Styled::of(Role::Function, format!("  {name}"))
                        .and(Role::Faint, format!("  {case}").trim_end()),
                );
                lines.extend(indented(
                    4,
                    match index {
                        0 => [sentences(finding, columns - 4), exhibit_lines(finding)].concat(),
                        _ => paragraph(Role::Plain, &finding.sentences[0], columns - 4).collect(),
                    },
                ));
            }
            let more = group.len() - examples.len();
            lines.extend(
                (more > 0 && examples.len() == 1 && !first.exhibits.is_empty())
                    .then(Styled::default),
            );
            let names: Vec<&str> = group
                .iter()
                .map(|(name, ..)| name.as_str())
                .filter(|name| examples.iter().all(|(shown, ..)| shown != name))
                .take(NAMES_IN_GROUP)
                .collect();
            let (more, names) = (more - names.len(), names.join(" "));
            let others = match more {
                0 => tr!(self.lang, "also {names}", "같은 실수: {names}"),
                _ => {
                    tr!(self.lang, "also {names} and {more} more", "같은 실수: {names} 외 {more}개")
                }
            };
            if !names.is_empty() {
                lines.extend(indented(2, paragraph(Role::Faint, &others, columns - 2)));
            }
            lines.push(Styled::default());
        }
        lines
    }

    fn table(&self) -> Vec<Styled> {
        let (lang, cases) = (self.lang, self.references.len());
        let titles = match self.has_points {
            true => lang.pick(
                ["student", "points", "verdict", "mistake"],
                ["학생", "점수", "판정", "실수"],
            ),
            false => lang.pick(
                ["submission", "cases", "verdict", "mistake"],
                ["제출물", "통과", "판정", "실수"],
            ),
        };
        let cells = |marked: &Marked| {
            // Without an assignment, each case is worth one point.
            let points = self.points(marked).map_or("-".to_owned(), points_text);
            let (verdict, mistake) = marked.worst().map_or(
                (lang.pick("not marked", "채점 못 함"), String::new()),
                |(_, finding)| (finding.verdict.name(lang), finding.title(lang)),
            );
            [
                self.short_name(&marked.path),
                format!("{points}/{}", points_text(self.out_of())),
                verdict.to_owned(),
                mistake,
            ]
        };
        let rows: Vec<[String; 4]> = self.marked.iter().map(cells).collect();
        let widths = [0, 1, 2].map(|column| {
            rows.iter()
                .map(|row| width(&row[column]))
                .chain([width(titles[column])])
                .max()
                .unwrap_or(0)
                + 2
        });
        let line = |mut line: Styled, row: [&str; 4], roles: [Role; 4]| {
            let last = if row[3].is_empty() { 2 } else { 3 };
            for column in (0..=last).filter(|&column| column != 1 || cases > 1 || self.has_points) {
                line.push(
                    roles[column],
                    pad(row[column], if column < last { widths[column] } else { 0 }),
                );
            }
            line
        };
        let mut lines = vec![line(Styled::of(Role::Plain, "  "), titles, [Role::Faint; 4])];
        for (marked, row) in self.marked.iter().zip(&rows) {
            let worst = marked.worst().map(|(_, finding)| finding);
            let roles =
                [Role::Plain, Role::Plain, worst.map_or(Role::Warning, role_of), Role::Plain];
            lines.push(line(
                worst.map_or(Styled::of(Role::Warning, "? "), mark),
                row.each_ref().map(String::as_str),
                roles,
            ));
        }
        lines
    }

    /// The score, and who made each mistake.
    fn tally(&self, columns: usize) -> Vec<Styled> {
        let (passed, all) =
            (self.marked.iter().filter(|marked| marked.has_passed()).count(), self.marked.len());
        let some = counted(all, if self.has_points { "student" } else { "submission" });
        let score = match self.has_points {
            true => tr!(
                self.lang,
                "{passed} of {some} passed every case",
                "학생 {all}명 가운데 {passed}명이 모든 케이스를 통과"
            ),
            false => {
                tr!(self.lang, "{passed} of {some} passed", "제출물 {all}개 가운데 {passed}개 통과")
            }
        };
        let mut lines =
            vec![Styled::of(if passed == all { Role::Good } else { Role::Heading }, score)];
        let groups = self.grouped();
        let digits = groups.first().map_or(0, |group| group.len().to_string().len());
        let mistake_columns =
            groups.iter().map(|group| width(&group[0].2.title(self.lang))).max().unwrap_or(0);
        for group in &groups {
            let names: Vec<&str> = group.iter().map(|(name, ..)| name.as_str()).collect();
            let (first, margin) = (group[0].2, digits + mistake_columns + 6);
            let mut line = Styled::of(role_of(first), format!("  {:>digits$}  ", group.len()))
                .and(Role::Plain, first.title(self.lang));
            for names in paragraph(Role::Faint, &names.join(" "), columns.saturating_sub(margin)) {
                line.pad(margin);
                line.append(&names);
                lines.push(std::mem::take(&mut line));
            }
        }
        lines
    }

    fn passed_over(&self, columns: usize) -> Vec<Styled> {
        let lang = self.lang;
        let mut lines = Vec::new();
        for marked in self.marked {
            let Err(error) = &marked.findings else { continue };
            let (name, trouble) = (shown_path(&marked.path), self.trouble(error));
            lines.extend(paragraph(
                Role::Warning,
                &tr!(lang, "not marked: {name}: {trouble}", "채점 못 함: {name}: {trouble}"),
                columns,
            ));
        }
        for skipped in self.skipped.iter().take(SKIPPED_LISTED) {
            let (name, reason) = (shown_path(&skipped.path), printable(skipped.reason.get(lang)));
            lines.push(Styled::of(
                Role::Faint,
                tr!(lang, "skipped {name}: {reason}", "건너뜀 {name}: {reason}"),
            ));
        }
        let more = self.skipped.len().saturating_sub(SKIPPED_LISTED);
        lines.extend((more > 0).then(|| {
            Styled::of(
                Role::Faint,
                tr!(
                    lang,
                    "skipped {more} more (--format json lists them)",
                    "그 밖에 {more}개를 건너뜀 (--format json에 모두 나옵니다)"
                ),
            )
        }));
        lines.splice(..0, (!lines.is_empty()).then(Styled::default));
        lines
    }
}

pub(super) fn sentences(finding: &Finding, columns: usize) -> Vec<Styled> {
    finding
        .sentences
        .iter()
        .flat_map(|sentence| paragraph(Role::Plain, sentence, columns))
        .collect()
}
