// The readout that Page Up and Page Down bring up.
"resource/ui/panel_sensitivity.res"
{
	Sensitivity
	{
		xpos c-80  ypos c32  wide 160  tall 22
		bgcolor PanelLightPlate  font Default  number_font Title  number_color Accent
	}
}
