//! Any bytes give an error, or a position whose odds add up to its mines.
#![no_main]

use gridhall::solvers::{Search, Solvers};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&mines, text)) = bytes.split_first() else { return };
    let Ok(view) = gridhall::formats::read_mines(text, mines.into()) else { return };
    if let Ok(odds) =
        Solvers::standard().mines().preferred().odds(&view, &mut Search::new().with_nodes(10_000))
    {
        let total: f64 = view.hidden().filter_map(|pos| odds.chance(pos)).sum();
        assert!(odds.is_estimate() || (total - f64::from(mines)).abs() < 1e-6);
    }
});
