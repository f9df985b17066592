//! Which folders hold several students: a wrapping, a platform's download, a problem's folder or a section.
//!
//! The folders of one level are decided together, so that no one student's files can change the layout.

use super::{Layout, gradescope};
use crate::course::fold_name;
use crate::intake::names;
use crate::intake::unpack::{Kind, Node};
use std::collections::HashSet;

/// A lone folder with more work in it than this is a class, whatever the names are.
const MOST_PARTS_OF_A_PROJECT: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    /// A name in it means the same student as that name elsewhere.
    Folder,
    /// A name in it may be a namesake of one in another section.
    Section,
}

/// What lies in a folder, as if it were a class.
struct Inside<'a> {
    folder: Node<'a>,
    /// How many students a platform has named in it.
    labelled: usize,
    /// Folders, archives and programs with a name that could be a person's.
    people: Vec<Node<'a>>,
    /// Programs with a name such as `main.c`.
    project_files: usize,
    /// Folders with work and a name such as `src`, and no people in them.
    project_folders: usize,
}

impl Inside<'_> {
    fn students(&self) -> usize {
        self.labelled + self.people.len()
    }

    fn holds_only_people(&self) -> bool {
        self.project_files + self.project_folders == 0 && self.people.iter().any(Node::has_work)
    }

    fn names(&self) -> HashSet<String> {
        self.people.iter().map(|person| fold_name(person.stem())).collect()
    }
}

