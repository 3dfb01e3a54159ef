//! Reporting the open match: its state, and what has changed in it.

use std::sync::Arc;

use super::board;
use super::output::Output;
use crate::api::{
    ClientView, MatchId, MatchView, Phase, PlayerView, ProblemView, Racer, Update, Version,
};
use crate::game::Note;
use crate::text::{Separator, Text, ToText, minutes, text};

/// In text, a rival's progress is reported in steps of so many percent.
const PROGRESS_STEP: usize = 20;

#[derive(Default)]
pub(super) struct StateReport {
    /// The match and the revision that were last printed.
    shown: Option<(MatchId, Version)>,
    /// The seats that have been reported as away.
    away: Vec<usize>,
}

impl StateReport {
    /// Prints the state, or for a race whose board is still hidden the countdown.
    pub(super) fn show(
        &mut self,
        out: &mut Output,
        game: &Arc<MatchView>,
        client: &ClientView<'_>,
    ) {
        if game.phase == Phase::Countdown {
            return out.send(&Update::Countdown { r#match: game.id }, client);
        }
        let is_first_sight =
            self.shown.replace((game.id, game.version)).is_none_or(|(id, _)| id != game.id);
        if is_first_sight {
            self.away.clear();
        }
        out.send_as(&Update::State(game.clone()), || Some(text(game, is_first_sight)));
    }

    pub(super) fn is_shown(&self, game: &MatchView) -> bool {
        self.shown == Some((game.id, game.version))
    }

    /// A person who is typing should not get a whole board for each of a rival's moves. Returns
    /// whether the change was such a move.
    pub(super) fn report_rivals(
        &mut self,
        out: &mut Output,
        game: &MatchView,
        before: &MatchView,
    ) -> bool {
        let own = |game: &MatchView| {
            game.outcome().map(|outcome| (outcome, game.board.as_ref().map(|board| board.moves)))
        };
        let is_race_on_show = game.is_race() && self.shown.is_some_and(|(id, _)| id == game.id);
        if out.is_json || !is_race_on_show || game.is_over() || own(game) != own(before) {
            return false;
        }
        self.shown = Some((game.id, game.version));
        let step = |player: &PlayerView| {
            (player.racer.map(|racer| racer.percent / PROGRESS_STEP), player.outcome)
        };
        if game.players.iter().map(step).ne(before.players.iter().map(step)) {
            let standing = |player: &PlayerView| {
                Separator::Space
                    .join([player.label.clone(), player.racer.map(Racer::standing).to_text()])
            };
            out.notice(Separator::Comma.join(game.players.iter().map(standing)));
        }
        true
    }

    /// What the state does not say: offers, and opponents who leave or come back.
    pub(super) fn events(&mut self, game: &MatchView, before: &MatchView) -> Vec<Update> {
        let (id, mut events) = (game.id, Vec::new());
        let is_answer = game.offer != before.offer && game.revision == before.revision;
        if is_answer || (game.offer.is_some() && before.offer.is_none()) {
            events.push(match game.offer {
                Some((seat, offer)) => {
                    Update::Offer { r#match: id, from: game.players[seat].name.clone(), offer }
                }
                None => Update::Declined { r#match: id },
            });
        }
        for (seat, (player, earlier)) in game.players.iter().zip(&before.players).enumerate() {
            let is_opponent = Some(seat) != game.seat
                && game.is_against_people()
                && !game.is_slow()
                && !game.is_over();
            if is_opponent && player.away_since.is_some() && earlier.away_since.is_none() {
                self.away.push(seat);
                let claim_in_ms =
                    player.claimable_from.map(|from| from.since(game.as_of).as_millis() as u64);
                events.push(Update::Away { r#match: id, name: player.name.clone(), claim_in_ms });
            } else if player.away_since.is_none() && self.away.contains(&seat) {
                self.away.retain(|&away| away != seat);
                events.push(Update::Back { r#match: id, name: player.name.clone() });
            }
        }
        events
    }
}

fn text(game: &MatchView, is_first_sight: bool) -> Text {
    let (info, mut lines) = (game.game.info(), Vec::new());
    if is_first_sight {
        lines.push(text!(
            match_heading,
            title = info.title,
            conditions = game
                .problem
                .as_ref()
                .map_or_else(|| game.conditions.text(game.game), ProblemView::heading),
            id = game.id
        ));
    }
    if game.shows_all_boards() {
        let drawn = |player: &PlayerView| {
            Some(format!("{}\n{}", player.name, board::of(info, &**player.board.as_ref()?, [])))
        };
        let boards: Vec<String> = game.players.iter().filter_map(drawn).collect();
        lines.push(board::side_by_side(&boards, super::columns::WIDTH.into()).into());
    } else if let Some(shown) = &game.board {
        let forbidden = Note::of_forbidden(shown.position.forbidden().unwrap_or_default()).marks;
        lines.push(board::of(info, &*shown.position, &forbidden).into());
        lines.extend((!forbidden.is_empty()).then_some(text!(forbidden_in_text)));
        let annotations = shown
            .position
            .annotations()
            .into_iter()
            .filter(|list| !list.entries.is_empty() && !list.label.is_empty());
        lines.extend(
            annotations
                .map(|list| text!(labelled, label = list.label, value = list.entries.join(", "))),
        );
    }
    if game.players.len() > 1 || game.seat.is_none() || game.subject().rating.is_some() {
        lines.extend(
            game.seats_in_order().into_iter().map(|seat| player(game, &game.players[seat])),
        );
    }
    lines.extend([figures(game), game.series_score().unwrap_or_default(), game.message()]);
    match game.seat {
        Some(_) if game.is_over() && game.problem.is_some() => lines.push(text!(what_next_problem)),
        Some(_) if game.is_over() && game.conditions.day.is_some() => {
            lines.push(text!(what_next_daily))
        }
        Some(_) if game.is_over() && game.venue.is_some() => {}
        Some(_) if game.allowed.play_on => lines.extend([text!(how_to_play_on), text!(what_next)]),
        Some(_) if game.is_over() => lines.push(text!(what_next)),
        Some(_) if is_first_sight => {
            lines.extend(game.board.as_ref().and_then(|board| board.position.goal()));
            lines.extend(info.moves.iter().map(|(example, meaning)| {
                Separator::Nothing.join([&format!("  {example:11} ").into(), meaning])
            }));
        }
        _ => {}
    }
    Separator::Nothing.join([Text::fixed("\n"), Separator::Line.join(lines)])
}

fn figures(game: &MatchView) -> Text {
    let now = game.as_of;
    let figure = |label, value: String| Separator::Space.join([label, value.into()]);
    let mut figures: Vec<Text> = game
        .stats(now)
        .into_iter()
        .filter(|stat| !stat.text.is_empty())
        .map(|stat| figure(stat.label, stat.text))
        .collect();
    match game.has_sides() {
        true => figures.extend(game.last_move().map(|text| figure(text!(last_move), text.into()))),
        false => figures.push(figure(text!(time), minutes(game.subject().elapsed.at(now)))),
    }
    figures.extend(game.time_limit.map(|limit| figure(text!(time_left), minutes(limit.at(now)))));
    Separator::Comma.join(figures)
}

fn player(game: &MatchView, player: &PlayerView) -> Text {
    Separator::Space.join([
        player.side.to_text(),
        player.label.clone(),
        player.is_bot.then_some(text!(bot_mark)).to_text(),
        player.rating.filter(|_| game.shows_ratings()).to_text(),
        player.rating_change.map(|change| format!("{change:+}")).to_text(),
        player.clock.map(|clock| game.clock_text(clock.at(game.as_of))).to_text(),
        player.share.map(|share| format!("{share}%")).to_text(),
        player.racer.map(Racer::standing).to_text(),
    ])
}
