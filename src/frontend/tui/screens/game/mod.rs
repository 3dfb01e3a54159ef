//! A match, for its players and its spectators.

mod menu;
mod panel;

use std::sync::Arc;
use std::time::Duration;

use ratatui_core::layout::Rect;

use super::chat;
use super::layout::BoardLayout;
use crate::api::{
    AdviceCommand, ClientView, Command, FormatKind, MatchId, MatchView, PlayAction, Update,
};
use crate::frontend::tui::boards::{BoardAction, BoardWidget, Overlay, Scene, board_for};
use crate::frontend::tui::canvas::Canvas;
use crate::frontend::tui::screen::{Binding, Effect, Screen, Toast, bind, minor};
use crate::frontend::tui::theme::{Hue, Ink};
use crate::game::{AnyBoard, Hint, Note};
use crate::terminal::{Button, Key};
use crate::text::{Separator, Text, sentences, text};

/// What the solvers have said about the board as it stands.
#[derive(Default)]
enum Advice {
    #[default]
    None,
    /// A hint, and the stage that is on show.
    Hint(Hint, usize),
    Odds(Note),
    Review(Note),
}

impl Advice {
    fn note(&self) -> Option<&Note> {
        match self {
            Self::None => None,
            Self::Hint(hint, stage) => hint.stages().get(*stage).copied(),
            Self::Odds(note) | Self::Review(note) => Some(note),
        }
    }
}

pub(in crate::frontend::tui) struct GameScreen {
    id: MatchId,
    /// Made once there is a board that this player may see.
    board: Option<Box<dyn BoardWidget>>,
    advice: Advice,
    /// The revision that the advice is about, and whether more has been asked for it.
    advised: (u32, bool),
    shows_odds: bool,
    is_in_play: bool,
}

/// The board on show. The spectators of a race get its result in place of one racer's board.
fn position(game: &MatchView) -> Option<&Arc<dyn AnyBoard>> {
    let board =
        game.board.as_ref().filter(|_| game.seat.is_some() || game.format != FormatKind::Race);
    board.map(|board| &board.position)
}

