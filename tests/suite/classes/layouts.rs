//! Whose each file is.

use super::{GRID_C, assert_has, both, graded, pots, site, site_with, table};
use crate::site::{RIGHT_C, WRONG_C, columns, zip};

#[test]
fn folders_give_one_row_for_each_student_and_problem() {
    let files = [
        ("lab/s1/Find_a_way.c", GRID_C),
        ("lab/s1/POJ3414/main.c", RIGHT_C),
        ("lab/s1/POJ3414/build/CMakeFiles/probe.c", WRONG_C),
        ("lab/s2/HDU-2612.C", GRID_C),
        ("lab/s3/myPots.c.txt", WRONG_C),
        ("lab/s10/report.pdf", ""),
        ("lab/README.md", ""),
        ("__MACOSX/lab/s1/._Find_a_way.c", ""),
    ];
    let expected = [
        "s1 find-a-way AC",
        "s1 pots AC",
        "s2 find-a-way AC",
        "s2 pots MISSING",
        "s3 find-a-way MISSING",
        "s3 pots WA",
        "s10 find-a-way MISSING",
        "s10 pots MISSING",
    ];
    let rows = graded(&files, "", 0);
    assert_eq!(table(&rows), expected);
    assert_eq!(columns(&rows[3..4], &["score", "passed", "total"]), ["0.0 0 1"]);
    assert_eq!(pots(&files, 0), ["s1 AC", "s2 MISSING", "s3 WA", "s10 MISSING"]);
}

#[test]
fn other_plain_layouts_are_understood() {
    let loose = [("s1_pots.c", RIGHT_C), ("findAWay-S1.c", GRID_C), ("2612_pots.c", WRONG_C)];
    assert_eq!(both(&loose, 0), ["2612 find-a-way MISSING", "2612 pots WA", "S1 find-a-way AC", "S1 pots AC"]);
    for files in [
        [("pots/s1.c", RIGHT_C), ("find-a-way/s1/main.c", GRID_C)],
        [("s1_pots/main.c", RIGHT_C), ("s1_find_a_way/main.c", GRID_C)],
        [("s1/pots.c", RIGHT_C), ("s1 (1)/find_a_way.c", GRID_C)],
    ] {
        assert_eq!(both(&files, 0), ["s1 find-a-way AC", "s1 pots AC"]);
    }
    assert_eq!(pots(&[("Lab 3 pots/s1.c", RIGHT_C), ("Lab 3 pots/s2.c", WRONG_C)], 0), ["s1 AC", "s2 WA"]);
    let clones =
        [("lab-3-submissions/lab-3-s-1/pots.c", RIGHT_C), ("lab-3-submissions/lab-3-s-1/.git/old_pots.c", WRONG_C)];
    assert_eq!(pots(&clones, 0), ["s-1 AC"]);
    let with_header = [("s1.c", "#include \"own.h\"\n"), ("own.h", RIGHT_C), ("s2.c", WRONG_C)];
    assert_eq!(pots(&with_header, 0), ["s1 AC", "s2 WA"]);
    let implementation = format!("#include \"own.h\"\n{}", RIGHT_C.replace("main", "go"));
    let with_module = [
        ("s1.c", "#include \"own.h\"\nint main(void) { go(); }"),
        ("own.h", "int go(void);"),
        ("own.c", &implementation),
        ("s2.c", WRONG_C),
    ];
    assert_eq!(pots(&with_module, 0), ["s1 AC", "s2 WA"]);
    let one_student = [("lab3/pots.c", RIGHT_C), ("report/report.pdf", "")];
    assert_eq!(table(&graded(&one_student, "--student s1 --problem pots", 0)), ["s1 pots AC"]);
}

