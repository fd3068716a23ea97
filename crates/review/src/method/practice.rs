//! The answers to a question of the practice: every move that is as good as ours, and those that come near (次善手).

use yomisuji_board::{Move, Position};
use yomisuji_search::{Line, Value};

use super::effort::Effort;
use super::probe::{Probe, finished};
use crate::turn::{Answers, Grade};

/// A move within these points of winning chance of ours is as good.
const GOOD_MARGIN: f64 = 2.5;
/// The search ranks this many moves at a time, with this share of the analyst's effort.
const MULTIPV: usize = 4;
const SEARCH_SHARE: f64 = 1.0 / 4.0;
/// A batch with no move of merit is searched again with this share, for a quiet mate or a deep idea. That is done only
/// so often: in a won position, each deeper search finds yet slower mates.
const RESEARCH_SHARE: f64 = 1.0;
const RESEARCHES: usize = 2;
/// The solver's share for each reply to a check, and to a quiet move. Quiet moves are many, and seldom mate as soon.
const CHECK_SHARE: f64 = 1.0 / 2.0;
const QUIET_SHARE: f64 = 1.0 / 32.0;
/// A problem of the drill has at most this many other moves of merit, and its answer leaves this chance of winning.
const MOST_RIVALS: usize = 2;
const LEAST_CHANCE: f64 = 30.0;
/// The plies of the longest forced win that is set as a problem.
const LONGEST_MATE: u32 = 9;
/// The share for each of the two searches that check a problem.
const PROBLEM_SHARE: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    Near,
    Good,
}

/// A position whose best move is worth `best`, and the means to mark the other moves.
pub(super) struct Marker<'a> {
    pub(super) probe: &'a mut Probe,
    pub(super) effort: Effort,
    pub(super) position: &'a Position,
    pub(super) best: Value,
}

impl Marker<'_> {
    /// Marks `moves`. Each gets the better of the solver's mark and the search's, since each sees mates that the other
    /// does not.
    pub(super) fn answers(&mut self, moves: &[Move]) -> Answers {
        let mut marks = self.solved(moves);
        let is_open = |&mv: &Move| !marks.contains(&(mv, Merit::Good));
        let searched = self.searched(moves.iter().copied().filter(is_open).collect());
        marks.extend(searched);
        let merit_of = |mv| marks.iter().filter(|mark| mark.0 == mv).map(|mark| mark.1).max();
        let with = |merit| moves.iter().copied().filter(|&mv| merit_of(mv) == Some(merit)).collect();
        Answers { good: with(Merit::Good), near: with(Merit::Near) }
    }

    /// The solution, if a mistake or a missed mate makes a clear problem. A short mate is proved already. Any other
    /// answer must, in a deeper search, be a grade better than the best wrong move.
    pub(super) fn solution(&mut self, [played, better]: &[Line; 2], answers: &Answers) -> Vec<Line> {
        let side = self.position.side_to_move();
        let rivals = [&answers.good[..], &answers.near].concat();
        let is_mistake = Grade::of(better.value().fall_to(played.value(), side)) >= Some(Grade::Mistake);
        match better.value().win_for(side) {
            _ if rivals.len() > MOST_RIVALS => return Vec::new(),
            Some(..=LONGEST_MATE) => return vec![better.clone()],
            None if is_mistake && better.value().chance(side) >= LEAST_CHANCE => {}
            _ => return Vec::new(),
        }
        let mut wrong = self.position.legal_moves();
        wrong.retain(|mv| !better.starts_with(mv) && !rivals.contains(&mv));
        let request = self.effort.times(PROBLEM_SHARE).for_search();
        let lines = [&better.moves()[..1], &wrong]
            .map(|moves| self.probe.search(self.position, &request.clone().searchmoves(moves)));
        let is_clear = Grade::of(lines[0].value().fall_to(lines[1].value(), side)).is_some();
        if is_clear { lines.into() } else { Vec::new() }
    }

    /// If our move wins by force, a move must win as soon to be as good, and later to be near. Otherwise a near move
    /// is one that would not be blamed.
    fn merit(&self, value: Value) -> Option<Merit> {
        let side = self.position.side_to_move();
        if let Some(plies) = self.best.win_for(side) {
            return value.win_for(side).map(|own| if own <= plies { Merit::Good } else { Merit::Near });
        }
        match self.best.fall_to(value, side) {
            ..=GOOD_MARGIN => Some(Merit::Good),
            loss => Grade::of(loss).is_none().then_some(Merit::Near),
        }
    }

    /// Ranks the moves a few at a time, until a batch has none of any merit.
    fn searched(&mut self, mut moves: Vec<Move>) -> Vec<(Move, Merit)> {
        let (mut marks, mut researches) = (Vec::new(), 0);
        while !moves.is_empty() {
            let mut batch = self.batch(&moves, SEARCH_SHARE);
            if batch.is_empty() && researches < RESEARCHES {
                researches += 1;
                batch = self.batch(&moves, RESEARCH_SHARE);
            }
            if batch.is_empty() {
                break;
            }
            moves.retain(|&mv| batch.iter().all(|mark| mark.0 != mv));
            marks.extend(batch);
        }
        marks
    }

    /// Those of the best few `moves` that have merit.
    fn batch(&mut self, moves: &[Move], share: f64) -> Vec<(Move, Merit)> {
        let request = self.effort.times(share).for_search().searchmoves(moves).multipv(MULTIPV);
        let analysis = self.probe.analyse(self.position, &request);
        analysis
            .exact_lines()
            .iter()
            .filter_map(|line| Some((line.head()?, self.merit(line.value())?)))
            .collect()
    }

    /// The moves after which the solver mates against every reply, if ours is a forced win.
    fn solved(&mut self, moves: &[Move]) -> Vec<(Move, Merit)> {
        let Some(plies) = self.best.win_for(self.position.side_to_move()) else { return Vec::new() };
        let mut killer = None;
        moves.iter().filter_map(|&mv| Some((mv, self.solve(mv, plies as usize, &mut killer)?))).collect()
    }

    /// `killer` is the reply that last held out, which is likely to hold against this move too.
    fn solve(&mut self, mv: Move, plies: usize, killer: &mut Option<Move>) -> Option<Merit> {
        let next = self.position.after(&[mv]);
        if let Some(end) = finished(&next) {
            return self.merit(end.preceded_by(mv).value());
        }
        let is_check = next.in_check();
        let limits = self.effort.times(if is_check { CHECK_SHARE } else { QUIET_SHARE }).for_solver();
        let mut holds_out = |limits, plies| {
            let reply = self.probe.reply_that_lasts(&next, plies, *killer, limits);
            *killer = reply.or(*killer);
            reply.is_some()
        };
        let any_mate = limits.clone().shortening(0);
        if is_check && holds_out(&any_mate, usize::MAX) {
            return None;
        }
        if holds_out(&limits, plies - 1) { is_check.then_some(Merit::Near) } else { Some(Merit::Good) }
    }
}
