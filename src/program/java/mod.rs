//! Java. A traced method's body goes inside a `try`, and the standard writers are swapped for ones
//! that copy their text.

mod bodies;
mod compiler;
mod detail;
mod gather;
mod implied;
mod methods;
mod unit;
mod variables;
mod work;

use std::ffi::OsString;

use super::build_error::BuildError;
use super::build_folder::Launch;
use super::language::{Job, Language, Prepared, compile_best};
use super::rewrite::{Choice, Edits, Joined, Syntax, no_main};
use super::source::{Project, has_body, has_word};
use super::system::{Finished, Toolchain};
use compiler::{Compiler, JDK, JVM_OPTIONS, LOCALE};

pub(super) const LANGUAGE: Language = Language {
    extensions: &["java"],
    notation: &unit::NOTATION,
    toolchain: Toolchain {
        oldest: Some(("-fullversion", &[1, 8])),
        ..Toolchain::new(&["java"], JDK)
    },
    is_runnable: |code| has_body(code, "main"),
    defines: has_body,
    gather: gather::gather,
    sample: "class Sample { static void f(int n) { if (n > 0) f(n - 1); else System.out.println(\"ok\"); }\n\
             public static void main(String[] args) { f(1); } }",
    prepare,
};

fn prepare(
    Job { project, options, tool: java, build_folder, .. }: Job,
) -> Result<Prepared, BuildError> {
    let is_snippet = options.call.is_some() && options.earlier_build.is_none();
    let mut joined = project.join(completed(project, is_snippet));
    if let Some(definition) = options.switched_off {
        let texts = bodies::switch_off(&parse(&joined), definition, options.spares_outermost);
        joined = project.join(texts);
    }
    let syntax = parse(&joined);
    let (methods, survey) = methods::find(&syntax);
    let compiler = Compiler::new(project, &joined, build_folder)?;

    let chosen = Choice::make(&survey, options).and_then(|choice| {
        let entry = choice.target.or_else(|| methods::main(&syntax, &methods, &compiler.paths[0]));
        Ok((entry.ok_or_else(|| no_main(&survey.definitions))?, choice))
    });
    let (entry, choice) = match chosen {
        Ok(chosen) => chosen,
        Err(error) => {
            compiler.check(completed(project, true), 0)?;
            return Err(BuildError::NoSuchFunction(error));
        }
    };
    let (sites, file) = (detail::site_map(&syntax, &methods), survey.definitions[entry].file);
    let compile = |instrumentation| {
        let mut edits = Edits::default();
        bodies::rewrite(&syntax, &methods, &sites, &choice, instrumentation, &mut edits);
        let texts = edits.apply_to_files(&syntax);
        if options
            .earlier_build
            .as_ref()
            .is_some_and(|earlier| compiler.borrow_classes(earlier, &texts))
        {
            return Ok(Finished { is_success: true, output: String::new() });
        }
        compiler.compile(texts, file)
    };
    let check_original = || compiler.check(joined.texts(), file).map(|()| false);
    let instrumentation = compile_best(compile, check_original, BuildError::our_fault)?;

    let mut args: Vec<OsString> = JVM_OPTIONS
        .iter()
        .chain(&["-Xss400m", "-Dline.separator=\n", "-cp"])
        .map(Into::into)
        .collect();
    args.extend([compiler.class_path(), "recurtrace.Launcher".into()]);
    args.push(unit::binary_name(&syntax, methods[entry].node).into());
    args.extend(choice.target.map(|target| (&survey.definitions[target].name).into()));
    let launch = Launch {
        program: java.path,
        args,
        environment: vec![(LOCALE.0, LOCALE.1.into()), ("RECURTRACE_FILES", compiler.line_table())],
        ..Launch::default()
    };
    Ok(Prepared {
        launch,
        functions: choice.functions,
        source_map: instrumentation.source_map(sites.source),
        bound: choice.bound,
        notes: Vec::from_iter(instrumentation.note()),
    })
}

fn parse(joined: &Joined) -> Syntax<'_> {
    Syntax::parse_as(joined, &joined.text, tree_sitter_java::LANGUAGE)
}

/// Only the entry may be a snippet.
fn completed(project: &Project, has_call: bool) -> Vec<String> {
    let others = &project.files[1..];
    let has_class =
        |name: &str| others.iter().any(|file| file.text.contains(&format!("class {name}")));
    let mut entry = unit::complete(&project.entry().text, has_call, has_class);
    let node = has_call.then(|| project.node_type()).flatten();
    if let Some(node) = node.filter(|node| node.is_supplied && has_word(&project.code(0), "Node")) {
        entry += &unit::judges_node(node);
    }
    std::iter::once(entry).chain(others.iter().map(|file| file.text.clone())).collect()
}
