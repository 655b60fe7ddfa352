mod editor;
mod hud;
mod panels;
mod session;
mod view;

use {client_dll as _, server_dll as _};
