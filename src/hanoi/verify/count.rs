//! The count of moves that a list claims, and why a wrong one came out as it did.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed, ToPrimitive};

use crate::hanoi::MAX_DISKS;
use crate::hanoi::list::{Margins, TextLine};
use crate::hanoi::wording::is_lone_number;
use crate::hanoi::wording::tokens::{Lexicon, Token};
use crate::hanoi::wording::vocabulary::{is_counter, is_disk, is_other_measure, is_peg, is_tally};
use crate::text::{Message, msg};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StatedCount {
    pub line: u64,
    /// The number as it is written.
    pub text: String,
}

/// A number in a line of text.
struct Mention<'a> {
    text: &'a str,
    is_of_disks: bool,
    is_peg: bool,
}

fn mentions(line: &str) -> (Vec<Mention<'_>>, Vec<&str>) {
    let mut tokens: Vec<Token> = Vec::new();
    Lexicon::default().cut(line, &mut tokens);
    let words: Vec<&str> = tokens.iter().map(|token| token.text(line)).collect();
    let (mut found, mut done) = (Vec::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        let rest = &line[token.start..];
        let run = rest
            .find(|sign: char| !sign.is_ascii_digit() && !"-+.,eE".contains(sign))
            .unwrap_or(rest.len());
        let lengths =
            (1..=run).rev().filter(|&length| rest.as_bytes()[length - 1].is_ascii_digit());
        let Some(text) = lengths
            .map(|length| &rest[..length])
            .find(|text| is_lone_number(text))
            .filter(|_| token.start >= done)
        else {
            continue;
        };
        done = token.start + text.len();
        let word = |offset: isize| {
            index.checked_add_signed(offset).and_then(|at| words.get(at)).copied().unwrap_or("")
        };
        let follows_disks = is_disk(word(-1))
            || word(-1).eq_ignore_ascii_case("n")
            || matches!(word(-1), "개수" | "수") && is_disk(word(-2));
        let counts_moves = is_tally(word(1)) && !is_peg(word(2)) && !is_disk(word(2));
        let is_of_disks =
            !counts_moves && (follows_disks || is_disk(word(1)) || is_counter(word(1)));
        let is_peg = is_peg(word(-1))
            || word(1) == "번" && is_peg(word(2))
            || matches!(word(-1), "from" | "to");
        found.push(Mention { text, is_of_disks, is_peg });
    }
    (found, words)
}

/// The count that a line gives: a number alone, or one that its words call a total.
fn claim_in(line: &TextLine, moves: &str) -> Option<StatedCount> {
    let claim = |text: &str| StatedCount { line: line.line, text: text.to_owned() };
    let text = line.text.trim_end_matches(['[', '(', ' ']);
    if is_lone_number(text) {
        return Some(claim(text));
    }
    let (mut numbers, words) = mentions(text);
    numbers.retain(|number| !number.is_of_disks && !number.is_peg);
    let is_total = words.iter().any(|word| is_tally(word))
        && !words.iter().any(|word| is_other_measure(word))
        && !text.ends_with(':');
    let number = numbers.iter().find(|number| number.text == moves).or(numbers.last());
    number.filter(|_| is_total).map(|number| claim(number.text))
}

/// The counts above and below a list of `moves` moves of `disks` disks.
pub(crate) fn claims(margins: &Margins, moves: &str, disks: Option<usize>) -> Vec<StatedCount> {
    let below = margins.below.iter().find_map(|line| claim_in(line, moves));
    // A terminal shows the number of disks that was typed.
    let is_echo = |line: &TextLine, claim: &StatedCount| {
        disks.is_some_and(|disks| disks.to_string() == claim.text)
            && claim.text != moves
            && (below.is_some() || !is_lone_number(&line.text))
    };
    let above = margins
        .above
        .iter()
        .rev()
        .find_map(|line| claim_in(line, moves).filter(|claim| !is_echo(line, claim)));
    above.into_iter().chain(below).collect()
}

/// The number of disks that a prompt or a title above the list gives, and its line.
pub(super) fn stated_disks(margins: &Margins) -> Option<(usize, u64)> {
    margins.above.iter().find_map(|line| {
        let (numbers, words) = mentions(&line.text);
        let is_answer = numbers.len() == 1
            && words.iter().any(|word| is_disk(word))
            && line.text.ends_with(numbers[0].text)
            && !words.iter().any(|word| is_tally(word));
        let number = numbers
            .iter()
            .find(|number| is_answer || number.is_of_disks && !line.text.ends_with(':'))?;
        Some((number.text.parse().ok().filter(|disks| (1..=MAX_DISKS).contains(disks))?, line.line))
    })
}

