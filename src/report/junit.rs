//! JUnit XML: a suite for each student and problem, and a test for each case.

use super::explain;
use crate::basics::text::visible;
use crate::results::{Results, Verdict};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::collections::HashSet;
use std::io::{self, Write};
use std::time::Duration;

pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut report = Report::new("bfsjudge");
    let mut taken = HashSet::new();
    for row in &results.results {
        // Jenkins reads a dot as a package's end, and GitLab drops tests whose names repeat.
        let mut class = visible(format!("{} {}", row.student(), row.problem)).replace('.', "_");
        while !taken.insert(class.clone()) {
            class.push('_');
        }
        let mut suite = TestSuite::new(class.clone());
        let mut total = Duration::ZERO;
        for check in explain::checks(row) {
            let mut status = match check.verdict {
                Verdict::Accepted => TestCaseStatus::success(),
                Verdict::JudgeError => TestCaseStatus::non_success(NonSuccessKind::Error),
                _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
            };
            if !check.verdict.passed() {
                status
                    .set_type(check.verdict.code())
                    .set_message(visible(check.message))
                    .set_description(check.details());
            }
            let time = Duration::try_from_secs_f64(check.cpu_ms / 1000.0).unwrap_or_default();
            total = total.saturating_add(time);
            let mut test = TestCase::new(visible(check.name), status);
            test.set_classname(class.clone()).set_time(time);
            suite.add_test_case(test);
        }
        suite.set_time(total);
        report.add_test_suite(suite);
    }
    report.serialize(out).map_err(io::Error::other)
}
