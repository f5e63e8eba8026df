//! Finds the constructors and operators that C++ code may run without calling them by name.
//!
//! Tracing every `operator<` on trial would make a sort slow. So an operand counts only if it is
//! declared with one of the program's own classes.

use rustc_hash::{FxHashMap, FxHashSet};
use tree_sitter::Node;

use super::constructors::initializers;
use crate::program::c::declarators::{declarators, declared_name, is_class};
use crate::program::c::functions::{CFunction, mentions_in};
use crate::program::rewrite::{Mention, Survey, Syntax, children, descendants, field};
use crate::program::source::words;

/// How many parts of an operand are looked at, so that a long chain of `<<` is not read again and again.
const MOST_PARTS: usize = 16;

pub(super) fn add_mentions(syntax: &Syntax, functions: &[CFunction], survey: &mut Survey) {
    let objects = Objects::find(syntax);
    for (function, definition) in functions.iter().zip(&mut survey.definitions) {
        let initializing = || initializers(function).into_iter().flat_map(descendants);
        let mut names: Vec<String> =
            initializing().flat_map(|node| mentions_in(syntax, node)).map(|it| it.name).collect();
        for node in initializing().chain(function.own_nodes()) {
            names.extend(objects.constructed(node, function).into_iter().map(str::to_owned));
            names.extend(objects.operator(node, function));
        }
        definition.mentions.extend(names.into_iter().map(Mention::implied));
    }
}

struct Objects<'s> {
    syntax: &'s Syntax<'s>,
    /// Each class, with the text that names its bases.
    classes: FxHashMap<&'s str, &'s str>,
    /// For a variable or a function, the classes that any declaration of that name mentions.
    held: FxHashMap<&'s str, FxHashSet<&'s str>>,
}

impl<'s> Objects<'s> {
    fn find(syntax: &'s Syntax) -> Self {
        let mut objects =
            Objects { syntax, classes: FxHashMap::default(), held: FxHashMap::default() };

        for class in syntax.nodes().filter(is_class).filter(|it| field(*it, "body").is_some()) {
            let bases = children(class).into_iter().find(|it| it.kind() == "base_class_clause");
            let bases = bases.map_or("", |bases| syntax.text(bases));
            objects.classes.insert(syntax.field_text(class, "name"), bases);
        }
        for node in syntax.nodes() {
            let Some(kind) = field(node, "type").map(|kind| syntax.text(kind)) else { continue };
            for declarator in declarators(node) {
                let classes = match field(declarator, "value").or(field(node, "right")) {
                    Some(value) if kind == "auto" => objects.classes_of(value, None),
                    _ => objects.named_in(kind).collect(),
                };
                if let Some(name) = declared_name(declarator) {
                    objects.held.entry(syntax.text(name)).or_default().extend(classes);
                }
            }
        }
        objects
    }

    fn named_in(&self, text: &'s str) -> impl Iterator<Item = &'s str> {
        words(text).map(|(_, word)| word).filter(|word| self.classes.contains_key(word))
    }

    /// The classes that an expression may be of, point to or hold. `own` is that of `this`.
    fn classes_of(&self, expression: Node, own: Option<&'s str>) -> Vec<&'s str> {
        let (mut found, mut waiting) = (Vec::new(), vec![expression]);
        for _ in 0..MOST_PARTS {
            let Some(node) = waiting.pop() else { break };
            let text = self.syntax.text(node);
            let inner =
                ["field", "function", "name", "argument"].iter().find_map(|it| field(node, it));
            match node.kind() {
                "this" => found.extend(own),
                "identifier" | "field_identifier" => {
                    found.extend(self.named_in(text));
                    found.extend(self.held.get(text).into_iter().flatten());
                }
                "parenthesized_expression" | "binary_expression" => waiting.extend(children(node)),
                _ => waiting.extend(inner),
            }
        }
        found
    }

    /// The classes whose constructors a node may run.
    fn constructed(&self, node: Node, function: &CFunction) -> Vec<&'s str> {
        let syntax = self.syntax;
        let is_made = |declarator: &Node| !syntax.text(*declarator).starts_with(['*', '&']);
        match (node.kind(), field(node, "function")) {
            ("new_expression", _) => self.named_in(syntax.field_text(node, "type")).collect(),
            ("declaration", _) if declarators(node).iter().any(is_made) => {
                self.named_in(syntax.field_text(node, "type")).take(1).collect()
            }
            (_, Some(callee)) if syntax.field_text(callee, "field").starts_with("emplace") => {
                let list = field(callee, "argument").unwrap_or(callee);
                self.classes_of(list, function.class(syntax))
            }
            (_, Some(callee))
                if syntax.text(callee).trim_start_matches("std::").starts_with("make_") =>
            {
                self.named_in(syntax.text(callee)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The name of the operator that a node may run.
    fn operator(&self, node: Node, function: &CFunction) -> Option<String> {
        let (symbol, operands) = match node.kind() {
            "binary_expression"
            | "assignment_expression"
            | "unary_expression"
            | "update_expression" => (self.syntax.field_text(node, "operator"), children(node)),
            "subscript_expression" => ("[]", vec![field(node, "argument")?]),
            "call_expression" => ("()", vec![field(node, "function")?]),
            _ => return None,
        };
        let (name, own) = (format!("operator{symbol}"), function.class(self.syntax));
        let mut classes = operands.into_iter().flat_map(|operand| self.classes_of(operand, own));
        // An operator that applies its symbol to a field of another class runs that class's operator.
        if self.syntax.text(function.name).replace(' ', "") == name {
            let params =
                function.signature.map_or("", |it| self.syntax.field_text(it, "parameters"));
            let bases = own.and_then(|own| self.classes.get(own)).copied().unwrap_or_default();
            let takes: Vec<_> =
                self.named_in(params).chain(self.named_in(bases)).chain(own).collect();
            return classes.any(|class| takes.contains(&class)).then_some(name);
        }
        classes.next().map(|_| name)
    }
}
