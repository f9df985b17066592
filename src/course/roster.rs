//! The class list, and which of its people a name in a download stands for.

use super::columns::Columns;
use super::names::{fold_name, joined, joined_in_any_order, without_accents};
use super::table::{Table, TableRow};
use crate::basics::files::{self, AtPath, FileError};
use crate::basics::limits::MIB;
use crate::basics::text::visible;
use crate::results::Platform;
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

const MAX_ROSTER_BYTES: u64 = 64 * MIB;

pub struct Roster {
    pub path: PathBuf,
    pub people: Vec<Person>,
    pub(super) table: Table,
    pub(super) columns: Columns,
    /// Places in `people`.
    index: HashMap<(Key, String), Vec<usize>>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Person {
    pub name: String,
    /// Empty if the roster has only names.
    pub id: String,
    /// The place among the table's rows.
    pub(super) row: usize,
}

/// Somebody as a download names them.
#[derive(Clone, Copy)]
pub struct Who<'a> {
    pub name: &'a str,
    pub id: &'a str,
    pub platform: Option<Platform>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Match<'a> {
    One(&'a Person),
    /// The name is that of a group with these members.
    Group(Vec<&'a Person>),
    /// It could be any of these.
    Several(Vec<&'a Person>),
    None,
}

/// The ways to look a person up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Id,
    Name,
    JoinedName,
    /// Only the roster's accents are dropped, so `eleve` finds `élève`, and `elève` does not.
    UnaccentedName,
    /// A cell that holds no mark, or the part of an address before the `@`.
    Detail,
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(path, &files::read(path, MAX_ROSTER_BYTES)?).map_err(io::Error::other).at(path)
    }

    pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Self, String> {
        let table = Table::parse(bytes);
        if table.rows.iter().flat_map(TableRow::texts).any(|text| text.contains('\0')) {
            return Err("this is not a table in plain text. Save it as CSV".into());
        }
        let columns = Columns::of(&table.rows);
        let mut roster = Self { path: path.to_owned(), people: Vec::new(), table, columns, index: HashMap::new() };
        for row in roster.columns.header.map_or(0, |header| header + 1)..roster.table.rows.len() {
            if let Some(person) = roster.person_on(row) {
                roster.add(person)?;
            }
        }
        if roster.people.is_empty() {
            return Err("no students here. A roster has a name or an id on each row".into());
        }
        Ok(roster)
    }

    /// The platform that exported it.
    pub fn platform(&self) -> Option<Platform> {
        self.columns.platform
    }

    fn person_on(&self, row: usize) -> Option<Person> {
        let cells = &self.table.rows[row];
        let id = self.columns.id.map_or("", |column| cells.get(column));
        let parts: Vec<_> = self.columns.name.iter().map(|&column| cells.get(column)).collect();
        let name = Some(
            parts
                .iter()
                .flat_map(|part| part.split_whitespace())
                .collect::<Vec<_>>()
                .join(" ")
                .nfc()
                .collect::<String>(),
        )
        .filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| id.trim_start_matches('#').to_owned());
        let id = match self.platform() {
            Some(Platform::Moodle) => &id[id.trim_end_matches(|symbol: char| symbol.is_ascii_digit()).len()..],
            _ => id.trim_start_matches('#'),
        };
        // Canvas puts rows such as `Points Possible` among the students.
        let is_setting = id.is_empty() && self.platform() == Some(Platform::Canvas);
        (name.contains(char::is_alphanumeric) && !is_setting).then(|| Person {
            name: visible(name),
            id: visible(id),
            row,
        })
    }

