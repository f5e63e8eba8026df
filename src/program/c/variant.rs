//! What differs between the languages that one C compiler builds.

use super::functions::CFunction;
use crate::program::rewrite::{Edits, Syntax};

/// A standard, and the lines that go before the user's text under it.
#[derive(Clone, Copy)]
pub(in crate::program) struct Dialect {
    pub standard: &'static str,
    pub prelude: &'static str,
}

impl Dialect {
    pub fn plain(standard: &'static str) -> Dialect {
        Dialect { standard, prelude: "" }
    }
}

pub(in crate::program) struct Variant {
    pub grammar: fn() -> tree_sitter::Language,
    /// The compiler's name for the language, as `-x` takes it.
    pub name: &'static str,
    pub standard: &'static str,
    /// The standard to try next, given the errors under the usual one.
    pub other_standard: fn(&str) -> &'static str,
    /// What a judge compiles a snippet with, for one that uses a name that `headers_for` does not know.
    pub judges_dialect: Option<Dialect>,
    pub flags: &'static [&'static str],
    /// The runtime's files besides those for C, and the header that comes before the user's text.
    pub runtime: &'static [(&'static str, &'static str)],
    pub header: &'static str,
    /// The `#include` lines that this code takes for granted.
    pub headers_for: fn(&str) -> String,
    /// Any function may leave out its result type, and not only `main`.
    pub has_implicit_int: bool,
    pub has_constructors: bool,
    /// Makes a function return its type's zero at once, unless the condition holds.
    pub return_at_once: fn(&Syntax, &CFunction, &str, &mut Edits),
}
