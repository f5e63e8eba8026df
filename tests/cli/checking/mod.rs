//! `verify`, `snapshot` and `check`.

mod assignments;
mod by_hand;
mod classes;
mod designs;
mod explanations;
mod exports;
mod machine;
mod reports;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
mod services;
mod snapshots;
mod verify;

const SOLUTION: &str = "\
def shift(k, src, dst, spare):
    if k:
        shift(k - 1, src, spare, dst)
        print(f'Move disk {k} from {src} to {dst}')
        shift(k - 1, spare, dst, src)
shift(int(input()), 'A', 'C', 'B')
";

/// Each result's verdict, from a run with `--format json`.
fn verdicts(ran: &crate::support::Ran) -> Vec<String> {
    let report = ran.json();
    let results = report["results"].as_array().unwrap();
    results.iter().map(|result| result["verdict"].as_str().unwrap().to_owned()).collect()
}

/// Whether the file can be run here. One that is no program needs nothing.
pub fn has_toolchain(file: &str) -> bool {
    crate::support::has(match file.rsplit('.').next() {
        Some("py") => &["python3"],
        Some("js") => &["node"],
        Some("c") => &["gcc"],
        Some("cpp") => &["g++"],
        Some("java") => &["javac"],
        Some("rs") => &["rustc"],
        _ => &[],
    })
}
