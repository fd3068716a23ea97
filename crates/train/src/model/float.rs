//! The network in floating point, with its loss and its training step.

use bytemuck::cast_slice_mut;
use rand::RngExt;
use rand::rngs::StdRng;
use rayon::ThreadPool;
use rayon::prelude::*;
use yomisuji_board::Cpu;
use yomisuji_eval::native::{ATTACK_WIDTH, Parameters, WIDTH_STEP};

use crate::error::{Error, Result};
use crate::model::adam::Step;
use crate::model::batch::{Batch, Layout};
use crate::model::column::{Column, Row, TAIL_ROWS};
use crate::model::neighbours::Neighbours;
use crate::model::sample::Sample;
use crate::model::settings::{Architecture, FitSettings, Inputs};
use crate::model::target::sigmoid;

const EVALUATION_BATCH: usize = 8192;
const ATTACK_COLUMNS: usize = ATTACK_WIDTH / WIDTH_STEP;

pub(crate) struct Model {
    pub layout: Layout,
    pub columns: Vec<Column>,
    pub neighbours: Option<Neighbours>,
    /// The output's bias, and its two moments.
    pub bias: [f32; 3],
    /// Whether training leaves the weights of the attack and neighbour inputs as they are.
    pieces_only: bool,
    pool: ThreadPool,
    cpu: Cpu,
}

impl Model {
    /// A network that has learnt nothing.
    pub fn random(architecture: &Architecture, pool: ThreadPool, rng: &mut StdRng) -> Model {
        let &Architecture { width, ref factors, inputs } = architecture;
        let layout = Layout::new(architecture);
        let mut random = |size: f32| Row(std::array::from_fn(|_| rng.random_range(-size..size)));
        let column = |index: usize| {
            let mut weights = Vec::with_capacity(layout.rows() + TAIL_ROWS);
            // Noise in a rarely seen row would never be trained away, so only the coarsest factor has any.
            let coarsest = factors.iter().copied().min_by_key(|factor| factor.rows());
            for &factor in factors {
                weights.extend(
                    (0..factor.rows())
                        .map(|_| if Some(factor) == coarsest { random(0.03) } else { Row::ZERO }),
                );
            }
            weights.resize(layout.rows(), Row::ZERO);
            // What is good for one side is bad for the other.
            let head = random(0.3);
            weights.extend([Row([0.25; WIDTH_STEP]), head, Row(head.0.map(|weight| -weight))]);
            let sees_attacks = inputs >= Inputs::Attacks && index < ATTACK_COLUMNS;
            Column::new(weights, sees_attacks.then(|| layout.attack_span().start))
        };
        let columns = (0..width / WIDTH_STEP).map(column).collect();
        let neighbours = (inputs >= Inputs::Neighbours).then(Neighbours::new);
        Model { layout, columns, neighbours, bias: [0.0; 3], pieces_only: false, pool, cpu: Cpu::best() }
    }

    /// Takes over a network no wider than this one, whose tables this one has. The neurons and tables
    /// that it lacks start with no effect.
    pub fn adopt(&mut self, parameters: &Parameters) {
        let width = parameters.width();
        for (index, column) in self.columns.iter_mut().enumerate() {
            let (rows, tail) = column.weights.split_at_mut(self.layout.rows());
            if index * WIDTH_STEP >= width {
                tail[1..].fill(Row::ZERO);
                continue;
            }
            let copy = |rows: &mut [Row], table: &[f32], width: usize| {
                for (row, source) in rows.iter_mut().zip(table.chunks(width)) {
                    row.0.copy_from_slice(&source[index * WIDTH_STEP..][..WIDTH_STEP]);
                }
            };
            rows.fill(Row::ZERO);
            for (factor, span) in self.layout.spans() {
                copy(&mut rows[span], parameters.table(factor).unwrap_or_default(), width);
            }
            if let Some(table) = parameters.attacks().filter(|_| index < ATTACK_COLUMNS) {
                copy(&mut rows[self.layout.attack_span()], table, ATTACK_WIDTH);
            }
            copy(&mut tail[..1], parameters.biases(), width);
            copy(&mut tail[1..], parameters.output_weights(), width);
        }
        if let (Some(neighbours), Some(table)) = (&mut self.neighbours, parameters.neighbours()) {
            neighbours.adopt(table);
        }
        self.bias[0] = parameters.output_bias();
    }

