//! The registry of classnames.

use std::any::TypeId;
use std::collections::BTreeMap;

use engine_abi::entvars_t;

use crate::keys::{Key, MapKeys, Shape};
use crate::{Edict, Entity, Keys, Pickup, Weapon, World, weapon};

/// Gives an [`Entity`](crate::Entity) or a [`Weapon`](crate::Weapon) a classname.
///
/// It exports the symbol that engines look for, and registers the type. With `replace` it takes over a
/// classname that another crate has linked; without, the linker reports that as a `duplicate symbol`.
///
/// ```
/// use sdk::{Edict, Entity, Keys, Use, link_entity};
///
/// /// Fires its target once it has been used enough times.
/// #[derive(Keys)]
/// pub struct Counter {
///     /// Uses still needed.
///     #[key(default = 2)]
///     count: u32,
/// }
///
/// link_entity!(trigger_counter => Counter);
///
/// impl Entity for Counter {
///     fn used(&mut self, me: Edict, usage: Use) {
///         self.count = self.count.saturating_sub(1);
///         if self.count == 0 {
///             me.fire_targets(usage.activator);
///             me.remove();
///         }
///     }
/// }
/// ```
#[macro_export]
macro_rules! link_entity {
    (@register $classname:ident, $ty:ty, $replaces:literal) => {
        // The registry holds a private function: another library could interpose an exported one.
        unsafe extern "C" fn __constructor(vars: *mut $crate::__private::abi::entvars_t) {
            // SAFETY: the engine's argument is passed on unchanged.
            unsafe { $crate::__private::server_exports::construct(stringify!($classname), vars) }
        }
        $crate::__private::submit!($crate::__private::Class::new::<$ty, _>(
            stringify!($classname),
            __constructor,
            $replaces
        ));
    };
    (replace $classname:ident => $ty:ty) => {
        const _: () = {
    $crate::link_entity!(@register $classname, $ty, true);
        };
    };
    ($classname:ident => $ty:ty) => {
        const _: () = {
    $crate::link_entity!(@register $classname, $ty, false);

            #[unsafe(export_name = stringify!($classname))]
            unsafe extern "C" fn __export(vars: *mut $crate::__private::abi::entvars_t) {
                // SAFETY: the engine's argument is passed on unchanged.
                unsafe { __constructor(vars) }
            }
        };
    };
    ($($other:tt)*) => {
        compile_error!(
            "write `link_entity!(classname => Type)` or `link_entity!(replace classname => Type)`"
        );
    };
}

type Constructor = unsafe extern "C" fn(*mut entvars_t);

/// What the SDK needs of a linked type.
#[doc(hidden)]
pub struct Blueprint {
    pub help: &'static str,
    pub shape: Shape,
    pub keys: fn() -> Vec<Key>,
    pub(crate) type_id: fn() -> TypeId,
    pub(crate) build: fn(&MapKeys) -> Box<dyn Entity>,
    pub(crate) precache: fn(&World),
    pub(crate) collides: fn(Edict, Edict) -> bool,
    weapon: Option<weapon::Code>,
}

/// `Kind` only keeps the two blanket implementations apart; it is inferred.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be linked: it is neither an entity nor a weapon",
    note = "an entity needs `#[derive(Keys)]` and `impl Entity`",
    note = "a weapon needs `#[derive(Default, Predicted)]` and `impl Weapon`"
)]
pub trait Linkable<Kind> {
    const BLUEPRINT: Blueprint;
}

#[doc(hidden)]
pub struct AsEntity;
#[doc(hidden)]
pub struct AsWeapon;

impl<T: Entity + Keys> Linkable<AsEntity> for T {
    const BLUEPRINT: Blueprint = Blueprint {
        help: T::HELP,
        shape: T::SHAPE,
        keys: T::declared,
        type_id: TypeId::of::<T>,
        build: |keys| Box::new(T::from_keys(keys)),
        precache: T::precache,
        collides: T::collides,
        weapon: None,
    };
}

/// As an entity, a weapon is one lying on the ground.
impl<W: Weapon> Linkable<AsWeapon> for W {
    const BLUEPRINT: Blueprint = Blueprint {
        type_id: TypeId::of::<W>,
        weapon: Some(weapon::code::<W>),
        ..<Pickup as Linkable<AsEntity>>::BLUEPRINT
    };
}

#[doc(hidden)]
pub struct Class {
    pub name: &'static str,
    pub blueprint: Blueprint,
    pub(crate) constructor: Constructor,
    replaces: bool,
}

inventory::collect!(Class);

impl Class {
    pub const fn new<T: Linkable<Kind>, Kind>(
        name: &'static str,
        constructor: Constructor,
        replaces: bool,
    ) -> Self {
        Self { name, blueprint: T::BLUEPRINT, constructor, replaces }
    }
}

/// Every class by name, with replacements applied.
pub(crate) fn all() -> BTreeMap<&'static str, &'static Class> {
    let those = |replacing: bool| inventory::iter::<Class>().filter(move |class| class.replaces == replacing);
    those(false).chain(those(true)).map(|class| (class.name, class)).collect()
}

/// Reports replacements that cannot work as their author meant.
pub(crate) fn check_replacements() {
    for replacement in inventory::iter::<Class>().filter(|class| class.replaces) {
        let name = replacement.name;
        let namesakes = || inventory::iter::<Class>().filter(|class| class.name == name);
        if namesakes().all(|class| class.replaces) {
            log::error!("link_entity!(replace {name}) has nothing to replace; leave out `replace`");
        } else if namesakes().count() > 2 {
            log::error!("{name} is replaced more than once; keep one link_entity!(replace {name})");
        }
    }
}

pub(crate) fn weapons() -> BTreeMap<&'static str, weapon::Code> {
    all().into_iter().filter_map(|(name, class)| Some((name, class.blueprint.weapon?))).collect()
}
