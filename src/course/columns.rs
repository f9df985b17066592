//! What each column of a roster holds. The platforms translate their headers, so content and position count too.

use super::names::joined;
use super::table::TableRow;
use crate::basics::text::pattern;
use crate::results::Platform;
use std::collections::HashSet;

/// Headers as `joined` gives them, the likeliest first.
#[rustfmt::skip]
const NAME_HEADERS: &[&str] = &[
    "fullname", "studentname", "name", "student", "students", "姓名", "氏名", "名前", "nombre", "nom", "nome", "naam",
];
const FIRST_NAME_HEADERS: &[&str] = &["firstname", "givenname", "first", "forename", "vorname", "prénom"];
const LAST_NAME_HEADERS: &[&str] = &["lastname", "surname", "familyname", "last", "nachname", "name", "nom"];
#[rustfmt::skip]
const ID_HEADERS: &[&str] = &[
    "id", "orgdefinedid", "studentid", "userid", "sid", "idnumber", "studentnumber", "学号", "學號", "matrikelnummer",
    "username", "login", "user", "email", "emailaddress",
];
/// The header is looked for among so many rows, since a title may stand above it.
const TITLE_ROWS: usize = 10;

#[derive(Default)]
pub struct Columns {
    pub platform: Option<Platform>,
    /// The place of the header among the rows. A plain list may have none.
    pub header: Option<usize>,
    /// Joined by spaces, these give the name.
    pub name: Vec<usize>,
    pub id: Option<usize>,
    /// Those that can take a mark.
    pub grades: Vec<usize>,
    pub feedback: Option<usize>,
}

/// A row that may be the header, and the rows below it.
#[derive(Clone, Copy)]
struct Sheet<'a> {
    header: &'a TableRow,
    body: &'a [TableRow],
}

/// A number with a decimal point or comma.
pub fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

impl Columns {
    pub fn of(rows: &[TableRow]) -> Self {
        let formats = [canvas, brightspace, blackboard, moodle, any_table];
        let is_title = |index: usize| {
            let filled = |row: &TableRow| row.texts().filter(|text| !text.is_empty()).count();
            filled(&rows[index]) == 1 && rows[index + 1..].iter().take(TITLE_ROWS).any(|row| filled(row) > 1)
        };
        let candidates = || (0..rows.len().min(TITLE_ROWS)).filter(|&index| !is_title(index));
        let with_header = formats.iter().find_map(|format| {
            candidates().find_map(|index| {
                let columns = format(Sheet { header: &rows[index], body: &rows[index + 1..] })?;
                Some(Self { header: Some(index), ..columns })
            })
        });
        with_header.unwrap_or_else(|| {
            let first = candidates().next().unwrap_or_default();
            // A header in an unknown language shows by standing over a column of numbers or addresses.
            let body = rows.get(first + 1..).unwrap_or_default();
            let by_content = by_content(body);
            let has_header = by_content.id.is_some_and(|id| !is_like_an_id(rows[first].get(id)));
            match has_header {
                true => Self { header: Some(first), ..by_content },
                false => Self { header: first.checked_sub(1), ..self::by_content(&rows[first..]) },
            }
        })
    }
}

impl Sheet<'_> {
    fn find(&self, headers: &[&str]) -> Option<usize> {
        headers.iter().find_map(|wanted| self.header.texts().position(|text| joined(text) == *wanted))
    }

    fn matching(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<usize> {
        self.header.texts().enumerate().filter(|(_, text)| is_wanted(text)).map(|(column, _)| column).collect()
    }

    fn all(&self, column: usize, holds: impl Fn(&str) -> bool) -> bool {
        !self.body.is_empty() && self.body.iter().all(|row| holds(row.get(column)))
    }

    fn name(&self) -> Vec<usize> {
        match (self.find(FIRST_NAME_HEADERS), self.find(LAST_NAME_HEADERS)) {
            (Some(first), Some(last)) => vec![first, last],
            _ => self.find(NAME_HEADERS).into_iter().collect(),
        }
    }
}

fn canvas(sheet: Sheet) -> Option<Columns> {
    let (id, section) = (sheet.find(&["id"])?, sheet.find(&["section"])?);
    sheet.find(&["student", "lastname"]).filter(|&column| column == 0 && id < section)?;
    let mut grades = sheet.matching(|text| pattern!(r"\(\d+\)$").is_match(text));
    if grades.is_empty() {
        grades.extend(section + 1..sheet.header.cells.len());
    }
    let columns = Columns { name: sheet.name(), id: Some(id), grades, ..Columns::default() };
    // Without a column for an assignment it is only a class list with sections.
    Some(Columns { platform: Some(Platform::Canvas).filter(|_| !columns.grades.is_empty()), ..columns })
}

fn brightspace(sheet: Sheet) -> Option<Columns> {
    sheet.find(&["endoflineindicator"])?;
    Some(Columns {
        platform: Some(Platform::Brightspace),
        name: sheet.name(),
        id: Some(0),
        grades: sheet.matching(|text| text.contains(" Points Grade")),
        ..Columns::default()
    })
}

