//! Minesweeper's entry in the table of games.

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Field, Layout, MAX_SIDE, Minefield, Move, check_board, generate, hints};
use crate::game::{
    CUSTOM, Dimension, Export, Game, GameOption, Hint, Info, Kind, Menu, MenuNumber, Note, Refusal,
    Remark, Rules, Search, Solvers, Status, TextLayout, TimeControl, Tone, Variant, refuse,
};
use crate::grid::{Grid, Pos, Size, text_rows};
use crate::text::{count, percent};

pub(crate) struct Mines;

const LEVELS: [(&str, Size, usize); 3] = [
    ("beginner", Size::new(9, 9), 10),
    ("intermediate", Size::new(16, 16), 40),
    ("expert", Size::new(30, 16), 99),
];

static INFO: Info = Info {
    name: "mines",
    aliases: &["minesweeper"],
    title: "Minesweeper",
    tagline: "no guessing",
    kind: Kind::Puzzle,
    text_layout: TextLayout::Labelled,
    goal: "Open every cell that holds no mine. A number counts the mines in the eight cells around it.",
    moves: &[
        ("3 4", "open row 3, column 4"),
        ("flag 3 4", "set or remove a flag"),
        ("chord 3 4", "open around a number that has its flags"),
        ("odds", "the chance of a mine in each cell"),
    ],
    options: "beginner|intermediate|expert, WxH mines=N, noguess|classic",
    menus: &[
        Menu {
            label: "Level",
            choices: &[
                ("beginner", "9x9 with 10 mines."),
                ("intermediate", "16x16 with 40 mines."),
                ("expert", "30x16 with 99 mines."),
                (CUSTOM, "Your own size and number of mines."),
            ],
        },
        Menu {
            label: "Board",
            choices: &[
                ("noguess", "Starts opened, and deduction alone will finish it."),
                ("classic", "The first click is safe; after that you may have to guess."),
            ],
        },
    ],
    numbers: &[
        MenuNumber::width(2..=MAX_SIDE, 1, 20),
        MenuNumber::height(2..=MAX_SIDE, 1, 12),
        MenuNumber {
            label: "Mines",
            sets: Dimension::Other("mines"),
            range: 1..=MAX_SIDE * MAX_SIDE,
            step: 1,
            default: 40,
        },
    ],
    daily: "intermediate",
    quick_clock: TimeControl::new(5, 0),
};

pub(crate) struct Options {
    size: Size,
    mines: usize,
    is_classic: bool,
}

/// Cells are `[row, column]`, counted from 0.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Saved {
    /// `*` is a mine. The start is open from the beginning.
    Started { rows: Vec<String>, start: [usize; 2] },
    /// See [`Layout`]. `order` holds cell numbers, counted row by row.
    Classic { width: usize, height: usize, mines: usize, order: Vec<usize> },
}

impl Saved {
    fn started(field: &Minefield) -> Self {
        let rows = text_rows(field.size(), |pos| if field.is_mine(pos) { '*' } else { '.' });
        Self::Started { rows, start: [field.start().row(), field.start().col()] }
    }
}

impl Game for Mines {
    type Options = Options;
    type Saved = Saved;
    type Rules = Field;

    fn info(&self) -> &Info {
        &INFO
    }

