// Asked only in a game.
"resource/ui/mainmenu_quit.res"
{
	Dialog
	{
		ControlName Frame  xpos c-150  ypos c-60  wide 300  tall 120  title "#Home_Quit"
		Text   { ControlName RichText  xpos 12  ypos 38  wide f24  tall 36  labelText "#Quit_Question" }
		Quit   { ControlName Button  xpos r242  ypos r40  wide 112  tall 28  labelText "#Home_Quit"  Default 1  font DefaultBold  bgcolor MenuGo  fgcolor MenuGoText  paintborder 0 }
		Cancel { ControlName Button  xpos r124  ypos r40  wide 112  tall 28  labelText "#Cancel" }
	}
}
