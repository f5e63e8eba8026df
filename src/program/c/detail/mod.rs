//! The edits that record lines, variables and work, in C and in C++. `runtime/detail.h` has the macros.

mod assignments;
mod calls;
mod declarations;
mod frame;
mod macros;
mod reach;
mod statements;

use super::functions::CFunction;
use crate::program::rewrite::{Choice, Edits, Instrumentation, Syntax};
use crate::program::sites::{Routine, SiteMap};
use crate::program::source::has_word;
use crate::tree::detail::SourceMap;
use frame::Frame;
pub(in crate::program) use frame::{Binder, Variable};
use macros::Macros;
use statements::Marker;

pub(in crate::program) struct DetailRewriter<'t> {
    syntax: &'t Syntax<'t>,
    functions: &'t [CFunction<'t>],
    choice: &'t Choice,
    macros: Macros<'t>,
    sites: SiteMap<'t>,
}

impl<'t> DetailRewriter<'t> {
    pub fn new(syntax: &'t Syntax<'t>, functions: &'t [CFunction<'t>], choice: &'t Choice) -> Self {
        let routine = |function: &CFunction<'t>| Routine {
            name: function.self_param(syntax).unwrap_or(syntax.text(function.name)),
            heading_line: function.name.start_position().row as u32 + 1,
            body: function.body,
            results: Vec::new(),
        };
        let routines: Vec<_> = functions.iter().map(routine).collect();
        let macros = Macros::read(syntax);
        let sites = SiteMap::new(syntax, &routines, declarations::find(syntax, functions, &macros));
        DetailRewriter { syntax, functions, choice, macros, sites }
    }

    /// Comes after the edits that wrap whole bodies, since these must go inside them.
    pub fn rewrite(&self, bind: &Binder, edits: &mut Edits) {
        self.macros.count_passes(edits);
        for (index, function) in self.functions.iter().enumerate() {
            if !self.can_mark(index) {
                continue;
            }
            let frame = self.has_frame(index).then(|| Frame::new(self, index, bind));
            let (opening, closing) = match &frame {
                Some(frame) => (frame.opening(), frame.closing()),
                None => ("RECURTRACE_HELPER".to_owned(), String::new()),
            };
            // Nothing calls `main`, so it has no line to put back, and its stack can stay as it is.
            if frame.is_some() || self.syntax.text(function.name) != "main" {
                edits.wrap_inside(
                    function.body.byte_range(),
                    format!(" RECURTRACE_BEGIN {opening} "),
                    format!(" {closing} RECURTRACE_END "),
                );
            }
            Marker { rewriter: self, index, frame }.mark_all(edits);
        }
    }

    pub fn into_source_map(self, built: Instrumentation) -> SourceMap {
        built.source_map(self.sites.source)
    }

    /// A function that the compiler itself may run cannot report anything.
    fn can_mark(&self, index: usize) -> bool {
        let header = self.functions[index].heading(self.syntax);
        !has_word(header, "constexpr") && !has_word(header, "consteval")
    }

    fn has_frame(&self, index: usize) -> bool {
        self.choice.is_traced(index) && !self.functions[index].is_variadic && self.can_mark(index)
    }
}
