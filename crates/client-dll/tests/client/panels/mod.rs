//! What a player opens and answers.
