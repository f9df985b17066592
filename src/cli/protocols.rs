//! Being another judge's checker or validator. No line of a message starts with a contestant's text.

use super::Exit;
use super::check::{check_jury, explained};
use super::console::Console;
use super::values::NamedProblem;
use crate::basics::files::{self, FileError};
use crate::basics::limits::{Bounds, MAX_FILE_BYTES};
use crate::basics::text;
use crate::cases;
use crate::problem::Solved;
use crate::report::style;
use crate::results::{Rejection, Verdict};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const KATTIS_YES: Exit = Exit::Protocol(42);
const KATTIS_NO: Exit = Exit::Protocol(43);
const TESTLIB_FAILURE: Exit = Exit::Protocol(3);
const ACCEPTED: &str = "the output is right";

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Protocol {
    /// IN OUT ANS [REPORT [-appes]]; exit 0, 1, or 3 for the jury's fault
    Testlib,
    /// IN ANS FEEDBACKDIR < OUT; exit 42 or 43
    Kattis,
    /// IN ANS OUT; exit 0 or 1
    Hustoj,
}

impl Protocol {
    pub fn check(self, problem: Result<NamedProblem, String>, arguments: &[PathBuf]) -> Exit {
        match self {
            Self::Testlib => testlib(problem, arguments),
            Self::Kattis => kattis(problem, arguments),
            Self::Hustoj => hustoj(problem, arguments),
        }
    }
}

fn usage(arguments: &str) -> Rejection {
    Rejection::judge_error(format!("the arguments must be {arguments}"))
}

fn read_case(problem: Result<NamedProblem, String>, input: &Path) -> Result<(NamedProblem, Solved), Rejection> {
    let problem = problem.map_err(Rejection::judge_error)?;
    let solved = cases::read_input(problem, input, Bounds::Solver)
        .map_err(|error| Rejection::judge_error(format!("the jury's input is not legal: {error}")))?;
    Ok((problem, solved))
}

/// An output that is missing or too large is the contestant's doing.
fn check_output(problem: NamedProblem, solved: &Solved, output: &Path) -> Result<(), Rejection> {
    let output = files::read_text(output).map_err(|FileError { source, .. }| match source.kind() {
        ErrorKind::NotFound | ErrorKind::FileTooLarge => {
            Rejection::wrong("no readable output", format!("the output cannot be read: {source}"))
        }
        _ => Rejection::judge_error(format!("the output cannot be read: {source}")),
    })?;
    problem.check(solved, &output)
}

fn check_all(
    problem: Result<NamedProblem, String>,
    input: &Path,
    output: &Path,
    answer: &Path,
) -> Result<(), Rejection> {
    let (problem, solved) = read_case(problem, input)?;
    check_jury(problem, &solved, answer).map_err(Rejection::judge_error)?;
    check_output(problem, &solved, output)
}

fn verdict_and_message(checked: &Result<(), Rejection>) -> (Verdict, String) {
    checked.as_ref().err().map_or((Verdict::Accepted, ACCEPTED.to_owned()), |rejection| {
        (rejection.verdict, text::visible(&rejection.message))
    })
}

fn testlib(problem: Result<NamedProblem, String>, arguments: &[PathBuf]) -> Exit {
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
            (check_all(problem, input, output, answer), paths.get(3))
        }
        _ => (Err(usage("IN OUT ANS [REPORT [-appes]]")), None),
    };
    let (verdict, message) = verdict_and_message(&checked);
    let (prefix, outcome, exit) = match verdict {
        Verdict::Accepted => ("ok", "accepted", Exit::Done),
        Verdict::JudgeError => ("FAIL", "fail", TESTLIB_FAILURE),
        _ => ("wrong answer", "wrong-answer", Exit::Rejected),
    };
    let Some(report) = report else {
        Console::Stderr.say(&format!("{prefix} {message}\n"));
        return exit;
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
        Console::Stderr.say(&format!("FAIL {error}\n"));
        return TESTLIB_FAILURE;
    }
    Console::Stderr.say(&format!("{prefix} see {} for the message\n", files::label(report)));
    exit
}

fn kattis(problem: Result<NamedProblem, String>, arguments: &[PathBuf]) -> Exit {
    let [input, answer, feedback, ..] = arguments else {
        super::console::error(&usage("IN ANS FEEDBACKDIR, with the output on stdin").message);
        return Exit::CouldNotJudge;
    };
    let (for_jury, for_team, exit) = match check_all(problem, input, Path::new("-"), answer) {
        Ok(()) => (format!("{ACCEPTED}\n"), None, KATTIS_YES),
        Err(fault) if fault.verdict == Verdict::JudgeError => {
            super::console::error(&fault.message);
            (explained(&fault), None, Exit::CouldNotJudge)
        }
        // The team is told only the kind, since the message gives away the case.
        Err(rejection) => (explained(&rejection), Some(format!("{}\n", rejection.kind)), KATTIS_NO),
    };
    for (name, message) in [("judgemessage.txt", Some(style::plain(&for_jury))), ("teammessage.txt", for_team)] {
        if let Some(Err(error)) =
            message.map(|message| files::write(&feedback.join(name), |out| out.write_all(message.as_bytes())))
        {
            super::console::error(&error);
            return Exit::CouldNotJudge;
        }
    }
    exit
}

/// HUSTOJ has no code for the jury's fault. So a wrong jury answer is reported, and costs the contestant nothing.
fn hustoj(problem: Result<NamedProblem, String>, arguments: &[PathBuf]) -> Exit {
    let checked = match arguments {
        [input, answer, output] => read_case(problem, input).and_then(|(problem, solved)| {
            if let Err(fault) = check_jury(problem, &solved, answer) {
                Console::Stderr.say(&format!("{fault}\n"));
            }
            check_output(problem, &solved, output)
        }),
        _ => Err(usage("IN ANS OUT")),
    };
    let (verdict, message) = verdict_and_message(&checked);
    if verdict.passed() {
        return Exit::Done;
    }
    Console::Stderr.say(&format!("{message}\n"));
    Exit::Rejected
}

/// An ICPC input validator: stdin must be legal, and byte for byte in its clean form.
pub fn validate_strictly(problem: NamedProblem) -> Exit {
    let checked = files::read(Path::new("-"), MAX_FILE_BYTES).map_err(|error| error.to_string()).and_then(|input| {
        let clean = problem.solve(input.as_slice(), Bounds::Statement).map_err(|error| error.to_string())?.input;
        let same = input.iter().zip(&clean).take_while(|(one, other)| one == other).count();
        let line = 1 + memchr::memchr_iter(b'\n', &input[..same]).count();
        let form = "the input must have single spaces, plain numbers, no blank line, and one LF after each line";
        if input == clean { Ok(()) } else { Err(format!("line {line}: {form}")) }
    });
    checked.inspect_err(|cause| super::console::error(cause)).map_or(KATTIS_NO, |()| KATTIS_YES)
}
