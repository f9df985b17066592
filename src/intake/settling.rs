//! The lines for the assignment file that settle a `JE`.

use super::plan::Student;
use super::programs::Item;
use super::students::{Member, Question};
use super::unpack::{Holds, Kind};
use crate::course::{toml_key, toml_string};
use crate::intake::layout::Form;
use std::collections::BTreeSet;

const OPTIONS_SHOWN: usize = 4;

/// What the teacher is asked about one problem.
pub struct Request<'a> {
    pub problem: &'a str,
    pub causes: Vec<String>,
    pub options: Vec<&'a Item<'a>>,
}

/// What tells a student from all others.
fn handle(student: &Student) -> &str {
    if student.id.is_empty() { &student.name } else { &student.id }
}

fn table(student: &Student) -> String {
    format!("[students.{}]", toml_key(handle(student)))
}

/// One message for all of a student's problems, since the file can hold only one table for them.
pub fn about_files(member: &Member, requests: &[Request]) -> String {
    let mut causes: Vec<&str> = Vec::new();
    for cause in requests.iter().flat_map(|request| &request.causes) {
        causes.extend((!causes.contains(&cause.as_str())).then_some(cause.as_str()));
    }
    let (mut pairs, mut taken, mut others) = (Vec::new(), Vec::new(), BTreeSet::new());
    for request in requests {
        let paths: Vec<_> = request.options.iter().filter(|item| can_be_named(item)).map(|item| item.shown()).collect();
        match paths.iter().find(|path| !taken.contains(*path)) {
            Some(&path) => {
                pairs.push(format!("{} = {}", toml_key(request.problem), toml_string(path.as_str())));
                taken.push(path);
            }
            None if paths.is_empty() => pairs.push(format!("{} = \"FILE\"", toml_key(request.problem))),
            None => _ = others.insert(toml_key(request.problem)),
        }
        others.extend(paths.iter().filter(|path| !taken.contains(path)).map(|path| toml_string(path.as_str())));
    }
    others.retain(|other| taken.iter().all(|path| *other != toml_string(path.as_str())));
    let others: Vec<_> = others.into_iter().take(OPTIONS_SHOWN).collect();
    let comment = if others.is_empty() { String::new() } else { format!("  # or {}", others.join(", ")) };
    let advice = match taken.is_empty() {
        true => "Save the program as a source file and name it in the assignment file, or give `points` there",
        false => "Name the file to judge in the assignment file",
    };
    let table =
        member.rules.map_or_else(|| table(&member.student), |rules| format!("[students.{}]", toml_key(&rules.key)));
    format!("{}. {advice}:\n{table}\nfiles = {{ {} }}{comment}", causes.join("; "), pairs.join(", "))
}

/// Whether the judge can take the file as it lies in the download.
fn can_be_named(item: &Item) -> bool {
    let is_plain_text = item.hand_in.label.form == Form::Upload && !item.entry.is_write_up();
    matches!(item.entry.kind, Kind::Source(_))
        || (is_plain_text && matches!(item.entry.kind, Kind::Unknown(_, Holds::Code)))
}

pub fn about_student(student: &Student, question: &Question) -> String {
    let also = |other: &Student| format!("also = [{}]", toml_string(handle(other)));
    let whose = "Say whose work it is in the assignment file";
    match question {
        Question::NotInRoster(likeliest) => {
            let table = likeliest.as_ref().map_or("[students.\"NAME OR ID\"]".to_owned(), table);
            format!(
                "nobody in the roster is {student}. {whose}, or add them to the roster:\n{table}\n{}",
                also(student)
            )
        }
        Question::Ambiguous(other) => {
            format!("the roster cannot tell {student} from a namesake. {whose}:\n{}\n{}", table(other), also(student))
        }
        Question::Namesake { first, second } => {
            format!(
                "{first} and {second} may be one student. If not, give `points` for what each lacks. If so, put \
                 this in the assignment file:\n{}\n{}",
                table(first),
                also(second)
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_gives_lines_that_are_toml() {
        for name in ["s1", "Student \"One\" O'Two", "a.b\\c", "学生"] {
            let student = Student { name: name.to_owned(), id: String::new() };
            let message = about_student(&student, &Question::NotInRoster(Some(student.clone())));
            let lines: toml::Table = message.split_once('\n').unwrap().1.parse().unwrap();
            assert_eq!(lines["students"][name]["also"][0].as_str(), Some(name));
        }
    }
}
