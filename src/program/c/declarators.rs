//! The part of a C declaration that holds the name, such as `*rows[3]`.

use tree_sitter::Node;

use crate::program::rewrite::{children, field};

/// A declarator and those inside it, down to the name.
pub(in crate::program) fn layers(declarator: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(Some(declarator), |&layer| match layer.kind() {
        "parenthesized_declarator" | "reference_declarator" | "variadic_declarator" => {
            children(layer).pop()
        }
        "qualified_identifier" | "template_function" => field(layer, "name"),
        _ => field(layer, "declarator"),
    })
}

pub(in crate::program) fn declared_name(declarator: Node) -> Option<Node> {
    layers(declarator)
        .last()
        .filter(|name| name.kind().ends_with("identifier") || name.kind() == "operator_name")
}

/// Every declarator of a declaration such as `int a, *b;`.
pub(in crate::program) fn declarators(declaration: Node) -> Vec<Node> {
    let mut cursor = declaration.walk();
    declaration.children_by_field_name("declarator", &mut cursor).collect()
}

pub(in crate::program) fn is_class(node: &Node) -> bool {
    matches!(node.kind(), "class_specifier" | "struct_specifier")
}

/// Whether a node is of a C file, and not of a C++ one.
pub(super) fn is_c(node: Node) -> bool {
    *node.language() == tree_sitter_c::LANGUAGE.into()
}
