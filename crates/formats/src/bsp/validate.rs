//! The checks that make a parsed map safe to walk.

use super::{Bsp, Child, ClipChild, MAX_DEPTH, contents};

/// Faces can share edges, and nodes children, so a small file could take any time to walk.
const MOST_CORNERS: u64 = 1 << 22;
const MOST_NODES_WALKED: u32 = 1 << 20;

/// Compilers give a hull with no nodes the index that its first node would have had.
pub(super) fn close_empty_hulls(bsp: &mut Bsp) {
    for root in bsp.models.iter_mut().flat_map(|model| &mut model.clip_roots) {
        if matches!(*root, ClipChild::Node(index) if usize::from(index) == bsp.clipnodes.len()) {
            *root = ClipChild::Contents(contents::EMPTY as i16);
        }
    }
}

pub(super) fn validate(bsp: &Bsp) -> Result<(), String> {
    let world = bsp.models.first().ok_or("it has no world model")?;
    if world.visible_leaves as usize >= bsp.leaves.len() {
        return Err(format!("the world has {} leaves out of {}", world.visible_leaves, bsp.leaves.len()));
    }
    let plane = |index: u32| (index as usize) < bsp.planes.len();
    let child = |child: &Child| match *child {
        Child::Node(index) => usize::from(index) < bsp.nodes.len(),
        Child::Leaf(index) => usize::from(index) < bsp.leaves.len(),
    };
    let clip_child = |child: &ClipChild| clip_node(*child).is_none_or(|index| index < bsp.clipnodes.len());
    let finite = |numbers: &[f32]| numbers.iter().all(|number| number.is_finite());

    each(&bsp.planes, "plane", "is not finite", |p| finite(&p.normal) && p.dist.is_finite())?;
    each(&bsp.vertices, "vertex", "is not finite", |vertex| finite(vertex))?;
    each(&bsp.models, "model", "is not finite", |model| finite(&model.mins) && finite(&model.maxs))?;
    each(&bsp.leaves, "leaf", "has unknown contents", |leaf| leaf.contents < 0)?;
    each(&bsp.nodes, "node", "names a missing plane, child or face", |node| {
        plane(node.plane) && node.children.iter().all(child) && node.faces().end <= bsp.faces.len()
    })?;
    each(&bsp.clipnodes, "clip node", "names a missing plane or child", |node| {
        plane(node.plane) && node.children.iter().all(clip_child)
    })?;
    each(&bsp.leaves, "leaf", "names a missing face", |leaf| {
        leaf.marksurfaces().end <= bsp.marksurfaces.len()
    })?;
    each(&bsp.marksurfaces, "marksurface", "names a missing face", |&face| {
        usize::from(face) < bsp.faces.len()
    })?;
    each(&bsp.faces, "face", "names a missing plane, edge or texinfo", |face| {
        plane(face.plane.into())
            && face.surfedges().end <= bsp.surfedges.len()
            && usize::from(face.texinfo) < bsp.texinfo.len()
    })?;
    // Edge 0 is a placeholder that may hold anything, so edges are checked where they are used.
    each(&bsp.surfedges, "surfedge", "names a missing edge or vertex", |edge| {
        let ends = bsp.edges.get(edge.unsigned_abs() as usize);
        ends.is_some_and(|ends| ends.iter().all(|&vertex| usize::from(vertex) < bsp.vertices.len()))
    })?;
    each(&bsp.models, "model", "names a missing node or face", |model| {
        child(&model.root) && model.clip_roots.iter().all(clip_child) && model.faces().end <= bsp.faces.len()
    })?;

    if bsp.faces.iter().map(|face| u64::from(face.surfedge_count)).sum::<u64>() > MOST_CORNERS {
        return Err(format!("its faces have more than {MOST_CORNERS} corners"));
    }
    let walked = check_depth("nodes", bsp.nodes.iter().map(|node| node.children.map(draw_node)).collect())?;
    if walked > MOST_NODES_WALKED {
        return Err(format!("its shared branches unfold to more than {MOST_NODES_WALKED} nodes"));
    }
    // Compilers do share clip nodes, and only lines are walked through them.
    check_depth("clip nodes", bsp.clipnodes.iter().map(|node| node.children.map(clip_node)).collect())
        .map(drop)
}

fn draw_node(child: Child) -> Option<usize> {
    if let Child::Node(index) = child { Some(index.into()) } else { None }
}

fn clip_node(child: ClipChild) -> Option<usize> {
    if let ClipChild::Node(index) = child { Some(index.into()) } else { None }
}

fn each<T>(items: &[T], name: &str, fault: &str, sound: impl Fn(&T) -> bool) -> Result<(), String> {
    items.iter().position(|item| !sound(item)).map_or(Ok(()), |index| Err(format!("{name} {index} {fault}")))
}

/// Peels the trees a level at a time. Subtrees may be shared; a cycle is what never peels.
///
/// Gives the number of nodes that a walk down every branch would meet.
fn check_depth(name: &str, children: Vec<[Option<usize>; 2]>) -> Result<u32, String> {
    let mut parents = vec![0_u32; children.len()];
    for &child in children.iter().flatten().flatten() {
        parents[child] += 1;
    }
    let mut level: Vec<usize> = (0..children.len()).filter(|&node| parents[node] == 0).collect();
    let mut ways_in = Vec::from_iter(parents.iter().map(|&count| u32::from(count == 0)));
    for _ in 0..MAX_DEPTH {
        for node in std::mem::take(&mut level) {
            for child in children[node].into_iter().flatten() {
                ways_in[child] = ways_in[child].saturating_add(ways_in[node]);
                parents[child] -= 1;
                level.extend((parents[child] == 0).then_some(child));
            }
        }
    }
    if !level.is_empty() {
        return Err(format!("its {name} are nested more than {MAX_DEPTH} deep"));
    }
    if parents.iter().any(|&count| count != 0) {
        return Err(format!("its {name} form a loop"));
    }
    Ok(ways_in.into_iter().fold(0, u32::saturating_add))
}
