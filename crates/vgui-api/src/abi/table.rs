//! The table, declared once for the side that fills it and the side that calls it.
#![allow(unsafe_code, missing_docs)]

use std::cell::RefCell;
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use glam::Vec2;

use super::{
    Address, Arc, EventKind, File, Host, Input, Output, Pen, Services, Setting, Sink, Span, Str, VERSION,
};
use crate::{Color, Font, GlyphBox, Image, LoadError, Rect, TextStyle, Vertex};

macro_rules! table {
    ($($(#[$doc:meta])* fn $name:ident($($arg:ident: $ty:ty),*) $(-> $ret:ty)?;)*) => {
        /// What `vgui_dll` does. After a panic the caller gets the default answer.
        pub trait Toolkit: Sized {
            fn create(host: Rc<Services>) -> Self;
            $($(#[$doc])* fn $name(&mut self, $($arg: $ty),*) $(-> $ret)?;)*
        }

        /// The functions of a [`Toolkit`], behind the version and the size in bytes.
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub struct Table {
            pub version: u32,
            pub size: u32,
            create: unsafe extern "C" fn(Services) -> *mut c_void,
            destroy: unsafe extern "C" fn(*mut c_void),
            $($name: unsafe extern "C" fn(*mut c_void, $($ty),*) $(-> $ret)?,)*
        }

        impl Table {
            pub const fn of<T: Toolkit>() -> Self {
                $(unsafe extern "C" fn $name<T: Toolkit>(instance: *mut c_void, $($arg: $ty),*) $(-> $ret)? {
                    // SAFETY: the caller passes what `create` returned.
                    unsafe { enter(instance, stringify!($name), |toolkit: &mut T| toolkit.$name($($arg),*)) }
                })*
                let size = size_of::<Self>() as u32;
                Self { version: VERSION, size, create: create::<T>, destroy: destroy::<T>, $($name: $name::<T>),* }
            }
        }

        impl Connection {
            $(pub fn $name(&self, $($arg: $ty),*) $(-> $ret)? {
                // SAFETY: the instance is this table's, and lives until `self` is dropped.
                unsafe { (self.table.$name)(self.instance, $($arg),*) }
            })*
        }
    };
}

table! {
    /// Says whether that output can be drawn to. If not, the last one stays.
    fn set_output(output: Output) -> bool;
    /// Has every texture sent to the output again.
    fn video_restarted();
    fn add_scheme(file: File);
    /// `file.path` is the start of the files' names, and the built-in text is in `language`.
    fn add_translation(file: File, language: Str);
    fn set_language(language: Str);
    /// Reads every file again.
    fn reload();
    /// Says whether there is such a token.
    fn phrase(token: Str, text: Sink<u8>) -> bool;

    /// Sets the clock and the screen's size. Returns the size, which the output may know better.
    fn set_screen(size: Vec2, seconds: f64) -> Vec2;
    fn begin_frame();
    fn end_frame();
    /// Pixels for each unit of a layout.
    fn scale() -> f32;
    /// The polygon is convex.
    fn polygon(pen: &Pen, image: u32, corners: Span<Vertex>);
    fn line(pen: &Pen, from: Vec2, to: Vec2, width: f32, color: Color);
    fn arc(pen: &Pen, arc: &Arc);
    /// Returns what the text covers. With no pen it is only measured. With no width it has no bounds.
    fn text(pen: Option<&Pen>, within: Rect, style: &TextStyle, text: Str) -> Rect;
    /// Its number is 0 if there is no such file.
    fn image(path: Str) -> Image;
    fn set_image(name: Str, width: u32, height: u32, rgba: Span<u8>) -> Image;

    /// Returns a number for the layout.
    fn layout(file: File) -> u32;
    fn block_rect(block: Setting) -> Rect;
    /// Says whether there is such a setting.
    fn setting(setting: Setting, text: Sink<u8>) -> bool;
    fn color(setting: Setting, color: &mut Color) -> bool;
    fn font(setting: Setting) -> Font;
    fn block_style(block: Setting) -> TextStyle;

    /// Returns a number for the form.
    fn open(file: File) -> u32;
    fn close(form: u32);
    fn draw_form(form: u32);
    /// Says whether the form used it.
    fn input(form: u32, input: Input) -> bool;
    fn next_event(form: u32, subject: Sink<u8>) -> EventKind;
    /// Says whether there is such a control.
    fn control_rect(address: Address, rect: &mut Rect) -> bool;
    fn control_number(address: Address) -> f64;
    fn control_text(address: Address, text: Sink<u8>);
    fn set_control_number(address: Address, number: f64);
    fn set_control_text(address: Address, text: Str);

    /// The last frame over `backdrop`, in rows from the top.
    fn picture(backdrop: Color, pixels: Sink<Color>);
    /// One of the last frame's texts, under [`Output::IMAGE`]. Says whether there are that many.
    fn drawn_text(index: u32, text: Sink<u8>, rect: &mut Rect, style: &mut TextStyle) -> bool;

    /// Says whether it is a font.
    fn add_font_file(path: Str) -> bool;
    /// The number of that family's typeface, or else of the embedded one.
    fn typeface(family: Str, is_bold: bool) -> u16;
    /// Writes the opacity of each pixel of its ink, in rows from the top.
    fn glyph(font: Font, character: u32, opacities: Sink<u8>) -> GlyphBox;
}

struct Instance<T> {
    toolkit: RefCell<T>,
    host: Rc<Services>,
}

extern "C" fn create<T: Toolkit>(host: Services) -> *mut c_void {
    let host = Rc::new(host);
    let create = || Box::into_raw(Box::new(Instance { toolkit: T::create(host.clone()).into(), host }));
    catch_unwind(AssertUnwindSafe(create)).unwrap_or_default().cast()
}

unsafe extern "C" fn destroy<T>(instance: *mut c_void) {
    // SAFETY: the caller passes what `create` returned, and does not use it again.
    let instance = unsafe { Box::from_raw(instance.cast::<Instance<T>>()) };
    // There is nobody left to tell.
    let _ = catch_unwind(AssertUnwindSafe(|| drop(instance)));
}

/// # Safety
///
/// `instance` is what `create::<T>` returned, not yet destroyed.
unsafe fn enter<T, R: Default>(instance: *mut c_void, name: &str, call: impl FnOnce(&mut T) -> R) -> R {
    // SAFETY: the caller's promise.
    let Instance { toolkit, host } = unsafe { &*instance.cast::<Instance<T>>() };
    // The host may call back from inside one of its services.
    let Ok(mut toolkit) = toolkit.try_borrow_mut() else { return R::default() };
    catch_unwind(AssertUnwindSafe(|| call(&mut toolkit))).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        host.fault(&format!("panic in vgui_dll's {name}: {}", cause.unwrap_or("no message")));
        R::default()
    })
}

/// An instance, from the caller's side.
pub(crate) struct Connection {
    table: &'static Table,
    instance: *mut c_void,
}

impl Table {
    /// Whether a table that begins with these two numbers can be used as this one.
    pub(crate) fn check(version: u32, size: u32) -> Result<(), LoadError> {
        match version {
            VERSION if size as usize >= size_of::<Self>() => Ok(()),
            VERSION => Err(LoadError::Older),
            _ => Err(LoadError::Version(version)),
        }
    }
}

impl Connection {
    pub fn new(table: &'static Table, host: impl Host) -> Result<Self, LoadError> {
        Table::check(table.version, table.size)?;
        // SAFETY: it takes over the services.
        let instance = unsafe { (table.create)(Services::of(host)) };
        if instance.is_null() { Err(LoadError::Failed) } else { Ok(Self { table, instance }) }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // SAFETY: the instance is this table's, and is not used again.
        unsafe { (self.table.destroy)(self.instance) }
    }
}
