//! Windows.

mod activity;
mod job;
mod keyboard;
mod pipes;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

pub(in crate::program) use job::stack_bytes;
pub(super) use job::{Job, exit_of, exit_of_shell};
pub(crate) use pipes::has_waiting_input;
pub(in crate::program) use pipes::{
    Sink, Source, named_pipe, own_stdin, pipe_from_program, pipe_to_program, wait_for,
};

/// The environment variable that names the folder for scratch files.
pub(in crate::program) const SCRATCH_VARIABLE: &str = "TMP";

pub(super) fn cache_home() -> Option<PathBuf> {
    env::var_os("LOCALAPPDATA").map(PathBuf::from)
}

/// The permissions of a folder that is ours alone, if a new one does not have them anyway.
pub(super) fn private() -> Option<fs::Permissions> {
    None
}

/// Unlike a symbolic link, a junction needs no privilege. Some file systems have neither.
pub(super) fn link_folder(target: &Path, link: &Path) -> io::Result<()> {
    junction::create(target, link).or_else(|_| copy_folder(target, link))
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()))?;
        } else if entry.path().is_file() {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}

/// The error of a system call that gives 0 when it fails.
fn checked(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
