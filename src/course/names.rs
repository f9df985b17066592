//! The forms in which one person's name turns up.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The same for a name in any letter case, Unicode form and spacing.
pub fn fold_name(name: &str) -> String {
    name.nfkc().collect::<String>().to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn words(name: &str) -> Vec<String> {
    let is_in_word = |symbol: char| symbol.is_alphanumeric() || is_combining_mark(symbol);
    fold_name(name).split(|symbol| !is_in_word(symbol)).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The name with nothing between its words, as Canvas writes it.
pub fn joined(name: &str) -> String {
    words(name).concat()
}

/// `joined` from each of the name's words on, since the family name may come first or last.
pub fn joined_in_any_order(name: &str) -> Vec<String> {
    const MOST_WORDS: usize = 8;
    let words = words(name);
    (0..words.len().min(MOST_WORDS)).map(|first| words[first..].concat() + &words[..first].concat()).collect()
}

pub fn without_accents(name: &str) -> String {
    name.nfd().filter(|&symbol| !is_combining_mark(symbol)).nfc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_its_usual_forms() {
        assert_eq!(fold_name(" E\u{301}LÈVE\u{a0} Un"), "élève un");
        assert_eq!(joined_in_any_order("One, Student-A"), ["onestudenta", "studentaone", "aonestudent"]);
        assert_eq!(without_accents("élève 学生"), "eleve 学生");
    }
}
