use std::time::Duration;

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::api::MatchView;
use crate::game::{Search, Solvers};

/// A match with its log, and a clock that the test moves.
struct Driver {
    opening: MatchStart,
    game: Match,
    log: Vec<(Time, Event)>,
    now: Time,
}

fn person(seat: usize) -> Entrant {
    Entrant { player: Some(PlayerId(seat as i64)), ..Entrant::COMPUTER }
}

impl Driver {
    fn new(text: &str, players: usize) -> Self {
        let order = GameRequest::parse(text, &Solvers::standard()).unwrap();
        let board = order
            .game
            .generate(&order.variant, players > 1, &mut Search::new().with_seed(5))
            .unwrap();
        let mode =
            if players > 1 { Mode::Versus(order.terms(Access::Open).unwrap()) } else { Mode::Solo };
        let (game, origin) = (order.game.info().name.into(), Origin::Random(5));
        let opening = MatchStart::new(Header { game, ..order.header(origin, mode, vec![]) }, board);
        let game = Match::open(MatchId::from_lot(0), &opening, Time(0)).unwrap();
        let mut driver = Self { opening, game, log: vec![], now: Time(0) };
        if players == 1 {
            let mut change = driver.game.change(driver.now);
            change.emit_all(start_with(&[person(0)])).unwrap();
            driver.commit(change);
            return driver;
        }
        (0..players).for_each(|seat| {
            driver.act(seat, Action::Join { entrant: person(seat), lot: 0 }).unwrap()
        });
        (0..players).for_each(|seat| driver.act(seat, Action::SetPresent(true)).unwrap());
        driver
    }

    fn commit(&mut self, change: Change) {
        self.log.extend(change.events.into_iter().map(|event| (change.at, event)));
        self.game = change.next;
    }

    fn wait(&mut self, millis: u64) {
        self.now = self.now + Duration::from_millis(millis);
        while let Some(change) = self.game.overdue(self.now).unwrap() {
            self.commit(change);
        }
    }

    fn act(&mut self, seat: usize, action: Action) -> Result<(), String> {
        let actor = Actor { player: person(seat).player, is_bot: false };
        let change =
            self.game.decide(actor, &action, self.now).map_err(|refusal| refusal.to_string())?;
        self.commit(change);
        Ok(())
    }

    fn parsed(&self, text: &str) -> Action {
        Action::Play(PlayAction::Move(self.game.game.parse_move(text).unwrap()))
    }

    fn play(&mut self, seat: usize, text: &str) {
        self.act(seat, self.parsed(text)).unwrap();
    }

    fn hinted(&self, seat: usize) -> Option<String> {
        let position = self.game.history(seat).position();
        let hint = self.game.game.hint(
            &**position,
            &Solvers::standard(),
            &mut Search::new().with_nodes(5_000),
        );
        hint.ok().map(|hint| hint.best.text().into())
    }

    fn solve(&mut self, seat: usize) {
        while self.game.outcome(seat) == Outcome::Playing {
            self.play(seat, &self.hinted(seat).unwrap());
        }
    }

    fn clocks(&self) -> [u128; 2] {
        [0, 1].map(|seat| {
            self.game.format().clock(&self.game, seat).unwrap().at(self.now).as_millis()
        })
    }

    fn result(&self) -> (Reason, &[u8]) {
        self.game.ending().map(|ending| (ending.reason, &ending.places[..])).unwrap()
    }

    fn under_way(text: &str) -> Self {
        let mut driver = Self::new(text, 2);
        driver.play(0, "1 1");
        driver.play(1, "2 2");
        driver
    }
}

#[test]
fn clocks_start_after_the_first_moves_and_gain_the_increment() {
    let mut driver = Driver::new("gomoku 1+2", 2);
    for (seat, text) in [(0, "1 1"), (1, "2 2"), (0, "3 3")] {
        driver.wait(10_000);
        driver.play(seat, text);
    }
    assert_eq!(driver.clocks(), [52_000, 60_000]);
    driver.wait(59_999);
    assert_eq!(driver.clocks(), [52_000, 1]);
    driver.wait(1);
    assert_eq!(driver.result(), (Reason::Time, &[1, 2][..]));
}

#[test]
fn a_timed_game_nobody_starts_is_aborted() {
    let mut driver = Driver::new("gomoku 1+2", 2);
    driver.play(0, "1 1");
    driver.wait(30_000);
    assert_eq!(driver.game.outcome(0), Outcome::Aborted);
}

#[test]
fn an_outage_costs_no_clock_time_until_both_are_back() {
    let mut driver = Driver::under_way("gomoku 1+0");
    driver.now = Time(3_600_000);
    driver
        .commit(driver.game.after_outage(Time(5_000), &driver.game.people(), driver.now).unwrap());
    driver.act(1, Action::SetPresent(true)).unwrap();
    driver.wait(100_000);
    assert!(driver.act(1, Action::Play(PlayAction::Claim)).is_err());
    driver.act(0, Action::SetPresent(true)).unwrap();
    driver.wait(1_000);
    assert_eq!(driver.clocks(), [54_000, 60_000]);
}

