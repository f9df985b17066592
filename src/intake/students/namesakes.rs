//! Students with the same name, who must neither be merged nor lose a mark by being split.

use super::identity::Namespace;
use super::{Member, Question};
use crate::course::fold_name;
use crate::intake::names::is_number;
use std::collections::{HashMap, HashSet};

/// The places of those who are only in the download, by name.
fn by_name(members: &[Member]) -> Vec<Vec<usize>> {
    let mut places: HashMap<_, Vec<_>> = HashMap::new();
    for (place, member) in members.iter().enumerate().filter(|(_, member)| member.person.is_none()) {
        places.entry(fold_name(&member.student.name)).or_default().push(place);
    }
    places.into_values().collect()
}

/// Namesakes in different sections have no id, so each gets their place in the download as one.
pub fn tell_apart(members: &mut [Member]) {
    for place in by_name(members).into_iter().filter(|places| places.len() > 1).flatten() {
        let Member { student, hand_ins, .. } = &mut members[place];
        if student.id.is_empty() && !hand_ins[0].section.is_empty() {
            student.id = hand_ins[0].section.join(&student.name).into_string();
        }
    }
}

/// Marks those who may be one person.
pub fn question(members: &mut [Member]) {
    let groups = by_name(members);
    // Two of Moodle's assignments, unpacked into one folder, have most names twice.
    let is_doubled = 2 * groups.iter().filter(|places| places.len() == 2).count() > groups.len().max(2);
    for places in groups.into_iter().filter(|places| places.len() > 1) {
        let namespace = |&place: &usize| Namespace::of(members[place].hand_ins[0]);
        let namespaces: HashSet<_> = places.iter().map(namespace).collect();
        let is_moodle = matches!(namespace(&places[0]), Namespace::MoodleDownload(_));
        if namespaces.len() == 1 && !(is_doubled && is_moodle) {
            continue;
        }
        mark(members, &places);
    }
    for places in by_start(members).into_iter().filter(|places| places.len() == 2) {
        mark(members, &places);
    }
}

fn mark(members: &mut [Member], places: &[usize]) {
    for (turn, &place) in places.iter().enumerate() {
        let other = members[places[usize::from(turn == 0)]].student.clone();
        members[place].question.get_or_insert(Question::Namesake(other));
    }
}

/// Those whose only file names no problem, by what its name starts with. `NAME_jugs.c` and `NAME_maze.c` may be
/// one student's, or may be those of two with one family name.
fn by_start(members: &[Member]) -> Vec<Vec<usize>> {
    let mut places: HashMap<_, Vec<_>> = HashMap::new();
    for (place, member) in members.iter().enumerate().filter(|(_, member)| member.person.is_none()) {
        let [only] = member.hand_ins[..] else { continue };
        let is_loose = !only.node.is_folder && only.problem.is_none() && only.label.who.id.is_empty();
        let parts = member.student.name.rsplit_once(['_', '-', ' ']).filter(|(_, end)| is_loose && !is_number(end));
        if let Some((start, _)) = parts {
            places.entry(fold_name(start)).or_default().push(place);
        }
    }
    places.into_values().collect()
}
