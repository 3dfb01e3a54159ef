//! `gridhall engine`: the Gomocup protocol, in which a cell is `X,Y` from 0.

use std::io::{self, BufRead, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{anyhow, bail};

use crate::game::inarow::solvers::{Player, swap2_move};
use crate::game::inarow::{Board, Move, Rule, Swap2};
use crate::game::{Rules, Search};
use crate::grid::{Grid, Pos, Size};
use crate::text::{quoted, split_word};

const ABOUT: &str = concat!(r#"name="gridhall", version=""#, env!("CARGO_PKG_VERSION"), '"');
/// Time kept back from each turn for the pipe and the referee.
const MARGIN: Duration = Duration::from_millis(15);
/// A move gets at most this part of the time that is left in the match.
const MOVES_AHEAD: u32 = 12;
/// What the program takes besides the search's tables.
const OWN_MEMORY: usize = 14 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stone {
    Own,
    Theirs,
}

enum Listing {
    Board,
    /// With its stones so far, in the order of play.
    Swap2(Vec<Pos>),
}

struct Brain {
    /// It is dropped when what it remembers no longer holds.
    player: Option<Player>,
    stones: Option<Grid<Option<Stone>>>,
    /// The lines until `DONE` are stones. The first fault among them is kept for the answer.
    listing: Option<(Listing, anyhow::Result<()>)>,
    rule: u64,
    turn_time: Duration,
    time_left: Option<Duration>,
    has_match_limit: bool,
    /// For the search's tables, in bytes.
    memory: usize,
}

/// Referees run an engine by a name of this kind, with no arguments.
pub(super) fn is_called_as_brain() -> bool {
    let program = std::env::args_os().next().map(std::path::PathBuf::from).unwrap_or_default();
    program
        .file_name()
        .is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("pbrain-"))
}

pub(super) fn run() -> anyhow::Result<ExitCode> {
    answer(io::stdin().lock(), io::stdout())?;
    Ok(ExitCode::SUCCESS)
}

pub(crate) fn answer(referee: impl BufRead, mut out: impl Write) -> io::Result<()> {
    let mut brain = Brain {
        player: None,
        stones: None,
        listing: None,
        rule: 0,
        turn_time: Duration::from_secs(1),
        time_left: None,
        has_match_limit: true,
        memory: usize::MAX,
    };
    for line in referee.split(b'\n') {
        let line = String::from_utf8_lossy(&line?).replace('\u{feff}', "");
        let (word, rest) = split_word(&line);
        if word == "end" {
            break;
        }
        if let Some(answer) =
            brain.handle(&word, rest).unwrap_or_else(|refusal| Some(format!("ERROR {refusal}")))
        {
            writeln!(out, "{answer}")?;
        }
    }
    Ok(())
}

fn numbers<const N: usize>(text: &str) -> anyhow::Result<[usize; N]> {
    let numbers: Option<Vec<usize>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    match numbers.and_then(|numbers| numbers.try_into().ok()) {
        Some(numbers) => Ok(numbers),
        None => bail!("{} is not {N} whole numbers with commas between.", quoted(text)),
    }
}

impl Brain {
    fn handle(&mut self, word: &str, rest: &str) -> anyhow::Result<Option<String>> {
        Ok(Some(match (word, self.listing.take()) {
            ("done", Some((Listing::Board, listed))) => listed.and_then(|()| self.play())?,
            ("done", Some((Listing::Swap2(stones), listed))) => {
                listed.and_then(|()| self.play_swap2(&stones))?
            }
            (_, Some((mut listing, listed))) => {
                let listed = listed
                    .and_then(|()| self.add_listed_stone(&mut listing, &format!("{word}{rest}")));
                self.listing = Some((listing, listed));
                return Ok(None);
            }
            ("", _) => return Ok(None),
            ("info", _) => {
                self.set_info(rest);
                return Ok(None);
            }
            ("board" | "swap2board", _) => {
                let listing =
                    if word == "board" { Listing::Board } else { Listing::Swap2(Vec::new()) };
                self.listing = Some((listing, self.restart().map(drop)));
                return Ok(None);
            }
            ("about", _) => ABOUT.into(),
            ("start", _) => numbers(rest).and_then(|[side]| self.start(Size::new(side, side)))?,
            ("rectstart", _) => {
                numbers(rest).and_then(|[width, height]| self.start(Size::new(width, height)))?
            }
            ("restart", _) => self.restart()?,
            ("begin", _) => self.play()?,
            ("turn", _) => {
                self.put(numbers(rest)?, Some(Stone::Theirs)).and_then(|()| self.play())?
            }
            ("play", _) => self.put(numbers(rest)?, Some(Stone::Own)).map(|()| rest.into())?,
            ("takeback", _) => self.put(numbers(rest)?, None).map(|()| "OK".into())?,
            _ => format!("UNKNOWN There is no command {}.", quoted(word)),
        }))
    }

    /// The protocol forbids an answer to `INFO`, so unknown keys and bad values are ignored.
    fn set_info(&mut self, words: &str) {
        let (key, value) = split_word(words);
        let Ok(value) = value.parse::<i64>().map(|value| value.max(0) as u64) else { return };
        match key.as_str() {
            "timeout_turn" => self.turn_time = Duration::from_millis(value),
            "timeout_match" => {
                (self.has_match_limit, self.time_left) =
                    (value > 0, Some(Duration::from_millis(value)))
            }
            "time_left" => self.time_left = Some(Duration::from_millis(value)),
            "max_memory" if value == 0 => self.memory = usize::MAX,
            "max_memory" => {
                self.memory =
                    usize::try_from(value).unwrap_or(usize::MAX).saturating_sub(OWN_MEMORY)
            }
            "rule" => self.rule = value,
            _ => {}
        }
        if matches!(key.as_str(), "rule" | "max_memory") {
            self.player = None;
        }
    }

    fn start(&mut self, size: Size) -> anyhow::Result<String> {
        Board::for_tournament(size, Rule::Freestyle)?;
        if self.stones.replace(Grid::filled(size, None)).is_none_or(|old| old.size() != size) {
            self.player = None;
        }
        Ok("OK".into())
    }

    fn stones(&mut self) -> anyhow::Result<&mut Grid<Option<Stone>>> {
        self.stones.as_mut().ok_or_else(|| anyhow!("There has been no START."))
    }

    fn restart(&mut self) -> anyhow::Result<String> {
        let size = self.stones()?.size();
        self.start(size)
    }

    fn add_listed_stone(&mut self, listing: &mut Listing, line: &str) -> anyhow::Result<()> {
        match listing {
            _ if line.is_empty() => Ok(()),
            Listing::Board => match numbers(line)? {
                [x, y, 1] => self.put([x, y], Some(Stone::Own)),
                [x, y, 2] => self.put([x, y], Some(Stone::Theirs)),
                _ => bail!("A stone is 1 or 2: continuous games are not played."),
            },
            Listing::Swap2(stones) => {
                let [x, y] = numbers(line)?;
                // Whose it is comes out later. This refuses a point that is taken or off the board.
                self.put([x, y], Some(Stone::Theirs)).map(|()| stones.push(Pos::new(y, x)))
            }
        }
    }

    fn put(&mut self, [x, y]: [usize; 2], stone: Option<Stone>) -> anyhow::Result<()> {
        let (stones, pos) = (self.stones()?, Pos::new(y, x));
        match stones.size().contains(pos).then(|| stones[pos].is_some()) {
            None => bail!("{x},{y} is off the board."),
            Some(true) if stone.is_some() => bail!("{x},{y} is taken."),
            Some(_) => stones[pos] = stone,
        }
        Ok(())
    }

    /// Its bits are 1 for exactly five, 2 for a continuous game, 4 for renju and 8 for caro.
    fn rule(&self) -> anyhow::Result<Rule> {
        Ok(match self.rule {
            0 => Rule::Freestyle,
            1 => Rule::Exact,
            4 | 5 => Rule::Renju,
            _ => bail!("Only rules 0 (freestyle), 1 (exactly five) and 4 (renju) are played."),
        })
    }

    /// With this part of the turn's time.
    fn search(&self, part: f64) -> Search {
        let share = self
            .time_left
            .filter(|_| self.has_match_limit)
            .map_or(Duration::MAX, |left| left / MOVES_AHEAD);
        let time = self
            .turn_time
            .min(share)
            .mul_f64(0.98)
            .saturating_sub(MARGIN)
            .max(Duration::from_millis(1));
        Search::new()
            .with_time(time.mul_f64(part))
            .with_memory(self.memory)
            .with_seed(rand::random())
    }

    fn play(&mut self) -> anyhow::Result<String> {
        let (rule, mut search, stones) = (self.rule()?, self.search(1.0), self.stones()?);
        let own = Grid::from_fn(stones.size(), |pos| stones[pos].map(|stone| stone == Stone::Own));
        let board = Board::for_tournament(stones.size(), rule)?.with_stones(&own)?;
        let player = self.player.get_or_insert_with(|| Player::new(self.memory));
        let best = player.choose(&board, &mut search)?.best();
        self.put([best.col(), best.row()], Some(Stone::Own))?;
        Ok(point(best))
    }

    /// Answers `SWAP` to take Black, and otherwise the stones that it adds.
    fn play_swap2(&mut self, stones: &[Pos]) -> anyhow::Result<String> {
        if !matches!(stones.len(), 0 | 3 | 5) {
            bail!("SWAP2BOARD takes 0, 3 or 5 stones.");
        }
        let mut board = Board::for_tournament(self.stones()?.size(), self.rule()?)?.with_swap2();
        for (ply, &pos) in stones.iter().enumerate() {
            if ply == 3 {
                board.play(&Move::AddTwo)?;
            }
            board.place(pos)?;
        }
        // Its turn may be a choice and two stones, each with a search of its own.
        let own = board.status();
        while let Some(stage) = board.swap2().filter(|_| board.status() == own) {
            let part = match stage {
                Swap2::FirstThree | Swap2::LastChoice => 0.9,
                Swap2::Choice | Swap2::TwoMore => 0.3,
            };
            board.play(&swap2_move(&board, stage, &mut self.search(part)))?;
        }
        // White is to move after every answer but a single stone, so the next `TURN` finds the right colours.
        let (moves, plays_black) = (board.moves(), board.stones() != stones.len() + 1);
        self.restart()?;
        for (ply, pos) in moves.iter().enumerate() {
            let stone = if (ply % 2 == 0) == plays_black { Stone::Own } else { Stone::Theirs };
            self.put([pos.col(), pos.row()], Some(stone))?;
        }
        let added: Vec<String> = moves[stones.len()..].iter().copied().map(point).collect();
        Ok(if added.is_empty() { "SWAP".into() } else { added.join(" ") })
    }
}

fn point(pos: Pos) -> String {
    format!("{},{}", pos.col(), pos.row())
}