#[test]
fn takebacks_need_consent_and_a_casual_game() {
    let mut driver = Driver::under_way("gomoku");
    driver.act(0, Action::Play(PlayAction::Undo)).unwrap();
    assert_eq!(driver.game.history(0).len(), 2);
    driver.act(1, Action::Play(PlayAction::Answer(true))).unwrap();
    assert_eq!((driver.game.history(0).len(), driver.game.turn()), (0, Some(0)));
    assert!(
        Driver::under_way("gomoku 1+0 rated")
            .act(0, Action::Play(PlayAction::Undo))
            .unwrap_err()
            .contains("rated")
    );
}

#[test]
fn a_draw_offer_lapses_when_the_opponent_moves() {
    let mut driver = Driver::under_way("gomoku");
    driver.act(0, Action::Play(PlayAction::Draw)).unwrap();
    driver.play(0, "3 3");
    assert!(driver.game.offer.is_some());
    driver.play(1, "4 4");
    assert!(driver.act(1, Action::Play(PlayAction::Answer(true))).is_err());
}

#[test]
fn the_timer_stops_while_away_but_the_record_does_not() {
    let mut driver = Driver::new("maze", 1);
    driver.wait(2_000);
    driver.act(0, Action::SetPresent(false)).unwrap();
    driver.wait(60_000);
    driver.act(0, Action::SetPresent(true)).unwrap();
    driver.wait(1_000);
    driver.solve(0);
    assert_eq!(driver.game.elapsed(0).at(driver.now), Duration::from_secs(3));
    assert_eq!(driver.game.format().record(&driver.game), Some(Ok(Duration::from_secs(63))));
}

#[test]
fn undoing_a_mine_reopens_the_game_as_assisted() {
    let mut driver = Driver::new("mines expert classic", 1);
    driver.wait(9_000);
    let mut cells = (1..=16).flat_map(|row| (1..=30).map(move |col| format!("{row} {col}")));
    while !driver.game.is_over() {
        _ = driver.act(0, driver.parsed(&cells.next().unwrap()));
    }
    assert_eq!(
        driver.game.whole_time(),
        Some(Duration::ZERO),
        "a classic game begins at the first click"
    );
    driver.act(0, Action::Play(PlayAction::Undo)).unwrap();
    assert_eq!((driver.game.outcome(0), driver.game.is_assisted), (Outcome::Playing, true));
    driver.act(0, Action::Play(PlayAction::Redo)).unwrap();
    assert_eq!(driver.game.outcome(0), Outcome::Lost);
}

#[test]
fn a_race_hides_boards_forbids_help_and_ranks_everyone() {
    let mut driver = Driver::new("sudoku players=4", 4);
    assert!(driver.game.board(0, Some(0)).is_none());
    driver.wait(3_000);
    assert!(driver.game.board(0, Some(0)).is_some());
    assert!(driver.game.board(0, Some(1)).is_none() && driver.game.board(0, None).is_none());
    for action in [Action::Assist { proves: None }, driver.parsed("candidates")] {
        assert!(driver.act(0, action).unwrap_err().contains("no assistance"));
    }
    driver.act(0, Action::Play(PlayAction::Resign)).unwrap();
    driver.solve(2);
    assert!(driver.game.board(3, Some(2)).is_none());
    driver.play(3, &driver.hinted(3).unwrap());
    driver.wait(120_000);
    assert_eq!(driver.result(), (Reason::Time, &[4, 3, 1, 2][..]));
    assert!(driver.game.board(2, None).is_some());
}

#[test]
fn a_log_stops_growing_at_its_limit_but_can_still_be_ended() {
    let mut driver = Driver::new("mines classic", 1);
    let flags =
        (0..30_000).take_while(|_| driver.act(0, driver.parsed("flag 1 1")).is_ok()).count();
    assert!((15_000..20_000).contains(&flags));
    driver.act(0, Action::Play(PlayAction::Resign)).unwrap();
}

