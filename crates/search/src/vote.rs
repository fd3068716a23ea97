//! Thread voting: the move that the threads of a Lazy SMP search favour, by their scores and depths.

use crate::params::Params;
use crate::{Bound, Line};

/// The helper's line to play instead of the main thread's, if its move wins the vote. Reports go on from depth
/// to depth, so it must be deeper than the main thread's `completed` iterations, and it stands for the next.
pub(crate) fn overrule(main: &Line, completed: u32, helpers: &[Line], params: &Params) -> Option<Line> {
    // A move that is proved to win needs no votes, and one that is proved to lose gets none.
    let all = || helpers.iter().chain([main]);
    let is_refuted = |line: &Line| all().any(|other| other.head() == line.head() && other.score.is_loss());
    let least = all().map(Line::score).filter(|score| !score.is_loss()).min()?;
    let weight = |line: &Line| i64::from(line.score - least + params.vote_base()) * i64::from(line.depth);
    let rank = |line: &Line| {
        let votes: i64 = all().filter(|other| other.head() == line.head()).map(weight).sum();
        (line.score.is_win().then_some(line.score), votes)
    };
    let may_stand = |line: &&Line| line.bound == Bound::Exact && line.depth > completed && !is_refuted(line);
    let best = helpers.iter().filter(may_stand).max_by_key(|line| (rank(line), weight(line)))?;
    // A shallower helper may not have seen the loss that the main thread has found in every move.
    let wins = best.head() != main.head() && !main.score.is_loss() && rank(best) > rank(main);
    wins.then(|| Line { depth: completed + 1, ..best.clone() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Score;

    fn line(mv: &str, score: i32, depth: u32) -> Line {
        Line::searched(yomisuji_board::Color::Black, &[mv.parse().unwrap()], Score(score), depth)
    }

    fn winner(main: Line, helpers: &[Line]) -> String {
        overrule(&main, 0, helpers, &Params::default()).unwrap_or(main).moves[0].to_string()
    }

    #[test]
    fn only_a_deeper_line_overrules_and_it_stands_for_the_next_iteration() {
        let depth = |helper| {
            let elected = overrule(&line("7g7f", 0, 10), 10, &[line("2g2f", 90, helper)], &Params::default());
            elected.map(|line| line.depth)
        };
        assert_eq!([10, 11, 13].map(depth), [None, Some(11), Some(11)]);
    }

    #[test]
    fn numbers_depth_and_score_all_count() {
        assert_eq!(winner(line("7g7f", 50, 10), &[line("2g2f", 50, 10)]), "7g7f");
        assert_eq!(winner(line("7g7f", 50, 10), &[line("2g2f", 50, 11)]), "2g2f");
        assert_eq!(winner(line("7g7f", 50, 11), &[line("2g2f", 60, 10)]), "2g2f");
        assert_eq!(winner(line("7g7f", 50, 11), &[line("2g2f", 50, 9), line("2g2f", 50, 9)]), "2g2f");
    }

    #[test]
    fn a_proof_outweighs_any_votes() {
        let crowd = vec![line("2g2f", 900, 30); 8];
        assert_eq!(winner(line("7g7f", 31_990, 5), &crowd), "7g7f");
        assert_eq!(winner(line("7g7f", 31_990, 9), &[line("2g2f", 31_995, 5)]), "2g2f");
        assert_eq!(winner(line("7g7f", 0, 5), &[crowd, vec![line("2g2f", -31_990, 9)]].concat()), "7g7f");
        assert_eq!(winner(line("7g7f", -31_990, 9), &[line("2g2f", 0, 5)]), "7g7f");
    }
}
