//! Updates as plain text.

use std::time::Duration;

use super::columns::{columns, paragraph};
use super::{admin, analysis, board, club, study};
use crate::api::{
    ClientView, CodePurpose, Daily, Entry, HelpRow, History, Key, ListedMatch, LobbyView, Message,
    Offer, OfferView, Peer, Profile, Provisional, Ranking, SettingChoices, SolverInfo, Streak,
    Update, game_name, moves_due,
};
use crate::text::{Language, Separator, Text, ToText, sentences, text};

/// `None` for an update that has no text, or whose text its sender makes.
pub(super) fn of(update: &Update, client: &ClientView<'_>) -> Option<Text> {
    let language = client.language;
    Some(match update {
        Update::Hello { name, code: None, .. } => text!(you_are, name),
        Update::Hello { name, code: Some(code), .. } if client.has_key => {
            text!(you_resumed_as_guest, name, code)
        }
        Update::Hello { name, code: Some(code), .. } => {
            text!(you_are_guest, name, code)
        }
        Update::Notice { message } => message.to_text(),
        Update::Error { message, .. } => text!(error, error = message),
        Update::Help { message, commands } => help(message, commands, language),
        Update::Chat { from, text, .. } => format!("<{from}> {text}").into(),
        Update::Tell(message) => Separator::Space.join([
            message.age(client.now),
            text!(tells_you, name = message.from, text = message.text),
        ]),
        Update::Messages { messages } => {
            let row = |message: &Message| {
                [
                    message.age(client.now),
                    text!(message_line, from = message.from, to = message.to, text = message.text),
                ]
            };
            columns(language, messages.iter().map(row), text!(no_messages))
        }
        Update::Friends { friends } => columns(
            language,
            friends.iter().map(|friend| [friend.name.to_text(), friend.whereabouts()]),
            text!(no_friends),
        ),
        Update::Announcement { text } => text!(labelled, label = text!(announcement), value = text),
        Update::Storage { message, .. } => message.clone(),

        Update::Challenge(offer) | Update::Waiting { offer, .. } => sentences([
            Separator::Nothing.join([offer.sentence(), text!(full_stop)]),
            next_step(offer, client),
        ]),
        Update::Closed { message, .. } => message.clone(),
        Update::Started { r#match: id, opponents, .. } => {
            text!(started_elsewhere, opponents, id)
        }

        Update::SlowGame { r#match: id, message, .. } => {
            sentences([message.clone(), text!(how_to_open, id)])
        }
        Update::Table(table) => club::table(table, client),
        Update::LeftTable { message, .. } => message.clone(),
        Update::Tables { tables } => club::listed(tables, text!(no_tables), client),
        Update::Tournament(view) => club::tournament(view, client),
        Update::Standing(own) => sentences([
            own.sentence(),
            own.standing.has_withdrawn.then_some(text!(you_have_withdrawn)).to_text(),
        ]),
        Update::Tournaments { tournaments } => {
            club::listed(tournaments, text!(no_tournaments), client)
        }
        Update::Csv { text, .. } | Update::Record { text, .. } => text.to_text(),
        Update::Analysis(analysis) => analysis::text(analysis),
        Update::Countdown { .. } => text!(race_about_to_start),
        Update::Offer { from, offer, .. } => match (client.game?.question(), offer) {
            (Some(question), _) => text!(how_to_answer, question),
            (None, Offer::Draw) => text!(has_offered_draw, from),
            (None, Offer::Takeback) => text!(has_asked_takeback, from),
        },
        Update::Declined { .. } => text!(offer_declined),
        Update::Away { name, claim_in_ms, .. } => match claim_in_ms.zip(client.game?.seat) {
            Some((wait, _)) => {
                text!(
                    left_and_claim,
                    name,
                    seconds = Duration::from_millis(wait).as_secs_f64().round()
                )
            }
            None => text!(has_left, name),
        },
        Update::Back { name, .. } => text!(is_back, name),

        Update::Spectators { count, .. } => text!(spectators, count),
        Update::Cursors { .. } => return None,
        Update::Odds(note) => {
            let game = client.game?;
            let position = &*game.board.as_ref()?.position;
            Separator::Line
                .join([&board::of(game.game.info(), position, &note.marks).into(), &note.text])
        }
        Update::Solvers { solvers } => {
            let line = |solver: &SolverInfo| {
                Separator::Nothing.join([&format!("{:15}", solver.name).into(), &solver.summary])
            };
            Separator::Line.join(solvers.iter().map(line))
        }
        Update::Solving(recording) => text!(
            solver_searched,
            solver = recording.solver,
            nodes = text!(count_node, n = recording.nodes()),
            ms = format!("{:.2}", recording.ms()),
            steps = text!(count_step, n = recording.steps.len())
        ),
        Update::Replay { r#move: ply, moves, last, board: position, .. } => {
            let drawn = board::of(client.game?.game.info(), &**position, []);
            let place = text!(move_of, ply, moves);
            let line = last
                .as_ref()
                .map_or(place.clone(), |last| text!(labelled, label = place, value = last));
            Separator::Line.join([drawn.into(), line])
        }
        Update::Review { remarks, .. } if remarks.is_empty() => {
            text!(review_found_nothing)
        }
        Update::Review { remarks, .. } => {
            let game = client.game?;
            let marked = game.problem.as_ref().and(game.board.as_ref()).map(|shown| {
                let marks = remarks.iter().flat_map(|remark| &remark.note.marks);
                board::of(game.game.info(), &*shown.position, marks).into()
            });
            let retry = game.allowed.retry.then_some(text!(how_to_retry));
            Separator::Line.join(
                marked
                    .into_iter()
                    .chain(remarks.iter().map(|remark| remark.note.text.clone()))
                    .chain(retry),
            )
        }

        Update::Lessons { lessons } => study::lessons(lessons, language),
        Update::Lesson(lesson) => study::lesson(lesson, language),
        Update::Practice { games } => study::practice(games, language),
        Update::Ladder { games } => study::ladders(games, language),
        Update::Stats(stats) => study::stats(stats, language),
        Update::Share { text } => text.clone(),

        Update::Who { online, players, next } => Separator::Line.join([
            text!(online, online),
            columns(language, players.iter().map(peer), Text::EMPTY),
            more(next.as_deref()),
        ]),
        Update::Lobby(lobby) => lobby_lists(lobby, client),
        Update::Games { games } => {
            let row = |game: &ListedMatch| {
                let [id, title, stakes, players, _] = listed(game);
                [id, title, stakes, players, game.standing_at(client.now)]
            };
            let rows = columns(language, games.iter().map(row), text!(no_unfinished_games));
            Separator::Line.join([moves_due(games), Some(rows)])
        }
        Update::Live { games } => columns(language, games.iter().map(listed), text!(no_live_games)),
        Update::Seeks { games } => {
            let rows = games
                .iter()
                .map(listed)
                .map(|[id, title, stakes, players, _]| [id, title, stakes, players]);
            columns(language, rows, text!(no_seeks))
        }
        Update::History(page) => history(page, language),
        Update::Profile(shown) => profile(shown, language),
        Update::Top { tables, provisional } if tables.is_empty() && provisional.is_empty() => {
            text!(tables_empty)
        }
        Update::Top { tables, provisional } => {
            let tables = tables.iter().map(|table| ranking(table, language));
            Separator::Line.join(tables.chain(provisional.iter().map(own_rating)))
        }
        Update::Daily { puzzles } => columns(language, puzzles.iter().map(daily), Text::EMPTY),
        Update::Settings(settings) => {
            columns(language, settings.choices().map(setting), Text::EMPTY)
        }
        Update::Keys { keys } => columns(language, (1..).zip(keys).map(key), Text::EMPTY),
        Update::Blocked { names } => {
            columns(language, names.iter().map(|name| [name.to_text()]), text!(nobody_blocked))
        }
        Update::Code { purpose: CodePurpose::Link, code } => {
            text!(how_to_link, code)
        }
        Update::Code { code, .. } => {
            text!(how_to_recover, code)
        }
        Update::Connections { players, next } => Separator::Line.join([
            columns(language, players.iter().map(admin::connected), text!(nobody_connected)),
            more(next.as_deref()),
        ]),
        Update::Sanctions { sanctions } => {
            columns(language, sanctions.iter().map(admin::sanction), text!(no_sanctions))
        }
        Update::Reports { reports, next } => Separator::Line.join([
            columns(language, reports.iter().map(admin::report_row), text!(no_reports)),
            (!reports.is_empty()).then_some(text!(how_to_read_report)).to_text(),
            more(next.as_deref()),
        ]),
        Update::Report(report) => admin::report(report, language),

        Update::State(_) | Update::Hint(_) | Update::Steps { .. } => return None,
        Update::Done { tag } => format!("#{tag}").into(),
        Update::Download(_) | Update::Stale | Update::Opened { .. } => return None,
    })
}

