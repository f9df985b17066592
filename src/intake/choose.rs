//! One student's entry for each problem. Nothing is picked silently.

use super::candidates::{Candidate, MOST_SOURCES, programs};
use super::layout::stem;
use super::mention::mention;
use super::owners::Item;
use super::plan::{Entry, Row, Student};
use super::unpack::Kind;
use crate::basics::files::without_txt;
use crate::basics::{cache, files};
use crate::build::Solution;
use crate::build::language::Languages;
use crate::problem::{Tutor, builtin};
use crate::results::Verdict;
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// Work that the judge cannot open or build, which must not pass for nothing handed in.
const ARCHIVES: &[&str] = &["rar", "7z", "tar", "gz", "tgz", "xz"];
const OTHER_LANGUAGES: &[&str] = &["go", "js", "ts", "cs", "kt", "pas", "rb", "php", "swift", "hs", "scala", "ipynb"];
const OTHER_FILES_NAMED: usize = 5;

/// One student's programs, and what is in the way of judging them.
pub struct Portfolio<'a> {
    items: &'a [Item],
    candidates: Vec<Candidate<'a>>,
    /// Things that may be a program, each with what to do about it.
    doubts: Vec<(&'a Item, String)>,
    notes: Vec<String>,
}

pub fn is_foreign_work(name: &str) -> bool {
    let extension = files::extension(name.as_ref());
    ARCHIVES.contains(&extension.as_str()) || OTHER_LANGUAGES.contains(&extension.as_str())
}

impl<'a> Portfolio<'a> {
    pub fn new(items: &'a [Item], languages: &Languages) -> Self {
        let (mut candidates, mut doubts, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        let mut attempts: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (item, is_replaced) in items.iter().zip(replaced(items)) {
            let (shown, name) = (&item.shown, item.path.rsplit('/').next().unwrap_or_default());
            let is_text_program = without_txt(name) != name && builtin::named_in_words(without_txt(name)).is_some();
            match &item.kind {
                Kind::Folder => {}
                _ if is_replaced => {
                    notes.push(format!("{shown} was handed in again later, and the latest attempt counts"))
                }
                Kind::Link => notes.push(format!("{shown} is a link, and links are not followed")),
                Kind::Unreadable(cause) => {
                    doubts.push((item, format!("{shown} cannot be read: {cause}. Put its source files in its place")));
                }
                _ if is_foreign_work(name) || is_text_program => {
                    let known = languages.extensions();
                    let remedy = "Unpack or rename it, or add its language with --config";
                    doubts.push((
                        item,
                        format!("{shown} is not a zip or a source in a known language ({known}). {remedy}"),
                    ));
                }
                Kind::File(origin) => attempts.entry(&item.label.attempt).or_default().push((item, origin.as_path())),
                Kind::Document => {}
            }
        }
        for files in attempts.values() {
            match programs(files, languages) {
                Some(found) => candidates.extend(found),
                None => {
                    let remedy = "Remove those that are not the program";
                    doubts.extend(
                        files
                            .iter()
                            .map(|&(item, _)| (item, format!("there are over {MOST_SOURCES} source files. {remedy}"))),
                    );
                }
            }
        }
        let ids = builtin::ALL.map(|problem| problem.facts().id).join(" or ");
        for Candidate { item, .. } in candidates.iter().filter(|candidate| candidate.item.problem.is_none()) {
            doubts.push((
                item,
                format!("the problem of {} cannot be told. Put {ids} in its name, or pass --problem", item.shown),
            ));
        }
        Self { items, candidates, doubts, notes }
    }

    /// The problems that the student has a program for, or something that may be one.
    pub fn problems(&self) -> impl Iterator<Item = &'static dyn Tutor> {
        let programs = self.candidates.iter().map(|candidate| candidate.item);
        programs.chain(self.doubts.iter().map(|&(item, _)| item)).filter_map(|item| item.problem)
    }

