//! The registry of classnames.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::marker::PhantomData;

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
        const __BLUEPRINT: $crate::__private::Blueprint = {
            #[allow(unused_imports)]
            use $crate::__private::Lacking;
            type Has = $crate::__private::Probe<$ty>;
            match (Has::AS_ENTITY, Has::AS_WEAPON) {
        (Some(_), Some(_)) => $crate::link_entity!(@refuse $ty,
                    "is both an entity and a weapon; give each job a type of its own"),
        (None, Some(_)) if !(Has::DEFAULT && Has::PREDICTED) => $crate::link_entity!(@refuse $ty,
                    "is a weapon, so it needs `#[derive(Default, Predicted)]`"),
                (Some(blueprint), None) | (None, Some(blueprint)) => blueprint,
        (None, None) if Has::ENTITY => $crate::link_entity!(@refuse $ty,
                    "is an entity, so it needs `#[derive(Keys)]`"),
        (None, None) => $crate::link_entity!(@refuse $ty,
                    "is neither an entity nor a weapon; it needs `impl Entity` or `impl Weapon`"),
            }
        };
        $crate::__private::submit!($crate::__private::Class::new(
            stringify!($classname),
            __BLUEPRINT,
            __constructor,
            $replaces
        ));
    };
    (@refuse $ty:ty, $cause:literal) => {
        panic!("{}", concat!("`", stringify!($ty), "` cannot be linked: it ", $cause))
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
    ($(replace)? $classname:literal => $ty:ty) => {
        compile_error!(
            "write the classname without quotes, as in `link_entity!(weapon_burst => BurstRifle)`"
        );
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

/// `Kind` only keeps the two blanket implementations apart.
#[doc(hidden)]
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
        weapon: Some(weapon::Code::of::<W>()),
        ..<Pickup as Linkable<AsEntity>>::BLUEPRINT
    };
}

/// Tells `link_entity!` which traits `T` has, so that it can word its own errors.
///
/// A constant whose bound does not hold is passed over for its namesake in [`Lacking`].
#[doc(hidden)]
pub struct Probe<T>(PhantomData<T>);

#[doc(hidden)]
pub trait Lacking {
    const AS_ENTITY: Option<Blueprint> = None;
    const AS_WEAPON: Option<Blueprint> = None;
    const ENTITY: bool = false;
    const DEFAULT: bool = false;
    const PREDICTED: bool = false;
}

impl<T> Lacking for Probe<T> {}

impl<T: Linkable<AsEntity>> Probe<T> {
    pub const AS_ENTITY: Option<Blueprint> = Some(T::BLUEPRINT);
}

impl<T: Linkable<AsWeapon>> Probe<T> {
    pub const AS_WEAPON: Option<Blueprint> = Some(T::BLUEPRINT);
}

impl<T: Entity> Probe<T> {
    pub const ENTITY: bool = true;
}

impl<T: Default> Probe<T> {
    pub const DEFAULT: bool = true;
}

impl<T: crate::Predicted> Probe<T> {
    pub const PREDICTED: bool = true;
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
    pub const fn new(
        name: &'static str,
        blueprint: Blueprint,
        constructor: Constructor,
        replaces: bool,
    ) -> Self {
        Self { name, blueprint, constructor, replaces }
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
