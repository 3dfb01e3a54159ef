//! Connecting to PostgreSQL: passwords, TLS, and copying a hall to it and back.

use futures_util::future::join_all;

use crate::clients::{Bot, X_WINS, duel, one_shot, play_moves, until};
use crate::cluster::{Cluster, PASSWORD};
use crate::databases::Home;
use crate::process::{Running, gridhall};

/// The exit status, and all that was printed.
fn run(folder: &std::path::Path, arguments: &str) -> (Option<i32>, String) {
    let output = gridhall(arguments).current_dir(folder).env("RUST_LOG", "trace").output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL's initdb and pg_ctl, and openssl"]
async fn certificates_and_passwords_are_checked_and_no_password_is_shown() {
    let (cluster, folder) = (Cluster::start(true), tempfile::tempdir().unwrap());
    let (by_address, by_name) = (cluster.url(), cluster.url().replace("127.0.0.1", "localhost"));
    let [root, stranger] =
        ["root.crt", "stranger.crt"].map(|name| cluster.file(name).display().to_string());
    for (db, reason) in [
        (by_address.replace(PASSWORD, "hush-wrong"), "password authentication failed"),
        (by_address.replace("/postgres", "/absent"), "does not exist"),
        (format!("{by_address}?sslmode=disable"), "no encryption"),
        (format!("{by_name}?sslmode=verify-full&sslrootcert={stranger}"), "UnknownIssuer"),
        (format!("{by_name}?sslmode=require&sslrootcert={stranger}"), "UnknownIssuer"),
        (format!("{by_name}?sslmode=verify-full"), "certificate"),
        (format!("{by_address}?sslmode=verify-full&sslrootcert={root}"), "not valid for name"),
        (format!("{by_name}?sslmode=verify-full&sslrootcert=absent"), "cannot read absent"),
    ] {
        let (status, said) =
            run(folder.path(), &format!("serve --ssh 127.0.0.1:0 --tcp off --db {db}"));
        assert!(
            status == Some(2) && said.contains(reason) && !said.contains("hush"),
            "{db}: {said}"
        );
    }
    for db in [
        by_address.clone(),
        format!("{by_address}?sslmode=require"),
        format!("{by_address}?sslmode=verify-ca&sslrootcert={root}"),
        format!(
            "{}?sslmode=verify-full&sslrootcert={root}",
            by_name.replace(&format!(":{PASSWORD}"), "")
        ),
    ] {
        let script = format!("export RUST_LOG=trace PGPASSWORD={PASSWORD} GRIDHALL_DB='{db}'");
        let server = Running::after(folder.path(), &script);
        assert_eq!(one_shot(server.ssh, "ann", "play maze").await.1, 0);
        assert!(server.data.starts_with("postgres://hall@") && !server.data.contains("hush"));
        assert!(!std::fs::read_to_string(folder.path().join("log")).unwrap().contains("hush"));
    }
    let (status, said) = run(folder.path(), &format!("backup copy --db {by_address}"));
    assert!(status == Some(0) && !said.contains("hush"), "{said}");
    for arguments in [
        format!("backup copy --db {by_address}"),
        format!("restore copy --db {by_address}"),
        format!("import {by_address} --db {by_address}"),
        format!("serve {by_address}"),
    ] {
        let (status, said) = run(folder.path(), &arguments);
        assert!(status == Some(2) && !said.contains("hush"), "{said}");
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs a PostgreSQL server, named by TEST_POSTGRES_URL"]
async fn a_sqlite_hall_is_imported_whole_only_into_an_empty_database_and_can_be_copied_back() {
    let home = Home::postgres().await;
    let (folder, import) = (home.path(), format!("import gridhall.db --db {}", home.db));
    let refused = |reason: &str| {
        let (status, said) = run(folder, &import);
        assert!(status == Some(2) && said.contains(reason), "{said}");
    };
    refused("No such file");
    let server = Running::start(folder);
    let (mut ann, mut bo, mut guest) = (
        Bot::account(server.ssh, "ann").await,
        Bot::account(server.ssh, "bo").await,
        Bot::guest(server.tcp).await,
    );
    play_moves(&mut duel(&mut ann, &mut bo, "tictactoe 3+0 rated").await, &X_WINS).await;
    let daily = bo.ask("play sudoku daily", "state").await;
    let [unfinished, _] =
        play_moves(&mut duel(&mut guest, &mut ann, "gomoku 3+0 first").await, &X_WINS[..2]).await;
    let profile = bo.ask("profile ann", "profile").await;
    refused("stop the server first");
    drop(server);

    let early = Running::with(folder, &format!("--db {}", home.db));
    refused("a node is running");
    rustix::process::kill_process(early.pid(), rustix::process::Signal::TERM).unwrap();
    { early }.child.wait().unwrap();
    // A copy that differs is detected and rolled back.
    home.ask(
        "CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.rating = NEW.rating + 1e-9; RETURN NEW; END';
         CREATE TRIGGER spoil BEFORE INSERT ON ratings FOR EACH ROW EXECUTE FUNCTION spoil()",
    )
    .await;
    refused("ratings differs");
    assert_eq!(home.ask("DROP FUNCTION spoil CASCADE; SELECT count(*) FROM players").await, "0");
    let (status, said) = run(folder, &import);
    assert!(
        status == Some(0) && said.contains(" 3 matches") && said.contains("verified"),
        "{said}"
    );
    refused("already a hall");

    let server = Running::with(folder, &format!("--db {}", home.db));
    let (mut cy, mut back) = (Bot::account(server.ssh, "cy").await, Bot::guest(server.tcp).await);
    assert_eq!(cy.ask("profile ann", "profile").await, profile);
    assert_eq!(cy.ask("play sudoku daily", "state").await["board"], daily["board"]);
    let resume = format!("resume {}", guest.hello["code"].as_str().unwrap());
    assert_eq!(back.ask(&resume, "state").await["board"], unfinished["board"]);
    assert_eq!(back.ask(X_WINS[2], "state").await["seq"], 3);

    let (status, said) = run(folder, &format!("serve --check --db {}", home.db));
    assert!(status == Some(0) && said.contains("up to date"), "{said}");
    let backup = format!("backup back.db --db {}", home.db);
    let (status, said) = run(folder, &backup);
    assert!(status == Some(0) && said.contains("Matches: 4"), "{said}");
    assert!(run(folder, &backup).1.contains("already exists"));
    let server = Running::with(folder, "--db back.db");
    let (mut cy, mut back) = (Bot::account(server.ssh, "cy").await, Bot::guest(server.tcp).await);
    assert_eq!(cy.ask("profile ann", "profile").await, profile);
    assert_eq!(cy.ask("resume", "state").await["board"], daily["board"]);
    assert_eq!(back.ask(&resume, "state").await["seq"], 3);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL's initdb and pg_ctl, and openssl"]
async fn libpqs_variables_password_file_fallbacks_and_host_lists_all_work() {
    let (cluster, folder) = (Cluster::start(true), tempfile::tempdir().unwrap());
    // The system accepts its connections, and nobody answers them.
    let hanging = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, hanging_port) = (cluster.port, hanging.local_addr().unwrap().port());
    let [root, stranger, sockets] =
        ["root.crt", "stranger.crt", ""].map(|name| cluster.file(name).display().to_string());
    let starts = async |variables: String, db: String| {
        let script = format!(
            "umask 77; echo '*:{port}:*:hall:{PASSWORD}' > pgpass; export PGPASSFILE=pgpass {variables} GRIDHALL_DB='{db}'"
        );
        let server = Running::after(folder.path(), &script);
        assert_eq!(one_shot(server.ssh, "ann", "play maze").await.1, 0, "{db}");
    };
    let plain = "postgres://hall@localhost/postgres";
    starts(format!("PGPORT={port} PGSSLMODE=verify-full PGSSLROOTCERT={root}"), plain.into()).await;
    starts(String::new(), format!("{plain}?port={port}&sslmode=allow")).await;
    starts(String::new(), format!("{plain}?host=127.0.0.1,127.0.0.1&port={hanging_port},{port}"))
        .await;
    starts(String::new(), format!("{plain}?host={sockets}&port={port}&sslmode=require")).await;

    let mut serve = gridhall(&format!("serve --ssh 127.0.0.1:0 --tcp off --db {}", cluster.url()));
    let output = serve
        .current_dir(&folder)
        .env("PGSSLMODE", "verify-ca")
        .env("PGSSLROOTCERT", stranger)
        .output();
    assert!(String::from_utf8(output.unwrap().stderr).unwrap().contains("UnknownIssuer"));

    cluster.run("sed -i s/hostssl/hostnossl/ data/pg_hba.conf");
    cluster.control("restart");
    starts(String::new(), format!("{plain}?port={port}&sslmode=prefer")).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL's initdb, pg_ctl and psql, and openssl"]
async fn backends_do_not_pile_up_while_a_synchronous_standby_is_away() {
    let (cluster, folder) = (Cluster::start(false), tempfile::tempdir().unwrap());
    let script = format!("export GRIDHALL_DB_CONNECTIONS=3 GRIDHALL_DB={}", cluster.url());
    let server = Running::after(folder.path(), &script);
    let mut guests = Vec::new();
    for _ in 0..6 {
        guests.push(Bot::guest(server.tcp).await);
    }
    let wait_for = |standby: &str| {
        cluster.run(&format!(
            "echo \"synchronous_standby_names='{standby}'\" >> data/postgresql.conf"
        ));
        cluster.control("reload");
    };
    wait_for("absent");
    let backends = |condition| {
        cluster.ask(&format!("SELECT count(*) FROM pg_stat_activity WHERE {condition}"))
    };
    until("a commit that waits", async || backends("wait_event = 'SyncRep'") != "0").await;
    for _ in 0..2 {
        join_all(guests.iter_mut().map(|guest| guest.ask("play maze", "error"))).await;
    }
    assert_eq!(backends("application_name = 'gridhall'"), "4");
    wait_for("");
    until("health", async || server.monitor.get("/health").await.contains("200 OK")).await;
    guests[0].ask("play maze", "state").await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL's initdb and pg_ctl, and openssl"]
async fn the_certificates_of_the_postgresql_manual_work_or_say_how_to_mend_them() {
    let (cluster, folder) = (Cluster::start(true), tempfile::tempdir().unwrap());
    let db = |host: &str, root: &str| {
        let url = cluster.url().replace("127.0.0.1", host);
        format!("{url}?sslmode=verify-full&sslrootcert={}", cluster.file(root).display())
    };
    let works = |db: String| drop(Running::with(folder.path(), &format!("--db {db}")));
    let fails = |db: String, reason: &str| {
        let (status, said) =
            run(folder.path(), &format!("serve --ssh 127.0.0.1:0 --tcp off --db {db}"));
        assert!(status == Some(2) && said.contains(reason), "{said}");
    };
    let install = |script: &str| {
        cluster.run(script);
        cluster.control("restart");
    };
    let request = "openssl req -new -nodes -text -keyout data/server.key -subj /CN=localhost";
    install(&format!("{request} -x509 -days 2 -out data/server.crt"));
    works(db("localhost", "data/server.crt"));
    fails(db("127.0.0.1", "data/server.crt"), "not valid for name");
    fails(db("localhost", "root.crt"), "certificate");

    let sign = "openssl x509 -req -in server.csr -days 2 -CA root.crt -CAkey root.key -out data/server.crt";
    install(&format!(
        "{request} -out server.csr; echo keyUsage=digitalSignature > v3; {sign} -extfile v3"
    ));
    works(db("localhost", "root.crt"));
    fails(db("localhost", "stranger.crt"), "UnknownIssuer");

    for protocol in ["TLSv1.3", "TLSv1.2"] {
        install(&format!(
            "{sign}; echo \"ssl_max_protocol_version='{protocol}'\" >> data/postgresql.conf"
        ));
        works(cluster.url());
    }
    // From release 3.2 on, OpenSSL makes no such certificate.
    match cluster.run("openssl x509 -in data/server.crt -text").contains("Version: 1") {
        true => fails(db("localhost", "root.crt"), "subjectAltName=DNS:HOST"),
        false => works(db("localhost", "root.crt")),
    }
}