    /// Every weight, in a fixed order.
    pub fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let columns = self.columns.iter_mut().map(|column| &mut column.weights);
        let tables = columns.chain(self.neighbours.as_mut().map(|neighbours| &mut neighbours.weights));
        tables.flat_map(|rows| cast_slice_mut(rows)).chain([&mut self.bias[0]])
    }

    /// Multiplies every output by `factor`.
    pub fn sharpen(&mut self, factor: f32) {
        let heads = self.columns.iter_mut().map(|column| &mut column.weights[self.layout.rows() + 1..]);
        let tables = heads.chain(self.neighbours.as_mut().map(|neighbours| &mut neighbours.weights[..]));
        tables.flat_map(cast_slice_mut).chain([&mut self.bias[0]]).for_each(|weight| *weight *= factor);
    }

    /// Forgets Adam's moments, and from now on leaves the weights of the attack and neighbour inputs as they are.
    /// Those inputs change with most moves, so what happens long after is only noise to them.
    pub fn restart_with_pieces_only(&mut self) {
        self.columns.iter_mut().for_each(|column| column.moments.fill([Row::ZERO; 2]));
        self.bias[1..].fill(0.0);
        self.pieces_only = true;
    }

    /// The network, with `scale` centipawns for one unit of log-odds.
    pub fn parameters(&self, scale: f32) -> Result<Parameters> {
        let gather = |columns: &[Column], rows: std::ops::Range<usize>| -> Vec<f32> {
            rows.flat_map(|row| columns.iter().flat_map(move |column| column.weights[row].0)).collect()
        };
        let (columns, tail) = (&self.columns[..], self.layout.rows());
        let tables = self.layout.spans().map(|(factor, span)| (factor, gather(columns, span))).collect();
        let (biases, heads) = (gather(columns, tail..tail + 1), gather(columns, tail + 1..tail + TAIL_ROWS));
        let mut parameters = Parameters::new(tables, biases, heads, self.bias[0], scale);
        if self.layout.inputs >= Inputs::Attacks {
            let table = gather(&columns[..ATTACK_COLUMNS], self.layout.attack_span());
            parameters = parameters.and_then(|parameters| parameters.with_attacks(table));
        }
        if let Some(neighbours) = &self.neighbours {
            parameters = parameters.and_then(|parameters| parameters.with_neighbours(neighbours.table()));
        }
        parameters.map_err(|error| Error::Training(format!("training has diverged: {error}")))
    }

    /// The log-odds that the side to move wins, for each sample.
    pub fn predict(&mut self, samples: &[Sample]) -> Vec<f32> {
        let forward = |samples: &[Sample]| self.forward(&Batch::of(samples, &self.layout));
        samples.chunks(EVALUATION_BATCH).flat_map(forward).collect()
    }

    /// The mean loss.
    pub fn loss(&mut self, samples: &[Sample]) -> f64 {
        mean_loss(&self.predict(samples), &Vec::from_iter(samples.iter().map(|sample| sample.target)))
    }

    /// Takes one step down the gradient of a batch, and gives its mean loss before that. One of the
    /// threads does `meanwhile`, which is the time to prepare the next batch.
    pub fn train(
        &mut self,
        batch: &Batch,
        step: Step,
        &FitSettings { weight_decay, error_limit, .. }: &FitSettings,
        meanwhile: impl FnOnce(&Layout) + Send,
    ) -> f64 {
        let outputs = self.forward(batch);
        let errors = errors(&outputs, &batch.targets, error_limit);
        let tail = self.layout.rows();
        let mut steps: Vec<_> =
            self.layout.spans().map(|(factor, span)| (step.for_factor(factor, weight_decay), span)).collect();
        steps.extend([(step, tail..tail + 1), (step.for_output(weight_decay), tail + 1..tail + TAIL_ROWS)]);
        let attack_step = if self.pieces_only { step.halted() } else { step.for_attacks(weight_decay) };
        let attack_step = (attack_step, self.layout.attack_span());
        let learn = |column: &mut Column| {
            self.cpu.run(
                #[inline(always)]
                || {
                    column.backward(batch, &errors);
                    for (step, span) in steps.iter().chain(column.sees_attacks().then_some(&attack_step)) {
                        let Column { weights, gradients, moments, .. } = column;
                        step.apply(
                            &mut weights[span.clone()],
                            &mut gradients[span.clone()],
                            &mut moments[span.clone()],
                        );
                    }
                },
            );
        };
        self.pool
            .join(|| meanwhile(&self.layout), || self.columns.par_iter_mut().with_max_len(1).for_each(learn));
        if let Some(neighbours) = self.neighbours.as_mut().filter(|_| !self.pieces_only) {
            neighbours.train(batch, &errors, step.for_neighbours());
        }
        let [bias, mean, square] = &mut self.bias;
        step.update(bias, errors.iter().sum(), mean, square);
        mean_loss(&outputs, &batch.targets)
    }

    fn forward(&mut self, batch: &Batch) -> Vec<f32> {
        let forward = |column: &mut Column| {
            self.cpu.run(
                #[inline(always)]
                || column.forward(batch),
            );
        };
        self.pool.install(|| self.columns.par_iter_mut().with_max_len(1).for_each(forward));
        let mut outputs = vec![self.bias[0]; batch.targets.len()];
        for column in &self.columns {
            outputs.iter_mut().zip(&column.outputs).for_each(|(sum, part)| *sum += part);
        }
        if let Some(neighbours) = &self.neighbours {
            neighbours.forward(batch, &mut outputs);
        }
        outputs
    }
}

