//! Telling our own earlier reports from the user's other files, by their content.

use crate::basics::text::pattern;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// The comment of a zip of feedback.
pub const FEEDBACK_ZIP_COMMENT: &str = "bfsjudge feedback";
/// The hidden file that lists what `--sources` wrote to a folder.
pub const SOURCES_LIST: &str = ".bfsjudge-sources";
const BYTES_LOOKED_AT: u64 = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReportKind {
    Json,
    Csv,
    Html,
    Junit,
    Gradescope,
    Feedback,
    FeedbackZip,
}

/// The start of a file as text, or nothing if it is no plain file.
pub(super) fn start_of(path: &Path) -> String {
    let mut start = Vec::new();
    if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(BYTES_LOOKED_AT).read_to_end(&mut start));
    }
    String::from_utf8_lossy(&start).trim_start_matches('\u{feff}').to_owned()
}

pub fn report_kind(path: &Path) -> Option<ReportKind> {
    let start = start_of(path);
    if start.starts_with("PK") {
        let archive = zip::ZipArchive::new(std::io::BufReader::new(File::open(path).ok()?)).ok()?;
        return (archive.comment() == FEEDBACK_ZIP_COMMENT.as_bytes()).then_some(ReportKind::FeedbackZip);
    }
    kind_of_text(&start)
}

fn kind_of_text(start: &str) -> Option<ReportKind> {
    let signs = [
        (ReportKind::Json, pattern!(r#"^\{\s*"format":\s*\d+,\s*"(conditions|results)""#)),
        (ReportKind::Csv, pattern!("^name,id,problem,verdict,score,passed,total,")),
        (ReportKind::Html, pattern!(r#"^<!DOCTYPE html><html[^>]*><head>(<meta [^>]*>)*<title>bfsjudge"#)),
        (ReportKind::Junit, pattern!(r#"^<\?xml[^>]*>\s*<testsuites name="bfsjudge""#)),
        (
            ReportKind::Gradescope,
            pattern!(r#"^\{\n(  "score": .*\n)?  "output": .*\n  "output_format": "text",\n  "test_"#),
        ),
        (ReportKind::Feedback, pattern!(r"^Feedback for (?s:.*?)\n== .* ==\r?\n")),
    ];
    signs.into_iter().find(|(_, sign)| sign.is_match(start)).map(|(kind, _)| kind)
}

/// Whether a file is one of our reports, or a folder is one that `--sources` wrote.
pub fn is_own_report(path: &Path) -> bool {
    report_kind(path).is_some() || path.join(SOURCES_LIST).is_file()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_file_of_the_same_format_is_no_report() {
        let texts = [
            (r#"{"format":1,"conditions":{}"#, Some(ReportKind::Json)),
            (r#"{"format":1,"marks":[]}"#, None),
            ("name,id,mark\n", None),
            ("<!DOCTYPE html><html><head><title>Lab 3</title>", None),
            ("Feedback for s1\n\n== pots ==\nAC", Some(ReportKind::Feedback)),
            ("Feedback for s1\nWell done.\n", None),
        ];
        for (text, kind) in texts {
            assert_eq!(kind_of_text(text), kind, "{text}");
        }
    }
}
