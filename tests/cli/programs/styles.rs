//! Programs in the many styles that students write. Each file in `tests/data/program` holds those
//! of one language, each under a line `=== NAME | STDIN | CALL`.

use super::{sketch, trace};
use crate::support::{assert_snapshot, has, is_gcc, project};

fn check_all(language: &str, tools: &[&str]) {
    if !has(tools) {
        return;
    }
    let bundle =
        std::fs::read_to_string(project(&format!("tests/data/program/{language}.txt"))).unwrap();
    let mut report = String::new();
    for entry in format!("\n{bundle}").split("\n=== ").skip(1) {
        let (heading, text) = entry.split_once('\n').unwrap();
        let mut parts = heading.split('|').map(str::trim);
        let (name, stdin) = (parts.next().unwrap(), parts.next().unwrap_or_default());
        let flags: Vec<&str> = parts.flat_map(|call| ["--call", call]).collect();
        let ran = trace(name, format!("{text}\n"), &flags, &format!("{stdin}\n"));
        // What ended a run is said in the toolchain's own words, which change with its version.
        let told = ran
            .err
            .lines()
            .filter(|line| !line.starts_with("  "))
            .map(|line| format!("stderr: {line}\n"));
        report += &format!(
            "=== {heading} (status {})\n{}{}\n",
            ran.status,
            sketch(&ran.json()),
            told.collect::<String>()
        );
    }
    assert_snapshot(&format!("programs_in_{language}"), &report);
}

// Some of these programs rely on what GCC happens to do.
#[test]
fn c() {
    if has(&["cc"]) && is_gcc("a.c") {
        check_all("c", &[]);
    }
}

#[test]
fn cpp() {
    if has(&["c++"]) && is_gcc("a.cpp") {
        check_all("cpp", &[]);
    }
}

#[test]
fn python() {
    check_all("python", &["python3"]);
}

#[test]
fn java() {
    check_all("java", &["java", "javac"]);
}

#[test]
fn javascript() {
    check_all("javascript", &["node"]);
}

#[test]
fn a_tree_may_be_read_by_a_helper_alone_in_javascript() {
    if has(&["node"]) {
        let text = "const size = (tree) => count(tree);\n\
            function count(node) { return node ? 1 + count(node.left) + count(node.right) : 0; }\n";
        assert_eq!(trace("a.js", text, &["--call", "size([1,2,3])"], "").json()["result"], "3");
    }
}

#[test]
fn java_s_filled_lists_are_lists_and_a_judge_s_pair_is_supplied() {
    if has(&["javac"]) {
        let text = "import javafx.util.Pair;\nclass Solution {\n\
            Set<Pair<Integer, Integer>> seen = new HashSet<>();\n\
            List<Integer> count(int n) {\n  seen.add(new Pair<>(n % 2, 0));\n  \
            return n > 0 ? count(n - 1) : new ArrayList<Integer>() {{ add(seen.size()); }};\n}\n}\n";
        assert_eq!(trace("a.java", text, &["--call", "count(3)"], "").json()["result"], "[2]");
    }
}

#[test]
fn a_class_in_a_namespace_can_be_called() {
    if has(&["c++"]) {
        let text = "namespace course {\nclass Solution {\npublic:\n\
            int sum(int n) { return n ? n + sum(n - 1) : 0; }\n};\n}\n";
        assert_eq!(trace("a.cpp", text, &["--call", "sum(3)"], "").json()["result"], "6");
    }
}

#[test]
fn a_second_list_of_nodes_may_be_read_only_for_its_value() {
    let python = "def join(a, b):\n    if a and b:\n        if a.val > b.val:\n            \
        a, b = b, a\n        a.next = join(a.next, b)\n    return a or b\n";
    let javascript = "function join(a, b) {\n  if (!a || !b) return a || b;\n  \
        if (a.val > b.val) [a, b] = [b, a];\n  a.next = join(a.next, b);\n  return a;\n}\n";
    for (name, text, tool) in [("a.py", python, "python3"), ("a.js", javascript, "node")] {
        if has(&[tool]) {
            let result = trace(name, text, &["--call", "join([1,4],[2,3])"], "").json()["result"]
                .to_string();
            assert!(result.contains("1→2→3→4"), "{name}: {result}");
        }
    }
}

#[test]
fn a_snippet_may_use_all_that_a_judge_gives_it() {
    let cpp = "int bits(unsigned n) { return n ? popcount(n) + bits(n - 1) : 0; }\n";
    let python = "def keys(trees: List[TreeNode]):\n    return trees[0].val + keys(trees[1:]) if trees else 0\n";
    for (name, text, tool, call) in
        [("a.cpp", cpp, "c++", "bits(3)"), ("a.py", python, "python3", "keys([[1,2],[3]])")]
    {
        if has(&[tool]) {
            assert_eq!(trace(name, text, &["--call", call], "").json()["result"], "4");
        }
    }
}

#[test]
fn an_untyped_snippet_may_take_several_lists_of_nodes() {
    let python = |name: &str, doc: &str| {
        format!(
            "def second(head):\n    return head.next.val\ndef total({name}):\n    '{doc}'\n    \
             return second({name}[0]) + total({name}[1:]) if {name} else 0\n"
        )
    };
    let js = |name: &str, doc: &str| {
        format!(
            "/** {doc} */\nfunction total({name}) {{\n  \
             return {name}.length ? {name}[0].next.val + total({name}.slice(1)) : 0;\n}}\n"
        )
    };
    for (name, tool, text) in [
        ("a.py", "python3", python("lists", "")),
        ("a.py", "python3", python("heads", ":type heads: List[ListNode]")),
        ("a.js", "node", js("lists", "")),
        ("a.js", "node", js("heads", "@param {ListNode[]} heads")),
    ] {
        if has(&[tool]) {
            let run = trace(name, &text, &["--call", "total([[1,2],[3,4]])"], "");
            assert_eq!(run.json()["result"], "6", "{text}");
        }
    }
}

#[test]
fn a_lazy_result_is_the_list_of_its_items() {
    if has(&["python3"]) {
        let text = "def up(n):\n    return map(abs, [*up(n - 1), -n] if n else [])\n";
        assert_eq!(trace("a.py", text, &["--call", "up(3)"], "").json()["result"], "[1,2,3]");
    }
}

#[test]
fn a_judge_s_headers_are_supplied_beside_the_file_s_own() {
    let text = "#include <stdio.h>\n\
        bool even(int n) { assert(n != INT_MIN); return n ? !even(n - 1) : NULL == NULL; }\n";
    for (name, tool) in [("a.c", "cc"), ("a.cpp", "c++")] {
        if has(&[tool]) {
            assert_eq!(trace(name, text, &["--call", "even(2)"], "").json()["result"], "true");
        }
    }
}
