//! Running `rustc`.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tiny_sort::stable::sort_by_key;

use super::gather::{Package, package};
use super::optional::{Pieces, Rendered};
use crate::error::Result;
use crate::program::build_error::BuildError;
use crate::program::build_folder::{BuildFolder, Launch};
use crate::program::language::Job;
use crate::program::source::Project;
use crate::program::system::{Finished, Runtime, STACK_BYTES, Tool, run_to_end};

const RUNTIME: [(&str, &str); 12] = [
    ("lib.rs", include_str!("runtime/lib.rs")),
    ("arguments.rs", include_str!("runtime/arguments.rs")),
    ("calls.rs", include_str!("runtime/calls.rs")),
    ("channel.rs", include_str!("runtime/channel.rs")),
    ("collecting.rs", include_str!("runtime/collecting.rs")),
    ("failure.rs", include_str!("runtime/failure.rs")),
    ("making.rs", include_str!("runtime/making.rs")),
    ("output.rs", include_str!("runtime/output.rs")),
    ("showing.rs", include_str!("runtime/showing.rs")),
    ("unix.rs", include_str!("runtime/unix.rs")),
    ("windows.rs", include_str!("runtime/windows.rs")),
    ("values.rs", include_str!("runtime/values.rs")),
];
/// Kept beside the runtime on Windows, to tell which linker this compiler uses.
const TARGET_FILE: &str = "target";
/// In the order in which they are tried, where no `Cargo.toml` names one.
const EDITIONS: [&str; 4] = ["2021", "2024", "2018", "2015"];
/// How often the compiler is asked, and from which time on more is left out than it objects to.
const MOST_ROUNDS: usize = 12;
const FIRST_THOROUGH_ROUND: usize = 5;

/// The parts that we read of what `--error-format json` prints.
#[derive(Deserialize)]
struct Diagnostic {
    message: String,
    level: String,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    file_name: PathBuf,
    byte_start: usize,
    is_primary: bool,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

pub(super) struct Compiler<'a> {
    rustc: Tool,
    build_folder: &'a BuildFolder,
    project: &'a Project,
    runtime: PathBuf,
    /// Each file's place under the folder that the compiler runs in.
    places: Vec<PathBuf>,
    /// The name of the package's library, and the index of its root.
    library: Option<(String, usize)>,
    edition: Cell<&'static str>,
    is_edition_given: bool,
}

impl<'a> Compiler<'a> {
    pub fn new(Job { project, layout, tool: rustc, build_folder, .. }: Job<'a>) -> Result<Self> {
        let runtime = Runtime::get(&rustc, &RUNTIME, |folder| compile_runtime(&rustc, folder))?;
        let runtime = build_folder.adopt(runtime);
        // `include_str!` reads these as the program is compiled.
        if project.files.iter().any(|file| file.text.contains("include")) {
            for (place, real) in layout.named_files() {
                build_folder.folder.write(Path::new("own").join(place), fs::read(real)?)?;
            }
        }
        let Package { edition, library } =
            package(project).unwrap_or(Package { edition: None, library: None });
        let edition = EDITIONS.into_iter().find(|known| Some(*known) == edition.as_deref());
        Ok(Compiler {
            rustc,
            build_folder,
            project,
            runtime,
            places: project.files.iter().map(|file| layout.place(&file.path)).collect(),
            library: library.and_then(|(name, root)| Some((name, project.index_of(&root)?))),
            edition: Cell::new(edition.unwrap_or(EDITIONS[0])),
            is_edition_given: edition.is_some(),
        })
    }

    pub fn launch(&self) -> Launch {
        let files = self.project.lines_before().into_iter().zip(&self.places);
        let table: String =
            files.map(|(lines, place)| format!("{lines} {}\n", place.display())).collect();
        Launch {
            program: self.build_folder.program(),
            environment: vec![("RECURTRACE_FILES", table.into())],
            ..Launch::default()
        }
    }

    /// Refuses files that do not compile as they are. Tells whether they needed another edition.
    pub fn check(&self, texts: Vec<String>, has_main: bool) -> Result<bool, BuildError> {
        let kind = if has_main { "--crate-type=bin" } else { "--crate-type=lib" };
        let check = || self.run(texts.iter(), &["--color=never"], &[kind, "--emit=metadata"]);
        let (first, edition) = (check()?, self.edition.get());
        if first.is_success {
            return Ok(false);
        }
        for other in EDITIONS.into_iter().filter(|&it| it != edition && !self.is_edition_given) {
            self.edition.set(other);
            if check()?.is_success {
                return Ok(true);
            }
        }
        Err(BuildError::compiler_says(&first.output))
    }

