//! What each click and each change of a control does.

use game::editing::FieldKind;
use sdk::client::Client;
use sdk::client::ui::{Event, Form};
use sdk::{Vec2, Vec3};

use super::browser::{Subject, Tab};
use super::markers::Lens;
use super::{Editor, Tool, effects, inspector};

const NUDGES: [(&str, Vec3); 6] = [
    ("-x", Vec3::NEG_X),
    ("+x", Vec3::X),
    ("-y", Vec3::NEG_Y),
    ("+y", Vec3::Y),
    ("-z", Vec3::NEG_Z),
    ("+z", Vec3::Z),
];

impl Editor {
    fn send(&mut self, client: &Client, action: &str) {
        self.complaint = None;
        client.send_command(&format!("edit {action}"));
    }

    pub(super) fn click_in_view(&mut self, client: &Client, lens: &Lens, at: Vec2) {
        let (aim, selected) = (lens.aim(at), self.sheets.state.selected);
        let action = match &self.tool {
            Tool::Select => {
                lens.pointed_at(client, &self.sheets).map_or("select aim".into(), |it| format!("select {it}"))
            }
            Tool::Add(class) => format!("add {class}"),
            Tool::Move => format!("move {selected}"),
            Tool::Copy => format!("copy {selected}"),
        };
        // Spawn points come in numbers, so that tool stays in hand.
        if !matches!(self.tool, Tool::Add(_)) {
            self.tool = Tool::Select;
        }
        self.send(client, &format!("towards {:.3} {:.3} {action}", aim.pitch, aim.yaw));
    }

    fn press(&mut self, client: &Client, form: &Form, button: &str) -> Result<(), String> {
        let (selected, step) =
            (self.sheets.state.selected, form.control("Step").text().parse().unwrap_or(1.0));
        if let Some(&(tab, _)) = Tab::ALL.iter().find(|(_, name)| *name == button) {
            (self.browser.tab, self.tool) = (tab, Tool::Select);
            form.control("Filter").set_text("");
            // Emptied, it scrolls back to its top.
            form.control("List").set_rows(0);
            self.browser.forget_form();
            return Ok(());
        } else if let Some(&(_, way)) = NUDGES.iter().find(|(name, _)| *name == button) {
            let Vec3 { x, y, z } = way * step;
            self.send(client, &format!("nudge {selected} {x} {y} {z}"));
            return Ok(());
        }
        let effect = self.effect.clone().unwrap_or_default();
        match button {
            "Move" => self.tool = Tool::Move,
            "Copy" => self.tool = Tool::Copy,
            "Pause" => self.send(client, if client.is_paused() { "play" } else { "pause" }),
            "Scene" => {
                self.browser.tab = Tab::Entities;
                self.send(client, &format!("select {}", self.sheets.world().unwrap_or(1)));
            }
            "Keep" | "Drop" => effects::set_in_map(client, &self.sheets, &effect, button == "Keep")?,
            "Off" => {
                self.effect = None;
                client.set_effect_wanted(&effect, false)?;
            }
            // Any other is an action of `edit`, in which `last` is the selected entity.
            action => self.send(client, action),
        }
        Ok(())
    }

    fn browse(&mut self, client: &Client, subject: Subject, is_double: bool) -> Result<(), String> {
        self.browser.forget_form();
        match subject {
            Subject::Group(class) if !self.browser.open.remove(&class) => _ = self.browser.open.insert(class),
            Subject::Entity(number) => {
                self.send(client, &format!("{} {number}", if is_double { "goto" } else { "select" }))
            }
            Subject::Class(class) => self.tool = Tool::Add(class),
            Subject::Effect(name) => {
                if effects::find(client, &name).is_none() {
                    client.set_effect_wanted(&name, true)?;
                }
                self.effect = Some(name);
            }
            Subject::Group(_) | Subject::Fact => {}
        }
        Ok(())
    }

    fn change_value(&mut self, client: &Client, form: &Form, control: &str) -> Result<(), String> {
        let Some((item, value)) = self.inspector.chosen().zip(self.inspector.value_from(form, control))
        else {
            return Ok(());
        };
        let (field, selected) = (item.field.clone(), self.sheets.state.selected);
        match (self.inspected_effect(), field.kind) {
            (Some(effect), _) => client.set_effect_property(effect, &field.label, &value)?,
            _ if value.contains('"') => return Err("a value cannot hold a quotation mark".into()),
            (_, FieldKind::Flag(bit)) => self.send(client, &format!("flag {selected} {bit} {value}")),
            _ => self.send(client, &format!("set {selected} \"{}\" \"{}\"", field.label, value.trim())),
        }
        Ok(())
    }

    pub(super) fn handle(&mut self, client: &Client, form: &Form, event: Event) -> Result<(), String> {
        match event {
            Event::Command(button) => self.press(client, form, button)?,
            Event::Changed("List") | Event::Submitted("List") => {
                if let Some(subject) =
                    form.control("List").selected().and_then(|row| self.browser.subject(row))
                {
                    self.browse(client, subject, matches!(event, Event::Submitted(_)))?;
                }
            }
            Event::Submitted("Filter") if self.browser.tab == Tab::Effects => {
                self.browse(
                    client,
                    Subject::Effect(form.control("Filter").text().trim().to_lowercase()),
                    false,
                )?;
                form.control("Filter").set_text("");
            }
            Event::Changed("Keys") => self.inspector.choose(form.control("Keys").selected()),
            Event::Submitted("Keys") => _ = form.control("Value").focus(),
            Event::Submitted("Value") => {
                self.change_value(client, form, "Value")?;
                // The keys fly the camera again.
                form.control("Keys").focus();
            }
            Event::Changed(control) if control == "Choice" || inspector::SLIDERS.contains(&control) => {
                self.change_value(client, form, control)?;
            }
            _ => {}
        }
        Ok(())
    }
}
