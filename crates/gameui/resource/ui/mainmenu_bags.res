// Filling bags.
"resource/ui/mainmenu_bags.res"
{
	Page
	{
		ControlName Frame  xpos c-136  ypos c-210  wide 442  tall 420  title "#Home_Bags"
		List  { ControlName ListPanel  xpos 12  ypos 38  wide 138  tall 296  linespacing 32  font DefaultBold  columns { 1 { wide 24 } 2 { } } }
		Plate
		{
			ControlName Panel  xpos 162  ypos 38  wide f174  tall 148  bgcolor FieldBG
			PrimaryPicture   { ControlName ImagePanel  xpos 14  ypos 12  wide f28  tall 80  keepAspect 1 }
			SecondaryPicture { ControlName ImagePanel  xpos r104  ypos 98  wide 90  tall 40  keepAspect 1 }
		}
		PrimaryLabel   { ControlName Label  xpos 162  ypos 200  wide 90  tall 22  labelText "#Bag_Primary" }
		Primary        { ControlName ComboBox  xpos 256  ypos 200  wide f268  tall 22 }
		SecondaryLabel { ControlName Label  xpos 162  ypos 228  wide 90  tall 22  labelText "#Bag_Secondary" }
		Secondary      { ControlName ComboBox  xpos 256  ypos 228  wide f268  tall 22 }
		MeleeLabel     { ControlName Label  xpos 162  ypos 256  wide 90  tall 22  labelText "#Bag_Melee" }
		Melee          { ControlName ComboBox  xpos 256  ypos 256  wide f268  tall 22 }
		Grenade1Label  { ControlName Label  xpos 162  ypos 284  wide 90  tall 22  labelText "#Bag_Grenade1" }
		Grenade1       { ControlName ComboBox  xpos 256  ypos 284  wide f268  tall 22 }
		Grenade2Label  { ControlName Label  xpos 162  ypos 312  wide 90  tall 22  labelText "#Bag_Grenade2" }
		Grenade2       { ControlName ComboBox  xpos 256  ypos 312  wide f268  tall 22 }
		Grenade3Label  { ControlName Label  xpos 162  ypos 340  wide 90  tall 22  labelText "#Bag_Grenade3" }
		Grenade3       { ControlName ComboBox  xpos 256  ypos 340  wide f268  tall 22 }
		Reset  { ControlName Button  xpos 12  ypos 340  wide 138  tall 22  labelText "#Bag_Reset" }
		Remark { ControlName Label  xpos 12  ypos 368  wide 294  tall 48  wrap 1 }
		Close  { ControlName Button  xpos r124  ypos 378  wide 112  tall 28  labelText "#Done"  font DefaultBold  bgcolor MenuGo  fgcolor MenuGoText  paintborder 0 }
	}
}
