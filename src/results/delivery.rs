//! How a piece of work came in, which marks and feedback need on the way back.

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Delivery {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub platform: Option<Platform>,
    /// What the download calls the student. Moodle has another number in each assignment.
    /// Empty for a student who is only in the roster.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub known_as: Vec<Alias>,
    /// From the download's names, and never from a file's own time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<DateTime>,
    /// The platform says so, but not by how much.
    #[serde(rename = "late", skip_serializing_if = "std::ops::Not::not")]
    pub is_late: bool,
    /// Canvas's number for one of the student's files.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attachment: Option<String>,
    /// The work is a group's, and `known_as` names the group.
    #[serde(rename = "group", skip_serializing_if = "std::ops::Not::not")]
    pub is_by_group: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Alias {
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub id: String,
}

impl Delivery {
    pub fn is_unknown(&self) -> bool {
        *self == Self::default()
    }
}
