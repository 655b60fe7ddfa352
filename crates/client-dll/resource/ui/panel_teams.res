// The team menu. A button's command is the number key that does the same.
"resource/ui/panel_teams.res"
{
	Teams
	{
		ControlName Frame  xpos c-202  ypos c-104  wide 404  tall 200  title "#Teams_Title"
		Mode { ControlName Label  xpos 12  ypos 31  wide f24  tall 18  dulltext 1 }
		GR
		{
			ControlName Button  xpos 12  ypos 54  wide 186  tall 100  command 1
			StripeGR { ControlName Panel  tall 3  bgcolor TeamGR }
			KeyGR    { ControlName Label  xpos 10  ypos 12  wide 16   tall 22  labelText 1  font Title  brighttext 1 }
			NameGR   { ControlName Label  xpos 26  ypos 12  wide f34  tall 22  labelText "#Teams_GR"  font DefaultLarge  fgcolor TeamGR }
			CountGR  { ControlName Label  xpos 26  ypos 34  wide f34  tall 14  font DefaultSmall  fgcolor PanelSoftText }
			AimGR    { ControlName RichText  xpos 26  ypos 55  wide f34  tall 42 }
		}
		BL
		{
			ControlName Button  xpos 206  ypos 54  wide 186  tall 100  command 2
			StripeBL { ControlName Panel  tall 3  bgcolor TeamBL }
			KeyBL    { ControlName Label  xpos 10  ypos 12  wide 16   tall 22  labelText 2  font Title  brighttext 1 }
			NameBL   { ControlName Label  xpos 26  ypos 12  wide f34  tall 22  labelText "#Teams_BL"  font DefaultLarge  fgcolor TeamBL }
			CountBL  { ControlName Label  xpos 26  ypos 34  wide f34  tall 14  font DefaultSmall  fgcolor PanelSoftText }
			AimBL    { ControlName RichText  xpos 26  ypos 55  wide f34  tall 42 }
		}
		Auto
		{
			ControlName Button  xpos 12  ypos 162  wide 186  tall 26  command 3
			KeyAuto    { ControlName Label  xpos 10  wide 16   labelText 3  font Title  brighttext 1 }
			NameAuto   { ControlName Label  xpos 26  wide f34  labelText "#Teams_Auto" }
		}
		Watch
		{
			ControlName Button  xpos 206  ypos 162  wide 186  tall 26  command 4
			KeyWatch    { ControlName Label  xpos 10  wide 16   labelText 4  font Title  brighttext 1 }
			NameWatch   { ControlName Label  xpos 26  wide f34  labelText "#Teams_Watch" }
		}
	}
}
