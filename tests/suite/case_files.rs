//! Case files: how they are found, read, validated, answered and generated.

use crate::site::{ANSWER, INPUT, RIGHT_C, Site, columns, files_under, project, utf16, zip};
use std::os::unix::fs::symlink;

fn case_names(site: &Site, folder: &str) -> Vec<String> {
    site.write("right.c", RIGHT_C);
    columns(site.rows(&format!("test pots right.c --cases {folder}"), 0)[0]["cases"].as_array().unwrap(), &["name"])
}

fn as_people_save(text: &str) -> Vec<Vec<u8>> {
    let big_endian = utf16(text).chunks(2).flat_map(|unit| [unit[1], unit[0]]).collect();
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        format!("\n\n{}", text.replace('\n', " \t\n\n  ")),
        text.replace(' ', "\u{a0}").replace('\n', "\u{3000}\n"),
        text.trim_end().to_owned(),
    ];
    texts.map(String::into_bytes).into_iter().chain([utf16(&text.replace('\n', "\r\n")), big_endian]).collect()
}

#[test]
fn a_file_gives_the_same_result_however_it_was_saved() {
    for (problem, program) in [("pots", "bfs.c"), ("find-a-way", "getchar.c")] {
        let site = Site::new();
        site.copy(&format!("cases/{problem}/sample"), "clean")
            .copy(&format!("submissions/{problem}/AC/{program}"), "right.c");
        let [input, answer] = ["in", "out"].map(|extension| site.read(&format!("clean/statement.{extension}")));
        for (number, (saved_input, saved_answer)) in
            as_people_save(&input).iter().zip(as_people_save(&answer)).enumerate()
        {
            site.write(&format!("saved/{number}.in"), saved_input).write(&format!("saved/{number}.out"), saved_answer);
            assert_eq!(site.pipe(&format!("solve {problem}"), saved_input).exits(0).stdout, answer);
        }
        site.run(&format!("validate {problem} saved")).exits(0);
        site.run(&format!("test {problem} right.c --cases saved")).exits(0).says("8 of 8");
    }
}

#[test]
fn every_naming_convention_is_found_checked_and_followed() {
    let conventions = [
        ("a.in", "a.out", "b.in", "b.out"),
        ("secret/a.in", "secret/a.ans", "secret/b.in", "secret/b.ans"),
        ("tests/01", "tests/01.a", "tests/02", "tests/02.a"),
        ("input/input00.txt", "output/output00.txt", "input/input01.txt", "output/output01.txt"),
        ("in/a.in", "out/a.out", "in/b.in", "out/b.out"),
        ("in/a.txt", "out/a.txt", "in/b.txt", "out/b.txt"),
        ("INPUT1.TXT", "Output1.txt", "input2.txt", "output2.txt"),
        ("a1.IN", "A1.ANS", "a2.IN", "a2.ANS"),
        ("a.in1", "a.ou1", "a.in2", "a.ou2"),
        ("a.in1", "a.out1", "a.in2", "a.out2"),
        ("1.in.txt", "1.out.txt", "2.in.txt", "2.out.txt"),
        ("第 一 组/题 1.in", "第 一 组/题 1.out", "第 一 组/题 2.in", "第 一 组/题 2.out"),
    ];
    for (input, answer, second_input, second_answer) in conventions {
        let site = Site::new();
        let write = |name: &str, content: &str| _ = site.write(&format!("cases/{name}"), content);
        [".DS_Store", "README", "README.txt", "notes.md", "__MACOSX/._a.in", "a.in~"]
            .into_iter()
            .for_each(|name| write(name, "litter"));
        [input, second_input].into_iter().for_each(|name| write(name, INPUT));
        write(answer, "impossible");
        site.run("answers pots cases").exits(2).complains(answer);
        assert_eq!(site.read(&format!("cases/{second_answer}")), ANSWER);
        write(answer, ANSWER);
        assert_eq!(case_names(&site, "cases").len(), 2, "{input}");
    }
}

#[test]
fn cases_run_in_natural_order_and_link_loops_end() {
    let site = Site::new();
    site.write("cases/10.in", INPUT)
        .write("cases/2.in", INPUT)
        .write("cases/B/1.in", INPUT)
        .write("cases/a/1.in", INPUT);
    symlink("..", site.path("cases/a/loop")).unwrap();
    symlink("self", site.path("cases/self")).unwrap();
    assert_eq!(case_names(&site, "cases"), ["2", "10", "a/1", "B/1"]);
}