    /// Compiles, leaving out the pieces that the compiler objects to. The output has its last errors.
    pub fn compile(&self, mut marked: Vec<String>, mut pieces: Pieces) -> Result<Finished> {
        for root in self.library.iter().map(|(_, root)| *root).chain([0]) {
            marked[root] += "\n#[macro_use] extern crate recurtrace_runtime;\n";
        }
        let mut output = String::new();
        for round in 0..MOST_ROUNDS {
            let files: Vec<_> = marked.iter().map(|text| pieces.render(text)).collect();
            let finished =
                self.run(files.iter().map(|it| &it.text), &["--error-format=json"], &[])?;
            let diagnostics = finished.output.lines().flat_map(serde_json::from_str::<Diagnostic>);
            let errors: Vec<_> = diagnostics.filter(|it| it.level == "error").collect();
            if finished.is_success || errors.is_empty() {
                return Ok(finished);
            }
            let is_thorough = round >= FIRST_THOROUGH_ROUND;
            let left_out =
                errors.iter().filter_map(|it| self.heed(it, &files, &mut pieces, is_thorough));
            let has_changed = left_out.count() > 0 || pieces.leave_out_captured();
            let placed = errors.iter().filter(|it| !it.message.starts_with("aborting due"));
            output = placed.map(|it| format!("error: {}\n", it.message)).collect();
            if !has_changed {
                break;
            }
        }
        Ok(Finished { is_success: false, output })
    }

    /// Leaves out the piece that an error points at, if it points at any.
    fn heed(
        &self,
        error: &Diagnostic,
        files: &[Rendered],
        pieces: &mut Pieces,
        is_thorough: bool,
    ) -> Option<()> {
        let mut spans: Vec<&Span> = error.spans.iter().collect();
        sort_by_key(&mut spans, |span| !span.is_primary);
        let outwards = |span| {
            std::iter::successors(Some(span), |it: &&Span| Some(&it.expansion.as_ref()?.span))
        };
        let piece = spans.into_iter().flat_map(outwards).find_map(|span| {
            let file = self.places.iter().position(|place| *place == span.file_name)?;
            files[file].piece_at(span.byte_start)
        })?;
        pieces.leave_out(piece, error.message.contains("moved value"), is_thorough);
        Some(())
    }

    /// Builds the library, if there is one, and then the entry with its own flags.
    fn run<'t>(
        &self,
        texts: impl Iterator<Item = &'t String>,
        flags: &[&str],
        own_flags: &[&str],
    ) -> Result<Finished> {
        let folder = &self.build_folder.folder;
        let (built, own) = (folder.path(), folder.path().join("own"));
        for (place, text) in self.places.iter().zip(texts) {
            folder.write(own.join(place), text)?;
        }
        let compile = |root: usize, name: &str, more: &[&str]| {
            self.build_folder.run_in(&own, &self.rustc, |command| {
                command.args([
                    "--edition",
                    self.edition.get(),
                    "--crate-name",
                    name,
                    "--cap-lints=allow",
                ]);
                command
                    .args(["-Cdebuginfo=0", "-Cstrip=debuginfo", "--extern=recurtrace_runtime"])
                    .args(flags)
                    .args(more);
                command
                    .arg("-L")
                    .arg(&self.runtime)
                    .arg("-L")
                    .arg(built)
                    .arg("--out-dir")
                    .arg(built);
                command.args(stack_flag(&self.runtime)).arg("--").arg(&self.places[root]);
            })
        };
        let Some((name, root)) = &self.library else { return compile(0, "program", own_flags) };
        match compile(*root, name, &["--crate-type=rlib"])? {
            failed @ Finished { is_success: false, .. } => Ok(failed),
            _ => compile(0, "program", &[own_flags, &["--extern", name]].concat()),
        }
    }
}

fn compile_runtime(rustc: &Tool, folder: &Path) -> Result<Finished> {
    let mut command = rustc.command(folder);
    command.env("RUSTC_BOOTSTRAP", "1").args([
        "--edition=2021",
        "--cap-lints=allow",
        "-Copt-level=2",
    ]);
    command.args(["--crate-type=rlib", "--crate-name=recurtrace_runtime", "lib.rs"]);
    if cfg!(windows) {
        let mut query = rustc.command(folder);
        query.arg("--print=cfg");
        fs::write(folder.join(TARGET_FILE), run_to_end(query)?.output)?;
    }
    run_to_end(command)
}

/// Linux gives a program the stack that its limit allows. Elsewhere the linker chooses it.
fn stack_flag(runtime: &Path) -> Option<String> {
    let is_msvc =
        || fs::read_to_string(runtime.join(TARGET_FILE)).is_ok_and(|it| it.contains("msvc"));
    match std::env::consts::OS {
        "windows" if is_msvc() => Some(format!("-Clink-arg=/STACK:{STACK_BYTES}")),
        "windows" => Some(format!("-Clink-arg=-Wl,--stack,{STACK_BYTES}")),
        "macos" => Some(format!("-Clink-arg=-Wl,-stack_size,{STACK_BYTES:#x}")),
        _ => None,
    }
}
