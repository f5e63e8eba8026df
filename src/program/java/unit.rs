//! A Java file as a whole: what it must be called, and what a snippet lacks.

use std::path::Path;

use tree_sitter::Node;

use crate::program::rewrite::{Edits, NodeType, Syntax, ancestors, children};
use crate::program::source::{
    Notation, code_only, has_word, is_word_character, unused_name, words,
};

pub(super) const NOTATION: Notation = Notation {
    quotes: &["\"\"\"", "\"", "'"],
    ..Notation::with_braces(|| tree_sitter_java::LANGUAGE.into())
};

/// `List` and the rest are what a judge such as LeetCode imports for its users.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
                       import java.io.*; import java.math.*; ";
/// The classes that it supplies too, each with the package that a file may import one of that name
/// from in vain. An editor that lacked `TreeNode` has imported Swing's, to be rid of the error.
const JUDGES_CLASSES: [(&str, &str, &str); 3] = [
    (
        "ListNode",
        "javax.swing.tree",
        "class ListNode { int val; ListNode next; ListNode() {} ListNode(int val) { this.val = val; } \
         ListNode(int val, ListNode next) { this.val = val; this.next = next; } }",
    ),
    (
        "TreeNode",
        "javax.swing.tree",
        "class TreeNode { int val; TreeNode left, right; TreeNode() {} TreeNode(int val) { this.val = val; } \
         TreeNode(int val, TreeNode left, TreeNode right) { this.val = val; this.left = left; this.right = right; } }",
    ),
    (
        "Pair",
        "javafx.util",
        "class Pair<K, V> { private final K key; private final V value; \
         Pair(K key, V value) { this.key = key; this.value = value; } \
         K getKey() { return key; } V getValue() { return value; } \
         public int hashCode() { return java.util.Objects.hash(key, value); } \
         public boolean equals(Object other) { return other instanceof Pair \
         && java.util.Objects.equals(key, ((Pair<?, ?>) other).key) \
         && java.util.Objects.equals(value, ((Pair<?, ?>) other).value); } \
         public String toString() { return key + \"=\" + value; } }",
    ),
];

pub(super) fn is_type(node: Node) -> bool {
    matches!(
        node.kind(),
        "class_declaration" | "interface_declaration" | "enum_declaration" | "record_declaration"
    )
}

/// The text with a class around bare methods, and for `--call` with imports and LeetCode's classes.
/// `has_class` tells whether another of the program's files defines a class.
pub(super) fn complete(text: &str, has_call: bool, has_class: impl Fn(&str) -> bool) -> String {
    let syntax = Syntax::parse(text, tree_sitter_java::LANGUAGE);
    let items = children(syntax.root());
    let is_heading =
        |item: &&Node| matches!(item.kind(), "package_declaration" | "import_declaration");
    let start = items.iter().rfind(is_heading).map_or(0, Node::end_byte);
    let is_bare =
        items.iter().any(|item| item.kind() == "method_declaration") && !syntax.root().has_error();
    let code = code_only(text, &NOTATION);

    let mut edits = Edits::default();
    // Ours would stand in the middle of a broken line, which the compiler then quotes.
    if (has_call || is_bare) && !items.iter().filter(is_heading).any(Node::has_error) {
        edits.insert(start, IMPORTS);
    }
    if is_bare || !items.iter().any(|item| is_type(*item)) && !has_word(&code, "class") {
        edits.insert(start, format!("class {} {{ ", unused_name(&code, "Snippet")));
        edits.insert(text.len(), "\n}");
    }
    for (name, package, definition) in JUDGES_CLASSES {
        let is_declared = || {
            words(&code).zip(words(&code).skip(1)).any(|((_, kind), (_, word))| {
                matches!(kind, "class" | "record" | "interface") && word == name
            })
        };
        if has_call && has_word(&code, name) && !is_declared() && !has_class(name) {
            edits.insert(text.len(), format!("\n{definition}"));
            let import = format!("import {package}.{name};");
            if let Some(at) = code.find(&import) {
                edits.replace(at + "import ".len()..at + import.len(), "java.util.*;");
            }
        }
    }
    edits.apply(text)
}

/// LeetCode's `Node`, with a constructor for any number of its first fields.
pub(super) fn judges_node(NodeType { fields, .. }: NodeType) -> String {
    let value = if fields.contains(&"isLeaf") { "boolean" } else { "int" };
    let (mut members, mut params, mut body) = (String::new(), Vec::new(), String::new());
    for &name in ["val"].iter().chain(fields) {
        let (kind, first) = match name {
            "val" | "isLeaf" => (value, ""),
            _ if NodeType::is_list(name) => {
                ("java.util.List<Node>", " = new java.util.ArrayList<>()")
            }
            _ => ("Node", ""),
        };
        params.push(format!("{kind} {name}"));
        body += &format!("this.{name} = {name}; ");
        members += &format!("{kind} {name}{first}; Node({}) {{ {body}}} ", params.join(", "));
    }
    format!("\nclass Node {{ Node() {{}} {members}}}")
}

/// Each one's name, and whether it is public.
pub(super) fn top_level_types<'a>(
    syntax: &Syntax<'a>,
    file: usize,
) -> impl Iterator<Item = (&'a str, bool)> {
    let is_public =
        |item: Node| item.child(0).is_some_and(|first| has_word(syntax.text(first), "public"));
    let is_wanted = |item: &Node| is_type(*item) || item.kind() == "annotation_type_declaration";
    let types = children(syntax.root_of(file)).into_iter().filter(is_wanted);
    types.map(move |item| (syntax.field_text(item, "name"), is_public(item)))
}

/// Where `javac` expects a file: in its package's folder, and named after its public class if it has one.
pub(super) fn required_path(text: &str, real: &Path) -> String {
    let syntax = Syntax::parse(text, tree_sitter_java::LANGUAGE);
    let is_as_saved = |name: &str| real.file_stem().is_some_and(|stem| stem == name);
    let best = top_level_types(&syntax, 0)
        .min_by_key(|&(name, is_public)| (!is_public, !is_as_saved(name)));
    let name = best.map(|(name, _)| name).filter(|name| !name.is_empty()).unwrap_or("Main");
    let folder: String =
        package(&syntax, 0).split_terminator('.').map(|part| format!("{part}/")).collect();
    format!("{folder}{name}.java")
}

pub(super) fn package(syntax: &Syntax, file: usize) -> String {
    let line = children(syntax.root_of(file))
        .into_iter()
        .find(|item| item.kind() == "package_declaration");
    let name = line.and_then(|line| children(line).pop()).map_or("", |name| syntax.text(name));
    let name: String = name.split_whitespace().collect();
    // It becomes a path, and one that does not parse may hold anything.
    let is_name =
        |part: &str| !part.is_empty() && part.chars().all(|it| is_word_character(it) || it == '$');
    if name.split('.').all(is_name) { name } else { String::new() }
}

/// The class around a method as the class loader knows it, such as `study.Main$Inner`.
pub(super) fn binary_name(syntax: &Syntax, method: Node) -> String {
    let mut names: Vec<&str> = ancestors(method)
        .filter(|node| is_type(*node))
        .map(|class| syntax.field_text(class, "name"))
        .collect();
    names.reverse();
    format!("{}.{}", package(syntax, syntax.file_of(method)), names.join("$"))
        .trim_start_matches('.')
        .to_owned()
}
