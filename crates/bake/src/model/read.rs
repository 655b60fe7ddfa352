//! Reads a model's statements into a [`Design`].

use formats::mdl::{Attachment, Hitbox, MAX_BONES};
use glam::{Affine3A, Vec2, Vec3};

use super::animation::{Poses, Sequence};
use super::material::{Material, Paint};
use super::shapes::{Solid, triangulate};
use super::skeleton::{Joint, Limb, Skeleton};
use super::{rotation, side_name};
use crate::Result;
use crate::script::Statement;

const KEYWORDS: &str = "density material bone handle limb body group mirror flip repeat box ball tube slab loft paint hitbox attachment pose sequence";
const HIT_GROUPS: [(&str, i32); 8] = [
    ("generic", 0),
    ("head", 1),
    ("chest", 2),
    ("stomach", 3),
    ("arm.L", 4),
    ("arm.R", 5),
    ("leg.L", 6),
    ("leg.R", 7),
];
/// Of statements run, which `mirror` and `repeat` multiply.
const MAX_STATEMENTS: usize = 5000;
const MAX_ATTACHMENTS: usize = 4;

/// In model space, at rest.
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub joint: usize,
}

/// A polygon, anticlockwise from outside.
pub struct Face {
    pub corners: Vec<Corner>,
    /// The corners laid flat, with the longest side along x.
    pub outline: Vec<Vec2>,
    pub triangles: Vec<[usize; 3]>,
    pub material: usize,
    /// The bone of its shape.
    pub owner: usize,
    pub smooth: bool,
    /// The one body that shows it, if it is not always shown.
    pub body: Option<usize>,
}

/// Everything that a source says. Hitboxes and attachments already have the file's bone numbers.
#[derive(Default)]
pub struct Design {
    pub skeleton: Skeleton,
    pub materials: Vec<Material>,
    pub faces: Vec<Face>,
    pub bodies: usize,
    pub paints: Vec<Paint>,
    pub hitboxes: Vec<Hitbox>,
    pub attachments: Vec<Attachment>,
    pub sequences: Vec<Sequence>,
}

/// What a statement inherits from those that it is beneath.
#[derive(Clone, Copy, Default)]
struct Scope {
    to_model: Affine3A,
    joint: Option<usize>,
    mirrored: bool,
    body: Option<usize>,
}

impl Scope {
    /// The transform of something that has `at` and `turn` options.
    fn place(self, statement: &Statement) -> Result<Affine3A> {
        let (turn, at) = (statement.option_or("turn", Vec3::ZERO)?, statement.option_or("at", Vec3::ZERO)?);
        Ok(self.to_model * Affine3A::from_rotation_translation(rotation(turn), at))
    }
}

struct Reader {
    design: Design,
    poses: Poses,
    density: f32,
    statements_run: usize,
}

pub fn design(statements: &[Statement]) -> Result<Design> {
    let mut reader =
        Reader { design: Design::default(), poses: Poses::default(), density: 4.0, statements_run: 0 };
    reader.block(statements, Scope::default())?;
    Ok(reader.design)
}

/// Checks that a name fits the file's fields.
pub fn name(statement: &Statement, name: String) -> Result<String> {
    if name.len() < 32 {
        Ok(name)
    } else {
        Err(statement.error(format!("`{name}` is over 31 bytes; shorten it")))
    }
}

impl Reader {
    fn block(&mut self, statements: &[Statement], scope: Scope) -> Result<()> {
        statements.iter().try_for_each(|statement| self.statement(statement, scope))
    }

    fn statement(&mut self, statement: &Statement, scope: Scope) -> Result<()> {
        self.statements_run += 1;
        if self.statements_run > MAX_STATEMENTS {
            return Err(statement.error(format!("the model has over {MAX_STATEMENTS} parts; repeat fewer")));
        }
        match statement.keyword.as_str() {
            "density" => {
                statement.expect(1, "")?;
                self.density = statement.argument::<f32>(0)?.max(0.1);
            }
            "material" => self.material(statement)?,
            "bone" | "handle" => self.joint(statement, scope)?,
            "body" => {
                let body = Some(self.design.bodies);
                self.design.bodies += 1;
                self.joint(statement, Scope { body, ..scope })?;
            }
            "limb" => self.limb(statement, scope)?,
            "group" | "mirror" | "flip" | "repeat" => self.group(statement, scope)?,
            "box" | "ball" | "tube" | "slab" | "loft" => self.shape(statement, scope)?,
            "paint" => self.paint(statement, scope)?,
            "hitbox" | "attachment" => self.marker(statement, scope)?,
            "pose" => self.poses.define(statement, &self.design.skeleton)?,
            "sequence" => {
                let sequence = self.poses.sequence(statement, &self.design.skeleton)?;
                if self.design.sequences.iter().any(|other| other.name.eq_ignore_ascii_case(&sequence.name)) {
                    return Err(statement
                        .error(format!("there is already a sequence `{}`; rename one", sequence.name)));
                }
                self.design.sequences.push(sequence);
            }
            _ => return Err(statement.unknown(KEYWORDS)),
        }
        Ok(())
    }

