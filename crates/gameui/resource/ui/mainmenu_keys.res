// Binding keys. While a key is awaited, Cancel stands in for the other buttons.
"resource/ui/mainmenu_keys.res"
{
	Page
	{
		ControlName Frame  xpos c-136  ypos c-210  wide 442  tall 420  title "#Home_Keys"
		List { ControlName ListPanel  xpos 12  ypos 38  wide f24  tall 292  columns { 1 { labelText "#Keys_Action"  wide 190 } 2 { labelText "#Keys_Key" } } }
		Buttons
		{
			ControlName Panel  xpos 12  ypos 340  wide f24  tall 22
			Change   { ControlName Button  wide 112  labelText "#Keys_Change" }
			Clear    { ControlName Button  xpos 118  wide 112  labelText "#Keys_Clear" }
			Defaults { ControlName Button  xpos r112  wide 112  labelText "#Keys_Defaults" }
		}
		Cancel { ControlName Button  xpos 12  ypos 340  wide 112  tall 22  labelText "#Cancel" }
		Remark { ControlName Label  xpos 12  ypos 368  wide 294  tall 48  wrap 1 }
		Close  { ControlName Button  xpos r124  ypos 378  wide 112  tall 28  labelText "#Done"  font DefaultBold  bgcolor MenuGo  fgcolor MenuGoText  paintborder 0 }
	}
}
