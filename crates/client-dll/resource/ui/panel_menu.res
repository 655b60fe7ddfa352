// The server's menus: the radio, votes and admin plugins'.
"resource/ui/panel_menu.res"
{
	// The plate fits its text, from the top left of this. One that is taller grows upwards.
	Menu
	{
		ControlName Panel  xpos 8  ypos 128  wide 400  tall 200

		padding 9  least_wide 120  line_tall 16  font Default
		plate_color PanelLightPlate  edge_color Accent

		// For the codes \w, \y, \r and \d.
		white BaseText  yellow Accent  red Danger  dim DimText
	}
}
