//! Any bytes give an error, or a maze that can be searched.
#![no_main]

use gridhall::solvers::{Search, Solvers};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(Ok(maze)) = gridhall::formats::read_maze(bytes).map(|file| file.maze(None, None)) {
        let steps =
            Solvers::standard().maze().preferred().solve(&maze, &mut Search::new()).unwrap();
        let end = steps
            .map(|steps| steps.into_iter().try_fold(maze.start(), |pos, way| maze.step(pos, way)));
        assert!(end.is_none_or(|end| end == Some(maze.goal())));
    }
});
