//! Python, which is surveyed and rewritten with its own `ast` module.

mod detail;
mod gather;
mod notebook;
mod scan;

use std::path::Path;

use serde_json::{Value, json};

use super::build_error::BuildError;
use super::build_folder::Launch;
use super::language::{Job, Language, Prepared};
use super::rewrite::{Choice, Survey};
use super::source::{Blocks, Layout, Notation, Project, path_from};
use super::system::{Packages, Runtime, Toolchain, run_to_end};
use crate::text::with_slashes;

const NOTATION: Notation = Notation {
    line_comment: "#",
    block_comment: None,
    quotes: &["\"\"\"", "'''", "\"", "'"],
    string_at: None,
    has_digit_separators: false,
    has_directives: false,
    has_regex_literals: false,
    implied_extensions: &[],
    extract: None,
    blocks: Blocks::Indentation,
};

pub(super) const NOTEBOOK: Language = Language {
    extensions: &["ipynb"],
    notation: &Notation {
        extract: Some(|document| notebook::code_of(document, &NOTATION)),
        ..NOTATION
    },
    ..LANGUAGE
};

pub(super) const LANGUAGE: Language = Language {
    extensions: &["py"],
    notation: &NOTATION,
    toolchain: Toolchain {
        oldest: Some(("--version", &[3, 8])),
        path_query: &[
            "-Xutf8",
            "-ISc",
            "import sys; print(sys.executable); print(sys.base_prefix)",
        ],
        ..Toolchain::new(
            if cfg!(windows) { &["python", "py", "python3"] } else { &["python3"] },
            Packages {
                debian: "python3",
                macos: "brew install python",
                winget: "Python.Python.3.13",
            },
        )
    },
    is_runnable: scan::has_script,
    defines: scan::defines,
    gather: gather::gather,
    sample: "def f(n):\n    f(n - 1) if n else print('ok')\nf(1)",
    prepare,
};

const RUNTIME: &[(&str, &str)] = &[
    ("start.py", include_str!("start.py")),
    ("recurtrace_runtime/__init__.py", include_str!("recurtrace_runtime/__init__.py")),
    ("recurtrace_runtime/calls.py", include_str!("recurtrace_runtime/calls.py")),
    ("recurtrace_runtime/channel.py", include_str!("recurtrace_runtime/channel.py")),
    ("recurtrace_runtime/constants.py", include_str!("recurtrace_runtime/constants.py")),
    ("recurtrace_runtime/current.py", include_str!("recurtrace_runtime/current.py")),
    ("recurtrace_runtime/detail.py", include_str!("recurtrace_runtime/detail.py")),
    ("recurtrace_runtime/direct_call.py", include_str!("recurtrace_runtime/direct_call.py")),
    ("recurtrace_runtime/fields.py", include_str!("recurtrace_runtime/fields.py")),
    ("recurtrace_runtime/files.py", include_str!("recurtrace_runtime/files.py")),
    ("recurtrace_runtime/implied.py", include_str!("recurtrace_runtime/implied.py")),
    ("recurtrace_runtime/importing.py", include_str!("recurtrace_runtime/importing.py")),
    ("recurtrace_runtime/inline.py", include_str!("recurtrace_runtime/inline.py")),
    ("recurtrace_runtime/launch.py", include_str!("recurtrace_runtime/launch.py")),
    ("recurtrace_runtime/nodes.py", include_str!("recurtrace_runtime/nodes.py")),
    ("recurtrace_runtime/output.py", include_str!("recurtrace_runtime/output.py")),
    ("recurtrace_runtime/parameters.py", include_str!("recurtrace_runtime/parameters.py")),
    ("recurtrace_runtime/report.py", include_str!("recurtrace_runtime/report.py")),
    ("recurtrace_runtime/rewrite.py", include_str!("recurtrace_runtime/rewrite.py")),
    ("recurtrace_runtime/sites.py", include_str!("recurtrace_runtime/sites.py")),
    ("recurtrace_runtime/survey.py", include_str!("recurtrace_runtime/survey.py")),
    ("recurtrace_runtime/terms.py", include_str!("recurtrace_runtime/terms.py")),
    ("recurtrace_runtime/values.py", include_str!("recurtrace_runtime/values.py")),
];

