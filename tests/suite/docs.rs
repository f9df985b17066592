//! The commands that the manual shows are run, page by page.

use crate::site::{Site, files_under, has, project};
use std::path::Path;

/// These build, test or time the project itself, which CI or the benchmark does.
const LEFT_TO_CI: [&str; 4] = ["cargo ", "pip ", "python3 benches/", "SNAPSHOTS="];

/// Each tool, and what shows that a command needs it.
const TOOLS: [(&str, &str); 4] =
    [("copydetect", "copydetect "), ("g++", ".cpp"), ("parallel", "parallel "), ("unzip", "unzip ")];

fn lacks_a_tool(command: &str) -> bool {
    TOOLS.iter().any(|(tool, sign)| command.contains(sign) && !has(tool))
}

fn run_page(page: &Path) -> usize {
    let text = std::fs::read_to_string(page).unwrap();
    let site = Site::new();
    for folder in ["examples", "submissions", "cases"] {
        site.copy(folder, folder);
    }
    let mut commands_run = 0;
    for block in text.split("```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        let body = body
            .replace("cargo run --release --", "bfsjudge")
            .replace("/autograder/", &site.path("autograder/").to_string_lossy());
        match info.split_once(" title=") {
            // A titled block is a file that later commands use.
            Some((_, name)) => _ = site.write(name, body).shell(&format!("chmod +x {name}")),
            None if info == "sh" => {
                for line in body
                    .replace("\\\n", "")
                    .lines()
                    .filter(|line| !LEFT_TO_CI.iter().any(|start| line.starts_with(start)))
                {
                    // Later commands may need what this one makes.
                    if lacks_a_tool(line) {
                        return commands_run;
                    }
                    let code = line.split_once("# exits ").map_or(0, |(_, code)| code.parse().unwrap());
                    let ran = site.shell(line);
                    assert_eq!(ran.code, Some(code), "{}: {line}\n{ran:?}", page.display());
                    commands_run += 1;
                }
            }
            None if info == "console" => {
                let (command, shown) = body.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
                if lacks_a_tool(command) {
                    continue;
                }
                // `...` stands for any lines and `[..]` for any text.
                snapbox::Assert::new().normalize_paths(false).eq(site.shell(command).stdout, shown);
                commands_run += 1;
            }
            None => {}
        }
    }
    commands_run
}

#[test]
fn the_manuals_commands_work() {
    let pages = files_under(project("docs"))
        .into_iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    assert!(pages.chain([project("README.md")]).map(|page| run_page(&page)).sum::<usize>() > 20);
}
