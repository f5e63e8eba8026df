//! The runtime as a shared library, and how each system links a program to it.
//!
//! Being shared, it calls the C library's `strlen` even if the program has its own. Being linked
//! first, it stands in for `printf`.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::variant::Variant;
use crate::error::Result;
use crate::program::build_folder::Launch;
use crate::program::source::words;
use crate::program::system::{Finished, Runtime, STACK_BYTES, Tool, run_to_end};

const FILES: [(&str, &str); 19] = [
    ("recurtrace.h", include_str!("runtime/recurtrace.h")),
    ("internal.h", include_str!("runtime/internal.h")),
    ("detail.h", include_str!("runtime/detail.h")),
    ("visual_studio.h", include_str!("runtime/visual_studio.h")),
    ("conio.h", include_str!("runtime/conio.h")),
    ("events.c", include_str!("runtime/events.c")),
    ("frames.c", include_str!("runtime/frames.c")),
    ("values.c", include_str!("runtime/values.c")),
    ("arrays.c", include_str!("runtime/arrays.c")),
    ("output.c", include_str!("runtime/output.c")),
    ("arguments.c", include_str!("runtime/arguments.c")),
    ("described.c", include_str!("runtime/described.c")),
    ("judge.c", include_str!("runtime/judge.c")),
    ("visual_studio.c", include_str!("runtime/visual_studio.c")),
    // This folder is searched last, so a real header wins.
    ("missing/windows.h", "#include <conio.h>\n"),
    ("missing/Windows.h", "#include <conio.h>\n"),
    ("missing/stdafx.h", "#include <conio.h>\n"),
    ("missing/pch.h", "#include <conio.h>\n"),
    ("missing/tchar.h", "#include <conio.h>\n"),
];

/// How a system's compilers build the library, and link a program to it.
pub(super) struct Linker {
    source: (&'static str, &'static str),
    library: &'static str,
    /// For every file that is compiled.
    compile_flags: &'static [&'static str],
    library_flags: &'static [&'static str],
    /// Whether the library holds what is compiled from the runtime's C++.
    shares_cpp: bool,
    /// Adds the flags and the files for a program, given the runtime's folder.
    link: fn(&mut Command, &Path),
}

pub(super) const LINKER: &Linker = if cfg!(windows) {
    &WINDOWS
} else if cfg!(target_os = "macos") {
    &MACOS
} else {
    &LINUX
};

const LINUX: Linker = Linker {
    source: ("unix.c", include_str!("runtime/unix.c")),
    library: "librecurtrace.so",
    compile_flags: &["-pthread"],
    library_flags: &["-fPIC", "-ftls-model=initial-exec", "-ldl", "-Wl,-Bsymbolic-functions"],
    shares_cpp: true,
    link: |command, runtime| {
        command.arg("-Wl,--no-as-needed").arg(runtime.join(LINUX.library));
        // The linker then passes quickly over the maths library, which few programs use.
        command.arg("-Wl,--as-needed");
    },
};

const MACOS: Linker = Linker {
    library: "librecurtrace.dylib",
    compile_flags: &[],
    library_flags: &["-Wl,-install_name,@rpath/librecurtrace.dylib"],
    link: |command, runtime| {
        command.arg(format!("-Wl,-stack_size,{STACK_BYTES:#x}"));
        command
            .args(["-Xlinker", "-rpath", "-Xlinker"])
            .arg(runtime)
            .arg(runtime.join(MACOS.library));
    },
    ..LINUX
};

const WINDOWS: Linker = Linker {
    source: ("win32.c", include_str!("runtime/win32.c")),
    library: "recurtrace.dll",
    // MinGW's own `printf` writes numbers as the other systems do.
    compile_flags: &["-D__USE_MINGW_ANSI_STDIO=1"],
    library_flags: &["-static", EXPORTS, "-Wl,--out-implib,recurtrace.dll.a"],
    shares_cpp: false,
    // Other programs put their own versions of GCC's libraries on PATH, so ours has a copy inside.
    link: |command, runtime| {
        command.args(["-static", "-Wl,--wrap=_ZNSt8ios_base15sync_with_stdioEb"]);
        command.arg(format!("-Wl,--stack,{STACK_BYTES}"));
        command.args(Some(runtime.join(CPP_OBJECT)).filter(|object| object.exists()));
        command.arg(runtime.join("recurtrace.dll.a"));
    },
};

