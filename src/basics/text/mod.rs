//! Text as it comes from people and programs, and as it is safely shown again.

mod lines;
mod tokens;
mod wording;

pub use lines::{InputError, Lines, plain_spaces};
pub use tokens::{Token, is_plain_number, is_separator, same_tokens, tokens, tokens_between};
pub use wording::{clipped, closest, count, did_you_mean, is_invisible, listed, quoted, visible};

use bstr::ByteSlice;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::io::Read;

/// Drops a byte-order mark and turns UTF-16 into UTF-8. Other bytes pass unchanged.
pub fn decoded(reader: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader)
}

/// `decoded` for text that is already in memory.
pub fn decode(bytes: Vec<u8>) -> Vec<u8> {
    let mut text = Vec::new();
    let has_mark = encoding_rs::Encoding::for_bom(&bytes).is_some();
    if has_mark && decoded(bytes.as_slice()).read_to_end(&mut text).is_ok() { text } else { bytes }
}

/// For text that does not say what it is in. `region` is the top-level domain whose encodings are the likeliest.
pub fn guess_encoding(bytes: &[u8], region: Option<&[u8]>) -> &'static encoding_rs::Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(region, Utf8Detection::Allow)
}

/// The lines of a text, ended by LF, CRLF or CR.
pub fn split_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.lines().flat_map(|line| line.split(|&byte| byte == b'\r'))
}

/// The number of the line that holds the byte at `offset`, counted from 1.
pub fn line_at(text: &[u8], offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text[..offset.min(text.len())]).count()
}

/// The order of names for people: `case2` before `case10`, in any letter case.
pub fn natural_order(left: &str, right: &str) -> std::cmp::Ordering {
    let fold = |name: &str| name.bytes().any(|byte| byte.is_ascii_uppercase()).then(|| name.to_ascii_lowercase());
    alphanumeric_sort::compare_str(fold(left).as_deref().unwrap_or(left), fold(right).as_deref().unwrap_or(right))
        .then_with(|| left.cmp(right))
}

/// Compiles a pattern that is written in this crate, once.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($text).expect("a valid pattern"));
        &*PATTERN
    }};
}
pub(crate) use pattern;
