//! Finding the line at fault, by running a failing case under the compiler's run-time checks.

use crate::basics::limits::{Limits, MIB};
use crate::basics::text::{clipped, pattern, split_lines};
use crate::build::{Source, Variant};
use crate::cases::Case;
use crate::judge::{Judge, output_limit};
use crate::problem::Problem;
use crate::results::exhibit::LINE_WIDTH;
use crate::results::{FaultyLine, Outcome, Verdict};
use bstr::ByteSlice;

const OVERFLOW: &str = "a number too large for its type";
/// The checks need room of their own.
const EXTRA_MEMORY: u64 = 512 * MIB;
/// The sanitizer reads its environment from /proc, which is closed, so its options are linked in.
const SANITIZER_OPTIONS: &str = r#"
#ifdef __cplusplus
extern "C"
#endif
const char *__asan_default_options(void) { return "detect_leaks=0:handle_abort=1:handle_sigill=1:quarantine_size_mb=16"; }
"#;

/// Tries the first failing case, and the first crash.
pub fn find(judge: &Judge, problem: &Problem, source: &Source, outcome: &Outcome) -> Option<FaultyLine> {
    if source.language.checked_flags.0.is_empty() || outcome.verdict == Verdict::JudgeError {
        return None;
    }
    let first = |is_wanted: fn(Verdict) -> bool| outcome.cases.iter().position(|case| is_wanted(case.verdict));
    let mut indexes = vec![first(|verdict| !verdict.passed())?];
    indexes.extend(first(|verdict| verdict == Verdict::RuntimeError));
    indexes.dedup();
    let cases: Vec<_> = indexes.into_iter().filter_map(|index| problem.cases.all.get(index)).collect();

    let inputs: Vec<_> = cases.iter().map(|case| (case.name(), case.digest.as_bytes())).collect();
    let search = || run_checked(judge, problem.limits, source, &cases).ok_or(());
    let mut found = judge.remember(source, problem, &("faulty line", inputs), search).ok()?;
    if let Some(found) = &mut found {
        found.file = source.with_own_names(&found.file).trim_start_matches("src/").to_owned();
    }
    // After a known mistake of logic, an overflow is only its "infinity" being added up.
    found.filter(|found| outcome.hint.is_none() || found.kind != OVERFLOW)
}

/// The outer `None` is for a search that could not be made.
fn run_checked(judge: &Judge, base: Limits, source: &Source, cases: &[&Case]) -> Option<Option<FaultyLine>> {
    let limits = Limits { memory: base.memory + EXTRA_MEMORY, ..base };
    let with_options = source.with_unit("sanitizer-options", SANITIZER_OPTIONS);
    let program = judge.builder().build(&with_options, Variant::Checked, limits).ok()?.program?;
    let mut launcher = judge.launcher(&program).ok()?;
    for case in cases {
        let solved = case.solved().ok()?;
        let run = launcher.runner.run_fairly(&solved.input, program.limits, output_limit(&solved), |_| false).ok()?;
        if let Some(found) = read_report(&run.stderr.to_str_lossy(), source, case.name()) {
            return Some(Some(found));
        }
    }
    Some(None)
}

fn read_report(stderr: &str, source: &Source, case: &str) -> Option<FaultyLine> {
    let start = pattern!(r"(?m)^.*runtime error: (.+)|^.*(Assertion '.+' failed)|ERROR: AddressSanitizer: ([\w-]+)")
        .captures(stderr)?;
    let what = start.iter().skip(1).flatten().next()?.as_str();
    let (before, report) = stderr.split_at(start.get(0)?.start());
    // Without /proc the sanitizer loses track of the stack after an exception, and says so.
    if what.starts_with("stack-") && before.contains("False positive") {
        return None;
    }
    // The first place named in the student's own files is the nearest to the fault.
    let (file, line) = pattern!(r"(src/[^\s:]+):(\d+)").captures_iter(report).find_map(|place| {
        let file = source.files.iter().find(|file| place[1].ends_with(&file.path))?;
        Some((file, place[2].parse::<usize>().ok()?))
    })?;
    let kinds = [
        (&["out of bounds", "buffer-", "__n < ", "insufficient space"][..], "an access outside an array"),
        (&["integer overflow"], OVERFLOW),
        (&["without returning"], "a function that ends without its `return`"),
        (&["division by zero"], "a division by zero"),
        (&["stack-overflow"], "a recursion that is too deep"),
        (&["empty()"], "a use of an empty container"),
        (&["null pointer", "SEGV", "use-after"], "a bad pointer"),
        (&["ABRT"], "an abort"),
    ];
    let kind = kinds.iter().find(|(signs, _)| signs.iter().any(|sign| what.contains(sign)));
    Some(FaultyLine {
        case: case.to_owned(),
        file: file.path.clone(),
        line,
        code: clipped(split_lines(&file.content).nth(line.checked_sub(1)?)?.trim_ascii(), LINE_WIDTH),
        kind: kind.map_or("undefined behaviour", |(_, kind)| kind).to_owned(),
        message: clipped(what.as_bytes(), LINE_WIDTH),
    })
}
