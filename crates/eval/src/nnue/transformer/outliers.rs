//! The few weights that do not fit a byte. Their bytes are 0, and they are added one by one.

use yomisuji_platform::prefetch;

#[derive(Clone, Copy)]
pub(super) struct Outlier {
    pub(super) lane: u16,
    pub(super) weight: i16,
}

pub(super) struct Outliers {
    /// The outliers of every row in turn.
    all: Vec<Outlier>,
    /// Where the outliers of each row start, and then where those of the last row end.
    starts: Vec<u32>,
}

impl Outliers {
    pub(super) fn new() -> Outliers {
        Outliers { all: Vec::new(), starts: vec![0] }
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    /// Adds the outliers of the next row.
    pub(super) fn push_row(&mut self, outliers: impl IntoIterator<Item = Outlier>) {
        self.all.extend(outliers);
        self.starts.push(self.all.len() as u32);
    }

    #[inline(always)]
    pub(super) fn of(&self, row: usize) -> &[Outlier] {
        &self.all[self.starts[row] as usize..self.starts[row + 1] as usize]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, row: usize) {
        if !self.all.is_empty() {
            prefetch(self.starts.as_ptr().wrapping_add(row));
        }
    }

    /// For each pair of rows, takes away the outliers of the first and adds those of the second.
    #[inline(always)]
    pub(super) fn apply<const N: usize>(&self, swaps: [[usize; 2]; N], accumulator: &mut [i16]) {
        if self.all.is_empty() {
            return;
        }
        for [off, on] in swaps {
            for (row, sign) in [(off, -1), (on, 1)] {
                for outlier in self.of(row) {
                    let sum = &mut accumulator[usize::from(outlier.lane)];
                    *sum = sum.wrapping_add(outlier.weight.wrapping_mul(sign));
                }
            }
        }
    }
}
