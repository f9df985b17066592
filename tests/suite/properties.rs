//! The solvers and checkers against the plain searches.

use crate::plain_search::{self, MOVES, output};
use bfsjudge::Verdict;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn verdict(problem: &str, input: &str, output: impl AsRef<[u8]>) -> Verdict {
    bfsjudge::check(problem, input, output).unwrap().verdict
}

#[test]
fn every_legal_pots_input_agrees_with_a_plain_search() {
    let mut backwards = MOVES;
    backwards.reverse();
    let (mut inputs, mut impossible, mut ties, mut longest) = (0, 0, 0, 0);
    for sizes in (1..=100).flat_map(|first| (1..=100).map(move |second| (first, second))) {
        let (lists, others) = (plain_search::lists(sizes, MOVES), plain_search::lists(sizes, backwards));
        for target in 1..=sizes.0.max(sizes.1) {
            let input = format!("{} {} {target}", sizes.0, sizes.1);
            let [list, other] = [&lists, &others].map(|found| found.get(&target).map(Vec::as_slice));
            assert_eq!(bfsjudge::solve("pots", &input).unwrap(), output(list), "{input}");
            assert_eq!(verdict("pots", &input, output(other)), Verdict::Accepted, "{input}");
            let wrong = list.map_or(&MOVES[..1], |list| &list[..list.len() - 1]);
            assert_eq!(verdict("pots", &input, output(Some(wrong))), Verdict::WrongAnswer, "{input}");
            inputs += 1;
            impossible += usize::from(list.is_none());
            ties += usize::from(list != other);
            longest = longest.max(list.map_or(0, <[_]>::len));
        }
    }
    assert_eq!((inputs, impossible, ties, longest), (671_650, 181_046, 1_756, 196));
}

fn grid() -> impl Strategy<Value = Vec<Vec<char>>> {
    let scenery = select(vec!["....@", ".......#@", "..#@", "..................######@"]);
    (2..14_usize, 2..14_usize, scenery).prop_flat_map(|(height, width, scenery)| {
        let cells = vec(select(scenery.chars().collect::<Vec<_>>()), height * width - 2);
        (cells, any::<[Index; 2]>()).prop_map(move |(mut cells, starts)| {
            for (walker, start) in ['Y', 'M'].into_iter().zip(starts) {
                cells.insert(start.index(cells.len() + 1), walker);
            }
            cells.chunks(width).map(<[char]>::to_vec).collect()
        })
    })
}

fn rendered(rows: &[Vec<char>]) -> String {
    let body: String = rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
    format!("{} {}\n{body}", rows.len(), rows[0].len())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn grids_agree_with_a_plain_search(grids in vec(grid(), 1..4), changed in any::<Index>()) {
        let input: String = grids.iter().map(|rows| rendered(rows)).collect();
        let Some(mut minutes) = grids.iter().map(|rows| plain_search::minutes(rows)).collect::<Option<Vec<_>>>() else {
            prop_assert!(bfsjudge::solve("find-a-way", &input).is_err());
            return Ok(());
        };
        let lines = |minutes: &[usize], end: &str| minutes.iter().map(|time| format!("{time}{end}")).collect::<String>();
        prop_assert_eq!(bfsjudge::solve("find-a-way", &input).unwrap(), lines(&minutes, "\n"));
        prop_assert_eq!(verdict("find-a-way", &input, lines(&minutes, " \r\n")), Verdict::Accepted);
        prop_assert_eq!(verdict("find-a-way", &input, lines(&minutes[1..], "\n")), Verdict::WrongAnswer);
        *changed.get_mut(&mut minutes) += 11;
        prop_assert_eq!(verdict("find-a-way", &input, lines(&minutes, "\n")), Verdict::WrongAnswer);
    }

    #[test]
    fn a_mutated_list_is_accepted_only_if_it_is_a_shortest_one(
        sizes in (1..12_u32, 1..12_u32),
        target in 1..12_u32,
        mutations in vec((0..3, any::<Index>(), select(&MOVES[..])), 0..4),
        miscount in select(&[0, 0, 0, 1][..]),
    ) {
        let shortest = plain_search::lists(sizes, MOVES).remove(&target);
        let mut list = shortest.clone().unwrap_or_default();
        for (kind, place, name) in mutations {
            let at = place.index(list.len() + 1);
            match kind {
                0 if at < list.len() => _ = list.remove(at),
                1 if at < list.len() => list[at] = name,
                _ => list.insert(at, name),
            }
        }
        let end = list.iter().fold((0, 0), |state, name| plain_search::after(name, state, sizes));
        let is_right = miscount == 0 && (end.0 == target || end.1 == target) && shortest.is_some_and(|best| best.len() == list.len());
        let submitted = format!("{}\t{}", list.len() + miscount, list.join("\r\n"));
        let expected = if is_right { Verdict::Accepted } else { Verdict::WrongAnswer };
        prop_assert_eq!(verdict("pots", &format!("{} {} {target}", sizes.0, sizes.1), submitted), expected);
    }

    #[test]
    fn garbage_is_a_wrong_answer_with_a_harmless_message(garbage in vec(any::<u8>(), 0..60)) {
        for (problem, input) in [("pots", "3 5 4"), ("pots", "2 2 1"), ("find-a-way", "2 2\nY@\n.M")] {
            let checked = bfsjudge::check(problem, input, &garbage).unwrap();
            prop_assert_eq!(checked.verdict, Verdict::WrongAnswer);
            prop_assert!(!checked.message.contains(char::is_control));
        }
    }
}