    fn add(&mut self, person: Person) -> Result<(), String> {
        let twins =
            if person.id.is_empty() { self.look(Key::Name, &person.name) } else { self.look(Key::Id, &person.id) };
        let cells = &self.table.rows[person.row];
        if let Some(twin) = twins.iter().find(|twin| twin.id.is_empty() == person.id.is_empty()) {
            let (first, second) = (self.table.rows[twin.row].line, cells.line);
            let shared = if person.id.is_empty() { &person.name } else { &person.id };
            return Err(format!(
                "lines {first} and {second} are both `{shared}`. Remove one, or give each an id of its own"
            ));
        }
        let mut keys = vec![(Key::Id, fold_name(&person.id)), (Key::Name, fold_name(&person.name))];
        for form in joined_in_any_order(&person.name) {
            keys.extend([(Key::UnaccentedName, without_accents(&form)), (Key::JoinedName, form)]);
        }
        let marks_start = self.platform().and(self.columns.grades.first().copied()).unwrap_or(usize::MAX);
        for text in cells.texts().take(marks_start).map(|text| text.trim_start_matches('#')) {
            let user = text.split_once('@').map(|(user, _)| user);
            keys.extend([text].into_iter().chain(user).map(|detail| (Key::Detail, fold_name(detail))));
        }
        for key in keys.into_iter().filter(|(_, text)| !text.is_empty()) {
            let places = self.index.entry(key).or_default();
            if places.last() != Some(&self.people.len()) {
                places.push(self.people.len());
            }
        }
        self.people.push(person);
        Ok(())
    }

    fn look(&self, key: Key, text: &str) -> Vec<&Person> {
        let text = if matches!(key, Key::JoinedName | Key::UnaccentedName) { joined(text) } else { fold_name(text) };
        self.index.get(&(key, text)).into_iter().flatten().map(|&place| &self.people[place]).collect()
    }

    /// Those found by the first of `keys` that finds anyone.
    fn look_in_turn(&self, keys: &[Key], text: &str) -> Vec<&Person> {
        keys.iter().map(|&key| self.look(key, text)).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The people whose row has this cell, as a `[students.KEY]` table names them.
    pub fn with_cell(&self, text: &str) -> Vec<&Person> {
        self.look_in_turn(&[Key::Id, Key::Name, Key::Detail, Key::JoinedName], text.trim_start_matches('#'))
    }

    /// Whether `name` may be a form of this person's name.
    pub(super) fn is_called(&self, person: &Person, name: &str) -> bool {
        let is_found = |key| self.look(key, name).contains(&person);
        // Canvas's quizzes drop the letters that are not ASCII.
        let is_stripped = |form: &String| form.replace(|symbol: char| !symbol.is_ascii(), "") == joined(name);
        [Key::JoinedName, Key::UnaccentedName, Key::Detail].into_iter().any(is_found)
            || joined_in_any_order(&person.name).iter().any(is_stripped)
    }

    pub fn find(&self, who: &Who) -> Match<'_> {
        let is_own_export = who.platform.is_some() && who.platform == self.platform();
        let by_name = match self.look(Key::Id, who.name)[..] {
            [] => self.look_in_turn(&[Key::Name, Key::JoinedName, Key::UnaccentedName], who.name),
            _ => self.with_number(who.name),
        };
        let by_id = match who.platform {
            // There the id is all that counts: a namesake with another id is somebody else.
            Some(Platform::Canvas | Platform::Blackboard) if is_own_export => {
                return Match::of(self.look(Key::Id, who.id));
            }
            Some(Platform::Moodle) if is_own_export => return self.find_in_worksheet(who, by_name),
            // These numbers are the platform's own, and would only match by chance.
            Some(Platform::Moodle | Platform::Brightspace) => Vec::new(),
            _ => self.with_number(who.id),
        };
        let by_both: Vec<_> = by_id.iter().copied().filter(|person| by_name.contains(person)).collect();
        let found = [by_both, [by_id, by_name].concat(), self.details_of(who.name)];
        Match::of(found.into_iter().find(|people| !people.is_empty()).unwrap_or_default())
    }

    /// Moodle's number differs between assignments, and a group has one too. So the name must agree.
    fn find_in_worksheet<'a>(&'a self, who: &Who, by_name: Vec<&'a Person>) -> Match<'a> {
        let by_number = self.look(Key::Id, who.id);
        let is_blind = self.columns.name.is_empty();
        let members = self.look(Key::Detail, who.name);
        match by_number[..] {
            [person] if by_name.contains(&person) || (is_blind && members.is_empty()) => Match::One(person),
            _ if by_name.is_empty() && !members.is_empty() => Match::Group(members),
            _ => Match::of(by_name),
        }
    }

