//! Commits to PostgreSQL that are cut short.

use super::*;
use crate::databases::{Link, Mishap, State};

#[tokio::test]
#[ignore = "needs a PostgreSQL server, named by TEST_POSTGRES_URL"]
async fn a_commit_that_is_cut_short_lands_once_and_says_so() {
    let home = Home::postgres().await;
    let link = Link::to(&home).await;
    let store = try_open(&link.db).await.unwrap();
    for (lot, mishap) in (0..).zip([Mishap::AnswerLost, Mishap::CommitLost]) {
        link.plan("assist", mishap);
        assert_eq!(store.create(&opening(), None, append(lot, 0)).await, Ok(()));
        assert!(link.has_struck());
        link.plan("assist", mishap);
        assert_eq!(store.append(append(lot, 1)).await, Ok(()));
        assert!(link.has_struck());
        assert_eq!(store.events_after(MatchId::from_lot(lot), 0).await.unwrap().len(), 2);
    }
}

#[tokio::test]
#[ignore = "needs a PostgreSQL server, named by TEST_POSTGRES_URL"]
async fn a_commit_that_cannot_be_asked_about_is_in_doubt_and_not_refused() {
    let home = Home::postgres().await;
    let link = Link::to(&home).await;
    let store = try_open(&link.db).await.unwrap();
    link.plan("assist", Mishap::AnswerLostAndDown);
    assert!(matches!(
        store.create(&opening(), None, append(0, 0)).await,
        Err(StoreError::InDoubt(_))
    ));
    assert!(matches!(store.append(append(0, 1)).await, Err(StoreError::Unavailable(_))));
    link.set(State::Up);
    assert_eq!(store.events_after(MatchId::from_lot(0), 0).await.unwrap().len(), 1);
}
