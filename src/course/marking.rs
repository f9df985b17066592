//! The marking stage: from scores to points, by the assignment's rules. It reads no file and runs nothing.

use super::assignment::LateRules;
use super::gradebook::Gradebook;
use super::{Assignment, AssignmentError, StudentRules, identify, toml_key};
use crate::basics::text::count;
use crate::results::marks::{Mark, USUAL_MAXIMUM, rounded};
use crate::results::{Outcome, Platform, Results, Scoring, Verdict};
use std::collections::{BTreeMap, BTreeSet};

const SECONDS_A_DAY: u64 = 24 * 60 * 60;

/// Whether the results should have everyone that the assignment file names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Class,
    OneStudent,
}

/// Gives each row its mark, in place of any that it had. Without an assignment file nothing changes.
pub fn mark(mut results: Results, assignment: &Assignment, scope: Scope) -> Result<Results, AssignmentError> {
    if assignment.path.is_none() {
        return Ok(results);
    }
    let judged: BTreeSet<_> = results.results.iter().filter_map(Outcome::problem_id).collect();
    let judged: Vec<_> = judged.into_iter().collect();
    if assignment.problems.is_empty() && !judged.is_empty() {
        assignment.check_problems_named(&judged)?;
    }
    let students: Vec<_> = results.results.chunk_by(Outcome::is_same_student).collect();
    let first_rows: Vec<_> = students.iter().map(|rows| &rows[0]).collect();
    let rules = identify::rules_of(&first_rows, assignment, scope == Scope::Class && results.shard.is_none())?;
    let marker = Marker {
        assignment,
        scoring: results.scoring,
        worth: worth(assignment, &judged),
        unclaimed_work: identify::unclaimed_work(&first_rows, assignment),
    };
    let no_rules = StudentRules::default();
    let marks: Vec<_> = (students.iter().zip(rules))
        .flat_map(|(rows, rules)| rows.iter().map(move |row| (row, rules)))
        .map(|(row, rules)| marker.mark(row, rules.unwrap_or(&no_rules)))
        .collect();
    results.results.iter_mut().zip(marks).for_each(|(row, mark)| row.mark = Some(mark));
    Ok(results)
}

/// Each problem's points. Where none are given, the problems share the gradebook column's maximum, or 100.
fn worth<'a>(assignment: &'a Assignment, judged: &[&'a str]) -> BTreeMap<&'a str, f64> {
    let whole = Gradebook::of(assignment).ok().and_then(|gradebook| gradebook.maximum()).unwrap_or(USUAL_MAXIMUM);
    if assignment.problems.is_empty() {
        return judged.iter().map(|&id| (id, whole / judged.len() as f64)).collect();
    }
    let share = whole / assignment.problems.len() as f64;
    assignment
        .problems
        .iter()
        .map(|rules| (rules.key.as_str(), rules.points.map_or(share, |points| points.0)))
        .collect()
}

struct Marker<'a> {
    assignment: &'a Assignment,
    scoring: Scoring,
    worth: BTreeMap<&'a str, f64>,
    unclaimed_work: Option<&'a str>,
}

impl Marker<'_> {
    fn mark(&self, row: &Outcome, rules: &StudentRules) -> Mark {
        let mut mark = Mark { comment: rules.comment.clone(), ..Mark::default() };
        let Some(&out_of) = self.worth.get(row.problem.as_str()) else {
            // Work that could not be placed stays open, since it may be for any problem.
            mark.points = row.problem_id().map(|_| 0.0);
            mark.reasons.extend(row.problem_id().map(|_| "the problem is not part of the assignment".to_owned()));
            return mark;
        };
        mark.out_of = out_of;
        match rules.points.get(&row.problem) {
            Some(given) => {
                mark.points = Some(given.0);
                mark.reasons.push(format!("the teacher gave {} points", given.0));
            }
            None => self.by_judging(row, &mut mark),
        }
        if let Some(late) = &self.assignment.late {
            charge_lateness(row, rules, late, &mut mark);
        }
        mark.points = mark.points.map(|points| rounded(points, out_of, 2));
        mark
    }

    fn by_judging(&self, row: &Outcome, mark: &mut Mark) {
        let is_absent = row.verdict == Verdict::Missing && row.delivery.known_as.is_empty();
        if let Some(name) = self.unclaimed_work.filter(|_| is_absent) {
            mark.question = Some(format!(
                "nothing was handed in under this name, but the work of `{name}` may be theirs. Settle that with \
                 `also` in its student's table, or give this student `points`"
            ));
            return;
        }
        let Some(mut percent) = self.exact_score(row) else { return };
        if row.is_search_unfinished && self.assignment.near_miss.is_some_and(|least| least > percent) {
            let question =
                "the search for a small change could not be finished. Grade again, or give this student `points`";
            mark.question = Some(question.to_owned());
            return;
        }
        let is_near_miss = row.fix.as_ref().is_some_and(|fix| fix.edits == 1);
        if let Some(least) = self.assignment.near_miss.filter(|&least| is_near_miss && least > percent) {
            percent = least;
            mark.reasons.push(format!("one small change makes it pass every case, which earns {least}%"));
        }
        mark.points = Some(mark.out_of * percent / 100.0);
    }

    /// The score before it was rounded, so that two thirds of 30 points are 20.
    fn exact_score(&self, row: &Outcome) -> Option<f64> {
        let (score, exact) = (row.score?, 100.0 * self.scoring.share(&row.cases));
        Some(if rounded(exact, 100.0, 1) == score { exact } else { score })
    }
}

