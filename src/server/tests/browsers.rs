//! HTTP and WebSockets: who a browser is, what a link tells, and the limits.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::*;

const HTTP: &str = "http = '127.0.0.1:0'\n";

impl Hall {
    async fn with_http(config: &str) -> Self {
        Self::with(&format!("{HTTP}{config}")).await
    }

    pub(super) fn http(&self) -> SocketAddr {
        self.server.http_address().unwrap()
    }

    /// The whole response. Each of `headers` ends with CR LF.
    pub(super) async fn fetch(&self, path: &str, headers: &str) -> String {
        let (mut stream, mut page) = (TcpStream::connect(self.http()).await.unwrap(), Vec::new());
        let request =
            format!("GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n{headers}\r\n");
        stream.write_all(request.as_bytes()).await.unwrap();
        _ = stream.read_to_end(&mut page).await;
        String::from_utf8_lossy(&page).into()
    }

    async fn title(&self, path: &str, headers: &str) -> String {
        between(&self.fetch(path, headers).await, "<title>", "</title>")
    }

    async fn new_cookie(&self) -> String {
        between(&self.fetch("/", "").await, "set-cookie: ", ";")
    }

    /// As the page connects.
    async fn browser(&self, cookie: &str) -> Bot {
        let origin = format!("http://{}", self.http());
        Bot::socket(self.http(), "/ws", &[("cookie", cookie), ("origin", &origin)]).await.unwrap()
    }

    async fn socket_from(&self, address: &str) -> Bot {
        Bot::socket(self.http(), "/ws", &[("x-forwarded-for", address)]).await.unwrap()
    }
}

fn between(text: &str, start: &str, end: &str) -> String {
    text.split_once(start).unwrap_or_else(|| panic!("{text}")).1.split_once(end).unwrap().0.into()
}

#[tokio::test]
async fn the_library_serves_no_http_unless_asked_and_only_the_usual_port_may_be_taken() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (taken, folder) = (taken.local_addr().ok(), tempfile::tempdir().unwrap());
    let builder =
        || Server::builder().ssh(([127, 0, 0, 1], 0).into()).tcp(None).data_dir(folder.path());
    for builder in [builder(), Builder { usual_http: taken, ..builder() }] {
        let server = builder.start().await.unwrap();
        assert_eq!(server.http_address(), None);
        server.shut_down().await;
    }
    let error = builder().http(taken).start().await.err().unwrap();
    assert!(error.to_string().starts_with("cannot listen for HTTP"));
}

#[tokio::test]
async fn a_cookie_is_an_account_and_only_the_page_is_a_person() {
    let hall = Hall::with_http("").await;
    let page = hall.fetch("/", "").await;
    assert!(page.contains("; HttpOnly; SameSite=Lax") && !page.contains("Secure"));
    assert!(page.contains("content-security-policy: default-src 'none'; script-src 'self';"));
    let cookie = between(&page, "set-cookie: ", ";");
    assert!(hall.fetch("/daily", &format!("Cookie: a=b; {cookie}\r\n")).await.contains(&cookie));

    let mut browser = hall.browser(&cookie).await;
    let hello = browser.next("hello").await;
    assert_eq!(hello["guest"], false);
    let is_bot = async |bot: &mut Bot| {
        bot.ask("json\nplay maze", "state").await["players"][0]["bot"].clone()
    };
    assert_eq!(is_bot(&mut browser).await, false);
    let origin = format!("http://{}", hall.http());
    for headers in [&[("cookie", &*cookie)][..], &[("origin", &origin)], &[]] {
        assert_eq!(
            is_bot(&mut Bot::socket(hall.http(), "/ws", headers).await.unwrap()).await,
            true
        );
    }
    let foreign = [("cookie", &*cookie), ("origin", "http://other.example")];
    assert_eq!(Bot::socket(hall.http(), "/ws", &foreign).await.err(), Some(403));

    let keys = browser.ask("keys", "keys").await;
    let stored = text(&keys["keys"][0]["fingerprint"]);
    assert!(stored.starts_with("browser:") && !stored.contains(&cookie[cookie.len() - 8..]));
    let (hall, _) = tokio::join!(hall.restart_after(1), browser.line_with("closed 1012"));
    assert_eq!(hall.browser(&cookie).await.next("hello").await, hello);
}