#[test]
fn random_actions_replay_from_their_stored_log_to_the_same_match() {
    use PlayAction::*;
    let others =
        [Undo, Undo, Redo, Draw, Answer(true), Answer(false), Claim, Abort].map(Action::Play);
    let others = [
        &others[..],
        &[Action::Assist { proves: None }, Action::SetPresent(true), Action::SetPresent(false)],
    ]
    .concat();
    let mut rng = SmallRng::seed_from_u64(3);
    let kinds = [
        ("mines classic", 1),
        ("maze fog", 1),
        ("sudoku", 1),
        ("tictactoe 4x4 2+1", 2),
        ("mines players=3", 3),
    ];
    for (text, players) in kinds.into_iter().cycle().take(60) {
        let mut driver = Driver::new(text, players);
        for _ in 0..400 {
            let (seat, revision) = (rng.random_range(0..players), driver.game.revision);
            driver.wait(rng.random_range(0..2_000));
            let action = match driver.hinted(seat) {
                Some(command) if rng.random_bool(0.7) => driver.parsed(&command),
                _ => others.choose(&mut rng).unwrap().clone(),
            };
            _ = driver.act(seat, action);
            assert!(driver.game.revision >= revision);
        }
        let stored = serde_json::to_string(&(&driver.opening, &driver.log)).unwrap();
        let (opening, log): (MatchStart, Vec<(Time, Event)>) =
            serde_json::from_str(&stored).unwrap();
        let mut replayed = Match::open(driver.game.id, &opening, Time(0)).unwrap();
        log.iter().for_each(|(at, event)| replayed.apply(*at, event).unwrap());
        for seat in 0..players {
            let stats = |game: &Match| {
                (
                    game.history(seat).position().rows(),
                    MatchView::new(&game.clone().into(), PlayerId(seat as i64), driver.now)
                        .situation(),
                    game.elapsed(seat).at(driver.now),
                    game.deadline(),
                )
            };
            assert_eq!(stats(&replayed), stats(&driver.game));
            let history = replayed.history(seat);
            assert_eq!(
                history.position_at(history.len()).unwrap().rows(),
                history.position().rows()
            );
        }
    }
}

#[test]
fn a_racer_who_fills_their_log_stops_nobody_else() {
    let mut driver = Driver::new("maze 5+0", 2);
    driver.wait(3_000);
    let step = driver.hinted(0).unwrap();
    let there_and_back = if step == "d" { "da" } else { "sw" }.repeat(8_000);
    assert!((0..40).any(|_| driver.act(0, driver.parsed(&there_and_back)).is_err()));
    driver.play(1, &step);
}

#[test]
fn junk_digits_do_not_win_a_race_on_time() {
    let mut driver = Driver::new("sudoku 1+0", 2);
    driver.wait(3_000);
    (0..81).for_each(|cell| {
        _ = driver.act(0, driver.parsed(&format!("{} {} 1", cell / 9 + 1, cell % 9 + 1)))
    });
    driver.play(1, &driver.hinted(1).unwrap());
    assert_eq!(driver.game.progress(0), 100);
    driver.wait(60_000);
    assert_eq!(driver.result(), (Reason::Time, &[2, 1][..]));
}

#[test]
fn an_answer_never_meets_a_later_offer() {
    use PlayAction::{Answer, Draw, Undo};
    for moves_between in [false, true] {
        let mut driver = Driver::under_way("gomoku");
        driver.act(0, Action::Play(Undo)).unwrap();
        if moves_between {
            driver.play(0, "3 3");
        }
        assert!(driver.act(0, Action::Play(Draw)).unwrap_err().contains("was not answered"));
        assert_eq!(driver.act(1, Action::Play(Answer(true))).is_err(), moves_between);
        assert!(!driver.game.is_over());
    }
}

#[test]
fn a_declined_offer_comes_once_more_and_then_waits_for_a_move() {
    for offer in [PlayAction::Draw, PlayAction::Undo].map(Action::Play) {
        let mut driver = Driver::under_way("gomoku");
        for _ in 0..2 {
            driver.act(0, offer.clone()).unwrap();
            driver.act(1, Action::Play(PlayAction::Answer(false))).unwrap();
        }
        assert!(driver.act(0, offer.clone()).unwrap_err().contains("after the next move"));
        driver.play(0, "3 3");
        driver.act(0, offer).unwrap();
    }
}

#[test]
fn a_takeback_takes_back_the_increments_that_its_moves_earned() {
    let take_back = |driver: &mut Driver| {
        driver.act(0, Action::Play(PlayAction::Undo)).unwrap();
        driver.act(1, Action::Play(PlayAction::Answer(true))).unwrap();
        driver.clocks()
    };
    let mut driver = Driver::under_way("gomoku 1+10");
    driver.play(0, "3 3");
    assert_eq!(take_back(&mut driver), [60_000, 60_000]);
    // The first moves earned nothing.
    assert_eq!(take_back(&mut driver), [60_000, 60_000]);
    driver.play(0, "3 3");
    driver.play(1, "4 4");
    driver.wait(65_000);
    assert_eq!(take_back(&mut driver), [3_000, 60_000]);
}

#[test]
fn a_takeback_of_format_1_leaves_the_clocks_as_they_were() {
    let mut driver = Driver::under_way("gomoku 1+10");
    driver.play(0, "3 3");
    let stored = serde_json::from_str(r#"{"undo":{"seat":0,"moves":1}}"#).unwrap();
    driver.game.apply(driver.now, &stored).unwrap();
    assert_eq!(driver.clocks(), [70_000, 60_000]);
}