/// The derivative of each sample's loss by its output, within `limit`.
pub(super) fn errors(outputs: &[f32], targets: &[f32], limit: f32) -> Vec<f32> {
    outputs
        .iter()
        .zip(targets)
        .map(|(&output, target)| (sigmoid(output) - target).clamp(-limit, limit))
        .collect()
}

/// Cross-entropy less the target's own entropy, so that a perfect answer has no loss.
fn mean_loss(outputs: &[f32], targets: &[f32]) -> f64 {
    let loss = |(&output, &target): (&f32, &f32)| {
        let softplus = output.max(0.0) + (1.0 + (-output.abs()).exp()).ln();
        let surprise = |chance: f32| chance * chance.max(f32::MIN_POSITIVE).ln();
        f64::from(softplus - target * output + surprise(target) + surprise(1.0 - target))
    };
    outputs.iter().zip(targets).map(loss).sum::<f64>() / targets.len() as f64
}

#[cfg(test)]
pub(crate) mod tests {
    use rand::SeedableRng;
    use yomisuji_board::Position;
    use yomisuji_eval::native::Factor;

    use super::*;
    use crate::data::opening::Opening;
    use crate::workers::thread_pool;

    pub fn positions(count: usize, rng: &mut StdRng) -> Vec<Position> {
        let kinds = [Opening::Castled, Opening::Entered, Opening::Handicap];
        (0..count).map(|index| kinds[index % kinds.len()].position(rng)).collect()
    }

    fn samples(count: usize, rng: &mut StdRng) -> Vec<Sample> {
        positions(count, rng).iter().map(|position| Sample::new(position, rng.random(), false)).collect()
    }

    /// An untrained model that has the attack and neighbour inputs, if it is wide enough.
    fn random(width: usize, factors: &[Factor], rng: &mut StdRng) -> Model {
        let inputs = if width >= ATTACK_WIDTH { Inputs::Neighbours } else { Inputs::Pieces };
        Model::random(
            &Architecture { width, factors: factors.to_vec(), inputs },
            thread_pool(1).unwrap(),
            rng,
        )
    }

    /// A model with noise in every weight, and neurons on both sides of each clip.
    pub fn noisy(width: usize, factors: &[Factor], rng: &mut StdRng) -> Model {
        let mut model = random(width, factors, rng);
        for row in model.columns.iter_mut().flat_map(|column| &mut column.weights) {
            row.0.iter_mut().for_each(|weight| *weight += rng.random_range(-0.04..0.04));
        }
        for row in model.neighbours.iter_mut().flat_map(|neighbours| &mut neighbours.weights) {
            row.0.iter_mut().for_each(|weight| *weight += rng.random_range(-0.02..0.02));
        }
        model
    }

