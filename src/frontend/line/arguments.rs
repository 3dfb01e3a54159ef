//! Reading what follows a command's first word.

use crate::api::{
    AccountCommand, AdminCommand, ClientView, Code, CodePurpose, Command, Error, FriendCommand,
    GameRequest, GhostRequest, JoinTarget, Level, ListCommand, MatchId, OfferCommand, OpenCommand,
    PlayAction, ReportId, SanctionKind, Setting, StudyCommand, TopFilter, find_typed,
};
use crate::game::{self, Kind, Refusal, refusal, refuse};
use crate::quantities::Span;
use crate::text::{ToText, or_list, quoted, split_word, text};

/// What a line asks for: of the hall, or of line mode itself.
pub(super) enum Request {
    Hall(Command),
    /// Switches to JSON, and then runs the rest of the line.
    Json(Option<String>),
    /// Switches to JSON for a client that draws screens.
    Interactive,
    Help(String),
    /// All of the player's data, part after part.
    Download,
    /// So many more steps of the solver that is being watched.
    Step(usize),
    /// With no move's number, goes on from where the last `replay` stopped.
    Replay {
        ply: Option<usize>,
        seat: usize,
    },
    Quit,
}

type Parsed = Result<Request, Error>;

pub(super) fn hall(command: impl Into<Command>) -> Parsed {
    Ok(Request::Hall(command.into()))
}

pub(super) fn optional(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.into())
}

pub(super) fn request(words: &str, client: &ClientView<'_>) -> Result<Box<GameRequest>, Refusal> {
    GameRequest::parse(words, client.solvers).map(Box::new)
}

pub(super) fn game_move(word: &str, rest: &str, client: &ClientView<'_>) -> Parsed {
    if client.game.is_none() && !word.starts_with(|first: char| first.is_ascii_digit()) {
        refuse!(unknown_command, word = quoted(word));
    }
    let game = client.current()?.game;
    let is_move_word =
        || game.info().moves.iter().any(|(example, _)| split_word(example).0 == word);
    match game.parse_move(format!("{word} {rest}").trim_end()) {
        Ok(chosen) => hall(PlayAction::Move(chosen)),
        Err(usage) if word.chars().all(char::is_alphabetic) && !is_move_word() => {
            refuse!(unknown_command_or_move, word = quoted(word), usage)
        }
        Err(usage) => Err(usage.into()),
    }
}

pub(super) fn resume(which: &str, _: &ClientView<'_>) -> Parsed {
    hall(match (MatchId::parse(which), Code::parse(which)) {
        (Some(id), _) => OpenCommand::Own(id),
        (_, Some(code)) if code.purpose() == CodePurpose::Guest => OpenCommand::Guest(code),
        _ if which.is_empty() => OpenCommand::Latest,
        _ if which.eq_ignore_ascii_case("next") => OpenCommand::Due,
        _ => refuse!(nothing_to_resume, typed = quoted(which)),
    })
}

/// `match=ID` is that match, even if somebody has taken its id as their name.
pub(super) fn watch(which: &str, _: &ClientView<'_>) -> Parsed {
    let id = which.strip_prefix("match=").and_then(MatchId::parse);
    hall(id.map_or_else(|| OpenCommand::Watch(which.into()), OpenCommand::Any))
}

pub(super) fn abandon(which: &str, _: &ClientView<'_>) -> Parsed {
    hall(Command::Abandon(MatchId::parse(which).ok_or(refusal!(bad_abandon))?))
}

pub(super) fn challenge(words: &str, client: &ClientView<'_>) -> Parsed {
    let (names, words) = split_word(words);
    let names = names.split(',').filter_map(optional).collect();
    hall(OfferCommand::Challenge { names, request: request(words, client)? })
}

pub(super) fn answer(name: &str, accepts: bool) -> Parsed {
    hall(Command::Answer { from: optional(name), accepts })
}

pub(super) fn quick(name: &str, _: &ClientView<'_>) -> Parsed {
    hall(OfferCommand::Quick(optional(name).map(|name| game::find(&name)).transpose()?))
}

pub(super) fn join(which: &str, _: &ClientView<'_>) -> Parsed {
    hall(OfferCommand::Join(match (MatchId::parse(which), Code::parse(which)) {
        (Some(id), _) => JoinTarget::Match(id),
        (_, Some(code)) => JoinTarget::Invitation(code),
        _ => refuse!(nothing_to_join, typed = quoted(which)),
    }))
}

/// Splits `[FILTER] [after NAME]`.
fn page(words: &str) -> (&str, String) {
    match words.split_whitespace().collect::<Vec<_>>()[..] {
        ["after", after] => ("", after.into()),
        [filter, "after", after] => (filter, after.into()),
        _ => (words, String::new()),
    }
}

pub(super) fn who(words: &str, _: &ClientView<'_>) -> Parsed {
    let (prefix, after) = page(words);
    hall(ListCommand::Who { prefix: prefix.into(), after, is_live: false })
}