    /// One student's id may be another's number of another kind, and then it is not known who is meant.
    fn with_number(&self, text: &str) -> Vec<&Person> {
        let mut people = [self.look(Key::Id, text), self.details_of(text)].concat();
        people.sort_by_key(|person| person.row);
        people.dedup();
        people
    }

    /// A short number in some other column is as likely a mark or a row's number.
    fn details_of(&self, name: &str) -> Vec<&Person> {
        if name.len() < 4 && name.parse::<f64>().is_ok() { Vec::new() } else { self.look(Key::Detail, name) }
    }
}

impl<'a> Match<'a> {
    pub(super) fn of(people: Vec<&'a Person>) -> Self {
        match people[..] {
            [] => Self::None,
            [person] => Self::One(person),
            _ => Self::Several(people),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CANVAS: &str = "Student,ID,SIS Login ID,Section,Lab (7)\n    Points Possible,,,,10\n\
        \"One, Student\",11,s1,A,\n\"One, Student\",12,s2,A,\n\"Un, Élève\",13,s3,A,\n";
    const MOODLE: &str = "ID;Vollständiger Name;E-Mail;Status;Gruppe;Bewertung;Maximum;Änderbar;Abgabe;Bewertet;Feedback\n\
        Teilnehmer/in5;Student One;s1@example.org;x;Team A;;10,00;Ja;-;-;\n\
        Teilnehmer/in6;Student Two;s2@example.org;x;Team A;;10,00;Ja;-;-;\n";

    fn roster(text: &str) -> Roster {
        Roster::parse(Path::new("roster.csv"), text.as_bytes()).unwrap()
    }

    #[test]
    fn any_table_gives_its_people() {
        let tables = [
            (MOODLE, "Student One 5|Student Two 6"),
            (
                "Class of May\n\nLast name;First name;E-mail\nOne;Student;s1@example.org\n;;\n",
                "Student One s1@example.org",
            ),
            ("Student One\nStudent Two\n", "Student One |Student Two "),
            ("Oppilas,Numero\nStudent One,701\nStudent Two,702\n", "Student One 701|Student Two 702"),
            ("1,Student One,701\n2,Student Two,702\n", "Student One 701|Student Two 702"),
            ("OrgDefinedId,Lab Points Grade,End-of-Line Indicator\n#701,,#\n", "701 701"),
            ("Efternamn,Förnamn,Konto,Lab [Total: 9] |41\nOne,Student,s1,\n", "Student One s1"),
        ];
        for (text, expected) in tables {
            let people: Vec<_> =
                roster(text).people.iter().map(|person| format!("{} {}", person.name, person.id)).collect();
            assert_eq!(people.join("|"), expected, "{text}");
        }
        let twins = Roster::parse(Path::new(""), b"name,id\na,1\nb,1\n").err().unwrap();
        assert!(twins.starts_with("lines 2 and 3"), "{twins}");
    }

    #[test]
    fn nobody_is_taken_for_somebody_else() {
        let (canvas, moodle) = (Some(Platform::Canvas), Some(Platform::Moodle));
        let searches = [
            (CANVAS, "onestudent", "12", canvas, "one 12"),
            (CANVAS, "unélève", "99", canvas, "none"),
            (CANVAS, "Student One", "", None, "several"),
            (CANVAS, "eleve_un", "", None, "one 13"),
            (CANVAS, "S2", "", None, "one 12"),
            (CANVAS, "Somebody Else", "11", moodle, "none"),
            ("name,id,number\nStudent One,1001,1002\nStudent Two,1002,1003\n", "1002", "", None, "several"),
            ("No,Name,Student number\n1,Student One,701\n2,Student Two,702\n", "U2", "2", None, "none"),
            (MOODLE, "Student Two", "5", moodle, "one 6"),
            (MOODLE, "Team A", "5", moodle, "group 2"),
            (MOODLE, "Team B", "5", moodle, "none"),
        ];
        for (text, name, id, platform, expected) in searches {
            let found = match roster(text).find(&Who { name, id, platform }) {
                Match::One(person) => format!("one {}", person.id),
                Match::Group(members) => format!("group {}", members.len()),
                Match::Several(_) => "several".to_owned(),
                Match::None => "none".to_owned(),
            };
            assert_eq!(found, expected, "{name} {id}");
        }
    }
}
