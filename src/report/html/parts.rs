//! The store of what is drawn only when it is opened. The browser parses none of it before then,
//! which lets a large class open at once.

use maud::Markup;
use std::collections::HashMap;
use std::io::{self, Write};

/// Each part is kept once, however many students share it.
#[derive(Default)]
pub struct Parts {
    numbers: HashMap<blake3::Hash, usize>,
    /// JSON strings, joined by commas.
    listed: String,
}

impl Parts {
    /// Returns the number by which the script asks for it.
    pub fn add(&mut self, markup: &Markup) -> usize {
        self.add_text(&markup.0)
    }

    /// For text that the script shows as text.
    pub fn add_text(&mut self, text: &str) -> usize {
        let next = self.numbers.len();
        *self.numbers.entry(blake3::hash(text.as_bytes())).or_insert_with(|| {
            if next > 0 {
                self.listed.push_str(",\n");
            }
            // `</script` would end the element, and `<!--` could keep it from ending.
            let string = serde_json::Value::from(text).to_string();
            self.listed.push_str(&string.replace("</", r"<\/").replace("<!", r"<\u0021"));
            next
        })
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, r#"<script id="parts" type="application/json">[{}]</script>"#, self.listed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_ends_the_store_and_each_is_kept_once() {
        let texts = ["</script>", "<!--<script>", "a\\</b\n", "</script>"];
        let mut parts = Parts::default();
        assert_eq!(texts.map(|text| parts.add_text(text)), [0, 1, 2, 0]);
        assert!(!parts.listed.contains("</") && !parts.listed.contains("<!"));
        assert_eq!(serde_json::from_str::<Vec<String>>(&format!("[{}]", parts.listed)).unwrap(), texts[..3]);
    }
}
