//! Running the command in a scratch folder.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;

pub use crate::tools::{has, is_there};

pub struct Scratch(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Scratch {
    pub fn new() -> Self {
        Scratch(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in the folder, sorted.
    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The command, with an empty stdin and none of the caller's settings.
    pub fn command(&self, args: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_recurtrace"));
        for setting in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "RECURTRACE_LANG"] {
            command.env_remove(setting);
        }
        command
            .args(args)
            .current_dir(self.0.path())
            .write_stdin("")
            .timeout(Duration::from_secs(300));
        let has_word = |word: &str| args.iter().any(|arg| arg.as_ref() == word);
        if cfg!(not(target_os = "linux")) && has_word("check") && !has_word("--no-sandbox") {
            command.arg("--no-sandbox");
        }
        command
    }

    pub fn run(&self, args: &[impl AsRef<OsStr>]) -> Ran {
        Ran::of(&mut self.command(args))
    }

    pub fn run_with_stdin(&self, args: &[impl AsRef<OsStr>], stdin: impl Into<Vec<u8>>) -> Ran {
        Ran::of(self.command(args).write_stdin(stdin))
    }

    /// The PATH, with a folder in this one before the rest.
    pub fn path_with(&self, folder: &str) -> OsString {
        let usual = std::env::var_os("PATH").unwrap();
        std::env::join_paths([self.path(folder)].into_iter().chain(std::env::split_paths(&usual)))
            .unwrap()
    }

    /// Writes a shell script that can be run.
    #[cfg(unix)]
    pub fn install(&self, name: &str, script: &str) -> &Self {
        use std::os::unix::fs::PermissionsExt;
        self.write(name, format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(self.path(name), PermissionsExt::from_mode(0o755)).unwrap();
        self
    }

    /// Runs another program here, insists that it succeeds, and gives its stdout.
    pub fn tool(&self, program: &str, args: &[&str]) -> String {
        let program = if cfg!(windows) && program == "python3" { "python" } else { program };
        Ran::of(Command::new(program).args(args).current_dir(self.0.path()).write_stdin("")).ok()
    }
}

/// Runs a command that needs no files.
pub fn run(args: &[impl AsRef<OsStr>]) -> Ran {
    Scratch::new().run(args)
}

impl Ran {
    pub fn of(command: &mut Command) -> Ran {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(!err.contains("panicked at"), "{err}");
        Ran {
            status: output.status.code().unwrap_or_else(|| panic!("killed by a signal: {err}")),
            out,
            err,
        }
    }

    /// Stdout, after exit status 0.
    #[track_caller]
    pub fn ok(self) -> String {
        self.with_status(0).out
    }

    /// Stderr, after exit status 2 and no result.
    #[track_caller]
    pub fn refused(self) -> String {
        assert_eq!(self.out, "");
        self.with_status(2).err
    }

    #[track_caller]
    pub fn with_status(self, status: i32) -> Ran {
        assert_eq!(self.status, status, "stdout: {}\nstderr: {}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// A path in the checkout.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Compares a text with `snapshots/NAME.snap`.
pub fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({snapshot_path => project("snapshots"), prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, text);
    });
}

/// The words that start the compiler which recurtrace takes for a C or a C++ file.
pub fn compiler_for(name: &str) -> Vec<String> {
    let (variable, usual) = match name.ends_with(".c") {
        true => ("CC", if cfg!(windows) { "gcc" } else { "cc" }),
        false => ("CXX", "c++"),
    };
    std::env::var(variable).unwrap_or(usual.into()).split(' ').map(String::from).collect()
}

/// For a test of what the language leaves to the compiler, such as the order of operands.
pub fn is_gcc(name: &str) -> bool {
    !Scratch::new().tool(&compiler_for(name)[0], &["--version"]).contains("clang")
}
