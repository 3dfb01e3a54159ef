//! Every public item that has been released, with its signature. Add to this file; never change it.
#![allow(clippy::type_complexity)]

use std::net::SocketAddr;
use std::time::Duration;

use gridhall::formats::{self, FormatError, MazeFile, SudokuReader};
use gridhall::games::inarow::{Board, Rule};
use gridhall::games::maze::Maze;
use gridhall::games::mines::{Minefield, View};
use gridhall::games::sudoku::Sudoku;
use gridhall::games::{Refusal, Side};
use gridhall::generate::{self, MazeStyle, SudokuLevel};
use gridhall::grid::{Direction, Grid, Pos, Size};
use gridhall::server::{Builder, Server, StartError};
use gridhall::solvers::inarow::{Choice, InARowSolver, Value};
use gridhall::solvers::maze::MazeSolver;
use gridhall::solvers::mines::{MinesSolver, Odds};
use gridhall::solvers::sudoku::{Solutions, SudokuSolver};
use gridhall::solvers::{Cancel, Note, Search, Shelf, Solver, Solvers, Tone, Unsolved};

/// The compiler is what checks these.
macro_rules! released {
    ($($item:expr => $type:ty;)*) => { $(const _: $type = $item;)* };
}

type Text = &'static [u8];

released! {
    gridhall::run_command_line => fn() -> std::process::ExitCode;

    Size::new => fn(usize, usize) -> Size;
    [Size::width, Size::height, Size::area] => [fn(Size) -> usize; 3];
    Size::contains => fn(Size, Pos) -> bool;
    Size::step => fn(Size, Pos, Direction) -> Option<Pos>;
    |size, pos| size.cells().chain(size.around(pos)).next() => fn(Size, Pos) -> Option<Pos>;
    Pos::new => fn(usize, usize) -> Pos;
    [Pos::row, Pos::col] => [fn(Pos) -> usize; 2];
    Pos::distance => fn(Pos, Pos) -> usize;
    [Direction::ALL, [Direction::Up, Direction::Left, Direction::Down, Direction::Right]] => [[Direction; 4]; 2];
    Direction::opposite => fn(Direction) -> Direction;
    Direction::letter => fn(Direction) -> char;
    Grid::filled => fn(Size, u8) -> Grid<u8>;
    Grid::from_fn => fn(Size, fn(Pos) -> u8) -> Grid<u8>;
    Grid::size => fn(&Grid<u8>) -> Size;
    |grid| grid.iter().next().map(|(pos, _)| &grid[pos]) => fn(&Grid<u8>) -> Option<&u8>;

    [Side::X, Side::O.other()] => [Side; 2];
    [Rule::Freestyle, Rule::Exact] => [Rule; 2];
    Board::new => fn(Size, usize, Rule) -> Result<Board, Refusal>;
    |board| (board.size(), board.k(), board.rule(), board.free_cells().next()) => fn(&Board) -> (Size, usize, Rule, Option<Pos>);
    Board::get => fn(&Board, Pos) -> Option<Side>;
    [Board::turn, Board::winner] => [fn(&Board) -> Option<Side>; 2];
    Board::place => fn(&mut Board, Pos) -> Result<(), Refusal>;
    Maze::new => fn(Grid<bool>, Pos, Pos) -> Result<Maze, Refusal>;
    |maze| (maze.size(), maze.start(), maze.goal()) => fn(&Maze) -> (Size, Pos, Pos);
    Maze::is_open => fn(&Maze, Pos) -> bool;
    Maze::step => fn(&Maze, Pos, Direction) -> Option<Pos>;
    |maze, pos| maze.exits(pos).next() => fn(&Maze, Pos) -> Option<(Direction, Pos)>;
    View::new => fn(Grid<Option<u8>>, usize) -> View;
    |view| (view.size(), view.mines(), view.hidden().next()) => fn(&View) -> (Size, usize, Option<Pos>);
    View::number => fn(&View, Pos) -> Option<u8>;
    |field| (field.size(), field.is_mine(field.start()), field.view([field.start()])) => fn(&Minefield) -> (Size, bool, View);
    Sudoku::from_cells => fn([u8; 81]) -> Result<Sudoku, Refusal>;
    Sudoku::cells => fn(&Sudoku) -> &[u8; 81];
    Sudoku::get => fn(&Sudoku, Pos) -> Option<u8>;
    |sudoku| sudoku.to_string().parse() => fn(Sudoku) -> Result<Sudoku, Refusal>;

    Search::new => fn() -> Search;
    [Search::with_nodes, Search::with_seed] => [fn(Search, u64) -> Search; 2];
    Search::with_time => fn(Search, Duration) -> Search;
    Search::with_cancel => fn(Search, Cancel) -> Search;
    [Search::seed, Search::nodes] => [fn(&Search) -> u64; 2];
    Search::tick => fn(&mut Search) -> Result<(), Unsolved>;
    Search::is_watched => fn(&Search) -> bool;
    Search::show => fn(&mut Search, fn() -> Note);
    || Cancel::default().cancel() => fn();
    [Unsolved::Stopped, Unsolved::Stuck, Unsolved::Impossible] => [Unsolved; 3];
    |tone, pos| Note::new("").mark(tone, [pos]).label(tone, pos, 1) => fn(Tone, Pos) -> Note;
    [Tone::Clear, Tone::Area, Tone::Cause, Tone::Target, Tone::Seen, Tone::Frontier, Tone::Good, Tone::Bad] => [Tone; 8];
    Choice::new => fn(Pos) -> Choice;
    Choice::proved => fn(Pos, Value) -> Choice;
    |choice| (choice.best(), choice.value()) => fn(&Choice) -> (Pos, Option<Value>);
    |(Value::Loss | Value::Draw | Value::Win), (Solutions::None | Solutions::One(_) | Solutions::Many(_))| () => fn(Value, Solutions);
    |chances, best| Odds::new(chances).with_best(best).into_estimate() => fn(Grid<Option<f64>>, Pos) -> Odds;
    |odds, pos| (odds.chance(pos), odds.best(), odds.is_estimate()) => fn(&Odds, Pos) -> (Option<f64>, Option<Pos>, bool);
    Plugin::solve_many => fn(&Plugin, &[Sudoku], &mut Search) -> Vec<Result<Solutions, Unsolved>>;
    Plugin::supports => fn(&Plugin, Rule) -> bool;
    Plugin::is_complete => fn(&Plugin) -> bool;
    Plugin::cells_to_open => fn(&Plugin, &View, &mut Search) -> Result<Vec<Pos>, Unsolved>;
    |shelf| shelf.iter().next().unwrap_or(shelf.preferred()) => fn(&Shelf<dyn MazeSolver>) -> &dyn MazeSolver;

    [SudokuLevel::Easy, SudokuLevel::Medium, SudokuLevel::Hard, SudokuLevel::Expert] => [SudokuLevel; 4];
    [MazeStyle::DepthFirst, MazeStyle::Kruskal, MazeStyle::Wilson, MazeStyle::Braided] => [MazeStyle; 4];
    generate::sudoku => fn(SudokuLevel, u64) -> Sudoku;
    generate::maze => fn(Size, MazeStyle, u64) -> Result<Maze, Refusal>;
    generate::no_guess_mines => fn(Size, usize, u64) -> Result<Minefield, Refusal>;
    generate::classic_mines => fn(Size, usize, Pos, u64) -> Result<Minefield, Refusal>;

    formats::read_sudokus => fn(Text) -> Result<SudokuReader<'static>, FormatError>;
    Iterator::next => fn(&mut SudokuReader<'static>) -> Option<Result<(usize, Sudoku), FormatError>>;
    formats::read_maze => fn(Text) -> Result<MazeFile, FormatError>;
    formats::read_mines => fn(Text, usize) -> Result<View, FormatError>;
    formats::read_inarow => fn(Text, Option<usize>, Rule) -> Result<Board, FormatError>;
    MazeFile::maze => fn(&MazeFile, Option<Pos>, Option<Pos>) -> Result<Maze, Refusal>;
    MazeFile::own_steps => fn(&MazeFile, &[Direction]) -> Vec<Direction>;
    FormatError::line => fn(&FormatError) -> Option<usize>;

    Server::builder => fn() -> Builder;
    Builder::config => fn(Builder, &str) -> Result<Builder, StartError>;
    Builder::ssh => fn(Builder, SocketAddr) -> Builder;
    Builder::tcp => fn(Builder, Option<SocketAddr>) -> Builder;
    Builder::data_dir => fn(Builder, String) -> Builder;
    Builder::solvers => fn(Builder, Solvers) -> Builder;
    |server| (server.ssh_address(), server.tcp_address(), server.fingerprint()) => fn(&Server) -> (SocketAddr, Option<SocketAddr>, &str);
    |builder| tokio::spawn(async { builder.start().await?.shut_down().await; Ok(()) }) => fn(Builder) -> tokio::task::JoinHandle<Result<(), StartError>>;
}

/// It has only the methods that a solver had to have in the first release.
struct Plugin;

impl Solver for Plugin {
    fn name(&self) -> &str {
        "plugin"
    }

    fn summary(&self) -> &str {
        "gives up"
    }
}

impl SudokuSolver for Plugin {
    fn solve(&self, _: &Sudoku, _: &mut Search) -> Result<Solutions, Unsolved> {
        Err(Unsolved::Stuck)
    }
}

impl MazeSolver for Plugin {
    fn solve(&self, _: &Maze, _: &mut Search) -> Result<Option<Vec<Direction>>, Unsolved> {
        Err(Unsolved::Stuck)
    }
}

impl MinesSolver for Plugin {
    fn odds(&self, _: &View, _: &mut Search) -> Result<Odds, Unsolved> {
        Err(Unsolved::Stuck)
    }
}

impl InARowSolver for Plugin {
    fn choose(&self, _: &Board, _: &mut Search) -> Result<Choice, Unsolved> {
        Err(Unsolved::Stuck)
    }
}

#[test]
fn every_released_solver_keeps_its_name_and_a_plugin_can_join_them() -> Result<(), Refusal> {
    fn has<S: Solver + ?Sized>(shelf: &Shelf<S>, names: &str) -> bool {
        names.split(' ').all(|name| shelf.get(name).is_some())
    }
    let mut solvers = Solvers::standard();
    solvers.sudoku_mut().add(Box::new(Plugin))?;
    solvers.maze_mut().add(Box::new(Plugin))?;
    solvers.mines_mut().add(Box::new(Plugin))?;
    solvers.inarow_mut().add(Box::new(Plugin))?;
    assert!(has(solvers.sudoku(), "plugin lanes propagate backtrack logic"));
    assert!(has(solvers.maze(), "plugin sweep bfs astar bidirectional dfs"));
    assert!(has(solvers.mines(), "plugin lookahead exact patterns"));
    assert!(has(solvers.inarow(), "plugin expert hard medium easy random"));
    Ok(())
}
