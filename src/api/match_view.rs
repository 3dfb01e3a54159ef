//! What one viewer may know of a match. This is the only place that decides it.

use std::sync::Arc;
use std::time::Duration;

use super::player::shown_name;
use super::{Command, GhostRequest, OpenCommand, ProblemView};
use crate::game::inarow::Board;
use crate::game::{AnyBoard, AnyGame, Kind, Refusal, Side, Stat, Status, refuse};
use crate::grid::Pos;
use crate::matches::rating::Shown;
use crate::matches::{
    Conditions, Finish, FormatKind, GameRequest, Match, MatchId, MoveHistory, Offer, Outcome,
    Phase, PlayerId, Rival, Time, Timer, Unranked, Venue, Version,
};
use crate::text::Text;

pub(crate) struct MatchView {
    pub(crate) id: MatchId,
    pub(crate) game: &'static dyn AnyGame,
    format: FormatKind,
    pub(crate) problem: Option<ProblemView>,
    pub(crate) conditions: Conditions,
    /// Rises with every change to a board or to the result.
    pub(crate) revision: u32,
    /// Also differs if a failover has led to the same revision by other moves.
    pub(crate) version: Version,
    pub(crate) phase: Phase,
    /// The viewer's. A spectator has none.
    pub(crate) seat: Option<usize>,
    /// How many moves, undos and redos the viewer has made.
    pub(super) actions: Option<u32>,
    /// By seat.
    pub(crate) players: Vec<PlayerView>,
    /// The viewer's own, or for a spectator the first seat's, unless that is hidden.
    pub(crate) board: Option<BoardView>,
    pub(crate) turn: Option<usize>,
    /// The draw or takeback that is on offer, and from which seat.
    pub(crate) offer: Option<(usize, Offer)>,
    pub(crate) is_rematch: bool,
    /// Its id lets anyone in, so it is never shown to a spectator.
    pub(crate) venue: Option<Venue>,
    pub(crate) allowed: Allowed,
    /// The time that a won puzzle enters in the records, or why it does not.
    pub(crate) record: Option<Result<Duration, Unranked>>,
    pub(crate) time_limit: Option<Timer>,

    /// After an outage, until the players are back.
    pub(crate) is_paused: bool,
    pub(crate) countdown_ends: Option<Time>,
    pub(crate) first_move_deadline: Option<Time>,
    /// When this view was made.
    pub(crate) as_of: Time,
    rival: Option<Rival>,
    /// The whole match, where it hides nothing: a duel, or any that is over.
    public: Option<Arc<Match>>,
}

