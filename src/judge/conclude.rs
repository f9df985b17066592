//! From a task's runs to a verdict and a score.

use super::Runs;
use super::pace::GRACE;
use crate::basics::text::{clipped, count};
use crate::build::Source;
use crate::results::exhibit::Exhibit;
use crate::results::{CaseOutcome, Outcome, Scoring, Verdict};

const DIAGNOSTIC_LINES_SHOWN: usize = 16;

/// `source` is the student's own copy of what was run, which may have another name.
pub fn conclude(runs: Runs, total: usize, source: Option<&Source>, scoring: Scoring) -> Outcome {
    let remarks = match runs.remarks {
        Ok(remarks) => remarks,
        Err(fault) => return Outcome::new(Verdict::JudgeError, fault),
    };
    let outcome = match source {
        Some(source) if remarks.is_compile_error => compile_error(&source.with_own_names(&remarks.diagnostics)),
        _ => Outcome::of_cases(runs.cases, total, scoring),
    };
    let retry = remarks.retry_flags.map(|flags| {
        format!("it did not compile as written, so it was built as an old judge or a new compiler would, with {flags}")
    });
    Outcome {
        notes: retry.into_iter().collect(),
        teacher_notes: near_miss_note(&outcome.cases).into_iter().collect(),
        diagnostics: remarks.diagnostics,
        ..outcome
    }
}

fn near_miss_note(cases: &[CaseOutcome]) -> Option<String> {
    let near: Vec<_> = cases.iter().filter(|case| case.nearly_in_time).collect();
    let (number, first) = (count(near.len(), "time-out"), near.first()?);
    Some(format!(
        "{number} ended within {GRACE} times the time limit ({} took {:.0} ms), so a faster machine may give a higher mark",
        first.name, first.cpu_ms
    ))
}

/// Warnings before the first error are left out.
fn compile_error(diagnostics: &str) -> Outcome {
    let is_error = |line: &str| {
        ["error", "Error", "undefined reference", "multiple definition"].iter().any(|sign| line.contains(sign))
    };
    let (index, line) =
        (diagnostics.lines().enumerate().find(|(_, line)| is_error(line) && !line.contains("warning:")))
            .unwrap_or((0, "the compiler failed"));
    let context = if line.contains("Error") { 4 } else { 1 };
    let shown: Vec<_> = diagnostics.lines().skip(index.saturating_sub(context)).collect();
    let mut outcome = Outcome::new(Verdict::CompileError, clipped(line.trim().as_bytes(), 200));
    outcome.exhibits.push(Exhibit::head("compiler", shown.join("\n").as_bytes(), DIAGNOSTIC_LINES_SHOWN).into());
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compile_error_is_told_by_its_first_error() {
        let messages = [
            ("a.c:1: warning: error-prone\na.c:2: error: no\na.c:3: error: later", "a.c:2: error: no"),
            ("ld: undefined reference to `f'\ncollect2: error: ld failed", "ld: undefined reference to `f'"),
            ("  File a.py\nSyntaxError: bad", "SyntaxError: bad"),
            ("", "the compiler failed"),
        ];
        for (diagnostics, message) in messages {
            assert_eq!(compile_error(diagnostics).message, message);
        }
    }
}
