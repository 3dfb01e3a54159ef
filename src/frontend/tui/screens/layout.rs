//! Where a board and its panel go: side by side, or one above the other in a narrow window.

use ratatui_core::layout::{Margin, Rect};
use unicode_width::UnicodeWidthStr;

use crate::frontend::tui::boards::{BoardWidget, Scale, Scene};
use crate::frontend::tui::canvas::{Canvas, Wording, after, below, centred, left, row, top};
use crate::frontend::tui::theme::{Ground, Hue, Ink};
use crate::grid::Size;
use crate::terminal::{Key, wrapped};
use crate::text::{Separator, Text, text};

const GAP: usize = 2;
const ROOMY_PANEL: usize = 26;
const WIDEST_PANEL: usize = 40;
const SLIM_PANEL: usize = 15;
const LEAST_PANEL_HEIGHT: usize = 17;
/// Below a board: the least room for words, the room that centring allows for, and their width.
const LEAST_WORDS: usize = 2;
const USUAL_WORDS: usize = 8;
const WORDS_WIDTH: usize = 60;
/// In place of the players' rows, where there is much to read.
pub(super) const ROWS_FOR_WORDS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct BoardLayout {
    /// What is still free of the panel.
    pub(super) panel: Rect,
    /// The row for figures above the board, where the panel is below it.
    strip: Option<Rect>,
    /// The rows between paragraphs.
    gap: usize,
}

struct Plan {
    scale: Scale,
    board: Size,
    is_stacked: bool,
}

/// The largest scale that fits, or else the smallest, scrolling. It depends on nothing that play changes.
fn plan(extents: &[(Scale, Size)], area: Rect, bars: usize) -> Option<Plan> {
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let beside = |panel: usize| (Size::new(width.saturating_sub(panel + GAP), height), false);
    let stacked = (Size::new(width, height.saturating_sub(1 + bars + LEAST_WORDS)), true);
    let fitting = extents.iter().find_map(|&(scale, board)| {
        let fits = |(room, _): &(Size, bool)| {
            board.width() <= room.width() && board.height() <= room.height()
        };
        let (_, is_stacked) =
            [beside(ROOMY_PANEL), stacked, beside(SLIM_PANEL)].into_iter().find(fits)?;
        Some(Plan { scale, board, is_stacked })
    });
    fitting.or_else(|| {
        let &(scale, board) = extents.last()?;
        let within = |(room, is_stacked): (Size, bool)| Plan {
            scale,
            board: Size::new(board.width().min(room.width()), board.height().min(room.height())),
            is_stacked,
        };
        [beside(SLIM_PANEL), stacked].map(within).into_iter().max_by_key(|plan| plan.board.area())
    })
}

impl BoardLayout {
    pub(super) fn without_board(canvas: &mut Canvas<'_>, area: Rect) -> Self {
        Self { panel: canvas.panel(area), strip: None, gap: usize::from(area.height >= 16) }
    }

    /// Draws the board. `bars` is how many rows the players take.
    pub(super) fn set(
        canvas: &mut Canvas<'_>,
        area: Rect,
        board: &mut dyn BoardWidget,
        scene: &Scene<'_>,
        bars: usize,
    ) -> Self {
        let (area, bars) = (area.inner(Margin::new(1, 0)), bars.min(usize::from(area.height) / 3));
        let Some(Plan { scale, board: extent, is_stacked }) =
            plan(&board.extents(scene.position, canvas.theme), area, bars)
        else {
            return Self::without_board(canvas, area);
        };
        let (width, height) = (extent.width(), extent.height());
        // The line for news, below the area, is nearly always blank.
        let lowered = |height: usize| below(area, usize::from(usize::from(area.height) > height));
        if is_stacked {
            let spare = usize::from(area.height) - (1 + height + bars + LEAST_WORDS);
            let (gap, all) = (usize::from(spare >= 6), 3 + height + bars + USUAL_WORDS);
            let block =
                centred(if spare >= 2 { lowered(0) } else { area }, width.max(WORDS_WIDTH), all);
            let rest = below(Rect { height: area.bottom() - block.y, ..block }, 1 + gap);
            board.draw(
                canvas,
                centred(Rect { height: height as u16, ..rest }, width, height),
                scale,
                scene,
            );
            canvas.paint(row(block, 0), Ground::Raised);
            return Self { panel: below(rest, height + gap), strip: Some(row(block, 0)), gap: 0 };
        }
        let block =
            centred(lowered(height), width + GAP + WIDEST_PANEL, height.max(LEAST_PANEL_HEIGHT));
        board.draw(canvas, centred(left(block, width), width, height), scale, scene);
        let panel = after(block, width + GAP);
        let is_slim = usize::from(panel.width) < ROOMY_PANEL;
        Self {
            panel: if is_slim {
                below(panel, usize::from(panel.height >= 16))
            } else {
                canvas.panel(panel)
            },
            strip: None,
            gap: usize::from(panel.height >= 16),
        }
    }

