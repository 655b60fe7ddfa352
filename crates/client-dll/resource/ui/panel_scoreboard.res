// The scoreboard. The top fifth of the screen is left to the HUD's banner.
"resource/ui/panel_scoreboard.res"
{
	Header
	{
		ControlName Panel  xpos c-290  ypos 100  wide 580  tall 24  bgcolor PanelPlate
		Server { ControlName Label  xpos 8     wide 300  font DefaultBold }
		Match  { ControlName Label  xpos r268  wide 260  textAlignment east  dulltext 1 }
	}

	// The most room that the tables take. Their rows get lower if they must.
	Tables
	{
		ControlName Panel  xpos c-290  ypos 127  wide 580  tall 349

		gap 3  padding 8
		heading_tall 24  labels_tall 14  row_tall 16  onlookers_tall 18
		rank_wide 18  kills_wide 32  deaths_wide 42  ping_wide 34

		font Default  kills_font DefaultBold  labels_font DefaultSmall
		heading_font Title  score_font PanelScore  badge_font PanelBadge
		plate_color PanelPlate  stripe_color PanelStripe  own_color PanelOwnRow  badge_color PanelBadgeText
	}
}
