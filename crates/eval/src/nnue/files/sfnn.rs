//! SFNN files: compressed biases and rows, perhaps a progress table, and the layer stacks.
//!
//! Every shape has the same hashes. The width is the count of biases, the features follow from the count of
//! weights, and the layers from the distance between the stacks' hashes.

use std::io::{Read, Seek};

use super::header::{Header, SFNN_TRANSFORMER, integers, read_bytes};
use super::leb128::Compressed;
use super::selection::{Name, Stacks, select};
use super::settings::{Report, Settings, Source};
use super::shape::{MAX_WIDTH, Shape};
use crate::NetworkError::{self, Damaged, Unsupported};
use crate::nnue::features::FeatureSet;
use crate::nnue::layers::{Family, MAX_HIDDEN};
use crate::nnue::stacks::Progress;
use crate::nnue::weights::{Head, Weights};
use crate::{Damage, Limitation, NetworkWarning, SettingsError};

const FILE_HASH: u32 = 0x3C20_3B32;
const PROGRESS_HASH: u32 = 0x6F50_524F;
/// The most bytes that may follow the transformer.
const MAX_STACKS_BYTES: u64 = 1 << 30;

pub(super) fn read(
    reader: &mut (impl Read + Seek),
    header: &Header,
    settings: &Settings<'_>,
    report: &mut Report,
) -> Result<Weights, NetworkError> {
    let end = reader.stream_position()? + header.body;
    let biases = Compressed::skim(reader, end)?;
    let rows = Compressed::skim(reader, end)?;
    let transformer = transformer_shape(header, biases.count, rows.count)?;
    let rest = end - reader.stream_position()?;
    if rest > MAX_STACKS_BYTES {
        return Err(Unsupported(Limitation::TooLarge(MAX_STACKS_BYTES >> 20)));
    }
    let rest = read_bytes(reader, rest as usize)?;
    let (progress, stacks) = split_progress(&rest)?;

    let texts =
        [(header.description.clone(), Source::Header), (settings.folder_name.clone(), Source::FolderName)];
    let names = Vec::from_iter(
        texts.iter().filter_map(|(text, source)| Name::find(text, transformer.width, *source)),
    );
    let shape = with_shortcut(layers_shape(transformer, stacks, &names)?, stacks, &names, report)?;
    check_header(header, shape, progress.is_some(), report);
    let (count, described) = (stacks.len() / shape.stack_bytes(), header.number_after("LayerStack="));
    let selector = select(Stacks { count, described, progress }, &names, settings, report)?;

    let mut values = vec![0; shape.width];
    biases.decoder(&mut *reader)?.fill(&mut values)?;
    let mut rows = rows.decoder(reader)?;
    let transformer = shape.transformer(&values, |row| rows.fill(row))?;
    let stacks = stacks.chunks(shape.stack_bytes()).map(|bytes| shape.stack(bytes)).collect();
    Ok(Weights { name: shape.to_string(), transformer, head: Head::Stacks(stacks, selector) })
}

/// The network's features and width. The hidden layers of the result are placeholders.
fn transformer_shape(header: &Header, width: usize, weights: usize) -> Result<Shape, NetworkError> {
    let classic = [FeatureSet::KP, FeatureSet::HALF_KP].map(|features| features.hash ^ (2 * width) as u32);
    let flaw = if !(2..=MAX_WIDTH).contains(&width) || !width.is_multiple_of(2) {
        Limitation::SfnnWidth(width)
    } else if classic.contains(&header.transformer_hash) {
        Limitation::CompressedClassic
    } else if let Some(features) =
        FeatureSet::ALL.into_iter().find(|set| set.stored_rows() * width == weights)
    {
        return Ok(Shape { family: Family::Sfnn, features, width, hidden: [8; 2] });
    } else {
        Limitation::UnknownFeatures(weights)
    };
    Err(Unsupported(flaw))
}

/// The embedded progress table, if there is one, and the stacks.
fn split_progress(bytes: &[u8]) -> Result<(Option<Progress>, &[u8]), NetworkError> {
    let Some(bytes) = bytes.strip_prefix(&PROGRESS_HASH.to_le_bytes()) else { return Ok((None, bytes)) };
    let parts = bytes.split_at_checked(4 * (1 + Progress::LEN));
    let (table, stacks) = parts.ok_or(Damaged(Damage::CutShort))?;
    let mut weights = integers(table);
    Ok((Some(Progress::new(weights.remove(0), weights)), stacks))
}

