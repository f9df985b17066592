//! One student's rows, and the reason for each of their files that is not judged.

use super::plan::{Entry, LeftOut, Row};
use super::problems::ProblemRef;
use super::programs::{Candidate, Choice, Decision, Ground, Item, NamedFile, Placed, Portfolio, Tester};
use super::settling::{self, Request};
use super::students::Member;
use super::unpack::Kind;
use crate::build::Solution;
use crate::results::{Delivery, Verdict};
use relative_path::RelativePath;
use std::collections::BTreeMap;

const FILES_NAMED: usize = 5;

/// All that there is about one student.
pub struct StudentWork<'a> {
    pub member: &'a Member<'a>,
    pub portfolio: &'a Portfolio<'a>,
    pub named_files: &'a [NamedFile],
    pub tester: &'a Tester<'a>,
}

pub struct StudentPlan {
    pub rows: Vec<Row>,
    pub left_out: Vec<LeftOut>,
}

type Reasons<'a> = BTreeMap<&'a RelativePath, String>;

impl<'a> StudentWork<'a> {
    /// `set` are the problems that get a row.
    pub fn share(&self, set: &[ProblemRef]) -> StudentPlan {
        let named_file = |problem| self.named_files.iter().find(|file| file.problem == problem);
        let open: Vec<_> = set.iter().copied().filter(|&problem| named_file(problem).is_none()).collect();
        let placed = self.portfolio.placed(&open, self.tester);
        let choose = |&problem: &ProblemRef| (problem, self.portfolio.choose(&placed, problem, set.len() == 1));
        let choices: BTreeMap<_, _> = open.iter().filter(|_| !self.member.is_stranger()).map(choose).collect();
        let request = settling::about_files(self.member, &self.requests(&choices));

        let mut rows = Vec::new();
        let mut reasons = self.reasons_of_strays(&placed, &open, set);
        let strays = placed.iter().filter(|own| own.candidate.named_itself.is_none_or(|named| set.contains(&named)));
        let strays = strays.map(|own| own.candidate.item.shown());
        let common_notes: Vec<_> = strays.filter_map(|path| Some(not_judged(path, reasons.get(path)?))).collect();
        for &problem in set {
            let mut row = match (named_file(problem), choices.get(&problem)) {
                (Some(file), _) => self.named_row(file),
                (None, Some(choice)) => self.chosen_row(problem, choice, &request, &mut reasons),
                (None, None) => self.unjudged_row(problem),
            };
            row.notes.extend(common_notes.iter().filter(|_| !self.member.is_stranger()).cloned());
            rows.push(row);
        }
        let left_out = self.portfolio.items.iter().filter(|item| !rows.iter().any(|row| row.uses(item.shown())));
        let left_out =
            left_out.map(|item| LeftOut::new(item.entry, Some(&self.member.student), reasons.remove(item.shown())));
        StudentPlan { left_out: left_out.collect(), rows }
    }

