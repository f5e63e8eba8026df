//! Finds the functions of a C or C++ file, and the lambdas that have a name.

use rustc_hash::FxHashMap;
use tree_sitter::Node;

use super::declarators::{declarators, declared_name, is_c, is_class, layers};
use crate::program::rewrite::{
    Definition, Edits, Mention, NodeKinds, Size, Survey, Syntax, Via, ancestors, children,
    descendants, descendants_until, field, survey,
};
use crate::program::source::words;

pub(in crate::program) struct CFunction<'t> {
    /// The `function_definition` or `lambda_expression`.
    pub node: Node<'t>,
    /// Its unqualified name.
    pub name: Node<'t>,
    /// The declarator that holds its parameters, which a lambda may lack.
    pub signature: Option<Node<'t>>,
    pub body: Node<'t>,
    pub params: Vec<Param<'t>>,
    /// It ends in `...`, which cannot be passed on.
    pub is_variadic: bool,
}

pub(in crate::program) struct Param<'t> {
    pub name: Node<'t>,
    /// The declaration with its type, and its own declarator there. Old C may give none.
    pub declared: Option<(Node<'t>, Node<'t>)>,
}

impl Param<'_> {
    /// How many `*` and `[]` it is declared with.
    pub fn stars(&self, syntax: &Syntax) -> usize {
        self.declared.map_or(0, |(_, it)| syntax.text(it).matches(['*', '[']).count())
    }
}

const KINDS: NodeKinds = NodeKinds {
    declarations: &[
        ("declaration", "declarator", "value"),
        ("init_declarator", "declarator", "value"),
        ("field_declaration", "declarator", "default_value"),
        ("for_range_loop", "declarator", "value"),
        ("enumerator", "name", "value"),
        ("preproc_def", "name", "value"),
    ],
    members: &[("field_expression", "field"), ("qualified_identifier", "name")],
    element: "subscript_expression",
    call: ("call_expression", "function"),
    data: &["string_literal", "char_literal", "null"],
};

pub(in crate::program) fn find<'t>(syntax: &'t Syntax) -> (Vec<CFunction<'t>>, Survey) {
    let read = |node| CFunction::read(syntax, node);
    let (functions, mut survey) =
        survey(syntax, &KINDS, read, |function, outer, _| function.describe(syntax, outer));
    let macros = syntax.nodes().filter(|node| node.kind() == "preproc_function_def");
    let macros: FxHashMap<&str, &str> = macros
        .map(|node| (syntax.field_text(node, "name"), syntax.field_text(node, "value")))
        .collect();
    // A macro may call any function that it names.
    for Definition { mentions, .. } in &mut survey.definitions {
        let names = mentions
            .iter()
            .filter_map(|mention| macros.get(&*mention.name))
            .flat_map(|body| words(body));
        let more: Vec<_> = names
            .map(|(_, name)| Mention { name: name.to_owned(), args: None, via: Via::Other })
            .collect();
        mentions.extend(more);
    }
    (functions, survey)
}

/// Overloads share a number, since the rewriter cannot tell which of them a call is of.
pub(in crate::program) fn name_number(
    syntax: &Syntax,
    functions: &[CFunction],
    name: &str,
) -> usize {
    functions.iter().position(|function| syntax.text(function.name) == name).unwrap_or_default()
}

/// What `recurtrace_enter` is given: the function's index, and above that its name's number.
pub(in crate::program) fn entry_code(
    syntax: &Syntax,
    functions: &[CFunction],
    index: usize,
) -> usize {
    name_number(syntax, functions, syntax.text(functions[index].name)) << 16 | index
}

/// The variable that a lambda is stored in, perhaps through a helper such as a Y combinator.
fn lambda_name(lambda: Node) -> Option<Node> {
    let mut holder = lambda.parent()?;
    if holder.kind() == "argument_list" && holder.named_child_count() == 1 {
        holder = holder.parent()?;
        holder = if holder.kind() == "call_expression" { holder.parent()? } else { holder };
    }
    match holder.kind() {
        "init_declarator" => declared_name(field(holder, "declarator")?),
        "assignment_expression" => field(holder, "left").filter(|name| name.kind() == "identifier"),
        _ => None,
    }
}

pub(in crate::program) fn is_function(node: Node) -> bool {
    node.kind() == "function_definition"
        || node.kind() == "lambda_expression" && lambda_name(node).is_some()
}