    /// What has been drawn on, of the room that this had, by the time that `later` is left.
    pub(super) fn used_until(&self, later: &Self) -> [Rect; 2] {
        [
            self.strip.unwrap_or_default(),
            top(self.panel, (self.panel.height - later.panel.height).into()),
        ]
    }

    /// Ends a part of the panel that took so many rows.
    pub(super) fn pass(&mut self, rows: usize) {
        self.panel = below(self.panel, rows + if rows > 0 { self.gap } else { 0 });
    }

    /// Those that find no room of their own are returned, to be said.
    pub(super) fn figures(
        &mut self,
        canvas: &mut Canvas<'_>,
        figures: impl IntoIterator<Item = (Text, Text)>,
    ) -> Text {
        let (mut rows, mut rest) = (0, Vec::new());
        let mut strip = self.strip.map(|strip| strip.inner(Margin::new(1, 0)));
        for (label, value) in figures {
            let (name, figure) = (canvas.words(&label), canvas.words(&value));
            let width = name.width() + 1 + figure.width();
            match &mut strip {
                Some(free) if width <= free.width.into() => {
                    *free = after(
                        canvas.spans(
                            *free,
                            &[(&name, Ink::DIM), (" ", Ink::Plain), (&figure, Ink::Strong)],
                        ),
                        3,
                    );
                }
                None if width <= self.panel.width.into()
                    && rows + LEAST_WORDS + 2 < self.panel.height.into() =>
                {
                    canvas.text(row(self.panel, rows), name, Ink::DIM);
                    canvas.text_right(row(self.panel, rows), figure, Ink::Strong);
                    rows += 1;
                }
                _ => rest.push(text!(figure, label, value)),
            }
        }
        self.pass(rows);
        Separator::Comma.join(rest)
    }

    /// A result, on a ground of its own.
    pub(super) fn banner(&mut self, canvas: &mut Canvas<'_>, text: &str, hue: Hue) {
        let (lines, padding) = (wrapped(text, self.panel.width.saturating_sub(2)), self.gap);
        if lines.len() + 2 * padding + LEAST_WORDS > self.panel.height.into() {
            return self.say(canvas, text, Ink::Fill(hue));
        }
        let banner = Rect { height: (lines.len() + 2 * padding) as u16, ..self.panel };
        canvas.paint(banner, Ground::Fill(hue));
        for (index, line) in lines.iter().enumerate() {
            canvas.text(centred(row(banner, padding + index), line.width(), 1), line, Ink::Strong);
        }
        self.pass(banner.height.into());
    }

    pub(super) fn say(&mut self, canvas: &mut Canvas<'_>, text: impl Wording, ink: Ink) {
        let text = text.words(canvas);
        let rest = canvas.paged(self.panel, &text, ink);
        self.pass((self.panel.height - rest.height).into());
    }

    /// Says something that can be done without, if all of it fits.
    pub(super) fn add(&mut self, canvas: &mut Canvas<'_>, text: &Text, ink: Ink) {
        if !canvas.paging.has_more() {
            let rest = canvas.remark(self.panel, text, ink);
            self.pass((self.panel.height - rest.height).into());
        }
    }

    /// A title: above the board, where the panel is below it.
    pub(super) fn heading(&mut self, canvas: &mut Canvas<'_>, text: &Text) {
        match self.strip.take() {
            Some(strip) => _ = canvas.text(after(strip, 1), text, Ink::ACCENT),
            None => self.say(canvas, text, Ink::ACCENT),
        }
    }

    /// What to press next, if there is room after all the words.
    pub(super) fn button(&mut self, canvas: &mut Canvas<'_>, key: (&str, Key), does: &Text) {
        if !canvas.paging.has_more() && canvas.button(self.panel, key, does, Hue::Blue).is_some() {
            self.pass(1);
        }
    }
}
