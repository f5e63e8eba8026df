//! The edits that make Java report its lines and variables. `runtime/Call.java` takes them in.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tree_sitter::Node;

use super::bodies::call_variable;
use super::methods::{Method, is_method};
use super::unit::is_type;
use super::variables::{self, is_readable, is_static};
use crate::program::rewrite::{
    Choice, Edits, Syntax, ancestors, children, descendants, descendants_until, field, line_of,
};
use crate::program::sites::{Lifetime, OuterVariable, Routine, SiteMap};
use crate::tree::detail::SiteId;

/// Library methods that neither print nor call back, and that are common in tight loops.
const SILENT: [&str; 10] =
    ["abs", "charAt", "contains", "containsKey", "get", "isEmpty", "length", "max", "min", "size"];

pub(super) fn site_map<'t>(syntax: &'t Syntax, methods: &[Method<'t>]) -> SiteMap<'t> {
    let routine = |method: &Method<'t>| Routine {
        name: method.self_param.unwrap_or(method.name),
        heading_line: line_of(field(method.node, "name").unwrap_or(method.node)),
        body: method.body,
        results: Vec::new(),
    };
    let routines: Vec<_> = methods.iter().map(routine).collect();
    SiteMap::new(syntax, &routines, variables::declarations(syntax, methods))
}

/// Writes the code by which one traced method says where it stands.
#[derive(Clone, Copy)]
pub(super) struct Positions<'a, 't> {
    pub syntax: &'a Syntax<'t>,
    pub sites: &'a SiteMap<'t>,
    pub choice: &'a Choice,
    pub method: &'a Method<'t>,
    pub number: usize,
}

