//! Generated networks, their files, and a slow evaluation written from the format alone.

use yomisuji_board::{Color, PieceKind, Placement, Position, Square};

pub const PROGRESS_WEIGHTS: usize = 81 * 1548;

/// Numbers within `spread` of 0.
fn noise(salt: u64, spread: i32) -> impl FnMut() -> i32 {
    let mut state = salt;
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 40) as i32 % (2 * spread + 1) - spread
    }
}

pub struct Layer {
    pub biases: Vec<i32>,
    pub weights: Vec<Vec<i8>>,
}

impl Layer {
    fn random(salt: u64, inputs: usize, outputs: usize, spread: i32) -> Layer {
        let (mut bias, mut weight) = (noise(salt, 6000), noise(!salt, spread));
        let mut row = || {
            (0..inputs.next_multiple_of(32)).map(|at| if at < inputs { weight() as i8 } else { 0 }).collect()
        };
        Layer {
            biases: (0..outputs).map(|_| bias()).collect(),
            weights: (0..outputs).map(|_| row()).collect(),
        }
    }

    fn sums(&self, inputs: &[i32]) -> Vec<i32> {
        let dot = |row: &[i8]| {
            inputs.iter().zip(row).map(|(input, &weight)| input * i32::from(weight)).sum::<i32>()
        };
        self.biases.iter().zip(&self.weights).map(|(bias, row)| bias + dot(row)).collect()
    }
}

pub struct Model {
    features: &'static str,
    is_classic: bool,
    hidden: usize,
    pub description: String,
    pub biases: Vec<i16>,
    pub rows: Vec<i16>,
    pub stacks: Vec<[Layer; 3]>,
    pub embeds_progress: bool,
}

impl Model {
    /// An SFNN.
    pub fn random(features: &'static str, [width, first, second]: [usize; 3], stacks: u64) -> Model {
        let rows = match features {
            "kp" => 1710,
            "ka2" => 1791,
            "halfkp" => 81 * 1548,
            "halfkpvm" => 45 * 1548,
            _ => {
                (if features.contains("hm") { 45 } else { 81 })
                    * if features.ends_with('1') { 1710 } else { 1629 }
            }
        };
        let (mut bias, mut weight) = (noise(1, 60), noise(2, 14));
        // Some weights need two bytes of the file, and some do not fit a byte of memory.
        let weights = (0..rows * width).map(|at| weight() as i16 * if at % 211 == 0 { 12 } else { 1 });
        let stack = |index: u64| {
            let outputs = first.next_multiple_of(8);
            let sizes =
                [(width, outputs, 127.min(8000 / width as i32)), (2 * first, second, 60), (second, 1, 127)];
            sizes.map(|(inputs, outputs, spread)| {
                Layer::random(index * 1000 + outputs as u64, inputs, outputs, spread)
            })
        };
        Model {
            features,
            is_classic: false,
            hidden: first,
            description: format!("Features=test[{rows}->{width}x2],Network=test{{LayerStack={stacks}}}"),
            biases: (0..width).map(|_| 40 + bias() as i16).collect(),
            rows: weights.collect(),
            stacks: (0..stacks).map(stack).collect(),
            embeds_progress: false,
        }
    }

    /// A classic network, whose padding is not zero. A low `bias` makes the activations sparse, and a small `spread`
    /// of the first layer's weights allows long 16-bit sums.
    pub fn classic(features: &'static str, sizes: [usize; 3], bias: i16, spread: i32) -> Model {
        let ([width, first, second], mut model) = (sizes, Model::random(features, sizes, 0));
        let mut weight = noise(2, 30);
        model.rows.fill_with(|| weight() as i16);
        model.biases.fill(bias);
        let layers = [(2 * width, first, spread), (first, second, 40), (second, 1, 127)];
        model.stacks.push(layers.map(|(inputs, outputs, spread)| {
            Layer::random(outputs as u64, inputs.next_multiple_of(32), outputs, spread)
        }));
        Model { is_classic: true, description: "test".into(), ..model }
    }

    /// The hashes of the file and of its transformer.
    fn hashes(&self) -> (u32, u32) {
        if !self.is_classic {
            return (0x3C20_3B32 ^ if self.embeds_progress { 0x6F50_524F } else { 0 }, 0x5F13_4AB8);
        }
        let doubled = 2 * self.biases.len() as u32;
        let transformer = if self.features == "halfkp" { 0x5D69_D5B8 } else { 0x3F57_17FF } ^ doubled;
        let mut head = 0xEC42_E90D ^ doubled;
        for Layer { biases, .. } in &self.stacks[0] {
            head = (0xCC03_DAE4 + biases.len() as u32) ^ head.rotate_right(1);
            head = head.wrapping_add(if biases.len() > 1 { 0x538D_24C7 } else { 0 });
        }
        (transformer ^ head, transformer)
    }

