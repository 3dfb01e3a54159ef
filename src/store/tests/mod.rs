mod contract;
mod opening;
mod unsure;

use super::*;
use crate::databases::{Home, on_both_databases};
use crate::game::Search;
use crate::matches::{Event, Header, Match, MatchId, MatchStart, Mode, Origin, PlayerId, Time};

async fn try_open(db: &str) -> Result<Store, StoreError> {
    Store::open(&Location::parse(db, "".as_ref(), 4).unwrap()).await
}

async fn open(home: &Home) -> Store {
    try_open(&home.db).await.unwrap()
}

fn opening() -> MatchStart {
    let game = crate::game::find("sudoku").unwrap();
    let variant = game.variant(&[crate::game::GameOption::Word("blank")]).unwrap();
    let board = game.generate(&variant, false, &mut Search::new()).unwrap();
    MatchStart::new(
        Header {
            game: "sudoku".into(),
            variant,
            origin: Origin::Random(0),
            mode: Mode::Solo,
            series: vec![],
            setup: Vec::new(),
            setup_ms: 0,
            answers: Vec::new(),
            ghost: Vec::new(),
        },
        board,
    )
}

fn append(lot: u64, after: u32) -> Append<'static> {
    let listing = Match::open(MatchId::from_lot(lot), &opening(), Time(0)).unwrap().listing();
    let (deadline, index, record) = (None, None, None);
    Append {
        after,
        after_time: Time(1),
        at: Time(1),
        events: &[Event::Assist],
        listing,
        deadline,
        index,
        releases_unique_key: false,
        come: vec![],
        gone: vec![],
        ratings: vec![],
        record,
        learner: None,
        reopens: false,
    }
}
