// What an observer is told, the title of an intro, and what an editor or a pause adds to the view.
layout
{
	ObserverLabel
	{
		xpos            cs-0.5
		ypos            r40
		wide            300
		tall            35
		heading_tall    19
		health_wide     64
		font            DefaultBold
		hint_font       DefaultSmall
		bgcolor         Plate
	}
	RelayLabel { xpos cs-0.5  ypos r30  wide 200  tall 22  font DefaultBold  textAlignment center  bgcolor Plate }
	Paused
	{
		xpos            cs-0.5
		ypos            72
		wide            120
		tall            26
		font            DefaultLarge
		textAlignment   center
		bgcolor         HudPlate
	}
	// It covers the screen, and has only `visible`.
	EditorMarks { visible 1 }
	SceneTitle
	{
		xpos            32
		ypos            r112
		wide            190
		tall            48
		heading_tall    28
		font            HudLarge
		bgcolor         HudPlate
	}
}
