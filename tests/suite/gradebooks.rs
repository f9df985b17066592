//! A mock download and export of each platform, through to the filled file and the feedback zip.

use crate::site::{RIGHT_C, Site, WRONG_C, utf16, zip};
use std::fs;

const GRADE: &str = "grade download.zip --assignment assignment.toml --gradebook filled.csv";

/// The right program gets 3 of 4 cases, and so 7.5 points, and the wrong one 2.5.
fn site(download: &[(&str, &str)], export: impl AsRef<[u8]>, settings: &str) -> Site {
    let site = Site::new();
    for (number, input) in ["3 5 3", "4 5 4", "2 5 2", "2 2 1"].into_iter().enumerate() {
        site.write(&format!("cases/{number}.in"), input);
    }
    let assignment =
        format!("roster = 'export.csv'\ncolumn = 'Lab 3'\n[problems.pots]\npoints = 10\ncases = 'cases'\n{settings}");
    site.write("download.zip", zip(download)).write("export.csv", export).write("assignment.toml", assignment);
    site
}

fn names_in(site: &Site, path: &str) -> Vec<String> {
    let mut archive = zip::ZipArchive::new(fs::File::open(site.path(path)).unwrap()).unwrap();
    (0..archive.len())
        .map(|index| String::from_utf8(archive.by_index(index).unwrap().name_raw().to_vec()).unwrap())
        .collect()
}

fn canvas(cells: [&str; 5]) -> String {
    let [one, namesake, late, absent, excused] = cells;
    format!(
        "\u{feff}Student,ID,SIS Login ID,Section,Lab 2 (70),Lab 3 (71),Current Score\r\n    Points Possible,,,,10.00,10.00,(read only)\r\n\
         \"One, Student\",11,s1,A,9.50,{one},95\r\n\"One, Student\",12,s2,A,,{namesake},\r\n\"Two, Student\",13,s3,A,,{late},\r\n\
         \"Three, Student\",14,s4,A,,{absent},\r\n\"Four, Student\",15,s5,A,,{excused},\r\n"
    )
}

const FROM_CANVAS: [(&str, &str); 3] = [
    ("onestudent_11_901_pots.c", RIGHT_C),
    ("onestudent_12_902_pots.c", WRONG_C),
    ("twostudent_LATE_13_903_pots.c", RIGHT_C),
];

#[test]
fn canvas_gets_its_column_and_no_charge_by_a_guess() {
    let site = site(&FROM_CANVAS, canvas(["", "", "4.00", "", "EX"]), "[late]\npercent_per_day = 10\n");
    site.run(&format!("{GRADE} --feedback back.zip --json results.json"))
        .exits(2)
        .says("[students.13]")
        .says("days_late");
    assert_eq!(site.read("filled.csv"), canvas(["7.5", "2.5", "4.00", "0", "EX"]));
    let names = ["onestudent_11_901_feedback.txt", "onestudent_12_902_feedback.txt", "twostudent_13_903_feedback.txt"];
    assert_eq!(names_in(&site, "back.zip"), names);

    site.write("assignment.toml", site.read("assignment.toml") + "[students.s3]\ndays_late = 2\n");
    site.run("report results.json --assignment assignment.toml --gradebook filled.csv --feedback back.zip").exits(0);
    assert_eq!(site.read("filled.csv"), canvas(["7.5", "2.5", "6", "0", "EX"]));
}

#[test]
fn work_that_may_be_an_absent_students_costs_them_nothing() {
    for stray in ["somebody_99_904_pots.c", "teama_13_904_pots.c"] {
        let site = site(&[FROM_CANVAS[0], (stray, RIGHT_C)], canvas(["", "", "", "5", ""]), "");
        site.run(GRADE).exits(2).says("may be theirs");
        assert!(
            site.read("filled.csv").contains("11,s1,A,9.50,7.5,95\r\n")
                && site.read("filled.csv").contains("14,s4,A,,5,\r\n")
        );
    }
}

#[test]
fn a_groups_upload_gets_only_its_owners_feedback() {
    let members = "[students.11]\nalso = ['teama']\n[students.12]\nalso = ['teama']\ncomment = 'private'\n";
    let site = site(&[("teama_11_901_pots.c", RIGHT_C)], canvas([""; 5]), members);
    site.run(&format!("{GRADE} --feedback back.zip")).exits(0).complains("no feedback for");
    assert_eq!(site.read("filled.csv"), canvas(["7.5", "7.5", "0", "0", "0"]));
    let mut archive = zip::ZipArchive::new(fs::File::open(site.path("back.zip")).unwrap()).unwrap();
    let feedback = std::io::read_to_string(archive.by_name("teama_11_901_feedback.txt").unwrap()).unwrap();
    assert!(archive.len() == 1 && feedback.starts_with("Feedback for One, Student (11)"), "{feedback}");
}

