//! Parses each of an engine's models once a map.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::rc::Rc;

use engine_abi::model_t;
use formats::mdl::{HEADER_LEN, Model};

use super::Rig;
use crate::ffi::arguments;

/// One of the engine's models.
#[derive(Clone, Copy)]
pub(crate) struct RawModel(pub *mut model_t);

arguments! { [] RawModel => RawModel, *mut model_t, |model| model, |model| model.0; }

/// Keyed by the engine's model, not by its data, which GoldSrc's cache may move. `None` is a refused model.
#[derive(Default)]
pub(crate) struct Rigs(RefCell<BTreeMap<*mut model_t, Option<Rc<Rig>>>>);

impl Rigs {
    /// The next map gives the same addresses to other models.
    pub fn clear(&self) {
        self.0.borrow_mut().clear();
    }

    /// The rig of `model`. `read_file` fetches the files of a model whose animations are stored apart.
    ///
    /// # Safety
    ///
    /// `header` is null or what `Mod_Extradata` has just returned for `model`.
    pub unsafe fn get(
        &self,
        RawModel(model): RawModel,
        header: *const c_void,
        read_file: impl Fn(&str) -> Option<Vec<u8>>,
    ) -> Option<Rc<Rig>> {
        if header.is_null() {
            return None;
        }
        if let Some(known) = self.0.borrow().get(&model) {
            return known.clone();
        }
        // SAFETY: a studio model begins with its header, which says how much of it the engine has kept.
        let bytes = |len| unsafe { std::slice::from_raw_parts(header.cast::<u8>(), len) };
        let rig = match Model::resident_len(bytes(HEADER_LEN)).and_then(|len| Model::parse(bytes(len))) {
            Ok(parsed) => Some(Rc::new(Rig::new(with_groups(parsed, read_file)))),
            Err(error) => {
                let name = formats::text::decode_c_string(&bytes(HEADER_LEN)[8..72]);
                log::warn!("the model {name} cannot be posed: {error}");
                None
            }
        };
        self.0.borrow_mut().insert(model, rig.clone());
        rig
    }
}

fn with_groups(mut model: Model, read_file: impl Fn(&str) -> Option<Vec<u8>>) -> Model {
    let files: Vec<_> = model.group_files().map(|(group, path)| (group, path.to_owned())).collect();
    for (group, path) in files {
        let loaded = read_file(&path).map(|file| model.load_group(group, &file));
        let cause = match loaded {
            Some(Ok(())) => continue,
            Some(Err(error)) => error.to_string(),
            None => "it is missing".to_owned(),
        };
        log::warn!("some animations of {} stand still, because of {path}: {cause}", model.name());
    }
    model
}
