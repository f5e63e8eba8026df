//! Finds a file's variables. The node of each `Declaration` is its name.

use std::ops::Range;

use tree_sitter::Node;

use super::macros::Macros;
use crate::program::c::declarators::{declarators, declared_name, is_c, is_class, layers};
use crate::program::c::functions::CFunction;
use crate::program::rewrite::{Syntax, ancestors, children, descendants, descendants_until, field};
use crate::program::sites::{Declaration, Lifetime};

const LOCAL_SCOPES: [&str; 8] = [
    "compound_statement",
    "for_statement",
    "for_range_loop",
    "if_statement",
    "while_statement",
    "switch_statement",
    "catch_clause",
    "lambda_expression",
];

pub(super) fn find<'t>(
    syntax: &'t Syntax<'t>,
    functions: &[CFunction<'t>],
    macros: &Macros<'t>,
) -> Vec<Declaration<'t>> {
    let mut found = Vec::new();
    let is_function = |name: &str| functions.iter().any(|known| syntax.text(known.name) == name);
    let mut add = |name: &'t str, node: Node<'t>, visible: Range<usize>, lifetime| {
        found.push(Declaration { name, node, visible, lifetime });
    };
    // A prototype and a lambda's variable name functions, and not data.
    let data_names = |declaration: Node<'t>| {
        let mut names = names_in(declaration);
        let is_callable = |(_, declarator): (Node, Node)| {
            layers(declarator).any(|layer| layer.kind() == "function_declarator")
                || descendants(declarator).any(is_lambda)
                || syntax.field_text(declaration, "type").contains("function<")
        };
        names.retain(|&name| {
            !(is_function(syntax.text(name)) && holder(name).is_some_and(is_callable))
        });
        names
    };
    let is_body = |node: Node| node.kind() == "compound_statement";
    for node in syntax.roots().flat_map(|root| descendants_until(root, is_body)) {
        let file = syntax.file_of(node);
        if node.kind() == "declaration"
            && let Some(end) = end_of_global(node)
            && !(has_specifier(syntax, node, "extern") && syntax.text(node).contains("[]"))
        {
            for name in data_names(node) {
                let own = name.start_byte()..end.min(syntax.files[file].bytes.end);
                let elsewhere = where_included(syntax, file).filter(|_| end == usize::MAX);
                for visible in std::iter::once(own).chain(elsewhere) {
                    add(syntax.text(name), name, visible, Lifetime::Program);
                }
            }
        } else if let Some(body) = class_body(node) {
            let name = syntax.field_text(node, "name");
            let outside = functions.iter().filter(|function| {
                !body.byte_range().contains(&function.body.start_byte())
                    && function.class(syntax) == Some(name)
                    && syntax.seen_from(syntax.file_of(function.node)).any(|it| it == file)
            });
            let ranges: Vec<_> = outside.map(|method| method.body).chain([body]).collect();
            for (name, lifetime) in children(body).into_iter().flat_map(|it| fields(syntax, it)) {
                ranges
                    .iter()
                    .for_each(|it| add(syntax.text(name), name, it.byte_range(), lifetime));
            }
        }
    }
    for (index, function) in functions.iter().enumerate() {
        for param in &function.params {
            let visible = function.body.byte_range();
            add(syntax.text(param.name), param.name, visible, Lifetime::Parameter(index));
        }
        for node in function.own_nodes() {
            if let Some((name, body)) = macros.loop_variable(node).zip(field(node, "consequence")) {
                add(name, node, body.byte_range(), Lifetime::Local(index));
            }
            let Some(scope) = local_scope(node) else { continue };
            let is_static = has_specifier(syntax, node, "static");
            let lifetime = if is_static { Lifetime::Program } else { Lifetime::Local(index) };
            for name in
                data_names(node).into_iter().filter(|_| !has_specifier(syntax, node, "extern"))
            {
                let first = field(node, "body").unwrap_or(name);
                add(syntax.text(name), name, first.start_byte()..scope.end_byte(), lifetime);
            }
        }
    }
    found
}

/// The parts of other files that come after their `#include` of this one.
fn where_included(syntax: &Syntax, file: usize) -> impl Iterator<Item = Range<usize>> {
    syntax.files.iter().filter_map(move |other| {
        let (_, start) = other.included.iter().find(|(included, _)| *included == file)?;
        Some(*start..other.bytes.end)
    })
}

/// The declaration that a name is in, and its own declarator there.
pub(super) fn holder(name: Node) -> Option<(Node, Node)> {
    let is_declarator = |node: &Node| node.kind().ends_with("declarator");
    let declarator = ancestors(name).take_while(is_declarator).last().unwrap_or(name);
    Some((declarator.parent().filter(|_| name.kind().ends_with("identifier"))?, declarator))
}

pub(super) fn has_specifier(syntax: &Syntax, declaration: Node, word: &str) -> bool {
    let mut cursor = declaration.walk();
    declaration.children(&mut cursor).any(|part| syntax.text(part) == word)
}

pub(super) fn is_lambda(node: Node) -> bool {
    node.kind() == "lambda_expression"
}

pub(super) fn class_body(node: Node) -> Option<Node> {
    field(node, "body").filter(|_| is_class(&node))
}

fn names_in(declaration: Node) -> Vec<Node> {
    let mut names = Vec::new();
    for declarator in declarators(declaration) {
        let layers: Vec<Node> = layers(declarator).collect();
        let has = |kind: &str| layers.iter().any(|layer| layer.kind() == kind);
        match layers.last() {
            Some(&last) if last.kind() == "structured_binding_declarator" => {
                names.extend(children(last))
            }
            // In C++ a prototype cannot be told from `vector<int> row(n);`.
            _ if has("qualified_identifier") || is_c(declaration) && has("function_declarator") => {
            }
            _ => names.extend(declared_name(declarator)),
        }
    }
    names
}

fn local_scope(node: Node) -> Option<Node> {
    let is_scope = |outer: &Node| LOCAL_SCOPES.contains(&outer.kind());
    match node.kind() {
        "for_range_loop" => Some(node),
        "declaration" => ancestors(node).find(is_scope),
        "parameter_declaration" => ancestors(node)
            .take(3)
            .find(|outer| is_lambda(*outer) || outer.kind() == "catch_clause"),
        _ => None,
    }
}

/// A name in a namespace or under `#if` is taken to last no longer than that.
fn end_of_global(declaration: Node) -> Option<usize> {
    let parent = declaration.parent()?;
    match parent.kind() {
        "translation_unit" => Some(usize::MAX),
        "declaration_list" if field(parent.parent()?, "name").is_none() => Some(usize::MAX),
        kind if kind == "declaration_list" || kind.starts_with("preproc") => {
            Some(parent.end_byte())
        }
        _ => None,
    }
}

/// A bit-field has no address, and a constant of a class need not have one.
fn fields<'t>(syntax: &Syntax, member: Node<'t>) -> Vec<(Node<'t>, Lifetime)> {
    let has = |word| has_specifier(syntax, member, word);
    if member.kind() != "field_declaration"
        || member.has_error()
        || has("static") && (has("const") || has("constexpr"))
        || children(member).iter().any(|part| part.kind() == "bitfield_clause")
    {
        return Vec::new();
    }
    let lifetime = if has("static") { Lifetime::Program } else { Lifetime::Instance };
    let is_data = |declarator: &Node| {
        layers(*declarator).all(|layer| layer.kind() != "function_declarator")
            && !syntax.text(*declarator).contains("[]")
    };
    let names = declarators(member).into_iter().filter(is_data).filter_map(declared_name);
    names.map(|name| (name, lifetime)).collect()
}
