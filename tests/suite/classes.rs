//! Finding each student's programs in what a teacher is handed.

use crate::site::{RIGHT_C, Site, WRONG_C, columns, zip};
use serde_json::Value;

const GRID_C: &str = "int puts(const char *); int main(void) { puts(\"22\"); }";

fn site() -> Site {
    let site = Site::new();
    site.write("cases/pots/one.in", "3 5 3").write("cases/find-a-way/one.in", "2 2\nY@\n.M");
    site
}

/// Grades the files as a zip and as a folder, which must agree.
#[track_caller]
fn graded<C: AsRef<[u8]>>(files: &[(&str, C)], options: &str, code: i32) -> Vec<Value> {
    let site = site();
    site.write("download.zip", zip(files));
    files.iter().for_each(|(name, content)| _ = site.write(&format!("download/{name}"), content));
    let [zipped, unzipped] =
        ["download.zip", "download"].map(|path| site.rows(&format!("grade {path} --cases cases {options}"), code));
    assert_eq!(table(&zipped), table(&unzipped));
    zipped
}

fn table(rows: &[Value]) -> Vec<String> {
    columns(rows, &["name", "id", "problem", "verdict"]).iter().map(|row| row.replace(" null", "")).collect()
}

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
    assert_eq!(
        table(&graded(&files, "--problem poj3414", 0)),
        ["s1 pots AC", "s2 pots MISSING", "s3 pots WA", "s10 pots MISSING"]
    );
}

#[test]
fn other_layouts_are_understood() {
    let loose = [("s1_pots.c", RIGHT_C), ("findAWay-s1.c", GRID_C), ("2612_pots.c", WRONG_C)];
    assert_eq!(
        table(&graded(&loose, "", 0)),
        ["2612 find-a-way MISSING", "2612 pots WA", "s1 find-a-way AC", "s1 pots AC"]
    );
    let by_problem = [("pots/s1.c", RIGHT_C), ("find-a-way/s1/main.c", GRID_C)];
    assert_eq!(table(&graded(&by_problem, "", 0)), ["s1 find-a-way AC", "s1 pots AC"]);
    assert_eq!(table(&graded(&[("s1/pots.c", RIGHT_C)], "", 0)), ["s1 pots AC"]);
    assert_eq!(
        table(&graded(&[("Lab 3 pots/s1.c", RIGHT_C), ("Lab 3 pots/s2.c", WRONG_C)], "", 0)),
        ["s1 pots AC", "s2 pots WA"]
    );
    let clones =
        [("lab-3-submissions/lab-3-s-1/pots.c", RIGHT_C), ("lab-3-submissions/lab-3-s-1/.git/old_pots.c", WRONG_C)];
    assert_eq!(table(&graded(&clones, "", 0)), ["s-1 pots AC"]);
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
    ];
    let rows = graded(&files, "--problem pots", 0);
    assert_eq!(
        table(&rows),
        ["anon x7Qa1 pots WA", "student 3414 pots AC", "student 77 pots AC", "学生 5 pots MISSING"]
    );
    assert!(rows[1]["notes"].to_string().contains("latest attempt counts"));
}

#[test]
fn moodle_names_are_read() {
    let files = [
        ("Student One_11_assignsubmission_file/pots.c", RIGHT_C),
        ("Student One_12_assignsubmission_file_/pots.c", WRONG_C),
        ("Student Two_2612_assignsubmission_file_pots.c", RIGHT_C),
        ("Student Two_2612_assignsubmission_onlinetext/onlinetext.html", ""),
    ];
    assert_eq!(
        table(&graded(&files, "", 0)),
        ["Student One 11 pots AC", "Student One 12 pots WA", "Student Two 2612 pots AC"]
    );
}

#[test]
fn blackboard_names_are_read_and_the_latest_attempt_counts() {
    let files = [
        ("Lab_3 Pots_a_one_attempt_2025-03-14-09-26-53_first.c", WRONG_C),
        ("Lab_3 Pots_a_one_attempt_2025-03-15-08-00-00_second.c", RIGHT_C),
        ("Lab_3 Pots_a_one_attempt_2025-03-15-08-00-00.txt", "Name: Student One (a_one)\r\nAssignment: Lab_3\r\n"),
        ("Lab_3 Pots_b_one_attempt_2025-03-16-10-00-00_main.c", WRONG_C),
        ("Lab_3 Pots_c_attempt_2025-03-16-10-00-00.txt", ""),
    ];
    let rows = graded(&files, "", 0);
    assert_eq!(table(&rows), ["b_one b_one pots WA", "c c pots MISSING", "Student One a_one pots AC"]);
    assert!(rows[2]["notes"].to_string().contains("of 2 attempts"));
}

#[test]
fn a_zip_from_chinese_windows_keeps_its_names() {
    let site = site();
    let download = zip(&[("AAAAAA\\pots.c", RIGHT_C)]);
    let gbk = encoding_rs::GBK.encode("学生甲").0;
    site.write("download.zip", bstr::ByteSlice::replace(download.as_slice(), "AAAAAA", gbk));
    assert_eq!(table(&site.rows("grade download.zip --cases cases", 0)), ["学生甲 pots AC"]);
}

