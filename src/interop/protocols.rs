//! Being another judge's checker or validator. No line of a message starts with a contestant's text.

use crate::basics::files::{self, FileError};
use crate::basics::limits::{Bounds, MAX_FILE_BYTES};
use crate::basics::text;
use crate::cases::{Case, read_plain};
use crate::judge::{self, Judge};
use crate::problem::{CheckFiles, Problem, Tutor};
use crate::report::{explain, style};
use crate::results::{Rejection, Verdict};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const KATTIS_YES: u8 = 42;
const KATTIS_NO: u8 = 43;
const KATTIS_FAILURE: u8 = 2;
const TESTLIB_FAILURE: u8 = 3;
const ACCEPTED: &str = "the output is right";

#[derive(Clone, Copy)]
pub enum Protocol {
    Testlib,
    Kattis,
    Hustoj,
}

/// What the other judge is told.
pub struct Reply {
    pub exit_code: u8,
    pub stderr: String,
}

impl Reply {
    fn silent(exit_code: u8) -> Self {
        Self { exit_code, stderr: String::new() }
    }

    fn error(exit_code: u8, cause: &str) -> Self {
        Self { exit_code, stderr: format!("error: {}\n", text::visible(cause)) }
    }
}

/// The problem to check against. Even if there is none, the reply must be in the protocol's terms.
pub struct Checking<'a> {
    pub problem: Result<Problem, String>,
    pub start_judge: &'a dyn Fn() -> Result<Judge, String>,
}

impl Protocol {
    pub fn check(self, checking: &Checking, arguments: &[PathBuf]) -> Reply {
        match self {
            Self::Testlib => testlib(checking, arguments),
            Self::Kattis => kattis(checking, arguments),
            Self::Hustoj => hustoj(checking, arguments),
        }
    }
}

fn usage(arguments: &str) -> Rejection {
    Rejection::judge_error(format!("the arguments must be {arguments}"))
}

impl Checking<'_> {
    fn read_case(&self, input: &Path, output: &Path, answer: &Path) -> Result<(&Problem, Case), Rejection> {
        let problem = self.problem.as_ref().map_err(|cause| Rejection::judge_error(cause.clone()))?;
        let case = (problem.case_of_files(CheckFiles { input, output, answer: Some(answer) }))
            .map_err(|error| Rejection::judge_error(format!("the jury's input is not legal: {error}")))?;
        Ok((problem, case))
    }

    /// An output that is missing or too large is the contestant's doing.
    fn check_output(&self, problem: &Problem, case: &Case, output: &Path) -> Result<(), Rejection> {
        let output = read_plain(output).map_err(|FileError { source, .. }| match source.kind() {
            ErrorKind::NotFound | ErrorKind::FileTooLarge => {
                Rejection::wrong("no readable output", format!("the output cannot be read: {source}"))
            }
            _ => Rejection::judge_error(format!("the output cannot be read: {source}")),
        })?;
        judge::check_one(problem, case, &output, self.start_judge)
    }

    fn check_all(&self, input: &Path, output: &Path, answer: &Path) -> Result<(), Rejection> {
        let (problem, case) = self.read_case(input, output, answer)?;
        match &case.fault {
            Some(fault) => Err(Rejection::judge_error(fault.clone())),
            None => self.check_output(problem, &case, output),
        }
    }
}

fn verdict_and_message(checked: &Result<(), Rejection>) -> (Verdict, String) {
    checked.as_ref().err().map_or((Verdict::Accepted, ACCEPTED.to_owned()), |rejection| {
        (rejection.verdict, text::visible(&rejection.message))
    })
}

