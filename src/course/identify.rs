//! Which roster row, and which `[students.KEY]` table, belong to each student of the results.

use super::{Assignment, AssignmentError, Match, Person, Roster, StudentRules, Who, fold_name};
use crate::basics::text::did_you_mean;
use crate::results::{Outcome, Platform};
use std::collections::HashMap;

/// `student` is any of their rows. Results may have been judged without the roster.
pub fn person_of<'a>(student: &Outcome, roster: &'a Roster, assignment: &Assignment) -> Match<'a> {
    let is_same = |person: &&Person| person.name == student.name && person.id == student.id;
    let key = if student.id.is_empty() { &student.name } else { &student.id };
    if let Some(person) = roster.with_cell(key).into_iter().find(is_same) {
        return Match::One(person);
    }
    let claimants =
        assignment.students.iter().filter(|rules| is_also(rules, &student.name) || is_also(rules, &student.id));
    match Match::of(claimants.flat_map(|rules| roster.with_cell(&rules.key)).collect()) {
        Match::None => roster.find(&Who { name: &student.name, id: &student.id, platform: student.delivery.platform }),
        claimed => claimed,
    }
}

fn is_also(rules: &StudentRules, name: &str) -> bool {
    rules.also.iter().any(|also| fold_name(also) == fold_name(name))
}

/// The name on a piece of work that may belong to somebody who seems to be absent.
pub fn unclaimed_work<'a>(students: &[&'a Outcome], assignment: &Assignment) -> Option<&'a str> {
    let roster = assignment.roster.as_ref()?;
    students.iter().find_map(|student| {
        let Match::One(person) = person_of(student, roster, assignment) else { return Some(student.name.as_str()) };
        // Canvas files a group's work under the group's name and one member's id, and does not list the others.
        let aliases = student.delivery.known_as.iter().filter(|_| student.delivery.platform == Some(Platform::Canvas));
        let is_claimed = |name: &str| assignment.students.iter().any(|rules| is_also(rules, name));
        aliases.map(|alias| alias.name.as_str()).find(|name| !roster.is_called(person, name) && !is_claimed(name))
    })
}

/// The ways in which a key can name a student, the surest first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Naming {
    Id,
    Name,
    InDownload,
}

/// Each student's table. One that names nobody is an error if `is_whole_class`.
pub fn rules_of<'a>(
    students: &[&Outcome],
    assignment: &'a Assignment,
    is_whole_class: bool,
) -> Result<Vec<Option<&'a StudentRules>>, AssignmentError> {
    let mut found = vec![None; students.len()];
    if assignment.students.is_empty() {
        return Ok(found);
    }
    let index = Index::new(students, assignment);
    for rules in &assignment.students {
        let places = index.places(rules);
        if places.is_empty() && is_whole_class {
            let names = students.iter().flat_map(|student| [student.name.as_str(), &student.id]);
            let cause = format!("no student of these results is `{}`{}", rules.key, did_you_mean(&rules.key, names));
            return Err(assignment.error_at(rules.line, cause));
        }
        if let [one, other, ..] = places[..]
            && !places.iter().all(|&place| is_their_group(students[place], &rules.key))
        {
            let (one, other) = (students[one].student(), students[other].student());
            return Err(
                assignment.error_at(rules.line, format!("`{}` is both {one} and {other}. Use an id", rules.key))
            );
        }
        for place in places {
            if let Some(earlier) = found[place].replace(rules) {
                let cause = format!("{} already has a table, on line {}", students[place].student(), earlier.line);
                return Err(assignment.error_at(rules.line, cause));
            }
        }
    }
    Ok(found)
}

fn is_their_group(student: &Outcome, key: &str) -> bool {
    student.delivery.is_by_group
        && student.delivery.known_as.iter().any(|alias| fold_name(&alias.name) == fold_name(key))
}

/// Places among the students.
struct Index<'a> {
    by_name: HashMap<(Naming, String), Vec<usize>>,
    by_roster_row: HashMap<usize, Vec<usize>>,
    roster: Option<&'a Roster>,
}

impl<'a> Index<'a> {
    fn new(students: &[&Outcome], assignment: &'a Assignment) -> Self {
        let mut index =
            Self { by_name: HashMap::new(), by_roster_row: HashMap::new(), roster: assignment.roster.as_ref() };
        for (place, student) in students.iter().enumerate() {
            let aliases = student.delivery.known_as.iter().flat_map(|alias| [&alias.name, &alias.id]);
            let names = [(Naming::Id, &student.id), (Naming::Name, &student.name)].into_iter();
            for (naming, name) in names.chain(aliases.map(|alias| (Naming::InDownload, alias))) {
                let places = index.by_name.entry((naming, fold_name(name))).or_default();
                places.extend((!name.is_empty() && places.last() != Some(&place)).then_some(place));
            }
            if let Some(Match::One(person)) = index.roster.map(|roster| person_of(student, roster, assignment)) {
                index.by_roster_row.entry(person.row).or_default().push(place);
            }
        }
        index
    }

    fn places(&self, rules: &StudentRules) -> Vec<usize> {
        let named = |name: &str| {
            let namings = [Naming::Id, Naming::Name, Naming::InDownload].into_iter();
            namings
                .filter_map(|naming| self.by_name.get(&(naming, fold_name(name))))
                .find(|places| !places.is_empty())
                .cloned()
        };
        let in_roster = || {
            let people = self.roster?.with_cell(&rules.key);
            let places: Vec<_> =
                people.iter().filter_map(|person| self.by_roster_row.get(&person.row)).flatten().copied().collect();
            (!places.is_empty()).then_some(places)
        };
        // The roster comes first, as it does where intake applies the same table.
        in_roster()
            .or_else(|| named(&rules.key))
            .or_else(|| rules.also.iter().find_map(|also| named(also)))
            .unwrap_or_default()
    }
}
