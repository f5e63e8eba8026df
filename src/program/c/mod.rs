//! C, and what C++ shares with it.
//!
//! A traced function is renamed, and a wrapper takes its place. A guard inside the body would change
//! what a missing `return` does, and students' programs often rely on that.

pub(super) mod arrays;
pub(super) mod compiler;
pub(super) mod declarators;
pub(super) mod detail;
pub(super) mod driver;
pub(super) mod functions;
pub(super) mod gather;
mod library;
pub(super) mod precompiled;
pub(super) mod rewriting;
pub(super) mod scan;
mod simplify;
mod snippet;
mod symbols;
mod types;
pub(super) mod unit;
pub(super) mod variant;
pub(super) mod wrapper;

use super::build_error::BuildError;
use super::language::{Job, Language, Prepared};
use super::rewrite::{Edits, Instrumentation};
use super::source::has_body;
use super::system::{Packages, Toolchain};
use compiler::Compiler;
use detail::DetailRewriter;
use rewriting::Rewriting;
use types::Types;
use unit::CSource;
use variant::Variant;

pub(super) const LANGUAGE: Language = Language {
    extensions: &["c"],
    notation: &scan::NOTATION,
    toolchain: Toolchain {
        compiler_variable: Some("CC"),
        ..Toolchain::new(&["cc", "gcc", "clang"], PACKAGES)
    },
    is_runnable: |code| has_body(code, "main") || has_body(code, "_tmain"),
    defines: has_body,
    gather: |project, complaints| gather::gather(project, complaints, &VARIANT),
    sample: "#include <stdio.h>\nvoid f(int n) { if (n) f(n - 1); else puts(\"ok\"); }\n\
             int main(void) { f(1); return 0; }",
    prepare,
};

pub(super) const PACKAGES: Packages = Packages {
    debian: "gcc",
    macos: "xcode-select --install",
    winget: "BrechtSanders.WinLibs.POSIX.UCRT",
};

static VARIANT: Variant = Variant {
    grammar: || tree_sitter_c::LANGUAGE.into(),
    name: "c",
    standard: "-std=gnu11",
    other_standard: |_| "-std=gnu2x",
    judges_dialect: None,
    flags: &OLD_C,
    runtime: &[],
    header: "detail.h",
    headers_for: snippet::c_headers,
    has_implicit_int: true,
    has_constructors: false,
    return_at_once: wrapper::return_at_once,
};

/// What old C allowed, and new compilers refuse unless told.
const OLD_C: [&str; 8] = [
    "-fcommon",
    "-Wno-return-mismatch",
    "-Wno-declaration-missing-parameter-type",
    "-Wno-implicit-int",
    "-Wno-implicit-function-declaration",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-type",
];

fn prepare(job: Job) -> Result<Prepared, BuildError> {
    let options = job.options;
    let unit = CSource::prepare(job.project, &VARIANT, options);
    let compiler = Compiler::new(job, &VARIANT)?;
    let syntax = unit.parse(&VARIANT);
    let (functions, survey) = functions::find(&syntax);
    let choice = compiler.choose(&unit, &survey, options)?;
    let detail = DetailRewriter::new(&syntax, &functions, &choice);
    let rewritten = |instrumentation, has_driver: bool| {
        let types = Types::read(&syntax, instrumentation);
        let mut edits = Edits::default();
        wrapper::trace(&syntax, &functions, &choice, &types, &mut edits);
        let mut declarations = types.declarations();
        if instrumentation == Instrumentation::Detailed {
            // A `register` variable has no address.
            declarations += "#define register\n";
            detail
                .rewrite(&|function, it| wrapper::bind(&syntax, &types, function, it), &mut edits);
        }
        let mut epilogue = String::new();
        if instrumentation >= Instrumentation::Full {
            wrapper::report_additions(&syntax, &functions, &choice, &mut edits);
            epilogue = arrays::report(&syntax, &functions, &choice, &mut edits);
        }
        let target = choice.target.map(|index| &functions[index]).filter(|_| has_driver);
        let driver = target.zip(choice.bound.as_ref()).map(|(target, bound)| {
            let unit = driver::unit_for(&syntax, target, &bound.call);
            (unit, driver::write(&syntax, unit, target, bound, &types))
        });
        epilogue += &types.definitions();
        Rewriting { prologue: declarations, epilogue, files: edits.apply_to_files(&syntax), driver }
    };
    let (launch, instrumentation) = compiler.build(&unit, rewritten)?;
    let notes = unit.repairs.iter().cloned().chain(instrumentation.note()).collect();
    let source_map = detail.into_source_map(instrumentation);
    Ok(Prepared { launch, functions: choice.functions, source_map, bound: choice.bound, notes })
}
