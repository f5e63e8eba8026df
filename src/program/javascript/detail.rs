//! The edits that make JavaScript report its lines, variables and work. `runtime/calls.cjs` takes
//! them in.

use tree_sitter::Node;

use super::functions::{JsFunction, is_any_function, last_name};
use super::implied::Objects;
use super::variables::{self, is_readable, may_be_unset};
use crate::program::rewrite::{
    Choice, Edits, Syntax, ancestors, children, descendants_until, field, flagged, line_of,
};
use crate::program::sites::{Lifetime, Routine, SiteMap};
use crate::tree::detail::SiteId;

/// Library methods that run their first argument once for each item.
const ITERATING: [&str; 12] = [
    "every",
    "filter",
    "find",
    "findIndex",
    "findLast",
    "findLastIndex",
    "flatMap",
    "forEach",
    "map",
    "reduce",
    "reduceRight",
    "some",
];

pub(super) fn site_map<'t>(syntax: &'t Syntax, functions: &[JsFunction<'t>]) -> SiteMap<'t> {
    let routine = |function: &JsFunction<'t>| Routine {
        name: function.self_name.unwrap_or(function.name),
        heading_line: line_of(function.node),
        body: function.body,
        results: Vec::new(),
    };
    let routines: Vec<_> = functions.iter().map(routine).collect();
    SiteMap::new(syntax, &routines, variables::declarations(syntax, functions))
}

/// A tagged template has no list of arguments.
fn argument_list(call: Node) -> Option<Node> {
    field(call, "arguments").filter(|list| list.kind() == "arguments")
}

pub(super) fn count_passes(syntax: &Syntax, sites: &SiteMap, choice: &Choice, edits: &mut Edits) {
    for function in flagged(&sites.functions, choice.inside_traced()) {
        for body in &function.loop_bodies {
            edits.wrap(body.byte_range(), "{ $recurtrace.pass(); ", "}");
        }
        for &(call, _) in function.calls.iter().filter(|(_, site)| site.is_none()) {
            let Some(callee) = field(call, "function") else { continue };
            let position = match syntax.field_text(callee, "property") {
                "from" => 1,
                name if ITERATING.contains(&name) => 0,
                _ => continue,
            };
            let args = argument_list(call).map(children).unwrap_or_default();
            if let Some(callback) = args.get(position).filter(|arg| arg.kind() != "spread_element")
            {
                edits.wrap(callback.byte_range(), "$recurtrace.counted(", ")");
            }
        }
    }
}

/// Writes the code by which one traced function says where it stands.
#[derive(Clone, Copy)]
pub(super) struct Positions<'a, 't> {
    pub syntax: &'a Syntax<'t>,
    pub sites: &'a SiteMap<'t>,
    pub choice: &'a Choice,
    pub function: &'a JsFunction<'t>,
    pub number: usize,
}

