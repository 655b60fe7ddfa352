//! Drawing. Rectangles and text are recorded, and sprites have their real sizes.

use std::ffi::c_int;

use engine_abi::*;
use glam::Vec3;

use super::stubs::inert;
use super::system::tokens;
use crate::callback::{Out, Raw, Text, callbacks};
use crate::client::{ClientEngine, Lettering, Rectangle};
use crate::cstr;

/// The size of every character in the engine's font.
const CHARACTER: [c_int; 2] = [8, 16];

pub(super) struct HudSprite {
    path: String,
    /// The width and height of each frame.
    frames: Vec<[c_int; 2]>,
}

pub(super) fn fill(table: &mut cl_enginefunc_t) {
    inert!(table; pfnSPR_Set pfnSPR_Draw pfnSPR_DrawHoles pfnSPR_DrawAdditive pfnSPR_DrawGeneric pfnSPR_EnableScissor
        pfnSPR_DisableScissor pfnSetCrosshair pfnSetFilterMode pfnSetFilterColor
        pfnSetFilterBrightness VGui_GetPanel VGui_ViewportPaintBackground Con_IsVisible);
    // These find nothing, as when their files are missing.
    inert!(table; GetSpritePointer LoadMapSprite pfnSequenceGet pfnSequencePickSentence);
    callbacks! { table, ClientEngine;
        fn pfnSPR_Load(engine, path: Text) -> HSPRITE { engine.load_sprite(&path).unwrap_or(0) }
        fn pfnSPR_GetList(engine, path: Text, count: Out<c_int>) -> *mut client_sprite_t {
            let sprites = engine.services.files.read(&path).map(|bytes| sprite_list(&bytes)).unwrap_or_default();
            count.put(sprites.len() as c_int);
            if sprites.is_empty() {
                return std::ptr::null_mut();
            }
            let block = engine.services.heap.allocate(size_of_val(&*sprites)).cast::<client_sprite_t>();
            // SAFETY: the block is new, aligned and of that size.
            unsafe { block.copy_from(sprites.as_ptr(), sprites.len()) };
            block
        }
        fn pfnSPR_Frames(engine, sprite: c_int) -> c_int { engine.sprite(sprite, |frames| frames.len() as c_int) }
        fn pfnSPR_Width(engine, sprite: c_int, frame: c_int) -> c_int { engine.sprite_size(sprite, frame)[0] }
        fn pfnSPR_Height(engine, sprite: c_int, frame: c_int) -> c_int { engine.sprite_size(sprite, frame)[1] }
        fn pfnFillRGBA(engine, x: c_int, y: c_int, width: c_int, height: c_int, r: c_int, g: c_int, b: c_int, a: c_int) {
            let rectangle = Rectangle { position: [x, y], size: [width, height], colour: [r, g, b, a] };
            engine.record.borrow_mut().screen.rectangles.push(rectangle);
        }
        fn pfnGetScreenInfo(engine, info: Out<SCREENINFO>) -> c_int {
            let ([width, height], size) = (engine.screen_size.get(), size_of::<SCREENINFO>() as c_int);
            let (widths, tall) = ([CHARACTER[0] as i16; 256], CHARACTER[1]);
            info.put(SCREENINFO { iSize: size, iWidth: width, iHeight: height, iFlags: 0, iCharHeight: tall, charWidths: widths });
            size
        }
        fn GetWindowCenterX(engine) -> c_int { engine.screen_size.get()[0] / 2 }
        fn GetWindowCenterY(engine) -> c_int { engine.screen_size.get()[1] / 2 }
        fn pfnTextMessageGet(engine, name: Text) -> *mut client_textmessage_t { engine.kept_text(&name) }
        fn V_CalcShake(engine) { engine.update_shake() }
        fn V_ApplyShake(engine, origin: Raw<*mut f32>, _angles: Raw<*mut f32>, strength: f32) {
            // SAFETY: the library passes a vector of its own, or null.
            if let Some(origin) = unsafe { origin.cast::<[f32; 3]>().as_mut() } {
                *origin = (glam::Vec3::from(*origin) + engine.shake_offset() * strength).into();
            }
        }
        fn pfnGetScreenFade(engine, fade: Out<screenfade_t>) { fade.put(engine.senses.fade.get()) }
        fn pfnSetScreenFade(engine, fade: Raw<*const screenfade_t>) {
            // SAFETY: the library passes a fade of its own.
            engine.senses.fade.set(unsafe { fade.as_ref() }.copied().unwrap_or_default());
        }
    }
    table.pfnFillRGBABlend = table.pfnFillRGBA;
    fill_text(table);
}

