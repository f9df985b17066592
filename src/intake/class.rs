//! A download as a plan: its files, then its students, then their programs.

use super::layout::{self, Layout};
use super::plan::{LeftOut, Plan};
use super::problems::{ProblemRef, Problems};
use super::programs::{self, Finder, Item, NamedFile, Portfolio, Tester, Thoroughness};
use super::rows::StudentWork;
use super::students::{self, Member};
use super::unpack::{Entry, Node, Unpacker};
use super::{Intake, IntakeError};
use crate::basics::files::{self, AtPath};
use crate::basics::{cache, parallel};
use crate::results::Shard;
use std::collections::{BTreeSet, HashSet};
use std::io;
use std::path::{Path, PathBuf};

/// A folder or archive with a class's work, and how to read it.
#[derive(Clone, Copy)]
pub struct Download<'a> {
    pub path: &'a Path,
    /// The one student whose files it all is.
    pub student: Option<&'a str>,
    /// The teacher's own files and folders, which may lie inside it.
    pub skipped: &'a [PathBuf],
    pub is_own_report: fn(&Path) -> bool,
    /// The teacher named the problems, so each gets its rows even if nobody handed it in.
    pub are_problems_set: bool,
    /// Part K of N.
    pub shard: Option<(usize, usize)>,
    /// Nothing will be judged, so a program with a clear name is not run to check it.
    pub is_dry_run: bool,
}

pub fn plan(download: &Download, intake: &Intake) -> Result<Plan, IntakeError> {
    let Intake { catalogue, assignment, judge, observer } = *intake;
    let pattern = assignment.pattern.as_ref();
    let scratch = files::private_folder()?;
    let unpacker = Unpacker {
        scratch: scratch.path(),
        languages: judge.languages(),
        teachers_own: download.skipped,
        is_own_report: download.is_own_report,
        is_labelled: &|name| layout::label(name, pattern).is_some(),
        interrupt: judge.interrupt(),
    };
    let entries = unpacker.list(download.path)?;

    let problems = Problems::new(catalogue);
    let whole_path = std::path::absolute(download.path).at(download.path)?;
    let name = files::label(whole_path.file_name().unwrap_or_default().as_ref());
    let layout = Layout { name: &name, problems: &problems, pattern, roster: assignment.roster.as_ref() };
    let found = match download.student {
        Some(student) => layout.of_one(Node::root(&entries), student),
        None => layout.of_class(Node::root(&entries))?,
    };
    judge.interrupt().check()?;
    let members = students::members(&found.hand_ins, assignment, download.student.is_none())?;

    let tester = Tester::new(&problems, judge, observer);
    let finder =
        Finder { assignment, download: download.path, entries: &entries, hand_ins: &found.hand_ins, tester: &tester };
    let mut class = Class::new(members, &found.loose, &finder)?;
    // The programs are in memory now, and a judge that is killed while they run could not remove it.
    drop(scratch);
    judge.interrupt().check()?;
    if download.student.is_none() && !class.has_work() {
        let known = judge.languages().extensions();
        let cause = format!(
            "no submissions here. Give a folder or zip with a folder or a source file ({known}) for each student"
        );
        Err(io::Error::other(cause)).at(download.path)?;
    }
    let set =
        if download.are_problems_set { problems.graded().collect() } else { class.problems_handed_in(&tester)? };
    let shard = download.shard.map(|(number, of)| class.keep_shard(number, of, &set, &problems));
    let thoroughness = if download.is_dry_run { Thoroughness::TrustNames } else { Thoroughness::Full };
    programs::try_programs(&mut class.portfolios, &tester, thoroughness)?;
    Ok(Plan { shard, ..class.plan(&set, &tester) })
}

/// The first three lists have an item for each student.
struct Class<'a> {
    members: Vec<Member<'a>>,
    named_files: Vec<Vec<NamedFile>>,
    portfolios: Vec<Portfolio<'a>>,
    /// What is no student's.
    loose: Vec<&'a Entry>,
}

