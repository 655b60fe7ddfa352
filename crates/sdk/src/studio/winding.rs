//! Drawing a mirrored model. The engine sets its own culling for each mesh, so the meaning of front is changed.
#![allow(unsafe_code)]

use std::cell::OnceCell;

use edge::gl::Context;

const FRONT_FACE: u32 = 0x0B46;
const CLOCKWISE: u32 = 0x0900;
const COUNTER_CLOCKWISE: u32 = 0x0901;

edge::gl_functions!(struct Functions { GetIntegerv(u32, *mut i32); FrontFace(u32); });

#[derive(Default)]
pub(super) struct Winding(OnceCell<Option<(Functions, Context)>>);

impl Winding {
    pub fn reversed_if(&self, is_reversed: bool, draw: impl FnOnce()) {
        let connect = || Context::current().and_then(|context| Some((Functions::find(&context)?, context)));
        let Some((gl, _)) = is_reversed.then(|| self.0.get_or_init(connect).as_ref()).flatten() else {
            return draw();
        };
        let mut front = COUNTER_CLOCKWISE as i32;
        // SAFETY: the engine's context is current while it has a model drawn, and the query writes one number.
        unsafe {
            (gl.GetIntegerv)(FRONT_FACE, &mut front);
            (gl.FrontFace)(if front as u32 == CLOCKWISE { COUNTER_CLOCKWISE } else { CLOCKWISE });
            draw();
            (gl.FrontFace)(front as u32);
        }
    }
}
