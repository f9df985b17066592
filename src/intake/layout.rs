//! Where in a download's paths the students' names stand.

use super::mention::without_problem;
use super::platform::{self, Label};
use super::unpack::{Entry, is_zip};
use crate::basics::files::without_txt;
use crate::problem::builtin;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Names of files and folders that say nothing about who made them.
const IMPERSONAL: &[&str] =
    &["", "main", "src", "solution", "sol", "code", "bfs", "test", "include", "lib", "build", "bin"];

/// A student's file or folder at the top of what they handed in.
pub struct Owner<'a> {
    pub entry: &'a Entry,
    /// The place of the student's name in the entry's path.
    pub depth: usize,
    pub label: Option<Label>,
}

pub struct Layout<'a> {
    entries: &'a [Entry],
    /// Whether a loose file of this name is someone's program.
    is_work: &'a dyn Fn(&str) -> bool,
    /// The platform's names, by their paths.
    labels: HashMap<&'a [String], Label>,
    /// Folders that hold several students' downloads, such as one for each section.
    sections: BTreeSet<&'a [String]>,
}

/// The name without its extension, and without a `.txt` after that.
pub fn stem(name: &str) -> &str {
    let name = without_txt(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn folder_name(name: &str) -> &str {
    if is_zip(name) { stem(name) } else { name }
}

impl<'a> Layout<'a> {
    pub fn new(entries: &'a [Entry], is_work: &'a dyn Fn(&str) -> bool) -> Self {
        let mut children: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for path in entries.iter().flat_map(|entry| (1..=entry.path.len()).map(|length| &entry.path[..length])) {
            children.entry(&path[..path.len() - 1]).or_default().insert(path);
        }
        let (mut labels, mut sections) = (HashMap::new(), BTreeSet::new());
        for (folder, paths) in children {
            let found = platform::labels(paths.iter().map(|path| path[folder.len()].as_str()));
            let owners: BTreeSet<_> = found.iter().flatten().map(|label| (&label.student, &label.title)).collect();
            sections.extend((owners.len() > 1).then_some(folder));
            labels.extend(paths.into_iter().zip(found).filter_map(|(path, label)| Some((path, label?))));
        }
        Self { entries, is_work, labels, sections }
    }

    /// How many single folders wrap the class. One student's folder is no wrapping.
    pub fn wrapping_depth(&self) -> usize {
        let wraps = |depth: usize| {
            let below = self.entries.iter().filter(|entry| entry.path.len() > depth);
            let owners: BTreeSet<_> = (below.map(|entry| (&entry.path[..=depth], entry.is_folder_at(depth))))
                .filter(|&(path, is_folder)| {
                    is_folder || (self.is_work)(&path[depth]) || self.labels.contains_key(path)
                })
                .collect();
            owners.len() == 1
                && owners.iter().all(|&(path, is_folder)| is_folder && !self.labels.contains_key(path))
                && self.holds_a_class(depth + 1)
        };
        (0..).take_while(|&depth| wraps(depth)).count()
    }

    /// Each entry's owner, below `top` and below any folder for a problem or a section.
    pub fn owners(&self, top: usize) -> impl Iterator<Item = Owner<'a>> {
        self.entries.iter().filter_map(move |entry| {
            let is_shared = |&depth: &usize| {
                let path = &entry.path[..=depth];
                let is_for_many =
                    builtin::named_in_words(folder_name(&path[depth])).is_some() || self.sections.contains(path);
                is_for_many && entry.is_folder_at(depth) && !self.labels.contains_key(path)
            };
            let depth = (top..entry.path.len()).find(|depth| !is_shared(depth))?;
            Some(Owner { entry, depth, label: self.labels.get(&entry.path[..=depth]).cloned() })
        })
    }

    /// Whether the names at this depth look more like people than like the parts of one project.
    fn holds_a_class(&self, top: usize) -> bool {
        let (mut people, mut project_files, mut has_personal_folder) = (BTreeSet::new(), 0, false);
        for Owner { entry, depth, label } in self.owners(top) {
            if label.is_some() {
                return true;
            }
            let (name, is_folder) = (&entry.path[depth], entry.is_folder_at(depth));
            let own = without_problem(if is_folder { folder_name(name) } else { stem(name) }).to_lowercase();
            if IMPERSONAL.contains(&own.as_str()) {
                project_files += usize::from(!is_folder && (self.is_work)(name));
            } else if is_folder || (self.is_work)(name) {
                has_personal_folder |= is_folder;
                people.insert(own);
            }
        }
        people.len() > project_files && (people.len() > 1 || has_personal_folder)
    }
}
