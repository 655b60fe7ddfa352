//! The editor's part in screen effects. A change shows at once for the editor alone, until it is kept for the map.

use sdk::client::{Client, ScreenEffect};

use super::sheets::Sheets;

pub fn find(client: &Client, name: &str) -> Option<ScreenEffect> {
    client.screen_effects().into_iter().find(|effect| effect.name == name)
}

/// Puts the effect, with its present values, in the map's chain, or takes it out.
pub fn set_in_map(client: &Client, sheets: &Sheets, name: &str, is_wanted: bool) -> Result<(), String> {
    let mut chain = client.maps_screen_effects();
    if let Some(effect) = find(client, name).filter(|_| is_wanted) {
        chain.add(name)?;
        for property in effect.properties.iter().filter(|property| !property.value.to_string().is_empty()) {
            chain.set(name, &property.name, &property.value.to_string())?;
        }
    } else {
        chain.remove(name);
    }
    client.send_command(&format!("edit set {} screen_effects \"{chain}\"", sheets.world().unwrap_or(0)));
    // Or the editor's own settings would go on hiding the map's.
    client.set_effect_wanted(name, false)
}
