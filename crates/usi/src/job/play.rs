//! `go`: the player's move, and its lines as `info`.

use std::time::Duration;

use yomisuji_player::{Action, Analysis, Handle, Player, Request};
use yomisuji_search::{Line, Source};

use super::{Job, Sink};
use crate::output::notice;
use crate::protocol::{BestMove, Info, Reply, Score};

pub(crate) struct Play {
    pub(crate) request: Request,
    /// The least time between two reports. The last is always sent.
    pub(crate) pv_interval: Duration,
    /// Ends the thinking about all of the opponent's moves, which then comes before that about the guess.
    pub(crate) stochastic_ponder: Option<Handle>,
}

impl Play {
    pub(super) fn run(&self, job: &Job, player: &mut Player, send: Sink<'_>) -> Reply {
        let Job { position, handle, .. } = job;
        if let Some(ponder) = self.stochastic_ponder.as_ref().filter(|_| position.last_move().is_some()) {
            let mut before = position.clone();
            before.unmake();
            // It only fills the table. Its lines would be illegal in the position that the client sent.
            player.choose(&before, &self.request, ponder, |_| {});
        }
        let (mut next_report, mut is_sent) = (Duration::ZERO, false);
        let decision = player.choose(position, &self.request, handle, |analysis| {
            is_sent = analysis.elapsed() >= next_report;
            if is_sent {
                next_report = analysis.elapsed() + self.pv_interval;
                send(info_lines(analysis));
            }
        });
        // Some clients read only the line just before `bestmove`.
        if let Some(error) = decision.book_error() {
            send(vec![notice(format!("playing without the book: {error}"))]);
        }
        if !is_sent || decision.book_error().is_some() {
            send(info_lines(decision.analysis()));
        }
        best_move(decision.action())
    }
}

pub(crate) fn best_move(action: Action) -> Reply {
    Reply::BestMove(match action {
        Action::Move { best, ponder } => BestMove::Move { best, ponder },
        Action::Resign => BestMove::Resign,
        Action::Declare => BestMove::Win,
    })
}

pub(crate) fn info_lines(analysis: &Analysis) -> Vec<Reply> {
    let info = |(rank, line): (u32, &Line)| Info {
        depth: Some(line.depth()),
        seldepth: Some(analysis.selective_depth()),
        multipv: Some(rank),
        score: score(line),
        bound: line.bound(),
        pv: line.moves().to_vec(),
        ..Info::effort(analysis.nodes(), analysis.elapsed(), analysis.hashfull())
    };
    let first = &analysis.lines()[0];
    let book = (first.source() == Source::Book).then(|| notice(format!("book move {}", first.moves()[0])));
    book.into_iter().chain((1..).zip(analysis.lines()).map(info).map(Reply::from)).collect()
}

fn score(line: &Line) -> Option<Score> {
    match line.mate_plies() {
        Some(plies @ 1..) => Some(Score::Mate(Some(plies.unsigned_abs()))),
        Some(plies) => Some(Score::Mated(Some(plies.unsigned_abs()))),
        None => line.centipawns().map(Score::Centipawns),
    }
}
