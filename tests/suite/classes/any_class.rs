//! Classes made at random in every layout come back exactly, with every file accounted for.

use super::{GRID_C, site};
use crate::site::{RIGHT_C, WRONG_C, zip};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};
use std::collections::BTreeSet;

const NAMES: [&str; 8] = ["s1", "s3414", "student-two", "élève", "学生甲", "o'three", "~four", "spots"];
const POTS_FILES: [&str; 5] = ["pots.c", "POJ3414.C", "main.c", "q2.c", "3414.c"];
const GRID_FILES: [&str; 5] = ["find_a_way.c", "hdu-2612.c.txt", "main2.c", "q1.c", "题目.c"];
const LITTER: [(&str, &str); 6] = [
    ("report.pdf", "%PDF"),
    ("input_3_5_4.txt", "3 5 4"),
    ("pots_old.c", WRONG_C),
    ("Makefile", "all:"),
    ("a.out", ""),
    ("unused.h", ""),
];
const TOP_LITTER: [&str; 3] = [".DS_Store", "index.html", "statement.pdf"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Folders,
    Zips,
    Sections,
    Classroom,
    Canvas,
    CanvasQuiz,
    MoodleFolders,
    MoodleFlat,
    Blackboard,
    Brightspace,
    Gradescope,
    /// These two have only the programs.
    LooseFiles,
    ByProblem,
}

#[derive(Clone, Debug)]
struct Work {
    pots: &'static str,
    grid: Option<&'static str>,
    litter: Vec<(&'static str, &'static str)>,
}

impl Layout {
    /// Where the `number`th student's `index`th file lies.
    fn path(self, number: usize, name: &str, index: usize, file: &str) -> String {
        let (id, upload) = (3413 + number, 9000 + 10 * number + index);
        let problem = if index == 0 { "pots" } else { "find-a-way" };
        match self {
            Self::Folders => format!("{name}/{file}"),
            Self::Zips => format!("{name}.zip/lab 3/{file}"),
            Self::Sections => format!("section {}/{name}/{file}", number % 2),
            Self::Classroom => format!("lab-3-submissions/lab-3-{name}/{file}"),
            Self::Canvas => format!("{name}_{id}_{upload}_{file}"),
            Self::CanvasQuiz => format!("{name}_x{id}_question_5_{upload}_{file}"),
            Self::MoodleFolders => format!("{name}_{id}_assignsubmission_file/{file}"),
            Self::MoodleFlat => format!("{name}_{id}_assignsubmission_file_{file}"),
            Self::Blackboard => format!("Lab 3_{name}_尝试_2027-01-02-09-26-53_{file}"),
            Self::Brightspace => format!("{id}-62 - {name} - Jan 2, 2027 926 AM/{file}"),
            Self::Gradescope => format!("submission_{id}/{file}"),
            Self::LooseFiles => format!("{name}_{problem}.c"),
            Self::ByProblem => format!("{problem}/{name}.c"),
        }
    }

    /// How the plan heads the student.
    fn heading(self, number: usize, name: &str) -> String {
        let id = 3413 + number;
        match self {
            Self::CanvasQuiz => format!("{name}_x ({id})"),
            Self::Canvas | Self::MoodleFolders | Self::MoodleFlat | Self::Brightspace | Self::Gradescope => {
                format!("{name} ({id})")
            }
            _ => name.to_owned(),
        }
    }
}

fn layouts() -> impl Strategy<Value = Layout> {
    use Layout::*;
    let plain = [Folders, Zips, Sections, Classroom, LooseFiles, ByProblem];
    let platforms = [Canvas, CanvasQuiz, MoodleFolders, MoodleFlat, Blackboard, Brightspace, Gradescope];
    select([&plain[..], &platforms].concat())
}

fn work() -> impl Strategy<Value = Work> {
    (select(&POTS_FILES[..]), proptest::option::of(select(&GRID_FILES[..])), subsequence(&LITTER[..], 0..=3))
        .prop_map(|(pots, grid, litter)| Work { pots, grid, litter })
}

