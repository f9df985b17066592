//! Putting untrusted text and numbers into messages.

use bstr::ByteSlice;
use std::fmt::Write;

/// Whether a character draws nothing, passes for a space, or changes how text around it is drawn.
pub fn is_invisible(symbol: char) -> bool {
    symbol.is_control()
        || (symbol.is_whitespace() && symbol != ' ')
        || matches!(symbol, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(symbol, '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// One line of text with control characters as symbols and invalid bytes as `\xNN`.
pub fn visible(text: impl AsRef<[u8]>) -> String {
    const CONTROL_PICTURES: u32 = 0x2400;
    let mut shown = String::with_capacity(text.as_ref().len());
    for chunk in <[u8]>::utf8_chunks(text.as_ref()) {
        for symbol in chunk.valid().chars() {
            match symbol {
                ' '..='~' => shown.push(symbol),
                '\0'..' ' => shown.extend(char::from_u32(CONTROL_PICTURES + u32::from(symbol))),
                '\x7f' => shown.push('␡'),
                _ if is_invisible(symbol) => _ = write!(shown, "<U+{:04X}>", u32::from(symbol)),
                _ => shown.push(symbol),
            }
        }
        for byte in chunk.invalid() {
            _ = write!(shown, "\\x{byte:02X}");
        }
    }
    shown
}

/// Like `visible`, but cut after `most` characters, saying how much is left out.
pub fn clipped(text: &[u8], most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, ..)) => {
            format!("{}… ({})", visible(&text[..end]), count(text.len() - end, "more byte"))
        }
        None => visible(text),
    }
}

pub fn quoted(text: &[u8]) -> String {
    format!("`{}`", clipped(text, 40))
}

/// A number with its noun: `1 move`, `2 moves`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The first `most` names, and how many more there are.
pub fn listed(names: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut names = names.into_iter();
    let shown = names.by_ref().take(most).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// The known name that `typed` is most likely a slip for.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let likeness = |name: &&str| (100.0 * strsim::jaro(&name.to_lowercase(), &typed)) as u32;
    known.into_iter().max_by_key(likeness).filter(|name| likeness(name) > 70)
}

/// A sentence to add to an error, or nothing if no known name is near.
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest(typed, known).map(|name| format!(". Did you mean `{name}`?")).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn untrusted_text_is_made_visible() {
        let texts: [(&[u8], &str); 4] = [
            (b"plain \xc3\xa9", "plain é"),
            (b"\x1b[2J\n", "␛[2J␊"),
            (b"\xff", "\\xFF"),
            ("a\u{202e}b".as_bytes(), "a<U+202E>b"),
        ];
        for (text, shown) in texts {
            assert_eq!(visible(text), shown);
        }
        assert_eq!(clipped("ééé".as_bytes(), 2), "éé… (2 more bytes)");
    }

    #[test]
    fn only_a_near_name_is_suggested() {
        for (typed, meant) in [("post", Some("pots")), ("Pionts", Some("points")), ("xyz", None)] {
            assert_eq!(closest(typed, ["pots", "points"]), meant, "{typed}");
        }
    }
}
