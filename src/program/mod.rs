//! Recording a user's own program.
//!
//! A language's folder rewrites the source so that its recursive functions report to a small
//! runtime, and builds it with the user's real toolchain. `run` watches the process, and
//! `recording` turns what it reports into a tree.

mod build_error;
mod build_folder;
mod c;
mod cpp;
mod entry;
mod java;
mod javascript;
mod language;
mod no_recursion;
mod options;
mod python;
mod recording;
mod rewrite;
mod run;
mod rust;
mod sites;
mod source;
mod system;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::text::{Message, msg};
use crate::tree::detail::SourceFile;
use crate::tree::{Invocation, Limits};
use build_error::BuildError;
use build_folder::BuildFolder;
use language::{Job, Language, Prepared};
pub(crate) use options::Options;
pub(crate) use run::{Run, Stdin, read_input};
use source::{Layout, Project, Source};
pub(crate) use system::{Sandbox, Scratch, has_waiting_input};

const LANGUAGES: &[&Language] = &[
    &c::LANGUAGE,
    &cpp::LANGUAGE,
    &python::LANGUAGE,
    &java::LANGUAGE,
    &javascript::LANGUAGE,
    &rust::LANGUAGE,
    &python::NOTEBOOK,
];

fn language_of(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    LANGUAGES.iter().copied().find(|language| language.extensions.contains(&&*extension))
}

pub(crate) fn is_source(path: &Path) -> bool {
    language_of(path).is_some()
}

/// A right program in a file's language, which prints `ok` from inside a recursion.
pub(crate) fn sample_like(path: &Path) -> Option<SourceFile> {
    let sample = language_of(path)?.sample;
    // A notebook shares the sample of its language, which is listed before it.
    let Language { extensions, .. } =
        LANGUAGES.iter().find(|language| language.sample == sample)?;
    Some(SourceFile { name: format!("Sample.{}", extensions[0]), text: sample.to_owned() })
}

/// The files in a folder that a program could start from, likeliest first: those that define the
/// function of `options.call`, and those with a `main` or a script.
pub(crate) fn entries(folder: &Path, options: &Options) -> Result<Vec<PathBuf>> {
    let candidates = entry::candidates(folder, options, language_of)?;
    Ok(candidates.into_iter().map(|candidate| candidate.path).collect())
}

/// The file that a folder's program starts from. It is an error if that is in doubt.
pub(crate) fn entry(folder: &Path, options: &Options) -> Result<PathBuf> {
    entry::only(folder, &entry::candidates(folder, options, language_of)?)
}

/// Each language's usual extension, for a message: `.c, .cpp or .py`, with `last` for the " or ".
pub(crate) fn extensions(last: &str) -> String {
    let mut list = String::new();
    for (index, language) in LANGUAGES.iter().enumerate() {
        if index > 0 {
            list += if index + 1 == LANGUAGES.len() { last } else { ", " };
        }
        list += &format!(".{}", language.extensions[0]);
    }
    list
}

pub(crate) enum Built {
    Ready(Program),
    /// The compiler's own words, on the user's own line numbers.
    CompileError(Message),
    /// The file has nothing that can be run as asked: it lacks `main` or the function that `--call`
    /// or `--function` names, the call does not fit, or the file is too large to read.
    NoSuchFunction(Error),
}

/// A program that is ready to run, any number of times and from any thread.
pub(crate) struct Program(Box<Executable>);

struct Executable {
    build_folder: BuildFolder,
    prepared: Prepared,
}

impl Program {
    /// An `Err` is a wrong request, such as an unreadable file or a missing tool.
    pub fn build(path: &Path, options: &Options) -> Result<Built> {
        match Program::prepare(path, options) {
            Ok(program) => Ok(Built::Ready(program)),
            Err(BuildError::DoesNotCompile(words)) => Ok(Built::CompileError(words)),
            Err(BuildError::NoSuchFunction(error)) => {
                Ok(Built::NoSuchFunction(error.in_file(path)))
            }
            Err(BuildError::Request(error)) if options.switched_off.is_some() => {
                Ok(Built::NoSuchFunction(error))
            }
            Err(BuildError::Request(error)) => Err(error),
        }
    }

