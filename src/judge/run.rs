//! One run of a program on one case, and the one place where measurements become a verdict.

use super::pace::{self, Pace, Timed};
use super::{Judge, Referee, Task, crash};
use crate::basics::limits::MIB;
use crate::build::{BuildError, Program};
use crate::cases::Case;
use crate::results::exhibit::Exhibit;
use crate::results::printed::Printed;
use crate::results::{CaseOutcome, Rejection, Verdict};
use crate::sandbox::{self, End, Request, Run, Runner, Sandbox, SandboxError, Stop};
use bytesize::ByteSize;
use tempfile::TempDir;

const TOO_MUCH_CPU_TIME: &str = "too much CPU time";
const OUTPUT_LINES_SHOWN: usize = 4;

/// One worker's helper and scratch folder for one program.
pub struct Launcher<'a> {
    pub runner: Runner<'a>,
    _scratch: TempDir,
}

impl<'a> Launcher<'a> {
    pub(super) fn new(sandbox: &'a Sandbox, program: &Program) -> Result<Self, SandboxError> {
        let scratch = sandbox.folder()?;
        Ok(Self { runner: Runner::new(sandbox, &program.job, scratch.path())?, _scratch: scratch })
    }
}

pub struct Judged {
    pub outcome: CaseOutcome,
    /// See `Timed`.
    pub is_cut_short: bool,
}

pub fn was_stopped_for_cpu(outcome: &CaseOutcome) -> bool {
    outcome.kind == TOO_MUCH_CPU_TIME && !outcome.nearly_in_time
}

pub fn run_case(
    judge: &Judge,
    task: &Task,
    program: &Program,
    launcher: &mut Launcher,
    referee: &mut Referee,
    case: &Case,
) -> Result<Judged, BuildError> {
    let request = pace::with_grace(program.limits, task.problem.output_limit(case));
    let Timed { mut run, is_cut_short } =
        task.submission.pace.run(&mut launcher.runner, &case.input(), program.limits, request.output)?;

    let is_cut_off = run.usage.stop.is_some() || run.flooded;
    let by_output = match is_cut_off && task.problem.has_checker_program() {
        true => Err(Rejection::judge_error("the output was cut off, and so not checked".into())),
        false => referee.check(case, &run.stdout),
    };
    run.usage.end = crash::true_end(&run, program, by_output.is_ok());
    let breakdown = broken_limit(judge, &run, program, request).or_else(|| crash::explain(&run, program));
    if breakdown.is_none() && by_output.is_err() {
        launcher.runner.check_supplies(request, run.usage.end)?;
    }
    let is_time_out = breakdown.as_ref().is_some_and(|rejection| rejection.verdict == Verdict::TimeLimit);
    let compared = || case.answer().fetch().map(|answer| Printed::new(&run.stdout, &answer));
    let printed = (breakdown.is_some() || by_output.is_err()).then(compared).transpose().map_err(SandboxError::from)?;
    let stderr = || crash::stderr_exhibit(&program.without_folder(&run.stderr));
    let checked = match breakdown {
        None => by_output,
        Some(mut rejection) => {
            if let (Verdict::RuntimeError, Some(language)) = (rejection.verdict, &program.language) {
                judge.builder.try_example(language)?;
            }
            if by_output.is_ok() {
                rejection.message += ". Its output was right up to then";
            } else if printed.is_some_and(|printed| printed.starts_with_answer) {
                rejection.message += ". It printed the right answer first, and then went on";
            }
            let output = (!run.stdout.is_empty()).then(|| Exhibit::head("output", &run.stdout, OUTPUT_LINES_SHOWN));
            Err(rejection.showing([case.input_exhibit().map_err(SandboxError::from)?]).showing(output))
        }
    };
    let outcome = CaseOutcome {
        printed,
        nearly_in_time: is_time_out && run.usage.stop.is_none(),
        cpu_ms: (run.usage.cpu.as_secs_f64() * 1e5).round() / 100.0,
        memory_kib: run.usage.memory / 1024,
        ..CaseOutcome::new(checked.map_err(|rejection| rejection.showing(stderr()))).on(&case.placement)
    };
    Ok(Judged { outcome, is_cut_short })
}

/// What a program prints where there is no answer to check it against, or why the run failed.
pub fn output_of(judge: &Judge, program: &Program, pace: &Pace, input: &[u8], most: u64) -> Result<Vec<u8>, String> {
    let timed = (judge.launcher(program))
        .and_then(|mut launcher| pace.run(&mut launcher.runner, input, program.limits, most))
        .map_err(|error| error.to_string());
    let mut run = timed?.run;
    run.usage.end = crash::true_end(&run, program, false);
    let request = pace::with_grace(program.limits, most);
    match broken_limit(judge, &run, program, request).or_else(|| crash::explain(&run, program)) {
        Some(rejection) => Err(format!("{}, {}", rejection.verdict, rejection.message)),
        None => Ok(run.stdout),
    }
}

/// Limits are looked at before the exit status, since passing one often ends in a crash.
fn broken_limit(judge: &Judge, run: &Run, program: &Program, request: Request) -> Option<Rejection> {
    const SIZE_SIGNAL: End = End::Signal(libc::SIGXFSZ);
    let (usage, limits) = (run.usage, program.limits);
    let seconds = |time: std::time::Duration| format!("{} s", time.as_millis() as f64 / 1000.0);
    let (verdict, kind, message) = if usage.memory > limits.memory || usage.stop == Some(Stop::Memory) {
        let message = format!("it used more than the limit of {} of memory", ByteSize(limits.memory));
        (Verdict::MemoryLimit, "too much memory", message)
    } else if run.flooded {
        let message = format!("it printed more than the limit of {}", ByteSize(request.output));
        (Verdict::OutputLimit, "too much output", message)
    } else if usage.stop == Some(Stop::Scratch) || usage.end == SIZE_SIGNAL {
        let (one, all) = (request.output / MIB, sandbox::MAX_SCRATCH_BYTES / MIB);
        let message = format!(
            "its scratch files passed a limit: {one} MiB each, {all} MiB in all, or {} files",
            sandbox::MAX_SCRATCH_FILES
        );
        (Verdict::OutputLimit, "too much written to files", message)
    } else if usage.cpu > limits.time || usage.stop == Some(Stop::Cpu) {
        let message = format!("it used more than the limit of {} of CPU time", seconds(limits.time));
        (Verdict::TimeLimit, TOO_MUCH_CPU_TIME, message)
    } else if usage.stop == Some(Stop::Asleep) {
        let wall = seconds(request.wall);
        let message = format!("it was asleep or waiting, and passed the wall-clock limit of {wall}");
        (Verdict::TimeLimit, "asleep or waiting for too long", message)
    } else if usage.stop == Some(Stop::Threads) {
        (Verdict::RuntimeError, "too many threads", format!("it started more than {} threads", sandbox::MAX_THREADS))
    } else if usage.end != End::Exit(0) && program.ran_out_of_memory(&run.stderr, &judge.languages) {
        (Verdict::MemoryLimit, "too much memory", "it asked for more memory or stack than the limit allows".to_owned())
    } else {
        return None;
    };
    Some(Rejection { verdict, kind, message, exhibits: Vec::new() })
}
