//! `<bits/stdc++.h>`, compiled once. Reading it is most of the time that a judge's program takes to build.

use std::fs;
use std::path::{Path, PathBuf};

use super::library::LINKER;
use super::variant::Variant;
use crate::program::system::{Finished, Runtime, Tool, run_to_end};

const HEADER: &str = "everything.h";
const COMPILED: &str = "everything.h.gch";
/// GCC passes over a precompiled header that does not fit its flags. Clang would refuse the program.
const TEXT: &str = "#ifdef __clang__\n#error\n#endif\n#include <bits/stdc++.h>\n";

/// How the lines begin that may stand before the header, and leave its meaning as it is.
const HARMLESS: [&str; 8] = [
    "#include<",
    "#pragmaGCCoptimize",
    "#pragmaGCCtarget",
    "#pragmaGCCdiagnostic",
    "#pragmawarning",
    "#pragmacomment",
    "#define_CRT_",
    "usingnamespacestd;",
];

/// Whether this code includes the header before anything that could change its meaning.
///
/// A macro of the author's own, such as `ll`, can only break the header, so it may come first once
/// the program is known to compile. The names that steer the header begin with `_`, but for `NDEBUG`.
pub(super) fn is_wanted_by(code: &str, has_compiled: bool) -> bool {
    let lines = code.lines().map(|line| line.split_whitespace().collect::<String>());
    let is_own_macro = |line: &str| {
        line.strip_prefix("#define")
            .is_some_and(|it| !it.starts_with('_') && !it.starts_with("NDEBUG"))
    };
    let is_harmless = |line: &String| {
        line.is_empty()
            || HARMLESS.iter().any(|it| line.starts_with(it))
            || has_compiled && is_own_macro(line)
    };
    lines.take_while(is_harmless).any(|line| line == "#include<bits/stdc++.h>")
}

/// It is only a saving, so there is none if it cannot be kept.
pub(super) fn build(tool: &Tool, variant: &Variant) -> Option<Runtime> {
    let compile = |folder: &Path| {
        let mut command = tool.command(folder);
        LINKER.add_flags(&mut command, variant, folder);
        command.args([variant.standard, "-x", "c++-header", HEADER, "-o", COMPILED]);
        if !run_to_end(command)?.is_success {
            let _ = fs::remove_file(folder.join(COMPILED));
        }
        Ok(Finished { is_success: true, output: String::new() })
    };
    Runtime::can_be_kept().then(|| Runtime::get(tool, &[(HEADER, TEXT)], compile).ok())?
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
        assert!(is_wanted("#define ll long long\n") && !is_wanted("#define _GLIBCXX_DEBUG\n"));
        assert!(!super::is_wanted_by("#define endl 10\n#include <bits/stdc++.h>\n", false));
        assert!(is_wanted("") && is_wanted("\n#include <iostream>\n"));
        assert!(is_wanted("#pragma GCC optimize(\"O3\")\n") && !is_wanted("#pragma pack(1)\n"));
        assert!(
            !["#define NDEBUG\n", "#if 0\n", "#include \"a.h\"\n", "int y1;\n"]
                .into_iter()
                .any(is_wanted)
        );
    }
}
