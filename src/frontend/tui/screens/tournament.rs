//! A tournament: its clock, its standings as they change, and at the end its podium.

use std::time::Duration;

use ratatui_core::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::club;
use super::rows::{Row, Rows};
use crate::api::{
    ClientView, GatheringId, GatheringStage, StandingView, TournamentCommand, TournamentView,
};
use crate::frontend::tui::canvas::{Canvas, after, below, centred, left, row, top};
use crate::frontend::tui::effect::Effect;
use crate::frontend::tui::screen::{Binding, Screen, Toast, bind, direction};
use crate::frontend::tui::theme::{Ground, Hue, Ink};
use crate::grid::Direction;
use crate::terminal::{Key, wrapped};
use crate::text::{Separator, Text, ToText, text};

const PODIUM_HEIGHT: usize = 5;
const STEP_WIDTH: usize = 18;

pub(in crate::frontend::tui) struct TournamentScreen {
    pub(in crate::frontend::tui) id: GatheringId,
    view: Option<Box<TournamentView>>,
    rows: Rows,
}

fn rows(view: &TournamentView) -> Vec<Row> {
    let standing = |own: &StandingView| {
        let name = Separator::Space.join([format!("{:2}", own.place).into(), own.label()]);
        let effect = own.r#match.map_or_else(|| Effect::profile_of(&own.name), Effect::open);
        Row::item([name, text!(points, points = own.points), own.record(), own.remark()], effect)
    };
    let turn = |name, page| {
        Row::item(
            [name],
            Effect::run(TournamentCommand::Show { id: view.id(), page, is_live: true }),
        )
    };
    let mut standings: Vec<Row> = view.standings.iter().map(standing).collect();
    standings.extend(standings.is_empty().then(|| Row::Remark(text!(nobody_has_entered))));
    standings.extend((view.page < view.pages).then(|| turn(text!(next_page), view.page)));
    standings.extend((view.page > 1).then(|| turn(text!(first_page), 0)));
    let fixtures = view.fixtures.iter().map(|own| {
        Row::item(
            [own.text(), own.round.map(|n| text!(round, n)).to_text(), own.result()],
            own.r#match.map(Effect::open),
        )
    });
    Row::sections([
        (text!(heading_standings), standings),
        (text!(heading_games), fixtures.collect()),
    ])
}

fn menu(view: &TournamentView, client: &ClientView<'_>) -> Effect {
    let (id, can_manage) = (view.id(), view.can_manage && view.is_open());
    let name = Effect::prompt(text!(name_tournament), text!(which_title), move |name| {
        Effect::run(TournamentCommand::Name(id, name))
    });
    let leave = Effect::run(TournamentCommand::Leave(id));
    let is_final = !view.is_arena && view.stage() == GatheringStage::Running;
    club::menu([
        (view.is_open(), text!(invite_friends), club::invitation(id, client)),
        (
            view.is_taking_part(),
            text!(withdraw),
            if is_final { leave.confirmed(text!(confirm_leave_league)) } else { leave },
        ),
        (true, text!(export_csv), Effect::run(TournamentCommand::Export(id))),
        (can_manage, text!(name_tournament), name),
        (
            can_manage,
            text!(cancel_tournament),
            Effect::run(TournamentCommand::Cancel(id)).confirmed(text!(confirm_cancel_tournament)),
        ),
    ])
}

fn can_start(view: &TournamentView) -> bool {
    view.can_manage && view.stage() == GatheringStage::Waiting
}

/// The winner stands in the middle, and highest.
fn draw_podium(canvas: &mut Canvas<'_>, area: Rect, podium: &[StandingView]) {
    let area = centred(area, 3 * STEP_WIDTH, PODIUM_HEIGHT);
    for (rank, (own, (column, hue))) in
        podium.iter().zip([(1, Hue::Amber), (0, Hue::Grey), (2, Hue::Orange)]).enumerate()
    {
        let step = below(left(after(area, column * STEP_WIDTH), STEP_WIDTH), rank);
        canvas.text(centred(row(step, 0), own.name.width(), 1), &*own.name, Ink::Strong);
        canvas.paint(below(step, 1), Ground::Fill(hue));
        let words =
            Separator::Dot.join([text!(place, n = own.place), text!(points, points = own.points)]);
        let words = if rank == 0 {
            format!("★ {} ★", canvas.words(&words))
        } else {
            canvas.words(&words).into_owned()
        };
        canvas.text(centred(below(step, 1), words.width(), 1), words, Ink::Strong);
    }
}

impl TournamentScreen {
    pub(in crate::frontend::tui) fn new(id: GatheringId) -> Self {
        Self { id, view: None, rows: Rows::default() }
    }

    /// What brings it up to date.
    pub(in crate::frontend::tui) fn command(&self) -> TournamentCommand {
        TournamentCommand::Show {
            id: self.id,
            page: self.view.as_ref().map_or(0, |view| view.page - 1),
            is_live: true,
        }
    }

    pub(in crate::frontend::tui) fn update(&mut self, view: Box<TournamentView>) {
        self.rows.replace(rows(&view));
        self.view = Some(view);
    }
}

impl Screen for TournamentScreen {
    fn title(&self, _client: &ClientView<'_>) -> Text {
        self.view.as_ref().map(|view| view.listed.title()).to_text()
    }