    fn options(&self, options: &[GameOption<'_>]) -> Result<(Options, Variant), Refusal> {
        let (mut size, mut mines, mut is_classic) = (LEVELS[0].1, None, false);
        for &option in options {
            let word = option.word();
            let level = LEVELS.iter().find(|level| level.0 == word).map(|level| level.1);
            match (word, level.or(option.size()), option.number("mines")) {
                ("noguess" | "classic", ..) => is_classic = word == "classic",
                (_, Some(chosen), _) => size = chosen,
                (_, _, Some(chosen)) => mines = Some(chosen?),
                _ => return Err(INFO.unknown_option(word)),
            }
        }
        let level = LEVELS
            .iter()
            .find(|level| level.1 == size && mines.is_none_or(|mines| mines == level.2));
        let mines = mines.or(level.map(|level| level.2)).unwrap_or((size.area() / 6).max(1));
        check_board(size, mines)?;
        let board = level.map_or(format!("{size} mines={mines}"), |level| level.0.to_owned());
        let words = if is_classic { format!("{board} classic") } else { board };
        Ok((Options { size, mines, is_classic }, Variant::new(words, level.is_some())))
    }

    fn generate(
        &self,
        options: Options,
        is_shared: bool,
        search: &mut Search,
    ) -> Result<Saved, Refusal> {
        let Options { size, mines, is_classic } = options;
        if !is_classic {
            return Ok(Saved::started(&generate::no_guess_within(
                size,
                mines,
                search.seed(),
                search,
            )?));
        }
        let layout = generate::classic_layout(size, mines, search.seed())?;
        if is_shared {
            let start =
                size.pos(SmallRng::seed_from_u64(!search.seed()).random_range(0..size.area()));
            return Ok(Saved::started(&layout.around_click(start)));
        }
        let order = layout.order.iter().map(|&pos| size.index(pos)).collect();
        Ok(Saved::Classic { width: size.width(), height: size.height(), mines, order })
    }

    fn load(&self, saved: Saved) -> Result<Field, Refusal> {
        match saved {
            Saved::Started { rows, start: [row, col] } => {
                let Some(mines) = Grid::from_rows(&rows, |cell| Some(cell == '*')) else {
                    refuse!("The minefield is not a rectangle.");
                };
                Ok(Field::started(Minefield::new(mines, Pos::new(row, col))))
            }
            Saved::Classic { width, height, mines, order } => {
                let size = Size::new(width, height);
                check_board(size, mines)?;
                let order = order.into_iter().map(|cell| size.pos(cell % size.area())).collect();
                Ok(Field::classic(Layout { size, mines, order }))
            }
        }
    }

    fn export(&self, saved: Saved) -> Result<Export, Refusal> {
        let Saved::Started { rows, start: [row, col] } = saved else {
            refuse!("The board has no start yet.")
        };
        let text = format!("start {} {}\n{}", row + 1, col + 1, rows.join("\n"));
        Ok(Export { text, json: json!({ "board": rows, "start": [row + 1, col + 1] }) })
    }

    fn register_solvers(&self, solvers: &mut Solvers) {
        solvers.register(super::solvers::standard());
    }

    fn solvers(&self, solvers: &Solvers) -> Vec<(String, String)> {
        solvers.mines().listing()
    }

    fn hint(&self, field: &Field, solvers: &Solvers, search: &mut Search) -> Result<Hint, Refusal> {
        hints::hint(field, solvers.mines().preferred(), search)
    }

    /// The solver plays on from here, on a copy of the board.
    fn solves(
        &self,
        field: &Field,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<bool, Refusal> {
        let (solver, mut field) = (solvers.mines().chosen(Some(solver))?, field.clone());
        while field.status() == Status::Open {
            // A solver that gives up has lost.
            let cells = solver
                .cells_to_open(field.view(), &mut Search::new().with_seed(search.seed()))
                .unwrap_or_default();
            if cells.iter().all(|&pos| field.view().number(pos).is_some()) {
                break;
            }
            for pos in cells {
                if field.status() == Status::Open && field.view().number(pos).is_none() {
                    field.play(&Move::Open(pos))?;
                }
            }
        }
        Ok(field.status() == Status::Solved)
    }

    fn demonstrate(
        &self,
        field: &Field,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Note, Refusal> {
        let solver = solvers.mines().chosen(Some(solver))?;
        let (mut copy, mut guesses) = (field.clone(), 0);
        for flag in field.view().hidden().filter(|&pos| field.is_flagged(pos)) {
            copy.play(&Move::Flag(flag))?;
        }
        while copy.status() == Status::Open {
            search.tick_slowly()?;
            let before = copy.view().clone();
            let odds = solver.odds(&before, search)?;
            let Some(best) = odds.best() else { break };
            let (cells, text) = match odds.chance(best).map_or(0, percent) {
                0 => (odds.safe_cells().collect(), "Opening what is safe.".to_owned()),
                _ if copy.is_blank() => (vec![best], "The first click is safe.".to_owned()),
                chance => {
                    guesses += 1;
                    (
                        vec![best],
                        format!("No cell is certain: guessing {}, at {chance}%.", best.short()),
                    )
                }
            };
            for pos in cells {
                if copy.view().number(pos).is_none() {
                    copy.play(&Move::Open(pos))?;
                }
            }
            search.show(|| {
                let opened =
                    before.hidden().filter_map(|pos| Some((pos, copy.view().number(pos)?)));
                opened.fold(Note::new(text), |note, (pos, number)| {
                    note.label(Tone::Seen, pos, number)
                })
            });
        }
        Ok(match (copy.blast(), guesses) {
            (Some(blast), _) => Note::new(format!("Its guess at {blast} hit a mine.")).label(
                Tone::Target,
                blast,
                "*",
            ),
            (None, 0) => Note::new("It cleared the board without a guess."),
            (None, _) => {
                Note::new(format!("It cleared the board, with {}.", count(guesses, "lucky pick")))
            }
        })
    }

    fn odds(&self, field: &Field, solvers: &Solvers, search: &mut Search) -> Result<Note, Refusal> {
        hints::overlay(field, solvers.mines().preferred(), search)
    }

    fn review(
        &self,
        fields: &[&Field],
        first: usize,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Vec<Remark> {
        let [.., before, last] = fields else { return Vec::new() };
        let (ply, solver) = (first + fields.len() - 2, solvers.mines().preferred());
        last.blast()
            .and_then(|blast| hints::verdict(before, blast, ply, solver, search))
            .into_iter()
            .collect()
    }
}