pub(crate) struct PlayerView {
    pub(crate) name: Arc<str>,
    /// The name as screens show it.
    pub(crate) label: Text,
    pub(crate) is_computer: bool,
    pub(crate) is_bot: bool,
    /// A recorded solve, which is listed after the seats.
    pub(crate) is_ghost: bool,
    pub(crate) side: Option<Side>,
    pub(crate) rating: Option<Shown>,
    pub(crate) rating_change: Option<i32>,
    pub(crate) outcome: Outcome,
    pub(crate) elapsed: Timer,
    pub(crate) clock: Option<Timer>,
    pub(crate) away_since: Option<Time>,
    /// From when the others can claim the game from this player.
    pub(crate) claimable_from: Option<Time>,
    /// In a series of rematches, this game included once it is over.
    pub(crate) half_points: u32,
    pub(crate) racer: Option<Racer>,
    /// A racer's, where the viewer may see them all.
    pub(crate) board: Option<Arc<dyn AnyBoard>>,
    /// Their part of the work on a shared board, in percent.
    pub(crate) share: Option<usize>,
    /// Whether the board's last move was theirs.
    pub(super) moved_last: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Racer {
    pub(crate) percent: usize,
    pub(crate) finish: Option<Finish>,
    /// As things stand, until the race has a result.
    pub(crate) place: u8,
}

pub(crate) struct BoardView {
    pub(crate) position: Arc<dyn AnyBoard>,
    pub(crate) moves: usize,
    last_move: Option<String>,
    pub(crate) has_viewer_moved: bool,
}

/// What a menu should offer the viewer. The hall decides again when it is asked.
pub(crate) struct Allowed {
    pub(crate) assistance: bool,
    pub(crate) abort: bool,
    pub(crate) draw: bool,
    pub(crate) takeback: bool,
    pub(crate) undo_loss: bool,
    pub(crate) retry: bool,
    /// Finishing alone a race that is over.
    pub(crate) play_on: bool,
    /// Racing the ghost of this match.
    pub(crate) ghost: bool,
}

impl MatchView {
    /// `game` must have started.
    pub(crate) fn new(game: &Arc<Match>, viewer: PlayerId, now: Time) -> Self {
        let (format, seat) = (game.format(), game.seat_of(viewer));
        let board = game.board(seat.unwrap_or(0), seat).map(|history| BoardView {
            position: history.position().clone(),
            moves: history.len(),
            last_move: history.move_before(history.len()).map(String::from),
            has_viewer_moved: seat.is_some_and(|seat| history.moves_back_to(seat).is_some()),
        });
        let can_offer = |offer| format.can_offer(game, offer);
        Self {
            id: game.id,
            game: game.game,
            format: game.format_kind(),
            problem: game.exercise().map(|(exercise, theme)| ProblemView {
                theme,
                purpose: exercise.purpose,
                rating: exercise.rating,
                task: theme.drill.task(&**game.history(0).start(), exercise.purpose.is_lesson()),
            }),
            rival: game.header.mode.rival(),
            conditions: game.conditions(),
            revision: game.revision,
            version: game.version(),
            phase: game.phase.clone(),
            seat,
            actions: seat.map(|seat| game.seats[seat].actions),
            players: players(game, seat).into_iter().chain(ghost(game, now)).collect(),
            board,
            turn: game.turn(),
            offer: game.offer,
            is_rematch: !game.header.series.is_empty(),
            venue: game.venue(),
            allowed: Allowed {
                assistance: format.allows_assistance(),
                abort: game.can_abort(),
                draw: can_offer(Offer::Draw),
                takeback: can_offer(Offer::Takeback) && game.revision > 0,
                undo_loss: seat.is_some_and(|seat| game.can_undo_loss(seat)),
                retry: seat.is_some_and(|seat| {
                    game.outcome(seat) == Outcome::Lost
                        && game.history(seat).moves_back_to(seat).is_some()
                }) && game.check_can_retry(now).is_ok(),
                play_on: seat.is_some_and(|seat| game.can_play_on(seat)),
                ghost: seat.is_none()
                    && !game.is_coop()
                    && game.is_over()
                    && (0..game.seats.len())
                        .any(|seat| game.history(seat).position().status() == Status::Solved)
                    && game.exercise().is_none()
                    && game.check_not_secret(now).is_ok(),
            },
            record: format.record(game),
            time_limit: format.time_limit(game),

            is_paused: game.is_paused(),
            countdown_ends: (game.phase == Phase::Countdown).then(|| game.deadline()).flatten(),
            first_move_deadline: game.first_move_deadline(),
            as_of: now,
            public: (game.is_over() || game.game.info().kind == Kind::Duel).then(|| game.clone()),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over(_))
    }

    pub(crate) fn has_sides(&self) -> bool {
        self.game.info().kind == Kind::Duel
    }

    /// Whether each player has a board of their own, be they people or a ghost.
    pub(crate) fn is_race(&self) -> bool {
        self.players[0].racer.is_some()
    }

    pub(crate) fn is_in_tournament(&self) -> bool {
        matches!(self.venue, Some(Venue::Tournament { .. }))
    }

    pub(crate) fn is_coop(&self) -> bool {
        self.format == FormatKind::Coop
    }

    /// Whether every racer's board is on show. At the end, a racer has their own result to look at.
    pub(crate) fn shows_all_boards(&self) -> bool {
        self.players[0].board.is_some() && (self.seat.is_none() || !self.is_over())
    }

