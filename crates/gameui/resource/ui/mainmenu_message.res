// An error, or the reason for a kick.
"resource/ui/mainmenu_message.res"
{
	Dialog
	{
		ControlName Frame  xpos c-190  ypos c-95  wide 380  tall 190  title "#Message_Title"
		Text { ControlName RichText  xpos 12  ypos 38  wide f24  tall 106 }
		OK   { ControlName Button  xpos r124  ypos r40  wide 112  tall 28  labelText "#OK"  Default 1  font DefaultBold  bgcolor MenuGo  fgcolor MenuGoText  paintborder 0 }
	}
}
