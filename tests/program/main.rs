//! Tests of the built program: its command line, crashes, and real client programs.

mod clients;
mod command_line;
mod conformance;
mod crashes;
#[cfg(target_os = "linux")]
mod endurance;
#[cfg(target_os = "linux")]
mod operating;
mod other_clients;
mod process;
mod real_clients;
mod tools;
