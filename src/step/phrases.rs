//! Everything that the two steppers say. The page gets this same table, so they tell a step alike.

use serde::Serialize;

use crate::text::Lang;

macro_rules! phrases {
    ($($name:ident: $english:literal, $korean:literal;)*) => {
        /// A `{name}` in a phrase is filled in when it is told.
        #[derive(Clone, Copy, Serialize)]
        #[serde(rename_all = "camelCase")]
        pub(super) struct Phrases {
            $(pub $name: &'static str,)*
        }

        impl Phrases {
            pub fn of(lang: Lang) -> Self {
                Phrases { $($name: lang.pick($english, $korean),)* }
            }
        }
    };
}

phrases! {
    start: "Nothing has run yet. Press → to begin.", "아직 아무것도 실행되지 않았습니다. →를 눌러 시작하세요.";
    start_in_page: "Nothing has run yet. Press Forward to begin.", "아직 아무것도 실행되지 않았습니다. ‘앞으로’를 눌러 시작하세요.";
    nothing: "This run made no traced call and printed nothing.", "이 실행에는 추적된 호출도 출력도 없습니다.";
    begins: "{callee} begins.", "{callee} 호출이 시작됩니다.";
    calls: "{call} calls {callee}.", "{call}에서 {callee} 호출을 시작합니다.";
    moved_and_calls: "{call} has moved disk {disk}, and now calls {callee}.", "{call}에서 {disk}번 원판을 옮겼고, 이제 {callee} 호출을 시작합니다.";
    printed_and_calls: "{call} has printed “{text}”, and now calls {callee}.", "{call}에서 “{text}” 출력을 마쳤고, 이제 {callee} 호출을 시작합니다.";
    collected_and_calls: "{call} has set “{text}” aside, and now calls {callee}.", "{call}에서 “{text}” 내용을 모아 두었고, 이제 {callee} 호출을 시작합니다.";
    got_and_calls: "{call} has got {result} from {earlier}, and now calls {callee}.", "{call}에서 {earlier}의 결과 {result} 값을 받았고, 이제 {callee} 호출을 시작합니다.";
    back_and_calls: "{call} is back from {earlier}, and now calls {callee}.", "{call}에서 {earlier} 호출이 끝났고, 이제 {callee} 호출을 시작합니다.";
    moves: "{call} moves disk {disk} from peg {from} to peg {to}.", "{call}에서 {disk}번 원판을 옮깁니다: 기둥 {from} → 기둥 {to}.";
    moves_illegally: "{call} prints “{text}”, which is illegal: {why}.", "{call}에서 출력한 “{text}” 이동은 규칙에 어긋납니다: {why}.";
    prints: "{call} prints “{text}”.", "{call}에서 “{text}” 내용을 출력합니다.";
    collects: "{call} sets “{text}” aside, to be printed later.", "{call}에서 “{text}” 내용을 나중에 출력하려고 모아 둡니다.";
    prints_outside: "The program prints “{text}”, outside any traced call.", "프로그램이 추적 중인 호출 밖에서 “{text}” 내용을 출력합니다.";
    returns: "{callee} returns {result} to {call}.", "{callee}의 결과 {result} 값을 {call}에 돌려줍니다.";
    returns_outside: "{callee} returns {result}.", "{callee}의 결과 {result} 값을 돌려줍니다.";
    finishes: "{callee} is done, so {call} goes on.", "{callee} 호출이 끝나서 {call} 호출로 돌아갑니다.";
    finishes_outside: "{callee} is done.", "{callee} 호출이 끝났습니다.";
    cached: "{callee} finds {result} in its cache, and returns it at once.", "{callee}의 결과 {result} 값은 캐시에 있어서 바로 돌려줍니다.";
    repeats: "{callee} returns {result}, which an earlier call had already worked out.", "{callee}의 결과 {result} 값을 돌려줍니다. 앞선 호출에서 이미 계산한 값입니다.";
    throws: "{callee} is ended by an exception.", "{callee} 호출이 예외로 끝납니다.";
    never_returns: "{callee} never returns.", "{callee} 호출은 끝내 반환되지 않습니다.";
    finished: "That is the end of the run.", "실행이 모두 끝났습니다.";
    cut_short: "The run ends here.", "실행이 여기서 끝납니다.";
    illegal_move: "Move {number} is illegal: {why}.", "{number}번째 이동은 규칙에 어긋납니다: {why}.";
    hint: "hint, line {line}:", "힌트({line}번째 줄):";
    hint_in_file: "hint, {file}:{line}:", "힌트({file}:{line}):";
    advice: "help:", "도움말:";
    no_detail: "This run has no record of lines or variables.", "이 실행에는 줄과 변수의 기록이 없습니다.";
    detail_ended: "Variables were not recorded this far into the run.", "실행의 이 부분부터는 변수를 기록하지 않았습니다.";

    step_count: "step {done} of {all}", "단계 {done} / {all}";
    move_count: "move {done} of {all}", "이동 {done} / {all}";
    line_count: "output {done} of {all}", "출력 {done} / {all}";
    more: "… {count} more", "… {count}개 더";
    speed: "{speed} steps/s", "초당 {speed}단계";
    tree: "Calls", "호출 트리";
    stack: "Stack", "호출 스택";
    output: "Output", "출력";
    pegs: "Pegs", "기둥";
    data: "Data", "데이터";
    source: "Source", "소스";
    source_in_part: "(s shows all)", "(s: 전체 보기)";
    derivation: "Derivation", "점화식";
    help: "Keys", "키 안내";
    shared: "Shared", "공유 변수";
    notices: "What went wrong", "잘못된 점";
    notices_in_part: "… d shows all", "… d: 전체 보기";
    pegs_before: "Pegs, before illegal move {number}", "기둥 (잘못된 {number}번째 이동 직전)";
    at_line: "line {line}", "{line}번째 줄";
    repeat_mark: "↺ repeat", "↺ 반복";
    go_to_move: "Go to move", "이동 번호로 가기";
    go_to_line: "Go to printed line", "출력 줄 번호로 가기";
    go_to_step: "Go to step", "단계 번호로 가기";
    out_of_range: "Give a number from 1 to {all}.", "1부터 {all}까지의 수를 입력하세요.";

    key_forward: "one step forward", "한 단계 앞으로";
    key_back: "one step back", "한 단계 뒤로";
    key_over: "over: do the next call whole", "건너뛰기: 다음 호출을 통째로 실행";
    key_out: "out: finish the current call", "나가기: 지금 호출을 끝까지 실행";
    key_start: "to the start", "처음으로";
    key_end: "to the end", "끝으로";
    key_play: "play or pause", "재생 또는 일시 정지";
    key_speed: "play faster or slower", "더 빠르게 또는 더 느리게";
    key_source: "show the whole source", "소스 전체 보기";
    key_notices: "show all of the diagnosis and the hints", "진단과 힌트 전체 보기";
    key_copy: "copy a link to this step", "이 단계의 링크 복사";
    key_fold: "fold or unfold the current call", "지금 호출 접기 또는 펴기";
    key_zoom_in: "zoom in", "확대";
    key_zoom_out: "zoom out", "축소";
    key_fit: "fit the tree", "트리를 화면에 맞추기";
    key_pan: "move the tree", "트리 움직이기";
    key_help: "show or hide these keys", "이 안내 보기 또는 닫기";
    key_quit: "quit", "끝내기";
    back_button: "Back", "뒤로";
    forward_button: "Forward", "앞으로";
    over_button: "Over", "건너뛰기";
    out_button: "Out", "나가기";
    play_button: "Play", "재생";
    pause_button: "Pause", "멈춤";
    go_button: "Go", "이동";
    copy_button: "Copy link", "링크 복사";
    copied: "Copied", "복사됨";
    close_button: "Close", "닫기";
    theme_button: "Light or dark", "밝게 또는 어둡게";
    position: "Position in the run", "실행 위치";
    key_summary: "← → step   ↓ over   ↑ out   space play   m go to   ? keys   q quit", "← → 한 단계  ↓ 건너뛰기  ↑ 나가기  space 재생  m 번호로  ? 안내  q 끝";
}