impl GameScreen {
    pub(in crate::frontend::tui) fn new(client: &ClientView<'_>) -> Option<Self> {
        let game = client.game?;
        Some(Self {
            id: game.id,
            board: None,
            advice: Advice::None,
            advised: (game.revision, false),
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
        client: &ClientView<'_>,
        act: impl FnOnce(&mut dyn BoardWidget, &dyn AnyBoard) -> Option<BoardAction>,
    ) -> Option<Effect> {
        let game = client.game.filter(|game| game.is_playing())?;
        match act(&mut **self.board.as_mut()?, &**position(game)?)? {
            BoardAction::Play(chosen) => Some(Effect::run(PlayAction::Move(chosen))),
            BoardAction::Start => Some(Effect::Run(Command::Start)),
            BoardAction::Refuse(refusal) => Some(Effect::Refuse(refusal)),
            BoardAction::Odds => {
                if let Err(refusal) = game.check_assistance_allowed() {
                    return Some(Effect::Refuse(refusal));
                }
                (self.shows_odds, self.advice, self.advised.1) =
                    (!self.shows_odds, Advice::None, false);
                None
            }
        }
    }

    /// Asks for a hint, or goes on to its next stage. After the last, it plays the move.
    fn next_hint_stage(&mut self) -> Option<Effect> {
        let Advice::Hint(hint, stage) = &mut self.advice else {
            return Some(Effect::run(AdviceCommand::Hint));
        };
        let last = hint.stages().len() - 1;
        if *stage == last {
            return Some(Effect::run(PlayAction::Move(
                self.board.as_ref()?.hinted_move(&hint.best),
            )));
        }
        *stage += 1;
        if let Some((board, cell)) = self.board.as_mut().zip(hint.cell).filter(|_| *stage == last) {
            board.set_cursor(cell);
        }
        None
    }

    fn draw_advice(&self, canvas: &mut Canvas<'_>, layout: &mut BoardLayout, overlay: &Overlay) {
        let Some(note) = self.advice.note() else { return };
        let text = match &self.advice {
            Advice::Hint(hint, shown) => sentences([
                &text!(page_of_hint, page = shown + 1, pages = hint.stages().len()),
                &note.text,
            ]),
            Advice::Odds(_) => {
                let here = self
                    .board
                    .as_ref()
                    .and_then(|board| overlay.get(board.cursor()?)?.label.as_deref());
                let here = here.map(|label| match label {
                    "ok" => text!(here_safe),
                    "M" => text!(here_mine),
                    chance => text!(here_chance, chance),
                });
                sentences([Some(text!(odds_legend)), Some(note.text.clone()), here])
            }
            _ => note.text.clone(),
        };
        layout.say(canvas, &text, Ink::Plain);
    }
}

impl Screen for GameScreen {
    fn title(&self, client: &ClientView<'_>) -> Text {
        let Some(game) = client.game else { return Text::EMPTY };
        let title = &game.game.info().title;
        let title =
            if game.format == FormatKind::Race { text!(race_title, title) } else { title.clone() };
        Separator::Comma.join([Some(title), game.seat.is_none().then_some(text!(watching))])
    }

    fn subtitle(&self, client: &ClientView<'_>) -> Text {
        client
            .game
            .map_or(Text::EMPTY, |game| Separator::Dot.join(game.conditions.parts(game.game)))
    }

    fn about(&self, client: &ClientView<'_>) -> Text {
        let Some(game) = client.game else { return Text::EMPTY };
        let help = (!game.is_against_people()).then_some(text!(help_is_unranked));
        let legend = self.board.as_ref().map(|board| board.legend());
        sentences([
            Some(game.game.info().goal.clone()),
            legend,
            help,
            Some(text!(this_is_match, id = game.id)),
        ])
    }

    fn bindings(&self, client: &ClientView<'_>) -> Vec<Binding> {
        let Some(game) = client.game else { return Vec::new() };
        let (seat, allows_assistance) = (game.seat, game.allowed.assistance);
        let mut bindings = Vec::new();
        bindings.extend(panel::can_claim(game, client.now).then_some(bind("g", text!(key_claim))));
        if let Some((board, position)) =
            self.board.as_ref().zip(position(game)).filter(|_| game.is_playing())
        {
            let hint = match &self.advice {
                Advice::Hint(hint, stage) if stage + 1 == hint.stages().len() => {
                    bind("i", text!(key_play_it))
                }
                Advice::Hint(..) => bind("i", text!(key_more)),
                _ => bind("i", text!(key_hint)).meaning(text!(key_hint_about)),
            };
            bindings.extend(board.bindings(&**position, allows_assistance));
            bindings.extend((allows_assistance && position.draft().is_none()).then_some(hint));
        }
        bindings.extend((game.is_over() && seat.is_some()).then_some(bind(
            "r",
            if game.is_against_people() { text!(key_rematch) } else { text!(key_play_again) },
        )));
        bindings.extend(game.is_over().then_some(bind(
            "v",
            if game.has_sides() { text!(key_review) } else { text!(key_replay) },
        )));
        bindings.extend((!client.talks_in_lobby()).then_some(bind("t", text!(key_talk))));
        bindings.push(bind("m", text!(key_menu)).meaning(text!(key_menu_about)));
        if game.is_playing() && (allows_assistance || !game.has_sides()) {
            bindings.extend([bind("u", text!(key_undo)), minor("r", text!(key_redo))]);
        } else if game.allowed.undo_loss {
            bindings.push(bind("u", text!(key_undo)));
        }
        bindings.extend(
            (allows_assistance && game.is_playing()).then_some(minor("v", text!(key_watch_solver))),
        );
        bindings.push(bind(
            "q",
            if seat.is_some() && game.conditions.day.is_none() {
                text!(key_lobby)
            } else {
                text!(key_back)
            },
        ));
        bindings
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        client: &ClientView<'_>,
        toast: &mut Option<&Toast>,
    ) {
        let Some(game) = client.game else { return };
        let now = client.now;
        let overlay = self.advice.note().map(Overlay::of).unwrap_or_default();
        let shown = position(game).zip(self.board.as_mut());
        let mut layout = match shown {
            Some((position, board)) => {
                let pointed =
                    if let Advice::Hint(hint, _) = &self.advice { hint.cell } else { None };
                let scene = Scene {
                    position: &**position,
                    overlay: &overlay,
                    shows_cursor: game.is_playing(),
                    follows: pointed,
                };
                BoardLayout::set(canvas, area, &mut **board, &scene)
            }
            None => panel::without_board(canvas, area, game, now),
        };
        panel::players(canvas, &mut layout, game, now);
        panel::figures(canvas, &mut layout, game, position(game).is_some(), now);
        if let Some(toast) = toast.take_if(|toast| toast.ink == Ink::ERROR) {
            layout.say(canvas, &toast.text, toast.ink);
        }
        let position = position(game);
        layout.say(
            canvas,
            position.and_then(|position| position.warning()).unwrap_or_default(),
            Ink::ERROR,
        );
        panel::situation(canvas, &mut layout, game, client);
        self.draw_advice(canvas, &mut layout, &overlay);
        let Some((board, position)) = self
            .board
            .as_ref()
            .zip(position)
            .filter(|_| game.is_playing() && self.advice.note().is_none())
        else {
            return chat::draw(canvas, layout.words.unwrap_or(layout.panel), client.match_chat);
        };
        if position.draft().is_some() {
            layout.say(canvas, text!(type_or_paste), Ink::Text(Hue::Amber));
        }
        let rest = board.side_panel(&**position, canvas, layout.panel);
        let is_new = game.board.as_ref().is_some_and(|board| !board.has_viewer_moved)
            && position.draft().is_none();
        match client.match_chat {
            [] if is_new || rest == layout.panel && !game.has_sides() => {
                layout.panel = rest;
                layout.say(canvas, &game.game.info().goal, Ink::Text(Hue::Amber));
            }
            lines => chat::draw(canvas, layout.words.unwrap_or(rest), lines),
        }
    }

    fn on_key(&mut self, key: Key, client: &ClientView<'_>) -> Option<Effect> {
        let game = client.game?;
        let is_playing = game.is_playing();
        match key {
            Key::Escape if matches!(self.advice, Advice::Hint(..)) => {
                (self.advice, self.advised.1) = (Advice::None, false);
                None
            }
            Key::Escape | Key::Char('q') if client.is_playing_people() => {
                Some(Effect::Back.confirmed(text!(confirm_leave)))
            }
            Key::Escape | Key::Char('q') => Some(Effect::Back),
            Key::Char('m') => Some(menu::for_match(game, client)),
            Key::Char('t') if !client.talks_in_lobby() => Some(Effect::talk()),
            Key::Char('g') if game.is_against_people() => Some(Effect::run(PlayAction::Claim)),
            Key::Char('i') if is_playing => self.next_hint_stage(),
            Key::Char('u') if game.seat.is_some() => Some(Effect::run(PlayAction::Undo)),
            Key::Char('r') if game.is_over() => Some(Effect::Run(Command::Rematch)),
            Key::Char('r') if is_playing => Some(Effect::run(PlayAction::Redo)),
            Key::Char('v') if game.is_over() => Some(Effect::Replay),
            Key::Char('v') => Some(
                game.check_assistance_allowed()
                    .map_or_else(Effect::Refuse, |()| menu::solvers(game, client)),
            ),
            _ => self.on_board(client, |board, position| board.on_key(position, key)),
        }
    }

    fn on_click(
        &mut self,
        button: Button,
        x: u16,
        y: u16,
        client: &ClientView<'_>,
    ) -> Option<Effect> {
        self.on_board(client, |board, position| board.on_click(position, button, x, y))
    }

    fn on_paste(&mut self, text: &str, client: &ClientView<'_>) -> Option<Effect> {
        self.on_board(client, |board, position| board.on_paste(position, text))
    }

    fn on_advice(&mut self, advice: Update, _client: &ClientView<'_>) {
        self.advice = match advice {
            Update::Hint(hint) => Advice::Hint(hint, 0),
            Update::Odds(note) if self.shows_odds => Advice::Odds(note),
            Update::Review { mut remarks, .. } => {
                remarks.pop().map_or(Advice::None, |remark| Advice::Review(remark.note))
            }
            _ => Advice::None,
        };
    }

    fn follow_up(&mut self, client: &ClientView<'_>) -> Option<Effect> {
        let game = client.game.filter(|game| game.id == self.id)?;
        self.is_in_play = game.is_playing();
        if self.board.is_none() {
            self.board = position(game).and_then(|position| board_for(&**position));
        }
        if self.advised.0 != game.revision {
            (self.advice, self.advised) = (Advice::None, (game.revision, false));
        }
        let wanted = Effect::run(match game.has_lost_a_puzzle() {
            true => AdviceCommand::Review { seat: game.seat? },
            false => (self.shows_odds && self.is_in_play).then_some(AdviceCommand::Odds)?,
        });
        (!std::mem::replace(&mut self.advised.1, true)).then_some(wanted)
    }

    fn page_key(&self) -> &'static str {
        if matches!(self.advice, Advice::Hint(..)) { "i" } else { "Tab" }
    }

    fn next_change(&self, client: &ClientView<'_>) -> Option<Duration> {
        panel::next_tick(client.game?, client.now)
    }
}
