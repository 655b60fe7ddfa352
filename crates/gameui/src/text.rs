//! Text that comes from outside, and must stay text.

use std::net::Ipv6Addr;

const LONGEST_MESSAGE: usize = 600;
/// Engines keep a name in 32 bytes, with its terminator.
const LONGEST_NAME_BYTES: usize = 31;
const LONGEST_HOST: usize = 120;
/// Syntax in a config or in the player's info string, which is where the engine puts a name and a password.
const RESERVED: [char; 4] = ['"', '\\', ';', '%'];

/// Without colour codes such as `^3`, or control characters other than line ends.
pub fn readable(text: &str) -> String {
    let (mut kept, mut letters) = (String::new(), text.chars().take(LONGEST_MESSAGE).peekable());
    while let Some(letter) = letters.next() {
        let is_colour = letter == '^' && letters.next_if(char::is_ascii_digit).is_some();
        if !is_colour && (letter == '\n' || !letter.is_control()) {
            kept.push(letter);
        }
    }
    kept.trim_matches('\n').into()
}

pub fn one_line(text: &str) -> String {
    readable(text).replace('\n', " ")
}

/// Each error is the token of a message.
pub fn check_name(name: &str) -> Result<(), &'static str> {
    match name {
        "" => Err("#Name_Empty"),
        _ if name.len() > LONGEST_NAME_BYTES => Err("#Name_Long"),
        _ if name.contains(RESERVED) || name.contains("..") || name.starts_with('#') => Err("#Name_Signs"),
        _ => Ok(()),
    }
}

pub fn check_password(password: &str) -> Result<(), &'static str> {
    if password.contains(RESERVED) { Err("#Password_Signs") } else { Ok(()) }
}

/// A host's name, an IPv4 address or a bracketed IPv6 one, and perhaps a port.
pub fn check_address(address: &str) -> Result<(), &'static str> {
    let (host, port) = match address.rsplit_once(':') {
        Some((host, port)) if !address.ends_with(']') => (host, Some(port)),
        _ => (address, None),
    };
    let is_label = |label: &str| {
        label.starts_with(|it: char| it.is_ascii_alphanumeric())
            && label.chars().all(|it| it.is_ascii_alphanumeric() || it == '-' || it == '_')
    };
    let is_host = match host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(inside) => inside.parse::<Ipv6Addr>().is_ok(),
        None if host.chars().all(|it| it.is_ascii_digit() || it == '.') => {
            host.parse::<std::net::Ipv4Addr>().is_ok()
        }
        None => host.len() <= LONGEST_HOST && host.split('.').all(is_label),
    };
    let is_port = |port: &str| !port.starts_with('+') && port.parse::<u16>().is_ok_and(|it| it != 0);
    match address {
        "" => Err("#Address_Empty"),
        _ if !is_host => Err("#Address_Host"),
        _ if !port.is_none_or(is_port) => Err("#Address_Port"),
        _ => Ok(()),
    }
}
