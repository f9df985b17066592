//! Students with the same name, who must neither be merged nor lose a mark by being split.

use super::identity::Namespace;
use super::{Member, Question};
use crate::course::fold_name;
use crate::intake::layout::HandIn;
use crate::intake::names::is_number;
use std::collections::{HashMap, HashSet};

const MOST_FILES_OF_ONE: usize = 4;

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
    let groups = by_start(members);
    // One large group is a class of `student_1`, `student_2` and so on.
    let largest = if groups.len() > 1 { MOST_FILES_OF_ONE } else { 2 };
    for places in groups.into_iter().filter(|places| places.len() <= largest) {
        mark(members, &places);
    }
}

fn mark(members: &mut [Member], places: &[usize]) {
    let mut places = places.to_vec();
    places.sort_by_key(|&place| (members[place].person.is_none(), members[place].student.clone()));
    let (first, is_in_roster) = (members[places[0]].student.clone(), members[places[0]].person.is_some());
    for (turn, &place) in places.iter().enumerate() {
        let second = members[places[turn.max(1)]].student.clone();
        match &mut members[place].question {
            Some(Question::NotInRoster(likeliest)) if is_in_roster => *likeliest = Some(first.clone()),
            question => _ = question.get_or_insert(Question::Namesake { first: first.clone(), second }),
        }
    }
}

/// Groups of those with loose files whose names differ only in the last word. `NAME_1.c` and `NAME_2.c`, or
/// `NAME_pots.c` and `NAME_maze.c`, may be one student's or those of two with one family name.
fn by_start(members: &[Member]) -> Vec<Vec<usize>> {
    let mut groups: HashMap<_, Vec<_>> = HashMap::new();
    for (place, member) in members.iter().enumerate() {
        let is_loose = |hand_in: &&&HandIn| !hand_in.node.is_folder && hand_in.label.who.id.is_empty();
        let Some(file) = member.hand_ins.iter().find(is_loose) else { continue };
        let name = file.label.who.name.as_str();
        let is_unexplained = member.person.is_none() && member.hand_ins.len() == 1 && file.problem.is_none();
        // A long number is a student's.
        let parts =
            name.rsplit_once(['_', '-', ' ']).filter(|(_, end)| is_unexplained && !(is_number(end) && end.len() > 1));
        groups.entry((file.section, fold_name(parts.map_or(name, |(start, _)| start)))).or_default().push(place);
    }
    let is_open = |places: &Vec<usize>| places.len() > 1 && places.iter().any(|&place| members[place].person.is_none());
    groups.into_values().filter(is_open).collect()
}