    #[test]
    fn gradients_match_finite_differences() {
        const NUDGE: f32 = 1e-3;
        let mut rng = StdRng::seed_from_u64(1);
        let (mut model, samples) = (noisy(64, Factor::ALL, &mut rng), samples(6, &mut rng));
        let batch = Batch::of(&samples, &model.layout);
        let errors = errors(&model.forward(&batch), &batch.targets, 1.0);
        model.columns[0].backward(&batch, &errors);

        let tail = model.layout.rows();
        let mut spans: Vec<_> = model.layout.spans().map(|(_, span)| span).collect();
        spans.push(model.layout.attack_span());
        spans.extend((tail..tail + TAIL_ROWS).map(|row| row..row + 1));
        for span in spans {
            let touched = span.clone().filter(|&row| model.columns[0].gradients[row] != Row::ZERO);
            let (mut size, mut gap) = (0.0, 0.0);
            for (row, lane) in Vec::from_iter(touched).into_iter().cycle().step_by(7).zip(0..WIDTH_STEP) {
                let weight = model.columns[0].weights[row].0[lane];
                let [above, below, _] = [NUDGE, -NUDGE, 0.0].map(|nudge| {
                    model.columns[0].weights[row].0[lane] = weight + nudge;
                    model.loss(&samples) * samples.len() as f64
                });
                let gradient = f64::from(model.columns[0].gradients[row].0[lane]);
                size += gradient.abs();
                gap += (gradient - (above - below) / f64::from(2.0 * NUDGE)).abs();
            }
            assert!(gap < 0.02 * size, "rows {span:?}: off by {gap} in {size}");
        }
    }

    #[test]
    fn training_lowers_the_loss_alike_on_any_threads_and_kernel() {
        let settings = FitSettings { error_limit: 1.0, ..FitSettings::default() };
        let train = |threads, cpu| {
            let mut rng = StdRng::seed_from_u64(2);
            let mut model = random(64, &[Factor::Kind, Factor::Piece], &mut rng);
            (model.pool, model.cpu) = (thread_pool(threads).unwrap(), cpu);
            let batch = Batch::of(&samples(30, &mut rng), &model.layout);
            (1..=60)
                .map(|number| model.train(&batch, Step::new(number, 0.002), &settings, |_| ()))
                .collect::<Vec<_>>()
        };
        let losses = train(1, Cpu::best());
        assert!(losses[59] < losses[0] / 10.0, "{losses:?}");
        assert_eq!(losses, train(2, Cpu::available().next().unwrap()));
    }

    #[test]
    fn a_wider_model_with_more_factors_adopts_a_network_unchanged() {
        let mut rng = StdRng::seed_from_u64(3);
        // Only the second network has the attack and neighbour inputs already.
        for width in [32, 64] {
            let (mut small, samples) = (noisy(width, &[Factor::Offset], &mut rng), samples(20, &mut rng));
            let mut large = random(96, &[Factor::Kind, Factor::Offset], &mut rng);
            large.adopt(&small.parameters(600.0).unwrap());
            assert_eq!(large.predict(&samples), small.predict(&samples));
        }
    }

    #[test]
    fn the_neighbour_inputs_learn_by_themselves() {
        let mut rng = StdRng::seed_from_u64(5);
        let mut model = random(64, &[Factor::Kind], &mut rng);
        let samples = samples(30, &mut rng);
        let (batch, before) = (Batch::of(&samples, &model.layout), model.loss(&samples));
        for number in 1..=60 {
            let errors = errors(&model.forward(&batch), &batch.targets, 1.0);
            model.neighbours.as_mut().unwrap().train(&batch, &errors, Step::new(number, 0.002));
        }
        assert!(model.loss(&samples) < before / 10.0);
    }

    #[test]
    fn the_pieces_can_learn_alone() {
        let mut rng = StdRng::seed_from_u64(6);
        let mut model = noisy(64, &[Factor::Kind], &mut rng);
        let (batch, before) =
            (Batch::of(&samples(30, &mut rng), &model.layout), model.parameters(600.0).unwrap());
        model.restart_with_pieces_only();
        model.train(&batch, Step::new(1, 0.002), &FitSettings::default(), |_| ());
        let after = model.parameters(600.0).unwrap();
        assert!(after.attacks() == before.attacks() && after.neighbours() == before.neighbours());
        assert_ne!(after.table(Factor::Kind), before.table(Factor::Kind));
    }

    #[test]
    fn a_large_error_pulls_no_harder_than_the_limit() {
        assert_eq!(errors(&[0.0; 3], &[0.0, 0.4375, 1.0], 0.125), [0.125, 0.0625, -0.125]);
    }
}