    pub fn file(&self) -> Vec<u8> {
        let (hash, transformer_hash) = self.hashes();
        let mut file = [0x7AF3_2F16, hash, self.description.len() as u32].map(u32::to_le_bytes).concat();
        file.extend(self.description.bytes().chain(transformer_hash.to_le_bytes()));
        if self.is_classic {
            file.extend(self.biases.iter().chain(&self.rows).flat_map(|value| value.to_le_bytes()));
        } else {
            file.extend([compressed(&self.biases), compressed(&self.rows)].concat());
        }
        if self.embeds_progress {
            file.extend(
                [0x6F50_524F, PROGRESS_BIAS].into_iter().chain(progress_table()).flat_map(i32::to_le_bytes),
            );
        }
        for layers in &self.stacks {
            file.extend(0x6333_718A_u32.to_le_bytes());
            for layer in layers {
                file.extend(layer.biases.iter().flat_map(|bias| bias.to_le_bytes()));
                file.extend(layer.weights.iter().flatten().map(|&weight| weight as u8));
            }
        }
        file
    }

    fn active_rows(&self, position: &Position, perspective: Color) -> Vec<usize> {
        let king = position.king(perspective).unwrap().seen_by(perspective);
        let mirrors = self.features.contains('m') && king.file() > 5;
        let orient = |square: Square| if mirrors { square.mirrored() } else { square };
        let (pieces, king) = (pieces(position, perspective, orient), orient(king).index());
        let folded = pieces.iter().map(|&piece| if piece >= 1629 { piece - 81 } else { piece });
        match self.features {
            "kp" => pieces,
            "ka2" => {
                folded.chain(pieces.iter().filter(|&&piece| piece >= 1548).map(|king| king + 81)).collect()
            }
            "halfkp" | "halfkpvm" => {
                pieces.iter().filter(|&&piece| piece < 1548).map(|piece| 1548 * king + piece).collect()
            }
            "halfka1" | "halfkahm1" => pieces.iter().map(|piece| 1710 * king + piece).collect(),
            _ => folded.map(|piece| 1629 * king + piece).collect(),
        }
    }

    /// The output of one stack.
    pub fn output(&self, position: &Position, stack: usize) -> i32 {
        let (us, width, mut inputs) = (position.side_to_move(), self.biases.len(), Vec::new());
        for rows in [us, !us].map(|perspective| self.active_rows(position, perspective)) {
            let sum = |at: usize| {
                rows.iter().fold(self.biases[at], |sum, row| sum.wrapping_add(self.rows[row * width + at]))
            };
            let clipped = |at: usize| i32::from(sum(at).wrapping_mul(2).clamp(0, 254));
            if self.is_classic {
                inputs.extend((0..width).map(|at| i32::from(sum(at).clamp(0, 127))));
            } else {
                inputs.extend((0..width / 2).map(|at| (clipped(at) * clipped(at + width / 2)) >> 9));
            }
        }
        let crelu = |sum: &i32| (sum >> 6).clamp(0, 127);
        let [first, second, third] = &self.stacks[stack];
        let sums = first.sums(&inputs);
        let (hidden, shortcut) = sums.split_at(self.hidden);
        let squared = if self.is_classic { &[] } else { hidden };
        let squares = squared.iter().map(|&sum| (i64::from(sum).pow(2) >> 19).min(127) as i32);
        let hidden = second.sums(&Vec::from_iter(squares.chain(hidden.iter().map(crelu))));
        third.sums(&Vec::from_iter(hidden.iter().map(crelu)))[0] + shortcut.iter().sum::<i32>()
    }
}

fn compressed(values: &[i16]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for mut value in values.iter().copied() {
        while !(-64..64).contains(&value) {
            bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        bytes.push(value as u8 & 0x7F);
    }
    [&b"COMPRESSED_LEB128"[..], &(bytes.len() as u32).to_le_bytes(), &bytes].concat()
}

/// The numbers of the 40 pieces, with 0 for each that is missing.
fn pieces(position: &Position, perspective: Color, orient: impl Fn(Square) -> Square) -> Vec<usize> {
    const HANDS: [usize; 14] = [1, 20, 39, 44, 49, 54, 59, 64, 69, 74, 79, 82, 85, 88];
    const PLANES: [usize; 14] = [90, 252, 414, 576, 900, 1224, 738, 1548, 738, 738, 738, 738, 1062, 1386];
    let mut pieces = Vec::from_iter(position.placements().map(|placement| {
        let (kind, theirs) =
            (placement.piece().kind(), usize::from(placement.piece().color() != perspective));
        match placement {
            Placement::Board(_, square) => {
                PLANES[kind.index() - 1] + 81 * theirs + orient(square.seen_by(perspective)).index()
            }
            Placement::Hand(_, below) => {
                HANDS[2 * PieceKind::IN_HAND.iter().position(|&other| other == kind).unwrap() + theirs]
                    + usize::from(below)
            }
        }
    }));
    pieces.resize(40, 0);
    pieces
}

pub const PROGRESS_BIAS: i32 = -20_000;

pub fn progress_table() -> Vec<i32> {
    std::iter::repeat_with(noise(3, 20_000)).take(PROGRESS_WEIGHTS).collect()
}

pub fn progress_file() -> Vec<u8> {
    progress_table().into_iter().flat_map(|weight| (f64::from(weight) / 65_536.0).to_le_bytes()).collect()
}

pub fn progress_sum(table: &[i32], position: &Position) -> i32 {
    let rows = Color::ALL.into_iter().flat_map(|color| {
        let king = position.king(color).unwrap().seen_by(color).index();
        pieces(position, color, |square| square)
            .into_iter()
            .filter(|&piece| piece < 1548)
            .map(move |piece| 1548 * king + piece)
    });
    rows.map(|row| table[row]).sum()
}
