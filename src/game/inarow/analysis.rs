//! The engine's view of one position in a game, and of the game's course.

use super::Board;
use super::solvers::{Scored, best_lines, forced_line, quick_score};
use crate::game::{Refusal, Search, Side};
use crate::grid::Pos;
use crate::text::{Text, ToText, text};

const VARIATIONS: usize = 3;
/// For each stage, its share of the time that is left, and its most nodes.
const GRAPH_BUDGET: (f64, u64) = (0.4, 300_000);
const FORCED_WIN_BUDGET: (f64, u64) = (0.2, 60_000);
const VARIATION_NODES: u64 = 300_000;
const MOST_NODES_PER_POINT: u64 = 8_000;

#[derive(Debug, Clone)]
pub(crate) struct Question {
    /// The game at its last move.
    pub(crate) game: Board,
    /// How many of its stones the position has.
    pub(crate) stones: usize,
    pub(crate) wants_graph: bool,
}

impl Question {
    pub(crate) fn at_the_end(game: Board) -> Self {
        Self { stones: game.stones(), game, wants_graph: true }
    }

    pub(crate) fn position(&self) -> Result<Board, Refusal> {
        self.after(self.stones)
    }

    /// A position that was drawn has no earlier ones.
    fn after(&self, stones: usize) -> Result<Board, Refusal> {
        match self.game.moves() {
            moves if moves.is_empty() => Ok(self.game.clone()),
            moves => self.game.replayed(self.game.rule(), &moves[..stones.min(moves.len())]),
        }
    }

    pub(crate) fn answer(&self, search: &mut Search) -> Result<Analysis, Refusal> {
        let (board, plies) = (self.position()?, self.game.moves().len());
        let mut graph = Vec::new();
        if self.wants_graph {
            let (share, nodes) = GRAPH_BUDGET;
            let point = |search: &mut Search, ply: usize| {
                let (board, share) = (self.after(ply)?, 1.0 / (plies + 1 - ply) as f64);
                let score = board.turn().map(|_| {
                    search.stage(share, MOST_NODES_PER_POINT, |search| quick_score(&board, search))
                });
                Ok(chance_of_x(&board, score.map(Outlook::from)))
            };
            graph = search.stage(share, nodes, |search| {
                (0..=plies).map(|ply| point(search, ply)).collect::<Result<_, Refusal>>()
            })?;
        }
        let (mut forced_win, mut variations) = (Vec::new(), Vec::new());
        if board.turn().is_some() {
            let (share, nodes) = FORCED_WIN_BUDGET;
            forced_win = search.stage(share, nodes, |search| forced_line(&board, search));
            let lines =
                search.stage(1.0, VARIATION_NODES, |search| best_lines(&board, VARIATIONS, search));
            variations.extend(
                lines.into_iter().map(|(score, moves)| Variation { outlook: score.into(), moves }),
            );
        }
        // The search may not see as far as the proof, and the two must not disagree.
        if !forced_win.is_empty() {
            let searched =
                variations.iter().position(|variation| variation.moves[0] == forced_win[0]);
            // The search knows the longest defence, and the proof's line is only a natural one.
            let outlook = match searched.map(|rank| variations.remove(rank).outlook) {
                Some(outlook @ Outlook::WinsIn(_)) => outlook,
                _ => Outlook::WinsIn(forced_win.len().div_ceil(2)),
            };
            variations.insert(0, Variation { outlook, moves: forced_win.clone() });
            variations.truncate(VARIATIONS);
        }
        Ok(Analysis { board, variations, forced_win, graph })
    }
}

/// For the side to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outlook {
    /// In percent, with a draw as half a win.
    Chance(u8),
    /// In so many of the winner's moves.
    WinsIn(usize),
    LosesIn(usize),
}

impl From<Scored> for Outlook {
    fn from(score: Scored) -> Self {
        match score.moves_left() {
            Some(moves) if score.chance() > 0.5 => Self::WinsIn(moves),
            Some(moves) => Self::LosesIn(moves),
            None => Self::Chance((score.chance() * 100.0).round().clamp(1.0, 99.0) as u8),
        }
    }
}

impl Outlook {
    pub(crate) fn percent(self) -> u8 {
        match self {
            Self::Chance(percent) => percent,
            Self::WinsIn(_) => 100,
            Self::LosesIn(_) => 0,
        }
    }
}

impl ToText for Outlook {
    fn to_text(&self) -> Text {
        match *self {
            Self::Chance(percent) => format!("{percent}%").into(),
            Self::WinsIn(moves) => text!(wins_in, moves),
            Self::LosesIn(moves) => text!(loses_in, moves),
        }
    }
}

pub(crate) struct Variation {
    pub(crate) outlook: Outlook,
    /// The move, and the play that is expected to follow.
    pub(crate) moves: Vec<Pos>,
}

pub(crate) struct Analysis {
    pub(crate) board: Board,
    /// The best first. There are none once the game is over.
    pub(crate) variations: Vec<Variation>,
    /// Both sides' moves in a win that is proved for the side to move.
    pub(crate) forced_win: Vec<Pos>,
    /// X's chance in percent before each move of the game, and after the last.
    pub(crate) graph: Vec<u8>,
}

impl Analysis {
    pub(crate) fn summary(&self) -> Text {
        match (self.board.turn(), self.board.winner()) {
            (Some(side), _) if !self.forced_win.is_empty() => text!(analysis_forced_win, side),
            (Some(side), _) => text!(analysis_to_move, side),
            (None, Some(side)) => text!(analysis_won, side),
            (None, None) => text!(analysis_drawn),
        }
    }

    /// In percent.
    pub(crate) fn chance_of_x(&self) -> u8 {
        chance_of_x(&self.board, self.variations.first().map(|best| best.outlook))
    }
}

/// A game that is over has no outlook.
fn chance_of_x(board: &Board, outlook: Option<Outlook>) -> u8 {
    let (side, percent) = match (outlook, board.winner()) {
        (Some(outlook), _) => (board.mover(), outlook.percent()),
        (None, Some(winner)) => (winner, 100),
        (None, None) => return 50,
    };
    if side == Side::X { percent } else { 100 - percent }
}