/// The shape whose stacks make up `stacks`, taken to have no shortcut.
fn layers_shape(transformer: Shape, stacks: &[u8], names: &[Name]) -> Result<Shape, NetworkError> {
    let widths = |step: usize| (step..=MAX_HIDDEN).step_by(step);
    let shapes = widths(8)
        .flat_map(|first| widths(4).map(move |second| Shape { hidden: [first, second], ..transformer }));
    let shapes = Vec::from_iter(shapes);
    let is_named = |shape: &&Shape| names.iter().any(|name| name.has_layers_of(shape));
    // What is left of a stack could pass for a whole one with smaller layers.
    if let Some(named) = shapes.iter().find(is_named).filter(|shape| shape.stack_bytes() > stacks.len()) {
        return Err(Damaged(Damage::MissingBytes((named.stack_bytes() - stacks.len()) as u64)));
    }
    // Whatever the first stack's hash is, the second's is the same.
    let starts_a_stack = |&at: &usize| at == stacks.len() || stacks.get(at..at + 4) == Some(&stacks[..4]);
    let size = shapes
        .iter()
        .map(|shape| shape.stack_bytes())
        .filter(|&at| at <= stacks.len())
        .filter(starts_a_stack)
        .min();
    let Some(size) = size
        .filter(|&size| stacks.chunks(size).all(|stack| stack.len() == size && stack[..4] == stacks[..4]))
    else {
        return Err(Damaged(Damage::PartialStack(stacks.len())));
    };

    let fitting = Vec::from_iter(shapes.into_iter().filter(|shape| shape.stack_bytes() == size));
    // In a narrow network several may fit, but a wrong one takes weights for padding.
    let is_padded = |shape: &&Shape| {
        is_zero_from(**shape, stacks, 1, 2 * shape.hidden[0])
            && is_zero_from(**shape, stacks, 2, shape.hidden[1])
    };
    match (fitting.iter().find(is_named), &fitting[..], &Vec::from_iter(fitting.iter().filter(is_padded))[..])
    {
        (Some(&shape), ..) | (_, &[shape], _) | (.., &[&shape]) => Ok(shape),
        _ => Err(unknown_layers(&fitting)),
    }
}

/// Seven hidden values and a shortcut take as many bytes as eight values. But the second layer then has two inputs
/// fewer, whose columns are padding, and trainers fill the padding with zeros.
fn with_shortcut(
    plain: Shape,
    stacks: &[u8],
    names: &[Name],
    report: &mut Report,
) -> Result<Shape, NetworkError> {
    let inputs = 2 * plain.hidden[0];
    let shortened = Shape { hidden: [plain.hidden[0] - 1, plain.hidden[1]], ..plain };
    let evident = if is_zero_from(plain, stacks, 1, inputs - 2) {
        Some(shortened)
    } else {
        is_zero_from(plain, stacks, 1, inputs).then_some(plain)
    };
    let named = names
        .iter()
        .find(|name| name.has_layers_of(&plain))
        .map(|name| Shape { hidden: name.hidden, ..plain });
    let shape = named.or(evident).ok_or_else(|| unknown_layers(&[shortened, plain]))?;
    if let Some(evident) = evident.filter(|&evident| evident != shape) {
        report
            .warnings
            .push(NetworkWarning::Shortcut { named: shape.to_string(), evident: evident.to_string() });
    }
    Ok(shape)
}

/// Whether one layer has only zeros from this column on, in every stack.
fn is_zero_from(shape: Shape, stacks: &[u8], layer: usize, column: usize) -> bool {
    let is_zero = |row: &[i8]| row[column..].iter().all(|&weight| weight == 0);
    stacks.chunks(shape.stack_bytes()).all(|stack| shape.layers(stack)[layer].rows().all(is_zero))
}

fn unknown_layers(shapes: &[Shape]) -> NetworkError {
    let name = |&Shape { width, hidden: [first, second], .. }| format!("{width}_{first}_{second}");
    SettingsError::AmbiguousLayers(shapes.iter().map(name).collect()).into()
}

fn check_header(header: &Header, shape: Shape, has_progress: bool, report: &mut Report) {
    let file_hash = FILE_HASH ^ if has_progress { PROGRESS_HASH } else { 0 };
    if (header.file_hash, header.transformer_hash) != (file_hash, SFNN_TRANSFORMER) {
        report.warnings.push(NetworkWarning::Hashes(shape.to_string()));
    }
    report.warnings.extend(header.check_description(shape.features.stored_rows(), shape.width));
    if header.sets_a_scale() {
        report.warnings.push(NetworkWarning::OwnScale);
    }
}
