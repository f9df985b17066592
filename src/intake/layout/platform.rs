//! The names that learning platforms give to what students hand in, as a table of patterns.

use super::time;
use crate::intake::names::without_copy_number;
use crate::results::{Alias, Platform};
use jiff::civil::DateTime;
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

/// What the name of a file or folder says about whose it is.
#[derive(Clone, Debug, Default)]
pub struct Label {
    pub platform: Option<Platform>,
    pub who: Alias,
    /// What the student called the file or archive. Empty for a folder or a note.
    pub file: String,
    /// Blackboard's title of the assignment. Until it is parted from it, the user's name follows.
    pub title: String,
    pub attempt: Attempt,
    /// Canvas's number for the file. A later upload has a higher one.
    pub attachment: Option<u64>,
    pub is_late: bool,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Upload,
    /// What the student typed or pasted into the platform.
    Typed,
    /// The platform's record of an attempt, which quotes what was typed.
    Receipt,
}

/// When something was handed in. Files of one attempt belong together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Attempt {
    #[default]
    Unknown,
    /// It gives only the order.
    Number(u64),
    At(DateTime),
}

impl Attempt {
    pub fn is_after(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other) && self > other
    }

    pub fn time(self) -> Option<DateTime> {
        match self {
            Self::At(time) => Some(time),
            Self::Unknown | Self::Number(_) => None,
        }
    }
}

struct Naming {
    platform: Platform,
    /// Every such name holds this, which is quicker to look for.
    sign: &'static str,
    pattern: &'static str,
}

/// The first that fits counts. `label_of` knows the groups.
const NAMINGS: [Naming; 6] = [
    Naming {
        platform: Platform::Moodle,
        sign: "_assignsubmission_",
        pattern: r"^(?<name>.+?)_(?:(?<id>\d*)_)?assignsubmission_(?:file|(?<typed>onlinetext))(?:_(?<file>.*))?$",
    },
    Naming {
        platform: Platform::Brightspace,
        sign: " - ",
        pattern: r"^(?<id>\d+)-\d+ - (?<name>.+?) - (?<time>[^-]*\b20\d\d [^-]*?)(?: - (?<file>.+))?$",
    },
    Naming {
        platform: Platform::Blackboard,
        sign: "_20",
        pattern: r"^(?<title>[^_]*_.+?)_[^_\d]+_(?<time>20\d\d(?:-\d\d){5})(?:_(?<file>.+)|(?<receipt>\.txt))$",
    },
    Naming {
        platform: Platform::Canvas,
        sign: "_question_",
        pattern: r"^(?<name>[^\sA-Z]*?)(?<id>\d+)_question_\d+_(?<attachment>\d+)_(?<file>.+)$",
    },
    Naming {
        platform: Platform::Canvas,
        sign: "anon_",
        pattern: r"^(?<late>LATE_)?(?<name>anon)_(?<id>[A-Za-z0-9]+)_(?:(?<attachment>\d+)_(?<file>.+)|(?<typed>text|link)\.html)$",
    },
    Naming {
        platform: Platform::Canvas,
        sign: "_",
        pattern: r"^(?<name>[^\sA-Z]+?)(?<late>_LATE)?_(?<id>\d+)_(?:(?<attachment>\d+)_(?<file>.+)|(?<typed>text|link)\.html)$",
    },
];

static PATTERNS: LazyLock<[Regex; NAMINGS.len()]> =
    LazyLock::new(|| NAMINGS.map(|naming| Regex::new(naming.pattern).expect("a valid pattern")));

/// The teacher's pattern goes before the platforms'.
pub fn label(name: &str, teachers: Option<&Regex>) -> Option<Label> {
    teachers.and_then(|pattern| by_teachers_pattern(name, pattern)).or_else(|| by_platform(name))
}

