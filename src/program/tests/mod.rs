//! Real programs, built and run.

mod constants;
mod entries;
mod imports;
#[cfg(target_os = "linux")]
mod sandbox;
mod several_calls;
#[cfg(target_os = "linux")]
mod several_files;
mod switching_off;

use super::{Built, Options, Program, Stdin};
use crate::tree::{CallTree, Limits};

fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// `None` if the program could not be built.
fn traced(name: &str, text: &str, options: &Options) -> Option<CallTree> {
    let folder = folder_of(&[(name, text)]);
    let path = folder.path().join(name);
    let Built::Ready(program) = Program::build(&path, options).unwrap() else { return None };
    Some(program.run(Stdin::Bytes(b"3\n"), None, Limits::default()).unwrap().tree)
}
