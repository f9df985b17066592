//! The cache and shards: less work, and the same marks.

use crate::interrupts::wait_until;
use crate::site::{INPUT, RIGHT_C, Site, WRONG_C, columns, files_under, has};
use std::process::Stdio;

const MARKS: &[&str] = &["name", "verdict", "score"];

/// Programs that log each run, which they can do because they run unconfined.
fn logging_class(students: usize) -> Site {
    let site = Site::with_one_case();
    (0..students).for_each(|number| add_student(&site, number));
    site
}

fn add_student(site: &Site, number: usize) {
    let log = format!("fputc('x', fopen(\"{}\", \"a\")); /* {number} */ puts(", site.path("log").display());
    site.write(&format!("class/s{number}/pots.c"), [RIGHT_C, WRONG_C][number % 2].replace("puts(", &log));
}

/// The marks, and how many runs it took. They are read from the CSV, for which no diagnosis runs a program.
fn grade(site: &Site, options: &str) -> (Vec<String>, usize) {
    site.write("log", "").run(&format!("grade class --cases cases --no-sandbox --csv graded.csv {options}")).exits(0);
    let rows = csv::Reader::from_path(site.path("graded.csv")).unwrap().into_records().map(Result::unwrap);
    let mark = |row: csv::StringRecord| format!("{} {} {:.1}", &row[0], &row[3], row[4].parse::<f64>().unwrap());
    (rows.map(mark).collect(), site.read("log").len())
}

#[test]
fn only_new_work_is_done() {
    let site = logging_class(3);
    let (marks, runs) = grade(&site, "");
    assert_eq!(runs, 3);
    assert_eq!(grade(&site, ""), (marks.clone(), 0));
    assert_eq!(grade(&site, "--fresh"), (marks, 3));
    assert_eq!(grade(&site, "--time-limit 2s").1, 3);
    add_student(&site, 3);
    site.shell("cp -r class/s3 class/twin").exits(0);
    assert_eq!(grade(&site, "").1, 1);
    site.write("cases/two.in", "2 2 1");
    assert_eq!(grade(&site, "").1, 4);
    assert_eq!(columns(&site.rows("grade class --cases cases", 0), &["verdict"]), ["RE"; 5]);
}

#[test]
fn a_changed_header_or_compiler_is_judged_again() {
    let site = Site::with_one_case();
    site.write("class/s1/pots.c", format!("#include \"say.h\"\n{}", RIGHT_C.replace("puts", "SAY")))
        .write("class/s1/say.h", "#define SAY puts");
    site.write(
        "my.toml",
        format!("[languages.c]\ncompile = '{} -o program {{sources}}'\n", site.path("compiler").display()),
    );
    site.write("compiler", "#!/bin/sh\nexec cc \"$@\"\n").shell("chmod +x compiler").exits(0);
    let verdict = || columns(&site.rows("grade class --cases cases --config my.toml", 0), &["verdict"]).remove(0);
    assert_eq!(verdict(), "AC");
    site.write("class/s1/say.h", "#define SAY SILENT");
    assert_eq!(verdict(), "CE");
    site.write("compiler", "#!/bin/sh\nexec cc -DSILENT=perror \"$@\"\n");
    assert_eq!(verdict(), "WA");
}

#[test]
fn an_installed_header_is_seen_to_come_and_change() {
    let site = Site::with_one_case();
    let folder = site.path("course").display().to_string();
    let config = format!("[languages.c]\ncompile = 'cc -I{folder} -o program {{sources}}'\nread = ['{folder}']\n");
    site.write("config/bfsjudge/config.toml", config)
        .write("class/s1/pots.c", format!("#include <say.h>\n{}", RIGHT_C.replace("puts", "SAY")));
    let verdict = || columns(&site.rows("grade class --cases cases", 0), &["verdict"]).remove(0);
    assert_eq!(verdict(), "CE");
    site.write("course/say.h", "#include <deep/say.h>").write("course/deep/say.h", "#define SAY puts");
    assert_eq!(verdict(), "AC");
    site.write("course/deep/say.h", "#define SAY atoi");
    assert_eq!(verdict(), "WA");
}