impl<'t> Positions<'_, 't> {
    /// What follows `new Call(…)`, what ends the body, and what follows the error in `threw(…)`.
    pub fn around_body(&self) -> [String; 3] {
        let (body, sites) = (self.function.body, &self.sites.functions[self.number]);
        let (site, line) = self.place(sites.entry, self.function.node);
        let (last_line, outer) = (body.end_position().row + 1, self.outer_reader());
        let parameters = self.parameters();
        let entry = format!(
            "; $recurtraceCall.begin({site}, {line}, $recurtraceCall.isDetailed && {parameters}, {last_line}{outer})"
        );
        let end = format!(
            ";$recurtraceCall.exit(0{}); ",
            self.exit_point(sites.end, body, body.end_byte() - 1)
        );
        let is_block = body.kind() == "statement_block";
        [entry, if is_block { end } else { String::new() }, format!(", {parameters}")]
    }

    /// What a call reports when a memoising wrapper answers it.
    pub fn heading(&self) -> String {
        let (site, line) = self.place(self.sites.functions[self.number].entry, self.function.node);
        let names: String = self.function.params.iter().map(|name| format!("p{name} ")).collect();
        format!("[{site}, {line}, \"{names}\"]")
    }

    /// `added` gives the values that an expression adds to a buffer.
    pub fn mark_steps(&self, added: impl Fn(Node<'t>) -> Option<Vec<Node<'t>>>, edits: &mut Edits) {
        let sites = &self.sites.functions[self.number];
        for node in self.function.own_nodes() {
            if let Some(values) = added(node) {
                values.into_iter().for_each(|value| self.mark_after(value, None, node, edits));
            }
            match (node.kind(), children(node).pop()) {
                ("call_expression" | "new_expression", _) => {
                    let site =
                        sites.calls.iter().find(|(call, _)| *call == node).and_then(|it| it.1);
                    if site.is_some() || added(node).is_none() {
                        self.mark_call(node, site, edits);
                    }
                }
                ("yield_expression", Some(value))
                    if !self.syntax.text(node)["yield".len()..].trim_start().starts_with('*') =>
                {
                    self.mark_after(value, None, node, edits)
                }
                _ => {}
            }
        }
        let body = self.function.body;
        let is_exit = |node: &Node| matches!(node.kind(), "return_statement" | "throw_statement");
        let mut exits: Vec<_> = descendants_until(body, is_any_function).filter(is_exit).collect();
        if body.kind() != "statement_block" {
            exits = vec![body];
        }
        for node in exits {
            let site = sites.returns.iter().find(|(other, _)| *other == node).and_then(|it| it.1);
            let point = self.exit_point(site, node, node.start_byte());
            match if node == body { Some(body) } else { children(node).pop() } {
                Some(value) => {
                    edits.wrap(value.byte_range(), " $recurtraceCall.exit((", format!("){point})"))
                }
                None => edits.wrap(
                    node.byte_range(),
                    format!("{{ $recurtraceCall.exit(0{point}); "),
                    "}",
                ),
            }
        }
    }

    /// Marks each operand whose getter, iterator or conversion may be traced.
    pub fn mark_operands(&self, objects: &Objects<'t>, edits: &mut Edits) {
        for node in self.function.own_nodes() {
            let implied = objects.implied(self.syntax, node).into_iter();
            let traced = implied.filter(|it| self.choice.traces_any(&it.name));
            let mut operands: Vec<Node> = traced.filter_map(|it| it.operand).collect();
            operands.dedup();
            // Brackets would end a chain of `?.` early.
            for operand in operands.into_iter().filter(|it| !self.syntax.text(*it).contains("?.")) {
                self.mark_after(operand, None, operand, edits);
            }
        }
    }

    /// The mark goes around the last argument, so that it runs after all the others.
    fn mark_call(&self, call: Node, site: Option<SiteId>, edits: &mut Edits) {
        let (Some(list), callee) = (argument_list(call), field(call, "function")) else { return };
        let object = callee.map_or("", |callee| self.syntax.field_text(callee, "object"));
        let is_library = site.is_none() && !object.is_empty();
        match children(list).pop() {
            _ if is_library && object == "Math" => {}
            Some(last) => self.mark_after(last, site, call, edits),
            // A method such as `pop` is common in tight loops, and spreading would slow it.
            None if is_library && callee.is_some_and(|it| last_name(self.syntax, it) != "log") => {}
            None => {
                let point = self.point(site, call, "isWatched()", call.start_byte());
                edits.insert(list.start_byte() + 1, format!("...$recurtraceCall.at([]{point})"));
            }
        }
    }

    fn mark_after(&self, value: Node, site: Option<SiteId>, step: Node, edits: &mut Edits) {
        let spread = children(value).pop().filter(|_| value.kind() == "spread_element");
        let point = self.point(site, step, "isWatched()", step.start_byte());
        edits.wrap(
            spread.unwrap_or(value).byte_range(),
            " $recurtraceCall.at(",
            format!("{point})"),
        );
    }

    fn exit_point(&self, site: Option<SiteId>, node: Node, at: usize) -> String {
        self.point(site, node, "isDetailed", at)
    }

    /// The arguments that follow a value: a site, a line, and the variables at byte `at` while `test` holds.
    fn point(&self, site: Option<SiteId>, node: Node, test: &str, at: usize) -> String {
        let (site, line) = self.place(site, node);
        format!(", {site}, {line}, $recurtraceCall.{test} && {}", self.own_variables(node, at))
    }

    fn place(&self, site: Option<SiteId>, node: Node) -> (u16, u32) {
        self.sites.source.number_and_line(site, line_of(node))
    }

    /// What the code around the body can name.
    fn parameters(&self) -> String {
        self.list(self.function.body, self.function.params.iter().map(|&name| ('p', name)))
    }

    fn own_variables(&self, node: Node, at: usize) -> String {
        let own = self.sites.own_variables(self.number, at).into_iter();
        let own = own.filter(|variable| is_readable(variable, at)).map(|variable| {
            let scope = match variable.lifetime {
                Lifetime::Parameter(_) => 'p',
                _ if may_be_unset(variable) => 'v',
                _ => 'l',
            };
            (scope, variable.name)
        });
        self.list(node, own)
    }

    fn list<'n>(&self, node: Node, variables: impl Iterator<Item = (char, &'n str)>) -> String {
        let (mut names, mut values) = (String::new(), String::new());
        if self.sees_receiver(node) {
            (names, values) = ("rself ".to_owned(), ", this".to_owned());
        }
        for (scope, name) in variables {
            names += &format!("{scope}{name} ");
            values += &format!(", {name}");
        }
        format!("[\"{names}\"{values}]")
    }

    /// An inner `function` has a `this` of its own, and a constructor has none before `super()`.
    fn sees_receiver(&self, node: Node) -> bool {
        let has_own_this = |it: &Node| {
            it.kind() == "class_body" || is_any_function(*it) && it.kind() != "arrow_function"
        };
        let JsFunction { node: function, name, .. } = *self.function;
        self.function.container(self.syntax).is_some()
            && name != "constructor"
            && ancestors(node).find(has_own_this) == Some(function)
    }

    /// The last argument of `begin`, if the function has outer variables.
    fn outer_reader(&self) -> String {
        let at = self.function.body.start_byte();
        let known = self.sites.outer_variables(self.choice, self.number, at);
        let mut outer: Vec<_> =
            known.iter().map(|variable| (variable.name, variable.used)).collect();
        // A helper's `this` may be another object, but the runtime passes over a field that is missing.
        let is_field = |name: &str| name.starts_with("this.");
        outer.retain(|(name, _)| !is_field(name));
        outer.extend(self.sites.outer_uses(self.choice).of(
            &self.sites.source,
            self.choice,
            self.number,
            |_, access| is_field(&access.variable),
        ));
        let (mut names, mut cases) = (String::new(), String::new());
        for (&(name, used), index) in outer.iter().zip(1..) {
            let scope = used.letter(is_field(name));
            let value = if is_field(name) { "this" } else { name };
            names += &format!("{scope}{name} ");
            cases += &format!("$recurtraceIndex === {index} ? {value} : ");
        }
        if outer.is_empty() { names } else { format!(", ($recurtraceIndex) => {cases}\"{names}\"") }
    }
}
