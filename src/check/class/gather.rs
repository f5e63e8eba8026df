//! Finds the submissions among files and folders.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Student;
use crate::check::marking::by_hand::HandTrace;
use crate::error::{Error, Result};
use crate::program;
use crate::text::{Message, decode_file, msg};

/// More than anyone writes by hand.
const LARGEST_HAND_TRACE: u64 = 1 << 22;
const SKIPPED_FOLDERS: [&str; 3] = ["node_modules", "__pycache__", "__MACOSX"];

pub(crate) enum Kind {
    Program,
    Saved,
    ByHand(HandTrace),
    /// All that one student handed in for an assignment.
    Student(Student),
}

pub(crate) struct Submission {
    pub path: PathBuf,
    pub kind: Kind,
}

/// A file that is passed over, and why.
pub(crate) struct Skipped {
    pub path: PathBuf,
    pub reason: Message,
}

#[derive(Default)]
pub(crate) struct Class {
    pub submissions: Vec<Submission>,
    pub skipped: Vec<Skipped>,
}

/// What is known of the reference while its class is gathered.
pub(crate) struct Known<'a> {
    /// Its own files, which may lie among the submissions.
    pub files: &'a [PathBuf],
    pub function_names: &'a [&'a str],
}

impl Class {
    pub fn gather(paths: &[PathBuf], known: &Known<'_>) -> Result<Class> {
        let mut class = Class::default();
        for path in paths {
            let metadata = fs::metadata(path).map_err(|error| Error::reading(path, &error))?;
            if metadata.is_dir() {
                class.add_folder(path, known)?;
            } else {
                class.add_file(path.clone(), known, true);
            }
        }
        Ok(class.without_repeats())
    }

    fn add_folder(&mut self, folder: &Path, known: &Known<'_>) -> Result<()> {
        let mut waiting = sorted_entries(folder)?;
        waiting.reverse();
        while let Some(path) = waiting.pop() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let kind = fs::symlink_metadata(&path).map(|metadata| metadata.file_type()).ok();
            if name.starts_with('.') || SKIPPED_FOLDERS.contains(&&*name) {
                continue;
            } else if kind.is_some_and(|kind| kind.is_dir()) {
                match sorted_entries(&path) {
                    Ok(entries) => waiting.extend(entries.into_iter().rev()),
                    Err(error) => {
                        self.skipped.push(Skipped { path, reason: error.cause().clone() })
                    }
                }
            } else if !kind.is_some_and(|kind| kind.is_file()) {
                // A link could lead to the reference, or to any file of the marker's.
                self.skipped.push(Skipped {
                    path,
                    reason: msg!("a link or a special file", "링크이거나 특수 파일"),
                });
            } else if path.canonicalize().is_ok_and(|path| known.files.contains(&path)) {
                self.skipped.push(Skipped {
                    path,
                    reason: msg!("part of the reference", "기준에 쓰인 파일"),
                });
            } else {
                self.add_file(path, known, false);
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: PathBuf, known: &Known<'_>, is_named: bool) {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let kind = match ending.as_str() {
            _ if program::is_source(&path) => Ok(Some(Kind::Program)),
            "snap" => Ok(Some(Kind::Saved)),
            "json" => read_start(&path, 1 << 16)
                .map(|text| (is_named || text.contains("recurtrace-trace")).then_some(Kind::Saved)),
            _ if ending == "txt" || is_named => {
                read_hand_trace(&path, known.function_names).map(|trace| trace.map(Kind::ByHand))
            }
            _ => Ok(None),
        };
        match kind {
            Ok(Some(kind)) => self.submissions.push(Submission { path, kind }),
            Ok(None) => self.skipped.push(Skipped {
                path,
                reason: msg!("neither a program nor a trace", "프로그램도 추적도 아님"),
            }),
            Err(error) => self
                .skipped
                .push(Skipped { reason: Error::reading(&path, &error).cause().clone(), path }),
        }
    }

    pub(super) fn without_repeats(mut self) -> Class {
        let mut seen = std::collections::HashSet::new();
        self.submissions.retain(|submission| seen.insert(submission.path.clone()));
        self
    }

    pub fn has_programs(&self) -> bool {
        self.submissions
            .iter()
            .any(|submission| matches!(submission.kind, Kind::Program | Kind::Student(_)))
    }
}

fn read_start(path: &Path, bytes: u64) -> io::Result<String> {
    let mut start = Vec::new();
    fs::File::open(path)?.take(bytes).read_to_end(&mut start)?;
    Ok(decode_file(&start))
}

/// `None` for a text that is no trace.
pub(super) fn read_hand_trace(
    path: &Path,
    function_names: &[&str],
) -> io::Result<Option<HandTrace>> {
    Ok(HandTrace::parse(&read_start(path, LARGEST_HAND_TRACE)?, function_names))
}

/// A folder's entries as people order them, with `s2` before `s10`.
pub(crate) fn sorted_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|error| Error::reading(folder, &error))?;
    paths.sort_by_cached_key(|path| natural_order(path.file_name().unwrap_or_default()));
    Ok(paths)
}

pub(super) fn natural_order(name: &OsStr) -> Vec<(u8, usize, Vec<u8>)> {
    let runs =
        name.as_encoded_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { b'0' } else { run[0] }, run.len(), run.to_vec()))
        .collect()
}
