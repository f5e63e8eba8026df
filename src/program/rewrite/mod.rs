//! What the languages' rewriters share: syntax trees, edits, and the choice of what to trace.

mod binding;
mod call_graph;
mod choice;
mod collecting;
mod constants;
mod definition;
mod edits;
mod hidden_work;
mod joined;
mod nodes;
mod sizes;
mod survey;
mod syntax;

use crate::text::{Message, msg};
use crate::tree::detail::SourceMap;
pub(super) use binding::BoundCall;
pub(super) use call_graph::on_cycles;
pub(super) use choice::{Choice, Survey, Traced, flagged, no_main};
pub(super) use collecting::{Buffers, counted_slot, self_additions};
pub(super) use definition::{Definition, Mention, Via};
pub(super) use edits::Edits;
pub(super) use joined::{FileSpan, Joined};
pub(super) use nodes::{NodeType, Nodes};
pub(super) use sizes::Size;
pub(super) use survey::{LOOPS, NodeKinds, survey};
pub(super) use syntax::{
    Syntax, ancestors, children, descendants, descendants_until, field, line_of,
};

/// How much a rewriter adds. When a thorough rewriting does not compile, a plainer one may.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Instrumentation {
    /// Calls and results only: no collected text, and no insides of structs or containers.
    Plain,
    /// All that a snapshot holds.
    Full,
    /// Lines, variables and work too.
    Detailed,
}

impl Instrumentation {
    /// A run that reports no sites must not seem to have reached none of them.
    pub fn source_map(self, all: SourceMap) -> SourceMap {
        if self == Instrumentation::Detailed { all } else { SourceMap::default() }
    }

    pub fn note(self) -> Option<Message> {
        match self {
            Instrumentation::Plain => Some(msg!(
                "recurtrace could not follow all of this file, so some values and collected text are not shown",
                "recurtrace가 이 파일의 일부를 해석하지 못해서 일부 값과 모아 둔 출력은 표시하지 않습니다"
            )),
            Instrumentation::Full => Some(msg!(
                "recurtrace could not follow all of this file, so lines, variables and work are not shown",
                "recurtrace가 이 파일의 일부를 해석하지 못해서 줄 번호와 변수, 작업량은 표시하지 않습니다"
            )),
            Instrumentation::Detailed => None,
        }
    }
}
