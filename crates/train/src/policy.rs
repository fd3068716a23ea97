//! Training the search's policy on the moves of scored games.

use std::fmt;
use std::path::{Path, PathBuf};

use rand::seq::SliceRandom;
use yomisuji_board::{MoveList, Position, Promotions};
use yomisuji_files::Writer;
use yomisuji_search::policy::{self, FEATURES, Policy};

use crate::data::game::ScoredMove;
use crate::data::shard::{self, Frame, Shard};
use crate::error::Result;
use crate::model::dataset::{is_held_out, none_held_out};
use crate::progress::{Stage, StageProgress};
use crate::workers::{self, Purpose};

/// Positions with a greater score are skipped, because most moves are then equally good.
const MAX_SCORE: u16 = 3000;
/// AdaGrad's learning rate, and what each feature's sum of squares starts from.
const LEARNING_RATE: f32 = 0.15;
const FIRST_SQUARES: f32 = 1.0;
/// About how many quiet moves a search at low depth gets to see.
const HEAD: usize = 8;

/// How well a policy guesses the quiet moves of held-out games.
#[derive(Clone, Copy, Debug, Default)]
pub struct PolicyReport {
    positions: u64,
    /// The sum of the losses.
    surprise: f64,
    first: u64,
    in_head: u64,
}

impl fmt::Display for PolicyReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let PolicyReport { positions, first, in_head, .. } = *self;
        let [first, in_head] = [first, in_head].map(|count| 100.0 * count as f64 / positions as f64);
        write!(f, "loss {:.3} in {positions} held-out positions; ", self.loss())?;
        write!(f, "the move played is first in {first:.1}%, and among the first {HEAD} in {in_head:.1}%")
    }
}

/// Trains the policy by softmax regression, in one epoch over these shards or folders, and writes its file. The last
/// source is learnt last, and so counts the most.
///
/// # Errors
/// If a file is damaged or cannot be written, there are too few games, or `output` is anything but an unchanged
/// policy of the same games.
pub fn train_policy(
    data: &[PathBuf],
    output: &Path,
    mut progress: impl FnMut(StageProgress),
) -> Result<PolicyReport> {
    let (mut shards, mut rng) = (Vec::new(), workers::rng_for(Purpose::Shuffle, 0, 0));
    for source in data {
        let mut found = shard::find(source)?;
        found.shuffle(&mut rng);
        shards.extend(found);
    }
    let writer = Writer::reading(&shards);
    let output = writer.file(output).sealed(shard::seal("policy", shard::checksum(&shards)?));
    output.check()?;
    let (mut model, mut report) = (Model::new(), PolicyReport::default());
    for (path, done) in shards.iter().zip(1..) {
        visit(path, false, |choice| model.learn(choice))?;
        progress(Stage::Train.at(done, shards.len() as u64));
    }
    for path in &shards {
        visit(path, true, |choice| report.add(&model.chances(choice), choice.best))?;
    }
    if report.positions == 0 {
        return Err(none_held_out());
    }
    output.write(&policy::to_bytes(&model.weights))?;
    Ok(report)
}

impl PolicyReport {
    /// The mean cross-entropy of the moves played.
    pub fn loss(&self) -> f64 {
        self.surprise / self.positions as f64
    }

    fn add(&mut self, chances: &[f32], best: usize) {
        let rank = chances.iter().filter(|&&chance| chance >= chances[best]).count();
        self.positions += 1;
        self.surprise -= f64::from(chances[best].ln());
        self.first += u64::from(rank == 1);
        self.in_head += u64::from(rank <= HEAD);
    }
}

/// Shows the choices of a shard's held-out games, or of its others.
fn visit(path: &Path, held_out: bool, mut visit: impl FnMut(&Choice)) -> Result<()> {
    let is_wanted = |frame: &&Frame| is_held_out(frame) == held_out;
    for frame in Shard::read(path)?.frames()?.iter().filter(is_wanted) {
        let show = |_, position: &Position, ply| Choice::of(position, ply).iter().for_each(&mut visit);
        frame.game()?.replay(show).map_err(|reason| frame.damaged(reason))?;
    }
    Ok(())
}

/// The quiet moves of a position in which the search chose one.
struct Choice {
    /// The features of all the moves, and the index at which each move's features end.
    features: Vec<u32>,
    ends: Vec<usize>,
    best: usize,
}

impl Choice {
    fn of(position: &Position, ply: ScoredMove) -> Option<Choice> {
        let is_open = ply.score?.unsigned_abs() <= MAX_SCORE && !position.in_check();
        let played = ply.mv.filter(|mv| is_open && position.piece_at(mv.to()).is_none())?;
        let mut moves = MoveList::new();
        position.generate_all(&mut moves, Promotions::Sensible);
        moves.retain(|mv| position.piece_at(mv.to()).is_none());
        let best = moves.iter().position(|&mv| mv == played)?;
        let policy = Policy::of(position);
        let mut features = Vec::with_capacity(9 * moves.len());
        let ends = Vec::from_iter(moves.iter().map(|&mv| {
            policy.features(position, mv, |feature| features.push(feature as u32));
            features.len()
        }));
        Some(Choice { features, ends, best })
    }

    fn moves(&self) -> impl Iterator<Item = &[u32]> {
        self.ends.iter().scan(0, |start, &end| Some(&self.features[std::mem::replace(start, end)..end]))
    }
}

struct Model {
    weights: Vec<f32>,
    /// The sum of the squares of each weight's gradients so far.
    squares: Vec<f32>,
}

impl Model {
    fn new() -> Model {
        Model { weights: vec![0.0; FEATURES], squares: vec![FIRST_SQUARES; FEATURES] }
    }

    fn chances(&self, choice: &Choice) -> Vec<f32> {
        let odds =
            |features: &[u32]| features.iter().map(|&index| self.weights[index as usize]).sum::<f32>().exp();
        let mut chances = Vec::from_iter(choice.moves().map(odds));
        let sum: f32 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= sum);
        chances
    }

    fn learn(&mut self, choice: &Choice) {
        let mut errors = self.chances(choice);
        errors[choice.best] -= 1.0;
        for (features, error) in choice.moves().zip(errors) {
            for &index in features {
                let squares = &mut self.squares[index as usize];
                *squares += error * error;
                self.weights[index as usize] -= LEARNING_RATE * error / squares.sqrt();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_learns_how_often_each_move_is_chosen() {
        let choice = |mv: &str| {
            Choice::of(&Position::startpos(), ScoredMove { mv: mv.parse().ok(), score: Some(0) }).unwrap()
        };
        let (often, seldom, mut model) = (choice("7g7f"), choice("2g2f"), Model::new());
        for choice in [&often, &seldom, &often, &often].repeat(500) {
            model.learn(choice);
        }
        let chances = model.chances(&often);
        assert!((chances[often.best] - 0.75).abs() < 0.05 && (chances[seldom.best] - 0.25).abs() < 0.05);
    }

    #[test]
    fn captures_random_moves_and_decided_games_teach_nothing() {
        let position = Position::from_usi("startpos moves 7g7f 3c3d").unwrap();
        let teaches =
            |mv: &str, score| Choice::of(&position, ScoredMove { mv: mv.parse().ok(), score }).is_some();
        assert!(teaches("2g2f", Some(0)));
        assert!(!teaches("8h2b+", Some(0)) && !teaches("2g2f", None) && !teaches("2g2f", Some(-5000)));
    }
}
