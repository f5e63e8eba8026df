//! The edits that make a C function report its calls.

use tree_sitter::Node;

use super::arrays::is_used_alone;
use super::detail::Variable;
use super::functions::{CFunction, Param, calls_any, entry_code};
use super::types::{Shape, Types};
use crate::program::rewrite::{
    Buffers, Choice, Edits, Instrumentation, Syntax, counted_slot, descendants, field, flagged,
};

pub(super) fn trace(
    syntax: &Syntax,
    functions: &[CFunction],
    choice: &Choice,
    types: &Types,
    edits: &mut Edits,
) {
    for (number, function) in functions.iter().enumerate() {
        if choice.is_traced(number) && !function.is_variadic {
            let code = entry_code(syntax, functions, number);
            edits.insert(function.body.start_byte(), wrapper(syntax, function, code, types));
            function.keep_own_name(syntax, edits);
            if syntax.text(function.name) == "main" {
                edits.insert(function.body.end_byte() - 1, "return 0; ");
            }
        }
    }
    close_calls_at_setjmp(syntax, edits);
}

/// A body for the original header, and then a header for the original body.
fn wrapper(syntax: &Syntax, function: &CFunction, code: usize, types: &Types) -> String {
    let name = syntax.text(function.name);
    let renamed = format!("RECURTRACE_BODY({name})");
    let params: Vec<&str> = function.params.iter().map(|param| syntax.text(param.name)).collect();
    let shown: String = function
        .params
        .iter()
        .map(|param| {
            let (name, shape) = (syntax.text(param.name), param_shape(types, param));
            let is_one = is_used_alone(syntax, function, name);
            show(types, &if is_one { shape.pointing_to_one() } else { shape }, name)
        })
        .collect();
    let call = format!("{renamed}({})", params.join(", "));
    let result = result_shape(types, function);
    let (run, report, give) = if result.is_void() {
        (call, String::new(), "")
    } else {
        // A function that is `int` only by habit has no result to show.
        let report =
            function.value_returns().next().map(|_| show(types, &result, "recurtrace_returned"));
        (
            format!("__auto_type recurtrace_returned = {call}"),
            report.unwrap_or_default(),
            "return recurtrace_returned;",
        )
    };

    let before = syntax.flat(function.node, function.node.start_byte()..function.name.start_byte());
    let before: Vec<_> =
        before.split(' ').filter(|word| !matches!(*word, "static" | "inline")).collect();
    let after = syntax.flat(function.node, function.name.end_byte()..function.body.start_byte());
    format!(
        "{{ extern __typeof__({name}) {renamed}; recurtrace_begin(); {shown}\
         struct recurtrace_call recurtrace_call = recurtrace_enter({code}); {run}; \
         recurtrace_begin(); {report}recurtrace_leave(recurtrace_call); {give} }} {} {renamed}{after}",
        before.join(" ")
    )
}

pub(super) fn return_at_once(
    syntax: &Syntax,
    function: &CFunction,
    is_spared: &str,
    edits: &mut Edits,
) {
    let types = Types::read(syntax, Instrumentation::Plain);
    let declarator = field(function.node, "declarator");
    let zero = if result_shape(&types, function).is_void() {
        String::new()
    } else if let Some(kind) = field(function.node, "type")
        && declarator == function.signature
    {
        format!("({}){{0}}", syntax.flat(kind, kind.byte_range()))
    } else {
        "0".to_owned()
    };
    edits.wrap_inside(
        function.body.byte_range(),
        format!(" if (!({is_spared})) return {zero}; "),
        "",
    );
}

pub(super) fn param_shape(types: &Types, param: &Param) -> Shape {
    param.declared.map_or(Shape::INT, |(declaration, declarator)| {
        types.shape(declaration, declarator).decayed()
    })
}

pub(super) fn result_shape(types: &Types, function: &CFunction) -> Shape {
    field(function.node, "declarator")
        .map_or(Shape::INT, |declarator| types.shape(function.node, declarator).result())
}

/// It is copied first, since a `register` parameter has no address.
pub(super) fn show(types: &Types, shape: &Shape, value: &str) -> String {
    let shown = if shape.is_scalar() {
        "RECURTRACE_SHOW_SCALAR(recurtrace_copy)".to_owned()
    } else {
        format!("recurtrace_show(&recurtrace_copy, {})", types.describe(shape, "recurtrace_copy"))
    };
    format!("{{ __auto_type recurtrace_copy = {value}; {shown}; }} ")
}

/// The statements that give the runtime a variable's address and type.
pub(super) fn bind(
    syntax: &Syntax,
    types: &Types,
    function: &CFunction,
    variable: &Variable,
) -> String {
    let Variable { slot, name, scope, declared, .. } = variable;
    let mut shape = declared
        .map_or(Shape::INT, |(declaration, declarator)| types.shape(declaration, declarator));
    if *scope == 'p' {
        shape = shape.decayed();
        if is_used_alone(syntax, function, name) {
            shape = shape.pointing_to_one();
        }
    }
    let prefix = format!("recurtrace_type_{slot}");
    let (declarations, described) =
        types.declare(&shape, name, &prefix, matches!(scope, 'p' | 'l'));
    format!("{declarations}RECURTRACE_BIND({slot}, {name}, {described}); ")
}

/// `longjmp` leaves calls without passing through their wrappers.
fn close_calls_at_setjmp(syntax: &Syntax, edits: &mut Edits) {
    for call in syntax.nodes().filter(|node| syntax.field_text(*node, "function") == "setjmp") {
        edits.wrap(
            call.byte_range(),
            "({ volatile unsigned recurtrace_landing = recurtrace_current(); int recurtrace_jumped = ",
            "; recurtrace_unwind(recurtrace_landing); recurtrace_jumped; })",
        );
    }
}

pub(super) fn report_additions(
    syntax: &Syntax,
    functions: &[CFunction],
    choice: &Choice,
    edits: &mut Edits,
) {
    let mut buffers = Buffers::default();
    for function in flagged(functions, choice.inside_traced()) {
        for node in function.own_nodes() {
            report_text(syntax, node, &mut buffers, edits);
            let is_statement =
                || node.parent().is_some_and(|parent| parent.kind() == "expression_statement");
            if node.kind() == "assignment_expression"
                && let Some(array) = counted_slot(syntax, node)
                && is_statement()
                && !calls_any(syntax, node, |name| choice.is_recursive(name))
            {
                let after = format!("), {})", buffers.number(array));
                edits.wrap(node.byte_range(), "RECURTRACE_SLOT((", after);
            }
        }
    }
}

/// `sprintf` and `strcat`, which C++ has too.
pub(in crate::program) fn report_text(
    syntax: &Syntax,
    call: Node,
    buffers: &mut Buffers,
    edits: &mut Edits,
) {
    let Some((callee, args)) = field(call, "function").zip(field(call, "arguments")) else {
        return;
    };
    if let name @ ("sprintf" | "snprintf" | "strcat") = syntax.text(callee)
        && !syntax.source.contains(&format!("*{name}("))
        && let Some(buffer) = descendants(args).find(|node| node.kind() == "identifier")
    {
        edits.replace(callee.byte_range(), format!("recurtrace_{name}"));
        edits.insert(args.start_byte() + 1, format!("{}, ", buffers.number(syntax.text(buffer))));
    }
}
