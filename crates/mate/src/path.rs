//! The positions from the root to the current node, for finding repetitions.

use crate::key::{Key, SCATTER};
use crate::value::Plies;

const BUCKETS: usize = 4096;

struct Step {
    key: Key,
    /// A hash of the whole path up to here, which tells apart the ways to one position (GHI).
    path_key: u64,
    /// One more than the depth of the previous step in the same bucket, or 0.
    same_bucket: Plies,
}

pub(crate) enum Recurrence {
    None,
    /// The attacker had the board at this depth with the same hand or a better one. Coming back to it gains
    /// nothing, and doing so for ever loses by perpetual check.
    NoGain(Plies),
    /// The attacker had the board with a worse hand.
    Gain,
}

pub(crate) struct Path {
    steps: Vec<Step>,
    /// The heads of the chains that [`Step::same_bucket`] continues.
    buckets: Box<[Plies; BUCKETS]>,
}

impl Path {
    pub(crate) fn new() -> Path {
        Path { steps: Vec::new(), buckets: Box::new([0; BUCKETS]) }
    }

    /// The depth of the next step.
    #[inline(always)]
    pub(crate) fn len(&self) -> Plies {
        self.steps.len() as Plies
    }

    /// Adds a step. `hash` covers the board and the hands.
    #[inline(always)]
    pub(crate) fn push(&mut self, key: Key, hash: u64) {
        let before = self.steps.last().map_or(0, |step| step.path_key);
        let path_key = before.rotate_left(23).wrapping_mul(SCATTER) ^ hash;
        let head = &mut self.buckets[key.board as usize % BUCKETS];
        self.steps.push(Step { key, path_key, same_bucket: *head });
        *head = self.steps.len() as Plies;
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        if let Some(step) = self.steps.pop() {
            self.buckets[step.key.board as usize % BUCKETS] = step.same_bucket;
        }
    }

    /// The key of the path as far as `depth`, if it goes that far.
    #[inline(always)]
    pub(crate) fn path_key(&self, depth: Plies) -> Option<u64> {
        self.steps.get(usize::from(depth)).map(|step| step.path_key)
    }

    /// Whether the path has had this board before.
    #[inline(always)]
    pub(crate) fn recurrence(&self, key: &Key) -> Recurrence {
        let mut recurrence = Recurrence::None;
        let mut link = self.buckets[key.board as usize % BUCKETS];
        while let Some(depth) = link.checked_sub(1) {
            let Step { key: then, same_bucket, .. } = &self.steps[usize::from(depth)];
            if then.board == key.board && then.verifier == key.verifier {
                if then.hand.covers(key.hand) {
                    return Recurrence::NoGain(depth);
                } else if key.hand.covers(then.hand) {
                    recurrence = Recurrence::Gain;
                }
            }
            link = *same_bucket;
        }
        recurrence
    }
}
