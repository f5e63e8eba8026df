//! The further runs that a derivation asks for.

use std::path::PathBuf;
use std::sync::OnceLock;

use crate::catalog;
use crate::program::{Built, Options, Program, Stdin};
use crate::recurrence::Rerun;
use crate::text::Lang;
use crate::tree::{CallTree, Invocation, Limits};

pub(super) struct BuiltInReruns {
    pub call: Invocation,
    pub lang: Lang,
}

impl Rerun for BuiltInReruns {
    fn call(&self) -> Option<&Invocation> {
        Some(&self.call)
    }

    fn is_cheap(&self) -> bool {
        true
    }

    fn make_calls(&self, calls: &[Invocation], limits: Limits) -> Option<CallTree> {
        catalog::run(calls.first()?, self.lang, limits).ok()
    }

    fn run_on(&self, _: &str, _: Limits) -> Option<CallTree> {
        None
    }
}

pub(super) struct ProgramReruns {
    pub path: PathBuf,
    pub options: Options,
    pub program: Program,
    /// What the first run read, for the runs after it.
    pub input: String,
    /// A whole program is built a second time, to call its recursive function without `main`.
    pub without_main: OnceLock<Option<Program>>,
}

impl Rerun for ProgramReruns {
    fn call(&self) -> Option<&Invocation> {
        self.program.call()
    }

    fn is_cheap(&self) -> bool {
        false
    }

    fn make_calls(&self, calls: &[Invocation], limits: Limits) -> Option<CallTree> {
        let build = || {
            let earlier_build = Some(self.program.build_folder().to_owned());
            let options =
                Options { call: calls.first().cloned(), earlier_build, ..self.options.clone() };
            if let Ok(Built::Ready(program)) = Program::build(&self.path, &options) {
                Some(program)
            } else {
                None
            }
        };
        let program = match self.program.call() {
            Some(_) => &self.program,
            None => self.without_main.get_or_init(build).as_ref()?,
        };
        Some(program.run_in_turn(Stdin::Bytes(self.input.as_bytes()), calls, limits).ok()?.tree)
    }

    fn run_on(&self, input: &str, limits: Limits) -> Option<CallTree> {
        Some(self.program.run(Stdin::Bytes(input.as_bytes()), None, limits).ok()?.tree)
    }
}