/// The `n` for which `count` is 2ⁿ − 1.
pub(super) fn disks_needing(count: &BigUint) -> Option<usize> {
    let disks = count.bits() as usize;
    (count.count_ones() == count.bits() && (1..=MAX_DISKS).contains(&disks)).then_some(disks)
}

pub(super) fn fewest_moves(disks: usize) -> BigUint {
    (BigUint::one() << disks) - 1u8
}

/// How a program comes to print `text` for `right`, where that shows.
pub(crate) fn explain_count(text: &str, right: &BigUint, disks: usize) -> Option<Message> {
    let is_near =
        |value: f64| right.to_f64().is_some_and(|right| (value - right).abs() <= right * 1e-5);
    if text.contains(['e', 'E', '.']) {
        return text.parse().is_ok_and(is_near).then(|| msg!(
            "It was printed as a floating-point number, which is what pow() gives. Count in integers, as in (1<<n)-1.",
            "pow()가 돌려주는 부동소수점 수를 그대로 출력했습니다. (1<<n)-1처럼 정수로 계산하세요."
        ));
    } else if text.replace(',', "") == right.to_string() {
        return Some(msg!(
            "A judge wants plain digits, without separators.",
            "채점기는 쉼표 없이 숫자만 쓴 것을 원합니다."
        ));
    }
    let (claimed, right) = (text.parse::<BigInt>().ok()?, BigInt::from(right.clone()));
    explain_overflow(&claimed, &right).or_else(|| explain_formula(&claimed, &right, disks))
}

fn explain_overflow(claimed: &BigInt, right: &BigInt) -> Option<Message> {
    let power = |bits: usize| BigInt::one() << bits;
    let overflows = |&bits: &usize| {
        let is_extreme = |limit: BigInt| (claimed.abs() - limit).abs() <= BigInt::one();
        let wraps = (claimed - right) % power(bits) == BigInt::ZERO;
        // Shifting by more than the width shifts by the remainder.
        let shifts = bits >= 32 && *claimed == power(right.bits() as usize % bits) - 1;
        right.bits() as usize >= bits
            && (wraps || shifts || is_extreme(power(bits - 1)) || is_extreme(power(bits)))
    };
    if let Some(bits) = [64, 32, 16, 8].into_iter().find(overflows) {
        return Some(msg!(
            "That is an overflow: the count does not fit in a signed {bits}-bit integer. Use a wider type, or big integers above 63 disks.",
            "오버플로입니다. 이동 횟수가 부호 있는 {bits}비트 정수에 들어가지 않습니다. 더 큰 자료형을, 원판이 63개보다 많으면 큰 정수를 쓰세요."
        ));
    }
    let is_limit = [31, 32, 63, 64].into_iter().any(|bits| *claimed == power(bits) - 1);
    (claimed.is_negative() || is_limit && claimed > right).then(|| msg!(
        "A count like this usually comes from an integer overflow, or from a variable that was never set.",
        "이런 값은 보통 정수 오버플로나 초기화하지 않은 변수에서 나옵니다."
    ))
}

fn explain_formula(claimed: &BigInt, right: &BigInt, disks: usize) -> Option<Message> {
    let is = |value: BigInt| *claimed == value;
    if *right != fewest_moves(disks).into() {
        None
    } else if disks > 53 && claimed.to_f64() == right.to_f64() {
        Some(msg!(
            "A floating-point number keeps only 53 bits, so the − 1 was lost. Count in integers.",
            "부동소수점 수는 53비트까지만 정확해서 − 1이 사라졌습니다. 정수로 계산하세요."
        ))
    } else if is(right + 1) {
        Some(msg!(
            "That equals 2ⁿ, and the count is 2ⁿ − 1.",
            "이 값은 2ⁿ과 같은데, 이동 횟수는 2ⁿ − 1입니다."
        ))
    } else if is(right * 2 + 1) {
        Some(msg!(
            "That equals 2ⁿ⁺¹ − 1, which counts the calls when those with no disks are counted too.",
            "이 값은 2ⁿ⁺¹ − 1로, 원판이 0개인 호출까지 센 호출 횟수와 같습니다."
        ))
    } else if is(disks.into()) {
        Some(msg!("That equals the number of disks.", "이 값은 원판의 개수와 같습니다."))
    } else if is((right + 1) / 2) {
        Some(msg!(
            "That equals 2ⁿ⁻¹, which `1<<n-1` gives. Write `(1<<n)-1`.",
            "이 값은 2ⁿ⁻¹로, `1<<n-1`의 값과 같습니다. `(1<<n)-1`로 쓰세요."
        ))
    } else {
        None
    }
}
