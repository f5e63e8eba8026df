//! Worksheets. Answers are taken out here, so that no format can hold them.

use std::ops::RangeInclusive;

use tiny_sort::stable::sort_by_key;

use super::{DerivationLine, Diagram, Inset, Key, Table};
use crate::render::figure::FigureInput;
use crate::render::figure::line::{Face, Line, WorksheetPart};
use crate::render::figure::theme::{ColourRole, Mark};
use crate::text::{clip, printable};
use crate::tree::detail::{Scope, SiteKind, SourceMap};

/// More code than this would leave no room for the figure.
const MOST_LINES: usize = 36;
const MOST_COLUMNS: usize = 88;

impl Diagram {
    pub fn blanked(mut self) -> Self {
        // Which calls are solutions is an answer too.
        let is_ending = |mark: Mark| matches!(mark, Mark::Solution | Mark::DeadEnd);
        self.legend.retain(|(key, _)| match key {
            Key::Box(mark) => !is_ending(*mark),
            key => !matches!(key, Key::Cell(..)),
        });
        for node in &mut self.nodes {
            if is_ending(node.mark) {
                node.mark = Mark::Call;
            }
            node.lines = node.lines.iter().map(Line::blanked).collect();
            match node.inset.as_deref_mut() {
                Some(Inset::Pegs(position)) => position.blank(),
                Some(Inset::Data(sketches)) => sketches.iter_mut().for_each(|it| it.blank()),
                Some(Inset::Frame { variables, .. }) => {
                    variables.iter_mut().for_each(|[_, value]| *value = value.blanked());
                }
                None => {}
            }
        }
        // A remark that is all answer would become a blank with no question.
        let has_given = |line: &Line| line.spans().iter().any(|it| it.part == WorksheetPart::Given);
        self.notes.retain(has_given);
        for edge in &mut self.edges {
            edge.label.take_if(|label| label.blanked() != *label);
            edge.leads_to_solution = false;
        }
        for line in self.table.iter_mut().flat_map(Table::lines_mut).chain(&mut self.notes) {
            *line = line.blanked();
        }
        self.derivation = self.derivation.iter().filter_map(DerivationLine::blanked).collect();
        self
    }
}

/// The code that a reader needs: the values that the first call finds outside itself, the traced
/// functions and, if those call others and there is room, the rest of the program's functions.
pub(super) fn code(input: FigureInput<'_>) -> Vec<DerivationLine> {
    let (analysis, source) = (input.view.analysis, &input.tree.detail().source);
    let (mut traced, mut used_sites) = (Vec::new(), Vec::new());
    for frame in analysis.detailed_calls().filter_map(|call| call.frame()) {
        let steps = frame.detailed_steps().filter(|&index| frame.callee(index).is_some());
        for site in steps.filter_map(|index| frame.at_step(index)?.site_id()) {
            if !used_sites.contains(&site) {
                used_sites.push(site);
            }
        }
        traced.extend(frame.entry().map(|it| it.line()).filter(|line| !traced.contains(line)));
    }
    let all = source.functions();
    // A heading may take several lines, and a function may stand inside another.
    let holder = |&line: &u32| {
        all.iter().filter(|it| it.contains(&line)).max_by_key(|it| it.start()).cloned()
    };
    let mut shown: Vec<_> = traced.iter().filter_map(holder).collect();
    let calls_helper = source.sites.iter().enumerate().any(|(index, site)| {
        matches!(site.kind, SiteKind::Call { .. })
            && shown.iter().any(|lines| lines.contains(&site.line))
            && used_sites.iter().all(|used| usize::from(used.0.get()) != index + 1)
    });
    if calls_helper && all.iter().map(|it| it.clone().count() + 1).sum::<usize>() <= MOST_LINES {
        shown = all;
    }
    sort_by_key(&mut shown, |lines| (*lines.start(), u32::MAX - lines.end()));
    shown.dedup_by(|inner, outer| inner.end() <= outer.end());

    let entry = input.tree.roots().next().and_then(|root| root.frame()?.entry());
    let outer = entry.into_iter().flat_map(|entry| entry.bindings());
    let outer = outer.filter(|it| !matches!(it.variable.scope, Scope::Parameter | Scope::Receiver));
    let mut paragraphs =
        vec![outer.map(|it| format!("{} = {}", it.variable.name, it.value().text)).collect()];
    paragraphs.extend(shown.iter().map(|lines| text_of(source, lines)));
    let mut lines = Vec::new();
    for paragraph in paragraphs.into_iter().filter(|it: &Vec<String>| !it.is_empty()) {
        let line = |text: &String| {
            let text = clip(&printable(text), MOST_COLUMNS).into_owned();
            DerivationLine::Code(Line::of(Face::Code, ColourRole::Text, text))
        };
        lines.extend(paragraph.iter().map(line).chain([DerivationLine::Break]));
    }
    if lines.len() > MOST_LINES + 1 {
        let more = DerivationLine::Code(Line::of(Face::Code, ColourRole::Faint, "…"));
        lines.splice(MOST_LINES.., [more, DerivationLine::Break]);
    }
    lines
}

/// The lines that are not empty, without the indentation that they all have.
fn text_of(source: &SourceMap, numbers: &RangeInclusive<u32>) -> Vec<String> {
    let lines = source.lines().zip(1..).filter(|(_, number)| numbers.contains(number));
    let lines = lines.map(|(at, _)| at.code.trim_end().replace('\t', "    "));
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
    let indent = lines.iter().map(|it| it.len() - it.trim_start_matches(' ').len()).min();
    lines.iter().map(|line| line[indent.unwrap_or(0)..].to_owned()).collect()
}
