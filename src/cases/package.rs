//! Which files of an ICPC problem package are its cases.

use super::folder::Listed;
use super::naming::{self, Role};
use std::path::{Path, PathBuf};

pub const DATA: &str = "data";
const JUDGED: [&str; 2] = ["sample", "secret"];
/// Folders that test a package's validators. The last four are those of drafts and of BAPCtools.
pub const NOT_JUDGED: [&str; 7] =
    ["invalid_input", "invalid_output", "valid_output", "invalid_inputs", "invalid_outputs", "invalid_answer", "bad"];

pub fn is_at(root: &Path) -> bool {
    let data = root.join(DATA);
    data.is_dir() && (root.join("problem.yaml").is_file() || JUDGED.iter().any(|group| data.join(group).is_dir()))
}

/// Keeps those of the files under `data/` that are to be judged, and returns the inputs that may have been meant to.
pub fn keep_judged(files: &mut Vec<Listed>, is_out_an_answer: bool) -> Vec<PathBuf> {
    let is_in = |file: &Listed, folders: &[&str]| file.top_folder().is_some_and(|top| folders.contains(&top));
    files.retain(|file| {
        let is_ignored = file.relative.iter().any(|part| part.starts_with('-'));
        let is_only_shown = !is_out_an_answer && file.relative.extension() == Some("out");
        !(is_ignored || is_only_shown || is_in(file, &NOT_JUDGED))
    });
    // Without `secret`, this is someone's own arrangement, and all of it counts.
    if !files.iter().any(|file| file.top_folder() == Some("secret")) {
        return Vec::new();
    }
    let is_input = |file: &Listed| naming::read(&file.relative).is_some_and(|naming| naming.role == Role::Input);
    files.extract_if(.., |file| !is_in(file, &JUDGED)).filter(is_input).map(|file| file.path).collect()
}
