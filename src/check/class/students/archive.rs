//! A zip, whose files are read one at a time and only when they are wanted.

use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use super::files::{Content, File};
use crate::error::{Error, Result};
use crate::text::{decode_output, msg};

trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

#[derive(Clone)]
pub(super) struct Archive(Arc<Mutex<ZipArchive<Box<dyn Source>>>>);

impl Archive {
    pub fn open(path: &Path) -> Result<Archive> {
        let file = std::fs::File::open(path).map_err(|error| Error::reading(path, &error))?;
        Archive::new(Box::new(io::BufReader::new(file))).map_err(|error| error.in_file(path))
    }

    pub fn of_bytes(bytes: Vec<u8>) -> Result<Archive> {
        Archive::new(Box::new(Cursor::new(bytes)))
    }

    fn new(source: Box<dyn Source>) -> Result<Archive> {
        Ok(Archive(Arc::new(Mutex::new(ZipArchive::new(source).map_err(unreadable)?))))
    }

    /// Links are left out, since one could lead to any file of the marker's.
    pub fn files(&self) -> Vec<File> {
        let mut zip = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let count = zip.len();
        let file = |index| {
            let entry = zip.by_index_raw(index).ok().filter(|it| !it.is_symlink())?;
            // Windows writes names in its own encoding, and sometimes with backslashes.
            let name = decode_output(entry.name_raw()).replace('\\', "/");
            let parts = name.split('/').filter(|part| !matches!(*part, "" | "."));
            let leaves = name.starts_with('/')
                || name.as_bytes().get(1) == Some(&b':')
                || name.contains('\0')
                || parts.clone().any(|part| part == "..");
            let path: PathBuf = parts.filter(|part| *part != "..").map(as_file_name).collect();
            let content = match (leaves, name.ends_with('/')) {
                (true, _) => Content::Outside(name.clone()),
                (false, true) => Content::EmptyFolder,
                (false, false) => {
                    Content::Packed { archive: self.clone(), index, size: entry.size() }
                }
            };
            // A folder matters only as the mark of a student who handed in nothing.
            (!matches!(content, Content::EmptyFolder) || path.iter().count() <= 2)
                .then_some(File { name: path, content })
        };
        (0..count).filter_map(file).collect()
    }

    /// The size that a zip states may be false, so no more than `most` bytes are unpacked.
    pub fn read(&self, index: usize, most: u64) -> Result<Vec<u8>> {
        let mut zip = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = Vec::new();
        let entry = zip.by_index(index).map_err(unreadable)?;
        entry.take(most).read_to_end(&mut bytes).map_err(unreadable)?;
        Ok(bytes)
    }
}

fn unreadable(error: impl std::fmt::Display) -> Error {
    Error::new(msg!("the zip cannot be unpacked: {error}", "압축을 풀 수 없습니다: {error}"))
}

/// Windows refuses some characters, and would take `C:` for another drive.
fn as_file_name(part: &str) -> String {
    let is_refused = |it: char| cfg!(windows) && (it.is_control() || "<>:\"|?*".contains(it));
    part.replace(is_refused, "_")
}