fn testlib(checking: &Checking, arguments: &[PathBuf]) -> Reply {
    let (mut rest, mut paths) = (arguments.iter(), Vec::new());
    while let Some(argument) = rest.next() {
        match argument.to_str() {
            Some("--testset" | "--group") => _ = rest.next(),
            _ => paths.push(argument.as_path()),
        }
    }
    let is_xml = paths.len() == 5 && paths.pop_if(|last| ["-appes", "-APPES"].map(Path::new).contains(last)).is_some();
    let (checked, report) = match paths[..] {
        [input, output, answer] | [input, output, answer, _] => {
            (checking.check_all(input, output, answer), paths.get(3))
        }
        _ => (Err(usage("IN OUT ANS [REPORT [-appes]]")), None),
    };
    let (verdict, message) = verdict_and_message(&checked);
    let (prefix, outcome, exit_code) = match verdict {
        Verdict::Accepted => ("ok", "accepted", 0),
        Verdict::JudgeError => ("FAIL", "fail", TESTLIB_FAILURE),
        _ => ("wrong answer", "wrong-answer", 1),
    };
    let Some(report) = report else {
        return Reply { exit_code, stderr: format!("{prefix} {message}\n") };
    };
    let xml = || {
        let escaped = maud::html! { (message) }.0;
        let xml = format!(
            "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{outcome}\">{escaped}</result>\n"
        );
        encoding_rs::WINDOWS_1251.encode(&xml).0.into_owned()
    };
    let content = if is_xml { xml() } else { message.clone().into_bytes() };
    if let Err(error) = files::write(report, |out| out.write_all(&content)) {
        return Reply { exit_code: TESTLIB_FAILURE, stderr: format!("FAIL {error}\n") };
    }
    Reply { exit_code, stderr: format!("{prefix} see {} for the message\n", files::label(report)) }
}

fn kattis(checking: &Checking, arguments: &[PathBuf]) -> Reply {
    let [input, answer, feedback, ..] = arguments else {
        return Reply::error(KATTIS_FAILURE, &usage("IN ANS FEEDBACKDIR, with the output on stdin").message);
    };
    let (for_jury, for_team, reply) = match checking.check_all(input, Path::new("-"), answer) {
        Ok(()) => (format!("{ACCEPTED}\n"), None, Reply::silent(KATTIS_YES)),
        Err(fault) if fault.verdict == Verdict::JudgeError => {
            (explain::rejection(&fault), None, Reply::error(KATTIS_FAILURE, &fault.message))
        }
        // The team is told only the kind, since the message gives away the case.
        Err(rejection) => {
            (explain::rejection(&rejection), Some(format!("{}\n", rejection.kind)), Reply::silent(KATTIS_NO))
        }
    };
    for (name, message) in [("judgemessage.txt", Some(style::plain(&for_jury))), ("teammessage.txt", for_team)] {
        if let Some(Err(error)) =
            message.map(|message| files::write(&feedback.join(name), |out| out.write_all(message.as_bytes())))
        {
            return Reply::error(KATTIS_FAILURE, &error.to_string());
        }
    }
    reply
}

/// HUSTOJ has no code for the jury's fault. So a wrong jury answer is reported, and costs the contestant nothing.
fn hustoj(checking: &Checking, arguments: &[PathBuf]) -> Reply {
    let mut stderr = String::new();
    let checked = match arguments {
        [input, answer, output] => checking.read_case(input, output, answer).and_then(|(problem, case)| {
            if let Some(fault) = &case.fault {
                stderr = format!("{fault}\n");
            }
            checking.check_output(problem, &case, output)
        }),
        _ => Err(usage("IN ANS OUT")),
    };
    let (verdict, message) = verdict_and_message(&checked);
    if verdict.passed() {
        return Reply { exit_code: 0, stderr };
    }
    Reply { exit_code: 1, stderr: format!("{stderr}{message}\n") }
}

/// An ICPC input validator: stdin must be legal, and byte for byte in its clean form.
pub fn validate_strictly(tutor: &dyn Tutor) -> Reply {
    let checked = files::read(Path::new("-"), MAX_FILE_BYTES).map_err(|error| error.to_string()).and_then(|input| {
        let clean = tutor.solve(input.as_slice(), Bounds::Statement).map_err(|error| error.to_string())?.input;
        let same = input.iter().zip(&clean).take_while(|(one, other)| one == other).count();
        let line = text::line_at(&input, same);
        let form = "the input must have single spaces, plain numbers, no blank line, and one LF after each line";
        if input == clean { Ok(()) } else { Err(format!("line {line}: {form}")) }
    });
    checked.map_or_else(|cause| Reply::error(KATTIS_NO, &cause), |()| Reply::silent(KATTIS_YES))
}
