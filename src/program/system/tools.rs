//! Finding the user's own compilers and interpreters.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

use super::{SCRATCH_VARIABLE, run_to_end};
use crate::error::{Error, Result};
use crate::text::{Message, msg};

/// How to find a compiler or an interpreter.
pub(in crate::program) struct Toolchain {
    /// Its usual names, with the preferred one first.
    pub names: &'static [&'static str],
    pub packages: Packages,
    /// A C or C++ compiler has an environment variable that may name another, such as `CC`.
    pub compiler_variable: Option<&'static str>,
    /// A program that it is installed beside, for when only that one is on PATH.
    pub beside: Option<&'static str>,
    /// Arguments that make it print its own path or its home, and then the folders of its libraries.
    pub path_query: &'static [&'static str],
    /// The argument that makes it print its version, and the oldest that our runtime works with.
    pub oldest: Option<(&'static str, &'static [u32])>,
}

/// How each system installs a toolchain.
pub(in crate::program) struct Packages {
    pub debian: &'static str,
    /// The whole command, which is not always Homebrew's.
    pub macos: &'static str,
    pub winget: &'static str,
}

impl Packages {
    fn advice(&self) -> Message {
        let Packages { debian, macos, winget } = self;
        match env::consts::OS {
            "macos" => msg!("install it: {macos}", "설치하세요: {macos}"),
            "windows" => msg!(
                "install it, and then open a new terminal: winget install {winget}",
                "설치한 다음 터미널을 새로 여세요: winget install {winget}"
            ),
            _ => msg!(
                "install it; on Debian or Ubuntu: sudo apt-get install {debian}",
                "설치하세요. 데비안이나 우분투에서는: sudo apt-get install {debian}"
            ),
        }
    }
}

#[derive(Clone)]
pub(in crate::program) struct Tool {
    pub path: PathBuf,
    /// The words after the first in `CC` or `CXX`.
    pub args: Vec<String>,
    /// The folders where it is installed, which a sandbox must show.
    pub homes: Vec<PathBuf>,
}

