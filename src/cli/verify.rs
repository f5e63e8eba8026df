//! `recurtrace verify`.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::console::END_OF_INPUT;
use super::{Console, Status, numbers};
use crate::error::{Error, Result};
use crate::hanoi::MAX_DISKS;
use crate::hanoi::verify::verify;
use crate::text::msg;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The moves, in any wording; stdin when left out
    file: Option<PathBuf>,

    /// The number of disks [default: as many as the list shows]
    #[arg(long, value_name = "N", value_parser = numbers::whole(1..=MAX_DISKS))]
    disks: Option<usize>,

    /// How to write the verdict
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Status> {
    let disks = args.disks;
    let verified = match args.file.as_deref().filter(|path| *path != Path::new("-")) {
        Some(path) => {
            console.keep_from_output(path)?;
            let file = File::open(path).map_err(|error| Error::reading(path, &error))?;
            if path.is_dir() {
                return Err(Error::reading(path, &io::ErrorKind::IsADirectory.into()));
            }
            verify(file, disks).map_err(|error| error.in_file(path))?
        }
        None => {
            if io::stdin().is_terminal() {
                console.note(&msg!(
                    "type the moves, one a line, and end with {END_OF_INPUT}",
                    "이동을 한 줄에 하나씩 입력하고 {END_OF_INPUT} 키로 끝내세요"
                ));
            }
            verify(io::stdin().lock(), disks)?
        }
    };
    match args.format {
        Format::Text => console.write_lines(&verified.lines(console.lang, console.columns()))?,
        Format::Json => console.write(format!("{:#}\n", verified.json(console.lang)))?,
    }
    Ok(if verified.is_shortest() { Status::Done } else { Status::Failed })
}
