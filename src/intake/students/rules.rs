//! Finding the student of each `[students.KEY]` table, and giving them what was handed in under their other names.

use super::identity::Identity;
use super::{Member, student_of};
use crate::basics::text::did_you_mean;
use crate::course::{Assignment, AssignmentError, StudentRules, fold_name};
use std::collections::HashMap;

/// Places in a list, by the names and ids of its items.
#[derive(Default)]
struct Index {
    by_id: HashMap<String, Vec<usize>>,
    by_name: HashMap<String, Vec<usize>>,
}

impl Index {
    fn add(&mut self, place: usize, name: &str, id: &str) {
        for (map, text) in [(&mut self.by_name, name), (&mut self.by_id, id)] {
            let places = map.entry(fold_name(text)).or_default();
            places.extend((!text.is_empty() && places.last() != Some(&place)).then_some(place));
        }
    }

    fn find(&self, typed: &str) -> Option<&[usize]> {
        let found = [&self.by_id, &self.by_name].into_iter().filter_map(|map| map.get(&fold_name(typed)));
        found.map(Vec::as_slice).find(|places| !places.is_empty())
    }

    fn advice(&self, typed: &str) -> String {
        let mut known: Vec<_> = self.by_name.keys().chain(self.by_id.keys()).map(String::as_str).collect();
        known.sort_unstable();
        did_you_mean(typed, known)
    }
}

pub fn apply<'a>(
    members: &mut [Member<'a>],
    identities: &[Identity<'a>],
    assignment: &'a Assignment,
    is_whole_class: bool,
) -> Result<(), AssignmentError> {
    if assignment.students.is_empty() {
        return Ok(());
    }
    let (mut students, mut in_download) = (Index::default(), Index::default());
    for (place, member) in members.iter().enumerate() {
        students.add(place, &member.student.name, &member.student.id);
        member.known_as().iter().for_each(|alias| students.add(place, &alias.name, &alias.id));
    }
    for (place, identity) in identities.iter().enumerate() {
        for hand_in in &identity.hand_ins {
            let who = &hand_in.label.who;
            in_download.add(place, &who.name, &who.id);
            in_download.add(place, hand_in.section.join(&who.name).as_str(), "");
        }
    }
    for rules in &assignment.students {
        let refuse = |cause| assignment.error_at(rules.line, cause);
        let owners = match owners_of(rules, members, &students, assignment) {
            Err(_) if !is_whole_class => continue,
            owners => owners.map_err(refuse)?,
        };
        for name in rules.also.iter().filter(|_| is_whole_class) {
            let identity = match in_download.find(name) {
                Some(&[place]) => &identities[place],
                Some(_) => return Err(refuse(format!("several students in the download are `{name}`. Use an id"))),
                None => return Err(refuse(format!("nobody in the download is `{name}`{}", in_download.advice(name)))),
            };
            hand_over(identity, &owners, members);
        }
        for owner in owners {
            members[owner].rules = Some(rules);
        }
    }
    Ok(())
}

/// One student, or the members of one group.
fn owners_of(rules: &StudentRules, members: &[Member], index: &Index, of: &Assignment) -> Result<Vec<usize>, String> {
    let key = &rules.key;
    let in_roster: Vec<_> = of.roster.iter().flat_map(|roster| roster.with_cell(key)).map(student_of).collect();
    let is_listed = |&place: &usize| members[place].person.is_some() && in_roster.contains(&members[place].student);
    let mut owners: Vec<_> = (0..members.len()).filter(is_listed).collect();
    if owners.is_empty() {
        owners = index.find(key).ok_or_else(|| format!("there is no student `{key}`{}", index.advice(key)))?.to_vec();
    }
    match owners.len() == 1 || owners.iter().all(|&place| members[place].is_by_group) {
        true => Ok(owners),
        false => Err(format!("several students are `{key}`. Use an id")),
    }
}

/// Whoever has the work by the roster or by a claim keeps it too, since a group's work is each member's.
fn hand_over<'a>(identity: &Identity<'a>, owners: &[usize], members: &mut [Member<'a>]) {
    let is_theirs = |hand_in: &&_| identity.hand_ins.iter().any(|own| std::ptr::eq(*own, *hand_in));
    for (place, member) in members.iter_mut().enumerate() {
        let has_claims = member.rules.is_some_and(|rules| !rules.also.is_empty());
        if owners.contains(&place) || !(member.person.is_some() || has_claims) {
            member.hand_ins.retain(|hand_in| !is_theirs(hand_in));
        }
        if owners.contains(&place) {
            member.hand_ins.extend(&identity.hand_ins);
        }
    }
}
