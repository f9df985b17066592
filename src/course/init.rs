//! A new assignment: its file, secret cases, and the handout for students.

use super::{toml_key, toml_string};
use crate::basics::files::{self, AtPath, FileError};
use crate::basics::limits::Bounds;
use crate::basics::random::fresh_seed;
use crate::cases::{CaseError, Solved};
use crate::problem::{Changes, Problem, ProblemError, Tutor, generate};
use crate::results::Visibility;
use bytesize::ByteSize;
use relative_path::{PathExt, RelativePath, RelativePathBuf};
use std::path::Path;
use std::{fs, io};

pub const ASSIGNMENT_FILE: &str = "assignment.toml";
pub const HANDOUT: &str = "handout";
const CASES: &str = "cases";
const SECRET_CASES: usize = 48;
const POINTS: u32 = 10;

const SETTINGS: &str = r#"# Paths start at this file's folder, and every key is optional.

# For --gradebook: the platform's export, and the start of the header of the column to fill.
# roster = "export.csv"
# column = "Lab 3"

scoring = "cases" # the share of cases passed; or "groups", or "all"
give_up_after = 3 # after so many time-outs, a program's remaining cases fail without being run, which can lower its mark
# near_miss = 80  # the least percentage for a program that passes after one small change
"#;

const CORRECTIONS: &str = r#"
# [late]
# due = 2027-01-31T23:59:00
# percent_per_day = 10

# Corrections stay through every regrade. Name a student by their id or name.
# [students.4821]
# days_late = 0
# points = { PROBLEM = 9 }
# comment = "Shown in the lab."
"#;

const INSTRUCTIONS: &str =
    "Hand in one program for each problem, in C, C++, Python, Java or Rust. It reads its input from stdin, and
prints the answer, and nothing else, to stdout. The mark comes from cases that are not in this folder.
";

/// Everything that `init` will write, by its path in the assignment's folder.
#[derive(Default)]
struct Draft {
    files: Vec<(RelativePathBuf, Vec<u8>)>,
    problem_tables: String,
    instructions: String,
}

/// Writes nothing if anything is in the way.
pub fn init(folder: &Path, typed: &[String]) -> Result<(), ProblemError> {
    let mut problems: Vec<(Problem, &Path)> = Vec::new();
    for name in typed {
        let problem = Problem::find(name)?.loaded(Changes::default())?;
        if problems.iter().any(|(other, _)| other.id == problem.id) {
            return Err(refusal(name.as_ref(), "this problem is named twice").into());
        }
        problems.push((problem, name.as_ref()));
    }
    let generated = problems
        .iter()
        .filter(|(problem, _)| problem.tutor.is_some())
        .map(|(problem, _)| Path::new(CASES).join(&problem.id));
    let mut targets =
        [ASSIGNMENT_FILE.into(), HANDOUT.into()].into_iter().chain(generated).map(|name| folder.join(name));
    if let Some(taken) = targets.find(|path| path.symlink_metadata().is_ok()) {
        return Err(refusal(&taken, "this is there already, and `init` replaces nothing. Name another folder").into());
    }
    Ok(write(folder, &problems).map_err(CaseError::from)?)
}

fn refusal(path: &Path, cause: &str) -> CaseError {
    FileError { path: path.to_owned(), source: io::Error::other(cause) }.into()
}

fn write(folder: &Path, problems: &[(Problem, &Path)]) -> Result<(), FileError> {
    fs::create_dir_all(folder).at(folder)?;
    let mut draft = Draft::default();
    for (problem, path) in problems {
        let samples = samples(problem).at(path)?;
        draft.add_handout(problem, &samples)?;
        let (key, place) = match problem.tutor {
            Some(tutor) => ("cases", draft.add_cases(&problem.id, tutor, &samples)),
            None => ("path", path_from(folder, path).at(path)?),
        };
        let place = toml_string(place.as_str());
        draft.problem_tables +=
            &format!("\n[problems.{}]\npoints = {POINTS}\n{key} = {place}\n", toml_key(&problem.id));
    }
    let corrections =
        CORRECTIONS.replace("PROBLEM", &problems.first().map_or(String::new(), |(problem, _)| toml_key(&problem.id)));
    draft
        .files
        .push((RelativePath::new(HANDOUT).join("README.txt"), format!("{INSTRUCTIONS}{}", draft.instructions).into()));
    draft.files.push((ASSIGNMENT_FILE.into(), format!("{SETTINGS}{}{corrections}", draft.problem_tables).into()));
    draft.files.iter().try_for_each(|(path, content)| files::create(&path.to_path(folder), content))
}

fn path_from(folder: &Path, path: &Path) -> io::Result<RelativePathBuf> {
    path.canonicalize()?.relative_to(folder.canonicalize()?).map_err(io::Error::other)
}

fn samples(problem: &Problem) -> io::Result<Vec<Solved>> {
    let samples = problem.cases.all.iter().filter(|case| case.placement.visibility == Visibility::Sample);
    samples.map(|case| Ok(case.solved()?.into_owned())).collect()
}

impl Draft {
    fn add_case(&mut self, path: &RelativePath, case: &Solved) {
        self.files.push((path.with_extension("in"), case.input.clone()));
        self.files.push((path.with_extension("out"), case.answer.clone()));
    }

    fn add_samples(&mut self, folder: &RelativePath, samples: &[Solved]) {
        for (number, sample) in (1..).zip(samples) {
            self.add_case(&folder.join(format!("sample/{number}")), sample);
        }
    }

    /// The seed is kept nowhere, so nobody can make these cases again. Returns their folder.
    fn add_cases(&mut self, id: &str, tutor: &dyn Tutor, samples: &[Solved]) -> RelativePathBuf {
        let folder = RelativePath::new(CASES).join(id);
        self.add_samples(&folder, samples);
        let solved = generate::inputs(tutor, fresh_seed(), None)
            .filter_map(|(name, input)| Some((name, tutor.solve(input.as_bytes(), Bounds::Statement).ok()?)));
        let secret = solved.filter(|(_, case)| samples.iter().all(|sample| sample.input != case.input));
        for (name, case) in secret.take(SECRET_CASES) {
            self.add_case(&folder.join("secret").join(name), &case);
        }
        folder
    }

    fn add_handout(&mut self, problem: &Problem, samples: &[Solved]) -> Result<(), FileError> {
        let Problem { id, title, limits, .. } = problem;
        let folder = RelativePath::new(HANDOUT).join(id);
        self.files.extend(problem.statement()?.into_iter().map(|file| (folder.join(file.name), file.content)));
        self.add_samples(&folder, samples);

        let (seconds, memory) = (limits.time.as_secs_f64(), ByteSize(limits.memory));
        self.instructions += &format!(
            "\n{title}\n  Folder: {id}\n  Limits: {seconds} s and {memory} for each case; Java and Python get more.\n"
        );
        let own_folder = shlex::try_quote(&format!("./{id}")).unwrap_or_default().into_owned();
        self.instructions += &match problem.tutor {
            Some(_) => format!(
                "  Check your program on public cases, and then look for an input that it fails on:\n    \
                 bfsjudge test {id} solution.cpp\n    bfsjudge stress {id} solution.cpp\n"
            ),
            None if samples.is_empty() => String::new(),
            None => format!(
                "  Check your program on the samples:\n    bfsjudge test {own_folder} solution.cpp --time-limit {seconds}s\n  \
                 That demands the sample's very answer. Where the statement allows others, marking accepts them too.\n"
            ),
        };
        Ok(())
    }
}
