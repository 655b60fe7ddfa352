// The fonts and colours of the scoreboard and the menus.
Scheme
{
	Colors
	{
		PanelPlate                      "13 17 24 228"
		PanelLightPlate                 "13 17 24 200"
		PanelStripe                     "255 255 255 10"
		PanelOwnRow                     "255 176 46 46"
		PanelSoftText                   "196 203 214 255"
		PanelBadgeText                  "16 18 22 255"
	}

	Fonts
	{
		PanelBadge    { 1 { name Roboto tall 11 weight 700 } }
		PanelScore    { 1 { name Roboto tall 21 weight 700 } }
	}
}
