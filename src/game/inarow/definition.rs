//! Tic-tac-toe and gomoku: one game under two names, with different defaults.

use serde::{Deserialize, Serialize};

use super::solvers::Value;
use super::{Board, Move, Rule, hints};
use crate::game::{
    AnyMove, CUSTOM, Dimension, Game, GameOption, Hint, Info, Kind, Menu, MenuNumber, Note,
    Refusal, Remark, Search, Solvers, TextLayout, TimeControl, Tone, Variant,
};
use crate::grid::Size;

pub(crate) struct InARow {
    info: Info,
    standard: Size,
    /// Whether the rule is worth naming even where it is the default.
    names_rule: bool,
}

const MOVES: &[(&str, &str)] = &[("2 2", "place a mark at row 2, column 2")];

pub(crate) static TICTACTOE: InARow = InARow {
    standard: Size::new(3, 3),
    names_rule: false,
    info: Info {
        name: "tictactoe",
        aliases: &["tic-tac-toe", "ttt"],
        title: "Tic-tac-toe",
        tagline: "bot or friend",
        kind: Kind::Duel,
        text_layout: TextLayout::Labelled,
        goal: "Take turns to mark a cell. The first to make a line across, down or diagonally wins.",
        moves: MOVES,
        options: "3x3 to 19x19, k=N, random|easy|medium|hard|expert, first|second",
        menus: &[Menu {
            label: "Board",
            choices: &[
                ("3x3", "Three in a row."),
                ("4x4", "Four in a row."),
                ("6x5 k=4", "Four in a row, with room to fork."),
                (CUSTOM, "Any size up to 19x19, and any length of line."),
            ],
        }],
        numbers: &[
            MenuNumber::width(3..=19, 1, 7),
            MenuNumber::height(3..=19, 1, 7),
            MenuNumber {
                label: "In a row",
                sets: Dimension::Other("k"),
                range: 2..=19,
                step: 1,
                default: 4,
            },
        ],
        daily: "",
        quick_clock: TimeControl::new(1, 2),
    },
};

pub(crate) static GOMOKU: InARow = InARow {
    standard: Size::new(15, 15),
    names_rule: true,
    info: Info {
        name: "gomoku",
        aliases: &[],
        title: "Gomoku",
        tagline: "five in a row",
        kind: Kind::Duel,
        text_layout: TextLayout::Labelled,
        goal: "Take turns to place a stone. The first to make five in a row, in any direction, wins.",
        moves: MOVES,
        options: "freestyle|exact, WxH, k=N, random|easy|medium|hard|expert, first|second",
        menus: &[
            Menu {
                label: "Rule",
                choices: &[
                    ("freestyle", "Five or more in a row win."),
                    ("exact", "Exactly five win; six do not."),
                ],
            },
            Menu {
                label: "Board",
                choices: &[
                    ("15x15", "The tournament size."),
                    ("19x19", "A Go board."),
                    ("11x11", "A shorter game."),
                ],
            },
        ],
        numbers: &[],
        daily: "",
        quick_clock: TimeControl::new(5, 3),
    },
};

#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    width: usize,
    height: usize,
    k: usize,
    exact: bool,
}

impl Game for InARow {
    type Options = Saved;
    type Saved = Saved;
    type Rules = Board;

    fn info(&self) -> &Info {
        &self.info
    }

    fn options(&self, options: &[GameOption<'_>]) -> Result<(Saved, Variant), Refusal> {
        let (mut size, mut k, mut exact) = (self.standard, None, false);
        for &option in options {
            let word = option.word();
            match (word, option.size(), option.number("k")) {
                ("freestyle" | "exact", ..) => exact = word == "exact",
                (_, Some(chosen), _) => size = chosen,
                (_, _, Some(chosen)) => k = Some(chosen?),
                _ => return Err(self.info.unknown_option(word)),
            }
        }
        let usual_k = Board::usual_k(size);
        let k = k.unwrap_or(usual_k);
        Board::new(size, k, Rule::Freestyle)?;
        let rule = if exact {
            " exact"
        } else if self.names_rule {
            " freestyle"
        } else {
            ""
        };
        let variant = Variant {
            words: format!("{size} k={k}{rule}"),
            label: if size == self.standard && k == usual_k {
                format!("{size}{rule}")
            } else {
                format!("{size} k={k}{rule}")
            },
            is_standard: size == self.standard && k == usual_k,
        };
        Ok((Saved { width: size.width(), height: size.height(), k, exact }, variant))
    }

    fn generate(
        &self,
        options: Saved,
        _is_shared: bool,
        _search: &mut Search,
    ) -> Result<Saved, Refusal> {
        Ok(options)
    }

    fn load(&self, saved: Saved) -> Result<Board, Refusal> {
        Board::new(
            Size::new(saved.width, saved.height),
            saved.k,
            if saved.exact { Rule::Exact } else { Rule::Freestyle },
        )
    }

    fn register_solvers(&self, solvers: &mut Solvers) {
        solvers.register(super::solvers::standard());
    }

    fn solvers(&self, solvers: &Solvers) -> Vec<(String, String)> {
        solvers.inarow().listing()
    }

    fn hint(&self, board: &Board, solvers: &Solvers, search: &mut Search) -> Result<Hint, Refusal> {
        hints::hint(board, solvers.inarow().preferred(), search)
    }

    fn demonstrate(
        &self,
        board: &Board,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Note, Refusal> {
        let choice = solvers.inarow().chosen(Some(solver))?.choose(board, search)?;
        let verdict = match choice.value() {
            Some(Value::Win) => ", and has proved a win",
            Some(Value::Draw) => ", and has proved a draw",
            Some(Value::Loss) => ", though it has proved a loss",
            None => "",
        };
        Ok(Note::new(format!("It plays {}{verdict}.", choice.best())).label(
            Tone::Target,
            choice.best(),
            "!",
        ))
    }

    fn computer_move(
        &self,
        board: &Board,
        level: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<AnyMove, Refusal> {
        // A stored game may name a level that this server does not have.
        let solver = solvers.inarow().get(level).unwrap_or(solvers.inarow().preferred());
        Ok(Move(solver.choose(board, search)?.best()).into())
    }

    fn review(
        &self,
        boards: &[&Board],
        _first: usize,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Vec<Remark> {
        hints::review(boards, solvers.inarow().preferred(), search)
    }
}
