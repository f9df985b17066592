//! Every failure message, as the binary prints it.

use crate::site::{Ran, Site, assert_snapshot, project};

const SAMPLE_LIST: &str = "FILL(2)\nPOUR(2,1)\nDROP(1)\nPOUR(2,1)\nFILL(2)\nPOUR(2,1)\n";

fn explained(problem: &str, examples: &[(&str, &str, &str)]) -> String {
    let site = Site::new();
    let explain = |(title, input, output): &(&str, &str, &str)| {
        site.write("case.in", input);
        format!("# {title}\n{}\n", site.pipe(&format!("check {problem} case.in -"), output).exits(1).stdout)
    };
    examples.iter().map(explain).collect()
}

#[test]
fn pots_failures_each_have_their_own_message() {
    let long = bfsjudge::solve("pots", "99 100 50").unwrap();
    let examples = [
        ("not a move", "3 5 4", "6\nFILL(2)\nPOUR(2,2)\nDROP(1)\n"),
        ("count disagrees", "3 5 4", &format!("7\n{SAMPLE_LIST}")),
        ("count missing", "3 5 4", SAMPLE_LIST),
        ("ends without C", "3 5 4", "3\nFILL(2)\nPOUR(2,1)\nDROP(1)\n"),
        ("goes past C", "3 5 3", "2\nFILL(1)\nDROP(1)\n"),
        ("not shortest", "3 5 4", &format!("7\n{}", SAMPLE_LIST.replace("DROP(1)", "DROP(1)\nDROP(1)"))),
        ("a long list is cut", "99 100 50", &long.replace("196", "197").replacen("DROP", "DROP(2)\nDROP", 1)),
        ("impossible where a list exists", "3 5 5", "impossible\n"),
        ("a list where none exists", "4 6 3", "1\nFILL(1)\n"),
        ("another word", "2 2 1", "-1\n"),
        ("negative count", "3 5 5", "-1\n"),
        ("letter case", "2 2 1", "Impossible\n"),
        ("letter case in a move", "3 5 5", "1\nFill(2)\n"),
        ("space in a move", "3 1 2", "2\nFILL(1)\nPOUR(1, 2)\n"),
        ("prompt", "3 5 5", "Enter A B C: 1\nFILL(2)\n"),
        ("debug line", "3 5 5", "1\nFILL(2)\nvisited 3 states\n"),
        ("text after impossible", "2 2 1", "impossible\nimpossible\n"),
        ("control characters", "3 5 5", "1\nFILL(2)\0\x1b[31m\n"),
        ("no-break space", "3 5 5", "1\u{a0}\nFILL(2)\n"),
        ("leading zero", "3 5 5", "01\nFILL(2)\n"),
        ("nothing", "3 5 5", " \n"),
    ];
    assert_snapshot("pots", &explained("pots", &examples));
}

#[test]
fn find_a_way_failures_each_have_their_own_message() {
    let read = |name: &str| std::fs::read_to_string(project(&format!("cases/find-a-way/{name}.in"))).unwrap();
    let (sample, maze) = (read("sample/statement"), read("worst-case/007-maze"));
    let examples = [
        ("wrong time", sample.as_str(), "66\n66\n66\n"),
        ("lines are those of the file", "\n\n2 2\nY@\n.M\n\n2 3\nYM@\n...\n", "22\n55\n"),
        ("missing answers", &sample, "66\n"),
        ("extra answers", &sample, "66\n88\n66\n66\n"),
        ("debug text", &sample, "66\nqueue size 4\n88\n66\n"),
        ("a decimal point", &sample, "66.0\n88.0\n66.0\n"),
        ("a large grid is cropped", &maze, "11\n"),
        ("a long diff is cut", &"2 2\nY@\n.M\n".repeat(500), &("22\n".repeat(100) + &"11\n".repeat(400))),
    ];
    assert_snapshot("find_a_way", &explained("find-a-way", &examples));
}

#[test]
fn bad_inputs_get_file_line_and_cause() {
    let pots = [
        "",
        "3 5",
        "3 5 four",
        "3 5 -4",
        "0 5 4",
        "3 5 4\n3 5 4",
        "3 2000000 4",
        "3 99999999999999999999 4",
        "3\0 \x005\0",
    ];
    let grids = [
        "",
        "2",
        "2 2\nY@",
        "2 2\nY@\n.M.",
        "2 2\nY@\nxM",
        "2 2\ny@\n.M",
        "2 2\nY@\n..",
        "2 2\nY@\nYM",
        "2 2\nY.\n.M",
        "2 3\nYM#\n.#@",
        "3 2\nY@\n.M\n2 2\nY@\n.M",
        "4000 4000\n",
        "2000000000 2000000000\n",
    ];
    let site = Site::new();
    let mut messages = String::new();
    for (problem, input) in
        pots.map(|input| ("pots", input)).into_iter().chain(grids.map(|input| ("find-a-way", input)))
    {
        site.write("bad.in", input);
        let ran = site.run(&format!("solve {problem} bad.in")).exits(2);
        assert_eq!(ran.stdout, "");
        site.run(&format!("validate {problem} bad.in")).exits(1).complains("bad.in: line ");
        messages += &format!("{problem} {input:?}\n{}\n", ran.stderr);
    }
    assert_snapshot("bad_inputs", &messages);
}

#[test]
fn a_failing_program_is_explained_briefly() {
    let site = Site::new();
    site.copy("submissions/pots/WA/one_way_round.c", "wrong.c").copy("submissions/pots/AC/bfs.c", "right.c");
    let stdout = site.run("test pots wrong.c").exits(1).stdout;
    assert_snapshot("test", stdout.split(" (at most").next().unwrap());
    assert_eq!(site.run("test pots right.c").exits(0).stdout.lines().count(), 1);
}

#[test]
fn colour_follows_the_terminal_and_no_color() {
    let site = Site::with_one_case();
    let is_coloured = |settings: &[(&str, &str)]| {
        Ran::of(site.judge("check pots cases/one.in -").envs(settings.iter().copied()), b"0")
            .exits(1)
            .stdout
            .contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}
