//! The bake, from sources written for each test.

mod outlines;
