//! What a checker's run means. Its words go into the message and never the kind, since they may give a case away.

use crate::basics::files::{self, AtPath, FileError};
use crate::basics::limits::SPARE_OUTPUT_BYTES;
use crate::basics::text::{clipped, split_lines};
use crate::build::Program;
use crate::judge::crash;
use crate::problem::own::Convention;
use crate::results::Rejection;
use crate::results::exhibit::Exhibit;
use crate::sandbox::{End, Run, Stop};
use bstr::ByteSlice;
use bytesize::ByteSize;
use std::fs;
use std::path::Path;

const MESSAGE_WIDTH: usize = 300;
const LINES_SHOWN: usize = 12;
/// In the order that they are shown in.
const MESSAGE_FILES: [&str; 3] = ["judgeerror.txt", "judgemessage.txt", "teammessage.txt"];
/// Only a scoring or multi-pass validator writes these.
const UNSUPPORTED_FILES: [&str; 3] = ["score.txt", "score_multiplier.txt", "nextpass.in"];
/// Python and Java end with 1 on an exception, which is also testlib's code for a wrong answer.
const EXCEPTION_SIGNS: [&str; 2] = ["Traceback (most recent call last):", "Exception in thread \""];

pub struct Reply {
    pub checked: Result<(), Rejection>,
    pub is_time_out: bool,
}

/// What a checker left in its feedback folder.
#[derive(Default)]
pub struct Feedback {
    words: Vec<u8>,
    unsupported_file: Option<&'static str>,
}

impl Feedback {
    /// Empties the folder for the next run.
    pub fn take(folder: &Path) -> Result<Self, FileError> {
        let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let paths: Vec<std::path::PathBuf> = paths.at(folder)?;
        let written = |name: &str| paths.iter().find(|path| path.ends_with(name));
        let mut feedback = Self::default();
        for path in MESSAGE_FILES.into_iter().filter_map(written) {
            let words = files::read(path, SPARE_OUTPUT_BYTES + 1)?;
            feedback.words.extend([words.trim_ascii(), b"\n"].concat());
        }
        feedback.unsupported_file = UNSUPPORTED_FILES.into_iter().find(|name| written(name).is_some());
        for path in &paths {
            fs::remove_file(path).or_else(|_| fs::remove_dir_all(path)).at(path)?;
        }
        Ok(feedback)
    }
}

#[derive(Debug, PartialEq, Eq)]
enum Ruling {
    Accepts,
    Rejects,
    /// It completes "the checker".
    Fails(String),
}

impl Reply {
    pub fn read(convention: Convention, program: &Program, run: &Run, feedback: &Feedback, output: &[u8]) -> Self {
        let is_time_out =
            matches!(run.usage.stop, Some(Stop::Cpu | Stop::Asleep)) || run.usage.cpu > program.limits.time;
        let ruling = match feedback.unsupported_file {
            _ if is_time_out => Ruling::Fails(format!(
                "passed its time limit of {:?}, which `limits.validation_time` in problem.yaml sets",
                program.limits.time
            )),
            Some(name) => {
                Ruling::Fails(format!("wrote {name}, but scoring and multi-pass validators are not supported"))
            }
            None => ruling(convention, program, run),
        };
        let words = || {
            let all = [&feedback.words, &run.stderr, &run.stdout];
            let words = all.into_iter().map(|words| words.trim_ascii()).find(|words| !words.is_empty());
            program.without_folder(words.unwrap_or_default())
        };
        let checked = match ruling {
            Ruling::Accepts => Ok(()),
            Ruling::Rejects => {
                let rejection = Rejection::wrong("rejected by the checker", "the checker rejects the output".into());
                Err(quoting(rejection, &words()).showing([Exhibit::head("output", output, LINES_SHOWN)]))
            }
            Ruling::Fails(how) => Err(quoting(Rejection::judge_error(format!("the checker {how}")), &words())),
        };
        Self { checked, is_time_out }
    }
}

fn ruling(convention: Convention, program: &Program, run: &Run) -> Ruling {
    let has_thrown = || EXCEPTION_SIGNS.iter().any(|sign| run.stderr.contains_str(sign));
    if run.usage.stop == Some(Stop::Memory) || run.usage.memory > program.limits.memory {
        let limit = ByteSize(program.limits.memory);
        return Ruling::Fails(format!("used more than {limit}, which `limits.validation_memory` in problem.yaml sets"));
    }
    match run.usage.end {
        _ if run.usage.stop.is_some() || run.flooded => {
            Ruling::Fails("wrote too much, or started too many threads".into())
        }
        End::Exit(code) if code != 1 || !has_thrown() => by_exit_code(convention, code),
        _ => Ruling::Fails(format!(
            "failed ({})",
            crash::explain(run, program).map(|crash| crash.message).unwrap_or_default()
        )),
    }
}

fn by_exit_code(convention: Convention, code: i32) -> Ruling {
    let unknown = |known: &str| Ruling::Fails(format!("ended with exit status {code}, where {known}"));
    match (convention, code) {
        (Convention::Icpc, 42) | (Convention::Testlib, 0) => Ruling::Accepts,
        // testlib's wrong answer, wrong format, text after the answer, and early end of the output.
        (Convention::Icpc, 43) | (Convention::Testlib, 1 | 2 | 4 | 8) => Ruling::Rejects,
        (Convention::Testlib, 3) => Ruling::Fails("found a fault in the case or in itself".into()),
        (Convention::Testlib, 7) => Ruling::Fails("gave points (exit status 7), but scoring is not supported".into()),
        (Convention::Testlib, _) => unknown("0 accepts and 1 or 2 rejects"),
        (Convention::Icpc, _) => unknown("42 accepts and 43 rejects"),
    }
}

/// Adds the first line of the checker's words to the message, and shows them all if there are more.
fn quoting(mut rejection: Rejection, words: &[u8]) -> Rejection {
    let mut lines = split_lines(words);
    if let Some(first) = lines.next() {
        rejection.message += &format!(": {}", clipped(first, MESSAGE_WIDTH));
    }
    rejection.showing(lines.next().map(|_| Exhibit::head("checker", words, LINES_SHOWN)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_known_exit_code_gives_a_verdict() {
        let ruled = |convention, wanted: Ruling| {
            Vec::from_iter((0..=255).filter(|&code| by_exit_code(convention, code) == wanted))
        };
        assert_eq!(ruled(Convention::Icpc, Ruling::Accepts), [42]);
        assert_eq!(ruled(Convention::Icpc, Ruling::Rejects), [43]);
        assert_eq!(ruled(Convention::Testlib, Ruling::Accepts), [0]);
        assert_eq!(ruled(Convention::Testlib, Ruling::Rejects), [1, 2, 4, 8]);
    }
}
