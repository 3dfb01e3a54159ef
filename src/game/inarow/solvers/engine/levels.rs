//! Ten opponents of even steps, made of the engine with less thought, less care, or both.

use rand::RngExt;

use super::opening::first_stone;
use super::position::{Position, cell_at, pos_of};
use super::root::best_move;
use super::shape::Threat;
use super::table::Table;
use super::tree::Tree;
use super::weights::WEIGHTS;
use crate::game::inarow::solvers::symmetry::any_image;
use crate::game::inarow::solvers::{Choice, InARowSolver};
use crate::game::inarow::{Board, Rule};
use crate::game::{Random, Search, Solver, Unsolved, random};
use crate::grid::Pos;
use crate::text::{Text, text};

/// A search of this many nodes takes a few milliseconds.
const QUICK_NODES: u64 = 3_000;
/// A four is overlooked this part as often as anything else.
const FOUR_OVERLOOKED: f64 = 0.4;

#[derive(Clone, Copy)]
enum Style {
    /// Plays at sight. It draws a move from the network's scores divided by `temperature`, and
    /// with the chance `overlooks` does so as if the other side's last stone made nothing.
    AtSight {
        temperature: f32,
        overlooks: f64,
    },
    Searches {
        nodes: u64,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Level {
    name: &'static str,
    /// `docs/performance.md` has the command that measures the steps.
    pub(crate) rating: i32,
    style: Style,
}

const fn at_sight(name: &'static str, rating: i32, temperature: f32, overlooks: f64) -> Level {
    Level { name, rating, style: Style::AtSight { temperature, overlooks } }
}

const fn searches(name: &'static str, rating: i32, nodes: u64) -> Level {
    Level { name, rating, style: Style::Searches { nodes } }
}

pub(crate) const LEVELS: [Level; 10] = [
    at_sight("level=1", 600, 450.0, 0.5),
    at_sight("level=2", 840, 330.0, 0.22),
    at_sight("level=3", 1040, 240.0, 0.08),
    at_sight("level=4", 1220, 160.0, 0.02),
    at_sight("level=5", 1400, 60.0, 0.0),
    searches("level=6", 1630, 110),
    searches("level=7", 1880, 350),
    searches("level=8", 2130, 1_100),
    searches("level=9", 2380, 3_600),
    searches("level=10", 2620, 13_000),
];

impl Level {
    pub(crate) fn is_quick(&self) -> bool {
        !matches!(self.style, Style::Searches { nodes } if nodes > QUICK_NODES)
    }
}

impl Solver for Level {
    fn name(&self) -> &str {
        self.name
    }

    fn summary(&self) -> &str {
        static SUMMARIES: [Text; 4] = [
            text!(solver_careless),
            text!(solver_slips),
            text!(solver_at_sight),
            text!(solver_reads_ahead),
        ];
        let kind = match self.style {
            Style::AtSight { overlooks: 0.1.., .. } => 0,
            Style::AtSight { overlooks, .. } if overlooks > 0.0 => 1,
            Style::AtSight { .. } => 2,
            Style::Searches { .. } => 3,
        };
        SUMMARIES[kind].as_english()
    }
}

impl InARowSolver for Level {
    fn choose(&self, board: &Board, search: &mut Search) -> Result<Choice, Unsolved> {
        board.turn().ok_or(Unsolved::Impossible)?;
        let rng = &mut random(search.seed());
        let best = match self.style {
            _ if board.stones() == 0 => Some(first_stone(board, rng)),
            Style::AtSight { temperature, overlooks } => {
                let is_four = Position::new(board).theirs(Threat::Five) > 0;
                let chance = overlooks * if is_four { FOUR_OVERLOOKED } else { 1.0 };
                let overlooked = board.last_move().filter(|_| rng.random_bool(chance));
                at_a_glance(board, overlooked, temperature, search, rng)
            }
            Style::Searches { nodes } => search.stage(1.0, nodes, |search| {
                Some(any_image(board, pos_of(best_move(board, &WEIGHTS, search).cell), rng))
            }),
        };
        best.or_else(|| board.legal_moves().next()).map(Choice::new).ok_or(Unsolved::Impossible)
    }

    fn supports(&self, _: Rule) -> bool {
        true
    }
}

fn at_a_glance(
    board: &Board,
    overlooked: Option<Pos>,
    temperature: f32,
    search: &mut Search,
    rng: &mut Random,
) -> Option<Pos> {
    let (position, table) =
        (&mut Position::overlooking(board, overlooked.map(cell_at)), &mut Table::new(0));
    let moves = Tree::new(position, search, table, Some(&WEIGHTS)).root_moves();
    let legal = moves
        .into_iter()
        .map(|(cell, score)| (pos_of(cell), score))
        .filter(|&(pos, _)| board.foul(pos).is_none());
    // The highest with Gumbel noise is a draw from the softmax.
    let mut noisy = |score: i32| score as f32 / temperature - (-rng.random::<f32>().ln()).ln();
    let drawn: Vec<(f32, Pos)> = legal.map(|(pos, score)| (noisy(score), pos)).collect();
    drawn.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pos)| pos)
}
