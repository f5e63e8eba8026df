//! What a syntax node does, in the terms that the grammars of the C family and of Rust have in common.

use tree_sitter::Node;

use crate::program::rewrite::{LOOPS, Syntax, children, field};

pub(in crate::program) enum Construct<'t> {
    Variable,
    This,
    Literal,
    /// An operator, a cast, brackets or a list: it only combines its operands.
    Operation {
        operands: Vec<Node<'t>>,
    },
    Conditional {
        branches: [Node<'t>; 2],
    },
    Field {
        object: Node<'t>,
        name: Node<'t>,
    },
    Index {
        object: Node<'t>,
        index: Node<'t>,
    },
    /// `*pointer`
    Dereference {
        pointer: Node<'t>,
    },
    /// `&variable`
    AddressOf {
        object: Node<'t>,
    },
    /// Rust's `&value` and `*value`, which are shown as the value itself is.
    Borrow {
        object: Node<'t>,
    },
    Call {
        receiver: Option<Node<'t>>,
        name: Node<'t>,
        args: Vec<Node<'t>>,
    },
    /// `value` is `None` for `++` and `--`.
    Assignment {
        target: Node<'t>,
        value: Option<Node<'t>>,
        is_plain: bool,
    },
    Return {
        value: Option<Node<'t>>,
    },
    Loop {
        body: Node<'t>,
    },
    Other,
}

pub(in crate::program) fn construct<'t>(syntax: &Syntax, node: Node<'t>) -> Construct<'t> {
    read(syntax, node).unwrap_or(Construct::Other)
}

fn read<'t>(syntax: &Syntax, node: Node<'t>) -> Option<Construct<'t>> {
    let part = |names: &[&str]| names.iter().find_map(|name| field(node, name));
    let operator = syntax.field_text(node, "operator");
    Some(match node.kind() {
        "identifier" | "shorthand_property_identifier" => Construct::Variable,
        "this" | "self" => Construct::This,
        "number" | "string" | "true" | "false" | "null" | "nullptr" | "undefined"
        | "scoped_identifier" | "unit_expression" => Construct::Literal,
        kind if kind.ends_with("_literal") && kind != "class_literal" => Construct::Literal,
        "reference_expression" => Construct::Borrow { object: part(&["value"])? },
        "unary_expression" if syntax.text(node).starts_with('*') => {
            Construct::Borrow { object: children(node).pop()? }
        }
        "binary_expression" if is_input(syntax, node) => Construct::Assignment {
            target: part(&["right"])?,
            value: part(&["left"]),
            is_plain: true,
        },
        "binary_expression"
        | "unary_expression"
        | "parenthesized_expression"
        | "array"
        | "spread_element"
        | "initializer_list"
        | "array_expression"
        | "tuple_expression"
        | "range_expression"
        | "try_expression" => Construct::Operation { operands: children(node) },
        "cast_expression" | "type_cast_expression" => {
            Construct::Operation { operands: vec![part(&["value"])?] }
        }
        "conditional_expression" | "ternary_expression" => {
            Construct::Conditional { branches: [part(&["consequence"])?, part(&["alternative"])?] }
        }
        "field_expression" | "member_expression" | "field_access" => Construct::Field {
            object: part(&["argument", "object", "value"])?,
            name: part(&["field", "property"])?,
        },
        "subscript_expression" | "array_access" => Construct::Index {
            object: part(&["argument", "object", "array"])?,
            index: part(&["index"]).or_else(|| children(part(&["indices"])?).first().copied())?,
        },
        "index_expression" => {
            let [object, index] = children(node)[..] else { return None };
            Construct::Index { object, index }
        }
        "pointer_expression" if operator == "*" => {
            Construct::Dereference { pointer: part(&["argument"])? }
        }
        "pointer_expression" => Construct::AddressOf { object: part(&["argument"])? },
        // A reference or a pointer is another way to the variable that it is made from.
        "init_declarator" if syntax.text(node).starts_with(['&', '*']) => {
            Construct::AddressOf { object: part(&["value"])? }
        }
        "call_expression" | "method_invocation" => {
            let args = children(part(&["arguments"])?);
            let mut callee = part(&["function", "name"])?;
            if callee.kind() == "generic_function" {
                callee = field(callee, "function")?;
            }
            match construct(syntax, callee) {
                Construct::Field { object, name } => {
                    Construct::Call { receiver: Some(object), name, args }
                }
                _ => {
                    // `Solution::count` and `count<int>` are named by their innermost name.
                    let name = std::iter::successors(Some(callee), |outer| field(*outer, "name"))
                        .last()?;
                    Construct::Call { receiver: part(&["object"]), name, args }
                }
            }
        }
        "assignment_expression"
        | "augmented_assignment_expression"
        | "compound_assignment_expr" => Construct::Assignment {
            target: part(&["left"])?,
            value: part(&["right"]),
            is_plain: matches!(operator, "=" | ""),
        },
        "update_expression" => {
            Construct::Assignment { target: *children(node).first()?, value: None, is_plain: false }
        }
        "return_statement" => Construct::Return { value: children(node).first().copied() },
        kind if LOOPS.contains(&kind) => Construct::Loop { body: part(&["body"])? },
        _ => return None,
    })
}

/// `cin >> x`, which gives `x` a value.
pub(in crate::program) fn is_input(syntax: &Syntax, node: Node) -> bool {
    let stream = syntax.text(node).trim_start_matches("std::").strip_prefix("cin");
    syntax.field_text(node, "operator") == ">>"
        && stream.is_some_and(|rest| rest.trim_start().starts_with(">>"))
}

/// The expression inside any number of brackets.
pub(in crate::program) fn unbracketed(mut node: Node) -> Node {
    while let ("parenthesized_expression", [inner]) = (node.kind(), &children(node)[..]) {
        node = *inner;
    }
    node
}
