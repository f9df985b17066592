//! What a student may see of their own results. It depends on a secret case only through the
//! verdict and the kind of failure.

use crate::results::{CaseOutcome, Outcome, Verdict};

const NOT_JUDGED: &str = "this could not be judged, which does not count against you; please ask your teacher";

/// `reveals` treats every case as public.
pub fn for_student(row: &Outcome, reveals: bool) -> Outcome {
    let mut row = row.clone();
    let public = row.public_diagnosis.take().unwrap_or_default();
    row.teacher_notes.clear();

    // A program can spell out an input in where it crashes. Results that were saved without a
    // public diagnosis therefore give none.
    if !reveals && row.cases.iter().any(CaseOutcome::is_secret) {
        (row.hint, row.faulty_line) = (public.hint, public.faulty_line);
        let secret_cases = row.cases.iter_mut().filter(|case| case.is_secret());
        for (number, case) in (1..).zip(secret_cases) {
            withhold(case, case.kind.clone());
            case.name = format!("secret case {number}");
            case.group = Default::default();
        }
    }

    // The judge's own errors quote its files.
    if row.verdict == Verdict::JudgeError && row.cases.is_empty() {
        row.message = NOT_JUDGED.to_owned();
    }
    for case in row.cases.iter_mut().filter(|case| case.verdict == Verdict::JudgeError) {
        withhold(case, NOT_JUDGED.to_owned());
    }
    row
}

/// Time and memory go too, since a program can choose how much of them it uses.
fn withhold(case: &mut CaseOutcome, message: String) {
    case.message = message;
    case.exhibits.clear();
    case.cpu_ms = 0.0;
    case.memory_kib = 0;
    case.is_withheld = true;
}
