//! The folder where one program is built, and the way to run things on its behalf.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::system::{
    Finished, Runtime, SCRATCH_VARIABLE, Sandbox, Scratch, Tool, Toolchain, run_to_end,
};
use crate::error::Result;

pub(super) struct BuildFolder {
    pub folder: Scratch,
    sandbox: Option<Sandbox>,
    /// What a sandbox shows besides the system's own folders.
    readable: Vec<PathBuf>,
    runtimes: Vec<Runtime>,
}

/// How to start a program that has been built.
#[derive(Default)]
pub(super) struct Launch {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    /// Files that each run finds in a folder of its own, under these names. A folder is linked to.
    pub files: Vec<(PathBuf, PathBuf)>,
    /// Where the run starts, inside that folder.
    pub start: PathBuf,
}

impl BuildFolder {
    pub fn new(sandbox: Option<Sandbox>) -> Result<BuildFolder> {
        let folder = Scratch::new()?;
        let readable = vec![folder.path().to_owned()];
        Ok(BuildFolder { folder, sandbox, readable, runtimes: Vec::new() })
    }

    pub fn is_sandboxed(&self) -> bool {
        self.sandbox.is_some()
    }

    /// Where a compiler leaves the program.
    pub fn program(&self) -> PathBuf {
        self.folder.path().join("program").with_extension(std::env::consts::EXE_EXTENSION)
    }

    pub fn tool(&mut self, toolchain: &Toolchain) -> Result<Tool> {
        let tool = toolchain.find()?;
        self.readable.extend(tool.homes.iter().cloned());
        Ok(tool)
    }

    /// Lets the program read a runtime for as long as it lives, and gives its folder.
    pub fn adopt(&mut self, runtime: Runtime) -> PathBuf {
        let path = runtime.path().to_owned();
        self.readable.push(path.clone());
        self.runtimes.push(runtime);
        path
    }

    /// Runs a tool on the user's code, in this folder.
    pub fn run(&self, tool: &Tool, configure: impl FnOnce(&mut Command)) -> Result<Finished> {
        self.run_in(self.folder.path(), tool, configure)
    }

    /// The same, in a folder inside this one.
    pub fn run_in(
        &self,
        start: &Path,
        tool: &Tool,
        configure: impl FnOnce(&mut Command),
    ) -> Result<Finished> {
        let mut command = self.command(&tool.path, self.folder.path(), start);
        configure(command.args(&tool.args));
        run_to_end(command)
    }

    /// A command that starts in `start`, and in a sandbox can write only under `writable`.
    pub fn command(&self, program: &Path, writable: &Path, start: &Path) -> Command {
        let mut command = match &self.sandbox {
            Some(sandbox) => {
                let mut command = sandbox.command(&self.readable, Some(writable));
                command.arg("--chdir").arg(start).arg("--").arg(program);
                command
            }
            None => Command::new(program),
        };
        command.current_dir(start).env(SCRATCH_VARIABLE, writable);
        command
    }
}
