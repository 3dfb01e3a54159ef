//! A match, for its players and its spectators.

mod menu;
mod panel;

use std::sync::Arc;
use std::time::Duration;

use ratatui_core::layout::Rect;

use super::chat;
use super::layout::BoardLayout;
use crate::frontend::tui::boards::{BoardAction, BoardWidget, Overlay, Scene, board_for};
use crate::frontend::tui::canvas::Canvas;
use crate::frontend::tui::screen::{Advice, Binding, Effect, Screen, Toast, bind, minor};
use crate::frontend::tui::theme::{Hue, Ink};
use crate::game::{AnyBoard, Hint, Note};
use crate::hall::Client;
use crate::matches::{Action, Match, MatchId, Outcome, Phase, PlayAction};
use crate::terminal::{Button, Key};

/// What the solvers have said about the board as it stands.
#[derive(Default)]
enum Counsel {
    #[default]
    None,
    /// A hint, and the stage that is on show.
    Hint(Hint, usize),
    Odds(Note),
    Verdict(Note),
}

impl Counsel {
    fn note(&self) -> Option<&Note> {
        match self {
            Self::None => None,
            Self::Hint(hint, stage) => hint.stages().get(*stage).copied(),
            Self::Odds(note) | Self::Verdict(note) => Some(note),
        }
    }
}

pub(in crate::frontend::tui) struct GameScreen {
    id: MatchId,
    /// Made once there is a board that this player may see.
    board: Option<Box<dyn BoardWidget>>,
    counsel: Counsel,
    /// The revision that the counsel is about, and whether more has been asked for it.
    counselled: (u32, bool),
    shows_odds: bool,
    is_in_play: bool,
}

/// The board that this player sees: their own, or as a spectator the first player's.
fn position(game: &Match, seat: Option<usize>) -> Option<&Arc<dyn AnyBoard>> {
    game.board(seat.unwrap_or(0), seat)
        .filter(|_| seat.is_some() || !game.is_race())
        .map(|history| history.position())
}

/// Whether this player can still move.
fn is_playing(game: &Match, seat: Option<usize>) -> bool {
    game.phase == Phase::Playing && seat.is_some_and(|seat| game.outcome(seat) == Outcome::Playing)
}

impl GameScreen {
    pub(in crate::frontend::tui) fn new(client: &Client) -> Option<Self> {
        let game = client.game()?;
        Some(Self {
            id: game.id,
            board: None,
            counsel: Counsel::None,
            counselled: (game.revision, false),
            shows_odds: false,
            is_in_play: false,
        })
    }

    pub(in crate::frontend::tui) fn id(&self) -> MatchId {
        self.id
    }

    pub(in crate::frontend::tui) fn is_in_play(&self) -> bool {
        self.is_in_play
    }

    /// Hands the board and its position to `act`, if the player can move.
    fn on_board(
        &mut self,
        client: &Client,
        act: impl FnOnce(&mut dyn BoardWidget, &dyn AnyBoard) -> Option<BoardAction>,
    ) -> Option<Effect> {
        let game = client.game().filter(|game| is_playing(game, client.seat()))?;
        match act(&mut **self.board.as_mut()?, &**position(game, client.seat())?)? {
            BoardAction::Play(chosen) => Some(Effect::Act(Action::Play(PlayAction::Move(chosen)))),
            BoardAction::Start => Some(Effect::StartDraft),
            BoardAction::Refuse(refusal) => Some(Effect::Refuse(refusal)),
            BoardAction::Odds => {
                if let Err(refusal) = game.check_assistance_allowed() {
                    return Some(Effect::Refuse(refusal));
                }
                (self.shows_odds, self.counsel, self.counselled.1) =
                    (!self.shows_odds, Counsel::None, false);
                None
            }
        }
    }

    /// Asks for a hint, or goes on to its next stage. After the last, it plays the move.
    fn next_hint_stage(&mut self) -> Option<Effect> {
        let Counsel::Hint(hint, stage) = &mut self.counsel else { return Some(Effect::Hint) };
        let last = hint.stages().len() - 1;
        if *stage == last {
            return Some(Effect::Act(Action::Play(PlayAction::Move(
                self.board.as_ref()?.hinted_move(&hint.best),
            ))));
        }
        *stage += 1;
        if let Some((board, cell)) = self.board.as_mut().zip(hint.cell).filter(|_| *stage == last) {
            board.set_cursor(cell);
        }
        None
    }

