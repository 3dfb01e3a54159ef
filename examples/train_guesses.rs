//! Fits the weights with which minesweeper's guesses are scored. `docs/engines.md` has the command.

fn main() -> std::io::Result<()> {
    gridhall::train_guesses()
}
