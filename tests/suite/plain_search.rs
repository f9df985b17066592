//! Both problems solved again in the plainest way, sharing nothing with the reference.

use std::collections::{HashMap, VecDeque};

pub const MOVES: [&str; 6] = ["FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"];

/// Pours a litre at a time.
pub fn after(name: &str, (mut first, mut second): (u32, u32), sizes: (u32, u32)) -> (u32, u32) {
    match name {
        "FILL(1)" => first = sizes.0,
        "FILL(2)" => second = sizes.1,
        "DROP(1)" => first = 0,
        "DROP(2)" => second = 0,
        _ => {}
    }
    while name == "POUR(1,2)" && first > 0 && second < sizes.1 {
        (first, second) = (first - 1, second + 1);
    }
    while name == "POUR(2,1)" && second > 0 && first < sizes.0 {
        (first, second) = (first + 1, second - 1);
    }
    (first, second)
}

/// The first list that a search in this order of moves finds, for each amount that has one.
pub fn lists(sizes: (u32, u32), order: [&'static str; 6]) -> HashMap<u32, Vec<&'static str>> {
    let mut seen = vec![false; 101 * 101];
    let mut found = HashMap::new();
    let mut queue = VecDeque::from([((0, 0), Vec::new())]);
    while let Some((state, list)) = queue.pop_front() {
        for amount in [state.0, state.1] {
            found.entry(amount).or_insert_with(|| list.clone());
        }
        for name in order {
            let next = after(name, state, sizes);
            if !std::mem::replace(&mut seen[(next.0 * 101 + next.1) as usize], true) {
                queue.push_back((next, [&list[..], &[name]].concat()));
            }
        }
    }
    found
}

pub fn output(list: Option<&[&str]>) -> String {
    list.map_or("impossible\n".into(), |list| format!("{}\n{}\n", list.len(), list.join("\n")))
}

/// Lowers every cell's distance from its neighbours' until nothing changes.
pub fn minutes(rows: &[Vec<char>]) -> Option<usize> {
    let cells: Vec<_> = (0..rows.len()).flat_map(|row| (0..rows[0].len()).map(move |column| (row, column))).collect();
    let [from_y, from_m] = ['Y', 'M'].map(|walker| {
        let mut steps: HashMap<_, _> =
            cells.iter().filter(|at| rows[at.0][at.1] == walker).map(|&at| (at, 0)).collect();
        loop {
            let before = steps.clone();
            for &(row, column) in cells.iter().filter(|at| rows[at.0][at.1] != '#') {
                let around = [
                    (row + 1, column),
                    (row.wrapping_sub(1), column),
                    (row, column + 1),
                    (row, column.wrapping_sub(1)),
                ];
                if let Some(least) = around.iter().filter_map(|at| steps.get(at)).min().map(|least| least + 1) {
                    steps.entry((row, column)).and_modify(|known| *known = least.min(*known)).or_insert(least);
                }
            }
            if steps == before {
                return steps;
            }
        }
    });
    cells
        .iter()
        .filter(|at| rows[at.0][at.1] == '@')
        .filter_map(|at| Some(11 * (from_y.get(at)? + from_m.get(at)?)))
        .min()
}
