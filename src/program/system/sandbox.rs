//! Running other people's code under bubblewrap.
//!
//! The sandbox starts empty and is shown only what a toolchain needs, so a folder that we did not
//! think of is hidden too.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tiny_sort::stable::sort;

use super::run_to_end;
use crate::text::{Message, msg};

const SYSTEM_FOLDERS: [&str; 8] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/gnu/store"];
/// The beginnings of the names in `/etc` that toolchains read.
const SYSTEM_SETTINGS: [&str; 6] =
    ["alternatives", "ld.so.", "java", "python", "localtime", "crypto-policies"];

const APPARMOR_SETTING: &str = "apparmor_restrict_unprivileged_userns";

/// Bubblewrap, known to start.
#[derive(Clone)]
pub(crate) struct Sandbox {
    bubblewrap: PathBuf,
    hidden: Vec<PathBuf>,
}

impl Sandbox {
    /// `hidden` are files and folders that no program may see. An `Err` says why there is no sandbox.
    pub fn detect(hidden: &[PathBuf]) -> Result<Sandbox, Message> {
        if cfg!(not(target_os = "linux")) {
            return Err(msg!(
                "the sandbox is bubblewrap, which only Linux has",
                "샌드박스로 쓰는 bubblewrap은 리눅스에만 있습니다"
            ));
        }
        let bubblewrap = which::which("bwrap").map_err(|_| {
            msg!(
                "bubblewrap is not installed (sudo apt-get install bubblewrap)",
                "bubblewrap이 설치되어 있지 않습니다 (sudo apt-get install bubblewrap)"
            )
        })?;
        let hidden = hidden.iter().cloned().chain(env::home_dir());
        let hidden = hidden.filter_map(|path| fs::canonicalize(path).ok()).collect();
        let sandbox = Sandbox { bubblewrap, hidden };
        let mut trial = sandbox.command(&[], None);
        trial.args(["--", "/bin/sh", "-c", ":"]);
        let reason = match run_to_end(trial) {
            Ok(finished) if finished.is_success => return Ok(sandbox),
            Ok(finished) => finished.output.trim().to_owned(),
            Err(error) => error.to_string(),
        };
        if is_blocked_by_apparmor(&reason) {
            return Err(msg!(
                "AppArmor keeps bubblewrap from starting, as it does on Ubuntu 24.04 ({reason}); \
                 to allow it until the next boot: sudo sysctl kernel.{APPARMOR_SETTING}=0",
                "우분투 24.04에서처럼 AppArmor가 bubblewrap을 막고 있습니다 ({reason}). \
                 다음 부팅 때까지 허용하려면: sudo sysctl kernel.{APPARMOR_SETTING}=0"
            ));
        }
        Err(msg!(
            "bubblewrap cannot start here: {reason}",
            "여기서는 bubblewrap을 시작할 수 없습니다: {reason}"
        ))
    }

    /// Bubblewrap with its options. The program and its arguments come after a `--`.
    pub(in crate::program) fn command(
        &self,
        readable: &[PathBuf],
        writable: Option<&Path>,
    ) -> Command {
        let mut command = Command::new(&self.bubblewrap);
        command.args(["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]);
        command.args(["--proc", "/proc", "--dev", "/dev"]);
        self.show(&mut command, readable);
        if let Some(folder) = writable {
            command.arg("--bind").args([folder, folder]);
        }
        for mount in ["/proc", "/dev", "/"] {
            command.args(["--remount-ro", mount]);
        }
        // The marker's environment may hold tokens.
        command.env_clear().envs(env::var_os("PATH").map(|path| ("PATH", path)));
        command.envs(writable.map(|folder| ("HOME", folder))).env("LANG", "C.UTF-8");
        command
    }

    /// Mounts go from the outermost in, so a toolchain shows inside a hidden folder, and a hidden
    /// folder is covered inside a toolchain.
    fn show(&self, command: &mut Command, readable: &[PathBuf]) {
        let mut shown = system_paths();
        shown.extend(readable.iter().flat_map(|path| self.public_parts(path)));
        let covered = self.hidden.iter().filter(|hidden| {
            shown.iter().any(|path| hidden.starts_with(path))
                && !self.hidden.iter().any(|outer| is_covered_by(hidden, outer, &shown))
        });
        let mut mounts: Vec<(&PathBuf, bool)> = covered.map(|path| (path, true)).collect();
        mounts.extend(shown.iter().map(|path| (path, false)));
        sort(&mut mounts);
        mounts.dedup();
        for &(path, is_hidden) in &mounts {
            match (is_hidden, path.is_dir()) {
                (false, _) => command.arg("--ro-bind-try").args([path, path]),
                (true, true) => command.arg("--tmpfs").arg(path),
                (true, false) => command.args(["--ro-bind", "/dev/null"]).arg(path),
            };
        }
        for (path, _) in mounts.iter().filter(|(path, is_hidden)| *is_hidden && path.is_dir()) {
            command.arg("--remount-ro").arg(path);
        }
    }

    /// A tool installed straight into the home folder, or into `~/.local`, shares it with private files.
    fn public_parts(&self, folder: &Path) -> Vec<PathBuf> {
        let is_home = env::home_dir().is_some_and(|home| home.starts_with(folder));
        if is_home || folder.ends_with(".local") || self.hidden.iter().any(|path| path == folder) {
            ["bin", "lib", "lib64", "libexec", "include"].map(|part| folder.join(part)).into()
        } else {
            vec![folder.to_owned()]
        }
    }
}

/// AppArmor lets the namespaces be made, and refuses the first steps that are taken in them.
fn is_blocked_by_apparmor(reason: &str) -> bool {
    match fs::read_to_string(format!("/proc/sys/kernel/{APPARMOR_SETTING}")) {
        Ok(setting) => setting.trim() == "1",
        Err(_) => ["uid map: Permission denied", "RTM_NEWADDR: Operation not permitted"]
            .iter()
            .any(|words| reason.contains(words)),
    }
}

/// Whether hiding `outer` already hides `path`, with nothing shown in between.
fn is_covered_by(path: &Path, outer: &Path, shown: &[PathBuf]) -> bool {
    path != outer
        && path.starts_with(outer)
        && !shown.iter().any(|between| between.starts_with(outer) && path.starts_with(between))
}

fn system_paths() -> Vec<PathBuf> {
    let settings = fs::read_dir("/etc").into_iter().flatten().flatten().filter(|entry| {
        let name = entry.file_name();
        SYSTEM_SETTINGS.iter().any(|start| name.to_string_lossy().starts_with(start))
    });
    SYSTEM_FOLDERS.iter().map(PathBuf::from).chain(settings.map(|entry| entry.path())).collect()
}
