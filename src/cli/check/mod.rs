//! `recurtrace check`.

mod course;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};

use super::subject::{RunArgs, read_saved};
use super::{Console, Status};
use crate::check::assignment::Assignment;
use crate::check::class::report::Report;
use crate::check::class::{Class, Known, Marked, Marker, is_zip};
use crate::check::marking::{Reference, Strictness};
use crate::error::{Error, Result};
use crate::program::Sandbox;
use crate::text::{Message, counted, msg, printable, with_slashes};
use course::Course;
pub(super) use course::{cases_of, load_checked};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Programs, traces (.txt, .snap, .json), or folders of them; with an assignment, a class's folder or zip
    #[arg(required = true, value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,

    /// An assignment's .toml, a snapshot, a folder of snapshots, a program, or a built-in call
    #[arg(long, value_name = "REF")]
    against: String,

    /// What must be the same [default: recursion]
    #[arg(long = "match", value_name = "WHAT")]
    matching: Option<Matching>,

    /// Mark this many at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = super::numbers::positive)]
    jobs: Option<NonZeroUsize>,

    /// How to write the report
    #[arg(long, default_value = "text")]
    format: Format,

    /// Write a file of feedback for each student into DIR
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,

    /// Run submissions with all your rights, and not under bubblewrap
    #[arg(long)]
    no_sandbox: bool,

    #[command(flatten)]
    run: RunArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Matching {
    /// The answer, and the recursion that gives it
    Recursion,
    /// The answer, from a recursion of any shape
    AnyRecursion,
    /// The whole snapshot: names, arguments and text
    Exact,
    /// The answer alone
    Output,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Gradebook,
    Junit,
    Gradescope,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Status> {
    let course = args.course(console)?;
    let references: Vec<_> =
        course.cases.iter().map(|it| Reference::new(it, course.rules)).collect();
    if let Some(folder) = &args.feedback {
        args.make_feedback_folder(folder)?;
    }
    let earlier_report =
        console.output.iter().filter(|path| !crate::program::is_source(path) && !is_zip(path));
    let written =
        args.feedback.iter().chain(earlier_report).filter_map(|it| it.canonicalize().ok());
    let foreign: Vec<PathBuf> = course.files.iter().cloned().chain(written).collect();
    let class = args.class(&course, &foreign)?;
    let submitted = class.submissions.iter().map(|submission| &submission.path);
    let mut read = submitted.chain(&args.submissions).chain(&course.files);
    read.try_for_each(|path| console.keep_from_output(path))?;
    if matches!(course.rules.strictness, Strictness::Recursion | Strictness::AnyRecursion) {
        references.iter().filter_map(Reference::weakness).for_each(|it| console.warn(&it));
    }
    let marker = Marker {
        references: &references,
        limits: args.run.limits(),
        functions: &args.run.functions,
        sandbox: args.sandbox(&class, &course.files, console)?,
        supply: &course.assignment.as_ref().map_or(Vec::new(), Assignment::supply),
        foreign: &foreign,
        read_saved,
        lang: console.lang,
    };
    let marked = args.mark(&marker, &class);
    let report = Report {
        references: &references,
        marked: &marked,
        skipped: &class.skipped,
        has_points: course.assignment.is_some(),
        lang: console.lang,
    };
    // A reader that closes the pipe ends the command, and must not cost the students their feedback.
    let feedback = args.feedback.iter().try_for_each(|folder| {
        report
            .feedback_files()
            .try_for_each(|(name, text)| console.at(folder.join(name)).write(text))
    });
    args.write(&report, console)?;
    feedback?;
    status(marked)
}

/// Trouble of the marker's own outweighs any verdict, but only once the rest has been reported.
fn status(marked: Vec<Marked>) -> Result<Status> {
    let has_passed = marked.iter().all(Marked::has_passed);
    let troubles: Vec<Error> =
        marked.into_iter().filter_map(|marked| marked.findings.err()).collect();
    let Some(first) = troubles.first() else {
        return Ok(if has_passed { Status::Done } else { Status::Failed });
    };
    let (count, some, Message { english, korean }) =
        (troubles.len(), counted(troubles.len(), "submission"), first.cause());
    let error = Error::new(msg!(
        "{some} could not be marked: {english}",
        "제출물 {count}개를 채점하지 못했습니다: {korean}"
    ));
    Err(first.hint().into_iter().fold(error, |error, hint| error.with_hint(hint.clone())))
}

impl Args {
    fn class(&self, course: &Course, foreign: &[PathBuf]) -> Result<Class> {
        let functions = course.cases.iter().flat_map(|case| case.tree.functions());
        let function_names: Vec<&str> = functions.map(|function| function.name.as_str()).collect();
        let known = Known { files: &course.files, function_names: &function_names };
        let class = match course.assignment {
            Some(_) => Class::of_students(&self.submissions, foreign)?,
            None => Class::gather(&self.submissions, &known)?,
        };
        if !class.submissions.is_empty() {
            return Ok(class);
        }
        if self.submissions.iter().any(|path| is_zip(path)) && course.assignment.is_none() {
            return Err(Error::new(msg!(
                "a zip is marked by student",
                "압축 파일은 학생별로 채점합니다"
            ))
            .with_hint(msg!(
                "give --against an assignment's .toml file, or unpack the zip",
                "--against에 과제의 .toml 파일을 지정하거나, 압축을 푸세요"
            )));
        }
        let cause = match &class.skipped[..] {
            [only] => {
                let (path, Message { english, korean }) = (with_slashes(&only.path), &only.reason);
                let path = printable(&path);
                msg!(
                    "there is nothing to mark: {path}: {english}",
                    "채점할 것이 없습니다: {path}: {korean}"
                )
            }
            _ => msg!(
                "there is nothing to mark: no file is a program or a trace",
                "채점할 것이 없습니다: 프로그램이나 추적 파일이 하나도 없습니다"
            ),
        };
        let (any, all) = (crate::program::extensions(" or "), crate::program::extensions(", "));
        Err(Error::new(cause).with_hint(msg!(
            "a submission is a {any} file, a .txt of calls, or a saved trace; `recurtrace verify` plays a list of moves",
            "제출물은 {all} 파일, 호출을 적은 .txt, 또는 저장된 추적입니다. 이동 목록은 `recurtrace verify`로 확인하세요"
        )))
    }

    /// It is made before any marking, so that a wrong name costs no time.
    fn make_feedback_folder(&self, folder: &Path) -> Result<()> {
        let shown = folder.display();
        std::fs::create_dir_all(folder).map_err(|error| {
            Error::new(msg!(
                "cannot make the folder {shown}: {error}",
                "{shown} 폴더를 만들 수 없습니다: {error}"
            ))
        })?;
        let own = folder.canonicalize().ok();
        if self.submissions.iter().all(|path| path.canonicalize().ok() != own) {
            return Ok(());
        }
        Err(Error::new(msg!(
            "feedback in {shown} would stand among the submissions",
            "{shown} 폴더에 피드백을 쓰면 제출물과 섞입니다"
        ))
        .with_hint(msg!(
            "give --feedback a folder of its own",
            "--feedback에는 별도의 폴더를 지정하세요"
        )))
    }

    /// One file is most likely the user's own. A class is other people's code.
    fn sandbox(
        &self,
        class: &Class,
        reference_files: &[PathBuf],
        console: &Console,
    ) -> Result<Option<Sandbox>> {
        if self.no_sandbox || !class.has_programs() {
            return Ok(None);
        }
        let Message { english, korean } =
            match Sandbox::detect(&[&self.submissions, reference_files].concat()) {
                Ok(sandbox) => return Ok(Some(sandbox)),
                Err(reason) => reason,
            };
        if matches!(&self.submissions[..], [only] if !only.is_dir() && !is_zip(only)) {
            console.warn(&msg!(
                "running without a sandbox, as {english}",
                "샌드박스 없이 실행합니다. {korean}"
            ));
            return Ok(None);
        }
        let cause = msg!(
            "a class is not run without a sandbox, and {english}",
            "여러 제출물은 샌드박스 없이 실행하지 않습니다. {korean}"
        );
        Err(Error::new(cause).with_hint(msg!(
            "in a throwaway container or virtual machine, --no-sandbox runs them with all your rights",
            "쓰고 버릴 컨테이너나 가상 머신에서라면 --no-sandbox로 내 권한 그대로 실행할 수 있습니다"
        )))
    }

    fn mark(&self, marker: &Marker<'_>, class: &Class) -> Vec<Marked> {
        let jobs =
            self.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        // indicatif draws only on a terminal.
        let bar = if class.submissions.len() > 1 {
            ProgressBar::new(class.submissions.len() as u64)
        } else {
            ProgressBar::hidden()
        };
        let template = marker.lang.pick(
            "marking {bar:32} {pos}/{len} {wide_msg}",
            "채점 중 {bar:32} {pos}/{len} {wide_msg}",
        );
        bar.set_style(
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
        );
        bar.tick();
        let marked = marker.mark_all(class, jobs, |marked| {
            bar.set_message(printable(&with_slashes(&marked.path)).into_owned());
            bar.inc(1);
        });
        bar.finish_and_clear();
        marked
    }

    fn write(&self, report: &Report<'_>, console: &Console) -> Result<()> {
        // The other formats have no place for them.
        for skipped in
            report.skipped.iter().filter(|_| !matches!(self.format, Format::Text | Format::Json))
        {
            let (path, Message { english, korean }) =
                (with_slashes(&skipped.path), &skipped.reason);
            let path = printable(&path);
            console.note(&msg!("skipped {path}: {english}", "건너뜀 {path}: {korean}"));
        }
        match self.format {
            Format::Text => console.write_lines(&report.lines(console.columns().clamp(40, 120))),
            Format::Json => console.write(report.json()),
            Format::Csv => console.write_with(|out| report.write_csv(out)),
            Format::Gradebook => console.write_with(|out| report.write_gradebook(out)),
            Format::Junit => console.write(report.junit()),
            Format::Gradescope => console.write(report.gradescope()),
        }
    }
}
