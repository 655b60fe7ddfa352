// The editor. A button whose command is none of the editor's own runs it as an action of `edit`.
"resource/ui/panel_editor.res"
{
	Toolbar
	{
		ControlName Panel  xpos 0  ypos 0  wide f0  tall 26  bgcolor PanelPlate
		Save      { ControlName Button  xpos 4  ypos 4  wide 60  tall 18  font DefaultSmall  labelText "#Edit_Save"  command "save" }
		Undo      { ControlName Button  xpos 66  ypos 4  wide 60  tall 18  font DefaultSmall  labelText "#Edit_Undo"  command "undo" }
		Redo      { ControlName Button  xpos 128  ypos 4  wide 60  tall 18  font DefaultSmall  labelText "#Edit_Redo"  command "redo" }
		Pause     { ControlName Button  xpos 190  ypos 4  wide 60  tall 18  font DefaultSmall  labelText "#Edit_Pause" }
		Reset     { ControlName Button  xpos 252  ypos 4  wide 60  tall 18  font DefaultSmall  labelText "#Edit_Reset"  command "reset" }
		Reload    { ControlName Button  xpos 314  ypos 4  wide 60  tall 18  font DefaultSmall  labelText "#Edit_Reload"  command "reload" }
		Scene     { ControlName Button  xpos 376  ypos 4  wide 60  tall 18  font DefaultSmall  labelText "#Edit_Scene" }
		Leave     { ControlName Button  xpos r84  ypos 4  wide 80  tall 18  font DefaultSmall  labelText "#Edit_Leave"  command "off" }
	}

	Browser
	{
		ControlName Panel  xpos 0  ypos 27  wide 172  tall f60  bgcolor PanelPlate
		Entities  { ControlName Button  xpos 4  ypos 4  wide 46  tall 18  font DefaultSmall  labelText "#Edit_Entities" }
		Add       { ControlName Button  xpos 51  ypos 4  wide 33  tall 18  font DefaultSmall  labelText "#Edit_Add" }
		Resources { ControlName Button  xpos 85  ypos 4  wide 37  tall 18  font DefaultSmall  labelText "#Edit_Resources" }
		Effects   { ControlName Button  xpos 123  ypos 4  wide 45  tall 18  font DefaultSmall  labelText "#Edit_Effects" }
		Filter    { ControlName TextEntry  xpos 4  ypos 25  wide f8  tall 18  font DefaultSmall  maxchars 40 }
		List      { ControlName ListPanel  xpos 4  ypos 46  wide f8  tall f50  font DefaultSmall  linespacing 14
		            columns { 1 { } 2 { wide 26 textAlignment east } } }
	}

	Inspector
	{
		ControlName Panel  xpos r164  ypos 27  wide 164  tall f60  bgcolor PanelPlate
		Title     { ControlName Label      xpos 4  ypos 4     wide f8  tall 18  font DefaultBold }
		Keys      { ControlName ListPanel  xpos 4  ypos 25    wide f8  tall f168  font DefaultSmall  linespacing 14
		            columns { 1 { wide 72 } 2 { } } }
		Value     { ControlName TextEntry  xpos 4  ypos r139  wide f8  tall 18  font DefaultSmall  maxchars 140 }
		Choice    { ControlName ComboBox   xpos 4  ypos r139  wide f8  tall 18  font DefaultSmall }
		Help      { ControlName Label      xpos 4  ypos r119  wide f8  tall 54  font DefaultSmall  wrap 1  dulltext 1  textAlignment north-west }
		Slider1   { ControlName Slider     xpos 4  ypos r117  wide f8  tall 14 }
		Slider2   { ControlName Slider     xpos 4  ypos r100  wide f8  tall 14 }
		Slider3   { ControlName Slider     xpos 4  ypos r83   wide f8  tall 14 }
		Placing
		{
			ControlName Panel  xpos 4  ypos r62  wide f8  tall 58  paintbackground 0
			Move      { ControlName Button  xpos 0  ypos 0  wide 51  tall 18  font DefaultSmall  labelText "#Edit_Move" }
			Copy      { ControlName Button  xpos 52  ypos 0  wide 51  tall 18  font DefaultSmall  labelText "#Edit_Copy" }
			Delete    { ControlName Button  xpos 104  ypos 0  wide 51  tall 18  font DefaultSmall  labelText "#Edit_Delete"  command "delete last" }
			West      { ControlName Button  xpos 0  ypos 20  wide 25  tall 18  font DefaultSmall  labelText "X-"  command "-x" }
			East      { ControlName Button  xpos 26  ypos 20  wide 25  tall 18  font DefaultSmall  labelText "X+"  command "+x" }
			South     { ControlName Button  xpos 52  ypos 20  wide 25  tall 18  font DefaultSmall  labelText "Y-"  command "-y" }
			North     { ControlName Button  xpos 78  ypos 20  wide 25  tall 18  font DefaultSmall  labelText "Y+"  command "+y" }
			Down      { ControlName Button  xpos 104  ypos 20  wide 25  tall 18  font DefaultSmall  labelText "Z-"  command "-z" }
			Up        { ControlName Button  xpos 130  ypos 20  wide 25  tall 18  font DefaultSmall  labelText "Z+"  command "+z" }
			Left      { ControlName Button  xpos 0  ypos 40  wide 51  tall 18  font DefaultSmall  labelText "#Edit_Left"  command "turn last 15" }
			Right     { ControlName Button  xpos 52  ypos 40  wide 51  tall 18  font DefaultSmall  labelText "#Edit_Right"  command "turn last -15" }
			Step      { ControlName ComboBox  xpos 104  ypos 40  wide 51  tall 18  font DefaultSmall  selected 2  items { 1 1  2 4  3 16  4 64 } }
		}
		Keeping
		{
			ControlName Panel  xpos 4  ypos r62  wide f8  tall 58  paintbackground 0
			Keep      { ControlName Button  xpos 0  ypos 0  wide f0  tall 18  font DefaultSmall  labelText "#Edit_Keep" }
			Drop      { ControlName Button  xpos 0  ypos 20  wide f0  tall 18  font DefaultSmall  labelText "#Edit_Drop" }
			Off       { ControlName Button  xpos 0  ypos 40  wide f0  tall 18  font DefaultSmall  labelText "#Edit_Off" }
		}
	}

	Status
	{
		ControlName Panel  xpos 0  ypos r32  wide f0  tall 32  bgcolor PanelPlate
		Answer    { ControlName Label  xpos 6  ypos 2   wide f12  tall 14  font DefaultSmall }
		Hint      { ControlName Label  xpos 6  ypos 16  wide f12  tall 14  font DefaultSmall  dulltext 1 }
	}
}
