//! Where a case stands among the others, and who may see it.

use relative_path::RelativePath;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Placement {
    /// The case's path inside its folder, without the extension.
    pub name: String,
    /// The folder that holds it.
    pub group: Arc<str>,
    pub visibility: Visibility,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Visibility {
    /// It is in the group `sample`, which is handed out with the statement.
    Sample,
    /// Anyone can read it, as with the bundled cases.
    Public,
    #[default]
    Secret,
}

impl Visibility {
    pub(super) fn follows_from_name(&self) -> bool {
        *self != Self::Public
    }
}

impl Placement {
    /// The one place where a name is read. `unless_sample` is for a case outside the group `sample`.
    pub fn of_name(name: String, unless_sample: Visibility) -> Self {
        let group = RelativePath::new(&name).parent().unwrap_or(RelativePath::new(""));
        let is_sample = group.iter().next().is_some_and(|top| top.eq_ignore_ascii_case("sample"));
        Self {
            group: group.as_str().into(),
            visibility: if is_sample { Visibility::Sample } else { unless_sample },
            name,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_the_group_and_tells_a_sample() {
        let names = [
            ("1", "", Visibility::Secret),
            ("sample", "", Visibility::Secret),
            ("Sample/1", "Sample", Visibility::Sample),
            ("sample/more/1", "sample/more", Visibility::Sample),
            ("secret/sample/1", "secret/sample", Visibility::Secret),
        ];
        for (name, group, visibility) in names {
            let placement = Placement::of_name(name.to_owned(), Visibility::Secret);
            assert_eq!((&*placement.group, placement.visibility), (group, visibility), "{name}");
        }
    }
}
