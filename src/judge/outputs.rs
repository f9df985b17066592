//! Judging a folder of ready-made outputs.

use super::{Judge, Referee};
use crate::basics::files::{self, AtPath, FileError};
use crate::basics::parallel;
use crate::basics::text::{count, visible};
use crate::cases::{self, Case, Folder, naming};
use crate::problem::Problem;
use crate::results::{CaseOutcome, Outcome, Rejection, Scoring, Verdict};
use relative_path::RelativePath;
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

pub fn judge_outputs(judge: &Judge, problem: &Problem, folder: &Path, scoring: Scoring) -> Result<Outcome, FileError> {
    let mut outputs: HashMap<String, PathBuf> = HashMap::new();
    // `NAME.ans` and `NAME.a` are a jury's answers, which may lie in the same folder.
    let is_jurys = |path: &Path| ["ans", "a"].contains(&files::extension(path).as_str());
    for file in Folder::plain(folder).list()?.files.into_iter().filter(|file| !is_jurys(&file.path)) {
        if let Some(naming) = naming::read(&file.relative).filter(|naming| naming.role == naming::Role::Answer) {
            outputs.insert(naming.key, file.path);
        }
    }
    if outputs.is_empty() {
        return Err(io::Error::other("no outputs here. The output for case NAME is a file NAME.out")).at(folder);
    }
    let last_part = |case: &Case| RelativePath::new(case.name()).file_name().unwrap_or_default().to_lowercase();
    let mut namesakes = HashMap::new();
    for case in &problem.cases.all {
        *namesakes.entry(last_part(case)).or_insert(0) += 1;
    }
    let paired: Vec<_> = (problem.cases.all.iter())
        .map(|case| {
            let in_group = outputs.remove(&case.name().to_lowercase());
            (case, in_group.or_else(|| (namesakes[&last_part(case)] == 1).then(|| outputs.remove(&last_part(case)))?))
        })
        .collect();
    let shares: Vec<_> = paired.chunks(paired.len().div_ceil(judge.jobs).max(1)).collect();
    let judged = parallel::map_on(judge.jobs, 1, &shares, |share| {
        let mut referee = Referee::new(judge, problem);
        let outcome = |(case, output): &(&Case, Option<PathBuf>)| {
            CaseOutcome::new(check(&mut referee, case, output.as_deref())).on(&case.placement)
        };
        share.iter().map(outcome).collect::<Vec<_>>()
    });
    let mut outcome = Outcome::of_cases(judged.concat(), problem.cases.all.len(), scoring);
    if let Some(stray) = outputs.values().min() {
        outcome.notes.push(format!(
            "no case belongs to {}, such as {}",
            count(outputs.len(), "output"),
            files::label(stray)
        ));
    }
    Ok(outcome)
}

fn check(referee: &mut Referee, case: &Case, output: Option<&Path>) -> Result<(), Rejection> {
    if let Some(fault) = &case.fault {
        return Err(Rejection::judge_error(fault.clone()));
    }
    let missing = || Rejection::wrong("no output", format!("there is no file {}.out", visible(case.name())));
    let output = cases::read_plain(output.ok_or_else(missing)?).map_err(|error| match error.source.kind() {
        io::ErrorKind::FileTooLarge => {
            Rejection { verdict: Verdict::OutputLimit, ..Rejection::wrong("too much output", error.to_string()) }
        }
        _ => Rejection::judge_error(error.to_string()),
    })?;
    referee.check(case, &output)
}
