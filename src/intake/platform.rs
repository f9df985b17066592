//! The names that learning platforms give to what students hand in.

use super::plan::Student;
use crate::basics::text::pattern;
use crate::problem::builtin;
use regex_lite::Captures;
use std::collections::{HashMap, HashSet};

/// What a name at the top of a download says.
#[derive(Clone, Debug, Default)]
pub struct Label {
    pub student: Student,
    /// What the student called the file. Empty for a folder or receipt that the platform made.
    pub file: String,
    /// The assignment's title, which may name the problem.
    pub title: String,
    /// When the attempt was made, in a form that sorts. Files of one attempt belong together.
    pub attempt: String,
    /// Of files with one name, that with the highest number is the latest.
    pub revision: u64,
    /// The platform's `-1` was taken off the file's name.
    pub is_numbered: bool,
    pub is_late: bool,
}

fn student(name: &str, id: &str) -> Student {
    Student { name: name.to_owned(), id: id.to_owned() }
}

fn group(found: &Captures, number: usize) -> String {
    found.get(number).map_or(String::new(), |group| group.as_str().to_owned())
}

/// The labels of the names in one folder.
pub fn labels<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Vec<Option<Label>> {
    let from_canvas: Vec<_> = names.clone().map(canvas).collect();
    let is_canvas = could_be_canvas(from_canvas.iter().flatten());
    (names.zip(from_canvas))
        .map(|(name, label)| moodle(name).or_else(|| blackboard(name)).or(label.filter(|_| is_canvas)))
        .collect()
}

fn moodle(name: &str) -> Option<Label> {
    let found = pattern!(r"^(.+)_(\d+)_assignsubmission_(?:file|onlinetext)(?:_(.*))?$").captures(name)?;
    Some(Label { student: student(&found[1], &found[2]), file: group(&found, 3), ..Label::default() })
}

/// The title and the user are still one string here, in `title`. `split_titles` parts them.
pub fn blackboard(name: &str) -> Option<Label> {
    let found = pattern!(r"^(.+_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$").captures(name)?;
    Some(Label { title: group(&found, 1), attempt: group(&found, 2), file: group(&found, 3), ..Label::default() })
}

fn canvas(name: &str) -> Option<Label> {
    let anonymous = pattern!(r"^(?:LATE_)?(anon)_([A-Za-z0-9]+)_(?:(\d+)_(.+)|(?:text|link)\.html)$");
    let named = pattern!(r"^([^\sA-Z]+?)(?:_LATE)?_(\d+)_(?:(\d+)_(.+)|(?:text|link)\.html)$");
    let found = anonymous.captures(name).or_else(|| named.captures(name))?;
    let uploaded = group(&found, 4);
    // Canvas adds `-1`, `-2` to a file that is handed in again.
    let file = pattern!(r"-\d\d?(\.[^.]+)$").replace(&uploaded, "$1").into_owned();
    Some(Label {
        student: student(&found[1], &found[2]),
        is_numbered: file != uploaded,
        file,
        revision: group(&found, 3).parse().unwrap_or(0),
        is_late: name[..found.get(2)?.start()].contains("LATE_"),
        ..Label::default()
    })
}

/// Names such as `cs_2024_1001_pots.c` look like Canvas's too, but there the second number is the student.
fn could_be_canvas<'a>(labels: impl Iterator<Item = &'a Label>) -> bool {
    let (mut names_by_id, mut files, mut repeats_a_file) = (HashMap::new(), HashSet::new(), false);
    for Label { student, file, is_numbered, .. } in labels {
        if *names_by_id.entry(&student.id).or_insert(&student.name) != &student.name
            || builtin::named(&student.name).is_some()
        {
            return false;
        }
        repeats_a_file |= !is_numbered && !files.insert((student, file));
    }
    !repeats_a_file || names_by_id.values().collect::<HashSet<_>>().len() > 1
}

/// The student on a Blackboard receipt, from a line such as `Name: Full Name (user)`.
pub fn receipt_student(receipt: &str) -> Option<Student> {
    pattern!(r"(?m)^Name:\s*(.+?)\s*\(([^()]+)\)\s*$").captures(receipt).map(|found| student(&found[1], &found[2]))
}

/// Splits each `<title>_<user>`. Both may hold underscores, so the title is what the names share.
pub fn split_titles<'a>(joined: impl Iterator<Item = &'a str>) -> HashMap<String, Student> {
    let mut by_start: HashMap<_, Vec<Vec<_>>> = HashMap::new();
    for name in joined {
        by_start.entry(name.split('_').next()).or_default().push(name.split('_').collect());
    }
    let mut students = HashMap::new();
    for names in by_start.values() {
        let is_shared =
            |index: usize| names.iter().all(|name| index + 1 < name.len() && name[index] == names[0][index]);
        let title_length = (0..).take_while(|&index| is_shared(index)).count();
        for name in names {
            let user = name[title_length..].join("_");
            students.insert(name.join("_"), student(&user, &user));
        }
    }
    students
}
