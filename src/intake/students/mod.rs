//! The class: who is in it, and which hand-ins are theirs.

mod identity;
mod namesakes;
mod rules;

use super::layout::HandIn;
use super::plan::Student;
use crate::course::{Assignment, AssignmentError, Match, Person, Roster, StudentRules, Who, fold_name};
use crate::results::Alias;
use identity::Identity;
use std::collections::{BTreeSet, HashMap};

/// One student of the class.
pub struct Member<'a> {
    pub student: Student,
    pub hand_ins: Vec<&'a HandIn<'a>>,
    pub rules: Option<&'a StudentRules>,
    pub is_by_group: bool,
    pub question: Option<Question>,
    person: Option<&'a Person>,
}

/// What is not sure about who somebody is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// The roster has nobody for them. It gives the likeliest.
    NotInRoster(Option<Student>),
    /// The roster has several people for them, or has one for several of them.
    Ambiguous(Student),
    /// These two may be one, so what either lacks may have been handed in by the other.
    Namesake { first: Student, second: Student },
}

impl<'a> Member<'a> {
    fn new(student: Student, person: Option<&'a Person>) -> Self {
        Self { student, hand_ins: Vec::new(), rules: None, is_by_group: false, question: None, person }
    }

    fn of_download(identity: &Identity<'a>, question: Option<Question>) -> Self {
        let Alias { name, id } = identity.who().clone();
        Self { hand_ins: identity.hand_ins.clone(), question, ..Self::new(Student { name, id }, None) }
    }

    /// Whether it is not known whose the work is, so that none of it is judged.
    pub fn is_stranger(&self) -> bool {
        matches!(self.question, Some(Question::NotInRoster(_) | Question::Ambiguous(_)))
    }

    pub fn known_as(&self) -> Vec<Alias> {
        let aliases: BTreeSet<_> = self.hand_ins.iter().map(|hand_in| &hand_in.label.who).collect();
        aliases.into_iter().cloned().collect()
    }
}

fn student_of(person: &Person) -> Student {
    Student { name: person.name.clone(), id: person.id.clone() }
}

/// In the same order on every machine. With `is_whole_class` false, there is one student and nobody is absent.
pub fn members<'a>(
    hand_ins: &'a [HandIn<'a>],
    assignment: &'a Assignment,
    is_whole_class: bool,
) -> Result<Vec<Member<'a>>, AssignmentError> {
    let identities = identity::identities(hand_ins);
    let mut members = match assignment.roster.as_ref().filter(|_| is_whole_class) {
        Some(roster) => by_roster(&identities, roster),
        None => identities.iter().map(|identity| Member::of_download(identity, None)).collect(),
    };
    namesakes::tell_apart(&mut members);
    rules::apply(&mut members, &identities, assignment, is_whole_class)?;
    members.retain(|member| member.person.is_some() || !member.hand_ins.is_empty());
    namesakes::question(&mut members);
    suggest_owners(&mut members);
    members.sort_by(|one, other| one.student.cmp(&other.student));
    Ok(members)
}

fn by_roster<'a>(identities: &[Identity<'a>], roster: &'a Roster) -> Vec<Member<'a>> {
    let mut members: Vec<_> =
        roster.people.iter().map(|person| Member::new(student_of(person), Some(person))).collect();
    let places: HashMap<_, _> = members.iter().enumerate().map(|(place, own)| (own.student.clone(), place)).collect();
    let find = |identity: &Identity| {
        roster.find(&Who { name: &identity.who().name, id: &identity.who().id, platform: identity.platform() })
    };
    let matches: Vec<_> = identities.iter().map(find).collect();
    let mut claimants: HashMap<_, Vec<_>> = HashMap::new();
    for (identity, found) in identities.iter().zip(&matches) {
        if let Match::One(person) = found {
            claimants.entry(student_of(person)).or_default().push(identity);
        }
    }
    for (identity, found) in identities.iter().zip(matches) {
        let owners = match found {
            Match::One(person) if is_contested(identity, person, &claimants[&student_of(person)]) => {
                Err(Question::Ambiguous(student_of(person)))
            }
            Match::One(person) => Ok((vec![person], false)),
            Match::Group(people) => Ok((people, true)),
            Match::Several(people) => Err(Question::Ambiguous(student_of(people[0]))),
            Match::None => Err(Question::NotInRoster(None)),
        };
        match owners {
            Ok((people, is_by_group)) => {
                for person in people {
                    let member = &mut members[places[&student_of(person)]];
                    member.hand_ins.extend(&identity.hand_ins);
                    member.is_by_group |= is_by_group;
                }
            }
            Err(question) => members.push(Member::of_download(identity, Some(question))),
        }
    }
    members
}

/// Two whom the download keeps apart are not made one by a name in the roster. One with the roster's id wins.
fn is_contested(identity: &Identity, person: &Person, claimants: &[&Identity]) -> bool {
    let is_rival = |other: &&Identity| {
        let is_apart = identity.platform().is_some() || other.first().section != identity.first().section;
        !std::ptr::eq(*other, identity) && other.platform() == identity.platform() && is_apart
    };
    let has_their_id =
        |hand_in: &&HandIn| !person.id.is_empty() && fold_name(&hand_in.label.who.id) == fold_name(&person.id);
    claimants.iter().any(is_rival) && !identity.hand_ins.iter().any(has_their_id)
}

/// Work that matches nobody is most likely that of somebody who seems absent.
fn suggest_owners(members: &mut [Member]) {
    /// With the wrong roster everyone is a stranger, and comparing all names would take long.
    const MOST_SUGGESTIONS: usize = 100;
    let absent = members.iter().filter(|member| member.hand_ins.is_empty());
    let absent: Vec<_> = absent.map(|member| member.student.clone()).collect();
    let strangers = members.iter_mut().filter(|member| member.question == Some(Question::NotInRoster(None)));
    for stranger in strangers.take(MOST_SUGGESTIONS) {
        let name = crate::basics::text::closest(&stranger.student.name, absent.iter().map(|own| own.name.as_str()));
        let likeliest = absent.iter().find(|student| Some(student.name.as_str()) == name);
        stranger.question = Some(Question::NotInRoster(likeliest.cloned()));
    }
}
