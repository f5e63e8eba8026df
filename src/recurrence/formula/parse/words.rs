//! Tells names from products: `nT(n)` is n times T, `nlogn` is n log n, and `fib(n)` is one name.

use tiny_sort::stable::sort_by_key;

use crate::recurrence::formula::tokens::{Token, TokenKind};

pub(super) const JOINING: &[&str] = &[
    "for",
    "all",
    "if",
    "when",
    "where",
    "with",
    "and",
    "or",
    "otherwise",
    "else",
    "then",
    "given",
    "forall",
    "every",
];
pub(super) const OTHERWISE: &[&str] = &["otherwise", "else"];
/// The other words of conditions.
pub(super) const KEYWORDS: &[&str] = &[
    "is",
    "in",
    "even",
    "odd",
    "power",
    "of",
    "mod",
    "bmod",
    "pmod",
    "small",
    "large",
    "enough",
    "sufficiently",
];
const OPERATIONS: &[&str] = &[
    "ceiling", "floor", "ceil", "sqrt", "log", "lg", "ln", "sum", "dfrac", "tfrac", "frac",
    "Theta", "theta", "Omega", "binom", "Log", "Sqrt", "Floor", "Ceil", "Sum", "THETA", "phi",
    "pi",
];
/// Stands for an n in an equation whose variable is another letter.
pub(super) const STRAY_N: &str = "n'";

pub(super) struct Vocabulary {
    /// The functions that the statements define, longest first.
    pub names: Vec<String>,
    /// The variable of the first rule, as it was typed.
    pub variable: String,
}

impl Token {
    fn word(&self) -> Option<&str> {
        if let TokenKind::Word(word) = &self.kind { Some(word) } else { None }
    }

    pub(super) fn is_word(&self, words: &[&str]) -> bool {
        self.word().is_some_and(|word| words.contains(&word))
    }

    fn is_sign(&self, signs: &str) -> bool {
        matches!(self.kind, TokenKind::Sign(sign) if signs.contains(sign))
    }
}

/// The left side of each equation. Where there is no equation at all, each piece of text counts as one.
fn left_sides(tokens: &[Token]) -> Vec<&[Token]> {
    let pieces = || tokens.split(|token| token.is_word(JOINING) || token.is_sign(";,"));
    let sign = |piece: &[Token]| piece.iter().position(|token| token.is_sign("=≤≥<>"));
    let mut sides: Vec<_> = pieces().filter_map(|piece| Some(&piece[..sign(piece)?])).collect();
    // The first piece of `T(n,m)=…` has no sign either.
    sides.splice(..0, pieces().next().filter(|piece| sign(piece).is_none()));
    sides
}

impl Vocabulary {
    /// Also joins the tokens of each name such as `T1` into one word.
    pub fn of(texts: &mut [Vec<Token>], claim: &mut Vec<Token>) -> Self {
        let sides = texts.iter().flat_map(|tokens| left_sides(tokens));
        let numbered: Vec<String> = sides
            .flat_map(|left| (0..left.len()).filter_map(|start| compound_name(&left[start..])))
            .map(|(name, _)| name)
            .collect();
        texts.iter_mut().chain([claim]).for_each(|tokens| join_names(tokens, &numbered));
        let found: Vec<_> =
            texts.iter().flat_map(|tokens| left_sides(tokens)).filter_map(defined).collect();
        let variable = found.iter().find_map(|(_, variable)| variable.clone());
        let mut names: Vec<String> = found.into_iter().map(|(name, _)| name).collect();
        sort_by_key(&mut names, |name| std::cmp::Reverse(name.len()));
        Vocabulary { names, variable: variable.unwrap_or_else(|| "n".to_owned()) }
    }

    /// Every word becomes names, operations and single letters, and the variable becomes n.
    pub fn split(&self, tokens: &[Token]) -> Vec<Token> {
        let mut result = Vec::new();
        for part in tokens.split_inclusive(|token| token.is_sign(";")) {
            let own = left_sides(part).into_iter().find_map(|left| defined(left)?.1);
            let is_index =
                part.windows(2).any(|pair| pair[0].is_word(&["n"]) && pair[1].is_sign("="));
            let for_n = match own.as_deref() {
                None | Some("n" | "N") => "n",
                Some(letter) if is_index && letter.len() == 1 => letter,
                Some(_) => STRAY_N,
            };
            let variable = own.as_deref().unwrap_or(&self.variable);
            for token in part {
                let is_fixed = token.is_word(JOINING) || token.is_word(KEYWORDS);
                let word = token
                    .word()
                    .filter(|word| !is_fixed || self.names.iter().any(|name| name == word));
                let pieces =
                    word.map(|word| self.pieces(word, variable, for_n)).unwrap_or_default();
                if pieces.is_empty() {
                    result.push(token.clone());
                }
                result.extend(pieces.into_iter().map(|(offset, piece)| Token {
                    kind: TokenKind::Word(piece),
                    position: token.position + offset,
                    is_glued: token.is_glued || offset > 0,
                }));
            }
        }
        result
    }

