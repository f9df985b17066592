//! Searching for the smallest change after which a program passes every case.
//!
//! Of a secret case the search knows the size and how each run ended, and never the text.

mod change;
mod code;
mod edits;
mod order;
mod patch;
mod prober;
mod probes;
mod round;
mod screen;
mod search;
mod switch;

use crate::basics::interrupt::Interrupted;
use crate::basics::parallel;
use crate::build::language::Family;
use crate::build::{BuildError, Source};
use crate::intake::Plan;
use crate::judge::{Judge, Observer};
use crate::problem::{Catalogue, Problem};
use crate::results::{CaseOutcome, Diagnosis, Fix, Outcome, Results, Verdict};
use crate::sandbox::SandboxError;

/// Why a search could not be finished. It is never the program's fault, and never cached.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error(transparent)]
    Sandbox(#[from] SandboxError),
    #[error(transparent)]
    Case(#[from] std::io::Error),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
    #[error("{0}")]
    Judge(String),
}

/// One wrong program, and what its search works with.
#[derive(Clone, Copy)]
struct Subject<'a> {
    judge: &'a Judge,
    problem: &'a Problem,
    source: &'a Source,
    outcome: &'a Outcome,
    threads: usize,
    observer: Observer<'a>,
}

impl Subject<'_> {
    /// What the student is told. The teacher's diagnosis may come from what a secret case printed.
    fn diagnosis(&self) -> Diagnosis {
        let Outcome { cases, public_diagnosis, hint, faulty_line, .. } = self.outcome;
        match cases.iter().any(CaseOutcome::is_secret) {
            true => public_diagnosis.clone().unwrap_or_default(),
            false => Diagnosis { hint: hint.clone(), faulty_line: faulty_line.clone() },
        }
    }
}

pub fn applies_to(outcome: &Outcome, source: &Source) -> bool {
    ![Verdict::Accepted, Verdict::JudgeError].contains(&outcome.verdict) && source.language.family != Family::Other
}

/// Gives a `fix` to each row for which one is found. `results` has a row for each of the plan's, diagnosed.
pub fn add_fixes(
    results: &mut Results,
    plan: &Plan,
    catalogue: &Catalogue,
    judge: &Judge,
    observer: Observer,
) -> Result<(), Interrupted> {
    let rows = results.results.iter().zip(&plan.rows).enumerate();
    let wrong: Vec<_> = rows
        .filter_map(|(index, (outcome, row))| {
            let source = row.source().filter(|source| applies_to(outcome, source))?;
            let problem = catalogue.get(outcome.problem_id()?)?;
            Some((index, Subject { judge, problem, source, outcome, threads: 1, observer }))
        })
        .collect();
    let threads = (judge.jobs() / wrong.len().max(1)).max(1);
    let found =
        parallel::map_on(judge.jobs(), 1, &wrong, |&(index, subject)| (index, find(Subject { threads, ..subject })));
    judge.interrupt().check()?;
    for (index, found) in found {
        let outcome = &mut results.results[index];
        match found {
            Ok(fix) => outcome.fix = fix,
            Err(fault) => {
                outcome.is_search_unfinished = true;
                outcome.teacher_notes.push(format!("the search for a change could not be finished: {fault}"));
            }
        }
    }
    Ok(())
}

fn find(subject: Subject) -> Result<Option<Fix>, Fault> {
    let Subject { judge, problem, source, outcome, .. } = subject;
    let visibilities: Vec<_> = problem.cases.all.iter().map(|case| case.placement.visibility).collect();
    let Diagnosis { hint, faulty_line } = subject.diagnosis();
    let line = faulty_line.map(|fault| fault.line);
    let verdicts: Vec<_> = outcome.cases.iter().map(|case| case.verdict).collect();
    let question = ("fix", problem.cases.digest(), visibilities, verdicts, hint, line);
    let repair = judge.remember(source, problem, &question, || search::run(subject))?;
    Ok(repair.and_then(|repair| {
        let file = source.files.get(repair.file)?;
        let old = Some(String::from_utf8_lossy(&file.content)).filter(|old| *old != repair.text)?;
        let versions =
            patch::Versions { name: file.own_path.as_str(), original: &file.original, old: &old, new: &repair.text };
        Some(patch::fix(&versions, repair.edits, problem.cases.all.len(), source.files.len() > 1))
    }))
}