fn prepare(
    Job { project, layout, options, tool: python, build_folder }: Job,
) -> Result<Prepared, BuildError> {
    let runtime = Runtime::get(&python, RUNTIME, |folder| {
        let mut command = python.command(folder);
        command.args(["-ISc", "import compileall; compileall.compile_dir('.', quiet=2)"]);
        run_to_end(command)
    })?;
    let start = build_folder.adopt(runtime).join("start.py");
    let mut files = Vec::new();
    for (index, file) in project.files.iter().enumerate() {
        files.push((
            layout.place(&file.path),
            build_folder.folder.write(format!("{index}.txt"), &file.text)?,
        ));
    }
    // A lone `queue.py` that imports `queue` means the standard one, as it does at a judge.
    if files.len() == 1 && !project.entry().text.contains("__file__") {
        files.clear();
    }
    build_folder.folder.write("files.json", describe(project, layout).to_string())?;
    let settings = [
        ("RECURTRACE_BUILD", build_folder.folder.path().into()),
        ("PYTHONUTF8", "1".into()),
        ("PYTHONIOENCODING", "utf-8".into()),
        // A fixed hash seed gives a set the same order in every run, as a snapshot needs.
        ("PYTHONHASHSEED", "0".into()),
    ];

    let surveyed = build_folder.run(&python, |command| {
        command.envs(settings.clone()).arg("-BS").arg(&start).arg("survey");
    })?;
    if !surveyed.is_success {
        return Err(BuildError::compiler_says(&surveyed.output));
    }
    let found = std::fs::read(build_folder.folder.path().join("survey.json"))?;
    let unreadable = |error| BuildError::our_fault(&format!("error: {error}"));
    let (survey, sites): (Survey, detail::SurveyedSites) =
        serde_json::from_slice(&found).map_err(unreadable)?;
    let choice = Choice::make(&survey, options).map_err(BuildError::NoSuchFunction)?;
    let source_map = sites.into_source_map();
    build_folder.folder.write("outer.txt", detail::outer_variable_lines(&source_map, &choice))?;

    let args = [
        "-B".into(),
        start,
        "run".into(),
        roles(&choice).into(),
        options.switched_off.map(|index| index.to_string()).unwrap_or_default().into(),
        if options.spares_outermost { "spared" } else { "" }.into(),
        if options.returns_number { "number" } else { "" }.into(),
    ];
    let launch = Launch {
        program: python.path,
        args: args.map(Into::into).into(),
        environment: settings.into(),
        files,
        ..Launch::default()
    };
    Ok(Prepared {
        launch,
        functions: choice.functions,
        source_map,
        bound: choice.bound,
        notes: Vec::new(),
    })
}

/// What `files.py` reads.
fn describe(project: &Project, layout: &Layout) -> Value {
    let start = layout.place(project.entry().folder());
    let from_start = |path: &Path| with_slashes(&path_from(&start, &layout.place(path)));
    let files = project.files.iter().zip(project.lines_before()).map(|(file, lines_before)| {
        json!({
            "name": file.name,
            "path": from_start(&file.path),
            "real_path": with_slashes(&file.path),
            "lines_before": lines_before,
            "is_needed": file.is_needed,
            "is_library": file.is_library,
        })
    });
    let mut search_path: Vec<String> =
        project.search_path.iter().map(|it| from_start(it)).collect();
    // A module whose name is worked out in the run has not been copied.
    search_path.extend(
        project.is_unconfined().then(|| project.entry().folder().to_string_lossy().into_owned()),
    );
    let package = gather::package_of(project, 0).map(|(_, package)| package);
    let node = project.node_type().filter(|node| node.is_supplied);
    json!({
        "files": Value::from_iter(files),
        "search_path": search_path,
        "package": package,
        "node_fields": node.map_or(&[][..], |node| node.fields),
    })
}

/// A hexadecimal digit for each definition, whose bits `survey.py` names.
fn roles(choice: &Choice) -> String {
    let (inside, leading) = (choice.inside_traced(), choice.leading_to_traced());
    let role = |index| {
        let bits =
            [choice.is_traced(index), inside[index], leading[index], choice.target == Some(index)];
        format!("{:x}", bits.into_iter().rev().fold(0, |role, bit| role << 1 | u8::from(bit)))
    };
    (0..choice.functions.len()).map(role).collect()
}
