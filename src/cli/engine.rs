//! `gridhall engine`: the Gomocup protocol, in which a cell is `X,Y` from 0.

use std::io::{self, BufRead, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{anyhow, bail};

use crate::game::inarow::{Board, Rule};
use crate::game::{Search, Solvers};
use crate::grid::{Grid, Pos, Size};
use crate::text::{quoted, split_word};

const ABOUT: &str = concat!(r#"name="gridhall", version=""#, env!("CARGO_PKG_VERSION"), '"');
/// Time kept back from each turn for the pipe and the referee.
const MARGIN: Duration = Duration::from_millis(15);
/// A move gets at most this part of the time that is left in the match.
const MOVES_AHEAD: u32 = 12;
/// What the program takes besides the search's tables.
const OWN_MEMORY: usize = 10 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stone {
    Own,
    Theirs,
}

struct Brain {
    solvers: Solvers,
    stones: Option<Grid<Option<Stone>>>,
    /// The lines between `BOARD` and `DONE` are stones. The first fault among them is kept for the answer.
    listing: Option<anyhow::Result<()>>,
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
    let mut brain = Brain {
        solvers: Solvers::standard(),
        stones: None,
        listing: None,
        rule: 0,
        turn_time: Duration::from_secs(1),
        time_left: None,
        has_match_limit: true,
        memory: usize::MAX,
    };
    for line in io::stdin().lock().split(b'\n') {
        let line = String::from_utf8_lossy(&line?).replace('\u{feff}', "");
        let (word, rest) = split_word(&line);
        if word == "end" {
            break;
        }
        if let Some(answer) =
            brain.handle(&word, rest).unwrap_or_else(|refusal| Some(format!("ERROR {refusal}")))
        {
            writeln!(io::stdout(), "{answer}")?;
        }
    }
    Ok(ExitCode::SUCCESS)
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
            ("done", Some(listed)) => listed.and_then(|()| self.play())?,
            (_, Some(listed)) => {
                self.listing =
                    Some(listed.and_then(|()| self.add_listed_stone(&format!("{word}{rest}"))));
                return Ok(None);
            }
            ("", _) => return Ok(None),
            ("info", _) => {
                self.set_info(rest);
                return Ok(None);
            }
            ("board", _) => {
                self.listing = Some(self.restart().map(drop));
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
    }

    fn start(&mut self, size: Size) -> anyhow::Result<String> {
        Board::for_tournament(size, Rule::Freestyle)?;
        self.stones = Some(Grid::filled(size, None));
        Ok("OK".into())
    }

    fn stones(&mut self) -> anyhow::Result<&mut Grid<Option<Stone>>> {
        self.stones.as_mut().ok_or_else(|| anyhow!("There has been no START."))
    }

    fn restart(&mut self) -> anyhow::Result<String> {
        let size = self.stones()?.size();
        self.start(size)
    }

    fn add_listed_stone(&mut self, line: &str) -> anyhow::Result<()> {
        match Some(line).filter(|line| !line.is_empty()).map(numbers).transpose()? {
            None => Ok(()),
            Some([x, y, 1]) => self.put([x, y], Some(Stone::Own)),
            Some([x, y, 2]) => self.put([x, y], Some(Stone::Theirs)),
            Some(_) => bail!("A stone is 1 or 2: continuous games are not played."),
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

    fn play(&mut self) -> anyhow::Result<String> {
        let rule = match self.rule {
            0 => Rule::Freestyle,
            1 => Rule::Exact,
            _ => bail!("Only rule 0 (freestyle) and rule 1 (exactly five) are played."),
        };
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
        let mut search =
            Search::new().with_time(time).with_memory(self.memory).with_seed(rand::random());

        let stones = self.stones()?;
        let own = Grid::from_fn(stones.size(), |pos| stones[pos].map(|stone| stone == Stone::Own));
        let board = Board::for_tournament(stones.size(), rule)?.with_stones(&own)?;
        let best = self.solvers.inarow().for_rule(None, rule)?.choose(&board, &mut search)?.best();
        self.put([best.col(), best.row()], Some(Stone::Own))?;
        Ok(format!("{},{}", best.col(), best.row()))
    }
}
