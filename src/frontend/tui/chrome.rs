//! What surrounds every screen: the header, the footer, and the line between for news.

use std::borrow::Cow;

use ratatui_core::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, ClickTarget, after, centred, left, row};
use super::effect::Effect;
use super::screen::{Binding, Toast, bind};
use super::theme::{Ground, Hue, Ink};
use crate::api::{ClientView, Command, JoinTarget, OfferCommand, OpenCommand};
use crate::terminal::{Key, wrapped};
use crate::text::{Language, Separator, Text, text};

const LEAST_WIDTH: u16 = 44;
const LEAST_HEIGHT: u16 = 16;
const NARROW: usize = 80;
const MAX_NEWS_LINES: usize = 8;

/// Something that waits for `y` or `n`. No screen uses those two, so it never takes a key from a game.
pub(super) struct Question {
    text: Text,
    pub(super) yes: Option<(Binding, Effect)>,
    pub(super) no: (Binding, Effect),
}

pub(super) fn question(client: &ClientView<'_>) -> Option<Question> {
    let (accept, decline) = (bind("y", text!(key_accept)), bind("n", text!(key_decline)));
    if let Some(text) = client.game.and_then(|game| game.question()) {
        let answer = |accepts| Effect::Run(Command::Answer { from: None, accepts });
        return Some(Question {
            text,
            yes: Some((accept, answer(true))),
            no: (decline, answer(false)),
        });
    }
    // The oldest challenge comes first, so that a new one cannot take a key meant for another.
    // The player's own slow offers may wait for days, and are in the lobby's list instead.
    let offers: Vec<_> =
        client.offers.iter().filter(|offer| !(offer.is_seated && offer.is_slow())).collect();
    let challenge =
        offers.iter().filter(|offer| !offer.is_seated).min_by_key(|offer| offer.created);
    let offer = challenge.or(offers.iter().max_by_key(|offer| (offer.joined, offer.created)))?;
    let text = match offers.len() {
        1 => offer.sentence(),
        n => text!(labelled, label = text!(first_of, n), value = offer.sentence()),
    };
    let (yes, no) = match offer.is_seated {
        false => {
            (Some((accept, Effect::run(OfferCommand::Join(JoinTarget::Match(offer.id))))), decline)
        }
        true => (
            match offer.meanwhile().filter(|_| client.game.is_none()) {
                Some((_, command @ OpenCommand::Ghost(_))) => {
                    Some((bind("y", text!(key_ghost_meanwhile)), Effect::run(command)))
                }
                Some((_, command)) => {
                    Some((bind("y", text!(key_computer_meanwhile)), Effect::run(command)))
                }
                None => offer.can_start().then(|| {
                    (bind("y", text!(key_start)), Effect::run(OfferCommand::StartRace(offer.id)))
                }),
            },
            bind("n", if offer.is_host { text!(key_cancel) } else { text!(key_leave) }),
        ),
    };
    Some(Question { text, yes, no: (no, Effect::run(OfferCommand::Withdraw(offer.id))) })
}

/// The room for the screen itself, or `None` after saying that there is too little.
pub(super) fn body(canvas: &mut Canvas<'_>) -> Option<Rect> {
    let all = canvas.area();
    if all.width >= LEAST_WIDTH && all.height >= LEAST_HEIGHT {
        return Some(Rect::new(0, 1, all.width, all.height - 3));
    }
    let text = text!(
        window_too_small,
        width = usize::from(LEAST_WIDTH),
        height = usize::from(LEAST_HEIGHT)
    );
    let text = canvas.words(&text);
    canvas.paragraph(
        centred(all, text.width(), wrapped(&text, all.width).len()),
        &text,
        Ink::Plain,
    );
    None
}

