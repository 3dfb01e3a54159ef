//! The analysis board: moves for both sides, with the engine's best lines and a graph of the game.

use ratatui_core::layout::Rect;

use super::layout::{BoardLayout, ROWS_FOR_WORDS};
use crate::api::{ClientView, Command, Update};
use crate::frontend::tui::boards::{BoardAction, BoardWidget, Overlay, Scene, board_for};
use crate::frontend::tui::canvas::{Canvas, after, row};
use crate::frontend::tui::effect::Effect;
use crate::frontend::tui::screen::{Binding, Screen, Toast, bind, minor};
use crate::frontend::tui::theme::{Ground, Hue, Ink};
use crate::game::inarow::{Analysis, Board, GOMOKU, Move, Point, Question, Rule};
use crate::game::{Game, Note, Refusal, Side, Tone};
use crate::grid::Pos;
use crate::terminal::{Button, Key};
use crate::text::{Separator, Text, ToText, text};

const MOST_GRAPH_ROWS: usize = 5;

pub(in crate::frontend::tui) struct AnalysisScreen {
    board: Box<dyn BoardWidget>,
    /// The game as it was opened, to come back to.
    original: Board,
    /// The line on the board, and how far along it.
    question: Question,
    position: Board,
    answer: Option<Box<Analysis>>,
    /// X's chance in percent at each point of the line, as far as it is known.
    graph: Vec<u8>,
    graph_area: Rect,
}

impl AnalysisScreen {
    pub(in crate::frontend::tui) fn new(question: Question) -> Option<Self> {
        let position = question.position().ok()?;
        Some(Self {
            board: board_for(&position)?,
            original: question.game.clone(),
            question,
            position,
            answer: None,
            graph: Vec::new(),
            graph_area: Rect::ZERO,
        })
    }

    /// Goes to the position that has just been asked about.
    pub(in crate::frontend::tui) fn show(&mut self, question: Question) {
        let Ok(position) = question.position() else { return };
        if position.size() != self.position.size() {
            return Self::new(question).into_iter().for_each(|screen| *self = screen);
        }
        self.graph.truncate(self.shared_points(&question.game));
        (self.question, self.position, self.answer) = (question, position, None);
    }

    /// How many points of the graph hold for this line too.
    fn shared_points(&self, game: &Board) -> usize {
        let (own, other) = (self.question.game.moves(), game.moves());
        let same = own.iter().zip(&other).take_while(|(own, other)| own == other).count();
        if game.rule() == self.position.rule() { self.graph.len().min(same + 1) } else { 0 }
    }

    fn ask(&self, game: Board, stones: usize) -> Command {
        // The answer itself gives the point of its own position.
        let (known, points) = (self.shared_points(&game), game.moves().len() + 1);
        let wants_graph = known < points && !(known == stones && known + 1 == points);
        Command::Analyse(Question { game, stones, wants_graph }.into())
    }

    fn go_to(&self, stones: usize) -> Option<Effect> {
        let game = &self.question.game;
        let stones = stones.clamp(game.stones() - game.moves().len(), game.stones());
        (stones != self.position.stones()).then(|| Effect::Run(self.ask(game.clone(), stones)))
    }

    /// A move that leaves the line begins another.
    fn play(&self, pos: Pos) -> Effect {
        let (mut next, stones) = (self.position.clone(), self.position.stones());
        Effect::try_run(next.place(pos).map(|()| {
            let is_on_line = self.question.game.moves().get(stones) == Some(&pos);
            self.ask(if is_on_line { self.question.game.clone() } else { next }, stones + 1)
        }))
    }

    fn has_left_the_game(&self) -> bool {
        let (line, game) = (&self.question.game, &self.original);
        game.stones() > 0 && (line.stones() != game.stones() || line.moves() != game.moves())
    }

    /// To where the line left the game.
    fn back_to_game(&self) -> Command {
        let (line, game) = (self.position.moves(), self.original.moves());
        let same = line.iter().zip(&game).take_while(|(own, other)| own == other).count();
        self.ask(self.original.clone(), if game.is_empty() { self.original.stones() } else { same })
    }

    fn next_rule(&self) -> Result<Command, Refusal> {
        let (game, rules) = (&self.question.game, Rule::ALL.into_iter().cycle());
        let mut others =
            rules.skip_while(|&rule| rule != game.rule()).skip(1).take(Rule::ALL.len() - 1);
        let first = others.next().map_or(Ok(game.clone()), |rule| game.under(rule));
        let next =
            first.or_else(|refusal| others.find_map(|rule| game.under(rule).ok()).ok_or(refusal));
        Ok(self.ask(next?, self.position.stones()))
    }

