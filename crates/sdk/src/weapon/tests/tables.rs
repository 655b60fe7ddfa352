use super::*;

const LINKED: [(&str, Code); 1] = [("weapon_gun", Code::of::<Automatic>())];

fn edited(config: impl AsRef<[u8]>) -> (Arsenal, Vec<String>) {
    load(TABLE, &LINKED, Some(config.as_ref()))
}

fn magazine(arsenal: &Arsenal, classname: &str) -> Option<u16> {
    Some(arsenal[arsenal.find(classname)?].gun.as_ref()?.magazine)
}

#[test]
fn each_mistake_gets_one_line_with_its_place_and_remedy() {
    for (entry, fault) in [
        (
            "weapon_gun]\nslot = 0",
            ":3: weapon_gun.slot is 0; write a number from 1 to 9. weapon_gun keeps its built-in values",
        ),
        ("weapon_gun]\n\ngun.falloff = nan", ":4: weapon_gun.gun.falloff is nan; write a number from 0 to 1"),
        (
            "weapon_gun]\ngun.magazine = 4.5",
            ":3: weapon_gun.gun.magazine is of the wrong kind; write a whole number",
        ),
        ("weapon_gun]\ngun.zoom = [40, 500]", ":3: weapon_gun.gun.zoom is 500; write a number from 10 to 89"),
        ("weapon_gun]\ngun.zoom = 40", ":3: weapon_gun.gun.zoom is of the wrong kind; write a list"),
        (
            "weapon_gun]\n\neffects.fier = {}",
            ":4: weapon_gun.effects.fier is not a key; did you mean `fire`?",
        ),
        ("weapon_gun]\n\ncolour = -1", ":4: weapon_gun.colour is not a key; use one of name, class, slot"),
        ("weapon_gun]\nslot = 1\nslot = 2", ":4: duplicate key; keep one of the two"),
        (
            "weapon_gnu]\nslot = 2",
            ":2: weapon_gnu lacks `name`; add it, or inherit it with `like = \"weapon_...\"`; or did you mean `weapon_gun`? weapon_gnu is left out",
        ),
        (
            "weapon_new]\nlike = \"weapon_gum\"",
            ":3: weapon_new.like is weapon_gum, which is no weapon; did you mean `weapon_gun`?",
        ),
        (
            "weapon_new]\nlike = \"gun\"",
            ":3: weapon_new.like is gun, which is no weapon; did you mean `weapon_gun`?",
        ),
        (
            "weapon_gnu.gun]\ndamage = 2",
            ":2: weapon_gnu.gun lacks `magazine`; add it, or inherit it with `like = \"weapon_...\"`; or did you mean `weapon_gun`?",
        ),
        ("weapon_gun]\nmagazine = 5", ":3: weapon_gun.magazine is in the wrong place; write `gun.magazine`."),
        (
            "weapon_gun.gun]\nspeed = 5",
            ":3: weapon_gun.gun.speed is in the wrong place; move it out of the `gun` section.",
        ),
        ("weapon_new]\nlike = \"weapon_new\"", ":3: weapon_new.like leads back to this entry"),
        ("func_door]\nlike = \"weapon_gun\"", ":2: func_door is no classname; start it with weapon_"),
    ] {
        let (arsenal, faults) = edited(format!("format = 1\n[weapons.{entry}"));
        assert!(
            faults.len() == 1 && faults[0].starts_with(&format!("config/weapons.toml{fault}")),
            "{faults:?}"
        );
        assert_eq!(arsenal.text(), load(TABLE, &LINKED, None).0.text());
    }
}

#[test]
fn a_file_of_another_shape_or_format_is_named() {
    for (config, fault) in [
        ("format = 2", ":1: format is 2; this version of the game reads `format = 1`"),
        ("[weapons.weapon_gun]", ":1: there is no format"),
        ("format = 1\n[weapon_gun]", ":2: `weapon_gun` is outside any entry"),
        ("format = 1\nweapons = 3", ":2: `weapons` can hold only entries"),
    ] {
        assert!(edited(config).1[0].contains(fault), "{:?}", edited(config).1);
    }
    assert_eq!(edited("# nothing yet\n").1, [""; 0]);
}

