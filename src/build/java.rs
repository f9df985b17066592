//! Java's rules on what files are called, and which class to start.

use super::artifacts::Artifact;
use super::comments::without_comments;
use crate::basics::text::pattern;
use bstr::ByteSlice;

/// Where a source must lie for javac: under its package, and named for its public class.
pub fn required_path(source: &[u8], fallback_name: &str) -> String {
    let mut depth = 0_usize;
    let mut top_level = without_comments(source);
    top_level.retain(|symbol| {
        let was_outside = depth == 0;
        match symbol {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        was_outside
    });
    let found = |pattern: &regex_lite::Regex| Some(pattern.captures(&top_level)?.get(1)?.as_str());
    let package = found(pattern!(r"\bpackage\s+((?:[^\s;./\x00]+\.)*[^\s;./\x00]+)\s*;"));
    let class = found(pattern!(r"\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([^\s{<(./\x00]+)"));
    let folder = package.map(|package| package.replace('.', "/") + "/").unwrap_or_default();
    format!("{folder}{}.java", class.unwrap_or(fallback_name))
}

/// The class with a `main` method: the one named like `source` if it has one, or else the first.
pub fn main_class(source: &str, artifacts: &[Artifact]) -> String {
    let own = source.trim_start_matches("src/").trim_end_matches(".java");
    let has_main =
        |class: &[u8]| class.contains_str(b"\x01\x00\x04main") && class.contains_str("([Ljava/lang/String;)V");
    let startable = (artifacts.iter().filter(|(_, class)| has_main(class)))
        .filter_map(|(path, _)| path.strip_prefix("classes/")?.strip_suffix(".class"));
    startable.min_by_key(|&class| (class != own, class)).unwrap_or(own).replace('/', ".")
}