#[tokio::test]
async fn link_joins_a_browser_and_a_key_either_way_and_unlink_parts_them() {
    let hall = Hall::with_http("").await;
    let (mut ann, cookie) = (hall.account("ann").await, hall.new_cookie().await);
    let (mut browser, code) = (hall.browser(&cookie).await, ann.ask("link", "code").await);
    browser.ask(&format!("link {}", text(&code["code"])), "notice").await;
    assert_eq!(browser.next("hello").await["name"], "ann");

    let code = browser.ask("link", "code").await;
    assert!(
        one_shot(hall.ssh, "laptop", &format!("link {}", text(&code["code"])))
            .await
            .0
            .contains("as ann")
    );
    let keys = ann.ask("keys", "keys").await["keys"].clone();
    let listed = keys.as_array().unwrap().iter().map(|key| text(&key["fingerprint"]));
    let browsers: Vec<&str> = listed.filter(|key| key.starts_with("browser:")).collect();
    assert_eq!((keys.as_array().unwrap().len(), browsers.len()), (3, 1));
    ann.ask(&format!("unlink {}", browsers[0]), "keys").await;
    browser.is_dismissed("closed 1008").await;
    assert_ne!(hall.browser(&cookie).await.next("hello").await["name"], "ann");
}

#[tokio::test]
async fn bans_and_mutes_hold_for_browsers() {
    let hall = Hall::with_http("").await;
    let cookie = hall.new_cookie().await;
    let mut browser = hall.browser(&cookie).await;
    browser.ask("name cy\nplay maze", "state").await;
    hall.admin("mute cy").await;
    browser.refused("say hello", "muted").await;
    hall.admin("ban cy spam").await;
    browser.is_dismissed("closed 1008").await;
    assert_eq!(hall.browser(&cookie).await.next("error").await["code"], "banned");
}

#[tokio::test]
async fn a_private_hall_admits_a_browser_only_beside_an_allowed_key() {
    let hall = Hall::with_http("private = true").await;
    hall.list_key("allowed", "ann");
    let (mut ann, cookie) = (hall.account("ann").await, hall.new_cookie().await);
    let invitation = ann.ask("invite gomoku", "waiting").await;
    assert_eq!(hall.title(&format!("/join/{}", text(&invitation["code"])), "").await, "gridhall");
    assert_eq!(hall.socket_from("").await.next("error").await["code"], "private_hall");

    let mut browser = hall.browser(&cookie).await;
    assert_eq!(browser.next("error").await["code"], "private_browser");
    browser.refused("who", "private").await;
    browser.refused("link aaaa-aaaa-aaaa-aaaa", "code").await;
    let code = ann.ask("link", "code").await;
    browser.ask(&format!("link {}", text(&code["code"])), "linked").await;
    assert_eq!(browser.next("hello").await["name"], "ann");
    assert_eq!(hall.browser(&cookie).await.next("hello").await["name"], "ann");

    let recovery = ann.ask("recovery", "code").await;
    hall.admin("ban ann").await;
    let mut other = hall.browser(&hall.new_cookie().await).await;
    other.next("error").await;
    other.refused(&format!("link {}", text(&recovery["code"])), "banned").await;
    other.refused("who", "private").await;
    hall.admin("unban ann").await;
    let mut ann = hall.account("ann").await;

    hall.list_key("allowed", "somebody else");
    let (mut browser, code) = (hall.browser(&cookie).await, ann.ask("link", "code").await);
    assert_eq!(browser.next("error").await["code"], "private_browser");
    browser.refused(&format!("link {}", text(&code["code"])), "private").await;
}