impl<'t> Positions<'_, 't> {
    fn call(&self) -> String {
        call_variable(self.number)
    }

    /// The statements that begin the method.
    pub fn entry(&self) -> String {
        let (Positions { choice, number, method, .. }, call) = (*self, self.call());
        let outer = self.sites.outer_variables(choice, number, method.body.start_byte());
        let outer: Vec<_> = outer.iter().filter_map(|variable| self.outer(variable)).collect();
        let (mut text, mut reader) = (String::new(), "null".to_owned());
        if !outer.is_empty() {
            // A lambda would be shorter, but the first one takes the machine long to set up.
            text = format!(
                " class $RecurtraceOuter{number} implements recurtrace.Variables.Source {{ public recurtrace.Variables read() {{ return {}; }} }}",
                self.list(outer)
            );
            reader = format!("new $RecurtraceOuter{number}()");
        }
        let (entry, last_line) =
            (self.sites.functions[number].entry, method.body.end_position().row + 1);
        let point = self.point(entry, 0, "isDetailed", method.body, method.body.start_byte());
        text += &format!(" {call}.begin({point}, {last_line}, {reader});");
        if method.statements().is_none() {
            text += &format!(" {};", self.at(None, method.body));
        }
        text
    }

    /// What a `catch` around the whole body can still name.
    pub fn parameters(&self) -> String {
        self.own_variables(self.method.body, self.method.body.start_byte())
    }

    /// An expression for a `return` statement, or for the expression that is a lambda's whole body.
    pub fn exit(&self, node: Node) -> String {
        let returns = &self.sites.functions[self.number].returns;
        let site = returns.iter().find(|(other, _)| *other == node).and_then(|(_, site)| *site);
        let point = self.point(site, line_of(node), "isDetailed", node, node.start_byte());
        format!("{}.exit({point})", self.call())
    }

    /// The statement for running off the end.
    pub fn end(&self) -> String {
        let (body, site) = (self.method.body, self.sites.functions[self.number].end);
        let point = self.point(site, 0, "isDetailed", body, body.end_byte() - 1);
        format!(" {}.exit({point}); ", self.call())
    }

    /// Marks each statement that may call, print or collect. Where a statement's mark cannot tell
    /// which call is being made, the call has a mark of its own.
    pub fn mark_steps(&self, is_addition: impl Fn(Node<'t>) -> bool, edits: &mut Edits) {
        let calls = self.sites.functions[self.number].calls.iter();
        let sites: FxHashMap<usize, SiteId> =
            calls.filter_map(|&(call, site)| Some((call.id(), site?))).collect();
        let has_site = |node: Node| sites.contains_key(&node.id());
        let changes_position = |node: Node| {
            has_site(node)
                || matches!(node.kind(), "lambda_expression" | "switch_block")
                || matches!(node.kind(), "assignment_expression" | "update_expression")
        };
        let is_busy = |node: Node| descendants(node).any(changes_position);
        let is_step = |node: &Node<'t>| match node.kind() {
            "method_invocation" => {
                has_site(*node) || !SILENT.contains(&self.syntax.field_text(*node, "name"))
            }
            "object_creation_expression" | "throw_statement" | "lambda_expression" => true,
            "binary_expression" | "assignment_expression"
                if self.syntax.field_text(*node, "operator").starts_with('+')
                    && self.choice.traces_any("toString") =>
            {
                true
            }
            "assignment_expression" => is_addition(*node),
            _ => false,
        };
        let is_other_code = |node: Node| is_method(node) || node.kind() == "class_body";
        let mut statements: BTreeMap<_, (Option<Node>, Vec<Node>)> = BTreeMap::new();
        for step in descendants_until(self.method.body, is_other_code).filter(is_step) {
            let mut around = std::iter::once(step).chain(ancestors(step));
            let statement = around.find(|node| *node == self.method.node || is_statement(*node));
            let statement = statement.filter(|node| *node != self.method.node);
            let key = statement.map(|node| node.start_byte());
            statements.entry(key).or_insert((statement, Vec::new())).1.push(step);
        }
        for (statement, steps) in statements.into_values() {
            let is_repeated = statement.is_none_or(|node| field(node, "body").is_some())
                || statement.is_some_and(|node| node.kind() == "labeled_statement");
            let rivals =
                steps.iter().filter(|it| has_site(**it) || it.kind() == "lambda_expression");
            let is_alone = rivals.count() == 1 && !is_repeated;
            let mut own_call = None;
            for &call in steps.iter().filter(|step| has_site(**step)) {
                let is_plain = is_alone && !children(call).into_iter().any(is_busy);
                let mark = self.at(sites.get(&call.id()).copied(), call);
                if is_plain
                    || !self.mark_call(call, &mark, is_busy, edits) && call.parent() == statement
                {
                    own_call = Some(call);
                }
            }
            if let Some(statement) = statement {
                let mark = self.at(own_call.and_then(|it| sites.get(&it.id()).copied()), statement);
                let is_listed = statement.parent().is_some_and(is_statement_list);
                let (open, close) = if is_listed { ("", "") } else { ("{ ", "}") };
                edits.wrap(statement.byte_range(), format!("{open}{mark}; "), close);
            }
        }
    }

    /// Puts a mark where it runs just before the call does, if there is such a place.
    fn mark_call(
        &self,
        call: Node,
        mark: &str,
        is_busy: impl Fn(Node) -> bool,
        edits: &mut Edits,
    ) -> bool {
        let same = format!("{}.same(", self.call());
        let mut args = field(call, "arguments").map(children).unwrap_or_default();
        // These have no type of their own to pass on.
        args.retain(|arg| {
            !matches!(arg.kind(), "lambda_expression" | "method_reference" | "null_literal")
        });
        let last = &args[args.iter().rposition(|arg| is_busy(*arg)).unwrap_or(0)..];
        // Java's message about a null names where it came from, so a value that cannot be null is best.
        let is_never_null =
            |arg: &&Node| arg.kind() == "binary_expression" || arg.kind().ends_with("literal");
        let may_be_void = call.parent().is_some_and(|parent| match parent.kind() {
            "lambda_expression" => true,
            "for_statement" => field(parent, "condition") != Some(call),
            kind => kind == "expression_statement" && is_statement(parent),
        });
        let receiver = field(call, "object").filter(|&object| {
            let own = self.sites.own_variables(self.number, call.start_byte());
            is_busy(object)
                || may_be_void && own.iter().any(|it| it.name == self.syntax.text(object))
        });
        if let Some(operand) = last.iter().find(is_never_null).or(last.last()).or(receiver.as_ref())
        {
            edits.wrap(operand.byte_range(), format!(" {same}true, "), format!(", {mark})"));
        } else if may_be_void {
            return false;
        } else {
            edits.wrap(call.byte_range(), format!(" {same}{mark}, "), ", true)");
        }
        true
    }

    fn at(&self, site: Option<SiteId>, node: Node) -> String {
        let point = self.point(site, line_of(node), "isWatched()", node, node.start_byte());
        format!("{}.at({point})", self.call())
    }

    /// A site, its line or else `line`, and the variables at byte `at` of `node` while `test` holds.
    fn point(&self, site: Option<SiteId>, line: u32, test: &str, node: Node, at: usize) -> String {
        let (site, line) = self.sites.source.number_and_line(site, line);
        let variables = self.own_variables(node, at);
        format!("{site}, {line}, {}.{test} ? {variables} : null", self.call())
    }

    fn own_variables(&self, node: Node, at: usize) -> String {
        let mut found = Vec::new();
        if !self.method.is_lambda() && !is_static(self.method.node) {
            found.push(("rself".to_owned(), "this".to_owned()));
        }
        for variable in self.sites.own_variables(self.number, at) {
            if is_readable(self.syntax, variable, node, at) {
                let scope =
                    if matches!(variable.lifetime, Lifetime::Parameter(_)) { 'p' } else { 'l' };
                found.push((format!("{scope}{}", variable.name), variable.name.to_owned()));
            }
        }
        self.list(found)
    }

    /// Its name after its scope's letter, and the expression that reads it from a local class.
    fn outer(
        &self,
        &OuterVariable { name, declaration, used }: &OuterVariable,
    ) -> Option<(String, String)> {
        let body = self.method.body;
        let expression = match declaration {
            Some(variable) => is_readable(self.syntax, variable, body, body.start_byte())
                .then(|| name.to_owned())?,
            None => {
                let class = ancestors(body).find(|node| node.kind() == "class_body")?.parent()?;
                is_type(class)
                    .then(|| format!("{}.{name}", self.syntax.field_text(class, "name")))?
            }
        };
        let scope = used.letter(declaration.is_none_or(|it| it.lifetime == Lifetime::Instance));
        Some((format!("{scope}{name}"), expression))
    }

    fn list(&self, variables: Vec<(String, String)>) -> String {
        let names: String = variables.iter().map(|(name, _)| format!("{name} ")).collect();
        let values: String = variables.iter().map(|(_, value)| format!(", {value}")).collect();
        format!("{}.variables(\"{names}\"{values})", self.call())
    }
}

fn is_statement_list(node: Node) -> bool {
    matches!(node.kind(), "block" | "constructor_body" | "switch_block_statement_group")
}

/// Whether another statement can be put before it, with braces around both if need be.
fn is_statement(node: Node) -> bool {
    let Some(parent) = node.parent().filter(|_| node.kind() != "switch_label") else {
        return false;
    };
    match parent.kind() {
        "if_statement" => field(parent, "condition") != Some(node),
        "for_statement" | "enhanced_for_statement" | "while_statement" | "do_statement" => {
            field(parent, "body") == Some(node)
        }
        // In a `switch` that gives a value, what follows an arrow is that value.
        "switch_rule" => ancestors(parent).nth(1).is_some_and(is_statement),
        _ => is_statement_list(parent),
    }
}
