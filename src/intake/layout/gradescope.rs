//! Gradescope's export, whose folders are numbered and whose students stand in a file beside them.

use super::Label;
use crate::basics::files::{self, AtPath, FileError};
use crate::basics::text::visible;
use crate::intake::unpack::{Kind, Node};
use crate::results::{Alias, Platform};
use serde::Deserialize;
use std::collections::HashMap;
use std::io;

pub const METADATA: &str = "submission_metadata.yml";

#[derive(Deserialize)]
struct Submission {
    #[serde(rename = ":submitters")]
    submitters: Vec<Submitter>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name")]
    name: Option<String>,
    #[serde(rename = ":sid")]
    number: Option<String>,
    #[serde(rename = ":email")]
    address: Option<String>,
}

pub fn is_export(children: &[Node]) -> bool {
    children.iter().any(|child| child.name() == METADATA)
        && children.iter().any(|child| child.is_folder && child.name().starts_with("submission_"))
}

/// By the name of each folder, a label for each of those who handed it in.
pub fn labels(children: &[Node]) -> Result<HashMap<String, Vec<Label>>, FileError> {
    let Some(metadata) = children.iter().find(|child| child.name() == METADATA) else { return Ok(HashMap::new()) };
    let parsed = match &metadata.entries[0].kind {
        Kind::Unknown(file, _) => parse(&files::read_text(file)?),
        _ => Err(metadata.entries[0].description().to_owned()),
    };
    let refusal = |cause| io::Error::other(format!("the students cannot be read from it: {cause}. Export it again"));
    parsed.map_err(refusal).at(metadata.path.as_str().as_ref())
}

fn parse(yaml: &[u8]) -> Result<HashMap<String, Vec<Label>>, String> {
    // The file holds every test's result for the whole class, which is past the reader's usual budget.
    let options = serde_saphyr::options! { budget: None, with_snippet: false };
    let submissions: HashMap<String, Submission> =
        serde_saphyr::from_slice_with_options(yaml, options).map_err(|error| error.to_string())?;
    let labels = |submission: Submission| submission.submitters.into_iter().filter_map(label).collect();
    Ok(submissions.into_iter().map(|(folder, submission)| (folder, labels(submission))).collect())
}

fn label(submitter: Submitter) -> Option<Label> {
    let given = |field: Option<String>| field.filter(|text| !text.trim().is_empty()).map(|text| visible(text.trim()));
    let id = given(submitter.number).or(given(submitter.address));
    let who = Alias { name: given(submitter.name).or(id.clone())?, id: id.unwrap_or_default() };
    Some(Label { platform: Some(Platform::Gradescope), who, ..Label::default() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_submitter_has_a_label() {
        let yaml = "---\nsubmission_7:\n  :submitters:\n  - :name: Student One\n    :sid: 0701\n  - :name: Student Two\n    \
            :sid:\n    :email: s2@example.org\n  :created_at: &1 2027-01-02 09:26:53.000000000 Z\n  :history:\n  - *1\n  \
            :results: !ruby/hash:Results\n    output: !binary |-\n      /w==\n";
        let labels = parse(yaml.as_bytes()).unwrap();
        let people: Vec<_> =
            labels["submission_7"].iter().map(|own| format!("{} {}", own.who.name, own.who.id)).collect();
        assert_eq!(people, ["Student One 0701", "Student Two s2@example.org"]);
    }
}
