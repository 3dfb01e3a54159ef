//! The hall through its api, with no front end.

use super::*;
use crate::api::{Connection, OpenCommand, PlayAction};
use crate::game::{Search, Side};
use crate::matches::{Access, Entrant, GameRequest, MatchStart, Mode, Origin, Phase, Time};
use crate::store::Location;

async fn connect(hall: &Arc<Hall>, name: &str) -> Client {
    let info =
        ConnectionInfo { user: name.into(), key: Some(name.into()), ..ConnectionInfo::default() };
    Client::admit(hall, info, true).await.unwrap()
}

#[tokio::test]
async fn a_match_can_be_started_for_players_who_are_not_connected() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(&Location::File(folder.path().join("hall.db"))).await.unwrap();
    let clock = Clock::standing_at(Time(1));
    let hall = Hall::open(store, Solvers::standard(), clock, Policy::default()).await.unwrap();
    let mut entrants = Vec::new();
    for name in ["ann", "bo"] {
        let player = Some(connect(&hall, name).await.view().me.id);
        entrants.push(Entrant { player, ..Entrant::COMPUTER });
    }
    assert_eq!(hall.load().players, 0);

    let request = GameRequest::parse("gomoku", &hall.solvers).unwrap();
    let board = request.game.generate(&request.variant, true, &mut Search::new()).unwrap();
    let mode = Mode::Versus(request.terms(Access::Open).unwrap());
    let start = MatchStart::new(request.header(Origin::Random(0), mode, Vec::new()), board);
    for is_first in [true, false] {
        let started = hall.matches.start(&start, Some("round 1"), &entrants).await.unwrap();
        assert_eq!(started.is_some(), is_first, "a unique key starts one match");
    }

    for (name, side, text) in [("ann", Side::X, "8 8"), ("bo", Side::O, "7 7")] {
        let mut client = connect(&hall, name).await;
        client.run(OpenCommand::Awaited.into()).await.unwrap();
        let game = client.view().game.unwrap().clone();
        assert_eq!(
            (&game.phase, game.subject().side, game.turn),
            (&Phase::Playing, Some(side), game.seat)
        );
        client.run(PlayAction::Move(game.game.parse_move(text).unwrap()).into()).await.unwrap();
    }
    hall.close().await;
}
