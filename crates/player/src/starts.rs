//! The one generator of openings, for `genfens`, matches and self-play.

mod strategy;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use yomisuji_board::{Move, Position, PositionError, Rules};
use yomisuji_search::Line;

use self::strategy::Strategy;
use crate::{Handle, Player, Request};

/// At each ply, so many of the search's own best moves are weighed against so many of the strategy's.
const OWN_MOVES: usize = 2;
const STRATEGY_MOVES: usize = 4;
/// A search undervalues a rook swing, whose point comes much later, so one may cost this many margins.
const SWING_MARGINS: i32 = 3;
/// A searched line ends once a side leads by this many centipawns.
const LOPSIDED: i32 = 600;
/// A searched start is level if its score is within this many centipawns of 0.
const MAX_IMBALANCE: i32 = 400;
/// After this many failures in a row the roots are taken to have no more to give.
const MAX_TRIES: u32 = 200;

/// An iterator of different positions for games to start from. The same random numbers always give the same ones.
///
/// Each is a line of random moves from the usual start, or from one of some [roots](Self::from_roots). The constructors
/// differ in which moves may be drawn, from the cheap and wild [`random`](Self::random) to the level and realistic
/// [`searched`](Self::searched).
///
/// ```
/// use yomisuji_player::{Player, Starts};
///
/// let starts = Vec::from_iter(Starts::new(Player::default(), 7).plies(4..=6).take(2));
/// assert_ne!(starts[0].to_sfen(), starts[1].to_sfen());
/// ```
#[must_use]
pub struct Starts<R = Xoshiro256PlusPlus> {
    style: Style,
    roots: Vec<Position>,
    plies: RangeInclusive<u32>,
    rng: R,
    seen: HashSet<u64>,
}

enum Style {
    Random,
    Calm,
    Castling,
    Searched(Box<Judge>),
}

impl Starts {
    /// [Searched](Self::searched) starts with the usual effort: 10,000 nodes a ply, and a margin of 50 centipawns.
    pub fn new(player: Player, seed: u64) -> Starts {
        Starts::searched(player, 10_000, 50, Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Reads the text of a file of openings, and gives each opening with the number of its line. A line is an SFEN, or
    /// what follows USI's `position`. Blank lines and those that begin with `#` are skipped.
    pub fn parse(text: &str) -> impl Iterator<Item = (usize, &str, Result<Position, PositionError>)> {
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        let openings = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        openings.map(|(number, line)| (number, line, Position::from_usi(line)))
    }
}

impl<R: Rng> Starts<R> {
    /// Starts of 2 to 10 plies, in which any legal move is as likely as any other.
    pub fn random(rng: R) -> Starts<R> {
        Starts::with_style(Style::Random, 2..=10, rng)
    }

    /// Starts of 12 random plies that neither win nor offer material.
    pub fn calm(rng: R) -> Starts<R> {
        Starts::with_style(Style::Calm, 12..=12, rng)
    }

    /// Starts of 8 to 44 plies, in which each side draws a strategy and leans towards its moves. A strategy is a static
    /// or a ranging rook, and a castle.
    pub fn castling(rng: R) -> Starts<R> {
        Starts::with_style(Style::Castling, 8..=44, rng)
    }

    /// Level starts of 16 to 32 plies. Each side follows a strategy as in [`castling`](Self::castling), but plays only
    /// moves that `player`, with about `nodes` nodes a ply, finds within `margin` centipawns of the best.
    pub fn searched(player: Player, nodes: u64, margin: u16, rng: R) -> Starts<R> {
        // Each ply takes two searches.
        let nodes = nodes.div_ceil(2);
        let request =
            Request::default().analysis().without_solver().soft_nodes(nodes).nodes(nodes.saturating_mul(8));
        Starts::with_style(
            Style::Searched(Box::new(Judge { player, request, margin: margin.into() })),
            16..=32,
            rng,
        )
    }

    fn with_style(style: Style, plies: RangeInclusive<u32>, rng: R) -> Starts<R> {
        Starts { style, roots: Vec::new(), plies, rng, seen: HashSet::new() }
    }

    /// Plays on from these positions instead of the usual start, for 4 to 8 plies unless [`plies`](Self::plies) is
    /// called afterwards. The iterator ends if the roots yield nothing new that suits it.
    pub fn from_roots(self, roots: Vec<Position>) -> Starts<R> {
        Starts { roots, plies: 4..=8, ..self }
    }

    /// Sets the range from which the number of plies is drawn.
    pub fn plies(self, plies: RangeInclusive<u32>) -> Starts<R> {
        Starts { plies, ..self }
    }

    /// Plays one line, with none of the iterator's checks. It stops short where the game would end, or where a search
    /// finds it lopsided.
    pub fn line(&mut self) -> Position {
        self.play().0
    }

    /// Plays one line, and tells whether it has its whole length.
    fn play(&mut self) -> (Position, bool) {
        let Starts { style, roots, plies, rng, .. } = self;
        let mut position = roots.choose(rng).cloned().unwrap_or_else(Position::startpos);
        let strategies = match style {
            Style::Random | Style::Calm => None,
            Style::Castling | Style::Searched(_) => Some([Strategy::choose(rng), Strategy::choose(rng)]),
        };
        if let Style::Searched(judge) = style {
            judge.player.new_game();
        }
        // A fixed length draws no random number. Stored matches depend on the exact sequence of draws.
        let length =
            if plies.start() < plies.end() { rng.random_range(plies.clone()) } else { *plies.start() };
        for _ in 0..length {
            let strategy = strategies.as_ref().map(|both| &both[position.side_to_move().index()]);
            let Some(mv) = style.choose(&position, strategy, rng) else { return (position, false) };
            position.make(mv);
            if position.outcome(Rules::default()).is_some() {
                position.unmake();
                return (position, false);
            }
        }
        (position, true)
    }
}

impl<R: Rng> Iterator for Starts<R> {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        (0..MAX_TRIES).find_map(|_| {
            let (position, is_whole) = self.play();
            (is_whole && self.style.accepts(&position) && self.seen.insert(position.key()))
                .then_some(position)
        })
    }
}

impl Style {
    fn choose(
        &mut self,
        position: &Position,
        strategy: Option<&Strategy>,
        rng: &mut impl Rng,
    ) -> Option<Move> {
        let mut moves = position.legal_moves();
        match (self, strategy) {
            (Style::Searched(judge), Some(strategy)) => judge.choose(position, strategy, rng),
            (_, Some(strategy)) => {
                moves.choose_weighted(rng, |&mv| strategy.weight(position, mv)).ok().copied()
            }
            (Style::Calm, None) => {
                moves.retain(|mv| position.see_ge(mv, 0) && !position.see_ge(mv, 1));
                moves.choose(rng).copied()
            }
            (_, None) => moves.choose(rng).copied(),
        }
    }