/// Of `page=N`, counted from 0.
fn page_number(word: &str) -> Result<Option<u32>, Refusal> {
    match word.strip_prefix("page=").map(str::parse::<u32>) {
        Some(Ok(number @ 1..)) => Ok(Some(number - 1)),
        Some(_) => refuse!(bad_page),
        None => Ok(None),
    }
}

pub(super) fn history(words: &str, _: &ClientView<'_>) -> Parsed {
    let (mut name, mut page) = (None, 0);
    for word in words.split_whitespace() {
        match page_number(word)? {
            Some(number) => page = number,
            None => name = optional(word),
        }
    }
    hall(ListCommand::History { name, page })
}

pub(super) fn top(words: &str, client: &ClientView<'_>) -> Parsed {
    let (friends, words): (Vec<&str>, Vec<&str>) =
        words.split_whitespace().partition(|word| word.eq_ignore_ascii_case("friends"));
    let filter = match optional(&words.join(" "))
        .map(|words| request(&words, client))
        .transpose()?
        .map(|request| *request)
    {
        None => TopFilter::All,
        Some(GameRequest { game, variant, is_daily, .. })
            if words.len() > 1 && game.info().kind == Kind::Puzzle =>
        {
            TopFilter::Board { game, variant, is_daily }
        }
        Some(request) => TopFilter::Game(request.game),
    };
    hall(ListCommand::Top { filter, is_among_friends: !friends.is_empty() })
}

pub(super) fn follow(name: &str, follows: bool) -> Parsed {
    hall(optional(name).map_or(FriendCommand::List { is_live: false }, |name| {
        FriendCommand::Follow { name, follows }
    }))
}

pub(super) fn tell(words: &str, _: &ClientView<'_>) -> Parsed {
    let (name, text) = split_word(words);
    if text.is_empty() {
        refuse!(bad_tell);
    }
    hall(FriendCommand::Tell { name, text: text.into() })
}

pub(super) fn step(how_many: &str, client: &ClientView<'_>) -> Parsed {
    client.current()?;
    Ok(Request::Step(match (how_many, how_many.parse()) {
        ("", _) => 1,
        ("end", _) => usize::MAX,
        (_, Ok(steps @ 1..)) => steps,
        _ => refuse!(bad_step),
    }))
}

pub(super) fn replay(words: &str, client: &ClientView<'_>) -> Parsed {
    let game = client.current()?;
    let (mut ply, mut seat) = (None, game.seat.unwrap_or(0));
    game.replay(seat)?;
    for word in words.split_whitespace() {
        let named = find_typed(game.players.iter().map(|player| &player.name).enumerate(), word);
        match (word.parse::<u32>(), named) {
            (Ok(number), _) => ply = Some(number as usize),
            (_, Some(named)) => seat = named,
            _ => refuse!(bad_replay, typed = quoted(word)),
        }
    }
    Ok(Request::Replay { ply, seat })
}

pub(super) fn learn(id: &str, _: &ClientView<'_>) -> Parsed {
    if id.is_empty() {
        return hall(StudyCommand::Lessons);
    }
    let begun = id.to_lowercase().strip_suffix(" start").map(String::from);
    let (game, theme) = game::find_theme(begun.as_deref().unwrap_or(id), None)?;
    match begun {
        Some(_) => hall(OpenCommand::Lesson(game, theme, None)),
        None => hall(StudyCommand::Lesson(game, theme)),
    }
}

pub(super) fn practice(words: &str, _: &ClientView<'_>) -> Parsed {
    if words.is_empty() {
        return hall(StudyCommand::Practice);
    }
    let (name, theme) = split_word(words);
    hall(match (game::find(&name), game::find_theme(words, None)) {
        (Ok(game), _) if theme.is_empty() || game.themes().is_empty() => {
            OpenCommand::Practice(game, None)
        }
        (Ok(game), _) => OpenCommand::Practice(game, Some(game::find_theme(theme, Some(game))?.1)),
        (Err(_), Ok((game, theme))) => OpenCommand::Practice(game, Some(theme)),
        (Err(unknown), Err(_)) => return Err(unknown.into()),
    })
}

/// `[NAME|MATCH|computer] [GAME [OPTION...]] [computer=LEVEL]`
pub(super) fn ghost(words: &str, client: &ClientView<'_>) -> Parsed {
    let words = words.to_lowercase();
    let (computer, mut words): (Vec<&str>, Vec<&str>) =
        words.split_whitespace().partition(|word| word.split('=').next() == Some("computer"));
    let level = computer.iter().find_map(|word| word.split_once('=')).map(|(_, word)| {
        let levels = or_list(Level::ALL.map(Level::word));
        Level::named(word).ok_or_else(|| refusal!(unknown_level, typed = quoted(word), levels))
    });
    // A player may be called after a game, and is then followed by one.
    let is_game = |place: usize| words.get(place).is_some_and(|word| game::find(word).is_ok());
    let has_name = computer.is_empty() && !words.is_empty() && (!is_game(0) || is_game(1));
    let name = has_name.then(|| words.remove(0));
    let board = optional(&words.join(" ")).map(|words| request(&words, client)).transpose()?;
    hall(OpenCommand::Ghost(match name {
        Some(name) => GhostRequest::Named(name.into(), board),
        None if computer.is_empty() => GhostRequest::Nearby(board),
        None => GhostRequest::Computer(level.transpose()?, board),
    }))
}

