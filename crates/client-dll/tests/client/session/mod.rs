//! Demos, map changes and servers that misbehave.
