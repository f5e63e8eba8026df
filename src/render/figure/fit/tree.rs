//! The `tree` view has the most ways to give ground: in layout, in wording, and in what it shows.

use super::{DOWN, Figure, FigureSearch, MOST_NODES, MOST_ON_A_PAGE, too_many_nodes};
use crate::analysis::Form;
use crate::error::Result;
use crate::render::figure::content::{self, BoxStyle};
use crate::render::figure::layout::{Arrangement, Direction};
use crate::render::outline::{Outline, Rules};
use crate::tree::Call;

const SIDEWAYS: Arrangement = Arrangement::Tree(Direction::Right);

impl FigureSearch<'_> {
    /// The ways to draw one outline, best first. Indenting is a last resort.
    fn styles(&self, is_whole: bool, may_indent: bool) -> Vec<(BoxStyle, &'static [Arrangement])> {
        let game = self.input.view.game;
        let cascades = game.is_some() && self.input.tree.calls().all(prints_at_most_once);
        let tidy: &[_] =
            if cascades { &[DOWN, SIDEWAYS, Arrangement::Cascade] } else { &[DOWN, SIDEWAYS] };
        // After an illegal move there is no true position to show.
        let has_pegs = is_whole
            && !self.request.blank
            && game.is_some_and(|game| game.disks() <= 4 && game.first_illegal().is_none());
        let mut styles =
            Vec::from_iter(has_pegs.then_some((BoxStyle { has_pegs, ..BoxStyle::PLAIN }, tidy)));
        if is_whole && self.request.has_data {
            styles.extend(self.styles_with_data());
        }
        // The shape of the tree matters more than how each result was made.
        styles.push((BoxStyle::WORKED, &[DOWN][..]));
        for box_style in self.box_styles() {
            styles.push((box_style, tidy));
            if game.is_none() && !self.request.all && !self.input.tree.roots().all(is_one_number) {
                styles.push((BoxStyle { bare_from: 2, ..box_style }, tidy));
                styles.push((BoxStyle { bare_from: 1, is_brief: true, ..box_style }, tidy));
            }
            // A slide is low, and its edges' labels are worth less than a level of the tree.
            if self.request.paper.is_chosen {
                let last = styles[styles.len() - 1].0;
                styles.extend(
                    [box_style, last].map(|it| (BoxStyle { is_tight: true, ..it }, &[DOWN][..])),
                );
            }
            if may_indent {
                styles.push((box_style, &[Arrangement::Indented][..]));
            }
        }
        styles
    }

    /// A picture says more than the name of the function does, so deeper calls give that up for it.
    fn styles_with_data(&self) -> Vec<(BoxStyle, &'static [Arrangement])> {
        let (analysis, totals) = (self.input.view.analysis, self.input.tree.totals());
        let mut calls = analysis.detailed_calls().rev().take(MOST_ON_A_PAGE as usize);
        let Some(picture) = calls.find_map(|call| analysis.data().summary(call).pop()) else {
            return Vec::new();
        };

        let arrangements: &[_] =
            if totals.is_chain() && picture.rows() > 1 { &[SIDEWAYS, DOWN] } else { &[DOWN] };
        let style = |bare_from| BoxStyle { has_data: true, bare_from, ..BoxStyle::PLAIN };
        let mut styles =
            vec![(BoxStyle { has_expressions: true, ..style(usize::MAX) }, arrangements)];
        styles.extend([usize::MAX, 3, 2, 1].map(|bare_from| (style(bare_from), arrangements)));
        let brief = BoxStyle { is_brief: true, columns: 12, ..style(1) };
        styles.push((brief, arrangements));
        styles.extend([style(usize::MAX), style(1), brief].map(|it| (it, &[SIDEWAYS][..])));
        let tight = if picture.form == Form::Board { style(usize::MAX) } else { brief };
        styles.push((BoxStyle { is_tight: true, ..tight }, &[DOWN, SIDEWAYS]));
        styles
    }

    pub(super) fn tree(&self) -> Result<Figure> {
        let (asked, all) = (self.asked(), self.request.all);
        let mut outline = Outline::new(self.input.view, asked);
        let diagram =
            |outline: &Outline<'_>, box_style| content::tree(self.context, outline, box_style);
        let mut plans = vec![(asked, true)];
        if !all {
            let folded = [asked]
                .into_iter()
                .chain(self.cuts(true))
                .map(|rules| Rules { fold: true, ..rules });
            let is_deep = |rules: &Rules| rules.depth >= Some(3) && rules.breadth >= Some(12);
            plans.extend(
                folded.clone().take(1).map(|rules| (rules, self.input.view.game.is_none())),
            );
            plans.extend(folded.clone().filter(is_deep).map(|rules| (rules, false)));
            plans.extend(folded.skip(1).map(|rules| (rules, true)));
        }
        for (rules, may_indent) in plans {
            outline.rules = rules;
            if !outline.fits(MOST_ON_A_PAGE) {
                continue;
            }
            for (box_style, arrangements) in self.styles(rules == asked, may_indent) {
                if let Some(figure) =
                    self.sheet.try_page(diagram(&outline, box_style), arrangements, rules != asked)
                {
                    return Ok(figure);
                }
            }
        }
        if !outline.fits(MOST_NODES) {
            return Err(too_many_nodes());
        }
        // A long picture is easier to scroll down than across.
        let whole = diagram(&outline, BoxStyle::WORKED);
        let is_deep = 4 * self.input.tree.totals().depth as usize > whole.nodes.len();
        self.sheet.regardless(whole, if is_deep { DOWN } else { SIDEWAYS }, !all)
    }
}

fn prints_at_most_once(call: Call<'_>) -> bool {
    call.lines().nth(1).is_none()
}

/// Whether the call has just one plain argument, which would not read as a call without its name.
fn is_one_number(call: Call<'_>) -> bool {
    call.args().len() <= 1 && !call.args().any(|arg| arg.is_container())
}
