//! Skill levels: playing as a person would, by short sight and a choice among the moves that look good.

use rand::Rng;
use rand::seq::IndexedRandom;
use yomisuji_eval::Evaluation;
use yomisuji_search::{Bound, Engine};

use crate::Analysis;
use crate::task::Task;

/// How a level sees and chooses.
struct Level {
    depth: u32,
    /// No iteration starts after this many nodes.
    nodes: u64,
    /// The moves that it chooses among.
    lines: usize,
    /// A move that looks this many centipawns worse than another is played 1/e as often.
    temperature: i32,
}

const fn level(depth: u32, nodes: u64, lines: usize, temperature: i32) -> Level {
    Level { depth, nodes, lines, temperature }
}

const LEVELS: [Level; SkillLevel::MAX.0 as usize] = [
    level(1, 100, 24, 400),
    level(1, 100, 17, 300),
    level(1, 100, 12, 228),
    level(2, 400, 10, 180),
    level(2, 500, 9, 144),
    level(2, 700, 8, 110),
    level(3, 1_000, 6, 91),
    level(4, 1_350, 6, 75),
    level(4, 1_900, 5, 61),
    level(5, 2_400, 5, 54),
    level(5, 3_100, 4, 47),
    level(6, 4_000, 4, 39),
    level(7, 5_100, 4, 35),
    level(8, 6_600, 4, 30),
    level(9, 8_700, 3, 26),
    level(10, 11_600, 3, 23),
    level(11, 15_700, 3, 20),
    level(11, 22_000, 3, 16),
    level(12, 30_000, 3, 13),
    level(14, 42_000, 2, 10),
];

/// No level chooses a move that it sees to be this many temperatures worse than its best.
const MAX_TEMPERATURES: i32 = 4;
/// Nor one that it sees to lose this many centipawns, which is less than a silver given for nothing.
const MAX_LOSS: i32 = 700;
/// An iteration is cut off at this many nodes, which only a wild position reaches.
const HARD_NODES: u64 = 300_000;

/// How well a player plays, from 0 to 20. Every level below 20 is the same on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SkillLevel(u8);

impl SkillLevel {
    /// Full strength.
    pub const MAX: SkillLevel = SkillLevel(20);

    /// The level of this number, if there is one.
    pub const fn new(number: u8) -> Option<SkillLevel> {
        if number <= SkillLevel::MAX.0 { Some(SkillLevel(number)) } else { None }
    }

    /// The number of the level.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The move of a level below the highest. Its line is ranked first.
    pub(crate) fn choose(
        self,
        engine: &mut Engine<Evaluation>,
        task: &Task<'_>,
        rng: &mut impl Rng,
    ) -> Analysis {
        let (Task { position, request, handle, .. }, level) = (task, &LEVELS[usize::from(self.0)]);
        let limits =
            task.limits().multipv(level.lines).searchmoves(&request.searchmoves).soft_nodes(level.nodes);
        let limits = request.at_most(limits, level.depth, HARD_NODES);
        let mut analysis = Analysis::searched(&engine.search(position, &limits, handle.search(), |_| {}));
        let rank = level.pick(&analysis, rng);
        analysis.lines[..=rank].rotate_right(1);
        analysis.amend(|lines| lines.truncate(request.lines()));
        analysis
    }
}

impl Level {
    /// The rank of the line to play. A mate that it sees is played, and one against it is avoided.
    fn pick(&self, analysis: &Analysis, rng: &mut impl Rng) -> usize {
        let Some(best) = analysis.lines[0].centipawns() else { return 0 };
        let most = MAX_LOSS.min(MAX_TEMPERATURES * self.temperature);
        let exact = analysis.lines.iter().enumerate().filter(|(_, line)| line.bound() == Bound::Exact);
        let losses = exact.filter_map(|(rank, line)| Some((rank, best - line.centipawns()?)));
        let losses = Vec::from_iter(losses.filter(|&(_, loss)| loss <= most));
        let weight = |&(_, loss): &(usize, i32)| (-f64::from(loss) / f64::from(self.temperature)).exp();
        losses.choose_weighted(rng, weight).map_or(0, |&(rank, _)| rank)
    }
}