#[test]
fn a_doubtful_folder_is_an_error_and_never_a_pass() {
    let site = Site::new();
    site.write("right.c", RIGHT_C).write("empty/README", "").write("orphan/1.in", INPUT).write("orphan/2.out", ANSWER);
    site.write("twins/1.in", INPUT).write("twins/1.IN", INPUT).write("large/1.in", "101 5 101");
    site.write("broken/1.in", INPUT);
    symlink("nowhere", site.path("broken/2.in")).unwrap();
    let refusals = [
        ("empty", "no cases"),
        ("orphan", "2.out"),
        ("twins", "same case"),
        ("large", "--beyond-statement"),
        ("broken", "2.in"),
        ("absent", "absent"),
    ];
    for (folder, cause) in refusals {
        site.run(&format!("test pots right.c --cases {folder}")).exits(2).complains(cause);
    }
    site.run("test pots right.c --cases large --beyond-statement").exits(0);
    site.run("validate pots large").exits(1).complains("1 to 100");
}

#[test]
fn a_stale_expected_file_is_a_judge_error_that_names_it() {
    let site = Site::with_one_case();
    site.write("cases/one.out", "impossible").write("right.c", RIGHT_C);
    let rows = site.rows("test pots right.c --cases cases", 2);
    assert_eq!(columns(&rows, &["verdict", "score"]), ["JE null"]);
    assert!(rows[0]["cases"][0]["message"].as_str().unwrap().contains("one.out"));
}

#[test]
fn answers_replaces_only_what_is_wrong_and_only_by_force() {
    let site = Site::new();
    site.write("c/tie.in", "7 7 7")
        .write("c/tie.out", "1 FILL(2)")
        .write("c/stale.in", INPUT)
        .write("c/stale.out", "0")
        .write("c/new.in", INPUT);
    site.run("answers pots c")
        .exits(2)
        .says("wrote c/new.out")
        .says("left c/stale.out")
        .says("left c/tie.out")
        .complains("--force");
    assert_eq!(site.read("c/stale.out"), "0");
    site.run("answers pots c --force").exits(0).says("replaced c/stale.out");
    assert_eq!([site.read("c/stale.out"), site.read("c/tie.out")], [ANSWER, "1 FILL(2)"]);
}

#[test]
fn ready_made_outputs_are_judged() {
    let site = Site::new();
    for name in ["g/right", "g/flat", "g/wrong", "g/absent"] {
        site.write(&format!("cases/{name}.in"), INPUT);
    }
    site.write("out/g/right.out", utf16(ANSWER)).write("out/FLAT.OUT", ANSWER).write("out/g/wrong.out", "0");
    let rows = site.rows("test pots --outputs out --cases cases", 1);
    assert_eq!(
        columns(rows[0]["cases"].as_array().unwrap(), &["name", "verdict"]),
        ["g/absent WA", "g/flat AC", "g/right AC", "g/wrong WA"]
    );
}

#[test]
fn the_solver_goes_past_the_statement_up_to_its_own_limits() {
    let site = Site::new();
    let answer = site.pipe("solve pots", "999999 1000000 500000").exits(0).stdout;
    assert_eq!(answer.lines().next(), Some("1999996"));
    let row = |first: char, last: char| format!("{first}{}{last}\n", ".".repeat(3998));
    let grid = format!("4000 4000\n{}{}{}", row('Y', 'M'), row('.', '.').repeat(3998), row('.', '@'));
    assert_eq!(site.pipe("solve find-a-way", grid).exits(0).stdout, format!("{}\n", 11 * 3 * 3999));
    std::fs::File::create(site.path("huge.in")).unwrap().set_len(1 << 30).unwrap();
    site.run("validate pots huge.in").exits(2).complains("limit of 256.0 MiB");
    site.pipe("solve find-a-way", ".".repeat(2 << 20)).exits(2).complains("longer than the limit");
}

#[test]
fn solve_answers_each_grid_before_the_input_ends() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;
    let site = Site::new();
    let mut solver = site
        .judge("solve find-a-way")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut input, mut answers) =
        (solver.stdin.take().unwrap(), BufReader::new(solver.stdout.take().unwrap()).lines());
    input.write_all(b"2 2\nY@\n.M\n").unwrap();
    assert_eq!(answers.next().unwrap().unwrap(), "22");
    input.write_all(b"2 3\nYM#\n.#@\n").unwrap();
    assert!(answers.next().is_none());
    assert_eq!(solver.wait().unwrap().code(), Some(2));
}

