//! Tests of the built program: its command line, crashes, and real client programs.

mod clients;
mod command_line;
mod conformance;
mod crashes;
mod process;
mod real_clients;
mod tools;