    fn on_board(&self, action: Option<BoardAction>) -> Option<Effect> {
        match action? {
            BoardAction::Play(chosen) => match chosen.typed().ok()? {
                Move::Stone(pos) => Some(self.play(pos)),
                _ => None,
            },
            _ => None,
        }
    }

    /// The best moves by rank, unless the board shows a forced win.
    fn marks(&self) -> Note {
        let answer = self.answer.iter().filter(|answer| answer.forced_win.is_empty());
        let best = answer.flat_map(|answer| &answer.variations).zip(1..);
        best.fold(Note::default(), |note, (variation, rank)| {
            note.label(Tone::Good, variation.moves[0], rank)
        })
    }

    fn draw_variations(
        &self,
        canvas: &mut Canvas<'_>,
        layout: &mut BoardLayout,
        answer: &Analysis,
    ) {
        let (area, size) = (layout.panel, self.position.size());
        // Each line gets a row of its own where there is room.
        let pitch =
            if usize::from(area.height) >= 2 * answer.variations.len() + 4 && area.width < 48 {
                2
            } else {
                1
            };
        for (rank, variation) in answer.variations.iter().enumerate() {
            let mut points = variation.moves.iter().map(|&pos| Point::of(pos, size).to_string());
            let line = row(area, pitch * rank);
            canvas.text(line, (rank + 1).to_string(), Ink::Bold(Hue::Green));
            canvas.text(after(line, 2), points.next().unwrap_or_default(), Ink::Strong);
            let rest = canvas.text(after(line, 6), variation.outlook.to_text(), Ink::Plain);
            let mut rest = if pitch == 2 { after(row(area, pitch * rank + 1), 1) } else { rest };
            for point in points {
                if point.len() + 1 > rest.width.into() {
                    break;
                }
                rest = canvas.text(after(rest, 1), point, Ink::DIM);
            }
        }
        layout.pass(pitch * answer.variations.len());
    }

    /// The point of the graph that a column shows.
    fn point_at(&self, column: usize, width: usize) -> usize {
        let points = self.question.game.moves().len() + 1;
        if points > width {
            column * (points - 1) / (width - 1).max(1)
        } else {
            column * points / width
        }
    }

    fn draw_graph(&mut self, canvas: &mut Canvas<'_>, layout: &mut BoardLayout) {
        const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
        let (panel, width) = (layout.panel, usize::from(layout.panel.width));
        let rows = usize::from(panel.height).saturating_sub(1).min(MOST_GRAPH_ROWS);
        self.graph_area = Rect::ZERO;
        if rows == 0 || self.graph.len() < 2 || canvas.paging.has_more() {
            return;
        }
        let here = self.position.stones();
        let chance = self.graph.get(here).map(|percent| format!("{percent}%"));
        let label = canvas.text_right(row(panel, 0), chance.unwrap_or_default(), Ink::Strong);
        if canvas.remark(label, &text!(analysis_graph, side = Side::X), Ink::DIM) == label {
            canvas.remark(label, &Side::X.to_text(), Ink::DIM);
        }
        self.graph_area = Rect { y: panel.y + 1, height: rows as u16, ..panel };
        canvas.paint(self.graph_area, Ground::Raised);
        let nearest = (0..width)
            .map(|column| self.point_at(column, width))
            .min_by_key(|point| point.abs_diff(here));
        for column in 0..width {
            let point = self.point_at(column, width);
            let Some(&percent) = self.graph.get(point) else { continue };
            let eighths = (usize::from(percent) * rows * 8 / 100).max(1);
            let ink = Ink::Text(if Some(point) == nearest { Hue::Amber } else { Hue::Blue });
            for level in 0..rows {
                let symbol = EIGHTHS[eighths.saturating_sub(8 * level).min(8)];
                canvas.put(
                    panel.x + column as u16,
                    self.graph_area.bottom() - 1 - level as u16,
                    symbol,
                    ink,
                );
            }
        }
        layout.pass(rows + 1);
    }
}

impl Screen for AnalysisScreen {
    fn title(&self, _client: &ClientView<'_>) -> Text {
        text!(analysis)
    }

