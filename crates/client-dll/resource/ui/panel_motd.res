// The message of the day.
"resource/ui/panel_motd.res"
{
	// The plate fits its text, from the top left of this. A text that is too long for font is drawn in small_font.
	Message
	{
		ControlName Panel  xpos 8  ypos 128  wide 292  tall 344

		padding 10  font Default  small_font DefaultSmall  title_font Title
		plate_color PanelLightPlate  title_color Accent
	}
}
