//! Rust. A traced function holds a guard that ends its call, and the standard writers are swapped for
//! ones that copy their text. The compiler itself tells which variables can be read where.

mod bodies;
mod compiler;
mod detail;
mod driver;
mod functions;
mod gather;
mod optional;
mod output;
mod results;
mod text;
mod types;
mod variables;

use super::build_error::BuildError;
use super::language::{Job, Language, Prepared, compile_best};
use super::rewrite::{Choice, Edits, Instrumentation, no_main};
use super::system::{Packages, Toolchain};
use compiler::Compiler;
use optional::Pieces;
use text::{defines, parse};

/// The path of the runtime's crate, which no name of the program's can hide.
const RUNTIME: &str = "::recurtrace_runtime";

pub(super) const LANGUAGE: Language = Language {
    extensions: &["rs"],
    notation: &text::NOTATION,
    toolchain: Toolchain {
        oldest: Some(("--version", &[1, 70])),
        path_query: &["--print", "sysroot"],
        ..Toolchain::new(
            &["rustc"],
            Packages { debian: "rustc", macos: "brew install rust", winget: "Rustlang.Rustup" },
        )
    },
    is_runnable: |code| defines(code, "fn", "main"),
    defines: |code, name| defines(code, "fn", name),
    gather: gather::gather,
    sample: "fn f(n: u8) { if n > 0 { f(n - 1) } else { println!(\"ok\") } }\nfn main() { f(1) }",
    prepare,
};

fn prepare(job: Job) -> Result<Prepared, BuildError> {
    let (project, options) = (job.project, job.options);
    let mut joined = project.join(text::completed(project, options.call.is_some()));
    if let Some(definition) = options.switched_off {
        let texts = bodies::switch_off(&parse(&joined), definition, options.spares_outermost);
        joined = project.join(texts);
    }
    let syntax = parse(&joined);
    let (functions, survey) = functions::find(&syntax);
    let compiler = Compiler::new(job)?;
    let main = functions::main(&syntax, &functions);
    let check_original = || compiler.check(joined.texts(), main.is_some());
    let chosen = Choice::make(&survey, options).and_then(|choice| match (main, choice.target) {
        (None, None) => Err(no_main(&survey.definitions)),
        _ => Ok(choice),
    });
    let choice = match chosen {
        Ok(choice) => choice,
        Err(error) => return check_original().and(Err(BuildError::NoSuchFunction(error))),
    };

    let sites = detail::site_map(&syntax, &functions);
    let compile = |instrumentation, has_driver: bool| {
        let (mut edits, pieces) = (Edits::default(), Pieces::default());
        driver::start(&syntax, main, has_driver, &mut edits);
        if let Some((target, bound)) = choice.target.zip(choice.bound.as_ref())
            && has_driver
        {
            driver::write(&syntax, &functions[target], &bound.call, &mut edits);
        }
        let makes_values = has_driver || options.switched_off.is_some();
        types::implement(&syntax, makes_values, &pieces, &mut edits);
        bodies::rewrite(&syntax, &functions, &sites, &choice, instrumentation, &pieces, &mut edits);
        compiler.compile(edits.apply_to_files(&syntax), pieces)
    };
    let has_call = choice.target.is_some();
    let blame = |words: &str| {
        let compiles = || compile(Instrumentation::Plain, false).is_ok_and(|it| it.is_success);
        if has_call && compiles() {
            BuildError::unfit_call(words)
        } else {
            BuildError::our_fault(words)
        }
    };
    let instrumentation = compile_best(|level| compile(level, has_call), check_original, blame)?;
    Ok(Prepared {
        launch: compiler.launch(),
        functions: choice.functions,
        source_map: instrumentation.source_map(sites.source),
        bound: choice.bound,
        notes: Vec::from_iter(instrumentation.note()),
    })
}
