//! Judging a folder of ready-made outputs.

use crate::basics::files::{self, AtPath, FileError};
use crate::basics::parallel;
use crate::basics::text::{count, visible};
use crate::cases::{self, Case, CaseSet, naming};
use crate::results::outcome::{CaseOutcome, Outcome, Scoring};
use crate::results::{Rejection, Verdict};
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

pub fn judge_outputs(set: &CaseSet, folder: &Path, scoring: Scoring) -> Result<Outcome, FileError> {
    let mut outputs: HashMap<String, PathBuf> = HashMap::new();
    // `NAME.ans` and `NAME.a` are a jury's answers, which may lie in the same folder.
    let is_output = |(_, path): &(String, PathBuf)| !["ans", "a"].contains(&files::extension(path).as_str());
    for (relative, path) in cases::walk(folder)?.files.into_iter().filter(is_output) {
        if let Some(naming) = naming::read(&relative).filter(|naming| naming.role == naming::Role::Answer) {
            outputs.insert(naming.key, path);
        }
    }
    if outputs.is_empty() {
        return Err(io::Error::other("no outputs here. The output for case NAME is a file NAME.out")).at(folder);
    }
    let last_part = |case: &Case| case.name.rsplit('/').next().unwrap_or_default().to_lowercase();
    let mut namesakes = HashMap::new();
    for case in &set.cases {
        *namesakes.entry(last_part(case)).or_insert(0) += 1;
    }
    let paired: Vec<_> = (set.cases.iter())
        .map(|case| {
            let in_group = outputs.remove(&case.name.to_lowercase());
            (case, in_group.or_else(|| (namesakes[&last_part(case)] == 1).then(|| outputs.remove(&last_part(case)))?))
        })
        .collect();
    let judged =
        parallel::map(&paired, |(case, output)| CaseOutcome::new(&case.name, check(set, case, output.as_deref())));
    let mut outcome = Outcome::of_cases(judged, set.cases.len(), scoring);
    outcome.problem = set.problem.facts().id.to_owned();
    if let Some(stray) = outputs.values().min() {
        outcome.notes.push(format!(
            "no case belongs to {}, such as {}",
            count(outputs.len(), "output"),
            files::label(stray)
        ));
    }
    Ok(outcome)
}

fn check(set: &CaseSet, case: &Case, output: Option<&Path>) -> Result<(), Rejection> {
    if let Some(fault) = &case.fault {
        return Err(Rejection::judge_error(fault.clone()));
    }
    let missing = || Rejection::wrong("no output", format!("there is no file {}.out", visible(&case.name)));
    let output = files::read_text(output.ok_or_else(missing)?).map_err(|error| match error.source.kind() {
        io::ErrorKind::FileTooLarge => {
            Rejection { verdict: Verdict::OutputLimit, ..Rejection::wrong("too much output", error.to_string()) }
        }
        _ => Rejection::judge_error(error.to_string()),
    })?;
    let solved = case.solved().map_err(|error| Rejection::judge_error(error.to_string()))?;
    set.problem.check(&solved, &output)
}
