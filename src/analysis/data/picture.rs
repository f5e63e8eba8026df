//! A picture of any form, as cells that each have a row and a column.

use serde::Serialize;

use crate::text::{printable, width};
use crate::tree::{Value, ValueKind};

/// A longer item does not read as the content of a cell.
const WIDEST_CELL: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Form {
    #[default]
    Array,
    Grid,
    Board,
    Tree,
    List,
    /// A memo table, of one row or several.
    Table,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Tone {
    #[default]
    Plain,
    /// A free square, an entry that is not filled yet, or a link that leads to no node.
    Empty,
    /// A cell of a grid that was not free from the start, such as a wall or a clue.
    Fixed,
    /// It differs from what it was as the outermost call began.
    Written,
    Piece,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cell {
    pub row: usize,
    pub column: usize,
    /// Safe to print.
    pub text: String,
    pub tone: Tone,
    /// The call does not work on this part of the array.
    pub is_outside: bool,
    pub is_current: bool,
    pub is_changed: bool,
    /// The index of the cell that links to it.
    pub parent: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Picture {
    pub form: Form,
    /// The variable.
    pub name: String,
    /// Row by row. A tree's nodes come before their children, and stand in the columns of an in-order walk.
    pub cells: Vec<Cell>,
    /// The indexes or the keys, where the form has them.
    pub row_heads: Vec<String>,
    pub column_heads: Vec<String>,
    /// The columns that the widest text takes, now or later, so that the cells keep their size.
    pub text_width: usize,
    /// It has so few different values that the tones alone tell them apart.
    pub is_pattern: bool,
    /// Some call works on only a part of it.
    pub has_range: bool,
}

impl Picture {
    pub(super) fn new(form: Form, cells: Vec<Cell>) -> Picture {
        let text_width = cells.iter().map(|cell| width(&cell.text)).max().unwrap_or(0);
        Picture { form, cells, text_width, ..Picture::default() }
    }

    pub fn rows(&self) -> usize {
        self.cells.iter().map(|cell| cell.row + 1).max().unwrap_or(0)
    }

    pub fn columns(&self) -> usize {
        self.cells.iter().map(|cell| cell.column + 1).max().unwrap_or(0)
    }

    pub fn has_nodes(&self) -> bool {
        matches!(self.form, Form::Tree | Form::List)
    }

    pub fn has_change(&self) -> bool {
        self.cells.iter().any(|cell| cell.is_changed)
    }

    /// The picture with the cells marked that differ from those of an earlier one.
    pub fn since(mut self, earlier: Option<&Picture>) -> Picture {
        let earlier = earlier.filter(|it| (it.form, &it.name) == (self.form, &self.name));
        let Some(earlier) = earlier.filter(|it| it.form != Form::Board) else { return self };
        let changes: Vec<bool> = if self.has_nodes() {
            let mut known: Vec<_> = earlier.links().flatten().collect();
            let is_new = |link: Option<_>| {
                let place = known.iter().position(|old| Some(old) == link.as_ref());
                link.is_some() && place.map(|place| known.swap_remove(place)).is_none()
            };
            self.links().map(is_new).collect()
        } else if (&self.row_heads, &self.column_heads)
            == (&earlier.row_heads, &earlier.column_heads)
        {
            self.cells.iter().zip(&earlier.cells).map(|(now, then)| now.text != then.text).collect()
        } else {
            return self;
        };
        self.cells.iter_mut().zip(changes).for_each(|(cell, change)| cell.is_changed = change);
        self
    }

    /// Whether the two hold the same values in the same places, whatever is marked in them.
    pub(super) fn holds_the_same_as(&self, other: &Picture) -> bool {
        if self.has_nodes() {
            return self.links().flatten().eq(other.links().flatten());
        }
        let content = |cell: &Cell| (cell.text.clone(), cell.tone == Tone::Piece);
        self.cells.iter().map(content).eq(other.cells.iter().map(content))
    }

    /// Each node's key, with its parent's and whether it hangs on the left. An empty link has none.
    fn links(&self) -> impl Iterator<Item = Option<(&str, Option<(&str, bool)>)>> {
        self.cells.iter().map(|cell| {
            let parent = cell.parent.map(|index| &self.cells[index]);
            let above = parent.map(|parent| (&*parent.text, cell.column < parent.column));
            (cell.tone != Tone::Empty).then_some((&*cell.text, above))
        })
    }

    /// Only the part of an array that the call works on.
    pub fn cropped(mut self) -> Picture {
        let first = self.cells.iter().position(|cell| !cell.is_outside).unwrap_or(0);
        self.cells.retain(|cell| !cell.is_outside);
        self.cells.iter_mut().for_each(|cell| cell.column -= first);
        self.column_heads.clear();
        self
    }
}

/// What a cell shows of a value, if that is a short and simple one.
pub(super) fn cell_text(value: Value<'_>) -> Option<String> {
    let is_simple = !value.is_container()
        && !matches!(value.kind(), ValueKind::Record | ValueKind::LinkedList)
        && !value.text.contains('…');
    let text = match value.kind() {
        ValueKind::Boolean(truth) => if truth { "T" } else { "F" }.into(),
        _ => printable(value.unquoted()),
    };
    (is_simple && width(&text) <= WIDEST_CELL).then(|| text.into_owned())
}

/// The items of a list, or the characters of a string, up to the first that was not recorded.
pub(super) fn cell_texts(value: Value<'_>) -> Option<Vec<String>> {
    match value.kind() {
        ValueKind::List => value.items().map(cell_text).collect(),
        ValueKind::Text => Some(value.plain_text()?.chars().map(String::from).collect()),
        _ => None,
    }
}

pub(super) fn indexes(count: usize) -> Vec<String> {
    (0..count).map(|index| index.to_string()).collect()
}