    fn accepts(&mut self, position: &Position) -> bool {
        match self {
            Style::Random | Style::Castling => !position.in_check(),
            Style::Calm => position.legal_moves().iter().all(|&mv| !position.see_ge(mv, 1)),
            Style::Searched(judge) => judge.search(position, 1, &[])[0]
                .centipawns()
                .is_some_and(|score| score.abs() <= MAX_IMBALANCE),
        }
    }
}

/// The search that vets a strategy's moves.
struct Judge {
    player: Player,
    request: Request,
    margin: i32,
}

impl Judge {
    /// The best lines among these first moves, or among all moves if the list is empty.
    fn search(&mut self, position: &Position, lines: usize, moves: &[Move]) -> Vec<Line> {
        let request = self.request.clone().multipv(lines).searchmoves(moves);
        self.player.choose(position, &request, &Handle::new(), |_| {}).analysis().lines().to_vec()
    }

    /// One of the near-equal moves, by the strategy's weights. There is none if the game is lopsided.
    fn choose(&mut self, position: &Position, strategy: &Strategy, rng: &mut impl Rng) -> Option<Move> {
        let weight = |mv: Move| if strategy.allows(position, mv) { strategy.weight(position, mv) } else { 0 };
        let mut moves = position.legal_moves();
        moves.retain(|mv| strategy.allows(position, mv));
        let mut candidates =
            Vec::from_iter(self.search(position, OWN_MOVES, &moves).iter().filter_map(Line::head));
        moves.retain(|mv| weight(mv) > 0 && !candidates.contains(&mv));
        for _ in 0..STRATEGY_MOVES {
            let Ok(&next) = moves.choose_weighted(rng, |&mv| weight(mv)) else { break };
            moves.retain(|mv| mv != next);
            candidates.push(next);
        }

        // One search covers all the candidates, so that their scores are of the same depth.
        let lines = self.search(position, candidates.len(), &candidates);
        let best = lines[0].centipawns().filter(|score| score.abs() < LOPSIDED)?;
        let near_equal = lines.iter().filter_map(|line| {
            let (mv, loss) = (line.head()?, best - line.centipawns()?);
            let margins = if strategy.is_swing(position, mv) { SWING_MARGINS } else { 1 };
            (loss <= margins * self.margin).then_some(mv)
        });
        Vec::from_iter(near_equal).choose_weighted(rng, |&mv| 1 + weight(mv)).ok().copied()
    }
}
