//! A crash or a non-zero exit status, in plain words.

use crate::basics::text::{clipped, pattern, split_lines};
use crate::build::Program;
use crate::results::exhibit::Exhibit;
use crate::results::{Rejection, Verdict};
use crate::sandbox::{End, Run};
use bstr::ByteSlice;

/// The kind of crash that running far past an array ends in.
pub const BAD_ACCESS: &str = "a bad memory access";
const STDERR_LINES_SHOWN: usize = 8;

/// How a run ended, where its exit status does not tell.
pub fn true_end(run: &Run, program: &Program, is_output_right: bool) -> End {
    match run.usage.end {
        // Java and Python end with 0 when a thread other than the first dies of an exception.
        End::Exit(0) if !is_output_right && run.stderr.contains_str("Exception in thread ") => End::Exit(1),
        End::Exit(_) if program.has_void_main => End::Exit(0),
        end => end,
    }
}

/// `None` if the run ended normally.
pub fn explain(run: &Run, program: &Program) -> Option<Rejection> {
    let stderr = program.without_folder(&run.stderr);
    let last_words = last_words(&stderr).map(|(_, words)| words);
    let (kind, message) = match (run.usage.end, last_words) {
        (End::Exit(0), _) => return None,
        (End::Exit(1 | 127), _) if program.language.is_none() && is_loader_error(&stderr) => {
            let cause = clipped(stderr.trim_ascii(), 200);
            return Some(Rejection::judge_error(format!(
                "the executable needs a library outside the system's folders; link it statically, or judge its source ({cause})"
            )));
        }
        (End::Exit(_), Some(words)) => ("an uncaught exception or panic", format!("it stopped with {words}")),
        (End::Exit(status), None) => {
            ("a non-zero exit status", format!("it ended with exit status {status}, where a program must end with 0"))
        }
        (End::Signal(signal), words) => {
            let name = signal_hook::low_level::signal_name(signal).map_or(format!("signal {signal}"), str::to_owned);
            let (kind, causes) = signal_meaning(signal);
            let detail = words.map_or(causes.to_owned(), |words| format!(": {words}"));
            (kind, format!("it crashed with {name}, {kind}{detail}"))
        }
    };
    Some(Rejection { verdict: Verdict::RuntimeError, kind, message, exhibits: Vec::new() })
}

fn is_loader_error(stderr: &[u8]) -> bool {
    stderr.contains_str("error while loading shared libraries") || stderr.contains_str("' not found (required by ")
}

fn signal_meaning(signal: i32) -> (&'static str, &'static str) {
    match signal {
        libc::SIGSEGV | libc::SIGBUS => {
            (BAD_ACCESS, " (a segmentation fault), as from an index outside an array or a bad pointer")
        }
        libc::SIGFPE => ("an arithmetic fault", ", as from a division by zero"),
        libc::SIGABRT => ("an abort", ", as from a failed assertion or damaged memory"),
        libc::SIGILL | libc::SIGTRAP => {
            ("an illegal instruction", ", as from a function that ends without its `return`")
        }
        _ => ("a signal", ""),
    }
}

/// The line of stderr on which a runtime says why it gave up, and what it says.
fn last_words(stderr: &[u8]) -> Option<(usize, String)> {
    let text = stderr.to_str_lossy();
    let telling = pattern!(
        r#"(?m)^Exception in thread "[^"]*" (.+)|^(\w[\w.]*(?:Error|Exception|Iteration)\b.*)|terminate called after throwing (an instance of .+)|(panicked at .+\n.*)|(Assertion .+ failed.*)|^Error: (.*[Mm]ain.? method .+)|\*\*\* (.+ detected) \*\*\*"#
    );
    let found = telling.captures_iter(&text).last()?;
    let words = found.iter().skip(1).flatten().next()?;
    let line = split_lines(&text.as_bytes()[..words.start() + 1]).count();
    let words = words.as_str().replace('\n', " ").replace("panicked at", "a panic at");
    Some((line, clipped(words.trim().as_bytes(), 200)))
}

pub fn stderr_exhibit(stderr: &[u8]) -> Option<Exhibit> {
    let marked = last_words(stderr).map(|(line, _)| line);
    let first = marked.map_or(1, |line| line.saturating_sub(STDERR_LINES_SHOWN / 2).max(1));
    (!stderr.trim_ascii().is_empty()).then(|| Exhibit::listing("stderr", stderr, first, STDERR_LINES_SHOWN, marked))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_runtimes_last_words_are_found() {
        let endings = [
            ("debug\nException in thread \"main\" java.lang.Error: x\n\tat Main", Some((2, "java.lang.Error: x"))),
            ("Traceback\nKeyError: 1\nValueError: bad", Some((3, "ValueError: bad"))),
            ("thread 'main' panicked at a.rs:1:2:\noops", Some((1, "a panic at a.rs:1:2: oops"))),
            ("Error: Main method is not static in class A", Some((1, "Main method is not static in class A"))),
            ("just debugging", None),
        ];
        for (stderr, words) in endings {
            assert_eq!(last_words(stderr.as_bytes()), words.map(|(line, words)| (line, words.to_owned())));
        }
    }
}
