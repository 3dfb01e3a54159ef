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
async fn both_schemas_have_the_same_tables_columns_and_indexes() {
    let in_sqlite = sql!(
        "WITH tables AS (SELECT name FROM sqlite_schema WHERE type = 'table')
         SELECT format('%s.%s %s required=%d', t.name, c.name, c.type, c.\"notnull\" OR c.pk)
         FROM tables t, pragma_table_info(t.name) c
         UNION SELECT format('%s key (%s)', t.name, group_concat(c.name ORDER BY c.pk))
         FROM tables t, pragma_table_info(t.name) c WHERE c.pk GROUP BY t.name
         UNION SELECT format('%s %s (%s) unique=%d partial=%d', t.name, iif(origin = 'c', i.name, ''),
             group_concat(c.name ORDER BY seqno), i.\"unique\", partial)
         FROM tables t, pragma_index_list(t.name) i, pragma_index_info(i.name) c
         WHERE origin <> 'pk' GROUP BY i.name"
    );
    let in_postgres = sql!(
        "SELECT format('%s.%s %s required=%s', table_name, column_name,
             CASE concat(data_type, ' ', collation_name) WHEN 'bigint ' THEN 'INTEGER'
                 WHEN 'double precision ' THEN 'REAL' WHEN 'text C' THEN 'TEXT' WHEN 'bytea ' THEN 'BLOB' END,
             (is_nullable = 'NO')::int)
         FROM information_schema.columns WHERE table_schema = 'public'
         UNION SELECT CASE WHEN indisprimary THEN format('%s key (%s)', relname, names)
             ELSE format('%s %s (%s) unique=%s partial=%s', relname,
                 CASE WHEN conname IS NULL THEN indexrelid::regclass END,
                 names, indisunique::int, (indpred IS NOT NULL)::int) END
         FROM pg_index JOIN pg_class t ON t.oid = indrelid LEFT JOIN pg_constraint ON conindid = indexrelid,
             LATERAL (SELECT string_agg(attname, ',' ORDER BY array_position(indkey, attnum)) AS names
                 FROM pg_attribute WHERE attrelid = indrelid AND attnum = ANY(indkey)) c
         WHERE relnamespace = 'public'::regnamespace"
    );
    let mut schemas = Vec::new();
    for (home, query) in [(Home::sqlite(), in_sqlite), (Home::postgres().await, in_postgres)] {
        let mut lines: Vec<String> = open(&home).await.all(query, Row::next).await.unwrap();
        lines.sort();
        schemas.push(lines);
    }
    assert_eq!(schemas[0], schemas[1]);
    for line in [
        "ratings.rating REAL required=1",
        "events key (match_id,seq)",
        "matches matches_by_claim (claim) unique=1 partial=1",
    ] {
        assert!(schemas[0].contains(&line.into()), "{line}");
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
