// What mt_overlay shows, on a screen of 640 by 480.
"resource/ui/mt_overlay.res"
{
	Overlay { xpos r84 ypos 140 wide 76 tall 80 font DefaultSmall textAlignment center bgcolor "10 14 20 190" }
}
