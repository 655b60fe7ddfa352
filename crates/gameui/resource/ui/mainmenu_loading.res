// The wait for a map or a server.
"resource/ui/mainmenu_loading.res"
{
	Picture { ControlName ImagePanel  xpos 40  ypos 24  wide f80  tall f144  keepAspect 1 }
	Strip
	{
		ControlName Panel  ypos r100  bgcolor MenuColumn
		Title    { ControlName Label  xpos 24  ypos 14  wide f180  tall 24  font DefaultLarge }
		Stage    { ControlName Label  xpos 24  ypos 38  wide f180  tall 18  dulltext 1 }
		Progress { ControlName ProgressBar  xpos 24  ypos 64  wide f48  tall 8 }
		Cancel   { ControlName Button  xpos r136  ypos 20  wide 112  tall 28  labelText "#Cancel" }
	}
}
