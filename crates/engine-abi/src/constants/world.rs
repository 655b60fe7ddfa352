//! Contents, hulls and the options of traces.

// What fills a point.
pub const CONTENTS_EMPTY: i32 = -1;
pub const CONTENTS_SOLID: i32 = -2;
pub const CONTENTS_WATER: i32 = -3;
pub const CONTENTS_SLIME: i32 = -4;
pub const CONTENTS_LAVA: i32 = -5;
pub const CONTENTS_SKY: i32 = -6;
pub const CONTENTS_ORIGIN: i32 = -7;
pub const CONTENTS_CLIP: i32 = -8;
pub const CONTENTS_CURRENT_0: i32 = -9;
pub const CONTENTS_CURRENT_90: i32 = -10;
pub const CONTENTS_CURRENT_180: i32 = -11;
pub const CONTENTS_CURRENT_270: i32 = -12;
pub const CONTENTS_CURRENT_UP: i32 = -13;
pub const CONTENTS_CURRENT_DOWN: i32 = -14;
pub const CONTENTS_TRANSLUCENT: i32 = -15;
pub const CONTENTS_LADDER: i32 = -16;

// The flags of `pfnTraceLine` and `pfnTraceHull`.
pub const MOVE_NORMAL: i32 = 0;
pub const MOVE_NOMONSTERS: i32 = 1;
pub const MOVE_MISSILE: i32 = 2;
pub const MOVE_IGNORE_GLASS: i32 = 0x100;

// `globalvars_t::trace_flags`.
pub const FTRACE_SIMPLEBOX: i32 = 1 << 0;

// The hulls of `pfnTraceHull`, numbered as in a map.
pub const point_hull: i32 = 0;
pub const human_hull: i32 = 1;
pub const large_hull: i32 = 2;
pub const head_hull: i32 = 3;

// The hulls of `usehull`, `GetHullBounds` and the client's traces, which are numbered otherwise.
pub const PM_HULL_STANDING: i32 = 0;
pub const PM_HULL_DUCKED: i32 = 1;
pub const PM_HULL_POINT: i32 = 2;
pub const PM_HULL_LARGE: i32 = 3;

// The flags of `PM_PlayerTrace`.
pub const PM_NORMAL: i32 = 0;
pub const PM_STUDIO_IGNORE: i32 = 1 << 0;
pub const PM_STUDIO_BOX: i32 = 1 << 1;
pub const PM_GLASS_IGNORE: i32 = 1 << 2;
pub const PM_WORLD_ONLY: i32 = 1 << 3;

// The flags of `PM_TraceLine`.
pub const PM_TRACELINE_PHYSENTSONLY: i32 = 0;
pub const PM_TRACELINE_ANYVISIBLE: i32 = 1;

// The modes of `pfnWalkMove`.
pub const WALKMOVE_NORMAL: i32 = 0;
pub const WALKMOVE_WORLDONLY: i32 = 1;
pub const WALKMOVE_CHECKONLY: i32 = 2;

// The results of `PM_GetModelType`.
pub const mod_brush: i32 = 0;
pub const mod_sprite: i32 = 1;
pub const mod_alias: i32 = 2;
pub const mod_studio: i32 = 3;

// The operations of `pfnSetGroupMask`.
pub const GROUP_OP_AND: i32 = 0;
pub const GROUP_OP_NAND: i32 = 1;
