// The player's settings. A control is named after its cvar, and is hidden where there is no such cvar.
"resource/ui/mainmenu_options.res"
{
	Page
	{
		ControlName Frame  xpos c-136  ypos c-210  wide 442  tall 420  title "#Home_Options"
		name_label { ControlName Label  xpos 12  ypos 38  wide 124  tall 22  labelText "#Option_name" }
		name       { ControlName TextEntry  xpos 140  ypos 38  wide 166  tall 22  maxchars 31 }
		cl_language_row
		{
			ControlName Panel  xpos 12  ypos 66  wide f24  tall 22
			cl_language_label { ControlName Label  wide 124  labelText "#Option_cl_language" }
			cl_language { ControlName ComboBox  xpos 128  wide 166 }
		}
		Rule1 { ControlName Divider  xpos 12  ypos 98  wide f24  tall 1 }
		sensitivity_row
		{
			ControlName Panel  xpos 12  ypos 106  wide f24  tall 22
			sensitivity_label { ControlName Label  wide 124  labelText "#Option_sensitivity" }
			sensitivity { ControlName Slider  xpos 128  wide f168  rangeMin 0.1  rangeMax 12  step 0.1 }
			sensitivity_value { ControlName Label  xpos r38  wide 38  textAlignment east  font DefaultBold }
		}
		m_pitch       { ControlName CheckButton  xpos 138  ypos 130  wide f150  tall 20  labelText "#Option_m_pitch" }
		volume_row
		{
			ControlName Panel  xpos 12  ypos 156  wide f24  tall 22
			volume_label { ControlName Label  wide 124  labelText "#Option_volume" }
			volume { ControlName Slider  xpos 128  wide f168  rangeMin 0  rangeMax 1  step 0.05 }
			volume_value { ControlName Label  xpos r38  wide 38  textAlignment east  font DefaultBold }
		}
		brightness_row
		{
			ControlName Panel  xpos 12  ypos 184  wide f24  tall 22
			brightness_label { ControlName Label  wide 124  labelText "#Option_brightness" }
			brightness { ControlName Slider  xpos 128  wide f168  rangeMin 0  rangeMax 2  step 0.1 }
			brightness_value { ControlName Label  xpos r38  wide 38  textAlignment east  font DefaultBold }
		}
		Rule2 { ControlName Divider  xpos 12  ypos 216  wide f24  tall 1 }
		SizeLabel     { ControlName Label  xpos 12  ypos 226  wide 124  tall 22  labelText "#Option_Size" }
		Size          { ControlName ComboBox  xpos 140  ypos 226  wide 166  tall 22 }
		FullScreen    { ControlName CheckButton  xpos 138  ypos 254  wide 168  tall 20  labelText "#Option_FullScreen" }
		Apply         { ControlName Button  xpos r124  ypos 226  wide 112  tall 22  labelText "#Option_Apply" }
		gl_vsync      { ControlName CheckButton  xpos 138  ypos 278  wide 168  tall 20  labelText "#Option_gl_vsync" }
		FrameRate     { ControlName Label  xpos r124  ypos 278  wide 112  tall 20  textAlignment east  dulltext 1 }
		mt_borderless { ControlName CheckButton  xpos 138  ypos 302  wide f150  tall 20  labelText "#Option_mt_borderless" }
		mt_overlay    { ControlName CheckButton  xpos 138  ypos 326  wide f150  tall 20  labelText "#Option_mt_overlay" }
		Remark { ControlName Label  xpos 12  ypos 368  wide 294  tall 48  wrap 1 }
		Close  { ControlName Button  xpos r124  ypos 378  wide 112  tall 28  labelText "#Done"  font DefaultBold  bgcolor MenuGo  fgcolor MenuGoText  paintborder 0 }
	}
}
