//! What a C or C++ file declares and defines for the linker.

use rustc_hash::FxHashSet;
use tree_sitter::Node;

use super::declarators::{declarators, is_class, layers};
use crate::program::rewrite::{Syntax, ancestors, children, descendants_until, field};
use crate::program::source::has_word;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Symbol {
    /// The class that it is a member of, or nothing.
    class: String,
    name: String,
    /// The text of its parameters without spaces, which tells overloads apart.
    params: String,
}

#[derive(Default)]
pub(super) struct Symbols {
    pub defined: FxHashSet<Symbol>,
    /// The names that are declared, and those that are defined, each with its class.
    declared_names: FxHashSet<(String, String)>,
    defined_names: FxHashSet<(String, String)>,
}

impl Symbol {
    fn key(&self) -> (String, String) {
        (self.class.clone(), self.name.clone())
    }

    /// `words` are the linker's, such as `Tree::size(Node*)` or `vtable for Tree`.
    pub fn is_named_by(&self, words: &str) -> bool {
        let name = words.split('(').next().unwrap_or(words);
        let is_operator = self.name.starts_with("operator") && words.contains(&self.name);
        (self.class.is_empty() || has_word(name, &self.class))
            && (is_operator
                || has_word(name, self.name.trim_start_matches('~'))
                || !self.class.is_empty() && name.contains(" for "))
    }
}

impl Symbols {
    pub fn of(syntax: &Syntax) -> Symbols {
        let mut symbols = Symbols::default();
        for node in descendants_until(syntax.root(), |node| node.kind() == "compound_statement") {
            if !matches!(node.kind(), "function_definition" | "declaration" | "field_declaration") {
                continue;
            }
            let has = |word: &str| children(node).iter().any(|part| syntax.text(*part) == word);
            for declarator in declarators(node) {
                let Some((symbol, is_function)) = read(syntax, node, declarator) else { continue };
                let is_definition = match node.kind() {
                    "function_definition" => true,
                    "field_declaration" if !is_function && !has("static") => continue,
                    "field_declaration" => field(node, "default_value").is_some(),
                    _ => !is_function && (!has("extern") || declarator.kind() == "init_declarator"),
                };
                if !is_definition {
                    symbols.declared_names.insert(symbol.key());
                } else if has("static")
                    || has("inline")
                    || !is_function && has("const") && !has("extern")
                {
                    // It meets its own file's declarations, and may well have a namesake elsewhere.
                    symbols.declared_names.remove(&symbol.key());
                } else {
                    symbols.defined_names.insert(symbol.key());
                    symbols.defined.insert(symbol);
                }
            }
        }
        symbols
    }

    pub fn extend(&mut self, other: Symbols) {
        self.defined.extend(other.defined);
        self.declared_names.extend(other.declared_names);
        self.defined_names.extend(other.defined_names);
    }

    /// Whether its name is declared here, and not defined. What looks like a class may be a namespace.
    pub fn lacks(&self, symbol: &Symbol) -> bool {
        let keys = [symbol.key(), (String::new(), symbol.name.clone())];
        keys.iter().any(|key| self.declared_names.contains(key))
            && !keys.iter().any(|key| self.defined_names.contains(key))
    }

    pub fn lacks_any(&self) -> bool {
        !self.declared_names.is_subset(&self.defined_names)
    }

    /// Whether this very overload is defined here.
    pub fn defines(&self, symbol: &Symbol) -> bool {
        self.defined.contains(symbol)
    }

    /// Whether both define one function, so that they cannot be linked together.
    pub fn clashes_with(&self, other: &Symbols) -> bool {
        other.defined.iter().any(|symbol| {
            !symbol.params.is_empty() && self.defined.contains(symbol) && symbol.name != "main"
        })
    }
}

/// The symbol of a declarator, and whether it is a function's.
fn read(syntax: &Syntax, declaration: Node, declarator: Node) -> Option<(Symbol, bool)> {
    let layers: Vec<Node> = layers(declarator).collect();
    let name = *layers.last()?;

    let is_friend = declaration.parent().is_some_and(|it| it.kind() == "friend_declaration");
    let around = ancestors(declaration).find(is_class).filter(|_| !is_friend);
    let class =
        name.parent().and_then(|it| field(it, "scope")).or(around.and_then(|it| field(it, "name")));
    // In `int (*compare)(int)` brackets stand between the parameters and the name.
    let signature = layers
        .iter()
        .rev()
        .take_while(|it| it.kind() != "parenthesized_declarator")
        .find(|it| it.kind() == "function_declarator");
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let symbol = Symbol {
        class: class
            .and_then(|it| syntax.text(it).split('<').next())
            .unwrap_or_default()
            .to_owned(),
        name: squeezed(syntax.text(name)),
        params: squeezed(signature.map_or("", |it| syntax.field_text(*it, "parameters"))),
    };
    Some((symbol, signature.is_some()))
}
