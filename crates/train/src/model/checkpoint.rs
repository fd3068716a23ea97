//! All that training needs to go on after it was killed.

use std::path::Path;

use yomisuji_files::Writer;

use crate::error::{Error, Result};
use crate::files::{read_at_most, take};
use crate::model::curve::Point;
use crate::model::float::Model;

const MAGIC: [u8; 8] = *b"YOMICKPT";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 4 << 30;

fn head(recipe: u32) -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes(), &recipe.to_le_bytes()].concat()
}

/// Whether `path` is a checkpoint of the run with this recipe.
pub(crate) fn has_recipe(path: &Path, recipe: u32) -> bool {
    read_at_most(path, MAX_BYTES).is_ok_and(|bytes| bytes.starts_with(&head(recipe)))
}

/// Saves the model with its moments and its curve so far. `recipe` is a checksum of the run's settings.
pub(crate) fn save(path: &Path, recipe: u32, model: &mut Model, curve: &[Point]) -> Result<()> {
    let mut bytes = head(recipe);
    bytes.extend((curve.len() as u32).to_le_bytes());
    for point in curve {
        let words = [point.positions, point.training.to_bits(), point.validation.to_bits()];
        bytes.extend(words.map(u64::to_le_bytes).as_flattened());
    }
    for numbers in numbers(model) {
        bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Writer::default().file(path).replacing(|old| has_recipe(old, recipe)).write(&bytes)?;
    Ok(())
}

/// Restores the model, and gives the curve so far.
pub(crate) fn restore(path: &Path, recipe: u32, model: &mut Model) -> Result<Vec<Point>> {
    let bytes = read_at_most(path, MAX_BYTES)?;
    let mut rest = bytes.strip_prefix(&MAGIC).ok_or_else(|| Error::file(path, "not a checkpoint"))?;
    let damaged = || Error::file(path, "the checkpoint is damaged: delete it to train from the start");
    let mut word = || take(&mut rest).map(u32::from_le_bytes).ok_or_else(damaged);
    let (version, its_recipe, points) = (word()?, word()?, word()?);
    if version != VERSION {
        return Err(Error::file(path, "this checkpoint's version is newer than this program"));
    } else if bytes.split_last_chunk().is_none_or(|(body, &sum)| crc32fast::hash(body).to_le_bytes() != sum) {
        return Err(damaged());
    } else if its_recipe != recipe {
        return Err(Error::file(
            path,
            "the checkpoint is of other data or settings: delete it to train from the start",
        ));
    }
    let mut long = || take(&mut rest).map(u64::from_le_bytes).ok_or_else(damaged);
    let mut curve = Vec::new();
    for _ in 0..points {
        let (positions, training, validation) = (long()?, f64::from_bits(long()?), f64::from_bits(long()?));
        curve.push(Point { positions, training, validation });
    }
    for number in numbers(model).flatten() {
        *number = take(&mut rest).map(f32::from_le_bytes).ok_or_else(damaged)?;
    }
    Ok(curve)
}

/// Every number of the model, in the order of the file.
fn numbers(model: &mut Model) -> impl Iterator<Item = &mut [f32]> {
    let columns = model.columns.iter_mut().flat_map(|column| {
        [bytemuck::cast_slice_mut(&mut column.weights), bytemuck::cast_slice_mut(&mut column.moments)]
    });
    let neighbours = model.neighbours.iter_mut().flat_map(|table| {
        [bytemuck::cast_slice_mut(&mut table.weights), bytemuck::cast_slice_mut(&mut table.moments)]
    });
    columns.chain([&mut model.bias[..]]).chain(neighbours)
}