    /// What follows it: the next problem, another ghost, or the same game again.
    pub(crate) fn next(&self) -> Command {
        let board = || Some(GameRequest::new(self.game, self.conditions.variant.clone()).into());
        match (&self.problem, self.rival) {
            _ if self.seat.is_none() => Command::Rematch,
            (Some(problem), _) => problem.next(self.game, self.outcome() == Some(Outcome::Won)),
            (_, Some(Rival::Computer(level))) => {
                OpenCommand::Ghost(GhostRequest::Computer(Some(level), board())).into()
            }
            (_, Some(_)) => OpenCommand::Ghost(GhostRequest::Nearby(board())).into(),
            (None, None) => Command::Rematch,
        }
    }

    pub(crate) fn is_against_people(&self) -> bool {
        self.conditions.stakes.is_some()
    }

    pub(crate) fn shows_ratings(&self) -> bool {
        self.is_rated() || self.problem.is_some()
    }

    pub(crate) fn is_rated(&self) -> bool {
        self.conditions.stakes.is_some_and(|stakes| stakes.rated)
    }

    /// The viewer, or for a spectator the first seat.
    pub(crate) fn subject(&self) -> &PlayerView {
        &self.players[self.seat.unwrap_or(0)]
    }

    /// `None` for a spectator.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.seat.map(|seat| self.players[seat].outcome)
    }

    /// Whether the viewer can still move, now or on their turn.
    pub(crate) fn is_playing(&self) -> bool {
        self.phase == Phase::Playing && self.outcome() == Some(Outcome::Playing)
    }

    /// Whether other people are waiting on the viewer.
    pub(crate) fn is_awaited(&self) -> bool {
        self.is_against_people() && !self.is_slow() && self.outcome() == Some(Outcome::Playing)
    }

    pub(crate) fn is_slow(&self) -> bool {
        self.conditions.stakes.is_some_and(|stakes| stakes.days.is_some())
    }

    pub(crate) fn is_computer_to_move(&self) -> bool {
        self.turn.is_some_and(|seat| self.players[seat].is_computer)
    }

    /// The opponent who has been away longest, with the time from which the game can be claimed.
    pub(crate) fn absentee(&self) -> Option<(Time, &PlayerView)> {
        let others = self.players.iter().enumerate().filter(|&(seat, _)| Some(seat) != self.seat);
        others
            .filter_map(|(_, player)| Some((player.claimable_from?, player)))
            .min_by_key(|&(from, _)| from)
    }

    /// Whether nothing is at stake in leaving it for another board.
    pub(crate) fn is_practice(&self) -> bool {
        self.seat.is_some()
            && !self.is_against_people()
            && self.conditions.day.is_none()
            && self.problem.is_none()
    }

    pub(crate) fn last_move(&self) -> Option<&str> {
        self.board.as_ref()?.last_move.as_deref()
    }

    pub(crate) fn check_assistance_allowed(&self) -> Result<(), Refusal> {
        self.format.check_assistance_allowed(self.is_over())
    }

    pub(crate) fn stats(&self, now: Time) -> Vec<Stat> {
        let elapsed = self.subject().elapsed.at(now);
        match (&self.public, &self.board) {
            // The figures of a finished board are about a whole game.
            (Some(game), _) if self.problem.is_some() => game.history(0).start().stats(elapsed),
            (_, board) => board.as_ref().map_or(Vec::new(), |board| board.position.stats(elapsed)),
        }
    }

    /// The seats as a list shows them: by place, once a race has a result.
    pub(crate) fn seats_in_order(&self) -> Vec<usize> {
        let mut seats: Vec<usize> = (0..self.players.len()).collect();
        seats.sort_by_key(|&seat| self.final_place(seat));
        seats
    }

    /// A racer's place in the result.
    pub(crate) fn final_place(&self, seat: usize) -> Option<u8> {
        let Phase::Over(ending) = &self.phase else { return None };
        self.players[seat].racer.filter(|_| !ending.places.is_empty()).map(|racer| racer.place)
    }

    /// The moves on one seat's board.
    pub(crate) fn replay(&self, seat: usize) -> Result<&MoveHistory, Refusal> {
        match &self.public {
            Some(game) if self.is_over() => Ok(match &game.ghost {
                Some(ghost) if seat >= game.seats.len() => &ghost.history,
                _ => game.history(seat),
            }),
            _ => refuse!(replay_when_over),
        }
    }

