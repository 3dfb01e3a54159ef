use super::*;
use crate::play::rating::Rating;
use crate::play::{Event, Header, Match, MatchId, Mode, Opening, Origin, PlayerId, Time};
use crate::solvers::Search;

fn open(folder: &tempfile::TempDir) -> Store {
    Store::new(Arc::new(Sqlite::open(&folder.path().join("hall.db")).unwrap()))
}

fn opening() -> Opening {
    let game = crate::catalog::find("sudoku").unwrap();
    let variant = game.variant(&["blank"]).unwrap();
    let board = game.deal(&variant, false, &mut Search::new()).unwrap();
    Opening::new(
        Header {
            game: "sudoku".into(),
            variant,
            origin: Origin::Random(0),
            mode: Mode::Solo,
            series: vec![],
        },
        board,
    )
}

fn append(lot: u64, after: u32) -> Append<'static> {
    let listing = Match::open(MatchId::from_lot(lot), &opening(), Time(0)).unwrap().listing();
    let (deadline, index, record) = (None, None, None);
    Append {
        after,
        at: Time(1),
        events: &[Event::Assist],
        listing,
        deadline,
        index,
        releases_claim: false,
        ratings: vec![],
        record,
    }
}

#[tokio::test]
async fn of_many_appends_at_one_place_exactly_one_lands() {
    let folder = tempfile::tempdir().unwrap();
    let stores = [open(&folder), open(&folder)];
    stores[0].create(&opening(), None, append(0, 0)).await.unwrap();
    let racers = stores
        .iter()
        .cycle()
        .take(20)
        .cloned()
        .map(|store| async move { store.append(append(0, 1)).await });
    let results = racers.collect::<tokio::task::JoinSet<_>>().join_all().await;
    assert_eq!(results.iter().filter(|result| **result == Err(StoreError::Conflict)).count(), 19);
    assert_eq!(stores[1].events_after(MatchId::from_lot(0), 0).await.unwrap().len(), 2);
}

#[tokio::test]
async fn a_claim_has_one_holder_until_it_is_released() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder);
    store.create(&opening(), Some("pair"), append(0, 0)).await.unwrap();
    assert_eq!(
        store.create(&opening(), Some("pair"), append(1, 0)).await,
        Err(StoreError::Conflict)
    );
    store.append(Append { releases_claim: true, ..append(0, 1) }).await.unwrap();
    store.create(&opening(), Some("pair"), append(1, 0)).await.unwrap();
    assert_eq!(store.claimant("pair").await.unwrap().unwrap().id, MatchId::from_lot(1));
}

#[tokio::test]
async fn a_stale_rating_fails_its_whole_append() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder);
    let rated = |after, games| {
        let row = RatingRow {
            player: PlayerId(1),
            game: "gomoku".into(),
            is_bot: false,
            rating: Rating::NEW,
            games,
            updated: Time(1),
        };
        Append { ratings: vec![row], ..append(0, after) }
    };
    store.create(&opening(), None, rated(0, 1)).await.unwrap();
    assert_eq!(store.append(rated(1, 1)).await, Err(StoreError::Conflict));
    assert_eq!(store.events_after(MatchId::from_lot(0), 0).await.unwrap().len(), 1);
    store.append(rated(1, 2)).await.unwrap();
}

#[test]
fn a_foreign_or_later_database_is_refused_untouched() {
    for (set_up, reason) in [
        ("CREATE TABLE accounts (id)", "another program"),
        ("PRAGMA application_id = 0x67726964; PRAGMA user_version = 999", "later release"),
        (
            "PRAGMA application_id = 0x67726964; PRAGMA user_version = 999;
             CREATE TABLE facts AS SELECT 'oldest_release' AS name, '10.2.0' AS value",
            "needs gridhall 10.2.0",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("hall.db");
        rusqlite::Connection::open(&path).unwrap().execute_batch(set_up).unwrap();
        let before = std::fs::read(&path).unwrap();
        assert!(Sqlite::open(&path).err().unwrap().to_string().contains(reason));
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
}
