//! A match, for its players and its spectators.

mod advice;
mod clocks;
mod menu;
mod panel;
mod players;
mod sequels;
mod watching;

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui_core::layout::Rect;

use super::chat;
use super::gallery::Gallery;
use super::layout::{BoardLayout, ROWS_FOR_WORDS};
use crate::api::{
    Ability, AdviceCommand, ClientView, Command, MatchId, MatchView, OpenCommand, PlayAction,
    StudyCommand, Update,
};
use crate::frontend::tui::boards::{BoardAction, BoardWidget, MOTION, Overlay, Scene, board_for};
use crate::frontend::tui::canvas::Canvas;
use crate::frontend::tui::effect::Effect;
use crate::frontend::tui::screen::{Binding, Screen, SmallChange, Toast, bind, direction, minor};
use crate::frontend::tui::theme::{Hue, Ink};
use crate::game::inarow::Move;
use crate::game::{AnyBoard, AnyMove, Note, Tone};
use crate::grid::Pos;
use crate::terminal::{Button, Key, Rows};
use crate::text::{CellForm, Text, sentences, text};
use advice::Advice;
use clocks::Clocks;
use sequels::{analysis, next_due, next_game, sequel};

pub(in crate::frontend::tui) struct GameScreen {
    id: MatchId,
    /// Made once there is a board that this player may see.
    board: Option<Box<dyn BoardWidget>>,
    advice: Advice,
    /// The revision that the advice is about, and whether more has been asked for it.
    advised: (u32, bool),
    shows_odds: bool,
    is_in_play: bool,
    /// A move that waits to be confirmed.
    unconfirmed: Option<AnyMove>,
    gallery: Gallery,
    /// The cell that the others on a shared board have been told of.
    pointed: Option<Pos>,
    shown: Option<Arc<dyn AnyBoard>>,
    /// The position before this one and when it went, while the change is in motion.
    before: Option<(Arc<dyn AnyBoard>, Instant)>,
    /// In the last frame, if nothing else in that depends on the time.
    clocks: Option<Clocks>,
    /// Nothing beside the board depended on the cursor in the last frame.
    is_cursor_alone: bool,
}

const FRAME_TIME: Duration = Duration::from_millis(33);

/// A move that is only a cell takes the name that its board gives that cell.
pub(super) fn move_text(text: &str) -> Text {
    match text.parse() {
        Ok(Move::Stone(pos)) => {
            Text::Cell { row: pos.row(), column: pos.col(), form: CellForm::Numbers }
        }
        Ok(Move::TakeBlack) => text!(key_take_black),
        Ok(Move::AddTwo) => text!(key_add_two),
        Ok(Move::Named(_)) | Err(_) => text.to_owned().into(),
    }
}

