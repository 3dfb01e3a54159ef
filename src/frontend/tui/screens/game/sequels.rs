//! Where a player can go from a game, with the key for each way.

use crate::api::{
    Ability, ClientView, Command, GhostRequest, MatchView, OpenCommand, Outcome, StudyCommand,
};
use crate::frontend::tui::effect::Effect;
use crate::frontend::tui::screen::{Binding, bind};
use crate::game::inarow::Question;
use crate::text::text;

/// What follows a finished game.
pub(super) fn next_game(game: &MatchView, client: &ClientView<'_>) -> Option<(Binding, Effect)> {
    let again = |binding| Some((binding, Effect::Run(Command::Rematch)));
    match (&game.problem, client.table_of_game()) {
        _ if !game.is_over() => None,
        (_, Some(_)) => Some((bind("Enter", text!(key_to_the_table)), Effect::Back)),
        _ if game.seat.is_none() => None,
        _ if game.is_in_tournament() => Some((bind("Enter", text!(key_standings)), Effect::Back)),
        (Some(problem), _) if problem.ends_lesson(game.outcome() == Some(Outcome::Won)) => {
            again(bind("Enter", text!(key_next_lesson)))
        }
        (Some(_), _) => again(bind("Enter", text!(key_next_problem))),
        (None, _) if game.is_against_people() => again(bind("r", text!(key_rematch))),
        (None, _) => again(bind("r", text!(key_play_again))),
    }
}

pub(super) fn next_due() -> Binding {
    bind(">", text!(key_next_due)).meaning(text!(key_next_due_about))
}

/// What else a finished game leads to.
pub(super) fn sequel(game: &MatchView) -> Option<(Binding, Effect)> {
    let offers = [Ability::Share, Ability::Continue, Ability::Retry, Ability::Ghost];
    let retry = Effect::run(OpenCommand::Retry(None));
    Some(match offers.into_iter().find(|&offer| game.is_over() && game.can(offer))? {
        Ability::Share => (bind("c", text!(key_share)), Effect::run(StudyCommand::Share(None))),
        Ability::Continue => (bind("g", text!(key_play_on)), retry),
        Ability::Retry => (bind("g", text!(key_retry)).meaning(text!(key_retry_about)), retry),
        _ => (
            bind("g", text!(key_race_this)),
            Effect::run(OpenCommand::Ghost(GhostRequest::Match(game.id))),
        ),
    })
}

/// Opens the finished game on the analysis board.
pub(super) fn analysis(game: &MatchView) -> Option<Effect> {
    let board = game.can(Ability::Analyse).then(|| game.for_analysis().ok())??;
    Some(Effect::Run(Command::Analyse(Question::at_the_end(board.clone()).into())))
}
