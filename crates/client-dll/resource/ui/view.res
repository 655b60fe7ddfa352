// What an observer is told.
layout
{
	ObserverLabel
	{
		xpos            cs-0.5
		ypos            r40
		wide            260
		tall            35
		heading_tall    19
		health_wide     64
		font            DefaultBold
		hint_font       DefaultSmall
		bgcolor         Plate
	}
}
