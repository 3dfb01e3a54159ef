//! A player's statistics, their ladder, and the lines that they can share of a daily puzzle.

use std::sync::Arc;

use super::login::Login;
use super::study;
use crate::api::{
    Error, Ladder, Player, RatingChart, Stats, StatsLine, Update, chart, without_terminal,
};
use crate::game::{self, AnyGame, GAMES, refuse};
use crate::hall::rankings::daily_key;
use crate::hall::tallies;
use crate::matches::{Day, Level, Match, Outcome};
use crate::progress::{Line, Opponent, Results};
use crate::store::{RatingRow, StoreError};
use crate::text::{Separator, Text, hundredths, text};

/// The chart of a shared solve has a bar for each of so many equal parts of its time.
const PACE_BARS: u32 = 10;

pub(super) async fn ladders(login: &Login) -> Result<Vec<Ladder>, StoreError> {
    let tally = match login.is_stored {
        true => tallies::of(&login.hall.services, login.me.id, None).await?.0,
        false => Default::default(),
    };
    Ok(GAMES.iter().map(|&game| Ladder::new(game, |level| tally.has_beaten(game, level))).collect())
}

pub(super) async fn stats(login: &Login, player: &Player) -> Result<Stats, StoreError> {
    let viewer = Some(login.me.id).filter(|&me| me != player.id);
    let (tally, theirs) = tallies::of(&login.hall.services, player.id, viewer).await?;
    let rating_chart = |row: &RatingRow| {
        let (game, rating) = (game::find(&row.game).ok()?, row.rating.shown());
        let changes = tally.rating_changes.get(&row.game).into_iter().flatten();
        let first = rating.points - changes.clone().sum::<i32>();
        let later = changes.scan(first, |points, change| {
            *points += change;
            Some(*points)
        });
        Some(RatingChart { game, rating, ratings: [first].into_iter().chain(later).collect() })
    };
    let mut ratings: Vec<RatingChart> = Vec::new();
    // Of a person's and a bot's rating in one game, the one with more games.
    for chart in login.store().ratings_of(player.id).await?.iter().filter_map(rating_chart) {
        if !ratings.iter().any(|own| own.game.info().name == chart.game.info().name) {
            ratings.push(chart);
        }
    }
    let line = |line: Line| Some(StatsLine { game: game::find(&line.game).ok()?, line });
    let mut games: Vec<StatsLine> = tally.lines.into_iter().filter_map(line).collect();
    games.sort_by_key(|StatsLine { game, line }| {
        let is_level = |level: &Level| line.opponent == Opponent::Computer(level.word().into());
        let (place, level) = (
            GAMES.iter().position(|own| own.info().name == game.info().name),
            Level::ALL.iter().position(is_level),
        );
        let is_other = matches!(line.opponent, Opponent::Ghosts | Opponent::People);
        (place, line.board.is_none(), line.board.clone(), is_other, level, line.opponent.clone())
    });
    Ok(Stats {
        name: player.name.clone(),
        played: games.iter().map(|own| own.line.results.played()).sum(),
        games,
        ratings,
        practice: study::practice(login, player.id).await?,
        streaks: login.hall.rankings.streaks(player.id).await?,
        your_record: viewer.map(|_| Results { won: theirs.lost, lost: theirs.won, ..theirs }),
    })
}

/// How much was done in each part of the time. It tells nothing of the board.
fn pace(game: &Match) -> Text {
    let (history, time) = (game.history(0), game.elapsed(0).at(game.last_change()));
    let done_by = |part: u32| {
        let ply = (0..=history.len()).rfind(|&ply| history.time_of(ply) <= time * part / PACE_BARS);
        let ply = if part == 0 { 0 } else { ply.unwrap_or(0) };
        history.position_at(ply).map_or(0.0, |board| board.progress().done as f64)
    };
    let done: Vec<f64> = (0..=PACE_BARS).map(done_by).collect();
    chart(done.windows(2).map(|pair| (pair[1] - pair[0]).max(0.0)))
}

async fn shared_lines(login: &Login, game: &Match) -> Result<Text, StoreError> {
    let (title, time) =
        (&game.game.info().title, hundredths(game.whole_time().unwrap_or_default()));
    let result = match game.outcome(0) {
        Outcome::Won if game.is_assisted => text!(share_assisted, title, time),
        Outcome::Won => text!(share_solved, title, time),
        _ => text!(share_unsolved, title, time, percent = game.progress(0)),
    };
    let streak = login.hall.rankings.streak(login.me.id, game.game).await?;
    Ok(Separator::Line.join([result, Separator::Space.join([pace(game), streak.text()])]))
}

/// Of the open match if that is a finished daily, and otherwise of today's.
pub(super) async fn share(
    login: &Login,
    open: Option<&Arc<Match>>,
    only: Option<&'static dyn AnyGame>,
) -> Result<Update, Error> {
    let (me, today) = (login.me.id, login.now().day());
    let is_own =
        |game: &&Arc<Match>| game.is_over() && game.seat_of(me).is_some() && only.is_none();
    let open = open.filter(is_own).and_then(|game| Some((game.header.origin.day()?, game.game)));
    let (day, only): (Day, _) = open.map_or((today, only), |(day, game)| (day, Some(game)));
    let mut lines = Vec::new();
    for game in game::puzzles().collect::<Vec<_>>() {
        if only.is_none_or(|only| only.info().name == game.info().name)
            && let Some(attempt) = login.store().with_unique_key(&daily_key(game, day, me)).await?
            && let Some(live) = login.hall.matches.get_if_readable(attempt.id()).await?
            && live.state().is_over()
        {
            lines.push(shared_lines(login, &live.state()).await?);
        }
    }
    if lines.is_empty() {
        refuse!(nothing_to_share);
    }
    let command =
        login.info.connect_command.as_deref().map(|command| without_terminal(command).into());
    let lines = [text!(share_heading, day)].into_iter().chain(lines).chain(command);
    Ok(Update::Share { text: Separator::Line.join(lines) })
}