    /// Nothing for a word that is no product, such as `sin`, which the parser then refuses by name.
    fn pieces(&self, word: &str, variable: &str, for_n: &str) -> Vec<(usize, String)> {
        let (mut pieces, mut offset, mut strangers) = (Vec::new(), 0, 0);
        while let Some(letter) = word.get(offset..=offset) {
            let known = [variable].into_iter().chain(OPERATIONS.iter().copied());
            let known = known.chain(self.names.iter().map(String::as_str));
            let known =
                known.filter(|name| word[offset..].starts_with(name)).max_by_key(|name| name.len());
            let piece = match known {
                Some(name) if self.names.iter().any(|known| known == name) => name.to_owned(),
                Some(name) if name == variable => "n".to_owned(),
                Some(name @ ("Theta" | "Omega")) => name.to_owned(),
                Some(name) => name.to_ascii_lowercase(),
                None if letter.eq_ignore_ascii_case(variable) => "n".to_owned(),
                None if letter == "n" => for_n.to_owned(),
                None => letter.to_owned(),
            };
            strangers += usize::from(known.is_none() && piece != "n" && piece != STRAY_N);
            pieces.push((offset, piece));
            offset += known.map_or(1, str::len);
        }
        if strangers > 1 { Vec::new() } else { pieces }
    }
}

/// The name in `T1(`, `T_1(`, `T_{1}(` or `T_best(`, and how many tokens spell it.
fn compound_name(tokens: &[Token]) -> Option<(String, usize)> {
    let stem = tokens
        .first()?
        .word()
        .filter(|word| !OPERATIONS.iter().any(|name| word.ends_with(name)))?;
    let is_lowered = tokens.get(1)?.is_sign("_");
    let is_braced = is_lowered && tokens.get(2)?.is_sign("{");
    let at = 1 + usize::from(is_lowered) + usize::from(is_braced);
    let name = match &tokens.get(at).filter(|token| token.is_glued)?.kind {
        TokenKind::Number(digits) if !digits.contains('.') => format!("{stem}{digits}"),
        TokenKind::Word(word) if is_lowered && word.len() > 1 => format!("{stem}_{word}"),
        _ => return None,
    };
    let length = at + 1 + usize::from(is_braced);
    let is_closed = !is_braced || tokens.get(at + 1)?.is_sign("}");
    (is_closed && tokens.get(length)?.is_sign("([")).then_some((name, length))
}

fn join_names(tokens: &mut Vec<Token>, names: &[String]) {
    let mut start = 0;
    while start < tokens.len() {
        let is_known = |(word, _): &(String, usize)| names.iter().any(|name| word.ends_with(name));
        if let Some((word, length)) = compound_name(&tokens[start..]).filter(is_known) {
            tokens[start].kind = TokenKind::Word(word);
            tokens.drain(start + 1..start + length);
        }
        // Equation editors write `{a}_{n}`.
        if let [open, name, close, lowered, ..] = &tokens[start..]
            && open.is_sign("{")
            && name.word().is_some()
            && close.is_sign("}")
            && lowered.is_sign("_")
        {
            tokens.remove(start + 2);
            tokens.remove(start);
        }
        start += 1;
    }
}

/// The function that a left side is about, and the variable in its argument.
fn defined(left: &[Token]) -> Option<(String, Option<String>)> {
    let is_name =
        |word: &&str| *word != "n" && !OPERATIONS.contains(word) && !KEYWORDS.contains(word);
    let is_call =
        |pair: &[Token]| pair[0].word().filter(is_name).is_some() && pair[1].is_sign("([_");
    if let Some(position) = left.windows(2).position(is_call) {
        let name = left[position].word()?;
        let variable = left[position + 1..]
            .iter()
            .filter_map(Token::word)
            .find(|word| !OPERATIONS.contains(word));
        let is_product = name.len() == 2 && name.starts_with(variable.unwrap_or("n"));
        return Some((name[usize::from(is_product)..].to_owned(), variable.map(str::to_owned)));
    }
    // Without brackets: `an`, `a n`, `nan` or `xk`.
    let position = left.iter().position(|token| token.word().filter(is_name).is_some())?;
    let word = left[position].word()?;
    let (name, variable) = match word.split_at(word.len() - 1) {
        _ if left.get(position + 1).is_some_and(|token| token.is_word(&["n"])) => (word, "n"),
        (name, letter @ ("n" | "N")) if !name.is_empty() => (name, letter),
        (name, letter @ ("i" | "j" | "k" | "m" | "t")) if name.len() == 1 => (name, letter),
        _ => return None,
    };
    let name = name.strip_prefix(variable).filter(|rest| rest.len() == 1).unwrap_or(name);
    Some((name.to_owned(), Some(variable.to_owned())))
}
