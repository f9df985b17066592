//! A source's code without its comments, for the few questions that are asked before compiling.

use crate::basics::text::pattern;
use bstr::ByteSlice;

/// For languages with C's comments. Each comment becomes a space, and each literal is emptied.
pub fn without_comments(source: &[u8]) -> String {
    let mut code = Vec::with_capacity(source.len());
    let mut rest = source;
    while let [first, after @ ..] = rest {
        rest = match (first, after) {
            (b'/', [b'*', inside @ ..]) => {
                code.push(b' ');
                inside.find("*/").map_or(&[], |end| &inside[end + 2..])
            }
            (b'/', [b'/', ..]) => &rest[line_comment_length(rest)..],
            (b'"' | b'\'', _) => {
                code.extend([*first, *first]);
                &after[literal_length(*first, after)..]
            }
            _ => {
                code.push(*first);
                after
            }
        };
    }
    String::from_utf8_lossy(&code).into_owned()
}

pub fn has_void_main(source: &[u8]) -> bool {
    source.contains_str("void") && pattern!(r"\bvoid\s+main\s*\(").is_match(&without_comments(source))
}

/// In C a backslash at the end of a line carries the comment on.
fn line_comment_length(comment: &[u8]) -> usize {
    let mut length = 0;
    for line in comment.lines_with_terminator() {
        if !line.trim_ascii_end().ends_with(b"\\") {
            return length + line.find_byteset(b"\r\n").unwrap_or(line.len());
        }
        length += line.len();
    }
    length
}

/// Up to and with the closing quote. An apostrophe that opens nothing, as in `1'000`, takes nothing.
fn literal_length(quote: u8, text: &[u8]) -> usize {
    let longest = if quote == b'\'' { 8 } else { usize::MAX };
    let mut is_escaped = false;
    let line = text.iter().take(longest).take_while(|&&byte| byte != b'\n');
    let mut closes = line.map(|&byte| {
        let closes = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    closes.position(|closes| closes).map_or(0, |end| end + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_literals_are_left_out() {
        let sources = [
            ("a/* b */c // d\ne", "a c \ne"),
            ("a // b \\\r\nc\r\nd", "a \r\nd"),
            (r#"f("// \" x", '"') g"#, r#"f("", '') g"#),
            ("1'000 /* never closed", "1''000  "),
        ];
        for (source, code) in sources {
            assert_eq!(without_comments(source.as_bytes()), code);
        }
    }
}
