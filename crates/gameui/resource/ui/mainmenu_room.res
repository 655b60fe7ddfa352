// Creating a room. A row that the mod or the mode does not have is hidden.
"resource/ui/mainmenu_room.res"
{
	Page
	{
		ControlName Frame  xpos c-136  ypos c-210  wide 442  tall 420  title "#Home_Room"
		Maps  { ControlName ListPanel  xpos 12  ypos 38  wide 172  tall 324  columns { 1 { labelText "#Room_Map" } } }
		Plate { ControlName Panel  xpos 196  ypos 38  wide f208  tall 142  bgcolor FieldBG
			Picture { ControlName ImagePanel  xpos 4  ypos 4  wide f8  tall f8  keepAspect 1 }
		}
		ModeRow
		{
			ControlName Panel  xpos 196  ypos 188  wide f208  tall 22
			ModeLabel { ControlName Label  wide 92  labelText "#Room_Mode" }
			Mode { ControlName ComboBox  xpos 96 }
		}
		Setting1Row
		{
			ControlName Panel  xpos 196  ypos 216  wide f208  tall 22
			Setting1Label { ControlName Label  wide 92 }
			Setting1 { ControlName ComboBox  xpos 96 }
		}
		Setting2Row
		{
			ControlName Panel  xpos 196  ypos 244  wide f208  tall 22
			Setting2Label { ControlName Label  wide 92 }
			Setting2 { ControlName ComboBox  xpos 96 }
		}
		Setting3Row
		{
			ControlName Panel  xpos 196  ypos 272  wide f208  tall 22
			Setting3Label { ControlName Label  wide 92 }
			Setting3 { ControlName ComboBox  xpos 96 }
		}
		Rule { ControlName Divider  xpos 196  ypos 303  wide f208  tall 1 }
		BotsRow
		{
			ControlName Panel  xpos 196  ypos 312  wide f208  tall 22
			BotsLabel { ControlName Label  wide 92  labelText "#Room_Bots" }
			Bots      { ControlName Slider  xpos 96  wide f120  step 1 }
			BotCount  { ControlName Label  xpos r22  wide 22  textAlignment east  font DefaultBold }
		}
		SkillRow
		{
			ControlName Panel  xpos 196  ypos 340  wide f208  tall 22
			SkillLabel { ControlName Label  wide 92 }
			Skill { ControlName ComboBox  xpos 96 }
		}
		Remark { ControlName Label  xpos 12  ypos 368  wide 294  tall 48  wrap 1 }
		Start  { ControlName Button  xpos r124  ypos 378  wide 112  tall 28  labelText "#Room_Start"  Default 1  font DefaultBold  bgcolor MenuGo  fgcolor MenuGoText  paintborder 0 }
	}
}