#[test]
fn the_bundled_cases_are_legal_answered_and_as_generated() {
    let site = Site::new();
    let generated = [
        ("pots", "varied", "full", 13),
        ("find-a-way", "varied", "small", 24),
        ("find-a-way", "worst-case", "full", 24),
    ];
    for (problem, group, size, count) in generated {
        site.run(&format!("generate {problem} {problem}/{group} --seed 1 --size {size} --count {count}")).exits(0);
        for bundled in files_under(project(&format!("cases/{problem}/{group}"))) {
            let made = format!("{problem}/{group}/{}", bundled.file_name().unwrap().display());
            assert!(site.read(&made) == std::fs::read_to_string(&bundled).unwrap(), "{made}");
        }
    }
    site.copy("cases", "bundled");
    for problem in ["pots", "find-a-way"] {
        site.run(&format!("answers {problem} bundled")).exits(0).says("\n0 written");
    }
    let bytes: u64 = files_under(project("cases")).iter().map(|file| file.metadata().unwrap().len()).sum();
    assert!(bytes < 3_000_000);
}

#[test]
fn generate_writes_exactly_so_many_and_replaces_nothing() {
    for problem in ["pots", "find-a-way"] {
        let site = Site::new();
        site.run(&format!("generate {problem} made --seed 5 --count 170")).exits(0);
        site.run(&format!("validate {problem} made")).exits(0).says("170 of 170");
        site.shell(&format!("cp -r made kept; bfsjudge generate {problem} made --seed 5 --count 170")).exits(0);
        site.run(&format!("generate {problem} made --seed 6 --count 200")).exits(2).complains("left alone");
        site.shell("diff -r made kept").exits(0);
    }
}

#[test]
fn generate_draws_a_seed_and_says_which() {
    let site = Site::new();
    let [seed, other] = ["one", "other"].map(|folder| {
        let ran = site.run(&format!("generate pots {folder} --count 9")).exits(0);
        ran.stdout.split_once("--seed ").unwrap().1.trim().to_owned()
    });
    assert_ne!(seed, other);
    site.shell(&format!("bfsjudge generate pots again --count 9 --seed {seed}; diff -r one again")).exits(0);
}

#[test]
fn a_zip_serves_as_a_folder_of_cases() {
    let site = Site::new();
    site.write("exam.zip", zip(&[("exam/pots/sample/1.in", INPUT), ("exam/find-a-way/1.in", "2 2\nY@\n.M")]));
    assert_eq!(case_names(&site, "exam.zip"), ["sample/1"]);
    site.run("validate find-a-way exam.zip").exits(0).says("1 of 1");
    site.write("bad.zip", zip(&[("pots/1.in", "3 5"), ("find-a-way/1.in", "2 2\nY@\n.M")]));
    site.write("class/s1/pots.c", RIGHT_C);
    for command in ["test pots right.c --cases", "grade class --cases"] {
        site.run(&format!("{command} bad.zip")).exits(2).complains("bad.zip/pots/1.in: line 1");
    }
    site.run("validate pots bad.zip").exits(1).complains("bad.zip/pots/1.in: line 1");
}

#[test]
fn one_input_may_be_named_like_an_answer() {
    let site = Site::new();
    for name in ["case.a.txt", "case.out", "a.ans.TXT"] {
        site.write(name, INPUT).run(&format!("validate pots {name}")).exits(0).says("1 of 1");
    }
}

#[test]
fn no_case_is_left_out_silently() {
    let site = Site::new();
    site.write("c/POJ3414/a.in", INPUT).write("c/hdu2612/a.in", "2 2\nY@\n.M");
    assert_eq!(case_names(&site, "c"), ["a"]);
    site.write("c/extra/b.in", INPUT).write("c/extra/2.txt", INPUT);
    assert_eq!(case_names(&site, "c"), ["extra/b", "POJ3414/a"]);
    site.run("validate pots c").exits(0).complains("left out 1 file, such as c/extra/2.txt");
    site.write("input1.txt", INPUT)
        .write("output1.txt", "0")
        .run("test pots right.c --cases input1.txt")
        .exits(2)
        .complains("output1.txt");
    site.write("c/extra/b.ans", ANSWER).run("test pots --outputs c --cases c").exits(2).complains("no outputs");
}
