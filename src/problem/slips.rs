//! Ways to get an output's form wrong that any problem has.

use crate::basics::text::{Token, is_invisible, quoted};
use crate::results::Rejection;
use bstr::ByteSlice;

pub fn no_output() -> Rejection {
    Rejection::wrong("no output", "the output is empty".into())
}

/// Explains a token that stands where `wanted` should, and has no better explanation.
pub fn unexpected(token: Token, wanted: &str) -> Rejection {
    let (line, found) = (token.line, quoted(token.text));
    // The start of a token tells enough, and a token can be the whole of a huge output.
    let start = &token.text[..token.text.len().min(64)];
    if start.chars().any(is_invisible) {
        let message = format!("line {line}: {found} is not {wanted}: it holds an invisible character");
        return Rejection::wrong("an invisible character", message);
    }
    if start.to_str().is_ok_and(|text| text.parse::<f64>().is_ok_and(f64::is_finite))
        && !start.starts_with(b"-")
        && !crate::basics::text::is_plain_number(start)
    {
        let message = format!("line {line}: {found} is not {wanted}: print whole numbers as plain digits");
        return Rejection::wrong("a number in the wrong form", message);
    }
    let text = quoted(token.rest_of_line().trim_ascii());
    let message = format!(
        "line {line}: {text} is not {wanted}; it looks like a prompt or debug text, and the output must hold the answer only"
    );
    Rejection::wrong("a prompt or debug text", message)
}
