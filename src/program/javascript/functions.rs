//! Finds the functions of a JavaScript file that have a name, their own or a variable's.

use rustc_hash::FxHashMap;
use tree_sitter::Node;

use super::implied::Objects;
use super::self_passing::{curried, self_param};
use crate::program::rewrite::{
    Definition, Joined, Mention, NodeKinds, Survey, Syntax, Via, ancestors, children, descendants,
    descendants_until, field, survey,
};

pub(super) struct JsFunction<'t> {
    pub node: Node<'t>,
    pub name: &'t str,
    /// The variable or property that it is stored in.
    pub holder: Option<Node<'t>>,
    /// Every name that its parameters bind, except `self_name`.
    pub params: Vec<&'t str>,
    pub body: Node<'t>,
    /// The parameter through which it calls itself, its own or that of the function around it.
    pub self_name: Option<&'t str>,
    syntax: &'t Syntax<'t>,
}

const KINDS: NodeKinds = NodeKinds {
    declarations: &[
        ("variable_declarator", "name", "value"),
        ("field_definition", "property", "value"),
        ("for_in_statement", "left", "value"),
    ],
    members: &[("member_expression", "property")],
    element: "subscript_expression",
    call: ("call_expression", "function"),
    data: &["string", "template_string", "array", "object", "null", "undefined"],
};

/// The grammar counts a comment that follows a block or a statement as part of it. Such comments are
/// hidden from it, so that each node ends where its code does.
pub(super) fn parse(joined: &Joined) -> Syntax<'_> {
    let syntax = Syntax::parse_as(joined, &joined.text, tree_sitter_javascript::LANGUAGE);
    let mut simplified = joined.text.clone();
    for node in syntax.roots().flat_map(|root| descendants(root).skip(1)) {
        let last_first = (0..node.child_count()).rev().filter_map(|index| node.child(index as _));
        for comment in last_first.take_while(|child| child.kind() == "comment") {
            let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
            let blanks: String = syntax.text(comment).bytes().map(blank).collect();
            simplified.replace_range(comment.byte_range(), &blanks);
        }
    }
    if simplified == joined.text {
        return syntax;
    }
    Syntax::parse_as(joined, &simplified, tree_sitter_javascript::LANGUAGE)
}

pub(super) fn find<'t>(syntax: &'t Syntax) -> (Vec<JsFunction<'t>>, Survey) {
    let read = |node| JsFunction::read(syntax, node);
    let objects = Objects::find(syntax);
    let (functions, mut survey) = survey(syntax, &KINDS, read, |function, outer, _| {
        function.describe(syntax, outer, &objects)
    });
    let real_names: FxHashMap<_, _> =
        syntax.nodes().filter_map(|node| renaming(syntax, node)).collect();
    for Definition { mentions, file, .. } in &mut survey.definitions {
        for mention in mentions.iter_mut().filter(|mention| mention.via == Via::Name) {
            if let Some(&name) = real_names.get(&(*file, mention.name.clone())) {
                mention.name = name.to_owned();
            }
        }
    }
    (functions, survey)
}

/// The file and the `g` of `import { f as g }` or `const { f: g } = require(…)`, and the `f`.
fn renaming<'t>(syntax: &Syntax<'t>, node: Node) -> Option<((usize, String), &'t str)> {
    let (name, alias) = match node.kind() {
        "import_specifier" => (field(node, "name")?, field(node, "alias")?),
        "pair_pattern" if is_required(syntax, node.parent()?.parent()?) => {
            (field(node, "key")?, field(node, "value")?)
        }
        _ => return None,
    };
    Some(((syntax.file_of(node), syntax.text(alias).to_owned()), syntax.text(name)))
}

/// Whether a declarator's value is a module.
pub(super) fn is_required(syntax: &Syntax, declarator: Node) -> bool {
    field(declarator, "value")
        .is_some_and(|value| syntax.field_text(value, "function") == "require")
}

pub(super) fn is_any_function(node: Node) -> bool {
    node.is_named() && (node.kind().contains("function") || node.kind() == "method_definition")
}

fn is_named_function(syntax: &Syntax, node: Node) -> bool {
    is_any_function(node)
        && (field(node, "name").is_some()
            || holder_of(node).is_some()
            || self_param(syntax, node).is_some()
            || curried(syntax, node).is_some())
}

/// Whether it is the one argument of a wrapper, as in `memoize(function …)`.
fn wrapper_of(function: Node) -> Option<Node> {
    let list = function
        .parent()
        .filter(|list| list.kind() == "arguments" && list.named_child_count() == 1)?;
    list.parent()
        .filter(|call| field(*call, "function").is_some_and(|callee| callee.kind() == "identifier"))
}

fn holder_of(function: Node) -> Option<Node> {
    let parent = wrapper_of(function).unwrap_or(function).parent()?;
    match parent.kind() {
        "variable_declarator" => field(parent, "name"),
        "assignment_expression" => field(parent, "left"),
        "pair" => field(parent, "key"),
        "field_definition" => field(parent, "property"),
        _ => None,
    }
}

/// `f` for `f` and for `a.b.f`.
pub(super) fn last_name<'a>(syntax: &Syntax<'a>, node: Node) -> &'a str {
    syntax.text(field(node, "property").unwrap_or(node))
}

pub(super) fn bound_names<'a>(syntax: &Syntax<'a>, pattern: Node) -> Vec<&'a str> {
    let is_default =
        |node: Node| node.parent().and_then(|parent| field(parent, "right")) == Some(node);
    let is_name =
        |node: &Node| matches!(node.kind(), "identifier" | "shorthand_property_identifier_pattern");
    let names = descendants_until(pattern, is_default).filter(is_name);
    names
        .filter(|name| *name == pattern || !is_default(*name))
        .map(|name| syntax.text(name))
        .collect()
}

