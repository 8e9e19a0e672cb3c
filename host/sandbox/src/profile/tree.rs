/// Every call stack that an instance has had, with its fuel.
pub(super) struct CallTree {
    /// The first stands for the host.
    nodes: Vec<Node>,
    /// Those of the calls that are under way.
    stack: Vec<usize>,
}

#[derive(Default)]
struct Node {
    function: u32,
    parent: usize,
    /// Where a call of each function leads: to a child, or in recursion to this node or one above it.
    callees: Vec<(u32, usize)>,
    fuel: u64,
    calls: u64,
}

const ROOT: usize = 0;

impl Default for CallTree {
    fn default() -> Self {
        Self { nodes: vec![Node::default()], stack: Vec::new() }
    }
}

impl CallTree {
    pub(super) fn enter(&mut self, function: u32) {
        let caller = self.running();
        let known = self.nodes[caller].callees.iter().find(|&&(callee, _)| callee == function).map(|&(_, node)| node);
        let node = known.unwrap_or_else(|| self.add_callee(caller, function));
        self.nodes[node].calls += 1;
        self.stack.push(node);
    }

    pub(super) fn leave(&mut self) {
        self.stack.pop();
    }

    pub(super) fn bill(&mut self, fuel: u64) {
        let running = self.running();
        self.nodes[running].fuel += fuel;
    }

    /// Each stack from its outermost function, with its fuel and its calls.
    pub(super) fn paths(&self) -> impl Iterator<Item = (Vec<u32>, u64, u64)> {
        self.nodes.iter().enumerate().skip(1).map(|(index, node)| {
            let mut path: Vec<u32> = self.upwards(index).map(|above| self.nodes[above].function).collect();
            path.reverse();
            (path, node.fuel, node.calls)
        })
    }

    fn running(&self) -> usize {
        self.stack.last().copied().unwrap_or(ROOT)
    }

    fn upwards(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| Some(self.nodes[node].parent)).take_while(|&node| node != ROOT)
    }

    /// Folding recursion keeps the tree small, however deep a search goes.
    fn add_callee(&mut self, caller: usize, function: u32) -> usize {
        let outer = self.upwards(caller).find(|&above| self.nodes[above].function == function);
        let node = outer.unwrap_or_else(|| {
            self.nodes.push(Node { function, parent: caller, ..Node::default() });
            self.nodes.len() - 1
        });
        self.nodes[caller].callees.push((function, node));
        node
    }
}
