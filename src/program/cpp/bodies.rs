//! The edits inside C++ functions.

use tree_sitter::Node;

use super::constructors::{Delegation, is_constructor};
use super::parameters::shown_as;
use crate::program::c::declarators::layers;
use crate::program::c::functions::{CFunction, calls_any, entry_code};
use crate::program::c::wrapper::report_text;
use crate::program::rewrite::{
    Buffers, Choice, Edits, Instrumentation, Syntax, children, counted_slot, descendants, field,
    flagged,
};
use crate::program::source::has_word;

pub(super) fn trace(
    syntax: &Syntax,
    functions: &[CFunction],
    choice: &Choice,
    level: Instrumentation,
    edits: &mut Edits,
) {
    let mut delegation = Delegation::default();
    for (number, function) in choice.traced().map(|number| (number, &functions[number])) {
        let header = function.heading(syntax);
        let is_for_compiler = has_word(header, "consteval")
            || has_word(header, "constexpr") && is_constructor(syntax, function);
        if function.is_variadic || is_for_compiler {
            continue;
        }
        let arg = |param| format!(", {}", shown_as(syntax, function, param, level));
        let args: String = function.params.iter().map(arg).collect();
        let code = entry_code(syntax, functions, number);
        let call = format!("recurtrace_deduced({code}{args})");
        if level == Instrumentation::Plain
            || delegation.delegate(syntax, function, &call, edits).is_none()
        {
            trace_one(syntax, function, code, &args, edits);
        }
    }
}

fn trace_one(syntax: &Syntax, function: &CFunction, code: usize, args: &str, edits: &mut Edits) {
    let inside = function.body.start_byte() + 1..function.body.end_byte() - 1;
    let name = syntax.text(function.name);
    let Some(result) = result_type(syntax, function) else {
        edits.wrap(inside, format!(" recurtrace_deduced recurtrace_call({code}{args}); "), "");
        for value in function.value_returns() {
            edits.wrap(value.byte_range(), " recurtrace_call, (", ")");
        }
        return;
    };
    let has_value = function.value_returns().next().is_some();
    let last_statement = if name == "main" { "return 0; " } else { "" };
    let opening = format!(" return recurtrace_run({code}, {has_value}, [&]() -> {result} {{");
    edits.wrap(inside, opening, format!("{last_statement}}}{args}); "));
    function.keep_own_name(syntax, edits);
}

pub(super) fn return_at_once(
    syntax: &Syntax,
    function: &CFunction,
    is_spared: &str,
    edits: &mut Edits,
) {
    let body = function.body.byte_range();
    let zero = |kind: &str| format!(" return recurtrace_zero<{kind}>::recurtrace_get(); ");
    if let Some(kind) = result_type(syntax, function) {
        edits.wrap_inside(body, format!(" if (!({is_spared})){}", zero(&kind)), "");
    } else if function.value_returns().next().is_none() {
        edits.wrap_inside(body, format!(" if (!({is_spared})) return; "), "");
    } else {
        // A deduced type can be named only after the compiler has seen the function's own `return`.
        let args: Vec<&str> = function.params.iter().map(|param| syntax.text(param.name)).collect();
        let kind = format!("decltype({}({}))", syntax.text(function.name), args.join(", "));
        edits.wrap_inside(body, format!(" if ({is_spared}) {{"), format!("}}{}", zero(&kind)));
    }
}

/// `None` where it is deduced, and for a constructor.
fn result_type(syntax: &Syntax, function: &CFunction) -> Option<String> {
    let trailing = children(function.signature?)
        .into_iter()
        .find(|child| child.kind() == "trailing_return_type");
    let written = if let Some(trailing) = trailing {
        syntax.flat(trailing, trailing.start_byte() + "->".len()..trailing.end_byte())
    } else {
        let kind = field(function.node, "type")?;
        let is_const =
            |child: &Node| child.kind() == "type_qualifier" && syntax.text(*child) == "const";
        let start = children(function.node)
            .into_iter()
            .find(is_const)
            .unwrap_or(kind)
            .start_byte()
            .min(kind.start_byte());
        let called = layers(field(function.node, "declarator")?)
            .find(|layer| layer.kind() == "function_declarator")?;
        let text = syntax.flat(function.node, start..called.start_byte());
        let is_specifier =
            |word: &&str| matches!(*word, "static" | "inline" | "constexpr" | "virtual" | "friend");
        text.split(' ').filter(|word| !is_specifier(word)).collect::<Vec<_>>().join(" ")
    };
    (!has_word(&written, "auto")).then_some(written)
}

