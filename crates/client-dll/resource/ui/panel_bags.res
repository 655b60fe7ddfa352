// The bag chooser. A button's command is the number key that does the same.
"resource/ui/panel_bags.res"
{
	Bags
	{
		ControlName Frame  xpos 8  ypos 128  wide 358  tall 262  title "#Bags_Title"

		// What is drawn on each button.
		key_wide 22  picture_wide 62  weapon_font DefaultBold  rest_font DefaultSmall  rest_color PanelSoftText

		When { ControlName Label  xpos 12  ypos 28  wide f24  tall 18  font DefaultSmall }
		Bag1 { ControlName Button  xpos 6  ypos 48   wide f12  tall 28  command 1  paintborder 0 }
		Bag2 { ControlName Button  xpos 6  ypos 78   wide f12  tall 28  command 2  paintborder 0 }
		Bag3 { ControlName Button  xpos 6  ypos 108  wide f12  tall 28  command 3  paintborder 0 }
		Bag4 { ControlName Button  xpos 6  ypos 138  wide f12  tall 28  command 4  paintborder 0 }
		Bag5 { ControlName Button  xpos 6  ypos 168  wide f12  tall 28  command 5  paintborder 0 }
		Bag6 { ControlName Button  xpos 6  ypos 198  wide f12  tall 28  command 6  paintborder 0 }
		Bag7 { ControlName Button  xpos 6  ypos 228  wide f12  tall 28  command 7  paintborder 0 }
	}
}
