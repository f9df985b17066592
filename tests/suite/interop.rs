//! The real clients: problemtools, oj, and a bare chroot such as DOMjudge runs validators in.

use crate::site::{INPUT, RIGHT_C, Site, columns, has, zip};

fn exported(problem: &str) -> Site {
    let site = Site::new();
    site.run(&format!("export {problem} package.zip")).exits(0);
    zip::ZipArchive::new(std::fs::File::open(site.path("package.zip")).unwrap())
        .unwrap()
        .extract(site.path("package"))
        .unwrap();
    site
}

#[test]
fn problemtools_verifies_both_packages() {
    if has("verifyproblem") && has("g++") {
        for problem in ["pots", "find-a-way"] {
            exported(problem)
                .shell("verifyproblem package -p config validators data submissions")
                .exits(0)
                .says(" 0 errors");
        }
    }
}

#[test]
fn a_packages_data_serves_as_cases() {
    let site = exported("pots");
    site.copy("submissions/pots/AC/bfs.c", "right.c");
    for folder in ["package/data", "package"] {
        let rows = site.rows(&format!("test pots right.c --cases {folder}"), 0);
        assert_eq!(rows[0]["cases"][0]["name"], "sample/01-sample-statement");
    }
    site.write("samples/sample/1.in", "3 5 4");
    site.run("export pots other.zip --cases samples").exits(2).complains("outside the `sample` group");
    assert!(!site.path("other.zip").exists());
}

#[test]
fn an_exported_package_judges_like_the_built_in_problem() {
    let programs = [("pots", ["AC/bfs.c", "WA/one_way_round.c"]), ("find-a-way", ["AC/getchar.c", "../pots/AC/bfs.c"])];
    for (problem, programs) in programs {
        let site = Site::new();
        site.copy("submissions", "submissions").run(&format!("export {problem} package.zip")).exits(0);
        for (program, code) in programs.into_iter().zip([0, 1]) {
            let [built_in, exported] = [problem, "package.zip"].map(|problem_or_package| {
                let rows = site.rows(&format!("test {problem_or_package} submissions/{problem}/{program}"), code);
                (rows[0]["score"].clone(), columns(rows[0]["cases"].as_array().unwrap(), &["verdict"]))
            });
            assert_eq!(built_in, exported, "{program}");
        }
    }
}

#[test]
fn export_replaces_only_its_own_earlier_package() {
    let site = Site::with_one_case();
    site.write("class.zip", zip(&[("s1/pots.c", RIGHT_C)])).write("notes.txt", INPUT).write("package.zip", "");
    for _ in 0..2 {
        site.run("export pots package.zip --cases cases").exits(0);
    }
    let file = std::fs::File::options().read(true).write(true).open(site.path("package.zip")).unwrap();
    let mut added_to = zip::ZipWriter::new_append(file).unwrap();
    added_to.start_file("submissions/accepted/mine.c", zip::write::SimpleFileOptions::default()).unwrap();
    added_to.finish().unwrap();
    for name in ["class.zip", "notes.txt", "package.zip"] {
        let before = std::fs::read(site.path(name)).unwrap();
        site.run(&format!("export pots {name}")).exits(2).complains("not a package that `export` wrote");
        assert!(std::fs::read(site.path(name)).unwrap() == before);
    }
}

#[test]
fn the_validators_start_in_a_chroot_that_has_only_a_shell() {
    if !has("busybox") {
        return;
    }
    let site = exported("pots");
    let chroot =
        if rustix::process::geteuid().is_root() { "chroot package" } else { "unshare --map-root-user --root=package" };
    // As DOMjudge does, leave only the two scripts executable.
    let script = format!(
        "cd package; mkdir bin notes; cp \"$(command -v busybox)\" bin/sh; ln bin/sh bin/chmod
         chmod -x *_validators/*/*; chmod +x *_validators/*/build *_validators/*/run; cd ..
         {chroot} /bin/sh -c 'PATH=/bin; case=data/sample/01-sample-statement
           for kind in input output; do (cd ${{kind}}_validators/bfsjudge && ./build); done
           input_validators/bfsjudge/run < $case.in; echo $?
           output_validators/bfsjudge/run $case.in $case.ans notes/ < $case.ans; echo $?
           output_validators/bfsjudge/run $case.in $case.ans notes/ < $case.in; echo $?'"
    );
    assert_eq!(site.shell(&script).exits(0).stdout, "42\n42\n43\n");
}

#[test]
fn oj_uses_the_checker() {
    if !has("oj") {
        return;
    }
    let site = Site::new();
    // This tells oj that it has already looked online for a newer version.
    let checked = r#"{"time": 99999999999, "version": "0"}"#;
    site.write(
        "cache/online-judge-tools/pypi.json",
        format!(r#"{{"online-judge-tools": {checked}, "online-judge-api-client": {checked}}}"#),
    );
    site.write("test/tie.in", "7 7 7\n").write("test/tie.out", "1\nFILL(1)\n");
    let oj = |output: &str| {
        site.write("output", output).shell("oj test -c 'cat output' --judge-command 'bfsjudge check pots'")
    };
    oj("1\nFILL(2)\n").exits(0);
    oj("1\nDROP(2)\n").exits(1).says("[FAILURE] WA");
}
