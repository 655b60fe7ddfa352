// What an observer is told, and the title of an intro.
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
