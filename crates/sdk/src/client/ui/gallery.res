"gallery.res"
{
	Gallery  { ControlName Frame        xpos cs-0.5 ypos cs-0.5 wide 460 tall 330 title #Gallery_Title }
	About    { ControlName Label        xpos 12  ypos 34  wide f24 tall 28 labelText #Gallery_About wrap 1 dulltext 1 }
	Entry    { ControlName TextEntry    xpos 12  ypos 70  wide 210 tall 22 maxchars 40 }
	Secret   { ControlName TextEntry    xpos 12  ypos 98  wide 100 tall 22 textHidden 1 text secret }
	Combo    { ControlName ComboBox     xpos 118 ypos 98  wide 104 tall 22 selected 0
	           items { 1 #Gallery_First 2 #Gallery_Second 3 #Gallery_Third } }
	Check    { ControlName CheckButton  xpos 12  ypos 128 wide 100 tall 18 labelText #Gallery_Check selected 1 }
	Toggle   { ControlName ToggleButton xpos 118 ypos 127 wide 104 tall 20 labelText #Gallery_Toggle }
	First    { ControlName RadioButton  xpos 12  ypos 152 wide 100 tall 18 labelText #Gallery_First selected 1 }
	Second   { ControlName RadioButton  xpos 118 ypos 152 wide 104 tall 18 labelText #Gallery_Second }
	Slider   { ControlName Slider       xpos 12  ypos 178 wide 210 tall 18 value 30 }
	Progress { ControlName ProgressBar  xpos 12  ypos 202 wide 210 tall 10 }
	Image    { ControlName ImagePanel   xpos 12  ypos 222 wide 56  tall 56 image VGUI/Gallery scaleImage 1 }
	Drawing  { ControlName Panel        xpos 76  ypos 222 wide 146 tall 56 }
	List     { ControlName ListPanel    xpos 238 ypos 70  wide 210 tall 144
	           columns { 1 { labelText #Gallery_Name } 2 { labelText #Gallery_Score wide 60 textAlignment east } } }
	Large    { ControlName Label        xpos 238 ypos 222 wide 210 tall 56 labelText #Gallery_Large
	           font DefaultLarge brighttext 1 wrap 1 }
	Rule     { ControlName Divider      xpos 0   ypos r42 wide f0  tall 1 }
	Status   { ControlName Label        xpos 12  ypos r32 wide 250 tall 22 dulltext 1 }
	Disabled { ControlName Button       xpos r180 ypos r32 wide 80 tall 22 labelText #Gallery_Disabled enabled 0 }
	Close    { ControlName Button       xpos r92 ypos r32 wide 80  tall 22 labelText #Gallery_Close }
}
