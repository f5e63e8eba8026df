//! What a snippet or a LeetCode solution takes for granted.

use super::scan::{brackets_after, outer_words};
use crate::program::rewrite::{Edits, NodeType};
use crate::program::source::{has_word, words};

const C_HEADERS: &str = "stdio stdlib string stdbool limits";
const HEADERS_BY_USE: [(&str, &str); 9] = [
    ("stdbool", "bool"),
    ("stddef", "NULL"),
    ("stdlib", "malloc calloc realloc"),
    ("string", "memset memcpy strlen"),
    ("limits", "INT_MAX INT_MIN LONG_MAX LONG_MIN"),
    ("math", "pow sqrt fabs floor ceil fmax fmin log2"),
    ("assert", "assert"),
    ("ctype", "isdigit isalpha isalnum tolower toupper"),
    ("stdint", "int32_t int64_t uint32_t uint64_t"),
];
const LIST_NODE: &str = "struct ListNode { int val; struct ListNode *next; ";
const TREE_NODE: &str =
    "struct TreeNode { int val; struct TreeNode *left; struct TreeNode *right; ";
const LIST_CONSTRUCTOR: &str =
    "ListNode(int val = 0, ListNode *next = 0) : val(val), next(next) {} ";
const TREE_CONSTRUCTOR: &str = "TreeNode(int val = 0, TreeNode *left = 0, TreeNode *right = 0) : val(val), left(left), right(right) {} ";

/// LeetCode's compiler takes `[&](this auto&& self)`, which most installed ones do not yet.
pub(super) fn spell_out_this(code: &str, edits: &mut Edits) {
    for (at, _) in code.match_indices("](this auto") {
        let start = code[..at].rfind('[');
        let body = code[at..].find('{').and_then(|offset| brackets_after(code, at + offset, '{'));
        if let Some((start, body)) = start.zip(body) {
            edits.wrap(start..body.end, "recurtrace_with_self(", ")");
            edits.replace(at + "](".len()..at + "](this".len(), "");
        }
    }
}

/// LeetCode defines these for its users, whose files have them only in a comment.
pub(super) fn missing_nodes(code: &str, has_constructors: bool) -> String {
    let nodes =
        [("ListNode", LIST_NODE, LIST_CONSTRUCTOR), ("TreeNode", TREE_NODE, TREE_CONSTRUCTOR)];
    let is_missing = |name: &str| {
        let mut uses = words(code).filter(|(_, word)| *word == name).peekable();
        let is_definition = |(at, _): (usize, &str)| {
            code[at + name.len()..].trim_start().starts_with('{')
                || code[..at].trim_end().ends_with('}') && code[at + name.len()..].starts_with(';')
        };
        uses.peek().is_some() && !uses.any(is_definition)
    };
    let missing = nodes.into_iter().filter(|(name, ..)| is_missing(name));
    missing
        .map(|(_, fields, constructor)| {
            format!("{fields}{}}}; ", if has_constructors { constructor } else { "" })
        })
        .collect()
}

/// LeetCode's `Node`. In C a list of nodes is a pointer beside its count, such as `numChildren`.
pub(super) fn judges_node(NodeType { fields, .. }: NodeType, has_constructors: bool) -> String {
    let (mut members, mut params, mut initializers) = (String::new(), String::new(), String::new());
    let value = if fields.contains(&"isLeaf") { "bool" } else { "int" };
    for &name in ["val"].iter().chain(fields) {
        let kind = match name {
            "val" | "isLeaf" => value,
            _ if !NodeType::is_list(name) => "struct Node *",
            _ if has_constructors => "std::vector<Node *>",
            _ => {
                members += &format!("int num{}{}; ", name[..1].to_uppercase(), &name[1..]);
                "struct Node **"
            }
        };
        members += &format!("{kind} {name}; ");
        params += &format!(", {kind} {name} = {{}}");
        initializers += &format!(", {name}({name})");
    }
    if has_constructors {
        members += &format!("Node({}) : {} {{}} ", &params[2..], &initializers[2..]);
    }
    format!("struct Node {{ {members}}}; ")
}

/// A header is left out if the file defines a name of its own that the header would clash with.
pub(super) fn c_headers(code: &str) -> String {
    // A feature macro must come before every header.
    if code.contains("_SOURCE") {
        return String::new();
    }
    let own: Vec<&str> = outer_words(code).into_iter().map(|(_, word)| word).collect();
    let clashes = |header: &&str| match *header {
        "stdlib" => ["abs", "div", "atoi", "qsort", "bsearch", "random"]
            .iter()
            .any(|name| own.contains(name)),
        "string" => {
            own.iter().any(|name| name.starts_with("str") && *name != "struct" || *name == "index")
        }
        "stdbool" => {
            let packed: String = code.split_whitespace().collect();
            ["bool;", "#definebool", "enumbool"].iter().any(|it| packed.contains(it))
        }
        _ => false,
    };
    // A result's type stands outside every function, as the file's own names do.
    let is_wanted = |name| has_word(code, name) && (name == "bool" || !own.contains(&name));
    let by_use = HEADERS_BY_USE.into_iter().filter(|(_, names)| names.split(' ').any(is_wanted));
    // A file that includes some headers may define what the others do.
    let usual = C_HEADERS.split(' ').filter(|_| !has_word(code, "include"));
    let headers = usual.chain(by_use.map(|(header, _)| header)).filter(|header| !clashes(header));
    headers.map(|header| format!("#include <{header}.h>\n")).collect()
}
