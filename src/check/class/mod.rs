//! Marks many submissions at once, and reports on them.

mod compile_error;
mod gather;
pub(crate) mod report;
mod runner;
mod students;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use tiny_sort::stable::sort_by_key;

pub(crate) use gather::{Class, Known, Skipped, sorted_entries};
use gather::{Kind, Submission, read_hand_trace};
use runner::Runner;
pub(super) use runner::have_one_build;
pub(crate) use students::is_zip;
pub(super) use students::{Staged, Student};

use super::marking::by_hand::HandTrace;
use super::marking::{
    Attempt, Doubt, Experiment, Finding, Mistake, Reference, Verdict, as_sentence, judge,
};
use crate::error::{Error, Result};
use crate::program::{self, Options, Sandbox};
use crate::text::{Lang, msg, tr};
use crate::tree::{CallTree, Limits};

/// A folder may hold other programs beside the one that is meant. This many are tried.
const MOST_ENTRIES: usize = 4;

pub(crate) struct Marker<'a> {
    pub references: &'a [Reference<'a>],
    pub limits: Limits,
    pub functions: &'a [String],
    pub sandbox: Option<Sandbox>,
    /// The course's files that go into every student's submission, and those that may go into none.
    pub supply: &'a [PathBuf],
    pub foreign: &'a [PathBuf],
    pub read_saved: fn(&Path) -> Result<CallTree>,
    pub lang: Lang,
}

pub(crate) struct Marked {
    pub path: PathBuf,
    /// The student's name and number, as far as the path gives them.
    pub name: String,
    pub id: Option<String>,
    /// One for each reference. An `Err` is the marker's trouble, such as a missing compiler.
    pub findings: Result<Vec<Finding>>,
}

impl Marked {
    /// The finding that decides, and the index of its case: the first failure, else the first doubt.
    pub fn worst(&self) -> Option<(usize, &Finding)> {
        let findings = self.findings.as_ref().ok()?.iter().enumerate();
        findings.min_by_key(|(_, finding)| (finding.mistake.is_none(), finding.doubt.is_none()))
    }

    pub fn has_passed(&self) -> bool {
        self.worst().is_some_and(|(_, finding)| finding.has_passed())
    }
}

