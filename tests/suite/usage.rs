//! Help, mistakes on the command line, and pipes.

use crate::site::{ANSWER, Site};

#[test]
fn every_command_has_an_example_and_a_completion() {
    let site = Site::new();
    let help = site.run("--help").exits(0).stdout;
    let listed = help.split_once("Commands:\n").unwrap().1.split_once("  help ").unwrap().0;
    let commands: Vec<_> = listed.lines().filter_map(|line| line.split_whitespace().next()).collect();
    assert_eq!(commands.len(), 13);
    let completions = site.run("completions bash").exits(0).says("find-a-way").stdout;
    for command in commands {
        site.run(&format!("{command} --help")).exits(0).says("Example").says(&format!(" bfsjudge {command}"));
        assert!(completions.contains(command));
    }
}

#[test]
fn a_slip_gets_a_suggestion() {
    let site = Site::with_one_case();
    site.write("one.out", ANSWER);
    let slips = [
        ("solve post", "Did you mean `pots`?"),
        ("check fnd-a-way a b", "Did you mean `find-a-way`?"),
        ("test solution.cpp pots", "comes first"),
        ("check pots one.out cases/one.in", "swapped"),
        ("grade pots cases", "--problem pots"),
        ("test pots cases", "use `grade`"),
        ("test pots a.c --memory-limit 64", "64MiB"),
        ("test pots a.c --time-limit 0", "1.5s"),
        ("grade cases --shard 0/2", "K from 1"),
    ];
    for (arguments, suggestion) in slips {
        site.run(arguments).exits(2).complains(suggestion);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let site = Site::with_one_case();
    site.write("large.in", "99999 100000 50000").copy("tests/data/results-format-1.json", "old.json");
    for arguments in
        ["solve pots large.in", "completions zsh", "answers pots cases", "report old.json --csv marks.csv", "--help"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = site.judge(arguments).stdout(writer).output().unwrap();
        assert!(ran.status.success() && ran.stderr.is_empty(), "{arguments}: {ran:?}");
    }
    assert!(site.path("marks.csv").exists());
}
