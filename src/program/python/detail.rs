//! The source map that the survey reports, and the variables that the runtime is told to record.

use serde::Deserialize;

use crate::program::rewrite::Choice;
use crate::program::sites::{OuterUses, effect_of_method};
use crate::tree::detail::{Access, Site, SourceMap};

#[derive(Deserialize)]
pub(super) struct SurveyedSites {
    sites: Vec<Site>,
    accesses: Vec<SurveyedAccess>,
}

#[derive(Deserialize)]
struct SurveyedAccess {
    /// The method that is called on the variable, and its only argument if that is a variable.
    method: Option<String>,
    argument: Option<String>,
    #[serde(flatten)]
    access: Access,
}

impl SurveyedSites {
    pub fn into_source_map(self) -> SourceMap {
        let settle = |SurveyedAccess { method, argument, access }| match method {
            Some(method) => Access { kind: effect_of_method(&method, argument), ..access },
            None => access,
        };
        let accesses = self.accesses.into_iter().map(settle).collect();
        SourceMap { sites: self.sites, accesses, ..SourceMap::default() }
    }
}

/// A line for each definition, which `Plan.outer` in `detail.py` describes.
pub(super) fn outer_variable_lines(source: &SourceMap, choice: &Choice) -> String {
    let mut lines = vec![String::new(); choice.functions.len()];
    let uses = OuterUses::new(source, choice);
    for function in choice.traced() {
        // The runtime looks each name up, and passes over those that the function cannot see.
        for (name, used) in uses.of(source, choice, function, |_, _| true) {
            lines[function] += &format!("{}{name} ", used.letter(false));
        }
    }
    lines.join("\n")
}