#[test]
fn canvas_names_are_read() {
    let own_zip = zip(&[("project/pots.c", RIGHT_C)]);
    let files = [
        ("student_LATE_3414_901_find_a_way.c", GRID_C.as_bytes()),
        ("student_LATE_3414_902_pots.c", WRONG_C.as_bytes()),
        ("student_LATE_3414_1003_pots-1.c", RIGHT_C.as_bytes()),
        ("student_77_904_work.zip", &own_zip),
        ("学生_5_text.html", b""),
        ("LATE_anon_x7Qa1_905_poj-3414.c", WRONG_C.as_bytes()),
        ("two_student8_question_3_906_main.c", b"#include \"all.h\"\nint main(void) { run(); }"),
        ("two_student8_question_3_907_all-1.h", b"#include <stdio.h>\n#define run() puts(\"1 \\nFILL(1)\")\n"),
    ];
    let rows = graded(&files, "--problem pots", 2);
    let expected =
        ["anon x7Qa1 pots WA", "student 3414 pots AC", "student 77 pots AC", "two_student 8 pots AC", "学生 5 pots JE"];
    assert_eq!(table(&rows), expected);
    assert_has(&rows[1]["notes"], "latest attempt counts");
    assert_eq!((&rows[1]["delivery"]["late"], &rows[1]["delivery"]["attachment"]), (&true.into(), &"1003".into()));
}

#[test]
fn moodle_names_are_read() {
    let files = [
        ("Student One_11_assignsubmission_file/pots.c", RIGHT_C),
        ("Student One_12_assignsubmission_file_/pots.c", WRONG_C),
        ("Student Two_2612_assignsubmission_file_pots.c", RIGHT_C),
        ("Student Two_2612_assignsubmission_onlinetext/onlinetext.html", ""),
    ];
    assert_eq!(pots(&files, 0), ["Student One 11 AC", "Student One 12 WA", "Student Two 2612 AC"]);
}

#[test]
fn moodles_assignments_are_joined_and_its_sections_are_not() {
    let download = |program, people: &[&str]| {
        zip(&Vec::from_iter(people.iter().map(|who| (format!("{who}_assignsubmission_file/main.c"), program))))
    };
    let assignments =
        [("a.zip", download(RIGHT_C, &["s1_11", "s2_12"])), ("b.zip", download(GRID_C, &["s2_21", "s1_22"]))];
    let rows = graded(&assignments, "", 0);
    assert_eq!(columns(&rows, &["name", "verdict"]), ["s1 AC", "s1 AC", "s2 AC", "s2 AC"]);
    assert_eq!(rows[0]["delivery"]["known_as"].as_array().unwrap().len(), 2);

    let sections =
        [("a.zip", download(RIGHT_C, &["s1_11", "s2_12"])), ("b.zip", download(RIGHT_C, &["s1_21", "s3_22"]))];
    assert_eq!(pots(&sections, 0), ["s1 11 AC", "s1 21 AC", "s2 12 AC", "s3 22 AC"]);
    // Whether these two are one student cannot be told, so neither gets a zero.
    let rows = graded(&sections, "", 2);
    assert_eq!(columns(&rows[..4], &["verdict"]), ["JE", "AC", "JE", "AC"]);
    assert_has(&rows[0]["message"], "may be one student");
}

#[test]
fn the_latest_attempt_counts_on_blackboard_and_brightspace() {
    let blackboard = [
        ("Lab_3 Pots_a_one_poging_2025-03-14-09-26-53_first.c", WRONG_C),
        ("Lab_3 Pots_a_one_poging_2025-03-15-08-00-00_second.c", RIGHT_C),
        ("Lab_3 Pots_a_one_poging_2025-03-15-08-00-00.txt", "Naam: Student One (a_one)\r\nOpdracht: Lab_3\r\n"),
        ("Lab_3 Pots_b_one_poging_2025-03-15-10-00-00_main.c", RIGHT_C),
        ("Lab_3 Pots_b_one_poging_2025-03-16-10-00-00_main.c", WRONG_C),
        ("Lab_3 Pots_c_poging_2025-03-16-10-00-00.txt", ""),
    ];
    let rows = graded(&blackboard, "--problem pots", 0);
    assert_eq!(table(&rows), ["b_one b_one pots WA", "c c pots MISSING", "Student One a_one pots AC"]);
    assert_has(&rows[2]["notes"], "first.c is not judged");
    assert_eq!(rows[2]["delivery"]["time"], "2025-03-15T08:00:00");

    let brightspace = [
        ("11-62 - Student One - Jan 9, 2027 926 AM/pots.c", WRONG_C),
        ("11-62 - Student One - Jan 9, 2027 926 AM/find_a_way.c", GRID_C),
        ("11-62 - Student One - Jan 10, 2027 105 PM - main.c", RIGHT_C),
        ("index.html", ""),
    ];
    assert_eq!(both(&brightspace, 0), ["Student One 11 find-a-way AC", "Student One 11 pots AC"]);
}

