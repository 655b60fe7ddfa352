// The colours of the HUD and the panels, over those of the toolkit's own scheme.
Scheme
{
	Colors
	{
		TeamGR                          "110 175 255 255"
		TeamBL                          "255 120 85 255"
		Plate                           "10 14 20 150"
		AceGold                         "255 200 60 255"
		AceSilver                       "205 212 222 255"
		Good                            "130 225 120 255"
		Danger                          "255 76 64 255"
	}
}
