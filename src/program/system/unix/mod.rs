//! Linux and macOS.

mod job;
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(target_os = "macos"), path = "linux.rs")]
mod kernel;
mod pipes;

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

pub(in crate::program) use job::stack_bytes;
pub(super) use job::{Job, exit_of, exit_of_shell};
pub(crate) use pipes::has_waiting_input;
pub(in crate::program) use pipes::{
    Sink, Source, named_pipe, own_stdin, pipe_from_program, pipe_to_program, wait_for,
};

/// The environment variable that names the folder for scratch files.
pub(in crate::program) const SCRATCH_VARIABLE: &str = "TMPDIR";

pub(super) fn cache_home() -> Option<PathBuf> {
    let usual = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    Some(env::home_dir()?.join(usual))
}

/// The permissions of a folder that is ours alone, if a new one does not have them anyway.
pub(super) fn private() -> Option<fs::Permissions> {
    Some(fs::Permissions::from_mode(0o700))
}

pub(super) fn link_folder(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}
