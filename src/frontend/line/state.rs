//! The `state` message: the open match as this player may see it.

use serde_json::{Map, Value, json};

use super::{Line, board};
use crate::game::{Side, Stat};
use crate::hall::Client;
use crate::matches::{Match, MoveHistory, Outcome, Phase, Time};
use crate::text::{capitalised, minutes};

impl Line {
    /// Prints the open match, unless it is a race whose board is still to be shown.
    pub(super) async fn show(&mut self, client: &Client) {
        let Some(game) = client.game() else { return };
        if game.phase == Phase::Countdown {
            return self.send(
                json!({ "type": "countdown", "match": game.id }),
                "The race is about to start.",
            );
        }
        let is_first_sight = self.shown.is_none_or(|(id, _)| id != game.id);
        self.shown = Some((game.id, game.revision));
        if is_first_sight {
            self.missed.clear();
        }
        let view = View::new(game, client);
        match self.is_json {
            true => self.send(view.json(), ""),
            false => self.send(Value::Null, view.text(is_first_sight)),
        }
        if game.is_over()
            && !game.is_duel()
            && client.seat().is_some_and(|seat| game.outcome(seat) == Outcome::Lost)
        {
            _ = self.review(client, false).await;
        }
    }

    pub(super) async fn show_if_new(&mut self, client: &Client) {
        if client.game().is_some_and(|game| self.shown != Some((game.id, game.revision))) {
            self.show(client).await;
        }
    }
}

struct View<'a> {
    game: &'a Match,
    seat: Option<usize>,
    /// A spectator reads the match from the first player's side.
    side: usize,
    history: Option<&'a MoveHistory>,
    now: Time,
}

impl<'a> View<'a> {
    fn new(game: &'a Match, client: &Client) -> Self {
        let (seat, side) = (client.seat(), client.seat().unwrap_or(0));
        Self { game, seat, side, history: game.board(side, seat), now: client.now() }
    }

    fn stats(&self) -> Vec<Stat> {
        self.history.map_or(Vec::new(), |history| {
            history.position().stats(self.game.elapsed(self.side).at(self.now))
        })
    }

    fn annotations(&self) -> impl Iterator<Item = (&'static str, Vec<String>)> {
        self.history
            .into_iter()
            .flat_map(|history| history.position().annotations())
            .filter(|(_, lines)| !lines.is_empty())
    }

    fn last_move(&self) -> Option<&str> {
        self.history.and_then(|history| history.text(history.len().checked_sub(1)?))
    }

    fn message(&self) -> String {
        let position = self.history.map(MoveHistory::position);
        let is_draft =
            position.is_some_and(|position| position.draft().is_some()) && !self.game.is_over();
        let draft = is_draft.then(|| {
            "Type the puzzle a row at a time, with . for a blank, and then: start".to_owned()
        });
        let parts = [
            position.and_then(|position| position.warning()),
            draft,
            Some(self.game.situation(self.seat)),
            self.game.record_remark(),
        ];
        parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }

    fn json(&self) -> Value {
        let game = self.game;
        let rows = self.history.map_or(Vec::new(), |history| history.position().rows());
        let mut state = json!({ "type": "state", "match": game.id, "game": game.header.game, "seq": game.revision, "board": rows });
        if game.is_duel() {
            state["you"] = json!(self.seat.map(|seat| Side::of_seat(seat).letter()));
            state["turn"] = json!(game.turn().map(|seat| Side::of_seat(seat).letter()));
        }
        state["status"] = game.outcome(self.side).word().into();
        state["options"] = game.header.variant.words.as_str().into();
        state["players"] = (0..game.seats.len()).map(|seat| self.player_json(seat)).collect();
        state["seat"] = json!(self.seat);
        state["rated"] = game.is_rated().into();
        state["assisted"] = game.is_assisted.into();
        state["elapsed_ms"] = json!(game.elapsed(self.side).at(self.now).as_millis() as u64);
        state["last"] = json!(self.last_move());
        state["message"] = self.message().into();
        if let Some(ending) = game.ending() {
            state["reason"] = json!(ending.reason);
        }
        for stat in self.stats() {
            state[stat.key] = stat.text.parse::<i64>().map_or(stat.value.into(), Value::from);
        }
        self.annotations().for_each(|(name, lines)| state[name] = lines.into());
        state
    }

