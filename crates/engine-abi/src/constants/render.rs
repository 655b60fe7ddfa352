//! Drawing.

// `rendermode`.
pub const kRenderNormal: i32 = 0;
pub const kRenderTransColor: i32 = 1;
pub const kRenderTransTexture: i32 = 2;
pub const kRenderGlow: i32 = 3;
pub const kRenderTransAlpha: i32 = 4;
pub const kRenderTransAdd: i32 = 5;

// `renderfx`.
pub const kRenderFxNone: i32 = 0;
pub const kRenderFxPulseSlow: i32 = 1;
pub const kRenderFxPulseFast: i32 = 2;
pub const kRenderFxPulseSlowWide: i32 = 3;
pub const kRenderFxPulseFastWide: i32 = 4;
pub const kRenderFxFadeSlow: i32 = 5;
pub const kRenderFxFadeFast: i32 = 6;
pub const kRenderFxSolidSlow: i32 = 7;
pub const kRenderFxSolidFast: i32 = 8;
pub const kRenderFxStrobeSlow: i32 = 9;
pub const kRenderFxStrobeFast: i32 = 10;
pub const kRenderFxStrobeFaster: i32 = 11;
pub const kRenderFxFlickerSlow: i32 = 12;
pub const kRenderFxFlickerFast: i32 = 13;
pub const kRenderFxNoDissipation: i32 = 14;
pub const kRenderFxDistort: i32 = 15;
pub const kRenderFxHologram: i32 = 16;
pub const kRenderFxDeadPlayer: i32 = 17;
pub const kRenderFxExplode: i32 = 18;
pub const kRenderFxGlowShell: i32 = 19;
pub const kRenderFxClampMinScale: i32 = 20;

// The kinds of `HUD_AddEntity` and `CL_CreateVisibleEntity`.
pub const ET_NORMAL: i32 = 0;
pub const ET_PLAYER: i32 = 1;
pub const ET_TEMPENTITY: i32 = 2;
pub const ET_BEAM: i32 = 3;
pub const ET_FRAGMENTED: i32 = 4;

// The primitives of `triangleapi_t::Begin`.
pub const TRI_TRIANGLES: i32 = 0;
pub const TRI_TRIANGLE_FAN: i32 = 1;
pub const TRI_QUADS: i32 = 2;
pub const TRI_POLYGON: i32 = 3;
pub const TRI_LINES: i32 = 4;
pub const TRI_TRIANGLE_STRIP: i32 = 5;
pub const TRI_QUAD_STRIP: i32 = 6;

// The styles of `triangleapi_t::CullFace`.
pub const TRI_FRONT: i32 = 0;
pub const TRI_NONE: i32 = 1;

// `screenfade_t::fadeFlags`.
pub const FFADE_IN: i32 = 0;
pub const FFADE_OUT: i32 = 1 << 0;
pub const FFADE_MODULATE: i32 = 1 << 1;
pub const FFADE_STAYOUT: i32 = 1 << 2;

// `TEMPENTITY::flags`.
pub const FTENT_SINEWAVE: i32 = 1 << 0;
pub const FTENT_GRAVITY: i32 = 1 << 1;
pub const FTENT_ROTATE: i32 = 1 << 2;
pub const FTENT_SLOWGRAVITY: i32 = 1 << 3;
pub const FTENT_SMOKETRAIL: i32 = 1 << 4;
pub const FTENT_COLLIDEWORLD: i32 = 1 << 5;
pub const FTENT_FLICKER: i32 = 1 << 6;
pub const FTENT_FADEOUT: i32 = 1 << 7;
pub const FTENT_SPRANIMATE: i32 = 1 << 8;
pub const FTENT_HITSOUND: i32 = 1 << 9;
pub const FTENT_SPIRAL: i32 = 1 << 10;
pub const FTENT_SPRCYCLE: i32 = 1 << 11;
pub const FTENT_COLLIDEALL: i32 = 1 << 12;
pub const FTENT_PERSIST: i32 = 1 << 13;
pub const FTENT_COLLIDEKILL: i32 = 1 << 14;
pub const FTENT_PLYRATTACHMENT: i32 = 1 << 15;
pub const FTENT_SPRANIMATELOOP: i32 = 1 << 16;
pub const FTENT_SPARKSHOWER: i32 = 1 << 17;
pub const FTENT_NOMODEL: i32 = 1 << 18;
pub const FTENT_CLIENTCUSTOM: i32 = 1 << 19;

// The sounds of `R_TempModel`.
pub const TE_BOUNCE_NULL: i32 = 0;
pub const TE_BOUNCE_SHELL: i32 = 1;
pub const TE_BOUNCE_SHOTSHELL: i32 = 2;

// The flags of `StudioDrawModel` and `StudioDrawPlayer`.
pub const STUDIO_RENDER: i32 = 1 << 0;
pub const STUDIO_EVENTS: i32 = 1 << 1;

// `mstudioseqdesc_t::flags`.
pub const STUDIO_LOOPING: i32 = 1 << 0;

// A beam's kind, in the low bits of its `rendermode`.
pub const BEAM_POINTS: i32 = 0;
pub const BEAM_ENTPOINT: i32 = 1;
pub const BEAM_ENTS: i32 = 2;
pub const BEAM_HOSE: i32 = 3;