    fn prepare(path: &Path, options: &Options) -> Result<Program, BuildError> {
        let language = language_of(path).ok_or_else(|| {
            let (any, all) = (extensions(" or "), extensions(", "));
            Error::new(msg!("this is not a {any} file", "{all} 파일이 아닙니다")).in_file(path)
        })?;
        let mut project = Project::open(path, language.notation, options)?;
        (language.gather)(&mut project, "")?;
        let (build_folder, mut prepared) = build_searching(language, &mut project, options)?;
        prepared.notes.splice(..0, project.repairs());
        let file = |Source { name, text, .. }| SourceFile { name, text };
        prepared.source_map.files = project.files.into_iter().map(file).collect();
        let executable = Executable { build_folder, prepared };
        Ok(Program(Box::new(executable)))
    }

    /// For [`Options::earlier_build`]. It lasts as long as the program does.
    pub fn build_folder(&self) -> &Path {
        self.0.build_folder.folder.path()
    }

    /// The call that it was built with, with the arguments in the order of the parameters.
    pub fn call(&self) -> Option<&Invocation> {
        self.0.prepared.bound.as_ref().map(|bound| &bound.call)
    }

    /// For a run that made no traced call: the reason, if the source shows one.
    pub fn why_no_recursion(&self) -> Option<Message> {
        no_recursion::explain(&self.0.prepared)
    }

    /// `call` gives other arguments to the call that it was built with, without compiling again.
    pub fn run(&self, stdin: Stdin, call: Option<&Invocation>, limits: Limits) -> Result<Run> {
        let Executable { build_folder, prepared } = &*self.0;
        let call = prepared.bound.as_ref().map(|bound| bound.for_run(call)).transpose()?;
        run::record(build_folder, prepared, stdin, call.as_slice(), limits)
    }

    /// Makes several such calls in one process, which is far cheaper than a process for each.
    /// They share the program's variables, and the first that fails ends the run.
    pub fn run_in_turn(&self, stdin: Stdin, calls: &[Invocation], limits: Limits) -> Result<Run> {
        let Executable { build_folder, prepared } = &*self.0;
        let bind = |call| Some(prepared.bound.as_ref()?.for_run(Some(call)));
        let calls: Vec<_> = calls.iter().filter_map(bind).collect::<Result<_>>()?;
        run::record(build_folder, prepared, stdin, &calls, limits)
    }
}

/// Builds, and takes in more files for as long as what the compiler says leads to any.
fn build_searching(
    language: &Language,
    project: &mut Project,
    options: &Options,
) -> Result<(BuildFolder, Prepared), BuildError> {
    let mut complaints = String::new();
    loop {
        let (built, progress) = (build_once(language, project, options), project.progress());
        match &built {
            Err(BuildError::DoesNotCompile(words)) => {
                complaints = complaints + &words.english + "\n";
                (language.gather)(project, &complaints)?;
            }
            Err(BuildError::NoSuchFunction(error)) => {
                complaints = complaints + &error.cause().english + "\n";
                (language.gather)(project, &complaints)?;
            }
            Err(BuildError::Request(_))
                if project.files.len() > 1 && options.switched_off.is_none() =>
            {
                return build_entry_alone(language, project, options).or(built);
            }
            _ => {}
        }
        if project.progress() == progress {
            return built;
        }
    }
}

/// For when our rewriting of some other file does not build.
fn build_entry_alone(
    language: &Language,
    project: &mut Project,
    options: &Options,
) -> Result<(BuildFolder, Prepared), BuildError> {
    project.files[1..].iter_mut().for_each(|file| file.is_library = true);
    let (build_folder, mut prepared) = build_once(language, project, options)?;
    let name = &project.entry().name;
    prepared.notes.push(msg!(
        "recurtrace could not follow this program's other files, so only {name} is traced",
        "recurtrace가 이 프로그램의 다른 파일들을 해석하지 못해서 {name} 파일만 추적합니다"
    ));
    Ok((build_folder, prepared))
}

fn build_once(
    language: &Language,
    project: &Project,
    options: &Options,
) -> Result<(BuildFolder, Prepared), BuildError> {
    let mut build_folder = BuildFolder::new(options.sandbox.clone())?;
    let (tool, layout) = (build_folder.tool(&language.toolchain)?, &Layout::of(project));
    let job = Job { project, layout, options, tool, build_folder: &mut build_folder };
    let mut prepared = (language.prepare)(job)?;
    if let Some(bound) = &mut prepared.bound {
        bound.node_type = project.node_type();
        bound.is_sound = options.is_call_sound;
    }
    prepared.launch.files.splice(..0, layout.named_files());
    prepared.launch.start = layout.place(project.entry().folder());
    Ok((build_folder, prepared))
}
