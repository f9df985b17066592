//! What a student may see of their own results.

use crate::results::{Outcome, Verdict, Visibility};

const NOT_JUDGED: &str = "this could not be judged, which does not count against you; please ask your teacher";

/// Outside the `sample` group only the verdict and the kind of failure are left, unless `reveals`.
pub fn for_student(row: &Outcome, reveals: bool) -> Outcome {
    let is_secret = |visibility| !reveals && visibility != Visibility::Sample;
    let mut row = row.clone();
    if row.verdict == Verdict::JudgeError && row.cases.is_empty() {
        row.message = NOT_JUDGED.to_owned();
    }
    for case in &mut row.cases {
        // The judge's own errors quote its files, and a program can spell out an input in the time it uses.
        if case.verdict == Verdict::JudgeError || is_secret(case.visibility) {
            case.message = if case.verdict == Verdict::JudgeError { NOT_JUDGED.to_owned() } else { case.kind.clone() };
            (case.exhibits, case.cpu_ms, case.memory_kib) = (Vec::new(), 0.0, 0);
            case.is_withheld = true;
        }
    }
    if let Some(fault) = row
        .faulty_line
        .as_mut()
        .filter(|fault| row.cases.iter().any(|case| case.name == fault.case && case.is_withheld))
    {
        fault.message.clear();
    }
    row
}
