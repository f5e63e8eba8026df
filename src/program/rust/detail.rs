//! The edits that make Rust report its lines, variables and work. `runtime/calls.rs` takes them in.

use rustc_hash::FxHashSet;
use tree_sitter::Node;

use super::functions::{Function, mentions_in};
use super::optional::{Pieces, Reading};
use super::{RUNTIME, output, results, variables};
use crate::program::rewrite::{
    Choice, Edits, Syntax, ancestors, descendants, descendants_until, field, line_of,
};
use crate::program::sites::{
    Construct, FunctionSites, Lifetime, OuterVariable, Routine, SiteMap, Use, construct,
};
use crate::program::source::words;
use crate::tree::detail::SiteId;

/// The variable that holds the runtime's `Call`.
pub(super) const CALL: &str = "recurtrace_call";

const PRINTING: &str = "panic! print! println! write write! write_all writeln!";
/// Methods that run a closure once for each item, if they are an iterator's.
const ITERATING: &str = "all any filter filter_map find flat_map fold for_each map position reduce";
const MAKING_ITERATORS: &str =
    "bytes chars chunks drain into_iter iter iter_mut keys lines values windows";

pub(super) fn site_map<'t>(syntax: &'t Syntax, functions: &[Function<'t>]) -> SiteMap<'t> {
    let routine = |function: &Function<'t>| Routine {
        name: function.name,
        heading_line: line_of(field(function.node, "name").unwrap_or(function.node)),
        body: function.body,
        results: results::find(syntax, function.body, function.result.is_some()),
    };
    let routines: Vec<_> = functions.iter().map(routine).collect();
    SiteMap::new(syntax, &routines, variables::declarations(syntax, functions))
}

fn is_listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

pub(super) fn count_passes(syntax: &Syntax, sites: &FunctionSites, edits: &mut Edits) {
    let closure_body = |&(call, _): &(_, _)| {
        let Construct::Call { receiver, name, mut args } = construct(syntax, call) else {
            return None;
        };
        let chain = syntax.text(receiver.filter(|_| is_listed(ITERATING, syntax.text(name)))?);
        let is_iterator = chain.starts_with('(') && chain.contains("..")
            || words(chain).any(|(_, word)| is_listed(MAKING_ITERATORS, word));
        field(args.pop().filter(|last| is_iterator && last.kind() == "closure_expression")?, "body")
    };
    for body in sites.calls.iter().filter_map(closure_body).chain(sites.loop_bodies.iter().copied())
    {
        edits.wrap(body.byte_range(), format!("{{ {RUNTIME}::pass(); "), " }");
    }
}

/// A variable to record: its scope's letter and its name, how it is read, and where it is declared.
type Variable = (String, String, usize);

/// Writes the code by which one traced function says where it stands.
pub(super) struct Positions<'a, 't> {
    pub syntax: &'a Syntax<'t>,
    pub sites: &'a SiteMap<'t>,
    pub choice: &'a Choice,
    pub pieces: &'a Pieces,
    pub function: &'a Function<'t>,
    pub number: usize,
}