pub(super) fn share(name: &str, _: &ClientView<'_>) -> Parsed {
    hall(StudyCommand::Share(optional(name).map(|name| game::find(&name)).transpose()?))
}

/// It takes the number of the move to make again.
pub(super) fn retry(number: &str, client: &ClientView<'_>) -> Parsed {
    let game = client.current()?;
    hall(OpenCommand::Retry(match (number, number.parse::<usize>()) {
        ("", _) => None,
        (_, Ok(number @ 1..)) => Some(number - 1),
        _ => refuse!(
            bad_retry,
            moves = text!(count_move, n = game.board.as_ref().map_or(0, |board| board.moves))
        ),
    }))
}

pub(super) fn point(cell: &str, _: &ClientView<'_>) -> Parsed {
    let [row, column] = game::move_words(cell)[..] else { refuse!(bad_point) };
    hall(Command::Point(game::parse_cell(row, column, refusal!(bad_point))?))
}

pub(super) fn block(name: &str, is_blocked: bool) -> Parsed {
    hall(
        optional(name)
            .map_or(AccountCommand::Blocked, |name| AccountCommand::Block { name, is_blocked }),
    )
}

pub(super) fn set(words: &str, client: &ClientView<'_>) -> Parsed {
    if words.is_empty() {
        return hall(AccountCommand::Settings);
    }
    let ((name, value), settings) = (split_word(words), client.me.settings.choices());
    let Some(setting) = settings.iter().find(|setting| setting.name == name) else {
        refuse!(unknown_setting, settings = or_list(settings.iter().map(|setting| setting.name)));
    };
    let spelling = |word: &str| word.to_lowercase().replace("color", "colour").replace('-', "");
    // A language may also be given as a locale, or by its own name.
    let is_meant = |&&(word, chosen): &&(&str, Setting)| match chosen {
        Setting::Language(Some(_))
            if spelling(value.split(['-', '_']).next().unwrap_or(value)) == word =>
        {
            true
        }
        _ => [word, &chosen.to_text().in_language(client.language)]
            .map(spelling)
            .contains(&spelling(value)),
    };
    match setting.values.iter().find(is_meant) {
        Some(&(_, chosen)) => hall(AccountCommand::Set(chosen)),
        None => refuse!(bad_setting, setting = setting.name, values = or_list(setting.words())),
    }
}

pub(super) fn link(typed: &str) -> Parsed {
    hall(AccountCommand::link(typed)?)
}

pub(super) fn admin_who(words: &str, _: &ClientView<'_>) -> Parsed {
    let (filter, after) = page(words);
    hall(AdminCommand::Who { filter: filter.parse()?, after })
}

pub(super) fn kick(words: &str, _: &ClientView<'_>) -> Parsed {
    let (target, reason) = split_word(words);
    hall(AdminCommand::Kick { target: target.parse()?, reason: reason.into() })
}

pub(super) fn impose(kind: SanctionKind, words: &str) -> Parsed {
    let (target, rest) = split_word(words);
    let (time, reason) = match split_word(rest) {
        (time, reason) if time.starts_with(|first: char| first.is_ascii_digit()) => {
            let Span(time) = time.parse().map_err(|_| refusal!(bad_time, typed = quoted(&time)))?;
            (Some(time), reason)
        }
        _ => (None, rest),
    };
    hall(AdminCommand::Impose { kind, target: target.parse()?, time, reason: reason.into() })
}

pub(super) fn admin_rename(words: &str, _: &ClientView<'_>) -> Parsed {
    let (name, new) = split_word(words);
    hall(AdminCommand::Rename { name, new: new.into() })
}

pub(super) fn report(words: &str, _: &ClientView<'_>) -> Parsed {
    let (name, reason) = split_word(words);
    if reason.is_empty() {
        refuse!(bad_report);
    }
    hall(Command::Report { name, reason: reason.into() })
}

pub(super) fn report_id(typed: &str) -> Result<ReportId, Refusal> {
    ReportId::parse(typed).ok_or(refusal!(unknown_report))
}

pub(super) fn reports(which: &str, _: &ClientView<'_>) -> Parsed {
    hall(match page_number(which)? {
        None if !which.is_empty() => AdminCommand::Report(report_id(which)?),
        page => AdminCommand::Reports { page: page.unwrap_or(0) },
    })
}
