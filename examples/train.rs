//! Makes the gomoku engine's weights and openings. `docs/engines.md` has the commands.

fn main() -> std::io::Result<()> {
    gridhall::train()
}