const CPP_OBJECT: &str = "streams.o";
const EXPORTS: &str = "exports.def";

impl Linker {
    pub fn build(&self, tool: &Tool, variant: &Variant) -> Result<Runtime> {
        let mut files = [&FILES[..], &[self.source], variant.runtime].concat();
        let exports = self.library_flags.contains(&EXPORTS).then(|| exports(&files));
        files.extend(exports.as_deref().map(|text| (EXPORTS, text)));
        let named = |extension| files.iter().filter(move |(name, _)| name.ends_with(extension));
        Runtime::get(tool, &files, |folder| {
            let compiler = || {
                let mut command = tool.command(folder);
                command.args(["-O2", "-w", "-fno-builtin-printf"]).args(self.compile_flags);
                command
            };
            let mut link = compiler();
            if let Some((name, _)) = named(".cpp").next() {
                let mut command = compiler();
                command.args(["-std=gnu++14", "-fPIC", "-c", name, "-o", CPP_OBJECT]);
                if let failed @ Finished { is_success: false, .. } = run_to_end(command)? {
                    return Ok(failed);
                }
                link.args(self.shares_cpp.then_some(CPP_OBJECT));
            }
            link.args(named(".c").flat_map(|(name, _)| ["-x", "c", name]));
            link.args(["-x", "none", "-shared", "-o", self.library]).args(self.library_flags);
            run_to_end(link)
        })
    }

    /// The flags for a user's file, which a precompiled header must share.
    pub fn add_flags(&self, command: &mut Command, variant: &Variant, runtime: &Path) {
        // Hidden, a user's own `strlen` or `write` is not the one that our runtime calls.
        command.args(["-w", "-fvisibility=hidden"]).args(variant.flags);
        command.args(self.compile_flags).arg("-I").arg(runtime);
        command.arg("-idirafter").arg(runtime.join("missing"));
    }

    pub fn add_library(&self, command: &mut Command, runtime: &Path) {
        (self.link)(command, runtime);
        command.arg("-lm");
    }

    /// Windows looks for the library beside the program.
    pub fn launch(&self, program: PathBuf, runtime: &Path) -> Result<Launch> {
        if cfg!(windows) {
            std::fs::copy(runtime.join(self.library), program.with_file_name(self.library))?;
        }
        Ok(Launch { program, ..Launch::default() })
    }
}

/// The list of what a DLL exports: the stand-ins, and each function of ours that the C files define.
fn exports(files: &[(&str, &str)]) -> String {
    let lines =
        files.iter().filter(|(name, _)| name.ends_with(".c")).flat_map(|(_, it)| it.lines());
    let heads = lines.filter(|line| line.starts_with(char::is_lowercase));
    let names = heads.filter_map(|line| Some(words(line.split_once('(')?.0).last()?.1));
    let ours = names.filter(|name| name.starts_with("recurtrace_"));
    ours.fold(include_str!("runtime/exports.def").to_owned(), |list, name| list + name + "\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::system::Scratch;
    use crate::program::{c, cpp};

    #[test]
    #[ignore = "needs Zig, which .ci/macos installs"]
    fn both_runtimes_build_and_link_for_macos() {
        let body = "int main() { RECURTRACE_BEGIN RECURTRACE_HELPER RECURTRACE_PASS puts(\"ok\"); RECURTRACE_END }";
        for (driver, variant, header) in
            [("cc", &c::VARIANT, "conio.h"), ("c++", &cpp::VARIANT, "bits/stdc++.h")]
        {
            let args =
                ["-m", "ziglang", driver, "-target", "aarch64-macos"].map(String::from).into();
            let zig = Tool { path: which::which("python3").unwrap(), args, homes: Vec::new() };
            let (runtime, scratch) = (MACOS.build(&zig, variant).unwrap(), Scratch::new().unwrap());
            let headers =
                ["recurtrace.h", variant.header, header].map(|it| format!("#include <{it}>\n"));
            let source = scratch
                .write(format!("a.{}", variant.name.replace('+', "p")), headers.concat() + body)
                .unwrap();
            let mut command = zig.command(scratch.path());
            MACOS.add_flags(command.arg(variant.standard).arg(source), variant, runtime.path());
            MACOS.add_library(&mut command, runtime.path());
            let linked = run_to_end(command).unwrap();
            assert!(linked.is_success, "{}", linked.output);
        }
    }
}
