//! The server's keys, in the player's language.

use formats::translation::Translation;
use game::messages::KEY_MARK;
use sdk::client::Client;

const ENGLISH: &str = include_str!("../resource/server_english.txt");
const PLACES: [&dyn std::fmt::Display; 9] =
    [&"%s1", &"%s2", &"%s3", &"%s4", &"%s5", &"%s6", &"%s7", &"%s8", &"%s9"];

sdk::translations!("resource/server": english = ENGLISH, schinese = include_str!("../resource/server_schinese.txt"));

/// A `TextMsg`'s text. A filler is never looked into, and a `%s` that has none stays.
pub fn notice(client: &Client, text: &str, fillers: &[String]) -> String {
    let key = text.trim_end().strip_prefix('#');
    let Some(phrase) = key.and_then(|key| phrase(client, key)) else {
        let mut pieces = text.splitn(fillers.len() + 1, "%s");
        let first = pieces.next().unwrap_or_default().to_owned();
        return fillers.iter().zip(pieces).fold(first, |text, (filler, piece)| text + filler + piece);
    };
    let mut pieces = phrase.split("%s");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        let (number, rest) = piece.split_at_checked(1).unwrap_or_default();
        let filler = number.parse::<usize>().ok().and_then(|number| fillers.get(number.checked_sub(1)?));
        text + filler.map_or("", String::as_str) + rest
    })
}

/// A `SayText`'s or a `ShowMenu`'s text, with each marked key translated.
pub fn unmarked(client: &Client, text: &str) -> String {
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => piece.to_owned(),
        _ => phrase(client, piece).unwrap_or_else(|| format!("#{piece}")),
    };
    text.split(KEY_MARK).enumerate().map(piece).collect()
}

/// With its `%s1` to `%s9` left in. Without the toolkit there is only English.
fn phrase(client: &Client, key: &str) -> Option<String> {
    let Some(ui) = client.ui() else {
        let phrases = Translation::parse(ENGLISH.as_bytes()).ok()?.phrases;
        return phrases.into_iter().find(|phrase| phrase.key.eq_ignore_ascii_case(key))?.text;
    };
    let token = format!("#{key}");
    ui.has_token(&token).then(|| ui.tr(&token).with(&PLACES).to_string())
}
