//! What the teacher settles in the assignment file.

use super::{GRID_C, VAGUE_C, assert_has, site_with, table};
use crate::site::{RIGHT_C, Site, WRONG_C, columns};

const GRADE: &str = "grade download.zip --cases cases --assignment a.toml";

/// Adds to the assignment file the lines that a grading prints.
fn paste_printed_lines(site: &Site, grade: &str) {
    let printed = site.run(grade).exits(2).stdout;
    let is_for_pasting =
        |line: &&str| ["[students.", "files = ", "also = "].iter().any(|start| line.starts_with(start));
    let lines: Vec<_> = printed.lines().map(str::trim).filter(is_for_pasting).collect();
    site.write("a.toml", format!("{}\n{}\n", site.read("a.toml"), lines.join("\n")));
}

#[test]
fn the_printed_lines_settle_each_judge_error() {
    let site = site_with(&[
        ("Student \"One\"/pots.c", RIGHT_C),
        ("Student \"One\"/pots2.c", WRONG_C),
        ("Student \"One\"/find_a_way.c", GRID_C),
        ("Student \"One\"/find_a_way2.c", VAGUE_C),
        ("s2/main.c", VAGUE_C),
        ("s3/pots.cc+", RIGHT_C),
    ]);
    paste_printed_lines(site.write("a.toml", ""), GRADE);
    assert_eq!(columns(&site.rows(GRADE, 0), &["verdict"]), ["MISSING", "WA", "MISSING", "AC", "AC", "AC"]);
}

#[test]
fn with_a_roster_everyone_has_a_row_and_no_work_is_lost() {
    let site = site_with(&[("Student One/pots.c", RIGHT_C), ("Stdent Two/pots.c", RIGHT_C)]);
    site.write("roster.csv", "name,id\nStudent One,701\nStudent Two,702\nAbsent,703\n");
    site.write("a.toml", "roster = 'roster.csv'\n[problems.pots]\n");
    let expected =
        ["Absent 703 pots MISSING", "Stdent Two pots JE", "Student One 701 pots AC", "Student Two 702 pots MISSING"];
    assert_eq!(table(&site.rows(GRADE, 2)), expected);
    paste_printed_lines(&site, GRADE);
    let expected = ["Absent 703 pots MISSING", "Student One 701 pots AC", "Student Two 702 pots AC"];
    assert_eq!(table(&site.rows(GRADE, 0)), expected);

    site.write("mail/late.c", WRONG_C)
        .write("a.toml", site.read("a.toml") + "[students.703]\nfiles = { pots = 'mail/late.c' }");
    assert_eq!(columns(&site.rows(GRADE, 0)[..1], &["verdict", "source"]), ["WA mail/late.c"]);
}

#[test]
fn a_groups_program_is_each_members() {
    let site = site_with(&[("Team A_7_assignsubmission_file/pots.c", RIGHT_C)]);
    site.write("roster.csv", "name,group\ns1,Team A\ns2,Team A\ns3,Team B\n");
    let claim = |name| format!("[students.{name}]\nalso = ['Team A']\n");
    site.write("a.toml", format!("roster = 'roster.csv'\n[problems.pots]\n{}{}", claim("s1"), claim("s2")));
    assert_eq!(columns(&site.rows(GRADE, 0), &["name", "verdict"]), ["s1 AC", "s2 AC", "s3 MISSING"]);
}

#[test]
fn two_students_are_not_merged_by_a_name_in_the_roster() {
    let site =
        site_with(&[("s1_11_assignsubmission_file/pots.c", RIGHT_C), ("s1_12_assignsubmission_file/pots.c", WRONG_C)]);
    site.write("roster.csv", "name\ns1\n").write("a.toml", "roster = 'roster.csv'\n[problems.pots]\n");
    assert_eq!(table(&site.rows(GRADE, 2)), ["s1 pots MISSING", "s1 11 pots JE", "s1 12 pots JE"]);
}

#[test]
fn a_pattern_reads_an_unknown_platform() {
    let site = site_with(&[("U3414_R9_a.c", WRONG_C), ("U3414_R10_b.c", RIGHT_C), ("U7_R11_a.c", GRID_C)]);
    site.write("a.toml", r"pattern = '^U(?<id>\d+)_R(?<time>\d+)_'");
    assert_eq!(columns(&site.rows(GRADE, 2), &["id", "verdict"]), ["7 AC", "7 MISSING", "3414 JE", "3414 AC"]);
}

#[test]
fn an_unknown_student_or_path_is_refused_with_its_line() {
    let site = site_with(&[("student-1/pots.c", RIGHT_C), ("other/work.rar", "")]);
    let slips = [
        ("[students.studnet-1]", "there is no student `studnet-1`. Did you mean `student-1`?"),
        ("[students.student-1]\nalso = ['othre']", "nobody in the download is `othre`. Did you mean `other`?"),
        ("[students.student-1]\nfiles = { pots = 'student-1/pot.c' }", "Did you mean `student-1/pots.c`?"),
        ("[students.other]\nfiles = { pots = 'other/work.rar' }", "other/work.rar cannot be judged"),
    ];
    for (table, complaint) in slips {
        site.write("a.toml", format!("\n{table}"))
            .run(GRADE)
            .exits(2)
            .complains("a.toml: line 2: ")
            .complains(complaint);
    }
}

#[test]
fn a_student_of_the_roster_loses_nothing_to_a_claim_or_an_odd_name() {
    let site = site_with(&[("s1_pots.c", RIGHT_C), ("s1_maze.c", GRID_C)]);
    site.write("roster.csv", "name\ns1\ns2\n").write("a.toml", "roster = 'roster.csv'\n");
    let rows = site.rows(GRADE, 2);
    assert_eq!(table(&rows[..2]), ["s1 find-a-way JE", "s1 pots AC"]);
    assert_has(&rows[0]["message"], r#"[students.s1]\nalso = [\"s1_maze\"]"#);
    site.write("a.toml", site.read("a.toml") + "[students.s1]\nalso = ['s1_maze']\n[students.s2]\nalso = ['s1']\n");
    assert_eq!(columns(&site.rows(GRADE, 0), &["verdict"]), ["AC", "AC", "MISSING", "AC"]);
}
