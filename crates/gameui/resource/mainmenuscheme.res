// The main menu's fonts and colours, over those of the toolkit's own scheme.
Scheme
{
	Colors
	{
		WindowBG                        "15 19 27 255"
		MenuColumn                      "9 12 18 255"
		MenuGo                          "255 176 46 255"
		MenuGoText                      "16 18 22 255"
		MenuProblem                     "255 122 104 255"
		MenuUnfit                       "124 132 146 255"
	}

	Fonts
	{
		MenuLogo      { 1 { name Roboto tall 29 weight 700 } }
		MenuItem      { 1 { name Roboto tall 16 weight 700 } }
	}
}
