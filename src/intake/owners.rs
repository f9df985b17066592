//! Whose each file is.

use super::layout::{Layout, Owner, stem};
use super::mention::{mention, without_problem};
use super::plan::Student;
use super::platform::{self, Label};
use super::unpack::{Entry, Kind, is_zip};
use crate::basics::{files, text};
use crate::problem::Tutor;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// One thing that a student handed in.
#[derive(Clone)]
pub struct Item {
    /// Its path in the download, for messages.
    pub shown: String,
    /// Its path among the student's files, without the platform's additions.
    pub path: String,
    pub problem: Option<&'static dyn Tutor>,
    pub kind: Kind,
    pub label: Label,
}

#[derive(Default)]
pub struct Roster {
    pub students: BTreeMap<Student, Vec<Item>>,
    /// Loose files that are nobody's submission.
    pub skipped: Vec<String>,
}

pub struct Listed<'a> {
    pub name: &'a str,
    pub entries: &'a [Entry],
    /// The problem of a file whose path does not say.
    pub given: Option<&'static dyn Tutor>,
    /// Whether a loose file of this name is someone's program.
    pub is_work: &'a dyn Fn(&str) -> bool,
}

fn unlabelled(name: &str, file: &str) -> Label {
    Label { student: Student { name: name.to_owned(), id: String::new() }, file: file.to_owned(), ..Label::default() }
}

impl Listed<'_> {
    /// Everything is this one student's.
    pub fn roster_of_one(&self, name: &str) -> Roster {
        let items = self.entries.iter().map(|entry| self.item(entry, 0, 0, unlabelled(name, &entry.path[0])));
        Roster { students: BTreeMap::from([(unlabelled(name, "").student, items.collect())]), skipped: Vec::new() }
    }

    pub fn roster(&self) -> Roster {
        let layout = Layout::new(self.entries, self.is_work);
        let top = layout.wrapping_depth();
        let owners: Vec<_> = layout.owners(top).collect();
        let (blackboard, folder_owners) = (blackboard_students(&owners), folder_owners(&owners));
        let mut roster = Roster::default();
        for Owner { entry, depth, label } in owners {
            let name = &entry.path[depth];
            let label = match label {
                Some(label) => {
                    Label { student: blackboard.get(&label.title).unwrap_or(&label.student).clone(), ..label }
                }
                None if folder_owners.contains_key(name) => {
                    // GitHub Classroom clones `<slug>-<login>` into `<slug>-submissions`.
                    let above = entry.path[..depth].last().map_or(self.name, String::as_str);
                    let slug = above.strip_suffix("submissions").filter(|slug| slug.ends_with('-'));
                    unlabelled(slug.and_then(|slug| name.strip_prefix(slug)).unwrap_or(&folder_owners[name]), "")
                }
                None if is_zip(name) || (self.is_work)(name) || matches!(entry.kind, Kind::Unreadable(_)) => {
                    let own = without_problem(stem(name));
                    unlabelled(if own.is_empty() { stem(name) } else { &own }, name)
                }
                None => {
                    roster.skipped.push(entry.path.join("/"));
                    continue;
                }
            };
            roster.students.entry(label.student.clone()).or_default().push(self.item(entry, top, depth, label));
        }
        roster
    }

    fn item(&self, entry: &Entry, top: usize, depth: usize, label: Label) -> Item {
        let own: Vec<_> = [&label.file].into_iter().chain(&entry.path[depth + 1..]).map(String::as_str).collect();
        let folder = (label.student.id.is_empty()).then_some(entry.path[depth].as_str());
        let title = label.title.strip_suffix(&label.student.id);
        let upward = |range: std::ops::Range<usize>| entry.path[range].iter().rev().map(String::as_str);

        // The nearest name decides. `--problem` beats only the names of the download as a whole.
        let mut in_own = own.iter().rev().filter_map(|name| mention(name));
        let problem = (in_own.find(|mention| !mention.is_weak || self.given.is_none()).map(|mention| mention.problem))
            .or_else(|| first_problem(folder.into_iter().chain(title).chain(upward(top..depth))))
            .or(self.given)
            .or_else(|| first_problem(upward(0..top).chain([self.name])));
        let kind = match &entry.kind {
            // A link in a student's place was made by whoever laid out the class.
            Kind::Link if entry.path.len() == depth + 1 => {
                Kind::Unreadable("it is a link, and links are not followed".into())
            }
            kind => kind.clone(),
        };
        let path = own.join("/").trim_start_matches('/').to_owned();
        Item { shown: entry.path.join("/"), path, problem, kind, label }
    }
}

fn first_problem<'a>(names: impl Iterator<Item = &'a str>) -> Option<&'static dyn Tutor> {
    names.filter_map(mention).find(|mention| !mention.is_weak).map(|mention| mention.problem)
}

/// The student of each plain folder: its name, unless `NAME_pots` has a `NAME_find_a_way` beside it.
fn folder_owners(owners: &[Owner]) -> HashMap<String, String> {
    let is_plain_folder = |Owner { entry, depth, label }: &&Owner| {
        let name = &entry.path[*depth];
        let is_linked_folder = matches!(entry.kind, Kind::Link) && !name.contains('.');
        label.is_none() && !is_zip(name) && (entry.is_folder_at(*depth) || is_linked_folder)
    };
    let names: BTreeSet<_> =
        owners.iter().filter(is_plain_folder).map(|owner| &owner.entry.path[owner.depth]).collect();
    let mut by_rest: HashMap<_, Vec<_>> = HashMap::new();
    for name in names {
        let names_problem = first_problem([name.as_str()].into_iter()).is_some();
        by_rest
            .entry((names_problem, if names_problem { without_problem(name) } else { name.clone() }))
            .or_default()
            .push(name);
    }
    let mut students = HashMap::new();
    for ((_, rest), names) in by_rest {
        let is_one_student = names.len() > 1 && !rest.is_empty();
        students
            .extend(names.into_iter().map(|name| (name.clone(), if is_one_student { &rest } else { name }.clone())));
    }
    students
}

/// The student behind each Blackboard prefix, from the receipt where there is one.
fn blackboard_students(owners: &[Owner]) -> HashMap<String, Student> {
    let labelled = owners.iter().filter_map(|owner| Some((owner.entry, owner.label.as_ref()?)));
    let attempts: Vec<_> = labelled.filter(|(_, label)| !label.attempt.is_empty()).collect();
    let mut students = platform::split_titles(attempts.iter().map(|(_, label)| label.title.as_str()));
    let mut names = HashMap::new();
    for (entry, label) in attempts.iter().filter(|(_, label)| label.file.is_empty()) {
        let Kind::File(receipt) = &entry.kind else { continue };
        let receipt = files::read(receipt, crate::basics::limits::MIB).map(text::decode).unwrap_or_default();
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