impl<'t> CFunction<'t> {
    fn read(syntax: &Syntax, node: Node<'t>) -> Option<CFunction<'t>> {
        let (name, signature) = match node.kind() {
            "lambda_expression" => (lambda_name(node)?, field(node, "declarator")),
            "function_definition" => {
                let declarator = field(node, "declarator")?;
                let signature = layers(declarator)
                    .filter(|layer| layer.kind() == "function_declarator")
                    .last()?;
                (declared_name(signature)?, Some(signature))
            }
            _ => return None,
        };
        let body = field(node, "body").filter(|body| {
            body.kind() == "compound_statement" && syntax.text(*body).ends_with('}')
        })?;
        let list = signature.and_then(|signature| field(signature, "parameters"));
        let param = |param: Node<'t>| match field(param, "declarator") {
            Some(declarator) => Some(Param {
                name: declared_name(declarator)?,
                declared: Some((param, declarator)),
            }),
            None if param.kind() == "identifier" => Some(old_style_param(syntax, node, param)),
            // In C a parameter has a name, so the `n` of `f(n)` is one. In C++ it is a type.
            None => field(param, "type")
                .filter(|word| word.kind() == "type_identifier" && is_c(node))
                .map(|name| old_style_param(syntax, node, name)),
        };
        let params = list.map(children).unwrap_or_default().into_iter().filter_map(param).collect();
        let is_variadic = list
            .is_some_and(|list| syntax.text(list).trim_end_matches([')', ' ']).ends_with("..."));
        let mut function = CFunction { node, name, signature, body, params, is_variadic };
        if function.self_param(syntax).is_some() {
            function.params.retain(|param| Some(param.name) != first_param_name(list));
        }
        Some(function)
    }

    pub fn is_c(&self) -> bool {
        is_c(self.node)
    }

    pub fn is_lambda(&self) -> bool {
        self.node.kind() == "lambda_expression"
    }

    /// The `self` of `[](auto self, int n) { self(self, n - 1); }`.
    pub fn self_param<'s>(&self, syntax: &Syntax<'s>) -> Option<&'s str> {
        let list = field(self.signature.filter(|_| self.is_lambda())?, "parameters");
        let name = syntax.text(first_param_name(list)?);
        let is_called = |node: Node| {
            node.kind() == "call_expression" && syntax.field_text(node, "function") == name
        };
        (syntax.text(*children(list?).first()?).contains("auto")
            && descendants(self.body).any(is_called))
        .then_some(name)
    }

    /// Its text before its body.
    pub fn heading<'s>(&self, syntax: &Syntax<'s>) -> &'s str {
        &syntax.source[self.node.start_byte()..self.body.start_byte()]
    }

    /// Keeps `__func__` as it was, in a body that is moved into another function.
    pub fn keep_own_name(&self, syntax: &Syntax, edits: &mut Edits) {
        let is_own_name = |node: &Node| matches!(syntax.text(*node), "__func__" | "__FUNCTION__");
        for node in self.own_nodes().filter(is_own_name) {
            edits.replace(node.byte_range(), format!("\"{}\"", syntax.text(self.name)));
        }
    }

    /// Its own nodes, without those of the functions defined inside it.
    pub fn own_nodes(&self) -> impl Iterator<Item = Node<'t>> {
        descendants_until(self.body, is_function)
    }

    /// The `return` statements that give a value, without those of any lambda.
    pub fn value_returns(&self) -> impl Iterator<Item = Node<'t>> {
        let nodes = descendants_until(self.body, |node| {
            is_function(node) || node.kind() == "lambda_expression"
        });
        nodes
            .filter(|node| node.kind() == "return_statement")
            .filter_map(|node| children(node).pop())
    }

    /// The class that it is written in, or is qualified by.
    pub fn class<'s>(&self, syntax: &Syntax<'s>) -> Option<&'s str> {
        let qualified = self.name.parent().and_then(|parent| field(parent, "scope"));

        let class = qualified.or_else(|| field(ancestors(self.node).find(is_class)?, "name"))?;
        syntax.text(class).split('<').next()
    }

    fn describe(&self, syntax: &Syntax, outer: Option<&Self>) -> Definition {
        let name = syntax.text(self.name);
        let outer = outer.map(|outer| syntax.text(outer.name));
        let list = self.signature.and_then(|signature| field(signature, "parameters"));
        let all = list
            .filter(|list| syntax.text(*list).replace(' ', "") != "(void)")
            .map(children)
            .unwrap_or_default();
        let is_open =
            self.is_variadic || all.iter().any(|param| param.kind().starts_with("variadic"));
        let own_name = self.self_param(syntax);
        let mut mentions: Vec<_> =
            self.own_nodes().flat_map(|node| mentions_in(syntax, node)).collect();
        for mention in mentions.iter_mut().filter(|mention| Some(&*mention.name) == own_name) {
            (mention.name, mention.args) = (name.to_owned(), None);
        }
        let stars: Vec<_> =
            self.params.iter().map(|it| (syntax.text(it.name), it.stars(syntax))).collect();
        // Where a parameter has no name, the places of the others are not known.
        let positions = (0..stars.len()).filter(|_| stars.len() == all.len());
        let is_node = |param: &&Param| {
            let kind = param.declared.map_or("", |(it, _)| syntax.field_text(it, "type"));
            param.stars(syntax) == 1 && kind.trim_start_matches("struct").trim() == "Node"
        };
        let nodes = self.params.iter().filter(is_node);
        Definition {
            name: name.to_owned(),
            size_params: positions.filter_map(|at| Some((at, Size::of(&stars, at)?))).collect(),
            node_params: nodes.map(|param| syntax.text(param.name).to_owned()).collect(),
            params: self.params.iter().map(|param| syntax.text(param.name).to_owned()).collect(),
            owner: outer.or(self.class(syntax)).unwrap_or_default().to_owned(),
            fewest_args: self.fewest_args(syntax, &all),
            most_args: (!is_open).then_some(all.len()),
            signature: None,
            needs_receiver: false,
            is_local: outer.is_some(),
            mentions,
            ..Definition::default()
        }
    }

    /// Defaults may be given where it is declared, and not where it is defined.
    fn fewest_args(&self, syntax: &Syntax, params: &[Node]) -> usize {
        let required = |params: &[Node]| {
            params.iter().filter(|param| !param.kind().starts_with(['o', 'v'])).count()
        };
        let name = syntax.text(self.name);
        let uses = syntax.seen_from(syntax.file_of(self.node)).flat_map(|file| {
            let found = syntax.file_text(file).match_indices(name).take(20);
            found.map(move |(at, _)| (file, syntax.files[file].bytes.start + at))
        });
        let declarations = uses.filter_map(|(file, at)| {
            let parent =
                syntax.root_of(file).descendant_for_byte_range(at, at + name.len())?.parent()?;
            let others = children(
                field(parent, "parameters")
                    .filter(|_| syntax.field_text(parent, "declarator") == name)?,
            );
            (others.len() == params.len()).then(|| required(&others))
        });
        declarations.fold(required(params), usize::min)
    }
}

