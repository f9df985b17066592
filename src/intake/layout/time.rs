//! The times that stand in a download's names.

use super::Attempt;
use crate::basics::text::pattern;
use jiff::civil::DateTime;

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// A time that cannot be read puts nothing in order.
pub fn attempt(text: &str) -> Attempt {
    if text.is_empty() {
        return Attempt::Unknown;
    }
    match in_digits(text).or_else(|| in_words(text)) {
        Some(time) => Attempt::At(time),
        None => text.parse().map_or(Attempt::Unknown, Attempt::Number),
    }
}

/// From the year down, with anything or nothing between the parts.
fn in_digits(text: &str) -> Option<DateTime> {
    let found = pattern!(r"^(20\d\d)\D?(\d\d)\D?(\d\d)(?:\D?(\d\d)\D?(\d\d)(?:\D?(\d\d))?)?$").captures(text)?;
    let part = |number| found.get(number).and_then(|part| part.as_str().parse().ok()).unwrap_or(0);
    DateTime::new(found[1].parse().ok()?, part(2), part(3), part(4), part(5), part(6), 0).ok()
}

/// As Brightspace writes it, with no colon: `Sep 24, 2027 926 PM`.
fn in_words(text: &str) -> Option<DateTime> {
    let text = text.to_lowercase();
    let found = pattern!(r"\b(\d\d?)\b\D+(20\d\d) (\d\d?)\D?(\d\d) ?(am|pm)?$").captures(&text)?;
    let month = MONTHS.iter().position(|month| text.contains(month))? as i8 + 1;
    let hour: i8 = found[3].parse().ok()?;
    let hour = match found.get(5).map(|half| half.as_str()) {
        Some("am") => hour % 12,
        Some(_) => hour % 12 + 12,
        None => hour,
    };
    DateTime::new(found[2].parse().ok()?, month, found[1].parse().ok()?, hour, found[4].parse().ok()?, 0, 0).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_platforms_write_them() {
        let at = |day, hour, minute| Attempt::At(jiff::civil::date(2027, 1, day).at(hour, minute, 0, 0));
        let times = [
            ("2027-01-02-09-26-00", at(2, 9, 26)),
            ("20270102T0926", at(2, 9, 26)),
            ("Jan 10, 2027 105 PM", at(10, 13, 5)),
            ("Jan 9, 2027 1230 PM", at(9, 12, 30)),
            ("9 January, 2027 12_30 AM", at(9, 0, 30)),
            ("417", Attempt::Number(417)),
            ("9 ene 2027 926", Attempt::Unknown),
        ];
        for (text, expected) in times {
            assert_eq!(attempt(text), expected, "{text}");
        }
    }
}
