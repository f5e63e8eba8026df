//! Running `javac`.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::gather::source_root;
use super::unit::required_path;
use crate::error::Result;
use crate::program::build_error::BuildError;
use crate::program::build_folder::BuildFolder;
use crate::program::rewrite::Joined;
use crate::program::source::Project;
use crate::program::system::{Finished, Packages, Runtime, Tool, Toolchain, run_to_end};

pub(super) const JDK: Packages = Packages {
    debian: "default-jdk",
    macos: "brew install --cask temurin",
    winget: "EclipseAdoptium.Temurin.21.JDK",
};
const COMPILER: Toolchain = Toolchain { beside: Some("java"), ..Toolchain::new(&["javac"], JDK) };
const RUNTIME: [(&str, &str); 8] = [
    ("Arguments.java", include_str!("runtime/Arguments.java")),
    ("Call.java", include_str!("runtime/Call.java")),
    ("Channel.java", include_str!("runtime/Channel.java")),
    ("Launcher.java", include_str!("runtime/Launcher.java")),
    ("Nodes.java", include_str!("runtime/Nodes.java")),
    ("Streams.java", include_str!("runtime/Streams.java")),
    ("Values.java", include_str!("runtime/Values.java")),
    ("Variables.java", include_str!("runtime/Variables.java")),
];
/// For a machine that runs briefly, writes nothing of its own, and speaks the same everywhere.
pub(super) const JVM_OPTIONS: [&str; 12] = [
    // Java 8 has no -Xlog.
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-Xlog:disable",
    "-XX:-PrintWarnings",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Xmn64m",
    "-Xmx2g",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Duser.language=en",
];
/// Without it, a class or a file with a Hangul name cannot be found.
pub(super) const LOCALE: (&str, &str) = ("LC_ALL", "C.UTF-8");

pub(super) struct Compiler<'a> {
    javac: Tool,
    build_folder: &'a BuildFolder,
    project: &'a Project,
    /// Our runtime, and the archives that the program needs.
    libraries: Vec<PathBuf>,
    /// Where Java requires each file to be.
    pub paths: Vec<String>,
}

impl<'a> Compiler<'a> {
    pub fn new(
        project: &'a Project,
        joined: &Joined,
        build_folder: &'a mut BuildFolder,
    ) -> Result<Self> {
        let javac = build_folder.tool(&COMPILER)?;
        let runtime = Runtime::get(&javac, &RUNTIME, |folder| compile_runtime(&javac, folder))?;
        let mut libraries = vec![build_folder.adopt(runtime)];
        for (index, archive) in project.search_path.iter().enumerate() {
            libraries.push(build_folder.folder.path().join(format!("{index}.jar")));
            fs::copy(archive, &libraries[index + 1])?;
        }
        let files = project.files.iter().enumerate();
        let paths =
            files.map(|(index, file)| required_path(joined.file(index), &file.path)).collect();
        Ok(Compiler { javac, build_folder, project, libraries, paths })
    }

    /// Refuses files that do not compile as they are.
    pub fn check(&self, texts: Vec<String>, entry: usize) -> Result<(), BuildError> {
        let Finished { is_success, output } = self.compile(texts, entry)?;
        let renamed = |line: &str| {
            let (path, rest) = line.split_once(':')?;
            let path = Path::new(path).strip_prefix(".").unwrap_or(Path::new(path));
            let file = self.paths.iter().position(|known| Path::new(known) == path)?;
            Some(format!("{}:{rest}", self.project.files[file].name))
        };
        let lines: Vec<_> = output.lines().map(|it| renamed(it).unwrap_or(it.to_owned())).collect();
        if is_success { Ok(()) } else { Err(BuildError::compiler_says(&lines.join("\n"))) }
    }

    pub fn class_path(&self) -> OsString {
        let mut folders = self.libraries.clone();
        folders.insert(1, self.build_folder.folder.path().join("classes"));
        std::env::join_paths(folders).unwrap_or_default()
    }

    /// A line for each file, with how many lines come before it, which `Launcher.java` reads.
    pub fn line_table(&self) -> OsString {
        let files = self.project.lines_before().into_iter().zip(&self.paths).rev();
        files.map(|(lines, path)| format!("{lines} {path}\n")).collect::<String>().into()
    }

    /// Takes the classes of an earlier build, if it compiled these same texts. A call is made by
    /// reflection, so it changes none.
    pub fn borrow_classes(&self, earlier: &Path, texts: &[String]) -> bool {
        let is_same = |(path, text): (&String, &String)| {
            fs::read(earlier.join("own").join(path)).is_ok_and(|old| old == text.as_bytes())
        };
        self.paths.iter().zip(texts).all(is_same)
            && self.build_folder.folder.link("classes", &earlier.join("classes")).is_ok()
    }

    /// Compiles file `entry` and those that are needed. `javac` takes the others only if it wants them.
    pub fn compile(&self, texts: Vec<String>, entry: usize) -> Result<Finished> {
        let folder = &self.build_folder.folder;
        let (own, classes) = (folder.path().join("own"), folder.path().join("classes"));
        fs::create_dir_all(&classes)?;
        // Of two files that ask for one path, the earlier keeps it.
        for (path, text) in self.paths.iter().zip(texts).rev() {
            folder.write(own.join(path), text)?;
        }
        let real = self.project.is_unconfined().then(|| source_root(self.project));
        let source_path =
            std::env::join_paths([".".into()].into_iter().chain(real)).unwrap_or(".".into());
        let files = self.project.files.iter().zip(&self.paths).enumerate();
        let named = files.filter(|(index, (file, _))| *index == entry || file.is_needed);
        self.build_folder.run_in(&own, &self.javac, |command| {
            command.envs([LOCALE]).args(JVM_OPTIONS.map(|option| format!("-J{option}")));
            command.args([
                "-encoding",
                "UTF-8",
                "-g",
                "-nowarn",
                "-proc:none",
                "-XDstringConcat=inline",
            ]);
            command.arg("-cp").arg(std::env::join_paths(&self.libraries).unwrap_or_default());
            command.arg("-sourcepath").arg(source_path).arg("-d").arg(&classes);
            command.args(named.map(|(_, (_, path))| path));
        })
    }
}

fn compile_runtime(javac: &Tool, folder: &Path) -> Result<Finished> {
    let mut command = javac.command(folder);
    command.args(JVM_OPTIONS.map(|option| format!("-J{option}"))).args([
        "-nowarn",
        "-XDstringConcat=inline",
        "-d",
        ".",
    ]);
    command.args(RUNTIME.map(|(name, _)| name));
    run_to_end(command)
}
