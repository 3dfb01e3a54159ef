//! Tests of the built program: its command line, crashes, and real client programs.

mod clients;
#[cfg(unix)]
mod club;
mod cluster;
mod command_line;
mod conformance;
mod crashes;
mod databases;
#[cfg(target_os = "linux")]
mod endurance;
#[cfg(target_os = "linux")]
mod kills;
mod layers;
#[cfg(unix)]
mod nodes;
#[cfg(target_os = "linux")]
mod operating;
mod other_clients;
#[cfg(unix)]
mod postgres;
mod process;
mod real_clients;
mod released_items;
mod tools;
#[cfg(unix)]
mod upgrade;
