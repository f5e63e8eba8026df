//! Compiling C and C++, and finding out whose fault it is when that fails.

use std::cell::Cell;
use std::path::PathBuf;
use std::process::Command;

use super::gather::unlinked_name;
use super::library::LINKER;
use super::precompiled;
use super::rewriting::{Rewriting, units};
use super::unit::{CSource, is_any_source, is_header};
use super::variant::{Dialect, Variant};
use crate::program::build_error::BuildError;
use crate::program::build_folder::{BuildFolder, Launch};
use crate::program::language::{Job, compile_best};
use crate::program::options::Options;
use crate::program::rewrite::{Choice, Instrumentation, Survey, no_main};
use crate::program::source::{Layout, Project, has_word, path_from};
use crate::program::system::{Finished, Tool};
use crate::text::with_slashes;

pub(in crate::program) struct Compiler<'a> {
    tool: Tool,
    variant: &'static Variant,
    project: &'a Project,
    layout: &'a Layout,
    build_folder: &'a BuildFolder,
    runtime: PathBuf,
    precompiled: Option<PathBuf>,
}

impl<'a> Compiler<'a> {
    pub fn new(job: Job<'a>, variant: &'static Variant) -> Result<Self, BuildError> {
        let Job { project, layout, tool, build_folder, options, .. } = job;
        let has_compiled = options.earlier_build.is_some();
        let runtime = build_folder.adopt(LINKER.build(&tool, variant)?);
        let mut compiled = project.files.iter().filter(|file| !is_header(&file.path));
        let precompiled = (variant.has_constructors
            && compiled.all(|file| precompiled::is_wanted_by(&file.text, has_compiled)))
        .then(|| precompiled::build(&tool, variant, &runtime))
        .flatten()
        .and_then(|built| precompiled::header_in(&build_folder.adopt(built)));
        Ok(Compiler { tool, variant, project, layout, build_folder, runtime, precompiled })
    }

    /// A syntax error can hide a function from us, so the compiler is asked before one is called missing.
    pub fn choose(
        &self,
        unit: &CSource,
        survey: &Survey,
        options: &Options,
    ) -> Result<Choice, BuildError> {
        let error = match Choice::make(survey, options) {
            Ok(choice) if unit.has_call || has_word(&unit.code, "main") => return Ok(choice),
            Ok(_) => no_main(&survey.definitions),
            Err(error) => error,
        };
        let snippet = CSource::read(self.project, self.variant, true);
        let checked = self.compile(
            &snippet,
            Dialect::plain(self.variant.standard),
            None,
            &["-fsyntax-only"],
        )?;
        Err(if checked.is_success {
            BuildError::NoSuchFunction(error)
        } else {
            self.blame_user(&checked)
        })
    }

    /// `rewritten` gives the rewriting with or without a `main` for `--call`.
    pub fn build(
        &self,
        unit: &CSource,
        rewritten: impl Fn(Instrumentation, bool) -> Rewriting,
    ) -> Result<(Launch, Instrumentation), BuildError> {
        // Without a `main` the user's own text can be compiled but not linked.
        let alone: &[&str] = if unit.has_call { &["-fsyntax-only"] } else { &[] };
        let dialect = Cell::new(Dialect::plain(self.variant.standard));
        let compile = |text, flags: &[&str]| self.compile(unit, dialect.get(), text, flags);
        let check_original = || {
            let original = compile(None, alone)?;
            if original.is_success {
                return Ok(false);
            }
            let other = Dialect::plain((self.variant.other_standard)(&original.output));
            let lacks_a_name = unit.has_call && original.output.contains("declared");
            let others = [Some(other), self.variant.judges_dialect.filter(|_| lacks_a_name)];
            for other in others.into_iter().flatten().filter(|_| !lacks_a_file(&original.output)) {
                dialect.set(other);
                if compile(None, alone)?.is_success {
                    return Ok(true);
                }
            }
            Err(self.blame_user(&original))
        };
        let blame = |words: &str| {
            let uncalled = || compile(Some(rewritten(Instrumentation::Plain, false)), alone);
            if unit.has_call && lacks_a_file(words) {
                BuildError::compiler_says(&self.tidy(words))
            } else if unit.has_call && uncalled().is_ok_and(|compiled| compiled.is_success) {
                BuildError::unfit_call(&self.tidy(words))
            } else {
                BuildError::our_fault(&self.tidy(words))
            }
        };
        let attempt = |instrumentation| compile(Some(rewritten(instrumentation, true)), &[]);
        let instrumentation = compile_best(attempt, check_original, blame)?;
        Ok((LINKER.launch(self.build_folder.program(), &self.runtime)?, instrumentation))
    }