impl Marker<'_> {
    /// Marks `jobs` submissions at a time, and tells `on_marked` of each. The result is in the class's order.
    pub fn mark_all(
        &self,
        class: &Class,
        jobs: usize,
        on_marked: impl Fn(&Marked) + Sync,
    ) -> Vec<Marked> {
        let results: Vec<OnceLock<Marked>> =
            class.submissions.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for (submission, result) in
                turns.map_while(|turn| class.submissions.get(turn).zip(results.get(turn)))
            {
                on_marked(result.get_or_init(|| self.mark(submission)));
            }
        };
        std::thread::scope(|scope| {
            (1..jobs.min(results.len())).for_each(|_| drop(scope.spawn(work)));
            work();
        });
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }

    fn mark(&self, submission: &Submission) -> Marked {
        let Submission { path, kind } = submission;
        let (name, id) = match kind {
            Kind::Student(student) => (student.name.clone(), student.id.clone()),
            _ => (path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), None),
        };
        let findings = catch_unwind(AssertUnwindSafe(|| match kind {
            Kind::Program => self.mark_program(None, |_| Ok(vec![path.clone()])),
            Kind::Saved => Ok(self.on_each_case(|reference| self.mark_saved(path, reference))),
            Kind::ByHand(trace) => Ok(self.mark_by_hand(trace, path)),
            Kind::Student(student) => self.mark_student(student),
        }));
        let own_fault = |_| {
            Err(Error::new(msg!(
                "recurtrace itself failed on this file",
                "이 파일을 처리하다 recurtrace 자체가 실패했습니다"
            )))
        };
        Marked { path: path.clone(), name, id, findings: findings.unwrap_or_else(own_fault) }
    }

    fn on_each_case(&self, mark: impl Fn(&Reference<'_>) -> Finding) -> Vec<Finding> {
        self.references.iter().map(mark).collect()
    }

    fn mark_saved(&self, path: &Path, reference: &Reference<'_>) -> Finding {
        match (self.read_saved)(path) {
            Ok(tree) => {
                let rerun = &|_: Experiment<'_>| Err(Doubt::NotAProgram);
                judge(reference, Attempt { tree, has_left_input_unread: false, rerun }, self.lang)
            }
            Err(error) => {
                let sentence = as_sentence(error.cause().get(self.lang));
                Finding::failure(Verdict::CompileError, Mistake::UnreadableTrace, sentence)
            }
        }
    }

    fn mark_by_hand(&self, trace: &HandTrace, path: &Path) -> Vec<Finding> {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        self.on_each_case(|reference| trace.judge(reference, &file, self.lang))
    }

    /// A student's saved traces never count, since the course may have handed out the right ones.
    fn mark_student(&self, student: &Student) -> Result<Vec<Finding>> {
        let staged = student.stage(self.supply, self.foreign)?;
        if !staged.entries(&Options::default())?.is_empty() {
            return self.mark_program(Some(staged.folder()), |options| staged.entries(options));
        }
        let functions = self.references.iter().flat_map(|it| it.case.tree.functions());
        let names: Vec<&str> = functions.map(|function| function.name.as_str()).collect();
        let read = |path: PathBuf| Some((read_hand_trace(&path, &names).ok()??, path));
        if let Some((trace, path)) = staged.files_ending_in("txt").find_map(read) {
            // A program's trace may be what was asked for, or a way round writing the program.
            let is_asked_for = matches!(self.references, [only] if only.case.is_built_in());
            let doubted = |finding: Finding| match finding.has_passed() && !is_asked_for {
                true => Finding::doubtful(Doubt::NotAProgram, self.lang),
                false => finding,
            };
            return Ok(self.mark_by_hand(&trace, &path).into_iter().map(doubted).collect());
        }
        let (any, all) = (program::extensions(" or "), program::extensions(", "));
        let sentence = tr!(
            self.lang,
            "The submission has no program: there is no {any} file.",
            "제출물에 프로그램이 없습니다. {all} 파일이 하나도 없습니다."
        );
        let finding = Finding::failure(Verdict::CompileError, Mistake::NothingToMark, sentence);
        Ok(vec![finding; self.references.len()])
    }

    /// Builds once for all the cases that call the same function. Of the files that `entries`
    /// offers, the first of those that pass most cases counts.
    fn mark_program(
        &self,
        folder: Option<&Path>,
        entries: impl Fn(&Options) -> Result<Vec<PathBuf>>,
    ) -> Result<Vec<Finding>> {
        let mut waiting: Vec<(usize, &Reference<'_>)> =
            self.references.iter().enumerate().collect();
        let mut findings = Vec::new();
        while let Some(call) = waiting.first().map(|(_, reference)| reference.case.call.clone()) {
            let alike = waiting
                .extract_if(.., |(_, it)| have_one_build(call.as_ref(), it.case.call.as_ref()));
            let (indexes, references): (Vec<usize>, Vec<_>) = alike.unzip();
            let options = Options {
                call,
                is_call_sound: true,
                functions: self.functions.to_vec(),
                sandbox: self.sandbox.clone(),
                folder: folder.map(Path::to_owned),
                ..Options::default()
            };
            let passes = |marks: &Result<Vec<Finding>>| {
                marks.iter().flatten().filter(|finding| finding.has_passed()).count()
            };
            let mut best = None;
            for path in entries(&options)?.iter().take(MOST_ENTRIES) {
                let marks = Runner::new(self, path, &options).mark(&references);
                let passed = passes(&marks);
                best = best.filter(|best| passes(best) >= passed).or(Some(marks));
                if passed == references.len() {
                    break;
                }
            }
            findings.extend(indexes.into_iter().zip(best.transpose()?.unwrap_or_default()));
        }
        sort_by_key(&mut findings, |&(index, _)| index);
        Ok(findings.into_iter().map(|(_, finding)| finding).collect())
    }
}