    fn requests(&self, choices: &BTreeMap<ProblemRef, Choice<'a>>) -> Vec<Request<'a>> {
        let request = |(&problem, choice): (&ProblemRef, &Choice<'a>)| {
            let Decision::Ask { causes, options } = &choice.decision else { return None };
            Some(Request {
                problem: self.tester.problems.id(problem),
                causes: causes.clone(),
                options: options.clone(),
            })
        };
        choices.iter().filter_map(request).collect()
    }

    /// For the programs that no problem's choice weighs.
    fn reasons_of_strays(&self, placed: &[Placed<'a>], open: &[ProblemRef], set: &[ProblemRef]) -> Reasons<'a> {
        let reason = |own: &Placed| match &own.placement {
            _ if self.member.is_stranger() => Some("it is not known whose it is".to_owned()),
            None if own.is_serious => Some("its problem cannot be told".to_owned()),
            None => Some(own.candidate.standing.description().to_owned()),
            Some(_) if open.iter().any(|&problem| own.is_for(problem)) => None,
            Some(_) if set.iter().any(|&problem| own.is_for(problem)) => Some("the teacher named another file".into()),
            Some(placement) => {
                Some(format!("it is for {}, which is not graded", self.tester.problems.id(placement.problems[0])))
            }
        };
        placed.iter().filter_map(|own| Some((own.candidate.item.shown(), reason(own)?))).collect()
    }

    /// Only `item`, the work that the row is about, says when it came in.
    fn row(&self, problem: ProblemRef, entry: Entry, item: Option<&Item>) -> Row {
        let label = item.map(|item| &item.hand_in.label);
        let labels = || label.into_iter().chain(self.member.hand_ins.iter().map(|hand_in| &hand_in.label));
        let delivery = Delivery {
            platform: labels().find_map(|label| label.platform),
            known_as: self.member.known_as(),
            time: label.and_then(|label| label.attempt.time()),
            is_late: label.is_some_and(|label| label.is_late),
            attachment: labels().find_map(|label| label.attachment).map(|number| number.to_string()),
            is_by_group: self.member.is_by_group,
        };
        Row { delivery, ..Row::new(self.member.student.clone(), self.tester.problems.id(problem), entry) }
    }

    fn judged_row(&self, problem: ProblemRef, solution: Solution, item: Option<&Item>) -> Row {
        let files = solution.source().map_or(&[][..], |source| &source.files);
        let is_used = |item: &&Item| match &item.entry.kind {
            Kind::Source(origin) | Kind::Header(origin) | Kind::Unknown(origin, _) => {
                files.iter().any(|file| &file.origin == origin)
            }
            _ => false,
        };
        let used = self.portfolio.items.iter().filter(is_used).map(|item| item.shown().to_owned()).collect();
        let mut row = Row { files: used, ..self.row(problem, Entry::Program(solution), item) };
        row.notes.extend(item.filter(|_| row.delivery.is_late).map(|_| "it was handed in late".to_owned()));
        row
    }

    fn named_row(&self, file: &NamedFile) -> Row {
        let item = self.portfolio.items.iter().find(|item| Some(item.shown()) == file.in_download.as_deref());
        let row = self.judged_row(file.problem, file.solution.clone(), item);
        Row { shown: file.shown.clone(), reason: "the assignment file names it".to_owned(), ..row }
    }

    fn chosen_row(&self, problem: ProblemRef, choice: &Choice<'a>, request: &str, reasons: &mut Reasons<'a>) -> Row {
        let mut row = match &choice.decision {
            Decision::Judge(placed) => self.program_row(problem, placed),
            Decision::Missing => self.unjudged_row(problem),
            Decision::Ask { options, .. } => {
                reasons.extend(options.iter().map(|item| (item.shown(), "it waits for the teacher".to_owned())));
                let paths: Vec<_> = options.iter().take(FILES_NAMED).map(|item| item.shown().as_str()).collect();
                let entry = Entry::Refused(Verdict::JudgeError, request.to_owned());
                let earliest = options.iter().copied().min_by_key(|item| item.hand_in.label.attempt);
                Row { shown: paths.join(", "), ..self.row(problem, entry, earliest) }
            }
        };
        for (item, reason) in &choice.passed_over {
            row.notes.push(not_judged(item.shown(), reason));
            reasons.entry(item.shown()).or_insert_with(|| reason.clone());
        }
        row
    }

    fn program_row(&self, problem: ProblemRef, placed: &Placed) -> Row {
        let Candidate { item, source, named_itself, runs_made, .. } = placed.candidate;
        let mut row = match source {
            Ok(source) => self.judged_row(problem, Solution::Source(source.clone()), Some(item)),
            Err(error) => self.row(
                problem,
                Entry::Refused(Verdict::JudgeError, format!("{}: {}", item.shown(), error.source)),
                Some(item),
            ),
        };
        let reason = placed.ground().unwrap_or(Ground::Name).description();
        if named_itself.is_some_and(|named| named != problem) || placed.ground() == Some(Ground::Elimination) {
            row.notes.push(format!("{} is judged as {}: {reason}", item.shown(), self.tester.problems.id(problem)));
        }
        let runs_made = runs_made.get(&problem).copied().unwrap_or(0);
        Row { shown: item.shown().to_string(), reason: reason.to_owned(), runs_made, ..row }
    }

    /// Nothing is `MISSING` while it is not sure who the student is.
    fn unjudged_row(&self, problem: ProblemRef) -> Row {
        let entry = match &self.member.question {
            Some(question) => {
                Entry::Refused(Verdict::JudgeError, settling::about_student(&self.member.student, question))
            }
            None => Entry::Refused(Verdict::Missing, self.nothing_found()),
        };
        self.row(problem, entry, None)
    }

    fn nothing_found(&self) -> String {
        let files =
            self.portfolio.items.iter().filter(|item| !matches!(item.entry.kind, Kind::Skipped(_) | Kind::EmptyFolder));
        let names: Vec<_> = files.take(FILES_NAMED).map(|item| item.own_path.as_str()).collect();
        let found = if names.is_empty() { String::new() } else { format!(" (found: {})", names.join(", ")) };
        format!("no source file was handed in for this problem{found}")
    }
}

fn not_judged(path: &RelativePath, reason: &str) -> String {
    format!("{path} is not judged: {reason}")
}