fn charge_lateness(row: &Outcome, rules: &StudentRules, late: &LateRules, mark: &mut Mark) {
    let Some(earned) = mark.points.filter(|&points| points > 0.0) else { return };
    let by_clock = row.delivery.time.zip(late.due).map(|(time, due)| {
        let seconds_late = u64::try_from(time.duration_since(due).as_secs()).unwrap_or(0);
        seconds_late.div_ceil(SECONDS_A_DAY)
    });
    let has_unread_time =
        late.due.is_some() && matches!(row.delivery.platform, Some(Platform::Blackboard | Platform::Brightspace));
    match rules.days_late.map(u64::from).or(by_clock) {
        Some(0) => {}
        Some(days) => {
            let percent = (days as f64 * late.percent_per_day.0).min(100.0);
            mark.points = Some(earned * (100.0 - percent) / 100.0);
            mark.reasons.push(format!(
                "{} late, which costs {}%",
                count(days as usize, "day"),
                rounded(percent, 100.0, 2)
            ));
        }
        None if row.delivery.is_late || has_unread_time => {
            let key = toml_key(if row.id.is_empty() { row.name.as_str() } else { &row.id });
            mark.points = None;
            mark.question = Some(format!(
                "the download does not say how late this is. Put the number of days, or 0, in the \
                 assignment file:\n[students.{key}]\ndays_late = 1"
            ));
        }
        None => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::marks::Marks;
    use serde_json::json;
    use std::path::Path;

    const RULES: &str =
        "near_miss = 80\n[problems.pots]\npoints = 10\n[late]\ndue = 2027-01-02T23:59:00\npercent_per_day = 10\n";

    /// The total of a student with one row, which has these fields.
    fn total(fields: &serde_json::Value, table: &str) -> Option<f64> {
        let mut row =
            json!({"name": "s1", "id": "7", "problem": "pots", "verdict": "WA", "passed": 1, "total": 2, "score": 50});
        row.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let results = serde_json::from_value(json!({"format": 1, "results": [row]})).unwrap();
        let assignment = Assignment::parse(Path::new("a.toml"), &format!("{RULES}[students.7]\n{table}")).unwrap();
        Marks::of(&mark(results, &assignment, Scope::Class).unwrap()).students[0].total
    }

    #[test]
    fn a_search_that_was_not_finished_leaves_the_mark_open() {
        assert_eq!(total(&json!({"is_search_unfinished": true}), ""), None);
        assert_eq!(total(&json!({"is_search_unfinished": true, "score": 90}), ""), Some(9.0));
    }

    #[test]
    fn the_rules_turn_a_score_into_points() {
        let at = |time: &str| json!({"delivery": {"time": time}});
        let fix = |edits: usize| json!({"fix": {"description": "", "patch": "", "edits": edits}});
        let unjudged = json!({"verdict": "JE", "score": null});
        let expected = [
            (json!({}), "", Some(5.0)),
            (at("2027-01-02T23:59:00"), "", Some(5.0)),
            (at("2027-01-02T23:59:01"), "", Some(4.5)),
            (at("2027-01-04T00:00:00"), "", Some(4.0)),
            (at("2027-03-01T00:00:00"), "", Some(0.0)),
            (at("2027-03-01T00:00:00"), "days_late = 0", Some(5.0)),
            (json!({"delivery": {"late": true}}), "", None),
            (json!({"delivery": {"late": true}}), "days_late = 3", Some(3.5)),
            (json!({"delivery": {"platform": "brightspace"}}), "", None),
            (unjudged.clone(), "", None),
            (unjudged, "points = { POJ3414 = 9 }", Some(9.0)),
            (fix(1), "", Some(8.0)),
            (fix(1), "points = { pots = 2 }\ndays_late = 1", Some(1.8)),
            (fix(2), "", Some(5.0)),
        ];
        for (fields, table, points) in expected {
            assert_eq!(total(&fields, table), points, "{fields} {table}");
        }
    }
}