    /// The game at its end, if it can be analysed.
    pub(crate) fn for_analysis(&self) -> Result<&Board, Refusal> {
        let board = self.board.as_ref().and_then(|board| board.position.rules());
        match board {
            None => refuse!(no_analysis),
            Some(_) if !self.is_over() => refuse!(review_when_over),
            Some(board) => Ok(board),
        }
    }

    /// The moves of a duel. A puzzle has none.
    pub(crate) fn moves(&self) -> Vec<&str> {
        let Some(game) = self.public.as_ref().filter(|_| self.has_sides()) else {
            return Vec::new();
        };
        let history = game.history(0);
        (1..=history.len()).map(|ply| history.move_before(ply).unwrap_or_default()).collect()
    }
}

fn players(game: &Match, viewer: Option<usize>) -> Vec<PlayerView> {
    let (format, score) = (game.format(), game.score());
    let places = (format.has_own_boards() || game.ghost.is_some()).then(|| match game.ending() {
        Some(ending) if !ending.places.is_empty() => ending.places.clone(),
        _ => game.places_by_progress(),
    });
    let players = game.seats.iter().enumerate().map(|(index, seat)| PlayerView {
        name: game.name(index),
        label: match seat.entrant.player {
            Some(_) => shown_name(&game.name(index)),
            None => game.header.mode.computer_label(game.game),
        },
        is_computer: seat.entrant.player.is_none(),
        is_bot: seat.entrant.bot,
        is_ghost: false,
        side: seat.side,
        rating: seat.entrant.rating,
        rating_change: seat.entrant.player.and(seat.rating_change),
        outcome: game.outcome(index),
        elapsed: game.elapsed(index),
        clock: format.clock(game, index),
        away_since: seat.away_since,
        claimable_from: game.claimable_from(index),
        half_points: score[index].1,
        board: game.shows_all_boards(viewer).then(|| game.history(index).position().clone()),
        share: game.share(index),
        moved_last: game.is_over() && game.history(index).moves_back_to(index) == Some(1),
        racer: places.as_ref().map(|places| Racer {
            percent: game.progress(index),
            finish: seat.finish.or_else(|| game.ghost.as_ref().and(game.solo_finish())),
            place: places[index],
        }),
    });
    players.collect()
}

/// The ghost as it stands at this moment of the race. Its board is never in a view.
fn ghost(game: &Match, now: Time) -> Option<PlayerView> {
    let (ghost, rival) = (game.ghost.as_ref()?, game.header.mode.rival()?);
    let (own, player) = (game.outcome(0), rival.player().map(|player| game.name_of(player)));
    let (name, label) = game
        .header
        .mode
        .ghost_names(game.game, player.as_deref().map(|name| (name, shown_name(name))));
    let elapsed = game.elapsed(0);
    let finish =
        (game.is_over() || elapsed.at(now) > ghost.time()).then(|| Finish::solved_in(ghost.time()));
    Some(PlayerView {
        name,
        label,
        is_computer: player.is_none(),
        is_bot: matches!(rival, Rival::Recorded { bot: true, .. }),
        is_ghost: true,
        side: None,
        rating: None,
        rating_change: None,
        outcome: match own {
            Outcome::Won => Outcome::Lost,
            Outcome::Aborted => Outcome::Aborted,
            _ if finish.is_some() => Outcome::Won,
            _ => Outcome::Playing,
        },
        elapsed,
        clock: None,
        away_since: None,
        claimable_from: None,
        half_points: 0,
        board: None,
        share: None,
        moved_last: false,
        racer: Some(Racer {
            percent: ghost.percent_at(finish.map_or(elapsed.at(now), |finish| finish.time)),
            finish,
            place: 1 + u8::from(own == Outcome::Won),
        }),
    })
}

/// What belongs to a match only for as long as people are at it.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct Audience {
    pub(crate) spectators: usize,
    /// On a shared board: each other seat that has one, and where it is.
    pub(crate) cursors: Vec<(usize, Pos)>,
}