    fn player_json(&self, index: usize) -> Value {
        let (game, seat) = (self.game, &self.game.seats[index]);
        let clock = game.time_left(index, self.now).or(game.race_time_left(self.now));
        let fields = [
            ("name", json!(&*game.name(index))),
            ("bot", json!(seat.entrant.bot || seat.entrant.player.is_none())),
            ("status", json!(game.outcome(index).word())),
            ("rating", json!(seat.entrant.rating.map(|rating| rating.points))),
            ("rating_change", json!(seat.rating_change)),
            ("clock_ms", json!(clock.map(|left| left.as_millis() as u64))),
            ("progress", json!(game.is_race().then(|| game.progress(index)))),
            (
                "place",
                json!(
                    game.ending()
                        .filter(|_| game.is_race())
                        .and_then(|ending| ending.places.get(index))
                ),
            ),
            (
                "score",
                json!(
                    (!game.header.series.is_empty())
                        .then(|| f64::from(game.score()[index].1) / 2.0)
                ),
            ),
        ];
        fields
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(name, value)| (name.to_owned(), value))
            .collect::<Map<_, _>>()
            .into()
    }

    fn text(&self, is_first_sight: bool) -> String {
        let (game, info) = (self.game, self.game.game.info());
        let mut lines = vec![String::new()];
        if is_first_sight {
            lines.push(format!("{}, {}. Match {}.", info.title, game.conditions(), game.id));
        }
        lines.extend(
            self.history
                .map(|history| board::draw(info.text_layout, &history.position().rows(), [])),
        );
        lines.extend(
            self.annotations()
                .map(|(name, entries)| format!("{}: {}", capitalised(name), entries.join(", "))),
        );
        if game.seats.len() > 1 || self.seat.is_none() {
            lines.extend(game.seats_in_order().into_iter().map(|seat| self.player_text(seat)));
        }
        let mut figures: Vec<String> =
            self.stats().iter().map(|stat| format!("{} {}", stat.label, stat.text)).collect();
        match game.is_duel() {
            true => figures.extend(self.last_move().map(|text| format!("Last move {text}"))),
            false => {
                figures.push(format!("Time {}", minutes(game.elapsed(self.side).at(self.now))))
            }
        }
        figures.extend(
            game.race_time_left(self.now).map(|left| format!("Time left {}", minutes(left))),
        );
        figures.extend(game.series_score(self.seat).map(|score| format!("Score {score}")));
        lines.extend(
            [figures.join(", "), self.message()].into_iter().filter(|line| !line.is_empty()),
        );
        match self.seat {
            Some(_) if game.is_over() => {
                lines.push("Next: rematch, replay, or play another game.".into())
            }
            Some(_) if is_first_sight => lines.extend(
                info.moves.iter().map(|(example, meaning)| format!("  {example:12}{meaning}")),
            ),
            _ => {}
        }
        lines.join("\n")
    }

    fn player_text(&self, index: usize) -> String {
        let (game, seat) = (self.game, &self.game.seats[index]);
        let parts = [
            game.is_duel().then(|| Side::of_seat(index).to_string()),
            Some(game.name(index).to_string()),
            seat.entrant.bot.then(|| "(bot)".to_owned()),
            seat.entrant.rating.filter(|_| game.is_rated()).map(|rating| rating.to_string()),
            seat.rating_change.map(|change| format!("{change:+}")),
            game.time_left(index, self.now).map(minutes),
            game.is_race().then(|| game.racer_standing(index)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}
