//! Which controls a layout asks for.

use formats::keyvalues::{Entry, Error};

use crate::layout::name_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Frame,
    Panel,
    Divider,
    Label,
    Paragraph,
    Image,
    Progress,
    Button,
    Toggle,
    Check,
    Radio,
    Slider,
    Entry,
    Combo,
    List,
}

/// Each `ControlName`.
const KINDS: [(&str, Kind); 22] = [
    ("Frame", Kind::Frame),
    ("Panel", Kind::Panel),
    ("EditablePanel", Kind::Panel),
    ("PropertyPage", Kind::Panel),
    ("Divider", Kind::Divider),
    ("Label", Kind::Label),
    ("URLLabel", Kind::Label),
    ("RichText", Kind::Paragraph),
    ("ImagePanel", Kind::Image),
    ("ProgressBar", Kind::Progress),
    ("ContinuousProgressBar", Kind::Progress),
    ("Button", Kind::Button),
    ("MouseOverPanelButton", Kind::Button),
    ("ToggleButton", Kind::Toggle),
    ("CheckButton", Kind::Check),
    ("RadioButton", Kind::Radio),
    ("Slider", Kind::Slider),
    ("TextEntry", Kind::Entry),
    ("ComboBox", Kind::Combo),
    ("ListPanel", Kind::List),
    ("SectionedListPanel", Kind::List),
    ("ListViewPanel", Kind::List),
];

/// The classes that Valve's games derive from those, and the kind that each looks like.
const DERIVED: [(&[&str], Kind); 9] = [
    (&["WizardSubPanel", "ScrollableEditablePanel"], Kind::Panel),
    (&["CExLabel", "CTFLabel", "CAutoFittingLabel"], Kind::Label),
    (&["CExRichText"], Kind::Paragraph),
    (&["CImagePanel", "CTFImagePanel", "ScalableImagePanel", "CBitmapImagePanel"], Kind::Image),
    (&["CExButton", "CExImageButton", "CTFButton", "ImageButton", "URLButton"], Kind::Button),
    (
        &["CCvarToggleCheckButton", "CvarToggleCheckButton", "CCvarCheckButton", "CCvarNegateCheckButton"],
        Kind::Check,
    ),
    (&["CCvarSlider"], Kind::Slider),
    (&["CCvarTextEntry"], Kind::Entry),
    (&["CLabeledCommandComboBox"], Kind::Combo),
];

impl Kind {
    pub fn is_button(self) -> bool {
        matches!(self, Self::Button | Self::Toggle | Self::Check | Self::Radio)
    }

    pub fn takes_input(self) -> bool {
        self.is_button() || matches!(self, Self::Slider | Self::Entry | Self::Combo | Self::List)
    }
}

pub struct Spec {
    pub kind: Kind,
    /// It comes earlier in the list. The frame, which is first, has none.
    pub parent: Option<usize>,
    pub keys: Entry,
}

impl Spec {
    pub fn name(&self) -> &str {
        name_of(&self.keys)
    }
}

/// The controls in the order that they are drawn. The first is the frame, or else the bare screen.
pub fn specs(path: &str, root: &Entry, problems: &mut Vec<Error>) -> Vec<Spec> {
    let stem = path.rsplit(['/', '\\']).next().and_then(|file| file.split('.').next()).unwrap_or_default();
    // A game's own class of window is known only by sharing the file's name.
    let is_own_class = |block: &&Entry| kind_of(block).is_none() && name_of(block).eq_ignore_ascii_case(stem);
    let frame =
        root.blocks().find(|it| kind_of(it) == Some(Kind::Frame)).or(root.blocks().find(is_own_class));
    let kind = if frame.is_some() { Kind::Frame } else { Kind::Panel };
    let mut specs = vec![Spec { kind, parent: None, keys: frame.cloned().unwrap_or_default() }];
    let others = root.blocks().filter(|&block| frame.is_none_or(|frame| !std::ptr::eq(frame, block)));
    add(frame.into_iter().flat_map(children).chain(others).collect(), 0, &mut specs, problems);
    specs
}

fn add(mut blocks: Vec<&Entry>, parent: usize, specs: &mut Vec<Spec>, problems: &mut Vec<Error>) {
    blocks.sort_by_key(|block| block.number("zpos").unwrap_or(0.0) as i32);
    for block in blocks {
        let Some(kind) = kind_of(block) else {
            let cause = match block.text("ControlName") {
                Some(unknown) => {
                    format!("{} is a {unknown}, which is not a known control; skipped", name_of(block))
                }
                None => format!("{} has no ControlName; skipped", name_of(block)),
            };
            problems.push(Error { line: block.line, cause });
            continue;
        };
        specs.push(Spec { kind, parent: Some(parent), keys: block.clone() });
        add(children(block).collect(), specs.len() - 1, specs, problems);
    }
}

fn children(block: &Entry) -> impl Iterator<Item = &Entry> {
    block.blocks().filter(|child| child.get("ControlName").is_some())
}

fn kind_of(block: &Entry) -> Option<Kind> {
    let name = block.text("ControlName")?.trim();
    let derived = DERIVED.into_iter().flat_map(|(names, kind)| names.iter().map(move |&name| (name, kind)));
    KINDS.into_iter().chain(derived).find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, kind)| kind)
}
