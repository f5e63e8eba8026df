//! A program's own files: the entry, and those that its language finds it to need.

use std::cell::OnceCell;
use std::fs;
use std::path::{Path, PathBuf};

use super::folder::{files_under, is_inside, normalized, path_from};
use super::notation::Notation;
use super::read::{read_bytes, read_text};
use super::scan::code_only;
use crate::error::Error;
use crate::program::build_error::BuildError;
use crate::program::options::Options;
use crate::text::{Message, decode_file, msg, printable, with_slashes};

const MOST_FILES: usize = 500;
const MOST_BYTES: usize = 8 << 20;
/// A larger file beside a program is a library that came as one file, such as a test framework.
const LARGEST_OWN_BYTES: u64 = 192 << 10;
const LIBRARY_FOLDERS: [&str; 7] =
    ["vendor", "third_party", "third-party", "thirdparty", "3rdparty", "external", "deps"];
/// Folders that hold one part of a program, whose other parts are beside them.
const PART_FOLDERS: [&str; 8] =
    ["src", "source", "sources", "main", "java", "app", "test", "tests"];

pub(in crate::program) struct Source {
    /// Its path from the program's folder, for messages.
    pub name: String,
    /// Absolute and normalized.
    pub path: PathBuf,
    pub text: String,
    pub repairs: Vec<Message>,
    /// The program cannot run without it. Any other file may turn out not to be loaded.
    pub is_needed: bool,
    /// It is built as it is, and not traced.
    pub is_library: bool,
    /// The files whose text it takes in, each after the index of the line that asks for it.
    pub includes: Vec<(usize, usize)>,
}

impl Source {
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

pub(in crate::program) struct Project {
    /// The entry comes first.
    pub files: Vec<Source>,
    /// Where the toolchain must look besides the entry's folder: folders of modules, or archives.
    pub search_path: Vec<PathBuf>,
    /// The folder that files are named from.
    pub base: PathBuf,
    /// The folder that is searched for a file that nothing gives the path of.
    pub home: PathBuf,
    /// That of the files besides the entry.
    pub notation: &'static Notation,
    reach: Reach,
    listing: OnceCell<Vec<PathBuf>>,
}

#[derive(PartialEq)]
enum Reach {
    EntryAlone,
    InsideBase,
    Anywhere,
}

impl Project {
    pub fn open(
        entry: &Path,
        notation: &'static Notation,
        options: &Options,
    ) -> Result<Project, BuildError> {
        let (text, repairs) = read_text(entry, notation)?;
        let entry = std::path::absolute(entry)?;
        let folder = dunce::canonicalize(entry.parent().unwrap_or(&entry))?;
        let base = options.folder.as_ref().map_or(Ok(folder.clone()), dunce::canonicalize)?;
        let reach = match (&options.sandbox, &options.folder) {
            (None, _) => Reach::Anywhere,
            (Some(_), Some(_)) => Reach::InsideBase,
            (Some(_), None) => Reach::EntryAlone,
        };
        let mut project = Project {
            files: Vec::new(),
            search_path: Vec::new(),
            home: base.clone(),
            base,
            notation,
            reach,
            listing: OnceCell::new(),
        };
        project.push(folder.join(entry.file_name().unwrap_or_default()), text, repairs);
        project.files[0].is_needed = true;
        project.widen_home(&folder);
        Ok(project)
    }

    pub fn entry(&self) -> &Source {
        &self.files[0]
    }

    /// Whether the toolchain and the program can see the user's own folders.
    pub fn is_unconfined(&self) -> bool {
        self.reach == Reach::Anywhere
    }

    /// Makes `home` hold a folder, and the other parts beside it if it is only a part, as `src` is.
    pub fn widen_home(&mut self, folder: &Path) {
        let is_whole = |it: &&Path| !PART_FOLDERS.iter().any(|part| it.ends_with(part));
        let is_in_source = folder.ancestors().take(3).any(|it| it.ends_with("src"));
        let whole = if folder.ends_with("java") && !is_in_source {
            None
        } else {
            folder.ancestors().find(is_whole)
        };
        let whole = whole.unwrap_or(folder);
        if self.is_unconfined() && !whole.starts_with(&self.home) {
            (self.home, self.listing) = (whole.to_owned(), OnceCell::new());
        }
    }

    fn may_read(&self, path: &Path) -> bool {
        self.is_unconfined() || self.reach == Reach::InsideBase && is_inside(path, &self.base)
    }

    /// The normalized path, if it is that of a file that the program may have.
    pub fn find(&self, path: &Path) -> Option<PathBuf> {
        Some(normalized(path)).filter(|path| path.is_file() && self.may_read(path))
    }

