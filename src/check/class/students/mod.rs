//! Finds the students of a class, in a folder or in the zip that Canvas or Moodle exports.

mod archive;
mod export;
mod files;
mod staging;

use std::path::{Path, PathBuf};

use super::gather::{Class, Kind, Skipped, Submission, natural_order, sorted_entries};
use crate::error::{Error, Result};
use crate::text::msg;
use archive::Archive;
use export::Owner;
pub(crate) use files::is_zip;
use files::{Content, File, is_ignored};
pub(crate) use staging::Staged;

pub(crate) struct Student {
    pub name: String,
    /// The number that the export gives them.
    pub id: Option<String>,
    /// What they handed in: files, folders and zips.
    parts: Vec<File>,
    /// The file that was named on the command line, which the rest only stand beside.
    entry: Option<PathBuf>,
}

impl Student {
    /// One whose submission is this file or folder.
    pub fn at(path: &Path) -> Student {
        let name = path.file_name().unwrap_or_default();
        let inside = if path.is_dir() { PathBuf::new() } else { name.into() };
        let parts = vec![File { name: inside, content: Content::OnDisk(path.to_owned()) }];
        Student { name: name.to_string_lossy().into_owned(), id: None, parts, entry: None }
    }

    /// One who is checking their own file, which may need its neighbours.
    fn beside(path: &Path) -> Student {
        let mut student = Student::at(path);
        let folder = path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
        student.entry = path.file_name().map(PathBuf::from);
        student.parts.push(File { name: PathBuf::new(), content: Content::OnDisk(folder.into()) });
        student
    }
}

impl Class {
    /// Each folder or zip is a class, and any other file is one student's. `foreign` are the
    /// course's own files, which may lie among the submissions.
    pub fn of_students(paths: &[PathBuf], foreign: &[PathBuf]) -> Result<Class> {
        let mut class = Class::default();
        for path in paths {
            let metadata = std::fs::metadata(path).map_err(|error| Error::reading(path, &error))?;
            if metadata.is_dir() {
                let files = class.files_in(path, foreign)?;
                class.add_students(path, files);
            } else if is_zip(path) {
                class.add_zip(path)?;
            } else {
                let student =
                    if paths.len() == 1 { Student::beside(path) } else { Student::at(path) };
                class
                    .submissions
                    .push(Submission { path: path.clone(), kind: Kind::Student(student) });
            }
        }
        Ok(class.without_repeats())
    }

    fn files_in(&mut self, folder: &Path, foreign: &[PathBuf]) -> Result<Vec<File>> {
        let mut files = Vec::new();
        for path in sorted_entries(folder)? {
            let name = PathBuf::from(path.file_name().unwrap_or_default());
            let reason = if is_ignored(&name) {
                continue;
            } else if path.is_symlink() || !path.is_file() && !path.is_dir() {
                msg!("a link or a special file", "링크이거나 특수 파일")
            } else if path.canonicalize().is_ok_and(|path| foreign.contains(&path)) {
                msg!("one of the course's own files", "과목에서 쓰는 파일")
            } else {
                files.push(File { name, content: Content::OnDisk(path) });
                continue;
            };
            self.skipped.push(Skipped { path, reason });
        }
        Ok(files)
    }

    fn add_zip(&mut self, path: &Path) -> Result<()> {
        let mut files = Archive::open(path)?.files();
        files.retain(|file| !is_ignored(&file.name) || file.content.leaves_its_folder());
        files.sort_by_cached_key(|file| natural_order(file.name.iter().next().unwrap_or_default()));
        let mut shown = path.to_owned();
        if let Some(wrapper) = export::wrapping_folder(path, &files) {
            for file in &mut files {
                file.name = file.name.iter().skip(1).collect();
            }
            shown.push(wrapper);
        }
        self.add_students(&shown, files);
        Ok(())
    }

    /// The first part of each file's name says whose it is.
    fn add_students(&mut self, class: &Path, files: Vec<File>) {
        let mut students: Vec<(String, Student)> = Vec::new();
        for File { name, content } in files {
            let mut parts = name.iter();
            let first = parts.next().unwrap_or_default().to_string_lossy();
            let is_folder = content.is_folder() || !parts.as_path().as_os_str().is_empty();
            let Owner { key, name: student, id, file } = Owner::of(&first, is_folder);
            let name = Path::new(&file).iter().chain(parts).collect();
            let known = students.iter().rposition(|(other, _)| *other == key);
            let index = known.unwrap_or_else(|| {
                students.push((key, Student { name: student, id, parts: Vec::new(), entry: None }));
                students.len() - 1
            });
            students[index].1.parts.push(File { name, content });
        }
        for (key, mut student) in students {
            if student.id.is_some() {
                export::undo_renumbering(&mut student.parts);
            }
            self.submissions
                .push(Submission { path: class.join(key), kind: Kind::Student(student) });
        }
    }
}