    fn draw_counsel(&self, canvas: &mut Canvas<'_>, stage: &mut BoardLayout, overlay: &Overlay) {
        let Some(note) = self.counsel.note() else { return };
        let text = match &self.counsel {
            Counsel::Hint(hint, shown) => {
                format!("Hint {}/{}. {}", shown + 1, hint.stages().len(), note.text)
            }
            Counsel::Odds(_) => {
                let here = self
                    .board
                    .as_ref()
                    .and_then(|board| overlay.get(board.cursor()?)?.label.as_deref());
                let here = here.map(|label| {
                    format!(" Here: {}.", label.replace("ok", "safe").replace('M', "a mine"))
                });
                format!(
                    "Chance of a mine: ✓ is none, M is certain. {}{}",
                    note.text,
                    here.unwrap_or_default()
                )
            }
            _ => note.text.clone(),
        };
        stage.say(canvas, &text, Ink::Plain);
    }
}

impl Screen for GameScreen {
    fn title(&self, client: &Client) -> String {
        let watching = if client.seat().is_none() { ", watching" } else { "" };
        client.game().map_or(String::new(), |game| {
            format!(
                "{}{}{watching}",
                game.game.info().title,
                if game.is_race() { " race" } else { "" }
            )
        })
    }

    fn subtitle(&self, client: &Client) -> String {
        client.game().map_or(String::new(), |game| game.conditions().replace(", ", " · "))
    }

    fn about(&self, client: &Client) -> String {
        let Some(game) = client.game() else { return String::new() };
        let help =
            if game.terms().is_some() { "" } else { " Help from a solver makes a game unranked." };
        let legend = self.board.as_ref().map_or("", |board| board.legend());
        format!("{}{legend}{help} This is match {}.", game.game.info().goal, game.id)
    }

    fn bindings(&self, client: &Client) -> Vec<Binding> {
        let Some(game) = client.game() else { return Vec::new() };
        let (seat, may_be_helped) = (client.seat(), game.terms().is_none());
        let mut bindings = Vec::new();
        bindings.extend(panel::can_claim(game, client).then_some(bind("g", "claim the game")));
        if let Some((board, position)) =
            self.board.as_ref().zip(position(game, seat)).filter(|_| is_playing(game, seat))
        {
            let hint = match &self.counsel {
                Counsel::Hint(hint, stage) if stage + 1 == hint.stages().len() => {
                    bind("i", "play it")
                }
                Counsel::Hint(..) => bind("i", "more"),
                _ => bind("i", "hint").meaning("a hint: where to look, then why, then the move"),
            };
            bindings.extend(board.bindings(&**position, may_be_helped));
            bindings.extend((may_be_helped && position.draft().is_none()).then_some(hint));
        }
        bindings.extend(
            (game.is_over() && seat.is_some()).then_some(bind(
                "r",
                if game.terms().is_some() { "rematch" } else { "play again" },
            )),
        );
        bindings.extend(
            game.is_over().then_some(bind("v", if game.is_duel() { "review" } else { "replay" })),
        );
        bindings.extend((!client.talks_in_lobby()).then_some(bind("t", "talk")));
        bindings.push(bind("m", "menu").meaning("the menu: resign, a new game, settings and more"));
        if is_playing(game, seat) && (may_be_helped || !game.is_duel()) {
            bindings.extend([bind("u", "undo"), minor("r", "redo")]);
        } else if seat.is_some_and(|seat| game.can_undo_loss(seat)) {
            bindings.push(bind("u", "undo"));
        }
        bindings.extend(
            (may_be_helped && is_playing(game, seat)).then_some(minor("v", "watch a solver")),
        );
        bindings.push(bind(
            "q",
            if seat.is_some() && game.header.origin.day().is_none() { "lobby" } else { "back" },
        ));
        bindings
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        client: &Client,
        toast: &mut Option<&Toast>,
    ) {
        let Some(game) = client.game() else { return };
        let (seat, now) = (client.seat(), client.now());
        let overlay = self.counsel.note().map(Overlay::of).unwrap_or_default();
        let shown = position(game, seat).zip(self.board.as_mut());
        let mut stage = match shown {
            Some((position, board)) => {
                let pointed =
                    if let Counsel::Hint(hint, _) = &self.counsel { hint.cell } else { None };
                let scene = Scene {
                    position: &**position,
                    overlay: &overlay,
                    shows_cursor: is_playing(game, seat),
                    follows: pointed,
                };
                BoardLayout::set(canvas, area, &mut **board, &scene)
            }
            None => panel::without_board(canvas, area, game, now),
        };
        panel::players(canvas, &mut stage, game, seat, now);
        panel::figures(canvas, &mut stage, game, seat, now);
        if let Some(toast) = toast.take_if(|toast| toast.ink == Ink::ERROR) {
            stage.say(canvas, &toast.text, toast.ink);
        }
        let position = position(game, seat);
        stage.say(
            canvas,
            &position.and_then(|position| position.warning()).unwrap_or_default(),
            Ink::ERROR,
        );
        panel::situation(canvas, &mut stage, game, client);
        self.draw_counsel(canvas, &mut stage, &overlay);
        let Some(((board, position), seat)) = self
            .board
            .as_ref()
            .zip(position)
            .zip(seat)
            .filter(|_| is_playing(game, seat) && self.counsel.note().is_none())
        else {
            return chat::draw(canvas, stage.words.unwrap_or(stage.panel), client.match_chat());
        };
        if position.draft().is_some() {
            stage.say(
                canvas,
                "Type or paste your puzzle, then press Enter.",
                Ink::Text(Hue::Amber),
            );
        }
        let rest = board.aside(&**position, canvas, stage.panel);
        let is_new = game.board(seat, Some(seat)).is_some_and(|history| history.len() <= seat)
            && position.draft().is_none();
        match client.match_chat() {
            [] if is_new || rest == stage.panel && !game.is_duel() => {
                stage.panel = rest;
                stage.say(canvas, game.game.info().goal, Ink::Text(Hue::Amber));
            }
            lines => chat::draw(canvas, stage.words.unwrap_or(rest), lines),
        }
    }

