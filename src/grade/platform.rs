//! The names that learning platforms give to what students hand in.

use crate::text::pattern;
use std::collections::HashMap;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Student {
    pub name: String,
    pub id: String,
}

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
    pub is_late: bool,
}

fn student(name: &str, id: &str) -> Student {
    Student { name: name.to_owned(), id: id.to_owned() }
}

/// Blackboard's title and user are still one string here, in `title`. `split_titles` parts them.
pub fn label(name: &str) -> Option<Label> {
    let group = |found: &regex_lite::Captures, number| {
        found.get(number).map_or(String::new(), |group| group.as_str().to_owned())
    };
    if let Some(found) = pattern!(r"^(.+)_(\d+)_assignsubmission_(?:file|onlinetext)(?:_(.*))?$").captures(name) {
        return Some(Label { student: student(&found[1], &found[2]), file: group(&found, 3), ..Label::default() });
    }
    if let Some(found) = pattern!(r"^(.+_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$").captures(name) {
        return Some(Label {
            title: group(&found, 1),
            attempt: group(&found, 2),
            file: group(&found, 3),
            ..Label::default()
        });
    }
    let anonymous = pattern!(r"^(?:LATE_)?(anon)_([A-Za-z0-9]+)_(?:(\d+)_(.+\..+)|(?:text|link)\.html)$");
    let named = pattern!(r"^([^\sA-Z]+?)(?:_LATE)?_(\d+)_(?:(\d+)_(.+\..+)|(?:text|link)\.html)$");
    let found = anonymous.captures(name).or_else(|| named.captures(name))?;
    Some(Label {
        student: student(&found[1], &found[2]),
        // Canvas adds `-1`, `-2` to a file that is handed in again.
        file: pattern!(r"-\d\d?(\.[^.]+)$").replace(&group(&found, 4), "$1").into_owned(),
        revision: group(&found, 3).parse().unwrap_or(0),
        is_late: name[..found.get(2)?.start()].contains("LATE_"),
        ..Label::default()
    })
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