#[test]
fn moodles_worksheet_is_filled_in_any_language() {
    let export = "ID;Vollständiger Name;E-Mail;Status;Gruppe;Bewertung;Bestbewertung;Änderbar;Abgabe;Bewertet;Kommentar\n\
        Teilnehmer/in51;Élève Un;s1@example.org;Abgegeben;Team A;;10,00;Ja;1. Januar 2027, 10:00;-;\n\
        Teilnehmer/in52;Student Two;s2@example.org;Abgegeben;Team B;;10,00;Ja;-;-;\n\
        Teilnehmer/in53;Student Three;s3@example.org;Abgegeben;Team B;;10,00;Ja;-;-;\n";
    // The group's number is also a participant's.
    let download =
        [("Élève Un_51_assignsubmission_file/pots.c", RIGHT_C), ("Team B_51_assignsubmission_file/pots.c", WRONG_C)];
    let site = site(&download, export, "[students.'s1@example.org']\ncomment = '<b>; \"good\"'\n");
    site.run(&format!("{GRADE} --feedback back.zip")).exits(0);
    let filled = site.read("filled.csv");
    let read = |text: &str| -> Vec<Vec<String>> {
        let mut table = csv::ReaderBuilder::new().delimiter(b';').from_reader(text.as_bytes());
        table.records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
    };
    for ((mut row, exported), points) in read(&filled).into_iter().zip(read(export)).zip(["7,5", "2,5", "2,5"]) {
        assert_eq!(std::mem::take(&mut row[5]), points);
        assert!(
            std::mem::take(&mut row[10]).starts_with(&format!("<pre>Points: {} of 10<br>", points.replace(',', ".")))
        );
        assert_eq!(row, exported);
    }
    assert!(filled.contains("&lt;b&gt;; &quot;good&quot;"), "{filled}");
    let folders = ["Student Three_53", "Student Two_52", "Élève Un_51"];
    assert_eq!(
        names_in(&site, "back.zip"),
        folders.map(|folder| format!("{folder}_assignsubmission_file/feedback.txt"))
    );
}

#[test]
fn blackboard_keeps_its_encoding_and_charges_by_the_time_in_the_names() {
    let table = |first: &str, second: &str| {
        utf16(&format!(
            "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t\"Lab 3 [Total Pts: 10 Score] |409\"\r\n\
             \"One\"\t\"Student\"\t\"s1\"\t\"s2\"\t\"{first}\"\r\n\"Two\"\t\"Student\"\t\"s2\"\t\"s1\"\t\"{second}\"\r\n"
        ))
    };
    let download = [
        ("Lab 3_s1_attempt_2027-01-02-23-59-00_pots.c", RIGHT_C),
        ("Lab 3_s2_attempt_2027-01-04-00-30-00_pots.c", RIGHT_C),
    ];
    let site = site(&download, table("Needs Grading", ""), "[late]\ndue = 2027-01-02T23:59:00\npercent_per_day = 10\n");
    site.run(GRADE).exits(0).says("2 days late");
    assert_eq!(fs::read(site.path("filled.csv")).unwrap(), table("7.5", "6"));
}

#[test]
fn brightspace_is_matched_by_name_and_only_where_that_is_unique() {
    let table = |first: &str| {
        format!(
            "OrgDefinedId,Last Name,First Name,Lab 3 Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n\
             #1002,One,Student,{first},#\n#1001,Two,Student,,#\n#1003,Two,Student,,#\n"
        )
    };
    let download = [
        ("1001-62 - Student One - Jan 9, 2027 926 AM/pots.c", RIGHT_C),
        ("1002-62 - Student Two - Jan 9, 2027 927 AM/pots.c", WRONG_C),
    ];
    let site = site(&download, table(""), "");
    site.run(GRADE).exits(2).complains("Student Two");
    assert_eq!(site.read("filled.csv"), table("7.5"));
}

#[test]
fn the_gradebook_replaces_only_its_own_output_and_is_never_partial() {
    let export = canvas([""; 5]);
    let site = site(&FROM_CANVAS, &export, "");
    for _ in 0..2 {
        site.run(GRADE).exits(0);
    }
    site.run(&GRADE.replace("filled.csv", "./export.csv")).exits(2).complains("already an input");
    site.write("filled.csv", export.replace("9.50", "8.00"))
        .run(GRADE)
        .exits(2)
        .complains("not filled in from this export");
    assert_eq!(site.read("export.csv"), export);
    site.run(&GRADE.replace("filled.csv", "part.csv --shard 1/2")).exits(2).complains("only shard 1/2");
    site.write("assignment.toml", site.read("assignment.toml").replace("Lab 3", "Lab"));
    site.run(GRADE).exits(2).complains("several columns start with `Lab`");
    site.write("export.csv", export.replace("Lab 3", "Lab 10"));
    site.write("assignment.toml", site.read("assignment.toml").replace("Lab", "Lab 1"));
    site.run(GRADE).exits(2).complains("no column `Lab 1`, only `Lab 10 (71)`");
}
