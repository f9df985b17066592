//! From a task's runs to a verdict and a score.

use super::Runs;
use crate::basics::text::clipped;
use crate::build::Source;
use crate::results::exhibit::Exhibit;
use crate::results::{Outcome, Scoring, Verdict};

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
    let retry = source.filter(|_| remarks.needed_retry).map(|source| {
        let flags = source.language.retry_flags.0.join(" ");
        format!("it did not compile as written, so it was built as an old judge would, with {flags}")
    });
    Outcome { notes: retry.into_iter().collect(), diagnostics: remarks.diagnostics, ..outcome }
}

/// Warnings before the first error are left out.
fn compile_error(diagnostics: &str) -> Outcome {
    let is_error = |line: &str| ["error", "Error", "undefined reference"].iter().any(|sign| line.contains(sign));
    let (index, line) =
        (diagnostics.lines().enumerate().find(|(_, line)| is_error(line) && !line.contains("warning:")))
            .unwrap_or((0, "the compiler failed"));
    let context = if line.contains("Error") { 4 } else { 1 };
    let shown: Vec<_> = diagnostics.lines().skip(index.saturating_sub(context)).collect();
    let mut outcome = Outcome::new(Verdict::CompileError, clipped(line.trim().as_bytes(), 200));
    outcome.exhibits.push(Exhibit::head("compiler", shown.join("\n").as_bytes(), DIAGNOSTIC_LINES_SHOWN).into());
    outcome
}
