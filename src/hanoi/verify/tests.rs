use proptest::prelude::*;

use super::*;
use crate::testing::seeded;
use crate::text::Lang;

/// The disk, source and target of each move of the shortest solution.
fn solution(disks: usize) -> Vec<[usize; 3]> {
    let pegs = if disks % 2 == 1 { [0, 1, 2] } else { [0, 2, 1] };
    let step = |k: usize| {
        [k.trailing_zeros() as usize + 1, pegs[(k & (k - 1)) % 3], pegs[((k | (k - 1)) + 1) % 3]]
    };
    (1..1 << disks).map(step).collect()
}

/// `{f}`, `{t}`, `{d}` and `{s}` are the pegs, the disk and the step. A base case's form goes before a `|`.
fn worded(wording: &str, pegs: &str, moves: &[[usize; 3]]) -> String {
    let names: Vec<&str> = pegs.split(' ').collect();
    let (base, general) = wording.split_once('|').unwrap_or((wording, wording));
    let line = |(index, &[disk, from, to]): (usize, &[usize; 3])| {
        let form = if disk == 1 { base } else { general };
        let numbered =
            form.replace("{d}", &disk.to_string()).replace("{s}", &(index + 1).to_string());
        let ending = ["st", "nd", "rd", "th"][disk.min(4) - 1];
        numbered
            .replace("{f}", names[from])
            .replace("{t}", names[to])
            .replace("{th}", ending)
            .replace("{z}", &(disk - 1).to_string())
    };
    moves.iter().enumerate().map(line).collect()
}

/// The verdict, with the move's number if there is one, or the refusal.
fn judged(text: &str, disks: Option<usize>) -> String {
    match verify(text.as_bytes(), disks).map(|verified| verified.json(Lang::English)) {
        Ok(json) if json["move"].is_null() => json["verdict"].as_str().unwrap().to_owned(),
        Ok(json) => format!("{} {}", json["verdict"].as_str().unwrap(), json["move"]),
        Err(error) => error.to_string(),
    }
}