impl<'a> Class<'a> {
    fn new(members: Vec<Member<'a>>, loose: &[&'a Entry], finder: &Finder) -> Result<Self, IntakeError> {
        let mut students = Vec::new();
        for member in members {
            let files = member.rules.map(|rules| finder.files_of(rules)).transpose()?;
            students.push((member, files.unwrap_or_default()));
        }
        // Work that matched nobody is settled once the teacher has given all of it to others.
        let given: HashSet<_> =
            students.iter().flat_map(|(_, files)| files).filter_map(|own| own.in_download.clone()).collect();
        let (settled, students): (Vec<_>, Vec<_>) = students.into_iter().partition(|(member, files)| {
            let mut work =
                member.hand_ins.iter().flat_map(|own| own.node.entries).filter(|entry| entry.is_work()).peekable();
            member.is_stranger()
                && files.is_empty()
                && work.peek().is_some()
                && work.all(|own| given.contains(&own.path))
        });
        let others = settled.iter().flat_map(|(member, _)| &member.hand_ins).flat_map(|own| own.node.entries);
        let loose = loose.iter().copied().chain(others).filter(|entry| !given.contains(&entry.path)).collect();
        let portfolios = parallel::map(&students, |(member, files)| {
            let is_spoken_for =
                |item: &Item| files.iter().any(|file| file.in_download.as_deref() == Some(item.shown()));
            Portfolio::new(&member.hand_ins, is_spoken_for, finder.tester)
        });
        let (members, named_files) = students.into_iter().unzip();
        Ok(Self { members, named_files, portfolios, loose })
    }

    fn has_work(&self) -> bool {
        self.portfolios.iter().any(Portfolio::has_work) || self.named_files.iter().any(|files| !files.is_empty())
    }

    /// Every shard must find the same ones, so this goes by the whole class, and runs as little as it can.
    fn problems_handed_in(&mut self, tester: &Tester) -> Result<Vec<ProblemRef>, IntakeError> {
        let mut found: BTreeSet<_> = self.portfolios.iter().flat_map(Portfolio::named_problems).collect();
        found.extend(self.named_files.iter().flatten().map(|file| file.problem));
        let lacks_some = |found: &BTreeSet<_>| tester.problems.graded().any(|problem| !found.contains(&problem));
        if lacks_some(&found) {
            found.extend(parallel::map(&self.portfolios, |own| own.evident_problems(tester)).into_iter().flatten());
        }
        if lacks_some(&found) {
            programs::try_unknown_programs(&mut self.portfolios, tester)?;
            found.extend(self.portfolios.iter().flat_map(|portfolio| portfolio.evident_problems(tester)));
        }
        found.retain(|&problem| tester.problems.is_graded(problem));
        Ok(if found.is_empty() { tester.problems.graded().collect() } else { found.into_iter().collect() })
    }

    /// Keeps every `of`th student, from student `number` on.
    fn keep_shard(&mut self, number: usize, of: usize, set: &[ProblemRef], problems: &Problems) -> Shard {
        fn every<T>(list: &mut Vec<T>, first: usize, step: usize) {
            *list = std::mem::take(list).into_iter().skip(first).step_by(step).collect();
        }
        let students: Vec<_> = self.members.iter().map(|member| &member.student).collect();
        let ids: Vec<_> = set.iter().map(|&problem| problems.id(problem)).collect();
        let class = cache::short(&cache::key(&(students, ids)));
        every(&mut self.members, number - 1, of);
        every(&mut self.named_files, number - 1, of);
        every(&mut self.portfolios, number - 1, of);
        Shard { number, of, class }
    }

    fn plan(self, set: &[ProblemRef], tester: &Tester) -> Plan {
        let places: Vec<_> = (0..self.members.len()).collect();
        let shares = parallel::map(&places, |&place| {
            let (member, portfolio) = (&self.members[place], &self.portfolios[place]);
            StudentWork { member, portfolio, named_files: &self.named_files[place], tester }.share(set)
        });
        let mut plan = Plan::default();
        for share in shares {
            plan.rows.extend(share.rows);
            plan.left_out.extend(share.left_out);
        }
        plan.left_out.extend(self.loose.iter().map(|entry| LeftOut::new(entry, None, None)));
        plan
    }
}