fn fill_text(table: &mut cl_enginefunc_t) {
    callbacks! { table, ClientEngine;
        fn pfnDrawSetTextColor(engine, r: f32, g: f32, b: f32) {
            engine.text_colour.set([r, g, b].map(|part| (part * 255.0).round() as u8));
        }
        fn pfnDrawConsoleString(engine, x: c_int, y: c_int, text: Text) -> c_int {
            x.saturating_add(engine.draw_text([x, y], &text, engine.text_colour.get().map(c_int::from)))
        }
        fn pfnDrawString(engine, x: c_int, y: c_int, text: Text, r: c_int, g: c_int, b: c_int) -> c_int {
            engine.draw_text([x, y], &text, [r, g, b])
        }
        fn pfnDrawConsoleStringLen(_, text: Text, width: Out<c_int>, height: Out<c_int>) {
            width.put(text_width(&text));
            height.put(CHARACTER[1]);
        }
        fn pfnDrawCharacter(engine, x: c_int, y: c_int, code: c_int, r: c_int, g: c_int, b: c_int) -> c_int {
            engine.draw_character([x, y], code, [r, g, b])
        }
        fn pfnVGUI2DrawCharacter(engine, x: c_int, y: c_int, code: c_int, _font: Raw<u32>) -> c_int {
            engine.draw_character([x, y], code, engine.text_colour.get().map(c_int::from))
        }
        fn pfnVGUI2DrawCharacterAdd(
            engine, x: c_int, y: c_int, code: c_int, r: c_int, g: c_int, b: c_int, _font: Raw<u32>
        ) -> c_int {
            engine.draw_character([x, y], code, [r, g, b])
        }
        fn pfnCenterPrint(engine, text: Text) { engine.record.borrow_mut().center_prints.push(text.into()) }
    }
    table.pfnDrawStringReverse = table.pfnDrawString;
}

pub(super) fn triangles() -> triangleapi_t {
    let mut table = triangleapi_t { version: TRI_API_VERSION, ..Default::default() };
    inert!(table; RenderMode Begin End Color4f Color4ub TexCoord2f Brightness CullFace
        WorldToScreen Fog ScreenToWorld GetMatrix BoxInPVS LightAtPoint Color4fRendermode FogParams);
    callbacks! { table, ClientEngine;
        fn SpriteTexture(_engine, sprite: Raw<*mut model_t>, _frame: c_int) -> c_int { (!sprite.is_null()).into() }
        fn Vertex3fv(engine, at: Vec3) { engine.record.borrow_mut().screen.corners.push(at) }
        fn Vertex3f(engine, x: f32, y: f32, z: f32) { engine.record.borrow_mut().screen.corners.push(Vec3::new(x, y, z)) }
    }
    table
}

/// A `hud.txt`: a count, then each entry's name, resolution, sprite and rectangle.
fn sprite_list(bytes: &[u8]) -> Vec<client_sprite_t> {
    let words: Vec<_> = tokens(bytes).map(|(word, _)| word).collect();
    let number = |word: &[u8]| cstr::leading_number(&String::from_utf8_lossy(word)) as c_int;
    let Some((&count, entries)) = words.split_first() else { return Vec::new() };
    let entry = |&[name, resolution, sprite, x, y, width, height]: &[&[u8]; 7]| {
        let [left, top, width, height] = [x, y, width, height].map(number);
        client_sprite_t {
            szName: cstr::array(name),
            szSprite: cstr::array(sprite),
            hspr: 0,
            iRes: number(resolution),
            rc: wrect_t { left, top, right: left.saturating_add(width), bottom: top.saturating_add(height) },
        }
    };
    entries.as_chunks().0.iter().take(number(count) as usize).map(entry).collect()
}

fn text_width(text: &str) -> c_int {
    text.chars().count() as c_int * CHARACTER[0]
}

impl ClientEngine {
    fn draw_text(&self, position: [c_int; 2], text: &str, colour: [c_int; 3]) -> c_int {
        let (screen, colour) = (&mut self.record.borrow_mut().screen, colour.map(|part| part as u8));
        screen.text.push(text.into());
        let end = |run: &Lettering| [run.position[0].saturating_add(text_width(&run.text)), run.position[1]];
        match screen.lettering.last_mut().filter(|run| run.colour == colour && end(run) == position) {
            Some(run) => run.text.push_str(text),
            None => screen.lettering.push(Lettering { text: text.into(), position, colour }),
        }
        text_width(text)
    }

    fn draw_character(&self, position: [c_int; 2], code: c_int, colour: [c_int; 3]) -> c_int {
        self.draw_text(position, &char::from_u32(code as u32).unwrap_or_default().to_string(), colour)
    }

    fn load_sprite(&self, path: &str) -> Option<HSPRITE> {
        let mut sprites = self.tables.sprites.borrow_mut();
        if let Some(index) = sprites.iter().position(|sprite| sprite.path == path) {
            return Some(index as HSPRITE + 1);
        }
        let sprite = formats::spr::Sprite::parse(&self.services.files.read(path)?).ok()?;
        let frames =
            sprite.frames.iter().map(|frame| [frame.width as c_int, frame.height as c_int]).collect();
        sprites.push(HudSprite { path: path.into(), frames });
        Some(sprites.len() as HSPRITE)
    }

    fn sprite<R>(&self, handle: HSPRITE, read: impl FnOnce(&[[c_int; 2]]) -> R) -> R {
        read(
            self.tables
                .sprites
                .borrow()
                .get(handle.wrapping_sub(1) as usize)
                .map_or(&[], |sprite| &sprite.frames),
        )
    }

    fn sprite_size(&self, handle: HSPRITE, frame: c_int) -> [c_int; 2] {
        self.sprite(handle, |frames| frames.get(frame as usize).copied().unwrap_or_default())
    }
}
