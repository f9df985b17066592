//! One variable for another, and values in each other's place.

use super::{Edits, replacement};
use crate::diagnose::suggest::change::Kind;
use crate::diagnose::suggest::code::{Class, Code, Role, Variable};

/// A name that is used within so many tokens is a likelier slip.
const NEAR: usize = 20;

pub fn add(edits: &mut Edits) {
    let code = edits.code;
    fixed_bounds(edits);
    for index in code.parts.iter().flat_map(|part| part.tokens.clone()) {
        if code.is(index, Class::Word) && code.at(index + 1) != "(" {
            for other in alternatives(code, index) {
                let is_near = (index.saturating_sub(NEAR)..index + NEAR).any(|near| code.at(near) == other.name);
                let is_akin = is_near || are_declared_together(code, index, other);
                edits.replace_token(if is_akin { Kind::NearName } else { Kind::FarName }, index, other.name);
            }
        }
        let Some(close) = code.partner(index).filter(|&close| close > index) else { continue };
        if code.at(index) == "["
            && code.at(close + 1) == "["
            && let Some(second) = code.partner(close + 1)
        {
            edits.exchange(Kind::Order, &(index + 1..close), &(close + 2..second));
        }
        let values = code.pieces(index + 1..close, &[","]);
        for pair in values.windows(2).filter(|pair| !code.is(pair[0].start, Class::Text)) {
            edits.exchange(Kind::Order, &pair[0], &pair[1]);
        }
    }
    for part in code.parts.iter().filter(|part| code.reads(&part.tokens)) {
        let targets = code.pieces(part.tokens.clone(), &[">>", ";", ",", "="]);
        for pair in targets
            .windows(2)
            .filter(|pair| pair.iter().all(|it| it.len() == 1 && code.variable_at(it.start).is_some()))
        {
            edits.exchange(Kind::NearName, &pair[0], &pair[1]);
        }
    }
}

/// A bound that was copied from the example, where a variable belongs.
fn fixed_bounds(edits: &mut Edits) {
    let code = edits.code;
    let heads = code.parts.iter().filter(|part| matches!(part.role, Role::Condition | Role::Step));
    let is_bound = |&index: &usize| code.at(index).parse::<u32>().is_ok_and(|number| number > 1);
    let bounds: Vec<_> = heads.flat_map(|part| part.tokens.clone()).filter(is_bound).collect();
    for &index in &bounds {
        let at_hand = code.variables.iter().filter(|it| it.scope.contains(&index) && it.rank == 0);
        for variable in at_hand.filter(|variable| variable.is_number() || code.is_python()) {
            let equal = bounds.iter().filter(|&&it| code.at(it) == code.at(index) && variable.scope.contains(&it));
            edits.replace_token(Kind::FarName, index, variable.name);
            edits.add(Kind::FarName, equal.map(|&it| replacement(code, it..it + 1, variable.name)));
        }
    }
}

/// The variables that could stand where the word at `index` does.
fn alternatives<'a>(code: &'a Code, index: usize) -> Vec<&'a Variable<'a>> {
    let is_member = [".", "->"].contains(&code.before(index));
    let named = match is_member {
        true => code.variables.iter().find(|variable| variable.name == code.at(index)),
        false => code.variable_at(index),
    };
    let Some(named) = named else { return Vec::new() };
    let is_at_hand =
        |other: &Variable| if is_member { other.scope.end == named.scope.end } else { other.scope.contains(&index) };
    let is_assigned = ["=", "+=", "-=", "++", "--"].contains(&code.at(index + 1))
        || ["&", ">>", "++", "--"].contains(&code.before(index));
    let is_constant = |other: &Variable| other.is_fixed && other.value.is_some() && other.rank == 0;
    (code.variables.iter())
        .filter(|other| other.name != named.name && other.is_like(named) && is_at_hand(other))
        .filter(|other| !(is_assigned && is_constant(other)))
        .collect()
}

/// Such as `n` and `m`, or `dx` and `dy`.
fn are_declared_together(code: &Code, index: usize, other: &Variable) -> bool {
    let place = |variable: &Variable| code.variables.iter().position(|it| std::ptr::eq(it, variable));
    code.variable_at(index).and_then(place).zip(place(other)).is_some_and(|(one, other)| one.abs_diff(other) == 1)
}
