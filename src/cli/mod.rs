//! The command line. Only this module knows clap, stdout and exit statuses.

mod check;
mod console;
mod derive;
mod draw;
mod endings;
mod korean_help;
mod list;
mod moves;
mod numbers;
mod output;
mod snapshot;
mod solve;
mod step;
mod subject;
mod trace;
mod usage;
mod verify;
#[cfg(windows)]
mod windows;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::error::Result;
use crate::text::Lang;
use console::{ColourChoice, Console};

const EXAMPLES: &str = "\
`recurtrace SUBJECT` is short for `recurtrace trace SUBJECT`. For example:
  recurtrace 'go(3,1,2,3)'                           the Tower of Hanoi beside its derivation
  recurtrace hanoi.cpp < in.txt                      your own program, in one of six languages
  recurtrace snippet.c --call 'hanoi(3,1,3,2)'       one function of it
  recurtrace draw 'fib(5)' -o fib.svg                a figure for your notes
  recurtrace solve 'T(n)=2T(n/2)+n' 'T(1)=1'         a recurrence, step by step
  recurtrace check submissions --against go3.snap    a whole class";

#[derive(Parser)]
#[command(name = "recurtrace", version, about, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Write the result to FILE
    #[arg(short, long, global = true, value_name = "FILE", help_heading = "Everywhere")]
    output: Option<PathBuf>,

    /// When to use colour
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        help_heading = "Everywhere"
    )]
    color: ColourChoice,

    /// The language of what recurtrace says [default: RECURTRACE_LANG, else en]
    #[arg(long, global = true, value_parser = ["en", "ko"], help_heading = "Everywhere")]
    lang: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    /// Show the call tree in the terminal, beside its derivation
    Trace(trace::Args),
    /// Draw a figure: .svg, .png, .pdf, .tex, .gif, .mmd or .dot
    Draw(draw::Args),
    /// Step through the run in the terminal, or with -o FILE.html in a browser
    Step(step::Args),
    /// Find the recurrence in a run, solve it, and prove the solution
    Derive(derive::Args),
    /// Solve a typed recurrence, with every step
    Solve(solve::Args),
    /// Print the count and the moves of a Hanoi tower, as the judges want them
    Moves(moves::Args),
    /// Play a list of Hanoi moves on the pegs
    Verify(verify::Args),
    /// Save the expected trace as a snapshot
    Snapshot(snapshot::Args),
    /// Compare submissions with a snapshot or any subject
    Check(check::Args),
    /// Show the built-in calls
    List,
    /// Print completions for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

/// How a command that could be carried out went. A wrong request is an `Error`, and status 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Done = 0,
    /// The thing examined is wrong.
    Failed = 1,
}

impl Command {
    fn run(self, console: &Console) -> Result<Status> {
        match self {
            Command::Trace(args) => trace::run(args, console),
            Command::Draw(args) => draw::run(args, console),
            Command::Step(args) => step::run(args, console),
            Command::Derive(args) => derive::run(args, console),
            Command::Solve(args) => solve::run(args, console),
            Command::Moves(args) => moves::run(args, console),
            Command::Verify(args) => verify::run(args, console),
            Command::Snapshot(args) => snapshot::run(args, console),
            Command::Check(args) => check::run(args, console),
            Command::List => list::run(console),
            Command::Completions { shell } => {
                // clap_complete panics on a closed pipe, so it writes to memory.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "recurtrace", &mut script);
                console.write(script).map(|()| Status::Done)
            }
        }
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let mut console = Console { lang: Lang::default(), colour: ColourChoice::Auto, output: None };
    ExitCode::from(match parse(&mut console).and_then(|command| command.run(&console)) {
        Ok(status) => status as u8,
        Err(error) if error.is_closed_pipe() => 0,
        Err(error) => {
            console.error(&error);
            2
        }
    })
}

/// Reads the command, and sets `console` by the flags that every command takes.
fn parse(console: &mut Console) -> Result<Command> {
    #[cfg(windows)]
    let args = windows::arguments();
    #[cfg(unix)]
    let args = std::env::args_os().collect();
    let args = usage::with_implied_command(args, &Cli::command());
    let command = Cli::command().color(usage::colour(&args));
    console.lang = usage::language(&args)?;
    let refuse = |error: clap::Error| match error.kind() {
        _ if console.lang == Lang::English => error.exit(),
        ErrorKind::DisplayVersion => error.exit(),
        ErrorKind::DisplayHelp | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            usage::print_korean_help(Cli::command().color(usage::colour(&args)), &args);
            std::process::exit(error.exit_code())
        }
        _ => usage::in_korean(&error),
    };
    let mut matches = command.clone().try_get_matches_from(&args).map_err(refuse)?;
    if let Some(command) = endings::with_implied_format(command, &matches)? {
        matches = command.try_get_matches_from(&args).map_err(refuse)?;
    }
    let cli = Cli::from_arg_matches(&matches).map_err(refuse)?;
    (console.colour, console.output) = (cli.color, cli.output);
    Ok(cli.command)
}