fn first_param_name(list: Option<Node>) -> Option<Node> {
    declared_name(field(*children(list?).first()?, "declarator")?)
}

fn old_style_param<'t>(syntax: &Syntax, function: Node<'t>, name: Node<'t>) -> Param<'t> {
    let declarations = children(function).into_iter().filter(|child| child.kind() == "declaration");
    let mut all = declarations.flat_map(|declaration| {
        declarators(declaration).into_iter().map(move |one| (declaration, one))
    });
    let is_its = |(_, declarator): &(Node, Node)| {
        declared_name(*declarator).is_some_and(|other| syntax.text(other) == syntax.text(name))
    };
    Param { name, declared: all.find(is_its) }
}

pub(in crate::program) fn mentions_in(syntax: &Syntax, call: Node) -> Vec<Mention> {
    let Some((callee, list)) = field(call, "function").zip(field(call, "arguments")) else {
        return Vec::new();
    };
    let (name, via) = match callee.kind() {
        "field_expression" if syntax.field_text(callee, "argument") == "this" => {
            (field(callee, "field"), Via::This)
        }
        "field_expression" => (field(callee, "field"), Via::Other),
        "qualified_identifier" if syntax.field_text(callee, "scope") == "std" => (None, Via::Other),
        _ => (declared_name(callee), Via::Name),
    };
    let args = children(list);
    let called = name.map(|name| Mention {
        name: syntax.text(name).to_owned(),
        args: Some(args.len()),
        via,
    });
    let passed = args.iter().filter(|arg| arg.kind() == "identifier");
    let passed = passed.map(|arg| Mention {
        name: syntax.text(*arg).to_owned(),
        args: None,
        via: Via::Other,
    });
    called.into_iter().chain(passed).collect()
}

/// Whether one of the wanted functions is called anywhere in `node`.
pub(in crate::program) fn calls_any(
    syntax: &Syntax,
    node: Node,
    is_wanted: impl Fn(&str) -> bool,
) -> bool {
    let mut mentions = descendants(node).flat_map(|node| mentions_in(syntax, node));
    mentions.any(|mention| mention.args.is_some() && is_wanted(&mention.name))
}
