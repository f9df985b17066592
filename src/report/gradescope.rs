//! Gradescope's `results.json`, which the student sees.

use super::{explain, redact, statistics, style};
use crate::results::Results;
use serde::Serialize;
use std::io::{self, Write};

#[derive(Serialize)]
struct Report {
    /// Left out when unknown. Gradescope then reports an error, and gives no zero.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    output: String,
    /// The default format would render `<...>` as HTML.
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    status: &'static str,
    output: String,
}

pub fn write(results: &Results, reveals: bool, out: &mut dyn Write) -> io::Result<()> {
    let has_many_students = statistics::by_student(results).len() > 1;
    let (mut output, mut tests) = (String::new(), Vec::new());
    for row in results.results.iter().map(|row| redact::for_student(row, reveals)) {
        let title = if has_many_students { format!("{}: {}", row.student(), row.problem) } else { row.problem.clone() };
        output +=
            &format!("{}: {}{}", crate::basics::text::visible(&title), explain::summary(&row), explain::remarks(&row));
        tests.extend(explain::checks(&row).map(|check| Test {
            name: format!("{title}: {}", check.name),
            status: if check.verdict.passed() { "passed" } else { "failed" },
            output: check.details(),
        }));
    }
    let is_known = results.results.iter().all(|row| row.score.is_some());
    let report = Report {
        score: statistics::mean_score(&results.results).filter(|_| is_known),
        output: style::plain(&output),
        output_format: "text",
        test_output_format: "text",
        test_name_format: "text",
        tests,
    };
    serde_json::to_writer_pretty(&mut *out, &report)?;
    writeln!(out)
}