fn help(intro: &Text, commands: &[HelpRow], language: Language) -> Text {
    let width = commands.iter().map(|row| row.usage.len()).max().unwrap_or(0);
    let row = |row: &HelpRow| {
        Separator::Nothing.join([&format!("  {:width$}  ", row.usage).into(), &row.meaning])
    };
    Separator::Line.join([paragraph(intro, language)].into_iter().chain(commands.iter().map(row)))
}

fn next_step(offer: &OfferView, client: &ClientView<'_>) -> Text {
    match &offer.code {
        _ if !offer.is_seated => text!(how_to_accept, host = offer.host),
        _ if offer.can_start() => text!(how_to_start),
        Some(code) => club::how_to_invite(code, client),
        None => sentences([
            offer.meanwhile().map(|(command, _)| text!(meanwhile_type, command)),
            Some(text!(how_to_cancel)),
        ]),
    }
}

fn lobby_lists(lobby: &LobbyView, client: &ClientView<'_>) -> Text {
    let section = |heading, rows: Text| {
        Separator::Line.join((!rows.is_empty()).then_some([heading, rows]).into_iter().flatten())
    };
    let games =
        |games: &[ListedMatch]| columns(client.language, games.iter().map(listed), Text::EMPTY);
    Separator::Line.join([
        text!(online, online = lobby.online),
        columns(client.language, lobby.peers.iter().map(peer), Text::EMPTY),
        section(text!(heading_your_games), games(&lobby.unfinished)),
        section(text!(heading_seeks), games(&lobby.seeks)),
        section(text!(heading_live), games(&lobby.live)),
        section(text!(heading_gatherings), club::listed(&lobby.gatherings, Text::EMPTY, client)),
    ])
}

