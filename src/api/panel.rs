//! What a client that draws a match shows beside the board, in JSON.

use std::sync::Arc;

use serde::Serialize;

use super::{Ability, ClientView, MatchView, OwnStanding, Phase, Racer, Time, board_json};
use crate::game::{AnyBoard, Side};
use crate::matches::Timer;
use crate::text::{Text, ToText};

#[derive(Serialize)]
pub(crate) struct Panel {
    title: Text,
    subtitle: Text,
    goal: Text,
    situation: Text,
    warning: Option<Text>,
    remarks: Vec<Text>,
    /// The opponent's offer that the viewer has to answer.
    question: Option<Text>,
    figures: Vec<Figure>,
    players: Vec<Player>,
    can: Vec<Ability>,
    /// A duel's.
    moves: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    trail: Vec<String>,
    /// Where all racers' boards are on show: the first, for the regions and cages that they share.
    first_board: Option<WholeBoard>,
    over: bool,
    at_table: bool,
    timer: Option<TimerJson>,
    time_limit: Option<TimerJson>,
    starts_in_ms: Option<u64>,
    first_move_in_ms: Option<u64>,
    absentee: Option<Absentee>,
}

#[derive(Serialize)]
struct WholeBoard(#[serde(serialize_with = "board_json::fields")] Arc<dyn AnyBoard>);

#[derive(Serialize)]
struct Figure {
    label: Text,
    value: String,
}

#[derive(Serialize)]
struct Player {
    label: Text,
    side: Option<char>,
    to_move: bool,
    rating: Option<Text>,
    clock: Option<TimerJson>,
    standing: Option<Text>,
}

#[derive(Serialize)]
struct TimerJson {
    ms: u64,
    running: bool,
}

#[derive(Serialize)]
struct Absentee {
    name: Text,
    away_ms: u64,
    claim_in_ms: u64,
}

impl Panel {
    pub(crate) fn new(game: &MatchView, client: &ClientView<'_>) -> Self {
        let (now, position) = (client.now, game.board.as_ref().map(|board| &board.position));
        let until = |time: Time| time.since(now).as_millis() as u64;
        let timer = |own: Timer| TimerJson {
            ms: own.at(now).as_millis() as u64,
            running: own.is_running(),
        };
        let players = game.players.iter().enumerate().map(|(seat, player)| Player {
            label: player.label.clone(),
            side: player.side.map(Side::letter),
            to_move: game.turn == Some(seat),
            rating: player.rating.filter(|_| game.shows_ratings()).map(ToText::into_text),
            clock: player.clock.map(timer),
            standing: player.racer.map(Racer::standing),
        });
        let remarks = [
            client.record_note.cloned(),
            game.shown_score(),
            client.standing.filter(|_| game.is_over()).map(OwnStanding::sentence),
            game.ranking_remark(),
            game.own_offer(),
        ];
        let stats = game.stats(now).into_iter().filter(|stat| !stat.text.is_empty());
        let is_timed =
            !game.has_sides() && game.problem.is_none() && game.phase != Phase::Countdown;
        Self {
            title: game.title(),
            subtitle: game.subtitle(None),
            goal: game.goal(),
            situation: game.situation(),
            warning: position.and_then(|position| position.warning()).filter(|_| !game.is_over()),
            remarks: remarks.into_iter().flatten().collect(),
            question: game.question(),
            figures: stats.map(|stat| Figure { label: stat.label, value: stat.text }).collect(),
            players: players.collect(),
            can: Ability::ALL.into_iter().filter(|&ability| game.can(ability)).collect(),
            moves: game.moves().into_iter().map(String::from).collect(),
            trail: position.map_or(Vec::new(), |position| position.trail()),
            first_board: game.players[0].board.clone().map(WholeBoard),
            over: game.is_over(),
            at_table: client.table_of_game().is_some(),
            timer: is_timed.then(|| timer(game.subject().elapsed)),
            time_limit: game.time_limit.map(timer),
            starts_in_ms: game.countdown_ends.filter(|_| !game.is_paused).map(until),
            first_move_in_ms: game.first_move_deadline.map(until),
            absentee: game.absentee().map(|(from, player)| Absentee {
                name: player.label.clone(),
                away_ms: player.away_since.map_or(0, |since| now.since(since).as_millis() as u64),
                claim_in_ms: until(from),
            }),
        }
    }
}
