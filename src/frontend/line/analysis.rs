//! `analyse` and `export`: their arguments, and an analysis as text.

use super::arguments::{Request, hall};
use super::board;
use crate::api::{ClientView, Command, Error, MatchId, chart_between};
use crate::game::inarow::formats::{RecordFormat, read_pasted};
use crate::game::inarow::{Analysis, Board, Point, Question, Rule};
use crate::game::{Note, Rules, Side, TextLayout, Tone, refuse};
use crate::grid::{Pos, Size};
use crate::text::{Separator, Text, plain, quoted, split_word, text};

/// A rule and a size, and then a record. With none of them, the open match if it is over.
pub(super) fn analyse(words: &str, client: &ClientView<'_>) -> Result<Request, Error> {
    let question = match (client.game, plain(words).parse::<usize>()) {
        (_, Ok(stones)) => {
            let game = client.current()?.for_analysis()?.clone();
            Question { stones, ..Question::at_the_end(game) }
        }
        (Some(game), _) if words.is_empty() => Question::at_the_end(game.for_analysis()?.clone()),
        _ => Question::at_the_end(typed_game(words)?),
    };
    hall(Command::Analyse(question.into()))
}

fn typed_game(mut words: &str) -> Result<Board, Error> {
    let (mut rule, mut size) = (Rule::Freestyle, None);
    loop {
        let (word, rest) = split_word(words);
        match (Rule::named(&word), Size::parse(&word)) {
            (Some(named), _) => rule = named,
            (_, Some(named)) => size = Some(named),
            _ if word == "gomoku" => {}
            _ => return Ok(read_pasted(words, rule, size)?),
        }
        words = rest;
    }
}

pub(super) fn export(words: &str, _: &ClientView<'_>) -> Result<Request, Error> {
    let (mut id, mut format) = (None, None);
    for word in words.split_whitespace() {
        match (RecordFormat::named(word), MatchId::parse(word)) {
            (Some(named), _) if format.is_none() => format = Some(named),
            (None, Some(named)) if id.is_none() => id = Some(named),
            _ => refuse!(bad_export, typed = quoted(word)),
        }
    }
    hall(Command::Export(id, format.unwrap_or(RecordFormat::Sgf)))
}

pub(super) fn text(analysis: &Analysis) -> Text {
    let position = &analysis.board;
    let points = |moves: &[Pos]| {
        Separator::Space.join(moves.iter().map(|&pos| Point::of(pos, position.size()).to_string()))
    };
    let mut marks = Note::of_forbidden(position.forbidden().unwrap_or_default());
    for (index, &pos) in analysis.forced_win.iter().enumerate() {
        marks = marks.label(Tone::Good, pos, index + 1);
    }
    let mut lines = vec![board::draw(TextLayout::Lettered, &position.rows(), &marks.marks).into()];
    let labelled = |label: Text, value: Text| text!(labelled, label, value);
    lines.extend(
        (position.stones() > 0).then(|| labelled(text!(analysis_moves), points(&position.moves()))),
    );
    let graph = chart_between(analysis.graph.iter().copied().map(f64::from), 0.0, 100.0);
    lines.extend(
        (analysis.graph.len() > 1).then(|| labelled(text!(analysis_graph, side = Side::X), graph)),
    );
    lines.push(analysis.summary());
    for (rank, variation) in analysis.variations.iter().enumerate() {
        lines.push(text!(
            analysis_variation,
            rank = rank + 1,
            outlook = variation.outlook,
            moves = points(&variation.moves)
        ));
    }
    Separator::Line.join(lines)
}