fn by_platform(name: &str) -> Option<Label> {
    if !name.contains(|symbol: char| symbol.is_ascii_digit()) && !name.contains(NAMINGS[0].sign) {
        return None;
    }
    let name = without_copy_number(name);
    let mut fitting = NAMINGS.iter().enumerate().filter(|(_, naming)| name.contains(naming.sign));
    fitting.find_map(|(index, naming)| Some(label_of(&PATTERNS[index].captures(&name)?, Some(naming.platform))))
}

fn by_teachers_pattern(name: &str, pattern: &Regex) -> Option<Label> {
    let found = pattern.captures(name)?;
    let rest = &name[found.get(0)?.end()..];
    let is_whole_name = rest.contains('.') && !rest.starts_with('.');
    let label = Label { file: if is_whole_name { rest } else { name }.to_owned(), ..label_of(&found, None) };
    (!label.who.name.is_empty()).then_some(label)
}

fn label_of(found: &Captures, platform: Option<Platform>) -> Label {
    let group = |name| found.name(name).map_or("", |group| group.as_str());
    // Some schools have Brightspace put a number or a user name beside the name.
    let name = match platform {
        Some(Platform::Brightspace) => group("name").split(" - ").max_by_key(|field| field.contains(' ')),
        _ => Some(group("name")),
    };
    let name = name.filter(|name| !name.is_empty()).unwrap_or(group("id"));
    Label {
        platform,
        who: Alias { name: name.to_owned(), id: group("id").to_owned() },
        file: group("file").to_owned(),
        title: group("title").to_owned(),
        attempt: time::attempt(group("time")),
        attachment: group("attachment").parse().ok(),
        is_late: !group("late").is_empty(),
        form: match (group("typed"), group("receipt")) {
            ("", "") => Form::Upload,
            (_, "") => Form::Typed,
            _ => Form::Receipt,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn described(label: Option<Label>) -> String {
        let Some(label) = label else { return String::new() };
        let time = label.attempt.time().map(|time| time.to_string()).unwrap_or_default();
        let late = if label.is_late { "late" } else { "" };
        let form = if label.form == Form::Upload { String::new() } else { format!("{:?}", label.form) };
        let parts = [&label.title, &label.who.name, &label.who.id, &time, late, &label.file, &form];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn each_platforms_names_are_read() {
        let names = [
            ("onestudent_LATE_11_901_3414_pots-1.c", "onestudent|11|late|3414_pots-1.c"),
            ("onestudent_11_link.html", "onestudent|11|Typed"),
            ("LATE_anon_x7Qa1_905_a.c", "anon|x7Qa1|late|a.c"),
            ("one_student11_question_5_901_a.c", "one_student|11|a.c"),
            ("Student One_11_assignsubmission_file (1)", "Student One|11"),
            ("Team 2_7_assignsubmission_file_a_1_2_b.c", "Team 2|7|a_1_2_b.c"),
            ("Default group_assignsubmission_file", "Default group"),
            ("Student One_11_assignsubmission_onlinetext_", "Student One|11|Typed"),
            ("Lab_3_s1_尝试_2027-01-02-09-26-53_a.c", "Lab_3_s1|2027-01-02T09:26:53|a.c"),
            ("Lab_s1_poging_2027-01-02-09-26-53.txt", "Lab_s1|2027-01-02T09:26:53|Receipt"),
            ("11-62 - Student One-Two - Jan 9, 2027 926 PM", "Student One-Two|11|2027-01-09T21:26:00"),
            ("11-62 - s1 - Student One - Sep 24, 2027 1205 AM - a - b.c", "Student One|11|2027-09-24T00:05:00|a - b.c"),
            ("Student_2027_1001_pots.c", ""),
            ("s1_pots.c", ""),
        ];
        for (name, expected) in names {
            assert_eq!(described(label(name, None)), expected, "{name}");
        }
    }

    #[test]
    fn the_teachers_pattern_goes_first() {
        let pattern = Regex::new(r"^u(?<id>\d+)_(?<time>\d+)_").unwrap();
        assert_eq!(described(label("u7_202701020926_1_a.c", Some(&pattern))), "7|7|2027-01-02T09:26:00|1_a.c");
    }
}
