//! Grading a whole class.

mod candidates;
mod choose;
mod class;
mod layout;
mod mention;
mod owners;
mod platform;
mod unpack;

pub use class::{Class, Reading};

use crate::basics::interrupt::Interrupted;
use crate::basics::{cache, parallel};
use crate::build::{Solution, Source};
use crate::cases::CaseSet;
use crate::judge::{Event, Judge, Submission, Task};
use crate::results::outcome::{Outcome, Scoring};
use choose::Choice;
use class::Row;
use std::collections::HashMap;

pub struct Grading<'a> {
    class: &'a Class,
    sets: &'a [CaseSet],
    /// Identical programs are judged once.
    distinct: Vec<(Submission, &'a CaseSet)>,
    /// For each row with a program, its place in `distinct`.
    places: Vec<Option<usize>>,
}

pub struct Graded {
    pub outcomes: Vec<Outcome>,
    /// How many runs were made, and how many the cache saved.
    pub runs: usize,
    pub recalled: usize,
}

impl Row {
    fn source(&self) -> Option<&Source> {
        match &self.handed.choice {
            Choice::Program(source) => Some(source),
            Choice::Refused(..) => None,
        }
    }

    fn set<'a>(&self, sets: &'a [CaseSet]) -> Option<&'a CaseSet> {
        sets.iter().find(|set| self.problem == Some(set.problem))
    }
}

impl<'a> Grading<'a> {
    /// `sets` holds the cases of each of the class's problems.
    pub fn new(class: &'a Class, sets: &'a [CaseSet]) -> Self {
        let (mut distinct, mut known) = (Vec::new(), HashMap::new());
        let places = (class.rows.iter())
            .map(|row| {
                let (source, set) = (row.source()?, row.set(sets)?);
                Some(*known.entry(cache::key(&(&source.files, set.problem.facts().id))).or_insert_with(|| {
                    distinct.push((Submission::new(Solution::Source(source.clone())), set));
                    distinct.len() - 1
                }))
            })
            .collect();
        Self { class, sets, distinct, places }
    }

    pub fn run_count(&self) -> usize {
        self.distinct.iter().map(|(_, set)| set.cases.len()).sum()
    }

    pub fn run(
        &self,
        judge: &Judge,
        scoring: Scoring,
        finds_faulty_lines: bool,
        advance: &(dyn Fn(usize) + Sync),
    ) -> Result<Graded, Interrupted> {
        let tasks: Vec<_> = self
            .distinct
            .iter()
            .map(|(submission, set)| Task { is_recorded: true, ..Task::new(submission, set) })
            .collect();
        let judgements = judge.judge(&tasks, &|event| {
            if let Event::Advanced(runs) = event {
                advance(runs);
            }
        })?;
        let recalled =
            judgements.iter().filter(|judgement| !judgement.runs.is_empty()).map(|judgement| judgement.recalled).sum();
        let runs = judgements.iter().map(|judgement| judgement.runs.len().saturating_sub(judgement.recalled)).sum();

        let rows: Vec<_> = self.class.rows.iter().zip(&self.places).collect();
        let outcomes = parallel::map_on(judge.jobs, 1, &rows, |&(row, place)| {
            let mut outcome = match (&row.handed.choice, place) {
                (Choice::Program(source), &Some(place)) => {
                    let mut outcome = judge.conclude(&tasks[place], Some(source), judgements[place].clone(), scoring);
                    if finds_faulty_lines {
                        outcome.faulty_line = judge.find_faulty_line(&tasks[place], source, &outcome);
                    }
                    outcome
                }
                (Choice::Refused(verdict, message), _) => Outcome::new(*verdict, message.clone()),
                (Choice::Program(_), None) => {
                    Outcome::new(crate::results::Verdict::JudgeError, "the problem has no cases".into())
                }
            };
            outcome.name.clone_from(&row.student.name);
            outcome.id.clone_from(&row.student.id);
            outcome.source.clone_from(&row.handed.shown);
            outcome.problem = row.problem.map_or("", |problem| problem.facts().id).to_owned();
            outcome.total = row.set(self.sets).map_or(0, |set| set.cases.len());
            outcome.notes.extend_from_slice(&row.handed.notes);
            outcome
        });
        judge.builder.sandbox.interrupt().check()?;
        Ok(Graded { outcomes, runs, recalled })
    }
}
