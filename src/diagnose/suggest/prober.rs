//! Quick runs of a build on single cases, in the sandbox and under the problem's checker.

use super::probes::{self, Probe};
use super::{Fault, Subject, switch};
use crate::basics::limits::Limits;
use crate::basics::parallel::lock;
use crate::build::Program;
use crate::judge::{Launcher, Referee};
use crate::results::Verdict;
use crate::sandbox::{End, Request, Stop};
use std::sync::Mutex;

/// With twice the answer's length, this is all that a run may print.
const SPARE_OUTPUT_BYTES: u64 = 16 << 10;

pub struct Prober<'a> {
    subject: Subject<'a>,
    idle: Mutex<Vec<Launcher<'a>>>,
    idle_referees: Mutex<Vec<Referee<'a>>>,
    program: Program,
}

/// What came of one run.
#[derive(Clone, Default)]
pub struct Trial {
    pub passes: bool,
    /// It neither crashed nor was stopped.
    pub ends_well: bool,
    pub is_stopped: bool,
    pub steps: Option<u64>,
    /// The start of its output. Empty on a secret case.
    pub printed: String,
    /// How like the answer that is, in thousandths.
    pub likeness: u32,
}

impl<'a> Prober<'a> {
    pub fn new(subject: Subject<'a>, program: Program) -> Self {
        Self { subject, idle: Mutex::default(), idle_referees: Mutex::default(), program }
    }

    /// `header` goes in front of the input.
    pub fn run(&self, probe: Probe, header: &[u8]) -> Result<Trial, Fault> {
        let Subject { judge, problem, .. } = self.subject;
        let solved = probe.case.solved()?;
        let idle = lock(&self.idle).pop();
        let mut launcher = idle.map_or_else(|| judge.launcher(&self.program), Ok)?;
        let limits = Limits { time: probe.time, ..self.program.limits };
        let output_limit = SPARE_OUTPUT_BYTES + 2 * solved.answer.len() as u64;
        let run = launcher.runner.run(&[header, &solved.input].concat(), Request::new(limits, output_limit))?;
        lock(&self.idle).push(launcher);

        let has_exited = matches!(run.usage.end, End::Exit(status) if status == 0 || self.program.has_void_main);
        let is_stopped = matches!(run.usage.stop, Some(Stop::Cpu | Stop::Asleep | Stop::Memory));
        let ends_well = has_exited && run.usage.stop.is_none() && !run.flooded && run.usage.memory <= limits.memory;
        let mut referee = lock(&self.idle_referees).pop().unwrap_or_else(|| Referee::new(judge, problem));
        let checked = ends_well.then(|| referee.check(probe.case, &run.stdout));
        lock(&self.idle_referees).push(referee);
        let passes = match checked {
            Some(Err(fault)) if fault.verdict == Verdict::JudgeError => return Err(Fault::Judge(fault.kind.into())),
            checked => checked.is_some_and(|checked| checked.is_ok()),
        };
        let mut trial =
            Trial { passes, ends_well, is_stopped, steps: switch::steps_taken(&run.stderr), ..Trial::default() };
        if probes::is_public(probe.case) {
            trial.printed = probes::start_of(&run.stdout);
            trial.likeness = likeness(&trial.printed, &probes::start_of(&solved.answer));
        }
        Ok(trial)
    }
}

fn likeness(printed: &str, answer: &str) -> u32 {
    let evenly_spaced = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    (1000.0 * strsim::normalized_levenshtein(&evenly_spaced(printed), &evenly_spaced(answer))) as u32
}