    fn subtitle(&self, _client: &ClientView<'_>) -> Text {
        let (ply, moves) = (self.position.stones(), self.question.game.stones());
        Separator::Dot
            .join([GOMOKU.info().name_of(self.position.rule().name()), text!(move_of, ply, moves)])
    }

    fn about(&self, _client: &ClientView<'_>) -> Text {
        text!(about_analysis)
    }

    fn bindings(&self, _client: &ClientView<'_>) -> Vec<Binding> {
        let mut bindings = vec![
            minor("←↑↓→", text!(key_move)),
            bind("Enter", text!(key_place)),
            bind("< >", text!(key_step)),
            bind("1 2 3", text!(key_play_it)),
        ];
        bindings.extend(self.has_left_the_game().then(|| bind("g", text!(key_back_to_game))));
        bindings.extend([bind("r", text!(key_rule)), minor("Home End", text!(key_start_and_end))]);
        bindings.extend(self.board.view_binding(&self.position));
        bindings.push(bind("q", text!(key_back)));
        bindings
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        _client: &ClientView<'_>,
        toast: &mut Option<&Toast>,
    ) {
        let overlay = Overlay::of(&self.marks());
        let line = self.answer.as_ref().map_or(&[][..], |answer| &answer.forced_win);
        let scene = Scene { shows_cursor: true, line, ..Scene::of(&self.position, &overlay) };
        let mut layout = BoardLayout::set(canvas, area, &mut *self.board, &scene, ROWS_FOR_WORDS);
        if let Some(toast) = toast.take_if(|toast| toast.ink == Ink::ERROR) {
            layout.say(canvas, &toast.text, toast.ink);
        }
        match &self.answer {
            Some(answer) => {
                layout.heading(canvas, &answer.summary());
                self.draw_variations(canvas, &mut layout, answer);
            }
            None => {
                layout.heading(canvas, &text!(analysing));
                // The graph stays where it will be.
                layout.pass(if layout.panel.height >= 10 && layout.panel.width < 48 {
                    6
                } else {
                    3
                });
            }
        }
        self.draw_graph(canvas, &mut layout);
        if self.question.game.stones() == 0 {
            layout.add(canvas, &text!(analysis_first_steps), Ink::Text(Hue::Amber));
        }
    }

    fn on_key(&mut self, key: Key, _client: &ClientView<'_>) -> Option<Effect> {
        let stones = self.position.stones();
        match key {
            Key::Escape | Key::Char('q') => Some(Effect::Back),
            Key::Backspace | Key::Char('<' | ',' | 'u') => self.go_to(stones.saturating_sub(1)),
            Key::Char('>' | '.') => self.go_to(stones + 1),
            Key::Home => self.go_to(0),
            Key::End => self.go_to(usize::MAX),
            Key::Char('g') => self.has_left_the_game().then(|| Effect::Run(self.back_to_game())),
            Key::Char('r') => Some(Effect::try_run(self.next_rule())),
            Key::Char(digit @ '1'..='3') => {
                let pos =
                    self.answer.as_ref()?.variations.get(digit as usize - '1' as usize)?.moves[0];
                self.board.set_cursor(pos);
                Some(self.play(pos))
            }
            _ if self.board.on_view_key(&self.position, key) => None,
            _ => {
                let action = self.board.on_key(&self.position, key);
                self.on_board(action)
            }
        }
    }

    fn on_click(
        &mut self,
        button: Button,
        x: u16,
        y: u16,
        _client: &ClientView<'_>,
    ) -> Option<Effect> {
        if self.graph_area.contains((x, y).into()) {
            return self.go_to(
                self.point_at((x - self.graph_area.x).into(), self.graph_area.width.into()),
            );
        }
        let action = self.board.on_click(&self.position, button, x, y);
        self.on_board(action)
    }

    fn on_paste(&mut self, text: &str, _client: &ClientView<'_>) -> Option<Effect> {
        let effect = Effect::analyse(text, self.position.rule());
        if let Effect::Run(Command::Analyse(question)) = &effect {
            self.original = question.game.clone();
        }
        Some(effect)
    }

    fn on_advice(&mut self, advice: Update, _client: &ClientView<'_>) {
        let Update::Analysis(answer) = advice else { return };
        // Points that are known may come from longer searches.
        self.graph.extend(answer.graph.iter().skip(self.graph.len()));
        let here = self.position.stones();
        if here <= self.graph.len() {
            self.graph.resize(self.graph.len().max(here + 1), 0);
            self.graph[here] = answer.chance_of_x();
        }
        self.answer = Some(answer);
    }
}
