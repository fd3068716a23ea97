//! Samples sorted by king square.
//!
//! A feature's row is the sum of several factors' rows. With the perspectives of one king square together, that
//! sum is made once for each input that occurs and stays in the cache, so factors cost little.

use yomisuji_board::Square;
use yomisuji_eval::native::{ATTACK_INPUTS, Factor, INPUTS, neighbour_inputs};

use crate::model::sample::{Attacks, KING_SQUARES, PIECES, Sample};
use crate::model::settings::{Architecture, Inputs};

/// Where the rows are in one long table: the factors', and then those of any attack inputs.
pub(crate) struct Layout {
    pub factors: Vec<Factor>,
    pub inputs: Inputs,
    /// For each king square and input, the rows that add up to its feature.
    features: Vec<Vec<u32>>,
}

impl Layout {
    pub fn new(architecture: &Architecture) -> Layout {
        let &Architecture { ref factors, inputs, .. } = architecture;
        let mut layout = Layout { factors: factors.clone(), inputs, features: Vec::new() };
        for king in Square::all().take(KING_SQUARES) {
            for input in 0..INPUTS as u16 {
                let rows = layout
                    .spans()
                    .filter_map(|(factor, rows)| Some((rows.start + factor.row(king, input)?) as u32));
                layout.features.push(rows.collect());
            }
        }
        layout
    }

    /// Each factor with its rows.
    pub fn spans(&self) -> impl Iterator<Item = (Factor, std::ops::Range<usize>)> + '_ {
        self.factors.iter().scan(0, |next, &factor| {
            let first = std::mem::replace(next, *next + factor.rows());
            Some((factor, first..*next))
        })
    }

    pub fn attack_span(&self) -> std::ops::Range<usize> {
        let first = self.factors.iter().map(|factor| factor.rows()).sum();
        first..first + if self.inputs >= Inputs::Attacks { 2 * ATTACK_INPUTS } else { 0 }
    }

    pub fn rows(&self) -> usize {
        self.attack_span().end
    }
}

/// One perspective of one sample.
pub(crate) struct Entry {
    pub inputs: [u16; PIECES],
    pub attacks: Attacks,
    pub sample: u32,
    /// 0 for the side to move's perspective, else 1.
    pub side: u8,
}

/// The perspectives with one king square.
#[derive(Default)]
pub(crate) struct Group {
    pub entries: Vec<Entry>,
    /// The inputs that occur.
    pub inputs: Vec<u16>,
    /// Each input that occurs, paired with each row that is a part of its feature.
    pub links: Vec<(u16, u32)>,
}

#[derive(Default)]
pub(crate) struct Batch {
    pub groups: Vec<Group>,
    /// For each sample, the neighbour inputs that count for the side to move and against it.
    pub neighbours: Vec<Vec<[u32; 2]>>,
    pub targets: Vec<f32>,
}

impl Batch {
    pub fn of(samples: &[Sample], layout: &Layout) -> Batch {
        let mut batch = Batch::default();
        batch.load(samples, layout);
        batch
    }

    pub fn load(&mut self, samples: &[Sample], layout: &Layout) {
        self.targets.clear();
        self.targets.extend(samples.iter().map(|sample| sample.target));
        self.groups.resize_with(KING_SQUARES, Group::default);
        self.groups.iter_mut().for_each(|group| group.entries.clear());
        for (sample, Sample { perspectives, attacks, .. }) in (0..).zip(samples) {
            for (side, perspective) in (0..).zip(perspectives) {
                self.groups[usize::from(perspective.king)].entries.push(Entry {
                    inputs: perspective.inputs,
                    attacks: *attacks,
                    sample,
                    side,
                });
            }
        }
        for (group, features) in self.groups.iter_mut().zip(layout.features.chunks(INPUTS)) {
            group.link(features);
        }
        self.neighbours
            .resize_with(if layout.inputs >= Inputs::Neighbours { samples.len() } else { 0 }, Vec::new);
        for (pairs, sample) in self.neighbours.iter_mut().zip(samples) {
            pairs.clear();
            neighbour_inputs(&sample.mailbox, sample.side_to_move, |pair| {
                pairs.push(pair.map(|input| input as u32))
            });
        }
    }
}

impl Group {
    fn link(&mut self, features: &[Vec<u32>]) {
        let mut occurs = [false; INPUTS];
        for entry in &self.entries {
            entry.inputs.iter().for_each(|&input| occurs[usize::from(input)] = true);
        }
        self.inputs.clear();
        self.inputs.extend((0..INPUTS as u16).filter(|&input| occurs[usize::from(input)]));
        self.links.clear();
        for &input in &self.inputs {
            self.links.extend(features[usize::from(input)].iter().map(|&row| (input, row)));
        }
    }
}
