//! What the source says about the places that a run passes. `program` fills it in from syntax trees.

use std::num::NonZeroU16;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SourceMap {
    /// The entry file comes first. Every line number in a run's detail counts on through the files,
    /// as if they were one, so only [`SourceMap::locate`] gives a number that may be shown.
    pub files: Vec<SourceFile>,
    /// In the order of the text within each function.
    pub sites: Vec<Site>,
    /// In the order in which each function's statements would run them: a value before its target.
    pub accesses: Vec<Access>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SourceFile {
    /// Its path from the program's folder.
    pub name: String,
    /// All of it. It is for showing, and only `program` ever reads code.
    pub text: String,
}

/// A line as its author knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location<'t> {
    pub file: &'t str,
    /// Counted from 1 in that file.
    pub line: u32,
    pub code: &'t str,
}

impl SourceMap {
    pub fn site(&self, id: SiteId) -> Option<&Site> {
        self.sites.get(usize::from(id.0.get()) - 1)
    }

    /// A site's number and line as a runtime sends them, or 0 and `line` for a place that is no site.
    pub fn number_and_line(&self, id: Option<SiteId>, line: u32) -> (u16, u32) {
        (
            id.map_or(0, |id| id.0.get()),
            id.and_then(|id| self.site(id)).map_or(line, |site| site.line),
        )
    }

    /// Every line of every file, in the order of their numbers in the detail.
    pub fn lines(&self) -> impl Iterator<Item = Location<'_>> {
        self.files.iter().flat_map(|file| {
            let lines = (1..).zip(file.text.lines());
            lines.map(|(line, code)| Location { file: &file.name, line, code })
        })
    }

    /// The lines of each function, from its heading to its end.
    pub fn functions(&self) -> Vec<RangeInclusive<u32>> {
        let entries =
            self.sites.iter().enumerate().filter(|it| matches!(it.1.kind, SiteKind::Entry));
        let lines = entries.filter_map(|(index, entry)| {
            let mut later = self.sites[index..].iter().filter(|it| it.function == entry.function);
            Some(entry.line..=later.find(|it| matches!(it.kind, SiteKind::End))?.line)
        });
        lines.collect()
    }

    pub fn locate(&self, number: u32) -> Option<Location<'_>> {
        self.lines().nth((number as usize).checked_sub(1)?)
    }
}

/// A site's place in [`SourceMap::sites`], counted from 1, since a runtime sends 0 for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct SiteId(pub NonZeroU16);

impl SiteId {
    pub fn new(number: usize) -> Option<SiteId> {
        NonZeroU16::new(number.try_into().ok()?).map(SiteId)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Site {
    /// Which of the file's functions it is in.
    pub function: usize,
    pub line: u32,
    /// How many of [`SourceMap::accesses`] come before it.
    pub accesses_before: usize,
    #[serde(flatten)]
    pub kind: SiteKind,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum SiteKind {
    /// The function's heading.
    Entry,
    /// A call of one of the file's own functions.
    Call { callee: String, result: ResultUse },
    /// The returned expression, or each branch of it if it is conditional. A bare `return` has none,
    /// and a branch that is more than operators, operands and plain calls is empty.
    Return { branches: Vec<Vec<Term>> },
    /// The function's last line, where a call that meets no `return` ends.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ResultUse {
    /// The call is a statement of its own.
    Dropped,
    Used,
}

/// A piece of an expression. The pieces, end to end, spell it out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Term {
    /// Operators, literals, brackets, and the names of library functions such as `max`.
    Text(String),
    Place(Place),
    /// A call of one of the file's functions. `terms` spell out all of it, arguments included.
    Call {
        site: SiteId,
        name: String,
        terms: Vec<Term>,
    },
}

/// A variable or a part of one: `n`, `prices[i-1]`, `root.val`, `len(items)`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Place {
    /// As the source spells all of it.
    pub text: String,
    pub variable: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<Accessor>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Accessor {
    Field(String),
    /// `[i]`, `[i-1]`, `[0]`, `.get(i)` or `.charAt(i)`
    Index {
        variable: Option<String>,
        offset: i64,
    },
    /// An index or a key that is anything more.
    Key,
    Length,
}

/// A use of a variable that is not one of its function's own locals.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Access {
    pub function: usize,
    pub line: u32,
    pub variable: String,
    pub is_parameter: bool,
    #[serde(flatten)]
    pub kind: AccessKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum AccessKind {
    Read,
    /// `x = …`, with a value that does not mention `x`.
    Assign,
    /// `x += …`, `x++`, `x = max(x, …)`, `x.field = …`, or a method that is known to change `x`.
    Update,
    /// `x[key] = …` or `x.put(key, …)`
    Store,
    /// `x.append(item)`, where the item is a variable and not a copy of one.
    Save {
        item: String,
    },
    /// It is handed to a function, or another method is called on it, which may or may not change it.
    Lend,
}

impl AccessKind {
    pub fn is_change(&self) -> bool {
        !matches!(self, AccessKind::Read | AccessKind::Lend)
    }
}