const WORDINGS: &[(&str, &str)] = &[
    ("{f} {t}\n", "1 2 3"),
    ("{f},{t}\n", "0 1 2"),
    ("{f}-{t}\n", "1 2 3"),
    ("{f}{t}\n", "A B C"),
    ("{f} {t}\n", "a b c"),
    ("{f}\u{a0}→\u{a0}{t}\n\n", "X Y Z"),
    ("{t} <- {f}\n", "1 2 3"),
    ("{d} {f} {t}\n", "A B C"),
    ("{s}: {d} {f} {t}\n", "A B C"),
    ("{f}-{d}->{t}\n", "A B C"),
    ("{f} -> {t} (disk {d})\n", "1 2 3"),
    ("│ {s} │ disk {d} │ {f} │ {t} │\n", "A B C"),
    ("Step {s}) Disk-{d} :: Peg-{f} ===> Peg-{t}\n", "1 2 3"),
    ("take the top of the {f} peg, put it on the {t} peg\n", "left middle right"),
    ("from={f}, to={t}, n={d}\n", "1 2 3"),
    ("{f}번 기둥의 {d}번 원판을 {t}번 기둥에 옮긴다.\n", "1 2 3"),
    ("원판 {d}을(를) {f}에서 {t}(으)로 이동\n", "A B C"),
    ("{f}에서 {t}로 원판 1개 이동\n", "가 나 다"),
    ("انقل القرص {d} من {f} إلى {t}\n", "A B C"),
    ("डिस्क {d} को {f} से {t} पर ले जाएँ\n", "A B C"),
    ("#{s} disk {d}: peg {f} -> peg {t}\n", "1 2 3"),
    ("Move disk {d} from rod {f} to rod {t}\n", "A B C"),
    ("Move disk {z} from {f} to {t}\n", "A B C"),
    ("Move disk {d} from source {f} to destination {t}\n", "A B C"),
    ("Move a disk from {f} to {t}.\n", "a b c"),
    ("Move the {d}{th} disk from tower{f} to tower{t}\n", "1 2 3"),
    ("Move disk {d} to {t} from {f}\n", "1 2 3"),
    ("Move the top disk from {f} to {t}\n|Move disk {d} from {f} to {t}\n", "1 2 3"),
    ("MOVE DISK {d} FROM {f} TO {t}\n", "L M R"),
    ("disk {d} moved from {f} to {t}\n", "left middle right"),
    ("{f} -> {t}\n", "Source Auxiliary Destination"),
    ("{f} -> {t}\n", "src aux dst"),
    ("Move {d} from peg_{f} to peg_{t}\n", "I II III"),
    ("\x1b[32mmove\x1b[0m \x1b[1m{f}\x1b[0m => {t}\n", "1 2 3"),
    ("원판 {d}을 {f}에서 {t}으로 옮긴다.\n|원판 {d}를 {f}에서 {t}로 옮긴다.\n", "A B C"),
    ("원반{d}을 {f}에서 {t}로 이동 \n|원반{d}을(를) {f}에서 {t}로 이동 \n", "A B C"),
    ("{d}번째 원판 : {f}번 바늘 -> {t}번 바늘\n", "1 2 3"),
    ("[{s}] {d}번 원판을 {f}에서 {t}으로\n", "왼쪽 가운데 오른쪽"),
    ("{t}번 기둥으로 {f}번 기둥에서 옮김\n", "1 2 3"),
    ("第{s}步：把{d}号盘从{f}柱移到{t}柱\n", "甲 乙 丙"),
    ("円盤{d}を{f}から{t}へ移動\n", "左 中 右"),
    ("Переместить диск {d} с {f} на {t}\n", "1 2 3"),
    ("Bewege Scheibe {d} von {f} nach {t}\n", "A B C"),
    ("Mueve el disco {d} de {f} a {t}\n", "a b c"),
    ("Déplacer le disque {d} de {f} vers {t}\n", "1 2 3"),
    ("({f}, {t}), ", "1 2 3"),
    ("('{f}', '{t}'), ", "A B C"),
    ("{f}->{t} ", "A B C"),
    ("{f} {t} ", "1 2 3"),
    ("'{f} to {t}', ", "left middle right"),
    ("{\"disk\":{d},\"from\":\"{f}\",\"to\":\"{t}\"},", "A B C"),
    ("Move disk {d} from {f} to {t}", "A B C"),
];

/// These can be told from other readings only by playing at least three moves.
const TERSE_WORDINGS: &[(&str, &str)] = &[
    ("{d} {f} {t}\n", "1 2 3"),
    ("{f} {t} {d}\n", "1 2 3"),
    ("{s} {d} {f} {t}\n", "1 2 3"),
    ("({d}, {f}, {t}), ", "1 2 3"),
    ("{f} {t}\n", "red green blue"),
    ("{f} -> {t}\n", "S T D"),
    ("{f} -> {t}\n", "10 20 30"),
    ("Siirrä kiekko {d} tangosta {f} tankoon {t}\n", "1 2 3"),
    ("{f} çubuğundan {t} çubuğuna\n", "A B C"),
];

