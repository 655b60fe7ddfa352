//! The engine's own cvars.

use engine_abi::{FCVAR_PROTECTED, FCVAR_SERVER, FCVAR_UNLOGGED, movevars_t};

use super::Engine;
use crate::cstr;
use crate::cvars::{Cvar, Cvars};

/// Those whose changes are logged, with GoldSrc's defaults.
const ANNOUNCED: &str = "edgefriction=2 coop=0 deathmatch=1 mp_consistency=1 mp_footsteps=1 pausable=0 \
    sv_accelerate=10 sv_aim=0 sv_airaccelerate=10 sv_allow_autoaim=1 sv_allowupload=1 sv_bounce=1 sv_cheats=0 \
    sv_clienttrace=1 sv_contact= sv_friction=4 sv_gravity=800 sv_maxrate=0 sv_maxspeed=320 sv_minrate=0 \
    sv_proxies=1 sv_stepsize=18 sv_stopspeed=100 sv_voiceenable=1 sv_wateraccelerate=10 sv_waterfriction=1";

/// The rest. Many do nothing here, but games and configuration files expect them.
const QUIET: &str = "developer=0 hostname= logsdir=logs lservercfgfile=listenserver.cfg mapchangecfgfile= \
    mapcyclefile=mapcycle.txt motdfile=motd.txt mp_logecho=1 mp_logfile=1 rcon_password= \
    servercfgfile=server.cfg skill=1 sv_allowdownload=1 sv_downloadurl= sv_instancedbaseline=1 sv_lan=1 \
    sv_maxunlag=0.5 sv_maxupdaterate=30 sv_maxvelocity=2000 sv_minupdaterate=10 sv_newunit=0 sv_region=-1 \
    sv_rollangle=0 sv_rollspeed=0 sv_skycolor_b=0 sv_skycolor_g=0 sv_skycolor_r=0 sv_skyname=desert \
    sv_skyvec_x=0 sv_skyvec_y=0 sv_skyvec_z=0 sv_spectatormaxspeed=500 sv_timeout=60 sv_unlag=1 \
    sv_unlagpush=0 sv_unlagsamples=1 sv_visiblemaxplayers=-1 sv_wateramp=0 sv_zmax=4096 sys_ticrate=100 \
    violence_ablood=1 violence_agibs=1 violence_hblood=1 violence_hgibs=1";

/// The cvars that are read too often to look up by name.
pub(crate) struct Settings {
    pub developer: Cvar,
    pub client_trace: Cvar,
}

impl Settings {
    pub fn define(cvars: &Cvars) -> Self {
        for (list, flags) in
            [(ANNOUNCED, FCVAR_SERVER), (QUIET, 0), ("sv_password=", FCVAR_SERVER | FCVAR_PROTECTED)]
        {
            for (name, text) in list.split_whitespace().filter_map(|pair| pair.split_once('=')) {
                cvars.define(name, text, flags);
            }
        }
        let defined = |name| cvars.find(name).expect("it is in a list above");
        Self { developer: defined("developer"), client_trace: defined("sv_clienttrace") }
    }
}

impl Engine {
    pub fn set_cvar(&self, cvar: Cvar, text: &str) {
        // The text may be the cvar's own.
        let text = text.to_owned();
        let changed = cvar.text() != text;
        self.cvars.set(cvar, &text);
        if changed {
            self.log_cvar(cvar);
            self.refresh_movevars();
        }
    }

    pub fn log_cvar(&self, cvar: Cvar) {
        if cvar.flags() & (FCVAR_SERVER | FCVAR_UNLOGGED) == FCVAR_SERVER {
            let text =
                if cvar.flags() & FCVAR_PROTECTED == 0 { cvar.text() } else { "***PROTECTED***".into() };
            self.log(&format!("Server cvar \"{}\" = \"{text}\"\n", cvar.name()));
        }
    }

    pub fn movevars(&self) -> movevars_t {
        self.services.playermove.movevars.get()
    }

    pub(super) fn refresh_movevars(&self) {
        let value = |name| self.cvars.value(name);
        self.services.playermove.movevars.set(movevars_t {
            gravity: value("sv_gravity"),
            stopspeed: value("sv_stopspeed"),
            maxspeed: value("sv_maxspeed"),
            spectatormaxspeed: value("sv_spectatormaxspeed"),
            accelerate: value("sv_accelerate"),
            airaccelerate: value("sv_airaccelerate"),
            wateraccelerate: value("sv_wateraccelerate"),
            friction: value("sv_friction"),
            edgefriction: value("edgefriction"),
            waterfriction: value("sv_waterfriction"),
            entgravity: 1.0,
            bounce: value("sv_bounce"),
            stepsize: value("sv_stepsize"),
            maxvelocity: value("sv_maxvelocity").abs(),
            zmax: value("sv_zmax"),
            waveHeight: value("sv_wateramp"),
            footsteps: value("mp_footsteps") as i32,
            skyName: cstr::array(
                self.cvars.find("sv_skyname").map(Cvar::text).unwrap_or_default().as_bytes(),
            ),
            rollangle: value("sv_rollangle"),
            rollspeed: value("sv_rollspeed"),
            skycolor_r: value("sv_skycolor_r"),
            skycolor_g: value("sv_skycolor_g"),
            skycolor_b: value("sv_skycolor_b"),
            skyvec_x: value("sv_skyvec_x"),
            skyvec_y: value("sv_skyvec_y"),
            skyvec_z: value("sv_skyvec_z"),
        });
    }
}
