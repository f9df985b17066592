//! The modules keep to the layers that the architecture page gives.

use crate::site::{files_under, project};
use regex_lite::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

#[test]
fn modules_use_only_lower_layers_and_form_no_cycle() {
    let page = fs::read_to_string(project("docs/architecture.md")).unwrap();
    let word = Regex::new(r"\w+").unwrap();
    let mut layers = BTreeMap::new();
    for row in Regex::new(r"(?m)^\| (\d) \|([^|]+)").unwrap().captures_iter(&page) {
        layers.extend(word.find_iter(&row[2]).map(|name| (name.as_str().to_owned(), row[1].to_owned())));
    }
    let paths = Regex::new(r"crate::(\w+|\{[^}]*\})").unwrap();
    let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for file in
        files_under(project("src")).iter().filter(|file| !file.ends_with("lib.rs") && !file.ends_with("main.rs"))
    {
        let module = word.find(file.strip_prefix(project("src")).unwrap().to_str().unwrap()).unwrap().as_str();
        let text = fs::read_to_string(file).unwrap();
        let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        assert!(module == "cli" || !code.contains("clap"), "{} uses clap", file.display());
        let used = paths.captures_iter(&code).flat_map(|path| word.find_iter(path.get(1).unwrap().as_str()));
        for other in used.map(|name| name.as_str()).filter(|&other| other != module) {
            assert!(layers[other] <= layers[module], "{} uses {other}", file.display());
            uses.entry(module.to_owned()).or_default().insert(other.to_owned());
        }
    }
    while let Some(free) =
        uses.keys().find(|module| uses[*module].iter().all(|other| !uses.contains_key(other))).cloned()
    {
        uses.remove(&free);
    }
    assert!(uses.is_empty(), "a cycle among {uses:?}");
}
