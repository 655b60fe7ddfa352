//! The host, running a tiny game that is written against the ABI alone.
#![allow(unsafe_code)]

#[macro_use]
mod game;
mod rig;

mod clients;
mod console;
mod entities;
mod instances;
mod limits;
mod physics;
mod traces;
