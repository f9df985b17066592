//! Reports replace nothing of the user's.

use crate::site::{RIGHT_C, Site, files_under, zip};
use std::fs;

#[test]
fn report_paths_are_checked_before_anything_runs() {
    let site = Site::with_one_case();
    site.write("right.c", RIGHT_C);
    let refusals = [
        ("--html nowhere/page.html", "cannot write in its folder"),
        ("--html cases", "this is a folder"),
        ("--html ./marks.csv", "another report"),
        ("--json right.c", "already an input"),
        ("--baseline absent.json", "absent.json"),
    ];
    for (flags, cause) in refusals {
        site.run(&format!("test pots right.c --cases cases --csv marks.csv {flags}")).exits(2).complains(cause);
    }
    assert!(!site.path("cache").exists() && !site.path("marks.csv").exists());
}

#[test]
fn a_report_replaces_only_an_earlier_one_of_its_kind() {
    let site = Site::with_one_case();
    site.write("class/s1/pots.c", RIGHT_C)
        .write("class/s2.zip", zip(&[("pots.c", RIGHT_C)]))
        .write("mine.csv", "name,mark\n");
    let kinds = ["json", "csv", "html", "junit", "gradescope", "feedback"];
    let all: String = kinds.iter().map(|kind| format!(" --{kind} {kind}.zip")).collect();
    site.write("csv.zip", "");
    for _ in 0..2 {
        site.run(&format!("grade class --cases cases{all}")).exits(0);
    }
    for (index, kind) in kinds.iter().enumerate() {
        let another_kind = format!("{}.zip", kinds[(index + 2) % kinds.len()]);
        let others = ["class/s2.zip", "class/s1/pots.c", "cases/one.in", "mine.csv", &another_kind];
        for path in others.into_iter().filter(|path| *kind != "feedback" || path.ends_with(".zip")) {
            let before = fs::read(site.path(path)).unwrap();
            site.run(&format!("grade class --cases cases --{kind} {path}"))
                .exits(2)
                .complains("no earlier report of that kind");
            assert_eq!(fs::read(site.path(path)).unwrap(), before);
        }
    }
}

#[test]
fn nothing_is_written_among_a_students_files() {
    let site = Site::with_one_case();
    site.write("class/s1/pots.c", RIGHT_C).write("class/s2/essay.pdf", "%PDF");
    for flags in
        ["--feedback class/s2", "--feedback class/s2/notes", "--csv class/s2/marks.csv", "--sources class/s2/all"]
    {
        site.run(&format!("grade class --cases cases {flags}")).exits(2).complains("among a student's files");
    }
    site.run("grade class --cases cases --feedback class").exits(2).complains("a path of its own");
    assert_eq!(files_under(site.path("class")).len(), 2);
    for _ in 0..2 {
        site.run("grade class --cases cases --feedback class/notes --csv class/marks.csv").exits(0).says("2 students");
    }
}

#[test]
fn a_feedback_file_is_one_students() {
    let site = Site::with_one_case();
    for name in ["s1", "s2", "a b", "a?b", "a*b"] {
        site.write(&format!("class/{name}/pots.c"), RIGHT_C);
    }
    site.write("notes/s1.txt", "my own notes");
    for number in 1..=3 {
        site.run(&format!("grade class --cases cases --feedback notes --shard {number}/3")).exits(0);
    }
    assert_eq!((files_under(site.path("notes")).len(), site.read("notes/s1.txt").as_str()), (6, "my own notes"));
    site.shell("rm -r class/s2").exits(0);
    site.run("grade class --cases cases --feedback notes")
        .exits(0)
        .complains("1 feedback file from an earlier grading")
        .complains("notes/s2.txt");
}
