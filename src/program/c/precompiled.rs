//! `<bits/stdc++.h>`, compiled once. Reading it is most of the time that a judge's program takes to build.

use std::fs;
use std::path::{Path, PathBuf};

use super::library::LINKER;
use super::scan::code_only;
use super::variant::Variant;
use crate::program::system::{Finished, Runtime, Tool, run_to_end};

pub(in crate::program) const FILE: (&str, &str) = (HEADER, "#include <bits/stdc++.h>\n");
const HEADER: &str = "everything.h";
const COMPILED: &str = "everything.h.gch";
/// Only clang takes these. Without the second it would refuse the header once the runtime is rebuilt.
const CLANG_FLAGS: [&str; 3] = ["-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"];

/// How the lines begin that may stand before the header, and leave its meaning as it is.
const HARMLESS: [&str; 9] = [
    "#include<",
    "#pragmaGCCoptimize",
    "#pragmaGCCtarget",
    "#pragmaGCCdiagnostic",
    "#pragmawarning",
    "#pragmacomment",
    "#define_CRT_",
    "#defineNDEBUG",
    "usingnamespacestd;",
];

/// Whether this file includes the header before anything that could change its meaning.
///
/// Once the program is known to compile, any macro may come first. It could only have broken the
/// header, as `ll` might, or have added checks to it, as `_GLIBCXX_DEBUG` does.
pub(super) fn is_wanted_by(text: &str, has_compiled: bool) -> bool {
    let code = code_only(&text.replace("\"bits/stdc++.h\"", "<bits/stdc++.h>"));
    let lines = code.lines().map(|line| line.split_whitespace().collect::<String>());
    let is_harmless = |line: &String| {
        line.is_empty()
            || HARMLESS.iter().any(|it| line.starts_with(it))
            || has_compiled && line.starts_with("#define")
    };
    lines.take_while(is_harmless).any(|line| line == "#include<bits/stdc++.h>")
}

/// It is only a saving, so there is none if it cannot be kept.
pub(super) fn build(tool: &Tool, variant: &Variant, runtime: &Path) -> Option<Runtime> {
    // Clang looks for the source again at each use, so it is the runtime's, which does not move.
    let source = runtime.join(HEADER);
    let compile = |folder: &Path| {
        for flags in [&CLANG_FLAGS[..], &[]] {
            let mut command = tool.command(folder);
            LINKER.add_flags(&mut command, variant, runtime);
            command.args(flags).args([variant.standard, "-x", "c++-header", "-o", COMPILED]);
            command.arg(&source);
            if run_to_end(command)?.is_success {
                break;
            }
            let _ = fs::remove_file(folder.join(COMPILED));
        }
        Ok(Finished { is_success: true, output: String::new() })
    };
    let files = [FILE, ("source.txt", &source.to_string_lossy())];
    Runtime::can_be_kept().then(|| Runtime::get(tool, &files, compile).ok())?
}

/// GCC passes over a precompiled header that does not fit, but clang refuses the program.
pub(super) fn was_refused(compiled: &Finished) -> bool {
    let signs = ["PCH file", "AST file", "precompiled"];
    !compiled.is_success && signs.iter().any(|sign| compiled.output.contains(sign))
}

/// The header to include first, if the compiler could precompile it.
pub(super) fn header_in(folder: &Path) -> Option<PathBuf> {
    folder.join(COMPILED).exists().then(|| folder.join(HEADER))
}

#[cfg(test)]
mod tests {
    #[test]
    fn nothing_that_changes_it_may_come_before_it() {
        let is_wanted =
            |before| super::is_wanted_by(&format!("{before}# include <bits/stdc++.h>\n"), true);
        assert!(is_wanted("#define ll long long\n") && is_wanted("#define _GLIBCXX_DEBUG\n"));
        assert!(!super::is_wanted_by("#define endl 10\n#include <bits/stdc++.h>\n", false));
        assert!(super::is_wanted_by("// A judge\n#include \"bits/stdc++.h\"\n", false));
        assert!(is_wanted("") && is_wanted("\n#include <iostream>\n"));
        assert!(is_wanted("#pragma GCC optimize(\"O3\")\n") && !is_wanted("#pragma pack(1)\n"));
        assert!(
            !["#undef EOF\n", "#if 0\n", "#include \"a.h\"\n", "int y1;\n"]
                .into_iter()
                .any(is_wanted)
        );
    }
}
