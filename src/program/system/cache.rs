//! A language's runtime, compiled once and kept in the user's cache folder.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs, io};

use tiny_sort::stable::sort;

use super::os::cache_home;
use super::{Finished, Scratch, Tool};
use crate::error::{Error, Result};
use crate::text::msg;

const CHECKSUM_FILE: &str = "checksum";

pub(in crate::program) enum Runtime {
    Cached(PathBuf),
    /// There is no cache folder that we may write to.
    Temporary(Scratch),
}

impl Runtime {
    /// The folder that `compile` leaves after running among `files`.
    pub fn get(
        compiler: &Tool,
        files: &[(&str, &str)],
        compile: impl FnOnce(&Path) -> Result<Finished>,
    ) -> Result<Runtime> {
        // The lock is held to the end, or threads that mark a class would all compile the same runtime.
        static FOUND_INTACT: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
        let mut found_intact = FOUND_INTACT.lock().unwrap_or_else(PoisonError::into_inner);

        let cache = cache_folder();
        let kept = cache.as_ref().map(|cache| cache.join(key(compiler, files)));
        if let Some(kept) = kept.clone().filter(|kept| found_intact.contains(kept) && kept.exists())
        {
            return Ok(Runtime::Cached(kept));
        } else if let Some(kept) = kept.clone().filter(|kept| is_intact(kept)) {
            found_intact.push(kept.clone());
            return Ok(Runtime::Cached(kept));
        }
        if let Some(damaged) = &kept {
            let _ = fs::remove_dir_all(damaged).or_else(|_| fs::remove_file(damaged));
        }
        let in_cache =
            cache.filter(|cache| has_room(cache)).and_then(|cache| Scratch::inside(&cache).ok());
        let scratch = in_cache.map_or_else(Scratch::new, Ok)?;
        for (name, text) in files {
            scratch.write(name, text)?;
        }
        let Finished { is_success, output } = compile(scratch.path())?;
        if !is_success {
            let compiler = compiler.path.display();
            return Err(Error::new(msg!(
                "{compiler} cannot compile recurtrace's own runtime:\n{output}",
                "{compiler} 컴파일러로 recurtrace의 런타임을 컴파일할 수 없습니다:\n{output}"
            )));
        }
        scratch.write(CHECKSUM_FILE, checksum(scratch.path())?)?;
        // Renaming makes it appear whole. It fails if another process was first, which is as good.
        let kept = kept.filter(|kept| fs::rename(scratch.path(), kept).is_ok() || is_intact(kept));
        Ok(kept.map_or(Runtime::Temporary(scratch), Runtime::Cached))
    }

    pub fn can_be_kept() -> bool {
        cache_folder().is_some_and(|cache| has_room(&cache))
    }

    pub fn path(&self) -> &Path {
        match self {
            Runtime::Cached(path) => path,
            Runtime::Temporary(scratch) => scratch.path(),
        }
    }
}

fn has_room(cache: &Path) -> bool {
    Scratch::inside(cache).is_ok_and(|trial| trial.check_room().is_ok())
}

/// A cleaner of old files, a full disk or a power cut may have damaged it.
fn is_intact(folder: &Path) -> bool {
    let saved = fs::read_to_string(folder.join(CHECKSUM_FILE));
    saved.is_ok_and(|saved| checksum(folder).is_ok_and(|actual| actual == saved))
}

/// Of the names and the contents of all the files under a folder.
fn checksum(folder: &Path) -> io::Result<String> {
    let (mut waiting, mut hasher) = (vec![folder.to_owned()], DefaultHasher::new());
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            let entries = fs::read_dir(&path)?.map(|entry| Ok(entry?.path()));
            let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
            sort(&mut paths);
            waiting.append(&mut paths);
        } else if !path.ends_with(CHECKSUM_FILE) {
            path.file_name().hash(&mut hasher);
            let mut file = BufReader::with_capacity(1 << 16, fs::File::open(&path)?);
            while let piece @ [_, ..] = file.fill_buf()? {
                let length = piece.len();
                hasher.write(piece);
                file.consume(length);
            }
        }
    }
    Ok(format!("{:016x}", hasher.finish()))
}

fn cache_folder() -> Option<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let folder = chosen.or_else(cache_home)?.join("recurtrace");
    fs::create_dir_all(&folder).ok()?;
    dunce::canonicalize(folder).ok()
}

fn key(compiler: &Tool, files: &[(&str, &str)]) -> String {
    let installed = fs::metadata(&compiler.path).and_then(|file| file.modified()).ok();
    let mut hasher = DefaultHasher::new();
    (env!("CARGO_PKG_VERSION"), &compiler.path, &compiler.args, installed, files).hash(&mut hasher);
    format!("runtime-{:016x}", hasher.finish())
}
