// The column on the left of the main menu. A button's name is its command.
"resource/ui/mainmenu_home.res"
{
	Column
	{
		ControlName Panel  wide 170  bgcolor MenuColumn
		Edge     { ControlName Divider  xpos r1  wide 1 }
		Title    { ControlName Label  xpos 18  ypos 30  wide f24  tall 34  font MenuLogo }
		StripeGR { ControlName Panel  xpos 18  ypos 67  wide 66  tall 3  bgcolor "110 175 255 255" }
		StripeBL { ControlName Panel  xpos 86  ypos 67  wide 66  tall 3  bgcolor "255 120 85 255" }
		InGame
		{
			ControlName Panel  ypos 92  tall 70
			Resume     { ControlName Button  xpos 12  ypos 0   wide f24  tall 28  labelText "#Home_Resume"  font MenuItem  textAlignment west  paintborder 0  paintbackground 0  brighttext 1 }
			Disconnect { ControlName Button  xpos 12  ypos 30  wide f24  tall 28  labelText "#Home_Disconnect"  font MenuItem  textAlignment west  paintborder 0  paintbackground 0 }
			Rule       { ControlName Divider  xpos 18  ypos 66  wide f36  tall 1 }
		}
		Room     { ControlName Button  xpos 12  ypos 168  wide f24  tall 28  labelText "#Home_Room"  font MenuItem  textAlignment west  paintborder 0  paintbackground 0 }
		Join     { ControlName Button  xpos 12  ypos 198  wide f24  tall 28  labelText "#Home_Join"  font MenuItem  textAlignment west  paintborder 0  paintbackground 0 }
		Options  { ControlName Button  xpos 12  ypos 228  wide f24  tall 28  labelText "#Home_Options"  font MenuItem  textAlignment west  paintborder 0  paintbackground 0 }
		Keys     { ControlName Button  xpos 12  ypos 258  wide f24  tall 28  labelText "#Home_Keys"  font MenuItem  textAlignment west  paintborder 0  paintbackground 0 }
		Bags     { ControlName Button  xpos 12  ypos 288  wide f24  tall 28  labelText "#Home_Bags"  font MenuItem  textAlignment west  paintborder 0  paintbackground 0 }
		Console  { ControlName Button  xpos 12  ypos r84  wide f24  tall 28  labelText "#Home_Console"  font MenuItem  textAlignment west  paintborder 0  paintbackground 0 }
		Quit     { ControlName Button  xpos 12  ypos r54  wide f24  tall 28  labelText "#Home_Quit"  font MenuItem  textAlignment west  paintborder 0  paintbackground 0 }
	}
}