    fn blame_user(&self, compiled: &Finished) -> BuildError {
        BuildError::compiler_says(&self.tidy(&compiled.output))
    }

    /// The linker names its own temporary files.
    fn tidy(&self, words: &str) -> String {
        let scratch = self.build_folder.folder.path().to_string_lossy();
        let lines = words.lines().map(|line| match line.split_once(&*scratch) {
            Some((before, after)) => {
                format!("{before}{}", after.split_once(".o: ").map_or(after, |(_, rest)| rest))
            }
            None => line.to_owned(),
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    /// Compiles a rewriting, or else the user's own text.
    fn compile(
        &self,
        unit: &CSource,
        Dialect { standard, prelude: judges }: Dialect,
        rewritten: Option<Rewriting>,
        flags: &[&str],
    ) -> crate::error::Result<Finished> {
        // Errors in the user's own text are reported as the user's compiler would report them.
        let precompiled = self.precompiled.as_ref().filter(|_| rewritten.is_some());
        let (declarations, texts) = match rewritten {
            Some(rewriting) => (rewriting.prologue.clone(), rewriting.into_texts(&unit.joined)),
            None => (String::new(), unit.joined.texts()),
        };
        let header = self.variant.header;
        let prelude = format!(
            "#include <recurtrace.h>\n{declarations}\n#include <{header}>\n{judges}{}",
            unit.prelude
        );
        let Compiler { project, layout, build_folder: BuildFolder { folder, .. }, .. } = *self;
        let (prelude, own) = (folder.write("prelude.h", prelude)?, folder.path().join("own"));
        for (file, text) in project.files.iter().zip(texts) {
            folder.write(own.join(layout.place(&file.path)), text)?;
        }

        // Each file has the user's name for it, so that the compiler's messages do too.
        let name = |file: usize| {
            let path = with_slashes(&path_from(&project.base, &project.files[file].path));
            if project.files[file].name.starts_with(['-', '@']) {
                format!("./{path}")
            } else {
                path
            }
        };
        let configure = |command: &mut Command, precompiled: Option<&PathBuf>| {
            if let Some(header) = precompiled {
                command.arg("-include").arg(header);
            }
            command
                .args([standard, "-pipe", "-fdiagnostics-color=never", "-include"])
                .arg(&prelude);
            command.arg("-o").arg(self.build_folder.program()).args(flags).env("LC_ALL", "C");
            LINKER.add_flags(command, self.variant, &self.runtime);
            // A header that a macro names has not been copied.
            if project.is_unconfined() {
                command.arg("-iquote").arg(project.entry().folder());
            }
            // Such a file reads input.txt at home and stdin at the judge.
            let mut named = layout.named_files();
            if has_word(&unit.code, "ONLINE_JUDGE")
                && named.all(|(it, _)| is_header(&it) || is_any_source(&it))
            {
                command.arg("-DONLINE_JUDGE");
            }
            command
                .args(["-x", self.variant.name])
                .args(units(&unit.joined.files).map(name))
                .args(["-x", "none"]);
            if flags.is_empty() {
                LINKER.add_library(command, &self.runtime);
            }
        };
        let start = own.join(layout.place(&project.base));
        let run = |header| self.build_folder.run_in(&start, &self.tool, |it| configure(it, header));
        match run(precompiled)? {
            compiled if precompiled.is_some() && precompiled::was_refused(&compiled) => run(None),
            compiled => Ok(compiled),
        }
    }
}

/// Whether the linker misses one of the user's own definitions.
fn lacks_a_file(words: &str) -> bool {
    words.lines().filter_map(unlinked_name).any(|name| !name.contains("recurtrace"))
}