impl<'a> Layout<'a> {
    /// For each of the unlabelled nodes of one level, how it is shared, if it is.
    pub(super) fn sharing(&self, nodes: &[Node<'a>], may_be_wrapped: bool) -> Vec<Option<Sharing>> {
        let insides: Vec<_> =
            nodes.iter().filter(|node| node.is_folder && node.has_work()).map(|n| self.inside(*n)).collect();
        let rivals = nodes.iter().filter(|node| self.may_be_student(node)).count();
        let are_sections = self.are_sections(&insides);
        let are_assignments = self.are_assignments(&insides);
        let named_sections = insides.iter().filter(|inside| names::is_section(inside.folder.stem())).count();
        let sharing_of = |inside: &Inside| {
            let name = inside.folder.stem();
            let is_wrapping = may_be_wrapped && rivals == 1 && self.holds_a_class(inside);
            let is_named_section = names::is_section(name) && (inside.people.len() > 1 || named_sections > 1);
            match self.is_known(&inside.folder) {
                _ if inside.labelled > 0 || is_wrapping => Some(Sharing::Folder),
                true => None,
                _ if self.is_impersonal(name) && self.holds_a_class(inside) => Some(Sharing::Folder),
                _ if (self.is_impersonal(name) || are_assignments) && inside.holds_only_people() => {
                    Some(Sharing::Folder)
                }
                _ if (is_named_section || are_sections) && inside.holds_only_people() => Some(Sharing::Section),
                _ => inside.people.iter().any(|person| self.is_known(person)).then_some(Sharing::Folder),
            }
        };
        let shared: Vec<_> = insides.iter().filter_map(|inside| Some((inside, sharing_of(inside)?))).collect();
        let students_within: usize = shared.iter().map(|(inside, _)| inside.students().max(1)).sum();
        // An archive that cannot be opened may be another download, so it has no vote.
        let voters =
            nodes.iter().filter(|node| self.may_be_student(node) && node.has_work() && !is_closed(node)).count();
        let is_outvoted = students_within <= voters.saturating_sub(shared.len());
        let mut shared = shared.into_iter().filter(|_| !is_outvoted).peekable();
        let mut sharing_at = |node: &Node| shared.next_if(|(inside, _)| inside.folder.path == node.path);
        nodes.iter().map(|node| sharing_at(node).map(|(_, sharing)| sharing)).collect()
    }

    fn is_impersonal(&self, name: &str) -> bool {
        self.problems.is_impersonal(&names::without_copy_number(name))
    }

    fn inside(&self, folder: Node<'a>) -> Inside<'a> {
        let mut inside = Inside { folder, labelled: 0, people: Vec::new(), project_files: 0, project_folders: 0 };
        let children = folder.children();
        inside.labelled = self.students_labelled(&children);
        if inside.labelled > 0 {
            return inside;
        }
        let is_alone = children.iter().filter(|child| self.may_be_student(child)).count() == 1;
        for child in children.into_iter().filter(|child| self.may_be_student(child)) {
            let is_impersonal = self.is_impersonal(child.stem());
            if !child.is_folder {
                inside.project_files += usize::from(is_impersonal);
                inside.people.extend((!is_impersonal).then_some(child));
                continue;
            }
            let deeper = self.inside(child);
            // Zipping a folder repeats its name inside.
            let is_see_through = is_impersonal || (is_alone && child.stem() == folder.stem());
            inside.labelled += deeper.labelled;
            match is_see_through {
                true if deeper.holds_only_people() && deeper.people.len() > 1 => inside.people.extend(deeper.people),
                true => inside.project_folders += usize::from(child.has_work() && deeper.labelled == 0),
                false => inside.people.extend((deeper.labelled == 0).then_some(child)),
            }
        }
        if inside.project_files > 0 {
            inside.labelled = 0;
        }
        inside
    }

    /// None, unless the platform's names cover more work than the other names do.
    fn students_labelled(&self, children: &[Node]) -> usize {
        if gradescope::is_export(children) {
            return children.iter().filter(|child| child.is_folder).count();
        }
        let labels = self.labels(children);
        let work = || children.iter().zip(&labels).filter(|(child, _)| child.has_work());
        let students: HashSet<_> =
            work().filter_map(|(_, label)| label.as_ref()).map(|own| (&own.who, &own.title)).collect();
        let others: Vec<_> = work().filter(|(_, label)| label.is_none()).map(|(child, _)| child).collect();
        let is_a_project = others.iter().any(|other| !other.is_folder && self.is_impersonal(other.stem()));
        // The teacher's own `pots.c` may lie in a large download.
        let least = if is_a_project { MOST_PARTS_OF_A_PROJECT } else { 0 };
        if students.len() > others.len().max(least) { students.len() } else { 0 }
    }

    /// Whether the names in a folder look more like people than like the parts of one project.
    fn holds_a_class(&self, inside: &Inside) -> bool {
        let has_several = inside.names().len() > 1 || inside.people.iter().any(|person| person.is_folder);
        (inside.people.len() > inside.project_files && has_several) || inside.project_folders > MOST_PARTS_OF_A_PROJECT
    }

    /// Folders such as `CS1-Pots-71` and `CS1-Find a way-72`, with the same people in them.
    fn are_assignments(&self, insides: &[Inside]) -> bool {
        let named: HashSet<_> =
            insides.iter().filter_map(|own| self.problems.named_in_words(own.folder.stem())).collect();
        let [first, others @ ..] = insides else { return false };
        named.len() == insides.len()
            && !others.is_empty()
            && others.iter().all(|other| other.people.len() > 1 && !other.names().is_disjoint(&first.names()))
    }

    /// Every folder holds people that no other has, and there is more in them than a student could hand in.
    fn are_sections(&self, insides: &[Inside]) -> bool {
        if insides.len() < 2 || !insides.iter().all(|inside| inside.holds_only_people()) {
            return false;
        }
        let different: HashSet<_> = insides.iter().flat_map(Inside::names).collect();
        let people: usize = insides.iter().map(|inside| inside.names().len()).sum();
        let crowded = insides.iter().filter(|inside| self.has_a_problem_twice(inside));
        let in_crowded: usize = crowded.map(|inside| inside.names().len()).sum();
        let are_all_large = insides.iter().all(|inside| inside.people.len() > 1);
        4 * different.len() >= 3 * people && in_crowded > 0 && (are_all_large || 2 * in_crowded > people)
    }

    fn has_a_problem_twice(&self, inside: &Inside) -> bool {
        let folders: Vec<_> = inside.people.iter().filter(|person| person.is_folder && person.has_work()).collect();
        let is_for = |person: &Node, problem| {
            person.entries.iter().any(|file| file.is_work() && self.problems.named(file.name()) == Some(problem))
        };
        folders.len() > self.problems.all().count()
            || self.problems.all().any(|problem| folders.iter().filter(|person| is_for(person, problem)).count() > 1)
    }
}

fn is_closed(node: &Node) -> bool {
    matches!(node.file_kind(), Some(Kind::Unreadable(_) | Kind::Foreign))
}