#[test]
fn every_wording_is_read_at_every_size() {
    let sizes = |wordings: &'static [_], least| {
        wordings.iter().flat_map(move |wording| (least..=6).map(move |disks| (wording, disks)))
    };
    let mut misread = Vec::new();
    for (&(wording, pegs), disks) in sizes(WORDINGS, 1).chain(sizes(TERSE_WORDINGS, 2)) {
        let (list, count) = (worded(wording, pegs, &solution(disks)), (1 << disks) - 1);
        for text in [
            list.clone(),
            format!("{count}\n{list}"),
            format!("Enter the number of disks: {list}\nTotal moves: {count}\n"),
            format!("Tower of Hanoi\nn = {disks}\n\n{list}\nDone in 0.002 s\n"),
        ] {
            let verdict = judged(&text, None);
            misread.extend((verdict != "shortest").then(|| format!("{verdict}: {text:?}")));
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn korean_saved_letter_by_letter_is_read() {
    // `{f}에서 {t}로`, with the pegs 가, 나 and 다.
    let wording = "{f}\u{110b}\u{1166}\u{1109}\u{1165} {t}\u{1105}\u{1169}\n";
    let pegs = "\u{1100}\u{1161} \u{1102}\u{1161} \u{1103}\u{1161}";
    assert_eq!(judged(&worded(wording, pegs, &solution(13)), None), "shortest");
}

#[test]
fn a_wrong_move_is_found_in_every_wording() {
    let mut misread = Vec::new();
    for &(wording, pegs) in WORDINGS.iter().chain(TERSE_WORDINGS) {
        for (disks, wrong) in [(3, 4), (4, 2), (4, 14)] {
            let mut moves = solution(disks);
            let [_, from, to] = moves[wrong - 1];
            moves[wrong - 1][2] = 3 - from - to;
            let verdict = judged(&worded(wording, pegs, &moves), None);
            misread.extend(
                (verdict != format!("illegal {wrong}"))
                    .then(|| format!("{wording:?} {disks}: {verdict}")),
            );
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn each_verdict_comes_in_its_order() {
    for (text, disks, verdict) in [
        ("4\n1 3\n1 3\n2 3\n", None, "illegal 2"),
        ("3 1\n", None, "illegal 1"),
        ("1 2\n1 1\n2 3\n", None, "illegal 2"),
        ("1 2\n1 4\n2 3\n", None, "illegal 2"),
        ("1 2\n1 3\n2 -1\n", None, "illegal 3"),
        ("3\n1 2\n1 3\n2 3\n1 2\n", None, "illegal 4"),
        ("disk 1: A -> B\ndisk 1: A -> C\ndisk 1: B -> C\n", None, "illegal 2"),
        ("9\n1 3\n1 2\n3 2\n", None, "unfinished"),
        ("1 2\n1 3\n2 3\n", Some(4), "unfinished"),
        ("3\n1 2\n2 3\n", None, "wrong-count"),
        ("3.0\n1 2\n1 3\n2 3\n", None, "wrong-count"),
        ("1 2\n1 3\n2 3\n총 이동 횟수: 4\n", None, "wrong-count"),
        ("1 2\n1 3\n2 3\nSolved 2 disks in 4 moves.\n", None, "wrong-count"),
        ("2\n1 2\n2 3\n", None, "not-shortest 1"),
        ("1 3\n3 2\n2 3\n", None, "not-shortest"),
        ("2\n3\n1 2\n1 3\n2 3\n", None, "shortest"),
        ("2 3\n1 2\n1 3\n2 3\n", None, "illegal 1"),
        ("Moving 2 disks from A to C\nA to B\nA to C\nB to C\n", None, "shortest"),
        (
            "The moves from peg 1 to peg 3\n1 2\n1 3\n2 3\n2^2 - 1 = 3\nTotal time: 12 ms\n",
            None,
            "shortest",
        ),
        (
            "[\n  [\n    1,\n    2\n  ],\n  [\n    1,\n    3\n  ],\n  [\n    2,\n    3\n  ]\n]\n",
            None,
            "shortest",
        ),
        ("3 [(1, 2), (1, 3), (2, 3)]", None, "shortest"),
        ("Mvoe 1 from A to B\nMove 2 from A to C\nMove 1 from B to C\n", None, "shortest"),
        (
            "Moving 2 disks from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C\n",
            None,
            "illegal 1",
        ),
    ] {
        assert_eq!(judged(text, disks), verdict, "{text:?}");
    }
}

#[test]
fn what_cannot_be_read_is_refused_and_not_guessed() {
    for (text, cause) in [
        ("", "it is empty"),
        ("I wrote a program in 2 days, and it fails 3 tests.\n", "no moves"),
        ("48 18\n18 12\n12 6\n6 0\n", "no moves"),
        ("1 2\n1 3\noops\n2 3\n", "line 3, `oops`"),
        ("disk 1 from 1 to 2\ndisk 2 from 1 to\ndisk 1 from 2 to 3\n", "line 2"),
        ("1 2 3\n1 2 3\n", "can be read as"),
    ] {
        let refusal = judged(text, None);
        assert!(refusal.contains(cause), "{text:?}: {refusal}");
    }
}

#[test]
fn lists_longer_than_any_buffer_keep_their_lines() {
    let mut moves = solution(15);
    moves[29_999].swap(1, 2);
    for (wording, line) in [
        ("{f} {t}\r\n", 30_000),
        ("{s}. {f} {t}\r", 30_000),
        ("[{f},{t}],", 1),
        ("원판 {d}: {f}에서 {t}로 ", 1),
    ] {
        assert_eq!(judged(&worded(wording, "1 2 3", &solution(15)), None), "shortest", "{wording}");
        let json =
            verify(worded(wording, "1 2 3", &moves).as_bytes(), None).unwrap().json(Lang::English);
        assert_eq!(
            (json["move"].as_u64(), json["line"].as_u64()),
            (Some(30_000), Some(line)),
            "{wording}"
        );
    }
}

#[test]
fn classic_wrong_counts_are_explained() {
    for (text, disks, cause) in [
        ("1.04858e+06", 20, "floating-point"),
        ("1,023", 10, "separators"),
        ("-1", 32, "32-bit"),
        ("2147483647", 40, "32-bit"),
        ("255", 40, "32-bit"),
        ("18446744073709551615", 100, "64-bit"),
        ("1152921504606846976", 60, "53 bits"),
        ("-2147483648", 3, "overflow"),
        ("8", 3, "That equals 2ⁿ,"),
        ("16", 5, "1<<n-1"),
    ] {
        let why = explain_count(text, &fewest_moves(disks), disks).unwrap().english;
        assert!(why.contains(cause), "{text}: {why}");
    }
    assert_eq!(explain_count("12", &fewest_moves(3), 3), None);
    assert!(judged("-1\n", Some(32)).contains("overflow"));
}

proptest! {
    #![proptest_config(seeded(1024))]

    #[test]
    fn any_text_gets_a_report_or_a_refusal(text in r"([123ABa0 ,.\-\n\[>e]|disk |to |에서|Total |\r|甲){0,40}") {
        if let Ok(verified) = verify(text.as_bytes(), None) {
            prop_assert!(verified.moves > 0 && !verified.lines(Lang::Korean, 80).is_empty());
        }
    }

    #[test]
    fn pairs_are_judged_as_three_stacks_would(moves in prop::collection::vec((0..3usize, 0..3usize), 1..9), disks in 1..4usize) {
        let mut stacks = [(1..=disks).rev().collect(), Vec::new(), Vec::new()];
        let illegal = moves.iter().position(|&(from, to)| {
            let disk = stacks[from].pop().filter(|disk| from != to && stacks[to].last().is_none_or(|top| top > disk));
            disk.map(|disk| stacks[to].push(disk)).is_none()
        });
        let text: String = moves.iter().map(|(from, to)| format!("{} {}\n", from + 1, to + 1)).collect();
        let expected = match illegal {
            Some(index) => format!("illegal {}", index + 1),
            None if stacks[2].len() < disks => "unfinished".to_owned(),
            None if moves.len() + 1 == 1 << disks => "shortest".to_owned(),
            None => "not-shortest".to_owned(),
        };
        let verdict = judged(&text, Some(disks));
        prop_assert!(verdict.starts_with(&expected), "{}", verdict);
    }
}
