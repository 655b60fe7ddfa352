// What lies behind the main menu. Give Backdrop an `image` to have that fill the screen instead.
"resource/ui/mainmenu_backdrop.res"
{
	// `shade` dims a game, or a page under a message.
	Backdrop { top "30 42 62 255"  bottom "10 13 20 255"  band1 "110 175 255 16"  band2 "110 175 255 34"  shade "6 8 12 150" }
	// A picture of the start map.
	Map { xpos 192  ypos 50  wide f216  tall f100  drawcolor "255 255 255 255" }
}
