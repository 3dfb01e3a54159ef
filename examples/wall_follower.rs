//! A solver from outside the crate, plugged into the table and offered by a running server.
//!
//! Run `cargo run --example wall_follower`, connect, start a maze and press `v`.

use gridhall::games::maze::Maze;
use gridhall::grid::Direction;
use gridhall::server::Server;
use gridhall::solvers::maze::MazeSolver;
use gridhall::solvers::{Note, Search, Solver, Solvers, Tone, Unsolved};

struct WallFollower;

impl Solver for WallFollower {
    fn name(&self) -> &str {
        "left-hand"
    }

    fn summary(&self) -> &str {
        "keeps one hand on the wall"
    }
}

impl MazeSolver for WallFollower {
    fn solve(&self, maze: &Maze, search: &mut Search) -> Result<Option<Vec<Direction>>, Unsolved> {
        let (mut here, mut facing, mut steps) = (maze.start(), Direction::Right, Vec::new());
        // With only four ways to face in each cell, a longer walk is going round in circles.
        for _ in 0..4 * maze.size().area() {
            if here == maze.goal() {
                return Ok(Some(steps));
            }
            search.tick()?;
            // `Direction::ALL` runs anticlockwise, so this tries left, ahead, right and back.
            let ahead = Direction::ALL.iter().position(|&way| way == facing).unwrap_or(0);
            let mut turns = [1, 0, 3, 2].into_iter().map(|turn| Direction::ALL[(ahead + turn) % 4]);
            let Some((way, next)) = turns.find_map(|way| Some((way, maze.step(here, way)?))) else {
                return Ok(None);
            };
            if steps.pop_if(|last| *last == way.opposite()).is_none() {
                steps.push(way);
            }
            search.show(|| {
                Note::new(format!("Going {way}."))
                    .mark(Tone::Seen, [here])
                    .mark(Tone::Frontier, [next])
            });
            (here, facing) = (next, way);
        }
        Err(Unsolved::Stuck)
    }

    fn finds_shortest(&self) -> bool {
        false
    }
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let mut solvers = Solvers::standard();
    solvers.maze_mut().add(Box::new(WallFollower))?;

    let folder = tempfile::tempdir()?;
    let builder = Server::builder().ssh("127.0.0.1:0".parse()?).tcp(None).data_dir(folder.path());
    let server = builder.solvers(solvers).start().await?;
    println!("ssh -p {} localhost", server.ssh_address().port());
    tokio::signal::ctrl_c().await?;
    server.shut_down().await;
    Ok(())
}
