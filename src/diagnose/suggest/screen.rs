//! Telling cheaply whether an edit passes the probes, gets further, or does neither.

use super::prober::{Prober, Trial};
use super::probes::Probe;
use super::switch::{Choice, Switchboard};
use super::{Fault, Subject};
use crate::build::language::{Language, Words};
use crate::build::{Remarks, Source, Variant};
use std::sync::Arc;

/// Each failed compile tells of more versions that have to go.
const MOST_COMPILES: usize = 5;
/// An edited program may take so many times the steps of the student's.
const STEP_FACTOR: u64 = 8;
const STEPS_PER_BYTE: u64 = 200;
const SPARE_STEPS: u64 = 20_000;
/// For a case on which the student's program does not come to its end.
const STEPS_IF_UNKNOWN: u64 = 25_000;
/// A build that is not optimised needs longer.
const UNOPTIMISED_SLOWDOWN: u32 = 5;

/// A probe, with what the program does on it before the edit.
#[derive(Clone)]
pub struct Baseline<'a> {
    pub probe: Probe<'a>,
    pub before: Trial,
}

/// How far a program gets. The greater gets further.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    /// How many more probes it passes than before.
    gain: usize,
    /// These two are of the first probe that it fails.
    ends_well: bool,
    likeness: u32,
}

pub enum Rating {
    PassesAll,
    Further(Standing),
    NoBetter,
    /// It had to be stopped, which takes longer than any other run.
    Stopped,
}

impl Standing {
    pub const BEST: Self = Self { gain: usize::MAX, ends_well: true, likeness: 0 };

    fn at(failure: &Trial, gain: usize) -> Self {
        Self { gain, ends_well: failure.ends_well, likeness: failure.likeness }
    }
}

/// Most edits are rejected by the one run on the first failing probe.
pub fn rate(baselines: &[Baseline], run: impl Fn(&Baseline) -> Result<Trial, Fault>) -> Result<Rating, Fault> {
    let (failing, passing): (Vec<_>, Vec<_>) = baselines.iter().partition(|baseline| !baseline.before.passes);
    let Some((first, others)) = failing.split_first() else { return Ok(Rating::NoBetter) };
    let trial = run(first)?;
    if !trial.passes {
        let standing = Standing::at(&trial, 0);
        return Ok(match standing > Standing::at(&first.before, 0) {
            true => Rating::Further(standing),
            false if trial.is_stopped => Rating::Stopped,
            false => Rating::NoBetter,
        });
    }
    for baseline in passing {
        if !run(baseline)?.passes {
            return Ok(Rating::NoBetter);
        }
    }
    let trials: Vec<_> = others.iter().map(|baseline| run(baseline)).collect::<Result<_, _>>()?;
    let gain = 1 + trials.iter().filter(|trial| trial.passes).count();
    let failure = trials.iter().find(|trial| !trial.passes);
    Ok(failure.map_or(Rating::PassesAll, |failure| Rating::Further(Standing::at(failure, gain))))
}

/// The one build that holds most of a round's edits.
pub struct Switched<'a> {
    board: Switchboard<'a>,
    prober: Prober<'a>,
    baselines: Vec<Baseline<'a>>,
}

impl<'a> Switched<'a> {
    /// `with_text` gives the program with other text in the edited file, which is at `path`.
    pub fn build(
        subject: Subject<'a>,
        mut board: Switchboard<'a>,
        path: &str,
        remarks: &Remarks,
        with_text: impl Fn(&str) -> Source,
    ) -> Result<Option<Self>, Fault> {
        let language = Arc::new(quick(&subject.source.language, remarks));
        for _ in 0..MOST_COMPILES {
            let wired = board.wire();
            let mut source = with_text(&wired.text);
            source.language = Arc::clone(&language);
            let build = subject.judge.builder().build(&source, Variant::Passing(None), subject.problem.limits)?;
            if let Some(program) = build.program {
                return Ok(Some(Self { board, prober: Prober::new(subject, program), baselines: Vec::new() }));
            }
            if !board.drop_refused(&wired, path, &build.remarks.diagnostics) {
                break;
            }
        }
        Ok(None)
    }

    /// A probe is of use only if this build, with no edit chosen, does as the plain one does.
    pub fn add_probe(&mut self, plain: &Baseline<'a>) -> Result<(), Fault> {
        let mut baseline = plain.clone();
        if !self.board.is_java() {
            baseline.probe.time *= UNOPTIMISED_SLOWDOWN;
        }
        let most_steps = if plain.before.ends_well { u64::MAX } else { most_steps(plain) };
        baseline.before = self.prober.run(baseline.probe, &self.board.header(&[], most_steps))?;
        if baseline.before.passes == plain.before.passes {
            self.baselines.push(baseline);
        }
        Ok(())
    }

    pub fn shows_failure(&self) -> bool {
        self.baselines.iter().any(|baseline| !baseline.before.passes)
    }

    pub fn rate(&self, choices: &[Choice]) -> Result<Rating, Fault> {
        if !self.board.has(choices) {
            return Ok(Rating::NoBetter);
        }
        rate(&self.baselines, |baseline| {
            self.prober.run(baseline.probe, &self.board.header(choices, most_steps(baseline)))
        })
    }
}

fn most_steps(baseline: &Baseline) -> u64 {
    let case = baseline.probe.case;
    let by_size = STEPS_PER_BYTE * (case.input().length() + case.answer().length());
    SPARE_STEPS
        + by_size
        + STEP_FACTOR.saturating_mul(baseline.before.steps.unwrap_or(STEPS_IF_UNKNOWN)).min(u64::MAX / 2)
}

/// The language with one quick try at compiling, under the flags that the plain build needed.
fn quick(language: &Language, remarks: &Remarks) -> Language {
    let mut language = language.clone();
    language.retry_flags.0.clear();
    let Words(command) = &mut language.compile;
    command.extend(remarks.retry_flags.iter().flat_map(|flags| flags.split_whitespace()).map(String::from));
    if language.family.is_c_or_cpp() {
        command.extend(["-O0", "-w"].map(String::from));
    }
    language
}
