//! The main menu, for Xash3D and GoldSrc.