/// The names that a statement declares.
pub(super) fn declared_names<'a>(syntax: &Syntax<'a>, statement: Node) -> Vec<&'a str> {
    let declarators =
        children(statement).into_iter().filter(|part| part.kind() == "variable_declarator");
    declarators
        .filter_map(|one| field(one, "name"))
        .flat_map(|pattern| bound_names(syntax, pattern))
        .collect()
}

impl<'t> JsFunction<'t> {
    pub fn read(syntax: &'t Syntax<'t>, node: Node<'t>) -> Option<JsFunction<'t>> {
        let holder = Some(node).filter(|node| is_any_function(*node)).map(holder_of)?;
        let (self_name, outer_holder) = match curried(syntax, node) {
            Some(name) => (Some(name), node.parent().and_then(holder_of)),
            None => (self_param(syntax, node), None),
        };
        let named = field(node, "name").or(holder).or(outer_holder);
        let name = named.map(|name| last_name(syntax, name)).or(self_name)?;
        let mut params =
            bound_names(syntax, field(node, "parameters").or(field(node, "parameter"))?);
        params.retain(|&param| Some(param) != self_name);
        let body = field(node, "body")?;
        Some(JsFunction { node, name, holder, params, body, self_name, syntax })
    }

    /// Its own nodes, without those of the named functions inside it.
    pub fn own_nodes(&self) -> impl Iterator<Item = Node<'t>> {
        let (syntax, body) = (self.syntax, self.body);
        // An arrow function's body may itself be a function.
        let is_other = is_named_function(syntax, body);
        descendants_until(body, move |node| is_named_function(syntax, node))
            .take_while(move |_| !is_other)
    }

    /// Whether a keyword such as `async`, `static` or `*` stands before it.
    pub fn is(&self, keyword: &str) -> bool {
        let mut cursor = self.node.walk();
        self.node.children(&mut cursor).any(|part| part.kind() == keyword)
    }

    pub fn is_wrapped(&self) -> bool {
        wrapper_of(self.node).is_some()
    }

    /// The class or object that it is a member of.
    pub fn container(&self, syntax: &Syntax<'t>) -> Option<&'t str> {
        if let Some(object) = self.holder.and_then(|holder| field(holder, "object")) {
            return Some(syntax.text(object));
        }
        let members = ancestors(self.node)
            .take(2)
            .find(|node| matches!(node.kind(), "class_body" | "object"))?;
        let named = ancestors(members).take(2).find_map(|node| field(node, "name"));
        Some(named.map_or("", |name| syntax.text(name)))
    }

    fn describe(
        &self,
        syntax: &Syntax<'t>,
        outer: Option<&Self>,
        objects: &Objects<'t>,
    ) -> Definition {
        let container = self.container(syntax);
        let mut mentions: Vec<_> =
            self.own_nodes().flat_map(|node| mentions_in(syntax, node)).collect();
        mentions
            .retain(|mention| mention.via != Via::Name || !self.params.contains(&&*mention.name));
        let alias = self
            .holder
            .filter(|holder| holder.kind() == "identifier")
            .map(|holder| syntax.text(holder));
        for mention in mentions.iter_mut().filter(|mention| Some(&*mention.name) == alias) {
            mention.name = self.name.to_owned();
        }
        let implied = self.own_nodes().flat_map(|node| objects.implied(syntax, node));
        mentions.extend(implied.map(|it| Mention::implied(it.name)));
        mentions.retain(|mention| Some(&*mention.name) != self.self_name);
        mentions.extend(self.self_name.map(|_| Mention::implied(self.name)));
        Definition {
            name: self.name.to_owned(),
            params: self.params.iter().map(|&name| name.to_owned()).collect(),
            owner: container.or(outer.map(|outer| outer.name)).unwrap_or("a function").to_owned(),
            fewest_args: 0,
            most_args: None,
            signature: Some(super::parameters::signature(syntax, self.node)),
            node_params: super::parameters::nodes(syntax, self.node),
            needs_receiver: container.is_some()
                && !(self.node.kind() == "function_expression"
                    && field(self.node, "name").is_some()),
            is_local: ancestors(self.node).any(is_any_function),
            replaces_namesake: ancestors(self.node)
                .filter(|it| it.kind() != "variable_declarator")
                .take(2)
                .any(|it| matches!(it.kind(), "program" | "class_body"))
                && !ancestors(self.node).any(is_any_function)
                && !self.is("set")
                && !self.is("static"),
            mentions,
            ..Definition::default()
        }
    }
}

pub(super) fn mentions_in(syntax: &Syntax, call: Node) -> Vec<Mention> {
    let Some((callee, list)) = field(call, "function").zip(field(call, "arguments")) else {
        return Vec::new();
    };
    let mention = |node, via| Mention { name: last_name(syntax, node).to_owned(), args: None, via };
    let called = match (field(callee, "object"), last_name(syntax, callee)) {
        (None, _) => mention(callee, Via::Name),
        (Some(function), "call" | "apply" | "bind") => mention(function, Via::Other),
        (Some(object), _) => {
            mention(callee, if object.kind() == "this" { Via::This } else { Via::Other })
        }
    };
    let passed = children(list)
        .into_iter()
        .filter(|arg| matches!(arg.kind(), "identifier" | "member_expression"));
    std::iter::once(called).chain(passed.map(|arg| mention(arg, Via::Other))).collect()
}
