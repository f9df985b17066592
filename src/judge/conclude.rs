//! From what a task found out to the row that reports show.

use super::{Evidence, Judge, Judgement, Task};
use crate::basics::text::clipped;
use crate::build::{Remarks, Source};
use crate::results::Verdict;
use crate::results::exhibit::Exhibit;
use crate::results::outcome::{Outcome, Scoring};

const DIAGNOSTIC_LINES_SHOWN: usize = 16;

impl Judge {
    /// `source` is the student's own copy of the task's source, which may have another name.
    pub fn conclude(&self, task: &Task, source: Option<&Source>, judgement: Judgement, scoring: Scoring) -> Outcome {
        let total = task.cases.len();
        let mut outcome = match (&judgement.remarks, source) {
            (Err(fault), _) => Outcome::new(Verdict::JudgeError, fault.clone()),
            (Ok(Remarks { compile_error: Some(diagnostics), .. }), Some(source)) => {
                compile_error(&source.with_own_names(diagnostics))
            }
            _ => {
                let mut evidence = Evidence::new(task.problem);
                if judgement.runs.iter().any(|run| !run.outcome.verdict.passed()) {
                    evidence.add(self, task.cases, &judgement.runs);
                }
                let cases = judgement.runs.into_iter().map(|run| run.outcome).collect();
                Outcome { hint: evidence.hint().map(str::to_owned), ..Outcome::of_cases(cases, total, scoring) }
            }
        };
        outcome.total = total;
        outcome.problem = task.problem.facts().id.to_owned();
        if let (Ok(remarks), Some(source)) = (judgement.remarks, source) {
            if remarks.needed_retry {
                let flags = source.language.retry_flags.0.join(" ");
                outcome.notes.push(format!(
                    "it did not compile as written, so it was built as an old judge would, with {flags}"
                ));
            }
            let relevant = remarks.advice.into_iter().filter(|advice| advice.explains.contains(&outcome.verdict));
            outcome.notes.extend(relevant.map(|advice| advice.text));
        }
        outcome
    }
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
