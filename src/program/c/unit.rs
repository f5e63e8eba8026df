//! C and C++ as students write them, made fit for the compiler.

use std::path::Path;

use super::functions;
use super::gather::included_name;
use super::scan::{brackets_after, code_only, is_in_directive, outer_words, start_of_code};
use super::simplify::simplified;
use super::snippet::{judges_node, missing_nodes, spell_out_this};
use super::variant::Variant;
use crate::program::options::Options;
use crate::program::rewrite::{Edits, Joined, Syntax};
use crate::program::source::{
    Project, Source, has_body, has_word, is_word_character, path_from, unused_name, words,
};
use crate::text::{Message, msg, with_slashes};

const VISUAL_STUDIO: &str = "scanf_s sscanf_s fscanf_s printf_s fprintf_s sprintf_s gets_s strcpy_s \
                             strcat_s fopen_s _countof __int64 _tmain";

/// MinGW's own code calls these, and would call the program's if it had one of the same name.
const USED_BY_MINGW: &str = "strlen strnlen strcmp strncmp strchr wcslen memcpy memset";

const COUNT_OPEN_CALLS: &str = " __attribute__((__cleanup__(recurtrace_step_out))) \
                                recurtrace_size recurtrace_calls_above = recurtrace_step_in(); ";

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|it| extensions.iter().any(|known| it.eq_ignore_ascii_case(known)))
}

pub(super) fn is_header(path: &Path) -> bool {
    has_extension(path, &["h", "hpp", "hh", "hxx", "h++", "tpp", "ipp", "inl", "template"])
}

pub(super) fn is_any_source(path: &Path) -> bool {
    has_extension(path, &["c", "cpp", "cc", "cxx", "c++"])
}

/// A C++ compiler takes C files too.
pub(super) fn is_compiled(path: &Path, variant: &Variant) -> bool {
    if variant.has_constructors { is_any_source(path) } else { has_extension(path, &["c"]) }
}

pub(in crate::program) struct CSource {
    /// The user's text, with every line in its place.
    pub joined: Joined,
    /// The same without comments and strings.
    pub code: String,
    /// Lines that go before each file that is compiled.
    pub prelude: String,
    pub has_call: bool,
    pub repairs: Vec<Message>,
}

impl CSource {
    pub fn read(project: &Project, variant: &Variant, has_call: bool) -> CSource {
        let codes: Vec<String> = project.files.iter().map(|file| code_only(&file.text)).collect();
        let code = codes.join("\n").replace("_tmain", "  main");
        let mut nodes = missing_nodes(&code, variant.has_constructors);
        let supplied = has_call.then(|| project.node_type()).flatten();
        if let Some(node) = supplied.filter(|node| node.is_supplied && has_word(&code, "Node")) {
            nodes += &judges_node(node, variant.has_constructors);
        }
        let mend = |(index, file): (usize, &Source)| {
            let text = with_paths_to_headers(project, file);
            match index {
                _ if file.is_library => text,
                0 => mend(&text, variant, true, has_call.then_some([&code, &nodes])),
                _ => mend(&text, variant, is_any_source(&file.path), None),
            }
        };
        let joined = project.join(project.files.iter().enumerate().map(mend).collect());

        let (mut prelude, mut repairs) = (String::new(), Vec::new());
        let is_used =
            |name| project.files.iter().any(|it| !it.is_library && has_word(&it.text, name));
        if VISUAL_STUDIO.split(' ').any(|name| is_used(name) && !defines(&code, name)) {
            prelude += "#include <visual_studio.h>\n";
        }
        if cfg!(windows) && !variant.has_constructors {
            let own = USED_BY_MINGW.split(' ').filter(|name| has_body(&code, name));
            prelude.extend(own.map(|name| format!("#define {name} own_{name}\n")));
        }
        let has_lost_headers = !has_word(&code, "include") && !project.entry().repairs.is_empty();
        if has_call || has_lost_headers {
            prelude += &(variant.headers_for)(&format!("{nodes}{code}"));
        }
        if !has_call && has_lost_headers {
            repairs.push(msg!("added the standard headers", "표준 헤더를 덧붙였습니다"));
        }
        CSource { code: code_of(&joined), joined, prelude, has_call, repairs }
    }

    /// [`CSource::read`], with the definition that `options` may name switched off.
    pub fn prepare(project: &Project, variant: &Variant, options: &Options) -> CSource {
        let mut unit = CSource::read(project, variant, options.call.is_some());
        if let Some(definition) = options.switched_off {
            let (syntax, mut edits) = (unit.parse(variant), Edits::default());
            if let Some(function) = functions::find(&syntax).0.get(definition) {
                let mut is_spared = "0";
                if options.spares_outermost {
                    edits.wrap_inside(function.body.byte_range(), COUNT_OPEN_CALLS, "");
                    is_spared = "!recurtrace_calls_above";
                }
                (variant.return_at_once)(&syntax, function, is_spared, &mut edits);
            }
            unit.joined = project.join(edits.apply_to_files(&syntax));
            unit.code = code_of(&unit.joined);
        }
        unit
    }

