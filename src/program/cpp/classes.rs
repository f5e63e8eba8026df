//! Gives each class a method that shows its fields, private ones too, without changing its layout.

use tree_sitter::Node;

use crate::program::c::declarators::{declarators, declared_name, is_class, layers};
use crate::program::rewrite::{Edits, Syntax, children, field};

pub(super) fn expose_fields(syntax: &Syntax, edits: &mut Edits) {
    for class in syntax.nodes().filter(is_class) {
        let Some(body) = field(class, "body").filter(|body| syntax.text(*body).ends_with('}'))
        else {
            continue;
        };
        let alias = class
            .parent()
            .filter(|parent| parent.kind() == "type_definition")
            .and_then(|parent| field(parent, "declarator"));
        let Some(name) = field(class, "name").or(alias).and_then(declared_name) else { continue };
        let name = syntax.text(name);
        let show = |name: &str| format!("recurtrace_show_field(\"{name}\", this->{name}); ");
        let fields: String = children(body)
            .into_iter()
            .flat_map(|member| field_names(syntax, member))
            .map(show)
            .collect();
        if !fields.is_empty() {
            let show = |base: Node| {
                format!("recurtrace_show_base<{} >(*this); ", syntax.flat(base, base.byte_range()))
            };
            let inherited: String = bases(syntax, class).into_iter().map(show).collect();
            edits.insert(
                body.end_byte() - 1,
                format!(
                    " public: void recurtrace_members() const {{ {inherited}{fields}}} \
                     void recurtrace_fields() const {{ if (recurtrace_open(this, \"{name}\")) \
                     {{ recurtrace_members(); recurtrace_close(); }} }} "
                ),
            );
        }
    }
}

fn bases<'t>(syntax: &Syntax, class: Node<'t>) -> Vec<Node<'t>> {
    let is_list =
        |part: &Node| part.kind() == "base_class_clause" && !syntax.text(*part).contains("...");
    let parts = children(class).into_iter().filter(is_list).flat_map(children);
    parts
        .filter(|part| part.kind().ends_with("identifier") || part.kind() == "template_type")
        .collect()
}

fn field_names<'a>(syntax: &Syntax<'a>, member: Node) -> Vec<&'a str> {
    let is_shared = children(member).iter().any(|part| syntax.text(*part) == "static");
    if member.kind() != "field_declaration" || member.has_error() || is_shared {
        return Vec::new();
    }
    let is_data = |declarator: &Node| {
        !layers(*declarator).any(|layer| layer.kind() == "function_declarator")
            && !syntax.text(*declarator).contains("[]")
    };
    declarators(member)
        .into_iter()
        .filter(is_data)
        .filter_map(declared_name)
        .map(|name| syntax.text(name))
        .collect()
}
