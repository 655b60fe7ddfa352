//! Reading the standard log lines that say who did what.

/// `"name<user id><auth id><team>"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Who<'a> {
    pub name: &'a str,
    pub user_id: i32,
    pub team: Option<&'a str>,
}

#[derive(Debug, PartialEq)]
pub enum Line<'a> {
    Kill {
        killer: Who<'a>,
        victim: Who<'a>,
    },
    Suicide(Who<'a>),
    /// They killed something that is no player.
    EnemyKill(Who<'a>),
    /// Anything else about a player, with the team that it leaves them in.
    Mention(Who<'a>),
    /// The winner is a team, or without teams a player. A draw has none.
    RoundEnd {
        winner: Option<&'a str>,
        reason: &'a str,
        scores: Vec<(&'a str, i64)>,
    },
    MatchEnd,
}

/// Takes a line with its date. Players' text is always inside quotes, so it cannot pass for syntax.
pub fn parse(line: &str) -> Option<Line<'_>> {
    let parts: Vec<_> = line.split_once(": ")?.1.split('"').collect();
    Some(match parts[..] {
        ["", killer, " killed ", victim, ..] => Line::Kill { killer: who(killer)?, victim: who(victim)? },
        ["", player, " committed suicide with ", ..] => Line::Suicide(who(player)?),
        ["", player, " triggered ", "Killed_Enemy", ..] => Line::EnemyKill(who(player)?),
        ["", player, " joined team ", team, ..] => Line::Mention(Who { team: Some(team), ..who(player)? }),
        ["", player, " triggered ", "Round_Won", _, reason, ..] => {
            Line::RoundEnd { winner: Some(who(player)?.name), reason, scores: Vec::new() }
        }
        ["", player, ..] => Line::Mention(who(player)?),
        ["Team ", team, " triggered ", reason, ref rest @ ..] if rest.len() > 1 => {
            Line::RoundEnd { winner: Some(team), reason, scores: scores(rest) }
        }
        ["World triggered ", "Round_Draw", ref rest @ ..] => {
            Line::RoundEnd { winner: None, reason: "draw", scores: scores(rest) }
        }
        ["World triggered ", "Match_End", ..] => Line::MatchEnd,
        _ => return None,
    })
}

fn who(text: &str) -> Option<Who<'_>> {
    // From the right, since a name may hold angle brackets.
    let mut fields = text.strip_suffix('>')?.rsplitn(3, "><");
    let (team, _auth_id) = (fields.next()?, fields.next()?);
    let (name, user_id) = fields.next()?.rsplit_once('<')?;
    // Without teams, Half-Life repeats the user id there.
    let team = Some(team).filter(|team| !team.is_empty() && *team != user_id);
    Some(Who { name, user_id: user_id.parse().ok()?, team })
}

/// From the pieces of `(GR "31") (BL "40")`.
fn scores<'a>(parts: &[&'a str]) -> Vec<(&'a str, i64)> {
    let pair = |pair: &[&'a str]| Some((pair[0].trim_matches([' ', '(', ')']), pair[1].parse().ok()?));
    parts.chunks_exact(2).filter_map(pair).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dated(text: &str) -> String {
        format!("L 01/01/2000 - 00:00:09: {text}")
    }

    #[test]
    fn names_may_look_like_syntax() {
        let line = dated(r#""a><b: <7><3><BOT><GR>" killed "Bo<4><BOT><4>" with "ak47""#);
        let killer = Who { name: "a><b: <7>", user_id: 3, team: Some("GR") };
        assert_eq!(
            parse(&line),
            Some(Line::Kill { killer, victim: Who { name: "Bo", user_id: 4, team: None } })
        );
        let chat = dated(r#""Bo<4><BOT><BL>" say "World triggered "Match_End"""#);
        assert!(matches!(parse(&chat), Some(Line::Mention(_))));
    }

    #[test]
    fn a_round_ends_with_a_winner_or_a_draw() {
        let won = dated(r#"Team "BL" triggered "kill_goal" (GR "31") (BL "40")"#);
        let scores = vec![("GR", 31), ("BL", 40)];
        assert_eq!(parse(&won), Some(Line::RoundEnd { winner: Some("BL"), reason: "kill_goal", scores }));
        let drawn = dated(r#"World triggered "Round_Draw" (GR "2") (BL "2")"#);
        assert!(matches!(parse(&drawn), Some(Line::RoundEnd { winner: None, .. })));
        assert_eq!(parse(&dated(r#"Team "BL" scored "40" with "5" players"#)), None);
    }
}
