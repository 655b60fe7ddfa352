//! Checks a studio model, with the files that hold its textures and animations.

use std::collections::BTreeSet;

use formats::contract::{Findings, Role};
use formats::mdl::{self, Geometry, Model};
use host::Files;

use super::Subject;
use super::report::Report;

/// GoldSrc's limits. It has arrays of these sizes, and does not check.
const MOST_VERTICES: usize = 2048;
const MOST_TEXTURES: usize = 100;
const MOST_GROUPS: usize = 16;

pub fn check(subject: &Subject, report: &mut Report) {
    let beside = Files::default().with_folder(subject.folder);
    let outcome = match Model::parse(subject.bytes) {
        Ok(model) => whole(model, subject, &beside, report),
        Err(mdl::Error::TexturesOnly) => textures(subject, &beside, report),
        Err(mdl::Error::SequenceGroup) => animations(subject, &beside, report),
        Err(cause) => Err(cause),
    };
    if let Err(cause) = outcome {
        report.error(cause.to_string());
    }
}

fn whole(mut model: Model, subject: &Subject, beside: &Files, report: &mut Report) -> Result<(), mdl::Error> {
    let own = Geometry::parse(subject.bytes)?;
    let meshes = || own.parts.iter().flatten().flat_map(|part| &part.meshes);
    let triangles: usize = meshes().map(|mesh| mesh.triangles.len()).sum();
    let (bones, sequences, hitboxes) = (model.bones().len(), model.sequences().len(), model.hitboxes().len());
    report.fact(
        "model",
        format!("triangles: {triangles}, bones: {bones}, sequences: {sequences}, hitboxes: {hitboxes}"),
    );
    if sequences == 0 {
        report.error("it has no sequence to be drawn in; compile it with at least one");
    }
    let vertices = own.parts.iter().flatten().map(|part| part.vertices.len().max(part.normals.len())).max();
    warn_over(report, "vertices or normals in one part", vertices.unwrap_or(0), MOST_VERTICES);
    warn_over(report, "sequence groups", model.group_count(), MOST_GROUPS);

    let external = (model.has_external_textures() && meshes().next().is_some()).then(|| {
        let name = format!("{}T.mdl", subject.name);
        companion(&name, "textures", beside.read(&name).as_deref(), Geometry::parse, report)
    });
    if let Some(skins) = external.as_ref().map_or(Some(&own), Option::as_ref) {
        // `mt_skin` takes these names.
        let names: Vec<_> = skins.textures.iter().map(|texture| texture.name.as_str()).collect();
        report.fact("textures", names.join(", "));
        warn_over(report, "textures", skins.textures.len(), MOST_TEXTURES);
        let slots = skins.skins.first().map_or(0, Vec::len);
        if let Some(slot) = meshes().map(|mesh| mesh.skin).find(|&slot| slot >= slots) {
            report.error(format!("a mesh uses texture slot {slot}, of {slots}; compile it again"));
        }
    }

    let used: BTreeSet<usize> = model.sequences().iter().map(|sequence| sequence.group).collect();
    let groups: Vec<_> = model.group_files().map(|(group, path)| (group, path.to_owned())).collect();
    for (group, path) in groups.into_iter().filter(|(group, _)| used.contains(group)) {
        // GoldSrc goes by the path in the model, and Xash3D by the model's own name.
        let name = format!("{}{group:02}.mdl", subject.name);
        let bytes = beside.read(&name).or_else(|| subject.files.read(&path));
        companion(&name, "animations", bytes.as_deref(), |bytes| model.load_group(group, bytes), report);
    }

    let is_missing = |sound: &String| !subject.files.exists(&format!("sound/{sound}"));
    report.warn_of("missing sounds", model.event_sounds().into_iter().filter(is_missing));

    if let Some(role) = subject.role.or_else(|| Role::guess(subject.name, &model)) {
        let Findings { errors, warnings } = role.check(&model);
        Role::ALL
            .iter()
            .filter(|(it, _)| *it == role)
            .for_each(|(_, name)| report.fact("checked as", format!("a {name} model")));
        errors.into_iter().for_each(|error| report.error(error));
        warnings.into_iter().for_each(|warning| report.warn(warning));
    }
    Ok(())
}

fn warn_over(report: &mut Report, what: &str, count: usize, limit: usize) {
    if count > limit {
        report.warn(format!("{count} {what}; Half-Life's own limit is {limit}, so split or simplify it"));
    }
}

/// Reads another file that the model needs.
fn companion<T>(
    name: &str,
    holds: &str,
    bytes: Option<&[u8]>,
    read: impl FnOnce(&[u8]) -> Result<T, mdl::Error>,
    report: &mut Report,
) -> Option<T> {
    let missing = || format!("its {holds} are in {name}, which is missing; put that beside it");
    let read = |bytes| read(bytes).map_err(|cause| format!("its {holds} are in {name}, where {cause}"));
    bytes.ok_or_else(missing).and_then(read).map_err(|cause| report.error(cause)).ok()
}

fn textures(subject: &Subject, beside: &Files, report: &mut Report) -> Result<(), mdl::Error> {
    let count = Geometry::parse(subject.bytes)?.textures.len();
    let owner = subject.name.strip_suffix(['T', 't']);
    describe_part(&format!("textures ({count})"), owner, "a T", beside, report);
    Ok(())
}

fn animations(subject: &Subject, beside: &Files, report: &mut Report) -> Result<(), mdl::Error> {
    mdl::check_group_header(subject.bytes)?;
    let split = subject.name.split_at_checked(subject.name.len().saturating_sub(2));
    let split = split.and_then(|(owner, number)| Some((owner, number.parse().ok()?)));
    let model = describe_part("animations", split.map(|(owner, _)| owner), "two digits", beside, report);
    model.zip(split).map_or(Ok(()), |(mut model, (_, group))| model.load_group(group, subject.bytes))
}

/// Says whose part the file is, and gives that model.
fn describe_part(
    holds: &str,
    owner: Option<&str>,
    suffix: &str,
    beside: &Files,
    report: &mut Report,
) -> Option<Model> {
    let name = owner.map(|owner| format!("{owner}.mdl"));
    report.fact("model", format!("only the {holds} of {}", name.as_deref().unwrap_or("another")));
    let bytes = name.and_then(|name| beside.read(&name));
    if bytes.is_none() {
        report.warn(format!(
            "it is of no use alone; keep it beside its model, named as that with {suffix} added"
        ));
    }
    Model::parse(&bytes?).ok()
}