#[tokio::test]
async fn a_link_has_a_title_and_fetching_it_takes_no_seat() {
    let hall = Hall::with_http("public_url = 'https://games.example.org'").await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let code = ann.ask("invite gomoku 3+2", "waiting").await["code"].clone();
    let path = format!("/join/{}", text(&code));
    assert_eq!(
        hall.title(&path, "").await,
        "ann invites you to gomoku (15x15 freestyle, casual 3+2) · gridhall"
    );
    assert!(hall.title(&path, "Accept-Language: zh-CN\r\n").await.contains("邀请"));
    assert!(hall.fetch(&path, "").await.contains("Secure"));
    let state = bo.ask(&format!("join {}", text(&code)), "state").await;
    assert!(
        hall.title(&format!("/game/{}", text(&state["match"])), "").await.starts_with("Gomoku: ")
    );

    let held = ann.ask(r#"tournament new arena maze 3+0 name="<b>'x'</b>""#, "tournament").await;
    let page = hall.fetch(&format!("/tournament/{}", text(&held["id"])), "").await;
    assert!(page.contains("<title>&lt;b&gt;&#x27;x&#x27;") && !page.contains("<b>"));
    assert!(
        hall.title("/watch/%22%3E%3Cb%3E", "").await.starts_with("Watch &quot;&gt;&lt;b&gt; play")
    );
    assert_eq!(hall.title("/daily", "").await, "Daily puzzles · gridhall");
    assert_eq!(hall.title("/game/zzzzzz", "").await, "gridhall");
    for path in ["/join/short", "/nothing", "/files/1/../Cargo.toml", "/%ff"] {
        assert!(hall.fetch(path, "").await.starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[tokio::test]
async fn the_terminal_shows_an_invitation_as_a_link_and_a_qr_code() {
    let hall = Hall::with_http("public_url = 'https://games.example.org/'").await;
    let mut ann = Terminal::ssh(hall.ssh, "ann", "invite gomoku").await;
    ann.sees("https://games.example.org/join/").await.sees("127.0.0.1 join ").await;
    let screen = ann.text();
    let link = format!("https://{}", between(&screen, "https://", " "));
    let expected = qrcode::QrCode::with_error_correction_level(&link, qrcode::EcLevel::L).unwrap();
    let expected = expected.render::<qrcode::render::unicode::Dense1x2>().quiet_zone(false).build();
    assert!(expected.lines().all(|line| screen.contains(line)), "{screen}\n{expected}");
    let mut bo = Bot::person(hall.ssh, "bo", "bo").await;
    bo.send("table").await;
    bo.line_with("in a browser: https://games.example.org/join/").await;
}

#[tokio::test]
async fn a_forwarded_address_counts_only_from_a_listed_proxy() {
    let limits = "[limits]\nconnections_per_address = 1\nwrong_codes_per_address = '2/1h'";
    let hall = Hall::with_http(&format!("http_proxies = ['127.0.0.1']\n{limits}")).await;
    let mut first = hall.socket_from("192.0.2.1").await;
    first.next("hello").await;
    let refusal = hall.socket_from("127.0.0.1, 192.0.2.1").await.next("error").await;
    assert_eq!(refusal["code"], "too_many_connections");
    hall.admin("ban 192.0.2.2").await;
    assert_eq!(hall.socket_from("192.0.2.2").await.next("error").await["code"], "banned");

    let path = format!("/join/{}", text(&first.ask("invite maze", "waiting").await["code"]));
    let from = "X-Forwarded-For: 192.0.2.3\r\n";
    for _ in 0..2 {
        hall.fetch("/join/aaaaa-aaaaa", &format!("{from}Sec-Fetch-Dest: image\r\n")).await;
        assert_ne!(hall.title(&path, from).await, "gridhall");
        hall.fetch("/join/aaaaa-aaaaa", from).await;
    }
    assert_eq!(hall.title(&path, from).await, "gridhall");

    let direct = Hall::with_http("").await;
    let mut bot = direct.socket_from("192.0.2.1").await;
    bot.next("hello").await;
    assert!(!direct.admin("who").await.contains("192.0.2.1"));
}

#[tokio::test]
async fn silent_huge_and_too_many_requests_are_cut_off() {
    let hall = Hall::with_http("[limits]\nlogin_time = '1s'").await;
    let mut slow = TcpStream::connect(hall.http()).await.unwrap();
    slow.write_all(b"GET / HTTP/1.1\r\nHost").await.unwrap();
    let mut bot = hall.socket_from("").await;
    assert_eq!(slow.read(&mut [0; 1]).await.unwrap(), 0);

    let huge = format!("X: {}\r\n", "x".repeat(40_000));
    assert!(!hall.fetch("/", &huge).await.contains("200 OK"));
    bot.refused(&"x".repeat(20_000), "bytes").await;
    bot.send(&"x".repeat(70_000)).await;
    while bot.line().await.is_some() {}
    hall.monitor().reaches("gridhall_connections", 0).await;

    let hall = Hall::with_http("[limits]\nexempt = []\nconnections_per_address = 1").await;
    let mut open = Vec::new();
    for _ in 0..16 {
        open.push(TcpStream::connect(hall.http()).await.unwrap());
    }
    assert!(hall.fetch("/", "").await.starts_with("HTTP/1.1 503"));
    hall.account("ann").await;
}

#[tokio::test]
async fn the_page_s_files_are_compressed_and_kept_only_under_their_own_version() {
    let hall = Hall::with_http("").await;
    let folder = format!("/files/{}", between(&hall.fetch("/", "").await, "/files/", "/"));
    let script = hall.fetch(&format!("{folder}/main.js"), "Accept-Encoding: br, gzip\r\n").await;
    assert!(script.contains("content-encoding: gzip") && script.contains("immutable"));
    let words = hall.fetch("/files/old/zh.json", "").await;
    assert!(words.contains("no-store") && words.contains("{$name}") && words.contains("扫雷"));
}