    pub fn parse(&self, variant: &Variant) -> Syntax<'_> {
        let others = self.joined.files[1..].iter().map(|file| file.bytes.clone());
        let simplified = simplified(&self.joined.text, &self.code, others);
        Syntax::parse_as(&self.joined, &simplified, (variant.grammar)())
    }
}

fn code_of(joined: &Joined) -> String {
    let codes: Vec<_> =
        (0..joined.files.len()).map(|index| code_only(joined.file(index))).collect();
    codes.join("\n")
}

/// The text with each `#include` of the program's own files saying where that file really is.
fn with_paths_to_headers(project: &Project, file: &Source) -> String {
    let mut lines: Vec<String> = file.text.split_inclusive('\n').map(str::to_owned).collect();
    for &(index, header) in &file.includes {
        let path = path_from(file.folder(), &project.files[header].path);
        if let Some(written) = included_name(&lines[index]) {
            lines[index] =
                lines[index].replacen(written, &format!("\"{}\"", with_slashes(&path)), 1);
        }
    }
    lines.concat()
}

/// `called` is for the entry of a program that `--call` runs: all its code, and the types that it lacks.
pub(super) fn mend(
    text: &str,
    variant: &Variant,
    is_compiled: bool,
    called: Option<[&str; 2]>,
) -> String {
    let text = text.replace("_tmain", "  main");
    let (code, mut edits) = (code_only(&text), Edits::default());
    if let Some([_, types]) = called {
        edits.insert(start_of_code(&code), types);
    }
    if is_compiled {
        spell_out_int(&code, variant.has_implicit_int, &mut edits);
        fix_void_main(&code, &mut edits);
    }
    if let Some([whole, _]) = called {
        let renamed = unused_name(whole, "main_");
        let mains = words(&code).filter(|(_, word)| *word == "main");
        mains.for_each(|(at, _)| edits.replace(at..at + 4, &renamed));
        spell_out_this(&code, &mut edits);
    }
    edits.apply(&text)
}

fn defines(code: &str, name: &str) -> bool {
    code.contains(&format!("define {name}"))
        || outer_words(code)
            .iter()
            .any(|(at, word)| *word == name && code[at + name.len()..].starts_with('('))
}

/// `hanoi(n) {` is old C for `int hanoi(n) {`, and the parser knows only the new.
fn spell_out_int(code: &str, has_implicit_int: bool, edits: &mut Edits) {
    for (at, name) in
        outer_words(code).into_iter().filter(|(_, name)| has_implicit_int || *name == "main")
    {
        let Some(params) = brackets_after(code, at + name.len(), '(') else { continue };
        let before = code[..at].trim_end();
        let starts_item = before.is_empty()
            || before.ends_with([';', '}'])
            || before.ends_with("static")
            || is_in_directive(code, before.len());
        let has_body = code[params.end..]
            .trim_start()
            .starts_with(|next| next == '{' || is_word_character(next));
        if starts_item
            && has_body
            && !name.starts_with("__")
            && !code.contains(&format!("define {name}"))
        {
            edits.insert(at, "int ");
        }
    }
}

/// Visual Studio takes `void main`. Elsewhere C++ refuses it, and C ends with a stray status.
fn fix_void_main(code: &str, edits: &mut Edits) {
    for pair in outer_words(code).windows(2) {
        let [(void, "void"), (name, "main")] = *pair else { continue };
        edits.replace(void..void + 4, "int ");
        let body = brackets_after(code, name + 4, '(')
            .and_then(|params| brackets_after(code, params.end, '{'));
        let Some(body) = body else { continue };
        for (at, word) in words(&code[body.clone()]) {
            let end = body.start + at + word.len();
            if word == "return" && code[end..].trim_start().starts_with(';') {
                edits.insert(end, " 0");
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(text: &str, has_call: bool) -> String {
        mend(
            text,
            &crate::program::c::VARIANT,
            true,
            has_call.then_some([&code_only(text), "struct A; "]),
        )
    }

    #[test]
    fn old_forms_are_spelt_out_on_their_own_lines() {
        let old =
            "#include <stdio.h>\nf(n) int n; { g(n); }\nint\ng(int n) {}\nvoid main() { return; }";
        let new = "#include <stdio.h>\nint f(n) int n; { g(n); }\nint\ng(int n) {}\nint  main() { return 0; }";
        assert_eq!(read(old, false), new);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(1024))]

        #[test]
        fn no_line_or_byte_moves(
            text in r#"(#define rep\(i\) for\(;;\)\n|rep|void main|return|ListNode|[ f(){};"\n가]){0,20}"#,
            has_call: bool,
        ) {
            let mended = read(&text, has_call);
            prop_assert_eq!(mended.matches('\n').count(), text.matches('\n').count());
            let whole = std::iter::once(0..mended.len());
            prop_assert_eq!(simplified(&mended, &code_only(&mended), whole).len(), mended.len());
        }
    }
}
