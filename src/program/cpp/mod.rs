//! C++. A traced function's body becomes a lambda, which the runtime runs between two events.

mod bodies;
mod classes;
mod constructors;
mod driver;
mod headers;
mod implied;
mod parameters;

use super::build_error::BuildError;
use super::c::compiler::Compiler;
use super::c::detail::DetailRewriter;
use super::c::driver::unit_for;
use super::c::rewriting::Rewriting;
use super::c::unit::CSource;
use super::c::variant::{Dialect, Variant};
use super::c::{arrays, functions, gather, scan};
use super::language::{Job, Language, Prepared};
use super::rewrite::{Edits, Instrumentation};
use super::source::{Blocks, Notation};
use super::system::{Packages, Toolchain};

pub(super) const LANGUAGE: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++"],
    notation: &Notation { blocks: Blocks::Braces(grammar), ..scan::NOTATION },
    toolchain: Toolchain {
        compiler_variable: Some("CXX"),
        ..Toolchain::new(
            &["c++", "g++", "clang++"],
            Packages { debian: "g++", ..super::c::PACKAGES },
        )
    },
    gather: |project, complaints| gather::gather(project, complaints, &VARIANT),
    prepare,
    ..super::c::LANGUAGE
};

pub(super) static VARIANT: Variant = Variant {
    grammar,
    name: "c++",
    standard: "-std=gnu++17",
    other_standard,
    judges_dialect: Some(Dialect {
        standard: "-std=gnu++2b",
        prelude: "#include <bits/stdc++.h>\nusing namespace std;\n",
    }),
    flags: &["-fpermissive"],
    runtime: &RUNTIME,
    header: "recurtrace.hpp",
    headers_for: headers::headers_for,
    has_implicit_int: false,
    has_constructors: true,
    return_at_once: bodies::return_at_once,
};

const RUNTIME: [(&str, &str); 8] = [
    ("recurtrace.hpp", include_str!("runtime/recurtrace.hpp")),
    ("show.hpp", include_str!("runtime/show.hpp")),
    ("iterators.hpp", include_str!("runtime/iterators.hpp")),
    ("detail.hpp", include_str!("runtime/detail.hpp")),
    ("read.hpp", include_str!("runtime/read.hpp")),
    // This folder is searched last, so GCC's own header wins.
    ("missing/bits/stdc++.h", include_str!("runtime/stdc++.h")),
    super::c::precompiled::FILE,
    ("streams.cpp", include_str!("runtime/streams.cpp")),
];

fn grammar() -> tree_sitter::Language {
    tree_sitter_cpp::LANGUAGE.into()
}

/// C++17 took names such as `size` and `byte`, which older programs use for their own.
fn other_standard(errors: &str) -> &'static str {
    let signs = ["ambiguous", "C++17", "redeclared", "'gets'"];
    if signs.iter().any(|sign| errors.contains(sign)) { "-std=gnu++14" } else { "-std=gnu++2b" }
}

fn prepare(job: Job) -> Result<Prepared, BuildError> {
    let options = job.options;
    let unit = CSource::prepare(job.project, &VARIANT, options);
    let compiler = Compiler::new(job, &VARIANT)?;
    let syntax = unit.parse(&VARIANT);
    let (functions, mut survey) = functions::find(&syntax);
    implied::add_mentions(&syntax, &functions, &mut survey);
    let choice = compiler.choose(&unit, &survey, options)?;
    let detail = DetailRewriter::new(&syntax, &functions, &choice);
    let rewritten = |instrumentation, has_driver: bool| {
        let mut edits = Edits::default();
        let (mut epilogue, mut main) = (String::new(), None);
        bodies::trace(&syntax, &functions, &choice, instrumentation, &mut edits);
        if instrumentation == Instrumentation::Detailed {
            detail.rewrite(&|function, it| parameters::bind(&syntax, function, it), &mut edits);
        }
        if instrumentation >= Instrumentation::Full {
            bodies::report_additions(&syntax, &functions, &choice, &mut edits);
            classes::expose_fields(&syntax, &mut edits);
            epilogue = arrays::report(&syntax, &functions, &choice, &mut edits);
        }
        if let Some((target, bound)) =
            choice.target.zip(choice.bound.as_ref()).filter(|_| has_driver)
        {
            let is_overloaded = survey.definitions.iter().enumerate().any(|(index, other)| {
                let wanted = &survey.definitions[target];
                index != target && other.name == wanted.name && other.most_args == wanted.most_args
            });
            let (target, args) = (&functions[target], bound.arguments(&bound.call));
            let unit = unit_for(&syntax, target, &bound.call);
            main = Some((
                unit,
                driver::write(&syntax, unit, target, &args, is_overloaded, &mut edits),
            ));
        }
        let setting =
            if instrumentation == Instrumentation::Plain { "#define RECURTRACE_PLAIN" } else { "" };
        let files = edits.apply_to_files(&syntax);
        Rewriting { prologue: setting.to_owned(), epilogue, files, driver: main }
    };
    let (launch, instrumentation) = compiler.build(&unit, rewritten)?;
    let notes = unit.repairs.iter().cloned().chain(instrumentation.note()).collect();
    let source_map = detail.into_source_map(instrumentation);
    Ok(Prepared { launch, functions: choice.functions, source_map, bound: choice.bound, notes })
}