fn more(command: Option<&str>) -> Text {
    command.map(|command| text!(for_more, command)).to_text()
}

fn peer(peer: &Peer) -> [Text; 3] {
    [peer.label(), peer.rating.to_text(), peer.activity.to_text()]
}

fn listed(game: &ListedMatch) -> [Text; 5] {
    [game.id().to_text(), game.title(), game.stakes().to_text(), game.players(), game.standing()]
}

fn history(page: &History, language: Language) -> Text {
    let rows = page.games.iter().map(listed);
    if page.follows_profile {
        return columns(language, rows, indented(text!(no_finished_games)));
    }
    let next = page.next_page.map(|next| format!("history {} page={}", page.name, next + 1));
    Separator::Line.join([columns(language, rows, text!(no_finished_games)), more(next.as_deref())])
}

fn profile(profile: &Profile, language: Language) -> Text {
    let entries = profile
        .ratings
        .iter()
        .chain(&profile.records)
        .map(|entry| [entry.label.clone(), entry.text()]);
    let streak =
        |streak: &Streak| [text!(game_daily, game = game_name(streak.game)), streak.text()];
    let rows = entries.chain(profile.streaks.iter().map(streak));
    Separator::Line
        .join([profile.name.to_text(), columns(language, rows, indented(text!(no_ratings)))])
}

fn ranking(ranking: &Ranking, language: Language) -> Text {
    let row = |(place, entry): (usize, &Entry)| {
        [format!("{place:2}.").into(), entry.label.clone(), entry.text()]
    };
    Separator::Line.join([
        &ranking.title,
        &columns(language, (1..).zip(&ranking.entries).map(row), Text::EMPTY),
    ])
}

fn own_rating(own: &Provisional) -> Text {
    let line = Separator::Space.join([own.entry.label.clone(), own.entry.text()]);
    Separator::Line.join([
        text!(your_own, title = own.title),
        indented(line),
        indented(own.advice()),
    ])
}

fn indented(text: Text) -> Text {
    Separator::Nothing.join([Text::fixed("  "), text])
}

fn daily(daily: &Daily) -> [Text; 3] {
    [format!("play {} daily", daily.game.info().name).into(), daily.standing(), daily.streak.text()]
}

fn setting(setting: SettingChoices) -> [Text; 3] {
    [setting.name.into(), setting.chosen_word().into(), format!("({})", setting.words().join(", "))]
        .map(Text::from)
}

fn key((number, key): (usize, &Key)) -> [Text; 4] {
    [
        number.to_text(),
        key.fingerprint.to_text(),
        key.added.to_text(),
        key.is_in_use.then_some(text!(key_in_use)).to_text(),
    ]
}
