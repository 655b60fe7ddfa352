//! MT: engine detours, and the features that are built on them and on the engines' own interfaces.
//!
//! It is loaded by MetaHook, or by a client library through `mt-api`. `docs/mt.md` is the manual.
#![allow(unsafe_code)]

#[macro_use]
mod handler;

mod client;
mod engine;
mod exports;
mod features;
mod hooks;
mod opengl;
mod plugin;
mod xash;
