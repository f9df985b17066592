//! Other judges' calling conventions.

use crate::site::{Site, utf16};

fn site() -> Site {
    let site = Site::new();
    site.write("in", "7 7 7")
        .write("ans", "1\nFILL(1)\n")
        .write("other", "1\nFILL(2)\n")
        .write("wrong", "score(100)\nok <&>\n");
    site.write("empty", "").write("illegal", "7 7").write("feedback/.keep", "");
    site
}

#[test]
fn testlib() {
    let site = site();
    let check = |arguments: &str| site.run(&format!("check --protocol testlib pots {arguments}"));
    for arguments in ["in other ans", "in other empty", "--testset tests in other --group 1 ans"] {
        assert!(check(arguments).exits(0).stderr.starts_with("ok "));
    }
    for arguments in ["in wrong ans", "in empty ans", "in absent ans"] {
        let ran = check(arguments).exits(1);
        assert!(ran.stderr.starts_with("wrong answer ") && ran.stderr.lines().count() == 1 && ran.stdout.is_empty());
    }
    for arguments in ["in other wrong", "illegal other ans", "in other", "in other ans report extra"] {
        assert!(check(arguments).exits(3).stderr.starts_with("FAIL "));
    }
    site.run("check --protocol testlib pans in other ans").exits(3);
    check("in wrong ans report").exits(1);
    assert!(site.read("report").starts_with("line 1: "));
    site.write("wrong", "<&>");
    check("in wrong ans report -appes").exits(1);
    assert!(site.read("report").contains("windows-1251\"?><result outcome = \"wrong-answer\">line 1: `&lt;&amp;&gt;`"));
}

#[test]
fn kattis() {
    let site = site();
    let check =
        |arguments: &str, output: &[u8]| site.pipe(&format!("check --protocol kattis pots {arguments}"), output);
    check("in ans feedback/ --flag case_sensitive", b"1 FILL(2)").exits(42);
    check("in empty feedback/", b"1 FILL(2)").exits(42);
    for garbage in [
        &b""[..],
        b"-1",
        b"NaN",
        b"\0",
        b"\x80",
        b"9223372036854775808",
        b"99999999999999999999999 FILL(1)",
        b"STATUS\nSTATUS\rSTATUS",
    ] {
        check("in ans feedback/", garbage).exits(43);
        assert!(site.read("feedback/judgemessage.txt").lines().all(|line| !line.trim_start().starts_with("STATUS")));
    }
    assert_eq!(site.read("feedback/teammessage.txt"), "a prompt or debug text\n");
    check("in wrong feedback/", b"1 FILL(2)").exits(2).complains("jury");
}

#[test]
fn hustoj() {
    let site = site();
    let check = |arguments: &str| site.run(&format!("check --protocol hustoj pots {arguments}"));
    check("in ans other").exits(0);
    check("in ans wrong").exits(1).complains("line 1: ");
    check("in wrong other").exits(0).complains("jury");
    check("illegal ans other").exits(1).complains("jury");
}

#[test]
fn plain_check_takes_an_optional_answer() {
    let site = site();
    site.run("check poj3414 in other").exits(0);
    site.run("check pots in other ans").exits(0);
    site.run("check pots in other wrong").exits(2).complains("jury");
}

#[test]
fn the_input_validator_is_byte_strict() {
    let site = Site::new();
    site.pipe("validate --protocol kattis pots", "3 5 4\n").exits(42);
    site.pipe("validate --protocol kattis find-a-way", "2 2\nY@\n.M\n").exits(42);
    site.pipe("validate --protocol kattis find-a-way", "2 2\nY@\n\n.M\n").exits(43).complains("line 3");
    site.pipe("validate --protocol kattis pots", utf16("3 5 4\n")).exits(43);
    for input in [
        "",
        "3 5 4",
        "3 5 4\r\n",
        "3 5 4\n\n",
        "3  5 4\n",
        "03 5 4\n",
        "+3 5 4\n",
        "\u{feff}3 5 4\n",
        "3 5 6\n",
        "101 5 4\n",
    ] {
        site.pipe("validate --protocol kattis pots", input).exits(43);
    }
}
