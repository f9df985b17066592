//! The real clients: problemtools, oj, and a bare chroot such as DOMjudge runs validators in.

use crate::site::{Site, has};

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
