//! `gridhall solve mines` for whole boards: how much work each is, and whether it needs a guess.

use std::io::{self, Write};

use anyhow::{anyhow, ensure};
use serde::Serialize;

use super::Solve;
use crate::game::mines::formats::{Board, read_boards};
use crate::game::mines::{Measures, first_click, measure};
use crate::text::count;

#[derive(Serialize)]
struct JsonBoard {
    width: usize,
    height: usize,
    mines: usize,
    #[serde(rename = "3bv")]
    three_bv: usize,
    openings: usize,
    zini: usize,
    needs_guess: Option<bool>,
    start: [usize; 2],
}

pub(super) fn run(options: &Solve, bytes: &[u8]) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    for board in read_boards(bytes)? {
        let Board { mines, start: given } =
            board.with_start(options.start).map_err(|cause| anyhow!(cause))?;
        let (size, total) = (mines.size(), mines.values().iter().filter(|&&mine| mine).count());
        ensure!(
            options.mines.is_none_or(|stated| stated == total),
            "the board has {}",
            count(total, "mine")
        );
        let Measures { openings, three_bv, zini } = measure(&mines, None);
        let (start, needs_guess) = first_click(&mines, given, &mut options.timed_search());
        if options.json {
            let (width, height, needs_guess) = (size.width(), size.height(), needs_guess.ok());
            let json = JsonBoard {
                width,
                height,
                mines: total,
                three_bv,
                openings,
                zini,
                needs_guess,
                start: start.counted_from_one(),
            };
            writeln!(out, "{}", serde_json::to_string(&json)?)?;
            continue;
        }
        let verdict = match needs_guess {
            Ok(false) => format!("From {start} it needs no guess."),
            Ok(true) if given.is_some() || openings == 0 => {
                format!("From {start} it needs a guess.")
            }
            Ok(true) => "It needs a guess from every opening.".into(),
            Err(_) => "It is too tangled to tell whether it needs a guess.".into(),
        };
        writeln!(
            out,
            "{size}, {}: 3bv {three_bv}, openings {openings}, zini {zini}. {verdict}",
            count(total, "mine")
        )?;
    }
    Ok(())
}
