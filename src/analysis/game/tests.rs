use super::*;
use crate::testing::built_in;
use crate::{record, traced, traced_println};

fn stacks_after(call: &str, lines: u64) -> [Vec<usize>; 3] {
    let tree = built_in(call);
    Game::of(&Analysis::of(&tree)).unwrap().pegs_after(&tree, &Count::from(lines)).stacks()
}

#[test]
fn every_built_in_tower_ends_on_its_goal() {
    for name in ["go", "hanoi", "hanoi_by", "hanoi_adjacent", "hanoi_cyclic", "hanoi_cyclic_far"] {
        for disks in [1, 2, 3, 4, 9, 64] {
            let tree = built_in(&format!("{name}({disks})"));
            let game = Game::of(&Analysis::of(&tree)).unwrap_or_else(|| panic!("{name}({disks})"));
            assert_eq!((game.peg_names(), game.disks()), (["1", "2", "3"], disks), "{name}");
            assert_eq!(game.first_illegal(), None, "{name}({disks})");
            assert_eq!(game.pegs_after(&tree, &tree.totals().prints), Pegs::tower(disks, 2));
        }
    }
}

#[test]
fn pegs_may_have_any_names_and_the_tower_may_start_anywhere() {
    for (call, names, start) in [
        ("go(3,3,1,2)", ["1", "2", "3"], 2),
        ("go(2,A,B,C)", ["A", "B", "C"], 0),
        ("go(3,red,green,blue)", ["red", "green", "blue"], 0),
        ("hanoi(4,red,blue,green)", ["red", "green", "blue"], 0),
        ("hanoi_by(3,\"old pole\",\"<b>\",\"new pole\")", ["old pole", "<b>", "new pole"], 0),
        ("hanoi(3,왼쪽,오른쪽,가운데)", ["왼쪽", "가운데", "오른쪽"], 0),
        ("go(3,10,20,30)", ["10", "20", "30"], 0),
    ] {
        let game = Game::of(&Analysis::of(&built_in(call))).unwrap_or_else(|| panic!("{call}"));
        assert_eq!((game.peg_names(), game.start().whole_tower()), (names, Some(start)), "{call}");
        assert_eq!(game.first_illegal(), None, "{call}");
    }
}

#[test]
fn any_position_is_found_at_once() {
    assert_eq!(stacks_after("go(3)", 3), [vec![3], vec![2, 1], vec![]]);
    assert_eq!(stacks_after("hanoi(64)", 1 << 63), [vec![], (1..64).rev().collect(), vec![64]]);
    assert_eq!(stacks_after("go(1000)", 3)[2], [2, 1]);
}

#[test]
fn jumping_agrees_with_playing_every_move() {
    for call in ["go(6)", "hanoi_adjacent(4)", "hanoi_cyclic(5)"] {
        let tree = built_in(call);
        let game = Game::of(&Analysis::of(&tree)).unwrap();
        let mut pegs = game.start();
        for (step, lines) in tree.output_steps().zip(1..) {
            pegs.play(game.move_of(step.line().unwrap()).unwrap().step()).unwrap();
            assert_eq!(game.pegs_after(&tree, &Count::from(lines)), pegs);
        }
    }
}

#[test]
fn a_program_with_a_slip_stops_at_its_first_illegal_move() {
    fn shift(n: u32, from: u32, by: u32, to: u32) {
        traced!(shift(n, from, by, to), {
            if n > 0 {
                shift(n - 1, from, by, to);
                traced_println!("{from} {to}");
                shift(n - 1, by, from, to);
            }
        })
    }
    let tree = record(|| shift(3, 1, 2, 3)).tree;
    let game = Game::of(&Analysis::of(&tree)).unwrap();
    let illegal = game.first_illegal().unwrap();
    assert_eq!(illegal.line, Count::from(2));
    assert_eq!(illegal.why, Illegal::LargerOnSmaller { disk: 2, onto: 1, peg: 2 });
    assert_eq!(game.pegs_after(&tree, &Count::from(7)).stacks(), [vec![3, 2], vec![], vec![1]]);
}

#[test]
fn a_move_that_is_printed_backwards_does_not_move_the_start() {
    fn shift(n: u32, from: u32, by: u32, to: u32) {
        traced!(shift(n, from, by, to), {
            if n == 1 {
                return traced_println!("{from} {to}");
            }
            shift(n - 1, from, to, by);
            traced_println!("{to} {from}");
            shift(n - 1, by, from, to);
        })
    }
    let game = Game::of(&Analysis::of(&record(|| shift(3, 1, 2, 3)).tree)).unwrap();
    assert_eq!(game.start().whole_tower(), Some(0));
    assert_eq!(game.first_illegal().unwrap().line, Count::from(2));
}

#[test]
fn other_pairs_of_small_numbers_are_no_game() {
    fn gcd(a: u32, b: u32) {
        traced!(gcd(a, b), {
            traced_println!("{a} {b}");
            if b > 0 {
                gcd(b, a % b);
            }
        })
    }
    fn choose(left: u32, next: u32, chosen: Vec<u32>) {
        traced!(choose(left, next, chosen), {
            if left == 0 {
                return traced_println!("{} {}", chosen[0], chosen[1]);
            }
            (next..=3).for_each(|item| choose(left - 1, item + 1, [&chosen[..], &[item]].concat()));
        })
    }
    let mut trees = vec![record(|| gcd(2, 1)).tree, record(|| choose(2, 1, Vec::new())).tree];
    let calls =
        ["permutations([1,2,3])", "permutations([1,2])", "subsets([1,2,3])", "queens(4)", "fib(5)"];
    trees.extend(calls.map(built_in));
    for (index, tree) in trees.iter().enumerate() {
        assert!(Game::of(&Analysis::of(tree)).is_none(), "tree {index}");
    }
}
