//! Finds a program's functions in its syntax trees, with what each does with numbers.

use rustc_hash::FxHashMap;
use tree_sitter::Node;

use super::choice::Survey;
use super::constants::{Assignment, Expression, Scope, Term};
use super::definition::Definition;
use super::syntax::{Syntax, children, descendants, descendants_until, field, line_of};

const COMPARISONS: [&str; 8] = ["<", "<=", ">", ">=", "==", "===", "!=", "!=="];
pub(in crate::program) const LOOPS: [&str; 9] = [
    "for_statement",
    "while_statement",
    "do_statement",
    "for_range_loop",
    "enhanced_for_statement",
    "for_in_statement",
    "for_expression",
    "while_expression",
    "loop_expression",
];
const CONVERSIONS: [&str; 5] = ["int", "long", "Number", "BigInt", "static_cast"];
/// Methods that give an element of a collection, as brackets do.
const GETTERS: [&str; 4] = ["get", "getOrDefault", "at", "charAt"];
/// A longer expression is no constant that a person wrote, and reading each one would be slow.
const LONGEST_EXPRESSION_BYTES: usize = 400;

/// The nodes that the grammars name differently.
pub(in crate::program) struct NodeKinds {
    /// Each node that declares variables, with its fields for their names and for the value.
    pub declarations: &'static [(&'static str, &'static str, &'static str)],
    /// The node for `a.b`, with its field for `b`.
    pub members: &'static [(&'static str, &'static str)],
    pub element: &'static str,
    /// The node for a call, with its field for the function.
    pub call: (&'static str, &'static str),
    /// Literals that are no numbers.
    pub data: &'static [&'static str],
}

/// `read` gives the function that a node defines. `describe` is also given the function that it is
/// inside, and all of them.
pub(in crate::program) fn survey<'t, F>(
    syntax: &'t Syntax,
    kinds: &NodeKinds,
    read: impl Fn(Node<'t>) -> Option<F>,
    describe: impl Fn(&F, Option<&F>, &[F]) -> Definition,
) -> (Vec<F>, Survey) {
    let reader = Reader { syntax, kinds };
    let (mut functions, mut files) = (Vec::new(), Vec::new());
    let mut scopes: FxHashMap<Option<usize>, Scope> = FxHashMap::default();
    // The functions around the current node, each with where it ends.
    let mut open: Vec<(usize, usize)> = Vec::new();
    for node in syntax.nodes() {
        open.retain(|&(_, end)| end > node.start_byte());
        let current = open.last().map(|&(index, _)| index);
        reader.note(node, scopes.entry(current).or_default());
        if let Some(function) = read(node) {
            scopes.entry(Some(functions.len())).or_default().outer = current;
            open.push((functions.len(), node.end_byte()));
            files.push(syntax.file_of(node));
            functions.push(function);
        }
    }
    let mut definitions = Vec::new();
    for (index, function) in functions.iter().enumerate() {
        let mut scope = scopes.remove(&Some(index)).unwrap_or_default();
        let definition = describe(function, scope.outer.map(|outer| &functions[outer]), &functions);
        let param = |name: &String| Assignment { name: name.clone(), declares: true, value: None };
        scope.assignments.extend(definition.params.iter().map(param));
        definitions.push(Definition { scope, file: files[index], ..definition });
    }
    (functions, Survey { definitions, top_level: scopes.remove(&None).unwrap_or_default() })
}

struct Reader<'a> {
    syntax: &'a Syntax<'a>,
    kinds: &'a NodeKinds,
}

impl<'a> Reader<'a> {
    fn note(&self, node: Node, scope: &mut Scope) {
        self.note_declarations(node, scope);
        if LOOPS.contains(&node.kind()) {
            scope.first_loop.get_or_insert(line_of(node));
        }
        let operator = self.syntax.field_text(node, "operator");
        let (left, right) = (field(node, "left"), field(node, "right"));
        let is_assignment = node.kind().contains("assignment_expr");
        let is_read_into = operator == ">>"
            && self.syntax.text(node).trim_start_matches("std::").starts_with("cin");
        let changed = match node.kind() {
            _ if is_assignment => left,
            _ if is_read_into => right,
            "update_expression" => children(node).pop(),
            "pointer_expression" if operator == "&" => children(node).pop(),
            _ => None,
        };
        if let Some(name) = changed.and_then(|target| self.name(target)) {
            let value = right.filter(|_| is_assignment && matches!(operator, "=" | ""));
            let value = value.and_then(|value| self.expression(value, false));
            scope.assignments.push(Assignment { name: name.to_owned(), declares: false, value });
        }
        scope.divides |= !is_read_into && (operator.starts_with('/') || operator.starts_with(">>"));
        let side = |side: Option<Node>| self.expression(side?, true);
        if COMPARISONS.contains(&operator) {
            scope.comparisons.extend(side(left).zip(side(right)).map(<[_; 2]>::from));
        } else if matches!(operator, "%" | "%=") {
            scope.moduli.extend(side(right));
        }
    }