#[derive(Default)]
struct Class {
    files: Vec<(String, &'static str)>,
    metadata: String,
    /// As `STUDENT: PROBLEM PATH`, or with `MISSING` for the path.
    rows: BTreeSet<String>,
}

impl Class {
    fn new(layout: Layout, wrapping: &str, names: &[&str], works: &[Work]) -> Self {
        let mut class = Self::default();
        for (number, (name, work)) in names.iter().zip(works).enumerate() {
            let path = |index, file| format!("{wrapping}{}", layout.path(number, name, index, file));
            let heading = layout.heading(number, name);
            let grid = work.grid.map(|file| path(1, file));
            class.rows.insert(format!("{heading}: pots {}", path(0, work.pots)));
            class.rows.insert(format!("{heading}: find-a-way {}", grid.as_deref().unwrap_or("MISSING")));
            class.files.push((path(0, work.pots), RIGHT_C));
            class.files.extend(grid.map(|path| (path, GRID_C)));
            if ![Layout::LooseFiles, Layout::ByProblem].contains(&layout) {
                class.files.extend((2..).zip(&work.litter).map(|(index, &(file, text))| (path(index, file), text)));
            }
            let id = 3413 + number;
            class.metadata += &format!("submission_{id}:\n  :submitters:\n  - :name: \"{name}\"\n    :sid: {id}\n");
        }
        class.files.extend(TOP_LITTER.map(|file| (format!("{wrapping}{file}"), "")));
        class
    }

    fn zipped(&self, metadata_path: Option<&str>) -> Vec<u8> {
        let mut files: Vec<(&str, Vec<u8>)> =
            Vec::from_iter(metadata_path.map(|path| (path, self.metadata.clone().into())));
        let own_zip = |path: &str| path.find(".zip/").map(|end| end + ".zip".len());
        for same in
            self.files.chunk_by(|(one, _), (next, _)| own_zip(one).is_some_and(|end| next.starts_with(&one[..end])))
        {
            let (path, text) = &same[0];
            files.push(match own_zip(path) {
                Some(end) => {
                    (&path[..end], zip(&Vec::from_iter(same.iter().map(|(path, text)| (&path[end + 1..], text)))))
                }
                None => (path, text.as_bytes().into()),
            });
        }
        zip(&files)
    }
}

/// The rows as `Class` has them, and every path that the plan names.
fn read_plan(plan: &str) -> (BTreeSet<String>, Vec<&str>) {
    let (mut rows, mut paths, mut student) = (BTreeSet::new(), Vec::new(), "");
    for line in plan.lines().take_while(|line| !line.is_empty()) {
        let Some((subject, reason)) = line.strip_prefix("  ").and_then(|line| line.split_once(": ")) else {
            student = line;
            continue;
        };
        assert!(!reason.is_empty());
        if let Some(path) = subject.strip_prefix("left out ") {
            paths.push(path);
        } else if let Some((problem, path)) = subject.split_once("  ") {
            rows.insert(format!("{student}: {problem} {}", path.trim()));
            paths.extend(Some(path.trim()).filter(|&path| path != "MISSING"));
        }
    }
    paths.sort_unstable();
    (rows, paths)
}

#[test]
fn students_and_programs_come_back_and_no_file_is_lost() {
    let site = site();
    let config = Config { cases: 150, rng_seed: RngSeed::Fixed(3414), failure_persistence: None, ..Config::default() };
    let names = subsequence(&NAMES[..], 2..=NAMES.len()).prop_shuffle();
    let works = proptest::collection::vec(work(), NAMES.len());
    proptest!(config, |(layout in layouts(), wrapping in select(&["", "Course 2027/"][..]), names in names, works in works)| {
        let class = Class::new(layout, wrapping, &names, &works);
        let metadata = (layout == Layout::Gradescope).then(|| format!("{wrapping}submission_metadata.yml"));
        site.write("download.zip", class.zipped(metadata.as_deref()));
        let plan = site.run("grade download.zip --cases cases --dry-run").stdout;
        let (rows, paths) = read_plan(&plan);
        prop_assert_eq!(rows, class.rows, "{}", plan);
        let mut expected: Vec<_> = class.files.iter().map(|(path, _)| path.as_str()).chain(metadata.as_deref()).collect();
        expected.sort_unstable();
        prop_assert_eq!(paths, expected, "{}", plan);
    });
}
