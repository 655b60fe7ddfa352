//! Looking at the chain and changing it, from the console or from a panel.

use formats::shader::{Chain, Property};

use super::OWN_CHAIN;
use crate::client::Client;
use crate::{Args, CommandResult};

crate::commands! {
    /// Lists the screen effects with their properties; adds one to `cl_effects`, or takes it out; or sets a property.
    client "cl_effect [NAME on|off|PROPERTY VALUE]" => command;
}

/// One effect of the chain.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScreenEffect {
    /// Its file's, with no folder or ending.
    pub name: String,
    /// With the values that are in force.
    pub properties: Vec<Property>,
    /// What is wrong with its file.
    pub fault: Option<String>,
}

fn command(client: &Client, args: &Args) -> CommandResult {
    let words = Vec::from_iter((0..).map_while(|index| args.get::<String>(index).ok()));
    match &Vec::from_iter(words.iter().map(String::as_str))[..] {
        [] => list(client),
        [name, "on"] => client.set_effect_wanted(name, true)?,
        [name, "off"] => client.set_effect_wanted(name, false)?,
        [name, property, value @ ..] if !value.is_empty() => {
            client.set_effect_property(name, property, &value.join(" "))?
        }
        _ => return Err("a property needs a value".into()),
    }
    Ok(())
}

fn list(client: &Client) {
    for ScreenEffect { name, properties, fault } in client.screen_effects() {
        client.print(&fault.map_or(name.clone(), |fault| format!("{name}: {fault}")));
        properties
            .iter()
            .for_each(|property| client.print(&format!("  {} {}", property.name, property.value)));
    }
    if !client.can_run_screen_effects() {
        client.print("None of them runs: they need the OpenGL renderer, with OpenGL 2.0");
    }
}

impl Client {
    /// The effects of the map, of the player and of the game, in the order in which they run.
    pub fn screen_effects(&self) -> Vec<ScreenEffect> {
        self.with_chain(|state| {
            let describe = |step: &super::Step| {
                let loaded = state.library.shaders.get(&step.name)?;
                let declared = loaded.shader.iter().flat_map(|shader| &shader.properties);
                let properties = declared
                    .zip(&step.values)
                    .map(|(it, (value, _))| Property { value: value.clone(), ..it.clone() });
                Some(ScreenEffect {
                    name: step.name.clone(),
                    properties: properties.collect(),
                    fault: loaded.fault.clone(),
                })
            };
            state.steps.iter().filter_map(describe).collect()
        })
    }

    /// Whether the renderer can run them, once one has been asked for.
    pub fn can_run_screen_effects(&self) -> bool {
        self.with_chain(|state| state.library.renderer.is_some() || state.steps.is_empty())
    }

    /// The chain that the server has [asked for](crate::World::set_screen_effects).
    pub fn maps_screen_effects(&self) -> Chain {
        Chain::parse(&self.screen_effects.maps.borrow()).unwrap_or_default()
    }

    /// Adds an effect to the player's `cl_effects`, or takes it out with its settings. The error is the cause.
    pub fn set_effect_wanted(&self, name: &str, is_wanted: bool) -> Result<(), String> {
        let mut chain = self.own_chain();
        if is_wanted {
            let name = &chain.add(name)?.name;
            self.with_chain(|state| {
                state.library.outdate_one(name);
                let loaded = state.library.shader(self, name);
                loaded.fault.clone().filter(|_| loaded.shader.is_none()).map_or(Ok(()), Err)
            })?;
        } else {
            chain.remove(name);
        }
        self.set_own_chain(&chain)
    }

    /// Sets a property in the player's `cl_effects`. The error is the cause.
    pub fn set_effect_property(&self, name: &str, property: &str, value: &str) -> Result<(), String> {
        let effect = self.screen_effects().into_iter().find(|effect| effect.name.eq_ignore_ascii_case(name));
        let properties = effect.ok_or(format!("no effect {name:?} is on"))?.properties;
        let known = properties.iter().find(|it| it.name.eq_ignore_ascii_case(property)).ok_or_else(|| {
            let names = Vec::from_iter(properties.iter().map(|it| it.name.as_str())).join(", ");
            format!("{name} has no property {property:?}; it has {names}")
        })?;
        let mut chain = self.own_chain();
        chain.set(name, &known.name, &known.value.like(value)?.to_string())?;
        self.set_own_chain(&chain)
    }

    fn own_chain(&self) -> Chain {
        let asked = self.screen_effects.asked.borrow().clone();
        asked.unwrap_or_else(|| Chain::parse(&OWN_CHAIN.get(self).0).unwrap_or_default())
    }

    fn set_own_chain(&self, chain: &Chain) -> Result<(), String> {
        let text = chain.to_string();
        if text.len() > super::LONGEST_CHAIN {
            return Err(format!("cl_effects holds at most {} bytes", super::LONGEST_CHAIN));
        }
        self.engine.run_command(&format!("cl_effects \"{text}\"\n"));
        self.screen_effects.asked.replace(Some(chain.clone()));
        Ok(())
    }
}
