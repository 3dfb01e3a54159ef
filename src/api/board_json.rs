//! A board in JSON: its rows, and all else that it takes to draw it.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::game::AnyBoard;
use crate::grid::Pos;

/// Fields to flatten into a message. A board that is hidden has no rows.
pub(super) struct BoardJson<'a>(pub(super) Option<&'a dyn AnyBoard>);

impl Serialize for BoardJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("board", &self.0.map_or(Vec::new(), AnyBoard::rows))?;
        let Some(board) = self.0 else { return fields.end() };
        if let Some(cells) = board.forbidden() {
            fields.serialize_entry(
                "forbidden",
                &Vec::from_iter(cells.into_iter().map(Pos::counted_from_one)),
            )?;
        }
        let lists = board.annotations().into_iter().map(|list| (list.key, list.entries));
        for (name, lines) in board.layers().into_iter().chain(lists) {
            if !lines.is_empty() {
                fields.serialize_entry(name, &lines)?;
            }
        }
        fields.end()
    }
}

pub(super) fn fields<S: Serializer>(
    board: &std::sync::Arc<dyn AnyBoard>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    BoardJson(Some(&**board)).serialize(serializer)
}