#[test]
fn one_bad_entry_leaves_the_other_edits_standing() {
    let (arsenal, faults) = edited(
        "format = 1\n[weapons]\nweapon_gun.gun.magazine = -1\nweapon_b = { like = 'weapon_gun', slot = 2 }",
    );
    assert_eq!((faults.len(), magazine(&arsenal, "weapon_b")), (1, Some(30)));
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let clean = "format = 1\n\n[weapons.weapon_gun]\nname = \"步枪\"\ngun.magazine = 7\n";
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let (before, after) = clean.split_once("步枪").unwrap();
    for saved in [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{clean}").into_bytes(),
        utf16(&format!("\u{feff}{clean}")),
        utf16(clean),
        [before.as_bytes(), &[0xB2, 0xBD, 0xC7, 0xB9], after.as_bytes()].concat(),
        clean.to_uppercase().into_bytes(),
    ] {
        let (arsenal, faults) = edited(saved);
        assert_eq!((arsenal.text(), faults), (edited(clean).0.text(), vec![]));
        assert_eq!(magazine(&arsenal, "weapon_gun"), Some(7));
    }
}

#[test]
fn tuning_that_the_code_never_reads_is_a_mistake() {
    let table = format!("{TABLE}[weapons.weapon_gun.tuning]\ncharge_ms = 5");
    for (entry, fault) in [
        (
            "weapon_gun.tuning.charge_m = 9",
            ":2: weapon_gun.tuning.charge_m is not a key; did you mean `charge_ms`?",
        ),
        ("weapon_gun.tuning.heat = 9", ":2: weapon_gun.tuning.heat is not a key; use one of charge_ms"),
        (
            "weapon_b = { like = 'weapon_gun', tuning.charge_m = 9 }",
            ":2: weapon_b.tuning.charge_m is not a key",
        ),
    ] {
        let faults = load(&table, &LINKED, Some(format!("format = 1\nweapons.{entry}").as_bytes())).1;
        assert!(faults[0].contains(fault), "{faults:?}");
    }
}

#[test]
fn a_built_in_weapon_can_be_made_like_another_and_can_borrow_its_tuning() {
    let other = TABLE.replace("format = 1", "").replace("weapon_gun", "weapon_b").replace("= 30", "= 8");
    let table = format!(
        "{TABLE}[weapons.weapon_gun.tuning]\ncharge_ms = 5{other}[weapons.weapon_b.tuning]\nheat = 1"
    );
    let config = b"format = 1\nweapons.weapon_gun = { like = 'weapon_b', tuning.heat = 2 }";
    let (arsenal, faults) = load(&table, &LINKED, Some(config));
    let tuning = &arsenal[arsenal.find("weapon_gun").unwrap()].tuning;
    assert_eq!((faults, magazine(&arsenal, "weapon_gun")), (vec![], Some(8)));
    assert_eq!([tuning["charge_ms"], tuning["heat"]], [5.0, 2.0]);
}

#[test]
fn a_modders_mistakes_are_named() {
    let faults = load(&TABLE.replace("weapon_gun", "weapon_gnu"), &LINKED, None).1;
    assert_eq!(faults, ["weapon_gun is left out: add [weapons.weapon_gun] to a weapon_table!"]);
    let table = Table { path: "../weapons.toml", text: TABLE };
    let faults = arsenal_of(vec![&table, &table], &LINKED, None).1;
    assert_eq!(faults, ["weapons.toml:2: weapon_gun is in another table too; keep one entry"]);
}

#[test]
fn past_255_weapons_the_operators_give_way() {
    let added: String =
        (0..260).map(|number| format!("weapons.weapon_a{number}.like = 'weapon_gun'\n")).collect();
    let (arsenal, faults) = edited(format!("format = 1\n{added}"));
    assert_eq!((arsenal.iter().count(), faults.len(), magazine(&arsenal, "weapon_gun")), (255, 6, Some(30)));
}

#[test]
fn a_packed_table_reads_back_and_names_the_code_that_is_not_linked_here() {
    let (arsenal, _) = edited("format = 1\nweapons.weapon_gun.gun.falloff = 0.1");
    let specs = |arsenal: &Arsenal| format!("{:?}", arsenal.iter().collect::<Vec<_>>());
    let (built_in, another_version) =
        (edited("").0, edited("format = 1\nweapons.weapon_a.like = 'weapon_gun'").0);
    for (packed, base) in [(arsenal.pack(Some(&built_in)), &built_in), (arsenal.pack(None), &another_version)]
    {
        let (received, unknown) = Arsenal::unpack(&packed, arsenal.checksum(), base).unwrap();
        assert_eq!((specs(&received), received.checksum()), (specs(&arsenal), arsenal.checksum()));
        assert_eq!(unknown, ["weapon_gun"]);
        assert!(Arsenal::unpack(&packed[1..], arsenal.checksum(), base).is_err());
    }
}
