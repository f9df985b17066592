//! What changed since the baseline, for the terminal.

use super::style::{BAD, GOOD, NOTICE, painted};
use crate::basics::text::{count, visible};
use crate::results::baseline::Changes;

pub fn render(changes: &Changes) -> String {
    let mut text = String::from("\n");
    for (label, style, lines) in [
        ("newly fails", BAD, &changes.newly_failing),
        ("newly passes", GOOD, &changes.newly_passing),
        ("mark moved", NOTICE, &changes.moved),
    ] {
        text.extend(lines.iter().map(|line| format!("{}: {}\n", painted(style, label), visible(line))));
    }
    text += &format!(
        "against the baseline: {} newly failing, {} newly passing",
        changes.newly_failing.len(),
        changes.newly_passing.len()
    );
    if !changes.moved.is_empty() {
        text += &format!(", {} moved", count(changes.moved.len(), "mark"));
    }
    if changes.unmatched > 0 {
        text += &format!(", {} not in it", count(changes.unmatched, "submission"));
    }
    text + "\n"
}
