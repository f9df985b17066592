use std::collections::{HashMap, VecDeque};

fn walk(rows: &[&[u8]], who: u8) -> HashMap<(usize, usize), usize> {
    let start = (0..rows.len()).find_map(|r| Some((r, rows[r].iter().position(|&cell| cell == who)?))).unwrap();
    let (mut steps, mut queue) = (HashMap::from([(start, 0)]), VecDeque::from([start]));
    while let Some((r, c)) = queue.pop_front() {
        for next in [(r + 1, c), (r.wrapping_sub(1), c), (r, c + 1), (r, c.wrapping_sub(1))] {
            let is_open = rows.get(next.0).and_then(|row| row.get(next.1)).is_some_and(|&cell| cell != b'#');
            if is_open && !steps.contains_key(&next) {
                steps.insert(next, steps[&(r, c)] + 1);
                queue.push_back(next);
            }
        }
    }
    steps
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    while let (Some(height), Some(_)) = (words.next(), words.next()) {
        let rows: Vec<_> = words.by_ref().take(height.parse().unwrap()).map(str::as_bytes).collect();
        let (y, m) = (walk(&rows, b'Y'), walk(&rows, b'M'));
        let sums = y.iter().filter(|((r, c), _)| rows[*r][*c] == b'@').map(|(at, steps)| steps + m[at]);
        println!("{}", 11 * sums.min().unwrap());
    }
}