/// Where room is short the hall's name gives way, and then the first parts of the subtitle.
pub(super) fn header(canvas: &mut Canvas<'_>, title: &Text, subtitle: &Text, unread: usize) {
    let (mut line, title) = (row(canvas.area(), 0), &*canvas.words(title));
    bar(canvas, line);
    if unread > 0 {
        let mark = format!(" {} ", canvas.words(&text!(unread, n = unread)));
        line = canvas.text_right(line, mark, Ink::Fill(Hue::Purple));
    }
    let room = usize::from(line.width).saturating_sub(title.width() + 7);
    let (mut words, mut parts) = (canvas.words(subtitle), subtitle.parts());
    while words.width() > room && parts.len() > 1 {
        parts = &parts[1..];
        words = canvas.words(&Separator::Dot.join(parts)).into_owned().into();
    }
    let mut rest = canvas.text(after(line, 1), " ", Ink::Plain);
    if title.is_empty() || words.width() + "gridhall · ".width() <= room {
        rest = canvas.spans(
            rest,
            &[("gridhall ", Ink::ACCENT), (if title.is_empty() { "" } else { "· " }, Ink::DIM)],
        );
    }
    if !title.is_empty() {
        rest = canvas.spans(rest, &[(title, Ink::Strong), (" ", Ink::Plain)]);
    }
    if !words.is_empty() && (unread == 0 || words.width() <= room) {
        canvas.text_right(
            left(after(rest, 1), usize::from(rest.width).saturating_sub(2)),
            format!(" {words} "),
            Ink::DIM,
        );
    }
}

/// Takes the header's place.
pub(super) fn alarm(canvas: &mut Canvas<'_>, text: Text) {
    let (line, ink) = (row(canvas.area(), 0), Ink::Fill(Hue::Red));
    canvas.fill(line, ' ', ink);
    canvas.text(after(line, 1), text, ink);
}

/// A binding in the reader's words.
struct KeyHint<'a> {
    keys: Cow<'a, str>,
    does: Cow<'a, str>,
    key: Option<Key>,
    width: usize,
}

impl<'a> KeyHint<'a> {
    fn new(binding: &'a Binding, language: Language) -> Self {
        let keys = match binding.label() {
            Text::Literal(keys) => keys,
            label => label.in_language(language).into_owned().into(),
        };
        let does = binding.does.in_language(language);
        Self { width: keys.width() + 1 + does.width(), keys, does, key: binding.key() }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, inks: [Ink; 2]) -> Rect {
        if let Some(key) = self.key {
            canvas.clickable(left(area, self.width), ClickTarget::Key(key));
        }
        canvas.spans(area, &[(&self.keys, inks[0]), (" ", inks[1]), (&self.does, inks[1])])
    }
}

/// A painted bar, or a rule where nothing is painted.
fn bar(canvas: &mut Canvas<'_>, line: Rect) {
    if canvas.theme.is_painted() {
        canvas.paint(line, Ground::Panel)
    } else {
        canvas.fill(line, '─', Ink::DIM)
    }
}