    fn on_key(&mut self, key: Key, client: &Client) -> Option<Effect> {
        let game = client.game()?;
        let is_playing = is_playing(game, client.seat());
        match key {
            Key::Escape if matches!(self.counsel, Counsel::Hint(..)) => {
                (self.counsel, self.counselled.1) = (Counsel::None, false);
                None
            }
            Key::Escape | Key::Char('q') if client.is_playing_people() => {
                Some(Effect::Back.confirmed(
                    "Leave the game? It goes on without you, and after a minute it can be claimed.",
                ))
            }
            Key::Escape | Key::Char('q') => Some(Effect::Back),
            Key::Char('m') => Some(menu::for_match(game, client)),
            Key::Char('t') if !client.talks_in_lobby() => Some(Effect::talk()),
            Key::Char('g') if game.terms().is_some() => {
                Some(Effect::Act(Action::Play(PlayAction::Claim)))
            }
            Key::Char('i') if is_playing => self.next_hint_stage(),
            Key::Char('u') if client.seat().is_some() => {
                Some(Effect::Act(Action::Play(PlayAction::Undo)))
            }
            Key::Char('r') if game.is_over() => Some(Effect::Rematch),
            Key::Char('r') if is_playing => Some(Effect::Act(Action::Play(PlayAction::Redo))),
            Key::Char('v') if game.is_over() => Some(Effect::Replay),
            Key::Char('v') => Some(
                game.check_assistance_allowed()
                    .map_or_else(Effect::Refuse, |()| menu::solvers(game, client)),
            ),
            _ => self.on_board(client, |board, position| board.on_key(position, key)),
        }
    }

    fn on_click(&mut self, button: Button, x: u16, y: u16, client: &Client) -> Option<Effect> {
        self.on_board(client, |board, position| board.on_click(position, button, x, y))
    }

    fn on_paste(&mut self, text: &str, client: &Client) -> Option<Effect> {
        self.on_board(client, |board, position| board.on_paste(position, text))
    }

    fn on_advice(&mut self, advice: Advice, _visit: &Client) {
        self.counsel = match advice {
            Advice::Hint(hint) => Counsel::Hint(hint, 0),
            Advice::Odds(note) if self.shows_odds => Counsel::Odds(note),
            Advice::Review(mut remarks) => {
                remarks.pop().map_or(Counsel::None, |remark| Counsel::Verdict(remark.note))
            }
            _ => Counsel::None,
        };
    }

    fn follow_up(&mut self, client: &Client) -> Option<Effect> {
        let (game, seat) = (client.game().filter(|game| game.id == self.id)?, client.seat());
        self.is_in_play = is_playing(game, seat);
        if self.board.is_none() {
            self.board = position(game, seat).and_then(|position| board_for(&**position));
        }
        if self.counselled.0 != game.revision {
            (self.counsel, self.counselled) = (Counsel::None, (game.revision, false));
        }
        let has_lost_a_puzzle = game.is_over()
            && !game.is_duel()
            && seat.is_some_and(|seat| game.outcome(seat) == Outcome::Lost);
        let wanted = if has_lost_a_puzzle {
            Effect::Review(seat?)
        } else {
            (self.shows_odds && self.is_in_play).then_some(Effect::Odds)?
        };
        (!std::mem::replace(&mut self.counselled.1, true)).then_some(wanted)
    }

    fn next_change(&self, client: &Client) -> Option<Duration> {
        panel::next_tick(client.game()?, client.seat(), client.now())
    }
}
