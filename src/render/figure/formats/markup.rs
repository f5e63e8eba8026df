//! What the formats with angle brackets share.

use crate::analysis::Cell;
use crate::render::figure::content::{Diagram, Inset, Node, Table, TableRow};
use crate::render::figure::line::{Face, Line};
use crate::render::figure::theme::ColourRole;

/// All that a box says, for formats that lay it out themselves and cannot draw disks.
pub(super) fn lines_of(node: &Node) -> impl Iterator<Item = Line> {
    let inset = match node.inset.as_deref() {
        Some(Inset::Pegs(position)) => vec![position.as_text()],
        Some(Inset::Data(sketches)) => sketches.iter().flat_map(|it| it.as_text()).collect(),
        Some(Inset::Frame { place, variables }) => {
            let variable = |[name, value]: &[Line; 2]| {
                name.clone().and(Face::Code, ColourRole::Faint, " = ").then(value)
            };
            variables
                .iter()
                .map(variable)
                .chain(Some(place.clone()).filter(|it| !it.is_empty()))
                .collect()
        }
        None => Vec::new(),
    };
    node.lines.iter().cloned().chain(inset)
}

/// The notes, led by what a laid-out figure writes into its table.
pub(super) fn notes_of(diagram: &Diagram) -> impl Iterator<Item = &Line> {
    let of_table = diagram.table.iter().flat_map(|table| table.title.iter().chain(&table.height));
    of_table.chain(&diagram.notes)
}

/// How a cell of the legend is marked where the data is given as text, if it is marked at all.
pub(super) fn cell_mark(cell: &Cell) -> Option<Line> {
    match cell {
        Cell { is_current: true, .. } => Some(Line::of(Face::Code, ColourRole::Text, "[ ]")),
        Cell { is_changed: true, .. } => Some(Line::of(Face::BoldCode, ColourRole::Effect, "x")),
        _ => None,
    }
}

/// The table as one line for each row: `level 2   calls 4   moves 4`.
pub(super) fn table_lines(table: &Table) -> Vec<Line> {
    let line = |name: Line, cells: &[Line]| {
        let sums = table.headings.iter().zip(cells).skip(1).filter(|(_, sum)| !sum.is_empty());
        sums.fold(name, |line, (heading, sum)| {
            line.and(Face::Prose, ColourRole::Faint, " · ")
                .then(heading)
                .then(&Line::prose(" "))
                .then(sum)
        })
    };
    let row = |TableRow { cells, placeholder, .. }: &TableRow| {
        let sums = line(table.headings[0].clone().then(&Line::prose(" ")).then(&cells[0]), cells);
        placeholder.iter().fold(sums, |sums, words| sums.then(&Line::prose(" · ")).then(words))
    };
    table.rows.iter().map(row).chain([line(table.total[0].clone(), &table.total)]).collect()
}

/// Writes a length to two decimals. The standard formatting of floats would take most of a large figure's time.
#[cfg(feature = "cli")]
pub(super) fn push_number(number: f64, out: &mut String) {
    let hundredths = (number.abs() * 100.0 + 0.5) as u64;
    let digit = |value: u8| char::from(b'0' + value);
    if number < 0.0 && hundredths > 0 {
        out.push('-');
    }
    out.push_str(itoa::Buffer::new().format(hundredths / 100));
    let fraction = (hundredths % 100) as u8;
    if fraction > 0 {
        out.push('.');
        out.push(digit(fraction / 10));
        if !fraction.is_multiple_of(10) {
            out.push(digit(fraction % 10));
        }
    }
}
