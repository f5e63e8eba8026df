//! Where results and messages go, and how they look there.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::output::Output;
use crate::error::{Error, Result};
use crate::text::{Lang, Message, Role, Styled, Stylesheet, msg};

/// The keys that end typed input.
pub(super) const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum ColourChoice {
    Auto,
    Always,
    Never,
}

pub(super) struct Console {
    pub lang: Lang,
    pub colour: ColourChoice,
    /// The file given to `-o`.
    pub output: Option<PathBuf>,
}

impl Console {
    const COLUMNS_WITHOUT_TERMINAL: usize = 100;

    /// The same console with its result going to a file.
    pub fn at(&self, output: PathBuf) -> Console {
        Console { output: Some(output), ..*self }
    }

    /// Lets `write` make the result, on stdout or in the `-o` file. The file appears whole or not at all.
    pub fn write_with(&self, write: impl FnOnce(&mut Output) -> io::Result<()>) -> Result<()> {
        Output::write_whole(self.output.as_deref(), write)
    }

    pub fn write(&self, result: impl AsRef<[u8]>) -> Result<()> {
        self.write_with(|out| out.write_all(result.as_ref()))
    }

    pub fn write_lines(&self, lines: &[Styled]) -> Result<()> {
        self.write(self.stylesheet().paint(lines))
    }

    /// Refuses an `-o` that would replace a file that is being examined.
    pub fn keep_from_output(&self, input: &Path) -> Result<()> {
        let output = self.output.as_ref().and_then(|output| output.canonicalize().ok());
        if output.is_none() || output != input.canonicalize().ok() || !input.is_file() {
            return Ok(());
        }
        let path = input.display();
        Err(Error::new(msg!(
            "-o would replace {path}, which is being read",
            "-o가 지금 읽는 파일({path})을 덮어쓰게 됩니다"
        ))
        .with_hint(msg!("give -o another file", "-o에 다른 파일을 지정하세요")))
    }

    /// The stylesheet for results.
    pub fn stylesheet(&self) -> Stylesheet {
        self.stylesheet_for(self.result_goes_to_terminal())
    }

    /// The columns that a result may take.
    pub fn columns(&self) -> usize {
        let size =
            self.result_goes_to_terminal().then(|| terminal_size::terminal_size_of(io::stdout()));
        size.flatten().map_or(Self::COLUMNS_WITHOUT_TERMINAL, |(width, _)| usize::from(width.0))
    }

    /// The columns that a remark may take.
    pub fn remark_columns(&self) -> usize {
        let size = terminal_size::terminal_size_of(io::stderr());
        size.map_or(Self::COLUMNS_WITHOUT_TERMINAL, |(width, _)| usize::from(width.0))
    }

    pub fn note(&self, message: &Message) {
        self.tell(Role::Faint, self.lang.pick("note", "참고"), message);
    }

    pub fn warn(&self, message: &Message) {
        self.tell(Role::Warning, self.lang.pick("warning", "경고"), message);
    }

    pub fn error(&self, error: &Error) {
        self.tell(Role::Bad, self.lang.pick("error", "오류"), error.cause());
        if let Some(hint) = error.hint() {
            self.tell(Role::Conclusion, self.lang.pick("help", "도움말"), hint);
        }
    }

    /// Writes lines to stderr.
    pub fn remark(&self, lines: &[Styled]) {
        let text = self.stylesheet_for(io::stderr().is_terminal()).paint(lines);
        // With stderr closed there is nowhere left to complain.
        let _ = io::stderr().write_all(text.as_bytes());
    }

    fn tell(&self, role: Role, label: &str, message: &Message) {
        let text = message.get(self.lang);
        self.remark(&[Styled::of(role, format!("{label}:")).and(Role::Plain, format!(" {text}"))]);
    }

    fn result_goes_to_terminal(&self) -> bool {
        self.output.is_none() && io::stdout().is_terminal()
    }

    /// `colored` has rules of its own, but they ignore `TERM=dumb` and `-o`, and obey an empty `NO_COLOR`.
    fn stylesheet_for(&self, is_terminal: bool) -> Stylesheet {
        let setting = |name| std::env::var_os(name).filter(|value| !value.is_empty());
        #[cfg(windows)]
        let is_terminal = is_terminal && super::windows::enable_colour();
        let is_coloured = match self.colour {
            ColourChoice::Always => true,
            ColourChoice::Never => false,
            ColourChoice::Auto if setting("NO_COLOR").is_some() => false,
            ColourChoice::Auto if setting("CLICOLOR_FORCE").is_some_and(|value| value != "0") => {
                true
            }
            ColourChoice::Auto => {
                is_terminal
                    && setting("TERM").is_none_or(|term| term != "dumb")
                    && setting("CLICOLOR").is_none_or(|value| value != "0")
            }
        };
        if is_coloured { Stylesheet::Colour } else { Stylesheet::Plain }
    }
}
