//! What surrounds every screen: the header, the footer, and the line between for news.

use ratatui_core::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, ClickTarget, after, centred, left, row, wrapped};
use super::screen::{Binding, Effect, Toast, bind};
use super::theme::{Hue, Ink};
use crate::api::{ClientView, Command, JoinTarget, OfferCommand};

const LEAST_WIDTH: u16 = 44;
const LEAST_HEIGHT: u16 = 16;
const MAX_QUESTION_LINES: usize = 8;

/// Something that waits for `y` or `n`. No screen uses those two, so it never takes a key from a game.
pub(super) struct Question {
    text: String,
    pub(super) yes: Option<(Binding, Effect)>,
    pub(super) no: (Binding, Effect),
}

pub(super) fn question(client: &ClientView<'_>) -> Option<Question> {
    let (accept, decline) = (bind("y", "accept"), bind("n", "decline"));
    if let Some(text) = client.game.and_then(|game| game.question()) {
        let answer = |accepts| Effect::Run(Command::Answer { from: None, accepts });
        return Some(Question {
            text,
            yes: Some((accept, answer(true))),
            no: (decline, answer(false)),
        });
    }
    // The oldest challenge comes first, so that a new one cannot take a key meant for another.
    let offers = client.offers;
    let challenge =
        offers.iter().filter(|offer| !offer.is_seated).min_by_key(|offer| offer.created);
    let offer = challenge.or(offers.iter().max_by_key(|offer| (offer.joined, offer.created)))?;
    let place = if offers.len() > 1 { format!("1 of {}: ", offers.len()) } else { String::new() };
    let (yes, no) = match offer.is_seated {
        false => {
            (Some((accept, Effect::run(OfferCommand::Join(JoinTarget::Match(offer.id))))), decline)
        }
        true => (
            offer
                .can_start()
                .then(|| (bind("y", "start"), Effect::run(OfferCommand::StartRace(offer.id)))),
            bind("n", if offer.is_host { "cancel" } else { "leave" }),
        ),
    };
    Some(Question {
        text: place + &offer.sentence(),
        yes,
        no: (no, Effect::run(OfferCommand::Withdraw(offer.id))),
    })
}

/// The room for the screen itself, or `None` after saying that there is too little.
pub(super) fn body(canvas: &mut Canvas<'_>) -> Option<Rect> {
    let all = canvas.area();
    if all.width >= LEAST_WIDTH && all.height >= LEAST_HEIGHT {
        return Some(Rect::new(0, 1, all.width, all.height - 3));
    }
    let text = format!("gridhall needs at least {LEAST_WIDTH}x{LEAST_HEIGHT}.");
    canvas.paragraph(centred(all, text.len(), wrapped(&text, all.width).len()), &text, Ink::Plain);
    None
}

pub(super) fn header(canvas: &mut Canvas<'_>, title: &str, subtitle: &str) {
    let line = row(canvas.area(), 0);
    canvas.fill(line, '─', Ink::DIM);
    let mut rest = canvas.text(after(line, 1), " gridhall ", Ink::ACCENT);
    if !title.is_empty() {
        rest = canvas.spans(rest, &[("· ", Ink::DIM), (title, Ink::ACCENT), (" ", Ink::Plain)]);
    }
    if !subtitle.is_empty() {
        canvas.text_right(
            left(after(rest, 1), usize::from(rest.width).saturating_sub(2)),
            &format!(" {subtitle} "),
            Ink::Plain,
        );
    }
}

/// Takes the header's place.
pub(super) fn alarm(canvas: &mut Canvas<'_>, text: &str) {
    let (line, ink) = (row(canvas.area(), 0), Ink::Fill(Hue::Red));
    canvas.fill(line, ' ', ink);
    canvas.text(after(line, 1), text, ink);
}

fn width(binding: &Binding) -> usize {
    binding.keys.width() + 1 + binding.does.width()
}

fn key_hint(canvas: &mut Canvas<'_>, area: Rect, binding: Binding, inks: [Ink; 2]) -> Rect {
    if let Some(key) = binding.key() {
        canvas.clickable(left(area, width(&binding)), ClickTarget::Key(key));
    }
    canvas.spans(area, &[(binding.keys, inks[0]), (" ", inks[1]), (binding.does, inks[1])])
}

pub(super) fn news_line(
    canvas: &mut Canvas<'_>,
    toast: Option<&Toast>,
    question: Option<Question>,
    can_answer: bool,
) {
    let line = row(canvas.area(), usize::from(canvas.area().height) - 2);
    canvas.fill(line, '─', Ink::DIM);
    match (toast, question) {
        (Some(toast), _) => {
            _ = canvas.text(after(line, 1), &format!(" {} ", toast.text), toast.ink)
        }
        (None, Some(question)) => {
            let ink = Ink::Fill(if question.yes.is_some() { Hue::Green } else { Hue::Grey });
            let answers: Vec<Binding> = question
                .yes
                .iter()
                .chain([&question.no])
                .filter(|_| can_answer)
                .map(|(binding, _)| *binding)
                .collect();
            let room = usize::from(line.width)
                - answers.iter().map(|answer| width(answer) + 2).sum::<usize>()
                - 1;
            // Nobody should accept terms that are cut off, so these cover the footer, and more if need be.
            let mut lines = match question.yes {
                Some(_) if can_answer => wrapped(&question.text, room as u16 - 1),
                _ => vec![question.text.as_str().into()],
            };
            lines.truncate(MAX_QUESTION_LINES);
            let top = usize::from(canvas.area().height) - lines.len().max(2);
            for (place, text) in (top..).zip(&lines) {
                let line = row(canvas.area(), place);
                canvas.click_targets.retain(|(target, _)| !target.intersects(line));
                canvas.fill(line, ' ', ink);
                canvas.text(after(left(line, room), 1), text, ink);
            }
            answers.into_iter().fold(after(line, room), |rest, answer| {
                key_hint(canvas, after(rest, 2), answer, [ink; 2])
            });
        }
        (None, None) => {}
    }
}

/// As many of the keys as fit. The last two, which are help and the way out, always do.
pub(super) fn footer(canvas: &mut Canvas<'_>, mut bindings: Vec<Binding>) {
    let line = row(canvas.area(), usize::from(canvas.area().height) - 1);
    bindings.retain(|binding| !binding.is_minor);
    let total = |bindings: &[Binding], gap: usize| {
        bindings.iter().map(|binding| width(binding) + gap).sum::<usize>() - gap
    };
    while bindings.len() > 2 && total(&bindings, 2) >= line.width.into() {
        bindings.remove(bindings.len() - 3);
    }
    let gap = if bindings.is_empty() || total(&bindings, 3) < line.width.into() { 3 } else { 2 };
    bindings.into_iter().fold(after(line, 1), |rest, binding| {
        after(key_hint(canvas, rest, binding, [Ink::Strong, Ink::DIM]), gap)
    });
}