impl Toolchain {
    pub const fn new(names: &'static [&'static str], packages: Packages) -> Toolchain {
        Toolchain {
            names,
            packages,
            compiler_variable: None,
            beside: None,
            path_query: &[],
            oldest: None,
        }
    }

    pub fn find(&self) -> Result<Tool> {
        /// Each tool that was looked for, with its version if that is too old.
        type Found = BTreeMap<&'static str, Option<(Tool, Option<String>)>>;
        static FOUND: Mutex<Found> = Mutex::new(BTreeMap::new());
        let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
        let search = || self.search().map(|tool| (tool.clone(), self.version_if_too_old(&tool)));
        match found.entry(self.names[0]).or_insert_with(search) {
            Some((tool, None)) => Ok(tool.clone()),
            Some((tool, Some(version))) => Err(self.too_old(tool, version)),
            None => Err(self.missing()),
        }
    }

    /// A tool that does not tell its version is given a try.
    fn version_if_too_old(&self, tool: &Tool) -> Option<String> {
        let (flag, oldest) = self.oldest?;
        let mut command = Command::new(&tool.path);
        command.arg(flag);
        let answer = run_to_end(command).ok().filter(|answer| answer.is_success)?;
        let mut versions = answer.output.split(|it: char| !it.is_ascii_digit() && it != '.');
        let version = versions.find(|it| it.contains('.'))?;
        let numbers: Vec<u32> =
            version.split('.').map(|it| it.parse().ok()).collect::<Option<_>>()?;
        (numbers[..] < *oldest).then(|| version.to_owned())
    }

    fn too_old(&self, tool: &Tool, version: &str) -> Error {
        let oldest = self.oldest.iter().flat_map(|(_, numbers)| *numbers).map(u32::to_string);
        let (name, oldest, path) =
            (self.names[0], Vec::from_iter(oldest).join("."), tool.path.display());
        Error::new(msg!(
            "this file needs `{name}` {oldest} or later, and {path} is {version}",
            "이 파일을 실행하려면 `{name}` {oldest} 이상이 필요한데 {path}의 버전은 {version}입니다"
        ))
        .with_hint(msg!(
            "install a newer one, and put it first on PATH",
            "더 새로운 버전을 설치하고 PATH의 맨 앞에 두세요"
        ))
    }

    /// The variable that names another, with what it holds.
    fn setting(&self) -> Option<(&'static str, String)> {
        let name = self.compiler_variable?;
        Some((name, env::var(name).ok().filter(|value| !value.trim().is_empty())?))
    }

    fn search(&self) -> Option<Tool> {
        let named = |name: &str| which::which(name).ok().filter(|path| !is_microsofts(path));
        let (path, args) = match self.setting() {
            Some((_, whole)) if Path::new(&whole).is_file() => (named(&whole)?, vec![]),
            Some((_, words)) => {
                let mut words = words.split_whitespace().map(str::to_owned);
                (named(&words.next()?)?, words.collect())
            }
            None => (self.on_path().or_else(|| self.beside_companion())?, vec![]),
        };
        let behind = self.behind_launcher(&path);
        let path = behind.first().cloned().unwrap_or(path);
        let mut homes: Vec<PathBuf> = behind.into_iter().skip(1).collect();
        let places = [Some(path.clone()), dunce::canonicalize(&path).ok()];
        homes.extend(places.iter().flatten().filter_map(|place| home_of(place)));
        Some(Tool { path, args, homes })
    }

    fn on_path(&self) -> Option<PathBuf> {
        let mut found = self.names.iter().flat_map(which::which_all).flatten();
        // Windows comes with a `python.exe` that only offers to install one.
        let is_advertisement =
            |path: &Path| is_in(path, "WindowsApps") && self.behind_launcher(path).is_empty();
        found.find(|path| !is_advertisement(path) && !is_microsofts(path))
    }

    fn beside_companion(&self) -> Option<PathBuf> {
        let companion = dunce::canonicalize(which::which(self.beside?).ok()?).ok()?;
        which::which(companion.with_file_name(self.names[0])).ok()
    }

    /// A version manager such as pyenv puts a script on PATH, which is slow and needs the home
    /// folder. This asks the interpreter behind it for its own path, then for its libraries.
    fn behind_launcher(&self, path: &Path) -> Vec<PathBuf> {
        if self.path_query.is_empty() {
            return Vec::new();
        }
        let mut start = [0; 2];
        let _ = fs::File::open(path).and_then(|mut file| file.read_exact(&mut start));
        let is_shim = is_in(path, "shims") || which::which(path.with_file_name("rustup")).is_ok();
        // On Windows a launcher such as `py` is a program like any other.
        if &start != b"#!" && !is_shim && !cfg!(windows) {
            return Vec::new();
        }
        let mut command = Command::new(path);
        command.args(self.path_query);
        let answer = run_to_end(command).ok().filter(|finished| finished.is_success);
        let answer = answer.map(|finished| finished.output).unwrap_or_default();
        let mut paths: Vec<PathBuf> = answer.lines().map(PathBuf::from).collect();
        if let Some(home) = paths.first_mut().filter(|first| first.is_dir()) {
            home.extend(["bin", self.names[0]]);
            home.set_extension(env::consts::EXE_EXTENSION);
        }
        paths.retain(|path| path.exists());
        paths
    }

    fn missing(&self) -> Error {
        if let Some((name, value)) = self.setting()
            && which::which(&value).is_err()
        {
            return Error::new(msg!(
                "{name} names `{value}`, which was not found",
                "{name}에 지정된 `{value}` 프로그램을 찾을 수 없습니다"
            ))
            .with_hint(msg!("install it, or unset {name}", "설치하거나 {name} 설정을 지우세요"));
        }
        let name = self.names[0];
        if cfg!(windows) && self.compiler_variable.is_some() {
            return Error::new(msg!(
                "C and C++ need MinGW-w64's GCC or clang on PATH; Visual Studio's compiler cannot trace them",
                "C와 C++를 추적하려면 PATH에 MinGW-w64의 GCC나 clang이 있어야 합니다. Visual Studio의 컴파일러로는 추적할 수 없습니다"
            ))
            .with_hint(self.packages.advice());
        }
        Error::new(msg!(
            "this file needs `{name}`, which is not on PATH",
            "이 파일을 실행하려면 `{name}` 프로그램이 필요한데 PATH에 없습니다"
        ))
        .with_hint(self.packages.advice())
    }
}

/// Whether it is Visual Studio's compiler, or a clang that uses its libraries.
fn is_microsofts(compiler: &Path) -> bool {
    let name = compiler.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let targets_msvc = || {
        let mut command = Command::new(compiler);
        command.arg("-dumpmachine");
        run_to_end(command).is_ok_and(|answer| answer.output.contains("msvc"))
    };
    cfg!(windows) && (name == "cl" || name.starts_with("clang") && targets_msvc())
}

fn is_in(path: &Path, folder: &str) -> bool {
    path.parent().is_some_and(|parent| parent.ends_with(folder))
}

/// `/opt/jdk` for `/opt/jdk/bin/java`.
fn home_of(program: &Path) -> Option<PathBuf> {
    let folder = program.parent()?;
    Some(if folder.ends_with("bin") { folder.parent()? } else { program }.to_owned())
}

impl Tool {
    /// For our own code only. A user's goes through a `BuildFolder`, which knows of the sandbox.
    pub fn command(&self, folder: &Path) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.args).current_dir(folder).env(SCRATCH_VARIABLE, folder);
        command
    }
}