    pub fn find_folder(&self, path: &Path) -> Option<PathBuf> {
        Some(normalized(path)).filter(|path| path.is_dir() && self.may_read(path))
    }

    pub fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        self.readable_files(folder, 0)
    }

    /// Every file under `home`, nearest first.
    pub fn everything(&self) -> &[PathBuf] {
        self.listing.get_or_init(|| self.readable_files(&self.home, usize::MAX))
    }

    fn readable_files(&self, folder: &Path, depth: usize) -> Vec<PathBuf> {
        let mut files = if self.may_read(folder) { files_under(folder, depth) } else { Vec::new() };
        files.retain(|path| self.may_read(path));
        files
    }

    /// The text of a file that may or may not belong to the program.
    pub fn peek(&self, path: &Path) -> Option<String> {
        self.read(path).ok().map(|(text, _)| text)
    }

    /// A file's text without its comments and strings.
    pub fn code(&self, file: usize) -> String {
        code_only(&self.files[file].text, self.notation)
    }

    pub fn index_of(&self, path: &Path) -> Option<usize> {
        self.files.iter().position(|file| file.path == path)
    }

    /// Takes in a file that [`Project::find`] or a listing gave, unless it is in already.
    pub fn add(&mut self, path: &Path) -> Result<usize, BuildError> {
        if let Some(index) = self.index_of(path) {
            return Ok(index);
        }
        let (text, repairs) = self.read(path)?;
        let bytes: usize = self.files.iter().map(|file| file.text.len()).sum();
        if self.files.len() == MOST_FILES || bytes + text.len() > MOST_BYTES {
            return Err(BuildError::NoSuchFunction(too_many()));
        }
        let is_library = self.is_library(path);
        self.push(path.to_owned(), text, repairs).is_library = is_library;
        Ok(self.files.len() - 1)
    }

    fn read(&self, path: &Path) -> Result<(String, Vec<Message>), BuildError> {
        if self.is_library(path) {
            return Ok((decode_file(&read_bytes(path, MOST_BYTES)?), Vec::new()));
        }
        read_text(path, &Notation { extract: None, ..*self.notation })
    }

    fn is_library(&self, path: &Path) -> bool {
        let way = path_from(self.entry().folder(), path);
        way.iter().any(|part| LIBRARY_FOLDERS.iter().any(|name| part.eq_ignore_ascii_case(name)))
            || fs::metadata(path).is_ok_and(|file| file.len() > LARGEST_OWN_BYTES)
    }

    fn push(&mut self, path: PathBuf, text: String, repairs: Vec<Message>) -> &mut Source {
        let name = printable(&with_slashes(&path_from(&self.base, &path))).into_owned();
        let (is_needed, is_library, includes) = (false, false, Vec::new());
        let index = self.files.len();
        self.files.push(Source { name, path, text, repairs, is_needed, is_library, includes });
        &mut self.files[index]
    }

    pub fn search_in(&mut self, path: &Path) {
        if path != self.entry().folder() && !self.search_path.iter().any(|known| known == path) {
            self.search_path.push(path.to_owned());
        }
    }

    /// It grows whenever a search finds anything new.
    pub fn progress(&self) -> usize {
        let weight = |file: &Source| 1 + usize::from(file.is_needed) + file.includes.len();
        self.files.iter().map(weight).sum::<usize>() + self.search_path.len()
    }

    /// For each file, how many lines those before it have. Detail counts on through them all.
    pub fn lines_before(&self) -> Vec<usize> {
        let mut total = 0;
        let before = |file: &Source| {
            let lines = file.text.lines().count();
            total += lines;
            total - lines
        };
        self.files.iter().map(before).collect()
    }

    /// What was repaired, with the file's name if there are several.
    pub fn repairs(&self) -> Vec<Message> {
        let named = |file: &Source, repair: &Message| match self.files.len() {
            1 => repair.clone(),
            _ => Message::compose(|lang| format!("{}: {}", file.name, repair.get(lang))),
        };
        let each = self.files.iter().flat_map(|file| file.repairs.iter().map(move |it| (file, it)));
        each.map(|(file, repair)| named(file, repair)).collect()
    }
}

fn too_many() -> Error {
    Error::new(msg!(
        "a program may have 500 source files at most, of 8 MiB in all",
        "프로그램의 소스 파일은 500개, 합쳐서 8 MiB까지만 읽습니다"
    ))
    .with_hint(msg!(
        "give the file that has the recursion, and --call its function",
        "재귀 함수가 있는 파일을 지정하고 --call로 그 함수를 호출하세요"
    ))
}
