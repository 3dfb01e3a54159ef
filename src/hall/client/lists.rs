//! The commands that only read: players, games, leaderboards and profiles.

use super::find_match::UNFINISHED_SHOWN;
use super::login::Login;
use crate::api::{
    Error, ListCommand, ListedMatch, PEERS_PER_PAGE, Peer, Player, Reply, SolverInfo, Update,
};
use crate::game::AnyGame;
use crate::hall::lobby::LISTED;
use crate::matches::Listed;
use crate::store::{Shelf, Stage};

/// `open` is the game of the open match.
pub(super) async fn run(
    login: &Login,
    open: Option<&dyn AnyGame>,
    command: ListCommand,
) -> Result<Reply, Error> {
    let (hall, me) = (&login.hall, login.me.id);
    let at_stage = async |stage| {
        hall.players.listed(login.store().at_stage(stage, LISTED).await?, Some(me)).await
    };
    let update = match command {
        ListCommand::Who { prefix, after, is_live } => {
            if !is_live {
                hall.cluster.received().await;
            }
            let (players, online) = hall.players.page(&prefix, &after, PEERS_PER_PAGE);
            Update::Who { online, next: next_page("who", &prefix, &players), players }
        }
        ListCommand::Games => Update::Games { games: unfinished(login).await? },
        ListCommand::Live => Update::Live { games: at_stage(Stage::Live).await? },
        ListCommand::Seeks => Update::Seeks { games: at_stage(Stage::Seek).await? },
        ListCommand::History { name, page } => {
            Update::History(hall.rankings.history(&player(login, name).await?, page).await?)
        }
        ListCommand::Profile { name } => {
            let player = player(login, name).await?;
            let (profile, mut history) =
                (hall.rankings.profile(&player).await?, hall.rankings.history(&player, 0).await?);
            history.follows_profile = true;
            return Ok(Reply::Now(vec![Update::Profile(profile), Update::History(history)]));
        }
        ListCommand::Top { filter, is_among_friends: true } => {
            let friends = [login.store().followed_by(me).await?, vec![me]].concat();
            Update::Top {
                tables: hall.rankings.top(&filter, Some(&friends)).await?,
                provisional: Vec::new(),
            }
        }
        ListCommand::Top { filter, .. } => Update::Top {
            tables: hall.rankings.top(&filter, None).await?,
            provisional: hall.rankings.provisional(&login.me, &filter).await?,
        },
        ListCommand::Daily => Update::Daily { puzzles: hall.rankings.dailies(me).await? },
        ListCommand::Solvers => {
            let solvers = open.ok_or_else(Error::no_open_match)?.solvers(&hall.solvers);
            Update::Solvers {
                solvers: solvers
                    .into_iter()
                    .map(|(name, summary)| SolverInfo { name, summary })
                    .collect(),
            }
        }
    };
    Ok(update.into())
}

/// With no name, the connection's own.
pub(super) async fn player(login: &Login, name: Option<String>) -> Result<Player, Error> {
    match name {
        Some(name) => login.hall.players.find(&name).await,
        None => Ok(login.me.clone()),
    }
}

/// Every slow game, the most pressing first, and then the latest of the rest.
pub(super) async fn unfinished(login: &Login) -> Result<Vec<ListedMatch>, Error> {
    if !login.is_stored {
        return Ok(Vec::new());
    }
    let me = login.me.id;
    let mut rows = login.store().matches_of(me, Shelf::Open, u32::MAX).await?;
    rows.sort_by_key(|row| (row.due_from(me).is_none(), row.due_from(me), !row.is_slow()));
    rows.truncate(rows.partition_point(Listed::is_slow).max(UNFINISHED_SHOWN as usize));
    Ok(login.hall.players.listed(rows, Some(me)).await?)
}

/// What to type for the page after a full one.
pub(super) fn next_page(command: &str, filter: &str, page: &[Peer]) -> Option<String> {
    let last = page.get(PEERS_PER_PAGE - 1)?;
    Some(format!("{command} {filter} after {}", last.name).replace("  ", " "))
}