/// The board on show. The spectators of a race get its result in place of one racer's board.
fn position(game: &MatchView) -> Option<&Arc<dyn AnyBoard>> {
    let board = game
        .board
        .as_ref()
        .filter(|_| game.seat.is_some() || !(game.is_race() && game.is_against_people()));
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
            unconfirmed: None,
            gallery: Gallery::default(),
            pointed: None,
            shown: None,
            before: None,
            clocks: None,
            is_cursor_alone: false,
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
        let unconfirmed = self.unconfirmed.take();
        let needs_confirming =
            client.me.settings.confirms_moves && game.has_sides() && game.turn == game.seat;
        match act(&mut **self.board.as_mut()?, &**position(game)?)? {
            BoardAction::Play(chosen)
                if needs_confirming && unconfirmed.as_ref() != Some(&chosen) =>
            {
                self.unconfirmed = Some(chosen);
                None
            }
            BoardAction::Play(chosen) => Some(Effect::run(PlayAction::Move(chosen))),
            BoardAction::Start => Some(Effect::Run(Command::Start)),
            BoardAction::Open(words) => game.is_practice().then(|| Effect::play(game.game, &words)),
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

    /// Whether one key starts a new board.
    fn restarts(&self, game: &MatchView) -> bool {
        game.is_practice() && self.board.as_ref().is_some_and(|board| board.restarts())
    }
}

impl Screen for GameScreen {
    fn title(&self, client: &ClientView<'_>) -> Text {
        client.game.map_or(Text::EMPTY, |game| game.title())
    }

    fn subtitle(&self, client: &ClientView<'_>) -> Text {
        client.game.map_or(Text::EMPTY, |game| game.subtitle(client.audience))
    }

    fn about(&self, client: &ClientView<'_>) -> Text {
        let Some(game) = client.game else { return Text::EMPTY };
        let help = match game.problem {
            Some(_) => Some(text!(about_problem)),
            None => game.allowed.assistance.then_some(text!(help_is_unranked)),
        };
        let legend = self
            .board
            .as_ref()
            .zip(position(game))
            .map(|(board, position)| board.legend(&**position));
        sentences([Some(game.goal()), legend, help, Some(text!(this_is_match, id = game.id))])
    }

    fn bindings(&self, client: &ClientView<'_>) -> Vec<Binding> {
        let Some(game) = client.game else { return Vec::new() };
        let (seat, allows_assistance) = (game.seat, game.allowed.assistance);
        let mut bindings = Vec::with_capacity(16);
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
            bindings.extend(game.can(Ability::Hint).then_some(hint));
        }
        bindings.extend((game.is_slow() && seat.is_some()).then(next_due));
        bindings.extend(next_game(game, client).map(|(binding, _)| binding));
        let hosts = client.table_of_game().is_some_and(|table| table.is_host);
        bindings.extend((hosts && game.is_over()).then(|| bind("r", text!(key_play_again))));
        bindings.extend(sequel(game).map(|(binding, _)| binding));
        bindings.extend(self.gallery.binding().filter(|_| game.shows_all_boards()));
        // A hint names the key itself.
        let lesson = if game.problem.is_some() { bind } else { minor };
        bindings.extend(self.lesson(game).map(|_| lesson("t", text!(key_lesson))));
        bindings.extend(
            (game.is_playing() && self.restarts(game))
                .then_some(bind("b", text!(key_new_board)).meaning(text!(key_new_board_about))),
        );
        bindings.extend(game.is_over().then_some(bind(
            "v",
            if game.has_sides() { text!(key_review) } else { text!(key_replay) },
        )));
        bindings.extend(analysis(game).map(|_| bind("e", text!(key_analyse))));
        bindings.extend(
            self.board
                .as_ref()
                .zip(position(game))
                .and_then(|(board, position)| board.view_binding(&**position)),
        );
        bindings.extend((!client.talks_in_lobby()).then_some(bind("t", text!(key_talk))));
        bindings.push(bind("m", text!(key_menu)).meaning(text!(key_menu_about)));
        if game.can(Ability::Undo) {
            bindings.push(bind("u", text!(key_undo)));
            bindings.extend(game.is_playing().then(|| minor("r", text!(key_redo))));
        }
        bindings.extend(
            (allows_assistance && game.is_playing()).then_some(minor("v", text!(key_watch_solver))),
        );
        bindings.push(bind(
            "q",
            if seat.is_some() && game.conditions.day.is_none() && game.venue.is_none() {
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
        (self.clocks, self.is_cursor_alone) = (None, false);
        if game.shows_all_boards() {
            return watching::draw(&mut self.gallery, canvas, area, game, client);
        }
        let (now, position) = (client.now, position(game));
        let mut overlay = self.advice.note().map(Overlay::of).unwrap_or_default();
        let pending =
            self.unconfirmed.as_ref().and(self.board.as_ref()).and_then(|board| board.cursor());
        overlay.add(&Note::default().mark(Tone::Target, pending));
        self.before.take_if(|(_, since)| since.elapsed() >= MOTION);
        let badges = players::badges(game);
        let cursors = client.audience.iter().flat_map(|audience| &audience.cursors);
        let cursors: Vec<_> =
            cursors.filter_map(|&(seat, pos)| Some((pos, *badges.get(seat)?))).collect();
        let scene = position.map(|position| Scene {
            shows_cursor: game.is_playing(),
            follows: match &self.advice {
                Advice::Hint(hint, _) => hint.cell,
                Advice::Review(note) => game.problem.as_ref().and(note.focus()),
                _ => None,
            },
            cursors: &cursors,
            before: self.before.as_ref().map(|(before, since)| (&**before, since.elapsed())),
            ..Scene::of(&**position, &overlay)
        });
        let mut layout = match scene.as_ref().zip(self.board.as_mut()) {
            Some((scene, board)) => {
                let rows =
                    if game.problem.is_some() { ROWS_FOR_WORDS } else { players::count(game) };
                BoardLayout::set(canvas, area, &mut **board, scene, rows)
            }
            None => panel::without_board(canvas, area, game, now),
        };
        let shown = scene.as_ref().zip(self.board.as_ref());
        let on_show = shown.map(|(scene, board)| (&**board, scene.position));
        let (clocks, more_figures) = clocks::draw(canvas, &mut layout, game, on_show, now);
        let is_still =
            self.before.is_none() && more_figures.is_empty() && !panel::has_countdown(game);
        self.clocks = is_still.then_some(clocks);
        self.is_cursor_alone = self.advice.note().is_none() && pending.is_none();
        if let Some(toast) = toast.take_if(|toast| toast.ink == Ink::ERROR) {
            layout.say(canvas, &toast.text, toast.ink);
        }
        layout.say(
            canvas,
            position
                .and_then(|position| position.warning())
                .filter(|_| !game.is_over())
                .unwrap_or_default(),
            Ink::ERROR,
        );
        layout.say(
            canvas,
            pending.map(|_| text!(confirm_move)).unwrap_or_default(),
            Ink::Bold(Hue::Amber),
        );
        panel::situation(canvas, &mut layout, game, client);
        self.draw_advice(canvas, &mut layout, &overlay);
        layout.say(canvas, more_figures, Ink::DIM);
        if game.can(Ability::Start) {
            return layout.say(canvas, text!(type_or_paste), Ink::Text(Hue::Amber));
        }
        let next = next_game(game, client).map(|(binding, _)| binding);
        let has_moved = game.is_slow() && game.is_playing() && game.turn != game.seat;
        let next = next.or(has_moved.then(next_due));
        let choices = shown.filter(|_| game.is_playing() && game.turn == game.seat);
        let choices = choices.map_or(Vec::new(), |(scene, board)| board.choices(scene.position));
        for binding in
            choices.into_iter().chain(next).chain(sequel(game).map(|(binding, _)| binding))
        {
            if let Some(key) = binding.key() {
                layout.button(canvas, (binding.keys, key), &binding.does);
            }
        }
        let is_new = game.is_playing()
            && game.problem.is_none()
            && game
                .board
                .as_ref()
                .is_some_and(|board| !board.has_viewer_moved || !game.has_sides());
        if let Some((scene, board)) = shown.filter(|_| self.advice.note().is_none()) {
            let room = Rect {
                height: layout.panel.height / (1 + u16::from(!client.chat().is_empty())),
                ..layout.panel
            };
            layout.pass(usize::from(board.side_panel(scene, canvas, room).y - room.y));
        }
        match client.chat() {
            [] if is_new && self.advice.note().is_none() => {
                layout.add(canvas, &game.goal(), Ink::Text(Hue::Amber))
            }
            lines => chat::draw(canvas, layout.panel, lines),
        }
    }

    fn rows_to_patch(&self, change: SmallChange) -> Option<Rows> {
        match change {
            SmallChange::Cursor => {
                self.board.as_ref().filter(|_| self.is_cursor_alone)?.rows_of_cursor()
            }
            SmallChange::Time => self.clocks.as_ref().map(Clocks::rows),
        }
    }

    fn patch(
        &mut self,
        canvas: &mut Canvas<'_>,
        change: SmallChange,
        client: &ClientView<'_>,
    ) -> bool {
        let Some(game) = client.game else { return false };
        let (Some(board), Some(position)) = (&mut self.board, position(game)) else { return false };
        match change {
            SmallChange::Cursor => {
                board.patch_cursor(canvas, &**position);
                true
            }
            SmallChange::Time => self.clocks.is_some_and(|clocks| {
                clocks.patch(canvas, game, Some((&**board, &**position)), client.now)
            }),
        }
    }

    fn on_key(&mut self, key: Key, client: &ClientView<'_>) -> Option<Effect> {
        let game = client.game?;
        let is_playing = game.is_playing();
        if game.shows_all_boards() && self.gallery.scroll(direction(key), game.players.len()) {
            return None;
        }
        if self
            .board
            .as_mut()
            .zip(position(game))
            .is_some_and(|(board, position)| board.on_view_key(&**position, key))
        {
            return None;
        }
        if let Some((_, effect)) = sequel(game)
            .into_iter()
            .chain(next_game(game, client))
            .find(|(binding, _)| binding.key() == Some(key))
        {
            return Some(effect);
        }
        match key {
            Key::Escape if self.unconfirmed.take().is_some() => None,
            Key::F2 | Key::Char('b') if self.restarts(game) => Some(Effect::Run(Command::Rematch)),
            Key::Escape if matches!(self.advice, Advice::Hint(..)) => {
                (self.advice, self.advised.1) = (Advice::None, false);
                None
            }
            Key::Escape | Key::Char('q') if client.is_playing_people() => {
                Some(Effect::Back.confirmed(text!(confirm_leave)))
            }
            Key::Escape | Key::Char('q') => Some(Effect::Back),
            Key::Char('>' | '.') if game.is_slow() => Some(Effect::run(OpenCommand::Due)),
            Key::Char('m') => Some(menu::for_match(game, client)),
            Key::Char('t') if !client.talks_in_lobby() => Some(Effect::talk(Command::Say)),
            Key::Char('t') => self
                .lesson(game)
                .map(|(game, theme)| Effect::run(StudyCommand::Lesson(game, theme))),
            Key::Char('g') if game.is_against_people() => Some(Effect::run(PlayAction::Claim)),
            Key::Char('i') if is_playing => self.next_hint_stage(),
            Key::Char('u') if game.seat.is_some() => Some(Effect::run(PlayAction::Undo)),
            Key::Char('r') if game.is_over() => Some(Effect::Run(Command::Rematch)),
            Key::Char('r') if is_playing => Some(Effect::run(PlayAction::Redo)),
            Key::Char('e') if game.is_over() => analysis(game),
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

    fn on_drag(&mut self, x: u16, y: u16, _client: &ClientView<'_>) {
        self.board.iter_mut().for_each(|board| board.on_drag(x, y));
    }

    fn on_paste(&mut self, text: &str, client: &ClientView<'_>) -> Option<Effect> {
        self.on_board(client, |board, position| board.on_paste(position, text))
    }

    fn on_advice(&mut self, advice: Update, _client: &ClientView<'_>) {
        self.advice = match advice {
            Update::Hint(hint) => Advice::Hint(hint.into(), 0),
            Update::Odds(note) if self.shows_odds => Advice::Odds(note),
            Update::Review { remarks, .. } => remarks
                .into_iter()
                .next()
                .map_or(Advice::None, |remark| Advice::Review(remark.note)),
            _ => Advice::None,
        };
    }

    fn follow_up(&mut self, client: &ClientView<'_>) -> Option<Effect> {
        let game = client.game.filter(|game| game.id == self.id)?;
        self.is_in_play = game.is_playing();
        if self.board.is_none() {
            self.board = position(game).and_then(|position| board_for(&**position));
        }
        let was = std::mem::replace(&mut self.shown, position(game).cloned());
        if self.advised.0 != game.revision {
            (self.advice, self.advised, self.unconfirmed) =
                (Advice::None, (game.revision, false), None);
            let moves = |was: &Arc<dyn AnyBoard>| {
                self.board.as_ref().zip(position(game)).is_some_and(|(board, position)| {
                    !Arc::ptr_eq(was, position) && board.moves_between(&**was, &**position)
                })
            };
            self.before = was
                .filter(|was| !client.me.settings.is_still && moves(was))
                .map(|was| (was, Instant::now()));
        }
        let cursor = self.board.as_ref().and_then(|board| board.cursor());
        if game.is_coop()
            && self.is_in_play
            && std::mem::replace(&mut self.pointed, cursor) != cursor
        {
            return cursor.map(|pos| Effect::Run(Command::Point(pos)));
        }
        let wanted = Effect::run(match game.can(Ability::Review) {
            true => AdviceCommand::Review { seat: game.seat? },
            false => (self.shows_odds && self.is_in_play).then_some(AdviceCommand::Odds)?,
        });
        (!std::mem::replace(&mut self.advised.1, true)).then_some(wanted)
    }

    fn page_key(&self) -> Binding {
        bind(if matches!(self.advice, Advice::Hint(..)) { "i" } else { "Tab" }, text!(key_read_on))
    }

    fn next_change(&self, client: &ClientView<'_>) -> Option<Duration> {
        self.before.as_ref().map(|_| FRAME_TIME).or(panel::next_tick(client.game?, client.now))
    }
}