    fn subtitle(&self, _client: &ClientView<'_>) -> Text {
        Text::EMPTY
    }

    fn about(&self, _client: &ClientView<'_>) -> Text {
        self.view
            .as_ref()
            .map(|view| if view.is_arena { text!(about_arena) } else { text!(about_league) })
            .to_text()
    }

    fn bindings(&self, client: &ClientView<'_>) -> Vec<Binding> {
        let view = self.view.as_deref();
        let can_join = view.is_some_and(|view| view.can_join(client.now));
        let bindings = [
            Some(bind(
                "Enter",
                if can_join && self.rows.is_at_top() { text!(key_join) } else { text!(key_open) },
            )),
            view.filter(|view| can_start(view)).map(|_| bind("g", text!(key_start_now))),
            Some(bind("↑↓", text!(key_choose))),
            Some(bind("m", text!(key_menu)).meaning(text!(key_tournament_menu))),
            Some(bind("q", text!(key_back))),
        ];
        bindings.into_iter().flatten().collect()
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        client: &ClientView<'_>,
        _toast: &mut Option<&Toast>,
    ) {
        let Some(view) = &self.view else { return };
        let gap = usize::from(area.height >= 18);
        let area = centred(below(area, gap), usize::from(area.width - 2).min(84), 40);
        let advice = match view.stage() {
            _ if !view.is_open() => Text::EMPTY,
            GatheringStage::Waiting => club::how_to_join(view.id(), client),
            _ if view.is_taking_part() => text!(games_open_by_themselves),
            _ => view.you.as_ref().map(|_| text!(you_have_withdrawn)).to_text(),
        };
        let own =
            view.you.as_ref().filter(|_| view.stage() != GatheringStage::Waiting).map(|own| {
                text!(
                    your_standing,
                    place = text!(place, n = own.place),
                    entrants = view.listed.summary.players,
                    points = own.points
                )
            });
        let parts = [
            (
                text!(capitalised, words = view.status(client.now)),
                Ink::Bold(if view.is_open() { Hue::Green } else { Hue::Amber }),
            ),
            (view.description(), Ink::Plain),
            (own.to_text(), Ink::Strong),
            (if gap > 0 { advice } else { Text::EMPTY }, Ink::DIM),
        ];
        let width = area.width - 2 - 2 * gap as u16;
        let buttons = [
            view.can_join(client.now).then(|| (("Enter", Key::Enter), text!(key_join), Hue::Green)),
            can_start(view).then(|| (("g", Key::Char('g')), text!(key_start_now), Hue::Blue)),
        ];
        let has_buttons = buttons.iter().any(Option::is_some);
        let lines: usize =
            parts.iter().map(|(text, _)| wrapped(&canvas.words(text), width).len()).sum();
        let banner = top(
            area,
            lines
                + usize::from(has_buttons) * (1 + gap)
                + usize::from(has_buttons || area.height >= 24) * 2 * gap,
        );
        canvas.paint(banner, Ground::Raised);
        let inside = centred(banner, width.into(), lines + usize::from(has_buttons) * (1 + gap));
        let rest =
            parts.iter().fold(inside, |rest, (text, ink)| canvas.paragraph(rest, text, *ink));
        buttons.into_iter().flatten().try_fold(below(rest, gap), |rest, (key, does, hue)| {
            canvas.button(rest, key, &does, hue)
        });

        let mut rest = below(area, usize::from(banner.height) + gap);
        if !view.podium().is_empty()
            && usize::from(rest.width) >= 3 * STEP_WIDTH
            && usize::from(rest.height) >= PODIUM_HEIGHT + 6
        {
            draw_podium(canvas, top(rest, PODIUM_HEIGHT), view.podium());
            rest = below(rest, PODIUM_HEIGHT + gap);
        }
        let inside = canvas.panel(rest);
        self.rows.draw(canvas, inside, 0, !view.can_join(client.now) || !self.rows.is_at_top());
    }

    fn on_key(&mut self, key: Key, client: &ClientView<'_>) -> Option<Effect> {
        match (key, direction(key), self.view.as_deref()) {
            (Key::Escape | Key::Char('q'), ..) => Some(Effect::Back),
            (Key::Enter, _, Some(view)) if view.can_join(client.now) && self.rows.is_at_top() => {
                Some(Effect::run(TournamentCommand::Join(self.id)))
            }
            (Key::Enter | Key::Char(' '), ..) => self.rows.activate(Direction::Right),
            (Key::Char('g'), _, Some(view)) if can_start(view) => {
                Some(Effect::run(TournamentCommand::Start(self.id)))
            }
            (Key::Char('m'), _, Some(view)) => Some(menu(view, client)),
            (_, Some(way @ (Direction::Up | Direction::Down)), _) => {
                self.rows.step(way);
                None
            }
            _ => None,
        }
    }

    fn on_item(&mut self, item: usize, _client: &ClientView<'_>) -> Option<Effect> {
        self.rows.choose(item)
    }

    fn next_change(&self, client: &ClientView<'_>) -> Option<Duration> {
        let left = self.view.as_ref()?.next_time()?.since(client.now).as_millis() as u64;
        (left > 0)
            .then(|| Duration::from_millis(1 + left % if left < 3_660_000 { 1000 } else { 60_000 }))
    }
}