impl<'t> Positions<'_, 't> {
    /// The statements that begin the function.
    pub fn entry(&self) -> String {
        let (body, site) = (self.function.body, self.sites.functions[self.number].entry);
        let (at, last_line) = (body.start_byte(), body.end_position().row + 1);
        let all = self.list(self.variables(at, Use::Read), body, at);
        let watched = self.list(self.own_variables(at), body, at);
        format!(
            "{CALL}.begin({}, {last_line}, {all}); let _recurtrace_watch = {CALL}.watch({watched}); ",
            self.place(site, body)
        )
    }

    /// For a place where the function returns, once its value is known.
    pub fn exit(&self, node: Node) -> String {
        let returns = &self.sites.functions[self.number].returns;
        let site = returns.iter().find(|(other, _)| *other == node).and_then(|(_, site)| *site);
        self.point("exit", site, node, node.start_byte())
    }

    pub fn end(&self) -> String {
        let (body, site) = (self.function.body, self.sites.functions[self.number].end);
        self.point("exit", site, body, body.end_byte() - 1)
    }

    /// Marks each expression that may call, print or collect. If calls are made while its operands are
    /// worked out, it is marked again after the last of them.
    pub fn mark_steps(&self, edits: &mut Edits) {
        let calls = &self.sites.functions[self.number].calls;
        let with_sites: FxHashSet<_> =
            calls.iter().filter(|it| it.1.is_some()).map(|it| it.0.id()).collect();
        let is_step = |&node: &Node<'t>| {
            let is_traced = |it: Node| {
                mentions_in(self.syntax, it, "").iter().any(|it| self.choice.traces_any(&it.name))
            };
            with_sites.contains(&node.id())
                || output::addition(self.syntax, node).is_some()
                || match construct(self.syntax, node) {
                    Construct::Call { name, .. } => {
                        is_listed(PRINTING, self.syntax.text(name)) || is_traced(node)
                    }
                    _ => node.kind() == "macro_invocation" && descendants(node).any(is_traced),
                }
        };
        for step in self.function.own_nodes().filter(is_step) {
            let site = calls.iter().find(|(call, _)| *call == step).and_then(|(_, site)| *site);
            let (mark, piece) =
                (|| self.point("at", site, step, step.start_byte()), self.pieces.add(None));
            edits.wrap(
                step.byte_range(),
                piece.text(format!(" {}.then(", mark())),
                piece.text(")"),
            );
            let inner = descendants_until(step, |node| {
                node.kind() == "closure_expression" || with_sites.contains(&node.id())
            });
            if let Some(last) = inner.skip(1).filter(|node| with_sites.contains(&node.id())).last()
            {
                let piece = self.pieces.add(None);
                let (before, after) = (format!(" {RUNTIME}::first("), format!(", {})", mark()));
                edits.wrap(last.byte_range(), piece.text(before), piece.text(after));
            }
        }
    }

    /// Lets a panic, which may come between two marks, find the locals of each open call.
    pub fn watch_locals(&self, edits: &mut Edits) {
        for node in results::returning_nodes(self.function.body) {
            let (pattern, at) = match (node.kind(), field(node, "pattern"), field(node, "body")) {
                ("let_declaration", Some(pattern), _) => (pattern, node.end_byte()),
                ("for_expression", Some(pattern), Some(body)) => (pattern, body.start_byte() + 1),
                _ => continue,
            };
            let mut declared = self.own_variables(at);
            declared.retain(|(_, _, start)| pattern.byte_range().contains(start));
            let list = self.list(declared, node, at);
            edits.insert(at, format!(" let _recurtrace_watch = {CALL}.watch({list});"));
        }
    }

    fn place(&self, site: Option<SiteId>, node: Node) -> String {
        let (site, line) = self.sites.source.number_and_line(site, line_of(node));
        format!("{site}, {line}")
    }

    /// A call of one of the runtime's methods, with the variables at byte `at` of `node`.
    fn point(&self, method: &str, site: Option<SiteId>, node: Node, at: usize) -> String {
        let list = self.list(self.variables(at, Use::Lent), node, at);
        format!("{CALL}.{method}({}, {list})", self.place(site, node))
    }

    fn own_variables(&self, at: usize) -> Vec<Variable> {
        let receiver =
            self.function.has_receiver.then(|| ("rself".to_owned(), "&self".to_owned(), 0));
        let own = self.sites.own_variables(self.number, at).into_iter().map(|it| {
            let scope = if matches!(it.lifetime, Lifetime::Parameter(_)) { 'p' } else { 'l' };
            (format!("{scope}{}", it.name), format!("&{}", it.name), it.node.start_byte())
        });
        receiver.into_iter().chain(own).filter(|(name, ..)| !name.contains("recurtrace_")).collect()
    }

    /// Those from outside the function come last, if they are used at least so.
    fn variables(&self, at: usize, least: Use) -> Vec<Variable> {
        let outer = self.sites.outer_variables(self.choice, self.number, at).into_iter();
        let describe = |OuterVariable { name, declaration, used }| {
            let (scope, reading) = match declaration {
                None => ('f', format!("&{name}")),
                Some(it) if it.node.kind() == "const_item" => ('u', format!("&{name}")),
                Some(_) => ('s', format!("recurtrace_static!({name})")),
            };
            let scope = if used == Use::Changed { scope } else { 'u' };
            (format!("{scope}{name}"), reading, declaration.map_or(0, |it| it.node.start_byte()))
        };
        let mut all = self.own_variables(at);
        all.extend(outer.filter(|it| it.used >= least).map(describe));
        all
    }

    /// The names and the values. A `move` closure would take what it reads, and drop that too early.
    fn list(&self, variables: Vec<Variable>, node: Node, at: usize) -> String {
        let around: Vec<_> = std::iter::once(node).chain(ancestors(node)).collect();
        let block = around.iter().find(|it| matches!(it.kind(), "block" | "match_arm"));
        let closures: Vec<_> =
            around[1..].iter().filter(|it| it.kind() == "closure_expression").collect();
        let (mut names, mut values) = (String::new(), String::new());
        for (name, value, variable) in variables {
            let mut capturing = closures.iter().filter(|it| variable < it.start_byte()).peekable();
            let is_captured = capturing.peek().is_some();
            if capturing.any(|closure| self.syntax.text(**closure).starts_with("move")) {
                continue;
            }
            let rest_of_block = at..block.map_or(at, |block| block.end_byte());
            let piece = self.pieces.add(Some(Reading { variable, rest_of_block, is_captured }));
            names += &piece.text(format_args!("{name} "));
            values += &piece.text(format_args!("{value}, "));
        }
        format!("\"{names}\", &[{values}]")
    }
}
