//! Marks in the view for entities, most of which cannot be seen, and what the mouse points at.

use game::editing::{CAMERA, Listed};
use sdk::camera::Policy;
use sdk::client::ui::{Align, Canvas, Color, Element, HudElement, Rect};
use sdk::client::{Client, Pose};
use sdk::{Angles, Vec2, Vec3};

use super::sheets::Sheets;

const FURTHEST: f32 = 2000.0;
const NEAREST: f32 = 4.0;
/// The box of an entity that has no size.
const POINT_SIZE: f32 = 16.0;
/// In units of the layout.
const MARK_SIZE: f32 = 7.0;
const GRASP: f32 = 9.0;

/// How the camera's view lies on the screen.
pub struct Lens {
    camera: Pose,
    screen: Rect,
    half_view: Vec2,
}

impl Lens {
    pub fn new(client: &Client, screen: Rect) -> Self {
        Self { camera: client.camera(), screen, half_view: client.half_view() }
    }

    /// The way from the camera through a point of the screen.
    pub fn aim(&self, at: Vec2) -> Angles {
        let [forward, right, up] = self.camera.angles.axes();
        let slope = (at - self.screen.centre()) / self.screen.size() * 2.0 * self.half_view;
        Angles::towards(forward + right * slope.x - up * slope.y)
    }

    /// To the right, down and ahead.
    fn seen(&self, point: Vec3) -> Vec3 {
        let ([forward, right, up], offset) = (self.camera.angles.axes(), point - self.camera.origin);
        Vec3::new(offset.dot(right), -offset.dot(up), offset.dot(forward))
    }

    fn flatten(&self, seen: Vec3) -> Vec2 {
        self.screen.centre() + seen.truncate() / seen.z / self.half_view * self.screen.size() / 2.0
    }

    fn line(&self, canvas: Canvas, ends: [Vec3; 2], color: Color) {
        let [one, other] = ends.map(|end| self.seen(end));
        if one.z.max(other.z) > NEAREST {
            let cut = |end: Vec3, to: Vec3| {
                if end.z < NEAREST { end.lerp(to, (NEAREST - end.z) / (to.z - end.z)) } else { end }
            };
            canvas.line(self.flatten(cut(one, other)), self.flatten(cut(other, one)), 1.5, color);
        }
    }

    fn outline(&self, canvas: Canvas, entity: &Listed, color: Color) {
        let size = entity.size.max(Vec3::splat(POINT_SIZE));
        let corner = |bits: u8| {
            entity.place
                + size * (Vec3::from([1, 2, 4].map(|bit| f32::from(u8::from(bits & bit != 0)))) - 0.5)
        };
        for (bits, bit) in
            (0..8).flat_map(|bits| [1, 2, 4].map(|bit| (bits, bit))).filter(|(bits, bit)| bits & bit == 0)
        {
            self.line(canvas, [corner(bits), corner(bits | bit)], color);
        }
    }

    /// The entities that are in sight, each with its number and its place on the screen.
    fn marks<'a>(
        &'a self,
        client: &'a Client,
        sheets: &'a Sheets,
    ) -> impl Iterator<Item = (u16, &'a Listed, Vec2)> {
        sheets.entities.iter().filter(|(_, entity)| !super::is_world(entity)).filter_map(
            move |(&number, entity)| {
                let seen =
                    Some(self.seen(entity.place)).filter(|seen| (NEAREST..FURTHEST).contains(&seen.z))?;
                let at = Some(self.flatten(seen)).filter(|&at| self.screen.contains(at))?;
                let hidden = seen.length() * (1.0 - client.clear_share(self.camera.origin, entity.place));
                (hidden < POINT_SIZE + entity.size.length() / 2.0).then_some((number, entity, at))
            },
        )
    }

    /// The entity whose mark is under the arrow.
    pub fn pointed_at(&self, client: &Client, sheets: &Sheets) -> Option<u16> {
        let (cursor, reach) = (client.cursor()?, client.ui()?.px(GRASP));
        let near = self
            .marks(client, sheets)
            .map(|(number, _, at)| (number, at.distance(cursor)))
            .filter(|&(_, gap)| gap <= reach);
        near.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(number, _)| number)
    }

    pub fn draw(&self, client: &Client, canvas: Canvas, sheets: &Sheets) {
        let (pointed_at, accent) = (self.pointed_at(client, sheets), canvas.color("Accent"));
        for (number, entity, at) in self.marks(client, sheets) {
            let mark = Rect::around(at, Vec2::splat(canvas.px(MARK_SIZE))).rounded();
            canvas.fill(mark.inset(-1.0, -1.0), Color::BLACK);
            canvas.fill(mark, if entity.is_edited { accent } else { canvas.color(color_of(&entity.class)) });
            if Some(number) == pointed_at {
                self.outline(canvas, entity, canvas.color("BaseText"));
            }
            if Some(number) == pointed_at || number == sheets.state.selected {
                let style =
                    canvas.font("DefaultSmall").colored(Color::WHITE).aligned(Align::Centre).shadowed();
                let room = Rect::around(
                    at - Vec2::Y * canvas.px(13.0),
                    Vec2::new(canvas.px(200.0), canvas.px(14.0)),
                );
                canvas.text_in(room, style, super::title(entity));
            }
        }
        if let Some(selected) = sheets.selected().filter(|entity| !super::is_world(entity)) {
            self.outline(canvas, selected, accent);
            let targets = sheets
                .entities
                .values()
                .filter(|other| !other.name.is_empty() && other.name == selected.target);
            targets
                .for_each(|target| self.line(canvas, [selected.place, target.place], canvas.color("Good")));
        }
    }
}

fn color_of(class: &str) -> &'static str {
    match class {
        "info_player_start" => crate::theme::team_color(Some(game::Team::Gr)),
        "info_player_deathmatch" => crate::theme::team_color(Some(game::Team::Bl)),
        _ if class.starts_with("trigger_") => "Good",
        _ => "BaseText",
    }
}

/// An element, so that the marks lie beneath the panels.
#[derive(Default)]
struct EditorMarks;

sdk::hud_element!(EditorMarks, crate::view::label::LAYOUT);

impl HudElement for EditorMarks {
    fn needs(&self) -> Policy {
        Policy::empty()
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, _: Element) {
        if client.scene().is_some_and(|owner| owner.claim == CAMERA) {
            client.with_part(|editor: &mut super::Editor| {
                Lens::new(client, canvas.screen()).draw(client, canvas, &editor.sheets)
            });
        }
    }
}