fn blackboard(sheet: Sheet) -> Option<Columns> {
    let grades = sheet.matching(|text| pattern!(r"\|\d+$").is_match(text));
    let first = *grades.first()?;
    // One column with its comments is followed by notes, their format, feedback, and its format.
    let by_position = (grades.len() == 1 && sheet.header.cells.len() == first + 5).then_some(first + 3);
    let name = sheet.name();
    Some(Columns {
        platform: Some(Platform::Blackboard),
        name: if name.is_empty() { vec![1, 0] } else { name },
        id: sheet.find(&["username"]).or(Some(2)),
        feedback: sheet.find(&["feedbacktolearner"]).or(by_position).filter(|_| grades.len() == 1),
        grades,
        ..Columns::default()
    })
}

/// The worksheet starts with `Participant 5512`, and has the grade just before the maximum, which is the same for all.
fn moodle(sheet: Sheet) -> Option<Columns> {
    let word = |text: &str| text.trim_end_matches(|symbol: char| symbol.is_ascii_digit()).to_owned();
    let first = sheet.body.first()?;
    let participant = word(first.get(0));
    let is_identifier = |text: &str| word(text) == participant && text.len() > participant.len();
    if participant.is_empty() || !sheet.all(0, is_identifier) || is_identifier(sheet.header.get(0)) {
        return None;
    }
    let width = sheet.header.cells.len();
    let is_time = |column| sheet.all(column, |text| text == "-" || pattern!(r"\d[:.h]\d\d").is_match(text));
    let is_maximum = |&column: &usize| {
        let is_constant = sheet.all(column, |text| text == first.get(column) && number(text).is_some());
        is_constant && sheet.all(column + 1, |text| !text.is_empty() && number(text).is_none())
    };
    let by_position = (2..width).find(is_maximum).filter(|&maximum| (maximum + 1..width).any(is_time));
    let grade = sheet.find(&["identifier"]).and(sheet.find(&["grade"])).or(by_position.map(|maximum| maximum - 1))?;
    // Under blind marking the second column is the status, which repeats.
    let second: HashSet<_> = sheet.body.iter().map(|row| row.get(1)).collect();
    let has_addresses = (2..grade).any(|column| first.get(column).contains('@'));
    let has_names = has_addresses || (grade > 2 && 2 * second.len() > sheet.body.len());
    let is_english = sheet.find(&["identifier"]).is_some();
    let last = Some(width - 1).filter(|&last| !is_english && last > grade + 4 && !is_time(last));
    Some(Columns {
        platform: Some(Platform::Moodle),
        name: if is_english { sheet.name() } else { has_names.then_some(1).into_iter().collect() },
        id: Some(0),
        grades: vec![grade],
        feedback: sheet.find(&["feedbackcomments"]).or(last),
        ..Columns::default()
    })
}

fn any_table(sheet: Sheet) -> Option<Columns> {
    let (name, id) = (sheet.name(), sheet.find(ID_HEADERS));
    if name.is_empty() && id.is_none() {
        return None;
    }
    let guessed = by_content(sheet.body);
    let id = id.or(guessed.id.filter(|id| !name.contains(id)));
    let grades = (0..sheet.header.cells.len()).filter(|&column| !name.contains(&column) && id != Some(column));
    Some(Columns { grades: grades.collect(), name, id, ..Columns::default() })
}

fn is_like_an_id(text: &str) -> bool {
    text.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '@') && !text.contains(' ')
}

/// The id is the first column of ids that are all different, and the name is the first other one.
fn by_content(body: &[TableRow]) -> Columns {
    let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let cells = |column| body.iter().map(move |row| row.get(column));
    let is_row_number = |column| (1..).zip(cells(column)).all(|(place, text)| text.parse() == Ok(place));
    let mut columns = (0..width).filter(|&column| cells(column).all(|text| !text.is_empty()));
    let is_id = |&column: &usize| {
        let are_distinct = cells(column).collect::<HashSet<_>>().len() == body.len();
        are_distinct && cells(column).all(is_like_an_id) && (width == 1 || !is_row_number(column))
    };
    let id = columns.clone().find(is_id);
    let name = columns.find(|&column| Some(column) != id && cells(column).all(|text| number(text).is_none()));
    Columns { name: name.into_iter().collect(), id, ..Columns::default() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::table::Table;

    #[test]
    fn the_grade_and_feedback_columns_are_found_in_any_language() {
        let exports = [
            ("Identifier,Full name,Grade,Feedback comments\nParticipant 5,Student One,,", 2, Some(3)),
            ("标识符,全名,状态,成绩,最高成绩,可改,提交,评分,评语\n参与者5,学生,x,10.00,10.00,是,-,-,", 3, Some(8)),
            (
                "ID,Nom,Statut,Note,Max,Modif,Remis,Texte,Noté\nParticipant 5,Élève,x,,\"10,00\",Oui,-,,1 mai 10:00",
                3,
                None,
            ),
            ("Nom,Prénom,Compte,TP |41,Notes,Format,Retour,Format\nUn,Élève,s1,,,,,", 3, Some(6)),
            ("Student,ID,Section,Lab (7),Final Score\nOne,1,A,,", 3, None),
        ];
        for (text, grade, feedback) in exports {
            let columns = Columns::of(&Table::parse(text.as_bytes()).rows);
            assert_eq!((columns.grades, columns.feedback), (vec![grade], feedback), "{text}");
        }
    }
}
