//! Tests of the whole product: the command, the packed libraries, and real engines.

#[cfg(target_os = "linux")]
mod bench;
mod check;
mod check_files;
mod check_ui;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod closed_engine;
#[cfg(target_os = "linux")]
mod downloads;
mod generated;
mod hosted;
#[cfg(target_os = "linux")]
mod install;
#[cfg(target_os = "linux")]
mod launch;
#[cfg(target_os = "linux")]
mod movement;
mod odd_maps;
#[cfg(target_os = "linux")]
mod old_callers;
#[cfg(target_os = "linux")]
mod pack;
#[cfg(target_os = "linux")]
mod portable;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod projects;
#[cfg(target_os = "linux")]
mod real;
mod sim;
#[cfg(target_os = "linux")]
mod soak;
mod support;
#[cfg(target_os = "linux")]
mod tools;
mod wish_list;
