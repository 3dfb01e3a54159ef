//! Any bytes give an error, or a position that is over or can be played on.
#![no_main]

use gridhall::games::inarow::Rule;
use gridhall::solvers::{Search, Solvers};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&k, text)) = bytes.split_first() else { return };
    let rule = [Rule::Freestyle, Rule::Exact, Rule::Renju][usize::from(k / 8 % 3)];
    let Ok(mut board) = gridhall::formats::read_inarow(text, Some(usize::from(k % 8)), rule) else {
        return;
    };
    if board.turn().is_some() {
        let choice = Solvers::standard()
            .inarow()
            .preferred()
            .choose(&board, &mut Search::new().with_nodes(200));
        board.place(choice.unwrap().best()).unwrap();
    }
});