#[test]
fn gradescopes_export_gives_a_row_for_each_submitter() {
    let metadata = "submission_7:\n  :submitters:\n  - {':name': Student One, ':sid': 701}\n  \
                    - {':name': Student Two, ':sid': '702'}\n";
    let files = [("export/submission_7/main.c", RIGHT_C), ("export/submission_metadata.yml", metadata)];
    assert_eq!(pots(&files, 0), ["Student One 701 AC", "Student Two 702 AC"]);
    let site = site_with(&[files[0], (files[1].0, "[")]);
    site.run("grade download").exits(2).complains("submission_metadata.yml: the students cannot be read");
}

#[test]
fn students_are_neither_merged_nor_split() {
    let numbered = [("cs_2024_1001_pots.c", RIGHT_C), ("cs_2024_1002_pots.c", WRONG_C)];
    assert_eq!(pots(&numbered, 0), ["cs_2024_1001 AC", "cs_2024_1002 WA"]);
    assert_eq!(pots(&[("s_2612_pots.c", RIGHT_C), ("s_POJ3414_pots.c", WRONG_C)], 0), ["s WA", "s_2612 AC"]);
    let unsure = [("s1_jugs.c", RIGHT_C), ("s1_maze.c", GRID_C)];
    assert_eq!(columns(&graded(&unsure, "", 2), &["verdict"]), ["JE", "AC", "AC", "JE"]);
    let numbered = [("a_1.c", RIGHT_C), ("a_2.c", GRID_C), ("b_maze.c", GRID_C), ("b_pots.c", RIGHT_C)];
    assert_eq!(columns(&graded(&numbered, "", 2), &["verdict"]).join(" "), "JE AC AC JE JE AC AC JE");
    let forms = [("E\u{301}le\u{300}ve_pots.c", RIGHT_C), ("élève_find_a_way.c", GRID_C)];
    assert_eq!(columns(&graded(&forms, "", 0), &["verdict"]), ["AC", "AC"]);

    let downloads = [
        ("am/a_1_7_pots.c", RIGHT_C),
        ("am/b_2_8_pots.c", RIGHT_C),
        ("pm/c_3_9_pots.c", WRONG_C),
        ("pm/d_4_10_pots", ""),
    ];
    assert_eq!(pots(&downloads, 0), ["a 1 AC", "b 2 AC", "c 3 WA", "d 4 MISSING"]);
    let sections = [("sec1/s1/pots.c", RIGHT_C), ("sec2/s1/pots.c", WRONG_C), ("sec2/s2/pots.c", RIGHT_C)];
    assert_eq!(pots(&sections, 0), ["s1 sec1/s1 AC", "s1 sec2/s1 WA", "s2 AC"]);
    let zips =
        [("pots.zip", zip(&[("s1.c", RIGHT_C)])), ("find-a-way.zip", zip(&[("s1.c", GRID_C), ("s2.c", GRID_C)]))];
    assert_eq!(pots(&zips, 0), ["s1 AC", "s2 MISSING"]);
}

#[test]
fn earlier_reports_are_not_students() {
    let site = site_with(&[("s1/pots.c", RIGHT_C), ("s2/pots.c", WRONG_C)]);
    let grade = "grade download --cases cases --problem pots";
    site.run(&format!("{grade} --feedback download/back --sources download/sorted --html download/all.html")).exits(0);
    site.run(&format!("{grade} --feedback download/back.zip")).exits(0);
    assert_eq!(table(&site.rows(grade, 0)), ["s1 pots AC", "s2 pots WA"]);
}

#[test]
fn a_download_without_submissions_is_an_error() {
    let site = site();
    site.write("class/README.md", "").write("broken.zip", "PK");
    site.run("grade class").exits(2).complains("no submissions");
    site.run("grade broken.zip").exits(2).complains("broken.zip: this is not a zip");
}