    /// `None` stands for a class in which no program's problem can be told.
    pub fn row(&self, student: &Student, problem: Option<&'static dyn Tutor>) -> Row {
        let mut notes = self.notes.clone();
        let rivals = self.rivals(problem, &mut notes);
        let shown = rivals.iter().map(|rival| rival.item.shown.as_str()).collect::<Vec<_>>().join(", ");
        let doubts = || self.doubts.iter().filter(|(item, _)| item.problem.is_none() || item.problem == problem);
        let mut remedies: Vec<_> = doubts().map(|(_, remedy)| remedy.as_str()).collect();
        remedies.dedup();
        let choice = match rivals[..] {
            [] if remedies.is_empty() => Entry::Refused(Verdict::Missing, self.nothing_found()),
            [only] if !doubts().any(|(item, _)| may_replace(item, only.item)) => {
                notes.extend(remedies.iter().map(|remedy| format!("not judged: {remedy}")));
                notes.extend(only.item.label.is_late.then(|| "it was handed in late".to_owned()));
                choice_of(only)
            }
            [] | [_] => Entry::Refused(Verdict::JudgeError, remedies.join("; ")),
            _ => {
                let remedy = "Keep one, or if they are different students', grade the folder that holds those students";
                Entry::Refused(Verdict::JudgeError, format!("there are rival programs: {shown}. {remedy}"))
            }
        };
        Row {
            student: student.clone(),
            problem: problem.map(|problem| problem.facts().id.to_owned()),
            shown,
            entry: choice,
            notes,
            delivery: Default::default(),
        }
    }

    /// The different programs for a problem in the latest attempt that has any.
    fn rivals(&self, problem: Option<&'static dyn Tutor>, notes: &mut Vec<String>) -> Vec<&Candidate<'a>> {
        let mut rivals: Vec<_> =
            self.candidates.iter().filter(|own| problem.is_some() && own.item.problem == problem).collect();
        let attempts = self.items.iter().map(|item| &item.label.attempt).collect::<BTreeSet<_>>().len();
        if let Some(latest) = rivals.iter().map(|rival| &rival.item.label.attempt).max().filter(|_| attempts > 1) {
            rivals.retain(|rival| &rival.item.label.attempt == latest);
            notes.push(format!("of {attempts} attempts, the latest with a program for this problem counts: {latest}"));
        }
        let mut seen = HashSet::new();
        rivals.retain(|rival| {
            let is_copy = rival.source.as_ref().is_ok_and(|source| !seen.insert(cache::key(&source.files)));
            notes.extend(is_copy.then(|| format!("{} is a copy of the same program", rival.item.shown)));
            !is_copy
        });
        rivals
    }

    fn nothing_found(&self) -> String {
        let files = self.items.iter().filter(|item| !matches!(item.kind, Kind::Folder) && !item.path.is_empty());
        let names: Vec<_> = files.take(OTHER_FILES_NAMED).map(|item| item.path.as_str()).collect();
        let found = if names.is_empty() { String::new() } else { format!(" (found: {})", names.join(", ")) };
        format!("no source file was handed in for this problem{found}")
    }
}

/// Whether a doubtful item came after a program, and may be its next version.
fn may_replace(doubtful: &Item, program: &Item) -> bool {
    doubtful.label.attempt > program.label.attempt
        || (doubtful.label.revision > program.label.revision && stem(&doubtful.label.file) == stem(&program.label.file))
}

fn choice_of(candidate: &Candidate) -> Entry {
    match &candidate.source {
        Ok(source) => Entry::Program(Solution::Source(source.clone())),
        Err(error) => {
            let is_too_large = error.source.kind() == std::io::ErrorKind::FileTooLarge;
            let verdict = if is_too_large { Verdict::CompileError } else { Verdict::JudgeError };
            Entry::Refused(verdict, format!("{}: {}", candidate.item.shown, error.source))
        }
    }
}

/// For each item, whether a later revision of the same file is there. `hw-1.c` and `hw-2.c` may be
/// two programs, so they count as revisions only beside a `hw.c`, or if they are named for a problem.
fn replaced(items: &[Item]) -> impl Iterator<Item = bool> {
    let mut by_file = BTreeMap::new();
    for Item { label, .. } in items {
        let (latest, is_one_file) = by_file.entry(&label.file).or_insert_with(|| (0, mention(&label.file).is_some()));
        *latest = label.revision.max(*latest);
        *is_one_file |= !label.is_numbered;
    }
    items.iter().map(move |item| {
        let (latest, is_one_file) = by_file[&item.label.file];
        is_one_file && item.label.revision < latest
    })
}
