//! What a function's source says of its parameters, which `--call` must fit its arguments to.

use tree_sitter::Node;

use super::functions::{JsFunction, is_any_function, last_name};
use crate::program::rewrite::{Syntax, ancestors, children, descendants, field};
use crate::program::source::is_word_character;
use crate::tree::{Parameter, Signature};

const COMMENT_BYTES: usize = 2000;

/// Any argument may be left out, and any number may be given.
pub(super) fn signature(syntax: &Syntax, function: Node) -> Signature {
    let param = |param: Node| Parameter {
        name: name_of(syntax, param).to_owned(),
        list_depth: match shape(syntax, function, param) {
            "trees" | "lists" => 2,
            shape => matches!(shape, "tree" | "list" | "array").into(),
        },
        ..Parameter::default()
    };
    let params = declared(function).into_iter().map(param).collect();
    Signature { params, is_variadic: true, takes_any_keyword: false }
}

/// What each parameter is used as: a `tree` or a `list` of nodes, an array of `trees` or `lists`,
/// one `node`, an `array`, a `map`, a `set` or a `scalar`. It is empty if nothing shows.
pub(super) fn shapes(syntax: &Syntax, function: Node) -> Vec<&'static str> {
    let of = |param| match shape(syntax, function, param) {
        "" => shape_in_helpers(syntax, function, name_of(syntax, param)),
        shape => shape,
    };
    declared(function).into_iter().map(of).collect()
}

/// Whether a parameter that the function only hands on is a `tree` or a `list` to the one that gets it.
fn shape_in_helpers(syntax: &Syntax, function: Node, name: &str) -> &'static str {
    let calls = descendants(function).filter(|node| node.kind() == "call_expression");
    let mut shapes = calls.filter_map(|call| {
        let args = children(field(call, "arguments")?);
        let position = args.iter().position(|&arg| syntax.text(arg) == name)?;
        let callee = last_name(syntax, field(call, "function")?);
        let functions = syntax.nodes().filter(|&node| is_any_function(node));
        let mut functions = functions.filter_map(|node| JsFunction::read(syntax, node));
        let helper = functions.find(|it| it.name == callee)?.node;
        Some(shape(syntax, helper, *declared(helper).get(position)?))
    });
    shapes.find(|shape| matches!(*shape, "tree" | "list")).unwrap_or_default()
}

/// The parameters that may be of LeetCode's `Node`.
pub(super) fn nodes(syntax: &Syntax, function: Node) -> Vec<String> {
    let is_node = |param: &Node| {
        let name = name_of(syntax, *param);
        match documented_type(syntax, function, name) {
            Some(kind) => matches!(kind, "Node" | "_Node"),
            None => {
                matches!(name, "root" | "node" | "head")
                    || uses_any(syntax, function, name, &["children", "neighbors", "random"])
            }
        }
    };
    let nodes = declared(function).into_iter().filter(is_node);
    nodes.map(|param| name_of(syntax, param).to_owned()).collect()
}

fn declared(function: Node) -> Vec<Node> {
    let mut params = field(function, "parameters").map(children).unwrap_or_default();
    params.extend(field(function, "parameter"));
    params.retain(|param| param.kind() != "rest_pattern");
    params
}

/// A pattern such as `[a, b]` has no name.
fn name_of<'a>(syntax: &Syntax<'a>, param: Node) -> &'a str {
    let target = field(param, "left").unwrap_or(param);
    if target.kind() == "identifier" { syntax.text(target) } else { "" }
}

fn shape(syntax: &Syntax, function: Node, param: Node) -> &'static str {
    let (name, default) = (name_of(syntax, param), syntax.field_text(param, "right"));
    let is_used = |wanted: &[&str]| uses_any(syntax, function, name, wanted);
    let documented = documented_type(syntax, function, name);
    let is_declared =
        |kind: &str| documented == Some(kind) || default.starts_with(&format!("new {kind}("));
    // LeetCode's names for a tree and a list, which a loop may reach only through other variables.
    let has_link = |code: Node, link| {
        descendants(code).any(|node| {
            node.kind() == "member_expression" && syntax.field_text(node, "property") == link
        })
    };
    let is_judges = |usual, link| name == usual && documented.is_none() && has_link(function, link);
    if matches!(documented, Some("number" | "string")) {
        "scalar"
    } else if is_declared("TreeNode[]") {
        "trees"
    } else if is_declared("ListNode[]")
        || name == "lists"
            && documented.is_none()
            && ancestors(function).last().is_some_and(|file| has_link(file, "next"))
    {
        "lists"
    } else if is_declared("TreeNode") || is_used(&["left"]) || is_judges("root", "left") {
        "tree"
    } else if is_declared("ListNode") || is_used(&["next"]) || is_judges("head", "next") {
        "list"
    } else if is_declared("Set") || is_used(&["add"]) {
        "set"
    } else if is_declared("Map") || is_used(&["get", "set", "has"]) {
        "map"
    } else if default.starts_with('[') || is_used(&["length", "push", "slice", "concat"]) {
        "array"
    } else if is_declared("Node")
        || is_declared("_Node")
        || is_used(&["val", "right"])
        || is_compared_with_a_node(syntax, function, name)
    {
        "node"
    } else {
        ""
    }
}

/// Whether the function reads one of these properties of a variable.
fn uses_any(syntax: &Syntax, function: Node, name: &str, properties: &[&str]) -> bool {
    !name.is_empty()
        && descendants(function).any(|node| {
            node.kind() == "member_expression"
                && syntax.field_text(node, "object") == name
                && properties.contains(&syntax.field_text(node, "property"))
        })
}

/// As the `p` of `root === p` is.
fn is_compared_with_a_node(syntax: &Syntax, function: Node, name: &str) -> bool {
    let is_test = |node: &Node| {
        node.kind() == "binary_expression"
            && matches!(syntax.field_text(*node, "operator"), "==" | "===" | "!=" | "!==")
    };
    descendants(function).filter(is_test).any(|test| {
        let other = match ["left", "right"].map(|side| syntax.field_text(test, side)) {
            [it, other] | [other, it] if it == name => other,
            _ => return false,
        };
        uses_any(syntax, function, other, &["left", "next", "children"])
    })
}

/// The `TreeNode` of `@param {TreeNode|null} root`.
fn documented_type<'a>(syntax: &Syntax<'a>, function: Node, name: &str) -> Option<&'a str> {
    let comment = text_before(syntax, function);
    let ending = format!("}} {name}");
    let is_whole = |at: &usize| !comment[at + ending.len()..].starts_with(is_word_character);
    let end = comment.rmatch_indices(&ending).map(|(at, _)| at).find(is_whole)?;
    let (before, kind) = comment[..end].rsplit_once('{')?;
    kind.split('|').next().map(str::trim).filter(|_| before.trim_end().ends_with("@param"))
}

/// The text just before a function, where a comment may give its parameters' types.
fn text_before<'a>(syntax: &Syntax<'a>, function: Node) -> &'a str {
    let end = function.start_byte();
    let start =
        end.saturating_sub(COMMENT_BYTES).max(syntax.files[syntax.file_of(function)].bytes.start);
    (start..=end).find_map(|start| syntax.source.get(start..end)).unwrap_or_default()
}
