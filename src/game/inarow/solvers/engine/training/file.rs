//! The file of weights, as the trainer reads and writes it.

use std::path::Path;
use std::{fs, io};

use crate::game::inarow::solvers::engine::weights::{
    FILE_SCALE, FIRST_HEAD, HEAD_ROWS, Row, decode,
};

/// For each side to move, under freestyle and under renju.
const HEADS: usize = 4;
pub(super) const ROWS: usize = FIRST_HEAD + HEADS * HEAD_ROWS;

pub(super) fn read(path: &Path) -> io::Result<Vec<Row<f32>>> {
    let rows = decode(&fs::read(path)?);
    match rows.len() {
        ROWS => Ok(rows),
        _ => Err(io::Error::other(format!("{} is no file of weights", path.display()))),
    }
}

pub(super) fn write(path: &Path, rows: &[Row<f32>]) -> io::Result<()> {
    let weights = rows.iter().flat_map(|row| row.0);
    let bytes = weights.flat_map(|weight| ((weight * FILE_SCALE).round() as i16).to_le_bytes());
    fs::write(path, bytes.collect::<Vec<u8>>())
}