    fn find_joint(&self, statement: &Statement, id: &str, scope: Scope) -> Result<usize> {
        let id = side_name(id, scope.mirrored);
        let missing =
            || statement.error(format!("there is no bone or handle `{id}`; define it above this line"));
        self.design.skeleton.find(&id).ok_or_else(missing)
    }

    /// The joint in the statement's `bone` option, or else the one that it is beneath.
    fn chosen_joint(&self, statement: &Statement, scope: Scope) -> Result<Option<usize>> {
        let named = statement.option::<String>("bone")?.map(|id| self.find_joint(statement, &id, scope));
        Ok(named.transpose()?.or(scope.joint))
    }

    /// As [`Self::chosen_joint`], for something that goes into the file and so cannot hang on a handle.
    fn bone(&self, statement: &Statement, scope: Scope) -> Result<usize> {
        let bone = self
            .chosen_joint(statement, scope)?
            .filter(|&joint| self.design.skeleton.joints[joint].name.is_some());
        bone.ok_or_else(|| {
            statement.error(format!("this `{}` has no bone; put it beneath one", statement.keyword))
        })
    }

    fn find_material(&self, statement: &Statement, name: &str) -> Result<usize> {
        let found = self.design.materials.iter().position(|material| material.name == name);
        found.ok_or_else(|| {
            statement.error(format!("there is no material `{name}`; define it above this line"))
        })
    }

    fn material(&mut self, statement: &Statement) -> Result<()> {
        let material = Material::read(statement, self.density)?;
        if self.find_material(statement, &material.name).is_ok() {
            return Err(
                statement.error(format!("there is already a material `{}`; rename one", material.name))
            );
        }
        self.design.materials.push(material);
        Ok(())
    }

    fn joint(&mut self, statement: &Statement, scope: Scope) -> Result<()> {
        let is_bone = statement.keyword != "handle";
        statement.expect_block(if is_bone { 2 } else { 1 }, "at")?;
        let id = side_name(&statement.argument::<String>(0)?, scope.mirrored);
        let label = statement.arguments.get(1).map_or(id.clone(), |label| side_name(label, scope.mirrored));
        if is_bone && scope.joint.is_some() {
            self.bone(statement, scope)?;
        }
        let skeleton = &mut self.design.skeleton;
        if skeleton.find(&id).is_some() {
            return Err(
                statement.error(format!("there is already a `{id}`; in a `mirror`, end the name in .R"))
            );
        }
        if !self.design.sequences.is_empty() || (is_bone && skeleton.bones().count() == MAX_BONES) {
            return Err(
                statement.error(format!("bones come before sequences, and there can be only {MAX_BONES}"))
            );
        }
        let (rest, name) = (scope.place(statement)?.translation.into(), name(statement, label)?);
        skeleton.joints.push(Joint { id, name: is_bone.then_some(name), parent: scope.joint, rest });
        let joint = Some(skeleton.joints.len() - 1);
        self.block(&statement.children, Scope { joint, ..scope })
    }

    fn limb(&mut self, statement: &Statement, scope: Scope) -> Result<()> {
        statement.expect(1, "target pole")?;
        let find = |id: String| self.find_joint(statement, &id, scope);
        let parent = |joint: usize| {
            let parent = self.design.skeleton.joints[joint].parent;
            parent.ok_or_else(|| {
                statement.error("a limb's end needs two bones above it; name the hand or foot")
            })
        };
        let end = find(statement.argument(0)?)?;
        let bones = [parent(parent(end)?)?, parent(end)?, end];
        let limb = Limb {
            bones,
            target: find(statement.required("target")?)?,
            pole: find(statement.required("pole")?)?,
        };
        self.design.skeleton.limbs.push(limb);
        Ok(())
    }

