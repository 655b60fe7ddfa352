// The toolkit's own scheme, which lies beneath a game's.
Scheme
{
	Colors
	{
		BaseText                        "236 239 244 255"
		DimText                         "160 169 182 255"
		Accent                          "255 176 46 255"
		Selection                       "255 176 46 72"
		WindowBG                        "17 21 28 236"
		TitleBG                         "255 255 255 16"
		ControlBG                       "255 255 255 26"
		ArmedBG                         "255 255 255 56"
		FieldBG                         "0 0 0 120"
		MenuBG                          "28 33 42 255"
		Edge                            "255 255 255 44"
	}

	BaseSettings
	{
		FgColor                         "BaseText"
		BgColor                         "WindowBG"
		Frame.BgColor                   "BgColor"
		FrameTitleBar.BgColor           "TitleBG"
		FrameTitleBar.TextColor         "FgColor"
		Label.TextColor                 "FgColor"
		Label.TextDullColor             "DimText"
		Label.TextBrightColor           "Accent"
		Button.TextColor                "FgColor"
		Button.BgColor                  "ControlBG"
		Button.ArmedBgColor             "ControlBG"
		Button.DepressedBgColor         "Selection"
		CheckButton.BgColor             "FieldBG"
		CheckButton.Check               "Accent"
		TextEntry.TextColor             "FgColor"
		TextEntry.BgColor               "FieldBG"
		TextEntry.SelectedBgColor       "Selection"
		ListPanel.TextColor             "FgColor"
		ListPanel.BgColor               "FieldBG"
		ListPanel.HeaderBgColor         "TitleBG"
		ListPanel.HeaderTextColor       "DimText"
		ListPanel.ArmedBgColor          "ControlBG"
		ListPanel.SelectedBgColor       "Selection"
		Menu.BgColor                    "MenuBG"
		ScrollBarSlider.FgColor         "DimText"
		Slider.TrackColor               "ArmedBG"
		Slider.NobColor                 "Accent"
		ProgressBar.FgColor             "Accent"
		ProgressBar.BgColor             "FieldBG"
		Divider.Color                   "Edge"
	}

	Fonts
	{
		Default       { 1 { name Roboto tall 13 weight 500 } }
		DefaultBold   { 1 { name Roboto tall 13 weight 700 } }
		DefaultSmall  { 1 { name Roboto tall 11 weight 500 } }
		DefaultLarge  { 1 { name Roboto tall 18 weight 700 } }
		Title         { 1 { name Roboto tall 15 weight 700 } }
	}

	Borders
	{
		BaseBorder
		{
			Left { 1 { color Edge } }
			Right { 1 { color Edge } }
			Top { 1 { color Edge } }
			Bottom { 1 { color Edge } }
		}
		KeyFocusBorder
		{
			Left { 1 { color Accent } }
			Right { 1 { color Accent } }
			Top { 1 { color Accent } }
			Bottom { 1 { color Accent } }
		}
		FrameBorder                     "BaseBorder"
		ButtonBorder                    "BaseBorder"
		ComboBoxBorder                  "BaseBorder"
	}
}
