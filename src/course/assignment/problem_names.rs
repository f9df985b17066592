//! The problems that an assignment file names.

use super::{Assignment, AssignmentError};
use crate::basics::text::did_you_mean;
use crate::problem::Catalogue;

impl Assignment {
    /// Replaces a built-in problem's other names by its id, and refuses a name that is no problem's.
    pub(super) fn resolve_problems(&mut self) -> Result<(), AssignmentError> {
        let builtin = Catalogue::builtin();
        let mut ids: Vec<String> = Vec::new();
        for rules in &self.problems {
            let id = match (&rules.path, builtin.named(&rules.key)) {
                (Some(_), _) => rules.key.clone(),
                (None, Some(problem)) => problem.id.clone(),
                (None, None) => {
                    let advice = did_you_mean(&rules.key, builtin.problems.iter().map(|problem| problem.id.as_str()));
                    let cause = format!("`{}` is not built in, so it needs a `path`{advice}", rules.key);
                    return Err(self.error_at(rules.line, cause));
                }
            };
            if ids.contains(&id) {
                return Err(self.error_at(rules.line, format!("`{id}` already has a table")));
            }
            ids.push(id);
        }
        self.problems.iter_mut().zip(&ids).for_each(|(rules, id)| rules.key.clone_from(id));

        let id_of = |typed: String| {
            builtin.named(&typed).filter(|_| !ids.contains(&typed)).map_or(typed, |problem| problem.id.clone())
        };
        for rules in &mut self.students {
            rules.files =
                std::mem::take(&mut rules.files).into_iter().map(|(typed, file)| (id_of(typed), file)).collect();
            rules.points =
                std::mem::take(&mut rules.points).into_iter().map(|(typed, points)| (id_of(typed), points)).collect();
        }
        if ids.is_empty() {
            Ok(())
        } else {
            self.check_problems_named(&ids.iter().map(String::as_str).collect::<Vec<_>>())
        }
    }

    /// Refuses a student's `files` or `points` for a problem that is not among `ids`.
    pub fn check_problems_named(&self, ids: &[&str]) -> Result<(), AssignmentError> {
        for rules in &self.students {
            if let Some(typed) =
                rules.files.keys().chain(rules.points.keys()).find(|typed| !ids.contains(&typed.as_str()))
            {
                let advice = did_you_mean(typed, ids.iter().copied());
                return Err(self.error_at(rules.line, format!("`{typed}` is not one of the problems{advice}")));
            }
        }
        Ok(())
    }
}
