//! Which file of a folder a program starts from.

use super::folder_of;
use crate::program::{Options, entries};
use crate::text::with_slashes;
use crate::tree::Invocation;

fn found(files: &[(&str, &str)], call: Option<&str>) -> Vec<String> {
    let folder = folder_of(files);
    let options =
        Options { call: call.map(|it| Invocation::parse(it).unwrap()), ..Options::default() };
    let paths = entries(folder.path(), &options).unwrap();
    paths.iter().map(|it| with_slashes(it.strip_prefix(folder.path()).unwrap())).collect()
}

#[test]
fn only_what_can_be_run_is_listed_and_the_likeliest_is_first() {
    let files = [
        ("a_list.c", "int size(int n) { return 0; } // int main() {}"),
        ("b_old.c", "int main() { return size(1); }"),
        ("src/Main.java", "class Main { static void main(String[] a) throws Exception {} }"),
        ("a_tree.py", "def size(t): return 0\nif __name__ == '__main__':\n  size(1)"),
        ("lab.py", "import a_tree\nprint(a_tree.size(1))"),
        ("settings.py", "import sys\nsys.setrecursionlimit(9)\nLIMIT = int(1e9)"),
        ("pair.js", "const fs = require('fs')\nexports.size = (n) => fs.size(n)"),
        ("show.js", "console.log(1)"),
        ("test_lab.py", "print(1)"),
        ("tests/all.py", "print(1)"),
        (".hidden.py", "print(1)"),
        ("node_modules/x/index.js", "console.log(1)"),
        ("env/pyvenv.cfg", ""),
        ("env/bin/main.py", "print(1)"),
        ("build/main.c", "int main() {}"),
    ];
    let runnable = ["src/Main.java", "b_old.c", "lab.py", "show.js", "a_tree.py"];
    assert_eq!(found(&files, None), runnable);
    assert_eq!(
        found(&files, Some("size(1)"))[..4],
        ["a_tree.py", "a_list.c", "pair.js", "src/Main.java"]
    );
}

#[test]
fn a_test_is_the_entry_when_nothing_else_is() {
    assert_eq!(found(&[("list.c", "void f() {}"), ("test.c", "int main() {}")], None), ["test.c"]);
}
