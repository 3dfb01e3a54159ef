//! What arrives unasked.

use serde_json::json;

use super::Line;
use crate::hall::{Client, News, STORAGE_AWAY};
use crate::matches::{Access, Match, Offer, Phase, Reason};

impl Line {
    /// Reports all that has happened since the last call.
    pub(crate) async fn catch_up(&mut self, client: &mut Client) {
        for news in client.news().await {
            match news {
                News::Offer { game, is_new }
                    if is_new || game.seat_of(client.me().id).is_some() =>
                {
                    self.offer(client, &game)
                }
                News::OfferGone(game) => {
                    let reason = game.ending().map_or(Reason::Cancelled, |ending| ending.reason);
                    let message = game.offer_fate(client.me().id);
                    let from = &*game.host_name();
                    self.send(json!({ "type": "closed", "match": game.id, "from": from, "reason": reason, "message": message }), &message);
                }
                News::Started { is_open: true, .. } => self.show_if_new(client).await,
                News::Started { game, .. } => {
                    let text = format!(
                        "Your game with {} has started. To go there: resume {}",
                        game.others(client.me().id),
                        game.id
                    );
                    self.send(
                        json!({ "type": "started", "match": game.id, "game": game.header.game }),
                        text,
                    );
                }
                News::Changed { before } => self.report_change(client, &before).await,
                News::Chat { line, is_lobby } => {
                    let room = if is_lobby { "lobby" } else { "match" };
                    let json = json!({ "type": "chat", "room": room, "from": &*line.name, "text": &*line.text });
                    self.send(json, format_args!("<{}> {}", line.name, line.text));
                }
                News::Announcement(text) => self.send(
                    json!({ "type": "announcement", "text": &*text }),
                    format_args!("Announcement: {text}"),
                ),
                News::Storage => {
                    let is_away = client.is_storage_away();
                    let text = if is_away {
                        STORAGE_AWAY
                    } else {
                        "The server's storage is back. Play on."
                    };
                    self.send(
                        json!({ "type": "storage", "available": !is_away, "message": text }),
                        text,
                    );
                }
                News::Offer { .. } | News::Lobby | News::Account => {}
            }
        }
        if client.talks_in_lobby() {
            client.watch_lobby();
        }
    }

    /// After a switch to JSON, says again what was said only in text.
    pub(super) async fn repeat_what_stands(&mut self, client: &Client) {
        client.offers().iter().for_each(|offer| self.offer(client, offer));
        self.show(client).await;
    }

    fn offer(&mut self, client: &Client, game: &Match) {
        let (Some(terms), me, from) = (game.terms(), client.me().id, game.host_name()) else {
            return;
        };
        let is_mine = game.seat_of(me).is_some();
        let mut json = json!({
            "type": if is_mine { "waiting" } else { "challenge" },
            "from": &*from,
            "game": game.header.game,
            "match": game.id,
            "options": game.header.variant.label,
            "clock": terms.clock.map(|clock| clock.to_string()),
            "rated": terms.rated,
            "rematch": !game.header.series.is_empty(),
            "joined": game.seats.len(),
            "players": terms.players,
        });
        let next = match &terms.access {
            _ if !is_mine => format!("Answer: accept {from}, or decline {from}"),
            _ if game.host == Some(me) && game.seats.len() > 1 => {
                "To begin with these: start".to_owned()
            }
            Access::Code(code) => {
                json["code"] = code.as_str().into();
                format!(
                    "Send a friend this: {} join {code}",
                    client.connect_command().unwrap_or_default()
                )
            }
            _ => "To withdraw: cancel".to_owned(),
        };
        self.send(json, format_args!("{}. {next}", game.offer_sentence(me)));
    }

    /// Says how the open match differs from `before`.
    pub(super) async fn report_change(&mut self, client: &Client, before: &Match) {
        let Some(game) =
            client.game().filter(|game| game.id == before.id && game.phase != Phase::Countdown)
        else {
            return;
        };
        let is_rivals_move = game.is_race()
            && !game.is_over()
            && self.shown.is_some_and(|(id, _)| id == game.id)
            && {
                let own = |game: &Match| {
                    client.seat().map(|seat| {
                        (
                            game.board(seat, Some(seat)).map(|history| history.len()),
                            game.outcome(seat),
                        )
                    })
                };
                own(game) == own(before)
            };
        if is_rivals_move && !self.is_json {
            self.race_progress(game, before);
        } else {
            self.show_if_new(client).await;
        }
        if game.offer != before.offer && game.revision == before.revision
            || game.offer.is_some() && before.offer.is_none()
        {
            self.duel_offer(client, game);
        }
        for (index, (seat, earlier)) in game.seats.iter().zip(&before.seats).enumerate() {
            let is_other =
                Some(index) != client.seat() && game.terms().is_some() && !game.is_over();
            if is_other && seat.away_since.is_some() && earlier.away_since.is_none() {
                self.missed.push(index);
                let wait = game.claimable_from(index).map(|from| from.since(client.now()));
                let claim = wait
                    .filter(|_| client.seat().is_some())
                    .map(|wait| format!(" In {:.0} s you can: claim", wait.as_secs_f64()));
                let json = json!({ "type": "away", "match": game.id, "name": &*game.name(index), "claim_in_ms": wait.map(|wait| wait.as_millis() as u64) });
                self.send(
                    json,
                    format_args!("{} has left.{}", game.name(index), claim.unwrap_or_default()),
                );
            } else if seat.away_since.is_none() && self.missed.contains(&index) {
                self.missed.retain(|&missed| missed != index);
                self.send(
                    json!({ "type": "back", "match": game.id, "name": &*game.name(index) }),
                    format_args!("{} is back.", game.name(index)),
                );
            }
        }
    }

    /// A person who is typing should not get a whole board for each of a rival's moves.
    fn race_progress(&mut self, game: &Match, before: &Match) {
        self.shown = Some((game.id, game.revision));
        let stage = |game: &Match, seat: usize| (game.progress(seat) / 20, game.outcome(seat));
        if (0..game.seats.len()).any(|seat| stage(game, seat) != stage(before, seat)) {
            let standings: Vec<String> = (0..game.seats.len())
                .map(|seat| format!("{} {}", game.name(seat), game.racer_standing(seat)))
                .collect();
            self.notice(standings.join(", "));
        }
    }

    fn duel_offer(&mut self, client: &Client, game: &Match) {
        let Some((seat, offer)) = game.offer else {
            return self
                .send(json!({ "type": "declined", "match": game.id }), "The offer was declined.");
        };
        let text = match (game.question_for(client.seat()), offer) {
            (Some(question), _) => format!("{question} Answer: accept, or decline"),
            (None, Offer::Draw) => format!("{} has offered a draw.", game.name(seat)),
            (None, Offer::Takeback) => format!("{} has asked for a takeback.", game.name(seat)),
        };
        self.send(
            json!({ "type": "offer", "match": game.id, "from": &*game.name(seat), "offer": offer }),
            text,
        );
    }
}
