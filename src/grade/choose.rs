//! Which of one student's files is the program for which problem. Nothing is picked silently.

use super::mention::mention;
use super::roster::Item;
use super::unpack::Kind;
use crate::compile::{Neighbours, Source, is_program};
use crate::files::{self, FileError};
use crate::language::Languages;
use crate::problem::Problem;
use crate::verdict::Verdict;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Work that the judge cannot open or build, which must not pass for nothing handed in.
const ARCHIVES: [&str; 6] = ["rar", "7z", "tar", "gz", "tgz", "xz"];
const OTHER_LANGUAGES: [&str; 12] = ["go", "js", "ts", "cs", "kt", "pas", "rb", "php", "swift", "hs", "scala", "ipynb"];
/// Beyond this, a student's folder is a whole code base, and is not searched for programs.
const MOST_SOURCES: usize = 200;

pub enum Choice {
    Program(Source),
    Refused(Verdict, String),
}

/// A student's entry for one problem.
pub struct Handed {
    pub shown: String,
    pub choice: Choice,
    pub notes: Vec<String>,
}

impl Handed {
    pub fn is_missing(&self) -> bool {
        matches!(self.choice, Choice::Refused(Verdict::Missing, _))
    }
}

struct Candidate<'a> {
    item: &'a Item,
    problem: Option<&'static dyn Problem>,
    source: Result<Source, FileError>,
}

/// One student's programs, and what is in the way of judging them.
pub struct Portfolio<'a> {
    candidates: Vec<Candidate<'a>>,
    obstacles: Vec<String>,
    notes: Vec<String>,
    items: &'a [Item],
}

pub fn is_foreign_work(name: &str) -> bool {
    let extension = files::extension(name.as_ref());
    ARCHIVES.contains(&extension.as_str()) || OTHER_LANGUAGES.contains(&extension.as_str())
}

/// Notepad saves `pots.cpp` as `pots.cpp.txt`.
pub fn source_name(name: &str) -> &Path {
    Path::new(name.strip_suffix(".txt").unwrap_or(name))
}

impl<'a> Portfolio<'a> {
    pub fn new(items: &'a [Item], languages: &Languages, given: Option<&'static dyn Problem>) -> Self {
        let mut portfolio = Self { candidates: Vec::new(), obstacles: Vec::new(), notes: Vec::new(), items };
        let mut attempts: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (item, is_replaced) in items.iter().zip(replaced(items)) {
            let shown = &item.shown;
            match &item.kind {
                Kind::Folder if is_replaced => {}
                _ if is_replaced => portfolio.notes.push(format!("{shown} was handed in again later, and the latest attempt counts")),
                Kind::File(origin) => attempts.entry(&item.label.attempt).or_default().push((item, origin.as_path())),
                Kind::Link => portfolio.notes.push(format!("{shown} is a link, and links are not followed")),
                Kind::Unreadable(cause) => {
                    portfolio.obstacles.push(format!("{shown} cannot be read: {cause}. Put its source files in its place"));
                }
                Kind::Document if is_foreign_work(shown) => portfolio.obstacles.push(format!(
                    "{shown} is not a zip or a source in a known language ({}). Unpack it, or add its language with --config",
                    languages.extensions()
                )),
                Kind::Document | Kind::Folder => {}
            }
        }
        for files in attempts.values() {
            portfolio.add_programs(files, languages, given);
        }
        portfolio
    }

