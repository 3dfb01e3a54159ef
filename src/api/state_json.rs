//! A match view as the JSON message `state`.

use serde::{Serialize, Serializer};

use super::MatchView;
use super::board_json::BoardJson;
use crate::game::Side;
use crate::matches::{GatheringId, MatchId, Outcome, Phase, Purpose, Reason, Venue};
use crate::text::Text;

#[derive(Serialize)]
struct State<'a> {
    r#match: MatchId,
    game: &'static str,
    seq: u32,
    #[serde(flatten)]
    board: BoardJson<'a>,
    #[serde(flatten)]
    sides: Option<Sides>,
    status: Outcome,
    /// The words that ask for this board again. Lists and offers have its label under this name.
    options: &'a str,
    players: Vec<Player<'a>>,
    seat: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actions: Option<u32>,
    rated: bool,
    assisted: bool,
    elapsed_ms: u64,
    last: Option<&'a str>,
    message: Text,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Reason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<Problem>,
    #[serde(skip_serializing_if = "Option::is_none")]
    days: Option<u8>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    coop: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    tournament: Option<GatheringId>,
    #[serde(flatten, serialize_with = "as_fields")]
    figures: Vec<(&'static str, Figure)>,
}

#[derive(Serialize)]
struct Problem {
    theme: &'static str,
    rating: i32,
    task: Text,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<u8>,
}

#[derive(Serialize)]
struct Sides {
    you: Option<char>,
    turn: Option<char>,
}

#[derive(Serialize)]
struct Player<'a> {
    name: &'a str,
    bot: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    ghost: bool,
    status: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rating_change: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    progress: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    share: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Vec<String>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Figure {
    Count(i64),
    Ratio(f64),
}

fn as_fields<S: Serializer>(fields: &[(&str, Figure)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(fields.iter().map(|(key, value)| (key, value)))
}

impl Serialize for MatchView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (now, board) = (self.as_of, self.board.as_ref());
        let letter = |seat: Option<usize>| self.players[seat?].side.map(Side::letter);
        let players = self.players.iter().enumerate().map(|(seat, player)| Player {
            name: &player.name,
            bot: player.is_bot || player.is_computer,
            ghost: player.is_ghost,
            status: player.outcome,
            rating: player.rating.map(|rating| rating.points),
            rating_change: player.rating_change,
            clock_ms: player
                .clock
                .or(self.time_limit)
                .map(|clock| clock.at(now).as_millis() as u64),
            progress: player.racer.map(|racer| racer.percent),
            place: self.final_place(seat),
            share: player.share,
            board: player.board.as_ref().map(|board| board.rows()),
            score: self.is_rematch.then(|| f64::from(player.half_points) / 2.0),
        });
        let stats = self.stats(now).into_iter().map(|stat| {
            (
                stat.key,
                if stat.is_count {
                    Figure::Count(stat.value as _)
                } else {
                    Figure::Ratio(stat.value)
                },
            )
        });
        State {
            r#match: self.id,
            game: self.game.info().name,
            seq: self.revision,
            board: BoardJson(board.map(|board| &*board.position)),
            sides: self
                .has_sides()
                .then(|| Sides { you: letter(self.seat), turn: letter(self.turn) }),
            status: self.subject().outcome,
            options: &self.conditions.variant.words,
            players: players.collect(),
            seat: self.seat,
            actions: self.actions,
            rated: self.is_rated(),
            assisted: self.conditions.is_assisted,
            elapsed_ms: self.subject().elapsed.at(now).as_millis() as u64,
            last: self.last_move(),
            message: self.message(),
            reason: if let Phase::Over(ending) = &self.phase { Some(ending.reason) } else { None },
            problem: self.problem.as_ref().map(|problem| Problem {
                theme: problem.theme.id,
                rating: problem.rating,
                task: problem.task.clone(),
                step: if let Purpose::Lesson(step) = problem.purpose { Some(step) } else { None },
            }),
            days: self.conditions.stakes.and_then(|stakes| stakes.days),
            coop: self.is_coop(),
            tournament: self
                .venue
                .filter(|_| self.is_in_tournament() && self.seat.is_some())
                .map(Venue::id),
            figures: stats.collect(),
        }
        .serialize(serializer)
    }
}
