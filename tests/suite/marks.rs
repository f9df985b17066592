//! `init`, points and corrections, and what a plagiarism checker gets.

use crate::site::{INPUT, RIGHT_C, Site, WRONG_C, columns, files_under, has};

const ASSIGNMENT: &str = "[problems.pots]\npoints = 30\ncases = 'cases'\n";

#[test]
fn init_writes_an_assignment_that_grades_and_a_handout_without_secrets() {
    let site = Site::new();
    site.copy("submissions/pots/AC/bfs.c", "class/s1/pots.c");
    for folder in ["lab", "other"] {
        site.run(&format!("init {folder} pots hdu2612")).exits(0);
    }
    site.run("grade class --assignment lab/assignment.toml --gradescope scope.json").exits(0).says("10/20");
    assert_eq!(site.json("scope.json")["score"], 10.0);
    site.shell("diff -r lab/cases other/cases").exits(1);

    let handout = files_under(site.path("lab/handout"));
    let names: Vec<_> =
        handout.iter().map(|path| path.strip_prefix(site.path("lab/handout")).unwrap().to_str().unwrap()).collect();
    let of_problem = |id: &str| ["sample/1.in", "sample/1.out", "statement.txt"].map(|name| format!("{id}/{name}"));
    assert_eq!(names, [&["README.txt".to_owned()][..], &of_problem("find-a-way"), &of_problem("pots")].concat());

    site.write("lab/assignment.toml", "# mine").run("init lab pots").exits(2).complains("replaces nothing");
    assert_eq!(site.read("lab/assignment.toml"), "# mine");
}

#[test]
fn a_correction_needs_no_judging_and_survives_a_regrade() {
    let site = Site::with_one_case();
    site.write("cases/two.in", "4 5 4").write("cases/three.in", "2 2 1").write("cases/sample/1.in", "2 2 1");
    site.write("class/s1/pots.c", RIGHT_C).write("class/s2/pots.rar", "?").write("a.toml", ASSIGNMENT);
    site.run("grade class --assignment a.toml --json saved.json")
        .exits(2)
        .says("20/30")
        .complains("s2 could not be judged");

    site.write(
        "a.toml",
        format!("{ASSIGNMENT}[students.S2]\npoints = {{ pots = 25 }}\ncomment = 'Shown in the lab.'\n"),
    );
    for command in ["report saved.json", "grade class"] {
        site.run(&format!("{command} --assignment a.toml --csv marks.csv --feedback notes")).exits(0);
        assert!(site.read("notes/s2.txt").starts_with("Feedback for s2\nPoints: 25 of 30\nShown in the lab.\n"));
        assert!(site.read("marks.csv").contains("s2,,pots,JE,,"));
        assert!(site.read("marks.csv").ends_with(",25,30,25,the teacher gave 25 points,Shown in the lab.\r\n"));
    }
    site.write("a.toml", format!("scoring = 'all'\n{ASSIGNMENT}"));
    assert_eq!(columns(&site.rows("report saved.json --assignment a.toml", 2), &["score"]), ["0.0", "null"]);
    assert_eq!(columns(&site.rows("grade class --assignment a.toml --scoring cases", 2), &["score"]), ["66.7", "null"]);
    for (change, key) in [("time_limit = 3", "time_limit"), ("[students.s2]\nfiles.pots = 's1/pots.c'", "files")] {
        site.write("a.toml", format!("{ASSIGNMENT}{change}"));
        site.run("report saved.json --assignment a.toml").exits(2).complains(&format!("not judged with this `{key}`"));
    }
    site.write("a.toml", format!("{ASSIGNMENT}[students.s11]\ncomment = ''\n"));
    site.run("report saved.json --assignment a.toml")
        .exits(2)
        .complains("a.toml: line 4")
        .complains("Did you mean `s1`?");
}

#[test]
fn a_problem_that_is_left_out_earns_nothing() {
    let site = Site::new();
    site.write("cases/pots/1.in", INPUT).write("cases/find-a-way/1.in", "2 2\nY@\n.M").write("work/pots.c", RIGHT_C);
    site.run("grade work --student s1 --cases cases --gradescope scope.json").exits(0);
    assert_eq!(site.json("scope.json")["score"], 50.0);
    site.write("cases/find-a-way/1.in", "2 2\nY@")
        .run("grade work --student s1 --cases cases")
        .exits(2)
        .complains("1.in: line");
}

#[test]
fn the_judged_sources_serve_an_appeal_and_a_plagiarism_checker() {
    let site = Site::with_one_case();
    site.copy("submissions/pots/AC/bfs.c", "class/s1/pots.c").copy("submissions/pots/AC/bfs.c", "class/s2/lab/mine.c");
    site.write("class/s3/pots.c", "#include \"all.h\"\nint main(void) { go(); }\n")
        .write("class/s3/all.h", WRONG_C.replace("main", "go"));
    let grade = "grade class --cases cases --problem pots --sources judged --feedback notes";
    site.run(grade).exits(0).says("identical programs for pots: s1, s2");
    assert!(!site.read("notes/s1.txt").contains("s2"));
    site.run("test pots judged/pots/s3/pots.c --cases cases").exits(1).says("WA 0 of 1");
    if has("copydetect") {
        site.shell("copydetect -t judged/pots -e c -a -O copies.html").exits(0);
        let page = site.read("copies.html");
        assert!(page.contains("s1/pots.c") && page.contains("mine.c") && page.contains("100.00%"));
    }

    site.shell("rm -r class/s2").exits(0);
    site.run(grade).exits(0);
    assert!(!site.path("judged/pots/s2").exists());
    site.write("judged/pots/s1/pots.c", "edited").run(grade).exits(2).complains("changed since it was written");
    site.run("grade class --cases cases --sources cases").exits(2).complains("new or empty folder");
}
