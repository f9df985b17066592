//! The six moves and what they do.

/// The litres in each pot.
pub type State = [u32; 2];

pub const EMPTY: State = [0, 0];
pub const IMPOSSIBLE: &str = "impossible";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Fill1,
    Fill2,
    Drop1,
    Drop2,
    Pour12,
    Pour21,
}

impl Move {
    /// In the order that the reference tries them.
    pub const ALL: [Self; 6] = [Self::Fill1, Self::Fill2, Self::Drop1, Self::Drop2, Self::Pour12, Self::Pour21];

    pub fn name(self) -> &'static str {
        match self {
            Self::Fill1 => "FILL(1)",
            Self::Fill2 => "FILL(2)",
            Self::Drop1 => "DROP(1)",
            Self::Drop2 => "DROP(2)",
            Self::Pour12 => "POUR(1,2)",
            Self::Pour21 => "POUR(2,1)",
        }
    }

    pub fn named(name: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|candidate| candidate.name().as_bytes() == name)
    }

    pub fn apply(self, [first, second]: State, capacities: [u32; 2]) -> State {
        match self {
            Self::Fill1 => [capacities[0], second],
            Self::Fill2 => [first, capacities[1]],
            Self::Drop1 => [0, second],
            Self::Drop2 => [first, 0],
            Self::Pour12 => {
                let poured = first.min(capacities[1] - second);
                [first - poured, second + poured]
            }
            Self::Pour21 => {
                let poured = second.min(capacities[0] - first);
                [first + poured, second - poured]
            }
        }
    }
}

/// The state after each move, starting with empty pots.
pub fn states(list: &[Move], capacities: [u32; 2]) -> impl Iterator<Item = State> {
    list.iter().scan(EMPTY, move |state, next| {
        *state = next.apply(*state, capacities);
        Some(*state)
    })
}

/// The output for a list of moves, or for there being none.
pub fn render(list: Option<&[Move]>) -> Vec<u8> {
    let Some(list) = list else {
        return format!("{IMPOSSIBLE}\n").into_bytes();
    };
    let mut output = format!("{}\n", list.len()).into_bytes();
    for next in list {
        output.extend_from_slice(next.name().as_bytes());
        output.push(b'\n');
    }
    output
}
