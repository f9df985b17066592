//! Whose each file is.

use super::mention::{mention, without_problem};
use super::platform::{self, Label, Student};
use super::unpack::{Entry, Kind, is_zip};
use crate::{files, problems, text};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

/// Names of files and folders that say nothing about who made them.
const IMPERSONAL: &[&str] =
    &["", "main", "src", "solution", "sol", "code", "bfs", "test", "include", "lib", "build", "bin"];

/// One thing that a student handed in.
#[derive(Clone, Debug)]
pub struct Item {
    /// Its path in the download, for messages.
    pub shown: String,
    /// Its path among the student's files, without the platform's additions.
    pub path: String,
    /// The names above that, nearest first, which may tell the problem.
    pub context: Vec<String>,
    pub kind: Kind,
    pub label: Label,
}

#[derive(Default)]
pub struct Roster {
    pub students: BTreeMap<Student, Vec<Item>>,
    /// Loose files that are nobody's submission.
    pub skipped: Vec<String>,
}

fn stem(name: &str) -> &str {
    let name = name.strip_suffix(".txt").unwrap_or(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn is_problem_folder(name: &str) -> bool {
    problems::named(name).is_some() && mention(name).is_some_and(|mention| !mention.is_weak)
}

fn is_folder(entry: &Entry, depth: usize) -> bool {
    entry.path.len() > depth + 1 || matches!(entry.kind, Kind::Folder)
}

/// `is_work` says whether a loose file of this name is someone's program.
pub fn roster(download: &Path, entries: &[Entry], is_work: &dyn Fn(&str) -> bool) -> Roster {
    let top = wrapping_depth(entries, is_work);
    let own_name =
        std::path::absolute(download).ok().and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
    let labelled: Vec<_> = (entries.iter())
        .filter_map(|entry| {
            let depth = owner_depth(entry, top);
            Some((entry, depth, platform::label(entry.path.get(depth)?)))
        })
        .collect();
    let blackboard = blackboard_students(&labelled);

    let mut roster = Roster::default();
    for (entry, depth, label) in labelled {
        let (name, shown) = (&entry.path[depth], entry.path.join("/"));
        let mut context: Vec<_> = entry.path[..depth].iter().rev().chain(&own_name).cloned().collect();
        let label = match label {
            Some(mut label) => {
                if let Some(student) = blackboard.get(&label.title) {
                    label.student = student.clone();
                    context.insert(0, label.title.strip_suffix(&student.id).unwrap_or_default().to_owned());
                }
                label
            }
            None if is_folder(entry, depth) && !is_zip(name)
                || matches!(entry.kind, Kind::Link) && !name.contains('.') =>
            {
                // GitHub Classroom clones `<slug>-<login>` into `<slug>-submissions`.
                let slug = context
                    .first()
                    .and_then(|above| above.strip_suffix("submissions"))
                    .filter(|slug| slug.ends_with('-'));
                let own = slug.and_then(|slug| name.strip_prefix(slug)).unwrap_or(name).to_owned();
                context.insert(0, name.clone());
                Label { student: Student { name: own, id: String::new() }, ..Label::default() }
            }
            None if is_zip(name) || is_work(name) || matches!(entry.kind, Kind::Unreadable(_)) => {
                let own =
                    Some(without_problem(stem(name))).filter(|own| !own.is_empty()).unwrap_or(stem(name).to_owned());
                Label { student: Student { name: own, id: String::new() }, file: name.clone(), ..Label::default() }
            }
            None => {
                roster.skipped.push(shown);
                continue;
            }
        };
        let kind = match &entry.kind {
            // A link in a student's place was made by whoever laid out the class.
            Kind::Link if entry.path.len() == depth + 1 => {
                Kind::Unreadable("it is a link, and links are not followed".into())
            }
            kind => kind.clone(),
        };
        let parts = std::iter::once(&label.file).chain(&entry.path[depth + 1..]).filter(|part| !part.is_empty());
        let path = parts.map(String::as_str).collect::<Vec<_>>().join("/");
        roster.students.entry(label.student.clone()).or_default().push(Item { shown, path, context, kind, label });
    }
    roster
}

/// How many single folders wrap the class. One student's folder is no wrapping.
fn wrapping_depth(entries: &[Entry], is_work: &dyn Fn(&str) -> bool) -> usize {
    let wraps = |depth: usize| {
        let named = entries.iter().filter_map(|entry| Some((entry.path.get(depth)?, is_folder(entry, depth))));
        let owners: BTreeSet<_> = named
            .filter(|&(name, is_folder)| is_folder || is_work(name) || is_zip(name) || platform::label(name).is_some())
            .collect();
        owners.len() == 1
            && owners.iter().all(|&(name, is_folder)| is_folder && platform::label(name).is_none())
            && holds_a_class(entries, depth + 1, is_work)
    };
    (0..).take_while(|&depth| wraps(depth)).count()
}

/// Whether the names at this depth look more like people than like the parts of one project.
fn holds_a_class(entries: &[Entry], depth: usize, is_work: &dyn Fn(&str) -> bool) -> bool {
    let (mut people, mut project_files, mut has_personal_folder) = (BTreeSet::new(), 0, false);
    for entry in entries {
        let depth = owner_depth(entry, depth);
        let Some(name) = entry.path.get(depth) else { continue };
        if platform::label(name).is_some() {
            return true;
        }
        let is_folder = is_folder(entry, depth);
        let own = without_problem(if is_folder && !is_zip(name) { name } else { stem(name) }).to_lowercase();
        if IMPERSONAL.contains(&own.as_str()) {
            project_files += usize::from(!is_folder && is_work(name));
        } else if is_folder || is_work(name) {
            has_personal_folder |= is_folder;
            people.insert(own);
        }
    }
    people.len() > project_files && (people.len() > 1 || has_personal_folder)
}

/// Where a student's name stands: at `top`, or below a folder there that is named for a problem.
fn owner_depth(entry: &Entry, top: usize) -> usize {
    top + usize::from(entry.path.get(top).is_some_and(|name| is_folder(entry, top) && is_problem_folder(name)))
}

/// The student behind each Blackboard prefix, from the receipt where there is one.
fn blackboard_students(labelled: &[(&Entry, usize, Option<Label>)]) -> HashMap<String, Student> {
    let attempts = || {
        labelled
            .iter()
            .filter_map(|(entry, _, label)| Some((entry, label.as_ref()?)))
            .filter(|(_, label)| !label.attempt.is_empty())
    };
    let mut students = platform::split_titles(attempts().map(|(_, label)| label.title.as_str()));
    let mut names = HashMap::new();
    for (entry, label) in attempts().filter(|(_, label)| label.file.is_empty()) {
        let Kind::File(receipt) = &entry.kind else { continue };
        let receipt = files::read(receipt, crate::limits::MIB).map(text::decode).unwrap_or_default();
        let named = platform::receipt_student(&String::from_utf8_lossy(&receipt));
        if let Some(student) = named.filter(|student| label.title.ends_with(&format!("_{}", student.id))) {
            names.insert(student.id.clone(), text::visible(&student.name));
            students.insert(label.title.clone(), student);
        }
    }
    for student in students.values_mut() {
        student.name = names.get(&student.id).unwrap_or(&student.id).clone();
    }
    students
}
