// The console, on a GoldSrc installation that lacks Valve's.
"resource/ui/mainmenu_console.res"
{
	Page
	{
		ControlName Frame  xpos 184  ypos c-210  wide f198  tall 420  title "#Home_Console"
		Lines   { ControlName ListPanel  xpos 12  ypos 38  wide f24  tall 338  font DefaultSmall  linespacing 12 }
		Command { ControlName TextEntry  xpos 12  ypos 384  wide f112  tall 24  maxchars 255 }
		Submit  { ControlName Button  xpos r92  ypos 384  wide 80  tall 24  labelText "#Console_Submit" }
	}
}
