//! The stepper as one web page that needs no network.

mod data;
mod pictures;

use crate::recurrence::Document;
use crate::render::View;
use crate::tree::CallTree;

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
/// Each comes after those that it imports.
const SCRIPTS: [&str; 15] = [
    include_str!("run.js"),
    include_str!("cursor.js"),
    include_str!("game.js"),
    include_str!("dom.js"),
    include_str!("narration.js"),
    include_str!("tree-layout.js"),
    include_str!("tree-view.js"),
    include_str!("pegs-view.js"),
    include_str!("data-view.js"),
    include_str!("scene.js"),
    include_str!("source-view.js"),
    include_str!("panels.js"),
    include_str!("address.js"),
    include_str!("stepper.js"),
    include_str!("main.js"),
];

pub(crate) fn html(tree: &CallTree, view: &View<'_>, derivation: &Document) -> String {
    // The modules become one, so their imports go. Each stands on a line of its own.
    let lines = SCRIPTS.iter().flat_map(|script| script.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    // With no `<` in it, nothing in the data can close its element or open a comment.
    let data = data::of(tree, view).to_string().replace('<', "\\u003c");
    let derivation = if derivation.has_equations() { derivation.to_html() } else { String::new() };
    // One pass, so that a `{{name}}` in users' text stays text.
    let mut page = String::new();
    for piece in TEMPLATE.split_inclusive("}}") {
        let (markup, slot) = piece.split_once("{{").unwrap_or((piece, ""));
        page += markup;
        page += match slot.trim_end_matches('}') {
            "lang" => view.phrasing.lang.pick("en", "ko"),
            "style" => STYLE,
            "derivation" => &derivation,
            "data" => &data,
            "script" => &script,
            _ => "",
        };
    }
    page
}

#[cfg(test)]
mod tests;