    fn note_declarations(&self, node: Node, scope: &mut Scope) {
        let fields =
            |node: Node| self.kinds.declarations.iter().find(|(kind, ..)| *kind == node.kind());
        let Some(&(_, name_field, value_field)) = fields(node) else { return };
        let mut cursor = node.walk();
        for target in node.children_by_field_name(name_field, &mut cursor) {
            if fields(target).is_some() || target.kind() == "function_declarator" {
                continue;
            }
            // A pattern declares all of its names, and `rows[MAX]` only the first.
            let is_pattern = target.kind().ends_with("pattern");
            let names = descendants(target).filter(|name| name.kind().contains("identifier"));
            for name in names.take(if is_pattern { usize::MAX } else { 1 }) {
                let value = field(node, value_field).filter(|_| name == target);
                let value = value.and_then(|value| self.expression(value, false));
                let name = self.syntax.text(name).to_owned();
                scope.assignments.push(Assignment { name, declares: true, value });
            }
        }
    }

    /// `LIMIT` for `LIMIT` and for `Settings.LIMIT`.
    fn name(&self, mut node: Node) -> Option<&'a str> {
        while let Some((_, member)) =
            self.kinds.members.iter().find(|(kind, _)| *kind == node.kind())
        {
            node = field(node, member)?;
        }
        node.kind().ends_with("identifier").then(|| self.syntax.text(node))
    }

    fn callee(&self, node: Node) -> Option<&'a str> {
        let (kind, function) = self.kinds.call;
        let callee = field(node, function).filter(|_| node.kind() == kind)?;
        self.name(field(callee, "name").unwrap_or(callee)).or(Some(self.syntax.text(callee)))
    }

    fn expression(&self, node: Node, skips_elements: bool) -> Option<Expression> {
        if node.byte_range().len() > LONGEST_EXPRESSION_BYTES {
            return None;
        } else if node.kind() == "preproc_arg" {
            // The grammar leaves a macro's body as text.
            let text = format!("x = {}\n;", self.syntax.text(node));
            let syntax = Syntax::parse(&text, tree_sitter_cpp::LANGUAGE);
            let value = syntax.nodes().find_map(|node| field(node, "right"))?;
            return Reader { syntax: &syntax, kinds: self.kinds }.expression(value, skips_elements);
        }
        let is_skipped = |node: Node| {
            let is_getter = self.callee(node).is_some_and(|name| GETTERS.contains(&name));
            skips_elements && (node.kind() == self.kinds.element || is_getter)
        };
        let names = descendants_until(node, is_skipped)
            .filter(|part| !is_skipped(node) && part.kind().ends_with("identifier"))
            .map(|name| self.syntax.text(name).to_owned())
            .collect();
        Some(Expression {
            text: self.syntax.flat(node, node.byte_range()),
            terms: self.terms(node),
            names,
        })
    }

    fn terms(&self, expression: Node) -> Vec<Term> {
        let (mut terms, mut waiting) = (Vec::new(), vec![expression]);
        while let Some(node) = waiting.pop() {
            let (kind, operator) = (node.kind(), self.syntax.field_text(node, "operator"));
            let args = field(node, "arguments").map(children).unwrap_or_default();
            match (kind, self.callee(node), &children(node)[..], &args[..]) {
                ("parenthesized_expression" | "cast_expression", _, [.., inner], _) => {
                    waiting.push(*inner)
                }
                ("type_cast_expression", _, [inner, _], _) => waiting.push(*inner),
                (_, Some(name), _, [inner]) if CONVERSIONS.contains(&name) => waiting.push(*inner),
                (_, Some("pow"), _, [base, exponent]) => {
                    terms.push(Term::Operator("**".to_owned()));
                    waiting.extend([*exponent, *base]);
                }
                ("binary_expression", _, [left, right], _) => {
                    terms.push(Term::Operator(operator.to_owned()));
                    waiting.extend([*right, *left]);
                }
                ("unary_expression", _, [operand], _) if operator == "-" => {
                    terms.extend([Term::Operator("-".to_owned()), Term::Number("0".to_owned())]);
                    waiting.push(*operand);
                }
                _ if ["number", "integer_literal", "point_literal"]
                    .iter()
                    .any(|part| kind.contains(part)) =>
                {
                    terms.push(Term::Number(self.syntax.text(node).to_owned()));
                }
                _ if self.kinds.data.contains(&kind) || matches!(kind, "true" | "false") => {
                    terms.push(Term::Data)
                }
                _ => terms
                    .push(self.name(node).map_or(Term::Opaque, |name| Term::Name(name.to_owned()))),
            }
        }
        terms
    }
}