    fn group(&mut self, statement: &Statement, outer: Scope) -> Result<()> {
        let repeats = statement.keyword == "repeat";
        statement
            .expect_block(0, if repeats { "bone at turn scale count step" } else { "bone at turn scale" })?;
        let scale = Affine3A::from_scale(Vec3::splat(statement.bounded("scale", 1.0, 0.01..=100.0)?));
        let flip = Affine3A::from_scale(Vec3::new(1.0, -1.0, 1.0));
        let flipped = Scope { to_model: outer.to_model * flip, mirrored: !outer.mirrored, ..outer };
        let mut copies = match statement.keyword.as_str() {
            "mirror" => vec![outer, flipped],
            "flip" => vec![flipped],
            _ => vec![outer],
        };
        for copy in 1..statement.bounded("count", 1, 1..=64)? {
            let step = Affine3A::from_translation(statement.required::<Vec3>("step")? * copy as f32);
            copies.push(Scope { to_model: outer.to_model * step, ..outer });
        }
        copies.into_iter().try_for_each(|copy| {
            let (to_model, joint) = (copy.place(statement)? * scale, self.chosen_joint(statement, copy)?);
            self.block(&statement.children, Scope { to_model, joint, ..copy })
        })
    }

    fn shape(&mut self, statement: &Statement, scope: Scope) -> Result<()> {
        let owner = self.bone(statement, scope)?;
        let material = self.find_material(statement, &statement.argument::<String>(0)?)?;
        let mut solid = Solid::read(statement, |ring| self.bone(ring, scope).map(Some))?;
        let to_model = scope.place(statement)?;
        solid.points.iter_mut().for_each(|point| point.position = to_model.transform_point3(point.position));
        if scope.mirrored {
            solid.faces.iter_mut().for_each(|face| face.reverse());
        }
        for (face, normals) in solid.faces.iter().zip(solid.normals()) {
            let area = solid.area(face);
            let Some(facing) = area.try_normalize().filter(|_| area.length() > 1e-4) else { continue };
            let corner = |(&point, normal): (&usize, Vec3)| {
                let point = solid.points[point];
                Corner { position: point.position, normal, joint: point.joint.unwrap_or(owner) }
            };
            let corners: Vec<_> = face.iter().zip(normals).map(corner).collect();
            let outline = flatten(&corners, facing);
            let triangles = triangulate(&outline);
            self.design.faces.push(Face {
                corners,
                outline,
                triangles,
                material,
                owner,
                smooth: solid.smooth,
                body: scope.body,
            });
        }
        Ok(())
    }

    fn paint(&mut self, statement: &Statement, scope: Scope) -> Result<()> {
        statement.expect(1, "at turn size shape over opacity blur")?;
        let over = statement.option::<String>("over")?.map(|name| self.find_material(statement, &name));
        self.design.paints.push(Paint {
            material: self.find_material(statement, &statement.argument::<String>(0)?)?,
            over: over.transpose()?,
            round: statement.choice("shape", &[("box", false), ("ball", true)])?,
            to_local: scope.place(statement)?.inverse(),
            half_size: statement.required::<Vec3>("size")?.max(Vec3::splat(1e-3)) / 2.0,
            opacity: statement.bounded("opacity", 1.0, 0.0..=1.0)?,
            blur: statement.option_or("blur", 0.0)?,
        });
        Ok(())
    }

    fn marker(&mut self, statement: &Statement, scope: Scope) -> Result<()> {
        let (joint, skeleton) = (self.bone(statement, scope)?, &self.design.skeleton);
        let bone = skeleton.bone_number(joint);
        let origin = Vec3::from(scope.place(statement)?.translation) - skeleton.joints[joint].rest;
        if statement.keyword == "hitbox" {
            statement.expect(1, "at size")?;
            let group = statement
                .choose(&side_name(&statement.argument::<String>(0)?, scope.mirrored), &HIT_GROUPS)?;
            let half = scope.to_model.transform_vector3(statement.required("size")?).abs() / 2.0;
            self.design.hitboxes.push(Hitbox { bone, group, mins: origin - half, maxs: origin + half });
        } else if self.design.attachments.len() < MAX_ATTACHMENTS {
            statement.expect(0, "at")?;
            self.design.attachments.push(Attachment { bone, origin });
        } else {
            return Err(
                statement.error(format!("engines keep only {MAX_ATTACHMENTS} attachments; remove one"))
            );
        }
        Ok(())
    }
}

fn flatten(corners: &[Corner], facing: Vec3) -> Vec<Vec2> {
    let sides =
        corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| to.position - from.position);
    let longest = sides.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(Vec3::X);
    let across = facing.cross(longest).normalize_or_zero();
    let along = across.cross(facing);
    corners.iter().map(|corner| Vec2::new(corner.position.dot(along), corner.position.dot(across))).collect()
}