/// A toast or a question, over that line.
pub(super) fn news_line(
    canvas: &mut Canvas<'_>,
    toast: Option<&Toast>,
    question: Option<Question>,
    can_answer: bool,
) {
    let line = row(canvas.area(), usize::from(canvas.area().height) - 2);
    match (toast, question) {
        (Some(toast), _) => {
            let text = canvas.words(&toast.text);
            for (above, text) in
                wrapped(&text, line.width - 4).iter().take(MAX_NEWS_LINES).rev().enumerate()
            {
                let line = Rect { y: line.y - above as u16, ..line };
                canvas.paint(line, Ground::Raised);
                canvas.click_targets.retain(|(target, _)| !target.intersects(line));
                canvas.text(after(line, 1), format!(" {text} "), toast.ink);
            }
        }
        (None, Some(question)) => {
            let ink = Ink::Fill(if question.yes.is_some() { Hue::Green } else { Hue::Grey });
            let answers: Vec<KeyHint<'_>> = question
                .yes
                .iter()
                .chain([&question.no])
                .filter(|_| can_answer)
                .map(|(binding, _)| KeyHint::new(binding, canvas.language))
                .collect();
            let room = usize::from(line.width)
                - answers.iter().map(|answer| answer.width + 2).sum::<usize>()
                - 1;
            // Nobody should accept terms that are cut off, so these cover the footer, and more if need be.
            let text = canvas.words(&question.text);
            let mut lines = match question.yes {
                // The keys then have the last line to themselves.
                Some(_) if can_answer && text.width() >= room => {
                    [wrapped(&text, line.width - 2), vec!["".into()]].concat()
                }
                None if text.width() >= room => {
                    vec![canvas.words(&text!(waiting_for_players)).into_owned().into()]
                }
                _ => vec![text.clone()],
            };
            lines.truncate(MAX_NEWS_LINES);
            let top = usize::from(canvas.area().height) - lines.len().max(2);
            let (keys, width) = match lines.len() {
                1 => (line, room),
                rows => (row(canvas.area(), top + rows - 1), line.width.into()),
            };
            for (place, text) in (top..).zip(&lines) {
                let line = row(canvas.area(), place);
                canvas.click_targets.retain(|(target, _)| !target.intersects(line));
                canvas.fill(line, ' ', ink);
                canvas.text(after(left(line, width), 1), text, ink);
            }
            answers.into_iter().fold(after(keys, room), |rest, answer| {
                answer.draw(canvas, after(rest, 2), [ink; 2])
            });
        }
        (None, None) => {}
    }
}

/// As many of the keys as fit, and always the last two, which are help and the way out.
///
/// In a narrow window, more go on the line above, after the key that reads on if there is one.
pub(super) fn footer(canvas: &mut Canvas<'_>, bindings: &[Binding], next_page: Option<&Binding>) {
    let [above, line] =
        [2, 1].map(|rows| row(canvas.area(), usize::from(canvas.area().height) - rows));
    let (language, room) = (canvas.language, usize::from(line.width));
    let mut hints: Vec<_> = bindings
        .iter()
        .filter(|binding| !binding.is_minor)
        .map(|binding| KeyHint::new(binding, language))
        .collect();
    let total = |hints: &[KeyHint<'_>], gap: usize| {
        hints.iter().map(|hint| hint.width + gap).sum::<usize>().saturating_sub(gap)
    };
    let (mut spilt, mut moving) = (Vec::new(), Vec::new());
    while hints.len() > 2 && total(&hints, 2) >= room {
        // Everybody tries the arrows, so in a narrow window they go first.
        let arrows =
            hints.iter().position(|hint| ["←↑↓→", "↑↓"].contains(&&*hint.keys) && room < NARROW);
        match arrows {
            Some(arrows) => moving.push(hints.remove(arrows)),
            None => spilt.insert(0, hints.remove(hints.len() - 3)),
        }
    }
    spilt.extend(moving);
    let next_page = next_page.map(|binding| KeyHint::new(binding, language));
    let reserved = next_page.as_ref().map_or(0, |hint| hint.width + 3);
    while !spilt.is_empty() && (room >= NARROW || total(&spilt, 2) + reserved >= room) {
        spilt.pop();
    }
    canvas.paint(line, Ground::Panel);
    match spilt.is_empty() {
        true if canvas.theme.is_painted() => {}
        true => bar(canvas, above),
        false => canvas.paint(above, Ground::Panel),
    }
    for (hints, line) in [(hints, line), (spilt, above)] {
        let gap = if total(&hints, 3) + reserved < room { 3 } else { 2 };
        hints.iter().fold(after(line, 1), |rest, hint| {
            after(hint.draw(canvas, rest, [Ink::ACCENT, Ink::DIM]), gap)
        });
    }
    if let Some(hint) = next_page {
        let (place, ink) = (after(above, room - hint.width - 2), Ink::Fill(Hue::Amber));
        canvas.fill(place, ' ', ink);
        hint.draw(canvas, after(place, 1), [ink; 2]);
    }
}
