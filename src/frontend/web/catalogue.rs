//! What the page knows before it connects: its words in one language, and each game's menus.

use std::collections::HashSet;

use serde_json::{Map, Value, json};

use crate::api::{DEFAULT_LEVEL, Level, MAX_RACERS};
use crate::game::{AnyGame, GAMES, Kind, Solvers};
use crate::text::{Language, ToText, text};

fn game(game: &dyn AnyGame, solvers: &Solvers) -> Value {
    let info = game.info();
    let menus = info.menus.iter().map(|menu| {
        let choices = (menu.choices.iter()).map(
            |(word, about)| json!({ "word": word, "name": info.name_of(word), "about": about }),
        );
        json!({ "label": menu.label, "choices": Value::from_iter(choices) })
    });
    let numbers = info.numbers.iter().map(|number| {
        json!({
            "label": number.label, "key": number.key(), "default": number.default,
            "least": number.range.start(), "most": number.range.end(), "step": number.step,
        })
    });
    let featured = game.solvers(solvers).into_iter().filter(|(name, _)| game.is_featured(name));
    let solvers = featured.map(
        |(name, about)| json!({ "name": info.solver_name(&name), "word": name, "about": about }),
    );
    let themes = game.themes().iter().map(|theme| json!({ "id": theme.id, "name": theme.name() }));
    json!({
        "name": info.name, "title": info.title, "tagline": info.tagline, "goal": info.goal,
        "duel": info.kind == Kind::Duel, "coop": game.can_be_shared(), "rated": game.rated_options(),
        "menus": Value::from_iter(menus), "numbers": Value::from_iter(numbers),
        "solvers": Value::from_iter(solvers), "themes": Value::from_iter(themes),
    })
}

/// It has the messages whose ids are among `literals`, with `{$name}` in place of each argument.
pub(super) fn json(language: Language, literals: &HashSet<&str>, solvers: &Solvers) -> String {
    let messages = language.templates().filter(|(id, _)| literals.contains(id));
    language.while_serialising(|| {
        let levels = Level::ALL.map(|level| json!({ "word": level.word(), "name": level.to_text() }));
        let languages = Language::ALL.map(|own| json!({ "word": own.code(), "name": text!(language_name).in_language(own) }));
        json!({
            "messages": Map::from_iter(messages.map(|(id, words)| (id.into(), words.into()))),
            "games": Value::from_iter(GAMES.iter().map(|&own| game(own, solvers))),
            "levels": levels, "languages": languages, "default_level": DEFAULT_LEVEL, "most_racers": MAX_RACERS,
        })
        .to_string()
    })
}
