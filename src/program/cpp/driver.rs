//! The `main` that makes the call of `--call`.

use tree_sitter::Node;

use super::constructors::is_constructor;
use crate::program::c::declarators::declared_name;
use crate::program::c::driver::global_named;
use crate::program::c::functions::{CFunction, Param};
use crate::program::rewrite::{Edits, Syntax, ancestors, children, descendants, field};
use crate::program::source::words;
use crate::tree::Literal;

pub(super) fn write(
    syntax: &Syntax,
    unit: usize,
    target: &CFunction,
    literals: &[Literal],
    is_overloaded: bool,
    edits: &mut Edits,
) -> String {
    let template = target.node.parent().and_then(|parent| field(parent, "parameters"));
    let unknowns =
        template.into_iter().flat_map(descendants).filter(|node| node.kind() == "type_identifier");
    let unknowns: Vec<&str> = unknowns.map(|name| syntax.text(name)).collect();
    // A constructor has the copy constructor beside it, if no other.
    let is_constructor = is_constructor(syntax, target);
    let is_overloaded = is_overloaded || is_constructor;
    let mut body = String::new();
    let mut args = Vec::new();
    // Arguments are worked out in any order, but a node can be found only after its tree is read.
    let is_node = |param: &Param| {
        let kind = param.declared.and_then(|(declaration, _)| field(declaration, "type"));
        param.stars(syntax) == 1 && kind.is_some_and(|kind| kind.kind() != "primitive_type")
    };
    let has_node_by_value = target.params.iter().zip(literals).any(|(param, literal)| {
        is_node(param) && !matches!(literal, Literal::List(_) | Literal::Null { .. })
    });
    for (index, literal) in literals.iter().enumerate() {
        let param = target.params.get(index).filter(|param| {
            is_overloaded || template.is_some() || has_node_by_value && is_node(param)
        });
        args.push(match (global_named(syntax, unit, literal), param) {
            _ if *literal == Literal::Omitted => default_of(syntax, target, index).to_owned(),
            (Some(global), _) => global.to_owned(),
            (None, None) => format!("recurtrace_argument{{{index}}}"),
            (None, Some(param)) => {
                let kind = spelt_type(syntax, param, &unknowns, item_type(literal));
                body += &format!(
                    "{kind} &recurtrace_argument_{index} = recurtrace_argument{{{index}}};\n"
                );
                format!("recurtrace_argument_{index}")
            }
        });
    }
    let name = syntax.text(target.name);
    let namespaces = namespaces(syntax, target.node);
    let scope = if namespaces.is_empty() { String::new() } else { format!("{namespaces}::") };
    let callee = match target.class(syntax) {
        Some(class) => {
            open_up(syntax, class, edits);
            let class = format!("{scope}{class}");
            if is_constructor {
                format!("*new {class}")
            } else {
                format!("(new {class}())->{name}")
            }
        }
        None => format!("{namespaces}::{name}"),
    };
    let has_value = is_constructor || target.is_lambda() || target.value_returns().next().is_some();
    let shown = if has_value { "recurtrace_shown(), " } else { "" };
    body += &format!("{shown}{callee}({});", args.join(", "));
    format!("\nsigned main() {{\nwhile (recurtrace_next_call()) {{\n{body}\n}}\n}}\n")
}

/// The expression that a parameter defaults to. It may stand in an earlier declaration.
fn default_of<'a>(syntax: &Syntax<'a>, target: &CFunction, position: usize) -> &'a str {
    let name = syntax.text(target.name);
    let declares_it = |node: &Node| {
        node.kind() == "function_declarator"
            && declared_name(*node).is_some_and(|declared| syntax.text(declared) == name)
    };
    let signatures = target.signature.into_iter().chain(syntax.nodes().filter(declares_it));
    let lists = signatures.filter_map(|signature| field(signature, "parameters")).map(children);
    let mut defaults = lists
        .filter(|params| params.len() == target.params.len())
        .filter_map(|params| field(*params.get(position)?, "default_value"));
    defaults.next().map_or("", |default| syntax.text(default))
}

/// The helper that does the recursion is often private.
fn open_up(syntax: &Syntax, class: &str, edits: &mut Edits) {
    let is_it = |node: &Node| {
        node.kind().ends_with("_specifier") && syntax.field_text(*node, "name") == class
    };
    for body in syntax.nodes().filter(is_it).filter_map(|node| field(node, "body")) {
        edits.insert(body.start_byte() + 1, " friend signed main(); ");
    }
}

fn namespaces(syntax: &Syntax, function: Node) -> String {
    let names = ancestors(function).filter(|node| node.kind() == "namespace_definition");
    let names: Vec<&str> = names.map(|namespace| syntax.field_text(namespace, "name")).collect();
    names
        .into_iter()
        .rev()
        .filter(|name| !name.is_empty())
        .map(|name| format!("::{name}"))
        .collect()
}

/// A parameter's type, with the literal's own in place of a template's unknown one.
fn spelt_type(syntax: &Syntax, param: &Param, unknowns: &[&str], item: &str) -> String {
    let Some((declaration, _)) = param.declared else { return item.to_owned() };
    let mut kind = syntax.field_text(declaration, "type").to_owned();
    let places: Vec<_> = words(&kind)
        .filter(|(_, word)| unknowns.contains(word))
        .map(|(at, word)| at..at + word.len())
        .collect();
    places.into_iter().rev().for_each(|place| kind.replace_range(place, item));
    kind + &"*".repeat(param.stars(syntax))
}

fn item_type(literal: &Literal) -> &'static str {
    match literal {
        Literal::List(items) => items.first().map_or("int", item_type),
        Literal::Map(entries) => entries.first().map_or("int", |(_, value)| item_type(value)),
        Literal::Integer { value, .. } if value.bits() > 31 => "long long",
        Literal::Integer { .. } | Literal::Null { .. } | Literal::Omitted => "int",
        Literal::Real { .. } => "double",
        Literal::Boolean { .. } => "bool",
        Literal::Word(_) | Literal::SingleQuoted(_) => "char",
        Literal::Text(_) => "std::string",
    }
}
