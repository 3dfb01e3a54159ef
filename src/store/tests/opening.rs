//! Migrating, and refusing what is not ours.

use super::*;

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

#[tokio::test]
#[ignore = "needs a PostgreSQL server, named by TEST_POSTGRES_URL"]
async fn a_foreign_or_later_postgres_database_is_refused_untouched() {
    let home = Home::postgres().await;
    for (set_up, reason) in [
        ("CREATE TABLE players (id int)", "\"players\" already exists"),
        ("DROP TABLE players; CREATE TABLE facts (name text, value text)", "another program"),
        ("INSERT INTO facts VALUES ('migrations', '999')", "later release"),
        ("INSERT INTO facts VALUES ('oldest_release', '10.2.0')", "needs gridhall 10.2.0"),
    ] {
        home.ask(set_up).await;
        let error = try_open(&home.db).await.err().unwrap().to_string();
        assert!(error.contains(reason), "{error}");
        assert_eq!(
            home.ask("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'").await,
            "1"
        );
    }
}

#[tokio::test]
#[ignore = "needs a PostgreSQL server, named by TEST_POSTGRES_URL"]
async fn halls_in_two_schemas_share_nothing() {
    let home = Home::postgres().await;
    home.ask("CREATE SCHEMA other").await;
    let first = open(&home).await;
    let second = try_open(&format!("{}?options=-csearch_path%3Dother", home.db)).await.unwrap();
    assert_eq!(
        [first.listen().await, second.listen().await],
        [ListenEvent::Listening, ListenEvent::Listening]
    );
    for (store, word) in [(&first, "first"), (&second, "second")] {
        assert_eq!(store.fact_or_insert("daily", word).await.unwrap(), word);
        store.wake(word.into()).await.unwrap();
        assert_eq!(store.listen().await, ListenEvent::WakeUp(word.into()));
    }
}
