//! The layout that every screen with a board shares: the board, a panel beside it, and room for words.

use ratatui_core::layout::{Margin, Rect};
use unicode_width::UnicodeWidthStr;

use crate::frontend::tui::boards::{BoardWidget, Scale, Scene};
use crate::frontend::tui::canvas::{Canvas, Wording, after, below, centred, left, row};
use crate::frontend::tui::theme::{Hue, Ink};
use crate::grid::Size;
use crate::terminal::wrapped;
use crate::text::Text;

const GAP: usize = 2;
const ROOMY_PANEL: usize = 28;
const WIDEST_PANEL: usize = 40;
/// Enough for sentences, where the board leaves no rows for them.
const SLIM_PANEL: usize = 17;
/// Enough for figures alone, with the sentences under the board.
const FIGURES_PANEL: usize = 13;
const WORDS_HEIGHT: usize = 3;
const LEAST_PANEL_HEIGHT: usize = 19;

pub(super) struct BoardLayout {
    pub(super) panel: Rect,
    /// Set where the panel is too narrow for sentences.
    pub(super) words: Option<Rect>,
}

struct Plan {
    scale: Scale,
    board: Size,
    has_words_below: bool,
}

/// The largest scale that fits, with the roomiest panel that it leaves.
fn plan(extents: &[(Scale, Size)], area: Rect) -> Option<Plan> {
    let room = |panel: usize, has_words_below: bool| {
        let beside = panel + GAP;
        Size::new(
            usize::from(area.width).saturating_sub(beside),
            usize::from(area.height).saturating_sub(if has_words_below { WORDS_HEIGHT } else { 0 }),
        )
    };
    let fitting = extents.iter().find_map(|&(scale, board)| {
        let fits = |&(panel, below): &(usize, bool)| {
            board.width() <= room(panel, below).width()
                && board.height() <= room(panel, below).height()
        };
        let (_, has_words_below) =
            [(ROOMY_PANEL, false), (FIGURES_PANEL, true), (SLIM_PANEL, false)]
                .into_iter()
                .find(fits)?;
        Some(Plan { scale, board, has_words_below })
    });
    fitting.or_else(|| {
        let (&(scale, board), most) = (extents.last()?, room(FIGURES_PANEL, true));
        Some(Plan {
            scale,
            board: Size::new(board.width().min(most.width()), board.height().min(most.height())),
            has_words_below: true,
        })
    })
}

impl BoardLayout {
    /// Draws the board, and returns the room around it.
    pub(super) fn set(
        canvas: &mut Canvas<'_>,
        area: Rect,
        board: &mut dyn BoardWidget,
        scene: &Scene<'_>,
    ) -> Self {
        let area = area.inner(Margin::new(1, 0));
        let Some(Plan { scale, board: extent, has_words_below }) =
            plan(&board.extents(scene.position), area)
        else {
            return Self { panel: area, words: None };
        };

        let height = if has_words_below {
            extent.height() + WORDS_HEIGHT
        } else {
            extent.height().max(LEAST_PANEL_HEIGHT)
        };
        // An odd spare row goes on top, between the header and the board's labels.
        let area = below(area, usize::from(usize::from(area.height) > height));
        let block = centred(
            area,
            extent.width() + GAP + if has_words_below { ROOMY_PANEL } else { WIDEST_PANEL },
            height,
        );

        let rows =
            if has_words_below { Rect { height: extent.height() as u16, ..block } } else { block };
        board.draw(
            canvas,
            centred(left(rows, extent.width()), extent.width(), extent.height()),
            scale,
            scene,
        );
        let words = has_words_below
            .then(|| below(Rect { height: area.bottom() - block.y, ..block }, extent.height()));
        Self { panel: below(after(rows, extent.width() + GAP), 1), words }
    }

    /// Writes figures, each at the right of its label, and a blank row after them.
    pub(super) fn figures(
        &mut self,
        canvas: &mut Canvas<'_>,
        figures: impl IntoIterator<Item = (Text, Text)>,
    ) {
        let before = self.panel;
        for (label, value) in figures {
            let (label, value) = (canvas.words(&label), canvas.words(&value));
            let line = left(row(self.panel, 0), 22);
            let is_stacked = label.width() + 1 + value.width() > line.width.into();
            canvas.text(line, label, Ink::DIM);
            canvas.text_right(left(row(self.panel, is_stacked.into()), 22), &value, Ink::Strong);
            self.panel = below(self.panel, 1 + usize::from(is_stacked));
        }
        self.panel = below(self.panel, usize::from(self.panel != before));
    }

    /// Announces a win, on a banner as large as there is room for.
    pub(super) fn celebrate(&mut self, canvas: &mut Canvas<'_>, text: &Text) {
        let (ink, text) = (Ink::Fill(Hue::Green), format!("★ {} ★", canvas.words(text)));
        let (area, padding) =
            self.words.map_or((self.panel, 1), |words| (left(words, text.width() + 2), 0));
        let lines = wrapped(&text, area.width.saturating_sub(2));
        let banner = Rect { height: area.height.min((lines.len() + 2 * padding) as u16), ..area };
        canvas.fill(banner, ' ', ink);
        for (index, line) in lines.iter().enumerate() {
            canvas.text(centred(row(banner, padding + index), line.width(), 1), line, ink);
        }
        let room = self.words.as_mut().unwrap_or(&mut self.panel);
        *room = below(*room, usize::from(banner.height) + padding);
    }

    /// Writes a paragraph wherever sentences go.
    pub(super) fn say(&mut self, canvas: &mut Canvas<'_>, text: impl Wording, ink: Ink) {
        let text = text.words(canvas.language);
        match &mut self.words {
            _ if text.is_empty() => {}
            Some(words) => *words = canvas.paged(*words, &text, ink),
            None => {
                let rest = canvas.paged(self.panel, &text, ink);
                self.panel = below(rest, usize::from(rest != self.panel));
            }
        }
    }
}
