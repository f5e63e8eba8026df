//! What a language must provide. Each language's folder exports one `LANGUAGE`.

use super::build_error::BuildError;
use super::build_folder::{BuildFolder, Launch};
use super::options::Options;
use super::rewrite::{BoundCall, Instrumentation, Traced};
use super::source::{Layout, Notation, Project};
use super::system::{Finished, Tool, Toolchain};
use crate::error::Result;
use crate::text::Message;
use crate::tree::detail::SourceMap;

pub(super) struct Language {
    /// In lower case and without the dot. Messages name the first.
    pub extensions: &'static [&'static str],
    pub notation: &'static Notation,
    pub toolchain: Toolchain,
    /// Whether this code has a `main` or a script. Its comments and strings have been blanked out.
    pub is_runnable: fn(&str) -> bool,
    /// Whether such code defines a function of this name.
    pub defines: fn(&str, &str) -> bool,
    /// Adds the files that the entry needs. If the build then fails it is called again, with all that
    /// has been said against it, and may search further for what is missing.
    pub gather: fn(&mut Project, &str) -> Result<(), BuildError>,
    /// A program that prints `ok` from inside a recursion. If it fails, the machine is at fault.
    pub sample: &'static str,
    /// Rewrites the source and builds it.
    pub prepare: fn(Job) -> Result<Prepared, BuildError>,
}

pub(super) struct Job<'a> {
    pub project: &'a Project,
    pub layout: &'a Layout,
    pub options: &'a Options,
    /// The language's toolchain, as it was found.
    pub tool: Tool,
    pub build_folder: &'a mut BuildFolder,
}

pub(super) struct Prepared {
    pub launch: Launch,
    /// Each function of the program, by the number that the runtime reports. `None` is not traced.
    pub functions: Vec<Option<Traced>>,
    /// `Program` fills in the files' names and texts.
    pub source_map: SourceMap,
    pub bound: Option<BoundCall>,
    pub notes: Vec<Message>,
}

impl Prepared {
    pub fn has_sound_call(&self) -> bool {
        self.bound.as_ref().is_some_and(|bound| bound.is_sound)
    }
}

/// Compiles the detailed rewriting, or else a plainer one if the user's own text is not at fault.
///
/// `check_original` refuses a text that does not compile as it is. It gives `true` if it had to
/// change the compiler's settings, which earns the detailed rewriting another try. `blame` is given the
/// compiler's words when nothing helps.
pub(super) fn compile_best(
    compile: impl Fn(Instrumentation) -> Result<Finished>,
    check_original: impl FnOnce() -> Result<bool, BuildError>,
    blame: impl FnOnce(&str) -> BuildError,
) -> Result<Instrumentation, BuildError> {
    if compile(Instrumentation::Detailed)?.is_success
        || check_original()? && compile(Instrumentation::Detailed)?.is_success
    {
        return Ok(Instrumentation::Detailed);
    }
    if compile(Instrumentation::Full)?.is_success {
        return Ok(Instrumentation::Full);
    }
    let plain = compile(Instrumentation::Plain)?;
    if plain.is_success { Ok(Instrumentation::Plain) } else { Err(blame(&plain.output)) }
}