#[test]
fn doubt_is_a_judge_error_that_says_what_to_do_and_spares_the_others() {
    let bomb = zip(&(0..70).map(|number| (format!("{number}.h"), vec![b' '; 1 << 20])).collect::<Vec<_>>());
    let files = [
        ("bomb/work.zip", &bomb[..]),
        ("damaged/work.zip", b"not a zip"),
        ("fine/pots.c", RIGHT_C.as_bytes()),
        ("foreign/pots.rar", b""),
        ("huge/pots.c", &vec![b' '; 2 << 20]),
        ("rivals/pots.c", RIGHT_C.as_bytes()),
        ("rivals/pots_old.c", WRONG_C.as_bytes()),
        ("unnamed/main.c", RIGHT_C.as_bytes()),
    ];
    let rows = graded(&files, "", 2);
    let expected = ["JE null", "JE null", "AC 100.0", "JE null", "CE 0.0", "JE null", "JE null"];
    assert_eq!(columns(&rows, &["verdict", "score"]), expected);
    for (row, advice) in rows.iter().zip(["limit", "not a zip", "", "Unpack", "limit", "Keep one", "--problem"]) {
        assert!(row["message"].as_str().unwrap_or_default().contains(advice), "{row}");
    }
    assert_eq!(table(&graded(&[("s1/main.c", RIGHT_C), ("s2/main.c", RIGHT_C)], "", 2)), ["s1  JE", "s2  JE"]);
}

#[test]
fn nothing_leads_out_of_a_submission() {
    let site = site();
    site.write("class/honest/pots.c", RIGHT_C).write("class/borrower/pots.c", "#include \"../honest/pots.c\"\n");
    site.shell("mkdir class/linker; ln -s ../honest/pots.c class/linker/pots.c; ln -s ../honest class/linker/more")
        .exits(0);
    assert_eq!(
        table(&site.rows("grade class --cases cases", 0)),
        ["borrower pots CE", "honest pots AC", "linker pots MISSING"]
    );

    let outside = site.path("escaped/pots.c").display().to_string();
    site.write("slip.zip", zip(&[("../../escaped/pots.c", RIGHT_C), (&outside, RIGHT_C)]))
        .run("grade slip.zip --cases cases")
        .exits(0);
    assert!(!site.path("escaped").exists() && !site.path("tmp/escaped").exists());
}

#[test]
fn a_download_without_submissions_is_an_error() {
    let site = site();
    site.write("class/README.md", "").write("broken.zip", "PK");
    site.run("grade class").exits(2).complains("no submissions");
    site.run("grade broken.zip").exits(2).complains("broken.zip");
}

#[test]
fn students_are_neither_merged_nor_split() {
    let numbered = [("cs_2024_1001_pots.c", RIGHT_C), ("cs_2024_1002_pots.c", WRONG_C)];
    assert_eq!(table(&graded(&numbered, "", 0)), ["cs_2024_1001 pots AC", "cs_2024_1002 pots WA"]);
    let like_a_problem = [("s_2612_pots.c", RIGHT_C), ("s_POJ3414_pots.c", WRONG_C)];
    assert_eq!(table(&graded(&like_a_problem, "", 0)), ["s pots WA", "s_2612 pots AC"]);
    let two_folders = [("s1_pots/main.c", RIGHT_C), ("s1_find_a_way/main.c", GRID_C)];
    assert_eq!(table(&graded(&two_folders, "", 0)), ["s1 find-a-way AC", "s1 pots AC"]);

    let sections = [
        ("am/a_1_7_pots.c", RIGHT_C),
        ("am/b_2_8_pots.c", RIGHT_C),
        ("pm/c_3_9_pots.c", WRONG_C),
        ("pm/d_4_10_pots", ""),
    ];
    assert_eq!(table(&graded(&sections, "", 0)), ["a 1 pots AC", "b 2 pots AC", "c 3 pots WA", "d 4 pots MISSING"]);
    let zips =
        [("pots.zip", zip(&[("s1.c", RIGHT_C)])), ("find-a-way.zip", zip(&[("s1.c", GRID_C), ("s2.c", GRID_C)]))];
    assert_eq!(table(&graded(&zips, "--problem pots", 0)), ["s1 pots AC", "s2 pots MISSING"]);
    let one_student = [("lab3/pots.c", RIGHT_C), ("report/report.pdf", "")];
    assert_eq!(table(&graded(&one_student, "--student s1", 0)), ["s1 pots AC"]);
}

#[test]
fn an_earlier_or_unrelated_file_is_not_marked_in_place_of_the_latest() {
    let attempts = [
        ("Lab_s1_attempt_2025-03-14-09-26-53_pots.c", WRONG_C),
        ("Lab_s1_attempt_2025-03-15-09-26-53_main.c", RIGHT_C),
    ];
    assert_eq!(table(&graded(&attempts, "", 2)), ["s1 s1 pots JE"]);
    let files = [
        ("a_1_7_pots.c", WRONG_C),
        ("a_1_8_pots.rar", ""),
        ("b_2_9_hw-1.c", RIGHT_C),
        ("b_2_10_hw-2.c", GRID_C),
        ("c_3_11_pots.txt", RIGHT_C),
    ];
    assert_eq!(table(&graded(&files, "--problem pots", 2)), ["a 1 pots JE", "b 2 pots JE", "c 3 pots JE"]);
}
