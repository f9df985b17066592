//! Gradescope's `results.json`, which the student sees.

use super::{explain, feedback, redact, style};
use crate::basics::text::visible;
use crate::results::Results;
use crate::results::marks::{Marks, rounded};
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
    let students = Marks::of(results).students;
    let (mut output, mut tests) = (String::new(), Vec::new());
    if let [student] = &students[..] {
        output = feedback::points_and_comment(student);
    }
    for marked in students.iter().flat_map(|student| &student.rows) {
        let row = redact::for_student(marked.outcome, reveals);
        let title =
            if students.len() > 1 { format!("{}: {}", row.student(), row.problem) } else { row.problem.clone() };
        output += &format!(
            "{}: {}{}{}",
            visible(&title),
            explain::summary(&row),
            feedback::points_of(marked),
            explain::remarks(&row)
        );
        tests.extend(explain::checks(&row).map(|check| Test {
            name: format!("{title}: {}", check.name),
            status: if check.verdict.passed() { "passed" } else { "failed" },
            output: check.details(),
        }));
    }
    let sum = students.iter().map(|student| student.total).sum::<Option<f64>>();
    let report = Report {
        score: sum.zip(students.first()).map(|(sum, first)| rounded(sum / students.len() as f64, first.out_of, 2)),
        output: style::plain(&output),
        output_format: "text",
        test_output_format: "text",
        test_name_format: "text",
        tests,
    };
    serde_json::to_writer_pretty(&mut *out, &report)?;
    writeln!(out)
}
