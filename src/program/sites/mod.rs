//! What a rewriter must know to record detail: the sites, the loops, and which variables can be seen where.
//!
//! A language's folder lists its functions and declarations. The rest is the same for every
//! language that tree-sitter parses. Python makes its own `SourceMap`, and shares `outer`.

mod construct;
mod outer;
mod scopes;
mod terms;
mod walk;

use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use tree_sitter::Node;

use super::rewrite::{Choice, Syntax};
use crate::tree::detail::{SiteId, SourceMap};
pub(super) use construct::{Construct, construct, is_input, unbracketed};
pub(super) use outer::{OuterUses, Use, effect_of_method};
use scopes::Scopes;
pub(super) use scopes::{Declaration, Lifetime, Nesting};

/// One of the file's functions. They are listed in the order of their `Definition`s.
pub(super) struct Routine<'t> {
    pub name: &'t str,
    pub heading_line: u32,
    /// A block, or the expression of a lambda.
    pub body: Node<'t>,
    /// Where it returns other than by a `return` statement, each with the value.
    pub results: Vec<(Node<'t>, Option<Node<'t>>)>,
}

#[derive(Default)]
pub(super) struct FunctionSites<'t> {
    body: Option<Node<'t>>,
    pub entry: Option<SiteId>,
    pub end: Option<SiteId>,
    /// Every call. Only a call of one of the file's own functions has a site.
    pub calls: Vec<(Node<'t>, Option<SiteId>)>,
    /// Each `return` statement, or the expression that is a lambda's whole body.
    pub returns: Vec<(Node<'t>, Option<SiteId>)>,
    pub loop_bodies: Vec<Node<'t>>,
}

/// A variable from outside a function that is recorded with its calls.
pub(super) struct OuterVariable<'s, 't> {
    /// `this.name` for a field that has no declaration, or that the function hides.
    pub name: &'s str,
    pub declaration: Option<&'s Declaration<'t>>,
    pub used: Use,
}

pub(super) struct SiteMap<'t> {
    pub source: SourceMap,
    pub functions: Vec<FunctionSites<'t>>,
    syntax: &'t Syntax<'t>,
    scopes: Scopes<'t>,
    function_names: FxHashSet<&'t str>,
    /// For each of `source.accesses`, which declaration it uses.
    access_declarations: Vec<Option<usize>>,
    outer_uses: OnceCell<OuterUses>,
}

impl<'t> SiteMap<'t> {
    pub fn new(
        syntax: &'t Syntax<'t>,
        routines: &[Routine<'t>],
        declarations: Vec<Declaration<'t>>,
    ) -> Self {
        let mut sites = SiteMap {
            source: SourceMap::default(),
            functions: Vec::new(),
            syntax,
            scopes: Scopes::new(declarations),
            function_names: routines.iter().map(|routine| routine.name).collect(),
            access_declarations: Vec::new(),
            outer_uses: OnceCell::new(),
        };
        let bodies: FxHashSet<usize> = routines.iter().map(|routine| routine.body.id()).collect();
        for (index, routine) in routines.iter().enumerate() {
            sites.walk(index, routine, |node| node != routine.body && bodies.contains(&node.id()));
        }
        sites
    }

    pub fn declarations(&self) -> &[Declaration<'t>] {
        &self.scopes.declarations
    }

    /// The declaration that a name stands for at byte `at`.
    pub fn resolve(&self, name: &str, at: usize) -> Option<&Declaration<'t>> {
        Some(&self.scopes.declarations[self.scopes.resolve(name, at)?])
    }

    /// The function's parameters and locals that can be named at byte `at`, in the order of the text.
    pub fn own_variables(&self, function: usize, at: usize) -> Vec<&Declaration<'t>> {
        let own =
            self.scopes.within(function).map(|index| (index, &self.scopes.declarations[index]));
        let seen = own.filter(|(index, own)| self.scopes.resolve(own.name, at) == Some(*index));
        seen.map(|(_, declaration)| declaration).collect()
    }

    /// Those that can be named at byte `at`, which is inside the function.
    pub fn outer_variables(
        &self,
        choice: &Choice,
        function: usize,
        at: usize,
    ) -> Vec<OuterVariable<'_, 't>> {
        let declaration = |index: usize| &self.scopes.declarations[index];
        let found = self.outer_uses(choice).of(&self.source, choice, function, |index, access| {
            match self.access_declarations[index] {
                Some(used) => {
                    // A C++ field has a declaration for each method that is defined outside its class.
                    self.resolve(&access.variable, at)
                        .is_some_and(|seen| self.is_same(seen, declaration(used)))
                        && !declaration(used).lifetime.is_within(function)
                }
                // Another function's `this` may be another object.
                None => access.function == function,
            }
        });
        let describe = |(name, used)| OuterVariable {
            name,
            declaration: self.scopes.resolve(name, at).map(declaration),
            used,
        };
        found.into_iter().map(describe).collect()
    }

    pub fn outer_uses(&self, choice: &Choice) -> &OuterUses {
        self.outer_uses.get_or_init(|| OuterUses::new(&self.source, choice))
    }

    /// A global is declared again by each file that uses it, as `extern` or by an import.
    fn is_same(&self, first: &Declaration, second: &Declaration) -> bool {
        first.node == second.node
            || [first, second].iter().all(|it| it.lifetime == Lifetime::Program)
                && self.syntax.file_of(first.node) != self.syntax.file_of(second.node)
    }

    /// The name under which `x`, `this.x` or `Main.x` is recorded, and its declaration's index.
    fn variable_at(&self, node: Node) -> Option<(String, Option<usize>)> {
        let resolve = |name: &str| self.scopes.resolve(name, node.start_byte());
        let lifetime = |index: usize| self.scopes.declarations[index].lifetime;
        let (object, name) = match construct(self.syntax, node) {
            Construct::Variable => {
                let name = self.syntax.text(node);
                return Some((name.to_owned(), Some(resolve(name)?)));
            }
            Construct::Field { object, name } => (object, self.syntax.text(name)),
            _ => return None,
        };
        let member = resolve(name)
            .filter(|&index| matches!(lifetime(index), Lifetime::Instance | Lifetime::Program));
        match (construct(self.syntax, object), member) {
            (Construct::This, Some(index)) if lifetime(index) == Lifetime::Instance => {
                Some((name.to_owned(), member))
            }
            (Construct::This, _) => Some((format!("{}.{name}", self.syntax.text(object)), None)),
            (Construct::Variable, Some(_)) if resolve(self.syntax.text(object)).is_none() => {
                Some((name.to_owned(), member))
            }
            _ => None,
        }
    }
}
