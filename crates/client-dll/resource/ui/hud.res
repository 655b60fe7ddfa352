// Where each element of the HUD is, on a screen of 640 by 480. `visible 0` hides one.
"resource/ui/hud.res"
{
	// `range` is how far its rim is from you. The last two keys list the modes in which it marks those zones.
	Radar       { xpos 8 ypos 8 wide 112 tall 112 font HudSmall bgcolor "10 14 20 215" range 1000 sitemodes "bomb ghost" escapemodes "escape" }
	Score       { xpos c-88 ypos 8 wide 176 tall 42 font HudLarge bgcolor HudPlate }
	Banner      { xpos c-100 ypos 53 wide 200 tall 40 font HudLarge bgcolor HudPlate seconds 4 }
	Wave        { xpos c-88 ypos 53 wide 176 tall 17 font HudName bgcolor HudPlate }
	Boss        { xpos c-100 ypos 72 wide 200 tall 25 font HudName fgcolor Danger bgcolor HudPlate markcolor "0 0 0 255" }
	KillFeed    { xpos r218 ypos 8 wide 210 tall 90 font HudName bgcolor HudPlate rowtall 18 seconds 6 }
	DryHint     { xpos r166 ypos 100 wide 158 tall 32 font HudName bgcolor HudPlate seconds 4 }
	Objective   { xpos c-152 ypos 100 wide 304 tall 20 font HudText fgcolor Accent bgcolor HudPlate seconds 6 }
	CentrePrint { xpos c-150 ypos 123 wide 300 tall 60 font HudText bgcolor HudPlate seconds 3 }

	Wounds      { xpos c-56 ypos c-56 wide 112 tall 112 fgcolor Danger seconds 1.5 }
	Crosshair   { fgcolor "90 255 120 255" length 5 gap 3 thickness 1.1 }
	Scope       { fgcolor "0 0 0 255" dotcolor Danger }
	Teammates   { font HudSmall bgcolor HudPlate }
	Killer      { xpos c-180 ypos c32 wide 360 tall 22 font HudMedium fgcolor Danger bgcolor HudPlate seconds 4 }
	BombHint    { xpos c-180 ypos c58 wide 360 tall 20 font HudText fgcolor Accent bgcolor HudPlate }
	Progress    { xpos c-80 ypos c58 wide 160 tall 26 font HudName fgcolor Accent bgcolor HudPlate seconds 6 }

	Zones       { xpos 8 ypos r148 wide 130 tall 66 font HudName bgcolor HudPlate rowtall 22 }
	Ace         { xpos 8 ypos r78 wide 50 tall 18 font HudName bgcolor HudPlate }
	Vitals      { xpos 8 ypos r56 wide 156 tall 48 font HudHuge bgcolor HudPlate low 50 critical 25 }
	Chat        { xpos c-150 ypos r154 wide 300 tall 76 font HudText bgcolor HudPlate seconds 10 }
	Talkers     { xpos r138 ypos r200 wide 130 tall 17 font HudText bgcolor HudPlate }
	ChatLine    { xpos 8 ypos r77 wide f92 tall 19 fgcolor Accent bgcolor "10 14 20 255" }
	KillMarks   { xpos c-90 ypos r68 wide 180 tall 62 font HudName fgcolor Accent bgcolor HudPlate seconds 2.5 }
	WeaponSlots { xpos r76 ypos r220 wide 68 tall 156 font HudSmall bgcolor HudPlate rowtall 26 }
	Ammunition  { xpos r164 ypos r56 wide 156 tall 48 font HudHuge bgcolor HudPlate }
}