    fn add_programs(
        &mut self,
        files: &[(&'a Item, &Path)],
        languages: &Languages,
        given: Option<&'static dyn Problem>,
    ) {
        let name = |item: &Item| source_name(&item.path).to_string_lossy().into_owned();
        let neighbours = Neighbours::among(files.iter().map(|&(item, origin)| (name(item), origin.to_owned())));
        let sources: Vec<_> = (files.iter())
            .filter_map(|&(item, origin)| Some((item, origin, languages.of_file(source_name(&item.path))?)))
            .collect();
        if sources.len() > MOST_SOURCES {
            self.obstacles.push(format!(
                "there are more than {MOST_SOURCES} source files. Remove those that are not the program"
            ));
            return;
        }
        let gathered: Vec<_> = (sources.into_iter())
            .map(|(item, origin, language)| {
                let source = Source::gather(language, &name(item), origin, &neighbours);
                (Candidate { item, problem: problem_of(item, given), source }, origin, is_program(language, origin))
            })
            .collect();
        let uses = |user: &Candidate, origin: &Path| {
            user.source.as_ref().is_ok_and(|source| source.files[1..].iter().any(|file| file.origin == origin))
        };
        let problem_id = |candidate: &Candidate| candidate.problem.map(|problem| problem.facts().id);
        let is_chosen: Vec<_> = (gathered.iter())
            .map(|(candidate, origin, has_entry)| {
                let programs = || gathered.iter().filter(|(.., has_entry)| *has_entry);
                // A file that is named for a problem stays a program, even if the other problem's uses it.
                let is_for_same =
                    |other: &Candidate| candidate.problem.is_none() || problem_id(other) == problem_id(candidate);
                let is_module = programs().any(|(other, other_origin, _)| {
                    uses(other, origin) && (!has_entry || (is_for_same(other) && !uses(candidate, other_origin)))
                });
                // A file without `main` is judged, and fails to compile, only where nothing better is there.
                !is_module && (*has_entry || !programs().any(|(other, ..)| is_for_same(other)))
            })
            .collect();
        let chosen = gathered.into_iter().zip(is_chosen).filter(|(_, is_chosen)| *is_chosen);
        self.candidates.extend(chosen.map(|((candidate, ..), _)| candidate));
    }

    /// The problems that the student has a program for.
    pub fn problems(&self) -> impl Iterator<Item = &'static dyn Problem> {
        self.candidates.iter().filter_map(|candidate| candidate.problem)
    }

    /// `None` stands for a class in which no program's problem can be told.
    pub fn handed_in(&self, problem: Option<&dyn Problem>) -> Handed {
        let is_for = |candidate: &&Candidate| {
            candidate.problem.zip(problem).is_some_and(|(own, asked)| own.facts().id == asked.facts().id)
        };
        let mut rivals: Vec<_> = self.candidates.iter().filter(is_for).collect();
        let mut notes = self.notes.clone();
        let attempts: BTreeSet<_> = self.items.iter().map(|item| &item.label.attempt).collect();
        if let Some(latest) = rivals.iter().map(|rival| &rival.item.label.attempt).max() {
            rivals.retain(|rival| &rival.item.label.attempt == latest);
            if attempts.len() > 1 {
                notes.push(format!(
                    "of {} attempts, the latest with a program for this problem counts: {latest}",
                    attempts.len()
                ));
            }
        }
        let mut seen = BTreeSet::new();
        rivals.retain(|rival| {
            rival.source.as_ref().map_or(true, |source| seen.insert(*crate::cache::key(&source.files).as_bytes()))
        });

        let unplaced = self.candidates.iter().filter(|candidate| candidate.problem.is_none()).map(|candidate| {
            let ids = crate::problems::ALL.map(|problem| problem.facts().id).join(" or ");
            format!("the problem of {} cannot be told. Put {ids} in its name, or pass --problem", candidate.item.shown)
        });
        let doubts: Vec<_> = self.obstacles.iter().cloned().chain(unplaced).collect();
        let shown = rivals.iter().map(|rival| rival.item.shown.as_str()).collect::<Vec<_>>().join(", ");
        let choice = match rivals[..] {
            [] if doubts.is_empty() => {
                Choice::Refused(Verdict::Missing, "no source file was handed in for this problem".into())
            }
            [] => Choice::Refused(Verdict::JudgeError, doubts.join("; ")),
            [only] => {
                notes.extend(doubts.iter().map(|doubt| format!("not judged: {doubt}")));
                notes.extend(only.item.label.is_late.then(|| "it was handed in late".to_owned()));
                only.choice()
            }
            _ => Choice::Refused(
                Verdict::JudgeError,
                format!("there are rival programs: {shown}. Keep one, and grade again"),
            ),
        };
        Handed { shown, choice, notes }
    }
}

impl Candidate<'_> {
    fn choice(&self) -> Choice {
        match &self.source {
            Ok(source) => Choice::Program(source.clone()),
            Err(error) => {
                let is_too_large = error.source.kind() == std::io::ErrorKind::FileTooLarge;
                let verdict = if is_too_large { Verdict::CompileError } else { Verdict::JudgeError };
                Choice::Refused(verdict, format!("{}: {}", self.item.shown, error.source))
            }
        }
    }
}

/// For each item, whether a later revision of the same file is there.
fn replaced(items: &[Item]) -> impl Iterator<Item = bool> {
    let mut latest = BTreeMap::new();
    for Item { label, .. } in items {
        let revision = latest.entry(&label.file).or_insert(0);
        *revision = label.revision.max(*revision);
    }
    items.iter().map(move |item| item.label.revision < latest[&item.label.file])
}

/// The student's own names for the file and its folders come first, then `--problem`, then the names above.
fn problem_of(item: &Item, given: Option<&'static dyn Problem>) -> Option<&'static dyn Problem> {
    let own = item.path.rsplit('/').filter_map(mention).find(|mention| !mention.is_weak || given.is_none());
    let above = || item.context.iter().filter_map(|name| mention(name)).find(|mention| !mention.is_weak);
    own.map(|mention| mention.problem).or(given).or_else(|| Some(above()?.problem))
}
