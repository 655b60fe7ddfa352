// Joining a server.
"resource/ui/mainmenu_join.res"
{
	Page
	{
		ControlName Frame  xpos c-136  ypos c-210  wide 442  tall 420  title "#Home_Join"
		Servers
		{
			ControlName ListPanel  xpos 12  ypos 38  wide f24  tall 238
			columns
			{
				1 { labelText "#Join_Name" }
				2 { labelText "#Room_Map"  wide 104 }
				3 { labelText "#Join_Players"  wide 58 }
				4 { labelText "#Join_Engine"  wide 62 }
			}
		}
		Empty         { ControlName Label  xpos 24  ypos 140  wide f48  tall 40  textAlignment center  dulltext 1  wrap 1 }
		Refresh       { ControlName Button  xpos r124  ypos 284  wide 112  tall 22  labelText "#Join_Refresh" }
		AddressLabel  { ControlName Label  xpos 12  ypos 284  wide 70  tall 22  labelText "#Join_Address" }
		Address       { ControlName TextEntry  xpos 84  ypos 284  wide 222  tall 22  maxchars 128 }
		PasswordLabel { ControlName Label  xpos 12  ypos 312  wide 70  tall 22  labelText "#Join_Password" }
		Password      { ControlName TextEntry  xpos 84  ypos 312  wide 222  tall 22  maxchars 63  textHidden 1 }
		GoldSrc       { ControlName CheckButton  xpos 82  ypos 340  wide f94  tall 22  labelText "#Join_GoldSrc" }
		Remark        { ControlName Label  xpos 12  ypos 368  wide 294  tall 48  wrap 1 }
		Connect       { ControlName Button  xpos r124  ypos 378  wide 112  tall 28  labelText "#Join_Connect"  Default 1  font DefaultBold  bgcolor MenuGo  fgcolor MenuGoText  paintborder 0 }
	}
}
