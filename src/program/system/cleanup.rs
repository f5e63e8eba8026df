//! Leaves no process and no file behind, even on Ctrl-C.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;
use std::{fs, io, mem, thread};

use super::os::{Job, SCRATCH_VARIABLE, link_folder, private};
use crate::error::{Error, Result};
use crate::interrupt::{on_interrupt, on_suspend};
use crate::text::msg;

pub(super) struct CleanupList {
    pub jobs: Vec<Arc<Job>>,
    folders: Vec<PathBuf>,
}

static CLEANUP_LIST: Mutex<CleanupList> =
    Mutex::new(CleanupList { jobs: Vec::new(), folders: Vec::new() });

/// What an interruption must clear away. Hold it while making such a thing, so that none is missed.
pub(super) fn cleanup_list() -> MutexGuard<'static, CleanupList> {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        mem::forget(on_interrupt(clear_away));
        on_suspend(suspend_jobs);
    });
    CLEANUP_LIST.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The lock is kept to the end, so no other thread starts a program or reports a killed one.
fn clear_away() {
    let cleanup_list = cleanup_list();
    cleanup_list.jobs.iter().for_each(|job| job.kill());
    cleanup_list.folders.iter().for_each(|folder| remove(folder));
    mem::forget(cleanup_list);
}

/// The programs are in sessions of their own, where the terminal's Ctrl-Z does not reach them.
fn suspend_jobs(suspend_ourselves: &dyn Fn()) {
    let cleanup_list = cleanup_list();
    cleanup_list.jobs.iter().for_each(|job| job.set_suspended(true));
    suspend_ourselves();
    cleanup_list.jobs.iter().for_each(|job| job.set_suspended(false));
}

/// A dying process may still be writing, and a program may have locked its own folders.
fn remove(folder: &Path) {
    for _ in 0..100 {
        match fs::remove_dir_all(folder) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => unlock(folder),
            _ => return,
        }
        thread::sleep(Duration::from_millis(10));
    }
}

fn unlock(folder: &Path) {
    let Some(private) = private() else { return };
    let mut folders = vec![folder.to_owned()];
    while let Some(folder) = folders.pop() {
        let _ = fs::set_permissions(&folder, private.clone());
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        let inner = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        folders.extend(inner.map(|entry| entry.path()));
    }
}

/// A private folder that is removed when dropped.
pub(crate) struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Result<Scratch> {
        let parent = std::env::temp_dir();
        Scratch::inside(&parent).map_err(|error| {
            let parent = parent.display();
            Error::new(msg!(
                "cannot make a scratch folder in {parent}: {error}",
                "{parent} 안에 임시 폴더를 만들 수 없습니다: {error}"
            ))
            .with_hint(msg!(
                "set {SCRATCH_VARIABLE} to a folder that you may write to",
                "{SCRATCH_VARIABLE} 환경 변수를 쓰기 권한이 있는 폴더로 지정하세요"
            ))
        })
    }

    pub(super) fn inside(parent: &Path) -> io::Result<Scratch> {
        let mut cleanup_list = cleanup_list();
        let mut builder = tempfile::Builder::new();
        if let Some(private) = private() {
            builder.permissions(private);
        }
        let folder = builder.prefix("recurtrace-").tempdir_in(dunce::canonicalize(parent)?)?.keep();
        cleanup_list.folders.push(folder.clone());
        Ok(Scratch(folder))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// An error if so little room is left that a compiler may have failed for want of it.
    pub fn check_room(&self) -> Result<()> {
        const NEEDED_BYTES: usize = 8 << 20;
        let Err(error) = self.write(".room", vec![1; NEEDED_BYTES]) else { return Ok(()) };
        let parent = self.0.parent().unwrap_or(&self.0).display();
        Err(Error::new(msg!(
            "there is no room for scratch files in {parent}: {error}",
            "{parent} 안에 임시 파일을 만들 공간이 없습니다: {error}"
        ))
        .with_hint(msg!(
            "free some space there, or set {SCRATCH_VARIABLE} to another folder",
            "공간을 비우거나 {SCRATCH_VARIABLE} 환경 변수를 다른 폴더로 지정하세요"
        )))
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> io::Result<PathBuf> {
        let path: PathBuf = self.0.join(name).components().collect();
        // A name may come from the user's text, and must not lead out of our folder.
        if !path.strip_prefix(&self.0).is_ok_and(|inner| inner.iter().all(|part| part != "..")) {
            return Err(io::ErrorKind::InvalidFilename.into());
        }
        fs::create_dir_all(path.parent().unwrap_or(&self.0))?;
        fs::write(&path, content)?;
        Ok(path)
    }

    pub fn link(&self, name: impl AsRef<Path>, target: &Path) -> io::Result<()> {
        link_folder(target, &std::path::absolute(self.0.join(name))?)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.0);
        cleanup_list().folders.retain(|folder| *folder != self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::Scratch;

    #[test]
    fn nothing_is_written_outside_the_folder() {
        let outer = Scratch::new().unwrap();
        let inner = Scratch::inside(outer.path()).unwrap();
        assert!(inner.write("a/../../b", "").is_err());
        assert!(inner.write(outer.path().join("b"), "").is_err());
        assert!(inner.write("a/b", "").unwrap().is_file() && !outer.path().join("b").exists());
    }
}
