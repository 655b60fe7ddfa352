// What mt_overlay shows, on a screen of 640 by 480.
"resource/ui/mt_overlay.res"
{
	Overlay { xpos 8 ypos 126 wide 84 tall 80 font DefaultSmall textAlignment center bgcolor "10 14 20 190" }
}
