//! The bundled cases pass every right program and fail every wrong one, no hint is wrong, and scores are fair.

use crate::site::{Site, files_under, has, has_toolchain_for, project};
use std::collections::BTreeMap;
use std::fs;

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wrong {
    edits: Vec<[String; 2]>,
    hint: Option<String>,
    #[serde(default)]
    may_hint: Vec<String>,
    mistake: Option<Mistake>,
}

#[derive(serde::Deserialize)]
enum Mistake {
    #[serde(rename = "small")]
    Small,
    #[serde(rename = "no search")]
    NoSearch,
}

impl Wrong {
    fn is_fair(&self, score: f64) -> bool {
        match self.mistake {
            Some(Mistake::Small) => score >= 70.0,
            Some(Mistake::NoSearch) => score <= 20.0,
            None => true,
        }
    }
}

/// Writes each wrong program to `wrong/NAME/main.cpp`.
pub fn write_wrong_programs(site: &Site, problem: &str) -> BTreeMap<String, Wrong> {
    let read = |name: &str| fs::read_to_string(project(&format!("submissions/{problem}/{name}"))).unwrap();
    let programs: BTreeMap<String, Wrong> = toml::from_str(&read("edits.toml")).unwrap();
    for (name, wrong) in &programs {
        let source = wrong.edits.iter().fold(read("AC/bfs.cpp"), |source, [old, new]| {
            assert_eq!(source.matches(old).count(), 1, "{name}: {old}");
            source.replace(old, new)
        });
        site.write(&format!("wrong/{name}/main.cpp"), source);
    }
    programs
}

fn assert_all_caught(problem: &str) {
    if !has("g++") {
        return;
    }
    let site = Site::new();
    let programs = write_wrong_programs(&site, problem);
    let rows = site.rows(&format!("grade wrong --problem {problem}"), 0);
    assert!(rows.len() == programs.len() && rows.len() >= 20);
    let complaints = rows.iter().filter_map(|row| {
        let (name, verdict, hint) = (row["name"].as_str()?, row["verdict"].as_str()?, row["hint"].as_str());
        let wrong = &programs[name];
        let is_hint_right = hint.map_or(wrong.hint.is_none(), |hint| {
            wrong.hint.iter().chain(&wrong.may_hint).any(|part| hint.contains(part))
        });
        let score = row["score"].as_f64().unwrap();
        let is_right = !["AC", "CE"].contains(&verdict) && is_hint_right && wrong.is_fair(score);
        (!is_right).then(|| format!("{name}: {verdict}, {score}, {hint:?}"))
    });
    assert_eq!(complaints.collect::<Vec<_>>(), [""; 0]);

    for (name, _) in programs.iter().filter(|(_, wrong)| wrong.mistake.is_none()) {
        fs::remove_dir_all(site.path(&format!("wrong/{name}"))).unwrap();
    }
    site.run(&format!("generate {problem} generated --seed 77 --count 48")).exits(0);
    site.run(&format!("grade wrong --problem {problem} --cases generated --csv marks.csv")).exits(0);
    for row in csv::Reader::from_path(site.path("marks.csv")).unwrap().records().map(Result::unwrap) {
        let (name, score) = (&row[0], row[4].parse().unwrap());
        assert!(programs[name].is_fair(score), "{name} scores {score} on generated cases");
    }
}

#[test]
fn every_wrong_pots_program_is_caught() {
    assert_all_caught("pots");
}

#[test]
fn every_wrong_find_a_way_program_is_caught() {
    assert_all_caught("find-a-way");
}

#[test]
fn the_sample_programs_get_the_verdict_that_they_are_filed_under() {
    let site = Site::new();
    for (problem, verdict) in [("pots", "AC"), ("pots", "WA"), ("find-a-way", "AC"), ("find-a-way", "WA")] {
        for program in files_under(project(&format!("submissions/{problem}/{verdict}")))
            .iter()
            .filter(|path| has_toolchain_for(path))
        {
            let rows = site.rows(&format!("test {problem} '{}'", program.display()), i32::from(verdict != "AC"));
            assert_eq!(rows[0]["verdict"], verdict, "{}", program.display());
        }
    }
}