pub(super) fn report_additions(
    syntax: &Syntax,
    functions: &[CFunction],
    choice: &Choice,
    edits: &mut Edits,
) {
    let mut buffers = Buffers::default();
    for function in flagged(functions, choice.inside_traced()) {
        if function.heading(syntax).contains("constexpr") {
            continue;
        }
        for node in function.own_nodes() {
            report_text(syntax, node, &mut buffers, edits);
            let is_statement = node.kind() == "expression_statement"
                || node.kind() == "return_statement"
                    && syntax.field_text(function.node, "type") == "void";
            let [whole] = children(node)[..] else { continue };
            if !is_statement || node.has_error() {
                continue;
            }
            for action in between_commas(whole) {
                if !calls_any(syntax, action, |name| choice.is_recursive(name)) {
                    report_action(syntax, action, action == whole, &mut buffers, edits);
                }
            }
        }
    }
}

fn between_commas(mut rest: Node) -> Vec<Node> {
    let mut actions = Vec::new();
    while let ("comma_expression", &[first, second]) = (rest.kind(), &children(rest)[..]) {
        actions.push(first);
        rest = second;
    }
    actions.push(rest);
    actions
}

fn report_action(
    syntax: &Syntax,
    action: Node,
    is_alone: bool,
    buffers: &mut Buffers,
    edits: &mut Edits,
) {
    let slot = counted_slot(syntax, action).filter(|_| action.kind() == "assignment_expression");
    if let Some(array) = slot {
        let opening = format!("recurtrace_stored({}, ", buffers.number(array));
        edits.wrap(action.byte_range(), opening, ")");
    } else if let Some(buffer) = buffer_of(syntax, action) {
        // A watch reports at the end of its statement, which must come before the next action.
        let (opening, closing) = if is_alone { ("", "") } else { ("[&] { ", "; }()") };
        let watch = format!("{opening}recurtrace_watch({}, {buffer}), ", buffers.number(buffer));
        edits.wrap(action.byte_range(), watch, closing);
    }
}

/// What a statement may add to, if naming it a second time is harmless.
fn buffer_of<'a>(syntax: &Syntax<'a>, action: Node) -> Option<&'a str> {
    let inner = |node: &Node<'_>| adds_to(syntax, *node).is_some();
    let mut buffer = Some(action).filter(inner)?;
    while let Some(next) = adds_to(syntax, buffer) {
        buffer = next;
    }
    let is_plain = |node: Node| {
        !node.is_named()
            || matches!(
                node.kind(),
                "identifier" | "field_identifier" | "field_expression" | "this"
            )
    };
    let name = syntax.text(buffer);
    (descendants(buffer).all(is_plain) && !matches!(name, "cout" | "cerr") && !name.contains('\n'))
        .then_some(name)
}

fn adds_to<'t>(syntax: &Syntax, node: Node<'t>) -> Option<Node<'t>> {
    match (node.kind(), syntax.field_text(node, "operator")) {
        ("binary_expression", "<<") | ("assignment_expression", "+=") => field(node, "left"),
        ("assignment_expression", "=") => {
            let rest =
                syntax.field_text(node, "right").strip_prefix(syntax.field_text(node, "left"))?;
            field(node, "left").filter(|_| rest.trim_start().starts_with('+'))
        }
        // Any method, since `push_back` often goes by a macro's name.
        ("call_expression", _) => {
            let method =
                field(node, "function").filter(|callee| callee.kind() == "field_expression")?;
            field(method, "argument")
        }
        _ => None,
    }
}
