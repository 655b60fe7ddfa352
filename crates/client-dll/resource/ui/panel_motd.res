// The message of the day.
"resource/ui/panel_motd.res"
{
	// The plate fits its text, at the top of this. A text that is too long for font is drawn in small_font.
	Message
	{
		ControlName Panel  xpos c-220  ypos 104  wide 440  tall 330

		padding 10  font Default  small_font DefaultSmall  title_font Title
		plate_color PanelLightPlate  title_color Accent
	}
}
