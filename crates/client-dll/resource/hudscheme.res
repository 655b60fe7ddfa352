// The HUD's own fonts and colours.
Scheme
{
	Colors
	{
		HudPlate                        "10 14 20 190"
		HudTrack                        "255 255 255 40"
		HudShade                        "0 0 0 150"
		HealthHigh                      "236 239 244 255"
		HealthLow                       "255 176 46 255"
		HealthCritical                  "255 76 64 255"
		RadarFriend                     "110 235 190 255"
		Armour                          "150 200 255 255"
	}

	Fonts
	{
		HudHuge       { 1 { name Roboto tall 28 weight 700 } }
		HudLarge      { 1 { name Roboto tall 21 weight 700 } }
		HudMedium     { 1 { name Roboto tall 16 weight 700 } }
		HudText       { 1 { name Roboto tall 13 weight 500 } }
		HudName       { 1 { name Roboto tall 12 weight 700 } }
		HudSmall      { 1 { name Roboto tall 11 weight 700 } }
	}
}