#[test]
fn an_installed_package_is_seen_to_come_and_change() {
    if !has("python3") {
        return;
    }
    let site = Site::with_one_case();
    site.write("class/s1/pots.py", "import course\nprint(course.ANSWER)");
    site.shell("python3 -m venv --without-pip venv").exits(0);
    let grade_after = |change: &str| {
        let grade = "PATH=$PWD/venv/bin:$PATH bfsjudge grade class --cases cases";
        site.shell(&format!("(cd venv/lib/python*/site-packages; {change}); {grade}")).exits(0)
    };
    grade_after(":").says("1 RE");
    grade_after(
        "mkdir course other; echo 'from other.deep import *' > course/__init__.py; echo ANSWER = 0 > other/deep.py",
    )
    .says("1 WA");
    grade_after("echo \"ANSWER = '1 FILL(1)'\" > other/deep.py").says("1 AC");
    grade_after(":").complains("0 runs made");
}

#[test]
fn a_fresh_run_keeps_all_that_it_finds() {
    let site = logging_class(1);
    // The results of a slow program are saved more than once.
    site.write(
        "class/s0/pots.c",
        site.read("class/s0/pots.c").replace("puts(", "int sleep(int); if (getchar() == '2') sleep(2); puts("),
    );
    site.write("cases/a.in", "2 2 2").write("cases/z.in", "1 1 1");
    assert_eq!(grade(&site, "--fresh --jobs 1").1, 3);
    assert_eq!(grade(&site, "").1, 0);
}

#[test]
fn a_judge_error_is_never_cached() {
    let site = logging_class(1);
    site.write("cases/one.out", "impossible").rows("grade class --cases cases --no-sandbox", 2);
    site.run("answers pots cases --force").exits(0);
    assert_eq!(grade(&site, ""), (vec!["s0 AC 100.0".to_owned()], 1));
}

#[test]
fn damaged_or_swapped_entries_are_not_believed() {
    let site = logging_class(4);
    let (marks, _) = grade(&site, "");
    let damages: [fn(&mut [Vec<u8>]); 3] = [
        |entries| entries.iter_mut().for_each(|entry| entry.truncate(entry.len() / 2)),
        |entries| entries.iter_mut().for_each(|entry| *entry = bstr::ByteSlice::replace(entry.as_slice(), "WA", "AC")),
        |entries| entries.rotate_left(1),
    ];
    for damage in damages {
        let paths = files_under(site.path("cache"));
        let mut entries: Vec<_> = paths.iter().map(|path| std::fs::read(path).unwrap()).collect();
        damage(&mut entries);
        paths.iter().zip(entries).for_each(|(path, entry)| std::fs::write(path, entry).unwrap());
        assert_eq!(grade(&site, "").0, marks);
    }
}

#[test]
fn the_cache_has_a_size_bound() {
    let site = logging_class(1);
    let old = std::fs::File::create(site.write("cache/bfsjudge/old", "").path("cache/bfsjudge/old")).unwrap();
    old.set_len(512 << 20).unwrap();
    old.set_modified(std::time::UNIX_EPOCH).unwrap();
    grade(&site, "");
    assert!(!site.path("cache/bfsjudge/old").exists());
    assert_eq!(grade(&site, "").1, 0);
}

#[test]
fn a_killed_or_doubled_run_gives_the_same_marks() {
    let site = logging_class(30);
    let start = || {
        site.judge("grade class --cases cases --no-sandbox")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    let mut killed = start();
    wait_until(|| site.path("log").exists() && site.read("log").len() >= 10);
    killed.kill().unwrap();
    killed.wait().unwrap();
    let mut rival = start();
    let (marks, _) = grade(&site, "");
    assert!(rival.wait().unwrap().success());
    assert_eq!(marks, grade(&site, "--fresh").0);
}

#[test]
fn shards_merge_into_the_whole_class_and_only_so() {
    let site = logging_class(3);
    let whole = grade(&site, "").0;
    let part = |name: &str, options: &str| {
        site.run(&format!("grade class --cases cases --no-sandbox {options} --json {name}")).exits(0)
    };
    (1..=4).for_each(|number| _ = part(&number.to_string(), &format!("--shard {number}/4")));
    assert_eq!(columns(&site.rows("report 4 2 3 1", 0), MARKS), whole);
    site.run("report 1 2 4 --csv marks.csv").exits(2).complains("shard 3/4");
    assert!(!site.path("marks.csv").exists());
    site.run("report 1 2 3 4 4").exits(2).complains("overlap");
    part("whole", "");
    site.run("report whole 1").exits(2).complains("overlap");
    part("slower", "--shard 3/4 --time-limit 2s");
    site.run("report 1 2 slower 4").exits(2).complains("different limits");
    site.write("cases/two.in", INPUT);
    part("more", "--shard 3/4");
    site.run("report 1 2 more 4").exits(2).complains("different cases");
    add_student(&site, 9);
    part("later", "--shard 3/4");
    site.run("report 1 2 later 4").exits(2).complains("one class");
}
