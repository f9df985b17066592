//! A teacher's own problem: a folder or zip of cases, or an ICPC problem package.

mod cases;
mod checker;
mod groups;
pub mod program;
mod settings;
mod single;
mod yaml;

pub use checker::{Convention, CustomChecker};

use super::{Checker, Problem, StatementFile, plain_name};
use crate::basics::files::{self, FileError};
use crate::basics::limits::{LimitChanges, MAX_FILE_BYTES};
use crate::basics::text::visible;
use crate::build::language::Languages;
use crate::cases::{CaseError, CaseSet, Folder};
use program::entries;
use settings::{Format, Settings};
use std::path::{Path, PathBuf};

/// A folder of one of these names, if it holds all the cases, is no group.
const CASE_FOLDERS: [&str; 6] = ["data", "cases", "test", "tests", "testcases", "testdata"];
/// Parts of a package that would change its verdicts.
const UNSUPPORTED_PARTS: [&str; 3] = ["include", "graders", "static_validator"];

pub struct Own {
    pub folder: Folder,
    settings: Settings,
}

fn unsupported(what: &str) -> String {
    format!("{what} is not supported, so this problem cannot be judged")
}

pub(super) fn open(path: &Path, id: &str) -> Result<Problem, CaseError> {
    if path.exists() && !Folder::is_at(path) {
        return Err(CaseError::unusable(path, "a problem is a folder or a zip, and this is neither".into()));
    }
    let folder = Folder::open(path)?;
    let (settings, checker) = read(&folder).map_err(|error| error.shown_in(&folder))?;
    let title = settings.title.clone().unwrap_or_else(|| visible(id));
    let mut names = vec![plain_name(id), plain_name(&title)];
    names.dedup();
    names.retain(|name| !name.is_empty());
    Ok(Problem {
        id: id.to_owned(),
        title,
        names,
        limits: settings.limits(),
        cases: CaseSet::default(),
        checker,
        tutor: None,
        own: Some(Own { folder, settings }),
        notices: Vec::new(),
    })
}

fn read(folder: &Folder) -> Result<(Settings, Checker), CaseError> {
    let root = &folder.path;
    let settings = Settings::read(root)?;
    let misnamed = ["problem.yml", "problem.yaml.txt", "Problem.yaml"].map(|name| root.join(name));
    if let Some(path) = misnamed.iter().find(|path| settings.format == Format::Plain && path.is_file()) {
        return Err(CaseError::unusable(path, format!("rename it to `{}`, or it is not read", settings::FILE)));
    }
    for name in UNSUPPORTED_PARTS {
        let part = root.join(name);
        // What is included has a folder for each language. Loose files there are someone's headers.
        let counts = |entry: &PathBuf| name != "include" || entry.is_dir();
        if settings.format != Format::Plain && entries(&part)?.iter().any(counts) {
            return Err(CaseError::unusable(&part, unsupported(&format!("`{name}/`"))));
        }
    }
    let checker = checker::find(folder, &settings)?;
    Ok((settings, checker))
}

impl Own {
    /// The folder or zip that the user named.
    pub fn named(&self) -> &Path {
        self.folder.zip().unwrap_or(&self.folder.path)
    }

    /// How much a program may print, if the problem says.
    pub fn output_limit(&self) -> Option<u64> {
        self.settings.output_limit
    }

    /// The programs that are said to be right: `solution.*`, and then the accepted submissions.
    pub fn solutions(&self, languages: &Languages) -> Result<Vec<PathBuf>, FileError> {
        let mut solutions = entries(&self.folder.path)?;
        solutions.retain(|path| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("solution")));
        solutions.extend(entries(&self.folder.path.join("submissions").join("accepted"))?);
        solutions.retain(|path| program::open(path, languages).is_ok());
        Ok(solutions)
    }

    /// What was assumed in the teacher's place.
    pub(super) fn notices(&self, problem: &Problem, changes: LimitChanges) -> Vec<String> {
        let (id, mut notices) = (visible(&problem.id), Vec::new());
        if changes.time.or(self.settings.stated_limits.time).is_none() {
            let seconds = self.settings.limits().time.as_secs();
            notices.push(format!(
                "{id} states no time limit, so the default of {seconds} s is used; `limits.time_limit` in problem.yaml sets one"
            ));
        }
        if checker::is_unused(&self.folder.path, &problem.checker) {
            notices
                .push(format!("{id} has a checker, which is not used unless problem.yaml says `validation: custom`"));
        }
        notices
    }

    /// The statement's folder and the attachments, and loose files such as `statement.pdf` or `problem.md`.
    pub(super) fn statement(&self) -> Result<Vec<StatementFile>, FileError> {
        let mut statement = Vec::new();
        for file in self.folder.list()?.files {
            let name = match file.top_folder() {
                Some(top @ ("statement" | "problem_statement")) => file.relative.strip_prefix(top).ok(),
                Some("attachments") => Some(&*file.relative),
                Some(_) => None,
                None => Some(&*file.relative).filter(|_| is_loose_statement(&file.path)),
            };
            if let Some(name) = name {
                statement
                    .push(StatementFile { name: name.to_owned(), content: files::read(&file.path, MAX_FILE_BYTES)? });
            }
        }
        Ok(statement)
    }
}

fn is_loose_statement(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default();
    ["statement", "problem"].iter().any(|name| stem.eq_ignore_ascii_case(name))
        && ["md", "txt", "pdf", "tex", "html", "docx"].contains(&files::extension(path).as_str())
}
