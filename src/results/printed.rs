//! What the models of mistakes need to know of a failing run's output.

use crate::basics::text::tokens;
use serde::{Deserialize, Serialize};
use std::hash::{DefaultHasher, Hasher};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Printed {
    pub digest: u64,
    pub starts_with_answer: bool,
    /// It has as many tokens as the answer, and the first is right.
    pub goes_wrong_later: bool,
}

impl Printed {
    pub fn new(output: &[u8], answer: &[u8]) -> Self {
        let mut printed = tokens(output);
        let starts_with_answer =
            tokens(answer).all(|right| printed.next().is_some_and(|token| token.text == right.text));
        let first = |text| tokens(text).next().map(|token| token.text);
        let goes_wrong_later = first(output) == first(answer) && tokens(output).count() == tokens(answer).count();
        Self { digest: digest(output), starts_with_answer, goes_wrong_later }
    }
}

pub fn digest(output: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for token in tokens(output) {
        hasher.write(token.text);
        hasher.write_u8(b' ');
    }
    hasher.finish()
}
