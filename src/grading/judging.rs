//! The judging stage: from a plan to results.

use super::{Grading, GradingError, identical};
use crate::basics::cache;
use crate::build::Solution;
use crate::intake::{Entry, Plan, Row};
use crate::judge::conclude::conclude;
use crate::judge::{Event, Runs, Skipping, Submission, Task, outputs};
use crate::problem::Problem;
use crate::results::{Conditions, Outcome, Results, Verdict};
use crate::stress::is_failure;
use std::collections::{BTreeMap, HashMap};

/// How many runs were made, and how many the cache saved.
#[derive(Default)]
pub struct Tally {
    pub made: usize,
    pub recalled: usize,
}

/// Gives a row of results for each of the plan's, in the same order.
pub fn judge(plan: &Plan, grading: &Grading) -> Result<(Results, Tally), GradingError> {
    let Grading { judge, catalogue, rules, observer, .. } = *grading;
    let problem_of = |row: &Row| catalogue.get(&row.problem);
    let mut programs = Programs::default();
    let places: Vec<_> = plan.rows.iter().map(|row| Some(programs.add(row.solution()?, problem_of(row)?))).collect();

    let tasks: Vec<_> = (programs.distinct.iter())
        .map(|(submission, problem)| Task {
            stop_at: rules.fails_fast.then_some(&is_failure),
            skipping: Skipping { scoring: rules.scoring, give_up_after: rules.give_up_after },
            is_recorded: rules.is_recorded,
            ..Task::new(submission, problem)
        })
        .collect();
    observer(Event::Expected(tasks.iter().map(|task| task.cases.len()).sum()));
    let runs = judge.run(&tasks, observer)?;

    let (mut outcomes, mut conditions) = (Vec::new(), BTreeMap::new());
    for (row, place) in plan.rows.iter().zip(places.iter().copied()) {
        let problem = problem_of(row);
        let outcome = match (&row.entry, problem, place) {
            (Entry::Refused(verdict, message), ..) => Outcome::new(*verdict, message.clone()),
            (Entry::Outputs(folder), Some(problem), _) => {
                outputs::judge_outputs(judge, problem, folder, rules.scoring)?
            }
            (_, Some(problem), Some(place)) => {
                conclude(runs[place].clone(), problem.cases.all.len(), row.source(), rules.scoring)
            }
            _ => Outcome::new(Verdict::JudgeError, "the problem has no cases".into()),
        };
        outcomes.push(of_row(outcome, row, problem));
        if let Some(problem) = problem {
            conditions.entry(problem.id.clone()).or_insert_with(|| match row.entry {
                Entry::Outputs(_) => Conditions { cases: problem.cases.digest(), ..Conditions::default() },
                _ => judge.conditions(problem),
            });
        }
    }
    identical::note(&mut outcomes, &places);
    let results = Results { shard: plan.shard.clone(), ..Results::new(conditions, rules.scoring, outcomes) };
    Ok((results, Tally::of(&runs)))
}

/// The one place where an outcome is told whose it is.
pub fn of_row(outcome: Outcome, row: &Row, problem: Option<&Problem>) -> Outcome {
    Outcome {
        name: row.student.name.clone(),
        id: row.student.id.clone(),
        problem: row.problem.clone(),
        source: row.shown.clone(),
        total: problem.map_or(0, |problem| problem.cases.all.len()),
        notes: [&outcome.notes[..], &row.notes].concat(),
        delivery: row.delivery.clone(),
        ..outcome
    }
}

/// Identical programs are judged once.
#[derive(Default)]
struct Programs<'a> {
    distinct: Vec<(Submission, &'a Problem)>,
    places: HashMap<cache::Key, usize>,
}

impl<'a> Programs<'a> {
    /// Returns the program's place in `distinct`.
    fn add(&mut self, solution: &Solution, problem: &'a Problem) -> usize {
        let key = match solution {
            Solution::Source(source) => cache::key(&(&problem.id, &source.files)),
            Solution::Executable(path) => cache::key(&(&problem.id, path.as_os_str())),
        };
        *self.places.entry(key).or_insert_with(|| {
            self.distinct.push((Submission::new(solution.clone()), problem));
            self.distinct.len() - 1
        })
    }
}

impl Tally {
    fn of(tasks: &[Runs]) -> Self {
        let mut tally = Self::default();
        for runs in tasks.iter().filter(|runs| !runs.cases.is_empty()) {
            tally.recalled += runs.recalled;
            tally.made += runs.cases.iter().filter(|case| !case.not_run).count() - runs.recalled;
        }
        tally
    }
}
