//! JavaScript, as a script or as a module. A traced function's body goes inside a `try`.

mod bodies;
mod detail;
mod direct_call;
mod functions;
mod gather;
mod implied;
mod modules;
mod parameters;
mod self_passing;
mod variables;

use std::ffi::OsString;
use std::path::Path;

use super::build_error::BuildError;
use super::build_folder::Launch;
use super::language::{Job, Language, Prepared, compile_best};
use super::rewrite::{Choice, Edits, Syntax};
use super::source::Notation;
use super::system::{Finished, Packages, Toolchain, stack_bytes};
use crate::error::Result;
use modules::Modules;

pub(super) const LANGUAGE: Language = Language {
    extensions: &["js", "mjs", "cjs"],
    notation: &Notation {
        quotes: &["`", "\"", "'"],
        has_regex_literals: true,
        implied_extensions: &["js", "json"],
        ..Notation::with_braces(|| tree_sitter_javascript::LANGUAGE.into())
    },
    toolchain: Toolchain {
        oldest: Some(("--version", &[12])),
        path_query: &["-p", "process.execPath"],
        ..Toolchain::new(
            &["node", "nodejs"],
            Packages { debian: "nodejs", macos: "brew install node", winget: "OpenJS.NodeJS.LTS" },
        )
    },
    is_runnable: direct_call::has_script,
    defines: |code, name| {
        functions::find(&Syntax::parse(code, tree_sitter_javascript::LANGUAGE))
            .0
            .iter()
            .any(|function| function.name == name)
    },
    gather: gather::gather,
    sample: "function f(n) { if (n) f(n - 1); else console.log('ok'); }\nf(1);",
    prepare,
};

const RUNTIME: [(&str, &str); 7] = [
    ("runtime/calls.cjs", include_str!("runtime/calls.cjs")),
    ("runtime/channel.cjs", include_str!("runtime/channel.cjs")),
    ("runtime/copier.cjs", include_str!("runtime/copier.cjs")),
    ("runtime/detail.cjs", include_str!("runtime/detail.cjs")),
    ("runtime/direct-call.cjs", include_str!("runtime/direct-call.cjs")),
    ("runtime/start.cjs", include_str!("runtime/start.cjs")),
    ("runtime/values.cjs", include_str!("runtime/values.cjs")),
];

fn prepare(job: Job) -> Result<Prepared, BuildError> {
    let Job { project, layout, options, tool: node, build_folder } = job;
    let originals = || project.files.iter().map(|file| file.text.clone()).collect::<Vec<_>>();
    let mut joined = project.join(originals());
    if let Some(definition) = options.switched_off {
        let texts = bodies::switch_off(&functions::parse(&joined), definition, options);
        joined = project.join(texts);
    }
    let syntax = functions::parse(&joined);
    let (functions, survey) = functions::find(&syntax);
    let (modules, own) =
        (Modules::new(project, layout, &syntax), build_folder.folder.path().join("own"));
    for (place, text) in &modules.manifests {
        build_folder.folder.write(own.join(place), text)?;
    }
    // Node checks one file at a time, so it is not asked about one that is sound and unchanged.
    let check = |texts: Vec<String>| -> Result<Finished> {
        for (index, (file, text)) in project.files.iter().zip(texts).enumerate() {
            let path = build_folder.folder.write(own.join(&modules.places[index]), &text)?;
            if index == 0 || text != file.text || syntax.root_of(index).has_error() {
                let mut checked =
                    build_folder.run(&node, |command| _ = command.arg("--check").arg(&path))?;
                if !checked.is_success {
                    checked.output = tidy(&checked.output, &path, &file.name);
                    return Ok(checked);
                }
            }
        }
        Ok(Finished { is_success: true, output: String::new() })
    };
    let check_original = || match check(originals())? {
        Finished { is_success: true, .. } => Ok(false),
        failed => Err(BuildError::compiler_says(&failed.output)),
    };
    // A syntax error can hide a function from us, so Node is asked before one is called missing.
    let choice = Choice::make(&survey, options)
        .map_err(|error| check_original().err().unwrap_or(BuildError::NoSuchFunction(error)))?;
    let sites = detail::site_map(&syntax, &functions);
    let compile = |instrumentation| {
        let mut edits = Edits::default();
        if let Some(target) = choice.target {
            direct_call::rewrite(
                &syntax,
                &functions,
                &choice,
                target,
                project.node_type(),
                &mut edits,
            );
        }
        bodies::rewrite(&syntax, &functions, &sites, &choice, instrumentation, &mut edits);
        check(edits.apply_to_files(&syntax))
    };
    let instrumentation = compile_best(compile, check_original, BuildError::our_fault)?;

    for (name, text) in RUNTIME {
        build_folder.folder.write(name, text)?;
    }
    let runtime = build_folder.folder.path().join("runtime/start.cjs");
    let entry = modules.path(choice.target.map_or(0, |target| survey.definitions[target].file));
    // Node would crash, and not throw, if it were told of more stack than it has.
    let stack = format!("--stack-size={}", stack_bytes(&node.path) / 1024 * 3 / 4);
    let args: [OsString; 4] = [stack.into(), "--require".into(), runtime.into(), entry.into()];
    let places = modules.places.iter().chain(modules.manifests.iter().map(|(place, _)| place));
    let mut files: Vec<_> = places.map(|place| (place.clone(), own.join(place))).collect();
    // An `import` takes no notice of NODE_PATH.
    let packages = modules.packages();
    files.extend(packages.first().map(|nearest| ("../node_modules".into(), nearest.clone())));
    let environment = vec![
        ("NODE_PATH", std::env::join_paths(packages).unwrap_or_default()),
        ("RECURTRACE_FILES", modules.line_table()),
    ];
    let launch =
        Launch { program: node.path, args: args.into(), environment, files, ..Launch::default() };
    Ok(Prepared {
        launch,
        functions: choice.functions,
        source_map: instrumentation.source_map(sites.source),
        bound: choice.bound,
        notes: Vec::from_iter(instrumentation.note()),
    })
}

/// Node's words with the user's name for the file, and without the stack of Node's own loader.
fn tidy(words: &str, our_path: &Path, name: &str) -> String {
    let our_path = our_path.to_string_lossy();
    let lines = words.lines().take_while(|line| !line.starts_with("    at "));
    let renamed = |line: &str| match line.split_once(&*our_path) {
        Some((_, position)) if position.starts_with(':') => format!("{name}{position}"),
        _ => line.to_owned(),
    };
    lines.map(renamed).collect::<Vec<_>>().join("\n")
}
