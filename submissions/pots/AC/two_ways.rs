// A shortest list always pours the same way round, so try both ways and keep the shorter.
fn pour_from(from: usize, size: [u32; 2], goal: u32) -> Option<Vec<String>> {
    let (to, mut level, mut moves) = (1 - from, [0, 0], Vec::new());
    while !level.contains(&goal) {
        if moves.len() > 1000 {
            return None;
        } else if level[from] == 0 {
            level[from] = size[from];
            moves.push(format!("FILL({})", from + 1));
        } else if level[to] == size[to] {
            level[to] = 0;
            moves.push(format!("DROP({})", to + 1));
        } else {
            let amount = level[from].min(size[to] - level[to]);
            level[from] -= amount;
            level[to] += amount;
            moves.push(format!("POUR({},{})", from + 1, to + 1));
        }
    }
    Some(moves)
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let n: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    match (0..2).filter_map(|from| pour_from(from, [n[0], n[1]], n[2])).min_by_key(Vec::len) {
        Some(moves) => println!("{}\n{}", moves.len(), moves.join("\n")),
        None => println!("impossible"),
    }
}
