//! Which nodes can all be reached from each other. Drops go one way, so not all can.

use crate::NodeId;
use crate::graph::Node;

/// A graph's strongly connected components.
#[derive(Default)]
pub struct Regions {
    /// By node.
    region_of: Vec<Option<usize>>,
    regions: Vec<Region>,
}

struct Region {
    members: Vec<NodeId>,
    /// The largest region that can be reached from this one, which may be itself.
    largest_reached: usize,
}

impl Regions {
    /// Tarjan's algorithm, with a stack of its own because a map's paths are thousands of nodes deep.
    pub fn of(nodes: &[Node]) -> Self {
        let mut found = Self { region_of: vec![None; nodes.len()], regions: Vec::new() };
        // The earliest place in `open` that each visited node is known to lead back to.
        let mut earliest: Vec<Option<usize>> = vec![None; nodes.len()];
        let (mut open, mut path) = (Vec::new(), Vec::new());
        for root in (0..=u16::MAX).map(NodeId).take(nodes.len()) {
            let mut entering = earliest[root.index()].is_none().then_some(root);
            loop {
                if let Some(node) = entering.take() {
                    earliest[node.index()] = Some(open.len());
                    path.push((node, open.len(), nodes[node.index()].links.iter().peekable()));
                    open.push(node);
                }
                let Some((node, place, links)) = path.last_mut() else { break };
                if let Some(link) = links.next_if(|link| earliest[link.to.index()].is_some()) {
                    if found.region_of[link.to.index()].is_none() {
                        earliest[node.index()] = earliest[node.index()].min(earliest[link.to.index()]);
                    }
                } else if let Some(link) = links.peek() {
                    entering = Some(link.to);
                } else {
                    if earliest[node.index()] == Some(*place) {
                        found.close(nodes, open.split_off(*place));
                    }
                    path.pop();
                }
            }
        }
        found
    }

    /// Every region that this one leads to has been closed already.
    fn close(&mut self, nodes: &[Node], mut members: Vec<NodeId>) {
        members.sort_unstable();
        let links = members.iter().flat_map(|member| &nodes[member.index()].links);
        let beyond =
            links.filter_map(|link| Some(self.regions[self.region_of[link.to.index()]?].largest_reached));
        let size = |region: &usize| self.regions[*region].members.len();
        let this = self.regions.len();
        let largest_reached =
            beyond.max_by_key(size).filter(|other| size(other) > members.len()).unwrap_or(this);
        for member in &members {
            self.region_of[member.index()] = Some(this);
        }
        self.regions.push(Region { members, largest_reached });
    }

    pub fn range(&self, start: NodeId) -> &[NodeId] {
        self.region_of[start.index()]
            .map_or(&[], |region| &self.regions[self.regions[region].largest_reached].members)
    }
}
