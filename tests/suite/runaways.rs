//! Programs that never end cost little, and what is saved on them changes no mark.

use crate::site::{INPUT, RIGHT_C, Site};
use serde_json::Value;

const LIMIT: &str = "--time-limit 100ms";
const ENDLESS: &str = "9 5 9\n";
const NEARLY_IN_TIME: &str = "8 5 8\n";

/// One student, whose program is right but for its speed on the inputs above. A case with `!` is endless.
fn site_with(cases: &str) -> Site {
    let site = Site::new();
    for name in cases.split(' ') {
        let input = if name.starts_with('!') { ENDLESS } else { INPUT };
        site.write(&format!("cases/{}.in", name.trim_start_matches('!')), input);
    }
    let delay = "int c = getchar(); while (c == '9' || (c == '8' && clock() < CLOCKS_PER_SEC / 8)) clock(); puts(";
    site.write("class/s1.c", format!("#include <time.h>\n{}", RIGHT_C.replace("puts(", delay)));
    site
}

fn row(site: &Site, options: &str) -> Value {
    site.rows(&format!("grade class --problem pots --cases cases {LIMIT} {options}"), 0).remove(0)
}

/// The verdicts, with `-` for a case that was not run.
fn verdicts(row: &Value) -> String {
    let cases = row["cases"].as_array().unwrap().iter();
    let verdicts = cases.map(|case| if case["not_run"] == true { "-" } else { case["verdict"].as_str().unwrap() });
    verdicts.collect::<Vec<_>>().join(" ")
}

#[test]
fn giving_up_is_the_same_at_any_number_of_jobs_and_from_the_cache() {
    let site = site_with("1 !2 3 !4 5 !6 7");
    for options in ["--jobs 1 --fresh", "--jobs 7 --fresh", ""] {
        assert_eq!(verdicts(&row(&site, &format!("--give-up-after 2 {options}"))), "AC TLE AC TLE - - -");
    }
    assert_eq!(verdicts(&row(&site, "")), "AC TLE AC TLE AC TLE AC");
    assert_eq!(verdicts(&row(&site, "--give-up-after 1")), "AC TLE - - - - -");
    site.run(&format!("test pots class/s1.c --cases cases {LIMIT} --give-up-after 1")).exits(1).says("not run");
    site.run("test pots class/s1.c --give-up-after 0").exits(2).complains("--give-up-after");
}

#[test]
fn cases_that_cannot_change_the_mark_are_not_run() {
    let site = site_with("a/1 !a/2 a/3 b/1 b/2 !sample/1 sample/2 z/1");
    for jobs in [1, 8] {
        let by_groups = row(&site, &format!("--scoring groups --fresh --jobs {jobs}"));
        assert_eq!(verdicts(&by_groups), "AC TLE - AC AC TLE - AC");
        assert_eq!(by_groups["score"], 66.7);
    }
    let whole = row(&site, "--scoring all --fresh");
    assert_eq!(verdicts(&whole), "AC TLE - - - - - -");
    assert_eq!(whole["score"], 0.0);
}

/// Makes each run add `mark`, a C expression, to a log, which it can do because it runs unconfined.
fn log_runs(site: &Site, program: &str, mark: &str) {
    let log = site.path("log");
    let entry = format!("FILE *log = fopen(\"{}\", \"a\"); fputc({mark}, log); fclose(log); while (", log.display());
    site.write(program, site.read(program).replacen("while (", &entry, 1));
}

/// With no report, so that there are no runs for a diagnosis.
fn logged_runs(site: &Site) -> String {
    site.run(&format!("grade class --problem pots --cases cases {LIMIT} --no-sandbox --jobs 1")).exits(0);
    site.read("log")
}

#[test]
fn a_runaway_goes_last_and_is_repeated_only_once() {
    let site = site_with("!1");
    // Equal inputs would share one recorded run.
    site.write("cases/2.in", "9 6 9\n").write("cases/3.in", "9 7 9\n");
    site.write("class/s2.c", site.read("class/s1.c").replace("c == '9'", "0"));
    log_runs(&site, "class/s1.c", "'r'");
    log_runs(&site, "class/s2.c", "'q'");
    assert_eq!(logged_runs(&site), "rrqqqrr");
}

#[test]
fn a_time_out_that_was_cut_short_is_repeated_if_the_program_can_finish() {
    let site = site_with("!1 2 3");
    site.write("cases/2.in", NEARLY_IN_TIME);
    log_runs(&site, "class/s1.c", "c");
    assert_eq!(logged_runs(&site), "998388");
    let row = row(&site, "--no-sandbox");
    assert_eq!(verdicts(&row), "TLE TLE AC");
    assert!(row["teacher_notes"].to_string().contains("1 time-out ended within 1.5 times the time limit (2 took"));
}

#[test]
fn only_the_teacher_is_told_of_a_near_time_out() {
    let site = site_with("!1 2");
    assert!(row(&site, "")["teacher_notes"].is_null());
    site.write("cases/1.in", NEARLY_IN_TIME);
    for _ in ["run", "recalled"] {
        assert!(row(&site, "--feedback feedback")["teacher_notes"].to_string().contains("1.5 times"));
        assert!(!site.read("feedback/s1.txt").contains("1.5 times"));
    }
}
